//! A bitmap as ink, sampled between its four nearest pixels.

use std::sync::Arc;

use kurbo::Affine;

use super::band::Span;
use super::ink::{Wide, course, lay, premultiplied};
use crate::scene::{Bitmap, is_opaque};

/// The binary places of a position among a bitmap's pixels.
const PLACES: u32 = 24;
/// A span that takes longer steps than this skips most of the pixels that it passes.
const LONGEST_STEP: i64 = 3 << PLACES;

pub struct Texels {
    /// Premultiplied.
    bitmap: Arc<Bitmap>,
    /// Or else its border is drawn out.
    repeats: bool,
    /// What lies between two rows or columns, as far as the last span followed them.
    line: Vec<Wide>,
}

impl Texels {
    /// `None` for an empty bitmap.
    pub fn new(bitmap: &Arc<Bitmap>, reduction: u32, repeats: bool) -> Option<Self> {
        let mut bitmap = bitmap.reduced(reduction).map_or_else(|| Arc::clone(bitmap), Arc::new);
        if !is_opaque(bitmap.rgba.as_chunks().0) {
            for pixel in Arc::make_mut(&mut bitmap).rgba.as_chunks_mut().0 {
                *pixel = premultiplied(*pixel).to_le_bytes();
            }
        }
        (!bitmap.rgba.is_empty()).then(|| Self { bitmap, repeats, line: Vec::new() })
    }

    /// `from_canvas` leads to a space in which the bitmap is the unit square.
    pub fn lay(&mut self, pixels: &mut [[u8; 4]], from_canvas: Affine, span: &Span) {
        let (first, step) = course(from_canvas, span);
        let Bitmap { width, height, ref rgba } = *self.bitmap;
        let x = Track::new(first.x, step.x, width, 1, self.repeats);
        let y = Track::new(first.y, step.y, height, width as usize, self.repeats);
        let (along, across) = if x.step == 0 { (y, x) } else { (x, y) };
        let (texels, _) = rgba.as_chunks();
        let blend_across = |at: i64| {
            let (near, far) = across.neighbours(at);
            let (near, far) = (&texels[near..], &texels[far..]);
            let wide = |pixel| Wide::new(u32::from_le_bytes(pixel));
            move |offset: usize| wide(near[offset]).towards(wide(far[offset]), fraction(at))
        };
        if across.step != 0 || along.step.abs() > LONGEST_STEP {
            return lay(pixels, span.cover, |index| {
                let (at, blend) = (along.at(index), blend_across(across.at(index)));
                let (near, far) = along.neighbours(at);
                blend(near).towards(blend(far), fraction(at)).pixel()
            });
        }
        // Nearly every span follows a row or a column, and its pixels share the blend across that.
        let last = along.at(pixels.len());
        let (from, to) = (along.first.min(last) >> PLACES, along.first.max(last) >> PLACES);
        let length = (to + 2 - from) as usize;
        // What repeats is blended once, and then copied.
        let end = if self.repeats { (from + along.pixels).min(to + 2) } else { to + 2 };
        let (mut next, blend) = (from, blend_across(across.first));
        self.line.clear();
        while next < end {
            let (offset, count) = (along.offset(next), along.unbroken(next).min(end - next));
            self.line.extend((0..count as usize).map(|step| blend(offset + step * along.stride)));
            next += count;
        }
        while self.line.len() < length {
            self.line.extend_from_within(..self.line.len().min(length - self.line.len()));
        }
        let (line, first, step) = (&self.line[..], along.first - (from << PLACES), along.step);
        lay(pixels, span.cover, move |index| {
            let at = first + step * index as i64;
            let near = (at >> PLACES) as usize;
            line[near].towards(line[near + 1], fraction(at)).pixel()
        })
    }
}

/// A span's positions along one axis of a bitmap, from the centre of its first pixel.
#[derive(Clone, Copy)]
struct Track {
    first: i64,
    step: i64,
    pixels: i64,
    /// How far apart neighbours on this axis are stored.
    stride: usize,
    repeats: bool,
}

impl Track {
    #[inline]
    fn new(first: f64, step: f64, pixels: u32, stride: usize, repeats: bool) -> Self {
        let pixels = i64::from(pixels);
        let fixed = |value: f64| (value.clamp(-1e6, 1e6) * (pixels << PLACES) as f64) as i64;
        let first = fixed(first) - (1 << PLACES) / 2;
        Self { first, step: fixed(step), pixels, stride, repeats }
    }

    #[inline]
    fn at(self, index: usize) -> i64 {
        self.first.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    /// The pixel of the bitmap that shows at a place which may lie off it.
    #[inline]
    fn shown(self, place: i64) -> i64 {
        if self.repeats { place.rem_euclid(self.pixels) } else { place.clamp(0, self.pixels - 1) }
    }

    #[inline]
    fn offset(self, place: i64) -> usize {
        self.shown(place) as usize * self.stride
    }

    /// How many places from this one on show pixels that follow each other.
    #[inline]
    fn unbroken(self, place: i64) -> i64 {
        if self.repeats || place >= 0 { self.pixels - self.shown(place) } else { 1 }
    }

    /// Where the pixels on either side of a position are stored.
    #[inline]
    fn neighbours(self, position: i64) -> (usize, usize) {
        (self.offset(position >> PLACES), self.offset((position >> PLACES) + 1))
    }
}

/// In 256ths.
#[inline]
fn fraction(position: i64) -> u64 {
    (position >> (PLACES - 8) & 255) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_is_sampled_truly_at_any_angle() {
        let ramp = Arc::new(Bitmap::from_fn(32, 32, |x, y| [8 * x as u8, 8 * y as u8, 0, 255]));
        let span = Span { y: 3, columns: 0..40, cover: 255 };
        for (degrees, repeats) in [0, 90, 180, 270, 33].into_iter().zip([true, false].repeat(3)) {
            let turn = Affine::rotate(f64::from(degrees).to_radians());
            let from_canvas = Affine::translate((0.5, 0.5)) * turn * Affine::scale(0.01);
            let mut pixels = [[0; 4]; 40];
            Texels::new(&ramp, 1, repeats).unwrap().lay(&mut pixels, from_canvas, &span);
            for (column, [red, green, ..]) in (0..).zip(pixels) {
                let at = from_canvas * kurbo::Point::new(f64::from(column) + 0.5, 3.5);
                for (level, way) in [(red, at.x), (green, at.y)] {
                    let error = f64::from(level) - (256.0 * way - 4.0);
                    assert!(error.abs() <= 1.0, "{degrees}°, column {column}: {error}");
                }
            }
        }
    }

    #[test]
    fn past_its_border_a_bitmap_repeats_or_is_drawn_out() {
        let steps = Arc::new(Bitmap::from_fn(3, 1, |x, _| [x as u8, 0, 0, 255]));
        let from_canvas = Affine::scale(1.0 / 3.0) * Affine::translate((-2.0, 0.0));
        for (repeats, expected) in [(true, [1, 2, 0, 1, 2, 0, 1]), (false, [0, 0, 0, 1, 2, 2, 2])] {
            let (mut pixels, span) = ([[0; 4]; 7], Span { y: 0, columns: 0..7, cover: 255 });
            Texels::new(&steps, 1, repeats).unwrap().lay(&mut pixels, from_canvas, &span);
            assert_eq!(pixels.map(|[red, ..]| red), expected);
        }
    }
}
