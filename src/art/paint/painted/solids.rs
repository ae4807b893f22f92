//! The blocks and turrets that buildings are made of, seen from above and in front, and lit from
//! the left. Plans have y towards the viewer.

use std::f64::consts::PI;

use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape, Vec2};

use crate::art::geometry::{polygon, polyline};
use crate::art::paint::arch;
use crate::art::paint::brush::{Brush, Fill, flick};
use crate::scene::{Colour, Paint};

/// How much of a plan's depth shows.
const FORESHORTENING: f64 = 0.6;
const OUTLINE: f64 = 0.31;
const EAVES: f64 = 0.65;

pub fn seen(plan: Point, height: f64) -> Point {
    Point::new(plan.x, plan.y * FORESHORTENING - height)
}

/// How far into shade a surface is that faces this way on the plan.
fn shade_facing(normal: Vec2) -> f64 {
    0.12 + 0.46 * normal.x - 0.08 * normal.y
}

#[derive(Clone, Copy, PartialEq)]
pub enum Front {
    Plaster,
    Timber,
    Stone,
    /// Tall windows between buttresses.
    Church,
    /// Openings for bells, high up.
    Belfry,
    Arcade,
    /// One wide arch in the long wall.
    Gateway,
}

#[derive(Clone, Copy)]
pub enum Top {
    /// Its colour, its rise, and how far the ridge stops short of each end: 0 gives gables.
    Roof(Colour, f64, f64),
    Battlements,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub at: Point,
    /// The direction of the ridge.
    pub along: Vec2,
    /// Length, width and height.
    pub size: [f64; 3],
    pub walls: Colour,
    pub front: Front,
    pub top: Top,
}

#[derive(Clone, Copy)]
pub struct Turret {
    pub at: Point,
    pub radius: f64,
    pub height: f64,
    pub top: Top,
}

impl Block {
    /// The footprint, clockwise. Sides 0 and 2 are the long ones.
    fn corners(&self, overhang: f64) -> [Point; 4] {
        let along = self.along * (self.size[0] / 2.0 + overhang * 0.7);
        let across = self.along.turn_90() * (self.size[1] / 2.0 + overhang);
        [-along - across, along - across, along + across, across - along].map(|way| self.at + way)
    }

    fn normal(&self, side: usize) -> Vec2 {
        (0..(side + 3) % 4).fold(self.along, |normal, _| normal.turn_90())
    }

    /// A point on the ridge, or anywhere else above the plan.
    pub fn above(&self, along: f64, across: f64, height: f64) -> Point {
        seen(self.at + self.along * along + self.along.turn_90() * across, height)
    }
}

impl Brush<'_> {
    pub fn block(&mut self, block: &Block) {
        let (corners, height) = (block.corners(0.0), block.size[2]);
        let reach = Vec2::new(0.3 * height.min(11.0) + 0.8, 0.6);
        let cast = (0..4).flat_map(|side| {
            let cast = if block.normal(side).dot(reach) > 0.0 { reach } else { Vec2::ZERO };
            [side, (side + 1) % 4].map(|corner| seen(corners[corner] + cast, 0.0))
        });
        self.picture.fill(polygon(&cast.collect::<Vec<_>>()), self.theme.colours.shadow);
        if let Top::Battlements = block.top {
            self.platform(block);
        }
        for side in (0..4).filter(|&side| block.normal(side).y > 0.06) {
            self.wall(block, side);
        }
        if let Top::Roof(colour, rise, hip) = block.top {
            self.roof(block, colour, rise, hip);
        }
    }

    /// From a wall's own units, with x from its left and y down from its foot. Also its length.
    fn face(block: &Block, side: usize) -> (Affine, f64) {
        let corners = block.corners(0.0);
        let (left, right) = (corners[(side + 1) % 4], corners[side]);
        let (length, foot) = (left.distance(right), seen(left, 0.0));
        let along = (seen(right, 0.0) - foot) / length;
        (Affine::new([along.x, along.y, 0.0, 1.0, foot.x, foot.y]), length)
    }

    fn platform(&mut self, block: &Block) {
        let height = block.size[2];
        for side in (0..4).filter(|&side| block.normal(side).y <= 0.06) {
            let (face, length) = Self::face(block, side);
            let mut ring = vec![Point::new(length, 1.5 - height), Point::new(0.0, 1.5 - height)];
            ring.extend(crenellated(length, height));
            let ring: Vec<Point> = ring.into_iter().map(|point| face * point).collect();
            self.inked(&ring, Fill::Flat(self.theme.shaded(block.walls, 0.05)), OUTLINE);
        }
        let floor = block.corners(0.0).map(|corner| seen(corner, height - 1.4));
        self.inked(&floor, Fill::Flat(self.theme.shaded(block.walls, 0.62)), 0.15);
    }

    fn wall(&mut self, block: &Block, side: usize) {
        let ((face, length), height) = (Self::face(block, side), block.size[2]);
        let mut ring = vec![Point::new(length, 0.0), Point::ZERO];
        let mut gable = 0.0;
        match block.top {
            Top::Battlements => ring.extend(crenellated(length, height)),
            Top::Roof(_, rise, hip) => {
                ring.push(Point::new(0.0, -height));
                if side % 2 == 1 && hip == 0.0 {
                    gable = rise;
                    ring.push(Point::new(length / 2.0, -height - rise));
                }
                ring.push(Point::new(length, -height));
            }
        }
        let ring: Vec<Point> = ring.into_iter().map(|point| face * point).collect();
        let shade = shade_facing(block.normal(side));
        let eaves = if gable == 0.0 && matches!(block.top, Top::Roof(..)) { 0.26 } else { -0.1 };
        let tones = self.tones(block.walls, [shade + eaves, shade - 0.04, shade + 0.16]);
        let top = face * Point::new(length / 2.0, -height - gable);
        let down = (face * Point::new(1.0, 0.0) - face * Point::ZERO).normalize().turn_90();
        let foot = top + down * down.y * (height + gable);
        self.inked(&ring, Fill::Graded(Paint::linear(top, foot, tones)), OUTLINE);
        if block.normal(side).y > 0.25 {
            self.dress(block, face, [length, height, gable], side);
        }
    }

    /// Doors, windows, timbers and joints.
    fn dress(&mut self, block: &Block, face: Affine, size: [f64; 3], side: usize) {
        let (is_long, normal) = (side.is_multiple_of(2), block.normal(side));
        let [length, height, gable] = size;
        let (mut dark, mut timber) = (BezPath::new(), BezPath::new());
        let places = |spacing: f64| {
            let count = (length / spacing).max(1.0) as usize;
            (0..count).map(move |index| (index, length * (index as f64 + 0.5) / count as f64))
        };
        let mut opening = |x: f64, sill: f64, width: f64, tall: f64, rounded: bool| {
            arch(&mut dark, Point::new(x, -sill), Vec2::new(width / 2.0, 0.0), tall, rounded);
        };
        match block.front {
            Front::Plaster | Front::Timber => {
                let door = self.rng.below(3);
                for (index, x) in places(3.0) {
                    if index == door {
                        opening(x, 0.0, 1.6, 2.9, true);
                    } else if self.rng.chance(0.85) {
                        opening(x, 1.5, 1.05, 1.35, false);
                    }
                    if height > 6.2 {
                        opening(x, height - 2.5, 1.05, 1.35, false);
                    }
                }
                if gable > 0.0 {
                    opening(length / 2.0, height + 0.6, 1.0, 1.5, true);
                }
            }
            Front::Stone => {
                places(4.6).for_each(|(_, x)| opening(x, height * 0.55, 0.95, 2.3, true))
            }
            Front::Church if is_long => {
                places(6.2).for_each(|(_, x)| opening(x, height * 0.34, 2.0, height * 0.42, true));
            }
            Front::Church => {
                opening(length / 2.0, 0.0, 4.0, 6.0, true);
                dark.extend(
                    Ellipse::new((length / 2.0, -height - 0.3), (1.7, 1.6), 0.0)
                        .path_elements(0.05),
                );
            }
            Front::Belfry => {
                places(3.2).for_each(|(_, x)| opening(x, height - 5.4, 1.6, 3.8, true));
                opening(length / 2.0, height * 0.36, 0.9, 2.4, true);
                timber
                    .extend(Rect::new(0.0, 6.3 - height, length, 6.6 - height).path_elements(0.1));
            }
            Front::Arcade => places(3.2).for_each(|(_, x)| opening(x, 0.0, 2.1, 3.5, true)),
            Front::Gateway if is_long => opening(length / 2.0, -0.3, 6.4, 6.8, true),
            Front::Gateway => {}
        }
        if block.front == Front::Timber {
            let storey = if height > 6.2 { 3.5 } else { height };
            let mut beam =
                |a: (f64, f64), b: (f64, f64)| flick(&mut timber, a.into(), b.into(), 0.0, 0.5);
            beam((0.0, -storey), (length, -storey));
            let half_bay = length / places(3.0).count() as f64 / 2.0;
            for (_, x) in places(3.0).skip(1) {
                beam(
                    (x - half_bay, if height > 6.2 { -storey } else { 0.0 }),
                    (x - half_bay, -height),
                );
            }
            if gable > 0.0 {
                beam((0.0, -height), (length, -height));
                beam((length * 0.36, -height), (length * 0.24, -height - gable * 0.48));
                beam((length * 0.64, -height), (length * 0.76, -height - gable * 0.48));
            }
        }
        if !matches!(block.front, Front::Plaster | Front::Timber) {
            self.stonework(block.walls, length, height, |x, z| face * Point::new(x, -z));
        }
        if block.front == Front::Church && is_long {
            let half_bay = length / places(6.2).count() as f64 / 2.0;
            for (_, x) in places(6.2).skip(1) {
                let x = x - half_bay;
                let pier = [
                    (x - 0.6, 0.7),
                    (x - 0.4, -height * 0.7),
                    (x + 0.4, -height * 0.7),
                    (x + 0.6, 0.7),
                ];
                let colour = self.theme.shaded(block.walls, -0.2);
                self.inked(&pier.map(|point| face * Point::from(point)), Fill::Flat(colour), 0.16);
            }
        }
        self.weather(block.walls, length, height, shade_facing(normal), |x, z| {
            face * Point::new(x, -z)
        });
        self.picture.fill(face * timber, self.theme.colours.wood);
        let reveal = Affine::translate((0.22, 0.22)) * face * dark.clone();
        self.picture.fill(reveal, self.theme.shaded(block.walls, -0.6));
        self.picture.fill(face * dark, self.theme.colours.opening);
        if block.front == Front::Gateway && is_long {
            let bars = [-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().flat_map(|x: f64| {
                let top = 6.3 - x * x * 0.17;
                Rect::new(x - 0.16, -top, x + 0.16, -3.5).path_elements(0.1)
            });
            let bars = bars.chain(Rect::new(-2.8, -4.5, 2.8, -4.2).path_elements(0.1));
            let portcullis =
                face * Affine::translate((length / 2.0, 0.0)) * BezPath::from_iter(bars);
            self.picture.fill(portcullis, self.theme.shaded(block.walls, 0.3));
        }
    }

    /// Lighter and darker stones and a few joints, on a face that `place` maps from its length
    /// and height.
    pub fn stonework(
        &mut self,
        stone: Colour,
        length: f64,
        height: f64,
        place: impl Fn(f64, f64) -> Point,
    ) {
        const COURSE: f64 = 1.45;
        let [mut light, mut dark, mut joints] = [(); 3].map(|()| BezPath::new());
        for course in 0..(height / COURSE) as usize {
            let (low, high) = (course as f64 * COURSE + 0.15, (course + 1) as f64 * COURSE);
            let mut x = self.rng.between(0.1, 1.6);
            loop {
                let end = x + self.rng.between(1.6, 2.9);
                if end > length {
                    break;
                }
                let corners = [place(x, low), place(end, low), place(end, high), place(x, high)];
                match self.rng.below(8) {
                    0 => light.extend(polygon(&corners)),
                    1 => dark.extend(polygon(&corners)),
                    2..=4 => joints.extend(polyline(&corners[..3])),
                    _ => {}
                }
                x = end + 0.15;
            }
        }
        self.picture.fill(light, self.theme.shaded(stone, -0.7).faded(0.45));
        self.picture.fill(dark, self.theme.shaded(stone, 0.6).faded(0.3));
        self.hairlines(joints, 0.42);
    }

    /// Damp that climbs a face, and hatching where it lies in `shade`.
    pub fn weather(
        &mut self,
        colour: Colour,
        length: f64,
        height: f64,
        shade: f64,
        place: impl Fn(f64, f64) -> Point,
    ) {
        let [mut stains, mut hatching] = [(); 2].map(|()| BezPath::new());
        for _ in 0..(length / 2.2) as usize {
            let (x, tall) =
                (self.rng.between(0.6, length - 0.6), self.rng.between(0.25, 0.7) * height);
            flick(&mut stains, place(x, 0.0), place(x, tall), 0.0, self.rng.between(0.6, 1.2));
        }
        let mut x = 0.2;
        while x + 1.3 < length {
            let tall = (height * (0.12 + shade) * self.rng.between(0.5, 1.2)).min(3.6);
            if tall > 0.9 {
                hatching.extend(polyline(&[place(x, 0.1), place(x + 1.2, tall)]));
            }
            x += self.rng.between(0.55, 1.0);
        }
        self.picture.fill(stains, self.theme.shaded(colour, 0.7).faded(0.16));
        self.hairlines(hatching, 0.4);
    }

    fn roof(&mut self, block: &Block, colour: Colour, rise: f64, hip: f64) {
        let [length, _, height] = block.size;
        let eaves = block.corners(EAVES).map(|corner| seen(corner, height - 0.4));
        let half = (length / 2.0 + EAVES * 0.7 - hip).max(0.0);
        let ridge = [-half, half, half, -half].map(|along| block.above(along, 0.0, height + rise));
        let mut sides: Vec<usize> = (0..4).filter(|side| side % 2 == 0 || hip > 0.0).collect();
        sides.sort_by(|&a, &b| block.normal(a).y.total_cmp(&block.normal(b).y));
        for side in sides {
            let next = (side + 1) % 4;
            let [a, b, c, d] = [eaves[side], eaves[next], ridge[next], ridge[side]];
            if (b - a).cross(d - a) <= 0.0 {
                // The far slope is hidden, all but its edge on the gable.
                if hip == 0.0 {
                    let (low, high) = if a.y > b.y { (a, d) } else { (b, c) };
                    let edge = [low, high, high + (0.0, 0.7), low + (0.0, 0.5)];
                    self.inked(&edge, Fill::Flat(self.theme.shaded(colour, 0.2)), 0.18);
                }
                continue;
            }
            // Much light would bleach the tiles.
            let shade = (shade_facing(block.normal(side)) * 0.9).max(0.02);
            let tones = self.tones(colour, [shade - 0.26, shade - 0.04, shade + 0.26]);
            let (top, bottom) = (if c.x < d.x { c } else { d }, if a.x > b.x { a } else { b });
            let ring: &[Point] = if c == d { &[a, b, c] } else { &[a, b, c, d] };
            self.inked(ring, Fill::Graded(Paint::linear(top, bottom, tones)), OUTLINE);
            let depth = (b - a).cross(d - a) / a.distance(b);
            self.tiling(tones[1], depth, |along, up| a.lerp(b, along).lerp(d.lerp(c, along), up));
        }
    }

    /// Broken courses of tiles. `place` takes shares of the eaves' length and of the way up.
    pub fn tiling(&mut self, colour: Colour, depth: f64, place: impl Fn(f64, f64) -> Point) {
        let [mut light, mut dark] = [(); 2].map(|()| BezPath::new());
        let courses = (depth / 1.15) as usize;
        for course in 1..courses {
            let up = course as f64 / courses as f64;
            let length = place(0.0, up).distance(place(1.0, up)).max(1.0);
            let mut along = self.rng.between(0.02, 0.15);
            while along < 0.85 {
                let end = (along + self.rng.between(1.6, 4.2) / length).min(0.97);
                let is_light = self.rng.chance(0.3);
                let (path, width) = if is_light { (&mut light, 0.6) } else { (&mut dark, 0.34) };
                flick(path, place(along, up), place(end, up), 0.0, width);
                along = end + self.rng.between(0.0, 1.3) / length;
            }
        }
        self.picture.fill(light, self.theme.shaded(colour, -0.45).faded(0.6));
        self.picture.fill(dark, self.theme.shaded(colour, 0.7).faded(0.5));
    }

    pub fn chimney(&mut self, foot: Point) {
        let ring = [(-0.7, 0.3), (-0.7, -2.3), (0.7, -2.3), (0.7, 0.0)].map(|step| foot + step);
        let tones = self.tones(self.theme.colours.stone, [-0.3, 0.0, 0.45]);
        self.inked(&ring, Fill::Graded(Paint::linear(ring[0], foot + (0.7, 0.3), tones)), 0.22);
        let mouth = Rect::from_points(ring[1], ring[2] + (0.0, 0.45));
        self.picture.fill(mouth, self.theme.colours.opening);
    }

    pub fn turret(&mut self, turret: &Turret) {
        let Turret { at, radius, height, top } = *turret;
        let (stone, foot) = (self.theme.colours.stone, seen(at, 0.0));
        // Angles are in half turns from the left, round the front.
        let rim = |radius: f64, height: f64, turn: f64| {
            let (sin, cos) = (turn * PI).sin_cos();
            foot + (-cos * radius, sin * radius * 0.48 - height)
        };
        let arc = |radius: f64, height: f64, from: f64, to: f64| {
            (0..=8).map(move |step| rim(radius, height, from + (to - from) * f64::from(step) / 8.0))
        };
        let round = |tones: [Colour; 3], radius: f64| {
            Fill::Graded(Paint::linear(foot - (radius * 1.0, 0.0), foot + (radius, 0.0), tones))
        };
        let cast = Ellipse::new(foot + (radius * 0.55, 0.2), (radius * 1.3, radius * 0.62), 0.1);
        self.picture.fill(cast, self.theme.colours.shadow);
        let shaft: Vec<Point> =
            arc(radius * 1.1, 0.0, 0.0, 1.0).chain(arc(radius, height, 1.0, 0.0)).collect();
        self.inked(&shaft, round(self.tones(stone, [-0.5, 0.0, 0.72]), radius), OUTLINE * 1.1);
        self.stonework(stone, radius * 2.6, height - 0.6, |x, z| {
            rim(radius, z, 0.06 + 0.88 * x / (radius * 2.6))
        });
        self.weather(stone, radius * 1.3, height, 0.3, |x, z| {
            rim(radius, z, 0.5 + 0.45 * x / (radius * 1.3))
        });
        let band = |low: f64| arc(radius, low, 0.0, 1.0).chain(arc(radius, height, 1.0, 0.0));
        let under = height - if matches!(top, Top::Battlements) { 3.0 } else { 1.5 };
        self.picture.fill(polygon(&band(under).collect::<Vec<_>>()), self.theme.colours.shadow);
        let mut slits = BezPath::new();
        arch(&mut slits, rim(radius, under - 3.2, 0.42), Vec2::new(0.48, 0.0), 2.3, true);
        if height > 15.0 {
            arch(&mut slits, rim(radius, height * 0.25, 0.58), Vec2::new(0.48, 0.0), 2.3, true);
        }
        self.picture.fill(slits, self.theme.colours.opening);
        let wide = radius + 0.7;
        match top {
            Top::Roof(colour, rise, _) => {
                let tip = foot - (0.0, height + rise);
                let flare = |way: f64| foot + (way * wide * 0.56, -height - rise * 0.36);
                let cone: Vec<Point> =
                    arc(wide, height, 0.0, 1.0).chain([flare(1.0), tip, flare(-1.0)]).collect();
                self.inked(&cone, round(self.tones(colour, [-0.4, 0.0, 0.6]), wide * 0.8), OUTLINE);
                self.tiling(colour, rise * 0.8, |along, up| {
                    rim(wide * (1.0 - up).powf(1.3), height + rise * up, 0.1 + 0.8 * along)
                });
            }
            Top::Battlements => {
                for (from, tones) in [(1.0, [0.45, 0.2, -0.1]), (0.0, [-0.55, -0.12, 0.6])] {
                    let base = if from == 0.0 { height - 2.0 } else { height - 3.0 };
                    let teeth = crenellated(wide * 2.7, height).into_iter();
                    let teeth =
                        teeth.map(|point| rim(wide, -point.y, from + point.x / (wide * 2.7)));
                    let lower = if from == 0.0 {
                        arc(wide, base, 1.0, 0.0)
                    } else {
                        arc(wide, height - 1.0, 0.0, 1.0)
                    };
                    let ring: Vec<Point> = teeth.chain(lower).collect();
                    self.inked(&ring, round(self.tones(stone, tones), wide), OUTLINE * 0.9);
                    if from == 1.0 {
                        let floor =
                            Ellipse::new(foot - (0.0, height - 0.9), (wide - 0.5, wide * 0.4), 0.0);
                        self.picture.fill(floor, self.theme.shaded(stone, 0.62));
                    }
                }
            }
        }
    }
}

/// The top of a parapet from left to right, with a merlon at each end. y is down from the foot.
pub fn crenellated(length: f64, height: f64) -> Vec<Point> {
    let merlons = ((length + 1.2) / 2.9).round().max(2.0);
    let pitch = length / (merlons - 0.42);
    let (low, high) = (-height, -height - 1.3);
    let tooth = |index: usize| {
        let (left, right) = (index as f64 * pitch, (index as f64 + 0.58) * pitch);
        [(left, low), (left, high), (right, high), (right, low)].map(Point::from)
    };
    (0..merlons as usize).flat_map(tooth).collect()
}
