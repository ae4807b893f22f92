//! Diagnostics in the words of the page, which shows no TOML.

use serde_json::{Value, json};

use super::snapshot::Snapshot;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::Error;
use crate::base::wording::capitalised;

/// How many characters of a very long line are kept before, in and after a fault.
const CONTEXT: usize = 160;

/// The fields of `check --json`, and the source line in three parts round the fault.
pub fn with_source(diagnostic: &Diagnostic) -> Value {
    let (line, column) = diagnostic.span.line_and_column();
    let (text, range) = (&diagnostic.span.file.text, &diagnostic.span.range);
    let source: Vec<char> = text.lines().nth(line - 1).unwrap_or_default().chars().collect();
    let marked = text.get(range.clone()).map_or(0, |marked| marked.chars().take(CONTEXT).count());
    let (start, end) = (column - 1, column - 1 + marked);
    let part = |from: usize, to: usize| source.iter().take(to).skip(from).collect::<String>();
    let mut entry = diagnostic.as_json();
    entry["source"] = json!([
        part(start.saturating_sub(CONTEXT), start),
        part(start, end),
        part(end, end + CONTEXT)
    ]);
    entry
}

/// Each with the table and key that it is about, and its words for a screen without TOML.
pub fn all(now: &Snapshot) -> Value {
    let of_shown = now.shown.iter().filter(|_| now.is_current && now.failure.is_some());
    let of_output = of_shown.flat_map(|build| build.compiled.remarks());
    let only_of_output =
        |found: &&Diagnostic| matches!(found.code, Code::CrowdedTile | Code::UnfaithfulPicture);
    let describe = |found: &Diagnostic| {
        let source = now.source.as_ref();
        let owner = source.and_then(|source| source.owner(found));
        let mut entry = with_source(found);
        entry["words"] = plainly(found).into();
        entry["label"] = label(found).into();
        entry["is_here"] = source.is_some_and(|own| own.origin.name() == found.file()).into();
        entry["at"] = json!(owner.map(|(place, _)| place));
        entry["key"] = json!(owner.and_then(|(_, key)| key));
        entry
    };
    let all = now.diagnostics().iter().chain(of_output.filter(only_of_output));
    all.filter(|found| found.code != Code::Holes).map(describe).collect()
}

/// A word or two, for a badge.
fn label(found: &Diagnostic) -> &'static str {
    match (found.code, found.severity) {
        (Code::UnusedSymbol, _) if found.help.contains("scenery") => "Needs a rule",
        (Code::UnusedSymbol, _) => "On no tile",
        (Code::WrongExpectation, _) => "Its score has changed",
        (_, Severity::Error) => "Mistake",
        _ => "Warning",
    }
}

fn sentence(words: &str) -> String {
    let mut is_open = false;
    let quote = |c: char| {
        is_open ^= c == '`';
        if c != '`' {
            c
        } else if is_open {
            '“'
        } else {
            '”'
        }
    };
    let words: String = capitalised(words.trim()).chars().map(quote).collect();
    if words.is_empty() || words.ends_with(['.', '?']) { words } else { words + "." }
}

/// With as much of the remedy as makes sense to someone who does not see the file.
pub fn plainly(found: &Diagnostic) -> String {
    let help = match found.code {
        Code::UnusedSymbol if found.help.contains("scenery") => {
            "Give it a rule, or tick “Only decoration”."
        }
        Code::UnusedSymbol => "Open a tile, and put it on one of its parts.",
        Code::WrongExpectation | Code::IllegalMove => "",
        _ => &found.help,
    };
    let is_for_typists = |part: &&str| {
        part.contains(['=', '[', '\n']) || part.contains("bastide ") || part.starts_with("Write")
    };
    let help: Vec<&str> = help.split_inclusive(". ").filter(|part| !is_for_typists(part)).collect();
    format!("{} {}", sentence(&found.message), sentence(&help.concat())).trim_end().into()
}

pub fn with_help(found: &Diagnostic) -> String {
    // A spreadsheet's fault names its own row.
    let is_placed = found.message.starts_with("row ");
    let place = if is_placed { String::new() } else { format!("Line {}: ", found.line()) };
    format!("{place}{} {}", sentence(&found.message), sentence(&found.help))
}

fn first_error(found: &[Diagnostic]) -> Option<&Diagnostic> {
    found.iter().find(|found| found.severity == Severity::Error)
}

pub fn refusal(error: &Error) -> String {
    match error {
        Error::Set(found) => first_error(found).map(plainly).unwrap_or_default(),
        other => sentence(&other.to_string()),
    }
}

/// For a file that someone wrote, so with the line.
pub fn located(error: &Error) -> String {
    match error {
        Error::Set(found) => first_error(found).map(with_help).unwrap_or_default(),
        other => refusal(other),
    }
}

/// The mistake that going from `now` to `next` would make, unless it only spoils examples.
pub fn brought_on(now: &Snapshot, next: &Snapshot) -> Option<String> {
    let failure = next.failure.as_ref().filter(|_| !next.is_current)?;
    if !now.is_current && next.errors().count() <= now.errors().count() {
        return None;
    }
    let is_of_example = |found: &&Diagnostic| {
        let owner = next.source.as_ref().and_then(|source| source.owner(found));
        owner.is_some_and(|(place, _)| place.table == "example")
    };
    let is_new = |found: &&Diagnostic| now.errors().all(|old| old.message != found.message);
    let cause = next.errors().filter(is_new).find(|found| !is_of_example(found));
    Some(cause.map_or_else(|| refusal(failure), plainly))
}
