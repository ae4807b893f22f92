//! `bastide export` and `bastide import`. `.ci/export.sh` loads the exports in their real readers.

mod import;
mod jcz;
mod json;
mod sheets;
mod spreadsheet;
#[path = "../support/mod.rs"]
mod support;
mod tts;

use serde_json::Value;
use support::{Folder, files_under};

const TARGETS: [&str; 5] = ["json", "atlas", "tiled", "tts", "jcz"];

/// Its names need escaping in XML, JSON and URLs.
const AWKWARD: &str = r#"format = 1
[set]
id = "mills"
name = "Mills & <Ponds> \"2\""
[[tile]]
id = "mühle & #1"
count = 2
edges = "CRFR"
stage = "start"
[[tile]]
id = "mahle & #1"
edges = "CCCC"
city = [{ sides = "N", pennants = 2 }, { sides = "E" }, { sides = "S W" }]
[[tile]]
id = "pond"
count = 3
edges = "FRFF"
cloister = true
"#;

fn with_awkward_set() -> Folder {
    let folder = Folder::new();
    folder.write("mills.toml", AWKWARD);
    folder
}

/// Exports small pictures in a theme that is quick to draw, and returns the warnings.
fn export(folder: &Folder, set: &str, target: &str, more: &[&str]) -> String {
    let words = ["export", set, "--to", target, "--pixels", "32", "--theme", "classic"];
    folder.expect(0, &[&words, more].concat()).stderr
}

fn read_json(folder: &Folder, path: &str) -> Value {
    serde_json::from_str(&folder.text(path)).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The JSON export of a set, which every other format is held against.
fn described(folder: &Folder, set: &str) -> Value {
    let out = tempfile::tempdir().unwrap();
    export(folder, set, "json", &["-o", out.path().to_str().unwrap()]);
    let path = files_under(out.path()).into_iter().find(|path| path.ends_with("tileset.json"));
    serde_json::from_slice(&std::fs::read(path.unwrap()).unwrap()).unwrap()
}

fn is_inside([x, y]: [f64; 2], rings: &[Vec<[f64; 2]>]) -> bool {
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let crossings = edges.filter(|([ax, ay], [bx, by])| {
        (*ay > y) != (*by > y) && x < ax + (y - ay) * (bx - ax) / (by - ay)
    });
    crossings.count() % 2 == 1
}

struct Png {
    width: usize,
    height: usize,
    channels: usize,
    data: Vec<u8>,
}

impl Png {
    fn read(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut data).unwrap();
        Self {
            width: info.width as usize,
            height: info.height as usize,
            channels: info.color_type.samples(),
            data,
        }
    }

    fn rgb(&self, x: usize, y: usize) -> &[u8] {
        &self.data[(y * self.width + x) * self.channels..][..3]
    }
}

#[test]
fn the_same_set_gives_the_same_bytes_with_any_number_of_threads() {
    let folder = with_awkward_set();
    let made = |jobs: &str| {
        for target in TARGETS {
            let url: &[&str] =
                if target == "tts" { &["--base-url", "https://example.org"] } else { &[] };
            export(&folder, "mills.toml", target, &[&["-o", jobs, "--jobs", jobs], url].concat());
        }
        let files = files_under(&folder.path(jobs));
        files.iter().map(|path| std::fs::read(path).unwrap()).collect::<Vec<_>>()
    };
    let first = made("1");
    assert!(first.len() > 30 && first == made("4"));
}

#[test]
fn a_set_without_tiles_exports_with_a_warning() {
    let folder = Folder::new();
    for target in TARGETS {
        assert!(export(&folder, "chanchito", target, &[]).contains("--with-required"), "{target}");
    }
}

#[test]
fn wrong_flags_are_refused_and_nothing_is_written() {
    let folder = with_awkward_set();
    let cases: [(&[&str], &str); 4] = [
        (&["--to", "atlas", "--pixels", "0"], "from 16 to 2000"),
        (&["--to", "atlas", "--base-url", "https://example.org"], "only for --to tts"),
        (&["--to", "tts", "--base-url", "example.org"], "Start it with https://"),
        (&["--to", "tiled", "--pixels", "2000", "--with-required"], "--pixels 1329 or fewer"),
    ];
    for (flags, remedy) in cases {
        let said = folder.expect(2, &[&["export", "mills.toml"], flags].concat()).stderr;
        assert!(said.contains(remedy), "{said}");
    }
    assert!(!folder.path("out").exists());
}
