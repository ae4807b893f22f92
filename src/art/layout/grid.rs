//! A square raster over a tile, for finding regions and room.

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use crate::art::TILE;
use crate::art::geometry::segments;
use crate::base::floats::lesser;

#[derive(Clone)]
pub struct Grid<T> {
    pub size: usize,
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(size: usize, value: T) -> Self {
        Self { size, cells: vec![value; size * size] }
    }

    pub fn pitch(&self) -> f64 {
        TILE / self.size as f64
    }

    /// The cell under a point, or the nearest one for a point off the tile.
    #[inline]
    pub fn index(&self, p: Point) -> usize {
        let cell = |value: f64| ((value / self.pitch()) as u32 as usize).min(self.size - 1);
        cell(p.y) * self.size + cell(p.x)
    }

    #[inline]
    pub fn at(&self, p: Point) -> T {
        self.cells[self.index(p)]
    }

    pub fn centre(&self, index: usize) -> Point {
        let middle = |cell: usize| (cell as f64 + 0.5) * self.pitch();
        Point::new(middle(index % self.size), middle(index / self.size))
    }

    /// The rows or columns whose centres lie in `low..high`.
    fn span(&self, low: f64, high: f64) -> std::ops::Range<usize> {
        let cell = |value: f64| ((value / self.pitch() + 0.5).max(0.0) as usize).min(self.size);
        cell(low)..cell(high).max(cell(low))
    }

    /// Calls `change` on each cell in `area`, with its centre.
    pub fn update(&mut self, area: Rect, mut change: impl FnMut(Point, &mut T)) {
        let (pitch, columns) = (self.pitch(), self.span(area.x0, area.x1));
        for row in self.span(area.y0, area.y1) {
            let y = (row as f64 + 0.5) * pitch;
            let cells = &mut self.cells[row * self.size..][columns.clone()];
            for (column, cell) in columns.clone().zip(cells) {
                change(Point::new((column as f64 + 0.5) * pitch, y), cell);
            }
        }
    }

    pub fn stamp_disc(&mut self, centre: Point, radius: f64, value: T) {
        self.stamp_line(&[centre, centre], radius, value);
    }

    /// Sets every cell within `radius` of the line.
    pub fn stamp_line(&mut self, line: &[Point], radius: f64, value: T) {
        self.along(line, radius, |cell| *cell = value);
    }

    pub fn along(&mut self, line: &[Point], radius: f64, mut change: impl FnMut(&mut T)) {
        for segment in segments(line) {
            let area = Rect::from_points(segment.p0, segment.p1).inflate(radius, radius);
            self.update(area, |p, cell| {
                if segment.nearest(p, 0.0).distance_sq <= radius * radius {
                    change(cell);
                }
            });
        }
    }

    pub fn stamp_polygon(&mut self, ring: &[Point], value: T) {
        let mut crossings = Vec::new();
        for row in 0..self.size {
            let y = (row as f64 + 0.5) * self.pitch();
            let edges = (0..ring.len()).map(|i| Line::new(ring[i], ring[(i + 1) % ring.len()]));
            crossings.clear();
            crossings.extend(
                edges
                    .filter(|e| (e.p0.y > y) != (e.p1.y > y))
                    .map(|e| e.p0.x + (y - e.p0.y) * (e.p1.x - e.p0.x) / (e.p1.y - e.p0.y)),
            );
            crossings.sort_by(f64::total_cmp);
            for pair in crossings.chunks_exact(2) {
                let columns = self.span(pair[0], pair[1]);
                self.cells[row * self.size..][columns].fill(value);
            }
        }
    }

    /// Calls `visit` on each pair of cells that share a side.
    pub fn neighbours(&self, mut visit: impl FnMut(usize, usize)) {
        for row in 0..self.size {
            let start = row * self.size;
            (start + 1..start + self.size).for_each(|index| visit(index - 1, index));
            if row > 0 {
                (start..start + self.size).for_each(|index| visit(index - self.size, index));
            }
        }
    }
}

/// A connected stretch of equal cells.
pub struct Patch<T> {
    pub value: T,
    pub cells: usize,
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Numbers the connected stretches of equal cells.
    pub fn patches(&self) -> (Grid<u16>, Vec<Patch<T>>) {
        const UNSEEN: u16 = u16::MAX;
        let size = self.size;
        let mut numbers = Grid::new(size, UNSEEN);
        let mut patches = Vec::new();
        let mut pending = Vec::new();
        for first in 0..self.cells.len() {
            if numbers.cells[first] != UNSEEN {
                continue;
            }
            let mut patch = Patch { value: self.cells[first], cells: 0 };
            pending.push(first);
            while let Some(seed) = pending.pop() {
                if numbers.cells[seed] != UNSEEN {
                    continue;
                }
                let row = seed - seed % size;
                let same = |index: &usize| self.cells[*index] == patch.value;
                let start = (row..seed).rev().take_while(same).last().unwrap_or(seed);
                let end = (seed..row + size).take_while(same).last().unwrap_or(seed) + 1;
                numbers.cells[start..end].fill(patches.len() as u16);
                let above = start.checked_sub(size);
                let below = Some(start + size).filter(|&index| index < self.cells.len());
                for left in above.into_iter().chain(below) {
                    let opens_run = |i: &usize| same(i) && (*i == left || !same(&(i - 1)));
                    pending.extend((left..left + end - start).filter(opens_run));
                }
                patch.cells += end - start;
            }
            patches.push(patch);
        }
        (numbers, patches)
    }

    /// For each cell, about how far the nearest cell of another value is.
    pub fn clearance(&self) -> Grid<f32> {
        let (size, pitch) = (self.size, self.pitch() as f32);
        let mut far = Grid::new(size, TILE as f32);
        self.neighbours(|a, b| {
            if self.cells[a] != self.cells[b] {
                (far.cells[a], far.cells[b]) = (pitch / 2.0, pitch / 2.0);
            }
        });
        // A chamfer pass down, and the same pass on the grid turned half round. Steps are a
        // little short so that no direction is overestimated by much.
        let (straight, diagonal) = (0.96 * pitch, 1.36 * pitch);
        let step = |row: &mut [f32], from: &[f32], length: f32| {
            row.iter_mut().zip(from).for_each(|(cell, from)| *cell = lesser(*cell, from + length));
        };
        for _ in 0..2 {
            let mut above: &[f32] = &[];
            for row in far.cells.chunks_mut(size) {
                // Each of these takes many cells at a time, which the step from the left cannot.
                step(row, above, straight);
                step(&mut row[1..], above, diagonal);
                step(row, above.get(1..).unwrap_or_default(), diagonal);
                let mut left = f32::MAX;
                for cell in row.iter_mut() {
                    left = lesser(*cell, left + straight);
                    *cell = left;
                }
                above = row;
            }
            far.cells.reverse();
        }
        far
    }
}
