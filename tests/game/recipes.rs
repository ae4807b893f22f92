//! The manual's recipes are whole expansions in TOML alone.

use crate::markdown::fences;
use crate::support::{Folder, project};

#[test]
fn every_recipe_is_flawless_and_its_rules_fire_in_whole_games() {
    let page = std::fs::read_to_string(project("docs/recipes.md")).unwrap();
    let recipes: Vec<_> =
        fences(&page).into_iter().filter(|f| f.text.starts_with("format")).collect();
    assert_eq!(recipes.len(), 5);
    for recipe in recipes {
        assert!(recipe.text.contains("expect = "));
        let folder = Folder::new();
        folder.write("recipe.toml", &recipe.text).expect(0, &["check", "--strict", "recipe.toml"]);
        let arguments =
            ["simulate", "recipe.toml", "--policy", "random", "--games", "50", "--json"];
        let report = folder.expect(0, &arguments).json();
        let rules = report["with"]["rules"].as_array().unwrap();
        assert!(!rules.is_empty());
        for rule in rules {
            assert!(rule["fires_per_game"]["mean"].as_f64().unwrap() > 0.0, "{rule}");
        }
    }
}

#[test]
fn the_lessons_quote_what_their_rules_say() {
    let page = std::fs::read_to_string(project("docs/language.md")).unwrap();
    let lessons: Vec<&str> = page.split("\n## ").filter(|part| part.contains("\n> ")).collect();
    assert_eq!(lessons.len(), 10);
    for lesson in lessons {
        let set = format!("format = 1\nset.id = \"lesson\"\n{}", fences(lesson)[0].text);
        let said =
            Folder::new().write("set.toml", set).expect(0, &["rules", "set.toml", "--json"]).json();
        let words: Vec<&str> = said["rules"]
            .as_array()
            .unwrap()
            .iter()
            .map(|rule| rule["words"].as_str().unwrap())
            .collect();
        let quoted: Vec<&str> = lesson.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        assert_eq!(quoted.join(" "), words.join(" "));
    }
}
