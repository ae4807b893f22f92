//! City walls. Each is seen from its field, and rises towards its city, so that it shows its face
//! however the tile is turned.

use kurbo::{BezPath, Point, Vec2};

use super::ground::Light;
use super::solids::crenellated;
use super::{Canvas, is_inside_the_cut, layer, upright};
use crate::art::TILE;
use crate::art::geometry::{
    crossing, depth, distance, evenly, heading, polygon, polyline, relaxed, segments,
};
use crate::art::layout::{SpanKind, StopKind};
use crate::art::paint::brush::{Brush, Fill, Wobble};
use crate::art::paint::wall_with_bleed;

/// To the top of the parapet, where there is room.
const HEIGHT: f64 = 8.2;
/// The share of its height by which a wall's foot lies outside its line.
const FOOT: f64 = 0.4;
const STEP: f64 = 2.0;

/// The way that a wall faces into its city, taken over its whole length.
pub fn inwards(wall: &[Point]) -> Vec2 {
    heading(wall[0], wall[wall.len() - 1]).turn_90()
}

/// A wall's face, measured along its line.
struct Face {
    line: Vec<Point>,
    ups: Vec<Vec2>,
    /// The share of [`HEIGHT`] that it has at each point.
    scales: Vec<f64>,
}

impl Face {
    fn new(canvas: &Canvas, wall: &[Point]) -> Self {
        let is_ring = wall.first() == wall.last();
        let line = evenly(&polyline(&wall_with_bleed(wall)), STEP);
        let up = |index: usize| {
            let ahead =
                heading(line[index.saturating_sub(2)], line[(index + 2).min(line.len() - 1)]);
            let lean = if is_ring { 0.0 } else { (depth(line[index]) / 14.0).clamp(0.0, 1.0) };
            (ahead.turn_90() + inwards(wall) * lean * 0.9).normalize()
        };
        let ups: Vec<Vec2> = (0..line.len()).map(up).collect();
        // Where there is much wall it is lower, or it would hide what it encloses.
        let all_walls: f64 =
            canvas.layout.sketch.city_walls().flat_map(segments).map(|s| s.length()).sum();
        let tallest = (1.0 - (all_walls - 170.0) / 430.0).clamp(0.52, 1.0);
        let scale = |(&at, &up): (&Point, &Vec2)| {
            let to_cut = |from: f64, way: f64| {
                if way > 0.0 { (TILE - from) / way } else { from / way.abs() }
            };
            let behind = to_cut(at.x, up.x).min(to_cut(at.y, up.y)).max(0.0);
            let others = canvas.layout.sketch.walls().filter(|&other| other != wall);
            let facing = others.filter_map(|other| crossing(&[at, at + up * 30.0], other));
            let behind = facing.fold(behind, |least, (hit, _)| least.min(hit.distance(at) * 0.45));
            if is_ring {
                0.42
            } else if depth(at) < 0.0 {
                0.36
            } else {
                (0.33 + behind * 0.042).min(tallest)
            }
        };
        let scales = relaxed(line.iter().zip(&ups).map(scale).collect(), 3);
        Self { line, ups, scales }
    }

    fn length(&self) -> f64 {
        (self.line.len() - 1) as f64 * STEP
    }

    /// The point on the line, the way up and the scale.
    fn section(&self, along: f64) -> (Point, Vec2, f64) {
        let index = ((along / STEP) as usize).min(self.line.len() - 2);
        let share = along / STEP - index as f64;
        let scale = self.scales[index] + (self.scales[index + 1] - self.scales[index]) * share;
        (
            self.line[index].lerp(self.line[index + 1], share),
            self.ups[index].lerp(self.ups[index + 1], share),
            scale,
        )
    }

    fn at(&self, along: f64, height: f64) -> Point {
        let (at, up, scale) = self.section(along);
        at + up * (height - HEIGHT * FOOT) * scale
    }

    /// Points from one place to another, each at its `height`.
    fn course(&self, from: f64, to: f64, height: impl Fn(f64) -> f64) -> Vec<Point> {
        let steps = ((to - from).abs() / 3.0).ceil().max(1.0) as usize;
        let places = (0..=steps).map(|step| from + (to - from) * step as f64 / steps as f64);
        places.map(|along| self.at(along, height(along))).collect()
    }

    fn band(
        &self,
        (from, to): (f64, f64),
        low: impl Fn(f64) -> f64,
        high: impl Fn(f64) -> f64,
    ) -> Vec<Point> {
        [self.course(from, to, low), self.course(to, from, high)].concat()
    }
}

pub fn walls(canvas: &mut Canvas, light: &mut Light) {
    for wall in canvas.layout.sketch.city_walls() {
        let face = Face::new(canvas, wall);
        let towers = if wall.first() == wall.last() {
            corner_towers(canvas, light, wall);
            Vec::new()
        } else {
            towers(canvas, light, &face)
        };
        let mut brush = Brush::new(canvas.theme, canvas.rng.next_u64());
        masonry(&mut brush, &face, &towers);
        canvas.standing.push((layer::WALLS, brush.picture.items));
        for ((&at, &up), &scale) in face.line.iter().zip(&face.ups).zip(&face.scales) {
            light.pool(at - up * 2.5 * scale, 1.0 + 9.0 * scale, 0.3 + 0.75 * scale);
            light.pool(at + up * 6.0 * scale, 2.0 + 9.0 * scale, 0.85);
        }
        for along in (0..(face.length() / 6.0) as usize).map(|step| step as f64 * 6.0) {
            let (at, up, scale) = face.section(along);
            canvas.room.take_near(at + up * 1.5 * scale, 5.0 * scale, 6.0);
        }
    }
}

fn masonry(brush: &mut Brush, face: &Face, towers: &[f64]) {
    let (theme, length) = (brush.theme, face.length());
    let (stone, whole) = (theme.colours.stone, (0.0, length));
    let [foot, damp, stain] = [14.0, 17.0, 11.0].map(|length| Wobble::new(length, &mut brush.rng));
    let foot = |along: f64| 0.3 * foot.at(along);

    let walk = face.band(whole, |_| HEIGHT - 1.0, |_| HEIGHT + 0.9);
    brush.picture.fill(polygon(&walk), theme.shaded(stone, 0.8));
    let teeth = crenellated(length, HEIGHT)
        .into_iter()
        .map(|point| face.at(point.x, HEIGHT + (-point.y - HEIGHT) * 1.4));
    let ring: Vec<Point> = teeth.chain(face.course(length, 0.0, foot)).collect();
    brush.inked(&ring, Fill::Flat(theme.shaded(stone, -0.04)), 0.3);
    let sunlit = face.band(whole, |along| 5.6 + stain.at(along), |_| HEIGHT);
    brush.picture.fill(polygon(&sunlit), theme.shaded(stone, -0.5).faded(0.4));
    let shade = theme.shaded(stone, 0.75);
    for (top, wobble) in [(3.6, stain), (1.9, damp), (0.9, stain)] {
        let band = face.band(whole, foot, |along| top * (1.0 + 0.5 * wobble.at(along)));
        brush.picture.fill(polygon(&band), shade.faded(0.17));
    }
    brush.stonework(stone, length, HEIGHT - 0.6, |along, height| face.at(along, height));
    for _ in 0..(length / 40.0) as usize {
        let from = brush.rng.between(0.0, length - 10.0);
        brush.weather(stone, 10.0, HEIGHT, 0.25, |along, height| face.at(from + along, height));
    }
    let line = face.band(
        whole,
        |along| foot(along) - 0.65 - 0.4 * damp.at(along),
        |along| foot(along) + 0.05,
    );
    brush.picture.fill(polygon(&line), theme.colours.ink);

    // Seen from the field the line runs from left to right, so shadows fall further along it.
    for reach in [6.2, 8.0] {
        let cast = towers.iter().flat_map(|&along| {
            polygon(&face.band((along, (along + reach).min(length)), foot, |_| HEIGHT))
        });
        brush.picture.fill(cast.collect::<BezPath>(), shade.faded(0.27));
    }
    let posts = [&[12.0], towers, &[length - 12.0]].concat();
    for (index, pair) in posts.windows(2).enumerate() {
        let (from, to) = (pair[0], pair[1]);
        let between_towers = index > 0 && index + 2 < posts.len();
        if between_towers && to - from < 23.0 && brush.rng.chance(0.4) {
            gallery(brush, face, (from, to));
        } else if to - from > 22.0 && face.section(to).2 > 0.7 && brush.rng.chance(0.6) {
            let count = ((to - from) / 16.0) as usize;
            for step in 1..=count {
                buttress(brush, face, from + (to - from) * step as f64 / (count + 1) as f64);
            }
        }
    }
}

/// A roof over the wall's walk.
fn gallery(brush: &mut Brush, face: &Face, stretch: (f64, f64)) {
    let colour = brush.theme.colours.tower_roofs.get(0);
    let (eaves, ridge) = (HEIGHT - 1.0, HEIGHT + 3.0);
    brush
        .picture
        .fill(polygon(&face.band(stretch, |_| eaves - 1.3, |_| eaves)), brush.theme.colours.shadow);
    brush.inked(&face.band(stretch, |_| eaves, |_| ridge), Fill::Flat(colour), 0.3);
    let lit = polygon(&face.band(stretch, |_| ridge - 1.4, |_| ridge));
    brush.picture.fill(lit, brush.theme.shaded(colour, -0.22));
    brush.tiling(colour, ridge - eaves, |along, up| {
        face.at(stretch.0 + (stretch.1 - stretch.0) * along, eaves + (ridge - eaves) * up)
    });
}

fn buttress(brush: &mut Brush, face: &Face, along: f64) {
    if depth(face.section(along).0) < 8.0 {
        return;
    }
    let stone = brush.theme.colours.stone;
    let ring = |corners: [(f64, f64); 4]| corners.map(|(x, z)| face.at(along + x, z));
    let flank = ring([(0.9, -1.2), (0.6, 6.0), (1.1, 6.0), (2.2, -0.1)]);
    brush.picture.fill(polygon(&flank), brush.theme.shaded(stone, 0.5));
    let front = ring([(-1.0, -1.2), (-0.6, 6.0), (0.6, 6.0), (0.9, -1.2)]);
    brush.inked(&front, Fill::Flat(brush.theme.shaded(stone, -0.2)), 0.2);
}

/// A wall that is a ring has no field to be seen from, so its towers stand north up.
fn corner_towers(canvas: &mut Canvas, light: &mut Light, ring: &[Point]) {
    let is_a_town = segments(ring).map(|side| side.length()).sum::<f64>() > 2.0 * TILE;
    let designs = canvas.motifs.towers[2..].iter().cycle();
    for (&corner, tower) in ring.iter().skip(1).zip(designs).filter(|_| is_a_town) {
        if canvas.stand_in_shade(light, tower, corner + (0.0, 3.0), 0.72) {
            canvas.take(corner, 4.0);
        }
    }
}

/// Stands towers along a wall, and says where.
fn towers(canvas: &mut Canvas, light: &mut Light, face: &Face) -> Vec<f64> {
    let (layout, motifs) = (canvas.layout, canvas.motifs);
    let is_clear = |at: Point| {
        let mut stops = layout.sketch.stops.iter();
        let mut spans = layout.sketch.spans.iter().filter(|span| span.kind != SpanKind::Tunnel);
        stops.all(|stop| {
            stop.at.distance(at)
                > if stop.kind == StopKind::Gate { 21.0 } else { stop.radius + 6.0 }
        }) && spans.all(|span| distance(&span.ends, at) > 13.0)
    };
    let mut places = Vec::new();
    let mut along = 30.0 + canvas.rng.between(0.0, 10.0);
    let mut last = usize::MAX;
    while along < face.length() - 25.0 {
        let (at, up, scale) = face.section(along);
        let first = canvas.rng.below(motifs.towers.len() - 2);
        let placing = upright(face.at(along, -0.2), up.normalize(), 0.25 + 0.7 * scale);
        let fits = |&design: &usize| {
            let tower = &motifs.towers[design];
            let top = placing * Point::new(0.0, -tower.height);
            let mut marks = layout.plots.marks.iter().flatten();
            design != last
                && is_inside_the_cut(tower, placing)
                && layout.feature_at(top + up * 5.0) == layout.feature_at(at)
                && marks.all(|plot| distance(&[at, top], plot.at) > plot.radius + 1.0)
        };
        let designs = (first..motifs.towers.len())
            .filter(|_| scale > 0.5 && depth(at) > 13.0 && is_clear(at));
        match designs.into_iter().find(fits) {
            Some(design) => {
                canvas.raise(&motifs.towers[design], placing, layer::TOWERS);
                light.shade(&motifs.towers[design], placing);
                canvas.take(at, 5.0);
                places.push(along);
                last = design;
                along += canvas.rng.between(18.0, 30.0) / scale.sqrt();
            }
            None => along += STEP,
        }
    }
    places
}
