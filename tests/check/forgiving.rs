//! Files as people save them mean the same as clean ones, or are refused with the cause.

use crate::support::{Folder, files_under};
use crate::{HEADER, assert_refused};

const CLEAN: &str = r#"format = 1
[set]
id = "sample"
name = "Château"
[[tile]]
id = "côté"
edges = "CRRC"
city = [{ sides = "N W", pennants = 1 }]
road = [{ sides = "E S" }]
field = [{ sides = "ENE SSW", cities = "N" }, { sides = "ESE SSE" }]
"#;

fn drawn(path: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::new();
    folder.write(path, contents).expect(0, &["render", path, "--format", "svg"]);
    assert_eq!(files_under(&folder.path("out/sample/svg")).len(), 1);
    folder.bytes("out/sample/svg/côté.svg")
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = drawn("a.toml", CLEAN);
    let notepad = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let saved = [
        notepad.clone().into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        utf_16(&notepad, u16::to_le_bytes),
        utf_16(&notepad, u16::to_be_bytes),
        utf_16(CLEAN, u16::to_le_bytes),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        assert!(drawn("Mes créations/mon jeu.TOML", bytes) == clean, "variant {index}");
    }
}

#[test]
fn ways_of_writing_sides_change_nothing() {
    let clean = drawn("a.toml", CLEAN);
    let city = "city = [{ sides = \"N W\", pennants = 1 }]\n";
    let mut variants = vec![
        CLEAN.replace(city, "") + "[[tile.city]]\nsides = \"N W\"\npennants = 1\n",
        CLEAN.replace(city, "city = { sides = \"N W\", pennants = 1 }\n"),
        CLEAN.replace("\"ENE SSW\"", "[\"ssw\", \"ene\"]"),
        CLEAN.replace("road = [{ sides = \"E S\" }]\n", ""),
    ];
    for edges in ["\"crrc\"", "\"C R R C\"", "\"c-r-r-c\"", "[\"city\", \"road\", \"Road\", \"C\"]"]
    {
        variants.push(CLEAN.replace("\"CRRC\"", edges));
    }
    for sides in ["\"w,n\"", "\"NW\"", "\"north, west\"", "[\"N\", \"West\"]"] {
        variants.push(CLEAN.replace("\"N W\"", sides));
    }
    for variant in variants {
        assert!(variant != CLEAN && drawn("a.toml", &variant) == clean, "{variant}");
    }
    assert!(drawn("a.toml", CLEAN.replace("pennants = 1", "pennants = 0")) != clean);
}

#[test]
fn what_toml_forbids_is_refused_with_its_cause() {
    let causes = [
        ("name = “Wells”", "curly quotes"),
        ("name = \"Wells”", "curly quotes"),
        ("name = ‘Wells’", "curly quotes"),
        ("name = Wells", "not in quotes"),
        ("name = \"Wells", "no closing quote"),
        ("name =\u{a0}\"Wells\"", "invisible"),
        ("id = \"again\"", "given twice"),
        ("theme = \"themes\\dark.toml\"", "forward slashes"),
        ("theme = \"C:\\Users\\me\\dark.toml\"", "forward slashes"),
        ("print = { bleed = 1,5 }", "decimal comma"),
        ("size = 7,5", "decimal comma"),
        ("size = −1", "dash"),
        ("```toml", "backticks"),
        ("// a comment", "with #"),
    ];
    for (line, cause) in causes {
        assert_eq!(
            assert_refused(format!("{HEADER}{line}\n"), "syntax", cause)["line"],
            4,
            "{line}"
        );
    }
}

#[test]
fn a_backslash_that_toml_accepts_is_still_explained() {
    assert_refused(format!("{HEADER}theme = \"art\\new.toml\""), "bad-value", "forward slashes");
}

#[test]
fn another_encoding_is_refused_at_its_first_accent() {
    let ansi: Vec<u8> = CLEAN.chars().map(|c| u8::try_from(c).unwrap()).collect();
    let error = assert_refused(ansi, "encoding", "UTF-8");
    assert_eq!((&error["line"], &error["column"]), (&4.into(), &11.into()));
    assert_refused(b"PK\x03\x04word/document.xml", "encoding", "word processor");
    assert_refused(b"\xFF\xFEf\0\0\xD8", "encoding", "UTF-16");
    assert_refused("", "missing-key", "no tile set");
}
