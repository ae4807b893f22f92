//! The hamlets, houses, gates and cloisters at which roads end.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::ground::{Light, Surface};
use super::motifs::{CLOISTER_PLOT, Motif};
use super::{Canvas, NORTH, is_inside_the_cut, layer, upright};
use crate::art::geometry::{distance, rounded};
use crate::art::layout::{Stop, StopKind};
use crate::model::Scenery;
use crate::model::{FeatureKind, Form};
use crate::scene::{Paint, Picture, Stroke};

pub fn stops(canvas: &mut Canvas, light: &mut Light) {
    let motifs = canvas.motifs;
    for stop in &canvas.layout.sketch.stops {
        match stop.kind {
            StopKind::Hamlet => hamlet(canvas, light, stop),
            StopKind::House => {
                yard(canvas, light, stop.at, stop.radius + 0.5);
                let house = canvas.one_of(&motifs.cottages[..3]);
                as_large_as_fits(canvas, light, house, stop.at + (0.0, 3.0), NORTH, 1.2);
                greenery(canvas, light, stop.at, stop.radius + 4.0, 2);
            }
            StopKind::Gate => {
                let gatehouse = canvas.one_of(&motifs.gatehouses);
                gate(canvas, light, gatehouse, stop, 3.8);
            }
            StopKind::Arch => gate(canvas, light, &motifs.portal, stop, 3.8),
            StopKind::Tollgate => gate(canvas, light, &motifs.portal, stop, 6.5),
            StopKind::Mound => {
                let (theme, at) = (canvas.theme, stop.at + stop.heading * 2.0);
                let hill = canvas.blob(at, stop.radius + 2.0, 0.1);
                let tones =
                    [-0.3, 0.1, 0.6].map(|amount| theme.shaded(theme.colours.grass, amount));
                canvas.ground.wash(hill, Paint::radial(at - (2.5, 2.5), stop.radius * 1.7, tones));
                light.pool(at + (1.5, 1.5), stop.radius * 2.2, 1.0);
                canvas.raise(
                    &motifs.portal,
                    upright(stop.at - stop.heading * 6.0, stop.heading, 0.85),
                    layer::TOWERS,
                );
            }
            StopKind::Place
            | StopKind::Entry { .. }
            | StopKind::Spring
            | StopKind::Pond
            | StopKind::Lake => {}
        }
    }
}

/// `ahead` is how far its foot lies before the stop.
fn gate(canvas: &mut Canvas, light: &mut Light, motif: &Motif, stop: &Stop, ahead: f64) {
    let foot = stop.at - stop.heading * ahead;
    let placing = fitted(motif, foot, stop.heading, 1.0);
    canvas.raise(motif, placing, layer::TOWERS + 1.0);
    light.shade(motif, placing);
}

fn fitted(motif: &Motif, foot: Point, up: Vec2, scale: f64) -> kurbo::Affine {
    let placings = [1.0, 0.92, 0.84, 0.76, 0.68].map(|share| upright(foot, up, scale * share));
    placings.into_iter().find(|&placing| is_inside_the_cut(motif, placing)).unwrap_or(placings[4])
}

fn as_large_as_fits(
    canvas: &mut Canvas,
    light: &mut Light,
    motif: &Motif,
    foot: Point,
    up: Vec2,
    scale: f64,
) {
    let placing = fitted(motif, foot, up, scale);
    canvas.raise(motif, placing, foot.y);
    light.shade(motif, placing);
}

/// Trodden earth that fades into the grass.
fn yard(canvas: &mut Canvas, light: &mut Light, at: Point, radius: f64) {
    // A field must be seen to pass between the yard and a wall.
    let walls = canvas.layout.sketch.walls().map(|wall| distance(wall, at) - 12.0);
    let routes = canvas.layout.sketch.routes.iter();
    let passing = routes.map(|route| distance(&route.line, at) - route.radius());
    let passing = passing.filter(|&gap| gap > 0.0).map(|gap| gap - 6.0);
    let radius = walls.chain(passing).fold(radius, f64::min).max(7.0);
    let phases = [(); 3].map(|()| canvas.rng.between(0.0, TAU));
    let point = |step: u8| {
        let angle = f64::from(step) * TAU / 36.0;
        let [a, b, c] = [0, 1, 2].map(|wave| (angle * [3.0, 5.0, 11.0][wave] + phases[wave]).sin());
        at + Vec2::from_angle(angle) * radius * (1.0 + 0.13 * a + 0.1 * b + 0.06 * c)
    };
    let earth = rounded(&(0..36).map(point).collect::<Vec<_>>());
    let (colours, paint) = (&canvas.theme.colours, canvas.texture(Surface::Earth));
    for width in [2.6, 1.2] {
        canvas.ground.stroke(earth.clone(), Stroke::round(colours.ground.faded(0.3), width));
    }
    canvas.ground.wash(earth.clone(), paint);
    canvas.ground.fill(&earth, colours.lane.faded(0.25));
    let mut damp = Picture::default();
    for width in [8.0, 5.0, 2.4] {
        damp.stroke(&earth, Stroke::round(colours.ground_dark.faded(0.13), width));
    }
    canvas.ground.clip_to(damp, earth);
    for step in 0..9 {
        let cobbles = canvas.one_of(&canvas.motifs.cobbles[..3]);
        let place = at + Vec2::from_angle(phases[0] + f64::from(step) * 0.7) * radius * 0.68;
        canvas.ground.place(&cobbles.picture, kurbo::Affine::translate(place.to_vec2()));
    }
    light.pool(at, radius * 2.0, 0.9);
}

/// Houses stand in the crossing and round it, so that each road plainly ends there.
fn hamlet(canvas: &mut Canvas, light: &mut Light, stop: &Stop) {
    let (motifs, layout) = (canvas.motifs, canvas.layout);
    yard(canvas, light, stop.at, stop.radius + 7.5);
    let first = canvas.rng.below(3);
    as_large_as_fits(canvas, light, &motifs.cottages[first], stop.at + (0.0, 3.5), NORTH, 1.1);
    let mut built: Vec<Point> = Vec::new();
    for attempt in 0..120 {
        let around = Vec2::from_angle(canvas.rng.between(0.0, TAU));
        let at = stop.at + around * (17.5 + f64::from(attempt) * 0.05);
        // A cottage between the road and a wall would seem to close the field there.
        let leaves_a_way = || layout.sketch.walls().all(|wall| distance(wall, at) > 16.0);
        let cottage = &motifs.cottages[3 + (first + built.len()) % 5];
        if built.len() < 5
            && canvas.is_free(at, FeatureKind::FIELD, 5.6)
            && built.iter().all(|other| other.distance(at) > 16.0)
            && leaves_a_way()
            && canvas.stand_in_shade(light, cottage, at + (0.0, 2.6), 1.05)
        {
            built.push(at);
        }
    }
    built.into_iter().for_each(|at| canvas.take(at, 4.5));
    canvas.take(stop.at, stop.radius);
    greenery(canvas, light, stop.at, 24.0, 4);
    canvas.take(stop.at, 25.0);
}

/// Bushes about `reach` from a building.
fn greenery(canvas: &mut Canvas, light: &mut Light, around: Point, reach: f64, mut wanted: usize) {
    for _ in
        0..if canvas.shows(Scenery::Bushes) { (24.0 * canvas.theme.plants) as usize } else { 0 }
    {
        let at = around + Vec2::from_angle(canvas.rng.between(0.0, TAU)) * reach;
        let bush = canvas.one_of(&canvas.motifs.bushes);
        let leaves_a_way = canvas.layout.sketch.walls().all(|wall| distance(wall, at) > 13.0);
        if wanted > 0
            && leaves_a_way
            && canvas.is_free(at, FeatureKind::FIELD, 2.4)
            && canvas.stand_in_shade(light, bush, at + (0.0, 1.2), 1.0)
        {
            canvas.take(at, 2.0);
            wanted -= 1;
        }
    }
}

pub fn place(canvas: &mut Canvas, light: &mut Light) {
    let Some(plot) = canvas.stand_own_place() else { return cloister(canvas, light) };
    light.pool(plot.at + (plot.radius * 0.15, plot.radius * 0.4), plot.radius * 1.45, 1.1);
    greenery(canvas, light, plot.at + (0.0, plot.radius * 0.2), plot.radius + 3.5, 2);
}

/// It stands on the grass, and covers the ends of its roads and hedges.
fn cloister(canvas: &mut Canvas, light: &mut Light) {
    let Some(plot) = canvas.layout.plots.place else { return };
    let (motifs, scale) = (canvas.motifs, (1.3 * plot.radius / CLOISTER_PLOT).max(0.84));
    let design = canvas.rng.below(motifs.cloisters.len());
    let (sketch, foot) = (&canvas.layout.sketch, plot.at + (0.0, 9.5 * scale));
    // A spire that reached a wall or another road would seem to part the field.
    let is_clear = |at: Point| {
        let mut passing = sketch.routes.iter().filter(|route| route.line.last() != Some(&plot.at));
        canvas
            .layout
            .feature_at(at)
            .is_none_or(|f| canvas.subject.features[f].kind.form() != Form::Area)
            && sketch.walls().all(|wall| distance(wall, at) > 7.0)
            && passing.all(|route| distance(&route.line, at) > route.radius() + 1.5)
    };
    let designs = [&motifs.cloisters[design], &motifs.cloisters[4 + design % 2]];
    // A tall tower is worth a somewhat smaller church.
    let tries = [1.0, 0.9, 0.8, 0.7, 0.6].into_iter().flat_map(|share| {
        let tall = [share, share * 0.88].map(|share| (designs[0], share));
        tall.into_iter().chain([(designs[1], share)])
    });
    let tries = tries.map(|(church, share)| (church, upright(foot, NORTH, scale * share)));
    let fits = |&(church, placing): &(&Motif, kurbo::Affine)| {
        is_inside_the_cut(church, placing)
            && church.hull.iter().all(|&point| is_clear(placing * point))
    };
    let smallest = (designs[1], upright(foot, NORTH, scale * 0.6));
    let (church, placing) = tries.into_iter().find(fits).unwrap_or(smallest);
    canvas.raise(church, placing, foot.y + 4.0);
    light.pool(foot + (3.0 * scale, -3.0 * scale), 32.0 * scale, 1.15);
    let planted = [
        (-21.0, -3.0, Scenery::Trees),
        (20.0, -5.0, Scenery::Trees),
        (-19.0, 8.0, Scenery::Bushes),
        (19.0, 9.0, Scenery::Bushes),
    ];
    for (x, y, kind) in planted {
        let at = foot + (x * scale, y * scale);
        let plant =
            canvas.one_of(if kind == Scenery::Trees { &motifs.trees } else { &motifs.bushes });
        let off_the_roads = canvas
            .layout
            .sketch
            .routes
            .iter()
            .all(|route| distance(&route.line, at) > route.radius() + 5.0);
        if canvas.rng.chance(0.65 * canvas.theme.plants) && canvas.shows(kind) && off_the_roads {
            canvas.stand_in_shade(light, plant, at, scale.sqrt());
        }
    }
    canvas.take(plot.at - (0.0, 8.0 * scale), plot.radius * 0.9);
}
