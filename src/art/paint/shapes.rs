//! Outlines that both painters use.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point, Shape, Vec2};

use crate::art::BLEED;
use crate::art::geometry::{CENTRE, depth, heading};
use crate::art::layout::Route;
use crate::base::chance::Rng;

/// Adds an opening that stands on `foot` and reaches `half` to each side.
pub fn arch(path: &mut BezPath, foot: Point, half: Vec2, height: f64, rounded: bool) {
    let rise = if rounded { (half.hypot() * 0.9).min(height) } else { 0.0 };
    let (spring, crown) = (Vec2::new(0.0, height - rise), Vec2::new(0.0, rise * 1.33));
    let (left, right) = (foot - half - spring, foot + half - spring);
    path.move_to(foot - half);
    path.line_to(left);
    if rounded {
        path.curve_to(left - crown, right - crown, right);
    } else {
        path.line_to(right);
    }
    path.line_to(foot + half);
    path.close_path();
}

pub fn disc(at: Point, radius: f64) -> BezPath {
    Circle::new(at, radius).into_path(0.05)
}

/// A scalloped outline, like foliage or wool.
pub fn cloud(rng: &mut Rng, at: Point, radii: Vec2, lobes: usize) -> BezPath {
    let start = rng.between(0.0, TAU);
    let on_rim = |step: f64, reach: f64| {
        let direction = Vec2::from_angle(start + step * TAU / lobes as f64) * reach;
        at + Vec2::new(direction.x * radii.x, direction.y * radii.y)
    };
    let mut path = BezPath::new();
    path.move_to(on_rim(0.0, 0.85));
    for lobe in 1..=lobes {
        let reach = if lobe == lobes { 0.85 } else { rng.between(0.76, 0.92) };
        path.quad_to(on_rim(lobe as f64 - 0.5, rng.between(1.12, 1.3)), on_rim(lobe as f64, reach));
    }
    path.close_path();
    path
}

/// A route's line, carried straight on past the cut at each end that lies on the rim.
pub fn route_with_bleed(route: &Route) -> Vec<Point> {
    let beyond = |end: Option<&Point>| {
        let end = *end.filter(|&&end| depth(end) < 0.01)?;
        Some(end + heading(CENTRE, end) * BLEED)
    };
    let line = &route.line;
    beyond(line.first())
        .into_iter()
        .chain(line.iter().copied())
        .chain(beyond(line.last()))
        .collect()
}

/// The wall's line, carried on past each corner of the tile.
pub fn wall_with_bleed(wall: &[Point]) -> Vec<Point> {
    let beyond = |end: Option<&Point>| {
        end.filter(|&&end| depth(end) < 0.01).map(|&end| end + heading(CENTRE, end) * BLEED * 1.42)
    };
    beyond(wall.first())
        .into_iter()
        .chain(wall.iter().copied())
        .chain(beyond(wall.last()))
        .collect()
}
