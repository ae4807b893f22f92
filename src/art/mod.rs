//! Layout (geometry), then painting (theme).

use std::sync::Arc;

use kurbo::Point;

use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::game::Playthrough;
use crate::model::{FigureId, SymbolId, TileId, TileSet};
use crate::scene::{Colour, Picture};

/// The side of a tile's picture, in its own units.
pub const TILE: f64 = 100.0;
/// How far past its frame a tile's picture, or a back, carries on.
pub const BLEED: f64 = 15.0;
/// The bundled themes.
pub const THEMES: [&str; 3] = ["classic", "line", "contrast"];

/// Where one feature lies, in tile units.
pub struct Region {
    /// Even-odd rings.
    pub outline: Vec<Vec<Point>>,
    /// Where a meeple stands.
    pub anchor: Point,
}

/// The colour for the player of this name, who is number `index` at the table.
pub fn player_colour(_name: &str, _index: usize) -> Colour {
    todo!()
}

/// Faults in a set's pictures and theme, and tiles that cannot be drawn faithfully.
pub fn check(_set: &TileSet) -> Vec<Diagnostic> {
    Vec::new()
}

/// Draws the things of one set in one theme. It can be shared between threads.
pub struct Painter<'a> {
    pub set: &'a TileSet,
}

impl<'a> Painter<'a> {
    /// `theme` is a bundled name or a file. Without one, the set's own choice applies.
    pub fn new(set: &'a TileSet, _theme: Option<&str>) -> Result<Self> {
        Ok(Self { set })
    }

    /// One copy of a tile, counted from 0: `TILE` square, with `BLEED` beyond, so clip it.
    /// Copy 0 is cached; other copies are painted on each call.
    pub fn tile(&self, _tile: TileId, _copy: u32) -> Arc<Picture> {
        todo!()
    }

    /// A tile's back, framed like a tile.
    pub fn back(&self, _dark: bool) -> Arc<Picture> {
        todo!()
    }

    pub fn symbol(&self, _symbol: SymbolId) -> Arc<Picture> {
        todo!()
    }

    pub fn pennant(&self) -> Arc<Picture> {
        todo!()
    }

    /// A figure standing upright, filling its frame. Neutral figures ignore `colour`.
    pub fn figure(&self, _figure: FigureId, _colour: Colour) -> Arc<Picture> {
        todo!()
    }

    /// One region for each of the tile's features, in order. They fit every copy.
    pub fn regions(&self, _tile: TileId) -> Vec<Region> {
        todo!()
    }

    /// A rule card's picture: the whole board, the scored features highlighted with their
    /// figures, and the turns of [`steps`] numbered from 1. `TILE` units to a square.
    pub fn example(&self, _game: &Playthrough) -> Picture {
        todo!()
    }

    /// The board after `turns` turns, with the last tile marked and what it scored highlighted.
    /// It is framed for the whole game, so that pictures of successive turns line up.
    pub fn after_turn(&self, _game: &Playthrough, _turns: usize) -> Picture {
        todo!()
    }

    /// A finished game with its figures, and no marks.
    pub fn finished(&self, _game: &Playthrough) -> Picture {
        todo!()
    }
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
