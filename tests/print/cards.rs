//! Rule cards and the rule book.

use kurbo::Rect;

use crate::pdf::Pdf;
use crate::support::project;
use crate::{gates, print, set_with};

pub const PANGRAMS: [&str; 4] = [
    "Příšerně žluťoučký kůň úpěl ďábelské ódy.",
    "Zwölf Boxkämpfer jagen Viktor quer über den großen Deich.",
    "Pchnąć w tę łódź jeża lub ośm skrzyń fig.",
    "Съешь же ещё этих мягких французских булок.",
];

const SMALL_CITY: &str = r#"
[[tile]]
id = "cap"
edges = "CFFF"
count = 2
[[example]]
id = "town"
title = "A town"
players = ["red"]
start = [{ tile = "cap", at = [0, 0] }]
turns = [{ tile = "cap", at = [0, -1], rot = 180, on = "city:S" }]
"#;

pub fn rule(title: &str, text: &str) -> String {
    format!("[[rule]]\nid = \"house\"\ntitle = '{title}'\ntext = '''\n{text}'''\n")
}

/// Where the cards of a page are cut.
pub fn cards_of(page: &crate::pdf::Page) -> Vec<Rect> {
    let marks = page.crop_marks();
    let cuts = |axis: fn(kurbo::Point) -> f64| {
        let along = marks.iter().filter(|mark| (axis(mark.p0) - axis(mark.p1)).abs() < 0.01);
        let mut cuts: Vec<f64> = along.map(|mark| axis(mark.p0)).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        cuts
    };
    let (xs, ys) = (cuts(|p| p.x), cuts(|p| p.y));
    ys.windows(2).flat_map(|y| xs.windows(2).map(|x| Rect::new(x[0], y[0], x[1], y[1]))).collect()
}

#[track_caller]
pub fn assert_text_stays_on_its_card(pdf: &Pdf) {
    for page in &pdf.pages {
        let cards = cards_of(page);
        for card in &cards {
            assert!(
                (card.size().min_side() - 63.0).abs() + (card.size().max_side() - 88.0).abs()
                    < 0.01
            );
        }
        for text in page.texts.iter().filter(|text| text.start.y < page.size.height - 12.0) {
            let holds = |card: &Rect| {
                card.inset(-3.0).contains(text.start) && card.inset(-3.0).contains(text.end)
            };
            assert!(cards.iter().any(holds), "{}", text.text);
            assert!(text.points > 7.99, "{}", text.text);
        }
    }
}

#[test]
fn a_set_of_tiles_alone_gets_the_turn_the_scoring_and_a_book() {
    let folder = set_with(&gates(3));
    let cards = print(&folder, "cards", "").text();
    for words in
        ["Your turn", "Place a tile.", "2 per pennant", "3 per complete city", "Not for sale"]
    {
        assert!(cards.contains(words), "{words} in {cards}");
    }
    let book = print(&folder, "rules", "").text();
    let order = [
        "Contents 3 tiles",
        "Preparation",
        "Your turn",
        "Place a figure",
        "Points at a glance",
        "Tile distribution × 3",
        "Credits",
    ];
    let places = order.map(|words| book.find(words).unwrap_or_else(|| panic!("{words} in {book}")));
    assert!(places.is_sorted(), "{book}");
}

#[test]
fn an_example_shows_the_engines_sum() {
    for part in ["cards", "rules"] {
        let text = print(&set_with(SMALL_CITY), part, "").text();
        assert!(
            text.contains(
                "puts a meeple in the city. The city is complete. City, for Red: 2 tiles × 2 = 4"
            ),
            "{text}"
        );
    }
}

#[test]
fn long_text_flows_on_and_loses_nothing() {
    let words: Vec<String> = (0..900).map(|n| format!("word{n}")).collect();
    let (first, rest) = words.split_at(500);
    let text = format!(
        "{}\n\n{}\n\n| a | b |\n|-|-|\n| {} | x |",
        first.join(" "),
        "z".repeat(200),
        rest.join(" ")
    );
    let folder = set_with(&format!(
        "name = '{}'\n{}",
        "Long name ".repeat(9),
        rule(&"Long title ".repeat(9), &text)
    ));
    for (part, flags) in
        [("cards", ""), ("cards", "--paper letter"), ("rules", ""), ("rules", "--paper 100x150")]
    {
        let pdf = print(&folder, part, flags);
        let printed = pdf.text();
        let found: Vec<&str> = printed.split(' ').filter(|word| word.starts_with("word")).collect();
        assert_eq!(found, words, "{part} {flags}");
        assert_eq!(
            printed.split(' ').filter(|w| w.chars().all(|c| c == 'z')).map(str::len).sum::<usize>(),
            200
        );
        if part == "cards" {
            assert_text_stays_on_its_card(&pdf);
        }
        for page in &pdf.pages {
            assert!(
                page.texts.iter().all(|text| page.size.to_rect().inset(-4.9).contains(text.end))
            );
        }
    }
}

#[test]
fn an_authors_text_stays_text() {
    let text = "<!-- open\n\n# Not a card\n\n```\n{{{{ set.id }}}} and :pennant: **bold**";
    let pdf = print(&set_with(&rule("*Stars* | <b> [x](y) {{.wide}}", text)), "cards", "");
    let wanted = "*Stars* | <b> [x](y) {.wide} <!– open Not a card ``` {{ set.id }} and bold";
    assert!(pdf.text().contains(wanted), "{}", pdf.text());
}

#[test]
fn four_languages_can_be_copied_out() {
    let text = print(&set_with(&rule("Řád", &PANGRAMS.join("\n\n"))), "rules", "").text();
    for pangram in PANGRAMS {
        assert!(text.contains(pangram), "{pangram} in {text}");
    }
}

#[test]
fn no_english_is_left_when_every_label_is_translated() {
    let bundled = std::fs::read_to_string(project("templates/print/labels/en.txt")).unwrap();
    let mut labels =
        String::from("language = 'uk'\nname = 'Я'\n[labels]\nplayer_red = 'Я'\nset_base = 'Я'\n");
    for (key, english) in bundled.lines().filter_map(|line| line.split_once(" = ")) {
        let names: String = english
            .split('|')
            .next()
            .unwrap()
            .split_inclusive('}')
            .filter_map(|part| Some(&part[part.find('{')?..]))
            .collect();
        labels += &format!("{key} = 'Я {names}'\n");
    }
    for rule in ["road", "city", "cloister", "farm"] {
        labels += &format!("rule_{rule} = 'Я'\n");
    }
    let figure = "[[figure]]\nid = 'ja'\nname = 'Я'\n";
    let folder = set_with(&format!("{labels}{figure}{}", SMALL_CITY.replace("A town", "Я")));
    for part in ["tiles", "figures", "cards", "rules"] {
        let text = print(&folder, part, "--backs duplex").text();
        assert!(!text.contains(|c: char| c.is_ascii_alphabetic()), "{part}: {text}");
    }
}

#[test]
fn naming_the_language_is_enough_for_a_bundled_one() {
    let folder =
        set_with(&format!("language = 'ru'\nname = 'Я'\n{}", SMALL_CITY.replace("A town", "Я")));
    for part in ["tiles", "cards", "rules"] {
        let text = print(&folder, part, "--backs fold").text();
        assert!(!text.contains(|c: char| c.is_ascii_alphabetic()), "{part}: {text}");
    }
}

#[test]
fn an_optional_section_never_takes_another_card() {
    let folder = set_with("[templates]\ncards = 'cards.md'");
    let long = "long ".repeat(400);
    folder
        .write("cards.md", format!("# A\n### B {{.optional}}\n{long}\n### C {{.optional}}\nshort"));
    assert!(print(&folder, "cards", "").text().starts_with("A C short Mine 100 mm"));
}

#[test]
fn a_label_takes_the_plural_of_its_language() {
    for (count, wanted) in [(21, "21 тайл "), (22, "22 тайла "), (12, "12 тайлов ")]
    {
        let labels = "language = 'ru'\n[labels]\ncount_tile = '{n} тайл|{n} тайла|{n} тайлов'";
        let text = print(&set_with(&format!("{labels}\n{}", gates(count))), "rules", "").text();
        assert!(text.contains(wanted), "{text}");
    }
}

#[test]
fn a_set_can_bring_its_own_template_and_font() {
    let folder = set_with(&format!(
        "[templates]\ncards = 'cards.md'\n[font]\nregular = 'own.ttf'\n{}",
        gates(4)
    ));
    folder.write("own.ttf", std::fs::read(project("templates/fonts/Alegreya-Italic.ttf")).unwrap());
    folder.write(
        "cards.md",
        "{% for n in range(2) %}\n# Card {{ n }}\n{{ set.tiles }}\n\n![](tile:gate)\n{% endfor %}",
    );
    let pdf = print(&folder, "cards", "");
    assert!(pdf.text().starts_with("Card 0 4 tiles Mine Card 1 4 tiles"), "{}", pdf.text());
    assert_eq!((cards_of(&pdf.pages[0]).len(), pdf.pages[0].pictures), (2, 2));
    let objects = format!("{:?}", pdf.file.objects);
    assert!(objects.contains("+Alegreya-Italic") && !objects.contains("+Alegreya-Regular"));
}

const SHRINE: &str = r#"
[[place]]
id = "shrine"
area = "diagonals"
text = "Pilgrims come from afar."
[[bag]]
id = "alms"
holds = [2, 1, 1, 1, 2, 2, 5]
[[rule]]
id = "pilgrims"
when = "completed"
on = "shrine"
score = 2
per = "tile with road in diagonals"
text = "{rule} So it is written."
[[rule]]
id = "toll"
when = "completed"
on = "road"
score = 3
[[rule]]
id = "begging"
when = "turn-end"
roll = "alms"
score = 1
per = "roll"
[[tile]]
id = "shrine"
edges = "FFFF"
feature = [{ kind = "shrine" }]
"#;

#[test]
fn a_place_has_a_card_and_the_contents_say_what_a_bag_holds() {
    let folder = set_with(SHRINE);
    folder.expect(0, &["check", "--strict", "mine.toml"]);
    let cards = print(&folder, "cards", "");
    assert_text_stays_on_its_card(&cards);
    assert!(cards.text().contains("Shrine Pilgrims come from afar."), "{}", cards.text());
    let book = print(&folder, "rules", "").text().replace('\u{a0}', " ");
    for words in [
        "Alms. It holds the numbers 1 (× 3), 2 (× 3), 5.",
        "Shrine. Pilgrims come from afar.",
        "Pilgrims 2 for each tile with a road",
        "Toll +3",
    ] {
        assert!(book.contains(words), "{words} in {book}");
    }
}

#[test]
fn a_fault_in_the_text_of_a_place_or_in_a_diagram_is_reported() {
    for (text, said) in [(":pilgrim:", "no symbol or figure"), ("![](area:xo/x)", "no picture")] {
        let folder = set_with(&SHRINE.replace("from afar", text));
        let run = folder.expect(1, &["check", "mine.toml"]);
        assert!(run.stderr.contains(said), "{}", run.stderr);
    }
}

#[test]
fn a_sum_that_the_author_worked_out_is_marked_as_not_played() {
    let sum =
        "unplayed = [{ rule = \"house\", player = \"red\", points = 6, sum = \"2 gates × 3\" }]";
    let folder = set_with(&format!("{}{SMALL_CITY}{sum}", rule("Gates", "Each gate pays.")));
    for part in ["cards", "rules"] {
        let text = print(&folder, part, "").text();
        assert!(text.contains("(not played) 2 gates × 3 = 6"), "{text}");
    }
}
