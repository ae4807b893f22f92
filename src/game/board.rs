//! The tiles on the table, and the empty squares beside them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::features::Features;
use crate::model::{
    Edge, Feature, Half, Map, MapSquare, Placement, Pos, Rotation, Side, Sides, SymbolId, Tile,
    TileSet,
};

/// A tile on the table. Its methods name sides as they lie on the board.
#[derive(Clone, Copy)]
pub struct Laid<'s> {
    pub tile: &'s Tile,
    pub placement: Placement,
    /// The sides of two features that something other than the tile's own picture joins.
    pub link: Sides,
    pub(super) first_segment: u32,
}

impl Laid<'_> {
    pub fn at(&self) -> Pos {
        self.placement.at
    }

    /// Whether the symbol is anywhere on the tile.
    pub fn shows(&self, symbol: SymbolId) -> bool {
        self.tile.all_symbols().any(|shown| shown == symbol)
    }

    #[inline]
    pub fn edge(&self, side: Side) -> Edge {
        self.tile.edges[side.turned(self.placement.rotation.inverse()).index()]
    }

    pub fn sides_of(&self, feature: &Feature) -> Sides {
        feature.sides.turned(self.placement.rotation)
    }

    #[inline]
    pub fn feature_on(&self, side: Side) -> Option<usize> {
        self.tile.feature_on(side.turned(self.placement.rotation.inverse()))
    }

    #[inline]
    pub fn feature_at(&self, half: Half) -> Option<usize> {
        self.tile.feature_at(half.turned(self.placement.rotation.inverse()))
    }

    #[inline]
    pub fn field_on(&self, half: Half) -> Option<usize> {
        self.tile.field_on(half.turned(self.placement.rotation.inverse()))
    }
}

#[derive(Clone, Copy)]
enum Square {
    /// An index into the tiles.
    Taken(u32),
    /// An index into the frontier.
    Open(u32),
}

/// An empty square beside a tile.
#[derive(Clone, Copy)]
struct Opening {
    at: Pos,
    /// The kinds of edge that a neighbour rules out: 16 bits a side, north lowest.
    barred: u64,
}

/// The map is never iterated, so its order cannot reach the output.
#[derive(Default)]
struct PosHasher(u64);

impl Hasher for PosHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, value: i32) {
        self.0 = self.0 << 32 | u64::from(value.cast_unsigned());
    }

    fn finish(&self) -> u64 {
        let product = u128::from(self.0) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }
}

/// Squares are kept sparsely, so far-flung coordinates cost nothing.
#[derive(Clone)]
pub struct Board<'s> {
    pub set: &'s TileSet,
    pub(super) tiles: Vec<Laid<'s>>,
    pub(super) features: Features,
    squares: HashMap<Pos, Square, BuildHasherDefault<PosHasher>>,
    frontier: Vec<Opening>,
    map: Option<&'s Map>,
}

impl<'s> Board<'s> {
    /// No tile lies farther from the origin, so stepping from a tile never overflows.
    pub const REACH: u32 = 2_000_000_000;

    pub(super) fn new(set: &'s TileSet, map: Option<&'s Map>) -> Self {
        let (tiles, features, squares, frontier) = Default::default();
        Self { set, tiles, features, squares, frontier, map }
    }

    /// Like `clone_from`, but it keeps its allocations.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.tiles.clone_from(&other.tiles);
        self.features.copy_from(&other.features);
        self.squares.clone_from(&other.squares);
        self.frontier.clone_from(&other.frontier);
    }

    /// So that no copy has to grow its table to take the next tile.
    pub(super) fn make_room(&mut self) {
        self.squares.reserve(5);
    }

    /// In the order in which they were laid.
    pub fn tiles(&self) -> &[Laid<'s>] {
        &self.tiles
    }

    /// The index of the tile on a square.
    #[inline]
    pub fn index_at(&self, at: Pos) -> Option<usize> {
        match self.squares.get(&at)? {
            Square::Taken(index) => Some(*index as usize),
            Square::Open(_) => None,
        }
    }

    #[inline]
    pub fn tile_at(&self, at: Pos) -> Option<&Laid<'s>> {
        self.index_at(at).map(|index| &self.tiles[index])
    }

    pub(super) fn is_endless(&self) -> bool {
        self.map.is_none()
    }

    /// Without a map, every square is free.
    #[inline]
    pub fn ground(&self, at: Pos) -> MapSquare {
        self.map.map_or(MapSquare::Free, |map| map.at(at))
    }

    /// Whether a square holds a tile, or a printed city that counts as one.
    #[inline]
    pub fn is_filled(&self, at: Pos) -> bool {
        self.index_at(at).is_some() || self.ground(at) == MapSquare::Printed
    }

    /// Whether the map itself closes a feature that reaches this square.
    #[inline]
    pub(super) fn is_closed_off(&self, at: Pos) -> bool {
        self.map.is_some_and(|map| map.closes && map.at(at) != MapSquare::Free)
    }

    /// Whether two edges may lie against each other.
    pub fn fit(&self, a: Edge, b: Edge) -> bool {
        a == b || self.set[a].meets.contains(b)
    }

    /// Calls `found` for each square and rotation in which the tile's sides match all its
    /// neighbours. Rotations of one square come together.
    pub(super) fn matches(&self, tile: &Tile, mut found: impl FnMut(Pos, Rotation)) {
        let unturned =
            tile.edges.iter().rev().fold(0u64, |bits, edge| bits << 16 | 1 << edge.row());
        let turned = Rotation::ALL.map(|by| (by, unturned.rotate_left(16 * by.quarters() as u32)));
        for opening in &self.frontier {
            for (rotation, edges) in turned {
                if edges & opening.barred == 0 {
                    found(opening.at, rotation);
                }
            }
        }
    }

    /// Lays a tile on an empty square whose neighbours it matches, and returns its index.
    pub(super) fn lay(&mut self, tile: &'s Tile, placement: Placement) -> usize {
        let index = self.tiles.len();
        let first_segment = self.features.add_tile(index, tile);
        let laid = Laid { tile, placement, link: Sides::default(), first_segment };
        self.tiles.push(laid);
        if let Some(Square::Open(slot)) =
            self.squares.insert(laid.at(), Square::Taken(index as u32))
        {
            self.close_opening(slot);
        }
        let mut neighbours = [None; 4];
        for side in Side::ALL {
            neighbours[side.index()] = self.meet(&laid, side);
        }
        self.connect(index, neighbours);
        index
    }

    #[inline]
    fn close_opening(&mut self, slot: u32) {
        self.frontier.swap_remove(slot as usize);
        if let Some(moved) = self.frontier.get(slot as usize) {
            self.squares.insert(moved.at, Square::Open(slot));
        }
    }

    /// The neighbour on a new tile's side. An empty square learns what edge it must match.
    #[inline]
    fn meet(&mut self, laid: &Laid, side: Side) -> Option<usize> {
        let at = laid.at().step(side);
        if self.ground(at) != MapSquare::Free {
            return None;
        }
        let square = self.squares.entry(at).or_insert_with(|| {
            self.frontier.push(Opening { at, barred: 0 });
            Square::Open(self.frontier.len() as u32 - 1)
        });
        match *square {
            Square::Taken(neighbour) => Some(neighbour as usize),
            Square::Open(slot) => {
                let edge = laid.edge(side);
                let barred = !self.set[edge].meets.with(edge).0 & 0xffff;
                self.frontier[slot as usize].barred |= barred << (16 * side.opposite().index());
                None
            }
        }
    }
}
