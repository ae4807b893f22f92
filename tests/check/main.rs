//! Reading and checking sets, the commands that help an author start, and the manual.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod commands;
mod explain;
mod forgiving;
mod limits;
mod manual;
mod markdown;
mod sets;

use serde_json::Value;
use support::Folder;

const HEADER: &str = "format = 1\n[set]\nid = \"sample\"\n";

/// What `check --json` says of a set in the folder.
fn diagnostics(folder: &Folder, set: &str) -> Vec<Value> {
    let run = folder.run(&["check", set, "--json"]);
    let found = run.json()["diagnostics"].as_array().unwrap().clone();
    let has_errors = found.iter().any(|diagnostic| diagnostic["severity"] == "error");
    assert_eq!(run.status, i32::from(has_errors), "{set}: {}{}", run.stdout, run.stderr);
    found
}

fn errors(folder: &Folder, set: &str) -> Vec<Value> {
    diagnostics(folder, set).into_iter().filter(|found| found["severity"] == "error").collect()
}

/// Holds that a file has exactly one error, with this code, and these words in its message or help.
#[track_caller]
fn assert_refused(contents: impl AsRef<[u8]>, code: &str, words: &str) -> Value {
    let folder = Folder::new();
    let found = errors(folder.write("sample.toml", contents), "sample.toml");
    assert_eq!(found.len(), 1, "{found:#?}");
    assert_eq!(found[0]["code"], code, "{found:#?}");
    assert!(said(&found[0]).contains(words), "no {words:?} in {found:#?}");
    found[0].clone()
}

fn said(diagnostic: &Value) -> String {
    ["message", "help"].map(|key| diagnostic[key].as_str().unwrap()).join(" ")
}
