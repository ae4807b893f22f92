//! What every exporter starts from: the chosen tiles, their pictures and a folder to fill.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64;

use super::mosaic::Mosaic;
use super::{Settings, Target};
use crate::art::Painter;
use crate::backend::{png, raster};
use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::game::Rulebook;
use crate::model::{RuleId, TileId, TileSet};
use crate::scene::{Bitmap, Picture};

const PIXELS: RangeInclusive<u32> = 16..=2000;
/// The density written into PNG files. Clients draw by pixels and ignore it.
const SCREEN_DPI: f64 = 96.0;

pub struct Job<'a> {
    pub painter: &'a Painter<'a>,
    pub set: &'a TileSet,
    pub tiles: Vec<TileId>,
    /// The side of a tile's picture.
    pub pixels: u32,
    rulebook: &'a Rulebook,
    folder: String,
    sink: &'a dyn Sink,
}

impl<'a> Job<'a> {
    pub fn new(
        painter: &'a Painter,
        rulebook: &'a Rulebook,
        target: Target,
        settings: &Settings,
        sink: &'a dyn Sink,
    ) -> Result<Self> {
        let pixels = settings.pixels.unwrap_or(target.usual_pixels());
        if !PIXELS.contains(&pixels) {
            return Err(Error::Usage(format!(
                "a tile of {pixels} pixels a side cannot be exported. Use --pixels from {} to {}.",
                PIXELS.start(),
                PIXELS.end()
            )));
        }
        let tiles = painter.set.chosen_tiles(settings.with_required);
        Ok(Self {
            painter,
            set: painter.set,
            tiles,
            pixels,
            rulebook,
            folder: target.scope(),
            sink,
        })
    }

    /// `path` starts from the target's folder.
    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        self.sink.put(&format!("{}{path}", self.folder), bytes.into())
    }

    /// The set's rules, but for those of an edition that its options do not choose.
    pub fn rules_in_force(&self) -> Vec<RuleId> {
        let is_played = |id: RuleId| self.rulebook.rules.iter().any(|rule| rule.0 == id);
        let ids = (0..self.set.rules.len()).map(RuleId);
        ids.filter(|&id| self.set[id].mechanic.is_none() || is_played(id)).collect()
    }

    /// A name for a tile that is safe in any client's ids and URLs.
    pub fn plain_stem(&self, tile: TileId) -> String {
        let stem = self.set.tile_file_stem(tile);
        stem.split('+').map(plain_name).collect::<Vec<_>>().join(".")
    }

    /// The PNG of a mosaic of tiles.
    pub fn tile_mosaic(&self, mosaic: &Mosaic, tiles: &[TileId]) -> Vec<u8> {
        as_png(&mosaic.compose(tiles, [0; 4], |&tile| self.square(&self.painter.tile(tile, 0))))
    }

    /// A tile or a back, at cut size.
    pub fn square(&self, picture: &Picture) -> Bitmap {
        raster::draw(picture, self.pixels, self.pixels)
    }
}

/// The picture with this many pixels along its longer side.
pub fn fitted(picture: &Picture, longer_side: u32) -> Bitmap {
    let size = picture.size * (f64::from(longer_side) / picture.size.max_side());
    let [width, height] = [size.width, size.height].map(|side| side.round().max(1.0) as u32);
    raster::draw(picture, width, height)
}

pub fn as_png(bitmap: &Bitmap) -> Vec<u8> {
    png::encode(bitmap, SCREEN_DPI)
}

/// An id in ASCII letters, digits, `-` and `_`. One that has to change gains a hash, which keeps
/// it apart from the others.
pub fn plain_name(id: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-';
    if id.chars().all(is_plain) {
        return id.to_owned();
    }
    format!("{}_{:08x}", id.replace(|c| !is_plain(c), "-"), xxh3_64(id.as_bytes()) as u32)
}
