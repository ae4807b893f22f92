//! Hands out the tiles of one game.

use crate::game::Game;
use crate::model::{Placement, TileId};

pub struct Dealer {
    /// The next tile is the last.
    stack: Vec<TileId>,
    /// The drawn tiles that each player holds.
    hands: Vec<Vec<TileId>>,
    /// The tiles that fitted nowhere when they were drawn.
    pub set_aside: Vec<TileId>,
    ways: Vec<Placement>,
}

impl Dealer {
    pub fn new(mut order: Vec<TileId>, players: usize) -> Self {
        order.reverse();
        Self {
            stack: order,
            hands: vec![Vec::new(); players],
            set_aside: Vec::new(),
            ways: Vec::new(),
        }
    }

    pub fn tiles_left(&self) -> usize {
        self.stack.len() + self.hands.iter().map(Vec::len).sum::<usize>()
    }

    /// Fills `legal` with the ways in which the next player can lay a tile. False once the game is
    /// over. A hand of which nothing fits is set aside, and a player with no tile passes.
    pub fn deal(&mut self, game: &mut Game, legal: &mut Vec<Placement>) -> bool {
        while self.tiles_left() > 0 {
            let hand = &mut self.hands[game.player];
            // Tiles that come first, such as a river's, are laid as they are drawn.
            let is_shuffled = |tile: &TileId| game.set()[*tile].stage.is_shuffled();
            while hand.len() < game.rulebook.hand
                && hand.iter().all(is_shuffled)
                && let Some(tile) = self.stack.pop()
            {
                hand.push(tile);
            }
            let Some((&first, rest)) = hand.split_first() else {
                (game.player, game.is_extra_turn) = ((game.player + 1) % game.players.len(), false);
                continue;
            };
            game.sensible_placements(first, legal);
            let mut add = |tile: TileId, legal: &mut Vec<Placement>| {
                if legal.iter().all(|way| way.tile != tile) {
                    game.sensible_placements(tile, &mut self.ways);
                    legal.append(&mut self.ways);
                }
            };
            rest.iter().for_each(|&tile| add(tile, legal));
            if legal.is_empty() {
                self.set_aside.append(hand);
                continue;
            }
            game.held_tiles(game.player).into_iter().for_each(|tile| add(tile, legal));
            return true;
        }
        false
    }

    /// A player has laid a tile. If it was one held from the start, the drawn one waits for them.
    pub fn take(&mut self, player: usize, tile: TileId) {
        let hand = &mut self.hands[player];
        if let Some(index) = hand.iter().position(|&held| held == tile) {
            hand.remove(index);
        }
    }
}
