//! What the cards and the rule book say. A template makes Markdown from the set, and the
//! Markdown becomes a flat list of blocks.

mod context;
mod markdown;
mod names;
pub mod scope;
mod template;
mod voice;

pub use markdown::{keep_products, parse};
pub use names::icon_names;
pub use template::templates;

use crate::base::diagnostic::Diagnostic;
use crate::game::Playthrough;
use crate::kit::print::typeset::Align;
use crate::model::{FigureId, SymbolId, TileId, TileSet};
use crate::scene::{Colour, Face};

pub enum Block {
    Heading(Heading),
    Paragraph(Paragraph),
    Table(Table),
    Pictures(Vec<Illustration>),
    Divider,
}

pub struct Heading {
    /// 1 for `#`.
    pub level: usize,
    /// `wide` in `## Title {.wide}`.
    pub class: String,
    pub text: Vec<Inline>,
}

pub struct Paragraph {
    pub text: Vec<Inline>,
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

pub struct Table {
    pub columns: Vec<Align>,
    /// The head, then the body.
    pub rows: Vec<Vec<Vec<Inline>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String, Face),
    Icon(Icon),
    Break,
}

impl Inline {
    pub fn plain(text: &str) -> Self {
        Self::Text(text.to_owned(), Face::Regular)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Pennant,
    Symbol(SymbolId),
    Figure(FigureId, Option<Colour>),
}

pub enum Illustration {
    Icon(Icon),
    Tile(TileId),
    /// An index into the set's examples.
    Example(usize),
    /// Every kind of tile with its count.
    Distribution,
    Banner,
}

/// The words alone.
pub fn plain_text(text: &[Inline]) -> String {
    let parts = text.iter().map(|inline| match inline {
        Inline::Text(text, _) => text,
        Inline::Icon(_) | Inline::Break => " ",
    });
    parts.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn play_examples(set: &TileSet) -> Result<Vec<Playthrough>, Diagnostic> {
    set.examples.iter().map(|example| crate::rules::play(set, example)).collect()
}

/// A set, ready for its templates.
pub struct Prose<'a> {
    set: &'a TileSet,
    context: minijinja::Value,
}

impl<'a> Prose<'a> {
    /// `games` are the set's examples, played.
    pub fn new(set: &'a TileSet, games: &[Playthrough]) -> Self {
        Self { set, context: context::of(set, games) }
    }

    /// Runs the template of this name, which is the set's own if it has one.
    pub fn blocks(&self, name: &str) -> Result<Vec<Block>, Diagnostic> {
        let template = template::Template::of(self.set, name)?;
        let (blocks, faults) = parse(self.set, &template.render(&self.context)?);
        match faults.into_iter().next() {
            Some(fault) => Err(template.fault(fault)),
            None if blocks.is_empty() => Err(template.empty()),
            None => Ok(blocks),
        }
    }
}
