//! A tile and its features, as it lies unturned.

use super::words::worded;
use super::{
    Asset, Direction, Edge, FeatureKind, Form, Half, Halves, SetId, Side, Sides, SymbolId,
};
use crate::base::diagnostic::Span;

worded! {
    /// Where a road or river with one side stops.
    pub enum End {
        /// At an area: a city's wall, a quay, a forest's edge.
        Gate = "gate",
        /// Roads only.
        Cloister = "cloister",
        /// Roads only: at a hamlet, with the other roads that end there.
        Crossing = "crossing",
        /// Roads only: at a house in the field.
        House = "house",
        /// Roads share one lake; a river has its own.
        Lake = "lake",
        /// Rivers only.
        Spring = "spring",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: FeatureKind,
    /// Empty for fields and places.
    pub sides: Sides,
    /// Fields only. Empty for an inner field.
    pub halves: Halves,
    /// Areas only: its half of each side that it shares with another area.
    pub shared: Halves,
    /// Fields only: the cities that it borders, as ascending indexes into [`Tile::features`].
    pub cities: Vec<usize>,
    pub pennants: u8,
    pub symbols: Vec<SymbolId>,
    /// The end that the author, or a symbol with [`Spot::Lake`](super::Spot::Lake), asked for.
    /// `fields::derive` settles the others.
    pub end: Option<End>,
}

impl Feature {
    /// A bare area, line or place.
    pub fn new(kind: FeatureKind, sides: Sides) -> Self {
        Self {
            kind,
            sides,
            halves: Halves::default(),
            shared: Halves::default(),
            cities: Vec::new(),
            pennants: 0,
            symbols: Vec::new(),
            end: None,
        }
    }

    pub fn field(halves: Halves, cities: Vec<usize>) -> Self {
        Self { halves, cities, ..Self::new(FeatureKind::FIELD, Sides::default()) }
    }

    /// As `cities` names those that a field borders: by a side, or failing that a half-side, of
    /// each. `features` are those of its tile.
    pub fn city_sides(&self, features: &[Feature]) -> String {
        let name = |&city: &usize| {
            let Feature { sides, shared, .. } = features[city];
            let whole =
                sides.iter().find(|side| !side.halves().iter().any(|&half| shared.contains(half)));
            whole
                .map(|side| (side, side.letter()))
                .or(shared.first().map(|half| (half.side(), half.name())))
        };
        let mut names: Vec<(Side, &str)> = self.cities.iter().filter_map(name).collect();
        names.sort_unstable();
        names.dedup();
        names.iter().map(|&(_, name)| name).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is an area or a line that reaches this half-side.
    pub fn reaches(&self, half: Half) -> bool {
        let other = Half::at(half.index() ^ 1);
        self.sides.contains(half.side()) && !self.shared.contains(other)
    }

    /// Whether it is a line that stops on this tile.
    pub fn is_dead_end(&self) -> bool {
        self.kind.form() == Form::Line && self.sides.len() == 1
    }
}

worded! {
    /// When a tile enters the game, in the order of play: `stage` in TOML.
    #[derive(Default)]
    pub enum Stage {
        /// One copy starts the game and has a dark back. Other copies are shuffled in.
        Start = "start",
        /// Played straight after the start tile, like a river's fork.
        Second = "second",
        /// Shuffled and played before the ordinary tiles, like a river.
        Early = "early",
        /// The last of the early tiles, like a river's lake.
        EarlyLast = "early-last",
        #[default]
        Shuffled = "shuffled",
    }
}

impl Stage {
    /// Whether the copies that are drawn come in any order, with the ordinary tiles.
    pub fn is_shuffled(self) -> bool {
        matches!(self, Self::Start | Self::Shuffled)
    }
}

/// The author's own picture of a tile.
#[derive(Clone, Debug)]
pub struct OwnArt {
    pub picture: Asset,
    /// Whether pennants and symbols are laid on top: `art_symbols` in TOML.
    pub with_symbols: bool,
    /// How far the picture reaches past the cut, in millimetres, if the author says.
    pub bleed_mm: Option<f64>,
}

/// A symbol that points somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pointer {
    /// The feature that it stands on. `None` for the tile as a whole.
    pub feature: Option<usize>,
    /// Its index among the symbols there.
    pub nth: usize,
    pub direction: Direction,
}

/// The features at each half-side, as indexes, which a game looks up at every turn.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    terrains: [Option<u8>; 8],
    fields: [Option<u8>; 8],
}

impl Rim {
    pub fn of(features: &[Feature]) -> Self {
        let find = |has: fn(&Feature, Half) -> bool| {
            std::array::from_fn(|half| {
                features.iter().position(|f| has(f, Half::at(half))).map(|index| index as u8)
            })
        };
        Self { terrains: find(Feature::reaches), fields: find(|f, half| f.halves.contains(half)) }
    }
}

#[derive(Clone, Debug)]
pub struct Tile {
    pub id: String,
    /// The set that defines it.
    pub set: SetId,
    /// Copies in the game. 0 for a tile that an `[[include]]` left out.
    pub count: u32,
    pub edges: [Edge; 4],
    /// Sorted by [`FeatureKind`], and within a kind as written.
    pub features: Vec<Feature>,
    /// Symbols that stand on the tile as a whole.
    pub symbols: Vec<SymbolId>,
    pub pointers: Vec<Pointer>,
    pub rim: Rim,
    pub stage: Stage,
    pub art: Option<OwnArt>,
    /// The tile's `id` line.
    pub span: Span,
}

impl Tile {
    /// `CRFR`, as in a tile set.
    pub fn edge_letters(&self) -> String {
        self.edges.iter().map(|edge| edge.letter()).collect()
    }

    /// The index of the area or line on this side. Of two areas, it is the first clockwise.
    #[inline]
    pub fn feature_on(&self, side: Side) -> Option<usize> {
        self.feature_at(side.halves()[0])
    }

    /// The index of the area or line on this half-side.
    #[inline]
    pub fn feature_at(&self, half: Half) -> Option<usize> {
        self.rim.terrains[half.index()].map(usize::from)
    }

    /// The way that the `nth` symbol of a feature, or of the tile as a whole, points.
    pub fn direction(&self, feature: Option<usize>, nth: usize) -> Option<Direction> {
        let pointer = self.pointers.iter().find(|p| (p.feature, p.nth) == (feature, nth))?;
        Some(pointer.direction)
    }

    /// The index of the field on this half-side.
    #[inline]
    pub fn field_on(&self, half: Half) -> Option<usize> {
        self.rim.fields[half.index()].map(usize::from)
    }

    /// Whether it shows a course: the one line, a river, along which a game's first tiles are laid.
    pub fn has_course(&self) -> bool {
        self.features.iter().any(|feature| feature.kind == FeatureKind::RIVER)
    }

    /// The symbols on the tile and on all its features.
    pub fn all_symbols(&self) -> impl Iterator<Item = SymbolId> {
        let on_features = self.features.iter().flat_map(|f| &f.symbols);
        self.symbols.iter().chain(on_features).copied()
    }
}
