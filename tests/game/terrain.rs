use crate::entry;
use crate::support::{Folder, project};

fn terrain() -> String {
    std::fs::read_to_string(project("tests/game/sets/terrain.toml")).unwrap()
}

#[test]
fn declared_terrain_places_and_maps_score_as_worked_out() {
    let folder = Folder::new();
    folder.write("set.toml", terrain());
    let said = folder.expect(0, &["score", "set.toml"]).stdout;
    assert!(said.contains("Red's meeple goes on the forest at [0, -1]."), "{said}");
    assert!(said.contains("Red, forest: 2 tiles × 3 = 6"), "{said}");
}

#[test]
fn each_slip_is_reported_with_its_cause() {
    let slips = [
        (r#"letter = "G""#, r#"letter = "T""#, "`forest` of `terrain` has the letter T too"),
        (r#"letter = "G""#, r#"letter = "W""#, "stands for river"),
        (r#"look = "forest""#, r#"look = "railway""#, "does not suit the form `area`"),
        (r#"kind = "hut""#, r#"kind = "hat""#, "Did you mean `hut`?"),
        (r#"edges = "TFFF""#, r#"edges = "XFFF""#, "needs a [[terrain]]"),
        (r#"[".x.", ".o."]"#, r#"[".x.", ".o"]"#, "row 2 is 2 long"),
        (r#"[".x.", ".o."]"#, r#"[".x.", "..."]"#, "where the tile itself lies"),
        (r#", { sides = "NNE" }"#, "", "no city has NNE"),
        (r#"at = [0, -2] }"#, r#"at = [0, -2], on = "precinct" }"#, "no meeple may stand on"),
        (r#"at = [1, 0], on = "cloister""#, "at = [0, 1]", "a city that is printed on the map"),
        (r#"at = [1, 0], on = "cloister""#, "at = [1, 1]", "off the map"),
        (r#"meets = ["road", "field"]"#, r#"meets = "road""#, "side is a gate"),
    ];
    for (right, wrong, cause) in slips {
        let folder = Folder::new();
        folder.write("set.toml", terrain().replacen(right, wrong, 1));
        let said = folder.expect(1, &["check", "set.toml"]).stderr;
        assert!(said.contains(cause) && said.matches("error[").count() == 1, "{wrong}: {said}");
    }
}

#[test]
fn the_bundled_terrains_get_finished_about_as_often_as_cities() {
    for (set, kinds) in [("forests", &["forest"][..]), ("coast", &["sea", "lighthouse"])] {
        let report = Folder::new().expect(0, &["simulate", set, "--games", "24", "--json"]).json();
        let with = &report["with"];
        let share =
            |kind| entry(&with["finished"], "feature", kind)["share"]["mean"].as_f64().unwrap();
        for &kind in kinds {
            assert!(share(kind) > 0.7 * share("city"), "{kind}: {}", with["finished"]);
        }
        assert!(with["tiles_set_aside"]["mean"].as_f64().unwrap() < 0.5);
        assert!(with["rules"][0]["share_of_games"]["mean"].as_f64().unwrap() > 0.7);
    }
}

#[test]
fn the_gaps_beside_a_terrain_that_nothing_fits_are_counted() {
    let said = Folder::new().expect(0, &["check", "forests"]).stderr;
    assert!(said.contains("with one forest side, no tile fits 18, such as TRFF, TFFR"), "{said}");
}
