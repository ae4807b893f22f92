//! Bare ground in a colour of the author's, for a swamp or a desert. Mountains have its edge too.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Vec2};

use super::area::{Area, STEP, band, beside, fullness, strewn};
use super::{cool, drawn, mountain, tinted};
use crate::art::geometry::{depth, polygon, smooth, walk};
use crate::art::paint::Canvas;
use crate::art::paint::brush::{Brush, Fill, Wobble, flick, ribbon};
use crate::art::theme::Theme;
use crate::scene::{Colour, Paint, Picture};

/// Half the width at which a hillock is drawn.
const HILLOCK: f64 = 11.0;

type Pictures = Vec<Arc<Picture>>;

/// Its colour, its hillocks and its stones.
pub fn prepare(theme: &Theme, colour: Colour) -> (Colour, Pictures, Pictures) {
    let stone = colour.mixed(theme.colours.stone, 0.4);
    let hillocks = (0..6).map(|n| drawn(theme, n, |brush| hillock(brush, colour)));
    let stones = (0..5).map(|n| drawn(theme, n, |brush| mountain::boulder(brush, stone)));
    (colour, hillocks.collect(), stones.collect())
}

/// A swell that is a dune in sand and a tussock in a swamp. The middle of its foot is at the origin.
fn hillock(brush: &mut Brush, colour: Colour) {
    let theme = brush.theme;
    let (top, height) = (brush.rng.between(-3.0, 2.0), brush.rng.between(5.0, 7.0));
    let crest: Vec<Point> = (-8..=8)
        .map(|step| {
            let across = f64::from(step) / 8.0;
            let rise = (1.0 - across * across).powf(1.6);
            Point::new(
                across * HILLOCK + top * rise,
                -height * rise + brush.rng.between(-0.15, 0.15),
            )
        })
        .collect();
    let lit = [&crest[..], &[Point::new(4.0, 1.4), Point::new(-4.0, 1.4)]].concat();
    let tones = [-0.42, -0.18, 0.0].map(|amount| cool(theme, colour, amount));
    brush.fill(polygon(&lit), Fill::Graded(Paint::linear(crest[8], Point::new(top, 1.4), tones)));
    for (from, waist) in [(8, 1.0), (10, 4.0)] {
        let fall =
            [Point::new(top + waist + 3.0, 1.2), Point::new(top + waist + 2.2, -height * 0.4)];
        let flank = smooth(&[&crest[from..], &fall[..], &[crest[from]]].concat());
        brush.picture.fill(flank, cool(theme, colour, 0.55).faded(0.36));
    }
    let ink = colour.mixed(theme.colours.ink, 0.75);
    let reach = |step: usize, _| 0.3 * theme.line_width * (1.0 - (step as f64 / 8.0 - 1.0).powi(2));
    brush.picture.fill(polygon(&ribbon(&crest, reach)), ink);
    let mut hatching = BezPath::new();
    for &from in &crest[10..15] {
        flick(&mut hatching, from + (-0.8, 1.0), from + (-0.3, 1.0 - from.y * 0.5), -0.2, 0.26);
    }
    brush.picture.fill(hatching, ink.faded(0.55));
}

fn hillocks<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    for (step, sizes) in [(9.0, (0.95, 1.3)), (6.0, (0.5, 0.75))] {
        for at in strewn(step, &mut canvas.rng) {
            let scale = canvas.rng.between(sizes.0, sizes.1);
            let (half, middle) = (HILLOCK * scale, at - (0.0, 2.5 * scale));
            let fits = |&step: &(f64, f64)| {
                let point = at + Vec2::from(step) * scale;
                depth(point) > 1.5 && area.inland(point) > 2.0
            };
            if area.holds(at)
                && area.free(middle) > half * 0.6
                && [(-HILLOCK, 0.0), (HILLOCK, 0.0), (0.0, -7.5), (0.0, 2.0)].iter().all(fits)
            {
                let hillock = canvas.one_of(&area.terrain.tall);
                canvas.set_down(
                    hillock,
                    Affine::translate(at.to_vec2()) * Affine::scale(scale),
                    at.y,
                );
                canvas.shadows.push((at + (half * 0.7, 0.0), half * 0.9, 0.7));
                area.taken.push((middle, half * 0.55));
            }
        }
    }
}

/// Stones along its edge, which would be only a line without them.
fn rim<M>(canvas: &mut Canvas<M>, area: &Area) {
    for edge in &area.edges {
        let heaps = Wobble::new(24.0, &mut canvas.rng);
        for (step, (at, along)) in walk(edge, 2.6).into_iter().enumerate() {
            canvas.shadows.push((at + (0.8, 1.2), 1.0 + 5.0 * fullness(at), 0.6));
            let at = at + along.turn_90() * canvas.rng.between(-0.3, 1.8);
            let scale = canvas.rng.between(0.45, 1.1).min((depth(at) - 2.0) / 9.0);
            if scale > 0.3 && heaps.at(step as f64 * 2.6) > -0.1 && area.free(at) > 2.0 {
                let stone = canvas.one_of(&area.terrain.low);
                canvas.set_down(
                    stone,
                    Affine::translate(at.to_vec2()) * Affine::scale(scale),
                    at.y,
                );
            }
        }
    }
}

/// The ground's colour running out into the grass.
pub fn fringe<M>(canvas: &mut Canvas<M>, area: &Area) {
    for (number, edge) in area.edges.iter().enumerate() {
        let inside = beside(edge, |_| 0.5);
        for width in if canvas.is_painted() { &[4.4, 2.4][..] } else { &[2.6] } {
            let ragged = Wobble::new(11.0, &mut canvas.rng);
            let reach = |index: usize| {
                let usual =
                    width * fullness(edge[index]) * (1.0 + 0.6 * ragged.at(index as f64 * STEP));
                -usual.min(area.across(number, edge[index]) * 0.25)
            };
            let colour = cool(canvas.theme, area.terrain.colour, 0.25).faded(0.33);
            canvas.ground.fill(band(&inside, &beside(edge, reach)), colour);
        }
    }
}

/// A pale lip inside an inked line, so that the edge reads whatever the colour.
pub fn edge<M>(canvas: &mut Canvas<M>, area: &Area) {
    let theme = canvas.theme;
    for edge in &area.edges {
        let [lip, swell] = [17.0, 13.0].map(|length| Wobble::new(length, &mut canvas.rng));
        for width in [4.5, 2.0] {
            let inner = beside(edge, |index| {
                width * fullness(edge[index]) * (1.0 + 0.4 * lip.at(index as f64 * STEP))
            });
            canvas
                .ground
                .fill(band(edge, &inner), theme.shaded(area.terrain.colour, -0.3).faded(0.35));
        }
        let pressure = if canvas.is_painted() { 0.16 } else { 0.0 };
        let reach =
            |index: usize, _| (0.24 + pressure * swell.at(index as f64 * STEP)) * theme.line_width;
        canvas.ground.fill(polygon(&ribbon(edge, reach)), theme.colours.ink.faded(0.85));
    }
}

/// Hillocks, ripples and tufts, and boulders where a route ends.
pub fn surface<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    rim(canvas, area);
    hillocks(canvas, area);
    let (theme, colour) = (canvas.theme, area.terrain.colour);
    let [mut lit, mut dark] = [(); 2].map(|()| BezPath::new());
    for at in strewn(6.0, &mut canvas.rng) {
        let half = Vec2::new(canvas.rng.between(1.5, 4.5), canvas.rng.between(-0.4, 0.4));
        if area.inland(at).min(area.free(at)).min(depth(at).abs()) < half.x + 1.0 {
            continue;
        } else if half.x > 2.9 {
            flick(&mut dark, at - half, at + half, -0.8, 0.36);
            flick(&mut lit, at - half * 0.8 + (0.0, 0.6), at + half * 0.6 + (0.0, 0.6), -0.6, 0.8);
        } else {
            for lean in [-0.9, 0.1, 1.0] {
                flick(
                    &mut dark,
                    at + (lean * 0.5, 0.0),
                    at + (lean * 1.2, lean.abs() * 0.5 - half.x),
                    0.0,
                    0.34,
                );
            }
        }
    }
    canvas.ground.fill(lit, theme.shaded(colour, -0.35).faded(0.7));
    canvas.ground.fill(dark, colour.mixed(theme.colours.ink, 0.6).faded(0.75));

    for (stop, _) in area.entries() {
        let grey = tinted(theme, theme.colours.stone, 0x8a8a8c, 0.6);
        for (number, (aside, ahead, scale)) in
            [(-3.8, 0.5, 1.1), (3.8, 0.5, 1.2), (0.0, 1.2, 1.5)].into_iter().enumerate()
        {
            let at = stop.at + stop.heading * ahead + stop.heading.turn_90() * aside;
            let stone = drawn(theme, number, |brush| mountain::boulder(brush, grey));
            canvas.set_down(&stone, Affine::translate(at.to_vec2()) * Affine::scale(scale), at.y);
        }
    }
}
