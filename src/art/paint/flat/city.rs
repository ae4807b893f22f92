//! Inside the walls: ground, lanes and houses.

use kurbo::{BezPath, Point, Vec2};

use super::{Canvas, Motifs};
use crate::art::TILE;
use crate::art::geometry::{
    CENTRE, depth, heading, least, mid_side, on_side, polygon, segments, smooth, walk,
};
use crate::art::layout::{MARGIN, StopKind};
use crate::art::paint::disc;
use crate::model::FeatureKind;
use crate::model::Side;
use crate::scene::Stroke;

/// Only a city with this much room somewhere has a square with lanes leading from it.
const ROOM_FOR_A_SQUARE: f64 = 17.0;

pub fn ground(canvas: &mut Canvas) {
    let (layout, theme) = (canvas.layout, canvas.theme);
    for quarter in layout.sketch.cities() {
        canvas.ground.fill(polygon(&quarter.ground), theme.colours.ground);
    }
    // Cobbles across each cut, the same on every tile, tie its street to its neighbour's.
    let mut cobbles = BezPath::new();
    for side in Side::ALL
        .into_iter()
        .filter(|&side| canvas.kind_at(mid_side(side, 0.5)) == Some(FeatureKind::CITY))
    {
        for along in
            [17.0, 19.0, 26.0, 33.0, 35.0, 41.0, 48.0].into_iter().flat_map(|a| [a, TILE - a])
        {
            cobbles.extend(disc(on_side(side, along, 0.0), 0.5));
        }
    }
    canvas.ground.fill(cobbles, theme.colours.cobble);
    // A symbol stands on a paved square, clear of the roofs.
    for plot in layout.plots.marks.iter().flatten() {
        if canvas.kind_at(plot.at) == Some(FeatureKind::CITY) && plot.radius < 13.0 {
            let paving = canvas.blob(plot.at, plot.radius + 2.4, 0.06);
            canvas.ground.fill(paving, theme.colours.lane);
            canvas.take(plot.at, plot.radius + 2.2);
        }
    }
}

pub fn houses(canvas: &mut Canvas) {
    if canvas.layout.sketch.cities().next().is_none() {
        return;
    }
    let lanes = lanes(canvas);
    let guides: Vec<_> = canvas
        .layout
        .sketch
        .city_walls()
        .chain(lanes.iter().map(Vec::as_slice))
        .flat_map(segments)
        .collect();
    for _ in 0..(9.0 * canvas.theme.plants) as usize {
        let (tree, at) = (canvas.one_of(&canvas.motifs.trees[..3]), canvas.anywhere());
        canvas.plant(tree, at, FeatureKind::CITY, 4.4);
    }
    // Lanes and walls are lined first. Sweeping the rest row by row then packs houses closely.
    let frontage = lanes
        .iter()
        .flat_map(|lane| walk(lane, 1.5))
        .flat_map(|(at, along)| [at + along.turn_90() * 6.8, at - along.turn_90() * 6.8]);
    let rows = (3..64)
        .flat_map(|row| (3..64).map(move |column| Point::new(f64::from(column), f64::from(row))))
        .map(|p| (p.to_vec2() * 1.5).to_point());
    let flip = [canvas.rng.chance(0.5), canvas.rng.chance(0.5)];
    let flipped = |p: Point| {
        Point::new(if flip[0] { TILE - p.x } else { p.x }, if flip[1] { TILE - p.y } else { p.y })
    };
    let mut kind = canvas.rng.below(Motifs::HOUSE_KINDS - 1);
    line_the_cut(canvas);
    for at in frontage.chain(rows.clone().map(flipped)).collect::<Vec<_>>() {
        if build(canvas, at, kind, &guides) {
            kind = canvas.rng.below(Motifs::HOUSE_KINDS - 1);
        }
    }
    for at in rows.step_by(2) {
        build(canvas, at, Motifs::HOUSE_KINDS - 1, &guides);
    }
    odds_and_ends(canvas);
}

/// Houses go as near each cut as they may, or a bare strip would cross every large city.
fn line_the_cut(canvas: &mut Canvas) {
    for (side, step) in Side::ALL.into_iter().flat_map(|side| (3..48).map(move |step| (side, step)))
    {
        let kind = 2 + canvas.rng.below(Motifs::HOUSE_KINDS - 2);
        let house = canvas.motifs.house(
            kind,
            Vec2::from_angle(canvas.rng.between(0.0, 3.2)),
            canvas.rng.below(2),
        );
        let reach =
            [-house.bounds.y0, house.bounds.x1, house.bounds.y1, -house.bounds.x0][side.index()];
        let (along, radius) = (f64::from(step) * 2.0, Motifs::house_radius(kind));
        let at = on_side(side, along, MARGIN - 0.55 + reach + canvas.rng.between(0.0, 1.9).powi(3));
        // Room ends at the margin, so it is measured a little further in.
        let is_free = canvas.is_free(
            on_side(side, along, depth(at).max(MARGIN + radius + 0.6)),
            FeatureKind::CITY,
            radius,
        );
        if is_free && canvas.rng.chance(canvas.theme.houses * 0.45) && canvas.stand(house, at) {
            canvas.room.take_near(at, radius, 6.0);
        }
    }
}

/// Builds a house in line with the nearest wall or lane, if there is room.
fn build(canvas: &mut Canvas, at: Point, kind: usize, guides: &[kurbo::Line]) -> bool {
    // Houses keep further from each other than they need to from a wall or the cut.
    let radius = Motifs::house_radius(kind);
    let room_needed =
        if canvas.room.at(at) == canvas.layout.plots.room.at(at) { radius * 0.75 } else { radius };
    if !canvas.is_free(at, FeatureKind::CITY, room_needed) {
        return false;
    }
    let guide = least(guides, |guide| guide.midpoint().distance(at));
    let along = guide.map_or(Vec2::new(1.0, 0.0), |guide| heading(guide.p0, guide.p1));
    let turn = canvas.rng.between(-0.3, 0.3) + if canvas.rng.chance(0.3) { 1.57 } else { 0.0 };
    let house =
        canvas.motifs.house(kind, Vec2::from_angle(along.atan2() + turn), canvas.rng.below(2));
    let built = !canvas.rng.chance(canvas.theme.houses) || canvas.stand(house, at);
    if built {
        canvas.room.take_near(at, radius, 6.0);
    }
    built
}

/// Lanes from each gate and from a square. They stop short of the cut, unlike roads.
fn lanes(canvas: &mut Canvas) -> Vec<Vec<Point>> {
    let in_city = canvas
        .room
        .cells()
        .step_by(7)
        .filter(|&(at, _)| canvas.kind_at(at) == Some(FeatureKind::CITY));
    let roomiest = least(in_city, |&(at, free)| 0.05 * at.distance(CENTRE) - free);
    let square =
        roomiest.filter(|&(_, free)| free >= ROOM_FOR_A_SQUARE).map(|(at, _)| canvas.near(at, 6.0));
    let mut lanes = Vec::new();
    for gate in canvas.layout.sketch.stops.iter().filter(|stop| stop.kind == StopKind::Gate) {
        lanes.push(
            [vec![gate.at], lane(canvas, gate.at + gate.heading * 10.0, gate.heading)].concat(),
        );
    }
    if let Some(square) = square {
        let first = canvas.rng.between(0.0, 6.3);
        lanes.extend(
            [0.0, 2.1, 4.2].map(|turn| lane(canvas, square, Vec2::from_angle(first + turn))),
        );
    }
    let colours = &canvas.theme.colours;
    canvas.ground.stroke(
        lanes.iter().flat_map(|lane| smooth(lane)).collect::<BezPath>(),
        Stroke::round(colours.lane, 4.0),
    );
    for (at, _) in lanes.iter().flat_map(|lane| walk(lane, 3.0)) {
        canvas.room.take_near(at, 1.6, 6.0);
    }
    if let Some(square) = square {
        let paving = canvas.blob(square, 8.0, 0.2);
        canvas.ground.fill(paving, colours.lane);
        canvas.stand(&canvas.motifs.well, square);
        canvas.take(square, 5.5);
    }
    lanes
}

fn lane(canvas: &mut Canvas, from: Point, towards: Vec2) -> Vec<Point> {
    let (mut lane, mut at, mut angle) = (Vec::new(), from, towards.atan2());
    while lane.len() < 9 && depth(at) > 7.0 && canvas.is_free(at, FeatureKind::CITY, 1.5) {
        lane.push(at);
        angle += canvas.rng.between(-0.35, 0.35);
        at += Vec2::from_angle(angle) * 6.0;
    }
    lane
}

/// Shrubs and cobbles in the gaps, right up to the cut.
fn odds_and_ends(canvas: &mut Canvas) {
    let motifs = canvas.motifs;
    for _ in 0..(45.0 * canvas.theme.plants) as usize {
        let (shrub, at) = (canvas.one_of(&motifs.shrubs), canvas.anywhere());
        canvas.plant(shrub, at, FeatureKind::CITY, 1.9);
    }
    for _ in 0..220 {
        let (cobbles, at) = (canvas.one_of(&motifs.cobbles), canvas.anywhere());
        let paved = [(3.5, 3.5), (-3.5, 3.5), (3.5, -3.5), (-3.5, -3.5)]
            .iter()
            .all(|&step| canvas.kind_at(at + step) == Some(FeatureKind::CITY));
        if depth(at) > 2.7 && paved && (depth(at) < 6.0 || canvas.room.at(at) > 0.3) {
            canvas.lay(cobbles, at);
        }
    }
}
