//! Paintings that stay in their files until a back end needs them, since a game's worth of pixels
//! would not fit in memory.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::Bitmap;

/// An opaque picture in sRGB.
pub trait Photo: Send + Sync {
    /// Decodes it, upright.
    fn bitmap(&self) -> Bitmap;
    fn original(&self) -> Original;
    /// Equal only for equal pictures.
    fn digest(&self) -> u128;
}

/// The author's file.
pub enum Original {
    /// It can be shown as it is.
    Jpeg(Vec<u8>, Jpeg),
    /// A JPEG of this size, whose colours or size had to change.
    AlteredJpeg {
        bytes: usize,
    },
    Other,
}

/// What a JPEG holds.
#[derive(Clone, Copy)]
pub struct Jpeg {
    pub width: u32,
    pub height: u32,
    pub is_grey: bool,
    /// Turns its pixels, laid on the unit square, the right way up.
    pub upright: Affine,
}

/// A photo that fills `area`, and is mirrored at its sides to fill `reach`.
#[derive(Clone)]
pub struct Mirrored {
    pub photo: Arc<dyn Photo>,
    pub area: Rect,
    pub reach: Rect,
}

/// Where the unit square goes for `area` and each of its mirror images that shows in `reach`.
/// They reach a hair under `area`, which comes last, so that no gap opens between them.
pub fn mirrorings(area: Rect, reach: Rect) -> Vec<Affine> {
    let ways = |low: f64, high: f64, is_short: bool| {
        let (size, hair) = (high - low, (high - low) / 1000.0);
        let all = [(-size, low + hair), (-size, high + size - hair), (size, low)];
        all.into_iter().skip(if is_short { 0 } else { 2 })
    };
    let is_short = !area.contains_rect(reach);
    let placings = ways(area.x0, area.x1, is_short).flat_map(|(width, x)| {
        ways(area.y0, area.y1, is_short)
            .map(move |(height, y)| Affine::new([width, 0.0, 0.0, height, x, y]))
    });
    placings.collect()
}

impl std::fmt::Debug for Mirrored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Mirrored({:x}, {:?})", self.photo.digest(), self.area)
    }
}
