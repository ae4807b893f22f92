use serde_json::{Value, json};

use crate::support::Folder;
use crate::{EXPANSIONS, entry, folder_with};

fn random(folder: &Folder, set: &str, more: &[&str]) -> Value {
    let arguments =
        [&["simulate", set, "--policy", "random", "--games", "60", "--json"], more].concat();
    folder.expect(0, &arguments).json()
}

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
fn the_seed_decides_the_games_and_the_threads_do_not() {
    let folder = folder_with(&EXPANSIONS, "");
    let report = random(&folder, "set.toml", &["--jobs", "1"]);
    assert_eq!(report, random(&folder, "set.toml", &["--jobs", "2"]));
    assert_ne!(report["with"], random(&folder, "set.toml", &["--seed", "2"])["with"]);
}

#[test]
fn the_sources_add_up_to_the_scores() {
    let folder = folder_with(&EXPANSIONS, "options = { farms = \"first-edition\" }");
    let run = &random(&folder, "set.toml", &["--players", "3", "--seed", "2"])["with"];
    let sources: f64 = run["sources"].as_array().unwrap().iter().map(|s| mean(&s["points"])).sum();
    assert!((sources - 3.0 * mean(&run["points_per_player"])).abs() < 0.001, "{run}");
    let is_rare = |rule: &Value| rule["title"] == "The King" || rule["title"] == "Royal household";
    for rule in run["rules"].as_array().unwrap().iter().filter(|rule| !is_rare(rule)) {
        assert!(mean(&rule["fires_per_game"]) > 0.0, "{rule}");
    }
}

#[test]
fn the_run_without_a_set_is_the_run_of_what_it_requires() {
    let body = "[[tile]]\nid = \"meadow\"\nedges = \"FFFF\"\n[[include]]\nset = \"base\"\ncounts = { road = 1 }";
    let folder = folder_with(&["obelisk"], body);
    let (report, obelisk) = (random(&folder, "set.toml", &[]), random(&folder, "obelisk", &[]));
    assert_eq!(report["without"]["sets"], json!(["base", "obelisk"]));
    assert_eq!(report["without"]["points_per_player"], obelisk["with"]["points_per_player"]);
    assert_eq!(mean(&report["with"]["turns"]).round(), 71.0 + 1.0 - 7.0);
    assert_eq!(random(&folder, "base", &[])["without"], Value::Null);
}

#[test]
fn the_greedy_player_far_outscores_the_random_one() {
    let folder = Folder::new();
    let greedy = folder.expect(0, &["simulate", "base", "--games", "4", "--json"]).json();
    let points = |report: &Value| mean(&report["with"]["points_per_player"]);
    assert!(points(&greedy) > 2.5 * points(&random(&folder, "base", &[])));
}

#[test]
fn a_river_is_nearly_always_finished() {
    let report = random(&Folder::new(), "river-2", &[]);
    assert!(mean(&entry(&report["with"]["tiles"], "tile", "volcano-lake")["set_aside"]) < 0.05);
}

#[test]
fn the_report_says_what_stands_out_and_what_was_left_out() {
    let body = "[[tile]]\nid = \"moat\"\nedges = \"WWWW\"\n\
                [[rule]]\nid = \"toast\"\ntitle = \"A toast\"\ntext = \"Raise a glass.\"";
    let folder = folder_with(&["royal-family"], body);
    let report = random(&folder, "set.toml", &[]);
    assert_eq!(report["not_simulated"], json!([{ "rule": "toast", "title": "A toast" }]));
    let text =
        folder.expect(0, &["simulate", "set.toml", "--policy", "random", "--games", "60"]).stdout;
    for words in ["no place for moat (100%)", "“The King” never fired", "not simulated: “A toast”"]
    {
        assert!(text.contains(words), "{words}\n{text}");
    }
}

#[test]
fn a_found_example_can_be_pasted_in_and_shows_its_rule() {
    for (requires, rule, told) in [
        (&["royal-family"][..], "household", "(Royal household)"),
        (&["royal-family"], "queen", "goes home (The Queen)"),
        (&["royal-family", "dragon"], "king", "is safe (The King)"),
        (&["chanchito"], "chanchito", "Chanchito: "),
        (&["ferries"], "ferries/ferry", "Ferry moves to join"),
        (&[], "first-edition-farms", "1 city × 4"),
    ] {
        let example =
            folder_with(requires, "").expect(0, &["simulate", "set.toml", "--find", rule]).stdout;
        assert!(example.matches("tile = ").count() <= 5, "{example}");
        let pasted = folder_with(requires, &example);
        pasted.expect(0, &["check", "--strict", "set.toml"]);
        let story = pasted.expect(0, &["score", "set.toml"]).stdout;
        assert!(story.contains(told), "{rule}\n{story}");
    }
}

#[test]
fn a_strong_figure_counts_when_it_decides_a_majority() {
    let requires = ["inns-and-cathedrals"];
    let folder = folder_with(&requires, "");
    let example = folder.expect(0, &["simulate", "set.toml", "--find", "big-meeple"]).stdout;
    folder_with(&requires, &example).expect(0, &["check", "--strict", "set.toml"]);
    let with_a_meeple = folder_with(&requires, &example.replace("figure = \"big\", ", ""));
    assert!(with_a_meeple.expect(1, &["check", "set.toml"]).stderr.contains("wrong-expectation"));
    // Random players place both of theirs in nearly every game.
    let report = random(&folder, "set.toml", &[]);
    let rule = entry(&report["with"]["rules"], "title", "The big meeple");
    assert!((0.01..1.0).contains(&mean(&rule["fires_per_game"])), "{rule}");
}

#[test]
fn requests_that_cannot_be_met_are_wrong_usage() {
    let folder = folder_with(&[], "[[tile]]\nid = \"meadow\"\ncount = 1000\nedges = \"FFFF\"");
    for (arguments, reason) in [
        (&["base", "--games", "0"][..], "--games"),
        (&["base", "--players", "1"], "--players"),
        (&["base", "--picture", "game.gif"], ".png or .svg"),
        (&["base", "--find", "nope"], "no rule `nope`. Use `city`"),
        (&["base", "--find", "majority"], "text only"),
        (&["set.toml"], "--policy random"),
    ] {
        let run = folder.expect(2, &[&["simulate"], arguments].concat());
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn the_page_and_picture_are_written_and_replace_nothing_unasked() {
    let folder = folder_with(&["obelisk"], "name = \"<b>Tom & Jerry\"");
    random(&folder, "set.toml", &["--html", "--picture", "game.svg"]);
    let page = folder.text("out/own/playtest.html");
    assert!(page.contains("&lt;b&gt;Tom &amp; Jerry") && !page.contains("<b>"));
    assert!(page.contains("<rect class=\"run1\"") && page.contains("data:image/png;base64,iVBOR"));
    assert!(roxmltree::Document::parse(&folder.text("game.svg")).is_ok());
    folder.write("mine.png", "mine").expect(2, &["simulate", "base", "--picture", "mine.png"]);
    assert_eq!(folder.text("mine.png"), "mine");
}

#[test]
fn one_game_claims_no_certainty_and_a_terrain_has_no_empty_rows() {
    let marsh = "[[terrain]]\nid = 'marsh'\nletter = 'M'\nform = 'area'\n\
        [[tile]]\nid = 'edge'\nedges = 'MFFF'\ncount = 8\n\
        [[rule]]\nid = 'reeds'\nwhen = 'scored'\non = 'marsh'\nscore = 9";
    let report =
        folder_with(&[], marsh).expect(0, &["simulate", "set.toml", "--games", "1"]).stdout;
    assert!(report.contains("Reeds") && report.contains("unfinished city"), "{report}");
    for unsaid in ["±", "(0% to 0%)", "unfinished marsh", "advantage"] {
        assert!(!report.contains(unsaid), "{report}");
    }
}
