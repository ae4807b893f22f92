//! Turns another program's list of tiles into a tile set: bytes in, TOML text out.

mod preamble;

pub use preamble::{Preamble, Symbols};

use std::path::Path;
use std::sync::Arc;

use super::{jcz, spreadsheet};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::model::TileSet;

#[derive(Debug)]
pub struct Imported {
    pub toml: String,
    /// Kinds of tile.
    pub tiles: usize,
    pub skipped: usize,
    /// The ids of the file's sets, or the names of its worksheets. Empty when it only lists tiles.
    pub sets: Vec<String>,
    /// Faults in the file, and what was left out.
    pub warnings: Vec<Diagnostic>,
}

/// Checks TOML text, and gives the set with its remarks.
pub type Check<'a> = &'a dyn Fn(&str) -> Result<(Arc<TileSet>, Vec<Diagnostic>)>;

/// Imports the set called `wanted`, or else the first, from the `bytes` of the file `path`.
pub fn run(path: &Path, bytes: &[u8], wanted: Option<&str>, check: Check) -> Result<Imported> {
    let has_ending = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    // The first sign, past a byte-order mark and the zeros of UTF-16.
    let is_markup = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<');
    if is_markup || ["xml", "jca"].into_iter().any(has_ending) {
        jcz::import::from_xml(path, bytes, wanted, check)
    } else {
        spreadsheet::import(path, bytes, wanted, check)
    }
}
