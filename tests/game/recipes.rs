//! The manual's recipes are whole expansions in TOML alone.

use crate::markdown::fences;
use crate::support::{Folder, project};

#[test]
fn every_recipe_is_flawless_and_pays_in_whole_games() {
    let page = std::fs::read_to_string(project("docs/recipes.md")).unwrap();
    let recipes: Vec<_> =
        fences(&page).into_iter().filter(|f| f.text.starts_with("format")).collect();
    assert_eq!(recipes.len(), 3);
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
            assert!(rule["points_per_firing"]["mean"].as_f64().unwrap() > 0.0, "{rule}");
        }
    }
}
