//! The rule language at work, and the mechanics that it cannot say. `syntax` declares their keys.

mod given;
mod pay;
mod shorthand;
mod spoken;
#[cfg(test)]
pub(crate) mod testing;

pub use pay::{Pay, ScoringRow, scoring_table};

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::Fault;
use crate::game::{self, Hooks, Playthrough, Rulebook};
use crate::model::Example;
use crate::model::{
    FeatureKind, Mechanic, Options, Param, RuleId, Sentence, Thing, TileSet, Value,
};
use given::Given;

mod crossing;
mod farms_by_city;
mod feature_points;

mod reminder;

mod river_course;
mod roaming;

mod visitor;

/// A rule that is ready to play.
trait Working: Hooks {
    /// What it says in the rule language, if that can say it.
    fn sentences(&self) -> Vec<Sentence> {
        Vec::new()
    }

    /// What it pays during play and at the end, if it has no sentences.
    fn pays(&self) -> [Vec<Pay>; 2] {
        Default::default()
    }

    /// What a city is worth to an ordinary farm, if this rule says. The last to say is right.
    fn farm_rate(&self) -> Option<i32> {
        None
    }

    /// Whether it pays, during play, what a farm is worth.
    fn pays_like_a_farm(&self) -> bool {
        false
    }
}

type Built = Result<Box<dyn Working>, Fault>;

fn builder(mechanic: Mechanic) -> fn(&Given) -> Built {
    match mechanic {
        Mechanic::FeaturePoints => feature_points::build,
        Mechanic::ChangedRate => shorthand::changed_rate,
        Mechanic::FarmsByCity => farms_by_city::build,
        Mechanic::SymbolPoints => shorthand::symbol_points,
        Mechanic::VarietyBonus => shorthand::variety_bonus,
        Mechanic::RiverCourse => river_course::build,
        Mechanic::Removal => shorthand::removal,
        Mechanic::MeetingBonus => shorthand::meeting_bonus,
        Mechanic::PlacementPoints => shorthand::placement_points,
        Mechanic::Strength => shorthand::strength,
        Mechanic::AreaFigure => shorthand::area_figure,
        Mechanic::Visitor => visitor::build,
        Mechanic::Crossing => crossing::build,
        Mechanic::Landing => shorthand::landing,
        Mechanic::Roaming => roaming::build,
        Mechanic::Shield => shorthand::shield,
        Mechanic::Sentence => spoken::build,
        Mechanic::Reminder => reminder::build,
    }
}

/// The set's rules that have a mechanic. Their order depends on their names alone, so the order
/// of `requires` changes nothing.
fn build_all(set: &TileSet) -> Vec<(RuleId, Built)> {
    let ids = (0..set.rules.len()).map(RuleId);
    let mut rules: Vec<_> = ids.filter_map(|id| Some((set[id].mechanic?, id))).collect();
    // Sentences of one set act in the order in which they are written, which a stable sort keeps.
    rules.sort_by_key(|&(mechanic, id)| {
        (mechanic, &set[set[id].set].id, (mechanic != Mechanic::Sentence).then_some(&set[id].id))
    });
    rules.into_iter().map(|(mechanic, id)| (id, builder(mechanic)(&Given { set, id }))).collect()
}

/// The rules that apply with these options. Those that [`check`] refuses are left out.
fn working_rules(
    set: &TileSet,
    options: Options,
) -> impl Iterator<Item = (RuleId, Box<dyn Working>)> {
    let built = build_all(set).into_iter().filter_map(|(id, built)| Some((id, built.ok()?)));
    built.filter(move |(_, rule)| rule.applies(options))
}

/// The kinds of feature that a follower can claim: the base game's, and those that have a rate.
pub fn claimable(set: &TileSet) -> Vec<FeatureKind> {
    let has_rate = |kind: &FeatureKind| {
        let rates = set.rules.iter().filter(|rule| rule.mechanic == Some(Mechanic::FeaturePoints));
        let mut covered = rates.filter_map(|rule| rule.parameters.get(&Param::Features));
        let mut scored = set
            .rules
            .iter()
            .flat_map(|rule| &rule.sentence)
            .filter(|sentence| sentence.is_part_of_a_sum());
        covered.any(|value| matches!(value, Value::Features(kinds) if kinds.contains(kind)))
            || scored.any(|sentence| {
                sentence.on.iter().any(|on| on.things.contains(&Thing::Kind(*kind)))
            })
    };
    let always = [FeatureKind::CITY, FeatureKind::ROAD, FeatureKind::CLOISTER, FeatureKind::FIELD];
    let kinds = set.feature_kinds().filter(|kind| always.contains(kind) || has_rate(kind));
    let mut kinds: Vec<FeatureKind> = kinds.filter(|&kind| set[kind].may_be_claimed).collect();
    kinds.sort();
    kinds
}

/// What a rule says in the rule language. None for one that it cannot say.
pub fn sentences(set: &TileSet, id: RuleId) -> Vec<Sentence> {
    let built = set[id].mechanic.and_then(|mechanic| builder(mechanic)(&Given { set, id }).ok());
    built.map_or(Vec::new(), |rule| rule.sentences())
}

pub fn rulebook(set: &TileSet, options: Options) -> Rulebook {
    let rules = working_rules(set, options).map(|(id, rule)| (id, rule as Box<dyn Hooks>));
    Rulebook::new(set, claimable(set), rules.collect())
}

/// Plays an example by the rules that its options choose.
pub fn play(set: &TileSet, example: &Example) -> Result<Playthrough, Diagnostic> {
    game::play(set, &rulebook(set, example.options), example)
}

/// Faults in rules whose parameters each have the right type, but make no sense together.
pub fn check(set: &TileSet) -> Vec<Diagnostic> {
    let faults = build_all(set).into_iter().filter_map(|(id, built)| Some((id, built.err()?)));
    faults
        .map(|(id, Fault { message, help })| {
            Diagnostic::error(Code::UnworkableRule, &set[id].span, message, help)
        })
        .collect()
}
