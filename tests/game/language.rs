use serde_json::Value;

use crate::support::{Folder, files_under, project};

const PROPS: &str = r#"
format = 1
set = { id = "trial" }
symbol = { id = "spring", on = "road" }
figure = { id = "coin", neutral = true, token = true, count = 9 }
tile = { id = "spring", count = 8, edges = "FRFR", symbols = "spring" }
"#;

fn with_rule(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "set.toml",
        format!("{PROPS}[[rule]]\nid = \"own\"\n{}\n", keys.replace("; ", "\n")),
    );
    folder
}

fn diagnostics(folder: &Folder, status: i32) -> Vec<Value> {
    let said = folder.expect(status, &["check", "--json", "set.toml"]).json();
    said["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn other_real_expansions_can_be_said_played_and_shown() {
    let sets = files_under(&project("tests/game/sets"));
    assert!(sets.len() > 5);
    for set in sets {
        let (folder, set) = (Folder::new(), set.to_str().unwrap());
        folder.expect(0, &["score", set]);
        folder.expect(0, &["simulate", set, "--policy", "random", "--games", "3"]);
    }
}

#[test]
fn a_wrong_rule_gets_one_error_at_the_word() {
    let done = "when = 'completed'; score = 1";
    let cases = [
        (format!("{done}; on = 'road with sprung'"), "sprung", "Did you mean `spring`?"),
        (format!("{done}; on = 'road wiht spring'"), "wiht", "Did you mean `with`?"),
        (format!("{done}; on = 'road'; per = 'tile in arond'"), "arond", "Did you mean `around`?"),
        (format!("{done}; on = 'road'; to = 'winner'"), "winner", "`owner`, `player`"),
        (format!("{done}; on = 'road with (spring'"), "spring", "closing bracket"),
        (format!("{done}; on = 'city with spring'"), "spring", "a city never holds a spring"),
        (
            format!("{done}; on = 'road'; per = 'pennant'"),
            "pennant",
            "a road never holds a pennant",
        ),
        (
            format!("{done}; on = 'road'; per = 'complete field anywhere'"),
            "field",
            "never complete",
        ),
        (format!("{done}; on = 'field'"), "'field'", "a field is never completed"),
        (format!("{done}; on = 'road'; per = 'point'"), "'point'", "depend on themselves"),
        (format!("{done}; on = 'cloister with 2 follower in 3x3'"), "'cloister", "use brackets"),
        ("when = 'game-end'; score = 1; may = true".into(), "true", "no decision to decline"),
        (format!("{done}; on = 'road'; if = 'after own'"), "own", "written above"),
        (format!("{done}; on = 'road'; per = 'largest spring'"), "spring", "only a feature"),
        ("when = 'laid'; put = '2 meeple'; onto = 'road'".into(), "'2 meeple'", "at once"),
        (format!("{done}; on = 'road'; onto = 'city'"), "'city'", "does nothing on its own"),
        (format!("{done}; on = 'road'; whose = 'own'"), "whose", "has no key `whose`"),
        (done.into(), "'completed'", "does not say what is completed"),
        ("when = 'laid'; again = 'always'".into(), "'always'", "for ever"),
        ("when = 'game-end'; home = 'follower'".into(), "'follower'", "needs somebody's turn"),
        ("when = 'laid'; give = 'meeple'".into(), "'meeple'", "one or more of a token"),
        ("when = 'laid'; roll = 'dice'".into(), "'dice'", "no die or bag"),
        ("when = 'laid'; multiply = 2".into(), "2", "what a feature pays"),
        ("mechanic = 'reminder'; whose = 'own'; text = '-'".into(), "whose", "has no key `whose`"),
    ];
    for (keys, word, cause) in cases {
        let folder = with_rule(&keys);
        let found = diagnostics(&folder, 1);
        assert_eq!(found.len(), 1, "{keys}: {found:?}");
        let number = |key: &str| found[0][key].as_u64().unwrap() as usize - 1;
        let text = std::fs::read_to_string(folder.path("set.toml")).unwrap();
        assert!(
            text.lines().nth(number("line")).unwrap()[number("column")..].starts_with(word),
            "{keys}: {found:?}"
        );
        assert!(found[0].to_string().contains(cause), "{keys}: {found:?}");
    }
}

#[test]
fn a_number_in_the_text_must_be_the_rules_own() {
    let codes = |text: &str| {
        let keys =
            format!("when = 'completed'; on = 'road with 3 spring'; score = 2; text = '{text}'");
        diagnostics(&with_rule(&keys), 0)
            .into_iter()
            .filter(|d| d["code"] == "wrong-number")
            .count()
    };
    assert_eq!(codes("With 3 :spring:, score **{score}**, that is 2. {rule}"), 0);
    assert_eq!(codes("With 3 :spring:, score **5**."), 1);
}

#[test]
fn a_rule_sleeps_until_its_set_is_in_the_game() {
    let folder = with_rule("when = 'completed'; on = 'road with inn'; score = 2; per = 'spring'");
    assert!(diagnostics(&folder, 0).iter().any(|d| d["code"] == "sleeping-rule"));
    let sleeper = |set| {
        folder
            .expect(0, &["rules", set, "--all", "--json"])
            .json()
            .to_string()
            .contains("\"sleeps_without\":\"")
    };
    folder.write(
        "both.toml",
        "format = 1\nset = { id = 'both', requires = ['set.toml', 'inns-and-cathedrals'] }",
    );
    assert!(sleeper("set.toml") && !sleeper("both.toml"));
}

#[test]
fn a_playtest_passes_no_verdict_on_a_rule_that_is_text_only() {
    let folder = with_rule("text = 'Each spring doubles the road.'");
    let said =
        folder.expect(0, &["simulate", "set.toml", "--games", "2", "--policy", "random"]).stdout;
    assert!(said.split("\n\n").next().unwrap().replace('\n', " ").contains("Text only"), "{said}");
    assert!(said.contains("No verdict") && !said.contains("Scores "), "{said}");
}

#[test]
fn varying_a_number_scales_what_the_rule_pays() {
    let folder = with_rule("when = 'laid'; on = 'spring'; score = 1");
    let vary = |status, values: &str| {
        folder.expect(
            status,
            &[
                "simulate", "set.toml", "--games", "2", "--policy", "random", "--json", "--vary",
                values,
            ],
        )
    };
    let runs = vary(0, "own.score=1..3").json()["runs"].as_array().unwrap().clone();
    let paid = |run: &Value| {
        run["rules"].as_array().unwrap().last().unwrap()["points_per_firing"]["mean"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(runs.iter().map(paid).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
    assert!(vary(2, "own.scor=1").stderr.contains("Did you mean `score`?"));
    assert!(vary(2, "own.score=1,5000").stderr.contains("cannot be 5000"));
}

#[test]
fn a_users_folder_comes_before_a_set_that_was_bundled_later() {
    let folder = Folder::new();
    let own = "format = 1\nset.id = 'mine'\nsymbol = { id = 'bucket', scenery = true }";
    folder.write("wells/wells.toml", own).write("river/river.toml", own.replace("mine", "other"));
    let tile = "tile = { id = 'a', edges = 'FFFF', symbols = 'bucket' }";
    let requiring = |set| format!("format = 1\nset = {{ id = 'top', requires = '{set}' }}\n{tile}");
    folder.write("set.toml", requiring("wells")).expect(0, &["check", "set.toml"]);
    folder.write("set.toml", requiring("river")).expect(1, &["check", "set.toml"]);
}
