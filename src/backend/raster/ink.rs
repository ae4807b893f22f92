//! The colours that go into the pixels of a span.
//!
//! A pixel is a `u32` of four premultiplied bytes, red lowest.

use kurbo::{Affine, Point, Vec2};

use super::band::Span;
use crate::scene::{Colour, Gradient};

#[inline]
pub fn premultiplied([r, g, b, a]: [u8; 4]) -> u32 {
    scaled(u32::from_le_bytes([r, g, b, 255]), a.into())
}

/// Times `share` 255ths, rounded.
#[inline]
pub fn scaled(pixel: u32, share: u32) -> u32 {
    let product = Wide::new(pixel).0 * u64::from(share) + Wide::HALVES;
    Wide((product + (product >> 8 & Wide::BYTES)) >> 8 & Wide::BYTES).pixel()
}

#[inline]
fn over(pixel: &mut [u8; 4], ink: u32) {
    *pixel = (ink + scaled(u32::from_le_bytes(*pixel), 255 - (ink >> 24))).to_le_bytes();
}

#[inline(always)]
pub fn lay_colour(pixels: &mut [[u8; 4]], colour: u32, cover: u32) {
    match (pixels, scaled(colour, cover)) {
        // Most spans are one pixel of a soft edge.
        ([pixel], ink) => over(pixel, ink),
        (pixels, ink) => lay_run(pixels, ink),
    }
}

#[inline(never)]
fn lay_run(pixels: &mut [[u8; 4]], ink: u32) {
    if ink >> 24 == 255 {
        pixels.fill(ink.to_le_bytes());
    } else {
        pixels.iter_mut().for_each(|pixel| over(pixel, ink));
    }
}

/// `ink` gives a pixel's colour by its place in the span.
#[inline]
pub fn lay(pixels: &mut [[u8; 4]], cover: u32, ink: impl Fn(usize) -> u32) {
    let pixels = pixels.iter_mut().enumerate();
    if cover < 255 {
        return pixels.for_each(|(index, pixel)| over(pixel, scaled(ink(index), cover)));
    }
    for (index, pixel) in pixels {
        match ink(index) {
            ink if ink >> 24 == 255 => *pixel = ink.to_le_bytes(),
            ink => over(pixel, ink),
        }
    }
}

/// A pixel with 16 bits to a channel, so that one product weighs all four.
#[derive(Clone, Copy)]
pub struct Wide(u64);

impl Wide {
    const BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const HALVES: u64 = 0x0080_0080_0080_0080;

    #[inline]
    pub fn new(pixel: u32) -> Self {
        Self((u64::from(pixel) | u64::from(pixel) << 24) & Self::BYTES)
    }

    #[inline]
    pub fn pixel(self) -> u32 {
        (self.0 | self.0 >> 24) as u32
    }

    /// `share` 256ths of the way to `other`.
    #[inline]
    pub fn towards(self, other: Self, share: u64) -> Self {
        // What one channel borrows from the next in the difference, the sum gives back.
        let way = other.0.wrapping_sub(self.0).wrapping_mul(share);
        Self((self.0 << 8 | Self::HALVES).wrapping_add(way) >> 8 & Self::BYTES)
    }
}

/// Where the centre of a span's first pixel lies in another space, and the step to the next.
pub fn course(from_canvas: Affine, span: &Span) -> (Point, Vec2) {
    let [across, down, ..] = from_canvas.as_coeffs();
    let first = Point::new(span.columns.start as f64 + 0.5, span.y as f64 + 0.5);
    (from_canvas * first, Vec2::new(across, down))
}

pub struct Blend {
    colours: [Wide; 3],
    is_radial: bool,
    from_canvas: Affine,
}

impl Blend {
    pub fn new(gradient: &Gradient, to_canvas: Affine) -> Self {
        let opaque = |Colour { r, g, b, .. }| Wide::new(u32::from_le_bytes([r, g, b, 255]));
        Self {
            colours: gradient.colours.map(opaque),
            is_radial: gradient.radial,
            from_canvas: (to_canvas * gradient.placing()).inverse(),
        }
    }

    pub fn lay(&self, pixels: &mut [[u8; 4]], span: &Span) {
        let (first, step) = course(self.from_canvas, span);
        lay(pixels, span.cover, |index| {
            let Point { x, y } = first + step * f64::from(index as i32);
            let way = if self.is_radial { (x * x + y * y).sqrt() } else { x };
            let share = u64::from(((way * 512.0) as u32).min(511));
            let half = (share / 256) as usize;
            self.colours[half].towards(self.colours[half + 1], share % 256).pixel()
        })
    }
}
