//! Rivers, springs and lakes.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::Canvas;
use super::buildings::FINE;
use crate::art::geometry::{depth, heading, polygon, polyline, shifted, walk};
use crate::art::layout::{Route, Stop, StopKind};
use crate::art::paint::{disc, route_with_bleed};
use crate::model::FeatureKind;
use crate::scene::{Colour, Stroke};

/// From the bank to midstream: how far each band of colour starts inside the river's edge.
fn bands(canvas: &Canvas) -> [(f64, Colour); 4] {
    let (theme, water) = (canvas.theme, canvas.theme.colours.water);
    [
        (0.0, theme.colours.bank),
        (1.3, theme.shaded(water, 0.22)),
        (1.75, water.mixed(theme.colours.ripple, 0.2 * f64::from(theme.colours.shade.a) / 255.0)),
        (4.6, water),
    ]
}

pub fn rivers(canvas: &mut Canvas) {
    let sketch = &canvas.layout.sketch;
    let rivers = || sketch.routes.iter().filter(|route| route.is_river);
    let ponds = || {
        sketch.stops.iter().filter(|stop| matches!(stop.kind, StopKind::Pond | StopKind::Spring))
    };
    let shores: Vec<BezPath> = ponds().map(|_| canvas.blob(Point::ZERO, 1.05, 0.3)).collect();
    let moats: BezPath = canvas.layout.moats.iter().flat_map(|ring| polygon(ring)).collect();
    let deep = canvas.theme.shaded(canvas.theme.colours.water, 0.15);
    canvas.ground.draw(moats, Some(deep), Some(Stroke::round(deep, 2.5)));
    let phase = canvas.rng.between(0.0, TAU);
    for (inset, colour) in bands(canvas) {
        for river in rivers() {
            canvas.ground.fill(channel(river, inset, phase), colour);
            if let Some(&end) = river.line.last().filter(|&&end| depth(end) > 1.0) {
                canvas.ground.fill(disc(end, river.end_radius - inset), colour);
            }
        }
        for (pond, shore) in ponds().zip(&shores) {
            let size =
                Affine::translate(pond.at.to_vec2()) * Affine::scale(pond.radius + 1.0 - inset);
            canvas.ground.fill(size * shore.clone(), colour);
        }
    }
    for river in rivers() {
        let stream = walk(&river.line, 5.5);
        let narrowest = river.end_radius.min(river.radius());
        let spots: Vec<_> = stream
            .into_iter()
            .map(|(at, along)| (canvas.near(at, narrowest - 4.5), along))
            .collect();
        ripples(canvas, &spots);
        for (at, along) in walk(&river.line, 9.0) {
            let bank = at
                + along.turn_90()
                    * (river.radius() - 1.0)
                    * if canvas.rng.chance(0.5) { 1.0 } else { -1.0 };
            if canvas.rng.chance(0.45) && is_open_bank(canvas, bank, at) {
                canvas.stand(&canvas.motifs.reeds, bank);
            }
        }
    }
    for pond in ponds() {
        still_water(canvas, pond);
        if pond.kind == StopKind::Spring {
            spring(canvas, pond);
        }
    }
}

/// Whether a point on a river's edge has a field behind it, and no bridge near.
fn is_open_bank(canvas: &Canvas, bank: Point, midstream: Point) -> bool {
    canvas.is_free(bank + heading(midstream, bank) * 5.0, FeatureKind::FIELD, 2.5)
}

/// The river's outline, drawn `inset` inside its edge. The banks wander, except at the cut.
fn channel(river: &Route, inset: f64, phase: f64) -> BezPath {
    let (line, last) = (route_with_bleed(river), (river.line.len() - 1) as f64);
    let bank = |way: f64| {
        shifted(&line, |t| {
            let index = (t * (line.len() - 1) as f64 - 1.0).clamp(0.0, last);
            let along = index / last;
            let wander =
                (along * PI).sin().powi(2) * (along * 15.0 + phase + way + inset * 0.4).sin();
            way * (river.radius_at(index.round() as usize) - inset + wander * (0.7 + inset * 0.12))
                .max(0.0)
        })
    };
    polygon(&bank(1.0).into_iter().chain(bank(-1.0).into_iter().rev()).collect::<Vec<_>>())
}

fn ripples(canvas: &mut Canvas, spots: &[(Point, Vec2)]) {
    let mut path = BezPath::new();
    for &(at, along) in spots.iter().filter(|&&(at, _)| depth(at) > 4.5) {
        let (step, swell) = (along * canvas.rng.between(1.8, 3.2), along.turn_90() * 0.75);
        path.move_to(at - step);
        path.quad_to(at - step * 0.5 + swell, at);
        path.quad_to(at + step * 0.5 - swell, at + step);
    }
    canvas.ground.stroke(path, Stroke::round(canvas.theme.colours.ripple, 0.42));
}

fn still_water(canvas: &mut Canvas, lake: &Stop) {
    let count = (lake.radius * lake.radius / 55.0) as usize;
    let spots: Vec<_> = (0..count)
        .map(|step| {
            let reach = (lake.radius - 7.0) * ((step as f64 + 0.5) / count as f64).sqrt();
            (lake.at + Vec2::from_angle(step as f64 * 2.4) * reach, Vec2::new(1.0, 0.0))
        })
        .collect();
    ripples(canvas, &spots);
    for _ in 0..count {
        let shore = lake.at + Vec2::from_angle(canvas.rng.between(0.0, TAU)) * (lake.radius - 1.5);
        if is_open_bank(canvas, shore, lake.at) {
            canvas.stand(&canvas.motifs.reeds, shore);
        }
    }
}

/// Water welling from a horseshoe of rocks.
fn spring(canvas: &mut Canvas, stop: &Stop) {
    let (rocks, ripple) = (&canvas.motifs.rocks, canvas.theme.colours.ripple);
    for (turn, size) in [(-1.75, 0), (1.75, 0), (-1.2, 1), (1.2, 1), (-0.6, 2), (0.6, 1), (0.0, 2)]
    {
        canvas.stand(
            &rocks[size],
            stop.at + Vec2::from_angle(stop.heading.atan2() + turn) * (stop.radius - 1.0),
        );
    }
    for radius in [1.2, 3.0, 4.8] {
        canvas.ground.stroke(disc(stop.at, radius), Stroke::round(ripple, 0.42));
    }
}

/// The lakes at which roads end, each with a jetty.
pub fn lakes(canvas: &mut Canvas) {
    let (sketch, theme) = (&canvas.layout.sketch, canvas.theme);
    for lake in sketch.stops.iter().filter(|stop| stop.kind == StopKind::Lake) {
        let shore = canvas.blob(Point::ZERO, 1.04, 0.17);
        for (inset, colour) in bands(canvas) {
            let size =
                Affine::translate(lake.at.to_vec2()) * Affine::scale(lake.radius + 1.0 - inset);
            canvas.ground.fill(size * shore.clone(), colour);
        }
        still_water(canvas, lake);
        for road in sketch
            .routes
            .iter()
            .filter(|route| !route.is_river && route.line.last() == Some(&lake.at))
        {
            let landing = walk(&road.line, 0.5)
                .into_iter()
                .find(|(at, _)| at.distance(lake.at) < lake.radius + 2.0);
            let Some((at, along)) = landing else { continue };
            let place = Affine::translate(at.to_vec2()) * Affine::rotate(along.atan2());
            let length = (lake.radius * 0.5).min(10.0);
            let deck = Rect::new(0.0, -3.4, length, 3.4).to_path(0.1);
            canvas
                .ground
                .fill(Affine::translate((0.9, 0.9)) * place * deck.clone(), theme.colours.shadow);
            canvas.ground.draw(
                place * deck,
                Some(theme.shaded(theme.colours.wood, -0.4)),
                theme.ink(0.3),
            );
            let planks = polyline(&[Point::new(1.2, 0.0), Point::new(length, 0.0)]);
            canvas.ground.stroke(
                place * planks,
                Stroke::butt(theme.colours.ink.faded(0.6), 6.8).dashed(FINE, 1.25),
            );
        }
    }
}

/// A duck pond, too small to be taken for a lake.
pub fn puddle(canvas: &mut Canvas) {
    let Some(at) = canvas.clearing(9.0) else { return };
    let colours = &canvas.theme.colours;
    let shore = Affine::translate(at.to_vec2())
        * Affine::scale_non_uniform(1.0, 0.65)
        * canvas.blob(Point::ZERO, 5.0, 0.3);
    canvas.ground.draw(
        shore,
        Some(colours.water.mixed(colours.grass, 0.25)),
        Some(Stroke::round(colours.bank, 0.7)),
    );
    canvas.stand(&canvas.motifs.reeds, at + (-3.4, -1.6));
    canvas.take(at, 5.5);
}
