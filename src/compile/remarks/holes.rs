//! Holes: empty squares with four neighbours. Rivers are laid first, so they leave none.

use std::collections::BTreeSet;

use super::in_game;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{self, counted};
use crate::model::{Edge, SetId, Tile, TileSet};

type Pattern = [Edge; 4];

const LAND: [Edge; 3] = [Edge::CITY, Edge::ROAD, Edge::FIELD];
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

fn letters(pattern: &Pattern) -> String {
    pattern.iter().map(|edge| edge.letter()).collect()
}

/// The `edges` of the tiles that would fill the game's holes.
pub fn gaps(set: &TileSet) -> Vec<String> {
    unfilled(in_game(set)).iter().map(letters).collect()
}

fn spelt<'a>(patterns: impl IntoIterator<Item = &'a Pattern>) -> String {
    wording::list(patterns.into_iter().map(letters), "and")
}

/// The gaps that have this terrain on one side, and city, road or field on the others. Those with
/// more of it are rare in play, and too many to list.
fn beside_terrain(set: &TileSet, terrain: Edge) -> Option<String> {
    const MOST_NAMED: usize = 6;
    set[terrain].declared.as_ref()?;
    let tiles: BTreeSet<Pattern> = in_game(set).map(|tile| upright(tile.edges)).collect();
    tiles.iter().any(|edges| edges.contains(&terrain)).then_some(())?;
    let is_filled = |gap: &Pattern| {
        let meets = |own: Edge, other: Edge| own == other || set[own].meets.contains(other);
        tiles.iter().any(|edges| {
            (0..4).any(|by| (0..4).all(|side| meets(edges[(side + by) % 4], gap[side])))
        })
    };
    // From the most fields, as those gaps are the commonest.
    let mut gaps: Vec<Pattern> =
        (0..27).map(|n| [terrain, LAND[n / 9], LAND[n / 3 % 3], LAND[n % 3]]).collect();
    gaps.sort_by_key(|gap| gap.iter().filter(|&&edge| edge != Edge::FIELD).count());
    gaps.retain(|gap| !is_filled(gap));
    let such_as = if gaps.len() > MOST_NAMED { ", such as" } else { ":" };
    (!gaps.is_empty()).then(|| {
        let (word, named) = (set.word(terrain), spelt(gaps.iter().take(MOST_NAMED)));
        format!(
            "\nOf the 27 kinds of gap with one {word} side, no tile fits {}{such_as} {named}.",
            gaps.len()
        )
    })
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
    let terrains: String = set.edges().filter_map(|edge| beside_terrain(set, edge)).collect();
    let help = format!(
        "Nothing needs fixing. {help}{terrains}\nTo hide this note, add `allow = [\"holes\"]` to [set]."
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
