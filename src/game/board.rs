//! The tiles on the table, and the empty squares beside them.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::features::Features;
use crate::model::{
    Bounds, Edge, Feature, Half, Placement, Pos, Rotation, Side, Sides, SymbolId, Tile,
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

    pub fn edge(&self, side: Side) -> Edge {
        self.tile.edges[side.turned(self.placement.rotation.inverse()).index()]
    }

    pub fn sides_of(&self, feature: &Feature) -> Sides {
        feature.sides.turned(self.placement.rotation)
    }

    pub fn feature_on(&self, side: Side) -> Option<usize> {
        self.tile.feature_on(side.turned(self.placement.rotation.inverse()))
    }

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

/// An empty square beside a tile. Edges take two bits each, north lowest.
#[derive(Clone, Copy)]
struct Opening {
    at: Pos,
    /// The bits of the sides that have a neighbour.
    mask: u8,
    wanted: u8,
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
#[derive(Clone, Default)]
pub struct Board<'s> {
    pub(super) tiles: Vec<Laid<'s>>,
    pub(super) features: Features,
    squares: HashMap<Pos, Square, BuildHasherDefault<PosHasher>>,
    frontier: Vec<Opening>,
    bounds: Option<Bounds>,
}

impl<'s> Board<'s> {
    /// No tile lies farther from the origin, so stepping from a tile never overflows.
    pub const REACH: u32 = 2_000_000_000;

    pub(super) fn new(bounds: Option<Bounds>) -> Self {
        Self { bounds, ..Self::default() }
    }

    /// Like `clone_from`, but it keeps its allocations.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.tiles.clone_from(&other.tiles);
        self.features.copy_from(&other.features);
        self.squares.clone_from(&other.squares);
        self.frontier.clone_from(&other.frontier);
        self.bounds = other.bounds;
    }

    /// In the order in which they were laid.
    pub fn tiles(&self) -> &[Laid<'s>] {
        &self.tiles
    }

    /// The index of the tile on a square.
    pub fn index_at(&self, at: Pos) -> Option<usize> {
        match self.squares.get(&at)? {
            Square::Taken(index) => Some(*index as usize),
            Square::Open(_) => None,
        }
    }

    pub fn tile_at(&self, at: Pos) -> Option<&Laid<'s>> {
        self.index_at(at).map(|index| &self.tiles[index])
    }

    pub fn is_on_map(&self, at: Pos) -> bool {
        self.bounds.is_none_or(|Bounds { min, max }| {
            (min.x..=max.x).contains(&at.x) && (min.y..=max.y).contains(&at.y)
        })
    }

    /// The tiles on a square and the eight around it.
    pub fn block(&self, centre: Pos) -> impl Iterator<Item = &Laid<'s>> {
        let squares = (0..9).map(move |i| Pos::new(centre.x + i % 3 - 1, centre.y + i / 3 - 1));
        squares.filter_map(|at| self.tile_at(at))
    }

    /// Calls `found` for each square and rotation in which the tile's sides match all its
    /// neighbours. Rotations of one square come together.
    pub(super) fn matches(&self, tile: &Tile, mut found: impl FnMut(Pos, Rotation)) {
        let unturned = tile.edges.iter().rev().fold(0u8, |bits, &edge| bits << 2 | edge as u8);
        let turned = Rotation::ALL.map(|by| (by, unturned.rotate_left(2 * by.quarters() as u32)));
        for opening in &self.frontier {
            for (rotation, edges) in turned {
                if edges & opening.mask == opening.wanted {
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
        let neighbours = Side::ALL.map(|side| self.meet(&laid, side));
        self.connect(index, neighbours);
        index
    }

    fn close_opening(&mut self, slot: u32) {
        self.frontier.swap_remove(slot as usize);
        if let Some(moved) = self.frontier.get(slot as usize) {
            self.squares.insert(moved.at, Square::Open(slot));
        }
    }

    /// The neighbour on a new tile's side. An empty square learns what edge it must match.
    fn meet(&mut self, laid: &Laid, side: Side) -> Option<usize> {
        let at = laid.at().step(side);
        if !self.is_on_map(at) {
            return None;
        }
        let square = self.squares.entry(at).or_insert_with(|| {
            self.frontier.push(Opening { at, mask: 0, wanted: 0 });
            Square::Open(self.frontier.len() as u32 - 1)
        });
        match *square {
            Square::Taken(neighbour) => Some(neighbour as usize),
            Square::Open(slot) => {
                let opening = &mut self.frontier[slot as usize];
                let shift = 2 * side.opposite().index();
                opening.mask |= 0b11 << shift;
                opening.wanted |= (laid.edge(side) as u8) << shift;
                None
            }
        }
    }
}
