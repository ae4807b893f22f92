//! The decisions of a turn, whether an example wrote them down or a computer player makes them.

use super::Game;
use crate::base::diagnostic::Fault;
use crate::model::{FigureId, Place, Pos, Side, Sides, TileSet, Turn};

/// One decision, after the tile is laid. Each stands for a key of an example's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Remove(Pos),
    Move(FigureId, Place),
    Figure(FigureId, Place),
    Ferry(Sides),
    FerryMove(Pos, Sides),
    Step(Side),
    BonusField(Pos, Place),
}

/// What a [`Choice`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Remove,
    Move(FigureId),
    Figure,
    Ferry,
    FerryMove,
    Step,
    BonusField,
}

impl Question {
    pub fn may_decline(self) -> bool {
        !matches!(self, Self::Ferry | Self::Step)
    }

    /// Whether the turn already has its one answer, should a second rule ask.
    pub(super) fn is_settled_by(self, turn: &Turn) -> bool {
        match self {
            Self::Remove => turn.remove.is_some(),
            Self::Move(_) => turn.neutral_move.is_some(),
            Self::BonusField => turn.bonus_field.is_some(),
            Self::Figure | Self::Ferry | Self::FerryMove | Self::Step => false,
        }
    }
}

/// A computer player.
pub trait Policy {
    /// Picks one of `options`, which are all legal and never none. It may return `None` only
    /// for a question that may be declined.
    fn choose(&mut self, game: &Game, question: Question, options: &[Choice]) -> Option<Choice>;
}

impl Choice {
    pub fn question(self) -> Question {
        match self {
            Self::Remove(_) => Question::Remove,
            Self::Move(figure, _) => Question::Move(figure),
            Self::Figure(..) => Question::Figure,
            Self::Ferry(_) => Question::Ferry,
            Self::FerryMove(..) => Question::FerryMove,
            Self::Step(_) => Question::Step,
            Self::BonusField(..) => Question::BonusField,
        }
    }

    /// A turn's decisions, in the order of play.
    pub fn all_in(turn: &Turn) -> impl Iterator<Item = Self> {
        (turn.remove.map(Self::Remove).into_iter())
            .chain(turn.neutral_move.map(|(figure, place)| Self::Move(figure, place)))
            .chain(turn.figure.map(|(figure, place)| Self::Figure(figure, place)))
            .chain(turn.ferry.map(Self::Ferry))
            .chain(turn.ferry_moves.iter().map(|&(at, sides)| Self::FerryMove(at, sides)))
            .chain(turn.path.iter().flatten().map(|&side| Self::Step(side)))
            .chain(turn.bonus_field.map(|(at, place)| Self::BonusField(at, place)))
    }

    pub fn write_into(self, turn: &mut Turn) {
        match self {
            Self::Remove(at) => turn.remove = Some(at),
            Self::Move(figure, place) => turn.neutral_move = Some((figure, place)),
            Self::Figure(figure, place) => turn.figure = Some((figure, place)),
            Self::Ferry(sides) => turn.ferry = Some(sides),
            Self::FerryMove(at, sides) => turn.ferry_moves.push((at, sides)),
            Self::Step(side) => turn.path.get_or_insert_default().push(side),
            Self::BonusField(at, place) => turn.bonus_field = Some((at, place)),
        }
    }

    /// The refusal for a decision that no rule asked for.
    pub(super) fn unasked(self, set: &TileSet) -> Fault {
        let (key, reason) = match self {
            Self::Remove(_) => ("remove", "no symbol on this tile sends a meeple home".into()),
            Self::Move(figure, _) => {
                ("move", format!("no rule lets a player move {} to a feature", set[figure].name))
            }
            Self::Figure(..) => ("on", "no figure may be placed this turn".into()),
            Self::Ferry(_) => ("ferry", "this tile has no lake that takes a ferry".into()),
            Self::FerryMove(..) => ("ferry_moves", "this game has no ferries".into()),
            Self::Step(_) => ("dragon", "no symbol on this tile moves a figure".into()),
            Self::BonusField(..) => ("bonus_field", "nobody picks a field this turn".into()),
        };
        let remedy = format!("Take `{key}` out of this turn, or check the tile and `requires`.");
        Fault::new(reason, remedy)
    }
}
