//! The geometry that a plan leads to.

use kurbo::{Point, Vec2};

use super::plan::Plan;
use super::{Brief, areas, hedges, routes};
use crate::base::chance::Rng;
use crate::model::Look;

/// Half of 0.09 of a side, as on bought tiles.
pub const ROAD_RADIUS: f64 = 4.5;
/// Half of 0.23 of a side.
pub const RIVER_RADIUS: f64 = 11.5;
pub const WALL_RADIUS: f64 = 1.8;
pub const HEDGE_RADIUS: f64 = 2.0;
pub const DECK_RADIUS: f64 = 6.5;

/// A piece of a city or another area. One on a bridge has two.
#[derive(Clone)]
pub struct Quarter {
    pub feature: usize,
    /// `None` for a city.
    pub look: Option<Look>,
    /// Carried on past the cut.
    pub ground: Vec<Point>,
    /// A city's walls, a shore or a forest's edge. Each runs with the area on its right.
    pub walls: Vec<Vec<Point>>,
}

/// A stretch of road or river. It starts on the rim.
#[derive(Clone)]
pub struct Route {
    pub feature: usize,
    pub is_river: bool,
    /// `None` for a road or a river.
    pub look: Option<Look>,
    pub line: Vec<Point>,
    /// Its half-width at the far end. A river narrows to a spring or a water gate.
    pub end_radius: f64,
}

impl Route {
    pub fn is_road(&self) -> bool {
        !self.is_river && self.look.is_none()
    }

    pub fn radius(&self) -> f64 {
        if self.is_river { RIVER_RADIUS } else { ROAD_RADIUS }
    }

    /// Its half-width at one of the points of its line.
    pub fn radius_at(&self, index: usize) -> f64 {
        let along = (index as f64 / self.line.len() as f64 * 1.3 - 0.2).clamp(0.0, 1.0);
        self.radius() + (self.end_radius - self.radius()) * along * along * (3.0 - 2.0 * along)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    Gate,
    /// A gate across a road, just short of another road.
    Tollgate,
    /// A tunnel's mouth in a wall.
    Arch,
    /// A tunnel's mouth in a mound.
    Mound,
    House,
    Hamlet,
    /// The cloister or other place.
    Place,
    /// Where a route meets an area that is no city: a quay, a river's mouth, a mine.
    Entry {
        area: usize,
        route: usize,
    },
    Spring,
    Pond,
    /// The lake at which several roads or rivers end.
    Lake,
}

/// Something at which a route ends.
#[derive(Clone)]
pub struct Stop {
    pub kind: StopKind,
    pub at: Point,
    pub radius: f64,
    /// The way that a route arrives.
    pub heading: Vec2,
    /// The feature whose region it is part of, if any.
    pub feature: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    /// A road over another route, or over a sea or the like.
    Bridge,
    /// A route over the fields.
    Viaduct,
    /// An area over whatever lies between two of its quarters.
    AreaBridge,
    /// A route under a city or a mountain.
    Tunnel,
    /// A way through a forest, whose crowns meet over it.
    Ride,
}

/// Where a feature passes over or under something else.
#[derive(Clone)]
pub struct Span {
    pub kind: SpanKind,
    pub feature: usize,
    pub ends: [Point; 2],
    /// The feature that is seen in two pieces because of it.
    pub parted: usize,
}

#[derive(Clone, Default)]
pub struct Sketch {
    /// In painting order.
    pub quarters: Vec<Quarter>,
    /// In painting order.
    pub routes: Vec<Route>,
    pub stops: Vec<Stop>,
    pub spans: Vec<Span>,
    pub hedges: Vec<Vec<Point>>,
    pub hub: Option<Point>,
    pub has_moat: bool,
}

impl Sketch {
    pub fn new(brief: &Brief, plan: &Plan) -> Self {
        let mut rng = Rng::new(brief.seed);
        let mut sketch = Self { has_moat: plan.moat, ..Self::default() };
        areas::add(&mut sketch, brief, plan, &mut rng);
        routes::add(&mut sketch, brief, plan, &mut rng);
        hedges::add(&mut sketch, plan);
        sketch
    }

    pub fn cities(&self) -> impl Iterator<Item = &Quarter> + Clone {
        self.quarters.iter().filter(|quarter| quarter.look.is_none())
    }

    pub fn city_walls(&self) -> impl Iterator<Item = &[Point]> + Clone {
        self.cities().flat_map(|quarter| &quarter.walls).map(Vec::as_slice)
    }

    /// The edges of all areas.
    pub fn walls(&self) -> impl Iterator<Item = &[Point]> + Clone {
        self.quarters.iter().flat_map(|quarter| &quarter.walls).map(Vec::as_slice)
    }

    /// A city's walls, or the centre lines of a road or river.
    pub fn lines_of(&self, feature: usize) -> impl Iterator<Item = &[Point]> + Clone {
        let walls =
            self.quarters.iter().filter(move |q| q.feature == feature).flat_map(|q| &q.walls);
        let routes = self.routes.iter().filter(move |r| r.feature == feature).map(|r| &r.line);
        walls.chain(routes).map(Vec::as_slice)
    }
}
