//! The painter of `storybook` and `watercolour`: textured ground under a glaze of light and
//! shade, and inked buildings on top.
//!
//! An area is a [`ground::Surface`] laid with `cover`, and motifs planted on it. A line is a few
//! bands, each a [`ribbon`](super::brush::ribbon) narrower than the last.

mod bridges;
mod city;
mod field;
mod ground;
mod motifs;
mod plants;
mod roads;
mod solids;
mod stops;
mod walls;
mod water;

use kurbo::{Affine, Point, Vec2};

use super::{Subject, terrain};
use crate::art::geometry::depth;
use crate::art::layout::MARGIN;
use crate::art::theme::Theme;
use crate::base::chance::Rng;
use crate::scene::Picture;
use ground::Light;
use motifs::Motif;
pub use motifs::Motifs;

type Canvas<'a> = super::Canvas<'a, Motifs>;

const NORTH: Vec2 = Vec2::new(0.0, -1.0);

/// The order of what stands up. Things in the fields come last, from north to south.
mod layer {
    pub const HOUSES: f64 = -2000.0;
    pub const ROAD_BRIDGES: f64 = -1500.0;
    pub const WALLS: f64 = -1400.0;
    pub const TOWERS: f64 = -1000.0;
    pub const SQUARES: f64 = -900.0;
    pub const CITY_BRIDGES: f64 = -500.0;
}

pub fn tile(subject: &Subject, theme: &Theme, motifs: &Motifs, rng: Rng) -> Picture {
    let canvas = &mut Canvas::new(subject, theme, motifs, rng);
    let light = &mut Light::new(theme);
    field::grass(canvas, light);
    terrain::shores(canvas);
    water::waters(canvas, light);
    water::jetties(canvas, light);
    terrain::grounds(canvas);
    light.fall_on_terrains(canvas);
    city::ground(canvas, light);
    let glazed = canvas.ground.items.len();
    roads::roads(canvas, light);
    terrain::ways(canvas);
    stops::stops(canvas, light);
    stops::place(canvas, light);
    walls::walls(canvas, light);
    bridges::spans(canvas, light);
    field::hedges(canvas, light);
    for plot in subject.layout.plots.marks.iter().flatten() {
        // A terrain sets its symbols off with light.
        if subject.layout.feature_at(plot.at).is_none_or(|on| canvas.terrain_of(on).is_none()) {
            light.pool(plot.at + (1.0, plot.radius * 0.3), plot.radius * 1.25, 0.7);
        }
    }
    city::squares(canvas);
    let label = canvas.reserve_set_mark();
    city::houses(canvas, light);
    terrain::growth(canvas);
    canvas.shadows.drain(..).for_each(|(at, radius, strength)| light.pool(at, radius, strength));
    field::growth(canvas, light);
    let glaze = light.glaze(theme, &mut canvas.rng);
    canvas.ground.items.insert(glazed, glaze);
    canvas.finish(label)
}

/// Puts a motif's foot at `at`, with its top towards the unit vector `up`.
fn upright(at: Point, up: Vec2, scale: f64) -> Affine {
    Affine::new([-up.y, up.x, -up.x, -up.y, at.x, at.y]) * Affine::scale(scale)
}

fn is_inside_the_cut(motif: &Motif, placing: Affine) -> bool {
    motif.hull.iter().all(|&point| depth(placing * point) >= MARGIN - 0.6)
}

impl Canvas<'_> {
    fn raise(&mut self, motif: &Motif, placing: Affine, order: f64) {
        self.stand_drawing(order, |picture, _| picture.place(&motif.picture, placing));
    }

    /// Stands a motif north up in a pool of shade, unless it would come too near the cut.
    fn stand_in_shade(&mut self, light: &mut Light, motif: &Motif, at: Point, scale: f64) -> bool {
        let placing = upright(at, NORTH, scale);
        let fits = is_inside_the_cut(motif, placing);
        if fits {
            self.raise(motif, placing, at.y);
            light.shade(motif, placing);
        }
        fits
    }
}
