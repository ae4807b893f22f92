//! Where each feature is clicked, and where its meeple stands.

use kurbo::Point;
use serde_json::{Map, Value, json};

use super::dialect::{HALVES, INNER};
use crate::art::{Region, TILE};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::model::{FeatureKind, Form, Tile};

/// The client's own unit. It would round the scale of any other.
pub const TILE_SIZE: u32 = 900;
/// The client's name for each set of sides, by the bits of [`Sides`](crate::model::Sides).
const SIDES: [&str; 16] =
    ["I", "N", "E", "NE", "S", "NS", "SE", "_W", "W", "NW", "WE", "_S", "SW", "_E", "_N", "NWSE"];

pub fn features(tile: &Tile, regions: &[Region]) -> Result<Map<String, Value>> {
    let entry = |(index, region): (usize, &Region)| {
        let key = key(tile, index).ok_or_else(|| {
            let message =
                format!("JCloisterZone allows a tile no more than {} inner fields", INNER.len());
            Diagnostic::error(Code::Limit, &tile.span, message, "Join some of them.")
        })?;
        Ok((key, json!({ "clip": clip(region), "point": scaled(region.anchor) })))
    };
    regions.iter().enumerate().map(entry).collect()
}

/// The client looks a feature up by this exact string, in the middle of a game.
fn key(tile: &Tile, index: usize) -> Option<String> {
    let feature = &tile.features[index];
    let kind = match feature.kind {
        FeatureKind::CITY => "City",
        FeatureKind::ROAD => "Road",
        FeatureKind::RIVER => "River",
        FeatureKind::CLOISTER => "Monastery",
        kind if kind.form() == Form::Place => "Garden",
        _ => {
            return Some(format!("Field/{}", field_places(tile, index)?.join(".")));
        }
    };
    Some(format!("{kind}/{}", SIDES[usize::from(feature.sides.0)]))
}

/// A field's half-sides, or its number among the inner fields if the client has one for it.
pub fn field_places(tile: &Tile, index: usize) -> Option<Vec<&'static str>> {
    let halves = tile.features[index].halves;
    if !halves.is_empty() {
        return Some(halves.iter().map(|half| HALVES[half.index()]).collect());
    }
    let earlier = tile.features[..index]
        .iter()
        .filter(|f| f.kind == FeatureKind::FIELD && f.halves.is_empty());
    Some(vec![INNER.get(earlier.count())?])
}

fn clip(region: &Region) -> Value {
    if region.outline.is_empty() {
        // A feature that the picture has no room for must still be playable.
        let [x, y] = scaled(region.anchor);
        return json!({ "shape": "circle", "cx": x, "cy": y, "r": TILE_SIZE / 15 });
    }
    let ring = |points: &Vec<Point>| {
        let corners: Vec<String> =
            points.iter().map(|&point| scaled(point)).map(|[x, y]| format!("{x} {y}")).collect();
        format!("M{} Z", corners.join(" L"))
    };
    let rings: Vec<String> = region.outline.iter().map(ring).collect();
    match &rings[..] {
        [only] => json!(only),
        _ => json!({ "shape": "path", "d": rings.join(" "), "fill-rule": "evenodd" }),
    }
}

fn scaled(point: Point) -> [i32; 2] {
    [point.x, point.y].map(|along| (along / TILE * f64::from(TILE_SIZE)).round() as i32)
}
