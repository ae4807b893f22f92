//! People's own bitmaps, which are resampled with more care than textures are.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use kurbo::{Affine, Rect};
use tiny_skia::{ColorU8, FilterQuality, Paint, Pattern, Pixmap, SpreadMode, Transform};

use super::{drawn_width, excess};
use crate::scene::{Bitmap, Mirrored};

/// The photos that have been decoded for one drawing, by address and drawn width. Each is reduced
/// to that width, so together they are a few times the drawing's size at most.
#[derive(Default)]
pub struct Photos(HashMap<(usize, u32), Source>);

impl Photos {
    pub fn draw(
        &mut self,
        pixmap: &mut Pixmap,
        mirrored: &Mirrored,
        transform: Affine,
    ) -> Option<()> {
        let Mirrored { photo, area, .. } = mirrored;
        let source =
            match self.0.entry((Arc::as_ptr(photo).addr(), drawn_width(*area, transform) as u32)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Source::new(&photo.bitmap(), *area, transform)?),
            };
        source.fill(pixmap, SpreadMode::Reflect, mirrored.reach, transform)
    }
}

pub fn draw_image(
    pixmap: &mut Pixmap,
    bitmap: &Bitmap,
    area: Rect,
    transform: Affine,
) -> Option<()> {
    Source::new(bitmap, area, transform)?.fill(pixmap, SpreadMode::Pad, area, transform)
}

/// A bitmap that is ready to be sampled.
struct Source {
    pixels: Pixmap,
    to_area: Affine,
}

impl Source {
    fn new(bitmap: &Bitmap, area: Rect, transform: Affine) -> Option<Self> {
        let reduced = bitmap.reduced(excess(bitmap, area, transform));
        let bitmap = reduced.as_ref().unwrap_or(bitmap);
        let mut pixels = Pixmap::new(bitmap.width, bitmap.height)?;
        for (pixel, bytes) in pixels.pixels_mut().iter_mut().zip(bitmap.rgba.chunks_exact(4)) {
            *pixel = ColorU8::from_rgba(bytes[0], bytes[1], bytes[2], bytes[3]).premultiply();
        }
        let to_area = Affine::translate(area.origin().to_vec2())
            * Affine::scale_non_uniform(
                area.width() / f64::from(bitmap.width),
                area.height() / f64::from(bitmap.height),
            );
        Some(Self { pixels, to_area })
    }

    fn fill(
        &self,
        pixmap: &mut Pixmap,
        spread: SpreadMode,
        area: Rect,
        transform: Affine,
    ) -> Option<()> {
        let (pixels, to_area) = (self.pixels.as_ref(), to_transform(self.to_area));
        let shader = Pattern::new(pixels, spread, FilterQuality::Bicubic, 1.0, to_area);
        let paint = Paint { shader, anti_alias: false, ..Default::default() };
        let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|value| value as f32);
        let area = tiny_skia::Rect::from_ltrb(x0, y0, x1, y1)?;
        pixmap.fill_rect(area, &paint, to_transform(transform), None);
        Some(())
    }
}

fn to_transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
}
