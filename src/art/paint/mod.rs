//! Turns a layout, a theme and a seed into a picture.

mod back;
mod brush;
mod flat;
mod painted;
mod shapes;
mod terrain;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use super::TILE;
use super::geometry::{CENTRE, depth, distance, least, nearest, polyline, rounded, walk};
use super::layout::{Layout, Plot, Room};
use super::theme::{Style, Theme};
use crate::base::chance::Rng;
use crate::model::{Feature, FeatureKind, Form, Scenery};
use crate::scene::{Item, Picture, Stroke};
pub use back::back;
use shapes::{arch, cloud, disc, route_with_bleed, wall_with_bleed};
pub use terrain::Terrain;

/// Nothing placed while painting needs more room than this.
const LARGEST_DECORATION: f64 = 16.0;

/// What a tile's picture is made from.
pub struct Subject<'a> {
    pub features: &'a [Feature],
    pub layout: &'a Layout,
    /// For each feature, its terrain if it is one.
    pub terrains: &'a [Option<&'a Terrain>],
    /// The picture of the tile's place, unless that is a cloister.
    pub place: Option<Arc<Picture>>,
    /// One for each of the layout's marks.
    pub marks: &'a [Emblem],
    /// The letters that name the set.
    pub set_mark: &'a BezPath,
    /// The kinds of scenery that are switched off.
    pub left_out: &'a [Scenery],
}

/// A symbol or pennant on a tile.
pub struct Emblem {
    pub picture: Arc<Picture>,
    pub is_pennant: bool,
    /// The feature that it stands on.
    pub feature: Option<usize>,
    /// Clockwise from north in radians, if it points somewhere.
    pub bearing: Option<f64>,
}

impl Emblem {
    /// The transform that fits it in `area`, turned to its bearing.
    pub fn placing(&self, area: Rect) -> Affine {
        let upright = self.picture.fit_within(area);
        self.bearing
            .map_or(upright, |bearing| Affine::rotate_about(bearing, area.center()) * upright)
    }
}

/// A tile that is being painted, with the motifs `M`.
struct Canvas<'a, M> {
    subject: &'a Subject<'a>,
    layout: &'a Layout,
    theme: &'a Theme,
    motifs: &'a M,
    rng: Rng,
    room: Room,
    /// What lies flat, in painting order.
    ground: Picture,
    /// What stands up, with the y of its foot. It is painted from north to south.
    standing: Vec<(f64, Vec<Item>)>,
    /// The middle, radius and strength of each pool of shade that terrain casts. A flat theme has none.
    shadows: Vec<(Point, f64, f64)>,
}

/// What a theme draws once and places many times.
pub enum Motifs {
    Flat(Box<flat::Motifs>),
    Painted(Box<painted::Motifs>),
}

impl Motifs {
    pub fn new(theme: &Theme) -> Self {
        match theme.style {
            Style::Flat => Self::Flat(Box::new(flat::Motifs::new(theme))),
            Style::Painted => Self::Painted(Box::new(painted::Motifs::new(theme))),
        }
    }
}

pub fn tile(subject: &Subject, theme: &Theme, motifs: &Motifs, rng: Rng) -> Picture {
    match motifs {
        Motifs::Flat(motifs) => flat::tile(subject, theme, motifs, rng),
        Motifs::Painted(motifs) => painted::tile(subject, theme, motifs, rng),
    }
}

/// Lays a tile's symbols and pennants on a picture of it.
pub fn add_marks(picture: &mut Picture, subject: &Subject) {
    for (mark, plot) in subject.marks.iter().zip(&subject.layout.plots.marks) {
        if let Some(Plot { at, radius }) = *plot {
            let side = radius / super::RADIUS_PER_WIDTH;
            picture.place(&mark.picture, mark.placing(Rect::from_center_size(at, (side, side))));
        }
    }
}

impl<'a, M> Canvas<'a, M> {
    fn new(subject: &'a Subject<'a>, theme: &'a Theme, motifs: &'a M, rng: Rng) -> Self {
        let layout = subject.layout;
        let (room, ground) = (layout.plots.room.clone(), Picture::new(TILE, TILE));
        Self {
            subject,
            layout,
            theme,
            motifs,
            rng,
            room,
            ground,
            standing: Vec::new(),
            shadows: Vec::new(),
        }
    }

    /// Lays what stands, the symbols and the set's `label` on the ground.
    fn finish(&mut self, label: Picture) -> Picture {
        let mut picture = std::mem::take(&mut self.ground);
        self.standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        picture.items.extend(self.standing.drain(..).flat_map(|(_, items)| items));
        add_marks(&mut picture, self.subject);
        picture.items.extend(label.items);
        picture
    }

    /// Stands the author's picture of a place on its plot. `None` for a cloister, or no place.
    fn stand_own_place(&mut self) -> Option<Plot> {
        let (picture, plot) = (self.subject.place.as_ref()?, self.layout.plots.place?);
        let side = plot.radius / super::RADIUS_PER_WIDTH;
        let frame = Rect::from_center_size(plot.at, (side, side));
        self.stand_drawing(plot.at.y + plot.radius * 0.5, |standing, _| {
            standing.place_within(picture, frame)
        });
        Some(plot)
    }

    fn shows(&self, scenery: Scenery) -> bool {
        !self.subject.left_out.contains(&scenery)
    }

    /// A point in a field with this much room, if a few tries find one.
    fn clearing(&mut self, radius: f64) -> Option<Point> {
        (0..14).find_map(|_| {
            Some(self.anywhere()).filter(|&at| self.is_free(at, FeatureKind::FIELD, radius))
        })
    }

    /// The line of each hedge's bank. One in the middle of a side stops just short of it, as the
    /// neighbour has none.
    fn hedge_banks(&self) -> Vec<Vec<Point>> {
        let clear_of_the_cut = |&at: &Point| {
            depth(at) > 4.0 || (at.x - CENTRE.x).abs().min((at.y - CENTRE.y).abs()) > 40.0
        };
        let bank = |hedge: &Vec<Point>| {
            walk(hedge, 1.5).into_iter().map(|(at, _)| at).filter(clear_of_the_cut).collect()
        };
        self.layout.sketch.hedges.iter().map(bank).collect()
    }

    /// Whether a point of a hedge is clear of all that it runs into or under, and `gap` from a stop.
    fn hedge_shows_at(&self, at: Point, gap: f64) -> bool {
        let Layout { sketch, plots, .. } = self.layout;
        let mut plots = plots.marks.iter().flatten().chain(&plots.place);
        self.layout.feature_at(at).is_none()
            && plots.all(|plot| plot.at.distance(at) >= plot.radius * 0.7)
            && sketch.stops.iter().all(|stop| stop.at.distance(at) >= stop.radius + gap)
            && sketch.walls().all(|wall| distance(wall, at) >= 5.0)
            && depth(at) > 4.2
    }

    /// A short drive from each symbol that belongs to a road, so that it is plain which road.
    fn drives(&self) -> BezPath {
        let marks = self.subject.marks.iter().zip(&self.layout.plots.marks);
        let drive = |(mark, plot): (&Emblem, &Option<Plot>)| {
            let road = mark.feature.filter(|&f| self.subject.features[f].kind.is_way())?;
            let at = plot.as_ref()?.at;
            let foot =
                least(self.layout.sketch.lines_of(road).map(|line| nearest(line, at)), |p| {
                    p.distance(at)
                })?;
            Some(polyline(&[at, foot]))
        };
        marks.filter_map(drive).flatten().collect()
    }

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

    fn one_of<'t, T>(&mut self, things: &'t [T]) -> &'t T {
        &things[self.rng.below(things.len())]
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
        let letters = Affine::scale(EM) * self.subject.set_mark;
        let bounds = letters.bounding_box();
        let radius = bounds.width().max(bounds.height()) / 2.0 + 1.0;
        let on_land = |at: Point| {
            self.kind_at(at).is_some_and(|kind| matches!(kind.form(), Form::Field | Form::Area))
        };
        let fitting = self.room.cells().filter(|&(at, free)| free >= radius && on_land(at));
        if let Some((at, _)) =
            least(fitting, |&(at, _)| -at.x - 1.2 * at.y).filter(|_| bounds.area() > 0.0)
        {
            let (letters, colours) =
                (Affine::translate(at - bounds.center()) * letters, &self.theme.colours);
            let is_flat_city =
                self.kind_at(at) == Some(FeatureKind::CITY) && self.theme.style == Style::Flat;
            if self.kind_at(at) != Some(FeatureKind::FIELD) && !is_flat_city {
                // A terrain or a painted city may be dark, or busy.
                label.stroke(&letters, Stroke::round(colours.road.faded(0.75), 0.8));
            }
            label.fill(letters, colours.ink.faded(0.7));
            self.take(at, radius + 0.5);
        }
        label
    }
}
