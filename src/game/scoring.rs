//! What a feature is worth, and who is paid.

use super::state::Journal;
use super::{Board, FeatureId, Game, Piece, Product, ScoreEvent, Source, Standing, Unit};
use crate::model::{FeatureKind, Pos, RuleId};

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Players(u64);

impl Players {
    pub const MOST: usize = 64;

    pub fn only(player: usize) -> Self {
        Self(1 << player)
    }

    /// The players with the greatest strength among these followers.
    pub fn majority<'a>(followers: impl Iterator<Item = &'a Piece> + Clone) -> Self {
        Self::strongest(
            followers.filter_map(|piece| Some((piece.standing.player?, piece.strength))),
        )
    }

    /// Like [`Players::majority`], from each follower's player and strength.
    pub(super) fn strongest(followers: impl Iterator<Item = (usize, u32)> + Clone) -> Self {
        let mut best = (0, Self::default());
        for (player, _) in followers.clone() {
            let theirs = followers.clone().filter(|&(owner, _)| owner == player);
            let strength: u32 = theirs.map(|(_, strength)| strength).sum();
            if strength > best.0 {
                best = (strength, Self::only(player));
            } else if strength == best.0 {
                best.1.0 |= Self::only(player).0;
            }
        }
        best.1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let width = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..width).filter(move |player| self.0 >> player & 1 == 1)
    }
}

/// Points for each of [`Rates::UNITS`]. `None` leaves a unit as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rates(pub [Option<i32>; 3]);

impl Rates {
    pub const UNITS: [Unit; 3] = [Unit::Tile, Unit::Pennant, Unit::City];
}

/// A feature that is being valued, as complete or as unfinished.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    pub id: FeatureId,
    pub kind: FeatureKind,
    pub complete: bool,
}

impl Appraisal {
    /// The feature as it stands.
    pub fn of(board: &Board, id: FeatureId) -> Self {
        Self { id, kind: board.kind(id), complete: board.is_complete(id) }
    }

    /// How many it has of each of [`Rates::UNITS`]. Tiles of a field are costly and seldom wanted.
    fn count(self, board: &Board, unit: Unit) -> u32 {
        match (unit, self.kind) {
            (Unit::Tile, _) => board.tile_count(self.id),
            (Unit::Pennant, FeatureKind::City) => board.pennants(self.id),
            (Unit::City, FeatureKind::Field) => board.complete_cities(self.id).len() as u32,
            _ => 0,
        }
    }
}

/// Points being added up. They are itemised only in a game that keeps a record.
pub struct Sum {
    pub points: i32,
    itemised: bool,
    products: Vec<Product>,
    shares: Vec<(RuleId, i32)>,
}

impl Sum {
    /// Adds a rule's `rate` points for each thing counted, or just once if nothing is.
    pub fn add(&mut self, rule: RuleId, count: Option<(u32, Unit)>, rate: i32) {
        let points = count.map_or(rate, |(count, _)| times(count, rate));
        self.points = self.points.saturating_add(points);
        if self.itemised {
            self.products.push(Product { counts: Vec::from_iter(count), rate, rule: Some(rule) });
            self.credit(rule, points);
        }
    }

    /// Adds a feature's own units. Those with the same rate share a bracket.
    fn add_units(&mut self, count: (u32, Unit), rate: i32, rule: Option<RuleId>) {
        self.points = self.points.saturating_add(times(count.0, rate));
        if !self.itemised {
            return;
        }
        match self.products.last_mut().filter(|last| (last.rate, last.rule) == (rate, rule)) {
            Some(last) => last.counts.push(count),
            None => self.products.push(Product { counts: vec![count], rate, rule }),
        }
    }

    fn credit(&mut self, rule: RuleId, points: i32) {
        match self.shares.iter_mut().find(|(credited, _)| *credited == rule) {
            Some((_, share)) => *share = share.saturating_add(points),
            None => self.shares.push((rule, points)),
        }
    }
}

fn times(count: u32, rate: i32) -> i32 {
    0i32.saturating_add_unsigned(count).saturating_mul(rate)
}

/// What a picture of a payment shows; see [`ScoreEvent`].
#[derive(Default)]
pub struct Evidence {
    pub segments: Vec<(Pos, usize)>,
    pub counted: Vec<(Pos, usize)>,
    pub squares: Vec<Pos>,
    pub empty_squares: Vec<Pos>,
    pub figures: Vec<Standing>,
}

impl Evidence {
    /// A feature, its followers and whatever counts for it.
    pub fn of(game: &Game, feature: FeatureId) -> Self {
        let board = &game.board;
        let cities = board.complete_cities(feature);
        Self {
            empty_squares: Vec::new(),
            segments: board.places(feature).collect(),
            counted: cities.into_iter().flat_map(|city| board.places(city)).collect(),
            squares: board.surroundings(feature).collect(),
            figures: game.followers(feature).map(|piece| piece.standing).collect(),
        }
    }
}

impl Game<'_> {
    pub fn new_sum(&self) -> Sum {
        Sum {
            points: 0,
            itemised: self.journal.is_some(),
            products: Vec::new(),
            shares: Vec::new(),
        }
    }

    /// The rates of a feature, with the first rule that changed each. Changes by several rules
    /// add up, so their order does not matter, but together they take no rate below 0.
    pub fn rates(&self, feature: Appraisal) -> [(Option<i32>, Option<RuleId>); 3] {
        let base = self.rulebook.base_rates(feature).map_or(Rates::default(), |(_, rates)| rates);
        let mut rates = base.0.map(|rate| (rate, None));
        for (rule, hooks) in &self.rulebook.rules {
            let Some(changed) = hooks.changed_rates(&self.board, feature) else { continue };
            for (((rate, by), base), changed) in rates.iter_mut().zip(base.0).zip(changed.0) {
                if let Some(changed) = changed {
                    *rate = Some(rate.unwrap_or(0).saturating_add(changed - base.unwrap_or(0)));
                    by.get_or_insert(*rule);
                }
            }
        }
        rates.map(|(rate, by)| (rate.map(|rate| rate.max(0)), by))
    }

    /// What a feature pays, leaving out the unit `except`.
    pub fn worth_except(&self, feature: Appraisal, except: Option<Unit>) -> Sum {
        let mut sum = self.new_sum();
        for (index, (rate, rule)) in self.rates(feature).into_iter().enumerate() {
            let unit = Rates::UNITS[index];
            let Some(rate) = rate.filter(|_| Some(unit) != except) else { continue };
            let count = feature.count(&self.board, unit);
            // "0 cities" explains why a farm pays nothing; "0 pennants" would only be noise.
            if count > 0 || (unit == Unit::City && feature.kind == FeatureKind::Field) {
                sum.add_units((count, unit), rate, rule);
                if sum.itemised {
                    self.share_out(feature, (index, count), times(count, rate), &mut sum);
                }
            }
        }
        self.rulebook.hooks().for_each(|hooks| hooks.bonus(&self.board, feature, &mut sum));
        sum
    }

    pub fn worth(&self, feature: Appraisal) -> Sum {
        self.worth_except(feature, None)
    }

    /// Credits each rule that changed a unit's rate with its change, and the base with the rest.
    fn share_out(&self, feature: Appraisal, (unit, count): (usize, u32), paid: i32, sum: &mut Sum) {
        let base = self.rulebook.base_rates(feature);
        let base_rate = base.and_then(|(_, rates)| rates.0[unit]).unwrap_or(0);
        let mut rest = paid;
        for (rule, hooks) in &self.rulebook.rules {
            if let Some(rate) = hooks.changed_rates(&self.board, feature).and_then(|r| r.0[unit]) {
                let change = times(count, rate - base_rate);
                sum.credit(*rule, change);
                rest = rest.saturating_sub(change);
            }
        }
        if let Some((rule, _)) = base {
            sum.credit(rule, rest);
        }
    }

    /// Pays each of `players` the sum. A payment by a rule is all to that rule's credit.
    pub fn pay(
        &mut self,
        players: Players,
        source: Source,
        sum: Sum,
        evidence: impl FnOnce(&Game) -> Evidence,
    ) {
        for player in players.iter() {
            self.scores[player] = self.scores[player].saturating_add(sum.points);
        }
        if self.journal.is_none() || players == Players::default() {
            return;
        }
        let Evidence { segments, counted, squares, empty_squares, figures } = evidence(self);
        let Sum { points, products: sum, shares, .. } = sum;
        let shares = if let Source::Rule(rule) = source { vec![(rule, points)] } else { shares };
        let players = players.iter().collect();
        let event = ScoreEvent {
            players,
            source,
            sum,
            points,
            shares,
            segments,
            counted,
            squares,
            empty_squares,
            figures,
        };
        self.journal.get_or_insert_default().events.push(event);
    }

    /// Sends a feature's followers home.
    pub fn clear(&mut self, feature: FeatureId) {
        let board = &self.board;
        self.pieces.retain(|piece| piece.claim(board) != Some(feature));
    }

    /// Pays a feature's majority, and sends its followers home.
    pub fn settle(&mut self, feature: Appraisal, sum: Sum) {
        let Appraisal { id, kind, complete } = feature;
        let owners = Players::majority(self.followers(id));
        self.pay(owners, Source::Feature { kind, complete }, sum, |game| Evidence::of(game, id));
        self.clear(id);
    }

    /// The first claimed feature that is `wanted`.
    pub fn claimed(&self, wanted: impl Fn(FeatureId) -> bool) -> Option<Appraisal> {
        let mut claims = self.pieces.iter().filter_map(|piece| piece.claim(&self.board));
        claims.find(|&id| wanted(id)).map(|id| Appraisal::of(&self.board, id))
    }

    fn score_all(&mut self, wanted: impl Fn(&Board, FeatureId) -> bool) {
        while let Some(feature) = self.claimed(|id| wanted(&self.board, id)) {
            self.settle(feature, self.worth(feature));
        }
    }

    pub(super) fn score_complete_features(&mut self) {
        if let Some(journal) = &mut self.journal {
            journal.figures_at_scoring = self.pieces.iter().map(|piece| piece.standing).collect();
        }
        self.score_all(|board, id| board.is_complete(id));
        self.rulebook.hooks().for_each(|hooks| hooks.score(self));
    }

    /// Scores whatever still stands on the board.
    pub fn finish(&mut self) -> Vec<ScoreEvent> {
        self.journal = Some(Journal::default());
        self.score_all(|board, id| board.kind(id) != FeatureKind::Field);
        self.rulebook.hooks().for_each(|hooks| hooks.at_end(self));
        self.score_all(|_, _| true);
        self.journal.take().unwrap_or_default().events
    }
}
