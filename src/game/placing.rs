//! Where a tile or a figure may go. Each has a quick listing for computer players, and a
//! judgement that explains itself; tests hold the two to each other.

use super::{Board, Game, Laid, Part, Piece, Role, Site, Standing};
use crate::base::diagnostic::Fault;
use crate::base::wording::capitalised;
use crate::model::MapSquare;
use crate::model::{Address, Answer, TileSet};
use crate::model::{FeatureKind, FigureId, Placement, Rotation, Side, Sides, Tile, TileId};

const ANOTHER_FEATURE: &str = "Choose another feature of the tile, or take `on` out of this turn.";

impl<'r> Game<'r> {
    /// Fills `found` with every legal way to lay a tile beside another. The rotations of one
    /// square come together.
    pub fn placements(&self, tile: TileId, found: &mut Vec<Placement>) {
        found.clear();
        self.board.matches(&self.set()[tile], |at, rotation| {
            found.push(Placement { tile, at, rotation });
        });
        for hooks in self.rulebook.hooks() {
            found.retain(|&placement| hooks.forbids(&self.board, &self.held(placement)).is_none());
        }
    }

    /// Like [`Game::placements`], less those that a rule discourages, if that leaves any.
    pub fn sensible_placements(&self, tile: TileId, found: &mut Vec<Placement>) {
        self.placements(tile, found);
        for hooks in self.rulebook.hooks() {
            let is_wise = |&way: &Placement| !hooks.discourages(&self.board, &self.held(way));
            if found.iter().any(is_wise) {
                found.retain(is_wise);
            }
        }
    }

    /// A tile as it would lie.
    fn held(&self, placement: Placement) -> Laid<'r> {
        let tile = &self.set()[placement.tile];
        Laid { tile, placement, link: Sides::default(), first_segment: 0 }
    }

    /// Lays a tile that is on the table before play begins. It need not touch another.
    pub fn set_up(&mut self, placement: Placement) -> Result<(), Fault> {
        self.judge_fit(placement)?;
        self.board.lay(&self.set()[placement.tile], placement);
        self.rulebook.hooks().for_each(|hooks| hooks.set_up(self));
        Ok(())
    }

    pub(super) fn judge_placement(&self, placement: Placement) -> Result<(), Fault> {
        let touches = self.judge_fit(placement)?;
        if self.board.tiles().is_empty() {
            return Ok(());
        }
        if !touches {
            return Err(Fault::new(
                format!("the tile at {} touches no other along a side", placement.at),
                "Lay it beside a tile; corners do not count. x grows east and y grows south.",
            ));
        }
        let held = self.held(placement);
        let ban = self.rulebook.hooks().find_map(|hooks| hooks.forbids(&self.board, &held));
        ban.map_or(Ok(()), |(reason, remedy)| Err(Fault::new(reason, remedy)))
    }

    /// Whether the tile has a neighbour, if the square is free and every neighbour matches.
    fn judge_fit(&self, placement: Placement) -> Result<bool, Fault> {
        let at = placement.at;
        if at.x.unsigned_abs().max(at.y.unsigned_abs()) > Board::REACH {
            let remedy = "Move the whole example nearer to [0, 0].";
            return Err(Fault::new(format!("{at} is too far out"), remedy));
        }
        let obstacle = match self.board.ground(at) {
            MapSquare::Free => None,
            MapSquare::Printed => Some("a city that is printed on the map"),
            MapSquare::Outside => Some("off the map"),
        };
        if let Some(obstacle) = obstacle {
            let remedy = "Choose a free square of the example's `board`.";
            return Err(Fault::new(format!("{at} is {obstacle}"), remedy));
        }
        if self.board.tile_at(at).is_some() {
            return Err(Fault::new(format!("{at} already has a tile"), "Choose an empty square."));
        }
        let held = self.held(placement);
        let mut touches = false;
        for side in Side::ALL {
            let Some(other) = self.board.tile_at(at.step(side)) else { continue };
            if !self.board.fit(held.edge(side), other.edge(side.opposite())) {
                return Err(self.mismatch(&held, side, other));
            }
            touches = true;
        }
        Ok(touches)
    }

    fn mismatch(&self, held: &Laid, side: Side, other: &Laid) -> Fault {
        let reason = format!(
            "the tile's {} side is a {}, but the tile at {} meets it with a {}",
            side.word(),
            self.set().word(held.edge(side)),
            other.at(),
            self.set().word(other.edge(side.opposite())),
        );
        let mut fits = Vec::new();
        self.placements(held.placement.tile, &mut fits);
        let here = fits.iter().filter(|fit| fit.at == held.at());
        let turns: Vec<String> =
            here.map(|fit| format!("rot = {}", fit.rotation.degrees())).collect();
        if turns.is_empty() {
            Fault::new(reason, "It fits this square no way round. Choose another square or tile.")
        } else {
            Fault::new(reason, format!("It fits this square with {}.", turns.join(" or ")))
        }
    }

    /// The name of a part of a feature, as its tile lies.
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
            Address::Half(FeatureKind::Field, half) => laid.field_on(half),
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

    /// Every figure that a computer player may put on the last tile.
    pub(super) fn figure_options(&self, player: usize, found: &mut Vec<Answer>) {
        let in_hand = self.rulebook.playable.iter().filter(|&&f| self.supply(player, f) > 0);
        for &figure in in_hand {
            match (self.rulebook.role(figure), self.rulebook.governor(figure)) {
                (Role::Follower { features, .. }, _) => {
                    let free = self.board.parts_of_tile(self.newest()).filter(|&part| {
                        features.contains(&self.board.kind(self.board.feature(part)))
                            && self.followers(self.board.feature(part)).next().is_none()
                    });
                    found.extend(free.map(|part| Answer::Figure(figure, self.address_of(part))));
                }
                (Role::Special, Some((_, hooks))) => {
                    hooks.places(self, &mut |address| found.push(Answer::Figure(figure, address)));
                }
                (Role::Special, None) => {}
            }
        }
    }

    /// The piece that a player's figure would be on the last tile.
    pub(super) fn judge_figure(
        &self,
        player: usize,
        figure: FigureId,
        address: Address,
    ) -> Result<Piece, Fault> {
        self.judge_supply(player, figure)?;
        let (site, strength) = match (self.rulebook.role(figure), self.rulebook.governor(figure)) {
            (Role::Follower { strength, features }, _) => {
                (Site::Feature(self.judge_claim(figure, features, address)?.index), *strength)
            }
            (Role::Special, Some((_, hooks))) => (hooks.site(self, address)?, 0),
            (Role::Special, None) => (Site::Tile, 0),
        };
        let standing = Standing { figure, player: Some(player), at: self.new_tile().at(), site };
        Ok(Piece { standing, tile: self.newest(), strength })
    }

    fn judge_supply(&self, player: usize, figure: FigureId) -> Result<(), Fault> {
        let about = &self.set()[figure];
        if about.neutral {
            return Err(Fault::new(
                format!("{} belongs to no player, and cannot be placed like a meeple", about.name),
                "Take `figure` out of this turn. A neutral figure moves by its own rule.",
            ));
        }
        if self.supply(player, figure) == 0 {
            let (who, what) = (capitalised(&self.players[player]), about.name.to_lowercase());
            return Err(Fault::new(
                format!("{who} has no {what} left: a player has {}", about.count),
                "Take `on` out of this turn or an earlier one. Figures come home when they score.",
            ));
        }
        Ok(())
    }

    fn judge_claim(
        &self,
        figure: FigureId,
        allowed: &[FeatureKind],
        address: Address,
    ) -> Result<Part, Fault> {
        let part = self.part_at(self.newest(), address)?;
        self.judge_footing(figure, allowed, part)?;
        let Some(other) = self.followers(self.board.feature(part)).next() else { return Ok(part) };
        let (kind, at) = (self.set().word(self.board.shape(part).kind), other.standing.at);
        let reason = format!("this {kind} already has {}, at {at}", self.describe(other));
        Err(Fault::new(reason, ANOTHER_FEATURE))
    }

    /// Refuses a figure on a kind of feature that is not `allowed`.
    pub fn judge_footing(
        &self,
        figure: FigureId,
        allowed: &[FeatureKind],
        part: Part,
    ) -> Result<(), Fault> {
        let kind = self.board.kind(self.board.feature(part));
        if allowed.contains(&kind) {
            return Ok(());
        }
        let what = self.set()[figure].name.to_lowercase();
        Err(Fault::new(
            format!("no {what} may stand on a {}", self.set().word(kind)),
            ANOTHER_FEATURE,
        ))
    }

    /// "Red's knight".
    pub fn describe(&self, piece: &Piece) -> String {
        let kind = piece.part().map(|part| self.board.shape(part).kind);
        let owner = piece.standing.player.map(|player| &*self.players[player]);
        describe_figure(self.set(), piece.standing.figure, owner, kind)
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
        Some(FeatureKind::City) => "knight".to_owned(),
        Some(FeatureKind::Road) => "traveller".to_owned(),
        Some(FeatureKind::Cloister) => "monk".to_owned(),
        Some(FeatureKind::Field) => "farmer".to_owned(),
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
        _ if shape.kind != FeatureKind::Field => Address::Within(shape.kind),
        _ => Address::InnerField(inner_fields(tile).take_while(|&i| i < index).count() as u8),
    }
}

fn inner_fields(tile: &Tile) -> impl Iterator<Item = usize> {
    let features = tile.features.iter().enumerate();
    features.filter(|(_, f)| f.kind == FeatureKind::Field && f.halves.is_empty()).map(|(i, _)| i)
}
