//! The fixed words of a kit, and a set's translations of them.

use std::sync::LazyLock;

use crate::embedded;
use crate::model::{FigureId, RuleId, SymbolId, TileSet};

/// Every label's key and English text.
pub fn label_keys() -> &'static [(&'static str, &'static str)] {
    static LABELS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
        let lines = embedded::template("print/labels.txt").unwrap_or_default().lines();
        lines.filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(" = ")).collect()
    });
    &LABELS
}

pub fn english(key: &str) -> Option<&'static str> {
    label_keys().iter().find(|label| label.0 == key).map(|label| label.1)
}

/// The keys that rename what the set did not name itself, such as the base game's rules.
pub fn name_keys(set: &TileSet) -> Vec<String> {
    let players = set.examples.iter().flat_map(|example| &example.players);
    (set.rules.iter().map(|rule| format!("rule_{}", rule.id)))
        .chain(set.symbols.iter().map(|symbol| format!("symbol_{}", symbol.id)))
        .chain(set.figures.iter().map(|figure| format!("figure_{}", figure.id)))
        .chain(set.sets.iter().map(|info| format!("set_{}", info.id)))
        .chain(players.map(|player| format!("player_{player}")))
        .collect()
}

#[derive(Clone, Copy)]
pub struct Labels<'a>(&'a TileSet);

impl<'a> Labels<'a> {
    pub fn of(set: &'a TileSet) -> Self {
        Self(set)
    }

    pub fn get(self, key: &str) -> &'a str {
        self.own(key).or(english(key)).unwrap_or_default()
    }

    /// "Page 1 of 4".
    pub fn page(self, number: usize, total: usize) -> String {
        fill(self.get("page"), &[("n", &number.to_string()), ("total", &total.to_string())])
    }

    /// The form of a label that goes with `n`, not yet filled in.
    pub fn form(self, key: &str, n: u32) -> &'a str {
        let language = if self.own(key).is_some() { &self.0.info().language } else { "en" };
        let forms: Vec<&str> = self.get(key).split('|').collect();
        forms[plural_form(language, n).min(forms.len() - 1)].trim()
    }

    /// "2 tiles".
    pub fn count(self, key: &str, n: u32) -> String {
        fill(self.form(key, n), &[("n", &n.to_string())])
    }

    pub fn rule(self, id: RuleId) -> &'a str {
        self.name("rule", &self.0[id].id, &self.0[id].title)
    }

    pub fn symbol(self, id: SymbolId) -> &'a str {
        self.name("symbol", &self.0[id].id, &self.0[id].name)
    }

    pub fn figure(self, id: FigureId) -> &'a str {
        self.name("figure", &self.0[id].id, &self.0[id].name)
    }

    pub fn name(self, kind: &str, id: &str, given: &'a str) -> &'a str {
        self.own(&format!("{kind}_{id}")).unwrap_or(given)
    }

    fn own(self, key: &str) -> Option<&'a str> {
        self.0.labels.get(key).map(|label| label.0.as_str())
    }
}

/// Replaces each `{name}`. What is filled in is not read again.
pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part.split_once('}').and_then(|(name, rest)| {
            values.iter().find(|value| value.0 == name).map(|value| [value.1, rest])
        });
        filled.extend(known.unwrap_or(["{", part]));
    }
    filled
}

/// The names in braces.
pub fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0))
}

/// `pt` for `pt-BR`.
pub fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}

/// Which form a whole number takes, from 0: one, then few, then many.
pub fn plural_form(language: &str, n: u32) -> usize {
    let teen = (11..=14).contains(&(n % 100));
    let ends_few = (2..=4).contains(&(n % 10)) && !teen;
    let (one, few) = match primary_language(language).as_str() {
        "cs" | "sk" => (n == 1, (2..=4).contains(&n)),
        "pl" => (n == 1, ends_few),
        "ru" | "uk" | "be" | "hr" | "sr" | "bs" => (n % 10 == 1 && !teen, ends_few),
        "fr" => (n <= 1, true),
        _ => (n == 1, true),
    };
    if one { 0 } else { 2 - usize::from(few) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals_follow_the_language() {
        let forms = |language| [0, 1, 2, 5, 11, 12, 21, 22].map(|n| plural_form(language, n));
        assert_eq!(forms("de"), [1, 0, 1, 1, 1, 1, 1, 1]);
        assert_eq!(forms("cs"), [2, 0, 1, 2, 2, 2, 2, 2]);
        assert_eq!(forms("pl-PL"), [2, 0, 1, 2, 2, 2, 2, 1]);
        assert_eq!(forms("ru"), [2, 0, 1, 2, 2, 2, 0, 1]);
    }

    #[test]
    fn a_value_is_not_filled_in_again() {
        assert_eq!(fill("{a} {b} {c", &[("a", "{b}"), ("b", "x")]), "{b} x {c");
    }
}
