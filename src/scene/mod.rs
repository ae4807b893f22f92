//! One display list for tiles, boards, cards and sheets. Back ends match on [`Item`] and know
//! nothing of cities or roads. y grows downwards. Pages are measured in millimetres.

mod bitmap;
mod colour;
mod cut;
mod paint;
mod photo;
mod text;
mod texture;

use std::sync::Arc;

pub use bitmap::{Bitmap, is_opaque};
pub use colour::Colour;
pub use cut::Cut;
use kurbo::{Affine, BezPath, Rect, Size};
pub use paint::{Gradient, Paint, Wash};
pub use photo::{Jpeg, Mirrored, Original, Photo, mirrorings};
pub use text::*;
pub use texture::{Grain, Noise};

/// A drawing whose frame runs from the origin to `size`. Items may reach beyond the frame, as a
/// tile's bleed does; nothing is clipped unless a group says so.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub size: Size,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Wash(Wash),
    Group(Group),
    /// A picture used many times. Back ends store it once, telling pictures apart by address.
    /// It holds no [`Item::Text`].
    Shared(Arc<Picture>, Affine),
    Image(Arc<Bitmap>, Rect),
    Photo(Mirrored),
    /// A coarse bitmap that is stretched smoothly, for soft light and shade.
    Glaze(Arc<Bitmap>, Rect),
    Text(GlyphRun),
    /// For a cutting machine. It is not drawn.
    Cut(Cut),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub path: BezPath,
    pub fill: Option<Colour>,
    pub even_odd: bool,
    /// Painted over the fill.
    pub stroke: Option<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// Round ends and joins, or else butt ends and mitred joins.
    pub round: bool,
    /// The lengths of a dash and a gap.
    pub dash: Option<[f64; 2]>,
}

impl Stroke {
    pub fn round(colour: Colour, width: f64) -> Self {
        Self { colour, width, round: true, dash: None }
    }

    pub fn butt(colour: Colour, width: f64) -> Self {
        Self { round: false, ..Self::round(colour, width) }
    }

    pub fn dashed(self, dash: f64, gap: f64) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub transform: Affine,
    /// In the group's own coordinates, that is, after `transform`.
    pub clip: Option<Clip>,
    /// From 0 to 1. The items are laid on each other first, and then faded as one.
    pub opacity: f64,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug)]
pub enum Clip {
    Rect(Rect),
    /// By the non-zero rule.
    Path(BezPath),
}

impl Clip {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Path(path) => path.control_box(),
        }
    }
}

/// How closely curves follow circles and the like, in the picture's units.
const CURVE_TOLERANCE: f64 = 0.01;

impl Picture {
    pub fn new(width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), items: Vec::new() }
    }

    pub fn frame(&self) -> Rect {
        self.size.to_rect()
    }

    pub fn draw(&mut self, shape: impl kurbo::Shape, fill: Option<Colour>, stroke: Option<Stroke>) {
        let path = shape.into_path(CURVE_TOLERANCE);
        let fill = fill.filter(|colour| colour.a > 0);
        let stroke = stroke.filter(|stroke| stroke.colour.a > 0 && stroke.width > 0.0);
        if !path.elements().is_empty() && (fill.is_some() || stroke.is_some()) {
            self.items.push(Item::Shape(Shape { path, fill, even_odd: false, stroke }));
        }
    }

    pub fn fill(&mut self, shape: impl kurbo::Shape, colour: Colour) {
        self.draw(shape, Some(colour), None);
    }

    pub fn wash(&mut self, shape: impl kurbo::Shape, paint: Paint) {
        let path = shape.into_path(CURVE_TOLERANCE);
        if !path.elements().is_empty() {
            self.items.push(Item::Wash(Wash { path, paint }));
        }
    }

    pub fn stroke(&mut self, shape: impl kurbo::Shape, stroke: Stroke) {
        self.draw(shape, None, Some(stroke));
    }

    pub fn place(&mut self, picture: &Arc<Picture>, transform: Affine) {
        self.items.push(Item::Shared(Arc::clone(picture), transform));
    }

    /// Places `picture` as large as fits in `area`, centred and undistorted.
    pub fn place_within(&mut self, picture: &Arc<Picture>, area: Rect) {
        self.place(picture, picture.fit_within(area));
    }

    /// The transform that makes the frame as large as fits in `area`, centred.
    pub fn fit_within(&self, area: Rect) -> Affine {
        let scale = (area.width() / self.size.width).min(area.height() / self.size.height);
        Affine::translate(area.center().to_vec2())
            * Affine::scale(scale)
            * Affine::translate(-self.frame().center().to_vec2())
    }

    pub fn group(&mut self, content: Picture, transform: Affine, clip: Option<Rect>) {
        let (clip, items) = (clip.map(Clip::Rect), content.items);
        self.items.push(Item::Group(Group { transform, clip, opacity: 1.0, items }));
    }

    pub fn clip_to(&mut self, content: Picture, path: BezPath) {
        let (transform, clip, items) = (Affine::IDENTITY, Some(Clip::Path(path)), content.items);
        self.items.push(Item::Group(Group { transform, clip, opacity: 1.0, items }));
    }

    pub fn fade(&mut self, content: Picture, opacity: f64) {
        let (transform, items) = (Affine::IDENTITY, content.items);
        self.items.push(Item::Group(Group { transform, clip: None, opacity, items }));
    }

    /// Places the part of `picture` that lies in `window`, which is in its own coordinates.
    pub fn place_clipped(&mut self, picture: &Arc<Picture>, transform: Affine, window: Rect) {
        let items = vec![Item::Shared(Arc::clone(picture), Affine::IDENTITY)];
        self.group(Picture { size: picture.size, items }, transform, Some(window));
    }
}
