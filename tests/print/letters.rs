//! Fonts and scripts, in the PDFs and on the tiles.

use std::collections::BTreeSet;

use crate::cards::rule;
use crate::poppler::tool;
use crate::support::{Folder, project};
use crate::wording::assert_says;
use crate::{gates, print, set_with};

fn drawn(folder: &Folder, tile: &str) -> Vec<u8> {
    folder.expect(0, &["render", "mine.toml", "--format", "svg"]);
    folder.bytes(&format!("out/mine/svg/{tile}.svg"))
}

fn with_font(rest: &str, font: impl AsRef<std::path::Path>) -> Folder {
    let folder = set_with(&format!("{rest}\n[font]\nregular = 'own.ttf'"));
    folder.write("own.ttf", std::fs::read(font).unwrap());
    folder
}

#[test]
fn the_mark_and_the_initials_are_in_the_sets_font() {
    let well = format!("[[symbol]]\nid = 'well'\non = 'tile'\n{}symbols = ['well']", gates(1));
    for (mark, tiles, has_letters) in
        [("Ab", &gates(1), true), ("", &well, true), ("", &gates(1), false)]
    {
        let rest = format!("mark = '{mark}'\n{tiles}");
        let own = with_font(&rest, project("templates/fonts/Alegreya-Italic.ttf"));
        assert_eq!(drawn(&own, "gate") != drawn(&set_with(&rest), "gate"), has_letters, "{rest}");
    }
}

#[test]
fn a_mark_that_the_font_lacks_is_a_warning() {
    let folder = set_with(&format!("mark = 'Աբ'\n{}", gates(1)));
    let report = folder.expect(0, &["check", "mine.toml", "--json"]).json();
    let fault = &report["diagnostics"][0];
    assert_eq!((&fault["code"], &fault["line"]), (&"missing-letter".into(), &4.into()));
}

#[test]
fn things_without_a_picture_differ() {
    let folder = set_with(
        "[templates]\ncards = 'cards.md'\n\
         [[symbol]]\nid = 'wind-a'\n[[symbol]]\nid = 'wind-b'\nname = 'Wind a'\n\
         [[figure]]\nid = 'one'\nneutral = true\n[[figure]]\nid = 'other'\nneutral = true\n\
         [[figure]]\nid = 'friend'",
    );
    let card = |id: &str| {
        folder.write("cards.md", format!("# A\n:{id}:"));
        print(&folder, "cards", "");
        folder.bytes("out/mine/cards.pdf")
    };
    let ids = ["wind-a", "wind-b", "one", "other", "friend", "meeple", "one"];
    assert_eq!(BTreeSet::from(ids.map(card)).len(), ids.len() - 1);
}

#[test]
fn a_paragraph_that_reads_from_the_right_starts_there() {
    let folder = set_with("[templates]\ncards = 'cards.md'");
    folder.write("cards.md", format!("# A\nleft\n\nאבג **7** דהו 8 {}9", "זחט ".repeat(30)));
    let pdf = print(&folder, "cards", "");
    let [left, first, second, last] = ["left", "7", "8", "9"]
        .map(|word| pdf.pages[0].texts.iter().find(|text| text.text == word).unwrap().start);
    assert!(first.x > second.x && second.x > left.x + 20.0, "{first:?} {second:?}");
    assert!(first.y == second.y && last.y > first.y);
}

#[test]
#[ignore = "needs Poppler and FreeSerif"]
fn mixed_scripts_are_shaped_and_copied_out_in_order() {
    let texts = ["Carcassonne किला हिन्दी", "שלום עולם טוב", "مدينة جميلة"];
    let font = "/usr/share/fonts/truetype/freefont/FreeSerif.ttf";
    let folder = with_font(&rule("A", &texts.join("\n\n")), font);
    let report = folder.expect(0, &["check", "mine.toml", "--json"]).json();
    assert_says(&report.to_string(), &[], &["missing-letter"]);
    // The vowel sign is drawn before its consonant, so the two have no letters of their own.
    assert_says(&print(&folder, "rules", "").text(), &["Carcassonne"], &["कि"]);
    let text = tool(&folder, "pdftotext", &["out/mine/rules.pdf", "-"]);
    assert_says(&String::from_utf8(text).unwrap(), &texts, &[]);
}

#[test]
#[ignore = "needs Poppler and EB Garamond"]
fn postscript_outlines_are_embedded_as_a_bare_cff_program() {
    let font = "/usr/share/fonts/opentype/ebgaramond/EBGaramond12-Regular.otf";
    let folder = with_font(&rule("A", "Příliš žluťoučký"), font);
    assert_says(&print(&folder, "rules", "").text(), &["Příliš žluťoučký"], &[]);
    let fonts = String::from_utf8(tool(&folder, "pdffonts", &["out/mine/rules.pdf"])).unwrap();
    assert_says(&fonts, &["CID Type 0C"], &["(OT)"]);
    tool(&folder, "pdftoppm", &["-r", "20", "out/mine/rules.pdf"]);
}
