//! Holds every diagnostic code to its page and its row in the manual, and every page to its examples.

use std::fs;

use crate::diagnostics;
use crate::markdown::{fences, write_files};
use crate::support::{Folder, files_under, project};

fn pages() -> Vec<(String, String)> {
    let page = |path: std::path::PathBuf| {
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap())
    };
    files_under(&project("templates/explain")).into_iter().map(page).collect()
}

fn findings(section: &str) -> Vec<serde_json::Value> {
    let (folder, fences) = (Folder::new(), fences(section));
    write_files(&folder, &fences);
    // The warnings of `import` and `export` come from the command that the page shows.
    if let Some(command) = fences.iter().find(|fence| fence.info == "sh") {
        let arguments: Vec<&str> = command.text.split_whitespace().skip(1).collect();
        let said = folder.expect(0, &arguments).stderr;
        let code = |line: &str| {
            let code = line.strip_prefix("warning[")?.split_once(']')?.0;
            Some(serde_json::json!({ "code": code, "severity": "warning" }))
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
    let manual = fs::read_to_string(project("docs/diagnostics.md")).unwrap();
    let mut failures = Vec::new();
    for (code, page) in pages() {
        let (opening, examples) = page.split_once("\n## Wrong\n").expect(&code);
        let (wrong, right) = examples.split_once("\n## Right\n").expect(&code);
        assert!(opening.lines().next().unwrap().ends_with('.'), "{code} needs a summary line");
        let found = findings(wrong);
        let row = format!("| `{code}` | {} |", opening.lines().next().unwrap());
        let is_listed_as = |severity: &str| {
            let mut sections = manual.split("\n## ");
            sections.any(|text| text.to_lowercase().starts_with(severity) && text.contains(&row))
        };
        match found.iter().find(|diagnostic| diagnostic["code"] == code) {
            Some(own) if is_listed_as(own["severity"].as_str().unwrap()) => {}
            Some(own) => failures.push(format!("the manual lacks the {} {row}", own["severity"])),
            None => failures.push(format!("{code}: Wrong gives {found:?}")),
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
