//! A JCloisterZone or FanCloisterZone add-on: a ZIP archive of tile XML and artwork.

mod artwork;
pub mod dialect;
pub mod import;
mod likeness;
mod marks;
mod playable;
mod wagon;
mod xml;

use rayon::prelude::*;
use serde_json::json;

use super::Exported;
use super::job::{Job, as_png, plain_name};
use crate::base::error::{Error, Result};
use crate::model::TileId;

/// The oldest client that reads this dialect of XML.
const MINIMUM_CLIENT: &str = "5.10.0";

/// Ids are global in the client, so ours carry a prefix that none of its own has.
struct Names {
    addon: String,
    expansion: String,
}

impl Names {
    fn new(job: &Job) -> Self {
        let addon = format!("bastide-{}", plain_name(&job.set.info().id));
        Self { expansion: addon.to_uppercase().replace('-', "_"), addon }
    }

    fn tile(&self, job: &Job, tile: TileId) -> String {
        format!("{}/{}", self.expansion, job.plain_stem(tile))
    }
}

pub fn write(job: &Job) -> Result<Exported> {
    let (info, names) = (job.set.info(), Names::new(job));
    let support = playable::assess(job);
    let picture_path = |tile: TileId| format!("tiles/{}.png", job.plain_stem(tile));
    let regions: Vec<_> = support.tiles.par_iter().map(|&tile| job.painter.regions(tile)).collect();
    let tiles = support.tiles.iter().zip(&support.likenesses).zip(&regions);
    let tiles = tiles.map(|((&tile, likeness), regions)| {
        let entry =
            json!({ "image": picture_path(tile), "features": artwork::features(&likeness.tile, regions)? });
        Ok((names.tile(job, tile), entry))
    });
    let tiles: serde_json::Map<_, _> = tiles.collect::<Result<Vec<_>>>()?.into_iter().collect();
    let addon = json!({
        "title": info.name,
        "version": info.version.unwrap_or(1),
        "minimumJczVersion": MINIMUM_CLIENT,
        "maintainer": info.authors.join(", "),
        "expansions": ["expansions/tiles.xml"],
        "artworks": ["art"],
    });
    let artwork = json!({
        "title": info.name,
        "perspective": "rotate",
        "tileSize": artwork::TILE_SIZE,
        "tilesInclude": ["tiles.json"],
    });
    let texts = [
        ("jcz-addon.json", format!("{addon:#}\n")),
        ("expansions/tiles.xml", xml::document(job, &names, &support, &regions)),
        ("art/artwork.json", format!("{artwork:#}\n")),
        ("art/tiles.json", format!("{:#}\n", json!(tiles))),
    ];
    let mut files = Vec::from(texts.map(|(path, text)| (path.to_owned(), text.into_bytes())));
    files.par_extend(support.tiles.par_iter().map(|&tile| {
        (format!("art/{}", picture_path(tile)), as_png(&job.square(&job.painter.tile(tile, 0))))
    }));
    let name = format!("{}.jca", info.id);
    let archive = archive(&names.addon, files).map_err(Error::file("write", &name))?;
    job.put(&name, archive)?;
    Ok(Exported { tiles: support.tiles.len(), warnings: support.warnings })
}

/// The files under one root folder.
fn archive(root: &str, files: Vec<(String, Vec<u8>)>) -> std::io::Result<Vec<u8>> {
    let folders = ["", "expansions/", "art/", "art/tiles/"].map(|path| (path.into(), Vec::new()));
    let all = folders.into_iter().chain(files);
    crate::base::archive::pack(all.map(|(path, bytes)| (format!("{root}/{path}"), bytes)))
}
