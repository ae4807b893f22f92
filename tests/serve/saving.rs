//! Each kind of save reaches the page.

use std::fs;

use serde_json::{Value, json};

use crate::preview::{Preview, WELL, WELLS, picture, wells};
use crate::support::Folder;

/// Saves as a careful editor does, so that no half-written file is ever seen.
fn save(folder: &Folder, path: &str, contents: impl AsRef<[u8]>) {
    folder.write("saving.tmp", contents);
    fs::rename(folder.path("saving.tmp"), folder.path(path)).unwrap();
}

fn is_wrong(state: &Value) -> bool {
    state["ok"] == false
}

#[test]
fn editing_one_tile_redraws_only_that_tile() {
    let folder = wells();
    let mut preview = Preview::start(&folder, &["wells"]);
    let before = preview.state();
    let old_picture = preview.follow(picture(&before, 1)).body;
    save(&folder, "wells/wells.toml", WELLS.replace("FFRF", "RFRF"));
    let after = preview.until_redrawn(&before, 1);
    assert!(after["version"].as_u64() > before["version"].as_u64());
    assert_eq!(after["build"]["tiles"][1]["edges"], "RFRF");
    assert_eq!(picture(&after, 0), picture(&before, 0));
    assert_ne!(preview.follow(picture(&after, 1)).body, old_picture);
    assert!(preview.line("Updated").starts_with("Updated 1 tile in "));
}

#[test]
fn a_saved_symbol_redraws_its_tiles_and_examples() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells/wells.toml"]);
    let before = preview.state();
    let subject = json!({ "is": "example", "id": "two-gates", "step": 1, "version": 0 });
    let example = || preview.ask("", &json!({ "ask": "picture", "of": subject }), "");
    assert!(example().text().contains("#1234ab"));
    save(&folder, "wells/well.svg", WELL.replace("1234ab", "ab3412"));
    let after = preview.until_redrawn(&before, 0);
    assert!(preview.follow(picture(&after, 0)).text().contains("#ab3412"));
    assert!(example().text().contains("#ab3412"));
    assert_eq!(picture(&after, 1), picture(&before, 1));
}

#[test]
fn a_picture_that_an_svg_links_to_is_followed() {
    let folder = wells();
    let dot = |colour| {
        let mut pixmap = tiny_skia::Pixmap::new(4, 4).unwrap();
        pixmap.fill(colour);
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 4);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(pixmap.data()).unwrap();
        bytes
    };
    let link = r#"<image href="a%20dot.png" width="10" height="10"/></svg>"#;
    folder.write("wells/well.svg", WELL.replace("</svg>", link));
    let preview = Preview::start(&folder, &["wells"]);
    assert!(is_wrong(&preview.state()));
    save(&folder, "wells/a dot.png", dot(tiny_skia::Color::BLACK));
    let before = preview.until(|state| !is_wrong(state));
    let old_picture = preview.follow(picture(&before, 0)).body;
    save(&folder, "wells/a dot.png", dot(tiny_skia::Color::WHITE));
    assert_ne!(preview.follow(picture(&preview.until_redrawn(&before, 0), 0)).body, old_picture);
}

#[test]
fn a_saved_template_changes_the_pdf() {
    let folder = wells();
    folder.write("wells/wells.toml", format!("{WELLS}[templates]\nrules = \"book.md\"\n"));
    folder.write("wells/book.md", "One sentence.");
    let preview = Preview::start(&folder, &["wells"]);
    let (before, short) = (preview.state(), preview.follow(&json!("/print/rules.pdf")).body);
    save(&folder, "wells/book.md", "Another paragraph.\n\n".repeat(300));
    preview.until(|state| state["version"] != before["version"]);
    let pages = |pdf: &[u8]| lopdf::Document::load_mem(pdf).unwrap().get_pages().len();
    assert!(pages(&preview.get("/print/rules.pdf").body) > pages(&short));
}

#[test]
fn a_theme_named_by_the_flag_is_followed() {
    let folder = wells();
    folder.write("night.toml", "[colours]\ngrass = \"#102030\"");
    let preview = Preview::start(&folder, &["wells", "--theme", "night.toml"]);
    let before = preview.state();
    assert!(preview.follow(picture(&before, 1)).text().contains("#102030"));
    save(&folder, "night.toml", "[colours]\ngrass = \"green-ish\"");
    assert_eq!(preview.until(is_wrong)["diagnostics"][0]["code"], "bad-theme");
    save(&folder, "night.toml", "[colours]\ngrass = \"#302010\"");
    let after = preview.until_redrawn(&before, 1);
    assert!(preview.follow(picture(&after, 1)).text().contains("#302010"));
}

#[test]
fn faults_come_with_the_last_good_build() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let good = preview.state();
    save(&folder, "wells/wells.toml", WELLS.replace("FFRF", "FFÉF"));
    let wrong = preview.until(is_wrong);
    let fault = &wrong["diagnostics"][0];
    assert_eq!(fault["code"], "bad-edges");
    assert_eq!(fault["line"], WELLS.lines().position(|line| line.contains("FFRF")).unwrap() + 1);
    assert_eq!(fault["source"], json!(["edges = ", "\"FFÉF\"", ""]));
    assert_eq!(wrong["build"], good["build"]);
    assert!(preview.follow(&wrong["build"]["pdfs"][0]).body.starts_with(b"%PDF"));
    save(&folder, "wells/wells.toml", WELLS);
    assert_eq!(preview.until(|state| !is_wrong(state))["build"]["tiles"], good["build"]["tiles"]);
}

#[test]
fn it_starts_on_a_wrong_set_and_waits_for_the_missing_file() {
    let folder = Folder::new();
    let preview = Preview::start(folder.write("wells.toml", WELLS), &["wells.toml"]);
    let state = preview.state();
    assert_eq!(state["diagnostics"][0]["code"], "missing-file");
    assert_eq!(state["build"], Value::Null);
    folder.write("well.svg", WELL);
    assert_eq!(preview.until(|state| !is_wrong(state))["build"]["name"], "Village Wells");
}

#[test]
fn a_file_that_is_emptied_or_goes_away_is_found_again() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let has_copies = |count: u32| move |state: &Value| state["build"]["tiles"][0]["count"] == count;
    folder.write("wells/wells.toml", "");
    preview.until(is_wrong);
    folder.write("wells/wells.toml", WELLS.replace("count = 3", "count = 4"));
    preview.until(has_copies(4));
    fs::remove_file(folder.path("wells/wells.toml")).unwrap();
    preview.until(|state| state["error"].as_str().is_some_and(|e| e.contains("no tile set")));
    folder.write("wells/renamed.toml", WELLS.replace("count = 3", "count = 5"));
    preview.until(has_copies(5));
}

#[test]
fn a_required_set_is_followed() {
    let folder = wells();
    folder.write("more.toml", "format = 1\n[set]\nid = 'more'\n[[include]]\nset = 'wells'");
    let preview = Preview::start(&folder, &["more.toml"]);
    let before = preview.state();
    save(&folder, "wells/wells.toml", WELLS.replace("FFRF", "RFRF"));
    assert_eq!(preview.until_redrawn(&before, 1)["build"]["tiles"][1]["id"], "wells/priory");
}
