//! Cities, roads and fields that run over many tiles, kept up to date as tiles are laid.
//!
//! Each feature of each laid tile is a segment. A connected feature is a linked list of
//! segments, which all know its head. Joining appends the shorter list to the longer.

use super::{Board, Laid};
use crate::model::{Feature, FeatureKind, Pos, Side, Sides, SymbolId, Tile};

/// A connected feature. It is valid until the board changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FeatureId(u32);

/// One feature of one laid tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// An index into [`Board::tiles`].
    pub tile: usize,
    /// An index into that tile's features.
    pub index: usize,
}

#[derive(Clone, Copy)]
struct Segment {
    tile: u32,
    head: u32,
    /// Meaningless in the last segment of a list.
    next: u32,
    /// This and the rest are kept only in a head.
    tail: u32,
    length: u32,
    open_sides: u32,
}

impl Segment {
    fn alone(id: u32, tile: usize, feature: &Feature) -> Self {
        let open_sides = feature.sides.len() as u32;
        Self { tile: tile as u32, head: id, next: id, tail: id, length: 1, open_sides }
    }
}

/// A stretch of a list. Appending never breaks one up.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    first: u32,
    length: u32,
}

#[derive(Clone, Default)]
pub(super) struct Features {
    segments: Vec<Segment>,
    /// The cities and roads that the last tile touched, as they were before it.
    touched: Vec<Run>,
}

impl Features {
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.segments.clone_from(&other.segments);
        self.touched.clone_from(&other.touched);
    }

    /// Returns the tile's first segment.
    pub(super) fn add_tile(&mut self, index: usize, tile: &Tile) -> u32 {
        let first = self.segments.len() as u32;
        let segments = (first..).zip(&tile.features).map(|(id, f)| Segment::alone(id, index, f));
        self.segments.extend(segments);
        first
    }

    fn at(&self, id: u32) -> &Segment {
        &self.segments[id as usize]
    }

    fn run_of(&self, id: u32) -> Run {
        let first = self.at(id).head;
        Run { first, length: self.at(first).length }
    }

    fn walk(&self, run: Run) -> impl Iterator<Item = u32> + Clone {
        (0..run.length).scan(run.first, |id, _| Some(std::mem::replace(id, self.at(*id).next)))
    }

    /// Joins the features of two segments, which closes `closed_sides` of their sides.
    fn join(&mut self, a: u32, b: u32, closed_sides: u32) {
        let (a, b) = (self.run_of(a), self.run_of(b));
        let (long, short) = if a.length >= b.length { (a, b) } else { (b, a) };
        if long != short {
            let mut id = short.first;
            for _ in 0..short.length {
                self.segments[id as usize].head = long.first;
                id = self.at(id).next;
            }
            let appended = *self.at(short.first);
            let head = &mut self.segments[long.first as usize];
            let old_tail = std::mem::replace(&mut head.tail, appended.tail);
            head.length += appended.length;
            head.open_sides += appended.open_sides;
            self.segments[old_tail as usize].next = short.first;
        }
        self.segments[long.first as usize].open_sides -= closed_sides;
    }
}

impl Laid<'_> {
    fn segment(&self, index: usize) -> u32 {
        self.first_segment + index as u32
    }

    fn segment_on(&self, side: Side) -> Option<u32> {
        self.feature_on(side).map(|index| self.segment(index))
    }
}

impl<'s> Board<'s> {
    /// Joins a new tile's features to those of its neighbours.
    pub(super) fn connect(&mut self, tile: usize, neighbours: [Option<usize>; 4]) {
        let laid = &self.tiles[tile];
        let beside = || {
            let sides = Side::ALL.into_iter().zip(neighbours);
            sides.filter_map(|(side, other)| Some((side, &self.tiles[other?])))
        };
        self.features.touched.clear();
        for theirs in beside().filter_map(|(side, other)| other.segment_on(side.opposite())) {
            let run = self.features.run_of(theirs);
            self.features.touched.push(run);
        }
        for (side, other) in beside() {
            if let (Some(a), Some(b)) = (other.segment_on(side.opposite()), laid.segment_on(side)) {
                self.features.join(a, b, 2);
            }
            for half in side.halves() {
                if let (Some(a), Some(b)) = (other.field_on(half.facing()), laid.field_on(half)) {
                    self.features.join(other.segment(a), laid.segment(b), 0);
                }
            }
        }
    }

    /// Links the features on two sides of a tile, in place of any link that it had.
    pub fn link(&mut self, tile: usize, sides: Sides) {
        let laid = self.tiles[tile];
        // A list cannot be split, so the features that the old link held together are rebuilt.
        let old = laid.link.first().and_then(|side| laid.segment_on(side));
        let loose: Vec<u32> =
            old.iter().flat_map(|&id| self.features.walk(self.features.run_of(id))).collect();
        self.tiles[tile].link = sides;
        self.features.touched.clear();
        for &id in &loose {
            let part = self.part(id);
            self.features.segments[id as usize] = Segment::alone(id, part.tile, self.shape(part));
        }
        for &id in &loose {
            self.rejoin(self.part(id));
        }
        self.join_link(tile);
    }

    fn rejoin(&mut self, part: Part) {
        let laid = self.tiles[part.tile];
        let sides = laid.sides_of(self.shape(part));
        // Each seam is north or east of exactly one of its two tiles.
        for side in [Side::N, Side::E].into_iter().filter(|&side| sides.contains(side)) {
            let other = self.tile_at(laid.at().step(side));
            if let Some(theirs) = other.and_then(|other| other.segment_on(side.opposite())) {
                self.features.join(theirs, laid.segment(part.index), 2);
            }
        }
        if laid.link.0 & sides.0 != 0 {
            self.join_link(part.tile);
        }
    }

    fn join_link(&mut self, tile: usize) {
        let laid = self.tiles[tile];
        let mut ends = laid.link.iter().filter_map(|side| laid.segment_on(side));
        if let (Some(a), Some(b)) = (ends.next(), ends.next()) {
            self.features.join(a, b, 0);
        }
    }

    fn part(&self, id: u32) -> Part {
        let tile = self.features.at(id).tile as usize;
        Part { tile, index: (id - self.tiles[tile].first_segment) as usize }
    }

    /// What the tile shows there.
    pub fn shape(&self, part: Part) -> &'s Feature {
        &self.tiles[part.tile].tile.features[part.index]
    }

    pub fn feature(&self, part: Part) -> FeatureId {
        FeatureId(self.features.at(self.tiles[part.tile].segment(part.index)).head)
    }

    pub fn kind(&self, feature: FeatureId) -> FeatureKind {
        self.shape(self.part(feature.0)).kind
    }

    /// Every connected feature.
    pub fn features(&self) -> impl Iterator<Item = FeatureId> {
        let segments = (0..).zip(&self.features.segments);
        segments.filter(|(id, segment)| segment.head == *id).map(|(id, _)| FeatureId(id))
    }

    pub fn parts(&self, feature: FeatureId) -> impl Iterator<Item = Part> + Clone {
        self.features.walk(self.features.run_of(feature.0)).map(|id| self.part(id))
    }

    pub fn parts_of_tile(&self, tile: usize) -> impl Iterator<Item = Part> + use<> {
        (0..self.tiles[tile].tile.features.len()).map(move |index| Part { tile, index })
    }

    /// A feature's parts as a record names them.
    pub fn places(&self, feature: FeatureId) -> impl Iterator<Item = (Pos, usize)> {
        self.parts(feature).map(|part| (self.tiles[part.tile].at(), part.index))
    }

    /// Whether no earlier part of the same tile belongs to the same feature.
    pub fn is_first_on_tile(&self, part: Part) -> bool {
        let feature = self.feature(part);
        (0..part.index).all(|index| self.feature(Part { index, ..part }) != feature)
    }

    /// The separate cities, roads or rivers that the last tile made into `feature`.
    pub fn joined_into(
        &self,
        feature: FeatureId,
    ) -> impl Iterator<Item = impl Iterator<Item = Part> + Clone> {
        let runs = self.features.touched.iter();
        runs.filter(move |run| self.features.at(run.first).head == feature.0)
            .map(|&run| self.features.walk(run).map(|id| self.part(id)))
    }

    /// How many more sides, or for a cloister squares, must be closed. A field has none.
    pub fn gaps(&self, feature: FeatureId) -> u32 {
        match self.kind(feature) {
            FeatureKind::Cloister => 9 - self.tile_count(feature),
            _ => self.features.at(feature.0).open_sides,
        }
    }

    pub fn is_complete(&self, feature: FeatureId) -> bool {
        self.kind(feature) != FeatureKind::Field && self.gaps(feature) == 0
    }

    /// The tiles that count for a cloister: its own and its neighbours. None for other features.
    pub fn surroundings(&self, feature: FeatureId) -> impl Iterator<Item = &Laid<'s>> {
        let part = self.part(feature.0);
        let is_cloister = self.shape(part).kind == FeatureKind::Cloister;
        is_cloister.then(|| self.block(self.tiles[part.tile].at())).into_iter().flatten()
    }

    /// A tile counts once, however many parts it has.
    pub fn tile_count(&self, feature: FeatureId) -> u32 {
        match self.kind(feature) {
            FeatureKind::Cloister => self.surroundings(feature).count() as u32,
            _ => self.parts(feature).filter(|&part| self.is_first_on_tile(part)).count() as u32,
        }
    }

    pub fn pennants(&self, feature: FeatureId) -> u32 {
        self.parts(feature).map(|part| u32::from(self.shape(part).pennants)).sum()
    }

    /// Whether the symbol stands on this part, or on its tile as a whole.
    pub fn shows(&self, part: Part, symbol: SymbolId) -> bool {
        self.shape(part).symbols.contains(&symbol)
            || self.tiles[part.tile].tile.symbols.contains(&symbol)
    }

    /// A symbol on a whole tile counts for every feature in which that tile counts.
    pub fn symbol_count(&self, feature: FeatureId, symbol: SymbolId) -> u32 {
        let count = |symbols: &[SymbolId]| symbols.iter().filter(|&&s| s == symbol).count() as u32;
        let is_cloister = self.kind(feature) == FeatureKind::Cloister;
        let on_part = |part: Part| {
            let on_tile = count(&self.tiles[part.tile].tile.symbols);
            let tile_counts = on_tile > 0 && !is_cloister && self.is_first_on_tile(part);
            count(&self.shape(part).symbols) + if tile_counts { on_tile } else { 0 }
        };
        let around = self.surroundings(feature).map(|laid| count(&laid.tile.symbols));
        self.parts(feature).map(on_part).chain(around).sum()
    }

    /// The complete cities that a field borders, each once.
    pub fn complete_cities(&self, field: FeatureId) -> Vec<FeatureId> {
        let mut cities = Vec::new();
        for part in self.parts(field) {
            let bordered = self.shape(part).cities.iter();
            let bordered = bordered.map(|&index| self.feature(Part { index, ..part }));
            cities.extend(bordered.filter(|city| self.features.at(city.0).open_sides == 0));
        }
        distinct(cities)
    }

    /// The fields that border a city, each once.
    pub fn fields_beside(&self, city: FeatureId) -> Vec<FeatureId> {
        let fields = self.parts(city).flat_map(|part| {
            let on_tile = self.parts_of_tile(part.tile);
            on_tile.filter(move |&other| self.shape(other).cities.contains(&part.index))
        });
        distinct(fields.map(|part| self.feature(part)).collect())
    }
}

fn distinct(mut features: Vec<FeatureId>) -> Vec<FeatureId> {
    features.sort_unstable();
    features.dedup();
    features
}
