//! Holes: empty squares with four neighbours. Rivers are laid first, so they leave none.

use std::collections::BTreeSet;

use super::in_game;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{self, counted};
use crate::model::{Edge, SetId, Tile, TileSet};

type Pattern = [Edge; 4];

const LAND: [Edge; 3] = [Edge::City, Edge::Road, Edge::Field];
const BASE: SetId = SetId(0);

/// The same pattern whichever way it is turned.
fn upright(edges: Pattern) -> Pattern {
    let turned = |by: usize| std::array::from_fn(|side| edges[(side + by) % 4]);
    (1..4).map(turned).fold(edges, Pattern::min)
}

fn unfilled<'a>(tiles: impl Iterator<Item = &'a Tile>) -> BTreeSet<Pattern> {
    let pattern =
        |number: usize| std::array::from_fn(|side| LAND[number / 3usize.pow(side as u32) % 3]);
    let mut holes: BTreeSet<Pattern> = (0..81).map(pattern).map(upright).collect();
    for tile in tiles {
        holes.remove(&upright(tile.edges));
    }
    holes
}

fn spelt<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> String {
    let letters = |pattern: &Pattern| pattern.iter().map(|edge| edge.letter()).collect::<String>();
    wording::list(patterns.into_iter().map(letters), "and")
}

pub fn notes(set: &TileSet) -> Vec<Diagnostic> {
    if set.own_tiles.is_empty() {
        return Vec::new();
    }
    let open = unfilled(in_game(set));
    let in_base = unfilled(set.tiles.iter().filter(|tile| tile.set == BASE));
    let in_own = unfilled(set.own_tiles.iter().map(|&tile| &set[tile]));
    let closed: Vec<&Pattern> = in_base.difference(&in_own).collect();
    let message = match open.len() {
        0 => "for information, every gap between four tiles has a tile that fits it".to_owned(),
        kinds => format!(
            "for information, the game has no tile for {} of gap between four tiles: {}",
            counted(kinds, "kind"),
            spelt(&open)
        ),
    };
    let help = match closed.len() {
        0 if open.is_empty() => "The sets that this one requires see to that.".to_owned(),
        0 => "A tile with such `edges` would give players something new.".to_owned(),
        kinds => format!(
            "This set closes {kinds} of the base game's {}: {}.",
            in_base.len(),
            spelt(closed)
        ),
    };
    let help = format!(
        "Nothing needs fixing. {help}\nTo hide this note, add `allow = [\"holes\"]` to [set]."
    );
    vec![Diagnostic::note(Code::Holes, &set.info().span, message, help)]
}

#[cfg(test)]
mod tests {
    #[test]
    fn three_kinds_of_side_make_24_patterns() {
        // Burnside's lemma: (81 + 3 + 9 + 3) / 4.
        assert_eq!(super::unfilled([].into_iter()).len(), 24);
    }
}
