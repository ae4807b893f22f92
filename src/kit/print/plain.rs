//! A set's Markdown as bare words, for pages that are not typeset.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::keep_products;
use super::prose::{prepare, unescape};
use crate::model::TileSet;

/// `line_break` ends each paragraph, and `picture` gives the words that stand for an inline
/// picture of that name.
pub fn plain_text(
    set: &TileSet,
    markdown: &str,
    line_break: char,
    picture: impl Fn(&str) -> String,
) -> String {
    let mut text = String::new();
    for event in Parser::new(&prepare(set, &keep_products(markdown))) {
        match event {
            Event::Text(words)
            | Event::Code(words)
            | Event::Html(words)
            | Event::InlineHtml(words) => text += &unescape(&words),
            Event::SoftBreak => text.push(' '),
            Event::HardBreak | Event::End(TagEnd::Paragraph | TagEnd::Item) => {
                text.push(line_break)
            }
            _ => {}
        }
    }
    let symbols = set.symbols.iter().map(|symbol| (&*symbol.id, &*symbol.name));
    let figures = set.figures.iter().map(|figure| (&*figure.id, &*figure.name));
    for (id, name) in symbols.chain(figures).chain([("pennant", "pennant")]) {
        text = text.replace(&format!(":{id}:"), &picture(name));
    }
    text.trim().to_owned()
}
