//! Which squares a picture of a game shows.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};

use super::map::printed_beside;
use super::{BORDER, steps};
use crate::art::TILE;
use crate::game::{Action, Playthrough};
use crate::model::{MapSquare, Placement, Pos};

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub first: Pos,
    pub columns: i32,
    pub rows: i32,
}

/// Every tile of a game, with those that were only tried last.
pub fn placements(game: &Playthrough) -> impl Iterator<Item = Placement> {
    let played = game.turns.iter().map(|turn| turn.placement);
    let tried = game.refusals.iter().map(|refusal| refusal.placement);
    game.start.iter().copied().chain(played).chain(tried)
}

impl Window {
    fn round(squares: impl Iterator<Item = Pos>) -> Self {
        let squares: Vec<Pos> = squares.collect();
        let extent = |coordinate: fn(&Pos) -> i32| {
            let low = squares.iter().map(coordinate).min().unwrap_or(0);
            (low, squares.iter().map(coordinate).max().unwrap_or(0) - low + 1)
        };
        let ((x, columns), (y, rows)) = (extent(|at| at.x), extent(|at| at.y));
        Self { first: Pos::new(x, y), columns, rows }
    }

    /// The tiles, and the empty squares that scoring looked at.
    pub fn of_example(game: &Playthrough) -> Self {
        let empty = game.events().flat_map(|event| &event.empty_squares).copied();
        let tiles = Self::of_tiles(game, placements(game).map(|placement| placement.at).collect());
        Self::round([tiles.first, tiles.last()].into_iter().chain(empty))
    }

    /// With the printed cities that they touch, and those that counted.
    pub fn of_tiles(game: &Playthrough, mut squares: Vec<Pos>) -> Self {
        if let Some(map) = &game.map {
            squares.extend(printed_beside(map, &squares));
            let counted = game.events().flat_map(|event| &event.squares);
            squares.extend(counted.filter(|&&at| map.at(at) == MapSquare::Printed));
        }
        Self::round(squares.into_iter())
    }

    fn last(self) -> Pos {
        self.first.plus(Pos::new(self.columns - 1, self.rows - 1))
    }

    pub fn squares(self) -> impl Iterator<Item = Pos> {
        let row = move |y| (self.first.x..=self.last().x).map(move |x| Pos::new(x, y));
        (self.first.y..=self.last().y).flat_map(row)
    }

    fn holds(self, at: Pos) -> bool {
        (0..self.columns).contains(&(at.x - self.first.x))
            && (0..self.rows).contains(&(at.y - self.first.y))
    }

    /// Where a square lies in this window's picture.
    pub fn square(self, at: Pos) -> Rect {
        let offset = Vec2::new(f64::from(at.x - self.first.x), f64::from(at.y - self.first.y));
        Rect::from_origin_size(Point::new(BORDER, BORDER) + offset * TILE, (TILE, TILE))
    }

    /// Where a part of it lies in this window's picture, with the border.
    pub fn area_of(self, part: Self) -> Rect {
        self.square(part.first).union(self.square(part.last())).inset(BORDER)
    }
}

/// The part of an example's picture that shows most of what matters in at most `most` squares each
/// way. Text goes below, so it has a row less than that unless the row matters.
pub fn example_crop(game: &Playthrough, most: i32) -> Rect {
    let (whole, weights) = (Window::of_example(game), weights(game));
    let needed = Window::round(weights.iter().filter(|square| *square.1 > 1).map(|s| *s.0));
    let (columns, rows) =
        (whole.columns.min(most), whole.rows.min(needed.rows.clamp(most - 1, most).max(1)));
    let last = placements(game).last().map_or(whole.first, |placement| placement.at);
    let windows = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))).map(|(x, y)| {
        let x = (last.x - x).clamp(whole.first.x, whole.first.x + whole.columns - columns);
        let y = (last.y - y).clamp(whole.first.y, whole.first.y + whole.rows - rows);
        Window { first: Pos::new(x, y), columns, rows }
    });
    let shown = |window: &Window| -> u32 {
        weights.iter().filter(|square| window.holds(*square.0)).map(|square| square.1).sum()
    };
    whole.area_of(windows.max_by_key(shown).unwrap_or(whole))
}

/// How much each square matters. A tile that is only there has 1.
fn weights(game: &Playthrough) -> BTreeMap<Pos, u32> {
    let mut weights: BTreeMap<Pos, u32> = placements(game).map(|laid| (laid.at, 1)).collect();
    for event in game.events() {
        let parts = event.segments.iter().chain(&event.counted).map(|part| &part.0);
        let squares = parts.chain(&event.squares).chain(&event.empty_squares);
        weights.extend(squares.map(|&at| (at, 50)));
    }
    for turn in steps(game).into_iter().map(|index| &game.turns[index]) {
        weights.insert(turn.placement.at, 100);
        for action in &turn.actions {
            if let Action::Moved { to: figure, .. } | Action::Removed { figure, .. } = action {
                weights.insert(figure.at, 100);
            }
        }
    }
    weights.extend(game.refusals.iter().map(|refusal| (refusal.placement.at, 100)));
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Trial;

    #[test]
    fn a_wide_board_is_cropped_to_what_scored() {
        let start: Vec<String> = (0..8).map(|x| format!("road {x},1")).collect();
        let turns = "R city 6,0 r90 city:E; B city 7,0 r270";
        let game = Trial::of("").play(&start.join("; "), turns).unwrap();
        let (whole, crop) = (Window::of_example(&game), example_crop(&game, 5));
        assert_eq!(crop, whole.area_of(Window { first: Pos::new(3, 0), columns: 5, rows: 2 }));
        assert_eq!(example_crop(&game, 8), whole.area_of(whole));
    }
}
