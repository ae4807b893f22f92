//! The PNG back end.

use crate::scene::{Bitmap, Picture};

/// The picture's frame at exactly this many pixels. `dpi` goes into the file.
pub fn write(picture: &Picture, width: u32, height: u32, dpi: f64) -> Vec<u8> {
    encode(&super::raster::draw(picture, width, height), dpi)
}

pub fn encode(_bitmap: &Bitmap, _dpi: f64) -> Vec<u8> {
    todo!()
}
