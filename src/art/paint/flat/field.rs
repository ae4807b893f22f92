//! Grass, and what grows and grazes on it.

use kurbo::{BezPath, Point, Vec2};

use super::Canvas;
use super::buildings::FINE;
use crate::art::geometry::{depth, on_side, polyline, rounded, walk};
use crate::art::{BLEED, TILE};
use crate::model::FeatureKind;
use crate::model::{Scenery, Side};
use crate::scene::Stroke;

pub fn grass(canvas: &mut Canvas) {
    let colours = &canvas.theme.colours;
    canvas.ground.fill(canvas.ground.frame().inflate(BLEED, BLEED), colours.grass);
    if canvas.subject.features.iter().all(|feature| feature.kind != FeatureKind::FIELD) {
        return;
    }
    let open_sides = Side::ALL
        .into_iter()
        .filter(|&side| canvas.kind_at(on_side(side, 25.0, 0.5)) != Some(FeatureKind::CITY));
    for side in open_sides.collect::<Vec<_>>() {
        for (from, to, colour) in [
            (12.0, 30.0, colours.grass_dark),
            (70.0, 88.0, colours.grass_dark),
            (34.0, 66.0, colours.grass_light),
        ] {
            let patch = patch_across_the_cut(canvas, side, from, to);
            canvas.ground.fill(patch, colour.faded(0.6));
        }
    }
    for index in 0..13 {
        let at = canvas.anywhere();
        let radius = canvas.rng.between(11.0, 24.0).min(depth(at) - 1.0);
        if radius > 6.0 && canvas.kind_at(at) != Some(FeatureKind::CITY) {
            let colour = if index % 2 == 0 { colours.grass_light } else { colours.grass_dark };
            let patch = canvas.blob(at, radius, 0.45);
            canvas.ground.fill(patch, colour);
        }
    }
}

/// A patch that meets the cut at the same two points on every tile and wanders inside it. It
/// carries on in the neighbour, so the grid of a finished map does not show in the grass.
fn patch_across_the_cut(canvas: &mut Canvas, side: Side, from: f64, to: f64) -> BezPath {
    let (reach, drift) = (canvas.rng.between(5.0, 26.0), canvas.rng.between(-9.0, 9.0));
    let tip = ((from + to) / 2.0 + drift, reach);
    let swell = canvas.rng.between(0.25, 0.6) * (to - from);
    let point = |(along, depth): (f64, f64)| on_side(side, along.clamp(2.0, TILE - 2.0), depth);
    let mut path = polyline(&[point((from, -BLEED)), point((from, 0.0))]);
    path.curve_to(point((from, reach * 0.5)), point((tip.0 - swell, reach)), point(tip));
    path.curve_to(point((tip.0 + swell, reach)), point((to, reach * 0.5)), point((to, 0.0)));
    path.line_to(point((to, -BLEED)));
    path.close_path();
    path
}

/// The dark bank under each hedge. It has no gaps, so that nobody takes it for a row of trees.
pub fn banks(canvas: &mut Canvas) {
    let theme = canvas.theme;
    let all: BezPath = canvas.hedge_banks().iter().flat_map(|bank| polyline(bank)).collect();
    canvas.ground.stroke(all.clone(), Stroke::round(theme.colours.ink, 5.2));
    canvas.ground.stroke(all, Stroke::round(theme.shaded(theme.colours.hedge, 0.3), 4.4));
}

pub fn hedges(canvas: &mut Canvas) {
    let (layout, motifs) = (canvas.layout, canvas.motifs);
    for (at, _) in layout.sketch.hedges.iter().flat_map(|hedge| walk(hedge, 2.6)) {
        if canvas.hedge_shows_at(at, 3.5) {
            let (bush, at) = (
                canvas.one_of(&motifs.hedge_bushes),
                canvas.near(at, if depth(at) > 6.0 { 0.9 } else { 0.0 }),
            );
            // A hedge has to reach the cut, so it is the one thing that ignores the margin.
            canvas.stand_drawing(at.y, |picture, _| {
                picture.place(&bush.picture, kurbo::Affine::translate(at.to_vec2()))
            });
            canvas.take(at, 8.0);
        }
    }
}

pub fn growth(canvas: &mut Canvas) {
    let (motifs, plants) = (canvas.motifs, canvas.theme.plants);
    let tries = |usual: f64| 0..(usual * plants) as usize;
    if canvas.rng.chance(0.65 * plants) && canvas.shows(Scenery::Crops) {
        crops(canvas);
    }
    if canvas.rng.chance(0.12 * plants) && canvas.shows(Scenery::Orchards) {
        orchard(canvas);
    }
    if canvas.rng.chance(0.15 * plants) && canvas.shows(Scenery::Rocks) {
        cluster(canvas, &motifs.rocks[..1], 2.4, 2, 4.5);
    }
    if canvas.rng.chance(0.3 * plants) && canvas.shows(Scenery::Sheep) {
        cluster(canvas, &motifs.sheep, 2.7, 4, 9.0);
    }
    if canvas.rng.chance(0.08 * plants) && canvas.shows(Scenery::Ponds) {
        super::water::puddle(canvas);
    }
    for _ in tries(3.4) {
        let count = 1 + canvas.rng.below(4);
        cluster(canvas, &motifs.trees, 3.4, count, 9.0);
    }
    for _ in tries(9.0) {
        let (shrub, at) = (canvas.one_of(&motifs.shrubs), canvas.anywhere());
        canvas.plant(shrub, at, FeatureKind::FIELD, 2.3);
    }
    for index in tries(110.0) {
        let kinds = if index % 7 == 0 { &motifs.flowers } else { &motifs.tufts };
        let (motif, at) = (canvas.one_of(kinds), canvas.anywhere());
        // Grass may come nearer the cut than a tree, or each tile would have a bare frame.
        let inner = Point::new(at.x.clamp(7.0, TILE - 7.0), at.y.clamp(7.0, TILE - 7.0));
        if depth(at) > 3.6
            && canvas.is_free(inner, FeatureKind::FIELD, 2.4)
            && canvas.kind_at(at) == Some(FeatureKind::FIELD)
        {
            if index % 7 != 0 || canvas.shows(Scenery::Flowers) {
                canvas.lay(motif, at);
            }
            canvas.room.take_near(inner, 1.5, 3.0);
        }
    }
}

fn cluster(canvas: &mut Canvas, motifs: &[super::Motif], radius: f64, count: usize, reach: f64) {
    let Some(centre) = canvas.clearing(radius + 2.0) else { return };
    let mut planted = 0;
    for _ in 0..count * 5 {
        let (motif, at) = (canvas.one_of(motifs), canvas.near(centre, reach));
        // Asking for more room than is taken lets crowns overlap each other, but not a road.
        if planted < count
            && canvas.layout.plots.room.at(at) > radius + 1.2
            && canvas.plant(motif, at, FeatureKind::FIELD, radius * 0.85)
        {
            planted += 1;
        }
    }
}

/// Small trees in rows.
fn orchard(canvas: &mut Canvas) {
    let Some(centre) = canvas.clearing(10.0) else { return };
    let along = Vec2::from_angle(canvas.rng.between(-0.6, 0.6)) * 6.2;
    for (column, row) in
        [-1.0, 0.0, 1.0].into_iter().flat_map(|column| [(column, -0.5), (column, 0.5)])
    {
        canvas.plant(
            &canvas.motifs.fruit_tree,
            centre + along * column + along.turn_90() * row * 1.15,
            FeatureKind::FIELD,
            2.6,
        );
    }
}

/// Two or three strips of different crops, side by side.
fn crops(canvas: &mut Canvas) {
    let Some(at) = canvas.clearing(10.5) else { return };
    let theme = canvas.theme;
    let radius = canvas.room.at(at).min(16.0) - 0.5;
    let along = Vec2::from_angle(canvas.rng.between(0.2, 2.9));
    let (across, strips) = (along.turn_90(), 2 + canvas.rng.below(2));
    let (width, first) = (radius * 1.25 / strips as f64, canvas.rng.below(3));
    for strip in 0..strips {
        let middle = at + across * width * (strip as f64 - (strips - 1) as f64 / 2.0);
        let [back, ahead] =
            [-1.0, 1.0].map(|way| along * way * radius * canvas.rng.between(0.62, 0.82));
        let side = across * (width / 2.0 - 0.3);
        let corners = [
            middle + back - side,
            middle + ahead - side,
            middle + ahead + side,
            middle + back + side,
        ];
        let ring: Vec<Point> = (0..4)
            .flat_map(|i| {
                [
                    corners[i],
                    corners[i].lerp(corners[(i + 1) % 4], 0.15),
                    corners[i].lerp(corners[(i + 1) % 4], 0.85),
                ]
            })
            .collect();
        let colour = theme.colours.crops.get(first + strip);
        let edge = Stroke::round(theme.colours.ink.faded(0.3), FINE);
        canvas.ground.draw(rounded(&ring), Some(colour.faded(0.9)), Some(edge));
        let furrows = (width / 1.3) as usize;
        let lines = (0..furrows).flat_map(|furrow| {
            let start = middle + side * (2.0 * (furrow as f64 + 0.5) / furrows as f64 - 1.0);
            polyline(&[start + back * 0.92, start + ahead * 0.92])
        });
        let furrow = Stroke::butt(theme.colours.ink.faded(0.32), FINE);
        // One crop grows in rows of separate plants.
        let plants = Stroke::butt(theme.colours.tuft, 0.75).dashed(0.9, 0.6);
        canvas.ground.stroke(
            BezPath::from_iter(lines),
            if (first + strip) % 3 == 2 { plants } else { furrow },
        );
    }
    canvas.take(at, radius * 0.9);
    for _ in 0..3 {
        let spot = canvas.near(at, radius + 5.0);
        canvas.plant(&canvas.motifs.haystack, spot, FeatureKind::FIELD, 2.2);
    }
}
