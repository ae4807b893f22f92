//! The layouts of one set's tiles, each worked out when it is first wanted.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::layout::Layout;
use super::{Furnishing, kept_tiles};
use crate::model::{TileId, TileSet};

/// Shared with any earlier set whose tile has an equal brief, and filled by whichever asks first.
type Slot = Arc<OnceLock<Arc<Layout>>>;

pub struct Layouts {
    set: Arc<TileSet>,
    /// By tile. A layout takes about 55 kB, so in a very large set not every one is kept.
    slots: Vec<Option<Slot>>,
}

impl Layouts {
    pub fn new(set: &Arc<TileSet>, previous: Option<&Self>) -> Self {
        let earlier = previous.into_iter().flat_map(|Self { set, slots }| {
            let briefs = set.tiles.iter().map(|tile| Furnishing::new(set, tile).brief);
            briefs
                .zip(slots)
                .filter_map(|(brief, slot)| Some((brief.seed, (brief, slot.as_ref()?))))
        });
        let earlier: HashMap<u64, _> = earlier.collect();
        let slot = |tile| {
            let brief = Furnishing::new(set, tile).brief;
            let same = earlier.get(&brief.seed).filter(|(earlier, _)| *earlier == brief);
            same.map_or_else(Slot::default, |&(_, slot)| Arc::clone(slot))
        };
        let slots = set.tiles.iter().zip(kept_tiles(set));
        let slots = slots.map(|(tile, is_kept)| is_kept.then(|| slot(tile))).collect();
        Self { set: Arc::clone(set), slots }
    }

    pub(super) fn of(&self, tile: TileId) -> Arc<Layout> {
        let slot = self.slots[tile.0].as_deref();
        // Worked out outside the lock: a pool thread that waited there could hold up the work.
        slot.and_then(OnceLock::get).cloned().unwrap_or_else(|| {
            let layout = Arc::new(Layout::new(&Furnishing::new(&self.set, &self.set[tile]).brief));
            Arc::clone(slot.map_or(&layout, |slot| slot.get_or_init(|| Arc::clone(&layout))))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tile_that_is_unchanged_keeps_its_layout() {
        let set = |edges: &str| {
            let tiles =
                format!("{{ id = 'a', edges = 'CRFR' }}, {{ id = 'b', edges = '{edges}' }}");
            let text = format!("format = 1\ntile = [{tiles}]\n[set]\nid = 'x'");
            Arc::clone(crate::compile::text("x.toml", &text).unwrap().set())
        };
        let before = Layouts::new(&set("FFRR"), None);
        let after = Layouts::new(&set("FRFR"), Some(&before));
        let is_shared = |&tile: &TileId| Arc::ptr_eq(&before.of(tile), &after.of(tile));
        assert_eq!(after.set.own_tiles.iter().map(is_shared).collect::<Vec<_>>(), [true, false]);
    }
}
