//! Bridges, viaducts and the course of tunnels.

use kurbo::{Affine, BezPath, Point, Vec2};

use super::ground::{Light, Surface};
use super::{Canvas, NORTH, layer, upright};
use crate::art::geometry::{distance, heading, polygon, polyline, walk};
use crate::art::layout::{DECK_RADIUS, ROAD_RADIUS, Span, SpanKind};
use crate::art::paint::brush::{Brush, Fill};
use crate::art::paint::{Terrain, arch, terrain};
use crate::model::{FeatureKind, Look};
use crate::scene::{Picture, Stroke};

pub fn spans(canvas: &mut Canvas, light: &mut Light) {
    for span in &canvas.layout.sketch.spans {
        match span.kind {
            SpanKind::Bridge | SpanKind::Viaduct => {
                let own = canvas.terrain_of(span.feature).map(Terrain::colour);
                let paving = Fill::Flat(own.unwrap_or(canvas.theme.colours.road));
                bridge(canvas, light, span, ROAD_RADIUS, paving, layer::ROAD_BRIDGES);
            }
            SpanKind::AreaBridge => {
                let terrain = canvas.terrain_of(span.feature);
                let paving = match terrain {
                    Some(terrain) => Fill::Flat(terrain.colour()),
                    None => Fill::Graded(canvas.texture(Surface::Earth)),
                };
                let order = layer::CITY_BRIDGES + span.feature as f64 * 2.0;
                // The deck runs on through the walls, to meet the city's ground.
                let [from, to] = span.ends;
                let landing = heading(from, to) * 2.5;
                let through = Span { ends: [from - landing, to + landing], ..*span };
                bridge(canvas, light, &through, DECK_RADIUS, paving, order);
                through.ends.into_iter().for_each(|end| canvas.take(end, DECK_RADIUS + 3.0));
                match terrain {
                    Some(terrain) => terrain::on_a_deck(canvas, span, terrain, order + 1.0),
                    None => houses(canvas, span, order + 1.0),
                }
            }
            SpanKind::Tunnel => tunnel(canvas, span),
            SpanKind::Ride => {}
        }
    }
}

/// A humped deck between parapets, seen from the south or east, where its arches show.
fn bridge(
    canvas: &mut Canvas,
    light: &mut Light,
    span: &Span,
    half_width: f64,
    paving: Fill,
    order: f64,
) {
    const FLANK: f64 = 5.2;
    let (theme, [from, to]) = (canvas.theme, span.ends);
    let (stone, half) = (theme.colours.stone, from.distance(to) / 2.0);
    let along = heading(from, to);
    let along = if along.turn_90().dot(Vec2::new(0.6, 0.8)) < 0.0 { -along } else { along };
    let place = Affine::translate(from.midpoint(to).to_vec2()) * Affine::rotate(along.atan2());
    // Rails would have a kink at each end of a hump.
    let is_level = canvas.terrain_of(span.feature).is_some_and(|way| way.look() == Look::Railway);
    let rise = if is_level { 0.0 } else { 2.2 };
    let hump = |x: f64| rise * (1.0 - (x / half).powi(2));
    let course = |reach: f64, y: &dyn Fn(f64) -> f64| -> Vec<Point> {
        (-6..=6)
            .map(|step| f64::from(step) / 6.0 * reach)
            .map(|x| place * Point::new(x, y(x)))
            .collect()
    };
    let band = |reach: f64, far: &dyn Fn(f64) -> f64, near: &dyn Fn(f64) -> f64| {
        [course(reach, far), course(-reach, near)].concat()
    };
    let edge = |y: f64| move |x: f64| y - hump(x);
    let foot = |x: f64| half_width + FLANK * ((half - x.abs()) / 4.0 + 0.25).min(1.0) - 1.0;

    let mut brush = Brush::new(theme, canvas.rng.next_u64());
    let cast = band(half - 1.0, &edge(-half_width - 2.0), &|x| foot(x) + 2.2);
    brush.picture.fill(polygon(&cast), theme.colours.shadow);
    brush.inked(&band(half, &edge(half_width), &foot), Fill::Flat(theme.shaded(stone, 0.16)), 0.32);
    brush.stonework(stone, 2.0 * half - 8.0, FLANK, |x, z| {
        place * Point::new(x + 4.0 - half, half_width + FLANK - 1.0 - z)
    });
    let count = ((half - 3.0) / 4.2).max(1.0) as usize;
    let (mut arches, pitch) = (BezPath::new(), (half - 3.5).max(1.0) * 2.0 / count as f64);
    for index in 0..count {
        let x = (index as f64 - (count - 1) as f64 / 2.0) * pitch;
        let springing = Point::new(x, half_width + FLANK - 0.6);
        arch(&mut arches, springing, Vec2::new(pitch * 0.36, 0.0), 3.0 + hump(x) * 0.7, true);
    }
    brush.picture.fill(place * arches, theme.colours.opening.faded(0.85));
    brush
        .fill(polygon(&band(half + 0.8, &edge(0.4 - half_width), &edge(half_width - 0.4))), paving);
    brush.picture.fill(
        polygon(&band(half, &edge(-half_width), &edge(1.7 - half_width))),
        theme.colours.shadow,
    );
    if let Some(way) = canvas.terrain_of(span.feature).filter(|_| span.kind != SpanKind::AreaBridge)
    {
        terrain::lay_way(&mut brush.picture, way, theme, &course(half + 0.8, &edge(0.0)));
    }
    for y in [-half_width - 1.0, half_width - 0.9] {
        brush.inked(
            &band(half, &edge(y), &edge(y + 1.5)),
            Fill::Flat(theme.shaded(stone, -0.25)),
            0.28,
        );
        let joints = walk(&course(half, &edge(y + 0.75)), 2.6).into_iter();
        let joints = joints.flat_map(|(at, way)| {
            polyline(&[at - way.turn_90() * 0.75, at + way.turn_90() * 0.75])
        });
        brush.hairlines(joints.collect(), 0.6);
    }
    canvas.standing.push((order, brush.picture.items));
    for (at, _) in walk(&span.ends, 4.0) {
        light.pool(at + along.turn_90() * (half_width + 2.0), 8.0, 0.7);
    }
}

/// Houses on a bridge say that it is part of the city, and no road.
fn houses(canvas: &mut Canvas, span: &Span, order: f64) {
    let spans = &canvas.layout.sketch.spans;
    let is_open = |at: Point| {
        let mut above = spans.iter().filter(|other| other.feature > span.feature);
        above.all(|other| distance(&other.ends, at) > DECK_RADIUS + 8.0)
    };
    let smallest = &canvas.motifs.houses[canvas.motifs.houses.len() - 8..];
    for (at, _) in walk(&span.ends, 20.0).into_iter().filter(|&(at, _)| is_open(at)) {
        let house = canvas.one_of(smallest);
        canvas.raise(house, upright(at + (-0.6, 1.0), NORTH, 0.85), order + at.y / 200.0);
    }
}

/// A faint dashed line over the city shows that the way carries on beneath it.
fn tunnel(canvas: &mut Canvas, span: &Span) {
    let colours = &canvas.theme.colours;
    let is_river = canvas.subject.features[span.feature].kind == FeatureKind::RIVER;
    let (mut dashes, line) = (Picture::default(), polyline(&span.ends));
    for (colour, width) in
        [(colours.ink, 3.0), (if is_river { colours.water } else { colours.road }, 2.3)]
    {
        dashes.stroke(line.clone(), Stroke::round(colour, width).dashed(2.2, 4.6));
    }
    canvas.ground.fade(dashes, 0.8);
    walk(&span.ends, 4.0).into_iter().for_each(|(at, _)| canvas.take(at, 4.0));
}
