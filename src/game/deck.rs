//! Which tile starts a game, and the order in which the others are drawn.

use crate::base::chance::Rng;
use crate::model::{Effect, Stage, TileId, TileSet};

pub struct Deck {
    pub start: TileId,
    /// Each pile is shuffled on its own, and they are drawn in order.
    piles: Vec<Vec<TileId>>,
}

impl Deck {
    /// `None` for a game without tiles. Those that players hold from the start are in no pile.
    pub fn new(set: &TileSet) -> Option<Self> {
        let effects = || {
            set.rules.iter().flat_map(|rule| &rule.sentence).flat_map(|sentence| &sentence.effects)
        };
        let held: Vec<TileId> = effects()
            .flat_map(|effect| if let Effect::Hold(tiles) = effect { &tiles[..] } else { &[] })
            .copied()
            .collect();
        let in_box = || {
            (0..set.tiles.len()).map(TileId).filter(|id| set[*id].count > 0 && !held.contains(id))
        };
        let is_course = |id: TileId| set[id].has_course();
        // A course replaces any other start, and a set's start replaces those of the sets that it
        // builds on, which come earlier.
        let start = in_box().max_by_key(|&id| {
            let is_start = set[id].stage == Stage::Start;
            (is_start, is_course(id) == is_start, set[id].set, std::cmp::Reverse(id))
        })?;
        // A second course's start could never be laid, so it stays in the box, with its last tile.
        let is_spare = |id: TileId| id != start && set[id].stage == Stage::Start && is_course(id);
        let spare_sets: Vec<_> =
            in_box().filter(|&id| is_spare(id)).map(|id| set[id].set).collect();
        let is_spare_end = |id: TileId| {
            is_course(id) && set[id].set != set[start].set && spare_sets.contains(&set[id].set)
        };
        let mut piles = vec![Vec::new(); 4];
        for id in in_box() {
            let pile = match set[id].stage {
                Stage::Start if is_course(id) => continue,
                Stage::EarlyLast if is_spare_end(id) => continue,
                Stage::Second => 0,
                Stage::Early => 1,
                Stage::EarlyLast => 2,
                Stage::Start | Stage::Shuffled => 3,
            };
            let copies = set[id].count as usize - usize::from(id == start);
            piles[pile].extend(std::iter::repeat_n(id, copies));
        }
        Some(Self { start, piles })
    }

    /// Every copy that is drawn.
    pub fn tiles(&self) -> impl Iterator<Item = TileId> {
        self.piles.iter().flatten().copied()
    }

    pub fn shuffled(&self, rng: &mut Rng) -> Vec<TileId> {
        let mut order = Vec::new();
        for pile in &self.piles {
            let top = order.len();
            order.extend(pile);
            rng.shuffle(&mut order[top..]);
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Trial;

    fn dealt(requires: &str) -> Vec<String> {
        let set = Trial::of(requires).set;
        let deck = Deck::new(&set).unwrap();
        let order = [deck.start].into_iter().chain(deck.shuffled(&mut Rng::new(1)));
        order.map(|tile| set.tile_name(tile)).collect()
    }

    #[test]
    fn the_base_game_has_72_tiles_and_starts_with_a_city_and_road() {
        let tiles = dealt("");
        assert_eq!((tiles.len(), &*tiles[0]), (72, "base/city-road"));
    }

    #[test]
    fn a_river_is_played_first_and_its_lake_last() {
        let tiles = dealt("river");
        assert_eq!((tiles.len(), &*tiles[0], &*tiles[11]), (84, "river/spring", "river/lake"));
        assert!(tiles[12..].iter().all(|tile| tile.starts_with("base/")));
    }

    #[test]
    fn two_rivers_share_one_spring_and_one_last_lake() {
        let tiles = dealt("river-2 river");
        assert_eq!(tiles[..2], ["river-2/spring", "river-2/fork"]);
        assert_eq!((tiles.len(), &*tiles[21]), (94, "river-2/volcano-lake"));
    }
}
