//! What fills a path, other than one colour.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};

use super::{Bitmap, Colour};

/// A path filled by the non-zero rule.
#[derive(Clone, Debug)]
pub struct Wash {
    pub path: BezPath,
    pub paint: Paint,
}

#[derive(Clone, Debug)]
pub enum Paint {
    Gradient(Gradient),
    /// An opaque bitmap that fills the rectangle, and repeats from there in all directions.
    /// Back ends store it once, telling bitmaps apart by address.
    Texture(Arc<Bitmap>, Rect),
}

/// Three colours, at the start, half-way and at the end. Their opacity is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub from: Point,
    pub to: Point,
    /// Rings round `from` that end at `to`, or else straight bands.
    pub radial: bool,
    pub colours: [Colour; 3],
}

impl Gradient {
    /// From a space in which the gradient runs from the origin to (1, 0).
    pub fn placing(&self) -> Affine {
        let way = self.to - self.from;
        Affine::new([way.x, way.y, -way.y, way.x, self.from.x, self.from.y])
    }
}

impl Paint {
    pub fn linear(from: Point, to: Point, colours: [Colour; 3]) -> Self {
        Self::Gradient(Gradient { from, to, radial: false, colours })
    }

    pub fn radial(centre: Point, radius: f64, colours: [Colour; 3]) -> Self {
        Self::Gradient(Gradient { from: centre, to: centre + (radius, 0.0), radial: true, colours })
    }
}
