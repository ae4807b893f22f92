//! Texture pages, each with a TexturePacker "JSON hash" file, for PixiJS and Phaser.

use serde_json::{Map, Value, json};

use super::job::Job;
use super::mosaic::Mosaic;
use crate::base::error::Result;
use crate::model::TileId;
use crate::model::Worded;

pub fn write(job: &Job) -> Result<()> {
    let pages: Vec<&[TileId]> = job.tiles.chunks(Mosaic::tiles_in_a_texture(job.pixels)).collect();
    for (number, tiles) in pages.iter().enumerate() {
        let mosaic = Mosaic::of_tiles(tiles.len(), job.pixels);
        let ([width, height], image) = (mosaic.size(), file_name(number, "png"));
        let frames =
            tiles.iter().enumerate().map(|(index, &tile)| frame(job, tile, mosaic.origin(index)));
        let mut atlas = json!({
            "frames": frames.collect::<Map<_, _>>(),
            "meta": {
                "app": "bastide",
                "image": image,
                "format": "RGBA8888",
                "size": { "w": width, "h": height },
                "scale": "1",
            },
        });
        if number == 0 && pages.len() > 1 {
            atlas["meta"]["related_multi_packs"] =
                (1..pages.len()).map(|page| file_name(page, "json")).collect();
        }
        job.put(&image, job.tile_mosaic(&mosaic, tiles))?;
        job.put(&file_name(number, "json"), format!("{atlas:#}\n"))?;
    }
    Ok(())
}

fn file_name(page: usize, extension: &str) -> String {
    match page {
        0 => format!("atlas.{extension}"),
        _ => format!("atlas-{}.{extension}", page + 1),
    }
}

/// PixiJS keeps the frames of all pages in one cache, so a name includes its set.
fn frame(job: &Job, id: TileId, [x, y]: [u32; 2]) -> (String, Value) {
    let (tile, side) = (&job.set[id], job.pixels);
    let frame = json!({
        "frame": { "x": x, "y": y, "w": side, "h": side },
        "rotated": false,
        "trimmed": false,
        "spriteSourceSize": { "x": 0, "y": 0, "w": side, "h": side },
        "sourceSize": { "w": side, "h": side },
        "anchor": { "x": 0.5, "y": 0.5 },
        "edges": tile.edge_letters(),
        "count": tile.count,
        "stage": tile.stage.word(),
    });
    (format!("{}/{}", job.set.info().id, job.set.tile_name(id)), frame)
}
