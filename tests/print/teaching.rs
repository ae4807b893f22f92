//! What a beginner needs of the book, the examples and the cards.

use std::collections::BTreeMap;

use lopdf::content::{Content, Operation};

use crate::cards::{assert_text_stays_on_its_card, cards_of};
use crate::pdf::Pdf;
use crate::support::{Folder, project};
use crate::wording::{assert_says, bundled};
use crate::{print, set_with};

fn words(pdf: &Pdf) -> String {
    pdf.text().replace('\u{a0}', " ").replace(" .", ".").replace(" ,", ",")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part} in {rest}")).1
    });
}

struct Card {
    /// Without the foot.
    text: String,
    foot: String,
    /// Where its last line or tile ends, in millimetres from the top.
    bottom: f64,
    least_tile: f64,
}

fn cards(pdf: &Pdf) -> Vec<Card> {
    let mut all = Vec::new();
    for page in &pdf.pages {
        for cut in cards_of(page) {
            let texts = page.texts.iter().filter(|text| cut.contains(text.start));
            let (foot, body): (Vec<_>, Vec<_>) = texts.partition(|t| t.start.y > cut.y1 - 6.0);
            let joined = |texts: &[&crate::pdf::Text]| {
                texts.iter().map(|text| text.text.trim()).collect::<Vec<_>>().join(" ")
            };
            let tiles = || page.tiles.iter().filter(|tile| cut.contains(tile.cut.center()));
            let ends = body.iter().map(|text| text.start.y).chain(tiles().map(|tile| tile.cut.y1));
            all.extend((!body.is_empty()).then(|| Card {
                text: joined(&body),
                foot: joined(&foot),
                bottom: ends.fold(0.0, f64::max) - cut.y0,
                least_tile: tiles().map(|tile| tile.cut.width()).fold(f64::MAX, f64::min),
            }));
        }
    }
    all
}

#[test]
fn no_bundled_card_runs_on_stands_empty_or_repeats_another() {
    let mut faults = Vec::new();
    for entry in std::fs::read_dir(project("tilesets")).unwrap() {
        let set = entry.unwrap().file_name().into_string().unwrap();
        let pdf = bundled(&set, "cards");
        assert_text_stays_on_its_card(&pdf);
        assert!(!pdf.text().contains(['*', '{', '\\', '#', '\u{fffd}']), "{}", pdf.text());
        let source = std::fs::read_to_string(project(&format!("tilesets/{set}/{set}.toml")));
        let (cards, examples) = (cards(&pdf), source.unwrap().matches("[[example]]").count());
        let mut said = BTreeMap::new();
        for (index, card) in cards.iter().enumerate() {
            // Below the band, a card has room from 12 to 81 mm.
            if card.foot.contains('/') || card.bottom <= 35.0 {
                faults.push(format!("{set} runs on or stands empty: {}", card.text));
            }
            let is_example = index >= cards.len() - examples;
            let sentences = card.text.split(". ").filter(|one| one.len() > 40 && !is_example);
            for sentence in sentences {
                if *said.entry(sentence).or_insert(index) != index {
                    faults.push(format!("{set} repeats: {sentence}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

const THREE_RULES: &str = r#"
[[symbol]]
id = "well"
on = "road"
[[figure]]
id = "scout"
follower = false
[[rule]]
id = "wells"
when = "completed"
on = "road"
score = 1
per = "well"
[[rule]]
id = "digging"
when = "laid"
on = "tile with well"
score = 2
ruling = "Even the last tile earns {score}."
[[rule]]
id = "scouting"
when = "figure"
put = "scout"
onto = "field"
[[tile]]
id = "well"
edges = "FRFR"
symbols = ["well"]
"#;

#[test]
fn three_rules_take_about_four_cards_and_each_is_said_once() {
    let pdf = print(&set_with(THREE_RULES), "cards", "");
    assert!((3..=5).contains(&cards(&pdf).len()), "{}", pdf.text());
    let text = words(&pdf);
    assert_in_order(&text, &["Your turn", "When a tile with a well is laid, follow “Digging”."]);
    for once in ["the player scores 2 points", "Our ruling: Even the last tile earns 2.", "may put"]
    {
        assert_eq!(text.matches(once).count(), 1, "{once} in {text}");
    }
}

#[test]
fn a_brief_is_the_rules_line_in_the_turn_and_is_held_to_its_numbers() {
    let with = |brief: &str| {
        set_with(&THREE_RULES.replace("ruling =", &format!("brief = '{brief}'\nruling =")))
    };
    for part in ["cards", "rules"] {
        let text = words(&print(&with("Dig for {score}."), part, ""));
        assert_in_order(&text, &["Place a tile.", "Dig for 2.", "Place a figure"]);
    }
    let run = with("Dig for 7.").expect(1, &["check", "--strict", "mine.toml"]);
    assert_says(&run.stderr, &["wrong-number"], &[]);
}

#[test]
fn a_long_game_is_cropped_and_told_from_its_first_points_on_one_card() {
    let road = |x| format!("{{ tile = 'base/road', at = [{x}, 1] }}");
    let mut turns: Vec<String> = (1..8).map(road).collect();
    for x in 0..5 {
        turns.push(format!("{{ tile = 'base/city', at = [{x}, 2], rot = 180, on = 'city:S' }}"));
    }
    turns.push("{ tile = 'base/cities-opposite', at = [4, 3] }".into());
    let example = format!(
        "[[example]]\nid = 'long'\ntext = 'It has been a long game for both of the players.'\n\
         start = [{{ tile = 'base/road', at = [0, 1] }}]\nturns = [{}]",
        turns.join(",\n")
    );
    let cards = cards(&print(&set_with(&example), "cards", ""));
    let card = cards.last().unwrap();
    assert_in_order(&card.text, &["Long", "a long game", "The city is complete."]);
    assert!(!card.foot.contains('/'), "{}", card.foot);
    assert!((10.99..20.0).contains(&card.least_tile), "{}", card.least_tile);
}

#[test]
fn the_base_book_has_what_a_beginner_needs() {
    let parts = [
        "Carcassonne",
        "youngest player starts",
        "Take turns",
        "Lay him flat",
        "A road ends at a junction, a city gate or a cloister",
        "Roads, city walls and the edge of the map part one field",
        "Points at a glance In play",
        "Variants",
        "Picture key",
        "Not allowed. A field meets a city.",
    ];
    assert_in_order(&words(&bundled("base", "rules")), &parts);
}

#[test]
fn a_fan_book_names_the_game_and_marks_our_rulings() {
    let parts = [
        "for Carcassonne, by Chmura",
        "Our ruling: The owner",
        "or beyond one",
        "not their author",
    ];
    assert_in_order(&words(&bundled("royal-family", "rules")), &parts);
    let parts = ["Placing a figure", "four tiles meet", "Scoring", "16 in all"];
    assert_in_order(&words(&bundled("obelisk", "rules")), &parts);
}

#[test]
fn an_example_is_told_in_order_and_with_names() {
    let text = words(&bundled("chanchito", "rules"));
    let parts = [
        "Lady Carcas fed",
        "Example 1",
        "Blue lays a tile, puts Chanchito in the city and takes the acorn.",
        "Chanchito, for Blue: 1 city × 3 = 3",
        "Red moves Chanchito along the arrow and takes the acorn from Blue.",
        "Example 2",
    ];
    assert_in_order(&text, &parts);
    let told = Folder::new().expect(0, &["score", "chanchito", "--example", "moving-on"]).stdout;
    assert_in_order(&told, &["1 city × 3", "Chanchito moves", "Red takes the acorn"]);
    let text = words(&bundled("royal-family", "rules"));
    assert_says(&text, &["Blue lays a tile with the Princess and sends Red’s meeple home."], &[]);
}

#[test]
fn nobody_seems_to_move_twice_running() {
    let text = words(&bundled("base", "rules"));
    let parts = [
        "A road The junction",
        "Red lays a tile and",
        "Blue lays a tile.",
        "Red lays a tile. The road",
    ];
    assert_in_order(text.split("Example 4").next().unwrap(), &parts);
}

#[test]
fn a_tied_feature_is_outlined_in_both_colours() {
    let folder = Folder::new();
    folder.expect(0, &["render", "base", "--format", "svg", "--theme", "line"]);
    let colours = |example: &str| {
        let picture = folder.text(&format!("out/base/examples/{example}.svg"));
        let dashed = picture
            .split('<')
            .filter(|tag| tag.contains("dasharray") && tag.contains("width=\"3\""));
        let strokes = dashed.filter_map(|tag| Some(tag.split_once("stroke=\"")?.1[..7].to_owned()));
        strokes.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((colours("city"), colours("shared-city")), (1, 2));
}

#[test]
fn cards_in_the_line_theme_have_no_coloured_ground() {
    let folder = set_with(THREE_RULES);
    let has_parchment = |flags| {
        let pdf = print(&folder, "cards", flags);
        let streams = pdf.file.objects.values().filter_map(|object| object.as_stream().ok());
        let drawings = streams.filter(|stream| !stream.dict.has(b"Width"));
        let contents =
            drawings.filter_map(|stream| Content::decode(&stream.get_plain_content().ok()?).ok());
        let mut fills =
            contents.flat_map(|content| content.operations).filter(|step| step.operator == "rg");
        let bytes = |fill: &Operation| -> Vec<f32> {
            fill.operands.iter().map(|share| (share.as_float().unwrap() * 255.0).round()).collect()
        };
        fills.any(|fill| bytes(&fill) == [253.0, 249.0, 238.0])
    };
    assert_eq!((has_parchment(""), has_parchment("--theme line")), (true, false));
}

#[test]
fn a_figure_in_a_colour_is_named_on_the_index_page() {
    let example = "[[example]]\nid = 'e'\ntext = 'A :meeple#2060c0: waits.'\n\
                   start = [{ tile = 'base/road', at = [0, 0] }]";
    let folder = set_with(example);
    folder.expect(0, &["build", "mine.toml", "--dpi", "30"]);
    assert_says(&folder.text("out/mine/index.html"), &["A Meeple waits."], &["#2060c0"]);
}

#[test]
fn a_payment_names_its_cause_once_and_says_that_a_tie_pays_each() {
    let text = words(&bundled("inns-and-cathedrals", "rules"));
    let said =
        ["Road with an inn, for Red: 4 tiles", "City with a cathedral, unfinished, for Blue"];
    assert_says(&text, &said, &["(Road with an inn)"]);
    assert_says(&words(&bundled("base", "rules")), &["City, for Red & Blue each: (5 tiles"], &[]);
}

#[test]
fn an_expansions_card_lists_its_own_points_and_marks_those_that_are_added() {
    let text = words(&bundled("forests", "cards"));
    assert_says(&text, &["Forest 2 per tile 1 per tile", "Stags +3 per"], &["per pennant"]);
    assert_says(&words(&bundled("fish-huts", "cards")), &["Fish hut 7", "The catch +2"], &[]);
}

#[test]
fn a_long_scoring_table_stays_in_one_column() {
    let pdf = bundled("traders-and-builders", "rules");
    let has =
        |page: &&crate::pdf::Page| page.texts.iter().any(|text| text.text.trim() == "Cloister");
    let texts = &pdf.pages.iter().find(has).unwrap().texts;
    let last = |words: &str| texts.iter().rfind(|text| text.text.trim() == words).unwrap().start;
    let (top, bottom) = (last("Cloister"), last("A farm with a pig"));
    assert!((top.x - bottom.x).abs() < 0.1 && top.y < bottom.y, "{top:?} {bottom:?}");
}
