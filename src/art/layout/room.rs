//! How much free room there is round each point of a tile. Symbols, buildings and trees all
//! take theirs from here, so none overlaps another.

use kurbo::{Point, Rect};

use super::MARGIN;
use super::grid::Grid;
use super::sketch::{DECK_RADIUS, Sketch, SpanKind, StopKind, WALL_RADIUS};
use crate::art::geometry::{depth, walk};

/// Nothing that asks for room is wider than this, so room is not tracked beyond it.
const LARGEST_RADIUS: f64 = 30.0;
/// How far a painted wall's face and battlements reach beyond its footprint.
const WALL_OVERHANG: f64 = 1.2;

#[derive(Clone)]
pub struct Room(Grid<f32>);

impl Room {
    pub fn new(sketch: &Sketch, owners: &Grid<u8>) -> Self {
        let mut grid = owners.clone();
        for wall in sketch.walls() {
            grid.stamp_line(wall, WALL_RADIUS + WALL_OVERHANG, super::survey::OPEN);
        }
        let mut free = grid.clearance();
        for (index, cell) in free.cells.iter_mut().enumerate() {
            let in_wall = grid.cells[index] == super::survey::OPEN;
            *cell =
                if in_wall { 0.0 } else { cell.min((depth(grid.centre(index)) - MARGIN) as f32) };
        }
        let mut room = Self(free);
        for stop in sketch.stops.iter().filter(|stop| stop.kind != StopKind::Hamlet) {
            room.take(stop.at, stop.radius);
        }
        for span in sketch.spans.iter().filter(|span| span.kind != SpanKind::Tunnel) {
            walk(&span.ends, 5.0).into_iter().for_each(|(at, _)| room.take(at, DECK_RADIUS + 1.0));
        }
        room
    }

    /// The radius of the largest free disc here. It is below zero inside something.
    pub fn at(&self, point: Point) -> f64 {
        if depth(point) < 0.0 { 0.0 } else { self.0.at(point).into() }
    }

    /// Every cell's centre, with its room.
    pub fn cells(&self) -> impl Iterator<Item = (Point, f64)> {
        self.0.cells.iter().enumerate().map(|(index, &room)| (self.0.centre(index), room.into()))
    }

    pub fn take(&mut self, at: Point, radius: f64) {
        self.take_near(at, radius, LARGEST_RADIUS);
    }

    /// Like [`Room::take`], but quicker when nothing larger than `largest` is still to come.
    pub fn take_near(&mut self, at: Point, radius: f64, largest: f64) {
        let reach = radius + largest;
        self.0.update(Rect::from_points(at, at).inflate(reach, reach), |point, room| {
            *room = room.min(((point - at).hypot2() as f32).sqrt() - radius as f32);
        });
    }
}
