//! The only way to get a [`TileSet`]. Collects every diagnostic.

use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::model::TileSet;

/// A set without errors.
pub struct Checked {
    pub set: TileSet,
    /// Warnings and notes, less those that the set allows.
    pub remarks: Vec<Diagnostic>,
    /// Every file on disk that was read for it.
    pub files: Vec<PathBuf>,
}

/// Reads and checks a TOML file, a folder that holds one set, or a bundled set's name.
pub fn load(_set: &Path) -> Result<Checked> {
    todo!()
}

/// Checks TOML text, as if it were the file `name`.
pub fn load_text(_name: &Path, _text: &str) -> Result<Checked> {
    todo!()
}
