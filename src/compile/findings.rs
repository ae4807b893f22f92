//! Which diagnostics are shown, and in what order.

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::limits;
use crate::model::{SetInfo, TileSet};

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// The set in whose file a diagnostic lies.
fn owner<'a>(set: &'a TileSet, diagnostic: &Diagnostic) -> Option<&'a SetInfo> {
    let mut sets = std::iter::once(set.info()).chain(&set.sets);
    sets.find(|info| info.span.file.name == diagnostic.span.file.name)
}

/// No set can silence these: it may come from a stranger.
fn is_always_shown(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error || diagnostic.code == Code::OutsideFolder
}

/// Whether it is a remark on another set's file, and so that set's to deal with.
pub fn is_elsewhere(set: &TileSet, diagnostic: &Diagnostic) -> bool {
    !is_always_shown(diagnostic)
        && owner(set, diagnostic).is_some_and(|owner| !std::ptr::eq(owner, set.info()))
}

/// Whether the main set, or the one that a remark is about, accepts it.
pub fn is_allowed(set: &TileSet, diagnostic: &Diagnostic) -> bool {
    let mut sets = std::iter::once(set.info()).chain(owner(set, diagnostic));
    !is_always_shown(diagnostic) && sets.any(|info| info.allow.contains(&diagnostic.code))
}

/// Errors first, each kind in the order of the files, and no more than anyone would read.
pub fn in_reading_order(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    fn place(d: &Diagnostic) -> (Severity, &str, usize) {
        (d.severity, &d.span.file.name, d.span.range.start)
    }
    found.sort_by(|a, b| place(a).cmp(&place(b)));
    found.dedup_by(|a, b| place(a) == place(b) && a.message == b.message);
    if let Some(next) = found.get(limits::FAULTS) {
        let message = format!("only the first {} faults and remarks are shown", limits::FAULTS);
        let note =
            Diagnostic::note(Code::Limit, &next.span, message, "Deal with these, and check again.");
        found.truncate(limits::FAULTS);
        found.push(note);
    }
    found
}
