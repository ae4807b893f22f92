//! Lines that swell, thin and wander. They are filled shapes, since a stroke has one width.

use std::f64::consts::TAU;

use kurbo::{BezPath, Point, Shape, Vec2};

use crate::art::geometry::{heading, shifted_by};
use crate::art::theme::{Style, Theme};
use crate::base::chance::Rng;
use crate::scene::{Colour, Paint, Picture, Stroke};

/// A hairline. At 300 dpi it is one pixel, which rasterisers draw much faster than more.
pub const HAIR: f64 = 0.185;

/// An irregular swell from about -1 to 1 along a line.
#[derive(Clone, Copy)]
pub struct Wobble([(f64, f64); 3]);

impl Wobble {
    /// Its swells are about `length` apart.
    pub fn new(length: f64, rng: &mut Rng) -> Self {
        Self(
            [1.0, 0.53, 0.23].map(|share| {
                (TAU / (length * share * rng.between(0.8, 1.25)), rng.between(0.0, TAU))
            }),
        )
    }

    pub fn at(&self, along: f64) -> f64 {
        let [a, b, c] = self.0.map(|(rate, phase)| (along * rate + phase).sin());
        0.55 * a + 0.35 * b + 0.22 * c
    }
}

/// The ring round a line. `reach` gives its half-width at a point, on the right (0) or left (1).
pub fn ribbon(line: &[Point], reach: impl Fn(usize, usize) -> f64) -> Vec<Point> {
    let mut ring = shifted_by(line, |index| -reach(index, 1).max(0.0));
    ring.extend(shifted_by(line, |index| reach(index, 0).max(0.0)).into_iter().rev());
    ring
}

/// Adds one stroke of a pointed brush, bowed to the right by `bow`.
pub fn flick(path: &mut BezPath, from: Point, to: Point, bow: f64, width: f64) {
    let (middle, right) = (from.midpoint(to), heading(from, to).turn_90());
    path.move_to(from);
    path.quad_to(middle + right * 2.0 * (bow + width / 2.0), to);
    path.quad_to(middle + right * 2.0 * (bow - width / 2.0), from);
}

pub enum Fill {
    Flat(Colour),
    Graded(Paint),
}

/// Draws one motif, or one part of a tile.
pub struct Brush<'a> {
    pub theme: &'a Theme,
    pub rng: Rng,
    pub picture: Picture,
    /// The points of all that it has outlined.
    pub outlined: Vec<Point>,
}

impl<'a> Brush<'a> {
    pub fn new(theme: &'a Theme, seed: u64) -> Self {
        // The size sets how finely a back end keeps the coordinates.
        let picture = Picture::new(30.0, 30.0);
        Self { theme, rng: Rng::new(seed), picture, outlined: Vec::new() }
    }

    pub fn tones(&self, colour: Colour, amounts: [f64; 3]) -> [Colour; 3] {
        amounts.map(|amount| self.theme.shaded(colour, amount))
    }

    /// Fills a polygon whose long sides bow a little, over an outline that is heavier on the side
    /// away from the light.
    pub fn inked(&mut self, ring: &[Point], fill: Fill, weight: f64) {
        let count = ring.len();
        let next = |index: usize| ring[(index + 1) % count];
        let area: f64 = (0..count).map(|i| ring[i].to_vec2().cross(next(i).to_vec2())).sum();
        let outward = |index: usize| heading(ring[index], next(index)).turn_90() * -area.signum();
        let mut edge = Vec::with_capacity(count);
        let mut bows = Vec::with_capacity(count);
        for (index, &corner) in ring.iter().enumerate() {
            let (before, after) = (outward((index + count - 1) % count), outward(index));
            let mitre = (before + after) / (1.0 + before.dot(after)).max(0.55);
            let swell = self.rng.between(0.7, 1.25) + 0.25 * mitre.dot(Vec2::new(0.6, 0.8));
            edge.push(corner + mitre * swell * weight * self.theme.line_width);
            let length = corner.distance(next(index));
            bows.push(
                (length > 3.5).then(|| after * length.min(12.0) * self.rng.between(-0.05, 0.015)),
            );
        }
        let bowed = |points: &[Point]| {
            let mut path = BezPath::new();
            path.move_to(points[0]);
            for (index, bow) in bows.iter().enumerate() {
                let to = points[(index + 1) % count];
                match *bow {
                    Some(bow) => path.quad_to(points[index].midpoint(to) + bow, to),
                    None => path.line_to(to),
                }
            }
            path.close_path();
            path
        };
        self.picture.fill(bowed(&edge), self.theme.colours.ink);
        self.fill(bowed(ring), fill);
        self.outlined.extend(edge);
    }

    pub fn fill(&mut self, shape: impl Shape, fill: Fill) {
        match fill {
            Fill::Flat(colour) => self.picture.fill(shape, colour),
            Fill::Graded(Paint::Gradient(gradient)) if self.theme.style == Style::Flat => {
                self.picture.fill(shape, gradient.colours[1]);
            }
            Fill::Graded(paint) => self.picture.wash(shape, paint),
        }
    }

    pub fn hairlines(&mut self, lines: BezPath, strength: f64) {
        self.picture.stroke(lines, Stroke::butt(self.theme.colours.ink.faded(strength), HAIR));
    }
}
