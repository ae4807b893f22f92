//! What a player decides in a turn.

use super::{
    Corner, FeatureKind, FigureId, Half, Pos, Rotation, RuleId, Side, Sides, TileId, TileSet,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub tile: TileId,
    pub at: Pos,
    pub rotation: Rotation,
}

/// Where on a tile something is, named as the tile lies on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// The feature of this kind that touches this side.
    Side(FeatureKind, Side),
    /// The feature of this kind, which touches no side.
    Within(FeatureKind),
    /// A field, or one of two areas on a side.
    Half(FeatureKind, Half),
    /// `field:inner` is 0; `field:inner2` is 1, for a tile that has two.
    InnerField(u8),
    Corner(Corner),
}

impl Address {
    /// As `on` names it: `city:N`.
    pub fn written(self, set: &TileSet) -> String {
        match self {
            Self::Side(kind, side) => format!("{}:{}", set.word(kind), side.letter()),
            Self::Within(kind) => set.word(kind).into(),
            Self::Half(kind, half) => format!("{}:{}", set.word(kind), half.name()),
            Self::InnerField(0) => "field:inner".into(),
            Self::InnerField(nth) => format!("field:inner{}", u32::from(nth) + 1),
            Self::Corner(corner) => format!("corner:{}", corner.name()),
        }
    }
}

/// One decision after the tile is laid, named by its outcome. Any rule may ask for any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The turn's own figure, on the new tile.
    Figure(FigureId, Address),
    /// A figure is put or moved there. Without `on`, it stands on the tile as a whole.
    Put { figure: FigureId, at: Pos, on: Option<Address> },
    /// A figure goes back to its supply. What is left out fits any.
    Home { figure: Option<FigureId>, at: Pos, on: Option<Address> },
    /// A feature is chosen.
    Pick(Pos, Address),
    /// The features on two sides of a tile are joined.
    Join(Pos, Sides),
    /// A figure walks one square.
    Step(Side),
    /// Tokens go back from a player's hand.
    Spend(FigureId),
    /// What a die showed, or a bag gave.
    Roll(i32),
    /// This rule's decision is declined. That goes without saying, unless the rule would then take
    /// an answer that is meant for a later one.
    Pass(RuleId),
    /// An optional rule is taken up that leaves nothing else to decide.
    Accept(RuleId),
}

impl Answer {
    /// Whether a question that one of the two answers could take the other for it.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Put { figure, at, .. }, Self::Put { figure: same, at: there, .. }) => {
                (figure, at) == (same, there)
            }
            (Self::Figure(figure, _), Self::Put { figure: same, .. }) => figure == same,
            (Self::Roll(_), Self::Roll(_)) => true,
            _ => self == other,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub player: usize,
    pub placement: Placement,
    /// Those of one kind are in the order in which they happen.
    pub answers: Vec<Answer>,
}

impl Turn {
    /// A turn that only lays a tile.
    #[cfg(test)]
    pub fn laying(player: usize, placement: Placement) -> Self {
        Self { player, placement, answers: Vec::new() }
    }

    /// The turn's own figure.
    pub fn figure(&self) -> Option<(FigureId, Address)> {
        self.answers.iter().find_map(|answer| match *answer {
            Answer::Figure(figure, on) => Some((figure, on)),
            _ => None,
        })
    }
}
