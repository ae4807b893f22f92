//! The only way to get a [`TileSet`]. Collects every diagnostic.

#[cfg(test)]
mod mutation;
mod remarks;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::art;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::kit::print;
use crate::model::TileSet;
use crate::narrate;
use crate::resolve::{self, Files, Origin};
use crate::rules;

/// A set without errors.
pub struct Checked {
    pub set: TileSet,
    /// Warnings and notes, less those that the set allows.
    pub remarks: Vec<Diagnostic>,
}

/// Reads and checks a TOML file, a folder that holds one set, or a bundled set's name.
pub fn load(set: &Path) -> Result<Checked> {
    load_noting_files(set).0
}

/// Like [`load`], with the files that were read or looked for, also when the set is wrong.
pub fn load_noting_files(set: &Path) -> (Result<Checked>, Vec<PathBuf>) {
    let mut files = Files::default();
    let checked = Origin::of_argument(set).and_then(|origin| load_origin(origin, &mut files));
    (checked, files.paths())
}

/// Checks a bundled set, even where a file or folder has the same name.
pub fn load_bundled(id: &'static str) -> Result<Checked> {
    load_origin(Origin::Bundled(id), &mut Files::default())
}

/// Checks TOML text, as if it were the file `name`.
pub fn load_text(name: &Path, text: &str) -> Result<Checked> {
    check(Origin::Disk(name.to_owned()), text.as_bytes(), &mut Files::default())
}

fn load_origin(origin: Origin, files: &mut Files) -> Result<Checked> {
    let bytes = files.set_file(&origin).map_err(Error::file("read", origin.name()))?;
    check(origin, &bytes, files)
}

fn check(origin: Origin, bytes: &[u8], files: &mut Files) -> Result<Checked> {
    let mut found = Vec::new();
    let Some(sources) = resolve::gather(origin, bytes, files, &mut found) else {
        return Err(Error::Set(in_reading_order(found)));
    };
    let (mut set, rules_are_sound) = resolve::build(&sources, files, &mut found);
    let rule_faults = rules::check(&set);
    if !rules_are_sound || has_errors(&rule_faults) {
        set.examples.clear();
    }
    found.extend(rule_faults);
    found.extend(play_examples(&mut set));
    found.extend(art::check(&set));
    found.extend(print::check(&set));
    if !has_errors(&found) {
        found.extend(remarks::on(&set));
    }
    found.retain(|diagnostic| is_wanted(&set, diagnostic));
    let found = in_reading_order(found);
    if has_errors(&found) {
        return Err(Error::Set(found));
    }
    Ok(Checked { set, remarks: found })
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// Drops the examples that cannot be played, so that later checks can rely on the rest.
fn play_examples(set: &mut TileSet) -> Vec<Diagnostic> {
    let faults: Vec<Option<Diagnostic>> = set
        .examples
        .par_iter()
        .map(|example| {
            rules::play(set, example)
                .and_then(|played| narrate::hold_to_expectation(set, example, &played))
                .err()
        })
        .collect();
    let mut is_legal = faults.iter().map(Option::is_none);
    set.examples.retain(|_| is_legal.next() == Some(true));
    faults.into_iter().flatten().collect()
}

/// Errors count wherever they are. Remarks count in the main set's own file, and in the themes
/// and pictures that it uses, unless it allows them.
fn is_wanted(set: &TileSet, diagnostic: &Diagnostic) -> bool {
    let file = &diagnostic.span.file.name;
    let is_elsewhere = *file != set.info().span.file.name
        && set.sets.iter().any(|other| other.span.file.name == *file);
    let is_allowed = set.info().allow.contains(&diagnostic.code);
    diagnostic.severity == Severity::Error || !(is_elsewhere || is_allowed)
}

/// Errors first, each kind in the order of the files, and no more than anyone would read.
fn in_reading_order(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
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
