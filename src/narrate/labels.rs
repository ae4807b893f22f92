//! The fixed words of a kit, and a set's translations of them.

use std::sync::LazyLock;

use super::plurals::Plurals;
use crate::base::embedded;
use crate::base::placeholders::fill;
use crate::model::{FigureId, RuleId, SetId, SymbolId, TileSet};

pub(super) type Phrasebook = Vec<(&'static str, &'static str)>;

/// The languages besides English whose labels are bundled.
const TRANSLATED: [&str; 4] = ["cs", "de", "pl", "ru"];

/// Countries' codes and longer codes that people write for a bundled language.
const SLIPS: [(&str, &[&str]); 4] = [
    ("cs", &["cz", "cze", "ces"]),
    ("de", &["ge", "at", "ger", "deu"]),
    ("pl", &["po", "pol"]),
    ("ru", &["rus"]),
];

/// Labels, each with one that says less. A set that translates only the second gets that one.
const OLDER: [(&str, &str); 6] = [
    ("scoring_table", "scoring"),
    ("step_lays_with", "step_lays"),
    ("step_follows", "step_moves"),
    ("step_rejoins", "step_moves"),
    ("step_takes_from", "step_takes"),
    ("step_takes_back", "step_takes"),
];

pub fn is_bundled(tag: &str) -> bool {
    let language = primary_language(tag);
    TRANSLATED.iter().chain(&["en", "eng"]).any(|&known| known == language)
}

pub fn meant_language(tag: &str) -> Option<&'static str> {
    let language = primary_language(tag);
    SLIPS.iter().find(|slip| slip.1.contains(&language.as_str())).map(|slip| slip.0)
}

pub(super) fn read(language: &str) -> Phrasebook {
    let lines =
        embedded::template(&format!("print/labels/{language}.txt")).unwrap_or_default().lines();
    lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = ")).collect()
}

pub(super) fn look_up(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|label| label.0 == key).map(|label| label.1)
}

/// Every label's key and English text.
pub fn label_keys() -> &'static [(&'static str, &'static str)] {
    static ENGLISH: LazyLock<Phrasebook> = LazyLock::new(|| read("en"));
    &ENGLISH
}

pub fn english(key: &str) -> Option<&'static str> {
    look_up(label_keys(), key)
}

/// The keys that rename what the set did not name itself, such as the base game's rules.
pub fn name_keys(set: &TileSet) -> Vec<String> {
    (set.rules.iter().map(|rule| format!("rule_{}", rule.id)))
        .chain(set.symbols.iter().map(|symbol| format!("symbol_{}", symbol.id)))
        .chain(set.figures.iter().map(|figure| format!("figure_{}", figure.id)))
        .chain(set.sets.iter().map(|info| format!("set_{}", info.id)))
        .collect()
}

#[derive(Clone, Copy)]
pub struct Labels<'a> {
    set: &'a TileSet,
    /// The bundled labels of the set's language, if there are any.
    translation: &'static [(&'static str, &'static str)],
}

impl<'a> Labels<'a> {
    pub fn of(set: &'a TileSet) -> Self {
        static TABLES: LazyLock<[Phrasebook; 4]> = LazyLock::new(|| TRANSLATED.map(read));
        let language = primary_language(&set.info().language);
        let index = TRANSLATED.iter().position(|&known| known == language);
        Self { set, translation: index.map_or(&[], |index| &TABLES[index]) }
    }

    pub fn get(self, key: &str) -> &'a str {
        let older = || self.own(look_up(&OLDER, key)?);
        self.own(key).or_else(older).or(self.translated(key)).or(english(key)).unwrap_or_default()
    }

    /// "Page 1 of 4".
    pub fn page(self, number: usize, total: usize) -> String {
        fill(self.get("page"), &[("n", &number.to_string()), ("total", &total.to_string())])
    }

    /// The form of a label that goes with `n`, not yet filled in.
    pub fn form(self, key: &str, n: u32) -> &'a str {
        let language =
            if self.translated(key).is_some() { &self.set.info().language } else { "en" };
        let forms: Vec<&str> = self.get(key).split('|').collect();
        forms[Plurals::of(language).choose(n, forms.len())].trim()
    }

    /// "2 tiles".
    pub fn count(self, key: &str, n: u32) -> String {
        fill(self.form(key, n), &[("n", &n.to_string())])
    }

    pub fn rule(self, id: RuleId) -> &'a str {
        let rule = &self.set[id];
        self.name("rule", &rule.id, rule.set).unwrap_or(&rule.title)
    }

    pub fn symbol(self, id: SymbolId) -> &'a str {
        let symbol = &self.set[id];
        self.name("symbol", &symbol.id, symbol.set).unwrap_or(&symbol.name)
    }

    pub fn figure(self, id: FigureId) -> &'a str {
        let figure = &self.set[id];
        self.name("figure", &figure.id, figure.set).unwrap_or(&figure.name)
    }

    pub fn set(self, id: SetId) -> &'a str {
        self.name("set", &self.set[id].id, id).unwrap_or(&self.set[id].name)
    }

    pub fn player(self, name: &str) -> Option<&'a str> {
        self.translated(&format!("player_{name}"))
    }

    /// The bundled translations name only the base game's things.
    fn name(self, kind: &str, id: &str, owner: SetId) -> Option<&'a str> {
        let key = format!("{kind}_{id}");
        if owner == SetId(0) { self.translated(&key) } else { self.own(&key) }
    }

    /// Whether the set translates `old` but not `new`, as one written before there was `new` would.
    pub fn prefers(self, old: &str, new: &str) -> bool {
        self.own(old).is_some() && self.own(new).is_none()
    }

    fn translated(self, key: &str) -> Option<&'a str> {
        self.own(key).or_else(|| look_up(self.translation, key))
    }

    fn own(self, key: &str) -> Option<&'a str> {
        self.set.labels.get(key).map(|label| label.0.as_str())
    }
}

/// `pt` for `pt-BR`.
pub fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_translation_has_every_label_with_its_placeholders_and_forms() {
        let names = |text| {
            crate::base::placeholders::placeholders(text)
                .into_iter()
                .collect::<std::collections::BTreeSet<_>>()
        };
        for language in TRANSLATED {
            let table = read(language);
            for &(key, english) in label_keys() {
                let text = look_up(&table, key).unwrap_or_else(|| panic!("{language}: {key}"));
                assert_eq!(names(text), names(english), "{language}: {key}");
                let forms =
                    if english.contains('|') { Plurals::of(language).samples().len() } else { 1 };
                assert_eq!(text.split('|').count(), forms, "{language}: {key}");
            }
        }
    }
}
