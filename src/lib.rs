//! Check, draw and print Carcassonne fan expansions described in TOML.
#![allow(dead_code, unused_imports)]

mod art;
mod check;
mod cli;
mod diagnostic;
mod embedded;
mod error;
mod export;
mod gallery;
mod game;
mod import;
mod model;
mod output;
mod print;
mod render;
mod rng;
mod rules;
mod scene;
mod serve;
mod simulate;
mod source;

pub use cli::run_command_line;
pub use diagnostic::{Diagnostic, Severity};
pub use error::Error;
