//! What a rule asks a player, whether an example has written the answer down or a computer player
//! gives it.

use super::Game;
use crate::base::diagnostic::Fault;
use crate::model::{Answer, RuleId, TileSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// Who answers.
    pub player: usize,
    pub may_decline: bool,
    /// The rule that asks, where several could ask the like.
    pub rule: Option<RuleId>,
}

/// A computer player.
pub trait Policy {
    /// Picks one of `options`, which are all legal and never none. It may return `None` only
    /// for a question that may be declined.
    fn choose(&mut self, game: &Game, question: Question, options: &[Answer]) -> Option<Answer>;

    /// Chance, as a number below `faces`.
    fn roll(&mut self, faces: usize) -> usize;
}

/// The refusal for an answer that no rule asked for.
pub(super) fn unasked(set: &TileSet, answer: Answer) -> Fault {
    let reason = match answer {
        Answer::Figure(figure, _) => format!(
            "no rule lets a player place the {} on this tile",
            set[figure].name.to_lowercase()
        ),
        Answer::Spend(token) => {
            format!("no rule takes {} from a player this turn", set[token].name)
        }
        Answer::Pass(rule) => format!("“{}” offers nothing to decline this turn", set[rule].title),
        Answer::Accept(rule) => format!("“{}” offers nothing to accept this turn", set[rule].title),
        Answer::Roll(_) => "nothing is rolled or drawn this turn".into(),
        Answer::Put { figure, at, .. } => {
            format!("no rule lets a player move {} to {at} this turn", set[figure].name)
        }
        Answer::Home { at, .. } => format!("no rule sends a figure home from {at} this turn"),
        Answer::Pick(..) => "nobody picks a field this turn".into(),
        Answer::Join(at, sides) => format!("no rule joins {sides} at {at} this turn"),
        Answer::Step(_) => "no symbol on this tile moves a figure".into(),
    };
    Fault::new(reason, "Take that decision out of this turn, or check the tile and `requires`.")
}
