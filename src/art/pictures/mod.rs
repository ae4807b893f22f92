//! Reads pictures (SVG, PNG and JPEG) into the display list.

pub mod borders;
mod pixels;
mod vector;

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::theme::Theme;
use super::{BLEED, TILE};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::model::Asset;
use crate::scene::{Bitmap, Colour, Item, Picture};

/// Why a picture cannot be used: the rest of a sentence that starts with its name, and a remedy.
pub struct Flaw(String, String);

impl Flaw {
    fn new(what: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self(what.into(), remedy.into())
    }
}

pub struct Artwork {
    /// Its longer side is [`TILE`].
    pub picture: Picture,
    /// The size of a PNG or JPEG, before any reduction.
    pub pixels: Option<(u32, u32)>,
}

/// What a picture is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// An SVG's page is the tile.
    Tile,
    /// A symbol or figure: an SVG's blank page is cropped away, and `currentColor` is this colour.
    Emblem(Colour),
}

pub fn read(asset: &Asset, purpose: Purpose) -> Result<Artwork, Diagnostic> {
    decode(&asset.bytes, asset.folder.as_deref().map(|folder| (folder, &*asset.name)), purpose)
        .map_err(|Flaw(what, remedy)| {
            Diagnostic::error(
                Code::BadPicture,
                &asset.span,
                format!("the picture `{}` {what}", asset.name),
                remedy,
            )
        })
}

/// One of the pictures in `templates/art/`.
pub fn built_in(name: &str, current_colour: Colour) -> Picture {
    let text = crate::base::embedded::template(&format!("art/{name}.svg")).unwrap_or_default();
    decode(text.as_bytes(), None, Purpose::Emblem(current_colour))
        .map_or(Picture::new(TILE, TILE), |art| art.picture)
}

fn decode(bytes: &[u8], home: vector::Home, purpose: Purpose) -> Result<Artwork, Flaw> {
    if !pixels::is_png_or_jpeg(bytes) {
        return Ok(Artwork { picture: vector::decode(bytes, home, purpose)?, pixels: None });
    }
    let (bitmap, size) = pixels::decode(bytes)?;
    Ok(Artwork { picture: framed(bitmap), pixels: Some(size) })
}

fn framed(bitmap: Bitmap) -> Picture {
    let scale = TILE / f64::from(bitmap.width.max(bitmap.height));
    let mut picture =
        Picture::new(f64::from(bitmap.width) * scale, f64::from(bitmap.height) * scale);
    picture.items.push(Item::Image(Arc::new(bitmap), picture.frame()));
    picture
}

/// The artwork as a tile: stretched square, on white, and mirrored outwards for bleed.
pub fn as_tile(artwork: Picture) -> Picture {
    let mut tile = Picture::new(TILE, TILE);
    if let [Item::Image(bitmap, _)] = &artwork.items[..] {
        let pad = |size: u32| (f64::from(size) * BLEED / TILE).ceil() as u32;
        let (pad_x, pad_y) = (pad(bitmap.width), pad(bitmap.height));
        let mirrored = |index: u32, pad: u32, size: u32| match index.checked_sub(pad) {
            None => pad - index - 1,
            Some(inside) if inside < size => inside,
            Some(beyond) => 2 * size - beyond - 1,
        };
        let padded =
            Bitmap::from_fn(bitmap.width + 2 * pad_x, bitmap.height + 2 * pad_y, |x, y| {
                let [r, g, b, a] = bitmap
                    .pixel(mirrored(x, pad_x, bitmap.width), mirrored(y, pad_y, bitmap.height));
                let on_white = Colour::WHITE.mixed(Colour { r, g, b, a }, f64::from(a) / 255.0);
                [on_white.r, on_white.g, on_white.b, 255]
            });
        let reach = |pad: u32, size: u32| TILE * f64::from(pad) / f64::from(size);
        let area = tile.frame().inflate(reach(pad_x, bitmap.width), reach(pad_y, bitmap.height));
        tile.items.push(Item::Image(Arc::new(padded), area));
        return tile;
    }
    let square = Affine::scale_non_uniform(TILE / artwork.size.width, TILE / artwork.size.height);
    let (frame, artwork) = (artwork.frame(), Arc::new(artwork));
    tile.fill(tile.frame().inflate(BLEED, BLEED), Colour::WHITE);
    // Mirrored copies reach a hair under the tile, which comes last, so no gap opens at the cut.
    let ways = [(-1.0, 0.1), (-1.0, 2.0 * TILE - 0.1), (1.0, 0.0)];
    for ((flip_x, x), (flip_y, y)) in
        ways.iter().flat_map(|&across| ways.map(|down| (across, down)))
    {
        let placing = Affine::new([flip_x, 0.0, 0.0, flip_y, x, y]) * square;
        let shown: Rect = placing.inverse().transform_rect_bbox(tile.frame().inflate(BLEED, BLEED));
        tile.place_clipped(&artwork, placing, frame.intersect(shown));
    }
    tile
}

/// Turns a drawing into lines for colouring in. Its darkest fills stay, so that it stands out.
pub fn outline(picture: &mut Picture, theme: &Theme) {
    for item in &mut picture.items {
        let Item::Shape(shape) = item else { continue };
        let (ink, is_dark) = (theme.colours.ink, |colour: Colour| colour.luma() < 0.3);
        let solid = shape.fill.filter(|fill| fill.a > 200);
        shape.fill = solid.map(|fill| if is_dark(fill) { ink } else { Colour::WHITE });
        shape.stroke = match shape.stroke {
            Some(stroke) => {
                Some(crate::scene::Stroke { colour: ink, width: stroke.width * 0.7, ..stroke })
            }
            None => solid.and(theme.ink(1.0)),
        };
    }
}
