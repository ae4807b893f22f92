//! Text as a flat list of blocks. `I` names a small picture in a line, and `P` a larger one.

use super::Align;
use crate::scene::Face;

pub enum Block<I, P> {
    Heading(Heading<I>),
    Paragraph(Paragraph<I>),
    Table(Table<I>),
    Pictures(Vec<P>),
    Divider,
}

pub struct Heading<I> {
    /// 1 for `#`.
    pub level: usize,
    /// `wide` in `## Title {.wide}`.
    pub class: String,
    pub text: Vec<Inline<I>>,
}

pub struct Paragraph<I> {
    pub text: Vec<Inline<I>>,
    /// How many lists it is inside.
    pub depth: usize,
    /// On the first paragraph of a list's item.
    pub marker: Option<Marker>,
    pub quoted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Bullet,
    Number(u64),
}

pub struct Table<I> {
    pub columns: Vec<Align>,
    /// The head, then the body.
    pub rows: Vec<Vec<Vec<Inline<I>>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline<I> {
    Text(String, Face),
    Icon(I),
    Break,
}

impl<I> Inline<I> {
    pub fn plain(text: &str) -> Self {
        Self::Text(text.to_owned(), Face::Regular)
    }
}

/// The words alone.
pub fn words_of<I>(text: &[Inline<I>]) -> String {
    let parts = text.iter().map(|inline| match inline {
        Inline::Text(text, _) => text,
        Inline::Icon(_) | Inline::Break => " ",
    });
    parts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
