//! How a rule names things on the table: "my follower in city with siege".

use super::words::worded;
use super::{FeatureKind, FigureId, Pattern, SymbolId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector {
    /// All of them must hold.
    pub qualities: Vec<Quality>,
    /// Any of them will do.
    pub things: Vec<Thing>,
    pub except: Vec<Thing>,
    /// Each must hold, with the thing in question as its `it`.
    pub clauses: Vec<Test>,
    pub within: Within,
}

worded! {
    pub enum Quality {
        /// A figure or token of the player's, or a feature or tile that holds a follower of theirs.
        My = "my",
        /// The same, of any other player.
        Other = "other",
        /// No other feature that the phrase finds has more tiles.
        Largest = "largest",
        Smallest = "smallest",
        /// It cannot grow any more. Unlike `Complete`, this can hold of a field.
        Closed = "closed",
        Complete = "complete",
        Unfinished = "unfinished",
        /// It holds no follower.
        Free = "free",
        Claimed = "claimed",
        /// It is, or lies on, the tile that was laid this turn. Of points: they were scored this turn.
        New = "new",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    It,
    Tile,
    /// An empty square.
    Gap,
    Pennant,
    AnyFeature,
    Kind(FeatureKind),
    Symbol(SymbolId),
    AnyFigure,
    Follower,
    Figure(FigureId),
    /// A corner of the new tile where four open fields meet.
    Corner,
    /// Each pip of this turn's last roll.
    Roll,
    /// Each point of a player's score, or of what a feature would pay now.
    Point,
    /// Something of a set that is not in the game, so it is never found.
    Absent {
        name: String,
        set: String,
    },
}

/// Where a selector looks.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Within {
    /// In whatever has set the rule off: the new tile, or the feature that is scored.
    #[default]
    Event,
    It,
    /// Like `It`, but a place also counts the symbols that stand on the tiles round it.
    Counting,
    /// For a field or a city, among those that it borders. Otherwise on the squares beside it.
    Beside,
    Board,
    Supply,
    Area(Area),
    Any(Box<Selector>),
}

/// Squares round `it`.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// The squares that it lies on.
    Tiles,
    /// The squares that complete a place, or that a figure watches.
    Own,
    /// With the name by which the rule calls it.
    Drawn(String, Pattern),
    Lines(Lines, Reach),
    /// Its own tile, and as many squares along the lines as that tile has of the thing.
    Spanning(Lines, Thing),
    /// The quarter of the board, seen from the start tile, that it points to.
    Quadrant,
}

worded! {
    /// They turn with the tile, as a table has no north.
    pub enum Lines {
        Row = "row",
        Column = "column",
        /// The row and the column.
        Cross = "cross",
        /// The way that it points.
        Ahead = "ahead",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Any,
    /// Up to the first empty square.
    Unbroken,
    /// `None` stands for the roll.
    UpTo(Option<u32>),
    Exactly(Option<u32>),
}

/// That a selector finds so many things.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub bound: Bound,
    pub selector: Selector,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast(u32),
    AtMost(u32),
    Exactly(u32),
    /// Once, twice or more times the number, which is not 0.
    MultipleOf(u32),
}

impl Bound {
    pub fn allows(self, count: u32) -> bool {
        match self {
            Self::AtLeast(least) => count >= least,
            Self::AtMost(most) => count <= most,
            Self::Exactly(number) => count == number,
            Self::MultipleOf(number) => count > 0 && count.is_multiple_of(number),
        }
    }
}

impl Thing {
    pub fn is_feature(&self) -> bool {
        matches!(self, Self::AnyFeature | Self::Kind(_))
    }

    pub fn is_figure(&self) -> bool {
        matches!(self, Self::AnyFigure | Self::Follower | Self::Figure(_))
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent { .. })
    }
}

impl Test {
    pub fn some(selector: Selector) -> Self {
        Self { bound: Bound::AtLeast(1), selector }
    }
}

impl Selector {
    pub fn of(things: impl IntoIterator<Item = Thing>, within: Within) -> Self {
        Self { things: things.into_iter().collect(), within, ..Self::default() }
    }

    pub fn it() -> Self {
        Self::of([Thing::It], Within::It)
    }

    pub fn with(mut self, test: Test) -> Self {
        self.clauses.push(test);
        self
    }

    /// Itself, and every selector inside it.
    pub fn with_nested(&self) -> Vec<&Self> {
        let place = if let Within::Any(place) = &self.within { Some(&**place) } else { None };
        let inner = self.clauses.iter().map(|test| &test.selector).chain(place);
        [self].into_iter().chain(inner.flat_map(Self::with_nested)).collect()
    }

    pub fn is_personal(&self) -> bool {
        self.qualities.iter().any(|quality| matches!(quality, Quality::My | Quality::Other))
    }

    /// `Largest` or `Smallest`, if it has either.
    pub fn rank(&self) -> Option<Quality> {
        let mut qualities = self.qualities.iter().copied();
        qualities.find(|quality| matches!(quality, Quality::Largest | Quality::Smallest))
    }

    pub fn finds_only_features(&self) -> bool {
        self.things.iter().all(|thing| thing.is_feature() || thing.is_absent())
    }

    /// One of the things that are `such`, if without them it can find nothing.
    pub fn needs(&self, such: &dyn Fn(&Thing) -> bool) -> Option<&Thing> {
        let needed =
            self.clauses.iter().filter(|test| !test.bound.allows(0)).map(|test| &test.selector);
        let place = if let Within::Any(place) = &self.within { Some(&**place) } else { None };
        let own = self.things.first().filter(|_| self.things.iter().all(such));
        own.or_else(|| needed.chain(place).find_map(|inner| inner.needs(such)))
    }
}
