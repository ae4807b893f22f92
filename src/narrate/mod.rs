//! Games in words: one narrator, and the labels of every language.

mod expectation;
mod kinds;
pub mod labels;
mod narrator;
mod phrases;
mod plain;
pub mod plurals;
mod sentences;

pub use expectation::hold_to_expectation;
pub use kinds::kind_text;
pub use narrator::{Narrator, Voice, factor_sign, named_unit, unit_key};
pub use phrases::counted;
pub use plain::{Plain, english_noun};
pub use sentences::{rule_in_words, rule_occasion, rule_text};
