//! The score track: a ring road of 50 of the game's own tiles, round a walled town.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Circle, Point, Rect};

use super::caption;
use crate::kit::print::Job;
use crate::kit::print::illustrations::place_tile;
use crate::model::{Edge, FeatureKind, Pos, Rotation, SetId, Side, TileId, TileSet};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{BRICK, INK, MUTED, PARCHMENT, Style, height_of, stack};

const COLUMNS: i32 = 7;
const ROWS: i32 = 8;
/// The squares that the road goes round, from the top left to the bottom right.
const TOWN: [Pos; 2] = [Pos { x: 4, y: 2 }, Pos { x: 6, y: 3 }];
/// How many different pictures of one tile are painted.
const VARIANTS: usize = 4;

pub fn page(job: &Job, area: Rect) -> Picture {
    let mut page = Picture::default();
    let (title, help) = (job.labels.get("score_track"), job.labels.get("score_track_help"));
    let caption = caption(job, title, help, area.width());
    stack(&mut page, &caption, area.origin());
    let top = (area.y0 + height_of(&caption) + 3.0).min(area.center().y);
    let side =
        ((area.width() - 1.0) / f64::from(COLUMNS)).min((area.y1 - top - 2.0) / f64::from(ROWS));
    let corner = Point::new(area.center().x - side * f64::from(COLUMNS) / 2.0, top);
    let square = |at: Pos| {
        Rect::from_origin_size(
            corner + (f64::from(at.x) * side, f64::from(at.y) * side),
            (side, side),
        )
    };

    let mut painted = BTreeMap::new();
    for (index, (at, edges)) in map().into_iter().enumerate() {
        let Some((tile, rotation)) = plain_tile(job.set, edges) else { continue };
        let copy = (index % VARIANTS) as u32;
        let picture = painted.entry((tile, copy)).or_insert_with(|| job.painter().tile(tile, copy));
        let mut upright = Picture::default();
        // A little bleed hides the seams that viewers show between clipped pictures.
        place_tile(&mut upright, picture, square(at), 0.1);
        let turn =
            Affine::rotate_about(rotation.quarters() as f64 * FRAC_PI_2, square(at).center());
        page.group(upright, turn, None);
    }
    for (points, at) in road().into_iter().enumerate() {
        milestone(job, &mut page, points, square(at));
    }
    let whole = square(Pos::new(0, 0)).union(square(Pos::new(COLUMNS - 1, ROWS - 1)));
    page.stroke(whole, Stroke::butt(MUTED, 0.6));
    page.cut_round(whole);
    page
}

/// The squares from 0 to 49: to and fro down the page, then back up its left side.
fn road() -> Vec<Pos> {
    let mut road = vec![Pos::new(0, 0)];
    for y in 0..ROWS {
        let end = if (TOWN[0].y..=TOWN[1].y).contains(&y) { TOWN[0].x } else { COLUMNS };
        road.extend((1..end).map(|step| Pos::new(if y % 2 == 0 { step } else { end - step }, y)));
    }
    road.extend((1..ROWS).rev().map(|y| Pos::new(0, y)));
    road
}

/// Every square, with the edges that its tile needs.
fn map() -> Vec<(Pos, [Edge; 4])> {
    let square = |at: Pos, joined: &[Pos], edge| {
        (at, Side::ALL.map(|side| if joined.contains(&at.step(side)) { edge } else { Edge::FIELD }))
    };
    let road = road();
    let along = |index: usize| road[index % road.len()];
    let roads =
        (1..=road.len()).map(|n| square(along(n), &[along(n - 1), along(n + 1)], Edge::ROAD));
    let row = |y| (TOWN[0].x..=TOWN[1].x).map(move |x| Pos::new(x, y));
    let town: Vec<Pos> = (TOWN[0].y..=TOWN[1].y).flat_map(row).collect();
    roads.chain(town.iter().map(|&at| square(at, &town, Edge::CITY))).collect()
}

/// A base tile with these edges and one feature besides its fields, and how to turn it.
fn plain_tile(set: &TileSet, edges: [Edge; 4]) -> Option<(TileId, Rotation)> {
    let is_plain = |&id: &TileId| {
        let features = set[id].features.iter().filter(|feature| feature.kind != FeatureKind::FIELD);
        set[id].set == SetId(0) && features.count() == 1
    };
    let mut ways = (0..set.tiles.len())
        .map(TileId)
        .filter(is_plain)
        .flat_map(|id| Rotation::ALL.map(|by| (id, by)));
    ways.find(|&(id, by)| {
        Side::ALL.iter().all(|side| set[id].edges[side.index()] == edges[side.turned(by).index()])
    })
}

fn milestone(job: &Job, page: &mut Picture, points: usize, square: Rect) {
    let is_round = points.is_multiple_of(5);
    let radius = square.width() * if is_round { 0.27 } else { 0.23 };
    let (stone, figures) = if is_round { (BRICK, Colour::WHITE) } else { (PARCHMENT, INK) };
    page.fill(Circle::new(square.center() + (0.4, 0.5), radius + 0.2), INK.faded(0.25));
    let rim = Stroke::round(if is_round { PARCHMENT } else { MUTED }, radius * 0.07);
    page.draw(Circle::new(square.center(), radius), Some(stone), Some(rim));
    let style = Style {
        size: (radius * 1.2).max(Style::SMALL.size),
        ..Style::SMALL.bold().coloured(figures)
    };
    job.typesetter.write_centred(page, &points.to_string(), style, square.center());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_road_is_a_ring_of_fifty_squares() {
        let road = road();
        let distinct: std::collections::BTreeSet<_> = road.iter().map(|at| (at.x, at.y)).collect();
        assert_eq!((road.len(), distinct.len()), (50, 50));
        for (at, next) in road.iter().zip(road.iter().cycle().skip(1)) {
            assert!(Side::ALL.iter().any(|&side| at.step(side) == *next), "{at:?}");
        }
    }

    #[test]
    fn the_base_game_has_a_tile_for_every_square() {
        let set = std::sync::Arc::clone(crate::compile::bundled("base").unwrap().set());
        let tiles = map().into_iter().filter_map(|(_, edges)| plain_tile(&set, edges));
        assert_eq!(tiles.count() as i32, COLUMNS * ROWS);
    }
}
