//! Page layout, text, cards and the rule book.

use crate::diagnostic::Diagnostic;
use crate::model::TileSet;

/// Faults in a set's print settings, labels, fonts, templates and printed text.
pub fn check(_set: &TileSet) -> Vec<Diagnostic> {
    Vec::new()
}
