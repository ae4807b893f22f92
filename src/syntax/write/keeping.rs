//! What toml_edit would lose: line ends, a byte-order mark, and the comments of what is taken out.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `new`, whose lines end in `\n`, saved as `original` was.
pub fn retyped(original: &str, new: &str) -> String {
    let body = original.strip_prefix(BYTE_ORDER_MARK).unwrap_or(original);
    format!("{}{}", &original[..original.len() - body.len()], with_line_ends_of(body, new))
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").replace('\r', "\n")
}

fn tokens(text: &str, kind: TokenKind) -> impl Iterator<Item = Range<usize>> {
    let all = Source::new(text).lex().filter(move |token| token.kind() == kind);
    all.map(|token| token.span().start()..token.span().end())
}

pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text, TokenKind::Comment).map(|range| &text[range])
}

/// A comment goes with the key or table that it stood by. This puts such comments back, above the
/// first line that changed.
pub fn with_lost_comments(old: &str, mut new: String) -> String {
    let mut kept = std::collections::BTreeMap::<&str, usize>::new();
    comments(&new).for_each(|comment| *kept.entry(comment).or_default() += 1);
    let is_lost = |comment: &&str| match kept.get_mut(*comment) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    let lost: String = comments(old).filter(is_lost).flat_map(|comment| [comment, "\n"]).collect();
    let same = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let line_starts = tokens(&new, TokenKind::Newline).map(|end| end.end);
    let at = line_starts.take_while(|&start| start <= same).last().unwrap_or(0);
    new.insert_str(at, &lost);
    new
}

/// The lines before and after the change keep their own ends, and the others get the file's usual.
fn with_line_ends_of(old: &str, new: &str) -> String {
    let usual = ["\r\n", "\r"].into_iter().find(|end| old.contains(end)).unwrap_or("\n");
    let old: Vec<&str> = old.split_inclusive(if usual == "\r" { '\r' } else { '\n' }).collect();
    let new: Vec<&str> = new.split_inclusive('\n').collect();
    let is_same = |(old, new): &(&&str, &&str)| with_plain_line_ends(old) == **new;
    let before = old.iter().zip(&new).take_while(is_same).count();
    let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(is_same);
    let after = after.count();
    let changed = new[before..new.len() - after].concat().replace('\n', usual);
    [old[..before].concat(), changed, old[old.len() - after..].concat()].concat()
}
