//! A set's Markdown as bare words, for pages that are not typeset.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::keep_products;
use super::prose::{Icon, icon_names, prepare, unescape};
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
    let mut is_in_picture = false;
    for event in Parser::new(&prepare(set, &keep_products(markdown))) {
        match event {
            Event::Start(Tag::Image { .. }) => is_in_picture = true,
            Event::End(TagEnd::Image) => is_in_picture = false,
            _ if is_in_picture => {}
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
    let (mut named, mut done) = (String::new(), 0);
    for (range, name) in icon_names(&text, |name| Icon::named(set, name).is_some()) {
        let name = match Icon::named(set, name) {
            Some(Icon::Symbol(symbol)) => &set[symbol].name,
            Some(Icon::Figure(figure, _)) => &set[figure].name,
            Some(Icon::Pennant) => "pennant",
            Some(Icon::Cross) | None => continue,
        };
        named.extend([&text[done..range.start], &picture(name)]);
        done = range.end;
    }
    (named + &text[done..]).trim().to_owned()
}
