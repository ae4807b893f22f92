//! Ids, which become file names on any system, and the names that are made from them.

use std::collections::BTreeMap;

pub use super::new_ids::{Distinct, of_set, safe, slug};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::syntax::Key;

/// Why `id` cannot name a file, if it cannot.
pub fn flaw(id: &str) -> Option<String> {
    let stem = id.split('.').next().unwrap_or(id).trim_end().to_uppercase();
    let port = stem.strip_prefix("COM").or_else(|| stem.strip_prefix("LPT"));
    let is_port = port.is_some_and(|n| n.chars().count() == 1 && n.chars().all(char::is_numeric));
    let is_edge = |c: char| c == '.' || c.is_whitespace();
    Some(if id.is_empty() {
        "it is empty".into()
    } else if id.len() > limits::ID_BYTES {
        format!("it is longer than {} bytes", limits::ID_BYTES)
    } else if let Some(c) = id.chars().find(|&c| c.is_control() || "/\\:*?\"<>|+".contains(c)) {
        format!("it holds {}", quoted(&c.to_string()))
    } else if id.contains(is_combining) {
        "an accent in it is stored apart from its letter, so type that letter again or drop the accent".into()
    } else if id.starts_with(is_edge) || id.ends_with(is_edge) {
        "it starts or ends with a dot or a space".into()
    } else if is_port || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem) {
        "Windows reserves that name".into()
    } else {
        return None;
    })
}

/// The loose accents, kana voicing marks and Hangul parts that also come joined to their letters.
/// macOS takes both spellings for one file name. The vowel signs of other scripts stay allowed.
fn is_combining(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' | '\u{1160}'..='\u{11ff}')
}

pub fn check(id: &str, span: &Span) -> Result<(), Diagnostic> {
    let Some(flaw) = flaw(id) else { return Ok(()) };
    let message = format!("{} cannot be an id: {flaw}", quoted(id));
    let help = "An id becomes a file name. Use letters, digits and hyphens, such as `city-gate`.";
    Err(Diagnostic::error(Code::BadId, span, message, help))
}

/// The ids of one kind of thing, which must differ by more than case.
pub struct Ids {
    noun: &'static str,
    taken: BTreeMap<String, (String, Span)>,
}

impl Ids {
    pub fn of(noun: &'static str) -> Self {
        Self { noun, taken: BTreeMap::new() }
    }

    /// Takes an id, if it is a good one and is still free.
    pub fn claim(&mut self, key: &Key<String>) -> Result<(), Diagnostic> {
        let Some(id) = key.get() else { return Ok(()) };
        check(id, &key.span)?;
        let folded = id.to_uppercase().to_lowercase();
        let Some((earlier, span)) = self.taken.get(&folded) else {
            self.taken.insert(folded, (id.clone(), key.span.clone()));
            return Ok(());
        };
        let noun = self.noun;
        let is_here = span.file.name == key.span.file.name;
        let place = match span.line_and_column().0 {
            line if is_here => format!("on line {line}"),
            line => format!("in {}, line {line}", span.file.name),
        };
        let (message, help) = if earlier != id {
            let help =
                "Rename one. As file names, they would overwrite each other on Windows and macOS.";
            (format!("`{id}` differs only by case from the {noun} `{earlier}` {place}"), help)
        } else {
            let help = match (is_here, noun) {
                (true, "tile") => "Give it another id, or raise the first one's `count` instead.",
                (false, "symbol" | "figure") => {
                    "Give it another id, or remove it and use the other set's."
                }
                _ => "Give it another id.",
            };
            (format!("the {noun} `{id}` is already defined {place}"), help)
        };
        Err(Diagnostic::error(Code::DuplicateId, &key.span, message, help))
    }
}

/// The name that is given, or else that of the id.
pub fn name_or(given: &Key<String>, id: &str) -> String {
    given.get().cloned().unwrap_or_else(|| name_of(id))
}

/// `city-gate` as `City gate`.
pub fn name_of(id: &str) -> String {
    crate::base::wording::capitalised(&id.replace(['-', '_'], " "))
}

#[cfg(test)]
mod tests {
    use super::flaw;

    #[test]
    fn ids_are_file_names_everywhere() {
        for good in ["gate", "château", "BA.CCcc", "old mill", "console", "com10", "城", "किला"]
        {
            assert_eq!(flaw(good), None, "{good}");
        }
        let long = "a".repeat(81);
        for bad in
            ["", "..", "a/b", "a\\b", "a+b", "a.", " a", "nul", "Con.x", "LPT1", "a\0", &long]
        {
            assert!(flaw(bad).is_some(), "{bad}");
        }
    }
}
