//! Which way text reads.

use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};

/// By most of its letters, so that a sentence may start with a foreign name.
pub fn reads_from_the_right(text: &str) -> bool {
    let lean = |letter| match bidi_class(letter) {
        BidiClass::R | BidiClass::AL => 1,
        BidiClass::L => -1,
        _ => 0,
    };
    !text.is_ascii() && text.chars().map(lean).sum::<i64>() > 0
}

/// The level of each byte of a paragraph. Odd ones read from the right.
pub fn levels(text: &str) -> Vec<Level> {
    if text.is_ascii() {
        return vec![Level::ltr(); text.len()];
    }
    let base = if reads_from_the_right(text) { Level::rtl() } else { Level::ltr() };
    BidiInfo::new(text, Some(base)).levels
}

/// Takes the parts of one line in reading order.
pub fn left_to_right<T>(parts: Vec<(Level, T)>) -> impl Iterator<Item = T> {
    let (levels, mut parts): (Vec<_>, Vec<_>) =
        parts.into_iter().map(|(level, part)| (level, Some(part))).unzip();
    BidiInfo::reorder_visual(&levels).into_iter().filter_map(move |index| parts[index].take())
}
