//! A symbol on the new tile lets the player send one follower home.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Game, Hooks, Piece, Play};
use crate::model::{Answer, FeatureKind, Param, Pos, RuleId, SymbolId};

struct Removal {
    rule: RuleId,
    symbol: SymbolId,
    features: Vec<FeatureKind>,
    whole_tile: bool,
    then_place: bool,
}

pub(super) fn build(given: &Given) -> Built {
    let (symbol, whole_tile) = (given.symbol()?, given.is(Param::Reach, "tile"));
    let features = if whole_tile {
        given.features_or(&super::claimable(given.set))?
    } else {
        given.features_with(&[symbol])?
    };
    let then_place = given.flag(Param::ThenPlace);
    Ok(Box::new(Removal { rule: given.id, symbol, features, whole_tile, then_place }))
}

impl Removal {
    fn reaches(&self, game: &Game, piece: &Piece) -> bool {
        let board = &game.board;
        let Some(feature) = piece.claim(board) else { return false };
        self.features.contains(&board.kind(feature))
            && board.parts_of_tile(game.newest()).any(|part| {
                board.feature(part) == feature
                    && (self.whole_tile || board.shows(part, self.symbol))
            })
    }

    fn victim(&self, game: &Game, at: Pos) -> Result<Piece, Fault> {
        let remedy = "Name the square of a meeple within reach, or take `remove` out of this turn.";
        let Some(piece) = game.follower_at(at) else {
            return Err(Fault::new(format!("there is no meeple at {at} to send home"), remedy));
        };
        if self.reaches(game, &piece) {
            return Ok(piece);
        }
        let kinds: Vec<&str> = self.features.iter().map(|&kind| game.set().word(kind)).collect();
        let reason = format!(
            "the {} cannot reach {} at {at}, but only a {} that {} has just enlarged",
            game.set()[self.symbol].name,
            game.describe(&piece),
            kinds.join(" or "),
            if self.whole_tile { "this tile" } else { "the symbol itself" },
        );
        Err(Fault::new(reason, remedy))
    }
}

impl Hooks for Removal {
    fn after_tile(&self, play: &mut Play) -> Result<(), Fault> {
        // Two symbols on one tile still send only one meeple home.
        if !play.game.new_tile().shows(self.symbol)
            || play.has_answered(|answer| matches!(answer, Answer::Home { .. }))
        {
            return Ok(());
        }
        let choice = play.decide(
            play.may(),
            |answer| matches!(answer, Answer::Home { .. }),
            |game, options| {
                let within_reach = game.pieces().iter().filter(|piece| self.reaches(game, piece));
                options.extend(within_reach.map(|piece| Answer::Home {
                    figure: None,
                    at: piece.standing.at,
                    on: None,
                }));
            },
        );
        let Some(choice @ Answer::Home { at, .. }) = choice else { return Ok(()) };
        match self.victim(play.game, at) {
            // Another symbol on the tile may reach it.
            Err(refusal) => play.hand_back(choice, refusal),
            Ok(piece) => {
                play.game.remove(piece, self.rule);
                play.game.fire(self.rule);
                if !self.then_place {
                    play.bar_figure(self.rule, "after sending a meeple home");
                }
            }
        }
        Ok(())
    }
}

impl Working for Removal {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn a_symbol_reaches_only_its_own_city_unless_it_reaches_the_tile() {
        let trial = Trial::of("royal-family");
        let turns = |tile| format!("R road 1,0 road:E; B {tile} 2,0 r90 remove=1,0");
        trial.refuses(
            "junction 0,0",
            &turns("princess-corner-gate"),
            "cannot reach Red's traveller at [1, 0]",
        );
        assert_eq!(trial.with_final_scoring().scores("junction 0,0", &turns("queen-gate")), [0, 0]);
    }

    #[test]
    fn farmers_strangers_and_empty_squares_are_out_of_reach() {
        let (trial, start) = (Trial::of("royal-family"), "road 0,0");
        trial.refuses(start, "R road 1,0 field:NNW; B queen-road 2,0 remove=1,0", "Red's farmer");
        trial.refuses(start, "R city 0,1 r180 city:S; B queen-road 1,0 remove=0,1", "Red's knight");
        trial.refuses(start, "B queen-road 1,0 remove=0,0", "no meeple at [0, 0]");
        trial.refuses(
            start,
            "R road 1,0 road:E; B road 2,0 remove=1,0",
            "no rule sends a figure home",
        );
    }

    #[test]
    fn a_figure_may_follow_only_if_the_rule_says_so() {
        let turns = |tile| format!("R road 1,0 road:E; B {tile} 2,0 remove=1,0 road:E");
        let rule = r#"mechanic = "removal", symbol = "well", then_place = true"#;
        let trial = Trial::with_rule("royal-family", rule).with_final_scoring();
        trial.refuses("road 0,0", &turns("queen-road"), "after sending a meeple home");
        assert_eq!(trial.scores("road 0,0", &turns("well-road")), [0, 3]);
    }
}
