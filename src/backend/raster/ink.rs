//! The colours that go into the pixels of a span.
//!
//! A pixel is a `u32` of four premultiplied bytes, red lowest.

use kurbo::{Affine, Point};

use super::outline::Span;
use crate::scene::{Bitmap, Colour, Gradient};

/// The binary places of a position among a bitmap's pixels.
const PLACES: u32 = 24;

pub fn premultiplied([r, g, b, a]: [u8; 4]) -> u32 {
    scaled(u32::from_le_bytes([r, g, b, 255]), a.into())
}

/// Times `share` 255ths, rounded.
pub fn scaled(pixel: u32, share: u32) -> u32 {
    const EVERY_OTHER: u32 = 0x00ff_00ff;
    let half = |bytes: u32| {
        let product = (bytes & EVERY_OTHER) * share + 0x0080_0080;
        (product + (product >> 8 & EVERY_OTHER)) >> 8 & EVERY_OTHER
    };
    half(pixel) | half(pixel >> 8) << 8
}

fn over(pixel: &mut [u8; 4], ink: u32) {
    *pixel = (ink + scaled(u32::from_le_bytes(*pixel), 255 - (ink >> 24))).to_le_bytes();
}

pub fn lay_colour(pixels: &mut [[u8; 4]], colour: u32, cover: u32) {
    match scaled(colour, cover) {
        ink if ink >> 24 == 255 => pixels.fill(ink.to_le_bytes()),
        ink => pixels.iter_mut().for_each(|pixel| over(pixel, ink)),
    }
}

pub fn lay(pixels: &mut [[u8; 4]], inks: impl Iterator<Item = u32>, cover: u32) {
    for (pixel, ink) in pixels.iter_mut().zip(inks) {
        match if cover == 255 { ink } else { scaled(ink, cover) } {
            0 => {}
            ink if ink >> 24 == 255 => *pixel = ink.to_le_bytes(),
            ink => over(pixel, ink),
        }
    }
}

/// A pixel with 16 bits to a channel, so that one product weighs all four.
#[derive(Clone, Copy)]
struct Wide(u64);

impl Wide {
    const BYTES: u64 = 0x00ff_00ff_00ff_00ff;

    fn new(pixel: u32) -> Self {
        Self((u64::from(pixel) | u64::from(pixel) << 24) & Self::BYTES)
    }

    fn pixel(self) -> u32 {
        (self.0 | self.0 >> 24) as u32
    }

    /// `share` 256ths of the way to `other`.
    fn towards(self, other: Self, share: u64) -> Self {
        Self((self.0 * (256 - share) + other.0 * share + 0x0080_0080_0080_0080) >> 8 & Self::BYTES)
    }
}

fn first_centre(span: &Span) -> Point {
    Point::new(span.columns.start as f64 + 0.5, span.y as f64 + 0.5)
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

    pub fn along(&self, span: &Span) -> impl Iterator<Item = u32> {
        let (first, [across, down, ..]) =
            (self.from_canvas * first_centre(span), self.from_canvas.as_coeffs());
        (0..).map(move |step: i32| {
            let (x, y) = (first.x + across * f64::from(step), first.y + down * f64::from(step));
            let way = if self.is_radial { (x * x + y * y).sqrt() } else { x };
            let share = u64::from(((way * 512.0) as u32).min(511));
            let half = (share / 256) as usize;
            self.colours[half].towards(self.colours[half + 1], share % 256).pixel()
        })
    }
}

/// A bitmap that is sampled between its four nearest pixels.
pub struct Texels {
    /// With a further row and column, as the bitmap goes on there.
    pixels: Vec<Wide>,
    width: usize,
    height: usize,
    /// Or else its border is drawn out.
    repeats: bool,
}

impl Texels {
    /// `None` for an empty bitmap.
    pub fn new(bitmap: &Bitmap, repeats: bool) -> Option<Self> {
        let (width, height) = (bitmap.width as usize, bitmap.height as usize);
        let [last_column, last_row] = [width.checked_sub(1)?, height.checked_sub(1)?];
        let (next_column, next_row) = if repeats { (0, 0) } else { (last_column, last_row) };
        let mut pixels = Vec::with_capacity((width + 1) * (height + 1));
        for row in (0..height).chain([next_row]) {
            let row = &bitmap.rgba.as_chunks().0[row * width..][..width];
            pixels.extend(row.iter().map(|&pixel| Wide::new(premultiplied(pixel))));
            pixels.push(Wide::new(premultiplied(row[next_column])));
        }
        Some(Self { pixels, width, height, repeats })
    }

    /// `from_canvas` leads to a space in which the bitmap is the unit square.
    pub fn along(&self, from_canvas: Affine, span: &Span) -> impl Iterator<Item = u32> {
        let (first, [across, down, ..]) =
            (from_canvas * first_centre(span), from_canvas.as_coeffs());
        let xs = self.positions(first.x, across, self.width);
        xs.zip(self.positions(first.y, down, self.height)).map(|(x, y)| {
            let share = |position: u64| position >> (PLACES - 8) & 255;
            let first = (y >> PLACES) as usize * (self.width + 1) + (x >> PLACES) as usize;
            let between = |left: usize| self.pixels[left].towards(self.pixels[left + 1], share(x));
            between(first).towards(between(first + self.width + 1), share(y)).pixel()
        })
    }

    /// Along one axis, from the centre of the first pixel.
    fn positions(&self, first: f64, step: f64, pixels: usize) -> impl Iterator<Item = u64> {
        let (end, repeats) = ((pixels as i64) << PLACES, self.repeats);
        let fixed = |value: f64| (value.clamp(-1e6, 1e6) * end as f64) as i64;
        let (mut at, mut step) = (fixed(first - 0.5 / pixels as f64), fixed(step));
        if repeats {
            (at, step) = (at.rem_euclid(end), step.rem_euclid(end));
        }
        std::iter::repeat_with(move || {
            let here = if repeats { at } else { at.max(0).min(end - 1) };
            at = at.wrapping_add(step);
            if repeats && at >= end {
                at -= end;
            }
            here as u64
        })
    }
}
