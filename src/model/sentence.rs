//! A rule of the rule language: one sentence, with every name looked up.

use super::words::worded;
use super::{DieId, FigureId, RuleId, Selector, Test, Thing, TileId};

worded! {
    /// `when` in TOML.
    pub enum Moment {
        SetUp = "set-up",
        TurnStart = "turn-start",
        Laid = "laid",
        /// The new tile has added to a feature, and may have completed it.
        Extended = "extended",
        /// In place of the turn's own figure.
        Figure = "figure",
        AfterFigure = "after-figure",
        Completed = "completed",
        /// It is still unfinished at the end of the game.
        Unfinished = "unfinished",
        /// Either of those two.
        Scored = "scored",
        TurnEnd = "turn-end",
        GameEnd = "game-end",
    }
}

impl Moment {
    /// Whether it is a moment at which a feature is scored.
    pub fn is_scoring(self) -> bool {
        matches!(self, Self::Completed | Self::Unfinished | Self::Scored)
    }

    /// Whether it always lies within somebody's turn.
    pub fn has_a_player(self) -> bool {
        !matches!(self, Self::SetUp | Self::Unfinished | Self::Scored | Self::GameEnd)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sentence {
    /// `None` for a rule that always holds, such as a figure's strength.
    pub when: Option<Moment>,
    /// It applies once for each thing that this finds, which the rest of it calls `it`.
    pub on: Option<Selector>,
    pub conditions: Vec<Condition>,
    pub to: Who,
    /// Whether its first decision may be declined, and the rest of the rule with it.
    pub may: bool,
    /// In the order of [`Effect`].
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// False for `unless`.
    pub holds: bool,
    pub claim: Claim,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Finds(Test),
    /// The player has some, and nobody has more.
    Most(Selector),
    /// It has more than any feature of its kind that was completed before.
    Record(Selector),
    More(Selector, Selector),
    /// That rule has done something in this turn.
    After(RuleId),
}

/// Whom a rule is addressed to, and so who `my` means: `to` in TOML.
#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Owner,
    Player,
    Each,
    Others,
    /// Each player for whose own things the test holds.
    Having(Test),
    Most(Selector),
    Fewest(Selector),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Roll(DieId),
    /// So many of a token go back from the player's hand.
    Spend(u32, FigureId),
    Put(Put),
    Home {
        figures: Selector,
        /// All of them, or one that the player chooses.
        all: bool,
    },
    Score(Amount),
    /// Points for a tile, a pennant and a complete city, in place of the ordinary ones.
    Rate([Option<i32>; 3]),
    Multiply(Factor),
    Give(FigureId, Amount),
    Strength(Amount),
    /// Of the players tied for a feature, those with the most of these take it.
    BreakTie(Selector),
    Protect {
        figures: Selector,
        /// False if they are safe from roaming figures only.
        from_rules: bool,
    },
    ForbidTile,
    ForbidFigures(Selector),
    Again {
        /// Whether a turn that was earned can earn another.
        chains: bool,
    },
    /// Each player holds so many drawn tiles, and chooses which to lay.
    Hand(u32),
    /// Each player has these, to lay in place of drawing.
    Hold(Vec<TileId>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Put {
    pub figures: Selector,
    /// Whether they come from the board, as `figures` finds them, and not from a supply.
    pub is_move: bool,
    pub onto: Selector,
    /// With nowhere to go, one of them goes home.
    pub otherwise_home: bool,
    /// How many of a token go there, if not one.
    pub pile: Option<Box<Amount>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub size: Size,
    pub per: Option<(Measure, Selector)>,
    pub at_most: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Size {
    Each(i32),
    /// For one, for two and so on. The last entry stands for any more.
    ByCount(Vec<i32>),
}

/// How the things that a selector finds are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// In whole groups of this many.
    Groups(u32),
    Kinds,
    /// In sets that have one of each thing.
    Sets,
    /// The kinds beyond those of the richest feature that the new tile joined, and beyond one.
    NewKinds,
}

/// `times / over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factor {
    pub times: i32,
    pub over: i32,
    pub rounds_up: bool,
}

impl Factor {
    pub fn of(self, points: i32) -> i32 {
        let slack = if self.rounds_up { self.over - 1 } else { 0 };
        points.saturating_mul(self.times).saturating_add(slack).div_euclid(self.over)
    }
}

impl Amount {
    pub fn each(points: i32, per: Option<Selector>) -> Self {
        Self {
            size: Size::Each(points),
            per: per.map(|per| (Measure::Groups(1), per)),
            at_most: None,
        }
    }
}

impl Effect {
    pub fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Score(amount) | Self::Give(_, amount) | Self::Strength(amount) => Some(amount),
            _ => None,
        }
    }

    /// Whether a player or a die settles it.
    pub fn is_decision(&self) -> bool {
        match self {
            Self::Put(put) => !put.is_automatic(),
            Self::Home { all, .. } => !all,
            _ => matches!(self, Self::Roll(_)),
        }
    }

    fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Put(put) => {
                let counted = put.pile.iter().flat_map(|pile| &pile.per).map(|per| &per.1);
                [&put.figures, &put.onto].into_iter().chain(counted).collect()
            }
            Self::Home { figures, .. } | Self::Protect { figures, .. } => vec![figures],
            Self::BreakTie(selector) | Self::ForbidFigures(selector) => vec![selector],
            _ => Vec::from_iter(self.amount().and_then(|amount| Some(&amount.per.as_ref()?.1))),
        }
    }
}

impl Put {
    /// Whether there is nothing to choose: one kind of figure goes onto `it`.
    pub fn is_automatic(&self) -> bool {
        self.onto == Selector::it()
            && !self.is_move
            && matches!(self.figures.things[..], [Thing::Figure(_)])
    }
}

impl Condition {
    /// Such a condition is judged after its own sentence has rolled.
    pub fn is_about_the_roll(&self) -> bool {
        let mut selectors = self.claim.selectors().into_iter().flat_map(Selector::with_nested);
        selectors.any(|selector| selector.things.contains(&Thing::Roll))
    }
}

impl Claim {
    pub fn selectors(&self) -> Vec<&Selector> {
        match self {
            Self::Finds(test) => vec![&test.selector],
            Self::Most(selector) | Self::Record(selector) => vec![selector],
            Self::More(a, b) => vec![a, b],
            Self::After(_) => Vec::new(),
        }
    }
}

impl Sentence {
    pub fn new(when: Option<Moment>, on: Option<Selector>, to: Who, effects: Vec<Effect>) -> Self {
        Self { when, on, conditions: Vec::new(), to, may: false, effects }
    }

    pub fn rolls(&self) -> bool {
        matches!(self.effects.first(), Some(Effect::Roll(_)))
    }

    /// Whether it is optional, and has no decision of its own by which to decline it.
    pub fn asks_for_consent(&self) -> bool {
        let asks = |effect: &Effect| {
            effect.is_decision() || matches!(effect, Effect::Put(_) | Effect::Spend(..))
        };
        let is_a_ban = self.when == Some(Moment::Figure)
            && matches!(self.effects[..], [Effect::ForbidFigures(_)]);
        self.may && !is_a_ban && !self.effects.iter().any(asks)
    }

    /// Every selector, however deeply it is nested.
    pub fn selectors(&self) -> Vec<&Selector> {
        let to = match &self.to {
            Who::Having(test) => Some(&test.selector),
            Who::Most(selector) | Who::Fewest(selector) => Some(selector),
            _ => None,
        };
        let outer = (self.on.iter().chain(to))
            .chain(self.conditions.iter().flat_map(|condition| condition.claim.selectors()))
            .chain(self.effects.iter().flat_map(Effect::selectors));
        outer.flat_map(Selector::with_nested).collect()
    }

    /// One of the things that are `such`, if without them it never applies.
    pub fn needs(&self, such: &dyn Fn(&Thing) -> bool) -> Option<&Thing> {
        let tests = self.conditions.iter().filter_map(|condition| match &condition.claim {
            Claim::Finds(test) if condition.holds != test.bound.allows(0) => Some(&test.selector),
            _ => None,
        });
        let objects = self.effects.iter().take(1).flat_map(Effect::selectors);
        self.on.iter().chain(tests).chain(objects).find_map(|selector| selector.needs(such))
    }

    /// Whether what it does depends on whom it is addressed to.
    pub fn is_personal(&self) -> bool {
        let is_set_apart = |condition: &Condition| matches!(condition.claim, Claim::Most(_));
        let to_others = Self { to: Who::Each, ..self.clone() };
        self.conditions.iter().any(is_set_apart)
            || to_others.selectors().iter().any(|s| s.is_personal())
    }

    /// Whether it changes the sum that a feature pays its owners, and is not paid apart.
    pub fn is_part_of_a_sum(&self) -> bool {
        let adds_up = |effect: &Effect| {
            matches!(effect, Effect::Score(_) | Effect::Rate(_) | Effect::Multiply(_))
        };
        self.when.is_some_and(Moment::is_scoring)
            && self.on.as_ref().is_some_and(Selector::finds_only_features)
            && self.to == Who::Owner
            && !self.may
            && self.effects.iter().all(adds_up)
            && !self.is_personal()
    }
}
