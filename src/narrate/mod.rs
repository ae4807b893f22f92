//! Games in words: one narrator, and the labels of every language.

mod expectation;
pub mod labels;
mod narrator;
mod plain;

pub use expectation::hold_to_expectation;
pub use narrator::{Narrator, Voice, unit_key};
pub use plain::Plain;
