//! A symbol keeps meeples safe from a roaming figure.

use super::given::Given;
use super::{Built, Working};
use crate::game::{Game, Hooks, Piece};
use crate::model::{Param, SymbolId};

struct Shield {
    symbol: SymbolId,
    whole_feature: bool,
}

pub(super) fn build(given: &Given) -> Built {
    Ok(Box::new(Shield {
        symbol: given.symbol()?,
        whole_feature: given.is(Param::Reach, "feature"),
    }))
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

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn it_covers_its_own_tile_only() {
        let trial = Trial::of("dragon royal-family").with_final_scoring();
        let hunt = |turns| {
            trial.scores("volcano 0,0", &format!("{turns}; B dragon-city 0,3 r90 dragon=SSS"))
        };
        assert_eq!(hunt("R king-corner 0,1 r180; R city 0,2 city:N"), [0, 0]);
        assert_eq!(hunt("R king-across 0,1 city:E; R city-across 0,2 city:E"), [1, 0]);
    }

    #[test]
    fn it_can_cover_a_whole_feature() {
        let rule = r#"mechanic = "shield", symbol = "king", reach = "feature""#;
        let trial = Trial::with_rule("dragon royal-family", rule).with_final_scoring();
        let turns = "R king-corner 0,1 r180; R city 0,2 city:N; B dragon-city 0,3 r90 dragon=SSS";
        assert_eq!(trial.scores("volcano 0,0", turns), [2, 0]);
    }
}
