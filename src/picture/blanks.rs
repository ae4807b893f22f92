//! The transparent parts of a picture.

use crate::scene::{Bitmap, Colour, is_opaque};

/// A painting's rounded corners lie within this share of its side, and a ragged rim within that.
const CORNER: f64 = 0.15;
const RIM: f64 = 0.03;
/// Fainter pixels are the dust that an eraser leaves.
const FAINTEST: u8 = 8;
/// A symbol that takes up less of its page than this is cropped.
pub const FULL_PAGE: f64 = 0.85;

/// Whether it covers its page, unlike lines on a clear ground.
fn is_solid(bitmap: &Bitmap) -> bool {
    let pixels = bitmap.rgba.as_chunks::<4>().0;
    pixels.iter().filter(|pixel| pixel[3] > 127).count() * 100 >= pixels.len() * 85
}

pub fn has_cut_corners(bitmap: &Bitmap) -> bool {
    let (right, bottom) = (bitmap.width - 1, bitmap.height - 1);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    corners.iter().any(|&(x, y)| bitmap.pixel(x, y)[3] < 128) && is_solid(bitmap)
}

/// A solid painting is carried on into its corners and rim. Whatever else is clear shows paper.
pub fn make_opaque(bitmap: &mut Bitmap) {
    if is_opaque(bitmap.rgba.as_chunks().0) {
        return;
    }
    let (is_solid, width) = (is_solid(bitmap), bitmap.width as usize);
    // From the middle outwards: each place, its distance from the cut, and the place it continues.
    let outwards = |size: usize| {
        (size / 2..size).chain((0..size / 2).rev()).map(move |at| {
            let depth = (at.min(size - 1 - at) as f64 + 0.5) / size as f64;
            let inner = if at < size / 2 { at + 1 } else { at.saturating_sub(1) };
            (at, depth, if depth < CORNER { inner } else { at })
        })
    };
    let pixels = bitmap.rgba.as_chunks_mut::<4>().0;
    for (y, down, inner_y) in outwards(bitmap.height as usize) {
        for (x, across, inner_x) in outwards(width) {
            let is_outer = across.max(down) < CORNER || across.min(down) < RIM;
            let [r, g, b, _] =
                if is_solid && is_outer { pixels[inner_y * width + inner_x] } else { [255; 4] };
            let under = Colour { r, g, b, a: 255 };
            let [r, g, b, a] = pixels[y * width + x];
            let shown = under.mixed(Colour { r, g, b, a }, f64::from(a) / 255.0);
            pixels[y * width + x] = [shown.r, shown.g, shown.b, 255];
        }
    }
}

/// A symbol without its empty border. `None` if it fills its page, or shows nothing.
pub fn cropped(bitmap: &Bitmap) -> Option<Bitmap> {
    let shows = |x, y| bitmap.pixel(x, y)[3] > FAINTEST;
    let has_row = |&y: &u32| (0..bitmap.width).any(|x| shows(x, y));
    let (top, bottom) = ((0..bitmap.height).find(has_row)?, (0..bitmap.height).rfind(has_row)?);
    let has_column = |&x: &u32| (top..=bottom).any(|y| shows(x, y));
    let (left, right) = ((0..bitmap.width).find(has_column)?, (0..bitmap.width).rfind(has_column)?);
    let (width, height) = (right - left + 1, bottom - top + 1);
    (f64::from(width.max(height)) < f64::from(bitmap.width.max(bitmap.height)) * FULL_PAGE)
        .then(|| Bitmap::from_fn(width, height, |x, y| bitmap.pixel(left + x, top + y)))
}
