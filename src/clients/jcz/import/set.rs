//! The imported tiles as a set, with the symbols and the rule that they need.

use super::marks::{NewSymbol, Symbols};
use super::names::{self, Distinct};
use super::tile::{XmlFeature, XmlTile};
use crate::model::{FeatureKind, Stage, edges};
use crate::syntax::write::{Keys, NewFeature, NewFile, NewTile, commented};

pub struct Heading<'a> {
    pub id: String,
    pub name: Option<&'a str>,
    /// The XML file's name.
    pub origin: &'a str,
    /// A sentence for each tile that is left out.
    pub skipped: Vec<&'a str>,
}

pub fn toml(heading: &Heading, tiles: &[XmlTile]) -> String {
    let (symbols, mut file) = (Symbols::of(tiles), NewFile::default());
    file.comment(&format!("Imported from {}.", heading.origin));
    for sentence in &heading.skipped {
        file.comment(&format!("{sentence}."));
    }
    let set = Keys::new().with("id", &heading.id).maybe("name", heading.name);
    file.set(set.list("requires", symbols.requires.clone()).list("borrows", &symbols.borrows));
    if !symbols.new.is_empty() {
        file.comment(
            "These symbols are drawn as lettered discs and score nothing, until you give each a",
        )
        .comment("`picture`, and a [[rule]] in place of `scenery`.");
    }
    for new in symbols.new.values() {
        file.entry("symbol", symbol(new));
    }
    let flows = |tile: &XmlTile| {
        tile.stage == Stage::Early && tile.of_kind(FeatureKind::River).next().is_some()
    };
    if tiles.iter().any(flows) {
        file.entry("rule", river_rule());
    }
    let mut ids = Distinct::default();
    for tile in tiles {
        file.entry("tile", new_tile(tile, &ids.claim(&names::of_tile(&tile.id)), &symbols).keys());
    }
    file.to_string()
}

fn river_rule() -> Keys {
    let text = "River tiles are played first. Each must continue the river, which may not turn back on itself.";
    Keys::new().with("id", "river-course").with("mechanic", "river-course").with("text", text)
}

fn symbol(symbol: &NewSymbol) -> Keys {
    let keys = Keys::new().with("id", &symbol.id);
    let keys = match symbol.grounds.first() {
        Some(&only) if symbol.grounds.len() == 1 => keys.with("on", only),
        _ => keys.list("on", symbol.grounds.clone()),
    };
    keys.with("scenery", true)
}

fn new_tile(tile: &XmlTile, id: &str, symbols: &Symbols) -> NewTile {
    let new_feature = |XmlFeature { feature, marks, .. }: &XmlFeature| NewFeature {
        feature: feature.clone(),
        symbols: symbols.ids(marks, feature.kind.built_in_word()),
    };
    NewTile {
        id: if id == names::without_prefix(&tile.id) { id.into() } else { commented(id, &tile.id) },
        count: tile.count.into(),
        edges: edges::of(&tile.features()),
        features: tile.parts.iter().chain(&tile.fields).map(new_feature).collect(),
        has_derived_fields: tile.derivable,
        symbols: symbols.loose_ids(tile),
        stage: tile.stage,
    }
}
