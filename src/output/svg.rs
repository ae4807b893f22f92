//! The SVG back end.

use crate::scene::Picture;

/// The picture's frame as a document that is `width_mm` wide.
pub fn write(_picture: &Picture, _width_mm: f64, _title: &str) -> String {
    todo!()
}
