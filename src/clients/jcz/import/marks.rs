//! Whatever else an element says becomes a symbol: one of a bundled set's, or a new one.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;

use super::names::{Distinct, slug};
use super::tile::XmlTile;
use crate::base::limits;
use crate::clients::jcz::dialect::{Mark, TABLE};
use crate::syntax::{self};

/// Attributes that are read elsewhere, or that matter only to the client's figures and menus.
const NO_MARKS: [&str; 13] = [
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
];
/// The name of the ground of a mark that stands on no feature.
pub const TILE: &str = "tile";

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
    marks.take(limits::SYMBOLS_ON_A_TILE + 1).collect()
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

pub fn known(name: &str, ground: &str) -> Option<&'static Mark> {
    TABLE.marks.iter().find(|mark| mark.name == name && mark.on == ground)
}

/// Every mark of a tile, with the name of what it stands on.
pub fn on(tile: &XmlTile) -> impl Iterator<Item = (&str, &'static str)> {
    let parts = tile.parts.iter().chain(&tile.fields);
    let on_parts = parts.flat_map(|part| {
        part.marks.iter().map(|mark| (mark.as_str(), part.feature.kind.built_in_word()))
    });
    tile.marks.iter().map(|mark| (mark.as_str(), TILE)).chain(on_parts)
}

/// A symbol that the imported set has to define.
pub struct NewSymbol {
    pub id: String,
    pub grounds: BTreeSet<&'static str>,
}

/// The symbols for all the marks of a set.
#[derive(Default)]
pub struct Symbols<'a> {
    pub requires: BTreeSet<&'static str>,
    pub borrows: BTreeSet<String>,
    /// By the mark's name.
    pub new: BTreeMap<&'a str, NewSymbol>,
}

impl<'a> Symbols<'a> {
    pub fn of(tiles: &'a [XmlTile]) -> Self {
        let (mut symbols, mut ids) = (Self::default(), Distinct::default());
        let marks = || tiles.iter().flat_map(on);
        let mut sets = BTreeSet::from(["base"]);
        for mark in marks().filter_map(|(name, ground)| known(name, ground)) {
            sets.insert(&mark.set);
            if mark.borrow {
                symbols.borrows.insert(format!("{}/{}", mark.set, mark.symbol));
            } else {
                symbols.requires.insert(&mark.set);
            }
        }
        for id in sets.into_iter().flat_map(piece_ids).chain(["pennant"]) {
            ids.claim(id);
        }
        for (name, ground) in marks().filter(|(name, ground)| known(name, ground).is_none()) {
            let new = || NewSymbol { id: ids.claim(name), grounds: BTreeSet::new() };
            symbols.new.entry(name).or_insert_with(new).grounds.insert(ground);
        }
        symbols
    }

    /// The ids for the marks that stand on one `ground`.
    pub fn ids(&self, marks: &[String], ground: &str) -> Vec<String> {
        let id = |name: &String| match known(name, ground) {
            Some(mark) => (!mark.loose).then(|| mark.symbol.clone()),
            None => Some(self.new.get(name.as_str())?.id.clone()),
        };
        marks.iter().filter_map(id).collect()
    }

    /// The ids to write on the tile as a whole.
    pub fn loose_ids(&self, tile: &XmlTile) -> Vec<String> {
        let moved =
            on(tile).filter_map(|(name, ground)| known(name, ground)).filter(|mark| mark.loose);
        let mut ids = self.ids(&tile.marks, TILE);
        ids.extend(moved.map(|mark| mark.symbol.clone()));
        ids
    }
}

/// The ids of a bundled set's symbols and figures, and of the symbols that it borrows.
fn piece_ids(set: &str) -> Vec<&'static str> {
    let Some(raw) = syntax::bundled(set) else { return Vec::new() };
    let symbols = raw.symbol.items().iter().filter_map(|symbol| symbol.id.get());
    let figures = raw.figure.items().iter().filter_map(|figure| figure.id.get());
    let borrowed = raw.set.get().into_iter().flat_map(|set| set.borrows.items());
    let borrowed = borrowed.filter_map(|name| name.value.rsplit('/').next());
    symbols.chain(figures).map(String::as_str).chain(borrowed).collect()
}
