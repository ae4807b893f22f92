//! The back of a tile. It is the same in all four rotations and has no frame, so it gives
//! nothing away and hides a duplex print that is a little off.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::{arch, disc};
use crate::art::geometry::{CENTRE, polygon, polyline};
use crate::art::theme::Theme;
use crate::art::{BLEED, TILE};
use crate::scene::{Colour, Picture, Stroke};

pub fn back(theme: &Theme, dark: bool) -> Picture {
    let ground = if dark { theme.colours.back_dark } else { theme.colours.back };
    let contrast = if ground.luma() < 0.5 { Colour::rgb(0xf6ecd0) } else { theme.colours.ink };
    let (faint, strong) = (ground.mixed(contrast, 0.14), ground.mixed(contrast, 0.68));
    let mut picture = Picture::new(TILE, TILE);
    picture.fill(picture.frame().inflate(BLEED, BLEED), ground);

    let mut lattice = BezPath::new();
    for (column, row) in (-1..=9).flat_map(|column| (-1..=9).map(move |row| (column, row))) {
        let at = Point::new(f64::from(column), f64::from(row)).to_vec2() * 12.5;
        lattice.extend(polygon(
            &[(0.0, -2.2), (2.2, 0.0), (0.0, 2.2), (-2.2, 0.0)].map(|p| Point::from(p) + at),
        ));
    }
    picture.fill(lattice, faint);
    picture.draw(disc(CENTRE, 36.0), Some(ground), Some(Stroke::round(strong, 1.2)));
    picture.stroke(disc(CENTRE, 33.5), Stroke::round(strong, 0.4));

    // A bastide from above: a square wall, a gate tower on each side, a turret at each corner.
    let wall = Rect::from_center_size(CENTRE, (31.0, 31.0));
    picture.stroke(wall, Stroke::butt(strong, 2.6));
    for quarter in 0..4 {
        let turn = Affine::rotate_about(f64::from(quarter) * FRAC_PI_2, CENTRE)
            * Affine::translate(CENTRE.to_vec2());
        let half = [
            (5.0, -14.0),
            (5.0, -24.0),
            (6.5, -25.5),
            (6.5, -30.0),
            (3.7, -30.0),
            (3.7, -27.6),
            (1.4, -27.6),
            (1.4, -30.0),
        ];
        let mirrored = half.iter().rev().map(|&(x, y)| (-x, y));
        picture.fill(
            turn * polygon(&half.into_iter().chain(mirrored).map(Point::from).collect::<Vec<_>>()),
            strong,
        );
        let mut gate = BezPath::new();
        arch(&mut gate, Point::new(0.0, -13.9), (2.4, 0.0).into(), 8.0, true);
        picture.fill(turn * gate, ground);
        picture.draw(
            turn * disc(Point::new(15.5, 15.5), 3.6),
            Some(ground),
            Some(Stroke::round(strong, 2.0)),
        );
        picture.fill(turn * Rect::new(2.4, 2.4, 10.5, 10.5).to_path(0.1), strong);
        picture.stroke(
            turn * polyline(&[Point::new(2.4, 2.4), Point::new(10.5, 10.5)]),
            Stroke::butt(ground, 0.6),
        );
    }
    picture
}
