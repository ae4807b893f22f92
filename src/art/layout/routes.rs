//! Roads and rivers: curves from the middle of a side to another, or to an end.

use std::f64::consts::{PI, TAU};

use kurbo::{Point, Vec2};

use super::plan::{Plan, Post};
use super::sketch::{RIVER_RADIUS, ROAD_RADIUS, Route, Sketch, Span, SpanKind, Stop, StopKind};
use super::{Brief, hub};
use crate::art::geometry::{
    CENTRE, crossing, curve, depth, heading, inward, least, mid_side, nearest, segments, shifted,
};
use crate::base::chance::Rng;
use crate::model::fields::{Target, is_straight};
use crate::model::{End, FeatureKind, Look, Side};

/// How far a straight route bows for one step of [`Plan::sway`].
const SWAY_STEP: f64 = 7.0;
/// A river at a spring or a water gate.
const BROOK_RADIUS: f64 = 5.5;
/// A river where it meets the sea.
const MOUTH_RADIUS: f64 = 12.5;
/// How far a route runs on under a forest's crowns.
const UNDER_THE_TREES: f64 = 7.0;

pub fn add(sketch: &mut Sketch, brief: &Brief, plan: &Plan, rng: &mut Rng) {
    let mut builder = Builder { sketch, brief, plan, rng };
    let all = || brief.of_kind(FeatureKind::RIVER).chain(brief.ways());
    for (feature, _) in all().filter(|(_, f)| !f.is_dead_end()) {
        builder.through(feature);
    }
    let dead_ends = all().filter(|(_, f)| f.is_dead_end());
    let (meeting, apart): (Vec<_>, Vec<_>) = dead_ends
        .filter_map(|(feature, f)| Some((feature, f.sides.first()?)))
        .partition(|&(feature, _)| matches!(plan.targets[feature], Target::Hub(_)));
    for (feature, side) in apart {
        builder.dead_end(feature, side);
    }
    if !meeting.is_empty() || plan.has_hedge_at(Post::Hub) {
        builder.meet(&meeting);
    }
    sketch.routes.sort_by_key(|route| !route.is_river);
    add_bridges(sketch, plan);
}

struct Builder<'a> {
    sketch: &'a mut Sketch,
    brief: &'a Brief<'a>,
    plan: &'a Plan,
    rng: &'a mut Rng,
}

impl Builder<'_> {
    fn is_river(&self, feature: usize) -> bool {
        self.brief.features[feature].kind == FeatureKind::RIVER
    }

    /// Adds a winding route. `bow` bends it to the right of travel. Its ends keep their headings.
    fn route(&mut self, feature: usize, side: Side, to: Point, arriving: Vec2, bow: f64) {
        let from = mid_side(side, 0.0);
        let reach = (from.distance(to) / 100.0).powi(2);
        let is_river = self.is_river(feature);
        let swing =
            self.rng.between(3.5, 6.0) * reach * if self.rng.chance(0.5) { 1.0 } else { -1.0 };
        let (swing, phase) =
            (if is_river { swing * 0.8 } else { swing }, self.rng.between(-0.6, 0.6));
        let plain = curve(from, inward(side), to, arriving);
        // A bridge is straight, so a road that needs one does not wind.
        let mut others = self.sketch.routes.iter().filter(|other| other.line.last() != Some(&to));
        let look = self.brief.looks[feature];
        let is_straight = look == Some(Look::Railway)
            || self.sketch.spans.iter().any(|span| span.feature == feature)
            || others.any(|other| crossing(&plain, &other.line).is_some());
        let swing = if is_straight { 0.0 } else { swing };
        let line =
            shifted(&plain, |t| (t * PI).sin().powi(2) * (bow + swing * (t * TAU + phase).sin()));
        let end_radius = if is_river { RIVER_RADIUS } else { ROAD_RADIUS };
        self.sketch.routes.push(Route { feature, is_river, look, line, end_radius });
    }

    /// Sets the far half-width of the route that was added last, if it is a river.
    fn taper(&mut self, radius: f64) {
        if let Some(route) = self.sketch.routes.last_mut().filter(|route| route.is_river) {
            route.end_radius = radius;
        }
    }

    fn stop(
        &mut self,
        kind: StopKind,
        at: Point,
        radius: f64,
        heading: Vec2,
        feature: Option<usize>,
    ) {
        self.sketch.stops.push(Stop { kind, at, radius, heading, feature });
    }

    fn through(&mut self, feature: usize) {
        let sides = self.brief.features[feature].sides;
        let [from, to] = sides.iter().collect::<Vec<_>>()[..] else {
            // A fork leans away from the side that it lacks.
            let junction = CENTRE - sides.iter().map(inward).fold(Vec2::ZERO, |a, b| a + b) * 7.0;
            for side in sides.iter() {
                self.route(feature, side, junction, heading(mid_side(side, 0.0), junction), 0.0);
                self.taper(
                    if self.brief.features.iter().all(|f| f.sides.is_empty() || f.sides == sides) {
                        17.0
                    } else {
                        RIVER_RADIUS
                    },
                );
            }
            return;
        };
        let [left, right] = [1, 3].map(|turn| self.brief.feature_on(Side::at(from.index() + turn)));
        let across = left
            .filter(|&city| left == right && self.brief.is_area(city) && !self.plan.raised[city]);
        match across {
            Some(area) if self.stays_above_ground(feature, area) => {
                self.cross(feature, [from, to], area)
            }
            Some(area) => self.tunnel(feature, [from, to], area),
            None if is_straight(sides) => {
                let crowding = f64::from(i8::from(left.is_some()) - i8::from(right.is_some()));
                let bow = crowding * 5.0 + f64::from(self.plan.sway) * SWAY_STEP;
                self.route(feature, from, mid_side(to, 0.0), -inward(to), bow);
            }
            None => self.route(feature, from, mid_side(to, 0.0), -inward(to), 0.0),
        }
    }

    fn stays_above_ground(&self, feature: usize, area: usize) -> bool {
        matches!(self.brief.looks[area], Some(Look::Forest | Look::Sea | Look::Ground))
            && !self.is_river(feature)
            && self.plan.early_portals.is_empty()
    }

    /// Straight through a forest, or over other ground on a bridge.
    fn cross(&mut self, feature: usize, sides: [Side; 2], area: usize) {
        let ends = sides.map(|side| {
            let way = [mid_side(side, 0.0), CENTRE];
            let edge = self.sketch.lines_of(area).find_map(|edge| crossing(&way, edge));
            edge.map_or(CENTRE, |(at, _)| at) - inward(side) * 5.0
        });
        let is_forest = self.brief.looks[area] == Some(Look::Forest);
        let kind = if is_forest { SpanKind::Ride } else { SpanKind::Bridge };
        self.sketch.spans.push(Span { kind, feature, ends, parted: feature });
        self.route(feature, sides[0], mid_side(sides[1], 0.0), inward(sides[0]), 0.0);
    }

    fn tunnel(&mut self, feature: usize, sides: [Side; 2], city: usize) {
        let radius = 7.5;
        let ends = sides.map(|side| {
            let (kind, at, arriving) = match self.gate(city, mid_side(side, 20.0)) {
                Some((at, arriving)) if !self.plan.early_portals.contains(side) => {
                    let entry = self.brief.looks[city]
                        .map(|_| StopKind::Entry { area: city, route: feature });
                    (entry.unwrap_or(StopKind::Arch), at, arriving)
                }
                _ => (StopKind::Mound, mid_side(side, radius + 7.0), inward(side)),
            };
            self.route(feature, side, at, arriving, 0.0);
            self.taper(BROOK_RADIUS);
            self.stop(kind, at, radius, arriving, None);
            at
        });
        self.sketch.spans.push(Span { kind: SpanKind::Tunnel, feature, ends, parted: feature });
    }

    /// The middle of the length of wall nearest to a point, and the way into the city there.
    fn gate(&self, city: usize, near: Point) -> Option<(Point, Vec2)> {
        let lengths =
            self.sketch.lines_of(city).flat_map(|wall| segments(&wall[1..wall.len() - 1]));
        let length = least(lengths, |length| length.midpoint().distance(near))?;
        Some((length.midpoint(), heading(length.p0, length.p1).turn_90()))
    }

    fn dead_end(&mut self, feature: usize, side: Side) {
        let is_river = self.is_river(feature);
        let goal = match self.plan.targets[feature] {
            Target::Feature(goal) => Some((goal, self.brief.features[goal].kind)),
            _ => None,
        };
        match goal {
            Some((area, _)) if self.brief.is_area(area) && self.brief.looks[area].is_some() => {
                self.enter(feature, side, area);
            }
            Some((city, FeatureKind::CITY)) => {
                let laps =
                    is_river && self.brief.features.iter().filter(|f| f.is_dead_end()).count() == 1;
                let probe = mid_side(side, if laps { 42.0 } else { 22.0 });
                let Some((at, arriving)) = self.gate(city, probe) else { return };
                if laps {
                    let pond = at - arriving * 8.0;
                    self.route(feature, side, pond, heading(mid_side(side, 10.0), pond), 0.0);
                    self.stop(StopKind::Pond, pond, 14.0, arriving, Some(feature));
                } else {
                    self.route(feature, side, at, arriving, 0.0);
                    self.taper(BROOK_RADIUS);
                    self.stop(StopKind::Gate, at, 7.0, arriving, None);
                }
            }
            Some((other, _)) => {
                let probe = mid_side(side, 45.0);
                let feet = self.sketch.lines_of(other).map(|line| nearest(line, probe));
                let foot = least(feet, |foot| foot.distance(probe)).unwrap_or(CENTRE);
                let arriving = heading(mid_side(side, 25.0), foot);
                self.route(feature, side, foot - arriving * 8.0, arriving, 0.0);
                self.stop(StopKind::Tollgate, foot - arriving * 9.0, 7.0, arriving, None);
            }
            None => self.stop_in_the_open(feature, side),
        }
    }

    /// Ends a route at an area that is no city.
    fn enter(&mut self, feature: usize, side: Side, area: usize) {
        let look = self.brief.looks[area];
        let is_mouth = self.is_river(feature) && look == Some(Look::Sea);
        let is_alone = self.brief.features.iter().filter(|f| f.is_dead_end()).count() == 1;
        let probe = mid_side(side, if is_mouth && is_alone { 42.0 } else { 22.0 });
        let Some((at, arriving)) = self.gate(area, probe) else { return };
        let beyond = if look == Some(Look::Forest) {
            UNDER_THE_TREES.min(depth(at) - 9.0).max(0.0)
        } else {
            0.0
        };
        self.route(feature, side, at + arriving * beyond, arriving, 0.0);
        self.taper(if is_mouth && is_alone { MOUTH_RADIUS } else { BROOK_RADIUS });
        self.stop(StopKind::Entry { area, route: feature }, at, 7.0, arriving, None);
    }

    fn stop_in_the_open(&mut self, feature: usize, side: Side) {
        let is_river = self.is_river(feature);
        let solid = self.brief.features.iter().filter(|f| f.kind != FeatureKind::FIELD).count();
        let alone = solid == 1 && self.brief.marks.iter().all(|mark| mark.radius < 12.0);
        let (kind, depth, radius) = match (is_river, self.brief.features[feature].end, alone) {
            (false, _, true) => (StopKind::House, 46.0, 9.0),
            (false, _, false) => (StopKind::House, 19.0, 8.0),
            (true, Some(End::Spring), true) => (StopKind::Spring, 54.0, 11.0),
            (true, Some(End::Spring), false) => (StopKind::Spring, 21.0, 9.0),
            (true, _, true) => (StopKind::Pond, 48.0, 27.0),
            (true, _, false) if solid == 1 => (StopKind::Pond, 26.0, 19.0),
            (true, _, false) => (StopKind::Pond, 17.0, 13.0),
        };
        let at = mid_side(side, depth);
        self.route(feature, side, at, inward(side), 0.0);
        if kind == StopKind::Spring {
            self.taper(BROOK_RADIUS);
        } else if alone {
            self.taper(19.0);
        }
        self.stop(kind, at, radius, inward(side), is_river.then_some(feature));
    }

    fn meet(&mut self, members: &[(usize, Side)]) {
        let place = self.brief.place();
        let kind = match members.first().map(|&(feature, _)| self.plan.targets[feature]) {
            Some(Target::Hub(End::Lake)) => Some(StopKind::Lake),
            Some(Target::Hub(End::Crossing)) => Some(StopKind::Hamlet),
            _ => place.map(|_| StopKind::Place),
        };
        let wanted = match kind {
            Some(StopKind::Place) => self.brief.place_radius,
            Some(StopKind::Lake) => 23.0,
            _ => 9.0,
        };
        let sides: Vec<Side> = members.iter().map(|&(_, side)| side).collect();
        // With nowhere to meet the routes are left out, and the survey refuses the plan.
        let Some((at, radius)) = hub::find(self.sketch, &sides, wanted, self.plan.hub_beyond)
        else {
            return;
        };
        for &(feature, side) in members {
            self.route(feature, side, at, heading(mid_side(side, 5.0), at), 0.0);
        }
        self.sketch.hub = Some(at);
        if let Some(kind) = kind {
            let owner = place.filter(|_| kind == StopKind::Place);
            self.stop(kind, at, radius, Vec2::new(0.0, -1.0), owner);
        }
    }
}

fn add_bridges(sketch: &mut Sketch, plan: &Plan) {
    for (index, upper) in sketch.routes.iter().enumerate() {
        let mut span = |kind, at: Point, along: Vec2, parted| {
            let ends = [at - along, at + along];
            sketch.spans.push(Span { kind, feature: upper.feature, ends, parted });
        };
        for lower in sketch.routes[..index].iter().filter(|lower| lower.feature != upper.feature) {
            let at_hub =
                |&(at, _): &(Point, Vec2)| sketch.hub.is_some_and(|hub| hub.distance(at) < 8.0);
            if let Some((at, along)) = crossing(&upper.line, &lower.line).filter(|c| !at_hub(c)) {
                span(SpanKind::Bridge, at, along * (lower.radius() + 5.5), lower.feature);
            }
        }
        if plan.raised[upper.feature] {
            let middle = upper.line.len() / 2;
            let along = heading(upper.line[middle - 1], upper.line[middle + 1]);
            span(SpanKind::Viaduct, upper.line[middle], along * 13.0, upper.feature);
        }
    }
}
