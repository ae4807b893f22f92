//! Turns a tile's features into geometry, with no table of known tiles.
//!
//! A `Plan` of discrete choices becomes a [`Sketch`] of walls and centre lines. A survey finds
//! the sketch's connected regions and compares them with the rules model, and the search changes
//! the plan until they agree. Painting, exports and highlights all read the result.

mod areas;
mod course;
mod grid;
mod hedges;
mod hub;
mod outline;
mod plan;
mod plots;
mod room;
mod routes;
mod search;
mod sketch;
mod survey;
#[cfg(test)]
mod tests;

use kurbo::{Point, Rect};

use super::TILE;
use crate::base::chance::Rng;
use crate::model::{Feature, FeatureKind, Form, Look, Side, Spot, fields};
pub use course::Varied;
pub use grid::Grid;
pub use hub::CLOISTER_RADIUS;
use plan::Plan;
pub use plots::{Plot, Plots};
pub use room::Room;
pub use sketch::*;
use survey::{OPEN, SCENERY, Survey};

/// Houses, trees and symbols stay this far inside the cut: 1.5 mm, and half a cell to spare.
pub const MARGIN: f64 = 4.0;
/// Outlines are traced on this many cells to a side: each is 0.15 mm.
const OUTLINE_CELLS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Tile,
    Feature(usize),
}

/// A symbol or pennant that needs a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub owner: Owner,
    pub radius: f64,
    pub spot: Spot,
}

/// Everything that a layout depends on.
#[derive(Debug, PartialEq)]
pub struct Brief<'a> {
    pub features: &'a [Feature],
    /// One for each feature. `None` for a kind that is built in, and for a place.
    pub looks: Vec<Option<Look>>,
    /// The room that the tile's cloister or other place would like.
    pub place_radius: f64,
    pub marks: Vec<Mark>,
    pub seed: u64,
}

impl Brief<'_> {
    fn of_kind(&self, kind: FeatureKind) -> impl Iterator<Item = (usize, &Feature)> {
        self.features.iter().enumerate().filter(move |(_, feature)| feature.kind == kind)
    }

    fn areas(&self) -> impl Iterator<Item = (usize, &Feature)> {
        self.features.iter().enumerate().filter(|(_, feature)| feature.kind.form() == Form::Area)
    }

    fn ways(&self) -> impl Iterator<Item = (usize, &Feature)> {
        self.features.iter().enumerate().filter(|(_, feature)| feature.kind.is_way())
    }

    fn place(&self) -> Option<usize> {
        self.features.iter().position(|feature| feature.kind.form() == Form::Place)
    }

    fn is_area(&self, feature: usize) -> bool {
        self.features[feature].kind.form() == Form::Area
    }

    fn feature_on(&self, side: Side) -> Option<usize> {
        self.features.iter().position(|feature| feature.sides.contains(side))
    }
}

/// Where one feature lies, in tile units.
#[derive(Clone)]
pub struct Region {
    /// Even-odd rings.
    pub outline: Vec<Vec<Point>>,
    /// Where a meeple stands.
    pub anchor: Point,
}

#[derive(Clone)]
pub struct Layout {
    pub sketch: Sketch,
    pub plots: Plots,
    /// How the picture differs from the tile, if no faithful layout was found.
    pub fault: Option<String>,
    /// The rings round the water between cities that have no field between them.
    pub moats: Vec<Vec<Point>>,
    owners: Grid<u8>,
}

impl Layout {
    pub fn new(brief: &Brief) -> Self {
        let mut plan = Plan::usual(brief.features);
        let mut sketch = Sketch::new(brief, &plan);
        let mut survey = Survey::new(brief, &sketch);
        if survey.mismatch > 0 {
            plan = search::find(brief, plan, survey.mismatch);
            sketch = Sketch::new(brief, &plan);
            survey = Survey::new(brief, &sketch);
        }
        let mut best = Self::furnish(brief, sketch, survey);
        for plan in roomier(brief, &plan) {
            if best.fit() > 0.97 {
                break;
            }
            let sketch = Sketch::new(brief, &plan);
            let survey = Survey::new(brief, &sketch);
            if survey.mismatch == 0 {
                let other = Self::furnish(brief, sketch, survey);
                if other.fit() > best.fit() + 0.02 {
                    best = other;
                }
            }
        }
        best
    }

    /// A city that touches no side, in a field. `features` are those two.
    pub fn walled_town(features: &[Feature]) -> Self {
        let (looks, marks) = (vec![None; features.len()], Vec::new());
        let brief = Brief { features, looks, place_radius: 0.0, marks, seed: 0 };
        let sketch = Sketch { quarters: vec![areas::walled_town(0)], ..Sketch::default() };
        let survey = Survey::new(&brief, &sketch);
        Self::furnish(&brief, sketch, survey)
    }

    fn furnish(brief: &Brief, sketch: Sketch, survey: Survey) -> Self {
        let Survey { mut owners, fault, moats, .. } = survey;
        survey::stamp_decks(&mut owners, &sketch);
        let plots = plots::find(brief, &sketch, &owners);
        Self { sketch, plots, fault, moats, owners }
    }

    /// The same layout with curved walls and winding routes, which differ from copy to copy. Its
    /// symbols stay where they are. A course that the survey does not find faithful is not taken.
    pub fn with_own_course(&self, brief: &Brief, copy: u32, varied: Varied) -> Self {
        let vary = |boldness: f64| {
            let mut rng = Rng::named(&format!("course {} {copy}", brief.seed));
            let sketch = course::vary(&self.sketch, &self.plots, varied, boldness, &mut rng);
            let Survey { mut owners, fault, moats, .. } = Survey::new(brief, &sketch);
            survey::stamp_decks(&mut owners, &sketch);
            (fault == self.fault).then(|| {
                let mut room = Room::new(&sketch, &owners);
                for plot in self.plots.marks.iter().flatten().chain(&self.plots.place) {
                    room.take(plot.at, plot.radius);
                }
                Self { sketch, plots: Plots { room, ..self.plots.clone() }, fault, moats, owners }
            })
        };
        [1.0, 0.5, 0.0].into_iter().find_map(vary).unwrap_or_else(|| self.clone())
    }

    /// 1 when everything has its full size. Symbols must be read, so they count for more.
    fn fit(&self) -> f64 {
        0.75 * self.plots.symbol_fit + 0.25 * self.plots.building_fit
    }

    /// The feature under a point, if any.
    pub fn feature_at(&self, point: Point) -> Option<usize> {
        Some(self.owners.at(point)).filter(|&owner| owner != SCENERY).map(usize::from)
    }

    pub fn anchors(&self, brief: &Brief) -> Vec<Point> {
        let mut owners = self.owners.clone();
        self.stamp_place(brief, &mut owners);
        plots::anchors(brief, &self.sketch, &owners, &self.plots)
    }

    pub fn regions(&self, brief: &Brief) -> Vec<Region> {
        let mut fine = survey::stamp(&self.sketch, OUTLINE_CELLS);
        self.name_fields(brief, &mut fine);
        survey::stamp_decks(&mut fine, &self.sketch);
        self.stamp_place(brief, &mut fine);
        let region =
            |(index, anchor)| Region { outline: outline::trace(&fine, index as u8), anchor };
        self.anchors(brief).into_iter().enumerate().map(region).collect()
    }

    /// Gives each open cell of a finer grid to the field that was surveyed there or close by.
    fn name_fields(&self, brief: &Brief, fine: &mut Grid<u8>) {
        let is_field = |owner: &u8| {
            brief.features.get(usize::from(*owner)).is_some_and(|f| f.kind == FeatureKind::FIELD)
        };
        fine.update(Rect::new(0.0, 0.0, TILE, TILE), |at, cell| {
            if *cell == OPEN {
                let around = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
                let mut owners = around.into_iter().map(|step| self.owners.at(at + step));
                *cell = owners.find(is_field).unwrap_or(SCENERY);
            }
        });
    }

    fn stamp_place(&self, brief: &Brief, grid: &mut Grid<u8>) {
        if let (Some(plot), Some(index)) = (self.plots.place, brief.place()) {
            grid.stamp_disc(plot.at, plot.radius * 0.92, index as u8);
        }
    }
}

/// The same plan with its walls and straight routes shifted, the smallest shifts first.
fn roomier(brief: &Brief, plan: &Plan) -> Vec<Plan> {
    let has_area = brief.areas().next().is_some();
    let can_sway =
        brief.features.iter().any(|f| f.kind.form() == Form::Line && fields::is_straight(f.sides));
    let growths: &[i8] = if has_area { &[0, 1, -1, 2] } else { &[0] };
    let sways: &[i8] = if can_sway { &[0, 1, -1, 2, -2] } else { &[0] };
    let mut shifts: Vec<(i8, i8)> = growths
        .iter()
        .flat_map(|&growth| sways.iter().map(move |&sway| (growth, sway)))
        .skip(1)
        .collect();
    shifts.sort_by_key(|(growth, sway)| growth.abs() + sway.abs());
    shifts.into_iter().map(|shift| plan.with(|p| (p.city_growth, p.sway) = shift)).collect()
}
