//! First-edition farms: each complete city pays once, for all the fields round it together.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{
    Appraisal, Evidence, FeatureId, Game, Hooks, Play, Players, Rates, Source, Step, Unit,
};
use crate::model::{FeatureKind, Options, Param, RuleId};

struct FarmsByCity {
    rule: RuleId,
    points: i32,
}

pub(super) fn build(given: &Given) -> Built {
    Ok(Box::new(FarmsByCity { rule: given.id, points: given.number(Param::Points)? }))
}

impl FarmsByCity {
    /// A rule may raise one field's rate. The city pays the best rate of a field with a farmer
    /// of the player's.
    fn pay_for(&self, game: &mut Game, city: FeatureId) {
        let fields = game.board.fields_beside(city);
        let farmers: Vec<_> =
            fields.iter().flat_map(|&field| game.followers(field)).copied().collect();
        for player in game.majority(farmers.iter()).iter() {
            let theirs = farmers.iter().filter(|piece| piece.standing.player == Some(player));
            let rates = theirs.filter_map(|piece| {
                let [_, _, (rate, _)] =
                    game.rates(Appraisal::of(&game.board, piece.claim(&game.board)?));
                rate
            });
            let mut sum = game.new_sum();
            sum.add_each(self.rule, &[(1, Unit::City)], rates.max().unwrap_or(self.points));
            let source = Source::Feature { kind: FeatureKind::FIELD, complete: false };
            game.pay(Players::only(player), source, sum, |game| {
                let farmed = fields.iter().filter(|&&field| game.followers(field).next().is_some());
                Evidence {
                    segments: farmed.flat_map(|&field| game.board.places(field)).collect(),
                    counted: game.board.places(city).collect(),
                    figures: farmers.iter().map(|piece| piece.standing).collect(),
                    ..Evidence::default()
                }
            });
        }
    }
}

impl Hooks for FarmsByCity {
    fn applies(&self, options: Options) -> bool {
        options.first_edition_farms
    }

    fn changed_rates(&self, _: &Game, feature: Appraisal) -> Option<Rates> {
        (feature.kind == FeatureKind::FIELD).then_some(Rates([None, None, Some(self.points)]))
    }

    fn steps(&self) -> Vec<Step> {
        vec![Step::Worth, Step::Unfinished]
    }

    fn pays_fields(&self) -> bool {
        true
    }

    fn act(&self, _: Step, play: &mut Play) -> Result<(), Fault> {
        let game = &mut *play.game;
        let board = &game.board;
        let is_paid =
            |&id: &FeatureId| board.kind(id) == FeatureKind::CITY && board.is_complete(id);
        for city in board.features().filter(is_paid).collect::<Vec<_>>() {
            self.pay_for(game, city);
        }
        // Whatever else a field earns still goes to its own majority.
        for field in game.claimed(|id| game.board.kind(id) == FeatureKind::FIELD) {
            let rest = game.worth_except(field, Some(Unit::City));
            if rest.points != 0 {
                game.settle(field, rest);
            }
        }
        Ok(())
    }
}

impl Working for FarmsByCity {
    fn pays(&self) -> [Vec<Pay>; 2] {
        [Vec::new(), vec![Pay::Each(self.points, Unit::City)]]
    }

    fn farm_rate(&self) -> Option<i32> {
        Some(self.points)
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn farmers_of_all_the_fields_round_a_city_count_together() {
        let start = "city 0,0 r180";
        let turns = "R city-road 0,1 field:ENE; R cloister 0,-1 field:NNW";
        assert_eq!(Trial::of("").with_final_scoring().scores(start, turns), [6, 0]);
        assert_eq!(Trial::of("").with_final_scoring().first_edition().scores(start, turns), [4, 0]);
    }

    #[test]
    fn tied_players_are_each_paid() {
        let trial = Trial::of("").with_final_scoring().first_edition();
        let turns = "R city-road 0,1 field:ENE; B cloister 0,-1 field:NNW";
        assert_eq!(trial.scores("city 0,0 r180", turns), [4, 4]);
    }
}
