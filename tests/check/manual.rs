//! Holds the manual to the program: its samples run, and it leaves out no key or flag.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::markdown::{Fence, fences, write_files};
use crate::support::{Folder, files_under, project};
use crate::{HEADER, errors};

fn pages() -> Vec<(PathBuf, String)> {
    let mut paths = files_under(&project("docs"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.push(project("README.md"));
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn page(name: &str) -> String {
    fs::read_to_string(project("docs").join(name)).unwrap()
}

#[track_caller]
fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

/// A fragment gets whatever it lacks of `format` and `[set]`.
fn as_a_set(fragment: &str) -> String {
    let has = |start: &str| fragment.lines().any(|line| line.starts_with(start));
    match (has("format ="), fragment.split_once("[set]\n")) {
        (true, _) => fragment.to_owned(),
        (false, Some((_, keys))) if keys.starts_with("id =") => format!("format = 1\n{fragment}"),
        (false, Some((before, keys))) => format!("{before}{HEADER}{keys}"),
        (false, None) => format!("{HEADER}{fragment}"),
    }
}

/// Stands in for the pictures, fonts and templates that a sample names but its page does not give.
fn supply_files(folder: &Folder, sample: &str) {
    for name in sample.split('"').skip(1).step_by(2).filter(|name| !name.contains('\n')) {
        let stand_in = match name.rsplit_once('.').map(|(_, extension)| extension) {
            Some("svg" | "png" | "jpg") => "templates/starter/well.svg",
            Some("ttf" | "otf") => "templates/fonts/Alegreya-Regular.ttf",
            _ => continue,
        };
        if !folder.path(name).exists() {
            folder.write(name, fs::read(project(stand_in)).unwrap());
        }
    }
}

#[test]
fn every_toml_sample_is_a_good_set() {
    let (mut failures, mut samples) = (Vec::new(), 0);
    for (path, text) in pages() {
        let (folder, fences) = (Folder::new(), fences(&text));
        write_files(&folder, &fences);
        for fence in fences.iter().filter(|fence| fence.is_sample()) {
            supply_files(&folder, &fence.text);
            let found = errors(folder.write("sample.toml", as_a_set(&fence.text)), "sample.toml");
            failures.extend(
                found.iter().map(|error| format!("{}:{}: {error}", path.display(), fence.line)),
            );
            samples += 1;
        }
    }
    assert!(samples > 10);
    assert_none(&failures);
}

/// Its `toml add` samples go at the end of the starter, between its commands.
#[test]
fn the_page_on_writing_a_set_can_be_followed() {
    let (folder, toml) = (Folder::new(), "village/village.toml");
    for Fence { info, text, .. } in fences(&page("writing.md")) {
        match &*info {
            "toml add" => drop(folder.write(toml, folder.text(toml) + "\n" + &text)),
            "sh" => {
                for line in text.lines().filter(|line| {
                    !line.starts_with("bastide serve") && !line.starts_with("bastide studio")
                }) {
                    folder.expect(0, &line.split(' ').skip(1).collect::<Vec<_>>());
                }
            }
            _ => {}
        }
    }
    folder.expect(0, &["check", "village", "--strict"]);
    assert!(folder.path("out/village/png/orchard-lane.png").exists());
}

fn keys_of(schema: &Value, keys: &mut BTreeSet<String>) {
    match schema {
        Value::Array(items) => items.iter().for_each(|item| keys_of(item, keys)),
        Value::Object(entries) => {
            keys.extend(
                schema["properties"]
                    .as_object()
                    .into_iter()
                    .flat_map(|table| table.keys().cloned()),
            );
            keys.extend(
                schema["enum"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter_map(|word| Some(word.as_str()?.into())),
            );
            keys.extend(schema["const"].as_str().map(String::from));
            entries.values().for_each(|value| keys_of(value, keys));
        }
        _ => {}
    }
}

/// The words that the manual sets as code, outside its samples.
fn code_words(markdown: &str) -> BTreeSet<&str> {
    let prose = markdown.split("```").step_by(2);
    let spans = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
    spans.flat_map(|span| span.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))).collect()
}

#[test]
fn every_key_and_word_of_the_format_is_documented() {
    let mut keys = BTreeSet::new();
    keys_of(&Folder::new().expect(0, &["schema"]).json(), &mut keys);
    assert!(keys.contains("pennants") && keys.contains("points_at_end") && keys.contains("bleed"));
    let manual = ["format.md", "vocabulary.md", "mechanics.md", "printing.md"].map(page).join("\n");
    let documented = code_words(&manual);
    assert_none(&keys.into_iter().filter(|key| !documented.contains(&**key)).collect::<Vec<_>>());
}

#[test]
fn commands_and_flags_are_documented_exactly() {
    let (folder, manual) = (Folder::new(), page("commands.md"));
    let flags_in = |text: &str| -> BTreeSet<String> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        words
            .filter(|word| word.starts_with("--") && !word.ends_with('-'))
            .map(String::from)
            .collect()
    };
    let help = folder.expect(0, &["--help"]).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    let commands = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let general = flags_in(&help);
    let mut failures: Vec<String> = general.difference(&flags_in(&manual)).cloned().collect();
    for command in commands.filter(|command| !["", "help"].contains(command)) {
        let help = folder.expect(0, &[command, "--help"]).stdout;
        if !help.contains("Examples:") {
            failures.push(format!("{command} --help has no examples"));
        }
        let section =
            manual.split("\n## ").find(|section| section.starts_with(&format!("{command}\n")));
        let Some(section) = section else {
            failures.push(format!("no section on {command}"));
            continue;
        };
        let (accepted, documented) = (&flags_in(&help) - &general, &flags_in(section) - &general);
        failures.extend(
            accepted.symmetric_difference(&documented).map(|flag| format!("{command} {flag}")),
        );
    }
    assert_none(&failures);
}

fn anchors(markdown: &str) -> Vec<String> {
    let headings = markdown.lines().filter(|line| line.starts_with('#'));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let mut failures = Vec::new();
    for (path, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|prose| prose.split('`').step_by(2));
        let targets = prose
            .flat_map(|prose| prose.split("](").skip(1))
            .filter_map(|rest| rest.split([')', ' ']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor =
                || anchors(&fs::read_to_string(&file).unwrap()).iter().any(|own| own == anchor);
            if !file.exists() || !(anchor.is_empty() || has_anchor()) {
                failures.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert_none(&failures);
}
