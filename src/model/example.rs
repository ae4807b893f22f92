//! A scoring example as written. Its names are resolved; whether it is legal is for `game`.

use super::{Map, Options, Placement, Turn};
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
    pub board: Option<Map>,
    /// Expected final scores, as (player, points).
    pub expect: Option<(Vec<(usize, i32)>, Span)>,
    pub span: Span,
}
