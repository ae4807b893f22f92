//! Where a follower may stand. There is a quick listing for computer players, and a judgement that
//! explains itself; tests hold the two to each other.

use super::{Game, Part, Piece, Sieve, Site, Step};
use crate::base::diagnostic::Fault;
use crate::base::wording::capitalised;
use crate::model::{Address, Answer, FeatureKind, FigureId, Rotation, RuleId, Tile, TileSet};

const ANOTHER_FEATURE: &str = "Choose another feature of the tile, or take `on` out of this turn.";

impl Game<'_> {
    /// The name of a part of a feature, as its tile lies.
    #[inline]
    pub fn address_of(&self, part: Part) -> Address {
        let laid = &self.board.tiles()[part.tile];
        address_on(laid.tile, laid.placement.rotation, part.index)
    }

    /// The part of a feature that a place names.
    pub fn part_at(&self, tile: usize, address: Address) -> Result<Part, Fault> {
        let laid = &self.board.tiles()[tile];
        let features = &laid.tile.features;
        let on_side = |side, kind| laid.feature_on(side).filter(|&i| features[i].kind == kind);
        let index = match address {
            Address::Side(kind, side) => on_side(side, kind),
            Address::Half(FeatureKind::FIELD, half) => laid.field_on(half),
            Address::Half(kind, half) => {
                laid.feature_at(half).filter(|&i| features[i].kind == kind)
            }
            Address::InnerField(nth) => inner_fields(laid.tile).nth(nth.into()),
            Address::Within(kind) => {
                features.iter().position(|f| f.kind == kind && f.sides.is_empty())
            }
            Address::Corner(_) => None,
        };
        index.map(|index| Part { tile, index }).ok_or_else(|| self.no_such_place(tile, address))
    }

    fn no_such_place(&self, tile: usize, address: Address) -> Fault {
        let at = self.board.tiles()[tile].at();
        let reason = match address {
            Address::Corner(_) => "this needs a feature of the tile, not a corner".to_owned(),
            _ => format!("the tile at {at} has no `{}`", address.written(self.set())),
        };
        let parts = self.board.parts_of_tile(tile);
        let parts =
            parts.filter(|&part| self.rulebook.claimable.contains(&self.board.shape(part).kind));
        let names: Vec<String> =
            parts.map(|part| format!("`{}`", self.address_of(part).written(self.set()))).collect();
        Fault::new(reason, format!("As it lies on the board, it has {}.", names.join(", ")))
    }

    /// "Red's knight".
    pub fn describe(&self, piece: &Piece) -> String {
        let kind = piece.part().map(|part| self.board.shape(part).kind);
        let owner = piece.standing.player.map(|player| &*self.players[player]);
        describe_figure(self.set(), piece.standing.figure, owner, kind)
    }

    /// The rule that keeps a player's figure off a part.
    #[inline]
    pub fn ban_on(&self, player: usize, figure: FigureId, part: Part) -> Option<RuleId> {
        let mut bans = self.rulebook.at(Step::FigureBan);
        bans.find(|(_, hooks)| hooks.bans_figure(self, player, figure, part)).map(|(rule, _)| rule)
    }

    #[inline]
    pub fn is_claimable(&self, part: Part) -> bool {
        self.rulebook.claimable.contains(&self.board.kind(self.board.feature(part)))
    }

    /// The followers in a player's hand, each with a part of the last tile that nobody has claimed.
    fn claims(&self, player: usize) -> impl Iterator<Item = (FigureId, Part)> {
        let in_hand =
            self.rulebook.playable.iter().filter(move |&&f| self.supply(Some(player), f) > 0);
        in_hand.flat_map(move |&figure| {
            let taken: Sieve = self.pieces.iter().filter_map(|p| p.claim(&self.board)).collect();
            let is_free = move |&part: &Part| {
                let id = self.board.feature(part);
                self.is_claimable(part)
                    && !(taken.may_hold(id) && self.followers(id).next().is_some())
            };
            self.board.parts_of_tile(self.newest()).filter(is_free).map(move |part| (figure, part))
        })
    }

    /// Every follower that a computer player may put on the last tile.
    pub(super) fn follower_options(&self, player: usize, found: &mut Vec<Answer>) {
        let allowed = self
            .claims(player)
            .filter(|&(figure, part)| self.ban_on(player, figure, part).is_none());
        allowed
            .for_each(|(figure, part)| found.push(Answer::Figure(figure, self.address_of(part))));
    }

    /// The rules that keep one of a player's followers off the last tile.
    pub(super) fn figure_bans(&self, player: usize) -> Vec<RuleId> {
        let mut rules: Vec<RuleId> = self
            .claims(player)
            .filter_map(|(figure, part)| self.ban_on(player, figure, part))
            .collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// The piece that a player's follower would be on the last tile.
    pub(super) fn judge_follower(
        &self,
        player: usize,
        figure: FigureId,
        on: Address,
    ) -> Result<Piece, Fault> {
        self.judge_supply(player, figure)?;
        let part = self.part_at(self.newest(), on)?;
        let (set, feature) = (self.set(), self.board.feature(part));
        let (what, kind) = (|| set[figure].name.to_lowercase(), set.word(self.board.kind(feature)));
        let reason = if !self.is_claimable(part) {
            format!("no {} may stand on a {kind}", what())
        } else if let Some(rule) = self.ban_on(player, figure, part) {
            format!("no {} may stand on a {kind} here (“{}”)", what(), set[rule].title)
        } else if let Some(other) = self.followers(feature).next() {
            format!("this {kind} already has {}, at {}", self.describe(other), other.standing.at)
        } else {
            return Ok(self.piece(figure, Some(player), (part.tile, Site::Feature(part.index))));
        };
        Err(Fault::new(reason, ANOTHER_FEATURE))
    }

    pub fn judge_supply(&self, player: usize, figure: FigureId) -> Result<(), Fault> {
        let about = &self.set()[figure];
        if about.neutral {
            return Err(Fault::new(
                format!("{} belongs to no player, and cannot be placed like a meeple", about.name),
                "Take `figure` out of this turn. A neutral figure moves by its own rule.",
            ));
        }
        if self.supply(Some(player), figure) == 0 {
            let (who, what) = (capitalised(&self.players[player]), about.name.to_lowercase());
            return Err(Fault::new(
                format!("{who} has no {what} left: a player has {}", about.count),
                "Take `on` out of this turn or an earlier one. Figures come home when they score.",
            ));
        }
        Ok(())
    }
}

/// "Red's knight", "Red's big meeple", or a neutral figure's name.
pub fn describe_figure(
    set: &TileSet,
    figure: FigureId,
    owner: Option<&str>,
    on: Option<FeatureKind>,
) -> String {
    let name = &set[figure].name;
    let Some(owner) = owner else { return name.clone() };
    let calling = match on.filter(|_| figure.0 == 0) {
        Some(FeatureKind::CITY) => "knight".to_owned(),
        Some(FeatureKind::ROAD) => "traveller".to_owned(),
        Some(FeatureKind::CLOISTER) => "monk".to_owned(),
        Some(FeatureKind::FIELD) => "farmer".to_owned(),
        _ => name.to_lowercase(),
    };
    format!("{}'s {calling}", capitalised(owner))
}

/// The name of one of a tile's features, once the tile is turned.
pub fn address_on(tile: &Tile, rotation: Rotation, index: usize) -> Address {
    let shape = &tile.features[index];
    match (shape.sides.turned(rotation).first(), shape.halves.first()) {
        _ if let Some(half) = shape.shared.first() => {
            Address::Half(shape.kind, half.turned(rotation))
        }
        (Some(side), _) => Address::Side(shape.kind, side),
        (None, Some(half)) => Address::Half(shape.kind, half.turned(rotation)),
        _ if shape.kind != FeatureKind::FIELD => Address::Within(shape.kind),
        _ => Address::InnerField(inner_fields(tile).take_while(|&i| i < index).count() as u8),
    }
}

fn inner_fields(tile: &Tile) -> impl Iterator<Item = usize> {
    let features = tile.features.iter().enumerate();
    features.filter(|(_, f)| f.kind == FeatureKind::FIELD && f.halves.is_empty()).map(|(i, _)| i)
}
