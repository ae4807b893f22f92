//! Shapes of squares: the area round a tile, and the outline of a map.

use super::{Pos, Rotation};

/// Squares, as steps from a tile that lies unturned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub Vec<Pos>);

impl Pattern {
    /// The squares of a block with this side, row by row. An even block is centred on the tile's
    /// north-west corner.
    pub fn block(side: i32) -> Self {
        Self((0..side * side).map(|i| Pos::new(i % side - side / 2, i / side - side / 2)).collect())
    }

    /// The eight squares round a tile.
    pub fn around() -> Self {
        Self::block(3).only(|step| step != Pos::default())
    }

    /// A pattern that has a name in every set: one of [`Pattern::NAMES`], or a block such as `3x3`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "around" => Some(Self::around()),
            "sides" => Some(Self::around().only(|step| step.x == 0 || step.y == 0)),
            "diagonals" => Some(Self::around().only(|step| step.x != 0 && step.y != 0)),
            _ => {
                let (width, height) = name.split_once(['x', '×'])?;
                let side = width.parse().ok().filter(|_| width == height)?;
                (1..=crate::base::limits::AREA_SIDE as i32)
                    .contains(&side)
                    .then(|| Self::block(side))
            }
        }
    }

    pub const NAMES: [&str; 4] = ["3x3", "around", "sides", "diagonals"];

    /// Which of [`Pattern::NAMES`] it is.
    pub fn name(&self) -> Option<&'static str> {
        Self::NAMES.into_iter().find(|name| Self::named(name).as_ref() == Some(self))
    }

    /// Its side, if it is a whole block.
    pub fn block_side(&self) -> Option<i32> {
        Some((self.0.len() as i32).isqrt()).filter(|&side| *self == Self::block(side))
    }

    fn only(mut self, keeps: impl Fn(Pos) -> bool) -> Self {
        self.0.retain(|&step| keeps(step));
        self
    }

    /// The squares, for a tile that lies there and is turned so.
    pub fn squares(&self, at: Pos, by: Rotation) -> impl Iterator<Item = Pos> + Clone {
        self.0.iter().map(move |step| at.plus(step.turned(by)))
    }
}

/// What a square of a map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSquare {
    Free,
    /// A large city is printed there. It takes no tile, and counts as one in an area.
    Printed,
    Outside,
}

/// A bounded map: `board` in an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// The north-west and south-east squares of the rectangle that holds it.
    pub min: Pos,
    pub max: Pos,
    /// Row by row. Empty for a plain rectangle.
    pub squares: Vec<MapSquare>,
    /// Whether the border, and a printed city, close the features that reach them.
    pub closes: bool,
}

impl Map {
    pub fn at(&self, at: Pos) -> MapSquare {
        let Self { min, max, .. } = self;
        if !(min.x..=max.x).contains(&at.x) || !(min.y..=max.y).contains(&at.y) {
            return MapSquare::Outside;
        }
        let index =
            (at.y - min.y) as usize * (max.x - min.x + 1) as usize + (at.x - min.x) as usize;
        self.squares.get(index).copied().unwrap_or(MapSquare::Free)
    }
}
