//! Diagnostics as people and scripts read them.

use crate::diagnostic::Diagnostic;

/// The diagnostics with their source lines underlined, in ANSI colours.
pub fn for_terminal(diagnostics: &[Diagnostic]) -> String {
    crate::error::Error::Set(diagnostics.to_vec()).to_string()
}

/// The `diagnostics` array of a `--json` document.
pub fn as_json(_diagnostics: &[Diagnostic]) -> serde_json::Value {
    todo!()
}
