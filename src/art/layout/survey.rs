//! Finds the connected regions of a sketch and compares them with the rules model.

use kurbo::Point;

use super::grid::{Grid, Patch};
use super::sketch::{DECK_RADIUS, HEDGE_RADIUS, Sketch, SpanKind, StopKind, WALL_RADIUS};
use super::{Brief, outline};
use crate::art::geometry::{heading, on_side};
use crate::model::{FeatureKind, Half, Side};

/// Cells to a side: each is 0.45 mm.
pub const CELLS: usize = 100;
/// A cell holds a feature's index, or one of these two.
pub const OPEN: u8 = 255;
pub const SCENERY: u8 = 254;

/// Slivers this small, as where two walls leave one corner, are no region.
const SPECK: usize = 14;
/// A field borders a city along more cell sides than this, or not at all.
const GRAZE: usize = 4;
/// The least that a meeple can be seen to stand in.
const SMALLEST_FIELD: usize = 45;

/// One for each half-side.
const MOST_AREAS: usize = 8;

/// The sketch at ground level: bridges are left out, and fields are still [`OPEN`].
pub fn stamp(sketch: &Sketch, cells: usize) -> Grid<u8> {
    let mut grid = Grid::new(cells, OPEN);
    for hedge in &sketch.hedges {
        grid.stamp_line(hedge, HEDGE_RADIUS, SCENERY);
    }
    let stamp_stops = |grid: &mut Grid<u8>, kinds: &[StopKind], share: f64| {
        for stop in sketch.stops.iter().filter(|stop| kinds.contains(&stop.kind)) {
            grid.stamp_disc(
                stop.at,
                stop.radius * share,
                stop.feature.map_or(SCENERY, |f| f as u8),
            );
        }
    };
    stamp_stops(&mut grid, &[StopKind::Tollgate], 1.0);
    stamp_stops(&mut grid, &[StopKind::Pond, StopKind::Spring], 1.0);
    for route in &sketch.routes {
        for (index, length) in route.line.windows(2).enumerate() {
            grid.stamp_line(length, route.radius_at(index), route.feature as u8);
        }
    }
    for span in sketch.spans.iter().filter(|span| span.kind == SpanKind::Viaduct) {
        let (middle, across) =
            (span.ends[0].midpoint(span.ends[1]), heading(span.ends[0], span.ends[1]).turn_90());
        grid.along(&[middle - across * 14.0, middle + across * 14.0], 4.0, |cell| {
            if *cell == span.feature as u8 {
                *cell = OPEN;
            }
        });
    }
    stamp_stops(
        &mut grid,
        &[StopKind::House, StopKind::Hamlet, StopKind::Mound, StopKind::Lake],
        1.0,
    );
    stamp_stops(&mut grid, &[StopKind::Place], 0.92);
    for quarter in &sketch.quarters {
        grid.stamp_polygon(&quarter.ground, quarter.feature as u8);
        for wall in &quarter.walls {
            grid.stamp_line(wall, WALL_RADIUS, quarter.feature as u8);
        }
    }
    grid
}

/// Lays the bridges over a stamped grid. They cover anything but an area.
pub fn stamp_decks(grid: &mut Grid<u8>, sketch: &Sketch) {
    let is_area = |cell: u8| sketch.quarters.iter().any(|q| q.feature == usize::from(cell));
    for span in &sketch.spans {
        let radius = match span.kind {
            SpanKind::AreaBridge => DECK_RADIUS,
            SpanKind::Viaduct => {
                sketch.routes.iter().find(|r| r.feature == span.feature).map_or(0.0, |r| r.radius())
            }
            SpanKind::Bridge | SpanKind::Tunnel | SpanKind::Ride => continue,
        };
        grid.along(&span.ends, radius, |cell| {
            if !is_area(*cell) {
                *cell = span.feature as u8;
            }
        });
    }
}

pub struct Survey {
    /// How far the sketch is from the model. At 0 it is faithful.
    pub mismatch: usize,
    /// The first difference, in words.
    pub fault: Option<String>,
    /// The feature in each cell, fields included.
    pub owners: Grid<u8>,
    /// The rings round any moats.
    pub moats: Vec<Vec<Point>>,
}

impl Survey {
    pub fn new(brief: &Brief, sketch: &Sketch) -> Self {
        let owners = stamp(sketch, CELLS);
        let (numbers, patches) = owners.patches();
        let found = Found::new(brief, numbers, patches);
        let mut survey = Self { mismatch: 0, fault: None, owners, moats: Vec::new() };
        survey.compare_solid_features(brief, sketch, &found);
        let mut field_of = survey.compare_fields(brief, &found);
        survey.compare_inner_fields(brief, sketch, &found, &mut field_of);
        for (owner, &number) in survey.owners.cells.iter_mut().zip(&found.numbers.cells) {
            if *owner == OPEN {
                *owner = field_of[usize::from(number)].map_or(SCENERY, |field| field as u8);
            }
        }
        survey
    }

    fn differs(&mut self, weight: usize, fault: impl FnOnce() -> String) {
        self.mismatch += weight;
        self.fault.get_or_insert_with(fault);
    }

    fn compare_solid_features(&mut self, brief: &Brief, sketch: &Sketch, found: &Found) {
        for (index, feature) in
            brief.features.iter().enumerate().filter(|(_, f)| !f.sides.is_empty())
        {
            let is_piece =
                |patch: &&Patch<u8>| usize::from(patch.value) == index && patch.cells > SPECK;
            let pieces = found.patches.iter().filter(is_piece).count();
            let spans = sketch.spans.iter().filter(|span| span.parted == index).count();
            let reaches = |side| {
                let shared = feature.shared.iter().find(|half| half.side() == side);
                let along = shared
                    .map_or(50.0, |half| if half.index().is_multiple_of(2) { 25.0 } else { 75.0 });
                usize::from(self.owners.at(on_side(side, along, 0.5))) == index
            };
            if pieces != 1 + spans || !feature.sides.iter().all(reaches) {
                self.differs(6, || {
                    format!("the {} `{}` is broken up", feature.kind.built_in_word(), feature.sides)
                });
            }
        }
    }

    /// Returns the field that each patch was taken for.
    fn compare_fields(&mut self, brief: &Brief, found: &Found) -> Vec<Option<usize>> {
        let mut field_of = vec![None; found.patches.len()];
        let mut seen: Vec<(Half, usize, usize)> = Vec::new();
        for half in Half::all() {
            let Some(field) = brief.features.iter().position(|f| f.halves.contains(half)) else {
                continue;
            };
            let name = half.name();
            let Some(patch) = found.patch_on(half) else {
                self.differs(6, || format!("there is no room for the field at {name}"));
                continue;
            };
            field_of[patch].get_or_insert(field);
            for &(other, other_field, other_patch) in &seen {
                if (field == other_field) != (patch == other_patch) {
                    let drawn = if patch == other_patch { "joined" } else { "apart" };
                    self.differs(1, || {
                        format!("the fields at {} and {name} look {drawn}", other.name())
                    });
                }
            }
            for (city, feature) in brief.of_kind(FeatureKind::CITY) {
                let touches = found.cities_beside(patch).contains(&city);
                if touches != brief.features[field].cities.contains(&city) {
                    let drawn = if touches { "touches" } else { "does not touch" };
                    self.differs(2, || {
                        format!("the field at {name} {drawn} the city `{}`", feature.sides)
                    });
                }
            }
            seen.push((half, field, patch));
        }
        field_of
    }

    fn compare_inner_fields(
        &mut self,
        brief: &Brief,
        sketch: &Sketch,
        found: &Found,
        field_of: &mut [Option<usize>],
    ) {
        let is_spare = |field_of: &[Option<usize>], patch: usize| {
            field_of[patch].is_none()
                && found.patches[patch].value == OPEN
                && found.patches[patch].cells > SPECK
        };
        for (field, feature) in
            brief.of_kind(FeatureKind::FIELD).filter(|(_, f)| f.halves.is_empty())
        {
            let fitting = (0..found.patches.len()).find(|&patch| {
                is_spare(field_of, patch)
                    && found.patches[patch].cells >= SMALLEST_FIELD
                    && found.cities_beside(patch) == feature.cities
            });
            match fitting {
                Some(patch) => field_of[patch] = Some(field),
                None => {
                    self.differs(4, || "an inner field is missing, or touches other cities".into())
                }
            }
        }
        for patch in (0..found.patches.len()).filter(|&patch| is_spare(field_of, patch)) {
            if sketch.has_moat && found.areas_beside(patch).count() > 1 {
                self.moats.extend(outline::trace(&found.numbers, patch as u16));
            } else {
                self.differs(3, || "it shows an enclosed field that the tile does not have".into());
            }
        }
    }
}

/// The regions of a stamped sketch.
struct Found {
    numbers: Grid<u16>,
    patches: Vec<Patch<u8>>,
    /// For each patch and each area, the length of their common border.
    borders: Vec<[usize; MOST_AREAS]>,
    /// Cities come first among the features, and then the other areas.
    cities: usize,
}

impl Found {
    fn new(brief: &Brief, numbers: Grid<u16>, patches: Vec<Patch<u8>>) -> Self {
        let (cities, areas) = (brief.of_kind(FeatureKind::CITY).count(), brief.areas().count());
        let mut borders = vec![[0; MOST_AREAS]; patches.len()];
        numbers.neighbours(|a, b| {
            let (a, b) = (usize::from(numbers.cells[a]), usize::from(numbers.cells[b]));
            if a != b {
                for (patch, other) in [(a, patches[b].value), (b, patches[a].value)] {
                    if usize::from(other) < areas {
                        borders[patch][usize::from(other)] += 1;
                    }
                }
            }
        });
        Self { numbers, patches, borders, cities }
    }

    fn cities_beside(&self, patch: usize) -> Vec<usize> {
        self.areas_beside(patch).filter(|&area| area < self.cities).collect()
    }

    fn areas_beside(&self, patch: usize) -> impl Iterator<Item = usize> {
        (0..MOST_AREAS).filter(move |&area| self.borders[patch][area] > GRAZE)
    }

    /// The open patch that lies along the whole of a half-side.
    fn patch_on(&self, half: Half) -> Option<usize> {
        let side: Side = half.side();
        let start = if half.index().is_multiple_of(2) { 0.0 } else { 52.0 };
        let [a, b, c] = [12.0, 24.0, 36.0]
            .map(|along| usize::from(self.numbers.at(on_side(side, start + along, 0.5))));
        let patch = &self.patches[a];
        (a == b && b == c && patch.value == OPEN && patch.cells >= SMALLEST_FIELD).then_some(a)
    }
}
