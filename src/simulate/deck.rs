//! Which tile starts a game, and the order in which the others are drawn.

use crate::model::{Edge, Stage, TileId, TileSet};
use crate::rng::Rng;

pub struct Deck {
    pub start: TileId,
    /// Each pile is shuffled on its own, and they are drawn in order.
    piles: Vec<Vec<TileId>>,
}

impl Deck {
    /// `None` for a game without tiles.
    pub fn new(set: &TileSet) -> Option<Self> {
        let in_box = || (0..set.tiles.len()).map(TileId).filter(|&id| set[id].count > 0);
        let is_river = |id: TileId| set[id].edges.contains(&Edge::River);
        // A river replaces any other start, and a set's start replaces those of the sets that it
        // builds on, which come earlier.
        let start = in_box().max_by_key(|&id| {
            let is_start = set[id].stage == Stage::Start;
            (is_start, is_river(id) == is_start, set[id].set, std::cmp::Reverse(id))
        })?;
        let mut piles = vec![Vec::new(); 5];
        for id in in_box() {
            let pile = match set[id].stage {
                // A second spring could never be laid, so it stays in the box.
                Stage::Start if is_river(id) => continue,
                Stage::Second => 0,
                Stage::Early => 1,
                // Of two rivers' last lakes, the one that goes with the spring is played.
                Stage::EarlyLast if set[id].set == set[start].set => 2,
                Stage::EarlyLast => 3,
                Stage::Start | Stage::Shuffled => 4,
            };
            let copies = set[id].count as usize - usize::from(id == start);
            piles[pile].extend(std::iter::repeat_n(id, copies));
        }
        Some(Self { start, piles })
    }

    /// The number of tiles to draw.
    pub fn size(&self) -> usize {
        self.piles.iter().map(Vec::len).sum()
    }

    pub fn shuffled(&self, rng: &mut Rng) -> Vec<TileId> {
        let mut order = Vec::with_capacity(self.size());
        for pile in &self.piles {
            let top = order.len();
            order.extend(pile);
            rng.shuffle(&mut order[top..]);
        }
        order
    }
}
