//! Text and pictures into lines, slices and columns. Lengths are in millimetres.

mod blocks;
mod flow;
mod illustrations;
mod paragraph;
mod style;
mod table;

use std::sync::Arc;

pub use blocks::Setting;
pub use flow::{Slice, balance, fill_column, height_of, keep_together, shrunk, stack};
pub use illustrations::place_tile;
use kurbo::Point;
use rayon::prelude::*;
pub use style::*;

use super::prose::Inline;
use crate::art::Painter;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::game::Playthrough;
use crate::model::TileSet;
use crate::narrate::labels::primary_language;
use crate::scene::{Face, Font, GlyphRun, Item, Picture, Shaper};

/// The set's own fonts, by face. A face that it lacks is stood in for by its regular one.
pub struct Family([Option<Font>; 3]);

impl Family {
    pub fn of(set: &TileSet) -> Result<Self, Diagnostic> {
        let mut fonts = [None, None, None];
        for face in Face::ALL {
            let Some(asset) = set.fonts.get(face.key()) else { continue };
            let font = Font::new(Arc::clone(&asset.bytes)).map_err(|why| {
                let message = format!("the font `{}` {why}", asset.name);
                Diagnostic::error(Code::BadFont, &asset.span, message, "Name a .ttf or .otf file.")
            })?;
            fonts[face as usize] = Some(font);
        }
        Ok(Self(fonts))
    }

    pub fn own(&self, face: Face) -> Option<&Font> {
        self.0[face as usize].as_ref().or(self.0[Face::Regular as usize].as_ref())
    }
}

pub struct Typesetter<'a> {
    painter: &'a Painter<'a>,
    /// For each face: the set's font if it has one, then the bundled one for letters that it lacks.
    shapers: [Vec<Shaper<'a>>; 3],
    /// Whether a word of one letter must not end a line.
    binds_short_words: bool,
    /// Each example's picture, which cards and book share.
    boards: Vec<Arc<Picture>>,
}

impl<'a> Typesetter<'a> {
    pub fn new(painter: &'a Painter<'a>, family: &'a Family, games: &[Playthrough]) -> Self {
        let shapers =
            |face| family.own(face).into_iter().chain([Font::bundled(face)]).map(Shaper::new);
        let language = primary_language(&painter.set.info().language);
        Self {
            painter,
            shapers: Face::ALL.map(|face| shapers(face).collect()),
            binds_short_words: ["cs", "sk", "pl", "ru", "uk"].contains(&language.as_str()),
            boards: games.par_iter().map(|game| Arc::new(painter.example(game))).collect(),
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
