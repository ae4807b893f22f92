//! Turns a layout, a theme and a seed into a picture.

mod back;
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

use kurbo::{Affine, Point, Rect, Shape, Vec2};

use super::TILE;
use super::geometry::{least, rounded};
use super::layout::{Layout, MARGIN, Plot, Room};
use super::theme::Theme;
use crate::base::chance::Rng;
use crate::model::{Feature, FeatureKind};
use crate::scene::{Item, Picture, lettering};
pub use back::back;
use motifs::Motif;
pub use motifs::Motifs;

/// Nothing placed while painting needs more room than this.
const LARGEST_DECORATION: f64 = 16.0;

/// What a tile's picture is made from.
pub struct Subject<'a> {
    pub features: &'a [Feature],
    pub layout: &'a Layout,
    /// One picture for each of the layout's marks, and the feature that it stands on.
    pub marks: &'a [(Arc<Picture>, Option<usize>)],
    /// The letters that name the set.
    pub set_mark: &'a str,
}

struct Canvas<'a> {
    subject: &'a Subject<'a>,
    layout: &'a Layout,
    theme: &'a Theme,
    motifs: &'a Motifs,
    rng: Rng,
    room: Room,
    /// What lies flat, in painting order.
    ground: Picture,
    /// What stands up, with the y of its foot. It is painted from north to south.
    standing: Vec<(f64, Vec<Item>)>,
}

pub fn tile(subject: &Subject, theme: &Theme, motifs: &Motifs, rng: Rng) -> Picture {
    let layout = subject.layout;
    let (room, ground) = (layout.sites.room.clone(), Picture::new(TILE, TILE));
    let mut canvas =
        Canvas { subject, layout, theme, motifs, rng, room, ground, standing: Vec::new() };
    field::grass(&mut canvas);
    field::banks(&mut canvas);
    water::rivers(&mut canvas);
    roads::roads(&mut canvas);
    water::lakes(&mut canvas);
    city::ground(&mut canvas);
    walls::walls(&mut canvas);
    bridges::spans(&mut canvas);
    field::hedges(&mut canvas);
    roads::stops(&mut canvas);
    cloister::cloister(&mut canvas);
    let label = canvas.reserve_set_mark();
    city::houses(&mut canvas);
    field::growth(&mut canvas);

    let Canvas { mut ground, mut standing, .. } = canvas;
    standing.sort_by(|a, b| a.0.total_cmp(&b.0));
    ground.items.extend(standing.into_iter().flat_map(|(_, items)| items));
    add_marks(&mut ground, subject);
    ground.items.extend(label.items);
    ground
}

/// Lays a tile's symbols and pennants on a picture of it.
pub fn add_marks(picture: &mut Picture, subject: &Subject) {
    for ((mark, _), plot) in subject.marks.iter().zip(&subject.layout.sites.marks) {
        if let Some(Plot { at, radius }) = *plot {
            let side = radius / super::RADIUS_PER_WIDTH;
            picture.place_within(mark, Rect::from_center_size(at, (side, side)));
        }
    }
}

impl Canvas<'_> {
    fn kind_at(&self, at: Point) -> Option<FeatureKind> {
        self.layout.feature_at(at).map(|feature| self.subject.features[feature].kind)
    }

    fn is_free(&self, at: Point, kind: FeatureKind, radius: f64) -> bool {
        self.room.at(at) >= radius && self.kind_at(at) == Some(kind)
    }

    fn take(&mut self, at: Point, radius: f64) {
        self.room.take_near(at, radius, LARGEST_DECORATION);
    }

    fn anywhere(&mut self) -> Point {
        Point::new(self.rng.between(0.0, TILE), self.rng.between(0.0, TILE))
    }

    fn near(&mut self, at: Point, reach: f64) -> Point {
        at + Vec2::from_angle(self.rng.between(0.0, std::f64::consts::TAU))
            * self.rng.between(0.3, 1.0)
            * reach
    }

    fn one_of<'m>(&mut self, motifs: &'m [Motif]) -> &'m Motif {
        &motifs[self.rng.below(motifs.len())]
    }

    fn lay(&mut self, motif: &Motif, at: Point) {
        self.ground.place(&motif.picture, Affine::translate(at.to_vec2()));
    }

    /// Stands a motif here, unless it would come too near the cut.
    fn stand(&mut self, motif: &Motif, at: Point) -> bool {
        let inside = Rect::new(0.0, 0.0, TILE, TILE).inset(-(MARGIN - 0.6));
        let fits = inside.contains_rect(motif.bounds + at.to_vec2());
        if fits {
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

    fn stand_drawing(&mut self, foot: f64, draw: impl FnOnce(&mut Picture, &Theme)) {
        let mut picture = Picture::default();
        draw(&mut picture, self.theme);
        self.standing.push((foot, picture.items));
    }

    /// An irregular round patch that stays within `radius`.
    fn blob(&mut self, at: Point, radius: f64, roughness: f64) -> kurbo::BezPath {
        let ring: Vec<Point> = (0..9)
            .map(|step| {
                let reach = radius * self.rng.between(1.0 - roughness, 1.0) * 1.06;
                at + Vec2::from_angle(f64::from(step) * std::f64::consts::TAU / 9.0) * reach
            })
            .collect();
        rounded(&ring)
    }

    /// The set's letters, as near the south-east corner as they can go.
    fn reserve_set_mark(&mut self) -> Picture {
        const EM: f64 = 3.6;
        let mut label = Picture::default();
        let letters = Affine::scale(EM) * lettering(self.subject.set_mark);
        let bounds = letters.bounding_box();
        let radius = bounds.width().max(bounds.height()) / 2.0 + 1.0;
        let on_land =
            |at: Point| matches!(self.kind_at(at), Some(FeatureKind::Field | FeatureKind::City));
        let fitting = self.room.cells().filter(|&(at, free)| free >= radius && on_land(at));
        if let Some((at, _)) =
            least(fitting, |&(at, _)| -at.x - 1.2 * at.y).filter(|_| bounds.area() > 0.0)
        {
            label.fill(
                Affine::translate(at - bounds.center()) * letters,
                self.theme.colours.ink.faded(0.7),
            );
            self.take(at, radius + 0.5);
        }
        label
    }
}
