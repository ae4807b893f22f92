//! Ids, names and labels come out as they were written.

use crate::cards::rule;
use crate::wording::assert_says;
use crate::{gates, print, set_with};

const IDS: [&str; 12] = [
    "old well",
    "st.john",
    "o'neil",
    "no#1",
    "a#aa0000",
    "_x_",
    "a--b...c",
    "[x](y)",
    "r&amp;d",
    "{.z}",
    "~`$%^=!@;,",
    "a  (b) c",
];

/// In a rule's title and text, single braces name a parameter.
fn with_plain_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

#[test]
fn any_id_names_its_picture() {
    for id in IDS {
        let text = format!("One :{id}: two ![](tile:{id}) ![](symbol:{id}) ![](<figure:{id}>) end");
        let folder = set_with(&format!(
            "[[symbol]]\nid = \"{id}\"\nname = 'Sign'\nscenery = true\n\
             [[figure]]\nid = \"{id}\"\nname = 'Piece'\n\
             [[tile]]\nid = \"{id}\"\nedges = 'FFFF'\nsymbols = [\"{id}\"]\n{}",
            rule("Rule", &with_plain_braces(&text))
        ));
        for part in ["rules", "cards"] {
            assert_says(
                &print(&folder, part, "").text(),
                &["One two end"],
                &[id, "](", "\u{fffd}"],
            );
        }
    }
}

#[test]
fn an_included_rule_shows_a_tile_with_a_space_in_its_id() {
    let folder = set_with("[[include]]\nset = 'other.toml'");
    let rule = rule("Gates", "Before ![](tile:old gate) ![](example:gone by) after");
    let tile = gates(1).replace("gate", "old gate");
    folder.write("other.toml", format!("format = 1\n[set]\nid = 'an other'\n{rule}{tile}"));
    assert_says(&print(&folder, "rules", "").text(), &["Before after"], &[]);
}

#[test]
fn names_are_not_markdown() {
    for name in [
        "A :meeple: B",
        "\"It's\" -- so...",
        "*a* _b_ `c`",
        "# 1. x {.wide}",
        "a | b \\ <br>",
        "«Go!»",
        "&amp; ![](tiles)",
    ] {
        let folder = set_with(&format!(
            "name = {name:?}\nauthors = [{name:?}]\n\
             [[symbol]]\nid = 's'\nname = {name:?}\ntext = 'Sign'\nscenery = true\n\
             [[figure]]\nid = 'f'\nname = {name:?}\n\
             [[rule]]\nid = 'r'\ntitle = {:?}\ntext = 'Words'",
            with_plain_braces(name)
        ));
        let book = print(&folder, "rules", "").text();
        assert!(book.starts_with(name), "{book}");
        let places = [". Sign", ", 1 for each", " Words"].map(|after| format!("{name}{after}"));
        assert_says(&book, &places.each_ref().map(String::as_str), &["**"]);
        assert_says(&print(&folder, "cards", "").text(), &[&format!("{name} Sign")], &["**"]);
    }
}

#[test]
fn bold_needs_no_space_in_scripts_that_have_none() {
    let text = "これは**「井戸」**です。**(a)**는 *「b」*と（1）*3、（2）*4";
    let book = print(&set_with(&rule("A", text)), "rules", "").text();
    assert_eq!(book.matches('*').count(), 2, "{book}");
    assert_says(&book, &["*3", "*4"], &[]);
}

#[test]
fn a_label_has_its_languages_plurals() {
    let set = |language: &str, forms: &str, count: usize| {
        let labels = format!("[labels]\ncount_tile = '{{n}} {}'", forms.replace('|', "|{n} "));
        set_with(&format!("language = '{language}'\n{labels}\n{}", gates(count)))
    };
    for (language, forms, count, said) in [
        ("lt", "kortelė|kortelės|kortelių", 10, "10 kortelių"),
        ("lt", "kortelė|kortelės|kortelių", 9, "9 kortelės"),
        ("sl", "ploščica|ploščici|ploščice|ploščic", 2, "2 ploščici"),
        ("lv", "kartīte|kartītes", 10, "10 kartītes"),
        ("ja", "single|several", 2, "2 several"),
    ] {
        assert_says(&print(&set(language, forms, count), "rules", "").text(), &[said], &[]);
    }
    let report = set("sl", "a|b|c", 1).expect(1, &["check", "mine.toml", "--json"]).json();
    assert_says(&report.to_string(), &["has 3 forms", "1, 2, 3 and 5"], &[]);
}
