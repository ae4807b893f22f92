//! Bridges, viaducts and the course of tunnels.

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::Canvas;
use super::buildings::FINE;
use crate::art::geometry::{heading, polygon, polyline, walk};
use crate::art::layout::{DECK_RADIUS, ROAD_RADIUS, Span, SpanKind};
use crate::art::paint::{Terrain, arch, terrain};
use crate::scene::{Colour, Stroke};

pub fn spans(canvas: &mut Canvas) {
    let colours = &canvas.theme.colours;
    for span in &canvas.layout.sketch.spans {
        let terrain = canvas.terrain_of(span.feature);
        let paving = |usual| terrain.map_or(usual, Terrain::colour);
        match span.kind {
            SpanKind::Bridge | SpanKind::Viaduct => {
                bridge(canvas, span, ROAD_RADIUS + 0.7, paving(colours.road));
                if let Some(way) = terrain {
                    terrain::lay_way(&mut canvas.ground, way, canvas.theme, &span.ends);
                }
            }
            SpanKind::AreaBridge => {
                bridge(canvas, span, DECK_RADIUS, paving(colours.ground));
                match terrain {
                    Some(terrain) => terrain::on_a_deck(canvas, span, terrain, 0.0),
                    None => bridge_houses(canvas, span),
                }
            }
            SpanKind::Tunnel => tunnel(canvas, span),
            SpanKind::Ride => {}
        }
    }
}

fn bridge(canvas: &mut Canvas, span: &Span, half_width: f64, paving: Colour) {
    let (theme, [from, to]) = (canvas.theme, span.ends);
    let (stone, half) = (theme.colours.stone, from.distance(to) / 2.0);
    let place =
        Affine::translate(from.midpoint(to).to_vec2()) * Affine::rotate(heading(from, to).atan2());
    let picture = &mut canvas.ground;
    let shadow =
        Rect::new(2.0 - half, -half_width - 2.4, half - 2.0, half_width + 2.4).to_rounded_rect(2.4);
    picture.fill(Affine::translate((1.2, 1.2)) * place * shadow.to_path(0.1), theme.colours.shadow);
    // Both flanks are folded out flat, so the arches show however the tile is turned.
    for way in [1.0, -1.0] {
        let flank =
            place * Affine::scale_non_uniform(1.0, way) * Affine::translate((0.0, half_width));
        let face =
            [(-half, 0.0), (half, 0.0), (half - 3.0, 3.0), (3.0 - half, 3.0)].map(Point::from);
        picture.draw(flank * polygon(&face), Some(theme.shaded(stone, 0.22)), theme.ink(FINE));
        let (mut arches, count) = (BezPath::new(), ((half - 4.0) / 3.6).max(1.0) as usize);
        let pitch = (half - 4.0).max(1.0) * 2.0 / count as f64;
        for index in 0..count {
            let x = (index as f64 - (count - 1) as f64 / 2.0) * pitch;
            arch(&mut arches, Point::new(x, 3.0), Vec2::new(pitch * 0.3, 0.0), 2.1, true);
        }
        picture.fill(flank * arches, theme.colours.opening.faded(0.8));
    }
    picture.fill(place * Rect::new(-half, -half_width, half, half_width).to_path(0.1), paving);
    for y in [-half_width, half_width - 1.4] {
        let parapet = Rect::new(-half, y, half, y + 1.4).to_path(0.1);
        picture.draw(place * parapet, Some(theme.shaded(stone, -0.25)), theme.ink(0.28));
        let joints = polyline(&[Point::new(1.0 - half, y + 0.7), Point::new(half, y + 0.7)]);
        picture.stroke(
            place * joints,
            Stroke::butt(theme.colours.ink.faded(0.5), 1.4).dashed(FINE, 2.4),
        );
    }
}

/// Houses on a bridge say that it is part of the city, and no road.
fn bridge_houses(canvas: &mut Canvas, span: &Span) {
    let clear_of_others = |at: Point| {
        let others = canvas.layout.sketch.spans.iter().filter(|other| other.feature > span.feature);
        others
            .into_iter()
            .all(|other| crate::art::geometry::distance(&other.ends, at) > DECK_RADIUS + 6.0)
    };
    let plots: Vec<_> =
        walk(&span.ends, 11.5).into_iter().filter(|&(at, _)| clear_of_others(at)).collect();
    for (index, (at, along)) in plots.into_iter().enumerate() {
        let turned = if index % 3 == 1 { along.turn_90() } else { along };
        let house = canvas.motifs.house([2, 6, 3, 5][index % 4], turned, canvas.rng.below(2));
        canvas.stand(house, at);
    }
}

/// A dashed line over the city shows that the way carries on beneath it.
fn tunnel(canvas: &mut Canvas, span: &Span) {
    let colours = &canvas.theme.colours;
    let is_river = canvas.subject.features[span.feature].kind == crate::model::FeatureKind::RIVER;
    let colour = if is_river { colours.water } else { colours.road };
    for (at, along) in walk(&span.ends, 6.0) {
        let dash = Affine::translate(at.to_vec2())
            * Affine::rotate(along.atan2())
            * Rect::new(-1.7, -1.0, 1.7, 1.0).to_path(0.1);
        canvas.ground.draw(dash, Some(colour), canvas.theme.ink(FINE));
        canvas.take(at, 2.6);
    }
}
