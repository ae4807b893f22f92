//! Buildings from blocks and towers. Plans are true to scale and heights rise straight up the
//! page, so a building may face any way and still looks right on a turned tile.

use kurbo::{BezPath, Point, Shape, Vec2};

use crate::art::geometry::{polygon, polyline};
use crate::art::paint::arch;
use crate::art::theme::Theme;
use crate::scene::{Colour, Picture, Stroke};

/// The way that light travels: from the north-west.
const LIGHT: Vec2 = Vec2::new(0.8, 0.6);
/// Where the shadow of a point one unit high falls.
pub const SHADOW: Vec2 = Vec2::new(0.42, 0.2);
/// A fine outline. At 300 dpi it is one pixel, which rasterisers draw much faster than more.
pub const FINE: f64 = 0.185;

pub fn up(point: Point, height: f64) -> Point {
    Point::new(point.x, point.y - height)
}

/// How far into shade a surface is that faces this way.
pub fn shade_facing(normal: Vec2) -> f64 {
    0.1 + 0.24 * normal.dot(LIGHT)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Openings {
    Windows,
    /// Tall and pointed, as on a church.
    Lancets,
    Arcade,
    /// One wide arch in the long wall.
    Gateway,
}

#[derive(Clone, Copy)]
pub struct Block {
    pub at: Point,
    /// The direction of the ridge.
    pub along: Vec2,
    pub length: f64,
    pub width: f64,
    pub height: f64,
    pub roof_height: f64,
    /// How far the ridge stops short of each end: 0 gives gables, half the length a spire.
    pub hip: f64,
    pub walls: Colour,
    pub roof: Colour,
    pub openings: Openings,
}

impl Block {
    /// The footprint, clockwise. Sides 0 and 2 are the long ones.
    fn corners(&self, eaves: f64) -> [Point; 4] {
        let along = self.along * (self.length / 2.0 + eaves * 0.6);
        let across = self.along.turn_90() * (self.width / 2.0 + eaves);
        [
            self.at - along - across,
            self.at + along - across,
            self.at + along + across,
            self.at - along + across,
        ]
    }

    fn normal(&self, side: usize) -> Vec2 {
        (0..(side + 3) % 4).fold(self.along, |normal, _| normal.turn_90())
    }

    pub fn shadow(&self, picture: &mut Picture, theme: &Theme) {
        let reach = SHADOW * (self.height + self.roof_height * 0.7);
        let corners = self.corners(0.3);
        let mut outline = Vec::new();
        for side in 0..4 {
            let cast = if self.normal(side).dot(reach) > 0.0 { reach } else { Vec2::ZERO };
            outline.extend([corners[side] + cast, corners[(side + 1) % 4] + cast]);
        }
        outline.dedup();
        picture.fill(polygon(&outline), theme.colours.shadow);
    }

    pub fn draw(&self, picture: &mut Picture, theme: &Theme) {
        let corners = self.corners(0.0);
        let mut openings = BezPath::new();
        for side in (0..4).filter(|&side| self.normal(side).y > 0.08) {
            let (a, b) = (corners[side], corners[(side + 1) % 4]);
            let mut face = vec![a, b, up(b, self.height)];
            if side % 2 == 1 && self.hip == 0.0 {
                face.push(up(a.midpoint(b), self.height + self.roof_height));
            }
            face.push(up(a, self.height));
            let colour = theme.shaded(self.walls, shade_facing(self.normal(side)) - 0.12);
            picture.draw(polygon(&face), Some(colour), theme.ink(FINE));
            if self.normal(side).y > 0.35 {
                self.add_openings(&mut openings, a, b, side % 2 == 0);
            }
        }
        picture.fill(openings, theme.colours.opening);
        self.draw_roof(picture, theme);
    }

    fn add_openings(&self, path: &mut BezPath, a: Point, b: Point, is_long: bool) {
        let (length, height) = (a.distance(b), self.height);
        let mut row = |spacing: f64, width: f64, sill: f64, top: f64, door: bool| {
            let count = (length / spacing).floor().max(1.0) as usize;
            for index in 0..count {
                let middle = a.lerp(b, (index as f64 + 0.5) / count as f64);
                let sill = if door && index == count / 2 { 0.0 } else { sill };
                let half = (b - a) / length * width / 2.0;
                arch(path, up(middle, sill), half, top - sill, self.openings != Openings::Windows);
            }
        };
        match self.openings {
            Openings::Windows => row(2.5, 0.85, height * 0.36, height * 0.68, is_long),
            Openings::Lancets => {
                row(3.6, 1.3, (height - 5.0).max(height * 0.3), height - 1.1, false)
            }
            Openings::Arcade => row(2.7, 1.6, 0.0, height * 0.75, false),
            Openings::Gateway if is_long => row(length, 6.0, 0.0, height * 0.8, false),
            Openings::Gateway => row(length, 0.9, height * 0.45, height * 0.75, false),
        }
    }

    fn draw_roof(&self, picture: &mut Picture, theme: &Theme) {
        let eaves = self.corners(0.45).map(|corner| up(corner, self.height));
        let half_ridge = self.along * (self.length / 2.0 + 0.27 - self.hip).max(0.0);
        let top = up(self.at, self.height + self.roof_height);
        let ridge = [top - half_ridge, top + half_ridge, top + half_ridge, top - half_ridge];
        let mut sides: Vec<usize> = (0..4).filter(|side| side % 2 == 0 || self.hip > 0.0).collect();
        sides.sort_by(|&a, &b| self.normal(a).y.total_cmp(&self.normal(b).y));
        for side in sides {
            let [a, b, c, d] =
                [eaves[side], eaves[(side + 1) % 4], ridge[(side + 1) % 4], ridge[side]];
            let facing = (b - a).cross(d - a);
            if facing <= 0.0 {
                continue;
            }
            let colour = theme.shaded(self.roof, shade_facing(self.normal(side)) * 1.25 - 0.1);
            picture.draw(polygon(&[a, b, c, d]), Some(colour), theme.ink(FINE));
            let depth = facing / a.distance(b);
            let courses = (depth / 1.25) as usize;
            let mut lines = BezPath::new();
            for course in 1..courses {
                let share = course as f64 / courses as f64;
                lines.extend(polyline(&[a.lerp(d, share), b.lerp(c, share)]));
            }
            picture.stroke(lines, Stroke::butt(theme.colours.ink.faded(0.3), FINE));
        }
    }
}

/// A round tower, under a cone of the `roof` colour or else with battlements.
pub struct Tower {
    pub at: Point,
    pub radius: f64,
    pub height: f64,
    pub roof: Option<Colour>,
}

impl Tower {
    fn rim(&self, radius: f64, height: f64, turn: f64) -> Point {
        let (sin, cos) = (turn * std::f64::consts::PI).sin_cos();
        // A little flattened, or the top would hide the shaft.
        up(self.at + Vec2::new(cos, sin * 0.72) * radius, height)
    }

    /// Points on the rim between two angles, given in half turns clockwise from east.
    fn arc(&self, radius: f64, height: f64, from: f64, to: f64) -> Vec<Point> {
        let steps = ((to - from).abs() * 8.0).ceil() as usize;
        (0..=steps)
            .map(|step| self.rim(radius, height, from + (to - from) * step as f64 / steps as f64))
            .collect()
    }

    pub fn draw(&self, picture: &mut Picture, theme: &Theme) {
        let (radius, stone) = (self.radius, theme.colours.stone);
        let cast = self.at + SHADOW * self.height * 0.7;
        picture.fill(
            kurbo::Ellipse::new(cast, (radius * 1.25, radius * 0.8), 0.3),
            theme.colours.shadow,
        );
        let shaft = |to: f64| {
            polygon(
                &[self.arc(radius, 0.0, 0.0, to), self.arc(radius, self.height, to, 0.0)].concat(),
            )
        };
        picture.fill(shaft(1.0), theme.shaded(stone, 0.03));
        picture.fill(shaft(0.55), theme.shaded(stone, 0.16));
        picture.fill(shaft(0.3), theme.shaded(stone, 0.3));
        picture.draw(shaft(1.0), None, theme.ink(FINE));
        let mut slit = BezPath::new();
        arch(&mut slit, self.rim(radius, self.height * 0.3, 0.56), Vec2::new(0.4, 0.0), 1.9, true);
        picture.fill(slit, theme.colours.opening);
        match self.roof {
            Some(colour) => self.draw_cone(picture, theme, colour),
            None => self.draw_battlements(picture, theme),
        }
    }

    fn draw_cone(&self, picture: &mut Picture, theme: &Theme, colour: Colour) {
        let tip = up(self.at, self.height + self.radius * 1.75);
        let cone = |to: f64| {
            polygon(&[self.arc(self.radius + 0.5, self.height, -0.12, to), vec![tip]].concat())
        };
        picture.fill(cone(1.12), theme.shaded(colour, -0.14));
        picture.fill(cone(0.62), colour);
        picture.fill(cone(0.32), theme.shaded(colour, 0.28));
        picture.draw(cone(1.12), None, theme.ink(FINE));
    }

    fn draw_battlements(&self, picture: &mut Picture, theme: &Theme) {
        let (radius, stone) = (self.radius + 0.35, theme.colours.stone);
        picture.draw(
            polygon(&self.arc(radius, self.height, 0.0, 2.0)),
            Some(theme.shaded(stone, -0.3)),
            theme.ink(FINE),
        );
        picture.fill(
            polygon(&self.arc(radius - 1.0, self.height, 0.0, 2.0)),
            theme.shaded(stone, 0.42),
        );
        let mut merlons = BezPath::new();
        for step in 0..7 {
            let from = f64::from(step) * 2.0 / 7.0 + 0.13;
            let [a, b] = [from, from + 0.17].map(|turn| self.rim(radius - 0.15, self.height, turn));
            let middle = a.midpoint(b);
            let half = (b.x - a.x).abs().max(0.8) / 2.0;
            merlons.extend(
                kurbo::Rect::new(middle.x - half, middle.y - 1.3, middle.x + half, middle.y + 0.1)
                    .path_elements(0.1),
            );
        }
        picture.draw(merlons, Some(theme.shaded(stone, -0.35)), theme.ink(FINE));
    }
}
