//! Reads pictures (SVG, PNG and JPEG) into the display list.

mod links;
mod pixels;
mod vector;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::base::embedded;
use crate::base::world::World;
use crate::model::Asset;
use crate::scene::{Bitmap, Colour, Item, Picture};
use links::{Follow, Links};

/// The longer side of a decoded picture.
pub const SIDE: f64 = 100.0;

/// What a picture is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An SVG's page is the tile.
    Tile,
    /// A symbol or figure: an SVG's blank page is cropped away, and `currentColor` is this colour.
    Emblem(Colour),
}

pub struct Decoded {
    pub picture: Picture,
    /// The size of a PNG or JPEG, before any reduction.
    pub pixels: Option<(u32, u32)>,
}

/// A picture that is known to decode, with all that it takes to do so.
pub struct Artwork {
    bytes: Arc<[u8]>,
    links: Links,
    /// An emblem as it was first decoded. Paintings are too large to keep.
    kept: Option<(Purpose, Picture)>,
}

impl Artwork {
    /// Decodes an author's picture, and reads the files that it links to.
    pub fn open(
        world: &World,
        asset: &Asset,
        purpose: Purpose,
    ) -> Result<(Self, Decoded), Diagnostic> {
        let reader = links::LinkReader::new(world, asset);
        let decoded =
            decode(&asset.bytes, &|href| reader.follow(href), purpose).map_err(|fault| {
                let message = format!("the picture `{}` {}", asset.name, fault.message);
                Fault { message, ..fault }.at(Code::BadPicture, &asset.span)
            })?;
        let kept = (purpose != Purpose::Tile).then(|| (purpose, decoded.picture.clone()));
        Ok((Self { bytes: Arc::clone(&asset.bytes), links: reader.into_links(), kept }, decoded))
    }

    /// A picture that ships in the binary, which the tests have decoded.
    pub fn bundled(bytes: Arc<[u8]>) -> Self {
        Self { bytes, links: Links::new(), kept: None }
    }

    /// One of the pictures in `templates/art/`.
    pub fn built_in(name: &str) -> Self {
        let text = embedded::template(&format!("art/{name}.svg")).unwrap_or_default();
        Self::bundled(text.as_bytes().into())
    }

    /// `purpose` may differ from the one that it was opened for only in its colour.
    pub fn picture(&self, purpose: Purpose) -> Picture {
        let follow = |href: &str| self.links.get(href).cloned().ok_or_else(|| links::refusal(href));
        match &self.kept {
            Some((kept, picture)) if *kept == purpose || pixels::is_png_or_jpeg(&self.bytes) => {
                picture.clone()
            }
            _ => decode(&self.bytes, &follow, purpose).expect("it decoded before").picture,
        }
    }

    pub fn takes_colour(&self) -> bool {
        self.bytes.windows(12).any(|word| word == b"currentColor")
    }
}

impl Hash for Artwork {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.bytes, &self.links).hash(state);
    }
}

/// A fault's message is the rest of a sentence that starts with the picture's name.
fn decode(bytes: &[u8], follow: Follow, purpose: Purpose) -> Result<Decoded, Fault> {
    if !pixels::is_png_or_jpeg(bytes) {
        return Ok(Decoded { picture: vector::decode(bytes, follow, purpose)?, pixels: None });
    }
    let (bitmap, size) = pixels::decode(bytes)?;
    Ok(Decoded { picture: framed(bitmap), pixels: Some(size) })
}

fn framed(bitmap: Bitmap) -> Picture {
    let scale = SIDE / f64::from(bitmap.width.max(bitmap.height));
    let mut picture =
        Picture::new(f64::from(bitmap.width) * scale, f64::from(bitmap.height) * scale);
    picture.items.push(Item::Image(Arc::new(bitmap), picture.frame()));
    picture
}
