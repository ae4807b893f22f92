//! Fills in `{name}` in a rule's text or a label.

/// Replaces each `{name}` for which `value` has one, and leaves the others as they are. `{{` and
/// `}}` are plain braces. What is filled in is not read again.
pub fn fill_with(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut done = String::new();
    let mut rest = text;
    while let Some(brace) = rest.find(['{', '}']) {
        done.push_str(&rest[..brace]);
        let (brace, after) = rest[brace..].split_at(1);
        let mut named = || {
            let end = after.find(['{', '}']).filter(|&end| after[end..].starts_with('}'))?;
            Some((value(&after[..end])?, &after[end + 1..]))
        };
        let is_named = brace == "{" && !after.starts_with(brace);
        let (filled, after) = (is_named.then(&mut named).flatten())
            .unwrap_or_else(|| (brace.to_owned(), after.strip_prefix(brace).unwrap_or(after)));
        done.push_str(&filled);
        rest = after;
    }
    done + rest
}

pub fn fill(text: &str, values: &[(&str, &str)]) -> String {
    fill_with(text, |name| values.iter().find(|value| value.0 == name).map(|value| value.1.into()))
}

/// The names in braces.
pub fn placeholders(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    fill_with(text, |name| {
        names.push(name.to_owned());
        Some(String::new())
    });
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_filled_in_again() {
        assert_eq!(fill("{a} {b} {c", &[("a", "{b}"), ("b", "x")]), "{b} x {c");
    }

    #[test]
    fn doubled_braces_are_plain() {
        assert_eq!(fill("{{a}} {{{a}}} {z}", &[("a", "1")]), "{a} {1} {z}");
        assert_eq!(placeholders("{{a}} {b} {c"), ["b"]);
    }
}
