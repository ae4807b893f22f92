//! A scoring example as written. Its names are resolved; whether it is legal is for `game`.

use super::{Options, Placement, Pos, Turn};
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
