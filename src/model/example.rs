//! A scoring example as written. Its names are resolved; whether it is legal is for `game`.

use super::{Corner, FigureId, Half, Options, Pos, Rotation, Side, Sides, TileId};
use crate::base::diagnostic::Span;

#[derive(Clone, Debug)]
pub struct Example {
    pub id: String,
    pub title: String,
    /// Markdown that goes with the picture.
    pub text: String,
    /// Names, mostly colours. A player is an index into this list.
    pub players: Vec<String>,
    pub start: Vec<(Placement, Span)>,
    pub turns: Vec<(Turn, Span)>,
    pub final_scoring: bool,
    /// The set's options, with the example's own laid over them.
    pub options: Options,
    pub board: Option<Bounds>,
    /// Expected final scores, as (player, points).
    pub expect: Option<(Vec<(usize, i32)>, Span)>,
    pub span: Span,
}

/// A bounded map, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Pos,
    pub max: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub tile: TileId,
    pub at: Pos,
    pub rotation: Rotation,
}

/// A place on a tile, named as the tile lies on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    City(Side),
    Road(Side),
    /// Never legal, but it deserves a better answer than "unknown".
    River(Side),
    Field(Half),
    /// `field:inner` is 0; `field:inner2` is 1, for a tile that has two.
    InnerField(u8),
    Cloister,
    Corner(Corner),
}

/// Everything that a player decides in one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub player: usize,
    pub placement: Placement,
    /// `figure` and `on`.
    pub figure: Option<(FigureId, Place)>,
    pub remove: Option<Pos>,
    /// `move`.
    pub neutral_move: Option<(FigureId, Place)>,
    pub bonus_field: Option<(Pos, Place)>,
    pub ferry: Option<Sides>,
    pub ferry_moves: Vec<(Pos, Sides)>,
    /// `dragon`: the path of a roaming figure.
    pub path: Option<Vec<Side>>,
}

impl Turn {
    /// A turn that only lays a tile.
    pub fn laying(player: usize, placement: Placement) -> Self {
        Self {
            player,
            placement,
            figure: None,
            remove: None,
            neutral_move: None,
            bonus_field: None,
            ferry: None,
            ferry_moves: Vec::new(),
            path: None,
        }
    }
}

/// As `on` names it: `city:N`.
impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::City(side) => write!(f, "city:{}", side.letter()),
            Self::Road(side) => write!(f, "road:{}", side.letter()),
            Self::River(side) => write!(f, "river:{}", side.letter()),
            Self::Field(half) => write!(f, "field:{}", half.name()),
            Self::InnerField(0) => f.write_str("field:inner"),
            Self::InnerField(nth) => write!(f, "field:inner{}", u32::from(nth) + 1),
            Self::Cloister => f.write_str("cloister"),
            Self::Corner(corner) => write!(f, "corner:{}", corner.name()),
        }
    }
}
