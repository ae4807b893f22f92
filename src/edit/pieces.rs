//! New symbols, figures, terrains and the like, each ready to use, and what goes when one does.

use serde::{Deserialize, Serialize};

use super::free_id;
use super::tile::Draft;
use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::base::wording::{capitalised, list};
use crate::model::{
    FeatureKind, FigureId, Form, Look, RuleId, SymbolId, Thing, TileId, TileSet, Worded,
};
use crate::resolve::{ids, reserved_words};
use crate::syntax::write::{Keys, OwnFile, Place};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Symbol,
    Figure,
    Token,
    /// Its `picture` is a look.
    Terrain,
    Place,
    Die,
    Bag,
}

/// A terrain or place that a set has just declared, with its id.
pub type NewKind = (FeatureKind, String);

pub fn add(
    file: &mut OwnFile,
    set: &TileSet,
    piece: Piece,
    name: &str,
    picture: Option<&str>,
) -> Result<(Place, Option<NewKind>), Fault> {
    let table = match piece {
        Piece::Symbol => "symbol",
        Piece::Figure | Piece::Token => "figure",
        Piece::Terrain => "terrain",
        Piece::Place => "place",
        Piece::Die => "die",
        Piece::Bag => "bag",
    };
    let name = Some(name.trim()).filter(|name| !name.is_empty()).or(picture).unwrap_or(table);
    let things = set.symbols.iter().map(|own| &*own.id).chain(set.figures.iter().map(|f| &*f.id));
    let others = things.chain(set.kinds.iter().map(|kind| &*kind.id)).chain(reserved_words());
    let id = free_id(file, table, name, others.chain(set.dice.iter().map(|die| &*die.id)));
    let shown = capitalised(&name.replace('-', " "));
    let keys =
        Keys::new().with("id", &id).maybe("name", (ids::name_of(&id) != shown).then_some(shown));
    let (keys, kind) = match piece {
        Piece::Symbol | Piece::Figure => (keys.maybe("picture", picture), None),
        Piece::Token => {
            let keys = keys.maybe("picture", picture).with("count", 12);
            (keys.with("neutral", true).with("token", true), None)
        }
        Piece::Die => (keys.list("faces", [1, 1, 2, 2, 3, 3]), None),
        Piece::Bag => (keys.list("holds", [0, 1, 1, 2, 2, 3, 5]), None),
        Piece::Place => (keys.maybe("picture", picture), Some((Form::Place, 0))),
        Piece::Terrain => {
            let look = picture.and_then(Look::named).unwrap_or(Look::Ground);
            let letter = free_letter(set, &id)?;
            let keys = keys.with("letter", letter.to_string()).with("form", look.form().word());
            (keys.with("look", look.word()), Some((look.form(), letter as u8)))
        }
    };
    let place = file.add(table, keys);
    let Some((form, letter)) = kind else { return Ok((place, None)) };
    // Nobody can claim a feature until a rule pays for it.
    let rule = Keys::new()
        .with("id", free_id(file, "rule", &id, []))
        .with("mechanic", "feature-points")
        .list("features", [&id])
        .with("tile", if form == Form::Area { 2 } else { 1 })
        .with("tile_at_end", 1);
    file.add("rule", rule);
    Ok((place, Some((FeatureKind::new(set.kinds.len(), form, letter), id))))
}

/// One of the name's own letters, if any is free.
fn free_letter(set: &TileSet, name: &str) -> Result<char, Fault> {
    let is_free = |&letter: &char| set.edges().all(|edge| edge.letter() != letter);
    let own = name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_uppercase());
    let has_room = set.edges().count() < FeatureKind::BUILT_IN_EDGES.len() + limits::TERRAINS;
    own.chain('A'..='Z').find(is_free).filter(|_| has_room).ok_or_else(|| {
        let message = format!("a game has at most {} terrains of its own", limits::TERRAINS);
        Fault::new(message, "Delete one first.")
    })
}

/// Takes a piece that is about to go off the tiles, or says what still needs it.
pub(super) fn let_go_of(
    file: &mut OwnFile,
    set: &TileSet,
    table: &str,
    id: &str,
) -> Result<(), Fault> {
    let thing = match table {
        "symbol" => set.symbols.iter().position(|s| s.id == id).map(SymbolId).map(Thing::Symbol),
        "figure" => set.figures.iter().position(|f| f.id == id).map(FigureId).map(Thing::Figure),
        "terrain" | "place" => set.feature_kinds().find(|&k| set.word(k) == id).map(Thing::Kind),
        _ => None,
    };
    let Some(thing) = thing else { return Ok(()) };
    let own_tiles = || set.own_tiles.iter().copied().filter(|&tile| set[tile].set == set.main);
    if let Thing::Kind(kind) = thing {
        let shows = |&tile: &TileId| set[tile].features.iter().any(|f| f.kind == kind);
        let tiles: Vec<String> =
            own_tiles().filter(shows).map(|t| format!("“{}”", set[t].id)).collect();
        if !tiles.is_empty() {
            let message = format!("it is still on {}", list(tiles.into_iter().take(5), "and"));
            return Err(Fault::new(message, "Take it off every tile first."));
        }
    }
    let own_rules = (0..set.rules.len()).map(RuleId).filter(|&rule| set[rule].set == set.main);
    for (index, rule) in own_rules.enumerate().collect::<Vec<_>>().into_iter().rev() {
        let place = Place::entry("rule", index);
        let only_pays_for_it = file.get(&place, "features") == Some(vec![id].into());
        if only_pays_for_it {
            file.remove(&place);
        } else if set[rule].names(thing.clone()) {
            let message = format!("the rule “{}” needs it", set[rule].title);
            return Err(Fault::new(message, "Change or delete that rule first."));
        }
    }
    if let Thing::Symbol(symbol) = thing {
        for (index, tile) in own_tiles().enumerate() {
            if set[tile].all_symbols().any(|own| own == symbol) {
                let mut draft = Draft::of(set, tile);
                draft.take_off_all(id);
                draft.write(file, set, &Place::entry("tile", index));
            }
        }
    }
    Ok(())
}
