//! Mountains: peaks with a lit and a shaded flank, among boulders and scree.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::area::{Area, strewn};
use super::{cool, drawn, tinted};
use crate::art::TILE;
use crate::art::geometry::{depth, polygon, polyline, walk};
use crate::art::layout::Stop;
use crate::art::paint::brush::{Brush, Fill, flick, ribbon};
use crate::art::paint::{Canvas, arch};
use crate::art::theme::Theme;
use crate::scene::{Colour, Paint, Picture, Stroke};

/// Half the width, and the height, of each size of peak.
const SIZES: [(f64, f64); 5] = [(27.0, 34.0), (20.0, 24.0), (14.5, 16.0), (10.0, 10.0), (6.5, 5.6)];
/// Designs of each size.
const DESIGNS: usize = 5;
const BOULDERS: usize = 5;
const ON_THE_CUT: [(f64, f64, f64); 3] = [(15.0, 0.8, 0.62), (28.0, -2.0, 1.0), (43.0, 2.4, 0.85)];

type Pictures = Vec<Arc<Picture>>;

/// The colour of its ground, its peaks from the largest and then its knolls, and its boulders.
pub fn prepare(theme: &Theme, chosen: Option<Colour>) -> (Colour, Pictures, Pictures) {
    let rock = chosen.unwrap_or_else(|| tinted(theme, theme.colours.stone, 0x8c887c, 0.72));
    let peaks = (0..SIZES.len() * DESIGNS)
        .map(|number| drawn(theme, number, |brush| peak(brush, SIZES[number / DESIGNS], rock)));
    let boulders = (0..BOULDERS).map(|number| drawn(theme, number, |brush| boulder(brush, rock)));
    let knolls =
        (0..ON_THE_CUT.len()).map(|number| drawn(theme, number, |brush| knoll(brush, rock)));
    (rock, peaks.chain(knolls).collect(), boulders.collect())
}

/// A jagged line, with both of its ends.
fn jagged(brush: &mut Brush, from: Point, to: Point, steps: usize, roughness: Vec2) -> Vec<Point> {
    let point = |step: usize| {
        let swing = if step == 0 || step == steps { 0.0 } else { [1.0, -1.0][step % 2] };
        from.lerp(to, step as f64 / steps as f64) + roughness * swing * brush.rng.between(0.3, 1.0)
    };
    (0..=steps).map(point).collect()
}

/// The middle of its foot is at the origin.
fn peak(brush: &mut Brush, (half, height): (f64, f64), rock: Colour) {
    if height > 12.0 {
        let way = if brush.rng.chance(0.5) { 1.0 } else { -1.0 };
        let shoulder = height * brush.rng.between(0.6, 0.72);
        summit(brush, Point::new(way * half * 0.42, -1.0), half * 0.58, shoulder, rock);
        summit(brush, Point::new(-way * half * 0.14, 0.0), half * 0.86, height, rock);
    } else {
        summit(brush, Point::ZERO, half, height, rock);
    }
}

fn summit(brush: &mut Brush, foot: Point, half: f64, height: f64, rock: Colour) {
    let (theme, steps) = (brush.theme, (height / 4.2).clamp(3.0, 7.0) as usize);
    let top = foot + (half * brush.rng.between(-0.14, 0.14), -height);
    let rough = height.sqrt() * 0.2;
    let [left, right] = [-1.0, 1.0].map(|way| {
        let mut flank = jagged(
            brush,
            top,
            foot + (way * half, 0.0),
            steps,
            Vec2::new(way * rough, -rough * 0.5),
        );
        // A flank is steep near the top, and spreads at its foot.
        for (step, point) in flank.iter_mut().enumerate() {
            let share = step as f64 / steps as f64;
            point.x -= way * half * 0.4 * share * share * (1.0 - share);
        }
        flank
    });
    let toe = foot + (half * brush.rng.between(-0.05, 0.25), height * 0.14);
    let ridge = jagged(brush, top, toe, steps, Vec2::new(rough * 2.0, 0.0));
    let face = |flank: &[Point]| {
        let hem = flank[steps].lerp(toe, 0.45) + (0.0, height * 0.05);
        polygon(
            &flank
                .iter()
                .copied()
                .chain([hem])
                .chain(ridge.iter().rev().copied())
                .collect::<Vec<_>>(),
        )
    };
    let downhill = |tones| Fill::Graded(Paint::linear(top, Point::new(top.x, toe.y), tones));
    brush.fill(face(&left), downhill([-0.62, -0.4, -0.04].map(|amount| cool(theme, rock, amount))));
    brush.fill(face(&right), downhill([0.36, 0.44, 0.2].map(|amount| cool(theme, rock, amount))));

    // Spurs fall from the ridge on the lit side, and catch the light on the other.
    let [mut gullies, mut spurs] = [(); 2].map(|()| BezPath::new());
    for step in 1..steps {
        for (flank, path) in [(&left, &mut gullies), (&right, &mut spurs)] {
            let start = ridge[step].lerp(flank[step], brush.rng.between(0.25, 0.75));
            let end = ridge[step + 1].lerp(flank[step + 1], brush.rng.between(0.45, 0.8));
            path.extend(polygon(&[start, end, end.lerp(ridge[step + 1], 0.35) + (0.0, -0.6)]));
        }
    }
    brush.picture.fill(&gullies, cool(theme, rock, 0.3).faded(0.55));
    brush.picture.fill(&spurs, cool(theme, rock, -0.1).faded(0.5));
    if height > 15.0 {
        let snow = Colour::WHITE;
        for (flank, colour) in [(&left, snow), (&right, tinted(theme, snow, 0x7f94c4, 0.5))] {
            let low = if steps > 4 { 2 } else { 1 };
            let hem = jagged(brush, flank[low], ridge[low], 4, Vec2::new(0.0, rough * 2.0));
            let ring = flank[..low].iter().chain(&hem).chain(ridge[..low].iter().rev());
            brush.picture.draw(
                polygon(&ring.copied().collect::<Vec<_>>()),
                Some(colour),
                Some(Stroke::round(theme.colours.ink.faded(0.35), 0.15)),
            );
        }
    }
    let ink = cool(theme, theme.colours.ink, 0.4);
    for (line, weight) in [(&left, 0.3), (&right, 0.38), (&ridge, 0.2)] {
        let reach = |step: usize, _| {
            weight * theme.line_width * (1.25 - (step as f64 / steps as f64).powi(2) * 1.1)
        };
        brush.picture.fill(polygon(&ribbon(line, reach)), ink);
    }
    let mut hatching = BezPath::new();
    for step in 1..steps {
        for share in [0.25, 0.5, 0.75] {
            let from = ridge[step].lerp(right[step], share) + (0.0, brush.rng.between(0.0, 1.5));
            flick(&mut hatching, from, from + (share * 2.2, height * 0.11), 0.0, 0.28);
        }
    }
    brush.picture.fill(hatching, ink.faded(0.5));
}

/// An outcrop seen from above, which looks right whichever way it lies.
fn knoll(brush: &mut Brush, rock: Colour) {
    const FACETS: usize = 6;
    let (theme, first) = (brush.theme, brush.rng.between(0.0, 1.0));
    let way = |step: f64| Vec2::from_angle(first + step * std::f64::consts::TAU / FACETS as f64);
    let toes: [Point; FACETS] =
        std::array::from_fn(|step| (way(step as f64) * brush.rng.between(5.5, 8.0)).to_point());
    let mut ridges = BezPath::new();
    for (step, &toe) in toes.iter().enumerate() {
        let facing = way(step as f64 + 0.5);
        let shade = 0.34 * facing.dot(Vec2::new(0.8, 0.6));
        let hollow = (facing * 4.4).to_point();
        let facet = polygon(&[Point::ZERO, toe, hollow, toes[(step + 1) % FACETS]]);
        let tones = [1.3, 1.0, 0.4].map(|share| cool(theme, rock, shade * share));
        brush.fill(facet, Fill::Graded(Paint::radial(Point::ZERO, 7.0, tones)));
        flick(
            &mut ridges,
            Point::ZERO,
            toe.lerp(Point::ZERO, 0.15),
            brush.rng.between(-0.3, 0.3),
            0.32 * theme.line_width,
        );
    }
    brush.picture.fill(ridges, cool(theme, theme.colours.ink, 0.4).faded(0.75));
}

pub fn boulder(brush: &mut Brush, rock: Colour) {
    let theme = brush.theme;
    let ring = [(-2.3, 1.0), (-1.8, -0.9), (-0.4, -1.8), (1.4, -1.3), (2.3, 0.8), (0.4, 1.5)].map(
        |(x, y)| Point::new(x + brush.rng.between(-0.4, 0.4), y + brush.rng.between(-0.35, 0.35)),
    );
    brush.picture.fill(Affine::translate((0.7, 0.5)) * polygon(&ring), theme.colours.shadow);
    brush.inked(&ring, Fill::Flat(cool(theme, rock, -0.3)), 0.18);
    brush
        .picture
        .fill(polygon(&[&ring[2..], &[Point::new(0.1, -0.1)]].concat()), cool(theme, rock, 0.25));
}

pub fn peaks<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    let terrain = area.terrain;
    for (index, placing) in area.across_the_cut(&ON_THE_CUT) {
        canvas.ground.place(&terrain.tall[SIZES.len() * DESIGNS + index], placing);
    }
    for (stop, route) in area.entries() {
        adit(canvas, area, stop, route.is_river);
    }
    scree(canvas, area);
    let mut standing: Vec<(Point, f64, f64)> = Vec::new();
    for (size, &(half, height)) in SIZES.iter().enumerate() {
        for at in strewn(3.2, &mut canvas.rng) {
            let scale = canvas.rng.between(0.88, 1.08);
            let (half, height) = (half * scale, height * scale);
            let is_seen = |&(other, wide, tall): &(Point, f64, f64)| {
                // The one behind must show its top over the one in front.
                let rise = if other.y > at.y { tall - height * 0.45 } else { height - tall * 0.45 };
                ((other.x - at.x) / ((half + wide) * 0.68))
                    .hypot((other.y - at.y) / (rise * 1.2).max(5.0))
                    > 1.0
            };
            let hull = [
                (-half, 0.0),
                (half, 0.0),
                (0.0, height * 0.14),
                (-half * 0.25, -height),
                (half * 0.25, -height),
                (-half * 0.55, -height * 0.6),
                (half * 0.55, -height * 0.6),
                (0.0, -height * 0.4),
            ];
            let fits = |&step: &(f64, f64)| {
                let point = at + step;
                // A summit may rise a little over the field behind it.
                let ground = if step.1 < -height * 0.5 { point + (0.0, 3.0) } else { point };
                depth(point).abs() > 0.9 && depth(point) * depth(at) > 0.0 && area.holds(ground)
            };
            if standing.iter().all(is_seen)
                && hull.iter().all(fits)
                && hull.iter().all(|&step| area.free(at + step) > 1.0)
            {
                let peak = canvas.one_of(&terrain.tall[size * DESIGNS..][..DESIGNS]);
                canvas.set_down(peak, Affine::translate(at.to_vec2()) * Affine::scale(scale), at.y);
                canvas.shadows.push((at + (half * 0.6, -height * 0.1), half * 1.2, 0.62));
                standing.push((at, half, height));
            }
        }
    }
}

/// Stones all over, and boulders that have rolled to the edge.
fn scree<M>(canvas: &mut Canvas<M>, area: &Area) {
    let [mut lit, mut dark] = [(); 2].map(|()| BezPath::new());
    for at in strewn(4.6, &mut canvas.rng)
        .into_iter()
        .filter(|&at| area.holds(at) && depth(at).abs() > 1.5)
    {
        let half = Vec2::new(canvas.rng.between(0.35, 0.9), canvas.rng.between(-0.2, 0.2));
        if area.free(at) > 0.5 {
            flick(&mut lit, at - half, at + half, -0.1, half.x);
            flick(&mut dark, at - half, at + half, 0.4, 0.28);
        }
    }
    canvas.ground.fill(lit, cool(canvas.theme, area.terrain.colour, -0.4));
    canvas.ground.fill(dark, canvas.theme.colours.ink.faded(0.5));
    for (at, along) in area.edges.iter().flat_map(|edge| walk(edge, 3.4)) {
        let at = at + along.turn_90() * canvas.rng.between(-0.6, 2.2);
        let scale = canvas.rng.between(0.4, 1.15).min((depth(at) - 2.0) / 9.0);
        if scale > 0.3 && canvas.rng.chance(0.7) && area.free(at) > 2.0 {
            let boulder = canvas.one_of(&area.terrain.low);
            canvas.set_down(boulder, Affine::translate(at.to_vec2()) * Affine::scale(scale), at.y);
        }
    }
}

/// A crag with a cave for a river, or a timbered mouth for a road. It leans away from the route,
/// so that it shows from any side.
fn adit<M>(canvas: &mut Canvas<M>, area: &mut Area, stop: &Stop, is_cave: bool) {
    let theme = canvas.theme;
    let mut brush = Brush::new(theme, canvas.rng.next_u64());
    let height = (depth(stop.at) + 1.0).min(14.5);
    let crag = [
        (-11.5, 0.6),
        (-10.0, -0.45),
        (-6.5, -0.62),
        (-3.5, -0.95),
        (1.0, -1.0),
        (5.0, -0.78),
        (8.5, -0.6),
        (11.5, 0.6),
    ]
    .map(|(x, y)| Point::new(x, if y > 0.0 { y } else { y * height }));
    let tones = [-0.5, -0.15, 0.35].map(|amount| cool(theme, area.terrain.colour, amount));
    brush.inked(&crag, Fill::Graded(Paint::linear(crag[1], crag[7], tones)), 0.3);
    let facet =
        [crag[4], crag[5], crag[6], crag[7], Point::new(6.5, 0.6), Point::new(4.5, -height * 0.55)];
    brush.picture.fill(polygon(&facet), tones[2]);
    let mut cracks = BezPath::new();
    for (corner, x, y) in
        [(1, -7.5, -0.1), (2, -6.0, -0.25), (3, -1.5, -0.62), (4, 4.5, -0.55), (6, 7.5, -0.15)]
    {
        flick(&mut cracks, crag[corner], Point::new(x, y * height), 0.3, 0.4);
    }
    brush.picture.fill(cracks, theme.colours.ink.faded(0.7));
    let mut mouth = BezPath::new();
    arch(&mut mouth, Point::new(0.0, 0.8), Vec2::new(4.4, 0.0), 7.4, is_cave);
    brush.picture.fill(mouth, theme.colours.opening);
    if !is_cave {
        let frame =
            polyline(&[(-4.7, 0.8), (-4.3, -6.8), (4.3, -6.8), (4.7, 0.8)].map(Point::from));
        brush.picture.stroke(&frame, Stroke::round(theme.colours.ink, 2.0));
        brush.picture.stroke(&frame, Stroke::round(theme.shaded(theme.colours.wood, -0.4), 1.4));
    }
    let lean = Affine::translate((stop.at - stop.heading * 2.5).to_vec2())
        * Affine::rotate(stop.heading.turn_90().atan2());
    canvas.stand_drawing(2.0 * TILE, |picture, _| picture.group(brush.picture, lean, None));
    area.taken.push((stop.at, 6.0));
}
