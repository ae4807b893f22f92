//! A position: the board, the figures on it, the tokens held and the scores.

use super::{Action, Board, FeatureId, Laid, Part, Rulebook, ScoreEvent, Site, Standing};
use crate::model::{FigureId, Map, Pos, RuleId, TileSet};

/// A figure on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub standing: Standing,
    /// An index into [`Board::tiles`].
    pub tile: usize,
    /// What it counts for in a majority. 0 for a figure that claims no feature.
    pub strength: u32,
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
    pub fn claim(&self, board: &Board) -> Option<FeatureId> {
        self.part().filter(|_| self.strength > 0).map(|part| board.feature(part))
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
    tokens: Vec<(FigureId, usize)>,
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
            tokens: Vec::new(),
            journal: None,
        }
    }

    /// Takes on the position of another game with the same rules and players, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.board.copy_from(&other.board);
        self.scores.clone_from(&other.scores);
        self.pieces.clone_from(&other.pieces);
        self.tokens.clone_from(&other.tokens);
    }

    pub fn set(&self) -> &'r TileSet {
        self.board.set
    }

    /// The index of the tile laid last.
    pub fn newest(&self) -> usize {
        self.board.tiles().len().saturating_sub(1)
    }

    /// The tile laid last. Hooks are never called on an empty table.
    pub fn new_tile(&self) -> Laid<'r> {
        self.board.tiles()[self.newest()]
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(super) fn standings(&self) -> Vec<Standing> {
        self.pieces.iter().map(|piece| piece.standing).collect()
    }

    pub fn followers(&self, feature: FeatureId) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.claim(&self.board) == Some(feature))
    }

    /// The follower on a square. There is never more than one, as each came with its tile.
    pub fn follower_at(&self, at: Pos) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.strength > 0 && piece.standing.at == at).copied()
    }

    /// How many of a figure a player has in hand.
    pub fn supply(&self, player: usize, figure: FigureId) -> u32 {
        let is_theirs = |piece: &&Piece| {
            piece.standing.figure == figure && piece.standing.player == Some(player)
        };
        self.set()[figure].count.saturating_sub(self.pieces.iter().filter(is_theirs).count() as u32)
    }

    /// Where a neutral figure stands, if it is on the board.
    pub fn neutral(&self, figure: FigureId) -> Option<Piece> {
        self.pieces.iter().find(|piece| piece.standing.figure == figure).copied()
    }

    /// Moves a neutral figure from where it stands, or brings one onto the board.
    pub fn move_neutral(
        &mut self,
        figure: FigureId,
        from: Option<Piece>,
        (tile, site): (usize, Site),
        path: Vec<Pos>,
    ) {
        self.take_off(|piece| Some(*piece) == from);
        let to = Standing { figure, player: None, at: self.board.tiles()[tile].at(), site };
        self.pieces.push(Piece { standing: to, tile, strength: 0 });
        self.note(Action::Moved { from: from.map(|piece| piece.standing), to, path });
    }

    /// Sends figures home without a word, as scoring does.
    pub fn take_off(&mut self, leaves: impl Fn(&Piece) -> bool) {
        self.pieces.retain(|piece| !leaves(piece));
    }

    /// Sends a figure home unscored.
    pub fn remove(&mut self, piece: Piece, by: RuleId) {
        self.take_off(|other| *other == piece);
        self.note(Action::Removed { figure: piece.standing, by });
    }

    /// Sends a follower home, unless a rule shields it.
    pub fn attack(&mut self, piece: Piece, by: RuleId) {
        let shield = self.rulebook.rules.iter().find(|(_, hooks)| hooks.shields(self, &piece));
        match (shield, &mut self.journal) {
            (None, _) => self.remove(piece, by),
            (Some((rule, _)), Some(journal)) => {
                journal.spared.push((piece.standing, *rule));
                journal.fired.push(*rule);
            }
            (Some(_), None) => {}
        }
    }

    pub fn holder(&self, token: FigureId) -> Option<usize> {
        self.tokens.iter().find(|(held, _)| *held == token).map(|&(_, player)| player)
    }

    /// Gives a token to a player, or puts it back beside the board.
    pub fn hand_over(&mut self, token: FigureId, player: Option<usize>) {
        if self.holder(token) == player {
            return;
        }
        self.tokens.retain(|(held, _)| *held != token);
        if let Some(player) = player {
            self.tokens.push((token, player));
            self.note(Action::TookToken { token, player });
        }
    }

    /// Records that a rule did something other than pay points.
    pub fn fire(&mut self, rule: RuleId) {
        if let Some(journal) = &mut self.journal {
            journal.fired.push(rule);
        }
    }

    pub(super) fn note(&mut self, action: Action) {
        if let Some(journal) = &mut self.journal {
            journal.actions.push(action);
        }
    }
}
