//! Traces the cells of one region into rings.

use std::collections::BTreeMap;

use kurbo::{Line, ParamCurveNearest, Point};

use super::grid::Grid;

/// The even-odd rings round the cells that hold `value`, in tile units.
pub fn trace<T: Copy + PartialEq>(grid: &Grid<T>, value: T) -> Vec<Vec<Point>> {
    let size = grid.size as i32;
    let holds = |x: i32, y: i32| {
        (0..size).contains(&x)
            && (0..size).contains(&y)
            && grid.cells[(y * size + x) as usize] == value
    };
    // Each boundary edge, directed clockwise round its cell, by the lattice point that it leaves.
    let mut edges: BTreeMap<(i32, i32), Vec<(i32, i32)>> = BTreeMap::new();
    for (x, y) in near_the_border(grid, value).filter(|&(x, y)| holds(x, y)) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        for (side, (dx, dy)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
            if !holds(x + dx, y + dy) {
                edges.entry(corners[side]).or_default().push(corners[(side + 1) % 4]);
            }
        }
    }
    let mut rings = Vec::new();
    while let Some(&start) = edges.keys().next() {
        let mut ring = vec![start];
        while let Some(next) = ring.last().and_then(|&here| take_edge(&mut edges, here)) {
            ring.push(next);
        }
        let points: Vec<Point> = ring
            .iter()
            .map(|&(x, y)| Point::new(f64::from(x) * grid.pitch(), f64::from(y) * grid.pitch()))
            .collect();
        let mut kept = Vec::new();
        simplify(&points, grid.pitch() * 0.95, &mut kept);
        if kept.len() >= 3 {
            rings.push(kept);
        }
    }
    rings
}

/// Every cell, row by row, less stretches that lie wholly outside the region or deep inside it.
fn near_the_border<T: Copy + PartialEq>(
    grid: &Grid<T>,
    value: T,
) -> impl Iterator<Item = (i32, i32)> {
    const STRETCH: usize = 16;
    let size = grid.size;
    let count = move |first: usize| {
        let cells = &grid.cells[first..][..STRETCH];
        usize::from(cells.iter().map(|&cell| u8::from(cell == value)).sum::<u8>())
    };
    let is_plain = move |x: usize, y: usize| {
        let first = y * size + x;
        let is_deep = || {
            let around = || [first - 1, first + 1, first - size, first + size];
            x > 0 && y > 0 && y + 1 < size && around().into_iter().all(|i| count(i) == STRETCH)
        };
        x + STRETCH < size && (count(first) == 0 || is_deep())
    };
    (0..size)
        .flat_map(move |y| (0..size).step_by(STRETCH).map(move |x| (x, y)))
        .filter(move |&(x, y)| !is_plain(x, y))
        .flat_map(move |(x, y)| (x..size.min(x + STRETCH)).map(move |x| (x as i32, y as i32)))
}

fn take_edge(
    edges: &mut BTreeMap<(i32, i32), Vec<(i32, i32)>>,
    from: (i32, i32),
) -> Option<(i32, i32)> {
    let leaving = edges.get_mut(&from)?;
    let next = leaving.pop();
    if leaving.is_empty() {
        edges.remove(&from);
    }
    next
}

/// Douglas and Peucker's method. It adds every kept point but the last.
fn simplify(points: &[Point], tolerance: f64, kept: &mut Vec<Point>) {
    let [first, .., last] = *points else { return };
    let chord = Line::new(first, last);
    let strays = points.iter().map(|&point| chord.nearest(point, 0.0).distance_sq).enumerate();
    match strays.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, stray)) if stray > tolerance * tolerance => {
            simplify(&points[..=index], tolerance, kept);
            simplify(&points[index..], tolerance, kept);
        }
        _ => kept.push(first),
    }
}
