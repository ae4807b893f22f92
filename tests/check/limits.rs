//! Past a limit, a set is refused clearly, and what is said of it stays short.

use crate::support::Folder;
use crate::{HEADER, assert_refused, diagnostics, errors};

fn tiles(kinds: usize, keys: &str) -> String {
    let tiles = (0..kinds).map(|n| format!("[[tile]]\nid = \"t{n}\"\n{keys}\n"));
    HEADER.to_owned() + &tiles.collect::<String>()
}

#[test]
fn large_files_and_deep_nesting_are_refused() {
    assert_refused(HEADER.to_owned() + &"# padding\n".repeat(500_000), "limit", "4 MiB");
    assert_refused(format!("{HEADER}name = {}", "[".repeat(100_000)), "syntax", "too deeply");
    assert_refused(format!("{HEADER}name = [{}]", "{a.b.c=1},".repeat(100_001)), "limit", "300000");
    assert_refused(format!("{HEADER}{} = 1", ["a"; 10_000].join(".")), "syntax", "too deeply");
}

#[test]
fn large_pictures_are_refused() {
    let folder = Folder::new();
    folder.write("a.toml", tiles(1, "edges = \"FFFF\"\nart = \"huge.png\""));
    std::fs::File::create(folder.path("huge.png")).unwrap().set_len(33 << 20).unwrap();
    assert_eq!(
        errors(&folder, "a.toml")[0]["message"],
        "`huge.png` is larger than the limit of 32 MiB"
    );
}

#[test]
fn tiles_copies_turns_and_text_have_limits() {
    assert_refused(tiles(5_001, "edges = \"FFFF\""), "limit", "5000");
    assert_refused(tiles(1, "edges = \"FFFF\"\ncount = 99999999999"), "bad-value", "1 to 1000");
    assert_refused(tiles(20, "edges = \"FFFF\"\ncount = 1000"), "limit", "20000");
    assert_refused(format!("{HEADER}summary = \"{}\"", "a".repeat(20_001)), "limit", "20000");
    let turns = "{ tile = \"base/road\", at = [0, 0] },".repeat(1_001);
    assert_refused(
        format!("{HEADER}[[example]]\nid = \"long\"\nturns = [{turns}]"),
        "limit",
        "1000",
    );
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let folder = Folder::new();
    for keys in ["edges = \"CFCF\"", "edges = 4"] {
        let found = diagnostics(folder.write("a.toml", tiles(1_000, keys)), "a.toml");
        assert_eq!(found.len(), 201);
        assert_eq!(found[200]["code"], "limit");
    }
}

#[test]
fn a_fault_in_a_very_long_line_is_shown_briefly() {
    let folder = Folder::new();
    let names = "\"é\", ".repeat(150);
    folder.write("a.toml", format!("{HEADER}authors = [{names}7, {}]", " ".repeat(100_000)));
    let shown = folder.expect(1, &["check", "a.toml"]).stderr;
    assert!(shown.contains("wrong-type") && shown.len() < 2_000, "{shown}");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = Folder::new();
    let output = folder.command(&["schema"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}
