//! A Tabletop Simulator saved object: a bag of tiles, and the rule cards as a deck.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::Cards;
use super::job::{Job, as_png, fitted};
use super::mosaic::{Mosaic, TEXTURE_SIDE};
use crate::backend::raster;
use crate::base::error::{Error, Result};
use crate::model::{Stage, TileId};
use crate::scene::{Bitmap, Picture};

const CARD_PIXELS_PER_MM: f64 = 10.0;
/// The fewest and the most columns and rows that the game cuts a sheet into.
const FEWEST_CELLS: u32 = 2;
const MOST_CELLS: [u32; 2] = [10, 7];
/// A card's id is this many times its sheet's number, plus its place there.
const IDS_PER_SHEET: usize = 100;
const THUMBNAIL_PIXELS: u32 = 256;
/// From the bag to the deck, in the game's units.
const DECK_OFFSET: f64 = 4.0;

pub fn write(job: &Job, base_url: &str, cards: impl FnOnce() -> Cards) -> Result<()> {
    if !["https://", "http://", "file:///"].iter().any(|scheme| base_url.starts_with(scheme)) {
        return Err(Error::Usage(
            "the game cannot load pictures from that --base-url. Start it with https://, http:// or file:///.".into(),
        ));
    }
    let (info, images) = (job.set.info(), Images { job, base_url: base_url.trim_end_matches('/') });
    let mut objects: Vec<Value> =
        [bag(&images)?, deck(&images, cards())?].into_iter().flatten().collect();
    give_ids(&mut objects, &mut 0);
    let save =
        json!({ "SaveName": info.versioned_name(), "Note": info.notice, "ObjectStates": objects });
    job.put(&format!("{}.json", info.id), format!("{save:#}\n"))?;
    let cover = job
        .tiles
        .first()
        .map_or_else(|| job.painter.back(false), |&tile| job.painter.tile(tile, 0));
    job.put(&format!("{}.png", info.id), as_png(&fitted(&cover, THUMBNAIL_PIXELS)))
}

struct Images<'a> {
    job: &'a Job<'a>,
    base_url: &'a str,
}

impl Images<'_> {
    /// Writes a picture and gives its URL. The game caches a URL for ever, so a changed picture
    /// gets another name.
    fn publish(&self, stem: &str, bitmap: &Bitmap) -> Result<String> {
        let png = as_png(bitmap);
        let name = format!("{stem}-{:016x}.png", xxh3_64(&png));
        self.job.put(&name, png)?;
        Ok(format!("{}/{name}", self.base_url))
    }
}

/// An object that lies upright, and face down if asked, with the keys of `more` added.
fn object(kind: &str, nickname: &str, x: f64, face_down: bool, more: Value) -> Value {
    let mut object = json!({
        "Name": kind,
        "Nickname": nickname,
        "Transform": {
            "posX": x, "posY": 1, "posZ": 0,
            "rotX": 0, "rotY": 180, "rotZ": if face_down { 180 } else { 0 },
            "scaleX": 1, "scaleY": 1, "scaleZ": 1,
        },
    });
    if let (Some(keys), Value::Object(more)) = (object.as_object_mut(), more) {
        keys.extend(more);
    }
    object
}

fn give_ids(objects: &mut [Value], last: &mut u32) {
    for object in objects {
        *last += 1;
        object["GUID"] = format!("{last:06x}").into();
        if let Some(Value::Array(inside)) = object.get_mut("ContainedObjects") {
            give_ids(inside, last);
        }
    }
}

fn bag(images: &Images) -> Result<Option<Value>> {
    let job = images.job;
    if job.tiles.is_empty() {
        return Ok(None);
    }
    let back = |stem, dark| images.publish(stem, &job.square(&job.painter.back(dark)));
    let has_start = job.tiles.iter().any(|&tile| job.set[tile].stage == Stage::Start);
    let ordinary = back("back", false)?;
    let dark = if has_start { back("back-start", true)? } else { String::new() };
    let copies = |&id: &TileId| {
        let face = job.square(&job.painter.tile(id, 0));
        let face = images.publish(&format!("tile-{}", job.plain_stem(id)), &face)?;
        let copy = |copy| {
            let starts = copy == 0 && job.set[id].stage == Stage::Start;
            let stage = match job.set[id].stage {
                Stage::Start if !starts => Stage::Shuffled,
                stage => stage,
            };
            (stage, tile(&job.set.tile_name(id), &face, if starts { &dark } else { &ordinary }))
        };
        Ok((0..job.set[id].count).map(copy).collect())
    };
    let tiles: Vec<Vec<(Stage, Value)>> =
        job.tiles.par_iter().map(copies).collect::<Result<_>>()?;
    let mut tiles = tiles.concat();
    // A bag gives out its last object first.
    tiles.sort_by_key(|&(stage, _)| Reverse(stage));
    let tiles: Vec<Value> = tiles.into_iter().map(|(_, tile)| tile).collect();
    Ok(Some(object("Bag", &job.set.info().name, 0.0, false, json!({ "ContainedObjects": tiles }))))
}

fn tile(name: &str, face: &str, back: &str) -> Value {
    let more = json!({
        "Grid": true,
        "Snap": true,
        // A tooltip would give away a tile that lies face down.
        "Tooltip": false,
        "ColorDiffuse": { "r": 0.62, "g": 0.56, "b": 0.46 },
        "CustomImage": {
            "ImageURL": face,
            "ImageSecondaryURL": back,
            "ImageScalar": 1.0,
            "WidthScale": 0.0,
            "CustomTile": { "Type": 0, "Thickness": 0.1, "Stackable": false, "Stretch": true },
        },
    });
    object("Custom_Tile", name, 0.0, false, more)
}

fn deck(images: &Images, (faces, back): Cards) -> Result<Option<Value>> {
    let size = back.size * CARD_PIXELS_PER_MM;
    let cell = [size.width, size.height].map(|side| side.round() as u32);
    let draw = |card: &Picture| raster::draw(card, cell[0], cell[1]);
    let back = images.publish("cards-back", &draw(&back))?;
    let [most_columns, most_rows] =
        [0, 1].map(|axis| (TEXTURE_SIDE / cell[axis]).min(MOST_CELLS[axis]));
    let (mut sheets, mut cards) = (Map::new(), Vec::new());
    for (number, faces) in (1..).zip(faces.chunks((most_columns * most_rows) as usize)) {
        let columns = (faces.len() as u32).clamp(FEWEST_CELLS, most_columns);
        let rows = (faces.len() as u32).div_ceil(columns).max(FEWEST_CELLS);
        let bitmap =
            Mosaic { columns, rows, cell, padding: 0 }
                .compose(faces, [255; 4], |(_, face)| draw(face));
        let sheet = json!({
            "FaceURL": images.publish(&format!("cards-{number}"), &bitmap)?,
            "BackURL": back,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": true,
            "UniqueBack": false,
            "Type": 0,
        });
        cards.extend(faces.iter().enumerate().map(|(place, (title, _))| {
            let more = json!({ "CardID": number * IDS_PER_SHEET + place, "CustomDeck": { number.to_string(): sheet } });
            object("Card", title, DECK_OFFSET, true, more)
        }));
        sheets.insert(number.to_string(), sheet);
    }
    // The game has no deck of one card.
    if cards.len() < 2 {
        return Ok(cards.pop());
    }
    let ids: Vec<&Value> = cards.iter().map(|card| &card["CardID"]).collect();
    let more = json!({ "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards });
    Ok(Some(object("DeckCustom", &images.job.set.info().name, DECK_OFFSET, true, more)))
}
