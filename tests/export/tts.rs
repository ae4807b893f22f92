//! The Tabletop Simulator object.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::Folder;
use crate::{Png, export, items, read_json, text, with_awkward_set};

const URL: &str = "https://example.org/tiles/";

/// The picture behind a URL, whose name must hold its hash and need no encoding.
fn picture(folder: &Folder, set: &str, url: &Value) -> Png {
    let name = text(url).strip_prefix(URL).unwrap();
    assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)), "{name}");
    let bytes = folder.bytes(&format!("out/{set}/export/tts/{name}"));
    assert!(name.ends_with(&format!("-{:016x}.png", xxh3_64(&bytes))), "{name}");
    Png::read(&bytes)
}

#[test]
fn the_bag_holds_every_copy_and_one_dark_back() {
    let folder = with_awkward_set();
    export(&folder, "mills.toml", "tts", &["--base-url", URL]);
    let bag = &read_json(&folder, "out/mills/export/tts/mills.json")["ObjectStates"][0];
    let tiles = items(&bag["ContainedObjects"]);
    assert_eq!((text(&bag["Name"]), tiles.len()), ("Bag", 6));
    let backs: Vec<&Value> =
        tiles.iter().map(|tile| &tile["CustomImage"]["ImageSecondaryURL"]).collect();
    assert!(backs[5] != backs[0] && backs[..5].iter().all(|back| *back == backs[0]));
    for (tile, back) in tiles.iter().zip(backs) {
        assert_eq!(tile["Name"], "Custom_Tile");
        assert_eq!(picture(&folder, "mills", &tile["CustomImage"]["ImageURL"]).width, 32);
        assert_eq!(picture(&folder, "mills", back).width, 32);
    }
}

#[test]
fn the_bag_gives_out_its_tiles_in_the_order_of_play() {
    let folder = Folder::new();
    export(&folder, "river-2", "tts", &["--base-url", URL, "--with-required"]);
    let bag = &read_json(&folder, "out/river-2/export/tts/river-2.json")["ObjectStates"][0];
    let drawn: Vec<&str> =
        items(&bag["ContainedObjects"]).iter().rev().map(|tile| text(&tile["Nickname"])).collect();
    assert_eq!(drawn[..3], ["base/city-road", "spring", "fork"]);
    assert_eq!(drawn[12], "volcano-lake");
    assert!(drawn[13..].iter().all(|name| name.starts_with("base/")));
}

#[test]
fn every_card_points_at_a_printed_cell_of_a_sheet() {
    let folder = Folder::new();
    let rule = |n| format!("[[rule]]\nid = 'r{n}'\ntext = '{}'\n", "Words for a card. ".repeat(45));
    folder.write(
        "long.toml",
        format!("format = 1\n[set]\nid = 'long'\n{}", (0..30).map(rule).collect::<String>()),
    );
    export(&folder, "long.toml", "tts", &["--base-url", URL]);
    let deck = &read_json(&folder, "out/long/export/tts/long.json")["ObjectStates"][0];
    let ids: Value =
        items(&deck["ContainedObjects"]).iter().map(|card| card["CardID"].clone()).collect();
    assert_eq!(ids, deck["DeckIDs"]);
    let sheets = deck["CustomDeck"].as_object().unwrap();
    assert!(sheets.len() > 1);
    let mut shown = 0;
    for (number, sheet) in sheets {
        let faces = picture(&folder, "long", &sheet["FaceURL"]);
        let back = picture(&folder, "long", &sheet["BackURL"]);
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as usize);
        assert_eq!((faces.width, faces.height), (columns * back.width, rows * back.height));
        assert!(faces.width.max(faces.height) <= 4096);
        for cell in 0..columns * rows {
            let is_used =
                items(&ids).contains(&(number.parse::<usize>().unwrap() * 100 + cell).into());
            let centre =
                faces.rgb(cell % columns * back.width + 35, cell / columns * back.height + 400);
            assert_eq!(centre != [255; 3], is_used, "sheet {number}, cell {cell}");
            shown += usize::from(is_used);
        }
    }
    assert_eq!(shown, items(&ids).len());
}

#[test]
fn without_a_base_url_the_pictures_are_local_files() {
    let folder = with_awkward_set();
    assert!(export(&folder, "mills.toml", "tts", &[]).contains("only this computer"));
    let save = read_json(&folder, "out/mills/export/tts/mills.json");
    let url = text(&save["ObjectStates"][0]["ContainedObjects"][0]["CustomImage"]["ImageURL"]);
    assert!(
        std::path::Path::new("/").join(url.strip_prefix("file:///").unwrap()).is_file(),
        "{url}"
    );
}
