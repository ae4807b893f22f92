//! Matching the colours of bought tiles.

use crate::support::Folder;
use crate::{gates, print, set_with};

fn svg(folder: &Folder) -> String {
    folder.expect(0, &["render", "mine.toml", "--format", "svg", "--theme", "classic"]);
    folder.text("out/mine/svg/gate.svg")
}

/// The colour of each swatch, in the order of the sheet.
fn swatches(folder: &Folder, flags: &str) -> Vec<String> {
    print(folder, "swatches", flags);
    let file = lopdf::Document::load_mem(&folder.bytes("out/mine/swatches.pdf")).unwrap();
    let streams = file
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok()?.decompressed_content().ok());
    let page = streams
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .find(|text| text.contains(" rg\n"))
        .unwrap();
    let lines: Vec<&str> = page.lines().collect();
    let fills = lines
        .windows(2)
        .filter(|pair| pair[1].ends_with(" m"))
        .filter_map(|pair| pair[0].strip_suffix(" rg"));
    let channel =
        |share: &str| format!("{:02x}", (share.parse::<f64>().unwrap() * 255.0).round() as u8);
    fills.map(|rgb| format!("#{}", rgb.split(' ').map(channel).collect::<String>())).collect()
}

#[test]
fn tiles_take_the_colours_that_the_sheet_shows_for_their_codes() {
    let plain = set_with(&gates(1));
    let matched = set_with(&format!("[print]\nmatch = 'r9, F20 C2'\n{}", gates(1)));
    let sheet = swatches(&plain, "--theme classic");
    assert_eq!(sheet.len(), 35 + 21 + 14);
    assert_eq!(sheet, swatches(&matched, "--theme classic"));
    let (plain, matched) = (svg(&plain), svg(&matched));
    for (first, code) in [(0, 20), (35, 2), (56, 9)] {
        let (own, chosen) = (&sheet[first + 3], &sheet[first + code - 1]);
        assert!(plain.contains(own) && !plain.contains(chosen), "{own} {chosen}");
        assert!(matched.contains(chosen) && !matched.contains(own), "{own} {chosen}");
    }
}

#[test]
fn a_wrong_code_is_refused_at_its_line() {
    for (codes, words) in [("F36", "no swatch has the code `F36`"), ("F1 C2 F3", "F1 and F3")] {
        let folder = set_with(&format!("[print]\nmatch = '{codes}'\n{}", gates(1)));
        let run = folder.expect(1, &["check", "mine.toml"]);
        let said = run.stdout + &run.stderr;
        assert!(said.contains(words) && said.contains("mine.toml:5"), "{said}");
    }
}
