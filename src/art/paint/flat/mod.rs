//! The painter of `classic`, `line` and `contrast`: flat colours and even lines.

mod bridges;
mod buildings;
mod city;
mod cloister;
mod field;
mod motifs;
mod roads;
mod walls;
mod water;

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use super::{Subject, terrain};
use crate::art::TILE;
use crate::art::layout::MARGIN;
use crate::art::theme::Theme;
use crate::base::chance::Rng;
use crate::model::FeatureKind;
use crate::scene::{Item, Picture};
use motifs::Motif;
pub use motifs::Motifs;

type Canvas<'a> = super::Canvas<'a, Motifs>;

pub fn tile(subject: &Subject, theme: &Theme, motifs: &Motifs, rng: Rng) -> Picture {
    let mut canvas = Canvas::new(subject, theme, motifs, rng);
    field::grass(&mut canvas);
    field::banks(&mut canvas);
    terrain::shores(&mut canvas);
    water::rivers(&mut canvas);
    terrain::grounds(&mut canvas);
    roads::roads(&mut canvas);
    terrain::ways(&mut canvas);
    water::lakes(&mut canvas);
    city::ground(&mut canvas);
    walls::walls(&mut canvas);
    bridges::spans(&mut canvas);
    field::hedges(&mut canvas);
    roads::stops(&mut canvas);
    if canvas.stand_own_place().is_none() {
        cloister::cloister(&mut canvas);
    }
    let label = canvas.reserve_set_mark();
    city::houses(&mut canvas);
    terrain::growth(&mut canvas);
    field::growth(&mut canvas);
    canvas.finish(label)
}

impl Canvas<'_> {
    fn lay(&mut self, motif: &Motif, at: Point) {
        self.ground.place(&motif.picture, Affine::translate(at.to_vec2()));
    }

    /// Stands a motif here, unless it would come too near the cut.
    fn stand(&mut self, motif: &Motif, at: Point) -> bool {
        let inside = Rect::new(0.0, 0.0, TILE, TILE).inset(-(MARGIN - 0.6));
        let fits = inside.contains_rect(motif.bounds + at.to_vec2());
        if fits && motif.scenery.is_none_or(|kind| self.shows(kind)) {
            let item = Item::Shared(Arc::clone(&motif.picture), Affine::translate(at.to_vec2()));
            self.standing.push((at.y, vec![item]));
        }
        fits
    }

    /// Stands a motif here if there is room for it on this kind of ground.
    fn plant(&mut self, motif: &Motif, at: Point, kind: FeatureKind, radius: f64) -> bool {
        let planted = self.is_free(at, kind, radius) && self.stand(motif, at);
        if planted {
            self.take(at, radius);
        }
        planted
    }
}
