//! The bundled sets, `score` and `simulate`, through the real program.

mod bundled;
mod language;
#[path = "../check/markdown.rs"]
#[allow(dead_code, reason = "only the fences are needed here")]
mod markdown;
mod recipes;
mod refused;
mod score;
mod simulate;
#[path = "../support/mod.rs"]
mod support;
mod terrain;

use support::Folder;

/// The sets whose rules are mechanics.
const EXPANSIONS: [&str; 8] = [
    "royal-family",
    "chanchito",
    "obelisk",
    "inns-and-cathedrals",
    "river",
    "river-2",
    "ferries",
    "dragon",
];

/// The sets that are written in the rule language.
const SPOKEN: [&str; 15] = [
    "wells",
    "siege",
    "darmstadt",
    "watchtowers",
    "fishermen",
    "fish-huts",
    "sneznik",
    "traders-and-builders",
    "king-and-robber",
    "mage-and-witch",
    "abbot",
    "family-feud",
    "flying-machines",
    "forests",
    "coast",
];

/// A folder with `set.toml`, which requires these sets and goes on with `body`.
fn folder_with(requires: &[&str], body: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "set.toml",
        format!("format = 1\n[set]\nid = \"own\"\nrequires = {requires:?}\n{body}"),
    );
    folder
}

/// The entry of a JSON array whose `key` is `name`.
#[track_caller]
fn entry<'a>(list: &'a serde_json::Value, key: &str, name: &str) -> &'a serde_json::Value {
    let found = list.as_array().unwrap().iter().find(|item| item[key] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}
