//! Keeps names and ids away from Markdown. On their way through it, their punctuation is replaced
//! by Unicode's noncharacters, which are set aside for such use and mean nothing to a parser.

use unicode_script::{Script, UnicodeScript};

use super::names::icon_names;
use super::{Icon, Illustration};
use crate::base::limits;
use crate::model::TileSet;

const PUNCTUATION: &[u8; 32] = br##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##;
/// It and the 31 after it stand for `PUNCTUATION`.
const FIRST_STAND_IN: u32 = 0xFDD0;
/// Stands for nothing, but counts as a letter beside an asterisk.
const PADDING: char = '\u{1FFFE}';
/// Stands on both sides of an icon's code.
pub const ICON_FENCE: char = '\u{1FFFF}';

/// Markdown that prints as `text`, on one line. What is escaped already stays as it is.
pub fn escape(text: &str) -> String {
    let stand_in = |letter: char| match PUNCTUATION.iter().position(|&p| char::from(p) == letter) {
        Some(index) => char::from_u32(FIRST_STAND_IN + index as u32).unwrap_or(letter),
        None if letter.is_control() => ' ',
        None => letter,
    };
    text.trim().chars().map(stand_in).collect()
}

/// The text that `escape` and `prepare` were given.
pub fn unescape(text: &str) -> String {
    let letters = text.chars().filter(|&letter| letter != PADDING && letter != ICON_FENCE);
    letters.map(|letter| stood_for(letter).unwrap_or(letter)).collect()
}

fn stood_for(letter: char) -> Option<char> {
    let index = u32::from(letter).checked_sub(FIRST_STAND_IN)?;
    PUNCTUATION.get(index as usize).map(|&byte| byte.into())
}

/// Markdown as people write it, made ready for the parser.
pub fn prepare(set: &TileSet, markdown: &str) -> String {
    let markdown = keep_addresses(markdown, |address| Illustration::named(set, address).is_some());
    pad_asterisks(&keep_icons(set, &markdown))
}

/// Escapes the id in `:o'neil:` or `:_a_:`.
fn keep_icons(set: &TileSet, markdown: &str) -> String {
    let is_known = |name: &str| Icon::named(set, name).is_some();
    let (mut kept, mut done) = (String::new(), 0);
    for (range, name) in icon_names(markdown, is_known).into_iter().filter(|it| is_known(it.1)) {
        kept.extend([&markdown[done..range.start], ":", &escape(name), ":"]);
        done = range.end;
    }
    kept + &markdown[done..]
}

/// Escapes the address in `![](tile:old mill)`, with or without angle brackets, if it is known.
pub fn keep_addresses(markdown: &str, is_known: impl Fn(&str) -> bool) -> String {
    // A kind, a set and a thing in it.
    const LONGEST: usize = 2 * limits::ID_BYTES + 20;
    let mut parts = markdown.split("](");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let near = &part[..part.floor_char_boundary(LONGEST)];
        let address = near.match_indices(')').find_map(|(end, _)| {
            let written = &part[..end];
            let bracketed = written.trim_start_matches('\\').strip_prefix('<');
            let address = bracketed.and_then(|rest| rest.strip_suffix('>')).unwrap_or(written);
            is_known(address).then_some((address, end))
        });
        match address {
            Some((address, end)) => kept.extend(["](<", &escape(address), ">", &part[end..]]),
            None => kept.extend(["](", part]),
        }
    }
    kept
}

/// Markdown wants a space outside `**` where there is punctuation inside. Chinese, Japanese and
/// Korean put none there, and nor does a template around a name.
fn pad_asterisks(markdown: &str) -> String {
    let mut padded = String::with_capacity(markdown.len());
    let mut rest = markdown;
    while let Some(start) = rest.find('*') {
        let (before, from) = rest.split_at(start);
        rest = from.trim_start_matches('*');
        let run = &from[..from.len() - rest.len()];
        let sides = [before.chars().next_back(), rest.chars().next()];
        let is_product = run.len() == 1 && rest.starts_with(|c: char| c.is_numeric() || c == '（');
        let pads = sides.iter().all(|side| side.is_some_and(|c| !c.is_whitespace()))
            && sides.into_iter().flatten().any(needs_no_space)
            && !before.ends_with('\\')
            && !is_product;
        padded.push_str(before);
        padded.extend(pads.then_some(PADDING));
        padded.push_str(run);
        padded.extend(pads.then_some(PADDING));
    }
    padded + rest
}

fn needs_no_space(letter: char) -> bool {
    use Script::{Bopomofo, Han, Hangul, Hiragana, Katakana, Khmer, Lao, Thai};
    stood_for(letter).is_some()
        || matches!(letter, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ffef}')
        || matches!(
            letter.script(),
            Han | Hiragana | Katakana | Hangul | Bopomofo | Thai | Lao | Khmer
        )
}
