//! Text and pictures into lines, slices and columns. It knows no game. Lengths are in millimetres.

mod direction;
mod family;
mod flow;
mod paragraph;
mod setting;
mod style;
mod table;
mod text;

use std::sync::Arc;

pub use family::Family;
pub use flow::{Slice, balance, fill_column, height_of, keep_together, shrunk, stack};
use kurbo::Point;
pub use setting::Setting;
pub use style::*;
pub use text::*;

use crate::scene::{GlyphRun, Item, Picture};

/// Draws the pictures that text names.
pub trait Illustrator: Sized {
    /// A small picture in a line.
    type Icon;
    /// A picture between paragraphs.
    type Illustration;

    fn icon(&self, icon: &Self::Icon) -> Arc<Picture>;

    fn illustrations(
        &self,
        illustrations: &[Self::Illustration],
        setting: &Setting,
        typesetter: &Typesetter<Self>,
    ) -> Vec<Slice>;
}

pub struct Typesetter<'a, I> {
    illustrator: I,
    family: &'a Family,
    /// Whether a word of one letter must not end a line.
    binds_short_words: bool,
}

impl<'a, I: Illustrator> Typesetter<'a, I> {
    /// `language` is the first part of a language tag, in lower case.
    pub fn new(illustrator: I, family: &'a Family, language: &str) -> Self {
        Self {
            illustrator,
            family,
            binds_short_words: ["cs", "sk", "pl", "ru", "uk"].contains(&language),
        }
    }

    pub fn illustrator(&self) -> &I {
        &self.illustrator
    }

    /// Plain text, broken into lines that are `width` wide.
    pub fn lines(&self, text: &str, style: Style, width: f64) -> Vec<Picture> {
        self.paragraph(&[Inline::plain(text)], style, width)
    }

    /// Draws one short line. `at` is on its baseline, at the end or middle that the style aligns.
    pub fn write(&self, picture: &mut Picture, text: &str, style: Style, at: Point) {
        let runs = self.family.line(text, style.face, style.small_capitals);
        let before = runs.iter().map(GlyphRun::width).sum::<f64>() * style.align.share();
        for run in runs {
            let origin = at + ((run.origin.x - before) * style.size, 0.0);
            let run = GlyphRun { origin, size: style.size, colour: style.colour, ..run };
            picture.items.push(Item::Text(run));
        }
    }

    /// Draws a number or a word with its capitals centred on `at`.
    pub fn write_centred(&self, picture: &mut Picture, text: &str, style: Style, at: Point) {
        self.write(picture, text, style.aligned(Align::Centre), at + (0.0, style.size * 0.3));
    }
}
