//! Gives one copy of a tile its own course of wall, road and river.
//!
//! Each line strays sideways by less than half the way to anything else, so nothing new meets,
//! and gates, bridges and symbols stay where they are.

use std::f64::consts::TAU;

use kurbo::Point;

use super::plots::Plots;
use super::sketch::{HEDGE_RADIUS, Route, Sketch, StopKind};
use crate::art::geometry::{depth, distance, eased, evenly, relaxed, shifted_by, smooth};
use crate::base::chance::Rng;
use crate::model::Look;

/// How far apart the points of a varied line are.
const STEP: f64 = 3.0;
/// Half the width of a wall, as far as its painted foot.
const WALL_FOOT: f64 = 3.4;

/// Two waves: the height and the shortest length of each.
type Waves = [(f64, f64); 2];

const WALL: Waves = [(4.2, 58.0), (0.6, 30.0)];
const ROAD: Waves = [(10.5, 66.0), (0.9, 36.0)];
const RIVER: Waves = [(5.5, 72.0), (0.6, 42.0)];

const SHORE: Waves = [(6.5, 44.0), (1.7, 17.0)];

/// Which lines stray.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Varied {
    All,
    /// Only the edges of terrains, which no theme draws with a ruler.
    Terrain,
}

/// With a `boldness` of 0, the walls' bends are rounded and nothing else changes.
pub fn vary(plain: &Sketch, plots: &Plots, varied: Varied, boldness: f64, rng: &mut Rng) -> Sketch {
    let mut stray = |line: &[Point], radius: f64, waves: Waves| {
        let points = evenly(&smooth(line), STEP);
        let free = |&at: &Point| 0.48 * (room(plain, plots, line, at) - radius).max(0.0);
        let free: Vec<f64> = points.iter().map(free).collect();
        let waves = waves.map(|(height, length)| {
            (height * rng.between(0.7, 1.0), length * rng.between(1.0, 2.0), rng.between(0.0, TAU))
        });
        let reach = |index: usize| {
            let near = &free[index.saturating_sub(1)..free.len().min(index + 2)];
            let from_an_end = index.min(free.len() - 1 - index) as f64 * STEP;
            let most = near.iter().fold(0.55 * depth(points[index]), |a, &b| a.min(b));
            (most / waves[0].0).min(1.0) * eased((from_an_end - STEP) / 16.0)
        };
        let reaches = relaxed((0..points.len()).map(reach).collect(), 3);
        shifted_by(&points, |index| {
            let wave = |&(height, length, phase): &(f64, f64, f64)| {
                height * (index as f64 * STEP / length * TAU + phase).sin()
            };
            boldness * reaches[index] * waves.iter().map(wave).sum::<f64>()
        })
    };
    let mut sketch = plain.clone();
    for quarter in sketch.quarters.iter_mut().filter(|q| varied == Varied::All || q.look.is_some())
    {
        let waves = if quarter.look.is_some() { SHORE } else { WALL };
        for wall in quarter.walls.iter_mut().filter(|wall| wall.first() != wall.last()) {
            let start = quarter.ground.windows(wall.len()).position(|stretch| stretch == *wall);
            let Some(start) = start else { continue };
            let strayed = stray(wall, WALL_FOOT, waves);
            quarter.ground.splice(start..start + wall.len(), strayed.iter().copied());
            *wall = strayed;
        }
    }
    let winds = |route: &&mut Route| varied == Varied::All && route.look != Some(Look::Railway);
    for route in sketch.routes.iter_mut().filter(winds) {
        route.line = stray(&route.line, route.radius(), if route.is_river { RIVER } else { ROAD });
    }
    sketch
}

/// How far a point on the line `own` is from everything else.
fn room(sketch: &Sketch, plots: &Plots, own: &[Point], at: Point) -> f64 {
    let walls = sketch.walls().map(|wall| (wall, WALL_FOOT + 3.0));
    let routes = sketch.routes.iter().map(|route| (&route.line[..], route.radius() + 3.0));
    let hedges = sketch.hedges.iter().map(|hedge| (&hedge[..], HEDGE_RADIUS));
    let spans = sketch.spans.iter().map(|span| (&span.ends[..], 3.0));
    let lines = walls.chain(routes).chain(hedges).chain(spans).filter(|&(line, _)| line != own);
    let stops = sketch.stops.iter().filter(|stop| stop.kind != StopKind::Place);
    let marks = plots.marks.iter().flatten().map(|plot| (plot.at, plot.radius - 1.0));
    let discs = (stops.map(|stop| (stop.at, stop.radius)).chain(marks))
        .chain(plots.place.map(|plot| (plot.at, plot.radius * 0.6)));
    (lines.map(|(line, radius)| distance(line, at) - radius))
        .chain(discs.map(|(centre, radius)| centre.distance(at) - radius))
        .fold(f64::INFINITY, f64::min)
}
