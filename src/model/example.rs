//! A scoring example as written. Its names are resolved; whether it is legal is for `game`.

use super::{Map, Options, Placement, RuleId, Turn};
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
    pub refused: Vec<Refused>,
    pub unplayed: Vec<Unplayed>,
    pub final_scoring: bool,
    /// The set's options, with the example's own laid over them.
    pub options: Options,
    pub board: Option<Map>,
    /// Expected final scores, as (player, points).
    pub expect: Option<(Vec<(usize, i32)>, Span)>,
    pub span: Span,
}

/// A move that is tried after the last turn, and that the rules must not allow.
#[derive(Clone, Debug)]
pub struct Refused {
    pub turn: Turn,
    /// Markdown.
    pub reason: String,
    pub span: Span,
}

/// Points that the author has worked out, for a rule that is text only.
#[derive(Clone, Debug)]
pub struct Unplayed {
    /// An index into the turns. `None` for the end of the game.
    pub turn: Option<usize>,
    pub rule: RuleId,
    pub player: usize,
    pub points: i32,
    /// How the author reached them.
    pub sum: String,
}
