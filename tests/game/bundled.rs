use crate::support::{Folder, files_under, project};
use crate::{EXPANSIONS, folder_with};

#[test]
fn every_set_passes_strictly_alone_and_all_together() {
    let folder = folder_with(&EXPANSIONS, "");
    for set in EXPANSIONS.iter().chain(&["base", "set.toml"]) {
        folder.expect(0, &["check", "--strict", set]);
    }
}

#[test]
fn every_set_has_its_number_of_tiles() {
    for (set, tiles) in
        EXPANSIONS.into_iter().zip([18, 0, 0, 18, 12, 12, 8, 9]).chain([("base", 72)])
    {
        let said = Folder::new().expect(0, &["check", set]).stdout;
        assert!(said.contains(&format!("{set}: {tiles} tiles")), "{said}");
    }
}

#[test]
fn every_example_is_held_to_a_score_and_every_set_names_its_terms() {
    for set in EXPANSIONS.iter().chain(&["base"]) {
        let text = std::fs::read_to_string(project(&format!("tilesets/{set}/{set}.toml"))).unwrap();
        let file: toml::Table = text.parse().unwrap();
        for example in file["example"].as_array().unwrap() {
            assert!(
                ["title", "text", "expect"].iter().all(|key| example.get(key).is_some()),
                "{example}"
            );
        }
        assert!(file["set"]["notice"].as_str().unwrap().contains("personal use"), "{set}");
        assert!(!file["set"]["authors"].as_array().unwrap().is_empty(), "{set}");
    }
}

#[test]
fn expansions_are_data_that_the_engine_does_not_name() {
    let sources =
        ["game", "rules", "simulate"].map(|part| files_under(&project(&format!("src/{part}"))));
    let is_test =
        |path: &std::path::PathBuf| path.ends_with("testing.rs") || path.ends_with("properties.rs");
    for path in sources.iter().flatten().filter(|path| !is_test(path)) {
        let text = std::fs::read_to_string(path).unwrap().to_lowercase();
        let product = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code: String = product.lines().filter(|line| !line.trim().starts_with("//")).collect();
        // The river is a built-in terrain, which a mechanic may be about but the engine is not.
        let terrain = path.parent().unwrap().ends_with("game").then_some("river");
        let names = "queen princess chanchito acorn obelisk cathedral volcano ferry ferries dragon";
        for name in names.split(' ').chain(terrain) {
            assert!(!code.contains(name), "{} names {name}", path.display());
        }
    }
}
