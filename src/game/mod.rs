//! The board, connected features, turns and itemised scores. It names no expansion.

mod record;

pub use record::*;

use crate::diagnostic::Diagnostic;
use crate::model::{Example, TileSet};

/// Plays an example. An illegal move or a wrong `expect` is an error at its line.
pub fn play(_set: &TileSet, _example: &Example) -> Result<Playthrough, Diagnostic> {
    todo!()
}
