//! The `index.html` that leads to every kit in an output folder.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::pages::{self, FILE_NAME};
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::Result;
use crate::base::markup::url_path;
use crate::model::TileSet;

const PICTURES: usize = 4;

/// What a set's output folder records of the set that it was made from.
#[derive(Serialize, Deserialize)]
pub struct Provenance {
    name: String,
    summary: String,
    /// The set's file, from that folder.
    pub source: String,
}

impl Provenance {
    pub fn new(set: &TileSet, source: String) -> Self {
        let info = set.info();
        Self { name: info.name.clone(), summary: pages::plain(set, &info.summary), source }
    }
}

/// A set's output folder, as it stands.
pub struct Kit {
    pub folder: String,
    pub provenance: Option<Provenance>,
    /// The files of bastide's that are there.
    pub files: Vec<String>,
}

/// The user's own kits come first.
pub fn page(mut kits: Vec<Kit>) -> Result<String> {
    kits.sort_by_key(|kit| {
        (BUNDLED_SETS.iter().position(|id| *id == kit.folder), kit.folder.clone())
    });
    let entry = |kit: &Kit| {
        let link = |file: &str| url_path(&format!("{}/{file}", kit.folder));
        json!({
            "name": kit.provenance.as_ref().map_or(&kit.folder, |from| &from.name),
            "summary": kit.provenance.as_ref().map_or("", |from| &from.summary),
            "link": link(FILE_NAME),
            "pictures": pictures(&kit.files).into_iter().map(link).collect::<Value>(),
        })
    };
    let sets: Value = kits.iter().map(entry).collect();
    pages::page(&json!({ "language": "en", "name": "Your kits", "sets": sets }))
}

/// A spread of tiles, filled up with examples, all in one format.
fn pictures(files: &[String]) -> Vec<&str> {
    let in_format = |format: &str| {
        let under = |folder: &str| {
            let is_wanted = |file: &&str| file.starts_with(folder) && file.ends_with(format);
            files.iter().map(String::as_str).filter(is_wanted).collect::<Vec<_>>()
        };
        let tiles = under(&format!("{format}/"));
        let spread = tiles.iter().copied().step_by((tiles.len() / PICTURES).max(1));
        spread.chain(under("examples/")).take(PICTURES).collect::<Vec<_>>()
    };
    ["png", "svg"].map(in_format).into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}
