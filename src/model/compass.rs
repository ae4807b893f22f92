//! Directions on a tile and squares on the board. Everything runs clockwise; y grows south.

use std::fmt;

use super::words::worded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    N,
    E,
    S,
    W,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::N, Side::E, Side::S, Side::W];

    pub fn index(self) -> usize {
        self as usize
    }

    /// Wraps round, so that `at(i + 1)` is the next side clockwise.
    pub fn at(index: usize) -> Self {
        Self::ALL[index % 4]
    }

    pub fn turned(self, by: Rotation) -> Self {
        Self::at(self.index() + by.quarters())
    }

    pub fn opposite(self) -> Self {
        Self::at(self.index() + 2)
    }

    pub fn halves(self) -> [Half; 2] {
        [Half::at(self.index() * 2), Half::at(self.index() * 2 + 1)]
    }

    pub fn letter(self) -> &'static str {
        ["N", "E", "S", "W"][self.index()]
    }

    pub fn word(self) -> &'static str {
        ["north", "east", "south", "west"][self.index()]
    }
}

/// Half a side, counted clockwise from the north-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Half(u8);

impl Half {
    pub const NAMES: [&str; 8] = ["NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW"];

    pub fn all() -> impl Iterator<Item = Half> + Clone {
        (0..8).map(Half)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Wraps round, like [`Side::at`].
    pub fn at(index: usize) -> Self {
        Self((index % 8) as u8)
    }

    pub fn side(self) -> Side {
        Side::at(self.index() / 2)
    }

    pub fn turned(self, by: Rotation) -> Self {
        Self::at(self.index() + 2 * by.quarters())
    }

    /// The half-side of the neighbouring tile that this one lies against.
    pub fn facing(self) -> Self {
        Self::at((self.index() ^ 1) + 4)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

/// Corner `i` is where side `i` starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Corner {
    NW,
    NE,
    SE,
    SW,
}

impl Corner {
    pub const ALL: [Corner; 4] = [Corner::NW, Corner::NE, Corner::SE, Corner::SW];

    pub fn index(self) -> usize {
        self as usize
    }

    #[cfg(test)]
    pub fn turned(self, by: Rotation) -> Self {
        Self::ALL[(self.index() + by.quarters()) % 4]
    }

    /// The two half-sides that meet here, clockwise.
    pub fn halves(self) -> [Half; 2] {
        [Half::at(self.index() * 2 + 7), Half::at(self.index() * 2)]
    }

    /// Its place on the tile, each coordinate 0 or 1.
    pub fn offset(self) -> (i32, i32) {
        [(0, 0), (1, 0), (1, 1), (0, 1)][self.index()]
    }

    pub fn name(self) -> &'static str {
        ["NW", "NE", "SE", "SW"][self.index()]
    }
}

worded! {
    /// The way that a symbol points, clockwise from north.
    pub enum Direction {
        N = "N",
        NE = "NE",
        E = "E",
        SE = "SE",
        S = "S",
        SW = "SW",
        W = "W",
        NW = "NW",
    }
}

impl Direction {
    /// To the neighbouring square that it points at.
    pub fn step(self) -> Pos {
        let quarter = Rotation::ALL[self as usize / 2];
        Pos::new(self as i32 % 2, -1).turned(quarter)
    }
}

/// Clockwise quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rotation(u8);

impl Rotation {
    pub const ALL: [Rotation; 4] = [Rotation(0), Rotation(1), Rotation(2), Rotation(3)];

    pub fn from_degrees(degrees: i64) -> Option<Self> {
        (degrees % 90 == 0).then(|| Self((degrees / 90).rem_euclid(4) as u8))
    }

    pub fn quarters(self) -> usize {
        self.0.into()
    }

    pub fn degrees(self) -> u32 {
        u32::from(self.0) * 90
    }

    pub fn inverse(self) -> Self {
        Self((4 - self.0) % 4)
    }
}

macro_rules! small_set {
    ($(#[$doc:meta])* $set:ident of $item:ident, $size:literal, $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $set(pub u8);

        impl $set {
            pub fn contains(self, item: $item) -> bool {
                self.0 & (1 << item.index()) != 0
            }

            pub fn with(self, item: $item) -> Self {
                Self(self.0 | 1 << item.index())
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn iter(self) -> impl Iterator<Item = $item> + Clone {
                (0..$size).map($item::at).filter(move |&item| self.contains(item))
            }

            pub fn first(self) -> Option<$item> {
                self.iter().next()
            }

            pub fn turned(self, by: Rotation) -> Self {
                self.iter().map(|item| item.turned(by)).collect()
            }
        }

        impl FromIterator<$item> for $set {
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self(0), Self::with)
            }
        }

        impl fmt::Display for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.iter().map($item::$name).collect::<Vec<_>>().join(" "))
            }
        }
    };
}

small_set!(
    /// A set of sides, shown as in a tile set: `N E`.
    Sides of Side, 4, letter
);
small_set!(
    /// A set of half-sides, shown as in a tile set: `ENE WNW`.
    Halves of Half, 8, name
);

impl Sides {
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn each_alone(self) -> impl Iterator<Item = Sides> + Clone {
        self.iter().map(|side| Sides::default().with(side))
    }
}

/// A square of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn plus(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }

    /// Turned about the origin.
    pub fn turned(self, by: Rotation) -> Self {
        let Self { x, y } = self;
        [self, Self::new(-y, x), Self::new(-x, -y), Self::new(y, -x)][by.quarters()]
    }

    pub fn step(self, side: Side) -> Self {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side.index()];
        Self::new(self.x + dx, self.y + dy)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}
