//! Markdown, with `:name:` for a small picture in the line, into blocks.

use std::mem::take;

use pulldown_cmark::{Alignment, Event, LinkType, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::literal::{ICON_FENCE, escape, keep_addresses, prepare, unescape};
use super::{Block, Heading, Icon, Illustration, Inline, icon_names};
use crate::base::diagnostic::Fault;
use crate::model::TileSet;
use crate::narrate::labels::primary_language;
use crate::scene::Face;
use crate::typeset::{Align, Marker, Paragraph, Table};

/// More would not fit across a card.
const MOST_COLUMNS: usize = 8;

/// The description that puts a picture beside the text.
const BESIDE: &str = "beside";

/// Markdown that cannot be printed.
pub struct Misprint {
    /// Some of the text at fault.
    pub written: String,
    pub fault: Fault,
}

pub fn image(kind: &str, id: &str) -> String {
    format!("![](<{kind}:{}>)", escape(id))
}

pub fn beside(kind: &str, id: &str) -> String {
    format!("![{BESIDE}](<{kind}:{}>)", escape(id))
}

/// The Markdown of the set `owner`, for another set's kit. That has its tiles but not its examples.
pub fn rehome(set: &TileSet, markdown: &str, owner: &str) -> String {
    let markdown = &keep_addresses(markdown, |address| match address.split_once(':') {
        Some(("tile", id)) => Illustration::named(set, &format!("tile:{owner}/{id}")).is_some(),
        other => matches!(other, Some(("example", _))),
    });
    let (mut moved, mut done) = (String::new(), 0);
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
        let Some(before) = markdown.get(done..range.start) else { continue };
        let picture = match unescape(&dest_url).split_once(':') {
            Some(("tile", id)) if !id.contains('/') => {
                let is_beside = markdown[range.start..].starts_with(&format!("![{BESIDE}]"));
                (if is_beside { beside } else { image })("tile", &format!("{owner}/{id}"))
            }
            Some(("example", _)) => String::new(),
            _ => continue,
        };
        moved.extend([before, &picture]);
        done = range.end;
    }
    moved + &markdown[done..]
}

/// Escapes the asterisks of 2*3*4 and (1+2)*3, which Markdown would take for italics.
pub fn keep_products(markdown: &str) -> String {
    let mut kept = String::with_capacity(markdown.len());
    for (at, letter) in markdown.char_indices() {
        if letter == '*'
            && markdown[..at].ends_with(|c: char| c.is_ascii_digit() || c == ')')
            && markdown[at + 1..].starts_with(|c: char| c.is_ascii_digit() || c == '(')
        {
            kept.push('\\');
        }
        kept.push(letter);
    }
    kept
}

/// An author's Markdown, changed so that it cannot start a card or swallow what follows it:
/// headings become the lowest kind, and fences and HTML become text.
pub fn contain(markdown: &str) -> String {
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled = markdown.lines().filter(|line| !line.trim().is_empty());
    let indent = filled.map(indent_of).min().unwrap_or(0);
    let line = |line: &str| {
        let line = line.get(indent..).unwrap_or_default();
        let line = keep_products(line).replace("\\<", "<").replace('<', "\\<");
        let start = line.trim_start();
        let title = start.trim_start_matches('#');
        if title.len() < start.len() && (title.is_empty() || title.starts_with([' ', '\t'])) {
            format!("####{}", title.replace('{', "&#123;"))
        } else if start.starts_with("```") || start.starts_with("~~~") || start.starts_with('=') {
            format!("\\{start}")
        } else if start.starts_with('-') && start.trim_end().bytes().all(|byte| byte == b'-') {
            "***".to_owned()
        } else {
            line
        }
    };
    markdown.lines().map(line).collect::<Vec<_>>().join("\n").trim().to_owned()
}

pub fn parse(set: &TileSet, markdown: &str) -> (Vec<Block>, Vec<Misprint>) {
    let mut options = Options::ENABLE_TABLES | Options::ENABLE_HEADING_ATTRIBUTES;
    // Other languages curl their quotes other ways.
    options.set(Options::ENABLE_SMART_PUNCTUATION, primary_language(&set.info().language) == "en");
    let mut reader = BlockReader::default();
    for event in TextMergeStream::new(Parser::new_ext(&prepare(set, markdown), options)) {
        reader.event(set, event);
    }
    reader.end_paragraph();
    (reader.blocks, reader.misprints)
}

#[derive(Default)]
struct BlockReader {
    blocks: Vec<Block>,
    misprints: Vec<Misprint>,
    text: Vec<Inline>,
    pictures: Vec<Illustration>,
    bold: usize,
    italic: usize,
    quotes: usize,
    /// Inside a picture, whose description is not printed.
    images: usize,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    marker: Option<Marker>,
    class: String,
    /// Printed after the link's text, since paper cannot be clicked.
    address: Option<String>,
    table: Option<Table<Icon>>,
}

impl BlockReader {
    fn event(&mut self, set: &TileSet, event: Event) {
        match event {
            Event::Start(tag) => self.start(set, tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) if self.images > 0 => {
                let picture = self.pictures.pop_if(|_| &*text == BESIDE);
                self.pictures.extend(picture.map(|picture| Illustration::Beside(picture.into())));
            }
            Event::InlineHtml(html) if &*html == "<br>" => self.text.push(Inline::Break),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.words(set, &text)
            }
            // `contain` escapes `<` and `*` even here, where a backslash is no escape.
            Event::Code(text) => self.push(&text.replace("\\<", "<").replace("\\*", "*")),
            Event::SoftBreak => self.push(" "),
            Event::HardBreak => self.text.push(Inline::Break),
            Event::Rule => {
                self.end_paragraph();
                self.blocks.push(Block::Divider);
            }
            _ => {}
        }
    }

    fn start(&mut self, set: &TileSet, tag: Tag) {
        match tag {
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } => {}
            Tag::Link { dest_url, .. } => self.address = Some(format!(" ({dest_url})")),
            Tag::Image { dest_url, .. } => self.image(set, &unescape(&dest_url)),
            Tag::TableHead | Tag::TableRow => {
                self.table.iter_mut().for_each(|table| table.rows.push(Vec::new()));
            }
            Tag::TableCell => {}
            block => {
                self.end_paragraph();
                self.start_block(block);
            }
        }
    }

    fn start_block(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { classes, .. } => {
                self.class = classes.iter().take(1).map(|c| unescape(c)).collect()
            }
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::List(first) => self.lists.push(first),
            Tag::Item => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.marker = Some(number.map_or(Marker::Bullet, Marker::Number));
            }
            Tag::Table(columns) => self.start_table(columns),
            _ => {}
        }
    }

    fn start_table(&mut self, columns: Vec<Alignment>) {
        if columns.len() > MOST_COLUMNS {
            self.misprints.push(Misprint {
                written: "|".to_owned(),
                fault: Fault::new(
                    format!("a table of {} columns does not fit", columns.len()),
                    format!("Use at most {MOST_COLUMNS} columns."),
                ),
            });
        }
        let align = |column| match column {
            Alignment::None | Alignment::Left => Align::Left,
            Alignment::Center => Align::Centre,
            Alignment::Right => Align::Right,
        };
        self.table =
            Some(Table { columns: columns.into_iter().map(align).collect(), rows: Vec::new() });
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Image => self.images -= 1,
            TagEnd::Link => self.address.take().iter().for_each(|address| self.push(address)),
            TagEnd::Heading(level) => {
                let (class, text) = (take(&mut self.class), take(&mut self.text));
                let level = if self.quotes + self.lists.len() > 0 { 4 } else { level as usize };
                self.blocks.push(Block::Heading(Heading { level, class, text }));
            }
            TagEnd::TableCell => {
                let row = self.table.as_mut().and_then(|table| table.rows.last_mut());
                row.into_iter().for_each(|row| row.push(take(&mut self.text)));
            }
            TagEnd::TableHead | TagEnd::TableRow => {}
            TagEnd::Table => self.blocks.extend(self.table.take().map(Block::Table)),
            block => {
                self.end_paragraph();
                match block {
                    TagEnd::BlockQuote(_) => self.quotes -= 1,
                    TagEnd::List(_) => drop(self.lists.pop()),
                    _ => {}
                }
            }
        }
    }

    fn image(&mut self, set: &TileSet, address: &str) {
        self.images += 1;
        match Illustration::named(set, address) {
            Some(picture) => self.pictures.push(picture),
            None => self.misprints.push(Misprint {
                written: address.to_owned(),
                fault: Fault::new(
                    format!("there is no picture `{address}`"),
                    "A picture is tile:ID, symbol:ID, figure:ID, example:ID, area:ROWS, tiles, banner or key.",
                ),
            }),
        }
    }

    fn words(&mut self, set: &TileSet, text: &str) {
        for (index, part) in text.split(ICON_FENCE).enumerate() {
            match Icon::with_code(set, part).filter(|_| index % 2 == 1) {
                Some(icon) => self.text.push(Inline::Icon(icon)),
                None => self.written_words(set, part),
            }
        }
    }

    fn written_words(&mut self, set: &TileSet, text: &str) {
        let named = |name: &str| Icon::named(set, &unescape(name));
        let mut done = 0;
        for (range, name) in icon_names(text, |name| named(name).is_some()) {
            if let Some(icon) = named(name) {
                self.push(&text[done..range.start]);
                self.text.push(Inline::Icon(icon));
                done = range.end;
            }
        }
        self.push(&text[done..]);
    }

    fn push(&mut self, text: &str) {
        let text = unescape(text);
        let face = match (self.bold, self.italic) {
            (0, 0) => Face::Regular,
            (0, _) => Face::Italic,
            _ => Face::Bold,
        };
        match self.text.last_mut() {
            Some(Inline::Text(last, same)) if *same == face => last.push_str(&text),
            None if text.trim().is_empty() => {}
            _ if text.is_empty() => {}
            _ => self.text.push(Inline::Text(text, face)),
        }
    }

    fn end_paragraph(&mut self) {
        let is_beside = |picture: &Illustration| matches!(picture, Illustration::Beside(_));
        if self.pictures.first().is_some_and(is_beside) {
            self.blocks.push(Block::Pictures(take(&mut self.pictures)));
        }
        if !self.text.is_empty() {
            self.blocks.push(Block::Paragraph(Paragraph {
                text: take(&mut self.text),
                depth: self.lists.len(),
                marker: self.marker.take(),
                quoted: self.quotes > 0,
            }));
        }
        if !self.pictures.is_empty() {
            self.blocks.push(Block::Pictures(take(&mut self.pictures)));
        }
    }
}
