//! Whatever else an element says becomes a symbol: one of a bundled set's, or a new one.

use std::sync::LazyLock;

use roxmltree::Node;

use super::tile::XmlTile;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::limits;
use crate::clients::import::Symbols;
use crate::clients::jcz::dialect::{Mark, TABLE, TILE};
use crate::clients::jcz::likeness::GARDEN_SET;
use crate::model::{SymbolId, TileSet};
use crate::resolve::ids::slug;

/// Attributes that are read elsewhere, or that matter only to the client's figures and menus.
const NO_MARKS: [&str; 14] = [
    "id",
    "count",
    "max",
    "maxCount",
    "group",
    "extends",
    "if-capability",
    "city",
    "pennant",
    "pennants",
    "wagon-move",
    "castle-base",
    "well",
    "multi-edge",
];

/// A count, in any of the ways that the dialects write one.
pub fn amount(text: &str) -> Option<usize> {
    match text.trim() {
        "true" | "yes" => Some(1),
        "false" | "no" => Some(0),
        number => number.parse().ok(),
    }
}

/// `inn="true"` gives `inn`, `wells="2"` gives `well` twice, and `resource="wine"` gives `resource-wine`.
pub fn in_attributes(node: Node) -> Vec<String> {
    let attributes = node.attributes().filter(|attribute| !NO_MARKS.contains(&attribute.name()));
    let marks = attributes.flat_map(|attribute| match amount(attribute.value()) {
        Some(count) => std::iter::repeat_n(name(&[attribute.name()]), count),
        None => std::iter::repeat_n(name(&[attribute.name(), attribute.value()]), 1),
    });
    // One too many is enough to have the tile refused.
    marks.filter(|mark| !TABLE.usual.contains(mark)).take(limits::SYMBOLS_ON_A_TILE + 1).collect()
}

/// `<hill/>` gives `hill`, and `<corn-circle type="Road"/>` gives `corn-circle-road`.
pub fn of_element(node: Node) -> String {
    let values = node.attributes().map(|attribute| attribute.value());
    name(&std::iter::once(node.tag_name().name()).chain(values).collect::<Vec<_>>())
}

fn name(words: &[&str]) -> String {
    let name = slug(&words.join("-"), "mark");
    TABLE.renamed.get(&name).cloned().unwrap_or(name)
}

fn name_of(mark: &Mark) -> String {
    name(&[&mark.name, mark.value.as_deref().unwrap_or_default()])
}

/// The mark of this name, if a bundled set has its symbol.
pub fn known(name: &str, ground: &str) -> Option<&'static Mark> {
    static BUNDLED: LazyLock<Vec<(String, &Mark)>> = LazyLock::new(|| {
        let bundled = TABLE.marks.iter().filter(|mark| BUNDLED_SETS.contains(&mark.set.as_str()));
        bundled.map(|mark| (name_of(mark), mark)).collect()
    });
    BUNDLED.iter().find(|(own, mark)| own == name && mark.on == ground).map(|&(_, mark)| mark)
}

/// Every mark of a tile, with the name of what it stands on.
pub fn on(tile: &XmlTile) -> impl Iterator<Item = (&str, &'static str)> {
    let parts = tile.parts.iter().chain(&tile.fields);
    let on_parts = parts.flat_map(|part| {
        part.marks.iter().map(|mark| (mark.as_str(), part.feature.kind.built_in_word()))
    });
    tile.marks.iter().map(|mark| (mark.as_str(), TILE)).chain(on_parts)
}

/// The symbols for all the marks of a set.
pub fn symbols(tiles: &[XmlTile]) -> Symbols {
    let (mut symbols, marks) = (Symbols::default(), || tiles.iter().flat_map(on));
    for mark in marks().filter_map(|(name, ground)| known(name, ground)) {
        symbols.take(&mark.set, &mark.symbol, mark.borrow);
    }
    if tiles.iter().any(|tile| tile.has_garden) {
        symbols.require(GARDEN_SET);
    }
    let others = marks().filter(|(name, ground)| known(name, ground).is_none());
    symbols.define(others.map(|(name, ground)| (name, Some(ground))));
    symbols
}

/// The ids for the marks that stand on one `ground`.
pub fn ids(symbols: &Symbols, marks: &[String], ground: &str) -> Vec<String> {
    let id = |name: &String| match known(name, ground) {
        Some(mark) => (!mark.loose).then(|| mark.symbol.clone()),
        None => Some(symbols.new.get(name)?.id.clone()),
    };
    marks.iter().filter_map(id).collect()
}

/// The ids to write on the tile as a whole.
pub fn loose_ids(symbols: &Symbols, tile: &XmlTile) -> Vec<String> {
    let known = on(tile).filter_map(|(name, ground)| known(name, ground));
    let moved = known.filter(|mark| mark.loose).map(|mark| mark.symbol.clone());
    ids(symbols, &tile.marks, TILE).into_iter().chain(moved).collect()
}

/// The marks that a bundled tile's symbols would be in the XML, for one of its grounds.
pub fn of_symbols(set: &TileSet, symbols: &[SymbolId], ground: &str) -> Vec<String> {
    let mark = |&id: &SymbolId| {
        TABLE.marks.iter().find(|mark| mark.on == ground && mark.symbol == set[id].id)
    };
    symbols.iter().filter_map(mark).map(name_of).collect()
}
