//! Fonts and shaped text.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::{
    Buffer, ClusterLevel, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont,
};
use kurbo::{Affine, BezPath, Point, Vec2};
use skrifa::raw::TableProvider;
use skrifa::raw::types::NameId;
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont, Tag};

use super::Colour;
use crate::base::embedded::TEMPLATES;

/// The faces that a family has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Face {
    #[default]
    Regular,
    Bold,
    Italic,
}

impl Face {
    pub const ALL: [Face; 3] = [Face::Regular, Face::Bold, Face::Italic];

    /// Its key in `[font]`.
    pub fn key(self) -> &'static str {
        ["regular", "bold", "italic"][self as usize]
    }
}

/// A TrueType or OpenType file that is known to parse. Clones share it, and compare equal.
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

struct Parsed {
    bytes: Arc<[u8]>,
    tables: skrifa::Font,
    /// Making one is slow, so they are kept.
    plans: Mutex<Vec<(Script, Manner, Arc<ShapePlan>)>>,
}

/// How a run is to be shaped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub small_capitals: bool,
    pub right_to_left: bool,
}

impl Manner {
    fn direction(self) -> Direction {
        if self.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight }
    }
}

impl Font {
    /// The error says, after "the font ...", what is wrong with it.
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(Arc::clone(&bytes));
        let tables = skrifa::Font::new(shared, 0)
            .filter(|font| {
                let tables = font.tables();
                tables.head().is_ok() && tables.hhea().is_ok() && tables.maxp().is_ok()
            })
            .ok_or("is not a TrueType or OpenType file, or is damaged")?;
        if tables.tables().glyf().is_err() && tables.tables().cff().is_err() {
            return Err("has no outlines that a PDF can hold".to_owned());
        }
        Ok(Self(Arc::new(Parsed { bytes, tables, plans: Mutex::default() })))
    }

    /// Alegreya.
    pub fn bundled(face: Face) -> &'static Font {
        static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let file = TEMPLATES.get_file(format!("fonts/Alegreya-{face:?}.ttf"));
                let font = file.and_then(|file| Font::new(file.contents().into()).ok());
                font.expect("every face is bundled")
            })
        });
        &FONTS[face as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    pub fn tables(&self) -> &skrifa::Font {
        &self.0.tables
    }

    /// The PostScript name, in ASCII letters, digits and hyphens.
    pub fn name(&self) -> String {
        let name = self.tables().names().get(NameId::POSTSCRIPT_NAME);
        let Some(name) = name.and_then(|name| name.english_or_first()) else {
            return "Font".to_owned();
        };
        name.name().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(63).collect()
    }

    pub fn has(&self, letter: char) -> bool {
        self.tables().charmap().map_unicode(letter).is_some_and(|id| id != GlyphId::NOTDEF)
    }

    /// How many of the font's own units make an em.
    pub fn em(&self) -> f64 {
        self.tables().units_per_em().max(1).into()
    }

    /// A black run at the origin, one unit to the em. `text` is in one script.
    pub fn shape(&self, text: &str, manner: Manner) -> GlyphRun {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(manner.direction());
        buffer.set_cluster_level(ClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();
        let script = buffer.script().unwrap_or(Script::LATIN);
        buffer.set_script(Some(script));
        let plan = self.plan(script, manner);
        let options = ShapeOptions::new().plan(Some(&plan));
        // Only a font whose rules never end fails, and it is then left with nothing to show.
        if harfrust::shape(&ShaperFont::new(self.tables()), &mut buffer, options).is_err() {
            buffer.clear();
        }

        let mut starts: Vec<_> = buffer.glyph_infos().iter().map(|i| i.cluster as usize).collect();
        starts.sort_unstable();
        let (em, metrics) = (self.em(), self.tables().glyph_metrics());
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let glyphs = glyphs.map(|(info, position)| {
            let start = info.cluster as usize;
            let next = starts.get(starts.partition_point(|&other| other <= start));
            Glyph {
                id: info.glyph_id as u16,
                natural_advance: f64::from(metrics.h_advance(GlyphId::new(info.glyph_id))) / em,
                advance: f64::from(position.x_advance) / em,
                offset: Vec2::new(f64::from(position.x_offset), -f64::from(position.y_offset)) / em,
                source: start..next.copied().unwrap_or(text.len()),
            }
        });
        GlyphRun {
            text: text.to_owned(),
            origin: Point::ZERO,
            size: 1.0,
            colour: Colour::BLACK,
            font: self.clone(),
            glyphs: glyphs.collect(),
        }
    }

    fn plan(&self, script: Script, manner: Manner) -> Arc<ShapePlan> {
        let mut plans = self.0.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., plan)) = plans.iter().find(|known| (known.0, known.1) == (script, manner))
        {
            return Arc::clone(plan);
        }
        // Lining figures, because an old-style 0 or 1 in a score reads as a letter.
        let features = [(b"lnum", true), (b"smcp", manner.small_capitals)]
            .map(|(tag, on)| Feature::new(Tag::new(tag), u32::from(on), ..));
        let plan = ShapePlan::new(self.tables(), manner.direction(), Some(script), None, &features);
        let plan = Arc::new(plan);
        plans.push((script, manner, Arc::clone(&plan)));
        plan
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name())
    }
}

/// One shaped glyph. Distances are in ems, with y downwards.
#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u16,
    pub advance: f64,
    /// The advance without kerning.
    pub natural_advance: f64,
    pub offset: Vec2,
    /// The bytes of the run's text that it shows. Several glyphs may share them.
    pub source: Range<usize>,
}

/// One line of shaped text in one font.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub text: String,
    /// The left end of the baseline.
    pub origin: Point,
    /// The height of an em, in the picture's units.
    pub size: f64,
    pub colour: Colour,
    pub font: Font,
    /// From left to right, whichever way the text reads. Shared, since laying out pages copies runs.
    pub glyphs: Arc<[Glyph]>,
}

impl GlyphRun {
    /// The letters as one filled path, in the picture's coordinates.
    pub fn outline(&self) -> BezPath {
        let scaler = ScalerFont::unhinted(self.font.tables().clone(), None);
        let scale = self.size / self.font.em();
        let mut pen = Pen { path: BezPath::new(), transform: Affine::IDENTITY };
        let mut at = self.origin.to_vec2();
        for glyph in self.glyphs.iter() {
            pen.transform = Affine::translate(at + glyph.offset * self.size)
                * Affine::scale_non_uniform(scale, -scale);
            if let Some(outline) = scaler.outline(GlyphId::from(glyph.id)) {
                // A damaged glyph is drawn as far as it goes.
                let _ = outline.draw(DrawMemory::Scratch, &mut pen);
            }
            at.x += glyph.advance * self.size;
        }
        pen.path
    }

    /// In the picture's units.
    pub fn width(&self) -> f64 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum::<f64>() * self.size
    }
}

/// `text` in the bundled bold face as a filled path, one unit to the em, with its baseline
/// starting at the origin. For the numbers that are part of a drawing.
pub fn lettering(text: &str) -> BezPath {
    Font::bundled(Face::Bold).shape(text, Manner::default()).outline()
}

struct Pen {
    path: BezPath,
    transform: Affine,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        self.transform * Point::new(x.into(), y.into())
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;

    #[test]
    fn lettering_stands_on_the_baseline() {
        let bounds = lettering("H1").bounding_box();
        assert!(bounds.y1.abs() < 0.03 && (-0.8..-0.55).contains(&bounds.y0), "{bounds:?}");
    }

    #[test]
    fn every_bundled_face_covers_czech_german_polish_and_russian() {
        for face in Face::ALL {
            let run = Font::bundled(face).shape("ěščřžůďťňßäłąęśźёжщЯ×−•·„“«»", Manner::default());
            assert!(run.glyphs.iter().all(|glyph| glyph.id != 0), "{face:?}");
        }
    }

    #[test]
    fn glyphs_account_for_all_of_the_text() {
        let run = Font::bundled(Face::Regular).shape("fields Ďábel", Manner::default());
        let shown: String = run.glyphs.iter().map(|g| &run.text[g.source.clone()]).collect();
        assert_eq!(shown, run.text);
    }

    #[test]
    fn a_file_that_is_no_font_is_refused() {
        assert!(Font::new(b"wOF2 and so on".as_slice().into()).is_err());
    }
}
