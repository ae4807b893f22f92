//! "Did you mean", and lists of names in a sentence.

use crate::base::limits;

/// The candidate that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if written.len() > 2 * limits::ID_BYTES {
        return None;
    }
    let folded = written.to_lowercase();
    let length = folded.chars().count();
    let most_edits = (length + 1) / 3;
    let edits = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        // "finished" is no slip for its opposite.
        (candidate.strip_prefix("un") != Some(&folded)).then_some(())?;
        let shares_a_stem = length.min(candidate.len()) >= 4
            && (candidate.starts_with(&folded) || folded.starts_with(&candidate));
        let is_in_reach = shares_a_stem || candidate.chars().count().abs_diff(length) <= most_edits;
        let edits = is_in_reach.then(|| strsim::osa_distance(&folded, &candidate))?;
        (edits <= most_edits || shares_a_stem).then_some(edits)
    };
    let score = |name| Some((edits(name)?, strsim::osa_distance(written, name), name));
    known.into_iter().filter_map(score).min().map(|(_, _, name)| name)
}

/// A remedy for an unknown name: the nearest known one, or else the choice.
pub fn remedy<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(written, known.iter().copied()) {
        Some(name) => format!("Did you mean `{name}`?"),
        None if known.is_empty() => "There are none to choose from.".into(),
        None if known.len() > MOST_LISTED => "Check its spelling.".into(),
        None => format!("Use {}.", list(known.iter().map(|name| format!("`{name}`")), "or")),
    }
}

/// `a, b or c`.
pub fn list(items: impl IntoIterator<Item = impl Into<String>>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// With a capital first letter.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 tile`, `2 tiles`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's words in backticks, cut short enough for a message.
pub fn quoted(written: &str) -> String {
    const LONGEST: usize = 60;
    let visible = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let shown: String = written.chars().take(LONGEST).map(visible).collect();
    format!("`{shown}{}`", if written.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_slips_but_not_strangers() {
        let keys = ["sides", "pennants", "symbols"];
        assert_eq!(nearest("penants", keys), Some("pennants"));
        assert_eq!(nearest("SIDES", keys), Some("sides"));
        assert_eq!(nearest("colour", keys), None);
        assert_eq!(nearest("finished", ["completed", "unfinished"]), None);
        assert_eq!(nearest("inns", ["inns-and-cathedrals", "base"]), Some("inns-and-cathedrals"));
        assert_eq!(remedy("colour", keys), "Use `sides`, `pennants` or `symbols`.");
    }
}
