use serde_json::json;

use crate::support::Folder;
use crate::{entry, folder_with};

/// The one fault in an example whose last turn, on line 10, is `last`.
fn fault(last: &str, ending: &str) -> serde_json::Value {
    let example = format!(
        "[[example]]\nid = \"game\"\nstart = [{{ tile = \"base/city-road\", at = [0, 0] }}]\n\
         turns = [\n\
         {{ tile = \"base/road\", at = [1, 0], on = \"road:E\" }},\n{{ {last} }},\n]\n{ending}"
    );
    let said = folder_with(&[], &example).expect(1, &["score", "set.toml", "--json"]).json();
    assert_eq!(said["diagnostics"].as_array().unwrap().len(), 1, "{said}");
    said["diagnostics"][0].clone()
}

#[test]
fn each_turn_is_told_and_each_score_itemised() {
    let story = Folder::new().expect(0, &["score", "base"]).stdout;
    for line in [
        "1. Red lays city-corner-pennant at [0, 0], turned 180°.",
        "Red's knight goes on the city at [0, 0].",
        "Red, city: (5 tiles + 2 pennants) × 2 = 14",
        "Red and Blue, city: (5 tiles + 1 pennant) × 2 = 12 each",
        "Red, city: 2 tiles × 1 = 2 (First-edition small city)",
        "Blue, unfinished cloister: 3 tiles × 1 = 3",
        "Blue, field: 0 cities × 3 = 0",
    ] {
        assert!(story.contains(line), "{line}\n{story}");
    }
    let story =
        Folder::new().expect(0, &["score", "royal-family", "--example", "two-royals"]).stdout;
    assert!(story.contains("Red, Royal meeting: 1 new kind × 3 = 3"), "{story}");
    assert!(story.contains("4 tiles × 2 + 5 (Royal household) = 13"), "{story}");
    assert_eq!(story.matches("Total:").count(), 1);
}

#[test]
fn an_event_names_its_tiles_and_figures() {
    let said = Folder::new().expect(0, &["score", "base", "--json"]).json();
    let example = entry(&said["examples"], "id", "small-city");
    let turn = &example["turns"][0];
    assert_eq!(turn["scores"], json!({ "red": 4, "blue": 0 }));
    assert_eq!(turn["squares"], 5);
    assert_eq!(turn["events"][0]["tiles"], json!([[0, 0], [0, 1]]));
    assert_eq!(
        turn["events"][0]["figures"],
        json!([{ "figure": "meeple", "player": "red", "at": [0, 0] }])
    );
    assert_eq!(entry(&said["examples"], "id", "farm")["final"], json!({ "red": 6, "blue": 0 }));
}

#[test]
fn an_illegal_move_is_explained_at_its_line() {
    for (last, reason, remedy) in [
        (
            r#"tile = "base/city", at = [0, -1]"#,
            "south side is a field, but the tile at [0, 0] meets it with a city",
            "rot = 180",
        ),
        (
            r#"tile = "base/road", at = [2, 0], on = "road:W""#,
            "already has Red's traveller, at [1, 0]",
            "another feature",
        ),
        (r#"tile = "base/road", at = [2, 0], on = "city:N""#, "has no `city:N`", "`road:E`"),
        (r#"tile = "base/road", at = [1, 0]"#, "already has a tile", "empty square"),
        (r#"tile = "base/road", at = [2, 1]"#, "touches no other", "corners do not count"),
    ] {
        let fault = fault(last, "");
        assert_eq!(
            (&fault["code"], &fault["line"]),
            (&json!("illegal-move"), &json!(10)),
            "{fault}"
        );
        assert!(fault["message"].as_str().unwrap().contains(reason), "{fault}");
        assert!(fault["help"].as_str().unwrap().contains(remedy), "{fault}");
    }
}

#[test]
fn a_wrong_expectation_shows_the_sum() {
    let fault =
        fault(r#"tile = "base/road", at = [2, 0]"#, "final_scoring = true\nexpect = { red = 4 }");
    assert_eq!((&fault["code"], &fault["line"]), (&json!("wrong-expectation"), &json!(13)));
    assert_eq!(fault["message"], "Red scores 3, not 4: unfinished road 3 tiles × 1 = 3");
}

#[test]
fn an_unknown_example_is_wrong_usage() {
    let run = Folder::new().expect(2, &["score", "obelisk", "--example", "nope"]);
    assert!(run.stderr.contains("full, unfinished, map-corner"), "{}", run.stderr);
}
