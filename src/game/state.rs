//! A position: the board, the figures on it, the tokens held and the scores.

use super::{
    Action, Board, FeatureId, Laid, Part, Role, Rulebook, ScoreEvent, Site, Standing, Step,
};
use crate::model::{DieId, FigureId, Map, MapSquare, Pos, RuleId, SetId, TileId, TileSet};

/// A figure on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub standing: Standing,
    /// An index into [`Board::tiles`].
    pub tile: usize,
    pub is_follower: bool,
}

impl Piece {
    /// The part of a feature that it stands on.
    pub fn part(&self) -> Option<Part> {
        match self.standing.site {
            Site::Feature(index) => Some(Part { tile: self.tile, index }),
            _ => None,
        }
    }

    /// The feature that it claims, if it is a follower.
    #[inline]
    pub fn claim(&self, board: &Board) -> Option<FeatureId> {
        self.part().filter(|_| self.is_follower).map(|part| board.feature(part))
    }
}

/// What has happened since the last record was made.
#[derive(Clone, Default)]
pub(super) struct Journal {
    pub actions: Vec<Action>,
    pub events: Vec<ScoreEvent>,
    pub spared: Vec<(Standing, RuleId)>,
    pub fired: Vec<RuleId>,
    pub figures_at_scoring: Vec<Standing>,
}

#[derive(Clone)]
pub struct Game<'r> {
    pub rulebook: &'r Rulebook,
    pub board: Board<'r>,
    /// The players' names.
    pub players: &'r [String],
    pub scores: Vec<i32>,
    /// In the order in which they came onto the board.
    pub(super) pieces: Vec<Piece>,
    /// Whose turn it is, or comes next.
    pub player: usize,
    /// Whether that turn is one that a rule gave them.
    pub is_extra_turn: bool,
    /// This turn's rolls, each with the set whose rule made it.
    pub(super) rolls: Vec<(SetId, i32)>,
    /// The rules that have done something this turn.
    pub applied: Vec<RuleId>,
    /// The scores when this turn began.
    scores_before: Vec<i32>,
    /// Whether this turn has moved a figure, sent one home unscored, or changed a link.
    pub is_disturbed: bool,
    /// How many of each token each player holds.
    tokens: Vec<(FigureId, usize, u32)>,
    /// What is out of each bag.
    pub(super) drawn: Vec<(DieId, i32)>,
    /// The held tiles that each player has laid.
    pub(super) laid_from_hand: Vec<(usize, TileId)>,
    /// `None` while a move is only being tried out.
    pub(super) journal: Option<Journal>,
}

impl<'r> Game<'r> {
    /// An empty table, for at most [`Players::MOST`](super::Players::MOST) players.
    pub fn new(
        set: &'r TileSet,
        rulebook: &'r Rulebook,
        players: &'r [String],
        map: Option<&'r Map>,
    ) -> Self {
        Self {
            rulebook,
            board: Board::new(set, map),
            players,
            scores: vec![0; players.len()],
            pieces: Vec::new(),
            player: 0,
            is_extra_turn: false,
            rolls: Vec::new(),
            applied: Vec::new(),
            scores_before: vec![0; players.len()],
            is_disturbed: false,
            tokens: Vec::new(),
            drawn: Vec::new(),
            laid_from_hand: Vec::new(),
            journal: None,
        }
    }

    /// Takes on the position of another game with the same rules and players, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.board.copy_from(&other.board);
        self.scores.clone_from(&other.scores);
        self.pieces.clone_from(&other.pieces);
        self.tokens.clone_from(&other.tokens);
        self.drawn.clone_from(&other.drawn);
        self.laid_from_hand.clone_from(&other.laid_from_hand);
        (self.player, self.is_extra_turn) = (other.player, other.is_extra_turn);
    }

    /// Forgets what held only for the last turn.
    #[inline]
    pub(super) fn begin_afresh(&mut self) {
        self.rolls.clear();
        self.applied.clear();
        self.scores_before.copy_from_slice(&self.scores);
    }

    /// What a player has scored this turn.
    pub fn gain(&self, player: usize) -> i32 {
        self.scores[player].saturating_sub(self.scores_before[player])
    }

    pub fn set(&self) -> &'r TileSet {
        self.board.set
    }

    /// The index of the tile laid last.
    pub fn newest(&self) -> usize {
        self.board.tiles().len().saturating_sub(1)
    }

    /// The tile laid last. The table must not be empty.
    #[inline]
    pub fn new_tile(&self) -> Laid<'r> {
        self.board.tiles()[self.newest()]
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn standings(&self) -> Vec<Standing> {
        self.pieces.iter().map(|piece| piece.standing).collect()
    }

    pub fn followers(&self, feature: FeatureId) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.claim(&self.board) == Some(feature))
    }

    /// How many of a figure a player has in hand. A neutral one belongs to no player.
    #[inline]
    pub fn supply(&self, player: Option<usize>, figure: FigureId) -> u32 {
        let is_theirs =
            |piece: &&Piece| piece.standing.figure == figure && piece.standing.player == player;
        self.set()[figure].count.saturating_sub(self.pieces.iter().filter(is_theirs).count() as u32)
    }

    /// The held tiles that a player has still to lay.
    pub fn held_tiles(&self, player: usize) -> Vec<TileId> {
        let mut tiles = self.rulebook.held.clone();
        for &(_, laid) in self.laid_from_hand.iter().filter(|laid| laid.0 == player) {
            tiles.iter().position(|&tile| tile == laid).map(|index| tiles.remove(index));
        }
        tiles
    }

    /// The squares of the map that a figure watches. A figure without an area has none.
    pub fn watched(&self, piece: &Piece) -> Vec<Pos> {
        let Role::Surveyor(area) = self.rulebook.role(piece.standing.figure) else {
            return Vec::new();
        };
        let squares = match piece.standing.site {
            Site::Corner(corner) => {
                let (x, y) = corner.offset();
                area.squares(piece.standing.at.plus(Pos::new(x, y)), Default::default())
            }
            _ => area.squares(piece.standing.at, self.board.tiles()[piece.tile].placement.rotation),
        };
        squares.filter(|&at| self.board.ground(at) != MapSquare::Outside).collect()
    }

    pub fn is_surrounded(&self, piece: &Piece) -> bool {
        self.watched(piece).into_iter().all(|at| self.board.is_filled(at))
    }

    #[inline]
    pub fn piece(
        &self,
        figure: FigureId,
        player: Option<usize>,
        (tile, site): (usize, Site),
    ) -> Piece {
        let standing = Standing { figure, player, at: self.board.tiles()[tile].at(), site };
        Piece { standing, tile, is_follower: self.rulebook.is_follower(figure) }
    }

    /// Puts a player's figure on the board, from their supply.
    pub fn place(&mut self, piece: Piece) {
        self.pieces.push(piece);
        self.note(Action::Placed(piece.standing));
    }

    /// Where a neutral figure stands, if it is on the board.
    pub fn neutral(&self, figure: FigureId) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.standing.figure == figure).copied()
    }

    /// Moves a figure from where it stands, or brings a neutral one onto the board.
    pub fn shift(&mut self, from: Option<Piece>, to: Piece, path: Vec<Pos>) {
        from.into_iter().for_each(|piece| self.take_off(piece));
        self.pieces.push(to);
        self.is_disturbed = true;
        self.note(Action::Moved { from: from.map(|piece| piece.standing), to: to.standing, path });
    }

    /// Sends a figure home without a word, as scoring does.
    pub fn take_off(&mut self, piece: Piece) {
        if let Some(index) = self.pieces.iter().position(|other| *other == piece) {
            self.pieces.remove(index);
        }
    }

    /// Sends a figure home unscored.
    pub fn remove(&mut self, piece: Piece, by: RuleId) {
        self.take_off(piece);
        self.is_disturbed = true;
        self.note(Action::Removed { figure: piece.standing, by });
    }

    /// The rule that saves a figure from a roaming one, or else from another player.
    pub fn shield(&self, piece: &Piece, from_roaming: bool) -> Option<RuleId> {
        let mut shields = self.rulebook.at(Step::Shield);
        shields.find(|(_, hooks)| hooks.shields(self, piece, from_roaming)).map(|(rule, _)| rule)
    }

    /// Sends a figure home, unless a rule shields it.
    pub fn attack(&mut self, piece: Piece, by: RuleId, from_roaming: bool) {
        match (self.shield(&piece, from_roaming), &mut self.journal) {
            (None, _) => self.remove(piece, by),
            (Some(rule), Some(journal)) => {
                journal.spared.push((piece.standing, rule));
                journal.fired.push(rule);
            }
            (Some(_), None) => {}
        }
    }

    /// Each token, a player and how many of it they hold.
    pub fn tokens(&self) -> &[(FigureId, usize, u32)] {
        &self.tokens
    }

    pub fn held(&self, player: usize, token: FigureId) -> u32 {
        self.tokens.iter().find(|held| (held.0, held.1) == (token, player)).map_or(0, |held| held.2)
    }

    fn set_held(&mut self, player: usize, token: FigureId, count: u32) {
        self.tokens.retain(|held| (held.0, held.1) != (token, player));
        self.tokens.extend((count > 0).then_some((token, player, count)));
    }

    /// Tokens never run out, but one of which there is only one passes from hand to hand.
    pub fn give(&mut self, player: usize, token: FigureId, count: u32) {
        if self.set()[token].count == 1 {
            return self.hand_over(token, Some(player));
        }
        self.set_held(player, token, self.held(player, token).saturating_add(count));
        self.note(Action::TookToken { token, player, count, from: None });
    }

    pub fn spend(&mut self, player: usize, token: FigureId, count: u32) {
        self.set_held(player, token, self.held(player, token).saturating_sub(count));
        self.note(Action::Spent { token, player, count });
    }

    pub fn holder(&self, token: FigureId) -> Option<usize> {
        self.tokens.iter().find(|held| held.0 == token).map(|held| held.1)
    }

    /// Gives a token to a player, or puts it back beside the board.
    pub fn hand_over(&mut self, token: FigureId, player: Option<usize>) {
        let from = self.holder(token);
        if from == player {
            return;
        }
        self.tokens.retain(|held| held.0 != token);
        if let Some(player) = player {
            self.tokens.push((token, player, 1));
            self.note(Action::TookToken { token, player, count: 1, from });
        }
    }

    /// Records that a rule did something other than pay points.
    pub fn fire(&mut self, rule: RuleId) {
        if let Some(journal) = &mut self.journal {
            journal.fired.push(rule);
        }
    }

    pub fn note(&mut self, action: Action) {
        if let Some(journal) = &mut self.journal {
            journal.actions.push(action);
        }
    }
}
