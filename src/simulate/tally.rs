//! What is counted in each game, and summed over all of them.

use std::collections::{BTreeMap, BTreeSet};

use super::host::Finished;
use super::stats::Ratio;
use crate::game::Source;
use crate::model::{RuleId, TileSet};

/// A win, in parts that any number of tied players up to 12 can share evenly.
const WIN: i64 = 27_720;

#[derive(Clone, Default)]
pub struct RuleTally {
    pub fires: Ratio,
    pub games_fired: u64,
    /// Points to all players together, a game.
    pub points: Ratio,
    pub points_a_firing: Ratio,
    /// In how many games it paid each amount.
    pub games_paying: BTreeMap<i32, u64>,
}

#[derive(Clone, Copy, Default)]
pub struct TileTally {
    pub drawn: u64,
    pub set_aside: u64,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub games: u64,
    pub points_a_player: Ratio,
    pub turns: Ratio,
    pub set_aside: Ratio,
    pub first_wins: Ratio,
    pub first_lead: Ratio,
    /// By kind of feature.
    pub finished: Vec<Ratio>,
    /// Points at the ordinary rates: by kind of feature, then unfinished and complete.
    pub ordinary: Vec<[Ratio; 2]>,
    pub rules: Vec<RuleTally>,
    pub tiles: Vec<TileTally>,
}

impl Tally {
    pub fn new(set: &TileSet) -> Self {
        Self {
            rules: vec![RuleTally::default(); set.rules.len()],
            finished: vec![Ratio::default(); set.kinds.len()],
            ordinary: vec![Default::default(); set.kinds.len()],
            tiles: vec![TileTally::default(); set.tiles.len()],
            ..Self::default()
        }
    }

    pub fn add(&mut self, game: &Finished) {
        self.games += 1;
        self.add_result(&game.played.totals);
        self.add_tiles(game);
        self.add_features(game);
        self.add_points(game);
    }

    fn add_result(&mut self, totals: &[i32]) {
        let (Some(&first), Some(&best)) = (totals.first(), totals.iter().max()) else { return };
        let (players, all) = (totals.len() as i64, totals.iter().copied().map(i64::from).sum());
        let winners = totals.iter().filter(|&&total| total == best).count() as i64;
        self.points_a_player.add(all, players);
        self.first_wins.add(if first == best { WIN / winners } else { 0 }, WIN);
        self.first_lead.add(i64::from(first) * players - all, players - 1);
    }

    fn add_tiles(&mut self, game: &Finished) {
        self.turns.add(game.played.turns.len() as i64, 1);
        self.set_aside.add(game.set_aside.len() as i64, 1);
        for turn in &game.played.turns {
            self.tiles[turn.placement.tile.0].drawn += 1;
        }
        for tile in &game.set_aside {
            self.tiles[tile.0].drawn += 1;
            self.tiles[tile.0].set_aside += 1;
        }
    }

    fn add_features(&mut self, game: &Finished) {
        let board = &game.game.board;
        let mut counts = vec![(0, 0); self.finished.len()];
        for feature in board.features() {
            let (complete, all) = &mut counts[board.kind(feature).row()];
            *complete += i64::from(board.is_complete(feature));
            *all += 1;
        }
        for (ratio, (complete, all)) in self.finished.iter_mut().zip(counts) {
            ratio.add(complete, all);
        }
    }

    fn add_points(&mut self, game: &Finished) {
        let mut ordinary = vec![[0; 2]; self.ordinary.len()];
        let mut rules = vec![(0, 0); self.rules.len()];
        let mut amounts: BTreeSet<(RuleId, i32)> = BTreeSet::new();
        for rule in game.played.turns.iter().flat_map(|turn| &turn.fired) {
            rules[rule.0].0 += 1;
        }
        for event in game.played.events() {
            for rule in &event.deciders {
                rules[rule.0].0 += 1;
            }
            for &(rule, share) in &event.shares {
                let paid = i64::from(share) * event.players.len() as i64;
                match event.source {
                    Source::Feature { kind, complete } if game.game.rulebook.is_ordinary(rule) => {
                        ordinary[kind.row()][usize::from(complete)] += paid
                    }
                    _ => {
                        rules[rule.0] = (rules[rule.0].0 + 1, rules[rule.0].1 + paid);
                        amounts.insert((rule, share));
                    }
                }
            }
        }
        self.ordinary
            .iter_mut()
            .flatten()
            .zip(ordinary.concat())
            .for_each(|(ratio, points)| ratio.add(points, 1));
        for (tally, (fires, points)) in self.rules.iter_mut().zip(rules) {
            tally.fires.add(fires, 1);
            tally.games_fired += u64::from(fires > 0);
            tally.points.add(points, 1);
            tally.points_a_firing.add(points, fires);
        }
        for (rule, amount) in amounts {
            *self.rules[rule.0].games_paying.entry(amount).or_default() += 1;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        self.points_a_player.merge(other.points_a_player);
        self.turns.merge(other.turns);
        self.set_aside.merge(other.set_aside);
        self.first_wins.merge(other.first_wins);
        self.first_lead.merge(other.first_lead);
        self.finished.iter_mut().zip(other.finished).for_each(|(ours, theirs)| ours.merge(theirs));
        self.ordinary
            .iter_mut()
            .flatten()
            .zip(other.ordinary.concat())
            .for_each(|(ours, theirs)| ours.merge(theirs));
        for (ours, theirs) in self.tiles.iter_mut().zip(other.tiles) {
            ours.drawn += theirs.drawn;
            ours.set_aside += theirs.set_aside;
        }
        for (ours, theirs) in self.rules.iter_mut().zip(other.rules) {
            ours.fires.merge(theirs.fires);
            ours.games_fired += theirs.games_fired;
            ours.points.merge(theirs.points);
            ours.points_a_firing.merge(theirs.points_a_firing);
            for (amount, games) in theirs.games_paying {
                *ours.games_paying.entry(amount).or_default() += games;
            }
        }
        self
    }
}
