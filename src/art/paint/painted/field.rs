//! Grass, hedges, and the little that grows in a field. None of it carries a rule in any expansion.

use kurbo::{Affine, BezPath, Point};

use super::ground::{Light, Surface};
use super::motifs::Motif;
use super::{Canvas, NORTH, upright};
use crate::art::BLEED;
use crate::art::geometry::{depth, polyline, walk};
use crate::art::paint::brush::flick;
use crate::model::FeatureKind;
use crate::model::Scenery;
use crate::scene::Stroke;

pub fn grass(canvas: &mut Canvas, light: &mut Light) {
    let all = canvas.ground.frame().inflate(BLEED, BLEED);
    // A plain colour lies under the textures, in case a viewer leaves a hair between repeats.
    if canvas.layout.sketch.quarters.iter().any(|quarter| quarter.walls.is_empty()) {
        return canvas.ground.fill(all, canvas.theme.colours.ground);
    }
    canvas.ground.fill(all, canvas.theme.colours.grass);
    let ring = [(all.x0, all.y0), (all.x1, all.y0), (all.x1, all.y1), (all.x0, all.y1)];
    canvas.cover(light, &[ring.map(Point::from).to_vec()], Surface::Grass);
}

/// A hedge has no gaps, so that nobody takes it for a row of bushes.
pub fn hedges(canvas: &mut Canvas, light: &mut Light) {
    let (theme, banks) = (canvas.theme, canvas.hedge_banks());
    let all: BezPath = banks.iter().flat_map(|bank| polyline(bank)).collect();
    canvas.ground.stroke(all.clone(), Stroke::round(theme.colours.ink, 4.8));
    canvas.ground.stroke(all, Stroke::round(theme.shaded(theme.colours.hedge, 0.15), 4.0));
    for (at, _) in canvas.layout.sketch.hedges.iter().flat_map(|hedge| walk(hedge, 2.9)) {
        light.pool(at + (1.0, 1.5), 8.0, 0.85);
        if canvas.hedge_shows_at(at, -1.5) {
            let bush = canvas.one_of(&canvas.motifs.hedge_bushes);
            let at = canvas.near(at, if depth(at) > 6.0 { 1.3 } else { 0.0 });
            // A hedge has to reach the cut, so it is the one thing that ignores the margin.
            let scale = if depth(at) > 6.0 { canvas.rng.between(0.85, 1.3) } else { 0.8 };
            canvas.raise(bush, upright(at + (0.0, 1.4), NORTH, scale), at.y);
            canvas.take(at, 8.0);
        }
    }
}

pub fn growth(canvas: &mut Canvas, light: &mut Light) {
    let (motifs, plants) = (canvas.motifs, canvas.theme.plants);
    let kinds = [
        (Scenery::Trees, &motifs.trees[..], 0.85, 4),
        (Scenery::Trees, &motifs.trees[..], 0.45, 2),
        (Scenery::Bushes, &motifs.bushes[..], 0.9, 2),
    ];
    for (kind, motifs, chance, most) in kinds {
        if canvas.rng.chance(chance * plants) && canvas.shows(kind) {
            let count = 2 + canvas.rng.below(most);
            clump(canvas, light, motifs, count);
        }
    }
    for _ in 0..(8.0 * canvas.theme.clouds) as usize {
        let (at, radius) = (canvas.anywhere(), canvas.rng.between(4.0, 8.0));
        if canvas.is_free(at, FeatureKind::FIELD, radius * 0.5) && depth(at) > radius + 3.0 {
            hummock(canvas, light, at, radius);
        }
    }
    for _ in 0..(22.0 * plants * (1.0 + canvas.theme.speckle)) as usize {
        let around = canvas.anywhere();
        for _ in 0..1 + canvas.rng.below(4) {
            let marks = if canvas.rng.chance(0.45) { &motifs.tufts } else { &motifs.spatters };
            let (tuft, at) = (canvas.one_of(marks), canvas.near(around, 6.0));
            // Grass may come nearer the cut than a tree, or each tile would have a bare frame.
            let inner = Point::new(at.x.clamp(7.0, 93.0), at.y.clamp(7.0, 93.0));
            if depth(at) > 3.4
                && canvas.is_free(inner, FeatureKind::FIELD, 2.0)
                && canvas.kind_at(at) == Some(FeatureKind::FIELD)
            {
                canvas.ground.place(&tuft.picture, Affine::translate(at.to_vec2()));
            }
        }
    }
}

/// A swell in the ground: a crescent of shade, and a stroke or two along it.
fn hummock(canvas: &mut Canvas, light: &mut Light, at: Point, radius: f64) {
    let (turn, strength) = (canvas.rng.between(0.6, 1.6), canvas.rng.between(0.35, 0.6));
    let on_rim = |angle: f64| {
        let way = kurbo::Vec2::from_angle(turn + angle) * radius;
        at + (way.x, way.y * 0.55)
    };
    for step in -3..=3 {
        let angle = f64::from(step) * 0.3;
        light.pool(on_rim(angle) + (0.3, 1.2), 4.2, strength * (1.0 - 0.7 * angle * angle));
    }
    let mut strokes = BezPath::new();
    for (from, to) in [(-0.7, -0.15), (0.0, 0.4)] {
        flick(&mut strokes, on_rim(from), on_rim(to), -0.2, 0.3);
    }
    canvas.ground.fill(strokes, canvas.theme.colours.tuft.faded(0.6));
}

/// A few plants that touch, well clear of anything that bounds the field.
fn clump(canvas: &mut Canvas, light: &mut Light, motifs: &[Motif], count: usize) {
    let reach = motifs[0].radius * 1.7;
    let Some(centre) = canvas.clearing(reach + 3.0) else { return };
    let first = canvas.rng.between(0.0, 6.3);
    for index in 0..count {
        let way = kurbo::Vec2::from_angle(first + index as f64 * 2.2) * reach * 0.7;
        let motif = canvas.one_of(motifs);
        let foot = centre + (way.x, way.y * 0.6 + motif.height * 0.4);
        canvas.stand_in_shade(light, motif, foot, 1.3 - 0.13 * index as f64);
    }
    canvas.take(centre, reach + 2.0);
}
