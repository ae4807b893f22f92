//! Holds the source to the rows of `docs/architecture.md`.

use std::collections::BTreeMap;
use std::fs;

use crate::support::{files_under, project};

/// Each module's row, from the table in the manual.
fn rows() -> BTreeMap<String, u32> {
    let manual = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let mut cells = line.split('|').map(str::trim).skip(1);
        let row = cells.next()?.parse().ok()?;
        Some((cells.next()?.trim_matches('`').to_owned(), row))
    };
    manual.lines().filter_map(row).collect()
}

/// The module, path and code of each source file, less its comments and tests.
fn sources() -> Vec<(String, String, String)> {
    let files = files_under(&project("src"));
    let mut for_tests = Vec::new();
    let mut sources = Vec::new();
    for path in &files {
        let text = fs::read_to_string(path).unwrap().replace('\r', "");
        for marked in text.split("#[cfg(test)]\n").skip(1) {
            let item = marked.lines().next().unwrap().strip_suffix(';');
            let name = item.and_then(|item| item.split_once("mod ")).map(|(_, name)| name);
            let parent = if path.ends_with("mod.rs") {
                path.with_file_name("")
            } else {
                path.with_extension("")
            };
            for_tests.extend(name.map(|name| parent.join(name)));
        }
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        sources.push((path, code.join("\n")));
    }
    sources.retain(|(path, _)| {
        !for_tests.iter().any(|test| path.with_extension("").starts_with(test))
    });
    let described = sources.into_iter().map(|(path, code)| {
        let path = path.strip_prefix(project("src")).unwrap();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        (module.to_owned(), path.display().to_string(), code)
    });
    described.filter(|(module, ..)| module != "lib" && module != "main").collect()
}

#[test]
fn a_module_uses_only_those_in_lower_rows() {
    let (rows, mut faults) = (rows(), Vec::new());
    for (module, path, code) in sources() {
        let row = rows.get(&module).unwrap_or_else(|| panic!("`{module}` is in no row"));
        let depth = path.matches(['/', '\\']).count() + usize::from(!path.ends_with("mod.rs"));
        for way_up in ["crate::".to_owned(), "super::".repeat(depth)] {
            for rest in code.split(&way_up).skip(1) {
                let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                if used != module && rows.get(used).is_none_or(|theirs| theirs >= row) {
                    faults.push(format!("{path} uses `{used}`"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_outside_world_stays_in_its_modules() {
    const ON_DISK: &[&str] = &["disk", "cli", "serve"];
    let homes: [(&[&str], &[&str]); 3] = [
        (
            &[
                "fs::",
                "File::open",
                ".canonicalize(",
                ".exists(",
                ".is_file(",
                ".is_dir(",
                ".metadata(",
                "std::env",
            ],
            ON_DISK,
        ),
        (&["clap", "anstream", "println!"], &["cli"]),
        (&["hyper", "tokio", "std::net", "std::thread", "Instant::"], &["cli", "serve"]),
    ];
    let mut faults = Vec::new();
    for (module, path, code) in sources() {
        let strangers = homes.iter().filter(|(_, homes)| !homes.contains(&&*module));
        let starts_a_name = |word: &str| {
            let mut places = code.match_indices(word);
            places.any(|(at, _)| {
                word.starts_with('.') || !code[..at].ends_with(char::is_alphanumeric)
            })
        };
        let used = strangers.flat_map(|(words, _)| *words).filter(|word| starts_a_name(word));
        faults.extend(used.map(|word| format!("{path} uses `{word}`")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
