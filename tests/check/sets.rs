//! Sets that require, include and borrow from others, and how SET is found.

use crate::support::{Folder, files_under};
use crate::{errors, said};

const WELL: &str = "[[symbol]]\nid = \"well\"\nscenery = true\n";
const LANE: &str = "[[tile]]\nid = \"lane\"\nedges = \"FRFR\"\nsymbols = [\"well\"]\n";

fn set(id: &str, rest: &str) -> String {
    format!("format = 1\n[set]\nid = \"{id}\"\n{rest}")
}

#[test]
fn a_set_that_is_required_by_two_paths_is_read_once() {
    let folder = Folder::new();
    folder.write("lib/wells.toml", set("wells", WELL));
    folder.write(
        "lib/lanes/lanes.toml",
        set("lanes", &format!("requires = \"../wells.toml\"\n{LANE}")),
    );
    folder.write(
        "a.toml",
        set("a", &format!("requires = ['lib\\lanes', './lib/wells.toml']\n{LANE}")),
    );
    folder.expect(0, &["check", "a.toml"]);
}

#[test]
fn a_cycle_names_its_sets() {
    let folder = Folder::new();
    for (id, next) in [("a", "b"), ("b", "c"), ("c", "a")] {
        folder.write(&format!("{id}.toml"), set(id, &format!("requires = [\"{next}.toml\"]")));
    }
    let found = errors(&folder, "a.toml");
    assert_eq!(
        (found.len(), &found[0]["file"], &found[0]["line"]),
        (1, &"c.toml".into(), &4.into())
    );
    assert!(said(&found[0]).contains("a -> b -> c -> a"));
}

#[test]
fn a_symbol_defined_twice_is_the_same_error_in_any_order() {
    let folder = Folder::new();
    folder.write("b.toml", set("b", WELL)).write("c.toml", set("c", &format!("{WELL}{LANE}")));
    let found = ["[\"b.toml\", \"c.toml\"]", "[\"c.toml\", \"b.toml\"]"].map(|names| {
        errors(folder.write("a.toml", set("a", &format!("requires = {names}"))), "a.toml")
    });
    assert_eq!(found[0], found[1]);
    assert_eq!(found[0].len(), 1);
    assert_eq!(found[0][0]["message"], "the symbol `well` is already defined in b.toml, line 5");
}

#[test]
fn a_set_does_not_see_the_symbols_of_one_that_it_does_not_require() {
    let folder = Folder::new();
    folder.write("b.toml", set("b", WELL)).write("c.toml", set("c", LANE));
    folder.write("a.toml", set("a", "requires = [\"b.toml\", \"c.toml\"]"));
    assert_eq!(errors(&folder, "a.toml")[0]["code"], "unknown-symbol");
}

#[test]
fn a_borrowed_symbol_counts_only_when_its_set_is_in_play() {
    let game = |requires: &str, points: u32| {
        set(
            "a",
            &format!(
                r#"requires = [{requires}]
            borrows = ["inns-and-cathedrals/inn"]
            [[tile]]
            id = "end"
            count = 2
            edges = "FRFF"
            road = [{{ sides = "E", symbols = ["inn"] }}]
            [[example]]
            id = "road"
            start = [{{ tile = "end", at = [0, 0] }}]
            turns = [{{ tile = "end", at = [1, 0], rot = 180, on = "road:W" }}]
            expect = {{ red = {points} }}"#
            ),
        )
    };
    let folder = Folder::new();
    folder.write("a.toml", game("", 2)).expect(0, &["check", "a.toml", "--strict"]);
    folder
        .write("a.toml", game("\"inns-and-cathedrals\"", 4))
        .expect(0, &["check", "a.toml", "--strict"]);
}

#[test]
fn included_tiles_are_the_sets_own_with_their_new_counts() {
    let folder = Folder::new();
    let include = "[[include]]\nset = \"base\"\ntiles = [\"cloister\", \"city-road\"]\ncounts = { cloister = 10 }";
    folder.write("a.toml", set("a", include));
    assert!(
        folder
            .expect(0, &["check", "a.toml", "--strict"])
            .stdout
            .starts_with("a: 14 tiles of 2 kinds")
    );
    folder.expect(0, &["render", "a.toml", "--format", "svg"]);
    let drawn = ["base+city-road", "base+cloister"]
        .map(|stem| folder.path(&format!("out/a/svg/{stem}.svg")));
    assert_eq!(files_under(&folder.path("out/a/svg")), drawn);
}

#[test]
fn a_set_may_have_a_bundled_sets_id() {
    let folder = Folder::new();
    folder.write("a.toml", set("river", "requires = [\"river\"]")).write("b.toml", set("base", ""));
    folder.expect(0, &["check", "a.toml", "b.toml", "--strict"]);
}

#[test]
fn what_a_required_set_borrows_is_never_blamed_on_its_file() {
    let folder = Folder::new();
    folder
        .write("a.toml", set("dragon", "requires = [\"river-2\"]"))
        .expect(0, &["check", "a.toml"]);
    folder.write("a.toml", set("a", "requires = [\"river-2\"]\n[[symbol]]\nid = \"inn\""));
    let found = errors(&folder, "a.toml");
    assert_eq!(
        (found.len(), &found[0]["file"], &found[0]["line"]),
        (1, &"a.toml".into(), &6.into())
    );
}

#[test]
fn a_folder_means_the_one_set_in_it() {
    let folder = Folder::new();
    folder.write("mine/a.toml", set("a", "")).write("mine/theme.toml", "[colours]\n");
    assert!(folder.expect(0, &["check", "mine"]).stdout.starts_with("a:"));
    folder.write("mine/b.toml", set("b", ""));
    assert!(folder.expect(2, &["check", "mine"]).stderr.contains("a.toml or b.toml"));
    folder.write("mine/mine.toml", set("mine", ""));
    assert!(folder.expect(0, &["check", "mine"]).stdout.starts_with("mine:"));
    folder.write("base/notes.txt", "");
    assert!(folder.expect(0, &["check", "base"]).stdout.starts_with("base: 72 tiles of 24 kinds"));
}
