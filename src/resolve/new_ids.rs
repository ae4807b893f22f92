//! New ids that are safe as file names, and that differ by more than case.

use std::collections::BTreeSet;

use crate::base::embedded::BUNDLED_SETS;
use crate::resolve::ids::flaw;

/// Leaves room below the limit for a number that keeps two ids apart.
const LONGEST: usize = 60;

/// Keeps what `keep` accepts, with one hyphen for each stretch of anything else.
pub fn safe(text: &str, keep: impl Fn(char) -> bool, fallback: &str) -> String {
    let words: Vec<&str> = text.split(|c| !keep(c)).filter(|word| !word.is_empty()).collect();
    let joined = words.join("-");
    let id = joined[..joined.floor_char_boundary(LONGEST)].trim_matches(['.', '-']);
    match flaw(id) {
        None => id.to_owned(),
        Some(_) => format!("{fallback}-{id}").trim_end_matches('-').to_owned(),
    }
}

/// `Fan_Wells` gives `fan-wells`.
pub fn slug(text: &str, fallback: &str) -> String {
    safe(&text.to_lowercase(), char::is_alphanumeric, fallback)
}

/// A set with a bundled set's id would take its place, and could not require it.
pub fn of_set(source: &str) -> String {
    let id = slug(source, "tiles");
    if BUNDLED_SETS.contains(&id.as_str()) { format!("{id}-imported") } else { id }
}

#[derive(Default)]
pub struct Distinct(BTreeSet<String>);

impl Distinct {
    /// The id itself if it is free, or else `id-2`, `id-3`, ...
    pub fn claim(&mut self, id: &str) -> String {
        let (mut candidate, mut number) = (id.to_owned(), 1);
        while !self.0.insert(candidate.to_uppercase().to_lowercase()) {
            number += 1;
            candidate = format!("{id}-{number}");
        }
        candidate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_differ_by_more_than_case() {
        let mut ids = Distinct::default();
        assert_eq!(["Cc", "CC", "cc-2"].map(|id| ids.claim(id)), ["Cc", "CC-2", "cc-2-2"]);
    }
}
