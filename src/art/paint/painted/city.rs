//! Inside the walls: earth, a landmark, and houses in clusters.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::ground::{Light, Surface};
use super::motifs::Motif;
use super::walls::inwards;
use super::{Canvas, NORTH, is_inside_the_cut, layer, upright};
use crate::art::TILE;
use crate::art::geometry::{CENTRE, depth, distance, least, on_side, polyline};
use crate::art::layout::{MARGIN, Plot, Quarter};
use crate::art::paint::brush::HAIR;
use crate::art::paint::disc;
use crate::model::{FeatureKind, Scenery, Side};
use crate::scene::{Paint, Picture, Stroke};

/// The ground that a city has for each of its houses, when it is as full as can be.
const GROUND_PER_HOUSE: f64 = 330.0;
/// Where along each side a block of houses comes right up to the cut, to face the neighbour's.
const BLOCKS: [f64; 2] = [35.0, 65.0];
/// The cluster of a town's one large building, which stands apart.
const LANDMARK: usize = usize::MAX;
/// How far a square reaches beyond its symbol.
const PAVING: f64 = 1.7;

pub fn ground(canvas: &mut Canvas, light: &mut Light) {
    let rings: Vec<_> = canvas.layout.sketch.cities().map(|q| q.ground.clone()).collect();
    canvas.cover(light, &rings, Surface::Earth);
    // The same on every tile, so that it runs from one's houses to its neighbour's.
    for at in Side::ALL.into_iter().flat_map(|side| BLOCKS.map(|along| on_side(side, along, 0.0))) {
        if canvas.kind_at(at.lerp(CENTRE, 0.02)) == Some(FeatureKind::CITY) {
            light.shade_across_the_cut(at, 12.0, 0.62);
        }
    }
}

/// A symbol stands on pale paving, or it would be lost among the roofs.
pub fn squares(canvas: &mut Canvas) {
    let (theme, marks) = (canvas.theme, canvas.subject.marks.iter());
    for (mark, plot) in marks.zip(&canvas.layout.plots.marks) {
        let Some(Plot { at, radius }) = plot.filter(|plot| {
            !mark.is_pennant
                && plot.radius < 13.0
                && canvas.kind_at(plot.at) == Some(FeatureKind::CITY)
        }) else {
            continue;
        };
        let (radius, stone) = (radius + PAVING, theme.colours.stone.mixed(theme.colours.road, 0.6));
        let kerb = Stroke::round(theme.colours.ink.faded(0.75), 0.3 * theme.line_width);
        let mut square = Picture::default();
        square.draw(disc(at, radius), Some(theme.shaded(stone, 0.14)), Some(kerb));
        let tones = [-0.7, -0.5, -0.05].map(|amount| theme.shaded(stone, amount));
        square.wash(disc(at, radius - 1.3), Paint::radial(at, radius, tones));
        let joint = |step: u8| {
            let way = Vec2::from_angle(f64::from(step) * TAU / 24.0);
            polyline(&[at + way * (radius - 1.3), at + way * radius])
        };
        let joints: BezPath = (0..24).flat_map(joint).chain(disc(at, radius - 1.3)).collect();
        square.stroke(joints, Stroke::butt(theme.colours.cobble, HAIR));
        canvas.standing.push((layer::SQUARES, square.items));
        canvas.take(at, radius);
    }
}

/// A building that has been placed: the middle of what is seen of it, and half its width.
#[derive(Clone, Copy)]
struct Built {
    middle: Point,
    radius: f64,
    cluster: usize,
}

struct Town<'a> {
    quarter: &'a Quarter,
    up: Vec2,
    /// The points at which a building's middle could be, with their room.
    open: Vec<(Point, f64)>,
    built: Vec<Built>,
}

pub fn houses(canvas: &mut Canvas, light: &mut Light) {
    let quarters: Vec<&Quarter> = canvas.layout.sketch.cities().collect();
    for &quarter in &quarters {
        let outline = crate::art::geometry::polygon(&quarter.ground);
        let own = |&(at, _): &(Point, f64)| {
            canvas.layout.feature_at(at) == Some(quarter.feature)
                && kurbo::Shape::contains(&outline, at)
        };
        let open: Vec<_> =
            canvas.room.cells().step_by(7).filter(|&(_, free)| free > 0.0).filter(own).collect();
        if !open.is_empty() {
            Town { quarter, up: up_in(canvas, quarter), open, built: Vec::new() }
                .build(canvas, light);
        }
    }
    for _ in 0..if quarters.is_empty() { 0 } else { 140 } {
        let (cobbles, at) = (canvas.one_of(&canvas.motifs.cobbles), canvas.anywhere());
        if depth(at) > 3.4
            && canvas.kind_at(at) == Some(FeatureKind::CITY)
            && canvas.layout.plots.room.at(at) != 0.0
        {
            canvas.ground.place(&cobbles.picture, Affine::translate(at.to_vec2()));
        }
    }
}

/// Houses stand as the nearest wall does, but north up where that is nearly so, or where a
/// building of the set's own stands among them.
fn up_in(canvas: &Canvas, quarter: &Quarter) -> Vec2 {
    let mut marks = canvas.layout.plots.marks.iter().flatten();
    let has_building = marks.any(|plot| {
        plot.radius > 12.0 && canvas.layout.feature_at(plot.at) == Some(quarter.feature)
    });
    let open_walls = quarter.walls.iter().filter(|wall| wall.first() != wall.last());
    match least(open_walls.map(|wall| inwards(wall)), |up| up.y) {
        Some(up) if !has_building && up.y < -0.3 => (up + NORTH * 1.5).normalize(),
        Some(up) if !has_building => up,
        _ => NORTH,
    }
}

impl Town<'_> {
    fn build(&mut self, canvas: &mut Canvas, light: &mut Light) {
        let motifs = canvas.motifs;
        let ground = self.open.len() as f64 * 7.0;
        let wanted = ((ground / GROUND_PER_HOUSE + 3.0 * canvas.theme.houses) * canvas.theme.houses)
            .round() as usize;
        if wanted == 0 {
            return;
        }
        let lure = canvas.near(CENTRE, 22.0);
        if let Some(&(at, free)) =
            least(&self.open, |&&(at, free)| 0.1 * at.distance(lure) - free.min(16.0))
            && free > 9.5
        {
            let landmark = canvas.one_of(&motifs.landmarks);
            self.try_to_build(canvas, light, landmark, at, LANDMARK);
        }
        let mut blocks =
            Side::ALL.map(|side| BLOCKS.map(|along| on_side(side, along, 7.0))).concat();
        blocks.retain(|&at| canvas.layout.feature_at(at) == Some(self.quarter.feature));
        canvas.rng.shuffle(&mut blocks);
        blocks.truncate(wanted * 2 / 3);
        for (cluster, &at) in blocks.iter().enumerate() {
            let (before, sizes) = (self.built.len(), motifs.houses.chunks(6));
            for houses in sizes {
                let house = canvas.one_of(houses);
                if self.built.len() == before {
                    self.try_to_build(canvas, light, house, at, cluster);
                }
            }
        }
        let mut clusters = blocks.len();
        for attempt in 0..500 {
            if self.built.len() >= wanted {
                break;
            }
            // Smaller houses fill in as room runs out.
            let smallest = motifs.houses.len() * (attempt / 45).min(8) / 10;
            let house = canvas.one_of(&motifs.houses[smallest..]);
            // Most are built on to the last few, wall to wall, so that they make streets.
            let recent = &self.built[self.built.len().saturating_sub(3 + attempt / 12)..];
            let (at, cluster) = match canvas.rng.pick(recent).filter(|_| attempt % 25 != 24) {
                Some(beside) if beside.cluster != LANDMARK => {
                    let way = Vec2::from_angle(canvas.rng.between(0.0, TAU));
                    (beside.middle + way * (beside.radius + house.radius) * 0.74, beside.cluster)
                }
                _ => {
                    clusters += 1;
                    (canvas.one_of(&self.open).0, clusters)
                }
            };
            self.try_to_build(canvas, light, house, at, cluster);
        }
        if canvas.shows(Scenery::Trees) {
            self.trees(canvas, (wanted as f64 * 0.22 * canvas.theme.plants) as usize);
        }
        for built in &self.built {
            canvas.take(built.middle, built.radius);
        }
    }

    fn try_to_build(
        &mut self,
        canvas: &mut Canvas,
        light: &mut Light,
        motif: &Motif,
        middle: Point,
        cluster: usize,
    ) {
        let scale = canvas.rng.between(1.0, 1.14) * if self.open.len() < 260 { 0.8 } else { 1.0 };
        let (radius, foot) = (motif.radius * scale, middle - self.up * motif.height * 0.33 * scale);
        // What would stand too near the cut moves in just far enough, so houses line it closely.
        let corners = motif.hull.map(|point| upright(foot, self.up, scale) * point);
        let within = |of: fn(&Point) -> f64| {
            let (low, high) = corners
                .iter()
                .map(of)
                .fold((TILE, 0.0), |(low, high), value| (value.min(low), value.max(high)));
            (MARGIN - 0.5 - low).max(0.0) - (high - TILE + MARGIN - 0.5).max(0.0)
        };
        let nudge = Vec2::new(within(|point| point.x), within(|point| point.y));
        let (middle, foot) = (middle + nudge, foot + nudge);
        let placing = upright(foot, self.up, scale);
        let is_apart = |other: &Built| {
            let share = if other.cluster == cluster { 0.66 } else { 0.92 };
            other.middle.distance(middle) > (other.radius + radius) * share
        };
        if self.built.iter().all(is_apart) && self.has_room(canvas, motif, placing, middle) {
            canvas.raise(motif, placing, layer::HOUSES - foot.to_vec2().dot(self.up));
            light.pool(middle + (1.5, 2.5), radius * 1.6 + 4.5, 1.25);
            self.built.push(Built { middle, radius, cluster });
        }
    }

    /// A wall may hide the foot of what stands behind it, but nothing shows beyond the wall.
    fn has_room(&self, canvas: &Canvas, motif: &Motif, placing: Affine, middle: Point) -> bool {
        let layout = canvas.layout;
        let is_own = |at: Point| layout.feature_at(at) == Some(self.quarter.feature);
        let off_the_marks = |at: Point| {
            layout.plots.marks.iter().flatten().all(|plot| plot.at.distance(at) > plot.radius + 1.0)
        };
        canvas.room.at(middle) > 1.5
            && is_inside_the_cut(motif, placing)
            && motif
                .hull
                .iter()
                .map(|&point| placing * point)
                .all(|at| is_own(at) && off_the_marks(at))
            && self.quarter.walls.iter().all(|wall| distance(wall, middle) > 8.6)
    }

    /// They stand close beside houses, so that none reads as a garden.
    fn trees(&self, canvas: &mut Canvas, mut wanted: usize) {
        for _ in 0..wanted * 8 {
            let Some(&beside) = canvas.rng.pick(&self.built).filter(|_| wanted > 0) else { return };
            let way = Vec2::from_angle(canvas.rng.between(0.0, TAU));
            let (tree, middle) =
                (canvas.one_of(&canvas.motifs.trees), beside.middle + way * (beside.radius + 1.5));
            let foot = middle - self.up * 3.5;
            let placing = upright(foot, self.up, 0.75);
            let is_seen =
                self.built.iter().all(|other| other.middle.distance(middle) > other.radius);
            if is_seen && self.has_room(canvas, tree, placing, middle) {
                canvas.raise(tree, placing, layer::HOUSES - foot.to_vec2().dot(self.up));
                canvas.take(middle, 4.0);
                wanted -= 1;
            }
        }
    }
}
