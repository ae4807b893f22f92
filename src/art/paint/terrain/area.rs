//! One piece of a terrain on a tile: its edges, and the room inside them.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Point, Shape};

use super::Terrain;
use crate::art::geometry::{
    depth, distance, evenly, on_side, polygon, polyline, relaxed, shifted_by,
};
use crate::art::layout::{DECK_RADIUS, Layout, Quarter, Route, SpanKind, Stop, StopKind};
use crate::art::paint::{Canvas, wall_with_bleed};
use crate::art::{BLEED, TILE};
use crate::base::chance::Rng;
use crate::model::Side;

/// How far apart the points of an edge are.
pub const STEP: f64 = 2.0;

pub struct Area<'a> {
    pub terrain: &'a Terrain,
    pub quarter: &'a Quarter,
    pub outline: BezPath,
    /// Carried on past the cut, with the area on their right.
    pub edges: Vec<Vec<Point>>,
    /// Discs that nothing more may stand in.
    pub taken: Vec<(Point, f64)>,
    layout: &'a Layout,
}

impl<'a> Area<'a> {
    pub fn all<M>(canvas: &Canvas<'a, M>) -> Vec<Self> {
        let layout = canvas.layout;
        let area = |quarter: &'a Quarter| {
            let terrain = canvas.terrain_of(quarter.feature)?;
            let edge = |wall: &Vec<Point>| evenly(&polyline(&wall_with_bleed(wall)), STEP);
            let plots = layout.plots.marks.iter().flatten().chain(&layout.plots.place);
            Some(Self {
                terrain,
                quarter,
                outline: polygon(&quarter.ground),
                edges: quarter.walls.iter().map(edge).collect(),
                taken: plots.map(|plot| (plot.at, plot.radius)).collect(),
                layout,
            })
        };
        layout.sketch.quarters.iter().filter_map(area).collect()
    }

    /// Whether a point is in it, the bleed included.
    pub fn holds(&self, at: Point) -> bool {
        self.layout.feature_at(at) == Some(self.quarter.feature) && self.outline.contains(at)
    }

    /// How far a point is inside its edge. Below zero outside.
    pub fn inland(&self, at: Point) -> f64 {
        if !self.holds(at) {
            return -1.0;
        }
        self.layout.sketch.walls().map(|wall| distance(wall, at)).fold(TILE, f64::min)
    }

    /// How far a point is from any other edge than this one of its own.
    pub fn across(&self, edge: usize, at: Point) -> f64 {
        let others = self.layout.sketch.walls().filter(|&wall| wall != self.quarter.walls[edge]);
        others.map(|wall| distance(wall, at)).fold(TILE, f64::min)
    }

    /// How far a point is from the routes, bridges and symbols, which must stay in view.
    pub fn free(&self, at: Point) -> f64 {
        let sketch = &self.layout.sketch;
        let routes = sketch.routes.iter().map(|route| {
            let narrowest = if route.line.last().is_some_and(|end| end.distance(at) < 22.0) {
                route.end_radius
            } else {
                route.radius()
            };
            distance(&route.line, at) - narrowest
        });
        let decks = sketch
            .spans
            .iter()
            .filter(|span| !matches!(span.kind, SpanKind::Tunnel | SpanKind::Ride));
        let decks = decks.map(|span| distance(&span.ends, at) - DECK_RADIUS - 2.0);
        let discs = self.taken.iter().map(|&(centre, radius)| centre.distance(at) - radius);
        routes.chain(decks).chain(discs).fold(TILE, f64::min)
    }

    /// Where routes meet it.
    pub fn entries(&self) -> Vec<(&'a Stop, &'a Route)> {
        let sketch = &self.layout.sketch;
        let entry = |stop: &'a Stop| {
            let StopKind::Entry { area, route } = stop.kind else { return None };
            let is_here = area == self.quarter.feature
                && self.edges.iter().any(|edge| distance(edge, stop.at) < stop.radius);
            let route = sketch.routes.iter().find(|other| other.feature == route)?;
            is_here.then_some((stop, route))
        };
        sketch.stops.iter().filter_map(entry).collect()
    }

    /// Places for things that lie across the cut, so that no bare strip marks the grid. `pattern`
    /// gives the distance along a side, the depth and the scale of each in the side's first half.
    /// The second half is the first turned half round, which is how a neighbour sees it: so both
    /// tiles draw the very same things.
    pub fn across_the_cut(&self, pattern: &[(f64, f64, f64)]) -> Vec<(usize, Affine)> {
        let mut placings = Vec::new();
        for (index, &(along, inset, scale)) in pattern.iter().enumerate() {
            for side in Side::ALL {
                for (along, inset, turn) in [(along, inset, 0.0), (TILE - along, -inset, PI)] {
                    if self.holds(on_side(side, along, 0.5)) {
                        let turn = Affine::rotate(turn + side.index() as f64 * FRAC_PI_2);
                        let at = Affine::translate(on_side(side, along, inset).to_vec2());
                        placings.push((index, at * turn * Affine::scale(scale)));
                    }
                }
            }
        }
        placings
    }
}

/// Points about `step` apart all over a tile and its bleed, in no order.
pub fn strewn(step: f64, rng: &mut Rng) -> Vec<Point> {
    let count = ((TILE + 2.0 * BLEED) / step) as usize + 1;
    let mut near = |index: usize| (index as f64 + rng.between(0.0, 1.0)) * step - BLEED;
    let mut points: Vec<Point> =
        (0..count * count).map(|cell| Point::new(near(cell % count), near(cell / count))).collect();
    rng.shuffle(&mut points);
    points
}

/// The share of their width that the bands along an edge have. They dwindle towards a corner, so
/// that the sides of all tiles are alike.
pub fn fullness(at: Point) -> f64 {
    (depth(at) / 26.0).clamp(0.07, 1.0)
}

/// An edge moved inland by `offset(index)`, with the kinks that this makes smoothed out.
pub fn beside(edge: &[Point], offset: impl Fn(usize) -> f64) -> Vec<Point> {
    let most = (0..edge.len()).map(|index| offset(index).abs()).fold(0.0, f64::max);
    let line = shifted_by(edge, offset);
    let [xs, ys] = [|p: &Point| p.x, |p: &Point| p.y]
        .map(|of| relaxed(line.iter().map(of).collect(), (most * 0.6) as usize));
    xs.into_iter().zip(ys).map(Point::from).collect()
}

/// The band between two lines that run the same way.
pub fn band(first: &[Point], second: &[Point]) -> BezPath {
    polygon(&first.iter().chain(second.iter().rev()).copied().collect::<Vec<_>>())
}
