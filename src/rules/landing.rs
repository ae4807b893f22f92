//! A symbol brings a neutral figure to its tile.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Game, Hooks, Play, Site};
use crate::model::{FigureId, Mechanic, Param, RuleId, SymbolId};

struct Landing {
    rule: RuleId,
    symbol: SymbolId,
    figure: FigureId,
    then_place: bool,
}

pub(super) fn build(given: &Given) -> Built {
    Ok(Box::new(Landing {
        rule: given.id,
        symbol: given.symbol()?,
        figure: given.neutral_figure(Param::Figure, &[Mechanic::Landing, Mechanic::Roaming])?,
        then_place: given.flag(Param::ThenPlace),
    }))
}

impl Landing {
    /// Whether the last tile took the figure.
    fn land(&self, game: &mut Game) -> bool {
        let is_called = game.new_tile().shows(self.symbol);
        if is_called {
            let (from, to) = (game.neutral(self.figure), (game.newest(), Site::Tile));
            game.move_neutral(self.figure, from, to, Vec::new());
            game.fire(self.rule);
        }
        is_called
    }
}

impl Hooks for Landing {
    fn set_up(&self, game: &mut Game) {
        self.land(game);
    }

    fn after_tile(&self, play: &mut Play) -> Result<(), Fault> {
        if self.land(play.game) && !self.then_place {
            play.bar_figure(self.rule, "on this tile");
        }
        Ok(())
    }
}

impl Working for Landing {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn no_figure_of_any_kind_is_placed_that_turn() {
        let (trial, start) =
            (Trial::of("dragon obelisk"), "cloister 0,0; cloister 1,0; cloister 0,1");
        trial.refuses(start, "R volcano 1,1 field:NNW", "no figure may be placed on this tile");
        trial.refuses(start, "R volcano 1,1 figure=obelisk corner:NW", "no figure may be placed");
    }

    #[test]
    fn the_latest_symbol_has_the_figure_even_among_the_start_tiles() {
        let turns = "R dragon-city 2,0 dragon=W";
        Trial::of("dragon").refuses(
            "volcano 0,0; volcano-city 1,0",
            &turns.replace('W', "EE"),
            "dead end after 1",
        );
        assert_eq!(Trial::of("dragon").scores("volcano 0,0; volcano-city 1,0", turns), [0, 0]);
    }
}
