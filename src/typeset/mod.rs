//! Text and pictures into lines, slices and columns. It knows no game. Lengths are in millimetres.

mod flow;
mod paragraph;
mod setting;
mod style;
mod table;
mod text;

use std::sync::Arc;

pub use flow::{Slice, balance, fill_column, height_of, keep_together, shrunk, stack};
use kurbo::Point;
pub use setting::Setting;
pub use style::*;
pub use text::*;

use crate::scene::{Face, Font, GlyphRun, Item, Picture, Shaper};

/// An author's own fonts, by face. A face that is lacking is stood in for by the regular one.
#[derive(Default)]
pub struct Family(pub [Option<Font>; 3]);

impl Family {
    pub fn own(&self, face: Face) -> Option<&Font> {
        self.0[face as usize].as_ref().or(self.0[Face::Regular as usize].as_ref())
    }
}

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
    /// For each face: the author's font if there is one, then the bundled one for what it lacks.
    shapers: [Vec<Shaper<'a>>; 3],
    /// Whether a word of one letter must not end a line.
    binds_short_words: bool,
}

impl<'a, I: Illustrator> Typesetter<'a, I> {
    /// `language` is the first part of a language tag, in lower case.
    pub fn new(illustrator: I, family: &'a Family, language: &str) -> Self {
        let shapers =
            |face| family.own(face).into_iter().chain([Font::bundled(face)]).map(Shaper::new);
        Self {
            illustrator,
            shapers: Face::ALL.map(|face| shapers(face).collect()),
            binds_short_words: ["cs", "sk", "pl", "ru", "uk"].contains(&language),
        }
    }

    /// Plain text, broken into lines that are `width` wide.
    pub fn lines(&self, text: &str, style: Style, width: f64) -> Vec<Picture> {
        self.paragraph(&[Inline::plain(text)], style, width)
    }

    /// Draws one short line. `at` is on its baseline, at the end or middle that the style aligns.
    pub fn write(&self, picture: &mut Picture, text: &str, style: Style, at: Point) {
        let runs = self.shape(text, style);
        let mut x = at.x - runs.iter().map(GlyphRun::width).sum::<f64>() * style.align.share();
        for mut run in runs {
            run.origin = Point::new(x, at.y);
            x += run.width();
            picture.items.push(Item::Text(run));
        }
    }

    /// Draws a number or a word with its capitals centred on `at`.
    pub fn write_centred(&self, picture: &mut Picture, text: &str, style: Style, at: Point) {
        self.write(picture, text, style.aligned(Align::Centre), at + (0.0, style.size * 0.3));
    }

    /// One run for each change of font.
    fn shape(&self, text: &str, style: Style) -> Vec<GlyphRun> {
        let shapers = &self.shapers[style.face as usize];
        let choose = |letter| match shapers.len() {
            1 => 0,
            _ => shapers.iter().position(|shaper| shaper.has(letter)).unwrap_or(0),
        };
        let letters: Vec<(char, usize)> = text.chars().map(|c| (c, choose(c))).collect();
        let run = |letters: &[(char, usize)]| {
            let text: String = letters.iter().map(|letter| letter.0).collect();
            let run = shapers[letters[0].1].shape(&text, style.small_capitals);
            GlyphRun { size: style.size, colour: style.colour, ..run }
        };
        letters.chunk_by(|a, b| a.1 == b.1).map(run).collect()
    }
}
