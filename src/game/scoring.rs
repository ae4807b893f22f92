//! What a feature is worth, and who is paid.

use super::sum::times;
use super::{Board, FeatureId, Game, Players, Role, ScoreEvent, Source, Standing, Step, Sum, Unit};
use crate::model::{FeatureKind, Pos, RuleId};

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
    #[inline]
    fn count(self, board: &Board, unit: Unit) -> u32 {
        match (unit, self.kind) {
            (Unit::Tile, _) => board.tile_count(self.id),
            (Unit::Pennant, FeatureKind::CITY) => board.pennants(self.id),
            (Unit::City, FeatureKind::FIELD) => board.complete_cities(self.id).len() as u32,
            _ => 0,
        }
    }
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
        Sum::new(self.journal.is_some())
    }

    /// The rates of a feature, with the first rule that changed each. Changes by several rules
    /// add up, so their order does not matter, but together they take no rate below 0.
    pub fn rates(&self, feature: Appraisal) -> [(Option<i32>, Option<RuleId>); 3] {
        let base = self.rulebook.base_rates(feature).map_or(Rates::default(), |(_, rates)| rates);
        let mut rates = base.0.map(|rate| (rate, None));
        for (rule, hooks) in self.rulebook.at(Step::Worth) {
            let Some(changed) = hooks.changed_rates(self, feature) else { continue };
            for (((rate, by), base), changed) in rates.iter_mut().zip(base.0).zip(changed.0) {
                if let Some(changed) = changed {
                    *rate = Some(rate.unwrap_or(0).saturating_add(changed - base.unwrap_or(0)));
                    by.get_or_insert(rule);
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
            if count > 0 || (unit == Unit::City && feature.kind == FeatureKind::FIELD) {
                sum.add_units((count, unit), rate, rule);
                if sum.itemised {
                    self.share_out(feature, (index, count), times(count, rate), &mut sum);
                }
            }
        }
        if self.rulebook.has(Step::Worth) {
            self.adjust(feature, &mut sum);
        }
        sum
    }

    /// Adds every bonus, then multiplies, and divides last of all, so that it rounds once.
    fn adjust(&self, feature: Appraisal, sum: &mut Sum) {
        let rules = self.rulebook.at(Step::Worth);
        rules.clone().for_each(|(_, hooks)| hooks.bonus(self, feature, sum));
        let mut factors: Vec<_> =
            rules.filter_map(|(rule, hooks)| Some((rule, hooks.factor(self, feature)?))).collect();
        factors.sort_by_key(|(_, factor)| factor.over);
        factors.into_iter().for_each(|(rule, factor)| sum.multiply(rule, factor));
    }

    pub fn worth(&self, feature: Appraisal) -> Sum {
        self.worth_except(feature, None)
    }

    /// The points of [`Game::worth`], with no account of them, for each value of `complete`.
    pub fn points<const N: usize>(&self, id: FeatureId, complete: [bool; N]) -> [i32; N] {
        let (kind, mut counts, mut points) = (self.board.kind(id), [None; 3], [0i32; N]);
        for (points, complete) in points.iter_mut().zip(complete) {
            let feature = Appraisal { id, kind, complete };
            if self.rulebook.has(Step::Worth) {
                *points = self.worth(feature).points;
            } else if let Some((_, Rates(rates))) = self.rulebook.base_rates(feature) {
                for (index, unit) in Rates::UNITS.iter().enumerate() {
                    let Some(rate) = rates[index] else { continue };
                    let count =
                        *counts[index].get_or_insert_with(|| feature.count(&self.board, *unit));
                    *points = points.saturating_add(times(count, rate.max(0)));
                }
            }
        }
        points
    }

    /// Credits each rule that changed a unit's rate with its change, and the base with the rest.
    fn share_out(&self, feature: Appraisal, (unit, count): (usize, u32), paid: i32, sum: &mut Sum) {
        let base = self.rulebook.base_rates(feature);
        let base_rate = base.and_then(|(_, rates)| rates.0[unit]).unwrap_or(0);
        let mut rest = paid;
        for (rule, hooks) in self.rulebook.at(Step::Worth) {
            if let Some(rate) = hooks.changed_rates(self, feature).and_then(|r| r.0[unit]) {
                let change = times(count, rate - base_rate);
                sum.credit(rule, change);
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
        let Sum { points, products: sum, factors, shares, .. } = sum;
        let shares = if let Source::Rule(rule) = source { vec![(rule, points)] } else { shares };
        let players = players.iter().collect();
        let event = ScoreEvent {
            players,
            after_actions: self.journal.as_ref().map_or(0, |journal| journal.actions.len()),
            source,
            sum,
            factors,
            unplayed: None,
            deciders: Vec::new(),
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

    /// Pays a feature's owners.
    pub fn settle(&mut self, feature: Appraisal, sum: Sum) {
        let Appraisal { id, kind, complete } = feature;
        let (owners, is_worth_having) = (self.owners(id), sum.points != 0);
        self.pay(owners, Source::Feature { kind, complete }, sum, |game| Evidence::of(game, id));
        if self.journal.is_some() && is_worth_having && owners != Players::default() {
            self.note_deciders(self.deciders(id));
        }
    }

    /// Credits the last payment to the rules that decided who got it.
    fn note_deciders(&mut self, rules: Vec<RuleId>) {
        if let Some(event) = self.journal.as_mut().and_then(|journal| journal.events.last_mut()) {
            event.deciders = rules;
        }
    }

    /// The claimed features that are `wanted`, in the order in which they were claimed.
    pub fn claimed(&self, wanted: impl Fn(FeatureId) -> bool) -> Vec<Appraisal> {
        let mut found: Vec<Appraisal> = Vec::new();
        for id in self.pieces.iter().filter_map(|piece| piece.claim(&self.board)) {
            if wanted(id) && found.iter().all(|other| other.id != id) {
                found.push(Appraisal::of(&self.board, id));
            }
        }
        found
    }

    /// Pays for every claimed feature that is `wanted`, and says whether there was any.
    pub(super) fn settle_all(&mut self, wanted: impl Fn(&Board, FeatureId) -> bool) -> bool {
        let features = self.claimed(|id| wanted(&self.board, id));
        features.iter().for_each(|&feature| self.settle(feature, self.worth(feature)));
        !features.is_empty()
    }

    /// Sends home the figures whose feature or area is complete.
    pub(super) fn clear_complete(&mut self) {
        let mut pieces = std::mem::take(&mut self.pieces);
        pieces.retain(|piece| match self.rulebook.role(piece.standing.figure) {
            Role::Fixture => true,
            Role::Surveyor(_) => !self.is_surrounded(piece),
            Role::Follower | Role::Companion => {
                !piece.part().is_some_and(|part| self.board.is_complete(self.board.feature(part)))
            }
        });
        self.pieces = pieces;
    }
}
