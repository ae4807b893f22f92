//! What a client can do from `tileset.json` alone.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::{described, export, is_inside, items, read_json, text, with_awkward_set};

fn picture_paths(value: &Value) -> Vec<&str> {
    match value {
        Value::Object(keys) if keys.contains_key("png") => keys.values().map(text).collect(),
        Value::Object(keys) => keys.values().flat_map(picture_paths).collect(),
        Value::Array(values) => values.iter().flat_map(picture_paths).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_picture_that_it_names_is_there() {
    let folder = Folder::new();
    export(&folder, "dragon", "json", &[]);
    let document = read_json(&folder, "out/dragon/export/json/tileset.json");
    let paths = picture_paths(&document);
    // Tiles, backs, the pennant, symbols, the meeple in six colours, and the dragon.
    assert_eq!(paths.len(), 2 * (7 + 2 + 1 + 2 + 6 + 1));
    for path in paths.into_iter().chain([text(&document["$schema"])]) {
        assert!(!folder.bytes(&format!("out/dragon/export/json/{path}")).is_empty());
    }
}

#[test]
fn an_anchor_hits_its_own_feature_and_no_other() {
    let document = described(&Folder::new(), "base");
    assert_eq!(items(&document["tiles"]).len(), 24);
    for tile in items(&document["tiles"]) {
        let features = items(&tile["features"]);
        for feature in features {
            let anchor = serde_json::from_value(feature["anchor"].clone()).unwrap();
            let rings =
                |other: &Value| serde_json::from_value::<Vec<_>>(other["outline"].clone()).unwrap();
            let hit: Vec<&Value> =
                features.iter().filter(|other| is_inside(anchor, &rings(other))).collect();
            assert!(hit == [feature], "{} {}", tile["id"], feature["sides"]);
        }
    }
}

#[test]
fn features_carry_what_scoring_needs() {
    let document = described(&with_awkward_set(), "mills.toml");
    let facts = |tile: usize| {
        let features = items(&document["tiles"][tile]["features"]).iter();
        features
            .map(|f| json!([f["kind"], f["sides"], f["cities"], f["pennants"]]))
            .collect::<Value>()
    };
    let expected = json!([
        ["city", ["N"], null, 0],
        ["road", ["E", "W"], null, 0],
        ["field", ["ENE", "WNW"], [0], 0],
        ["field", ["ESE", "SSE", "SSW", "WSW"], [], 0],
    ]);
    assert_eq!(facts(0), expected);
    assert_eq!(facts(1)[0], json!(["city", ["N"], null, 2]));
    assert_eq!(facts(1)[3], json!(["field", [], [0, 1, 2], 0]));
}

#[test]
fn rules_are_those_of_the_chosen_edition() {
    let folder = Folder::new();
    let old = "format = 1\n[set]\nid = 'old'\noptions = { farms = 'first-edition' }";
    folder.write("old.toml", old);
    let parameters = |document: &Value, id: &str| {
        items(&document["rules"])
            .iter()
            .find(|rule| rule["id"] == id)
            .map(|rule| rule["parameters"].clone())
    };
    let inns = described(&folder, "inns-and-cathedrals");
    assert_eq!(parameters(&inns, "city").unwrap()["pennant"], 2);
    assert_eq!(parameters(&inns, "inn").unwrap()["symbol"], "inn");
    assert!(inns["mechanics"]["changed-rate"]["parameters"]["tile"].is_string());
    assert_eq!(parameters(&inns, "first-edition-farms"), None);
    assert_eq!(
        parameters(&described(&folder, "old.toml"), "first-edition-farms").unwrap()["points"],
        4
    );
}

#[test]
fn terrains_places_and_pointers_are_described_only_where_there_are_any() {
    let folder = Folder::new();
    let set = "format = 1\nset = { id = 'own', requires = ['coast', 'flying-machines'] }\ntile = [
        { id = 'a', edges = 'SFFF', feature = [{ kind = 'lighthouse' }], symbols = ['flier:SE'] },
        { id = 'b', edges = 'CFFC', city = [{ sides = 'W NNW' }, { sides = 'NNE' }] }]";
    let document = described(folder.write("own.toml", set), "own.toml");
    let (sea, lighthouse, tiles) =
        (&document["terrains"][0], &document["places"][0], &document["tiles"]);
    assert_eq!(
        json!([sea["id"], sea["letter"], sea["form"], sea["claimable"]]),
        json!(["sea", "S", "area", true])
    );
    assert_eq!(lighthouse["area"], json!([[0, -1], [-1, 0], [1, 0], [0, 1]]));
    assert_eq!(
        tiles[0]["pointers"],
        json!([{ "symbol": "flier", "feature": null, "direction": "SE" }])
    );
    let kinds = |tile: &Value| {
        items(&tile["features"])
            .iter()
            .map(|f| json!([f["kind"], f["sides"][0]]))
            .collect::<Value>()
    };
    assert_eq!(kinds(&tiles[0]), json!([["sea", "N"], ["lighthouse", null], ["field", "ENE"]]));
    assert_eq!(kinds(&tiles[1]), json!([["city", "NNW"], ["city", "NNE"], ["field", "ENE"]]));

    let plain = described(&folder, "river").to_string();
    assert!(["\"terrains\"", "\"places\"", "\"pointers\""].iter().all(|key| !plain.contains(key)));
}
