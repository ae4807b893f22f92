//! Draws a picture straight to pixels.

use crate::scene::{Bitmap, Picture};

/// The picture's frame at exactly this many pixels.
pub fn draw(_picture: &Picture, _width: u32, _height: u32) -> Bitmap {
    todo!()
}
