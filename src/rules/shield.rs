//! A symbol keeps meeples safe from a roaming figure.

use super::given::Given;
use super::{Built, Kind, Mechanic, Parameter, Working};
use crate::game::{Game, Hooks, Piece};
use crate::model::{Phase, SymbolId, Value};

pub static MECHANIC: Mechanic = Mechanic {
    name: "shield",
    summary: "Meeples near the symbol are safe from roaming figures.",
    phase: Phase::OtherExpansions,
    parameters: &[
        Parameter::required("symbol", Kind::Symbol, "The symbol that protects."),
        Parameter::or(
            "reach",
            Kind::Choice(&["tile", "feature"]),
            Value::Choice("tile"),
            "Meeples on the symbol's tile, or anywhere in the feature that holds it.",
        ),
    ],
    build,
};

struct Shield {
    symbol: SymbolId,
    whole_feature: bool,
}

fn build(given: &Given) -> Built {
    Ok(Box::new(Shield { symbol: given.symbol()?, whole_feature: given.is("reach", "feature") }))
}

impl Hooks for Shield {
    fn shields(&self, game: &Game, piece: &Piece) -> bool {
        let board = &game.board;
        if self.whole_feature {
            piece.claim(board).is_some_and(|feature| board.symbol_count(feature, self.symbol) > 0)
        } else {
            board.tiles()[piece.tile].shows(self.symbol)
        }
    }
}

impl Working for Shield {}
