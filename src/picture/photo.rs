//! A painting of pixels, decoded anew for each use.

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use kurbo::Affine;

use super::{Content, Purpose, Source, jpeg};
use crate::scene::{Bitmap, Jpeg, Photo};

/// A new JPEG takes the first of these at which it is not much larger than the author's file.
const QUALITIES: [u8; 4] = [95, 88, 80, 70];

pub struct Painting {
    pub source: Source,
    /// If the file can be shown as it is.
    pub jpeg: Option<Jpeg>,
}

impl Photo for Painting {
    fn bitmap(&self) -> Bitmap {
        match self.source.decode(Purpose::Tile) {
            Content::Pixels(bitmap) => bitmap,
            Content::Shapes(_) => unreachable!("it gave pixels before"),
        }
    }

    fn jpeg(&self) -> (Vec<u8>, Jpeg) {
        if let Some(held) = self.jpeg {
            return (jpeg::bare(&self.source.bytes), held);
        }
        let bitmap = self.bitmap();
        let (width, height, rgb) = (bitmap.width, bitmap.height, bitmap.into_rgb());
        let mut file = Vec::new();
        for quality in QUALITIES {
            file.clear();
            JpegEncoder::new_with_quality(&mut file, quality)
                .encode(&rgb, width, height, ExtendedColorType::Rgb8)
                .expect("a painting is small enough for a JPEG");
            if !self.is_jpeg() || file.len() * 10 < self.source.bytes.len() * 18 {
                break;
            }
        }
        file.shrink_to_fit();
        (file, Jpeg { width, height, is_grey: false, upright: Affine::IDENTITY })
    }

    fn is_jpeg(&self) -> bool {
        super::pixels::format(&self.source.bytes) == Some(image::ImageFormat::Jpeg)
    }

    fn digest(&self) -> u128 {
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        digest.update(&self.source.bytes);
        self.source.links.values().for_each(|file| digest.update(file));
        digest.digest128()
    }
}
