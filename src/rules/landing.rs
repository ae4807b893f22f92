//! A symbol brings a neutral figure to its tile.

use super::given::Given;
use super::{Built, Kind, Mechanic, Parameter, Working, roaming};
use crate::game::{Game, Hooks, Illegal, Play, Site};
use crate::model::{FigureId, Phase, RuleId, SymbolId, Value};

pub static MECHANIC: Mechanic = Mechanic {
    name: "landing",
    summary: "A tile with the symbol takes a neutral figure, from wherever it is.",
    phase: Phase::PlacingTile,
    parameters: &[
        Parameter::required("symbol", Kind::Symbol, "The symbol that calls the figure."),
        Parameter::required("figure", Kind::Figure, "The neutral figure."),
        Parameter::or(
            "then_place",
            Kind::Flag,
            Value::Flag(false),
            "Whether the player may still place a figure that turn.",
        ),
    ],
    build,
};

struct Landing {
    rule: RuleId,
    symbol: SymbolId,
    figure: FigureId,
    then_place: bool,
}

fn build(given: &Given) -> Built {
    Ok(Box::new(Landing {
        rule: given.id,
        symbol: given.symbol()?,
        figure: given.neutral_figure("figure", &[MECHANIC.name, roaming::MECHANIC.name])?,
        then_place: given.flag("then_place"),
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

    fn after_tile(&self, play: &mut Play) -> Result<(), Illegal> {
        if self.land(play.game) && !self.then_place {
            play.bar_figure(self.rule, "on this tile");
        }
        Ok(())
    }
}

impl Working for Landing {}
