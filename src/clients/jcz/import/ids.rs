//! The client's ids, as ours.

use crate::resolve::ids::safe;

/// `:1` and `:2` end the ids of a set's two editions.
pub fn without_edition(set: &str) -> &str {
    set.strip_suffix(":1").or(set.strip_suffix(":2")).unwrap_or(set)
}

/// `BA/Cc+` gives `Cc`, with the words for what ids cannot hold: `Cc-plus`.
pub fn of_tile(source: &str) -> String {
    let name = without_prefix(source).replace('+', "-plus-").replace("-.", ".");
    safe(&name, |c| c.is_alphanumeric() || "._!".contains(c), "tile")
}

pub fn without_prefix(source: &str) -> &str {
    source.split_once('/').map_or(source, |(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::ids::flaw;
    use crate::resolve::ids::of_set;

    #[test]
    fn any_id_becomes_a_safe_one() {
        let cases = [
            ("X/Cc+", "Cc-plus"),
            ("X/Cc+.p", "Cc-plus.p"),
            ("X/C!", "C!"),
            ("X/../../up", "up"),
            ("X/con", "tile-con"),
            ("X/", "tile"),
            ("a:b*c", "a-b-c"),
        ];
        for (source, id) in cases {
            assert_eq!(of_tile(source), id);
        }
        assert_eq!(flaw(&of_tile(&"é".repeat(99))), None);
        assert_eq!(of_set(without_edition("river:2")), "river-imported");
    }
}
