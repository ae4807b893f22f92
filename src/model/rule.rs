//! A declared rule: a mechanic's name, checked parameters, and the words for players.

use std::collections::BTreeMap;

use super::words::worded;
use super::{Effect, FeatureKind, FigureId, Mechanic, Param, Sentence, SetId, SymbolId, Thing};
use crate::base::diagnostic::Span;

worded! {
    /// The part of a rule book that a rule belongs in, in reading order: `phase` in TOML.
    pub enum Phase {
        Preparation = "preparation",
        PlacingTile = "placing-tile",
        PlacingFigure = "placing-figure",
        Scoring = "scoring",
        FinalScoring = "final-scoring",
        Variants = "variants",
        OtherExpansions = "other-expansions",
    }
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
    /// Phrases of the rule language.
    Phrases(Vec<String>),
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
    pub sentence: Option<Sentence>,
    /// A sentence's keys and values, as written.
    pub keys: BTreeMap<&'static str, Value>,
    pub phase: Phase,
    /// Markdown. `{points}` has become that parameter's value, and `{bonus.2}` a list's second
    /// entry. `:queen:` is left in, and stands for the picture of a symbol or figure, or for
    /// `:pennant:`. [`Rule::SENTENCE`] stands for the words that are made from the rule.
    pub text: String,
    /// What to do, in one line of the same Markdown, for the summary of a turn.
    pub brief: String,
    /// What the set's maker has decided where the rule's source is silent, in the same Markdown.
    pub ruling: String,
    pub span: Span,
}

impl Rule {
    pub const SENTENCE: char = '\u{fffc}';

    /// All that it names.
    pub fn things(&self) -> Vec<Thing> {
        let of_parameter = |value: &Value| match value {
            Value::Symbol(symbol) => vec![Thing::Symbol(*symbol)],
            Value::Symbols(symbols) => symbols.iter().copied().map(Thing::Symbol).collect(),
            Value::Figure(figure) => vec![Thing::Figure(*figure)],
            Value::Features(kinds) => kinds.iter().copied().map(Thing::Kind).collect(),
            _ => Vec::new(),
        };
        let mut things: Vec<Thing> = self.parameters.values().flat_map(of_parameter).collect();
        if let Some(sentence) = &self.sentence {
            things.extend(sentence.selectors().iter().flat_map(|s| &s.things).cloned());
            things.extend(sentence.effects.iter().filter_map(|effect| match *effect {
                Effect::Give(token, _) | Effect::Spend(_, token) => Some(Thing::Figure(token)),
                _ => None,
            }));
        }
        things
    }

    /// The symbols that it names.
    pub fn symbols(&self) -> Vec<SymbolId> {
        let symbol = |thing| if let Thing::Symbol(symbol) = thing { Some(symbol) } else { None };
        self.things().into_iter().filter_map(symbol).collect()
    }

    pub fn names(&self, thing: Thing) -> bool {
        self.things().contains(&thing)
    }

    /// The name of a set that is not in the game, without which the rule never applies.
    pub fn sleeps_without(&self) -> Option<&str> {
        match self.sentence.as_ref()?.needs(&Thing::is_absent)? {
            Thing::Absent { set, .. } => Some(set),
            _ => None,
        }
    }
}

/// Which edition's scoring applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub first_edition_farms: bool,
    pub first_edition_small_city: bool,
}
