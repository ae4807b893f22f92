//! The author's own pictures for the backs of tiles and cards.

use std::sync::Arc;

use kurbo::{Affine, Size};

use super::artworks::{too_coarse, unknown_inks};
use super::{BLEED, CARD_MM, TILE, TILE_MM, adapt};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::world::World;
use crate::model::{Asset, TileSet};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Picture};

/// A picture that loses less than this share of its length is not worth a warning.
const UNNOTICED_CROP: f64 = 0.03;

#[derive(Clone, Default)]
pub struct Backs {
    tile: Option<Back>,
    start: Option<Back>,
    card: Option<Back>,
}

#[derive(Clone)]
struct Back {
    artwork: Arc<Artwork>,
    /// Of the whole picture, with its bleed, where the piece's shorter side is `TILE`.
    size: Size,
}

impl Backs {
    pub fn open(world: &World, set: &TileSet, found: &mut Vec<Diagnostic>) -> Self {
        let tile_mm = set.print.tile_size.map_or(TILE_MM, |size| size.0.max(1.0));
        let (square, bleed) = (Size::new(tile_mm, tile_mm), set.backs.bleed_mm.unwrap_or(0.0));
        let mut open =
            |asset: &Option<Asset>, piece| Back::open(world, asset.as_ref()?, piece, bleed, found);
        Self {
            tile: open(&set.backs.tile, square),
            start: open(&set.backs.start, square),
            card: open(&set.backs.card, CARD_MM),
        }
    }

    /// Framed like a tile.
    pub fn tile(&self, starts: bool) -> Option<Picture> {
        let own = self.start.as_ref().filter(|_| starts);
        let mut picture = own.or(self.tile.as_ref())?.picture(Size::new(TILE, TILE));
        if starts && own.is_none() {
            picture.fill(picture.frame().inset(BLEED), Colour::BLACK.faded(0.55));
        }
        Some(picture)
    }

    pub fn has_card(&self) -> bool {
        self.card.is_some()
    }

    /// In millimetres, and cut off `bleed` beyond its frame.
    pub fn card(&self, bleed: f64) -> Option<Picture> {
        let scale = CARD_MM.width / TILE;
        let back = self.card.as_ref()?.picture(CARD_MM / scale);
        let (mut card, window) = (Picture::new(CARD_MM.width, CARD_MM.height), back.frame());
        card.group(back, Affine::scale(scale), Some(window.inset(bleed / scale)));
        Some(card)
    }
}

impl Back {
    /// The picture covers the `piece` and its bleed, and is never stretched.
    fn open(
        world: &World,
        asset: &Asset,
        piece: Size,
        bleed: f64,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let opened = Artwork::open(world, asset, Purpose::Tile);
        let (artwork, decoded) = opened.map_err(|fault| found.push(fault)).ok()?;
        let (given, wanted) = (decoded.picture.size, piece + Size::new(2.0, 2.0) * bleed);
        let size = given * (wanted.width / given.width).max(wanted.height / given.height);
        let lost = 1.0 - wanted.area() / size.area();
        if lost > UNNOTICED_CROP {
            let message = format!(
                "the picture `{}` has another shape than its back, so {:.0}% of it is cut off",
                asset.name,
                lost * 100.0
            );
            let help = format!("Crop it to the shape of {} × {} mm.", wanted.width, wanted.height);
            found.push(Diagnostic::warning(Code::PictureSize, &asset.span, message, help));
        }
        let pixels = decoded.facts.pixels.map(|(width, height)| width.min(height));
        found.extend(too_coarse(asset, pixels, size.min_side()));
        found.extend(unknown_inks(asset, decoded.facts));
        Some(Self { artwork: Arc::new(artwork), size: size * (TILE / piece.min_side()) })
    }

    fn picture(&self, frame: Size) -> Picture {
        let area = kurbo::Rect::from_center_size(frame.to_rect().center(), self.size);
        adapt::spread(&self.artwork, frame, area)
    }
}
