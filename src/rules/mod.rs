//! One file a mechanic, each with its hooks and tests. `syntax` declares their keys.

mod given;
mod pay;
#[cfg(test)]
pub(crate) mod testing;

pub use pay::{Pay, ScoringRow, scoring_table};

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::Fault;
use crate::game::{self, Hooks, Playthrough, Rulebook};
use crate::model::Example;
use crate::model::{FeatureKind, Mechanic, Options, Param, RuleId, TileSet, Value};
use given::Given;

mod area_figure;
mod changed_rate;
mod crossing;
mod farms_by_city;
mod feature_points;
mod landing;
mod meeting_bonus;
mod placement_points;
mod reminder;
mod removal;
mod river_course;
mod roaming;
mod shield;
mod strength;
mod symbol_points;
mod variety_bonus;
mod visitor;

/// A rule that is ready to play.
trait Working: Hooks {
    /// What it pays during play and at the end, for a scoring table.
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
        Mechanic::ChangedRate => changed_rate::build,
        Mechanic::FarmsByCity => farms_by_city::build,
        Mechanic::SymbolPoints => symbol_points::build,
        Mechanic::VarietyBonus => variety_bonus::build,
        Mechanic::RiverCourse => river_course::build,
        Mechanic::Removal => removal::build,
        Mechanic::MeetingBonus => meeting_bonus::build,
        Mechanic::PlacementPoints => placement_points::build,
        Mechanic::Strength => strength::build,
        Mechanic::AreaFigure => area_figure::build,
        Mechanic::Visitor => visitor::build,
        Mechanic::Crossing => crossing::build,
        Mechanic::Landing => landing::build,
        Mechanic::Roaming => roaming::build,
        Mechanic::Shield => shield::build,
        Mechanic::Reminder => reminder::build,
    }
}

/// The set's rules that have a mechanic. Their order depends on their names alone, so the order
/// of `requires` changes nothing.
fn build_all(set: &TileSet) -> Vec<(RuleId, Built)> {
    let ids = (0..set.rules.len()).map(RuleId);
    let mut rules: Vec<_> = ids.filter_map(|id| Some((set[id].mechanic?, id))).collect();
    rules.sort_by_key(|&(mechanic, id)| (mechanic, &set[set[id].set].id, &set[id].id));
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
        covered.any(|value| matches!(value, Value::Features(kinds) if kinds.contains(kind)))
    };
    let always = [FeatureKind::City, FeatureKind::Road, FeatureKind::Cloister, FeatureKind::Field];
    let kinds = set.feature_kinds().filter(|kind| always.contains(kind) || has_rate(kind));
    let mut kinds: Vec<FeatureKind> = kinds.filter(|&kind| set[kind].may_be_claimed).collect();
    kinds.sort();
    kinds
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
