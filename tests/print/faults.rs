//! What cannot be printed is refused, with its cause.

use crate::cards::rule;
use crate::support::Folder;
use crate::{gates, set_with};

/// The code, file and line of the first diagnostic.
#[track_caller]
fn first_fault(folder: &Folder, status: i32) -> (String, String, u64) {
    let report = folder.expect(status, &["check", "mine.toml", "--json"]).json();
    let fault = &report["diagnostics"][0];
    let text = |key: &str| fault[key].as_str().unwrap().to_owned();
    (text("code"), text("file"), fault["line"].as_u64().unwrap())
}

#[test]
fn impossible_flags_are_wrong_usage_and_write_nothing() {
    let folder = set_with(&gates(1));
    for (flags, cause) in [
        ("--tile-size 30cm", "does not fit on paper"),
        ("--tile-size 0", "tile size cannot be"),
        ("--tile-size 4,5cm", "decimal comma"),
        ("--tile-size nan", "not a length"),
        ("--tile-size 120 --backs fold", "its back do not fit"),
        ("--bleed -1mm", "bleed cannot be"),
        ("--bleed 9mm", "0 mm to 6.75 mm"),
        ("--margin 90", "too small"),
        ("--paper 0x0", "too small"),
        ("--paper 9000x9000", "larger than a PDF"),
        ("--thickness 2cm", "thickness cannot be"),
        ("--paper b9", "letter"),
        ("--scale-x 1.01", "percentage"),
        ("--scale-y nan", "percentage"),
        ("--back-offset-x 40", "back offset x cannot be"),
        ("--players red,bleu", "`bleu` is not"),
        ("--marks back", "no backs"),
        ("--tiles gaet", "`gate`"),
        ("--counts gate=4000000000", "too many"),
        ("--counts gate", "gate=3"),
        ("--paper 100x150 --calibration", "calibration page"),
        ("--only figures", "none of that"),
        ("mine.toml", "two of the sets"),
    ] {
        let arguments: Vec<&str> =
            ["print", "mine.toml"].into_iter().chain(flags.split(' ')).collect();
        let run = folder.expect(2, &arguments);
        assert!(run.stderr.contains(cause), "{flags}: {}", run.stderr);
        assert!(!folder.path("out/mine/cards.pdf").exists(), "{flags}");
    }
}

#[test]
fn faults_in_a_set_are_reported_at_their_lines() {
    for (toml, code, line) in [
        ("[print]\npaper = 'a4'\ntile_size = '1m'", "bad-value", 6),
        ("[print]\npaper = 'a4'\ntile_size = 300", "bad-print-setting", 6),
        ("[print]\nbleed = 0\ntiles = ['gait']", "bad-print-setting", 6),
        ("[print]\nbox = true\nthickness = 0", "bad-print-setting", 6),
        ("[backs]\ntile = 'mine.toml'", "bad-picture", 5),
        ("[labels]\nturn = 'Zug'\ntrun = 'Zug'", "bad-label", 6),
        ("[labels]\npage = 'Seite {nummer}'", "bad-label", 5),
        ("[labels]\ncount_tile = '{n} a|{n} b|{n} c'", "bad-label", 5),
        ("[font]\nregular = 'mine.toml'", "bad-font", 5),
        (&rule("A", "One\n:penant: two"), "unknown-symbol", 9),
        (&rule("A", "One\n\n![](photo.png)"), "bad-value", 10),
    ] {
        let (found, _, at) = first_fault(&set_with(&format!("{toml}\n{}", gates(1))), 1);
        assert_eq!((found.as_str(), at), (code, line), "{toml}");
    }
}

#[test]
fn a_missing_letter_is_a_warning_at_its_line() {
    let folder = set_with(&rule("A", "Fine: žłß\nNot so: 城"));
    assert_eq!(first_fault(&folder, 0), ("missing-letter".into(), "mine.toml".into(), 9));
    assert!(folder.expect(0, &["print", "mine.toml"]).stderr.contains("U+57CE"));
}

#[test]
fn a_bad_template_is_an_error_at_its_line() {
    let folder = set_with("[templates]\nrules = 'book.md'");
    for line in [
        "{{ set.nmae }}",
        "{% if %}",
        "![](example:none)",
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}",
        "{% for a in range(9999) %}{{ 'many words ' * 999 }}{% endfor %}",
    ] {
        folder.write("book.md", format!("# Title\n\n{line}\n"));
        let (code, file, at) = first_fault(&folder, 1);
        assert!(
            code == "bad-template" && file.ends_with("book.md") && at == 3,
            "{line}: {code} {file}:{at}"
        );
    }
}

#[test]
fn a_figure_too_large_for_the_paper_is_shrunk_on_to_one_page() {
    let folder = set_with("[[figure]]\nid = \"giant\"\nsize = 100\nneutral = true");
    let said = folder.expect(0, &["print", "mine.toml", "--only", "figures"]);
    assert!(said.stderr.contains("mm tall, not 100 mm"), "{}", said.stderr);
    assert!(said.stdout.contains("1 figure on 1 page"), "{}", said.stdout);
    let said = folder.expect(0, &["print", "mine.toml", "--only", "figures", "--paper", "a3"]);
    assert!(!said.stderr.contains("too large"), "{}", said.stderr);
}

#[test]
fn the_bundled_templates_take_more_text_than_a_sets_own_may_make() {
    // The spaces count towards the bound, and take no time to typeset.
    let rule =
        |n| format!("[[rule]]\nid = \"r{n}\"\ntext = \"Rule{n}{}\\nends.\"\n", " ".repeat(19_000));
    let folder = set_with(&(0..120).map(rule).collect::<String>());
    folder.expect(0, &["print", "mine.toml", "--only", "cards,rules"]);
    assert!(crate::Pdf::read(&folder.bytes("out/mine/rules.pdf")).pages.len() > 1);
}

#[test]
fn an_id_with_a_hash_sign_keeps_its_picture() {
    let folder = set_with("[[symbol]]\nid = \"well#1\"\n[[figure]]\nid = \"monk#2\"");
    let said = folder.expect(0, &["print", "mine.toml", "--only", "cards"]).stderr;
    assert!(!said.contains("no picture"), "{said}");
}
