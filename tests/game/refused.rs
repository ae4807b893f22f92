//! Examples of what is not allowed.

use crate::folder_with;
use crate::support::Folder;

/// Red has a traveller on the only road. `moves` stand on line 10.
fn trying(moves: &str) -> Folder {
    let example = format!(
        "[[example]]\nid = 'no'\nstart = [{{ tile = 'base/city-road', at = [0, 0] }}]\n\
         turns = [{{ tile = 'base/road', at = [1, 0], on = 'road:E' }}]\nrefused = [\n{moves}\n]"
    );
    folder_with(&["royal-family"], &example)
}

#[test]
fn each_is_told_with_the_engines_reason_and_changes_nothing() {
    let folder = trying(
        "{ tile = 'base/junction', at = [2, 0], on = 'road:W', reason = 'It is *taken*.' },\n\
         { tile = 'base/city', at = [0, -1], reason = 'No match.' }",
    );
    let scored = folder.expect(0, &["score", "set.toml", "--json"]).json();
    let example = &scored["examples"][0];
    assert_eq!(example["turns"].as_array().unwrap().len(), 1);
    assert_eq!(example["final"], serde_json::json!({ "red": 0, "blue": 0 }));
    let refused = &example["refused"];
    assert_eq!(
        (&refused[0]["player"], &refused[0]["reason"]),
        (&"blue".into(), &"It is *taken*.".into())
    );
    assert_eq!(refused[0]["verdict"], "this road already has Red's traveller, at [1, 0]");
    let told = folder.expect(0, &["score", "set.toml"]).stdout;
    assert!(
        told.contains("Not allowed for Blue, with base/city at [0, -1]: the tile's south"),
        "{told}"
    );

    folder.expect(0, &["render", "set.toml", "--format", "svg"]);
    let picture = folder.text("out/own/examples/no.svg");
    assert_eq!(picture.matches("fill=\"#d4141c\"").count(), 2, "two crosses");
}

#[test]
fn a_move_that_shows_no_broken_rule_is_an_error_at_its_line() {
    for (written, code, said) in [
        ("tile = 'base/road', at = [2, 0], reason = 'x'", "wrong-expectation", "rules allow it"),
        ("tile = 'base/city', at = [0, -1]", "missing-key", "why it is refused"),
        ("tile = 'base/city', at = [1, 0], reason = 'x'", "bad-value", "already has a tile"),
        (
            "tile = 'base/road', at = [2, 0], rot = 90, on = 'road:N', reason = 'x'",
            "illegal-move",
            "west side",
        ),
        (
            "tile = 'base/road', at = [2, 0], on = 'city:N', reason = 'x'",
            "illegal-move",
            "has no `city:N`",
        ),
        (
            "tile = 'royal-family/queen-road', at = [2, 0], remove = { at = [0, 0] }, reason = 'x'",
            "illegal-move",
            "no figure at",
        ),
        ("tile = 'base/city', at = [0, -1], reason = ':nothing:'", "unknown-symbol", "no picture"),
    ] {
        let folder = trying(&format!("{{ {written} }}"));
        let report = folder.expect(1, &["check", "set.toml", "--json"]).json();
        let fault = &report["diagnostics"][0];
        assert_eq!((&fault["code"], &fault["line"]), (&code.into(), &10.into()), "{written}");
        assert!(fault["message"].as_str().unwrap().contains(said), "{fault}");
    }
}

#[test]
fn a_turn_that_is_played_has_no_reason() {
    let example =
        "[[example]]\nid = 'e'\nturns = [{ tile = 'base/road', at = [0, 0], reason = 'x' }]";
    let run = folder_with(&[], example).expect(1, &["check", "set.toml"]);
    assert!(run.stderr.contains("only a move that is refused"), "{}", run.stderr);
}

#[test]
fn the_obelisks_corners_are_refused_for_the_reasons_given() {
    let told = Folder::new().expect(0, &["score", "obelisk", "--example", "two-corners"]).stdout;
    assert!(told.contains("a city reaches") && told.contains("needs four tiles"), "{told}");
}
