//! Layout (geometry), then painting (theme).

mod adapt;
mod artworks;
mod backs;
mod board;
mod borders;
mod check;
mod geometry;
mod layout;
mod layouts;
mod lettering;
mod paint;
mod painter;
mod swatches;
mod theme;
mod turned;

pub use artworks::Artworks;
pub use board::{Mark as BoardMark, example_crop, player_colour, steps};
pub use borders::guess_sides;
pub use check::{find_theme, undrawable};
pub use layout::Region;
pub use layouts::Layouts;
pub use lettering::initials;
pub use painter::Painter;
pub use swatches::{Ground, SWATCH_COLUMNS, Swatch};
pub use theme::Theme;

use crate::base::chance::Rng;
use crate::model::{Form, Spot, SymbolId, Tile, TileSet};
use layout::{Brief, CLOISTER_RADIUS, Mark, Owner};

/// The side of a tile's picture, in its own units.
pub const TILE: f64 = crate::picture::SIDE;
/// How far past its frame a tile's picture, or a back, carries on.
pub const BLEED: f64 = 15.0;

/// The side of a bought tile. Sizes in a tile set are given as on a tile of this size.
pub const TILE_MM: f64 = 45.0;

/// A rule card, in millimetres.
pub const CARD_MM: kurbo::Size = kurbo::Size::new(63.0, 88.0);

const UNITS_PER_MM: f64 = TILE / TILE_MM;
const PENNANT_MM: f64 = 7.5;
/// The width of a place, and of a terrain's motif, unless the author gives one.
const PLACE_MM: f64 = 17.0;
const MOTIF_MM: f64 = 5.5;
/// The room that a symbol needs. More than half its width, since few are round.
const RADIUS_PER_WIDTH: f64 = 0.53;

/// The tiles whose layout and first copy are kept, to bound memory: the first so many, and those
/// of the examples. It does not depend on the order of calls, so neither does what a back end
/// shares.
fn kept_tiles(set: &TileSet) -> Vec<bool> {
    const MOST_KEPT: usize = 1200;
    let mut kept: Vec<bool> = (0..set.tiles.len()).map(|index| index < MOST_KEPT).collect();
    set.tiles_in_examples().for_each(|tile| kept[tile.0] = true);
    kept
}

/// What has to be placed on a tile.
struct Furnishing<'a> {
    brief: Brief<'a>,
    /// The symbol of each of the brief's marks, or `None` for a pennant.
    symbols: Vec<Option<SymbolId>>,
    /// The way that each points, if it does: clockwise from north, in radians.
    bearings: Vec<Option<f64>>,
}

impl<'a> Furnishing<'a> {
    fn new(set: &TileSet, tile: &'a Tile) -> Self {
        let on_tile = tile
            .symbols
            .iter()
            .enumerate()
            .map(|(nth, &symbol)| (Owner::Tile, Some(symbol), tile.direction(None, nth)));
        let on_features = tile.features.iter().enumerate().flat_map(|(index, feature)| {
            let pennants = std::iter::repeat_n(None, feature.pennants.into());
            feature.symbols.iter().copied().map(Some).chain(pennants).enumerate().map(
                move |(nth, symbol)| {
                    (Owner::Feature(index), symbol, tile.direction(Some(index), nth))
                },
            )
        });
        let has_lake =
            tile.features.iter().any(|f| f.is_dead_end() && f.end == Some(crate::model::End::Lake));
        let (mut marks, mut symbols, mut bearings) = (Vec::new(), Vec::new(), Vec::new());
        for (owner, symbol, direction) in on_tile.chain(on_features) {
            let (size_mm, spot) =
                symbol.map_or((PENNANT_MM, Spot::Open), |id| (set[id].size_mm, set[id].spot));
            if spot != Spot::Lake || !has_lake {
                marks.push(Mark { owner, radius: size_mm * UNITS_PER_MM * RADIUS_PER_WIDTH, spot });
                symbols.push(symbol);
                bearings
                    .push(direction.map(|way| f64::from(way as u8) * std::f64::consts::FRAC_PI_4));
            }
        }
        let seed = Rng::named(&format!("{}/{}", set[tile.set].id, tile.id)).next_u64();
        let kinds = || tile.features.iter().map(|feature| &set[feature.kind]);
        let place = kinds()
            .find(|info| info.kind.form() == Form::Place)
            .and_then(|info| info.declared.as_ref());
        let place_radius = place.map_or(CLOISTER_RADIUS, |place| {
            place.size_mm.unwrap_or(PLACE_MM) * UNITS_PER_MM * RADIUS_PER_WIDTH
        });
        let looks = kinds().map(|info| info.look()).collect();
        Self {
            brief: Brief { features: &tile.features, looks, place_radius, marks, seed },
            symbols,
            bearings,
        }
    }
}
