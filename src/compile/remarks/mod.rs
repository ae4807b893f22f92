//! Warnings and notes about a set without errors, taken together with what it requires.

mod deck;
mod duplicates;
mod holes;
mod usage;
mod words;

pub use holes::gaps;

use crate::base::diagnostic::Diagnostic;
use crate::model::{Tile, TileSet};

pub fn on(set: &TileSet) -> Vec<Diagnostic> {
    let checks = [
        duplicates::under_rotation,
        usage::symbols,
        usage::figures,
        usage::rules,
        words::of_rules,
        deck::copies_in_examples,
        deck::unmatched_sides,
        deck::river,
        deck::start_tile,
        holes::notes,
    ];
    checks.into_iter().flat_map(|check| check(set)).collect()
}

/// The kinds of tile that have a copy in the game.
fn in_game(set: &TileSet) -> impl Iterator<Item = &Tile> + Clone {
    set.tiles.iter().filter(|tile| tile.count > 0)
}
