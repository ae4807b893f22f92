//! Holds every diagnostic code to its page, and every page to its examples.

use std::collections::BTreeSet;
use std::fs;

use crate::diagnostics;
use crate::markdown::{fences, write_files};
use crate::support::{Folder, files_under, project};

pub fn pages() -> Vec<(String, String)> {
    let page = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    files_under(&project("templates/explain")).into_iter().map(page).collect()
}

/// The string that opens each call that makes a diagnostic, and each constant or field named so.
fn codes_in_source() -> BTreeSet<String> {
    let openings =
        ["error(", "warning(", "note(", "refuse(", "refuse::<()>(", "code: ", "CODE: &str = "];
    let is_code =
        |word: &&str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
    let mut codes = BTreeSet::new();
    for path in files_under(&project("src")) {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code: String = code.lines().map(str::trim).collect();
        for opening in openings {
            let pattern = format!("{opening}\"");
            let literals =
                code.split(&pattern).skip(1).filter_map(|rest| Some(rest.split_once('"')?.0));
            codes.extend(literals.filter(is_code).map(String::from));
        }
    }
    codes
}

#[test]
fn every_code_in_the_source_has_a_page() {
    let (codes, pages) = (codes_in_source(), pages());
    assert!(codes.len() > 30, "{codes:?}");
    let missing: Vec<&String> =
        codes.iter().filter(|code| !pages.iter().any(|(page, _)| page == *code)).collect();
    assert!(missing.is_empty(), "no page in templates/explain for {missing:?}");
}

fn findings(section: &str) -> Vec<serde_json::Value> {
    let (folder, fences) = (Folder::new(), fences(section));
    write_files(&folder, &fences);
    // The warnings of `import` and `export` come from the command that the page shows.
    if let Some(command) = fences.iter().find(|fence| fence.info == "sh") {
        let arguments: Vec<&str> = command.text.split_whitespace().skip(1).collect();
        let said = folder.expect(0, &arguments).stderr;
        let code = |line: &str| {
            Some(serde_json::json!({ "code": line.strip_prefix("warning[")?.split_once(']')?.0 }))
        };
        return said.lines().filter_map(code).collect();
    }
    folder.write(
        "sample.toml",
        fences.iter().find(|fence| fence.is_sample()).expect("a toml fence").bytes(),
    );
    diagnostics(&folder, "sample.toml")
}

#[test]
fn wrong_examples_give_their_code_and_right_ones_pass() {
    let mut failures = Vec::new();
    for (code, page) in pages() {
        let (opening, examples) = page.split_once("\n## Wrong\n").expect(&code);
        let (wrong, right) = examples.split_once("\n## Right\n").expect(&code);
        assert!(opening.lines().next().unwrap().ends_with('.'), "{code} needs a summary line");
        let found = findings(wrong);
        if !found.iter().any(|diagnostic| diagnostic["code"] == code) {
            failures.push(format!("{code}: Wrong gives {found:?}"));
        }
        let found = findings(right);
        if found.iter().any(|d| d["code"] == code || d["severity"] == "error") {
            failures.push(format!("{code}: Right gives {found:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn explain_prints_a_page_or_suggests_one() {
    let folder = Folder::new();
    let page = folder.expect(0, &["explain", "error[edge-mismatch]"]).stdout;
    assert!(
        page.contains("\nWrong\n")
            && page.contains("    edges = \"CFFC\"")
            && !page.contains("```")
    );
    assert_eq!(folder.expect(0, &["explain"]).stdout.lines().count(), pages().len());
    assert!(folder.expect(2, &["explain", "edge-mismach"]).stderr.contains("`edge-mismatch`?"));
}
