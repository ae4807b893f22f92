//! Where a tile may go. There is a quick listing for computer players, and a
//! judgement that explains itself; tests hold the two to each other.

use super::{Board, Game, Laid, Step};
use crate::base::diagnostic::Fault;
use crate::model::{MapSquare, Placement, RuleId, Side, Sides, TileId};

impl<'r> Game<'r> {
    /// Fills `found` with every legal way to lay a tile beside another. The rotations of one
    /// square come together.
    pub fn placements(&self, tile: TileId, found: &mut Vec<Placement>) {
        self.fits(tile, found);
        if self.rulebook.has(Step::TileBan) {
            let mut trial = self.clone();
            found.retain(|&placement| self.ban_on_tile(placement, &mut trial).is_none());
        }
    }

    /// The rules that keep a tile off some square where it fits.
    pub(super) fn tile_bans(&self, tile: TileId) -> Vec<RuleId> {
        let (mut fits, mut trial) = (Vec::new(), self.clone());
        self.fits(tile, &mut fits);
        let mut rules: Vec<RuleId> =
            fits.into_iter().filter_map(|way| self.ban_on_tile(way, &mut trial)).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// A ban is about the board as it would be, so the tile is laid in `trial`.
    fn ban_on_tile(&self, placement: Placement, trial: &mut Self) -> Option<RuleId> {
        trial.copy_from(self);
        trial.board.lay(&self.set()[placement.tile], placement);
        self.rulebook
            .at(Step::TileBan)
            .find(|(_, hooks)| hooks.bans_tile(trial))
            .map(|(rule, _)| rule)
    }

    fn fits(&self, tile: TileId, found: &mut Vec<Placement>) {
        found.clear();
        self.board.matches(&self.set()[tile], |at, rotation| {
            found.push(Placement { tile, at, rotation });
        });
        for (_, hooks) in self.rulebook.at(Step::Fit) {
            found.retain(|&placement| {
                hooks.forbids(&self.board, &self.as_laid(placement)).is_none()
            });
        }
    }

    /// Like [`Game::placements`], less those that a rule discourages, if that leaves any.
    pub fn sensible_placements(&self, tile: TileId, found: &mut Vec<Placement>) {
        self.placements(tile, found);
        for (_, hooks) in self.rulebook.at(Step::Fit) {
            let is_wise = |&way: &Placement| !hooks.discourages(&self.board, &self.as_laid(way));
            if found.iter().any(is_wise) {
                found.retain(is_wise);
            }
        }
    }

    /// A tile as it would lie.
    #[inline]
    pub fn as_laid(&self, placement: Placement) -> Laid<'r> {
        let tile = &self.set()[placement.tile];
        Laid { tile, placement, link: Sides::default(), first_segment: 0 }
    }

    /// Lays a tile that is on the table before play begins. It need not touch another.
    pub fn set_up(&mut self, placement: Placement) -> Result<(), Fault> {
        self.judge_fit(placement)?;
        self.board.lay(&self.set()[placement.tile], placement);
        self.outside_turns(Step::SetUp)
    }

    pub fn judge_placement(&self, placement: Placement) -> Result<(), Fault> {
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
        let held = self.as_laid(placement);
        let mut fit = self.rulebook.at(Step::Fit);
        if let Some((reason, remedy)) = fit.find_map(|(_, hooks)| hooks.forbids(&self.board, &held))
        {
            return Err(Fault::new(reason, remedy));
        }
        if self.rulebook.has(Step::TileBan)
            && let Some(rule) = self.ban_on_tile(placement, &mut self.clone())
        {
            let reason = format!(
                "“{}” forbids this tile at {}, turned so",
                self.set()[rule].title,
                placement.at
            );
            return Err(Fault::new(reason, "Turn the tile, or choose another square."));
        }
        Ok(())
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
        let held = self.as_laid(placement);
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
}
