//! Rivers, springs, lakes and moats.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::ground::{Light, Surface};
use super::roads::freedom;
use super::{Canvas, layer};
use crate::art::BLEED;
use crate::art::geometry::{depth, evenly, heading, polygon, polyline, shifted_by, walk};
use crate::art::layout::{Route, Stop, StopKind};
use crate::art::paint::brush::{Brush, Fill, Wobble, flick, ribbon};
use crate::art::paint::route_with_bleed;
use crate::model::FeatureKind;
use crate::scene::{Picture, Stroke};

const STEP: f64 = 2.0;

/// The rings round a body of water: its earthen bank, its inked edge, and the water itself.
type Shore = [Vec<Point>; 3];

/// How far inside the outermost ring each one lies, given two wobbles.
fn inset(ring: usize, bank: f64, ink: f64) -> f64 {
    [0.0, (0.55 + 0.8 * bank).max(0.0), 0.5 + 0.28 * ink][..=ring].iter().sum()
}

fn channel(canvas: &mut Canvas, river: &Route) -> Shore {
    let line = evenly(&polyline(&route_with_bleed(river)), STEP);
    let [width, bank, ink] =
        [36.0, 21.0, 12.0].map(|length| [(); 2].map(|()| Wobble::new(length, &mut canvas.rng)));
    let length = walk(&river.line, 1.0).len() as f64;
    [0, 1, 2].map(|ring| {
        ribbon(&line, |index, side| {
            let (along, free) = (index as f64 * STEP, freedom(line[index]));
            let share = ((along - BLEED) / length).clamp(0.0, 1.0);
            let radius = river.radius_at((share * river.line.len() as f64) as usize);
            let wander = free * (0.05 + 0.13 * width[side].at(along)) * radius;
            radius - wander - inset(ring, free * bank[side].at(along), free * ink[side].at(along))
        })
    })
}

fn basin(canvas: &mut Canvas, at: Point, radius: f64, roughness: f64) -> Shore {
    const STEPS: usize = 48;
    let phases = [(); 5].map(|()| canvas.rng.between(0.0, TAU));
    [0, 1, 2].map(|ring| {
        let point = |step: usize| {
            let angle = step as f64 * TAU / STEPS as f64;
            let wave = |index: usize, lobes: f64| (angle * lobes + phases[index]).sin();
            let bays = 0.3 * wave(0, 3.0) + 0.45 * wave(1, 5.0) + 0.3 * wave(2, 8.0);
            let reach =
                radius * (1.0 + roughness * (bays - 0.3)) - inset(ring, wave(3, 4.0), wave(4, 9.0));
            at + Vec2::from_angle(angle) * reach
        };
        (0..STEPS).map(point).collect()
    })
}

/// Lays bodies of water that may run into each other.
fn flood(canvas: &mut Canvas, light: &mut Light, shores: &[Shore]) {
    let colours = &canvas.theme.colours;
    for (ring, colour) in
        [colours.bank, colours.ink.mixed(colours.water_dark, 0.25)].into_iter().enumerate()
    {
        shores.iter().for_each(|shore| canvas.ground.fill(polygon(&shore[ring]), colour));
    }
    let waters: Vec<_> = shores.iter().map(|[.., water]| water.clone()).collect();
    canvas.cover(light, &waters, Surface::Water);
    let outlines: Vec<_> = waters.iter().map(|water| polygon(water)).collect();
    for (index, water) in waters.iter().enumerate() {
        let is_bank = |at: Point| {
            let mut others = outlines.iter().enumerate().filter(|&(other, _)| other != index);
            others.all(|(_, outline)| !kurbo::Shape::contains(outline, at))
        };
        light.verge(water, 6.5, |at| if is_bank(at) { 0.6 } else { 0.0 });
    }
}

pub fn waters(canvas: &mut Canvas, light: &mut Light) {
    let (layout, theme) = (canvas.layout, canvas.theme);
    let rivers = || layout.sketch.routes.iter().filter(|route| route.is_river);
    let ponds = || {
        layout
            .sketch
            .stops
            .iter()
            .filter(|stop| matches!(stop.kind, StopKind::Pond | StopKind::Spring))
    };
    let moats: BezPath = layout.moats.iter().flat_map(|ring| polygon(ring)).collect();
    canvas.ground.stroke(moats, Stroke::round(theme.colours.water, 2.5));
    canvas.cover(light, &layout.moats, Surface::Water);

    let mut shores: Vec<Shore> = rivers().map(|river| channel(canvas, river)).collect();
    for river in rivers() {
        if let Some(&end) = river.line.last().filter(|&&end| depth(end) > 1.0) {
            shores.push(basin(canvas, end, river.end_radius * 0.95, 0.03));
        }
    }
    shores.extend(
        ponds().map(|pond| basin(canvas, pond.at, pond.radius + 0.5, 0.17)).collect::<Vec<_>>(),
    );
    let lakes = layout.sketch.stops.iter().filter(|stop| stop.kind == StopKind::Lake);
    shores.extend(
        lakes.map(|lake| basin(canvas, lake.at, lake.radius + 1.0, 0.11)).collect::<Vec<_>>(),
    );
    flood(canvas, light, &shores);
    for (river, [.., water]) in rivers().zip(&shores) {
        current(canvas, river, water);
    }
    for pond in ponds() {
        still_water(canvas, pond);
        if pond.kind == StopKind::Spring {
            spring(canvas, light, pond);
        }
    }
}

/// Streaks that follow the stream, and reeds on its banks.
fn current(canvas: &mut Canvas, river: &Route, water: &[Point]) {
    let (colours, line) = (&canvas.theme.colours, evenly(&polyline(&river.line), 1.5));
    let mut streaks = Picture::default();
    for number in 0..line.len() * 2 / 3 {
        let start = canvas.rng.below(line.len());
        let stretch = &line[start..line.len().min(start + 5 + canvas.rng.below(9))];
        let (aside, wobble) = (canvas.rng.between(-8.5, 8.5), Wobble::new(20.0, &mut canvas.rng));
        let course = shifted_by(stretch, |index| aside + 0.7 * wobble.at(index as f64 * 1.5));
        let (colour, width) = [
            (colours.water_dark.faded(0.3), 1.1),
            (colours.ripple.faded(0.35), 0.9),
            (colours.ripple.faded(0.9), 0.24),
            (colours.water_dark, 0.17),
        ][number % 4];
        let is_flowing =
            |at: Point| {
                canvas.layout.sketch.stops.iter().all(|stop| {
                    stop.kind != StopKind::Pond || stop.at.distance(at) > stop.radius * 0.6
                })
            };
        if stretch.len() > 3 && course.iter().all(|&at| depth(at) > 1.2 && is_flowing(at)) {
            let last = (course.len() - 1) as f64;
            let reach = |index: usize, _| {
                width * 4.0 * index as f64 * (last - index as f64) / (last * last)
            };
            streaks.fill(polygon(&ribbon(&course, reach)), colour);
        }
    }
    canvas.ground.clip_to(streaks, polygon(water));
    for (at, along) in walk(&river.line, 11.0) {
        let aside = along.turn_90() * if canvas.rng.chance(0.5) { 1.0 } else { -1.0 };
        if river.end_radius == river.radius() && canvas.rng.chance(0.5) {
            reeds(canvas, at + aside * (river.radius() - 0.8), at);
        }
    }
}

fn reeds(canvas: &mut Canvas, bank: Point, midstream: Point) {
    if canvas.is_free(bank + heading(midstream, bank) * 5.0, FeatureKind::FIELD, 2.5)
        && depth(bank) > 7.0
    {
        let reeds = canvas.one_of(&canvas.motifs.reeds);
        canvas.raise(reeds, Affine::translate((bank.x, bank.y + 1.0)), bank.y);
    }
}

fn still_water(canvas: &mut Canvas, lake: &Stop) {
    let [mut light, mut dark] = [(); 2].map(|()| BezPath::new());
    let count = (lake.radius * lake.radius / 22.0) as usize;
    for step in 0..count {
        let reach = (lake.radius * 0.8 - 5.0) * ((step as f64 + 0.5) / count as f64).sqrt();
        let at = canvas.near(lake.at + Vec2::from_angle(step as f64 * 2.4) * reach, 1.5);
        let half = Vec2::new(canvas.rng.between(1.4, 3.6), 0.0);
        flick(&mut light, at - half, at + half, 0.3, 0.45);
        flick(&mut dark, at - half * 0.5 + (0.8, 0.8), at + half + (0.8, 0.8), 0.25, 0.4);
        if step % 3 == 0 {
            let way = Vec2::from_angle(canvas.rng.between(0.0, TAU));
            reeds(canvas, lake.at + way * lake.radius * 0.94, lake.at);
        }
    }
    canvas.ground.fill(dark, canvas.theme.colours.water_dark.faded(0.5));
    canvas.ground.fill(light, canvas.theme.colours.ripple.faded(0.85));
}

/// Water welling from a horseshoe of rocks.
fn spring(canvas: &mut Canvas, light: &mut Light, stop: &Stop) {
    for (turn, size) in [(-1.8, 1), (1.8, 0), (-1.2, 2), (1.25, 2), (-0.6, 3), (0.6, 2), (0.0, 3)] {
        let at = stop.at + Vec2::from_angle(stop.heading.atan2() + turn) * (stop.radius - 1.0);
        canvas.stand_in_shade(light, &canvas.motifs.rocks[size], at + (0.0, 1.5), 1.15);
    }
    let mut foam = BezPath::new();
    for step in 0..9 {
        let way = Vec2::from_angle(f64::from(step) * 2.4);
        let (at, half) = (stop.at + way * (1.2 + 0.45 * f64::from(step)), way.turn_90() * 1.8);
        flick(&mut foam, at - half, at + half, -0.5, 0.5);
    }
    canvas.ground.fill(foam, canvas.theme.colours.ripple);
}

/// One for each road that ends at a lake.
pub fn jetties(canvas: &mut Canvas, light: &mut Light) {
    let (sketch, theme) = (&canvas.layout.sketch, canvas.theme);
    for lake in sketch.stops.iter().filter(|stop| stop.kind == StopKind::Lake) {
        still_water(canvas, lake);
        for road in sketch
            .routes
            .iter()
            .filter(|route| !route.is_river && route.line.last() == Some(&lake.at))
        {
            let mut points = walk(&road.line, 0.5).into_iter();
            let Some((at, along)) = points.find(|(at, _)| at.distance(lake.at) < lake.radius + 3.0)
            else {
                continue;
            };
            let place = Affine::translate(at.to_vec2()) * Affine::rotate(along.atan2());
            let mut brush = Brush::new(theme, canvas.rng.next_u64());
            for plank in 0..((lake.radius * 0.5).min(10.0) / 1.6) as u8 + 1 {
                let (x, half) = (f64::from(plank) * 1.6, brush.rng.between(3.1, 3.7));
                let ring = [(x, -half), (x + 1.35, -half), (x + 1.35, half), (x, half)];
                let colour = theme.shaded(theme.colours.wood, brush.rng.between(-0.55, -0.25));
                brush.inked(
                    &ring.map(|point| place * Point::from(point)),
                    Fill::Flat(colour),
                    0.24,
                );
            }
            light.pool(at + along * 6.0 + (1.0, 1.0), 8.0, 0.9);
            canvas.standing.push((layer::ROAD_BRIDGES, brush.picture.items));
        }
    }
}
