//! One file a mechanic, each with its parameters, hooks and tests.

mod given;
mod pay;
#[cfg(test)]
pub(crate) mod testing;

pub use pay::{Pay, ScoringRow, scoring_table};

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::Fault;
use crate::game::{Hooks, Rulebook};
use crate::model::{Options, Phase, RuleId, TileSet, Value};
use given::Given;

macro_rules! register {
    ($($module:ident,)*) => {
        /// Every mechanic, in the order in which their rules act within a step of a turn.
        pub fn mechanics() -> &'static [&'static Mechanic] {
            static ALL: &[&Mechanic] = &[$(&$module::MECHANIC),*];
            ALL
        }
    };
}

mod area_figure;
mod changed_rate;
mod farms_by_city;
mod feature_points;
mod ferry;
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

register! {
    feature_points,
    changed_rate,
    farms_by_city,
    symbol_points,
    variety_bonus,
    river_course,
    removal,
    meeting_bonus,
    placement_points,
    strength,
    area_figure,
    visitor,
    ferry,
    landing,
    roaming,
    shield,
    reminder,
}

/// A general mechanic that a `[[rule]]` can pick, and the keys that it takes.
pub struct Mechanic {
    pub name: &'static str,
    pub summary: &'static str,
    /// Where its rules go in a rule book, unless they say otherwise.
    pub phase: Phase,
    pub parameters: &'static [Parameter],
    build: fn(&Given) -> Built,
}

pub struct Parameter {
    pub name: &'static str,
    pub summary: &'static str,
    pub kind: Kind,
    pub need: Need,
}

/// Which variant of [`Value`] a parameter holds.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Both ends included.
    Number {
        min: i32,
        max: i32,
    },
    Numbers {
        min: i32,
        max: i32,
    },
    Flag,
    Choice(&'static [&'static str]),
    Symbol,
    Symbols,
    Figure,
    Features,
}

pub enum Need {
    Required,
    Optional,
    Default(Value),
}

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

/// The set's rules that have a mechanic. Their order depends on their names alone, so the order
/// of `requires` changes nothing.
fn build_all(set: &TileSet) -> Vec<(RuleId, Built)> {
    let mut rules: Vec<(usize, RuleId)> = (set.rules.iter().enumerate())
        .filter_map(|(id, rule)| {
            Some((mechanics().iter().position(|m| Some(m.name) == rule.mechanic)?, RuleId(id)))
        })
        .collect();
    rules.sort_by_key(|&(mechanic, id)| (mechanic, &set[set[id].set].id, &set[id].id));
    let build = |(mechanic, id): (usize, RuleId)| (mechanics()[mechanic].build)(&Given { set, id });
    rules.into_iter().map(|rule| (rule.1, build(rule))).collect()
}

/// The rules that apply with these options. Those that [`check`] refuses are left out.
fn working_rules(
    set: &TileSet,
    options: Options,
) -> impl Iterator<Item = (RuleId, Box<dyn Working>)> {
    let built = build_all(set).into_iter().filter_map(|(id, built)| Some((id, built.ok()?)));
    built.filter(move |(_, rule)| rule.applies(options))
}

pub fn rulebook(set: &TileSet, options: Options) -> Rulebook<'_> {
    let rules = working_rules(set, options).map(|(id, rule)| (id, rule as Box<dyn Hooks>));
    Rulebook::new(set, rules.collect())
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
