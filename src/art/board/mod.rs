//! Pictures of games: tiles, highlights, figures and numbered steps.

mod map;
mod overlay;

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect, Vec2};
use rayon::prelude::*;

use super::geometry::CENTRE;
use super::{Painter, TILE};
use crate::game::{Action, Playthrough, ScoreEvent, Standing, TurnRecord};
use crate::model::colour_of_player;
use crate::model::{MapSquare, Placement, Pos};
use crate::scene::{Colour, Picture};

/// Room round the board for marks that overhang a tile.
const BORDER: f64 = 6.0;

/// The colour of one of `players`.
pub fn player_colour(players: &[impl AsRef<str>], player: usize) -> Colour {
    Colour::rgb(colour_of_player(players, player))
}

/// The turns that a rule card numbers, as indexes: those in which something happened besides
/// laying a tile, and the last one.
pub fn steps(game: &Playthrough) -> Vec<usize> {
    let eventful = |index: usize| {
        let turn = &game.turns[index];
        !turn.actions.is_empty() || !turn.events.is_empty() || index + 1 == game.turns.len()
    };
    (0..game.turns.len()).filter(|&index| eventful(index)).collect()
}

impl Painter<'_> {
    /// A rule card's picture: the whole board, the scored features highlighted with their
    /// figures, and the turns of [`steps`] numbered from 1. `TILE` units to a square.
    pub fn example(&self, game: &Playthrough) -> Picture {
        let mut board = Board::new(self, game, game.turns.len(), View::Example);
        board.annotate(&game.turns, &game.final_events);
        for (number, turn) in steps(game).into_iter().enumerate() {
            board.number(
                game.turns[turn].placement.at,
                number + 1,
                board.colour_of(game.turns[turn].player),
            );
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
    /// The square at the top left.
    first: Pos,
    /// And the one at the bottom right.
    last: Pos,
    picture: Picture,
    /// What figures cover, for numbers to keep off.
    occupied: Vec<Rect>,
}

impl<'a> Board<'a> {
    fn new(painter: &'a Painter<'a>, game: &'a Playthrough, turns: usize, view: View) -> Self {
        let all: Vec<Placement> = game
            .start
            .iter()
            .copied()
            .chain(game.turns.iter().map(|turn| turn.placement))
            .collect();
        let empty =
            game.events().flat_map(|event| &event.empty_squares).filter(|_| view == View::Example);
        let mut framed: Vec<Pos> = all.iter().map(|placement| placement.at).collect();
        if let Some(map) = &game.map {
            framed.extend(map::printed_beside(map, &framed));
            let counted = game.events().flat_map(|event| &event.squares);
            framed.extend(counted.filter(|&&at| map.at(at) == MapSquare::Printed));
        }
        framed.extend(empty);
        let extent = |coordinate: fn(&Pos) -> i32| {
            let low = framed.iter().map(coordinate).min().unwrap_or(0);
            let high = framed.iter().map(coordinate).max().unwrap_or(0);
            (low, high, f64::from(high - low + 1) * TILE + 2.0 * BORDER)
        };
        let ((x, right, width), (y, bottom, height)) = (extent(|at| at.x), extent(|at| at.y));
        let shown = &all[..game.start.len() + turns];
        let laid = shown.iter().map(|&placement| (placement.at, placement)).collect();
        let picture = Picture::new(width, height);
        let mut board = Self {
            painter,
            game,
            laid,
            copies: BTreeMap::new(),
            first: Pos::new(x, y),
            last: Pos::new(right, bottom),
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
        let offset =
            Vec2::new(f64::from(at.x - self.first.x), f64::from(at.y - self.first.y)) * TILE;
        Rect::from_origin_size(Point::new(BORDER, BORDER) + offset, (TILE, TILE))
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
        self.map_edge();
        self.symbols();
        let Some(last) = turns.last() else { return };
        self.mark_new_tile(last.placement.at);

        let mut figures = last.figures.clone();
        figures.extend(&last.figures_at_scoring);
        figures.extend(
            events.iter().flat_map(|event| &event.figures).filter(|figure| figure.player.is_some()),
        );
        let mut removed: Vec<Standing> = Vec::new();
        for action in turns.iter().flat_map(|turn| &turn.actions) {
            match action {
                Action::Removed { figure, .. } => removed.push(*figure),
                Action::Moved { from: Some(from), to, path } if from.at != to.at => {
                    self.trail(from, to, path)
                }
                _ => {}
            }
        }
        figures.extend(&removed);
        self.figures(&figures);
        removed.iter().for_each(|figure| self.strike_out(figure));
    }
}
