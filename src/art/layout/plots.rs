//! Finds a place for each symbol and for a free-standing cloister or other place, and where meeples stand.

use kurbo::Point;

use super::grid::Grid;
use super::room::Room;
use super::sketch::{Sketch, StopKind};
use super::survey::SCENERY;
use super::{Brief, MARGIN, Mark, Owner};
use crate::art::geometry::{CENTRE, depth, distance, least, walk};
use crate::model::{FeatureKind, Form, Spot};

/// Symbols shrink together through these scales until they all fit.
const SCALES: [f64; 8] = [1.0, 0.93, 0.85, 0.76, 0.66, 0.55, 0.4, 0.25];
/// A mark this large is a building: it takes the best place, and shrinks on its own.
const BUILDING_RADIUS: f64 = 13.0;

#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub at: Point,
    pub radius: f64,
}

#[derive(Clone)]
pub struct Plots {
    /// One for each of the brief's marks, unless there was no room at all.
    pub marks: Vec<Option<Plot>>,
    pub place: Option<Plot>,
    /// The least share of its size that a symbol kept.
    pub symbol_fit: f64,
    /// The same for buildings.
    pub building_fit: f64,
    pub room: Room,
}

struct Finder<'a> {
    brief: &'a Brief<'a>,
    sketch: &'a Sketch,
    owners: &'a Grid<u8>,
}

pub fn find(brief: &Brief, sketch: &Sketch, owners: &Grid<u8>) -> Plots {
    let finder = Finder { brief, sketch, owners };
    let room = Room::new(sketch, owners);
    let attempt = |scale| finder.attempt(room.clone(), scale);
    let all_placed = |plots: &Plots| plots.symbol_fit > 0.0;
    SCALES.into_iter().map(attempt).find(all_placed).unwrap_or_else(|| attempt(SCALES[7]))
}

impl Finder<'_> {
    fn attempt(&self, room: Room, scale: f64) -> Plots {
        let marks = &self.brief.marks;
        let mut plots = Plots {
            marks: vec![None; marks.len()],
            place: None,
            symbol_fit: scale,
            building_fit: 1.0,
            room,
        };
        let centred = marks.iter().position(|mark| mark.spot == Spot::Centre);
        if let Some(index) = centred {
            let radius = (marks[index].radius * scale).min(depth(CENTRE) - MARGIN);
            plots.marks[index] = Some(Plot { at: CENTRE, radius });
            plots.room.take(CENTRE, radius);
        }
        if let Some(stop) = self.sketch.stops.iter().find(|stop| stop.kind == StopKind::Place) {
            plots.place = Some(Plot { at: stop.at, radius: stop.radius });
        } else if self.brief.place().is_some() {
            let mark =
                Mark { owner: Owner::Tile, radius: self.brief.place_radius, spot: Spot::Open };
            plots.place = SCALES
                .into_iter()
                .find_map(|size| self.place(&mark, size * scale.sqrt(), &mut plots));
        }
        if let Some(place) = plots.place {
            plots.building_fit = place.radius / self.brief.place_radius;
        } else if self.brief.place().is_some() {
            plots.symbol_fit = 0.0;
        }
        let mut largest_first: Vec<usize> =
            (0..marks.len()).filter(|&index| Some(index) != centred).collect();
        largest_first.sort_by(|&a, &b| marks[b].radius.total_cmp(&marks[a].radius));
        for index in largest_first {
            plots.marks[index] = self.place(&marks[index], scale, &mut plots);
            if plots.marks[index].is_none() {
                plots.symbol_fit = 0.0;
            }
        }
        plots
    }

    fn place(&self, mark: &Mark, scale: f64, plots: &mut Plots) -> Option<Plot> {
        let radius = mark.radius * scale;
        let on_hedge = (mark.spot == Spot::Hedge).then(|| self.on_hedge(radius)).flatten();
        let plot = on_hedge.or_else(|| match mark.owner {
            Owner::Feature(feature) if self.is_area(feature) => {
                self.within(|owner| owner == feature, mark, radius, &plots.room)
            }
            Owner::Feature(feature) => self.beside(feature, radius, plots),
            Owner::Tile => {
                let of_form = |form| {
                    self.within(
                        |owner| self.brief.features[owner].kind.form() == form,
                        mark,
                        radius,
                        &plots.room,
                    )
                };
                of_form(Form::Field).or_else(|| of_form(Form::Area))
            }
        })?;
        plots.building_fit = plots.building_fit.min(plot.radius / radius);
        plots.room.take(plot.at, plot.radius);
        Some(plot)
    }

    fn is_area(&self, feature: usize) -> bool {
        matches!(self.brief.features[feature].kind.form(), Form::Area | Form::Field)
    }

    fn cells<'a>(
        &'a self,
        room: &'a Room,
        wanted: impl Fn(usize) -> bool + 'a,
    ) -> impl Iterator<Item = (Point, f64)> + 'a {
        let cells = room.cells().zip(&self.owners.cells);
        cells
            .filter(move |&(_, &owner)| owner != SCENERY && wanted(owner.into()))
            .map(|(cell, _)| cell)
    }

    fn within(
        &self,
        wanted: impl Fn(usize) -> bool + Copy,
        mark: &Mark,
        radius: f64,
        room: &Room,
    ) -> Option<Plot> {
        let (pole, most) = least(self.cells(room, wanted), |&(at, free)| {
            0.02 * at.distance(CENTRE) - free.min(radius + 9.0)
        })?;
        if mark.radius >= BUILDING_RADIUS {
            return (most >= radius * 0.6)
                .then_some(Plot { at: pole, radius: radius.min(most - 0.5) });
        }
        // Stand aside from the roomiest point, which is for the meeple or the next symbol.
        let fitting = self.cells(room, wanted).filter(|&(_, free)| free >= radius);
        let (at, _) = least(fitting, |&(at, free)| {
            (at.distance(pole) - radius - 9.0).abs() - 0.5 * free.min(radius + 1.5)
                + 0.01 * (at.x + at.y)
        })?;
        Some(Plot { at, radius })
    }

    /// In a field next to a road, a river or the cloister, and clear of other roads.
    fn beside(&self, feature: usize, radius: f64, plots: &Plots) -> Option<Plot> {
        let to_own = |at: Point| match plots.place {
            Some(place) if self.brief.place() == Some(feature) => place.at.distance(at),
            _ => self
                .sketch
                .lines_of(feature)
                .map(|line| distance(line, at))
                .fold(f64::MAX, f64::min),
        };
        let others = || {
            self.sketch.routes.iter().filter(|route| route.feature != feature && !route.is_river)
        };
        let to_other = |at: Point| {
            others().map(|route| distance(&route.line, at)).fold(radius + 20.0, f64::min)
        };
        // A building that filled the strip between its road and a wall would seem to part the field.
        let blocking = |at: Point| {
            self.sketch.walls().map(|wall| radius + 12.0 - distance(wall, at)).fold(0.0, f64::max)
        };
        let is_field = |owner: usize| self.brief.features[owner].kind == FeatureKind::FIELD;
        // An inn may stand a little over its road's verge.
        let fitting = self
            .cells(&plots.room, is_field)
            .filter(|&(_, free)| free >= radius * 0.95 && free < radius + 2.0);
        let (at, _) = least(fitting, |&(at, _)| {
            2.0 * to_own(at) - to_other(at) + 3.0 * blocking(at) + 0.15 * at.distance(CENTRE)
        })?;
        (to_own(at) < radius + 30.0).then_some(Plot { at, radius })
    }

    fn on_hedge(&self, radius: f64) -> Option<Plot> {
        let free = |at: Point| {
            let walls = self.sketch.walls().map(|wall| distance(wall, at) - 3.0);
            let routes =
                self.sketch.routes.iter().map(|route| distance(&route.line, at) - route.radius());
            let stops = self.sketch.stops.iter().map(|stop| stop.at.distance(at) - stop.radius);
            walls.chain(routes).chain(stops).fold(depth(at) - MARGIN, f64::min)
        };
        let points = self.sketch.hedges.iter().flat_map(|hedge| walk(hedge, 2.0));
        let (at, _) = least(points, |&(at, _)| -free(at))?;
        (free(at) >= radius * 0.6).then(|| Plot { at, radius: radius.min(free(at)) })
    }
}

/// Where a meeple stands on each feature: the point furthest from its boundary, off the symbols
/// if there is room.
pub fn anchors(brief: &Brief, sketch: &Sketch, owners: &Grid<u8>, plots: &Plots) -> Vec<Point> {
    let clearance = owners.clearance();
    let anchor = |feature: usize| {
        let is_route = brief.features[feature].kind.form() == Form::Line;
        let own =
            (0..owners.cells.len()).filter(|&cell| usize::from(owners.cells[cell]) == feature);
        let best = least(own, |&cell| {
            let (at, clear) = (owners.centre(cell), f64::from(clearance.cells[cell]));
            let stops = sketch.stops.iter().map(|stop| stop.at.distance(at) - stop.radius);
            let marks = plots.marks.iter().flatten().map(|plot| plot.at.distance(at) - plot.radius);
            let free = match is_route {
                true => {
                    stops.chain(marks.map(|gap| gap + 4.0)).fold(depth(at), f64::min) * 0.1
                        + clear.min(4.0)
                }
                false => {
                    clear.min(depth(at)).min(marks.fold(f64::MAX, f64::min).max(0.0) * 0.6 + 3.0)
                }
            };
            0.001 * at.distance(CENTRE) - free
        });
        best.map_or(CENTRE, |cell| owners.centre(cell))
    };
    (0..brief.features.len()).map(anchor).collect()
}
