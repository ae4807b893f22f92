//! City walls: a face, a walk with battlements, and towers.

use kurbo::{Affine, BezPath, Point};

use super::Canvas;
use super::buildings::{FINE, shade_facing, up};
use crate::art::BLEED;
use crate::art::geometry::{depth, distance, heading, polygon, polyline, segments, shifted, walk};
use crate::art::layout::{SpanKind, StopKind};
use crate::art::paint::wall_with_bleed;
use crate::scene::Stroke;

const THICKNESS: f64 = 2.7;
/// The foot lies this far south of the wall's line and the top this far north, so that a wall
/// looks centred on its line whichever way the tile is turned.
const HALF_HEIGHT: f64 = 2.1;
const MERLON: f64 = 1.25;

pub fn walls(canvas: &mut Canvas) {
    let sketch = &canvas.layout.sketch;
    for wall in sketch.city_walls() {
        masonry(canvas, wall);
    }
    for wall in sketch.city_walls().filter(|wall| wall.first() != wall.last()) {
        towers(canvas, wall);
    }
}

fn masonry(canvas: &mut Canvas, wall: &[Point]) {
    let (theme, line) = (canvas.theme, wall_with_bleed(wall));
    let (stone, picture) = (theme.colours.stone, &mut canvas.ground);
    // Walls are lower at the corners, where those of four tiles must meet.
    let rise = |index: usize| HALF_HEIGHT * if depth(line[index]) < 0.01 { 0.55 } else { 1.0 };
    let raised = |edge: &[Point], way: f64| -> Vec<Point> {
        edge.iter().enumerate().map(|(index, &point)| up(point, way * rise(index))).collect()
    };
    let shadow = Affine::translate((1.1, 0.9)) * polyline(&raised(&line, -1.0));
    picture.stroke(shadow, Stroke::butt(theme.colours.shadow, THICKNESS + 0.8));

    let edges = [1.0, -1.0].map(|way| shifted(&line, |_| way * THICKNESS / 2.0));
    let mut joints = BezPath::new();
    for (edge, way) in edges.iter().zip([1.0, -1.0]) {
        let (foot, top) = (raised(edge, -1.0), raised(edge, 1.0));
        for (index, length) in segments(edge).enumerate() {
            let normal = heading(length.p0, length.p1).turn_90() * way;
            if normal.y > 0.0 {
                let face = [foot[index], foot[index + 1], top[index + 1], top[index]];
                picture.draw(
                    polygon(&face),
                    Some(theme.shaded(stone, shade_facing(normal) + 0.06)),
                    theme.ink(0.28),
                );
                add_joints(&mut joints, face);
            }
        }
    }
    picture.stroke(joints, Stroke::butt(theme.colours.ink.faded(0.35), FINE));

    let [inner, outer] = edges.map(|edge| raised(&edge, 1.0));
    let top: Vec<Point> = inner.iter().chain(outer.iter().rev()).copied().collect();
    picture.draw(polygon(&top), Some(theme.shaded(stone, -0.1)), theme.ink(0.28));
    picture.draw(merlons(&outer), Some(theme.shaded(stone, -0.55)), theme.ink(FINE));
}

/// Courses of stone on a face whose corners run along the foot and back along the top.
fn add_joints(path: &mut BezPath, [a, b, c, d]: [Point; 4]) {
    let at = |along: f64, height: f64| a.lerp(b, along).lerp(d.lerp(c, along), height);
    let stones = ((b.x - a.x).abs() / 3.4) as usize;
    for course in 0..3 {
        let (low, high) = (course as f64 / 3.0, (course + 1) as f64 / 3.0);
        if course > 0 {
            path.extend(polyline(&[at(0.0, low), at(1.0, low)]));
        }
        for stone in (course % 2..stones * 2).step_by(2) {
            let along = (stone as f64 + 0.5) / (stones * 2) as f64;
            path.extend(polyline(&[at(along, low), at(along, high)]));
        }
    }
}

fn merlons(edge: &[Point]) -> BezPath {
    let merlon = |(at, along): (Point, kurbo::Vec2)| {
        let half =
            kurbo::Vec2::new(along.x.abs().max(0.75), along.y * along.x.signum() * along.x.abs())
                * 0.72;
        let at = at + along.turn_90() * 0.3;
        polygon(&[
            up(at - half, -0.3),
            up(at + half, -0.3),
            up(at + half, MERLON),
            up(at - half, MERLON),
        ])
    };
    walk(edge, 2.7)
        .into_iter()
        .filter(|&(at, _)| depth(at) > -BLEED / 2.0)
        .flat_map(merlon)
        .collect()
}

fn towers(canvas: &mut Canvas, wall: &[Point]) {
    let (motifs, stops) = (canvas.motifs, &canvas.layout.sketch.stops);
    let open_first = canvas.rng.chance(0.5);
    for (index, &at) in wall.iter().enumerate().filter(|&(_, &at)| depth(at) > 1.0) {
        let in_a_gate =
            |kind| stops.iter().any(|stop| stop.kind == kind && stop.at.distance(at) < 8.0);
        let mut spans =
            canvas.layout.sketch.spans.iter().filter(|span| span.kind == SpanKind::AreaBridge);
        let under_a_bridge = spans.any(|span| {
            distance(&span.ends, at) < 15.0 && span.ends.iter().all(|end| end.distance(at) > 16.0)
        });
        if in_a_gate(StopKind::Gate) || in_a_gate(StopKind::Arch) || under_a_bridge {
            continue;
        }
        let is_shoulder = index == 1 || index + 2 == wall.len();
        let roofed = canvas.one_of(&motifs.roofed_towers);
        if (is_shoulder != open_first && canvas.stand(roofed, at))
            || canvas.stand(&motifs.open_tower, at)
        {
            canvas.take(up(at, 1.2), 4.6);
        }
    }
}
