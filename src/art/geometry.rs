//! Points and polylines on a tile, in tile units.

use kurbo::{BezPath, CubicBez, Line, ParamCurve, ParamCurveNearest, Point, Vec2};

use super::TILE;
use crate::model::Side;

pub const CENTRE: Point = Point::new(TILE / 2.0, TILE / 2.0);

/// Corner `index`, clockwise from the north-west. It wraps round.
pub fn corner(index: usize) -> Point {
    [(0.0, 0.0), (TILE, 0.0), (TILE, TILE), (0.0, TILE)][index % 4].into()
}

pub fn inward(side: Side) -> Vec2 {
    [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)][side.index()].into()
}

/// The point `along` a side from its first corner, and `depth` into the tile.
pub fn on_side(side: Side, along: f64, depth: f64) -> Point {
    corner(side.index()).lerp(corner(side.index() + 1), along / TILE) + inward(side) * depth
}

/// The point `depth` in from the middle of a side.
pub fn mid_side(side: Side, depth: f64) -> Point {
    on_side(side, TILE / 2.0, depth)
}

/// How far inside the cut a point is.
pub fn depth(p: Point) -> f64 {
    p.x.min(p.y).min(TILE - p.x).min(TILE - p.y)
}

/// The unit vector from `a` to `b`, or east when they coincide.
pub fn heading(a: Point, b: Point) -> Vec2 {
    if a.distance(b) < 1e-9 { Vec2::new(1.0, 0.0) } else { (b - a).normalize() }
}

pub fn segments(line: &[Point]) -> impl Iterator<Item = Line> {
    line.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub fn nearest(line: &[Point], to: Point) -> Point {
    let feet = segments(line).map(|segment| segment.eval(segment.nearest(to, 0.0).t));
    least(feet, |foot| foot.distance_squared(to)).unwrap_or(CENTRE)
}

pub fn distance(line: &[Point], to: Point) -> f64 {
    segments(line).map(|s| s.nearest(to, 0.0).distance_sq).fold(f64::INFINITY, f64::min).sqrt()
}

/// The first of the items with the least `measure`.
pub fn least<T>(items: impl IntoIterator<Item = T>, measure: impl Fn(&T) -> f64) -> Option<T> {
    let measured = items.into_iter().map(|item| (measure(&item), item));
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Where `a` first crosses `b`, and `a`'s heading there.
pub fn crossing(a: &[Point], b: &[Point]) -> Option<(Point, Vec2)> {
    segments(a).find_map(|s| {
        segments(b).find_map(|t| {
            let (along, other) = (s.p1 - s.p0, t.p1 - t.p0);
            let u = (t.p0 - s.p0).cross(other) / along.cross(other);
            let v = (t.p0 - s.p0).cross(along) / along.cross(other);
            let within = |share: f64| (0.0..=1.0).contains(&share);
            (within(u) && within(v)).then(|| (s.eval(u), along.normalize()))
        })
    })
}

/// Points about `step` apart along a line, each with its heading.
pub fn walk(line: &[Point], step: f64) -> Vec<(Point, Vec2)> {
    walk_from(line, step / 2.0, step)
}

fn walk_from(line: &[Point], mut ahead: f64, step: f64) -> Vec<(Point, Vec2)> {
    let mut points = Vec::new();
    for segment in segments(line) {
        let (length, direction) = (segment.length(), heading(segment.p0, segment.p1));
        while ahead < length {
            points.push((segment.p0 + direction * ahead, direction));
            ahead += step;
        }
        ahead -= length;
    }
    points
}

/// A curve that leaves `from` along `leaving` and reaches `to` along `arriving`.
pub fn curve(from: Point, leaving: Vec2, to: Point, arriving: Vec2) -> Vec<Point> {
    const STEPS: u32 = 16;
    // 0.39 of the chord makes a right-angled turn a quarter circle.
    let pull = from.distance(to) * 0.39;
    let cubic = CubicBez::new(from, from + leaving * pull, to - arriving * pull, to);
    (0..=STEPS).map(|step| cubic.eval(f64::from(step) / f64::from(STEPS))).collect()
}

/// Moves each point to the right of travel by `offset(t)`, where `t` runs from 0 to 1.
pub fn shifted(line: &[Point], offset: impl Fn(f64) -> f64) -> Vec<Point> {
    shifted_by(line, |index| offset(index as f64 / line.len().saturating_sub(1).max(1) as f64))
}

/// Moves each point to the right of travel by `offset(index)`.
pub fn shifted_by(line: &[Point], offset: impl Fn(usize) -> f64) -> Vec<Point> {
    let last = line.len().saturating_sub(1);
    let shift = |index: usize| {
        let direction = heading(line[index.saturating_sub(1)], line[last.min(index + 1)]);
        line[index] + direction.turn_90() * offset(index)
    };
    (0..line.len()).map(shift).collect()
}

/// Points evenly spaced along an open path, about `step` apart, with both of its ends.
pub fn evenly(path: &BezPath, step: f64) -> Vec<Point> {
    let mut line = Vec::new();
    kurbo::flatten(path, 0.02, |element| line.extend(element.end_point()));
    let [first, .., last] = line[..] else { return line };
    let length: f64 = segments(&line).map(|segment| segment.length()).sum();
    let steps = (length / step).round().max(1.0);
    let pitch = (length / steps).max(1e-6);
    let inner =
        walk_from(&line, pitch, pitch).into_iter().take(steps as usize - 1).map(|(at, _)| at);
    [first].into_iter().chain(inner).chain([last]).collect()
}

/// Rises gently from 0 to 1 as `share` does, and stays there.
pub fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Averages each value but the two at the ends with its neighbours, several times over.
pub fn relaxed(mut values: Vec<f64>, times: usize) -> Vec<f64> {
    for _ in 0..times {
        let before = values.clone();
        for (index, three) in before.windows(3).enumerate() {
            values[index + 1] = (three[0] + 2.0 * three[1] + three[2]) / 4.0;
        }
    }
    values
}

pub fn polyline(points: &[Point]) -> BezPath {
    let mut path = BezPath::with_capacity(points.len() + 1);
    for (index, &point) in points.iter().enumerate() {
        if index == 0 { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: &[Point]) -> BezPath {
    let mut path = polyline(points);
    if !points.is_empty() {
        path.close_path();
    }
    path
}

/// A smooth open curve from the first point to the last, steered by those between.
pub fn smooth(points: &[Point]) -> BezPath {
    let [first, inner @ .., last] = points else { return polyline(points) };
    let mut path = BezPath::new();
    path.move_to(*first);
    for (index, &control) in inner.iter().enumerate() {
        if index == 0 {
            path.line_to(first.midpoint(control));
        }
        path.quad_to(control, control.midpoint(points[index + 2]));
    }
    path.line_to(*last);
    path
}

/// A smooth closed curve inside the ring of points.
pub fn rounded(ring: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    if let [first, .., last] = ring {
        path.move_to(last.midpoint(*first));
        for (index, &control) in ring.iter().enumerate() {
            path.quad_to(control, control.midpoint(ring[(index + 1) % ring.len()]));
        }
        path.close_path();
    }
    path
}
