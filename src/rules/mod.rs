//! One file a mechanic, each with its parameters, hooks and tests.

use crate::diagnostic::Diagnostic;
use crate::model::{Phase, TileSet, Value};

/// A general mechanic that a `[[rule]]` can pick, and the keys that it takes.
pub struct Mechanic {
    pub name: &'static str,
    pub summary: &'static str,
    /// Where its rules go in a rule book, unless they say otherwise.
    pub phase: Phase,
    pub parameters: &'static [Parameter],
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

/// Every mechanic.
pub fn mechanics() -> &'static [&'static Mechanic] {
    &[]
}

/// Faults in rules whose parameters each have the right type, but make no sense together.
pub fn check(_set: &TileSet) -> Vec<Diagnostic> {
    Vec::new()
}
