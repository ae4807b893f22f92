//! What cities, roads, cloisters and fields ordinarily pay.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Hooks, Rates};
use crate::model::{
    Effect, FeatureKind, Mechanic, Moment, Param, Selector, Sentence, Thing, Value, Who, Within,
};

/// The rates that a rule gives for some kinds of feature.
pub struct Tariff {
    features: Vec<FeatureKind>,
    complete: Rates,
    at_end: Rates,
}

impl Tariff {
    pub fn read(given: &Given, features: Vec<FeatureKind>) -> Result<Self, Fault> {
        given.needs_completion(Param::Tile, &features)?;
        let has_cities = features.contains(&FeatureKind::CITY);
        let uses = [
            (Param::Tile, true, ""),
            (Param::TileAtEnd, true, ""),
            (Param::Pennant, has_cities, "Only cities have pennants."),
            (Param::PennantAtEnd, has_cities, "Only cities have pennants."),
            (
                Param::City,
                features.contains(&FeatureKind::FIELD),
                "Only fields are paid for cities.",
            ),
        ];
        if let Some((key, _, help)) = uses.iter().find(|(key, works, _)| given.has(*key) && !works)
        {
            return Err(Fault::new(format!("`{key}` does nothing for these features"), *help));
        }
        if !uses.iter().any(|&(key, ..)| given.has(key)) {
            let help = "Add `tile`, `pennant`, `tile_at_end`, `pennant_at_end` or `city`.";
            return Err(Fault::new("this rule gives no rate", help));
        }
        let rate = |key| given.number(key).ok();
        Ok(Self {
            features,
            complete: Rates([rate(Param::Tile), rate(Param::Pennant), None]),
            at_end: Rates([rate(Param::TileAtEnd), rate(Param::PennantAtEnd), rate(Param::City)]),
        })
    }

    pub fn rates(&self, kind: FeatureKind, complete: bool) -> Option<Rates> {
        self.features.contains(&kind).then_some(if complete { self.complete } else { self.at_end })
    }

    /// The same rates, for the features that `on` finds.
    pub fn sentences(&self, on: &Selector) -> Vec<Sentence> {
        let both = [(Moment::Completed, self.complete), (Moment::Unfinished, self.at_end)];
        let given = both.into_iter().filter(|(_, rates)| *rates != Rates::default());
        given
            .map(|(when, rates)| {
                Sentence::new(Some(when), Some(on.clone()), Who::Owner, vec![Effect::Rate(rates.0)])
            })
            .collect()
    }
}

pub(super) fn build(given: &Given) -> Built {
    let features = given.features_or(&[])?;
    let overlaps = |value: &Value| matches!(value, Value::Features(kinds) if kinds.iter().any(|k| features.contains(k)));
    let mut alike =
        given.earlier_rules().filter(|rule| rule.mechanic == Some(Mechanic::FeaturePoints));
    if let Some(rival) = alike.find(|rule| rule.parameters.values().any(overlaps)) {
        let message = format!("the rule `{}` already says what such a feature pays", rival.id);
        return Err(Fault::new(message, "To change a rate, use `mechanic = \"changed-rate\"`."));
    }
    Ok(Box::new(Tariff::read(given, features)?))
}

impl Hooks for Tariff {
    fn base_rates(&self, kind: FeatureKind, complete: bool) -> Option<Rates> {
        self.rates(kind, complete)
    }
}

impl Working for Tariff {
    fn sentences(&self) -> Vec<Sentence> {
        self.sentences(&Selector::of(self.features.iter().copied().map(Thing::Kind), Within::Event))
    }

    fn farm_rate(&self) -> Option<i32> {
        let Rates([_, _, city]) = self.at_end;
        city
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn a_loop_is_complete_and_a_tile_counts_once() {
        let turns = "R bend 1,0 road:W; B bend 1,1 r90; R bend 0,1 r180";
        assert_eq!(Trial::of("").scores("crossroads 0,0", turns), [4, 0]);
    }

    #[test]
    fn a_city_round_one_tile_counts_it_once() {
        let start = "cities-adjacent 1,1; city-corner 1,0 r270; city-corner 0,1 r90";
        assert_eq!(Trial::of("").scores(start, "R city-corner 0,0 r180 city:E"), [8, 0]);
    }

    #[test]
    fn an_inner_field_can_be_farmed() {
        let trial = Trial::of("inns-and-cathedrals").with_final_scoring();
        let start = "city 0,-1 r180; city 1,0 r270";
        assert_eq!(trial.scores(start, "R four-cities 0,0 field:inner"), [6, 0]);
        trial.refuses(start, "R four-cities 0,0 field:inner2", "has no `field:inner2`");
        trial.refuses(start, "R city-centre 0,0 field:inner", "has no `field:inner`");
    }

    #[test]
    fn a_border_closes_nothing() {
        let trial = Trial::of("").on_map("0,0", "1,0");
        assert_eq!(trial.scores("city 0,0 r90", "R city-across 1,0 city:W"), [0, 0]);
        assert_eq!(trial.scores("city 0,0", "R cloister 1,0 cloister"), [0, 0]);
        trial.refuses("city 0,0", "R cloister 0,1", "off the map");
    }

    #[test]
    fn a_kind_of_feature_has_one_ordinary_rate() {
        let rule = r#"mechanic = "feature-points", features = ["road"], tile = 2"#;
        assert_unworkable(rule, "`road` already says");
    }
}
