//! A tile's symbols, as the marks that the client knows.

use std::collections::BTreeSet;

use super::dialect::{Mark, TABLE, TILE};
use crate::model::{SymbolId, Tile, TileSet};

/// A mark, and how many of its symbol there are.
type Counted = (&'static Mark, usize);

pub fn on_tile(set: &TileSet, tile: &Tile) -> Vec<Counted> {
    first_of_each_name(present(set, &tile.symbols, TILE))
}

pub fn on_feature(set: &TileSet, tile: &Tile, index: usize) -> Vec<Counted> {
    first_of_each_name(at_feature(set, tile, index))
}

/// Marks with a value, which the client has room for only once in a place.
pub fn crowded_out(set: &TileSet, tile: &Tile) -> Vec<&'static Mark> {
    let features = (0..tile.features.len()).map(|index| at_feature(set, tile, index));
    let lost = |all: Vec<Counted>| {
        let kept = first_of_each_name(all.clone());
        let is_kept = move |mark| kept.iter().any(|&(first, _)| std::ptr::eq(first, mark));
        all.into_iter()
            .filter(move |&(mark, count)| mark.value.is_some() && (count > 1 || !is_kept(mark)))
    };
    features
        .chain([present(set, &tile.symbols, TILE)])
        .flat_map(lost)
        .map(|(mark, _)| mark)
        .collect()
}

/// A symbol on the tile as a whole counts for a feature only if that leaves no choice.
fn at_feature(set: &TileSet, tile: &Tile, index: usize) -> Vec<Counted> {
    let feature = &tile.features[index];
    let is_alone = tile.features.iter().filter(|other| other.kind == feature.kind).count() == 1;
    let mut marks = present(set, &feature.symbols, feature.kind.built_in_word());
    let loose = present(set, &tile.symbols, feature.kind.built_in_word()).into_iter();
    marks.extend(loose.filter(|(mark, _)| mark.loose && is_alone));
    marks
}

fn present(set: &TileSet, symbols: &[SymbolId], ground: &str) -> Vec<Counted> {
    let count = |mark: &Mark| symbols.iter().filter(|&&id| set[id].id == mark.symbol).count();
    let marks = TABLE.marks.iter().filter(|mark| mark.on == ground);
    marks.map(|mark| (mark, count(mark))).filter(|&(_, count)| count > 0).collect()
}

fn first_of_each_name(mut marks: Vec<Counted>) -> Vec<Counted> {
    let mut names = BTreeSet::new();
    marks.retain(|(mark, _)| names.insert(&mark.name));
    marks
}
