//! Inside the walls: earth, a landmark, and houses in clusters.

use kurbo::{Affine, Point, Vec2};

use super::ground::{Light, Surface};
use super::motifs::Motif;
use super::walls::inwards;
use super::{Canvas, NORTH, is_inside_the_cut, layer, upright};
use crate::art::TILE;
use crate::art::geometry::{CENTRE, depth, distance, least};
use crate::art::layout::{MARGIN, Quarter};
use crate::model::FeatureKind;
use crate::model::Scenery;

/// The ground that a city has for each of its houses, when it is as full as can be.
const GROUND_PER_HOUSE: f64 = 235.0;

pub fn ground(canvas: &mut Canvas, light: &mut Light) {
    let rings: Vec<_> = canvas.layout.sketch.cities().map(|q| q.ground.clone()).collect();
    canvas.cover(light, &rings, Surface::Earth);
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
            && canvas.kind_at(at) == Some(FeatureKind::City)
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
    match least(quarter.walls.iter().map(|wall| inwards(wall)), |up| up.y) {
        Some(up) if !has_building && up.y < -0.3 => (up + NORTH * 1.5).normalize(),
        Some(up) if !has_building => up,
        _ => NORTH,
    }
}

impl Town<'_> {
    fn build(&mut self, canvas: &mut Canvas, light: &mut Light) {
        let motifs = canvas.motifs;
        let ground = self.open.len() as f64 * 7.0;
        let wanted = ((ground / GROUND_PER_HOUSE + 5.0 * canvas.theme.houses) * canvas.theme.houses)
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
            self.try_to_build(canvas, light, landmark, at, usize::MAX);
        }
        let mut cluster = 0;
        for attempt in 0..400 {
            if self.built.len() >= wanted {
                break;
            }
            let members: Vec<Built> =
                self.built.iter().filter(|b| b.cluster == cluster).copied().collect();
            // Smaller houses fill in as room runs out.
            let smallest = motifs.houses.len() * (attempt / 30).min(8) / 10;
            let house = canvas.one_of(&motifs.houses[smallest..]);
            let at = match canvas.rng.pick(&members) {
                Some(beside) => {
                    let way = Vec2::from_angle(canvas.rng.between(0.0, std::f64::consts::TAU));
                    beside.middle + way * (beside.radius + house.radius) * 0.82
                }
                // Some clusters start by the cut, so that no bare street runs along it.
                None => {
                    let tries = [(); 4].map(|()| canvas.one_of(&self.open).0);
                    let by_the_cut = least(tries, |&at| depth(at));
                    by_the_cut
                        .filter(|_| cluster % 2 == 1 && canvas.rng.chance(canvas.theme.houses))
                        .unwrap_or(tries[0])
                }
            };
            self.try_to_build(canvas, light, house, at, cluster);
            if members.len() >= 4 + cluster % 3 || attempt % 14 == 13 {
                cluster += 1;
            }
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
        let scale = canvas.rng.between(0.92, 1.05) * if self.open.len() < 260 { 0.86 } else { 1.0 };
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
            let share = if other.cluster == cluster { 0.78 } else { 1.02 };
            other.middle.distance(middle) > (other.radius + radius) * share
        };
        if self.built.iter().all(is_apart) && self.has_room(canvas, motif, placing, middle) {
            canvas.raise(motif, placing, layer::HOUSES - foot.to_vec2().dot(self.up));
            light.shade(motif, placing);
            self.built.push(Built { middle, radius, cluster });
        }
    }

    /// A wall may hide the foot of what stands behind it, but nothing shows beyond the wall.
    fn has_room(&self, canvas: &Canvas, motif: &Motif, placing: Affine, middle: Point) -> bool {
        let layout = canvas.layout;
        let is_own = |at: Point| layout.feature_at(at) == Some(self.quarter.feature);
        let off_the_marks = |at: Point| {
            layout
                .plots
                .marks
                .iter()
                .flatten()
                .all(|plot| plot.at.distance(at) > plot.radius * 0.92)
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
            let way = Vec2::from_angle(canvas.rng.between(0.0, std::f64::consts::TAU));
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
