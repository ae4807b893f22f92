//! Pictures of games: tiles, highlights, figures and numbered steps.

mod figures;
mod map;
mod marks;
mod overlay;
mod window;

use std::collections::BTreeMap;

use kurbo::{Affine, Rect};
pub use marks::Mark;
use rayon::prelude::*;

use window::Window;
pub use window::example_crop;

use super::Painter;
use super::geometry::CENTRE;
use crate::game::{Action, Playthrough, Refusal, ScoreEvent, Standing, TurnRecord};
use crate::model::colour_of_player;
use crate::model::{Placement, Pos};
use crate::scene::{Colour, Picture};

/// Room round the board for marks that overhang a tile.
const BORDER: f64 = 6.0;

/// The colour of one of `players`.
pub fn player_colour(players: &[impl AsRef<str>], player: usize) -> Colour {
    Colour::rgb(colour_of_player(players, player))
}

/// The turns that a rule card numbers, as indexes: those in which something happened besides
/// laying a tile, the last one, and one between any two of one player that others played between.
pub fn steps(game: &Playthrough) -> Vec<usize> {
    let mut steps: Vec<usize> = Vec::new();
    for (index, turn) in game.turns.iter().enumerate() {
        if turn.actions.is_empty() && turn.events.is_empty() && index + 1 < game.turns.len() {
            continue;
        }
        if let Some(&before) = steps.last().filter(|&&last| game.turns[last].player == turn.player)
        {
            steps.extend((before..index).rfind(|&other| game.turns[other].player != turn.player));
        }
        steps.push(index);
    }
    steps
}

impl Painter<'_> {
    /// A rule card's picture: the whole board, the scored features highlighted with their
    /// figures, and the turns of [`steps`] and then the refused moves numbered from 1. `TILE`
    /// units to a square.
    pub fn example(&self, game: &Playthrough) -> Picture {
        let mut board = Board::new(self, game, game.turns.len(), View::Example);
        board.annotate(&game.turns, &game.final_events);
        let played = steps(game).into_iter().map(|index| &game.turns[index]);
        let mut numbered: Vec<_> = played.map(|t| (t.placement.at, t.player, None)).collect();
        for refusal in &game.refusals {
            numbered.push((refusal.placement.at, refusal.player, Some(board.refuse(refusal))));
        }
        for (index, (at, player, near)) in numbered.into_iter().enumerate() {
            board.number(at, index + 1, player, near);
        }
        for turn in &game.turns {
            for action in &turn.actions {
                if let Action::TookToken { token, player, .. } = *action {
                    board.token(turn.placement.at, token, player);
                }
            }
        }
        board.picture
    }

    /// The board after `turns` turns, with the last tile marked and what it scored highlighted.
    /// It is framed for the whole game, so that pictures of successive turns line up.
    pub fn after_turn(&self, game: &Playthrough, turns: usize) -> Picture {
        let turns = turns.min(game.turns.len());
        let mut board = Board::new(self, game, turns, View::Turn);
        let at_the_end = if turns == game.turns.len() { &game.final_events[..] } else { &[] };
        board.annotate(&game.turns[turns.saturating_sub(1)..turns], at_the_end);
        board.picture
    }

    /// A finished game with its figures, and no marks.
    pub fn finished(&self, game: &Playthrough) -> Picture {
        let mut board = Board::new(self, game, game.turns.len(), View::Finished);
        board.figures(game.turns.last().map_or(&[], |turn| &turn.figures));
        board.picture
    }
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    /// Framed to show the empty squares that scoring looked at.
    Example,
    Turn,
    /// Each copy of a tile has its own picture, as in a printed game.
    Finished,
}

struct Board<'a> {
    painter: &'a Painter<'a>,
    game: &'a Playthrough,
    laid: BTreeMap<Pos, Placement>,
    /// Which copy of its tile each square shows.
    copies: BTreeMap<Pos, u32>,
    window: Window,
    /// Those that it shows.
    refusals: &'a [Refusal],
    picture: Picture,
    /// What symbols cover, for figures to keep off.
    symbols: Vec<Rect>,
    /// What anything covers, for numbers to keep off.
    occupied: Vec<Rect>,
}

impl<'a> Board<'a> {
    fn new(painter: &'a Painter<'a>, game: &'a Playthrough, turns: usize, view: View) -> Self {
        let all: Vec<Placement> = window::placements(game).collect();
        let (window, shown) = match view {
            View::Example => (Window::of_example(game), &all[..]),
            _ => {
                let played = all[..game.start.len() + game.turns.len()].iter();
                (
                    Window::of_tiles(game, played.map(|laid| laid.at).collect()),
                    &all[..game.start.len() + turns],
                )
            }
        };
        let laid = shown.iter().map(|&placement| (placement.at, placement)).collect();
        let picture = Picture { size: window.area_of(window).size(), items: Vec::new() };
        let mut board = Self {
            painter,
            game,
            laid,
            copies: BTreeMap::new(),
            window,
            refusals: if view == View::Example { &game.refusals } else { &[] },
            symbols: Vec::new(),
            picture,
            occupied: Vec::new(),
        };

        board.map_ground();
        let copy = |index: usize| {
            shown[..index]
                .iter()
                .filter(|p| view == View::Finished && p.tile == shown[index].tile)
                .count()
        };
        board.copies = (0..shown.len()).map(|i| (shown[i].at, copy(i) as u32)).collect();
        let tiles: Vec<_> = (0..shown.len())
            .into_par_iter()
            .map(|i| painter.tile(shown[i].tile, copy(i) as u32))
            .collect();
        for (placement, tile) in shown.iter().zip(&tiles) {
            // A hair of overlap, or viewers show the paper between tiles.
            board.picture.place_clipped(
                tile,
                board.placing(placement),
                tile.frame().inflate(0.15, 0.15),
            );
        }
        board
    }

    fn square(&self, at: Pos) -> Rect {
        self.window.square(at)
    }

    /// From a tile's own units to the board's.
    fn placing(&self, placement: &Placement) -> Affine {
        let (cos, sin) =
            [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][placement.rotation.quarters()];
        let centre = self.square(placement.at).center();
        Affine::new([cos, sin, -sin, cos, centre.x, centre.y])
            * Affine::translate(-CENTRE.to_vec2())
    }

    fn colour_of(&self, player: usize) -> Colour {
        player_colour(&self.game.players, player)
    }

    /// Shows what happened in `turns`, the last of which is the board's last.
    fn annotate(&mut self, turns: &[TurnRecord], at_the_end: &[ScoreEvent]) {
        let events: Vec<&ScoreEvent> =
            turns.iter().flat_map(|turn| &turn.events).chain(at_the_end).collect();
        self.grid();
        self.empty_squares(&events);
        self.highlight(&events);
        self.buildings();
        self.map_edge();
        self.reserve_symbols();
        let mut figures: Vec<Standing> = self.refusals.iter().filter_map(|r| r.figure).collect();
        if let Some(last) = turns.last() {
            if self.refusals.is_empty() {
                self.mark_new_tile(last.placement.at);
            }
            figures.extend(last.figures.iter().chain(&last.figures_at_scoring));
        }
        figures.extend(events.iter().flat_map(|event| &event.figures));
        let (mut removed, mut moves) = (Vec::new(), Vec::new());
        let allowed = self.refusals.iter().flat_map(|refusal| &refusal.allowed);
        figures.extend(allowed.clone().filter_map(|action| match *action {
            Action::Placed(to) | Action::Moved { to, .. } => Some(to),
            _ => None,
        }));
        for action in turns.iter().flat_map(|turn| &turn.actions).chain(allowed) {
            match action {
                Action::Removed { figure, .. } => removed.push(*figure),
                Action::Moved { from: Some(from), to, path } => moves.push((*from, *to, path)),
                _ => {}
            }
        }
        // A figure that paid as it left stands only where it went.
        let left: Vec<Standing> = moves.iter().map(|(from, ..)| *from).collect();
        let is_back = |figure| turns.last().is_some_and(|last| last.figures.contains(&figure));
        figures.retain(|&figure| !left.contains(&figure) || is_back(figure));
        figures.extend(&removed);
        self.ghosts(&left);
        for (from, to, path) in moves.iter().filter(|(from, to, _)| from.at != to.at) {
            self.trail(from, to, path);
        }
        self.figures(&figures);
        self.symbols();
        removed.iter().for_each(|figure| self.strike_out(figure));
    }
}
