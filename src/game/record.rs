//! What happened in a game, as plain data for narration, cards and pictures.

use crate::model::{
    Corner, DieId, Factor, FeatureKind, FigureId, Map, Placement, Pos, RuleId, Sides, SymbolId,
    Turn,
};

/// An example or a whole game, played to its end.
#[derive(Clone, Debug)]
pub struct Playthrough {
    pub players: Vec<String>,
    /// The map, if it has a border.
    pub map: Option<Map>,
    pub start: Vec<Placement>,
    pub turns: Vec<TurnRecord>,
    /// Moves that were tried after the last turn, each by itself.
    pub refusals: Vec<Refusal>,
    /// Empty unless the game ended with final scoring.
    pub final_events: Vec<ScoreEvent>,
    /// One total a player, with final scoring if there was any.
    pub totals: Vec<i32>,
}

impl Playthrough {
    /// Every payment, in order.
    pub fn events(&self) -> impl Iterator<Item = &ScoreEvent> {
        self.turns.iter().flat_map(|turn| &turn.events).chain(&self.final_events)
    }
}

#[derive(Clone, Debug)]
pub struct TurnRecord {
    pub player: usize,
    pub placement: Placement,
    /// How many squares the tile could legally have gone on.
    pub squares: usize,
    /// Whom the rules give the following turn.
    pub next: usize,
    pub actions: Vec<Action>,
    pub events: Vec<ScoreEvent>,
    /// Figures that a rule saved from going home.
    pub spared: Vec<(Standing, RuleId)>,
    /// The rules that did something other than pay points, once for each time.
    pub fired: Vec<RuleId>,
    /// Everything that the player decided, as an example would write it.
    pub decisions: Turn,
    /// The figures on the board just before scoring sent any home.
    pub figures_at_scoring: Vec<Standing>,
    /// The figures on the board when the turn is over.
    pub figures: Vec<Standing>,
    /// Each token that is held when the turn is over, its holder, and how many they have.
    pub tokens: Vec<(FigureId, usize, u32)>,
    /// Running totals.
    pub scores: Vec<i32>,
}

/// One thing that happened in a turn.
#[derive(Clone, Copy)]
pub enum Happening<'a> {
    Action(&'a Action),
    Payment(&'a ScoreEvent),
}

impl TurnRecord {
    /// Its actions and payments, in the order in which they happened.
    pub fn happenings(&self) -> Vec<Happening<'_>> {
        let (mut all, mut events) = (Vec::new(), self.events.iter().peekable());
        for (index, action) in self.actions.iter().enumerate() {
            while let Some(event) = events.next_if(|event| event.after_actions <= index) {
                all.push(Happening::Payment(event));
            }
            all.push(Happening::Action(action));
        }
        all.extend(events.map(Happening::Payment));
        all
    }
}

/// A move that the rules do not allow.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub player: usize,
    pub placement: Placement,
    /// Where the decision at fault was aimed. `None` for the tile, or the turn as a whole.
    pub crossed: Option<(Pos, Site)>,
    /// The figure that may not stand there.
    pub figure: Option<Standing>,
    /// What the rest of the turn would do.
    pub allowed: Vec<Action>,
    /// Why, in the words of an error.
    pub verdict: String,
}

/// Something that a figure did, other than score.
#[derive(Clone, Debug)]
pub enum Action {
    Placed(Standing),
    /// Sent home by a symbol or by a roaming figure.
    Removed {
        figure: Standing,
        by: RuleId,
    },
    /// A rule brought a figure onto the board, or moved one. `path` lists the squares of a walk.
    Moved {
        from: Option<Standing>,
        to: Standing,
        path: Vec<Pos>,
    },
    TookToken {
        token: FigureId,
        player: usize,
        count: u32,
        /// Who held it before, if it passes from hand to hand.
        from: Option<usize>,
    },
    Spent {
        token: FigureId,
        player: usize,
        count: u32,
    },
    Rolled {
        die: DieId,
        player: usize,
        shows: i32,
    },
    /// The player has earned another turn.
    Again {
        by: RuleId,
    },
}

/// A figure on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    pub figure: FigureId,
    /// `None` for a neutral figure.
    pub player: Option<usize>,
    pub at: Pos,
    pub site: Site,
}

/// Where on its tile a figure stands. Corners and sides are as they lie on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    /// An index into the tile's features.
    Feature(usize),
    Corner(Corner),
    /// The tile as a whole.
    Tile,
    /// Joining two roads across a lake.
    Between(Sides),
}

/// Points paid once, to each of `players`.
#[derive(Clone, Debug)]
pub struct ScoreEvent {
    pub players: Vec<usize>,
    /// How many of its turn's actions came before it.
    pub after_actions: usize,
    pub source: Source,
    /// The points are the total of these.
    pub sum: Vec<Product>,
    /// What that total is then multiplied by, in this order.
    pub factors: Vec<(RuleId, Factor)>,
    /// The author's own sum, for points that the engine did not work out.
    pub unplayed: Option<String>,
    /// The rules without which other players would have been paid.
    pub deciders: Vec<RuleId>,
    pub points: i32,
    /// How many of the points each rule is to thank for. A rule that lowers a rate takes some.
    pub shares: Vec<(RuleId, i32)>,
    /// The parts of the scored feature: a square, and an index into that tile's features.
    pub segments: Vec<(Pos, usize)>,
    /// Parts of other features that counted, such as the cities that a farm feeds.
    pub counted: Vec<(Pos, usize)>,
    /// Whole squares that counted, round a cloister or an area figure.
    pub squares: Vec<Pos>,
    /// Squares round an area figure that would have counted, had they held a tile.
    pub empty_squares: Vec<Pos>,
    pub figures: Vec<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Feature { kind: FeatureKind, complete: bool },
    Rule(RuleId),
}

/// `(5 tiles + 2 pennants) × 2`. With no counts, it is a flat `rate` points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Product {
    pub counts: Vec<(u32, Unit)>,
    pub rate: i32,
    /// The rule that set the rate, when it is not the base game's.
    pub rule: Option<RuleId>,
}

/// What was counted. Cards translate these; narration names them in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Tile,
    Pennant,
    /// A complete city.
    City,
    Symbol(SymbolId),
    Figure(FigureId),
    Feature(FeatureKind),
    /// A bare number: a roll, points, empty squares or groups.
    Plain,
    /// A kind of symbol that was not in the feature before.
    NewKind,
}
