//! Which pixels an outline's edges cover, and how much of each.
//!
//! Each edge adds the area to its right to the cells that it crosses, and a running sum along a
//! row gives the cover.

use std::ops::Range;

use crate::base::floats::{greater, lesser};

/// The shades of a soft edge. More cannot be seen, and make a PNG larger.
const SHADES: u32 = 15;
/// An edge that climbs more rows than this in one column is as good as upright.
const STEEPEST: f32 = 1000.0;

/// Pixels of one row that are covered alike, from 1 to 255.
pub struct Span {
    pub y: usize,
    pub columns: Range<usize>,
    pub cover: u32,
}

/// Its numbers are finite, and `top` is less than `bottom`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub top: f32,
    pub bottom: f32,
    pub x_at_top: f32,
    pub x_at_bottom: f32,
    /// 1 if it was drawn downwards, else -1.
    pub winding: f32,
}

/// What the edges in one pixel add to the winding of that pixel, and of all to its right.
#[derive(Clone, Copy, Default)]
struct Cell {
    own: f32,
    beyond: f32,
}

/// A window on the canvas. Between uses, every cell and mark is 0.
#[derive(Default)]
pub struct Band {
    columns: Range<usize>,
    rows: Range<usize>,
    /// The cells of a row, a multiple of 64. At least one lies beyond `columns`.
    stride: usize,
    cells: Vec<Cell>,
    /// A bit for each cell that an edge has touched.
    marks: Vec<u64>,
}

impl Band {
    pub fn cover(&mut self, columns: Range<usize>, rows: Range<usize>) {
        self.stride = (columns.len() + 1).next_multiple_of(64);
        let cells = self.stride * rows.len();
        if cells > self.cells.len() {
            self.cells.resize(cells, Cell::default());
            self.marks.resize(cells / 64, 0);
        }
        (self.columns, self.rows) = (columns, rows);
    }

    /// What lies left of the window counts as lying on its border, and what lies right of it
    /// covers nothing.
    pub fn add(&mut self, edges: &[Edge]) {
        let (window_left, width) = (self.columns.start as f32, self.columns.len() as f32);
        let (window_top, window_bottom) = (self.rows.start as f32, self.rows.end as f32);
        let (first_row, stride) = (self.rows.start, self.stride);
        let (cells, marks) = (&mut self.cells[..], &mut self.marks[..]);
        let mut touch = |index: usize, middle: f32, rise: f32| {
            cells[index].own += rise - rise * middle;
            cells[index].beyond += rise;
            marks[index / 64] |= 1 << (index % 64);
        };
        for edge in edges {
            let (mut y, bottom) =
                (greater(edge.top, window_top), lesser(edge.bottom, window_bottom));
            if y >= bottom {
                continue;
            }
            let (run, height) = (edge.x_at_bottom - edge.x_at_top, edge.bottom - edge.top);
            let (slope, x_at_top) = (run / height, edge.x_at_top - window_left);
            let rise_per_column = lesser(height / run.abs(), STEEPEST) * edge.winding;
            let (mut x, mut row) = (x_at_top + (y - edge.top) * slope, y as i32);
            while y < bottom {
                let row_start = (row as usize - first_row) * stride;
                row += 1;
                let next_y = lesser(bottom, row as f32);
                let next_x = x_at_top + (next_y - edge.top) * slope;
                let (mut left, mut right) = (lesser(x, next_x), greater(x, next_x));
                let mut rise = (next_y - y) * edge.winding;
                (x, y) = (next_x, next_y);
                if left < 0.0 || right > width {
                    let (from, to) = (left.clamp(0.0, width), right.clamp(0.0, width));
                    if from >= to {
                        touch(row_start + to as usize, 0.0, rise);
                        continue;
                    }
                    touch(row_start, 0.0, (from - left) * rise_per_column);
                    rise -= (from - left + (right - to)) * rise_per_column;
                    (left, right) = (from, to);
                }
                let last = right as i32;
                for column in left as i32..last {
                    let length = (column + 1) as f32 - left;
                    touch(
                        row_start + column as usize,
                        1.0 - 0.5 * length,
                        length * rise_per_column,
                    );
                    (left, rise) = ((column + 1) as f32, rise - length * rise_per_column);
                }
                touch(row_start + last as usize, 0.5 * (left + right) - last as f32, rise);
            }
        }
    }

    pub fn drain(&mut self, even_odd: bool, visit: &mut impl FnMut(Span)) {
        let (start, end, words) = (self.columns.start, self.columns.end, self.stride / 64);
        for (row, y) in self.rows.clone().enumerate() {
            let (mut winding, mut from) = (0f32, start);
            for word in 0..words {
                let mut bits = std::mem::take(&mut self.marks[row * words + word]);
                while bits != 0 {
                    let column = 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    let cell = std::mem::take(&mut self.cells[row * self.stride + column]);
                    let x = start + column;
                    if from < x
                        && let cover @ 1.. = cover_of(winding, even_odd)
                    {
                        visit(Span { y, columns: from..x, cover });
                    }
                    if x < end
                        && let cover @ 1.. = cover_of(winding + cell.own, even_odd)
                    {
                        visit(Span { y, columns: x..x + 1, cover });
                    }
                    (winding, from) = (winding + cell.beyond, x + 1);
                }
            }
            if from < end
                && let cover @ 1.. = cover_of(winding, even_odd)
            {
                visit(Span { y, columns: from..end, cover });
            }
        }
    }
}

#[inline]
fn cover_of(winding: f32, even_odd: bool) -> u32 {
    /// From here on, a float's last place counts ones, so adding it rounds.
    const WHOLE: f32 = (1 << 23) as f32;
    let depth = winding.abs();
    let share = if even_odd { 1.0 - (depth % 2.0 - 1.0).abs() } else { lesser(depth, 1.0) };
    ((share * SHADES as f32 + WHOLE).to_bits() & SHADES) * (255 / SHADES)
}
