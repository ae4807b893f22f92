//! A shape as straight edges. Only square roots and plain arithmetic are used, so every system
//! agrees.

use kurbo::{Affine, ParamCurve, PathEl, PathSeg, Point, Vec2};

use super::band::{Band, Edge, Span};
use crate::base::floats::{greater, lesser};

/// How far a flattened curve may stray, in pixels.
const TOLERANCE: f64 = 0.08;
const MOST_STEPS: f64 = 400.0;
/// A tall outline is worked in bands of about this many cells.
const BAND_CELLS: usize = 1 << 16;

/// It is empty again after [`Outline::spans`], and keeps its memory for the next shape.
#[derive(Default)]
pub struct Outline {
    edges: Vec<Edge>,
    line: Vec<Point>,
    band: Band,
}

impl Outline {
    pub fn add_area(&mut self, path: impl IntoIterator<Item = PathEl>, transform: Affine) {
        self.flatten(path, transform, |edges, line, _| add_ring(edges, line));
    }

    /// A stroke that is too thin for its joins to show. `width` is in pixels.
    pub fn add_thin_line(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        transform: Affine,
        width: f64,
        has_round_ends: bool,
    ) {
        let add_piece = |edges: &mut Vec<Edge>, from: Point, to: Point| {
            let aside = (to - from).turn_90() * (0.5 * width / from.distance_squared(to).sqrt());
            add_ring(edges, &[from + aside, to + aside, to - aside, from - aside]);
        };
        self.flatten(path, transform, |edges, line, is_closed| {
            line.windows(2).for_each(|pair| add_piece(edges, pair[0], pair[1]));
            if has_round_ends && !is_closed {
                // With the area of half a disc.
                let half = Vec2::new(width * std::f64::consts::PI / 16.0, 0.0);
                for end in [line[0], line[line.len() - 1]] {
                    add_piece(edges, end - half, end + half);
                }
            }
        });
    }

    /// Calls `add` with the points of each subpath, and whether it is closed.
    fn flatten(
        &mut self,
        path: impl IntoIterator<Item = PathEl>,
        transform: Affine,
        add: impl Fn(&mut Vec<Edge>, &[Point], bool),
    ) {
        let Self { edges, line, .. } = self;
        let mut restart = |line: &mut Vec<Point>, at: Point, is_closed: bool| {
            if line.len() > 1 {
                add(edges, line, is_closed);
            }
            line.clear();
            line.push(at);
        };
        line.clear();
        line.push(Point::ZERO);
        for element in path {
            let (start, here) = (line[0], line[line.len() - 1]);
            match transform * element {
                PathEl::MoveTo(to) => restart(line, to, false),
                PathEl::LineTo(to) => line.push(to),
                PathEl::QuadTo(a, to) => follow(line, kurbo::QuadBez::new(here, a, to).into()),
                PathEl::CurveTo(a, b, to) => {
                    follow(line, kurbo::CubicBez::new(here, a, b, to).into())
                }
                PathEl::ClosePath => {
                    line.push(start);
                    restart(line, start, true);
                }
            }
        }
        restart(line, Point::ZERO, false);
    }

    /// Visits what is covered of a canvas of this size.
    pub fn spans(&mut self, size: (usize, usize), even_odd: bool, mut visit: impl FnMut(Span)) {
        let (mut left, mut top, mut right, mut bottom) = (f32::MAX, f32::MAX, 0f32, 0f32);
        for edge in &self.edges {
            left = lesser(left, lesser(edge.x_at_top, edge.x_at_bottom));
            right = greater(right, greater(edge.x_at_top, edge.x_at_bottom));
            (top, bottom) = (lesser(top, edge.top), greater(bottom, edge.bottom));
        }
        let columns = left as usize..((right + 1.0) as usize).min(size.0);
        let rows = top as usize..((bottom + 1.0) as usize).min(size.1);
        if !columns.is_empty() {
            let height = (BAND_CELLS / columns.len()).max(1);
            for first in rows.clone().step_by(height) {
                self.band.cover(columns.clone(), first..rows.end.min(first + height));
                self.band.add(&self.edges);
                self.band.drain(even_odd, &mut visit);
            }
        }
        self.edges.clear();
    }
}

/// Adds points along a curve, all but its first.
fn follow(line: &mut Vec<Point>, curve: PathSeg) {
    let cubic = curve.to_cubic();
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot2();
    let most = bend(cubic.p0, cubic.p1, cubic.p2).max(bend(cubic.p1, cubic.p2, cubic.p3)).sqrt();
    let steps = (0.75 * most / TOLERANCE).sqrt().min(MOST_STEPS) as u32 + 1;
    line.extend((1..steps).map(|step| cubic.eval(f64::from(step) / f64::from(steps))));
    line.push(cubic.p3);
}

fn add_ring(edges: &mut Vec<Edge>, ring: &[Point]) {
    let mut from = ring[ring.len() - 1];
    for &to in ring {
        let (upper, lower, winding) =
            if from.y < to.y { (from, to, 1.0) } else { (to, from, -1.0) };
        let (top, bottom) = (upper.y as f32, lower.y as f32);
        let (x_at_top, x_at_bottom) = (upper.x as f32, lower.x as f32);
        if top < bottom && (top + bottom + x_at_top + x_at_bottom).is_finite() {
            edges.push(Edge { top, bottom, x_at_top, x_at_bottom, winding });
        }
        from = to;
    }
}

#[cfg(test)]
mod tests {
    use kurbo::{Circle, Rect, Shape};

    use super::*;
    use crate::base::chance::Rng;

    /// In pixels.
    fn area(outline: &mut Outline, side: usize, even_odd: bool) -> f64 {
        let mut sum = 0.0;
        outline.spans((side, side), even_odd, |span| {
            assert!(span.y < side && span.columns.end <= side && span.cover <= 255);
            sum += span.columns.len() as f64 * f64::from(span.cover) / 255.0;
        });
        sum
    }

    #[test]
    fn a_disc_covers_as_much_as_lies_on_the_canvas() {
        let (mut outline, mut rng) = (Outline::default(), Rng::new(1));
        let places =
            [(300.0, 300.0, 1.0), (0.0, 300.0, 0.5), (600.0, 0.0, 0.25), (900.0, 9.0, 0.0)];
        for (x, y, share) in places.repeat(10) {
            let disc = Circle::new((x, y), rng.between(20.0, 290.0));
            outline.add_area(disc.path_elements(0.01), Affine::IDENTITY);
            let error = area(&mut outline, 600, false) - share * disc.area();
            assert!(error.abs() < TOLERANCE * disc.perimeter(0.1), "{disc:?}: {error}");
        }
    }

    #[test]
    fn a_ring_in_a_ring_is_a_hole_only_by_the_even_odd_rule() {
        let mut outline = Outline::default();
        for (even_odd, expected) in [(false, 100.0), (true, 84.0)] {
            for square in [Rect::new(-1e9, -1e9, 1e9, 1e9), Rect::new(3.0, 3.0, 7.0, 7.0)] {
                outline.add_area(square.path_elements(0.0), Affine::IDENTITY);
            }
            assert_eq!(area(&mut outline, 10, even_odd), expected);
        }
    }

    #[test]
    fn a_thin_line_keeps_its_weight_in_any_direction() {
        let mut outline = Outline::default();
        let ring = Circle::new((50.0, 50.0), 40.0);
        outline.add_thin_line(ring.path_elements(0.01), Affine::IDENTITY, 0.6, true);
        let width = area(&mut outline, 100, false) / ring.perimeter(0.1);
        assert!((width - 0.6).abs() < 0.02, "{width}");
    }
}
