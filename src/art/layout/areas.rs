//! A city is its sides joined by walls, one for each gap between them. So is any other area.

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::plan::{Plan, Post};
use super::sketch::{Quarter, Sketch, Span, SpanKind};
use super::{Brief, Owner};
use crate::art::geometry::{CENTRE, corner, heading, inward, least, mid_side, on_side};
use crate::art::{BLEED, TILE};
use crate::base::chance::Rng;
use crate::model::fields::{Target, is_straight};
use crate::model::{End, FeatureKind, Form, Half, Halves, Side};

/// How far a wall moves for one step of [`Plan::city_growth`].
const GROWTH_STEP: f64 = 4.5;
const OUTWORK_RADIUS: f64 = 7.0;

pub fn add(sketch: &mut Sketch, brief: &Brief, plan: &Plan, rng: &mut Rng) {
    for (feature, area) in brief.areas() {
        let builder = Builder { brief, plan, feature };
        if plan.raised[feature] {
            let caps = area.sides.iter().map(|side| side.halves().into_iter().collect());
            sketch.quarters.extend(caps.map(|cap| builder.quarter(cap, rng)));
            let ends: Vec<Point> = sketch.lines_of(feature).map(middle).collect();
            if let [from, to] = ends[..] {
                add_bridge(sketch, feature, from, to);
            }
        } else {
            let covered = brief
                .areas()
                .filter(|&(other, _)| other == feature || plan.lapping == Some(feature));
            let halves =
                covered.flat_map(|(_, area)| Half::all().filter(|&half| area.reaches(half)));
            let quarter = builder.quarter(halves.collect(), rng);
            let order = if plan.lapping == Some(feature) { 0 } else { sketch.quarters.len() };
            sketch.quarters.insert(order, quarter);
        }
    }
    if let Some((feature, side)) = plan.outwork {
        add_outwork(sketch, feature, mid_side(side, 17.0));
    }
}

/// A ring of walls that nearly fills a tile.
pub fn walled_town(feature: usize) -> Quarter {
    let bend = |step: u8| {
        CENTRE + Vec2::from_angle(f64::from(step % 12) * std::f64::consts::FRAC_PI_6 + 0.26) * 41.0
    };
    let ring: Vec<Point> = (0..=12).map(bend).collect();
    Quarter { feature, look: None, ground: ring.clone(), walls: vec![ring] }
}

fn middle(wall: &[Point]) -> Point {
    wall[(wall.len() - 1) / 2].midpoint(wall[wall.len() / 2])
}

fn add_bridge(sketch: &mut Sketch, feature: usize, from: Point, to: Point) {
    let landing = heading(from, to) * 4.0;
    let ends = [from - landing, to + landing];
    sketch.spans.push(Span { kind: SpanKind::AreaBridge, feature, ends, parted: feature });
}

fn add_outwork(sketch: &mut Sketch, feature: usize, at: Point) {
    let Some(from) = least(sketch.lines_of(feature).map(middle), |p| p.distance(at)) else {
        return;
    };
    let ring: Vec<Point> = (0..=6)
        .map(|step| {
            at + Vec2::from_angle(f64::from(step) * std::f64::consts::FRAC_PI_3) * OUTWORK_RADIUS
        })
        .collect();
    sketch.quarters.push(Quarter { feature, look: None, ground: ring.clone(), walls: vec![ring] });
    add_bridge(sketch, feature, from, at - heading(from, at) * OUTWORK_RADIUS);
}

struct Builder<'a> {
    brief: &'a Brief<'a>,
    plan: &'a Plan,
    feature: usize,
}

impl Builder<'_> {
    /// Walks clockwise round the ends of the half-sides that the quarter touches.
    fn quarter(&self, halves: Halves, rng: &mut Rng) -> Quarter {
        let owns = |half: usize| halves.contains(Half::at(half));
        let is_tip =
            |at: usize| at.is_multiple_of(2) && self.plan.tips[at / 2 % 4] == Some(self.feature);
        let touches = |at: usize| owns(at) || owns(at + 7) || is_tip(at);
        let beyond = |at: usize| post(at) + (post(at) - CENTRE) * (2.0 * BLEED / TILE);
        let (feature, look) = (self.feature, self.brief.looks[self.feature]);
        let mut quarter = Quarter { feature, look, ground: Vec::new(), walls: Vec::new() };
        for start in (0..8).filter(|&at| touches(at)) {
            let is_corner = start.is_multiple_of(2);
            if owns(start) {
                quarter.ground.extend((is_corner || !owns(start + 7)).then(|| beyond(start)));
                quarter.ground.extend((!is_corner || !owns(start + 1)).then(|| beyond(start + 1)));
                continue;
            }
            let gap = (1..8).find(|&steps| touches(start + steps)).unwrap_or(7);
            let wall = match gap {
                2 if is_corner => self.pocket(Side::at(start / 2), rng),
                4 if is_corner => self.diagonal(start / 2, rng),
                6 if is_corner => {
                    self.cap(Side::at(start / 2 + 3), rng).into_iter().rev().collect()
                }
                _ => self.parting(start, gap),
            };
            quarter.ground.extend(&wall);
            quarter.walls.push(wall);
        }
        quarter
    }

    fn growth(&self) -> f64 {
        f64::from(self.plan.city_growth) * GROWTH_STEP
    }

    fn has_tip(&self) -> bool {
        self.plan.tips.contains(&Some(self.feature))
    }

    /// A cloister is at home inside a city's walls, but a garden or the like belongs in the field.
    fn has_open_air_place(&self) -> bool {
        self.brief.place().is_some_and(|place| {
            self.brief.features[place].kind != FeatureKind::CLOISTER
                || self.brief.looks[self.feature].is_some()
        })
    }

    fn marks_on(&self, feature: usize) -> usize {
        self.brief.marks.iter().filter(|mark| mark.owner == Owner::Feature(feature)).count()
    }

    fn area_on(&self, side: Side) -> Option<usize> {
        self.brief.feature_on(side).filter(|&f| self.brief.is_area(f))
    }

    /// Whether another city's wall runs straight across in front of this side.
    fn is_fronted(&self, side: Side) -> bool {
        let [left, right] = [1, 3].map(|turn| self.area_on(Side::at(side.index() + turn)));
        left.is_some_and(|city| right == left && !self.plan.raised[city])
    }

    fn cap_depth(&self, side: Side, city: usize) -> f64 {
        let features = self.brief.features;
        let city_sides = Side::ALL.into_iter().filter_map(|s| self.area_on(s)).count();
        let wants_room = |f: &crate::model::Feature| {
            f.kind.forks() || f.kind.form() == Form::Place || f.end == Some(End::Lake)
        };
        let usual = match city_sides {
            _ if self.is_fronted(side) => 20.0,
            _ if features.iter().any(wants_room) => 26.0,
            _ if self.plan.has_hedge_at(Post::Hub) => 24.0,
            _ if self.plan.targets.contains(&Target::Hub(End::Crossing)) => 28.0,
            1 => 32.0,
            2 => 29.0,
            _ => 26.0,
        };
        usual + [0.0, 3.0, 6.0][self.marks_on(city).min(2)]
    }

    /// The wall in front of a one-sided city.
    fn cap(&self, side: Side, rng: &mut Rng) -> Vec<Point> {
        let depth = self.cap_depth(side, self.feature) + self.growth();
        // Two walls that leave one corner must part quickly enough to show the field between.
        let shoulder = |turn: usize| match self.area_on(Side::at(side.index() + turn)) {
            Some(_) => (depth * 0.5).min(13.0),
            None => (depth * 0.6).min(19.0),
        };
        bow(side, [shoulder(3), depth, shoulder(1)], rng)
    }

    /// The wall round the field in front of a side that the city does not have.
    fn pocket(&self, side: Side, rng: &mut Rng) -> Vec<Point> {
        let stops_here = |f: usize| {
            self.brief.features[f].is_dead_end()
                && !matches!(self.plan.targets[f], Target::Feature(_))
        };
        let depth = match self.brief.feature_on(side) {
            Some(city) if self.area_on(side).is_some() => self.cap_depth(side, city) + 20.0,
            Some(f) if stops_here(f) && self.plan.targets[f] != Target::Nothing => 46.0,
            Some(f) if stops_here(f) => 41.0,
            None if self.has_open_air_place()
                && self.brief.features[self.feature].sides.len() == 3 =>
            {
                48.0
            }
            _ if self.plan.outwork.is_some_and(|(_, at)| at == side) => 37.0,
            _ if self.plan.early_portals.contains(side) => 34.0,
            _ if self.has_tip() => 25.0,
            _ if is_straight(self.brief.features[self.feature].sides) => 25.0,
            _ => 30.0,
        } - self.growth();
        let shoulder = (depth * 0.62).min(26.0);
        bow(side, [shoulder, depth, shoulder], rng)
    }

    /// A wall with an end in the middle of a side that two areas share. It passes `gap` half-sides.
    fn parting(&self, start: usize, gap: usize) -> Vec<Point> {
        let is_area =
            |half: usize| self.brief.areas().any(|(_, area)| area.reaches(Half::at(half)));
        // Each end leans towards its own area, far enough to show the field beside a neighbour's.
        let leaving = |half: usize, beside: usize, way: f64| {
            let lean = if is_area(beside) { 0.24 } else { 0.0 };
            Vec2::from_angle((CENTRE - post(half)).atan2() + way * lean)
        };
        let (from, to) = (post(start), post(start + gap));
        let pull = [0.0, 62.0, 46.0, 44.0, 32.0, 30.0, 28.0, 40.0][gap]
            + self.growth() * if gap < 4 { -1.5 } else { 1.5 };
        let cubic = CubicBez::new(
            from,
            from + leaving(start, start, 1.0) * pull,
            to + leaving(start + gap, start + gap - 1, -1.0) * pull,
            to,
        );
        let bends = [0.18, 0.39, 0.61, 0.82].map(|along| cubic.eval(along));
        [from].into_iter().chain(bends).chain([to]).collect()
    }

    /// The wall from a corner to the opposite one.
    fn diagonal(&self, start: usize, rng: &mut Rng) -> Vec<Point> {
        let facing = [start, start + 1].map(Side::at).map(|side| self.brief.feature_on(side));
        let faces_an_area = facing.iter().flatten().any(|&f| self.brief.is_area(f));
        let faces_a_river = facing.iter().flatten().any(|&f| self.brief.features[f].kind.forks());
        let other_has_tip = self.plan.tips.iter().flatten().any(|&city| city != self.feature);
        let inwards = match () {
            () if self.has_tip() && faces_an_area => -2.0,
            () if self.has_tip() => -9.0,
            () if other_has_tip => 18.0,
            () if self.plan.moat => 6.0,
            () if faces_an_area || faces_a_river => 9.0,
            () => 5.0,
        } - self.growth();
        let (from, to) = (corner(start), corner(start + 2));
        let right = heading(from, to).turn_90();
        let bends = [(0.17, 0.55), (0.39, 1.0), (0.61, 1.0), (0.83, 0.55)].map(|(along, share)| {
            from.lerp(to, along) + right * (inwards * share + rng.between(-1.5, 1.5))
        });
        [from].into_iter().chain(bends).chain([to]).collect()
    }
}

/// Where a half-side starts. It wraps round.
fn post(half: usize) -> Point {
    on_side(Side::at(half / 2), if half.is_multiple_of(2) { 0.0 } else { TILE / 2.0 }, 0.0)
}

/// Five lengths of wall from one end of a side to the other. `depths` are those of the first
/// shoulder, the front and the second shoulder.
fn bow(side: Side, depths: [f64; 3], rng: &mut Rng) -> Vec<Point> {
    let [first, front, second] = depths;
    let bends =
        [(18.5, first), (37.0, front), (63.0, front), (81.5, second)].map(|(along, depth)| {
            on_side(side, along + rng.between(-1.0, 1.0), depth)
                + inward(side) * rng.between(-1.0, 1.0)
        });
    [corner(side.index())].into_iter().chain(bends).chain([corner(side.index() + 1)]).collect()
}
