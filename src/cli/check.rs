//! `bastide check`.

use std::path::PathBuf;

use serde_json::json;

use super::{Console, report};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, list};
use crate::base::world::World;
use crate::compile::{Entry, Request, compile};
use crate::disk::Disk;
use crate::model::TileSet;

const EXAMPLES: &str = "\
Examples:
  bastide check my-expansion             Find every fault, with its line and a remedy
  bastide check .                        The same, from inside the set's folder
  bastide check my-expansion --strict    Fail on warnings too
  bastide check a.toml b.toml --json     One JSON document, for scripts";

/// Check a set's tiles, rules and examples, and the set as a whole
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled set's name
    #[arg(required = true, value_name = "SET")]
    sets: Vec<PathBuf>,
    /// Print the diagnostics as one JSON document
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let mut all = Vec::new();
    let mut unreadable = Vec::new();
    let world = World::new(Disk);
    for set in &args.sets {
        let (subject, found) = match compile(&world, Entry::Named(set), &Request::default(), None) {
            Ok(compiled) => (summary(compiled.set()), compiled.remarks().to_vec()),
            Err(Error::Set(found)) => (format!("{}:", set.display()), found),
            Err(error) => {
                unreadable.push(error.to_string());
                continue;
            }
        };
        if !args.json {
            let shown: Vec<Diagnostic> = found.iter().map(|d| as_shown(d, args.strict)).collect();
            console.diagnostics(&shown);
            console.status(&format!("{subject} {}", tally(&shown)));
        }
        all.extend(found);
    }
    let error = (!unreadable.is_empty()).then(|| unreadable.join("\n"));
    if args.json {
        let mut document = json!({ "diagnostics": report::as_json(&all) });
        if let Some(error) = &error {
            document["error"] = error.as_str().into();
        }
        console.json(&document);
    }
    let failing = if args.strict { Severity::Warning } else { Severity::Error };
    match error {
        Some(error) => Err(Error::Usage(error)),
        None if all.iter().any(|d| d.severity <= failing) => Err(Error::Set(Vec::new())),
        None => Ok(()),
    }
}

/// Under `--strict` a warning fails the check, so people see it as an error, even with `--quiet`.
fn as_shown(diagnostic: &Diagnostic, strict: bool) -> Diagnostic {
    let fails = strict && diagnostic.severity == Severity::Warning;
    let severity = if fails { Severity::Error } else { diagnostic.severity };
    Diagnostic { severity, ..diagnostic.clone() }
}

fn summary(set: &TileSet) -> String {
    let copies = set.own_tiles.iter().map(|&tile| set[tile].count as usize).sum();
    let rules = set.rules.iter().filter(|rule| rule.set == set.main).count();
    format!(
        "{}: {} of {}, {}, {};",
        set.info().id,
        counted(copies, "tile"),
        counted(set.own_tiles.len(), "kind"),
        counted(rules, "rule"),
        counted(set.examples.len(), "example"),
    )
}

fn tally(found: &[Diagnostic]) -> String {
    let count = |severity| found.iter().filter(|d| d.severity == severity).count();
    let errors = match count(Severity::Error) {
        0 => "no errors".to_owned(),
        errors => counted(errors, "error"),
    };
    let warnings = Some(count(Severity::Warning)).filter(|&warnings| warnings > 0);
    list([errors].into_iter().chain(warnings.map(|warnings| counted(warnings, "warning"))), "and")
}
