//! A tile as the client has it. It knows no terrain, of the places only the garden, and it gives a
//! side that two cities share to one of them.

use crate::model::{FeatureKind, Form, Halves, Side, Sides, Tile, TileSet};

/// The one place that the client has, and the bundled set that declares it.
pub const GARDEN: &str = "garden";
pub const GARDEN_SET: &str = "abbot";

pub struct Likeness {
    /// No side of it is shared.
    pub tile: Tile,
    /// The city that has given up its half of a side, and is joined to it by `multi-edge`.
    pub guest: Option<(usize, Side)>,
}

pub fn is_known(set: &TileSet, kind: FeatureKind) -> bool {
    set[kind].declared.as_ref().is_none_or(|declared| {
        kind.form() == Form::Place && set.word(kind) == GARDEN && set[declared.set].id == GARDEN_SET
    })
}

impl Likeness {
    /// `None` when the client has no way to share the tile's sides: it shares just one, with a
    /// city that has another side of its own.
    pub fn of(tile: &Tile) -> Option<Self> {
        let shared: Sides =
            tile.features.iter().flat_map(|f| f.shared.iter()).map(|half| half.side()).collect();
        let mut likeness = Self { tile: tile.clone(), guest: None };
        let Some(side) = shared.first() else { return Some(likeness) };
        let features = &mut likeness.tile.features;
        let guest = features.iter().rposition(|f| !f.shared.is_empty() && f.sides.len() > 1);
        let guest = guest.filter(|_| shared.len() == 1)?;
        features[guest].sides.0 &= !shared.0;
        features.iter_mut().for_each(|feature| feature.shared = Halves::default());
        likeness.guest = Some((guest, side));
        Some(likeness)
    }
}
