//! Cities, roads and fields that run over many tiles, kept up to date as tiles are laid.
//!
//! Each feature of each laid tile is a segment. A connected feature is a linked list of
//! segments, which all know its head. Joining appends the shorter list to the longer.

mod asking;

use super::{Board, Laid};
use crate::model::{Feature, FeatureKind, Form, Half, Pos, Side, Sides, Tile};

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
    /// Of a place, the gaps in its area.
    open_sides: u32,
    kind: FeatureKind,
    /// Whether this segment itself is a field beside a city.
    borders_a_city: bool,
}

impl Segment {
    fn alone(id: u32, tile: usize, feature: &Feature) -> Self {
        let open_sides = feature.sides.len() as u32;
        Self {
            tile: tile as u32,
            head: id,
            next: id,
            tail: id,
            length: 1,
            open_sides,
            kind: feature.kind,
            borders_a_city: !feature.cities.is_empty(),
        }
    }
}

/// A stretch of a list. Appending never breaks one up.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    first: u32,
    length: u32,
}

/// A segment that is a place.
#[derive(Clone, Copy)]
struct Place {
    id: u32,
    at: Pos,
    /// No square of its area lies more rows or columns away.
    reach: u32,
}

/// Says at a glance that a feature is not among some others. It may mistake one that is not.
#[derive(Clone, Copy, Default)]
pub struct Sieve(u64);

impl Sieve {
    pub const ALL: Self = Self(u64::MAX);

    pub fn may_hold(self, feature: FeatureId) -> bool {
        self.0 >> (feature.0 % 64) & 1 == 1
    }
}

impl FromIterator<FeatureId> for Sieve {
    fn from_iter<I: IntoIterator<Item = FeatureId>>(features: I) -> Self {
        Self(features.into_iter().fold(0, |bits, feature| bits | 1 << (feature.0 % 64)))
    }
}

#[derive(Clone, Default)]
pub(super) struct Features {
    segments: Vec<Segment>,
    /// The cities and roads that the last tile touched, as they were before it.
    touched: Vec<Run>,
    places: Vec<Place>,
    /// The older places in whose area the last tile lies.
    reached: Vec<u32>,
    /// The segments whose link has changed since the last tile was laid.
    relinked: Vec<u32>,
}

impl Features {
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.segments.clone_from(&other.segments);
        self.touched.clone_from(&other.touched);
        self.places.clone_from(&other.places);
        self.reached.clone_from(&other.reached);
        self.relinked.clone_from(&other.relinked);
    }

    /// Returns the tile's first segment.
    pub(super) fn add_tile(&mut self, index: usize, tile: &Tile) -> u32 {
        let first = self.segments.len() as u32;
        let segments = (first..).zip(&tile.features).map(|(id, f)| Segment::alone(id, index, f));
        self.segments.extend(segments);
        self.relinked.clear();
        first
    }

    #[inline]
    fn at(&self, id: u32) -> &Segment {
        &self.segments[id as usize]
    }

    #[inline]
    fn run_of(&self, id: u32) -> Run {
        let first = self.at(id).head;
        Run { first, length: self.at(first).length }
    }

    fn walk(&self, run: Run) -> impl Iterator<Item = u32> + Clone {
        (0..run.length).scan(run.first, |id, _| Some(std::mem::replace(id, self.at(*id).next)))
    }

    #[inline]
    fn head_mut(&mut self, id: u32) -> &mut Segment {
        let head = self.at(id).head;
        &mut self.segments[head as usize]
    }

    #[inline]
    fn kind(&self, id: u32) -> FeatureKind {
        self.at(self.at(id).head).kind
    }

    fn join(&mut self, a: u32, b: u32) {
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
    }
}

impl Laid<'_> {
    fn segment(&self, index: usize) -> u32 {
        self.first_segment + index as u32
    }

    /// The segments on the two halves of a side, which are one unless two areas share it.
    #[inline]
    fn segments_on(&self, halves: [Half; 2]) -> Option<[u32; 2]> {
        Some([self.segment(self.feature_at(halves[0])?), self.segment(self.feature_at(halves[1])?)])
    }

    fn segment_on(&self, side: Side) -> Option<u32> {
        self.feature_on(side).map(|index| self.segment(index))
    }
}

impl<'s> Board<'s> {
    /// Joins a new tile's features to those of its neighbours.
    pub(super) fn connect(&mut self, tile: usize, neighbours: [Option<usize>; 4]) {
        let laid = self.tiles[tile];
        self.count_for_places(&laid);
        let mut seams = [None; 4];
        self.features.touched.clear();
        for (side, other) in Side::ALL.into_iter().zip(neighbours) {
            let halves = side.halves();
            let ours = || laid.segments_on(halves);
            let Some(other) = other.map(|other| self.tiles[other]) else {
                if self.is_closed_off(laid.at().step(side)) {
                    self.close(ours());
                }
                continue;
            };
            let (ours, theirs) =
                (ours(), other.segments_on([halves[0].facing(), halves[1].facing()]));
            self.close(ours);
            self.close(theirs);
            if let Some(seam @ (_, [a, b])) =
                ours.zip(theirs).filter(|_| self.carries_on(&laid, side, &other))
            {
                seams[side.index()] = Some(seam);
                self.features.touched.push(self.features.run_of(a));
                if b != a {
                    self.features.touched.push(self.features.run_of(b));
                }
            }
            for half in halves {
                if let (Some(a), Some(b)) = (other.field_on(half.facing()), laid.field_on(half)) {
                    self.features.join(other.segment(a), laid.segment(b));
                }
            }
        }
        for (ours, theirs) in seams.into_iter().flatten() {
            self.merge(theirs[0], ours[0]);
            if ours[0] != ours[1] || theirs[0] != theirs[1] {
                self.merge(theirs[1], ours[1]);
            }
        }
    }

    /// Fills a gap of each place whose area holds a new tile, and counts those of its own place.
    fn count_for_places(&mut self, laid: &Laid) {
        self.features.reached.clear();
        for index in 0..self.features.places.len() {
            let Place { id, at, reach } = self.features.places[index];
            if distance(at, laid.at()) <= reach && self.is_in_area(FeatureId(id), laid.at()) {
                self.features.head_mut(id).open_sides -= 1;
                self.features.reached.push(id);
            }
        }
        if let Some(index) = laid.tile.features.iter().position(|f| f.kind.form() == Form::Place) {
            let id = laid.segment(index);
            let gaps = self.area(FeatureId(id)).filter(|&at| self.is_gap(at)).count();
            self.features.head_mut(id).open_sides = gaps as u32;
            let reach = self.area(FeatureId(id)).map(|at| distance(at, laid.at())).max();
            self.features.places.push(Place { id, at: laid.at(), reach: reach.unwrap_or(0) });
        }
    }

    /// Closes one side of the features on it.
    #[inline]
    fn close(&mut self, segments: Option<[u32; 2]>) {
        let Some([a, b]) = segments else { return };
        self.features.head_mut(a).open_sides -= 1;
        self.features.head_mut(b).open_sides -= u32::from(a != b);
    }

    /// Whether what lies on a side runs on into the neighbour there.
    #[inline]
    fn carries_on(&self, laid: &Laid, side: Side, other: &Laid) -> bool {
        let (a, b) = (laid.edge(side), other.edge(side.opposite()));
        a == b || self.set[a].joins(&self.set[b])
    }

    /// Joins two features. A terrain that joins others takes on their kind.
    fn merge(&mut self, a: u32, b: u32) {
        let (ours, theirs) = (self.features.kind(a), self.features.kind(b));
        self.features.join(a, b);
        if ours != theirs {
            let rank = |kind: &FeatureKind| (self.set[*kind].meeting, *kind);
            self.features.head_mut(a).kind = std::cmp::min_by_key(ours, theirs, rank);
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
        let ends = laid.link.iter().chain(sides.iter());
        self.features.relinked.extend(ends.filter_map(|side| laid.segment_on(side)));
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
        let (sides, ours) = (laid.sides_of(self.shape(part)), laid.segment(part.index));
        for side in sides.iter() {
            let beyond = laid.at().step(side);
            let other = self.tile_at(beyond).copied();
            if other.is_some() || self.is_closed_off(beyond) {
                self.close(Some([ours; 2]));
            }
            // Each seam is north or east of exactly one of its two tiles.
            let other =
                other.filter(|other| side <= Side::E && self.carries_on(&laid, side, other));
            if let Some(theirs) = other.and_then(|other| other.segment_on(side.opposite())) {
                self.merge(theirs, ours);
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
            self.merge(a, b);
        }
    }

    #[inline]
    fn part(&self, id: u32) -> Part {
        let tile = self.features.at(id).tile as usize;
        Part { tile, index: (id - self.tiles[tile].first_segment) as usize }
    }
}

/// In rows or columns, whichever is more.
fn distance(a: Pos, b: Pos) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}
