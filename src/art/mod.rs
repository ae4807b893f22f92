//! Layout (geometry), then painting (theme).

mod adapt;
mod artworks;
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
pub use board::{player_colour, steps};
#[allow(unused_imports, reason = "for the editor")]
pub use borders::guess_sides;
pub use check::{find_theme, undrawable};
pub use layout::Region;
pub use layouts::Layouts;
pub use lettering::initials;
pub use painter::Painter;
pub use swatches::{Ground, SWATCH_COLUMNS, Swatch};
pub use theme::Theme;

use crate::base::chance::Rng;
use crate::model::{Spot, SymbolId, Tile, TileSet};
use layout::{Brief, Mark, Owner};

/// The side of a tile's picture, in its own units.
pub const TILE: f64 = crate::picture::SIDE;
/// How far past its frame a tile's picture, or a back, carries on.
pub const BLEED: f64 = 15.0;

/// The side of a bought tile. Sizes in a tile set are given as on a tile of this size.
pub const TILE_MM: f64 = 45.0;

const UNITS_PER_MM: f64 = TILE / TILE_MM;
const PENNANT_MM: f64 = 7.5;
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
}

impl<'a> Furnishing<'a> {
    fn new(set: &TileSet, tile: &'a Tile) -> Self {
        let on_tile = tile.symbols.iter().map(|&symbol| (Owner::Tile, Some(symbol)));
        let on_features = tile.features.iter().enumerate().flat_map(|(index, feature)| {
            let pennants = std::iter::repeat_n(None, feature.pennants.into());
            feature
                .symbols
                .iter()
                .copied()
                .map(Some)
                .chain(pennants)
                .map(move |symbol| (Owner::Feature(index), symbol))
        });
        let has_lake =
            tile.features.iter().any(|f| f.is_dead_end() && f.end == Some(crate::model::End::Lake));
        let (mut marks, mut symbols) = (Vec::new(), Vec::new());
        for (owner, symbol) in on_tile.chain(on_features) {
            let (size_mm, spot) =
                symbol.map_or((PENNANT_MM, Spot::Open), |id| (set[id].size_mm, set[id].spot));
            if spot != Spot::Lake || !has_lake {
                marks.push(Mark { owner, radius: size_mm * UNITS_PER_MM * RADIUS_PER_WIDTH, spot });
                symbols.push(symbol);
            }
        }
        let seed = Rng::named(&format!("{}/{}", set[tile.set].id, tile.id)).next_u64();
        Self { brief: Brief { features: &tile.features, marks, seed }, symbols }
    }
}
