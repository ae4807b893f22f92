//! `bastide build`.

use crate::support::Folder;
use crate::{SET, contents, folder_with};

#[test]
fn one_command_makes_the_whole_kit_and_says_what_to_open() {
    let folder = folder_with(SET);
    let run = folder.expect(0, &["build", "set.toml"]);
    let names: Vec<String> =
        contents(&folder, "out/lanes").into_iter().map(|(name, _)| name).collect();
    let page = folder.text("out/lanes/index.html");
    for shown in [
        "tiles.pdf",
        "cards.pdf",
        "rules.pdf",
        "png/gate.png",
        "png/priory.png",
        "examples/two-gates.png",
    ] {
        assert!(names.contains(&shown.to_owned()) && page.contains(shown), "{shown} in {names:?}");
    }
    assert!(names.contains(&"svg/gate.svg".to_owned()));
    assert!(page.contains("(2 tiles + 2 pennants) × 2 = 8"), "{page}");
    assert!(
        run.stdout.contains("3 tiles on 1 page") && run.stdout.contains("index.html"),
        "{}",
        run.stdout
    );
}

#[test]
fn without_a_set_it_builds_every_bundled_one() {
    let folder = Folder::new();
    let run = folder.expect(0, &["build", "--format", "svg"]);
    assert_eq!(run.stderr, "");
    let overview = folder.text("out/index.html");
    for folder_of_set in std::fs::read_dir(crate::support::project("tilesets")).unwrap() {
        let set = folder_of_set.unwrap().file_name().into_string().unwrap();
        assert!(overview.contains(&format!("{set}/index.html")));
        assert!(folder.bytes(&format!("out/{set}/cards.pdf")).starts_with(b"%PDF"));
    }
    assert_eq!(contents(&folder, "out/base/svg").len(), 24);
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_threads() {
    let folder = folder_with(SET);
    folder.expect(0, &["build", "set.toml", "-o", "one", "--jobs", "1"]);
    folder.expect(0, &["build", "set.toml", "-o", "many", "--jobs", "8"]);
    for ((name, one), (_, many)) in
        contents(&folder, "one").into_iter().zip(contents(&folder, "many"))
    {
        assert!(one == many, "{name} differs");
    }
}

#[test]
fn an_authors_words_stay_text() {
    let words = "<script>a & b</script>";
    let set = SET.replace(
        "id = \"lanes\"",
        &format!("id = \"lanes\"\nname = \"{words}\"\nsummary = \"{words}\""),
    );
    let folder = folder_with(&set.replace("players =", &format!("title = \"{words}\"\nplayers =")));
    folder.expect(0, &["build", "set.toml"]);
    let page = folder.text("out/lanes/index.html");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;a &amp; b"));
    let svg = folder.text("out/lanes/examples/two-gates.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(
        document.descendants().find(|node| node.has_tag_name("title")).unwrap().text(),
        Some(words)
    );
}

#[test]
fn a_sets_page_names_its_inline_pictures_and_explains_its_examples() {
    let set = SET
        .replace("id = \"lanes\"", "id = \"lanes\"\nsummary = \"Each :pennant: counts.\"")
        .replace("players =", "text = \"The *red* :meeple: goes home.\"\nplayers =");
    let folder = folder_with(&set);
    folder.expect(0, &["build", "set.toml", "--format", "svg"]);
    let page = folder.text("out/lanes/index.html").to_lowercase();
    for sentence in ["each pennant counts.", "the red meeple goes home."] {
        assert!(page.contains(sentence), "{page}");
    }
}

#[test]
fn one_wrong_set_among_several_stops_them_all() {
    let folder = folder_with(SET);
    folder.write("wrong.toml", SET.replace("CRFR", "CRF"));
    folder.expect(1, &["build", "set.toml", "wrong.toml"]);
    assert!(folder.expect(2, &["build", "set.toml", "set.toml"]).stderr.contains("`lanes`"));
    assert!(!folder.path("out").exists());
}

#[test]
fn quiet_prints_nothing_and_pipes_get_no_colour() {
    let folder = folder_with(SET);
    assert_eq!(folder.expect(0, &["render", "set.toml", "--format", "svg", "--quiet"]).stdout, "");
    assert!(!folder.expect(0, &["build", "set.toml", "--format", "svg"]).stdout.contains('\x1b'));
}
