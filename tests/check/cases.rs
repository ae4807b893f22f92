//! Each file in `cases/` marks what is wrong beside the line: `#~ error bad-id: some words`.
//! Every error and warning must be marked, so a case also shows that no follow-on faults appear.

use std::fs;

use crate::support::{Folder, files_under, project};
use crate::{diagnostics, said};

#[test]
fn every_case_gives_exactly_its_marked_diagnostics() {
    let cases = files_under(&project("tests/check/cases"));
    assert!(!cases.is_empty());
    let mut failures = Vec::new();
    for path in cases {
        let text = fs::read_to_string(&path).unwrap();
        let mut found = diagnostics(&Folder::new(), path.to_str().unwrap());
        for (number, line) in (1..).zip(text.lines()) {
            for mark in line.split("#~ ").skip(1) {
                let (head, words) = mark.split_once(": ").unwrap_or((mark, ""));
                let (severity, code) = head.trim().split_once(' ').unwrap();
                let matching = found.iter().position(|d| {
                    d["line"] == number
                        && d["severity"] == severity
                        && d["code"] == code
                        && said(d).contains(words.trim())
                });
                match matching {
                    Some(index) => drop(found.remove(index)),
                    None => failures.push(format!("{}:{number}: no {mark}", path.display())),
                }
            }
        }
        let unmarked = found.iter().filter(|d| d["severity"] != "note");
        failures.extend(unmarked.map(|d| format!("unmarked: {d}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
