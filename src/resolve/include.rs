//! `[[include]]`: which tiles of other sets are in the game, and which are the main set's own.

use std::collections::BTreeMap;

use super::checker::Checker;
use crate::base::code::Code;
use crate::base::limits;
use crate::model::{SetId, TileId};
use crate::syntax::RawInclude;

/// Sets come after those that they need, so the set nearest to the main one has the last word.
pub fn apply(checker: &mut Checker) {
    let written = counts_now(checker);
    let main = checker.set.main;
    checker.set.own_tiles = tiles_of(checker, main);
    for set in (0..checker.sources.len()).map(SetId).filter(|set| checker.sources[set.0].in_play) {
        if set == main {
            checker.set.counts_before_includes = counts_now(checker);
        }
        let mut counts = BTreeMap::new();
        for include in checker.source(set).raw.include.items() {
            choose(checker, set, include, &written, &mut counts);
        }
        for (tile, count) in counts {
            checker.set.tiles[tile.0].count = count;
            if set == main && count > 0 && checker.set[tile].set != main {
                checker.set.own_tiles.push(tile);
            }
        }
    }
    let copies: u64 = checker.set.tiles.iter().map(|tile| u64::from(tile.count)).sum();
    if copies > limits::TOTAL_COPIES {
        let message =
            format!("this game has {copies} tiles; the limit is {}", limits::TOTAL_COPIES);
        checker.error(Code::Limit, &checker.set.info().span.clone(), message, "Lower some counts.");
    }
}

fn counts_now(checker: &Checker) -> Vec<u32> {
    checker.set.tiles.iter().map(|tile| tile.count).collect()
}

fn tiles_of(checker: &Checker, set: SetId) -> Vec<TileId> {
    (0..checker.set.tiles.len()).map(TileId).filter(|&tile| checker.set[tile].set == set).collect()
}

/// Gives every tile of the included set a count, adding to what earlier includes chose.
fn choose(
    checker: &mut Checker,
    set: SetId,
    include: &RawInclude,
    written: &[u32],
    counts: &mut BTreeMap<TileId, u32>,
) -> Option<()> {
    let from = SetId(*checker.source(set).named.get(include.set.get()?)?);
    let all = tiles_of(checker, from);
    let chosen: Vec<TileId> = match include.tiles.get() {
        Some(names) => names
            .items
            .iter()
            .filter_map(|name| checker.tile_of(from, &name.value, &name.span))
            .collect(),
        None => all.clone(),
    };
    for tile in all {
        counts.entry(tile).or_insert(0);
    }
    counts.extend(chosen.into_iter().map(|tile| (tile, written[tile.0])));
    for (name, count) in include.counts.entries() {
        let tile = checker.tile_of(from, &name.value, &name.span);
        counts.extend(tile.map(|tile| (tile, count.value.0.unsigned_abs())));
    }
    Some(())
}
