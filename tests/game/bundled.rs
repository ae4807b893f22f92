use crate::support::{Folder, files_under, project};
use crate::{EXPANSIONS, SPOKEN, folder_with};

fn expansions() -> Vec<&'static str> {
    [&EXPANSIONS[..], &SPOKEN].concat()
}

fn source(set: &str) -> toml::Table {
    std::fs::read_to_string(project(&format!("tilesets/{set}/{set}.toml")))
        .unwrap()
        .parse()
        .unwrap()
}

#[test]
fn every_set_passes_strictly_alone_and_all_together() {
    let folder = folder_with(&expansions(), "");
    folder.expect(0, &[&["check", "--strict", "base", "set.toml"], &expansions()[..]].concat());
}

#[test]
fn every_set_has_its_number_of_tiles() {
    let counts = [18, 0, 0, 18, 12, 12, 8, 9, 12, 10, 3, 12, 12, 12, 0, 24, 5, 8, 8, 10, 8, 24, 24];
    let said = Folder::new().expect(0, &[&["check", "base"], &expansions()[..]].concat()).stdout;
    for (set, tiles) in expansions().into_iter().zip(counts).chain([("base", 72)]) {
        assert!(said.contains(&format!("{set}: {tiles} tiles")), "{said}");
    }
}

#[test]
fn every_example_is_held_to_a_score_and_every_set_names_its_terms() {
    for set in expansions().into_iter().chain(["base"]) {
        let file = source(set);
        for example in file["example"].as_array().unwrap() {
            assert!(
                ["title", "text", "expect"].iter().all(|key| example.get(key).is_some()),
                "{example}"
            );
        }
        assert!(file["set"]["notice"].as_str().unwrap().contains("personal use"), "{set}");
        match file["set"].get("authors") {
            Some(authors) => assert!(!authors.as_array().unwrap().is_empty(), "{set}"),
            None => assert!(file["set"]["credits"].as_str().unwrap().contains("author"), "{set}"),
        }
    }
}

#[test]
fn the_tiles_of_each_expansion_can_be_told_by_their_mark() {
    let with_tiles = expansions().into_iter().map(source).filter(|file| file.contains_key("tile"));
    let mut marks = std::collections::BTreeSet::new();
    for file in with_tiles {
        assert!(marks.insert(file["set"]["mark"].as_str().unwrap().to_owned()), "{}", file["set"]);
    }
}

#[test]
fn expansions_are_data_that_the_engine_does_not_name() {
    let sources =
        ["game", "rules", "simulate"].map(|part| files_under(&project(&format!("src/{part}"))));
    let tests = ["tests.rs", "testing.rs", "properties.rs", "random_rules.rs"];
    let is_test = |path: &std::path::PathBuf| tests.iter().any(|name| path.ends_with(name));
    for path in sources.iter().flatten().filter(|path| !is_test(path)) {
        let text = std::fs::read_to_string(path).unwrap().to_lowercase();
        let product = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let code: String = product.lines().filter(|line| !line.trim().starts_with("//")).collect();
        let code = code.replace("as well", "");
        // The river is a built-in terrain, which a mechanic may be about but the engine is not.
        let terrain = path.parent().unwrap().ends_with("game").then_some("river");
        let names = "queen princess chanchito acorn obelisk cathedral volcano ferry ferries dragon";
        for name in names.split(' ').chain(terrain) {
            assert!(!code.contains(name), "{} names {name}", path.display());
        }
        // These are short enough to hide in other words. A `builder` is also a thing in Rust.
        let names = "well siege darmstadt darmstadtium church watchtower fishermen hut sneznik trader \
                     wine grain cloth pig king robber mage witch magic abbot garden feud family flier \
                     forest stag sea herring lighthouse";
        for word in code.split(|letter: char| !letter.is_alphabetic()) {
            let is_named = names.split(' ').any(|name| name == word.trim_end_matches('s'));
            assert!(!is_named, "{} names {word}", path.display());
        }
    }
}
