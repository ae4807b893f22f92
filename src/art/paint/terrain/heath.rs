//! Bare ground in a colour of the author's, for a swamp or a desert. Mountains have its edge too.

use kurbo::{Affine, BezPath, Vec2};

use super::area::{Area, STEP, band, beside, fullness, strewn};
use super::{cool, drawn, mountain, tinted};
use crate::art::geometry::{depth, polygon};
use crate::art::paint::Canvas;
use crate::art::paint::brush::{Wobble, flick, ribbon};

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

/// Low swells and tufts, and boulders where a route ends.
pub fn surface<M>(canvas: &mut Canvas<M>, area: &Area) {
    let (theme, colour) = (canvas.theme, area.terrain.colour);
    let [mut lit, mut dark] = [(); 2].map(|()| BezPath::new());
    for at in strewn(8.0, &mut canvas.rng) {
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
