//! Tiles that are the same once turned.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording;
use crate::model::fields::{Target, targets};
use crate::model::{
    End, FeatureKind, Halves, Pos, Rotation, Sides, Stage, SymbolId, Tile, TileId, TileSet,
};

/// A feature without its index, so that the order of writing does not matter.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Likeness {
    kind: FeatureKind,
    sides: Sides,
    halves: Halves,
    cities: Vec<Sides>,
    pennants: u8,
    symbols: Vec<SymbolId>,
    end: Option<u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Shape<'a> {
    /// The ways that symbols point.
    pointers: Vec<Pos>,
    parts: Vec<Likeness>,
    symbols: Vec<SymbolId>,
    /// A start tile has its own back, and a tile with its own art its own face.
    stage: Stage,
    art: Option<&'a str>,
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_unstable();
    items
}

fn shape(tile: &Tile, by: Rotation) -> Shape<'_> {
    let targets = targets(&tile.features).unwrap_or_default();
    let parts = tile.features.iter().enumerate().map(|(index, feature)| {
        let end = match targets.get(index) {
            Some(&Target::Hub(end)) => Some(end),
            Some(Target::Feature(_)) => Some(End::Gate),
            _ => feature.end.filter(|&end| end == End::Spring),
        };
        Likeness {
            kind: feature.kind,
            sides: feature.sides.turned(by),
            halves: Halves(feature.halves.0 | feature.shared.0).turned(by),
            cities: sorted(feature.cities.iter().map(|&city| tile.features[city].sides.turned(by))),
            pennants: feature.pennants,
            symbols: sorted(feature.symbols.iter().copied()),
            end: end.map(|end| end as u8),
        }
    });
    Shape {
        pointers: sorted(tile.pointers.iter().map(|pointer| pointer.direction.step().turned(by))),
        parts: sorted(parts),
        symbols: sorted(tile.symbols.iter().copied()),
        stage: tile.stage,
        art: tile.art.as_ref().map(|art| art.picture.name.as_str()),
    }
}

/// A twin within the set is a slip. A twin of another set's tile is common, and only noted.
pub fn under_rotation(set: &TileSet) -> Vec<Diagnostic> {
    let all = || (0..set.tiles.len()).map(TileId).filter(|&id| set[id].count > 0);
    let key = |id: TileId| Rotation::ALL.into_iter().map(|by| shape(&set[id], by)).min();
    let mut found = Vec::new();
    let mut own = HashMap::new();
    for id in all().filter(|&id| set[id].set == set.main) {
        match own.entry(key(id)) {
            Entry::Occupied(first) => found.push(twin(&set[*first.get()], &set[id])),
            Entry::Vacant(free) => drop(free.insert(id)),
        }
    }
    if !own.is_empty() {
        let others = all().filter(|&id| set[id].set != set.main);
        let repeats = others.filter_map(|other| Some((*own.get(&key(other))?, other)));
        found.extend(repeated(set, &sorted(repeats)));
    }
    found
}

fn twin(first: &Tile, again: &Tile) -> Diagnostic {
    let upright = shape(again, Rotation::default());
    let by = Rotation::ALL.into_iter().find(|&by| shape(first, by) == upright).unwrap_or_default();
    let turned = match by.degrees() {
        0 => String::new(),
        degrees => format!(", turned by {degrees} degrees"),
    };
    let message = format!("`{}` is the same tile as `{}`{turned}", again.id, first.id);
    let help = format!(
        "Remove it and give `{}` `count = {}`, or make them differ.",
        first.id,
        first.count + again.count
    );
    Diagnostic::warning(Code::DuplicateTile, &again.span, message, help)
}

fn repeated(set: &TileSet, repeats: &[(TileId, TileId)]) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 6;
    let pair = |&(own, other): &(TileId, TileId)| {
        format!("`{}` is `{}`", set[own].id, set.tile_name(other))
    };
    let rest = repeats.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1));
    let pairs = wording::list(repeats.iter().take(MOST_NAMED).map(pair).chain(rest), "and");
    let help =
        "That is fine if you want more of the same. [[include]] can also change a tile's count.";
    let span = &set[repeats.first()?.0].span;
    Some(Diagnostic::note(
        Code::RepeatedTile,
        span,
        format!("the game has such tiles already: {pairs}"),
        help,
    ))
}
