//! Reads the authors' pictures into the display list.

mod blanks;
mod colours;
mod copies;
mod effort;
mod jpeg;
mod links;
mod photo;
mod pixels;
mod svg;
mod vector;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::base::embedded;
use crate::base::world::World;
use crate::model::Asset;
use crate::scene::{Bitmap, Colour, Item, Mirrored, Picture};
use links::{Follow, Links};
pub use pixels::Facts;

/// The longer side of a decoded picture.
pub const SIDE: f64 = 100.0;
/// Symbols and figures stay decoded, at no more pixels a side than this.
const LARGEST_EMBLEM: u32 = 1200;

/// What a picture is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An SVG's page is the tile.
    Tile,
    /// A symbol or figure: its blank border is cropped away, and `currentColor` is this colour.
    Emblem(Colour),
}

pub struct Decoded {
    pub picture: Picture,
    pub facts: Facts,
}

enum Content {
    Shapes(Picture),
    Pixels(Bitmap),
}

/// A picture that is known to decode, with all that it takes to do so.
#[derive(Clone, Hash)]
struct Source {
    bytes: Arc<[u8]>,
    links: Links,
}

impl Source {
    fn decode(&self, purpose: Purpose) -> Content {
        let follow = |href: &str| self.links.get(href).cloned().ok_or_else(|| links::refusal(href));
        decode(&self.bytes, &follow, purpose).expect("it decoded before").0
    }
}

/// A picture that can be drawn.
pub struct Artwork {
    source: Source,
    /// An emblem as it was first decoded, or a painting's photo.
    kept: Option<(Purpose, Picture)>,
    /// How far a painting reaches past the cut, as a share of the tile's side.
    pub bleed: f64,
}

impl Artwork {
    /// Decodes an author's picture, and reads the files that it links to.
    pub fn open(
        world: &World,
        asset: &Asset,
        purpose: Purpose,
    ) -> Result<(Self, Decoded), Diagnostic> {
        let reader = links::LinkReader::new(world, asset);
        let (content, facts) =
            decode(&asset.bytes, &|href| reader.follow(href), purpose).map_err(|fault| {
                let message = format!("the picture `{}` {}", asset.name, fault.message);
                Fault { message, ..fault }.at(Code::BadPicture, &asset.span)
            })?;
        let source = Source { bytes: Arc::clone(&asset.bytes), links: reader.into_links() };
        let is_pixels = matches!(content, Content::Pixels(_));
        let picture = content.into_picture();
        let kept = match purpose {
            Purpose::Emblem(_) => Some(picture.clone()),
            Purpose::Tile => is_pixels.then(|| {
                let photo = Arc::new(photo::Painting { source: source.clone(), jpeg: facts.jpeg });
                let (area, size) = (picture.frame(), picture.size);
                Picture { size, items: vec![Item::Photo(Mirrored { photo, area, reach: area })] }
            }),
        };
        let kept = kept.map(|kept| (purpose, kept));
        Ok((Self { source, kept, bleed: 0.0 }, Decoded { picture, facts }))
    }

    /// A file on its own, which can link to no other. It is a tile's painting, or else an emblem.
    pub fn loose(name: &str, bytes: &[u8], is_painting: bool) -> Result<Self, Fault> {
        let most = crate::base::limits::PICTURE_BYTES;
        let purpose = if is_painting { Purpose::Tile } else { Purpose::Emblem(Colour::BLACK) };
        let decoded = match bytes.len() as u64 > most {
            true => {
                Err(Fault::new(format!("is larger than {} MiB", most >> 20), "Make it smaller."))
            }
            false => decode(bytes, &|href| Err(links::refusal(href)), purpose),
        };
        let named =
            |fault: Fault| Fault { message: format!("`{name}` {}", fault.message), ..fault };
        decoded.map(|_| Self::bundled(bytes.into())).map_err(named)
    }

    /// A picture that ships in the binary, which the tests have decoded.
    pub fn bundled(bytes: Arc<[u8]>) -> Self {
        Self { source: Source { bytes, links: Links::new() }, kept: None, bleed: 0.0 }
    }

    /// One of the pictures in `templates/art/`.
    pub fn built_in(name: &str) -> Self {
        let text = embedded::template(&format!("art/{name}.svg")).unwrap_or_default();
        Self::bundled(text.as_bytes().into())
    }

    /// `purpose` may differ from the one that it was opened for only in its colour.
    pub fn picture(&self, purpose: Purpose) -> Picture {
        let is_pixels = pixels::format(&self.source.bytes).is_some();
        match &self.kept {
            Some((kept, picture)) if *kept == purpose || is_pixels => picture.clone(),
            _ => self.source.decode(purpose).into_picture(),
        }
    }

    /// Whether it was made from these bytes, and from no other file.
    pub fn is_only(&self, bytes: &[u8]) -> bool {
        self.source.links.is_empty() && *self.source.bytes == *bytes
    }

    pub fn takes_colour(&self) -> bool {
        self.source.bytes.windows(12).any(|word| word == b"currentColor")
    }
}

impl Hash for Artwork {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.source, self.bleed.to_bits()).hash(state);
    }
}

/// A fault's message is the rest of a sentence that starts with the picture's name.
fn decode(bytes: &[u8], follow: Follow, purpose: Purpose) -> Result<(Content, Facts), Fault> {
    let (mut bitmap, mut facts) = match pixels::format(bytes) {
        Some(format) => pixels::decode(bytes, format)?,
        None => match vector::decode(bytes, follow, purpose)? {
            (Content::Pixels(bitmap), facts) => (bitmap, facts),
            shapes => return Ok(shapes),
        },
    };
    if purpose == Purpose::Tile {
        blanks::make_opaque(&mut bitmap);
        return Ok((Content::Pixels(bitmap), facts));
    }
    if let Some(cropped) = blanks::cropped(&bitmap) {
        let page = bitmap.width.max(bitmap.height);
        facts.pixels = facts.pixels.map(|(width, height)| {
            let stored =
                |kept: u32| u64::from(kept) * u64::from(width.max(height)) / u64::from(page);
            (stored(cropped.width) as u32, stored(cropped.height) as u32)
        });
        bitmap = cropped;
    }
    let reduced = bitmap.reduced(bitmap.width.max(bitmap.height).div_ceil(LARGEST_EMBLEM));
    Ok((Content::Pixels(reduced.unwrap_or(bitmap)), facts))
}

/// Whether a file begins as a picture does.
pub fn looks_like_one(bytes: &[u8]) -> bool {
    pixels::format(bytes).is_some() || bytes.windows(4).take(4096).any(|tag| tag == b"<svg")
}

/// The usual ending for the name of a picture that decodes.
pub fn extension(bytes: &[u8]) -> &'static str {
    pixels::format(bytes).map_or("svg", |format| format.extensions_str()[0])
}

impl Content {
    fn into_picture(self) -> Picture {
        let bitmap = match self {
            Self::Shapes(picture) => return picture,
            Self::Pixels(bitmap) => bitmap,
        };
        let scale = SIDE / f64::from(bitmap.width.max(bitmap.height));
        let mut picture =
            Picture::new(f64::from(bitmap.width) * scale, f64::from(bitmap.height) * scale);
        picture.items.push(Item::Image(Arc::new(bitmap), picture.frame()));
        picture
    }
}
