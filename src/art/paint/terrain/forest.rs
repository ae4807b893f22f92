//! A forest: a canopy with a ragged edge, and now and then a clearing.

use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, Point, Vec2};

use super::area::{Area, strewn};
use super::{cool, drawn, tinted};
use crate::art::TILE;
use crate::art::geometry::{depth, heading, polygon, walk};
use crate::art::layout::SpanKind;
use crate::art::paint::brush::{Brush, Fill, flick};
use crate::art::paint::{Canvas, cloud};
use crate::art::theme::{Style, Theme};
use crate::base::chance::Rng;
use crate::scene::{Colour, Noise, Paint, Picture, Stroke};

/// The radius at which a crown is drawn.
const CROWN: f64 = 6.5;
/// Among a terrain's tall pictures, the firs follow this many round crowns.
const BROADLEAVES: usize = 9;
const FIRS: usize = 4;
/// The crowns on the cut. They are smaller towards a corner, where the forest may be narrow.
const ON_THE_CUT: [(f64, f64, f64); 6] = [
    (5.0, 0.0, 0.36),
    (10.0, -0.6, 0.52),
    (17.0, 1.6, 0.76),
    (26.0, -3.2, 1.0),
    (35.2, 2.1, 0.92),
    (44.5, -3.6, 0.9),
];

type Pictures = Vec<Arc<Picture>>;

/// The colour of its floor, its trees, and a trunk and a stump.
pub fn prepare(theme: &Theme, chosen: Option<Colour>) -> (Colour, Pictures, Pictures) {
    let leaves = |number: usize| {
        let base = chosen.unwrap_or(theme.colours.leaves.get(number));
        let varied = cool(theme, base, [0.06, -0.06, 0.16, 0.0, -0.14][number % 5]);
        tinted(theme, varied, [0xc8b428, 0x1c7060][number % 2], [0.0, 0.1, 0.2][number % 3])
    };
    let needles = |number: usize| tinted(theme, cool(theme, leaves(number), 0.16), 0x14605a, 0.3);
    let crowns = (0..BROADLEAVES).map(|n| drawn(theme, n, |brush| crown(brush, leaves(n))));
    let firs = (0..FIRS).map(|n| drawn(theme, n, |brush| fir(brush, needles(n))));
    let floor = cool(theme, chosen.unwrap_or(theme.colours.hedge), 0.42);
    (floor, crowns.chain(firs).collect(), vec![drawn(theme, 0, trunk), drawn(theme, 0, stump)])
}

fn outline_colour(theme: &Theme, leaves: Colour) -> Colour {
    let painted = theme.style == Style::Painted;
    if painted { cool(theme, leaves.mixed(theme.colours.ink, 0.5), 0.5) } else { theme.colours.ink }
}

/// Its middle is at the origin.
fn crown(brush: &mut Brush, leaves: Colour) {
    let theme = brush.theme;
    let first = brush.rng.between(0.0, TAU);
    let mut lobes: Vec<(Point, f64)> = (0..6)
        .map(|step| {
            let way = Vec2::from_angle(
                first + f64::from(step) * TAU / 6.0 + brush.rng.between(-0.2, 0.2),
            );
            (
                (way * CROWN * brush.rng.between(0.48, 0.58)).to_point(),
                CROWN * brush.rng.between(0.38, 0.47),
            )
        })
        .collect();
    lobes.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    lobes.push((Point::new(-0.5, -0.7), CROWN * 0.52));
    let lobes: Vec<_> =
        lobes.into_iter().map(|(at, size)| (at, size, brush.rng.next_u64())).collect();
    let shape =
        |at: Point, size: f64, seed: u64| cloud(&mut Rng::new(seed), at, Vec2::new(size, size), 7);
    let (ink, edge) = (outline_colour(theme, leaves), 0.3 * theme.line_width);
    let all: BezPath = lobes
        .iter()
        .flat_map(|&(at, size, seed)| shape(at + (0.06, 0.1), size + edge, seed))
        .collect();
    brush.picture.fill(all, ink);
    let mut marks = BezPath::new();
    for (index, &(at, size, seed)) in lobes.iter().enumerate() {
        let shade =
            if index == 6 { -0.12 } else { 0.06 + 0.2 * (0.6 * at.x + 0.8 * at.y) / (CROWN * 0.5) };
        let tone = cool(theme, leaves, shade.max(-0.06));
        let sun = tinted(theme, tone, 0xdcec6c, (0.36 - 0.7 * shade).max(0.08));
        let paint = Paint::radial(
            at - (size * 0.35, size * 0.45),
            size * 1.6,
            [sun, tone, cool(theme, tone, 0.42)],
        );
        brush.fill(shape(at, size, seed), Fill::Graded(paint));
        if theme.style == Style::Flat && shade < 0.0 {
            brush.picture.fill(
                shape(at - (size * 0.2, size * 0.25), size * 0.55, seed),
                theme.shaded(tone, -0.2),
            );
        }
        for _ in 0..if theme.style == Style::Flat { 1 } else { 3 } {
            let leaf =
                at + (brush.rng.between(-0.7, 0.3) * size, brush.rng.between(-0.3, 0.6) * size);
            flick(&mut marks, leaf, leaf + (1.2, brush.rng.between(-0.4, 0.2)), 0.28, 0.26);
        }
    }
    brush.picture.fill(marks, ink.faded(0.5));
}

/// Four tiers of boughs, lit from the left. Its middle is at the origin.
fn fir(brush: &mut Brush, needles: Colour) {
    let theme = brush.theme;
    let ink = Stroke::round(outline_colour(theme, needles), 0.3 * theme.line_width);
    for (half, foot, tip) in
        [(5.6, 5.6, -1.6), (4.6, 2.5, -4.0), (3.4, -0.7, -6.0), (2.1, -3.6, -7.8)]
    {
        let tip = Point::new(brush.rng.between(-0.2, 0.2), tip);
        let hem: Vec<Point> = (0..=8)
            .map(|step| {
                let across = 1.0 - f64::from(step) / 4.0;
                let notch = if step % 2 == 1 { brush.rng.between(0.7, 1.2) } else { 0.0 };
                Point::new(half * across, foot + 1.2 * (0.6 - across * across) - notch)
            })
            .collect();
        let waist = |way: f64| Point::new(way * half * 0.42, (foot + tip.y) / 2.0);
        let ring = [&[tip, waist(1.0)], &hem[..], &[waist(-1.0)]].concat();
        let tones = [tinted(theme, needles, 0xc8e478, 0.4), needles, cool(theme, needles, 0.4)];
        let paint = Paint::linear(Point::new(-half * 0.8, 0.0), Point::new(half * 0.8, 0.0), tones);
        brush.fill(polygon(&ring), Fill::Graded(paint));
        brush.picture.fill(polygon(&ring[..6]), cool(theme, needles, 0.45).faded(0.45));
        brush.picture.stroke(polygon(&ring), ink);
    }
}

/// It goes under a crown at the origin.
fn trunk(brush: &mut Brush) {
    let colours = &brush.theme.colours;
    brush.picture.fill(Ellipse::new((1.8, 7.6), (5.4, 2.2), 0.0), colours.shadow);
    let bole = [(-1.2, 8.6), (-0.6, 7.2), (-0.6, 3.0), (0.6, 3.0), (0.6, 7.2), (1.2, 8.6)];
    brush.inked(&bole.map(Point::from), Fill::Flat(colours.wood), 0.22);
}

fn stump(brush: &mut Brush) {
    let theme = brush.theme;
    let bole = [(-1.7, 1.3), (-1.1, -0.7), (1.1, -0.7), (1.7, 1.3), (0.0, 1.6)];
    brush.inked(&bole.map(Point::from), Fill::Flat(theme.colours.wood), 0.2);
    brush.picture.draw(
        Ellipse::new((0.0, -0.7), (1.15, 0.65), 0.0),
        Some(theme.colours.lane),
        theme.ink(0.2),
    );
}

struct Canopy {
    /// The middle and the radius of each crown.
    crowns: Vec<(Point, f64)>,
    /// Firs grow where this is high.
    stands: Noise,
}

pub fn trees<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    clearings(canvas, area);
    let mut canopy = Canopy { crowns: Vec::new(), stands: Noise::new(4, &mut canvas.rng) };
    for (index, placing) in area.across_the_cut(&ON_THE_CUT) {
        canvas.set_down(&area.terrain.tall[index], placing, -TILE);
        canopy.crowns.push((placing * Point::ZERO, ON_THE_CUT[index].2 * CROWN));
    }
    for at in overhead(canvas, area) {
        canopy.plant(canvas, area, at, CROWN.min(depth(at) - 0.8), 8.0);
    }
    for (number, edge) in area.edges.iter().enumerate() {
        for (on_edge, along) in walk(edge, 1.5) {
            canvas.shadows.push((
                on_edge + (1.5, 2.5),
                4.0 + (depth(on_edge) * 0.4).clamp(0.0, 7.0),
                0.95,
            ));
            let radius = canvas.rng.between(3.6, 6.4).min(0.6 + depth(on_edge).abs() * 0.36);
            // It overhangs the field, but leaves that open where it is narrow.
            let overhang =
                (canvas.rng.between(0.35, 0.85) * radius).min(area.across(number, on_edge) * 0.2);
            let at = on_edge + along.turn_90() * (radius - overhang);
            if radius > 1.7 && canopy.has_room(area, at, radius, 0.62) {
                canopy.plant(canvas, area, at, radius, 0.0);
            }
        }
    }
    for (step, sizes, spacing) in
        [(4.0, (5.8, 7.6), 0.72), (2.6, (4.2, 5.2), 0.68), (2.2, (2.8, 3.4), 0.76)]
    {
        for at in strewn(step, &mut canvas.rng) {
            let radius = canvas.rng.between(sizes.0, sizes.1);
            if area.holds(at)
                && canopy.has_room(area, at, radius, spacing)
                && area.inland(at) > radius * 0.75
            {
                canopy.plant(canvas, area, at, radius, 0.0);
            }
        }
    }
}

impl Canopy {
    /// Only the crowns that a neighbour draws too may cross the cut.
    fn has_room(&self, area: &Area, at: Point, radius: f64, spacing: f64) -> bool {
        depth(at).abs() > radius + 0.6
            && self.crowns.iter().all(|&(other, size)| {
                other.distance_squared(at) > ((radius + size) * spacing).powi(2)
            })
            && area.free(at) > radius * 0.75
    }

    /// `lift` brings it before its neighbours.
    fn plant<M>(&mut self, canvas: &mut Canvas<M>, area: &Area, at: Point, radius: f64, lift: f64) {
        let stand =
            self.stands.at(at.x / TILE + 1.0, at.y / TILE + 1.0) + canvas.rng.between(-0.5, 0.5);
        let is_fir =
            stand > 0.25 && lift == 0.0 && radius > 4.0 && depth(at).abs() > radius * 1.3 + 0.5;
        let (crowns, firs) = area.terrain.tall.split_at(BROADLEAVES);
        let tree = canvas.one_of(if is_fir { firs } else { crowns });
        let placing = Affine::translate(at.to_vec2()) * Affine::scale(radius / CROWN);
        let foot = at + (0.0, radius * 1.35);
        if lift == 0.0
            && depth(foot) > 4.0
            && area.free(foot) > 0.5
            && area.inland(foot).min(area.free(foot)) < 3.0
            && area.entries().iter().all(|(stop, _)| stop.at.distance(foot) > 16.0)
        {
            canvas.set_down(&area.terrain.low[0], placing, at.y);
        }
        canvas.set_down(tree, placing, at.y + lift + if is_fir { 3.0 } else { 0.0 });
        canvas.room.take_near(at, radius, 8.0);
        self.crowns.push((at, radius));
    }
}

/// Where crowns close over a route: at its end, or in the middle of a ride.
fn overhead<M>(canvas: &Canvas<M>, area: &Area) -> Vec<Point> {
    let sketch = &canvas.layout.sketch;
    let mut places = Vec::new();
    for (stop, route) in area.entries() {
        let end = route
            .line
            .last()
            .copied()
            .filter(|end| end.distance(stop.at) < 12.0)
            .unwrap_or(stop.at);
        places.extend(
            [-4.0, 4.0].map(|aside| end + stop.heading * 1.5 + stop.heading.turn_90() * aside),
        );
    }
    for ride in sketch.spans.iter().filter(|span| span.kind == SpanKind::Ride) {
        let (middle, along) =
            (ride.ends[0].midpoint(ride.ends[1]), heading(ride.ends[0], ride.ends[1]));
        let arch = [(-2.5, -4.0), (2.5, 4.0)];
        places.extend(arch.map(|(ahead, aside)| middle + along * ahead + along.turn_90() * aside));
    }
    places
}

/// One round each symbol, and perhaps a small one with stumps, which nobody takes for a field.
fn clearings<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    let theme = canvas.theme;
    area.taken.iter_mut().for_each(|(_, radius)| *radius += 1.8);
    let felled = canvas.anywhere();
    let is_felled = depth(felled) > 20.0 && area.inland(felled).min(area.free(felled)) > 17.0;
    area.taken.extend(is_felled.then_some((felled, 6.5)));
    let turf = tinted(theme, theme.shaded(theme.colours.grass, -0.4), 0xd8ec80, 0.5);
    for &(at, radius) in area.taken.iter().filter(|&&(at, _)| area.holds(at)) {
        let radius = (radius + 3.0).min(depth(at) - 2.0).min(area.inland(at) - 1.0);
        let glade = canvas.blob(at, radius, 0.1);
        let paint = Paint::radial(
            at,
            radius,
            [theme.shaded(turf, -0.3), turf, turf.mixed(area.terrain.colour, 0.6)],
        );
        if canvas.is_painted() {
            canvas.ground.wash(glade, paint)
        } else {
            canvas.ground.fill(glade, turf)
        }
    }
    for step in [(-2.6, -1.8), (2.8, -0.4), (-0.6, 2.6)].into_iter().filter(|_| is_felled) {
        canvas.ground.place(&area.terrain.low[1], Affine::translate((felled + step).to_vec2()));
    }
}
