//! A tile and its features, as it lies unturned.

use super::{Asset, Half, Halves, SetId, Side, Sides, SymbolId};
use crate::base::diagnostic::Span;

/// What a side shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    City,
    Road,
    Field,
    River,
}

impl Edge {
    pub const ALL: [Edge; 4] = [Edge::City, Edge::Road, Edge::Field, Edge::River];

    pub fn letter(self) -> char {
        ['C', 'R', 'F', 'W'][self as usize]
    }

    /// The kind of feature that reaches such a side.
    pub fn kind(self) -> FeatureKind {
        match self {
            Self::City => FeatureKind::City,
            Self::Road => FeatureKind::Road,
            Self::Field => FeatureKind::Field,
            Self::River => FeatureKind::River,
        }
    }

    pub fn word(self) -> &'static str {
        self.kind().word()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FeatureKind {
    City,
    Road,
    River,
    Cloister,
    Field,
}

/// How a kind of feature lies on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// It fills each of its sides, like a city.
    Area,
    /// It meets the middle of each of its sides, like a road.
    Line,
    /// It touches no side, like a cloister.
    Place,
    /// It takes what the others leave, by half-sides.
    Field,
}

impl FeatureKind {
    pub const ALL: [FeatureKind; 5] =
        [Self::City, Self::Road, Self::River, Self::Cloister, Self::Field];

    pub fn form(self) -> Form {
        match self {
            Self::City => Form::Area,
            Self::Road | Self::River => Form::Line,
            Self::Cloister => Form::Place,
            Self::Field => Form::Field,
        }
    }

    /// Whether three or four sides of such a line are one feature. Otherwise they end at a crossing.
    pub fn forks(self) -> bool {
        self == Self::River
    }

    /// What its sides show. A place has none.
    pub fn edge(self) -> Option<Edge> {
        Edge::ALL.into_iter().find(|edge| edge.kind() == self)
    }

    pub fn word(self) -> &'static str {
        ["city", "road", "river", "cloister", "field"][self as usize]
    }
}

/// Where a road or river with one side stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// At a city's wall.
    Gate,
    /// Roads only.
    Cloister,
    /// Roads only: at a hamlet, with the other roads that end there.
    Crossing,
    /// Roads only: at a house in the field.
    House,
    /// Roads share one lake; a river has its own.
    Lake,
    /// Rivers only.
    Spring,
}

impl End {
    pub const ALL: [End; 6] =
        [Self::Gate, Self::Cloister, Self::Crossing, Self::House, Self::Lake, Self::Spring];
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: FeatureKind,
    /// Empty for fields and cloisters.
    pub sides: Sides,
    /// Fields only. Empty for an inner field.
    pub halves: Halves,
    /// Fields only: the cities that it borders, as ascending indexes into [`Tile::features`].
    pub cities: Vec<usize>,
    pub pennants: u8,
    pub symbols: Vec<SymbolId>,
    /// The end that the author, or a symbol with [`Spot::Lake`](super::Spot::Lake), asked for.
    /// `fields::derive` settles the others.
    pub end: Option<End>,
}

impl Feature {
    /// A bare city, road, river or cloister.
    pub fn new(kind: FeatureKind, sides: Sides) -> Self {
        Self {
            kind,
            sides,
            halves: Halves::default(),
            cities: Vec::new(),
            pennants: 0,
            symbols: Vec::new(),
            end: None,
        }
    }

    pub fn field(halves: Halves, cities: Vec<usize>) -> Self {
        Self { halves, cities, ..Self::new(FeatureKind::Field, Sides::default()) }
    }

    /// One side of each city that a field borders. `features` are those of its tile.
    pub fn city_sides(&self, features: &[Feature]) -> Sides {
        self.cities.iter().filter_map(|&city| features[city].sides.first()).collect()
    }

    /// Whether it is a line that stops on this tile.
    pub fn is_dead_end(&self) -> bool {
        self.kind.form() == Form::Line && self.sides.len() == 1
    }
}

/// When a tile enters the game, in the order of play: `stage` in TOML.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// One copy starts the game and has a dark back. Other copies are shuffled in.
    Start,
    /// Played straight after the start tile, like a river's fork.
    Second,
    /// Shuffled and played before the ordinary tiles, like a river.
    Early,
    /// The last of the early tiles, like a river's lake.
    EarlyLast,
    #[default]
    Shuffled,
}

/// The author's own picture of a tile.
#[derive(Clone, Debug)]
pub struct OwnArt {
    pub picture: Asset,
    /// Whether pennants and symbols are laid on top: `art_symbols` in TOML.
    pub with_symbols: bool,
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

    /// The index of the city, road or river on this side.
    pub fn feature_on(&self, side: Side) -> Option<usize> {
        self.features.iter().position(|f| f.sides.contains(side))
    }

    /// The index of the field on this half-side.
    pub fn field_on(&self, half: Half) -> Option<usize> {
        self.features.iter().position(|f| f.halves.contains(half))
    }

    /// Whether it shows a course: the one line, a river, along which a game's first tiles are laid.
    pub fn has_course(&self) -> bool {
        self.features.iter().any(|feature| feature.kind == FeatureKind::River)
    }

    /// The symbols on the tile and on all its features.
    pub fn all_symbols(&self) -> impl Iterator<Item = SymbolId> {
        let on_features = self.features.iter().flat_map(|f| &f.symbols);
        self.symbols.iter().chain(on_features).copied()
    }
}
