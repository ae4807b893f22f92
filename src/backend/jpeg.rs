//! Paintings as JPEG files, for the PDF and SVG back ends.

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use kurbo::Affine;

use crate::scene::{Bitmap, Jpeg, Original, Photo};

const QUALITIES: [u8; 4] = [95, 88, 80, 70];

/// The author's JPEG, or one of much the same size if its pixels had to change. `None` if the
/// author's file is no JPEG.
pub fn of(photo: &dyn Photo) -> Option<(Vec<u8>, Jpeg)> {
    match photo.original() {
        Original::Jpeg(bytes, held) => Some((bytes, held)),
        Original::AlteredJpeg { bytes } => {
            let (rgb, held) = samples(photo.bitmap());
            Some((encode(&rgb, held, bytes + bytes * 3 / 4), held))
        }
        Original::Other => None,
    }
}

/// Three bytes a pixel.
pub fn samples(bitmap: Bitmap) -> (Vec<u8>, Jpeg) {
    let Bitmap { width, height, .. } = bitmap;
    (bitmap.into_rgb(), Jpeg { width, height, is_grey: false, upright: Affine::IDENTITY })
}

/// At the best quality that takes no more than `most_bytes`, or else at the lowest.
pub fn encode(rgb: &[u8], Jpeg { width, height, .. }: Jpeg, most_bytes: usize) -> Vec<u8> {
    let mut file = Vec::new();
    for quality in QUALITIES {
        file.clear();
        JpegEncoder::new_with_quality(&mut file, quality)
            .encode(rgb, width, height, ExtendedColorType::Rgb8)
            .expect("a painting is small enough for a JPEG");
        if file.len() <= most_bytes {
            break;
        }
    }
    file
}
