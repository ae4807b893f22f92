//! Changes to a set, as someone points at them. Each becomes the least change to the set's TOML.

mod hedges;
pub mod pieces;
pub mod starter;
pub mod tile;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::base::diagnostic::Fault;
use crate::base::wording::quoted;
use crate::model::{TileId, TileSet};
use crate::resolve::ids;
use crate::syntax::write::{Keys, OwnFile, Place, Value};
use pieces::Piece;
use tile::{Draft, TileEdit};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Edit {
    /// Gives keys these values. `null` takes a key out.
    Set {
        at: Place,
        keys: Map<String, Json>,
    },
    /// Adds an entry to a list. Its `id` is only a wish, since another may have it.
    Add {
        list: String,
        keys: Map<String, Json>,
    },
    /// Adds an entry that is written out, such as an `[[example]]`.
    Paste {
        text: String,
    },
    AddPiece {
        piece: Piece,
        name: String,
        picture: Option<String>,
    },
    /// A tile with these letters for its edges, whose sides of one kind are joined.
    AddTile {
        edges: String,
    },
    Copy {
        at: Place,
    },
    Remove {
        at: Place,
    },
    RenameTile {
        index: usize,
        name: String,
    },
    Tile {
        index: usize,
        change: TileEdit,
    },
}

/// What became of an edit.
#[derive(Default)]
pub struct Done {
    /// The entry that it made.
    pub made: Option<Place>,
    /// What else had to change.
    pub notice: Option<String>,
}

impl Done {
    fn made(place: Place) -> Self {
        Self { made: Some(place), notice: None }
    }
}

/// `set` is what `file` compiles to, if it does. The caller checks the outcome.
pub fn apply(file: &mut OwnFile, set: Option<&TileSet>, edit: &Edit) -> Result<Done, Fault> {
    let checked =
        || set.ok_or_else(|| Fault::new("the set has a mistake", "Mend that first, or undo it."));
    match edit {
        Edit::Set { at, keys } => {
            at.index.map(|_| existing(file, at)).transpose()?;
            keys.iter().for_each(|(key, value)| file.set(at, key, toml_value(value)));
            Ok(Done::default())
        }
        Edit::Add { list, keys } => {
            let wish = keys.get("id").and_then(Json::as_str).unwrap_or(list);
            let keys = toml_keys(keys).with("id", free_id(file, list, wish, []));
            Ok(Done::made(file.add(list, keys)))
        }
        Edit::Paste { text } => file.paste(text).map(Done::made).ok_or_else(gone),
        Edit::AddPiece { piece, name, picture } => {
            Ok(Done::made(pieces::add(file, checked()?, *piece, name, picture.as_deref())?.0))
        }
        Edit::AddTile { edges } => Ok(Done::made(Draft::with_letters(checked()?, edges)?.add_to(
            file,
            checked()?,
            "tile-1",
        ))),
        Edit::Copy { at } => {
            let id = existing(file, at)?;
            let (id, copy) = (free_id(file, &at.table, &id, []), file.copy(at));
            file.set(&copy, "id", Some(id.into()));
            Ok(Done::made(copy))
        }
        Edit::Remove { at } => {
            let id = existing(file, at)?;
            if let Some(set) = set {
                pieces::let_go_of(file, set, &at.table, &id)?;
            }
            file.remove(at);
            Ok(Done::default())
        }
        Edit::RenameTile { index, name } => rename_tile(file, *index, name.trim()),
        Edit::Tile { index, change } => {
            let (set, place) = (checked()?, Place::entry("tile", *index));
            let id = own_tile(set, &existing(file, &place)?).ok_or_else(gone)?;
            let mut draft = Draft::of(set, id);
            let notice = draft.change(file, set, change)?;
            draft.write(file, set, &place);
            Ok(Done { made: None, notice })
        }
    }
}

pub fn own_tile(set: &TileSet, id: &str) -> Option<TileId> {
    set.own_tiles.iter().copied().find(|&tile| set[tile].set == set.main && set[tile].id == id)
}

/// The entry's id.
fn existing(file: &OwnFile, place: &Place) -> Result<String, Fault> {
    file.has(place).then(|| file.text(place, "id").unwrap_or_default()).ok_or_else(gone)
}

fn gone() -> Fault {
    Fault::new("that is no longer there", "Look at the set as it now is, and try again.")
}

fn ids_in(file: &OwnFile, list: &str) -> Vec<String> {
    (0..file.count(list)).filter_map(|index| file.text(&Place::entry(list, index), "id")).collect()
}

/// An id like `wish` that neither an entry of the list nor one of the `others` has.
pub fn free_id<'a>(
    file: &OwnFile,
    list: &str,
    wish: &str,
    others: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut taken = ids::Distinct::default();
    ids_in(file, list).iter().for_each(|id| drop(taken.claim(id)));
    others.into_iter().for_each(|id| drop(taken.claim(id)));
    let wish = ids::slug(wish, list);
    let stem = wish.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
    let first = taken.claim(&wish);
    stem.filter(|_| first != wish).map_or(first, |(stem, _)| {
        taken.claim(stem);
        taken.claim(stem)
    })
}

fn rename_tile(file: &mut OwnFile, index: usize, name: &str) -> Result<Done, Fault> {
    let place = Place::entry("tile", index);
    let old = existing(file, &place)?;
    let is_taken = |id: &String| *id != old && id.to_lowercase() == name.to_lowercase();
    if let Some(flaw) = ids::flaw(name) {
        let message = format!("{} cannot name a tile: {flaw}", quoted(name));
        return Err(Fault::new(message, "The name is also that of the tile's picture file."));
    } else if ids_in(file, "tile").iter().any(is_taken) {
        return Err(Fault::new("another tile has that name", "Choose a name of its own."));
    }
    file.set(&place, "id", Some(name.into()));
    for (table, key) in
        [("example", "tile"), ("rule", "hold"), ("print", "tiles"), ("print", "counts")]
    {
        file.rename(table, key, &old, name);
    }
    Ok(Done::default())
}

pub fn toml_keys(keys: &Map<String, Json>) -> Keys {
    keys.iter().fold(Keys::new(), |all, (key, value)| all.maybe(key, toml_value(value)))
}

/// `None` for `null`.
fn toml_value(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_i64().map_or(number.as_f64()?.into(), Value::from),
        Json::String(text) => text.into(),
        Json::Array(items) => items.iter().filter_map(toml_value).collect(),
        Json::Object(keys) => toml_keys(keys).into(),
    })
}
