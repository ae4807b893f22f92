//! An example before it is played, and the ways to make it simpler.

use crate::game::{Game, Playthrough, Rulebook};
use crate::model::Answer;
use crate::model::{FigureId, Placement, Pos, Rotation, SetId, Side, TileId, TileSet, Turn};

#[derive(Clone)]
pub struct Outline {
    pub start: Vec<Placement>,
    pub turns: Vec<Turn>,
}

impl Outline {
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.start.iter().copied().chain(self.turns.iter().map(|turn| turn.placement))
    }

    /// `None` if it is not legal.
    pub fn play(
        &self,
        set: &TileSet,
        rulebook: &Rulebook,
        players: &[String],
        to_the_end: bool,
    ) -> Option<Playthrough> {
        let mut game = Game::new(set, rulebook, players, None);
        self.start.iter().try_for_each(|&placement| game.set_up(placement)).ok()?;
        let turns =
            self.turns.iter().map(|turn| game.play_written(turn).ok()).collect::<Option<_>>()?;
        let final_events = if to_the_end { game.finish().ok()? } else { Vec::new() };
        let (players, start) = (players.to_vec(), self.start.clone());
        Some(Playthrough {
            players,
            map: None,
            start,
            turns,
            refusals: Vec::new(),
            final_events,
            totals: game.scores,
        })
    }

    /// The width and height of the board, with a tile on `extra` too.
    pub fn extent(&self, extra: Pos) -> (i32, i32) {
        let squares = || self.placements().map(|placement| placement.at).chain([extra]);
        let span = |of: fn(Pos) -> i32| {
            squares().map(of).max().unwrap_or(0) - squares().map(of).min().unwrap_or(0) + 1
        };
        (span(|at| at.x), span(|at| at.y))
    }

    /// Smaller is better: few tiles, then few turns, then a compact board.
    pub fn size(&self) -> (usize, usize, i32) {
        let (width, height) = self.start.first().map_or((0, 0), |first| self.extent(first.at));
        (self.placements().count(), self.turns.len(), width * height)
    }

    /// Whether each start tile touches an earlier one, as it would in a real game.
    pub fn has_plausible_start(&self) -> bool {
        let touches = |(index, tile): (usize, &Placement)| {
            let beside = |other: &Placement| Side::ALL.iter().any(|&s| tile.at.step(s) == other.at);
            index == 0 || self.start[..index].iter().any(beside)
        };
        !self.start.is_empty() && self.start.iter().enumerate().all(touches)
    }

    pub fn has_a_copy_left(&self, set: &TileSet, tile: TileId) -> bool {
        self.placements().filter(|laid| laid.tile == tile).count() < set[tile].count as usize
    }

    /// Every sketch that is one step simpler, legal or not.
    pub fn simplifications(&self, set: &TileSet) -> Vec<Self> {
        let turns = || 0..self.turns.len();
        let drop_turn = turns().map(|i| self.with(|sketch| _ = sketch.turns.remove(i)));
        let drop_start = (0..self.start.len()).map(|i| self.with(|s| _ = s.start.remove(i)));
        let to_scenery = turns().map(|i| self.with(|s| s.start.push(s.turns.remove(i).placement)));
        let decide_less = turns().flat_map(|i| {
            plainer_turns(&self.turns[i])
                .map(move |turn| self.with(|sketch| sketch.turns[i] = turn))
        });
        let plainer_tiles = self.placements().flat_map(|old| {
            let at_hand =
                base_stand_ins(set, old).filter(|new| self.has_a_copy_left(set, new.tile));
            at_hand.map(move |new| self.with(|sketch| sketch.replace(new)))
        });
        drop_turn
            .chain(drop_start)
            .chain(to_scenery)
            .chain(decide_less)
            .chain(plainer_tiles)
            .collect()
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut sketch = self.clone();
        change(&mut sketch);
        sketch
    }

    fn replace(&mut self, new: Placement) {
        let laid =
            self.start.iter_mut().chain(self.turns.iter_mut().map(|turn| &mut turn.placement));
        laid.filter(|old| old.at == new.at).for_each(|old| *old = new);
    }
}

/// The turn with one decision fewer, or with a meeple for another figure.
fn plainer_turns(turn: &Turn) -> impl Iterator<Item = Turn> {
    const MEEPLE: FigureId = FigureId(0);
    let replaced = |index: usize, by: Option<Answer>| {
        let mut simpler = turn.clone();
        simpler.answers.splice(index..=index, by);
        simpler
    };
    let plainer =
        turn.answers.iter().enumerate().filter_map(move |(index, answer)| match *answer {
            Answer::Figure(figure, on) if figure != MEEPLE => {
                Some(replaced(index, Some(Answer::Figure(MEEPLE, on))))
            }
            _ => None,
        });
    (0..turn.answers.len()).map(move |index| replaced(index, None)).chain(plainer)
}

/// The base game's tiles that show the same edges as an expansion's tile does where it lies.
fn base_stand_ins(set: &TileSet, old: Placement) -> impl Iterator<Item = Placement> {
    let is_base = |tile: TileId| set[tile].set == SetId(0);
    let edges = |laid: Placement| {
        let mut edges = set[laid.tile].edges;
        edges.rotate_right(laid.rotation.quarters());
        edges
    };
    let tiles =
        (0..set.tiles.len()).map(TileId).filter(move |&id| is_base(id) && !is_base(old.tile));
    let ways = tiles
        .flat_map(move |tile| Rotation::ALL.map(|rotation| Placement { tile, rotation, ..old }));
    ways.filter(move |&new| edges(new) == edges(old))
}
