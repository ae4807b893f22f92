//! `check`'s exit status and JSON, and `new`, `list`, `schema` and `completions`.

use crate::HEADER;
use crate::support::{Folder, files_under, project};

fn bundled_sets() -> Vec<String> {
    let listed = Folder::new().expect(0, &["list", "sets"]).stdout;
    let ids: Vec<String> =
        listed.lines().map(|line| line.split(' ').next().unwrap().into()).collect();
    assert_eq!(ids.len(), std::fs::read_dir(project("tilesets")).unwrap().count());
    ids
}

#[test]
fn warnings_fail_only_under_strict_and_can_be_allowed() {
    let folder = Folder::new();
    let unused = "[[symbol]]\nid = \"well\"";
    folder.write("a.toml", format!("{HEADER}{unused}"));
    assert!(folder.expect(0, &["check", "a.toml"]).stderr.contains("warning[unused-symbol]"));
    assert_eq!(folder.expect(0, &["check", "a.toml", "--quiet"]).stderr, "");
    assert!(
        folder
            .expect(1, &["check", "a.toml", "--strict", "--quiet"])
            .stderr
            .contains("unused-symbol")
    );
    folder.write("a.toml", format!("{HEADER}allow = [\"unused-symbol\"]\n{unused}"));
    folder.expect(0, &["check", "a.toml", "--strict"]);
    folder.write("a.toml", format!("{HEADER}allow = [\"unknown-key\"]\ncolour = 1"));
    folder.expect(1, &["check", "a.toml"]);
}

#[test]
fn json_is_one_document_whatever_goes_wrong() {
    let folder = Folder::new();
    folder.write("a.toml", format!("{HEADER}[[tile]]\nid = \"é\"\nedges = \"CFF\""));
    let run = folder.expect(2, &["check", "a.toml", "rivr", "--json"]);
    let (document, error) = (run.json(), run.json()["diagnostics"][0].clone());
    assert!(document["error"].as_str().unwrap().contains("Did you mean `river`?"));
    let place = ["severity", "code", "file", "line", "column"].map(|key| error[key].to_string());
    assert_eq!(place.join(" "), "\"error\" \"bad-edges\" \"a.toml\" 6 9");
}

#[test]
fn people_see_the_line_underlined_and_pipes_get_no_colour() {
    let folder = Folder::new();
    folder.write("a.toml", format!("{HEADER}nmae = \"x\""));
    let shown = folder.expect(1, &["check", "a.toml"]).stderr;
    assert!(
        shown.contains("--> a.toml:4:1") && shown.contains("4 | nmae = \"x\"\n  | ^^^^"),
        "{shown}"
    );
    assert!(shown.contains("Did you mean `name`?") && !shown.contains('\x1b'));
}

#[test]
fn bundled_sets_and_copies_of_them_pass_strict() {
    let folder = Folder::new();
    for id in bundled_sets() {
        let original = folder.expect(0, &["check", &id, "--strict"]).stdout;
        folder.expect(0, &["new", &format!("my-{id}"), "--from", &id]);
        let copy = folder.expect(0, &["check", &format!("my-{id}"), "--strict"]).stdout;
        assert_eq!(copy, if id == "base" { original } else { format!("my-{original}") });
    }
}

#[test]
fn all_bundled_sets_together_pass_strict() {
    let folder = Folder::new();
    folder.write("a.toml", format!("{HEADER}requires = {:?}", bundled_sets()));
    folder.expect(0, &["check", "a.toml", "--strict"]);
}

#[test]
fn the_starter_builds_at_once_and_is_never_overwritten() {
    let folder = Folder::new();
    folder.expect(0, &["new", "jeux/mes puits"]);
    folder.expect(0, &["check", "jeux/mes puits", "--strict"]);
    folder.expect(0, &["build", "jeux/mes puits"]);
    assert!(folder.bytes("out/mes puits/cards.pdf").starts_with(b"%PDF"));
    let toml = "jeux/mes puits/mes puits.toml";
    assert!(folder.text(toml).starts_with("#:schema ./bastide.schema.json\n"));
    assert_eq!(
        folder.text("jeux/mes puits/bastide.schema.json"),
        folder.expect(0, &["schema"]).stdout
    );
    folder.write(toml, "my work").expect(2, &["new", "jeux/mes puits"]);
    assert_eq!(folder.text(toml), "my work");
}

#[test]
fn new_drops_a_toml_extension_and_the_first_note_says_how_to_hide_it() {
    let folder = Folder::new();
    folder.expect(0, &["new", "wells.toml"]);
    assert!(folder.text("wells/wells.toml").contains("id = \"wells\"\n"));
    let shown = folder.expect(0, &["check", "wells"]).stderr;
    assert!(shown.contains("for information") && shown.contains("allow = [\"holes\"]"), "{shown}");
}

#[test]
fn check_without_a_set_suggests_this_folder() {
    let folder = Folder::new();
    assert!(folder.write("a.toml", HEADER).expect(2, &["check"]).stderr.contains("check . "));
    folder.expect(0, &["check", "."]);
}

#[test]
fn new_refuses_a_name_that_cannot_be_an_id() {
    let folder = Folder::new();
    for name in ["..", "nul", "a+b", "say \"hi\""] {
        assert!(folder.expect(2, &["new", name]).stderr.contains("cannot name a set"));
    }
    assert!(files_under(&folder.path("")).is_empty());
}

#[test]
fn what_list_saves_can_be_used_in_a_set() {
    let folder = Folder::new();
    folder.expect(0, &["list", "themes", "line", "--save", "mine.toml"]);
    folder.expect(0, &["list", "templates", "cards", "--save", "cards.md"]);
    let labels = folder.expect(0, &["list", "labels"]).stdout;
    folder.write(
        "a.toml",
        format!("{HEADER}theme = \"mine.toml\"\n[templates]\ncards = \"cards.md\"\n{labels}"),
    );
    folder.expect(0, &["check", "a.toml", "--strict"]);
    folder.expect(2, &["list", "themes", "classic", "--save", "mine.toml"]);
    assert_eq!(folder.text("mine.toml"), folder.expect(0, &["list", "themes", "line"]).stdout);
}

#[test]
fn list_shows_one_thing_in_full() {
    let folder = Folder::new();
    assert!(
        folder.expect(0, &["list", "mechanics", "symbol-points"]).stdout.contains("points_at_end")
    );
    assert!(folder.expect(0, &["list", "sets", "base"]).stdout.contains("FFFF  × 4"));
    assert!(folder.expect(2, &["list", "themes", "clasic"]).stderr.contains("`classic`?"));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Folder::new().expect(0, &["completions", shell]).stdout;
        assert!(script.contains("simulate") && script.contains("strict"), "{shell}");
    }
}
