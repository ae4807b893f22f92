//! Draws a picture straight to pixels.
//!
//! A tile is thousands of shapes a few pixels across, on which tiny-skia's general pipeline takes
//! over half of a run. So shapes are filled here, and tiny-skia widens strokes and resamples
//! people's own pictures.

mod band;
mod ink;
mod outline;
mod photos;
mod stroke;
mod texels;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use kurbo::{Affine, Rect, Shape as _};
use tiny_skia::Pixmap;

use crate::scene::{Bitmap, Clip, Colour, Group, Item, Paint, Picture, Shape, Wash, is_opaque};
use band::Span;
use ink::Blend;
use outline::Outline;
use photos::Photos;
use texels::Texels;

/// The picture's frame at exactly this many pixels.
pub fn draw(picture: &Picture, width: u32, height: u32) -> Bitmap {
    let Some(mut pixmap) = Pixmap::new(width, height) else {
        return Bitmap { width: 0, height: 0, rgba: Vec::new() };
    };
    let to_pixels = Affine::scale_non_uniform(
        f64::from(width) / picture.size.width,
        f64::from(height) / picture.size.height,
    );
    Pen::default().items(&mut pixmap, &picture.items, to_pixels);
    to_bitmap(pixmap)
}

pub fn to_bitmap(mut pixmap: Pixmap) -> Bitmap {
    let (width, height) = (pixmap.width(), pixmap.height());
    let runs = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(64);
    for run in runs.filter(|run| !is_opaque(run)) {
        for pixel in run {
            let alpha = u32::from(pixel[3]);
            if (1..255).contains(&alpha) {
                for channel in &mut pixel[..3] {
                    *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha) as u8;
                }
            }
        }
    }
    Bitmap { width, height, rgba: pixmap.take() }
}

/// What is kept from shape to shape of one drawing.
#[derive(Default)]
struct Pen {
    outline: Outline,
    /// By address, and by how many times it is reduced.
    textures: HashMap<(usize, u32), Texels>,
    photos: Photos,
}

impl Pen {
    fn items(&mut self, pixmap: &mut Pixmap, items: &[Item], transform: Affine) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(pixmap, shape, transform),
                Item::Group(group) => {
                    self.group(pixmap, group, transform * group.transform);
                }
                Item::Shared(picture, placing) => {
                    self.items(pixmap, &picture.items, transform * *placing)
                }
                Item::Wash(wash) => {
                    self.wash(pixmap, wash, transform);
                }
                Item::Image(bitmap, area) => {
                    photos::draw_image(pixmap, bitmap, *area, transform);
                }
                Item::Photo(mirrored) => {
                    self.photos.draw(pixmap, mirrored, transform);
                }
                Item::Glaze(bitmap, area) => {
                    let excess = excess(bitmap, *area, transform);
                    if let Some(mut texels) = Texels::new(bitmap, excess, false) {
                        self.outline.add_area(area.path_elements(0.0), transform);
                        fill_with_bitmap(pixmap, &mut self.outline, &mut texels, *area, transform);
                    }
                }
                Item::Cut(_) => {}
                Item::Text(run) => {
                    self.outline.add_area(run.outline(), transform);
                    self.fill_with_colour(pixmap, run.colour, false);
                }
            }
        }
    }

    /// A clipped or faded group is drawn on a layer just large enough for it.
    fn group(&mut self, pixmap: &mut Pixmap, group: &Group, transform: Affine) -> Option<()> {
        let canvas = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
        let on_canvas = |clip: &Clip| transform.transform_rect_bbox(clip.bounds());
        let (window, clip) = match &group.clip {
            None => (canvas, None),
            // An upright clip is rounded to whole pixels, so that tiles meet without a hairline.
            Some(clip @ Clip::Rect(_)) if keeps_upright(transform) => {
                (on_canvas(clip).round(), None)
            }
            Some(clip) => (on_canvas(clip).expand(), Some(clip)),
        };
        let window = window.intersect(canvas);
        if window == canvas && clip.is_none() && group.opacity == 1.0 {
            self.items(pixmap, &group.items, transform);
            return Some(());
        }
        let mut layer = Pixmap::new(window.width() as u32, window.height() as u32)?;
        let to_layer = Affine::translate(-window.origin().to_vec2()) * transform;
        self.items(&mut layer, &group.items, to_layer);
        match clip {
            None => {
                self.outline.add_area(window.size().to_rect().path_elements(0.0), Affine::IDENTITY)
            }
            Some(Clip::Rect(rect)) => self.outline.add_area(rect.path_elements(0.0), to_layer),
            Some(Clip::Path(path)) => self.outline.add_area(path, to_layer),
        }
        let (left, top) = (window.x0 as usize, window.y0 as usize);
        let opacity = (group.opacity.clamp(0.0, 1.0) * 255.0).round() as u32;
        let (mut from, mut onto) = (Rows::of(&mut layer), Rows::of(pixmap));
        self.outline.spans(from.size, false, |span| {
            let inks = from.under(&span);
            let columns = span.columns.start + left..span.columns.end + left;
            let there = onto.under(&Span { y: span.y + top, columns, ..span });
            ink::lay(there, ink::scaled(span.cover, opacity), |at| u32::from_le_bytes(inks[at]));
        });
        Some(())
    }

    fn shape(&mut self, pixmap: &mut Pixmap, shape: &Shape, transform: Affine) {
        if let Some(colour) = shape.fill {
            self.outline.add_area(&shape.path, transform);
            self.fill_with_colour(pixmap, colour, shape.even_odd);
        }
        if let Some(stroke) = shape.stroke {
            stroke::add(&mut self.outline, &shape.path, stroke, transform);
            self.fill_with_colour(pixmap, stroke.colour, false);
        }
    }

    fn fill_with_colour(&mut self, pixmap: &mut Pixmap, colour: Colour, even_odd: bool) {
        let colour = ink::premultiplied([colour.r, colour.g, colour.b, colour.a]);
        let mut rows = Rows::of(pixmap);
        self.outline.spans(
            rows.size,
            even_odd,
            #[inline(always)]
            |span| ink::lay_colour(rows.under(&span), colour, span.cover),
        );
    }

    fn wash(&mut self, pixmap: &mut Pixmap, wash: &Wash, transform: Affine) -> Option<()> {
        match &wash.paint {
            Paint::Gradient(gradient) => {
                let blend = Blend::new(gradient, transform);
                self.outline.add_area(&wash.path, transform);
                let mut rows = Rows::of(pixmap);
                self.outline.spans(rows.size, false, |span| blend.lay(rows.under(&span), &span));
            }
            Paint::Texture(bitmap, area) => {
                let excess = excess(bitmap, *area, transform);
                let texels = match self.textures.entry((Arc::as_ptr(bitmap).addr(), excess)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(Texels::new(bitmap, excess, true)?),
                };
                self.outline.add_area(&wash.path, transform);
                fill_with_bitmap(pixmap, &mut self.outline, texels, *area, transform);
            }
        }
        Some(())
    }
}

fn fill_with_bitmap(
    pixmap: &mut Pixmap,
    outline: &mut Outline,
    texels: &mut Texels,
    area: Rect,
    transform: Affine,
) {
    let to_area = Affine::new([area.width(), 0.0, 0.0, area.height(), area.x0, area.y0]);
    let from_canvas = (transform * to_area).inverse();
    let mut rows = Rows::of(pixmap);
    outline.spans(rows.size, false, |span| texels.lay(rows.under(&span), from_canvas, &span));
}

struct Rows<'p> {
    pixels: &'p mut [[u8; 4]],
    size: (usize, usize),
}

impl<'p> Rows<'p> {
    fn of(pixmap: &'p mut Pixmap) -> Self {
        let size = (pixmap.width() as usize, pixmap.height() as usize);
        Self { pixels: pixmap.data_mut().as_chunks_mut().0, size }
    }

    #[inline]
    fn under(&mut self, span: &Span) -> &mut [[u8; 4]] {
        let row = span.y * self.size.0;
        &mut self.pixels[row + span.columns.start..row + span.columns.end]
    }
}

/// Whether it turns by whole quarters, if at all.
fn keeps_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    let (straight, across) = (a.max(d), b.max(c));
    straight.min(across) <= straight.max(across) * 1e-9
}

fn drawn_width(area: Rect, transform: Affine) -> f64 {
    area.width() * transform.determinant().abs().sqrt()
}

/// How many times a bitmap must be reduced. Sampling looks at a few pixels a side, and would skip
/// the rest of a large one.
fn excess(bitmap: &Bitmap, area: Rect, transform: Affine) -> u32 {
    (f64::from(bitmap.width) / drawn_width(area, transform)) as u32
}
