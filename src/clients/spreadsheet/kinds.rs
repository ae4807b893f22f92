//! The terrains and places that the `feature` column names. A spreadsheet cannot declare them, so
//! each is declared from the first cell that has it.

use std::collections::BTreeSet;

use super::tile::TileRow;
use crate::model::{FeatureKind, Form, Look, Side, Worded};
use crate::syntax::write::{Keys, NewFile};

pub fn declare(file: &mut NewFile, tiles: &[TileRow]) {
    let mut known =
        BTreeSet::from(FeatureKind::BUILT_IN.map(|kind| kind.built_in_word().to_owned()));
    for tile in tiles {
        // A row's faults are reported when it is written.
        for feature in tile.declared_features().unwrap_or_default() {
            if !known.insert(feature.kind.clone()) {
                continue;
            }
            let keys = Keys::new().with("id", &feature.kind);
            let Some(side) =
                Side::ALL.into_iter().find(|side| feature.sides.starts_with(side.letter()))
            else {
                file.entry("place", keys);
                continue;
            };
            let look = Look::named(&feature.kind);
            let letter = tile.edge_letters().nth(side.index()).map(String::from);
            let form =
                look.map_or(if feature.is_line { Form::Line } else { Form::Area }, Look::form);
            let keys = keys.with("letter", letter.unwrap_or_default()).with("form", form.word());
            file.entry("terrain", keys.maybe("look", look.map(Worded::word)));
        }
    }
}
