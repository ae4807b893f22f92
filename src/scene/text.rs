//! Fonts and shaped text.

use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use kurbo::{Affine, BezPath, Point, Vec2};
use rustybuzz::ttf_parser::{self, GlyphId, OutlineBuilder, Tag, name_id};
use rustybuzz::{BufferClusterLevel, Direction, Feature, Script, ShapePlan, UnicodeBuffer};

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
pub struct Font {
    bytes: Arc<[u8]>,
}

impl Font {
    /// The error says, after "the font ...", what is wrong with it.
    pub fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        let parsed = ttf_parser::Face::parse(&bytes, 0)
            .map_err(|why| format!("is not a TrueType or OpenType file ({why})"))?;
        if parsed.tables().glyf.is_none() && parsed.tables().cff.is_none() {
            return Err("has no outlines that a PDF can hold".to_owned());
        }
        Ok(Self { bytes })
    }

    /// Alegreya.
    pub fn bundled(face: Face) -> &'static Font {
        static FONTS: LazyLock<[Font; 3]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let file = TEMPLATES.get_file(format!("fonts/Alegreya-{face:?}.ttf"));
                Font { bytes: file.map_or(&[][..], |file| file.contents()).into() }
            })
        });
        &FONTS[face as usize]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn tables(&self) -> ttf_parser::Face<'_> {
        ttf_parser::Face::parse(&self.bytes, 0).expect("a Font is bundled, or was parsed by `new`")
    }

    /// The PostScript name, in ASCII letters, digits and hyphens.
    pub fn name(&self) -> String {
        let names = self.tables().names().into_iter();
        let name =
            names.filter(|n| n.name_id == name_id::POST_SCRIPT_NAME).find_map(|n| n.to_string());
        let name = name.unwrap_or_else(|| "Font".to_owned());
        name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(63).collect()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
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
    pub glyphs: Vec<Glyph>,
}

impl GlyphRun {
    /// The letters as one filled path, in the picture's coordinates.
    pub fn outline(&self) -> BezPath {
        let tables = self.font.tables();
        let scale = self.size / f64::from(tables.units_per_em());
        let mut pen = Pen { path: BezPath::new(), transform: Affine::IDENTITY };
        let mut at = self.origin.to_vec2();
        for glyph in &self.glyphs {
            pen.transform = Affine::translate(at + glyph.offset * self.size)
                * Affine::scale_non_uniform(scale, -scale);
            tables.outline_glyph(GlyphId(glyph.id), &mut pen);
            at.x += glyph.advance * self.size;
        }
        pen.path
    }

    /// In the picture's units.
    pub fn width(&self) -> f64 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum::<f64>() * self.size
    }
}

/// Turns text into the glyphs of one font, left to right. Making one is slow, so keep it.
pub struct Shaper<'a> {
    font: &'a Font,
    tables: rustybuzz::Face<'a>,
    /// By script, and by whether they give small capitals.
    plans: Mutex<Vec<(Script, bool, Arc<ShapePlan>)>>,
}

impl<'a> Shaper<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self { font, tables: rustybuzz::Face::from_face(font.tables()), plans: Mutex::default() }
    }

    pub fn has(&self, letter: char) -> bool {
        self.tables.glyph_index(letter).is_some()
    }

    /// A black run at the origin, one unit to the em.
    pub fn shape(&self, text: &str, small_capitals: bool) -> GlyphRun {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        buffer.guess_segment_properties();
        if buffer.script() == rustybuzz::script::UNKNOWN {
            buffer.set_script(rustybuzz::script::LATIN);
        }
        let plan = self.plan(buffer.script(), small_capitals);
        let shaped = rustybuzz::shape_with_plan(&self.tables, &plan, buffer);

        let em = f64::from(self.tables.units_per_em());
        let infos = shaped.glyph_infos();
        let glyphs = infos.iter().zip(shaped.glyph_positions()).enumerate();
        let glyphs = glyphs.map(|(index, (info, position))| {
            let next = infos[index..].iter().find(|next| next.cluster > info.cluster);
            let id = info.glyph_id as u16;
            Glyph {
                id,
                natural_advance: f64::from(self.tables.glyph_hor_advance(GlyphId(id)).unwrap_or(0))
                    / em,
                advance: f64::from(position.x_advance) / em,
                offset: Vec2::new(f64::from(position.x_offset), -f64::from(position.y_offset)) / em,
                source: info.cluster as usize..next.map_or(text.len(), |n| n.cluster as usize),
            }
        });
        GlyphRun {
            text: text.to_owned(),
            origin: Point::ZERO,
            size: 1.0,
            colour: Colour::BLACK,
            font: self.font.clone(),
            glyphs: glyphs.collect(),
        }
    }

    fn plan(&self, script: Script, small_capitals: bool) -> Arc<ShapePlan> {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., plan)) =
            plans.iter().find(|known| (known.0, known.1) == (script, small_capitals))
        {
            return Arc::clone(plan);
        }
        // Lining figures, because an old-style 0 or 1 in a score reads as a letter.
        let features = [(b"lnum", true), (b"smcp", small_capitals)]
            .map(|(tag, on)| Feature::new(Tag::from_bytes(tag), u32::from(on), ..));
        let plan =
            ShapePlan::new(&self.tables, Direction::LeftToRight, Some(script), None, &features);
        let plan = Arc::new(plan);
        plans.push((script, small_capitals, Arc::clone(&plan)));
        plan
    }
}

/// `text` in the bundled bold face as a filled path, one unit to the em, with its baseline
/// starting at the origin. For the few letters that are part of a drawing.
pub fn lettering(text: &str) -> BezPath {
    static BOLD: LazyLock<Shaper> = LazyLock::new(|| Shaper::new(Font::bundled(Face::Bold)));
    BOLD.shape(text, false).outline()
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

impl OutlineBuilder for Pen {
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
            let run = Shaper::new(Font::bundled(face)).shape("ěščřžůďťňßäłąęśźёжщЯ×−•·„“«»", false);
            assert!(run.glyphs.iter().all(|glyph| glyph.id != 0), "{face:?}");
        }
    }

    #[test]
    fn glyphs_account_for_all_of_the_text() {
        let run = Shaper::new(Font::bundled(Face::Regular)).shape("fields Ďábel", false);
        let shown: String = run.glyphs.iter().map(|g| &run.text[g.source.clone()]).collect();
        assert_eq!(shown, run.text);
    }

    #[test]
    fn a_file_that_is_no_font_is_refused() {
        assert!(Font::new(b"wOF2 and so on".as_slice().into()).is_err());
    }
}
