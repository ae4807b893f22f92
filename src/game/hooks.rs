//! The points at which a rule can take part in a game.

use super::{Appraisal, Board, FeatureId, Game, Laid, Part, Piece, Play, Players, Rates, Sum};
use crate::base::diagnostic::Fault;
use crate::model::{Factor, FeatureKind, FigureId, Options, Pattern};

/// How the engine treats a figure.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// It claims a feature, as a meeple does, and goes home when that is completed.
    Follower,
    /// Only a rule puts it on the board. It too goes home when its feature is completed.
    Companion,
    /// Only a rule puts it on the board. It goes home when these squares round it are full.
    Surveyor(Pattern),
    /// Only a rule puts it on the board, or takes it off.
    Fixture,
}

/// The steps of a game in their order, at which [`Hooks::act`] is called, and then the things
/// that the engine asks of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A tile that is on the table before the first turn has just been laid.
    SetUp,
    TurnStart,
    Laid,
    /// Something may be done in place of the turn's own figure.
    Figure,
    AfterFigure,
    /// Complete features have been paid, and no figure has gone home yet.
    Scoring,
    /// Every payment for them has been made.
    Scored,
    /// Their figures have gone home.
    Cleared,
    TurnEnd,
    /// Unfinished features have been paid, but for fields.
    Unfinished,
    GameEnd,
    /// [`Hooks::forbids`] and [`Hooks::discourages`].
    Fit,
    /// [`Hooks::bans_tile`].
    TileBan,
    /// [`Hooks::bans_figure`].
    FigureBan,
    /// [`Hooks::changed_rates`], [`Hooks::bonus`] and [`Hooks::factor`].
    Worth,
    /// [`Hooks::strength`] and [`Hooks::break_tie`].
    Majority,
    Shield,
    Prospect,
}

impl Step {
    pub(super) const COUNT: usize = Self::Prospect as usize + 1;
}

/// One rule's part in a game. Every hook does nothing by default, and is called only if the rule
/// names its step.
///
/// A rule keeps no state of its own: its figures stand on the board and its tokens are held by
/// players, so a copy of a [`Game`] is a whole position.
pub trait Hooks: Send + Sync {
    /// Whether the rule is part of a game with these options.
    fn applies(&self, _options: Options) -> bool {
        true
    }

    fn steps(&self) -> Vec<Step> {
        Vec::new()
    }

    /// A figure that this rule gives another role than its `[[figure]]` does.
    fn role(&self) -> Option<(FigureId, Role)> {
        None
    }

    /// What a feature of this kind ordinarily pays.
    fn base_rates(&self, _kind: FeatureKind, _complete: bool) -> Option<Rates> {
        None
    }

    /// Whether it pays the farmers itself, so that the engine must not.
    fn pays_fields(&self) -> bool {
        false
    }

    /// Whether what it makes of a feature's worth and owners depends on that feature's tiles and
    /// followers alone.
    fn is_local(&self) -> bool {
        true
    }

    fn act(&self, _step: Step, _play: &mut Play) -> Result<(), Fault> {
        Ok(())
    }

    /// A reason and a remedy, if a tile may not lie there although its sides match.
    fn forbids(&self, _board: &Board, _tile: &Laid) -> Option<(&'static str, &'static str)> {
        None
    }

    /// For computer players: whether a legal placement is one that people would avoid, because
    /// it may spoil the game.
    fn discourages(&self, _board: &Board, _tile: &Laid) -> bool {
        false
    }

    /// Whether the last tile should not have been laid as it was.
    fn bans_tile(&self, _game: &Game) -> bool {
        false
    }

    fn bans_figure(&self, _game: &Game, _player: usize, _figure: FigureId, _on: Part) -> bool {
        false
    }

    /// The rates that this rule would have the feature pay, in place of the ordinary ones.
    fn changed_rates(&self, _game: &Game, _feature: Appraisal) -> Option<Rates> {
        None
    }

    /// Adds to what a feature pays.
    fn bonus(&self, _game: &Game, _feature: Appraisal, _sum: &mut Sum) {}

    /// What the feature's whole sum is multiplied by.
    fn factor(&self, _game: &Game, _feature: Appraisal) -> Option<Factor> {
        None
    }

    /// What a follower counts for, in place of 1.
    fn strength(&self, _game: &Game, _follower: &Piece) -> Option<u32> {
        None
    }

    fn break_tie(&self, _game: &Game, _feature: FeatureId, tied: Players) -> Players {
        tied
    }

    /// Whether this rule saves a figure from a roaming one, or else from another player.
    fn shields(&self, _game: &Game, _piece: &Piece, _from_roaming: bool) -> bool {
        false
    }

    /// For computer players: who may expect how many points from this rule.
    fn prospects(&self, _game: &Game, _expect: &mut dyn FnMut(usize, f64)) {}
}
