//! A declared rule: a mechanic's name, checked parameters, and the words for players.

use std::collections::BTreeMap;

use super::{FeatureKind, FigureId, Mechanic, Param, SetId, SymbolId};
use crate::base::diagnostic::Span;

/// The part of a rule book that a rule belongs in, in reading order: `phase` in TOML.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Preparation,
    PlacingTile,
    PlacingFigure,
    Scoring,
    FinalScoring,
    OtherExpansions,
}

/// A parameter, of the type that its mechanic asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i32),
    Numbers(Vec<i32>),
    Flag(bool),
    /// One of the words that the parameter offers.
    Choice(&'static str),
    Symbol(SymbolId),
    Symbols(Vec<SymbolId>),
    Figure(FigureId),
    Features(Vec<FeatureKind>),
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub id: String,
    pub set: SetId,
    pub title: String,
    /// `None` for a rule that is text only: printed, but not simulated.
    pub mechanic: Option<Mechanic>,
    /// Every parameter that was given or has a default.
    pub parameters: BTreeMap<Param, Value>,
    pub phase: Phase,
    /// Markdown. `{points}` has become that parameter's value, and `{bonus.2}` a list's second
    /// entry. `:queen:` is left in, and stands for the picture of a symbol or figure, or for
    /// `:pennant:`.
    pub text: String,
    pub span: Span,
}

/// Which edition's scoring applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub first_edition_farms: bool,
    pub first_edition_small_city: bool,
}
