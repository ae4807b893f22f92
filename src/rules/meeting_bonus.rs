//! A city or road pays its owner at once when different symbols meet in it.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Board, Evidence, FeatureId, Hooks, Part, Play, Players, Source, Unit};
use crate::model::{FeatureKind, Param, RuleId, SymbolId};

struct MeetingBonus {
    rule: RuleId,
    symbols: Vec<SymbolId>,
    features: Vec<FeatureKind>,
    points: i32,
}

pub(super) fn build(given: &Given) -> Built {
    let symbols = given.symbols()?;
    let joinable = [FeatureKind::City, FeatureKind::Road];
    let features = given.features_or(&joinable)?;
    if !features.iter().all(|kind| joinable.contains(kind)) {
        let help = "Leave only \"city\" and \"road\" in `features`.";
        return Err(Fault::new("symbols meet only in cities and on roads", help));
    }
    let features = given.able_to_hold(&symbols, features)?;
    Ok(Box::new(MeetingBonus {
        rule: given.id,
        symbols,
        features,
        points: given.number(Param::Points)?,
    }))
}

impl MeetingBonus {
    fn kinds(&self, board: &Board, parts: impl Iterator<Item = Part> + Clone) -> usize {
        let is_there = |&&symbol: &&SymbolId| parts.clone().any(|part| board.shows(part, symbol));
        self.symbols.iter().filter(is_there).count()
    }

    /// How many more kinds the feature has than the richest of those that were joined into it.
    fn new_kinds(&self, board: &Board, feature: FeatureId) -> u32 {
        let before = board.joined_into(feature).map(|parts| self.kinds(board, parts)).max();
        let now = self.kinds(board, board.parts(feature));
        now.saturating_sub(before.unwrap_or(0).max(1)) as u32
    }
}

impl Hooks for MeetingBonus {
    fn after_tile(&self, play: &mut Play) -> Result<(), Fault> {
        let game = &mut *play.game;
        for part in game.board.parts_of_tile(game.newest()) {
            let feature = game.board.feature(part);
            if self.features.contains(&game.board.shape(part).kind)
                && game.board.is_first_on_tile(part)
                && game.followers(feature).next().is_some()
                && let count @ 1.. = self.new_kinds(&game.board, feature)
            {
                let mut sum = game.new_sum();
                sum.add(self.rule, Some((count, Unit::NewKind)), self.points);
                let owners = Players::majority(game.followers(feature));
                game.pay(owners, Source::Rule(self.rule), sum, |game| Evidence::of(game, feature));
            }
        }
        Ok(())
    }
}

impl Working for MeetingBonus {
    fn pays(&self) -> [Vec<Pay>; 2] {
        [vec![Pay::Each(self.points, Unit::NewKind)], Vec::new()]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn the_meeple_of_this_turn_comes_too_late() {
        assert_eq!(
            Trial::of("royal-family").scores("king-across 0,0", "R queen-across 1,0 city:W"),
            [0, 0]
        );
    }

    #[test]
    fn joining_pays_for_the_kinds_beyond_the_richest_city() {
        let trial = Trial::of("royal-family");
        let scores =
            |start, joint| trial.scores(start, &format!("R city-across -1,0 city:E; B {joint}"));
        assert_eq!(scores("king-across 0,0; queen-across 2,0", "princess-across 1,0"), [6, 0]);
        let start = "king-across 0,0; queen-across 2,0; king-wide 3,0";
        assert_eq!(scores(start, "city-across 1,0"), [0, 0]);
        assert_eq!(scores(start, "princess-across 1,0"), [3, 0]);
    }

    #[test]
    fn the_majority_is_counted_after_a_removal() {
        let turns = "R city-across -1,0 city:E; B city-across 3,0 city:W; B princess-across 1,0 remove=-1,0";
        assert_eq!(
            Trial::of("royal-family").scores("king-across 0,0; city-across 2,0", turns),
            [0, 3]
        );
    }
}
