//! A painting of pixels, decoded anew for each use.

use super::{Content, Purpose, Source, jpeg, pixels};
use crate::scene::{Bitmap, Jpeg, Original, Photo};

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

    fn original(&self) -> Original {
        let bytes = &self.source.bytes;
        match (self.jpeg, pixels::format(bytes)) {
            (Some(held), _) => Original::Jpeg(jpeg::bare(bytes), held),
            (None, Some(image::ImageFormat::Jpeg)) => Original::AlteredJpeg { bytes: bytes.len() },
            _ => Original::Other,
        }
    }

    fn digest(&self) -> u128 {
        let mut digest = xxhash_rust::xxh3::Xxh3::new();
        digest.update(&self.source.bytes);
        self.source.links.values().for_each(|file| digest.update(file));
        digest.digest128()
    }
}
