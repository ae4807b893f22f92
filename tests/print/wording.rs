//! What the cards and the rule book say, and where they say it.

use crate::cards::rule;
use crate::pdf::{Pdf, Text};
use crate::support::Folder;
use crate::{gates, print, set_with};

pub fn bundled(set: &str, part: &str) -> Pdf {
    let folder = Folder::new();
    folder.expect(0, &["print", set, "--only", part]);
    Pdf::read(&folder.bytes(&format!("out/{set}/{part}.pdf")))
}

#[track_caller]
pub fn assert_says(text: &str, said: &[&str], unsaid: &[&str]) {
    said.iter().for_each(|words| assert!(text.contains(words), "no {words} in {text}"));
    unsaid.iter().for_each(|words| assert!(!text.contains(words), "{words} in {text}"));
}

#[test]
fn the_base_book_names_the_start_tile_and_counts_the_scoring_meeple() {
    let text = bundled("base", "rules").text();
    assert_says(&text, &["× 4 Start tile", "8 for each player"], &["dark back"]);
    assert_eq!(text.matches("Start tile").count(), 1);
}

#[test]
fn included_tiles_bring_their_symbols_and_rules_but_not_their_whole_set() {
    let book = |set: &str, tile: &str| {
        let include = format!("[[include]]\nset = '{set}'\ntiles = ['{tile}']");
        print(&set_with(&include), "rules", "").text()
    };
    assert_says(
        &book("inns-and-cathedrals", "cathedral"),
        &["It counts for its whole city", "Two cathedrals count", "only these figures: Big meeple"],
        &["It belongs to the road", "Road with an inn"],
    );
    let royal = book("royal-family", "king-across");
    assert_says(&royal, &["You also need The Base Game Preparation", "Royal meeting"], &["lay a"]);
    let whole = print(&set_with("requires = ['dragon']"), "rules", "").text();
    assert_says(&whole, &["The Base Game The Dragon"], &["only these", "volcano"]);
}

#[test]
fn an_included_rule_keeps_its_tile_pictures() {
    let folder = set_with("[[include]]\nset = 'other.toml'");
    let rule = rule("Gates", "Before ![](tile:gate) ![](example:gone) after");
    folder.write("other.toml", format!("format = 1\n[set]\nid = 'other'\n{rule}{}", gates(1)));
    assert_says(&print(&folder, "rules", "").text(), &["Before after", "Game Preparation"], &[]);
}

#[test]
fn a_language_without_labels_is_a_warning() {
    for (rest, help) in [
        ("language = 'cz'", Some("`cs`")),
        ("language = 'fr'", Some("[labels]")),
        ("language = 'fr'\n[labels]\nturn = 'Votre tour'", None),
        ("language = 'en-GB'", None),
        ("language = 'de-AT'", None),
    ] {
        let report = set_with(rest).expect(0, &["check", "mine.toml", "--json"]).json();
        let faults = report["diagnostics"].as_array().unwrap();
        let fault = faults.iter().find(|fault| fault["code"] == "bad-label");
        assert_eq!(fault.is_some(), help.is_some(), "{rest}");
        if let Some((fault, help)) = fault.zip(help) {
            assert!(fault["help"].as_str().unwrap().contains(help) && fault["line"] == 4);
        }
    }
}

#[test]
fn an_asterisk_in_a_product_is_printed() {
    let text = rule("A", "Score 2*3*4, (1+2)*3*(4) or 2 * 3 * 4, *not* `5*6`.");
    let text = print(&set_with(&text), "rules", "").text();
    assert_says(&text, &["Score 2*3*4, (1+2)*3*(4) or 2 * 3 * 4, not 5*6."], &[]);
}

#[test]
fn a_symbol_is_shown_on_a_drawn_tile_rather_than_a_painted_one() {
    let folder = set_with(
        "[templates]\ncards = 'cards.md'\n[[symbol]]\nid = 'well'\non = 'tile'\n\
         [[tile]]\nid = 'painted'\nedges = 'FFFF'\nsymbols = ['well']\nart = 'art.svg'\n\
         [[tile]]\nid = 'drawn'\nedges = 'FRFR'\nsymbols = ['well']",
    );
    let art = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='4'/></svg>";
    folder.write("art.svg", art).write("cards.md", "# A\n`{{ symbols[0].tile }}`");
    assert_says(&print(&folder, "cards", "").text(), &["tile:drawn"], &[]);
}

#[test]
fn a_rule_that_fits_on_a_card_is_not_parted() {
    let folder = set_with("[templates]\ncards = 'cards.md'");
    let words = |word: &str| format!("{word} ").repeat(100);
    folder.write("cards.md", format!("# T\n### A\n{}\n### B\n{}", words("first"), words("later")));
    assert_says(&print(&folder, "cards", "").text(), &["first Mine B later"], &["1/2"]);
}

#[test]
fn a_rule_about_two_pieces_is_on_the_rules_card_alone() {
    assert_eq!(bundled("ferries", "cards").text().matches("When you lay a lake").count(), 1);
}

#[test]
fn the_whole_royal_family_fits_on_one_card() {
    assert_eq!(bundled("royal-family", "cards").text().matches("The whole family").count(), 1);
}

#[test]
fn the_scoring_table_is_in_the_column_of_its_heading() {
    for set in ["river", "obelisk", "dragon"] {
        let pdf = bundled(set, "rules");
        let texts: Vec<&Text> = pdf.pages.iter().flat_map(|page| &page.texts).collect();
        let heading = texts.iter().position(|text| text.text == "Points at a glance").unwrap();
        let row = texts[heading..].iter().find(|text| text.text == "Cloister").unwrap();
        let apart = row.start - texts[heading].start;
        assert!(apart.x.abs() < 5.0 && apart.y > 0.0, "{set}: {apart:?}");
    }
}

fn book_says(rest: &str, said: &[&str], unsaid: &[&str]) {
    let text = print(&set_with(rest), "rules", "").text();
    assert_says(&text.split_whitespace().collect::<Vec<_>>().join(" "), said, unsaid);
}

#[test]
fn a_terrain_says_who_may_claim_it_and_what_it_meets() {
    let wall = |keys: &str| {
        format!(
            "[[tile]]\nid = 't'\nedges = 'AFFF'\n[[terrain]]\nid = 'wall'\nletter = 'A'\nform = 'line'\n{keys}"
        )
    };
    book_says(&wall(""), &["No follower may claim a wall."], &["lie against"]);
    let paid = "[[rule]]\nid = 'pay'\nwhen = 'completed'\non = 'wall'\nscore = 1";
    book_says(&wall(paid), &["A follower may claim a wall that has none yet."], &["No follower"]);
    book_says(
        &wall("text = 'It is old.'\nmeets = ['road', 'city']\nmeeting = 'joins'"),
        &["It is old.", "against a road, and the two are then one", "against a city, and both end"],
        &["may claim"],
    );
}

#[test]
fn a_draw_from_a_bag_is_no_roll_and_a_pile_is_told_once() {
    let flock = "[[figure]]\nid = 'lamb'\nneutral = true\ntoken = true\ncount = 9\n\
        [[bag]]\nid = 'flock'\nholds = [1, 3]\n\
        [[rule]]\nid = 'graze'\nwhen = 'laid'\non = 'field'\nroll = 'flock'\nput = 'lamb'\nper = 'roll'\n\
        [[rule]]\nid = 'luck'\nwhen = 'turn-end'\nif = 'roll is 1'\nscore = 1\n\
        [[example]]\nid = 'three'\nstart = [{ tile = 'base/cloister', at = [0, 0] }]\n\
        turns = [{ tile = 'base/cloister', at = [1, 0], choices = [{ roll = 3 }] }]";
    let said = ["(× the number drawn)", "the number drawn is exactly 1", "in the field (× 3)."];
    book_says(flock, &said, &["roll"]);
}

#[test]
fn a_list_of_points_goes_on_and_a_strength_counts_on_the_feature() {
    let rules = "[[rule]]\nid = 'big'\nwhen = 'completed'\non = 'city'\nscore = [1, 5]\nper = 'pennant'\n\
        [[rule]]\nid = 'rank'\non = 'follower'\nstrength = 1\nper = 'pennant'";
    let said = ["1 for 1 pennant", "5 for at least 2", "A follower on a feature counts as 1"];
    book_says(rules, &said, &["at least 1"]);
}
