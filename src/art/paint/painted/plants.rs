//! Trees, bushes, grass and stones. Each has its foot at the origin.

use std::f64::consts::TAU;

use kurbo::{BezPath, Ellipse, Point, Vec2};

use crate::art::geometry::polygon;
use crate::art::paint::brush::{Brush, Fill, flick};
use crate::art::paint::cloud;
use crate::scene::{Colour, Paint};

impl Brush<'_> {
    /// A mass of leaves, made of a few clumps that each catch the light.
    pub fn foliage(&mut self, at: Point, radii: Vec2, leaves: Colour) {
        let clumps =
            [(0.05, -0.42, 0.6), (-0.48, 0.05, 0.56), (0.48, 0.1, 0.55), (-0.02, 0.36, 0.58)];
        let clumps = clumps.map(|(x, y, size)| {
            let [dx, dy] = [(); 2].map(|()| self.rng.between(-0.12, 0.12));
            let centre = at + ((x + dx) * radii.x, (y + dy) * radii.y);
            (centre, radii * size * self.rng.between(0.88, 1.12), self.rng.clone())
        });
        let edge = Vec2::new(0.32, 0.32) * self.theme.line_width;
        let outline = clumps.iter().flat_map(|(centre, radii, rng)| {
            cloud(&mut rng.clone(), *centre + (0.08, 0.12), *radii + edge, 8)
        });
        let ink = self.theme.colours.ink.mixed(leaves, 0.2);
        self.picture.fill(outline.collect::<BezPath>(), ink);
        let mut sparks = BezPath::new();
        for (centre, size, mut rng) in clumps {
            let shade = 0.14 * ((centre.x - at.x) / radii.x + (centre.y - at.y) / radii.y);
            let sun = leaves.mixed(self.theme.colours.grass_light, 0.65 - 2.0 * shade);
            let tones =
                [sun, self.theme.shaded(leaves, shade), self.theme.shaded(leaves, shade + 0.5)];
            let paint = Paint::radial(centre - size * 0.42, size.x * 1.6, tones);
            self.fill(cloud(&mut rng, centre, size, 8), Fill::Graded(paint));
            for _ in 0..(size.x * 1.6) as usize {
                let leaf =
                    centre + (rng.between(-0.7, 0.4) * size.x, rng.between(-0.5, 0.6) * size.y);
                flick(&mut sparks, leaf, leaf + (1.0, rng.between(-0.4, 0.2)), 0.22, 0.28);
            }
        }
        self.picture.fill(sparks, ink.faded(0.45));
        let rim = (0..8).map(|step| Vec2::from_angle(f64::from(step) * TAU / 8.0) * 1.15);
        self.outlined.extend(rim.map(|way| at + (way.x * radii.x, way.y * radii.y)));
    }

    fn shadow(&mut self, radius: f64) {
        let cast = Ellipse::new((radius * 0.45, 0.1), (radius, radius * 0.42), 0.1);
        self.picture.fill(cast, self.theme.colours.shadow);
    }

    pub fn tree(&mut self, radii: Vec2, leaves: Colour) {
        self.shadow(radii.x);
        let trunk = [(-0.8, 0.2), (-0.4, -3.6), (0.5, -3.6), (0.8, 0.2)].map(Point::from);
        self.inked(&trunk, Fill::Flat(self.theme.colours.wood), 0.22);
        self.foliage(Point::new(0.0, -radii.y - 1.5), radii, leaves);
    }

    pub fn bush(&mut self, radius: f64, leaves: Colour) {
        self.shadow(radius);
        self.foliage(Point::new(0.0, -radius * 0.45), Vec2::new(radius, radius * 0.75), leaves);
    }

    pub fn tuft(&mut self, blades: usize, tall: f64, colour: Colour) {
        let mut path = BezPath::new();
        for blade in 0..blades {
            let x = (blade as f64 - (blades - 1) as f64 / 2.0) * 0.55;
            let foot = Point::new(x, self.rng.between(-0.25, 0.25));
            let tip =
                foot + (x * 0.6 + self.rng.between(-0.2, 0.5), -tall * self.rng.between(0.55, 1.1));
            flick(&mut path, foot, tip, -0.12 * x.signum(), 0.34);
        }
        self.picture.fill(path, colour);
    }

    /// Specks and short strokes, as from a nearly dry brush.
    pub fn spatter(&mut self, count: usize) {
        let mut path = BezPath::new();
        for _ in 0..count {
            let at = Point::new(self.rng.between(-2.4, 2.4), self.rng.between(-1.6, 1.6));
            let half = Vec2::from_angle(self.rng.between(-1.2, 0.6)) * self.rng.between(0.25, 0.75);
            flick(&mut path, at - half, at + half, -0.12, self.rng.between(0.25, 0.5));
        }
        self.picture.fill(path, self.theme.colours.tuft.faded(0.8));
    }

    /// A few setts, half sunk in the earth.
    pub fn cobbles(&mut self, count: usize) {
        let [mut tops, mut edges] = [(); 2].map(|()| BezPath::new());
        for step in 0..count {
            let at = (Vec2::from_angle(step as f64 * 2.4 + self.rng.between(0.0, 0.7))
                * (step as f64).sqrt()
                * 1.25)
                .to_point();
            let half = Vec2::new(self.rng.between(0.55, 0.9), self.rng.between(-0.15, 0.15));
            flick(&mut tops, at - half, at + half, -0.1, 0.8);
            flick(&mut edges, at - half, at + half, 0.4, 0.28);
        }
        self.picture.fill(tops, self.theme.colours.lane.faded(0.55));
        self.picture.fill(edges, self.theme.colours.cobble);
    }

    pub fn rock(&mut self, radius: f64) {
        self.shadow(radius);
        let corner = |step: u8| {
            let way = Vec2::from_angle(f64::from(step) * TAU / 7.0 - 1.3)
                * radius
                * self.rng.between(0.8, 1.1);
            Point::new(way.x, (way.y * 0.8).min(radius * 0.45) - radius * 0.35)
        };
        let ring: Vec<Point> = (0..7).map(corner).collect();
        let grey = self.theme.colours.stone.mixed(Colour::rgb(0xa8a8a4), 0.65);
        let tones = self.tones(grey, [-0.5, 0.0, 0.35]);
        self.inked(&ring, Fill::Graded(Paint::linear(ring[6], ring[2], tones)), 0.24);
        let facet = [&ring[..4], &[Point::new(0.15 * radius, -0.35 * radius)]].concat();
        self.picture.fill(polygon(&facet), self.theme.colours.shadow);
    }
}
