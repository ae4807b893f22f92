//! A bounded map under an example: its free squares, its printed cities and its border.

use kurbo::{Affine, BezPath, Shape};

use super::Board;
use super::marks::INK;
use crate::model::{Map, MapSquare, Pattern, Pos, Rotation};
use crate::scene::Stroke;

/// Printed cities differ in their houses, in this many ways.
const DESIGNS: i32 = 3;

/// The printed cities that touch any of these squares.
pub fn printed_beside(map: &Map, squares: &[Pos]) -> Vec<Pos> {
    let around = Pattern::around();
    let near = squares.iter().flat_map(|&at| around.squares(at, Rotation::default()));
    near.filter(|&at| map.at(at) == MapSquare::Printed).collect()
}

impl Board<'_> {
    /// The squares of the picture that are of this kind.
    fn on_the_map(&self, map: &Map, kind: MapSquare) -> Vec<Pos> {
        self.window.squares().filter(|&at| map.at(at) == kind).collect()
    }

    pub fn map_ground(&mut self) {
        let Some(map) = &self.game.map else { return };
        let free = self.on_the_map(map, MapSquare::Free).into_iter();
        let free: BezPath = free.flat_map(|at| self.square(at).to_path(0.1)).collect();
        self.picture.draw(free, Some(INK.faded(0.04)), Some(Stroke::butt(INK.faded(0.25), 0.6)));
        for at in self.on_the_map(map, MapSquare::Printed) {
            let city = self.painter.printed_city((at.x + 2 * at.y).rem_euclid(DESIGNS) as u32);
            let placing = Affine::translate(self.square(at).origin().to_vec2());
            self.picture.place_clipped(&city, placing, city.frame());
        }
    }

    /// A heavy line along as much of the border as is in the picture.
    pub fn map_edge(&mut self) {
        let Some(map) = &self.game.map else { return };
        let squares = [MapSquare::Free, MapSquare::Printed].map(|kind| self.on_the_map(map, kind));
        let edge = self.sides_towards(
            squares.iter().flatten(),
            |at| map.at(at) == MapSquare::Outside,
            3.0,
        );
        self.picture.stroke(edge, Stroke::round(INK, 5.5));
    }
}
