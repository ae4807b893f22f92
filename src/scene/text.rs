//! Fonts and shaped text.

use kurbo::{BezPath, Point};

use super::Colour;

/// One line of shaped text in one font.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    pub text: String,
    /// The left end of the baseline.
    pub origin: Point,
    /// The height of an em, in the picture's units.
    pub size: f64,
    pub colour: Colour,
}

impl GlyphRun {
    /// The letters as one filled path, in the picture's coordinates.
    pub fn outline(&self) -> BezPath {
        todo!()
    }
}

/// `text` in the bundled bold face as a filled path, one unit to the em, with its baseline
/// starting at the origin. For the few letters that are part of a drawing.
pub fn lettering(_text: &str) -> BezPath {
    BezPath::new()
}
