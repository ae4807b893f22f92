//! Who owns a feature.

use super::{FeatureId, Game, Piece, Step};
use crate::model::RuleId;

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Players(u64);

impl Players {
    pub const MOST: usize = 64;

    pub fn only(player: usize) -> Self {
        Self(1 << player)
    }

    /// The players with the greatest total above 0, from amounts that each belong to a player.
    pub fn with_most(amounts: impl Iterator<Item = (usize, u32)>) -> Self {
        let (mut totals, mut most, mut best) = ([0u32; Self::MOST], 1, Self::default());
        for (player, amount) in amounts {
            totals[player] = totals[player].saturating_add(amount);
            if totals[player] > most {
                (most, best) = (totals[player], Self::only(player));
            } else if totals[player] == most {
                best.0 |= Self::only(player).0;
            }
        }
        best
    }

    pub fn contains(self, player: usize) -> bool {
        self.0 >> player & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let width = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..width).filter(move |&player| self.contains(player))
    }
}

impl FromIterator<usize> for Players {
    fn from_iter<I: IntoIterator<Item = usize>>(players: I) -> Self {
        Self(players.into_iter().fold(0, |bits, player| bits | 1 << player))
    }
}

impl Game<'_> {
    /// What a follower counts for. Changes by several rules add up.
    #[inline]
    pub fn strength(&self, follower: &Piece) -> u32 {
        self.strength_without(follower, None)
    }

    #[inline]
    fn strength_without(&self, follower: &Piece, ignored: Option<RuleId>) -> u32 {
        let rules = self.rulebook.at(Step::Majority).filter(|&(rule, _)| Some(rule) != ignored);
        let changes =
            rules.filter_map(|(_, hooks)| Some(i64::from(hooks.strength(self, follower)?) - 1));
        (1 + changes.sum::<i64>()).clamp(0, u32::MAX.into()) as u32
    }

    /// The players with the greatest strength among these followers.
    pub fn majority<'a>(&self, followers: impl Iterator<Item = &'a Piece>) -> Players {
        self.majority_without(followers, None)
    }

    fn majority_without<'a>(
        &self,
        followers: impl Iterator<Item = &'a Piece>,
        ignored: Option<RuleId>,
    ) -> Players {
        Players::with_most(followers.filter_map(|piece| {
            Some((piece.standing.player?, self.strength_without(piece, ignored)))
        }))
    }

    pub fn owners(&self, feature: FeatureId) -> Players {
        self.owners_without(feature, None)
    }

    fn owners_without(&self, feature: FeatureId, ignored: Option<RuleId>) -> Players {
        let rules = self.rulebook.at(Step::Majority).filter(|&(rule, _)| Some(rule) != ignored);
        rules.fold(self.majority_without(self.followers(feature), ignored), |tied, (_, hooks)| {
            if tied.0.count_ones() > 1 { hooks.break_tie(self, feature, tied) } else { tied }
        })
    }

    /// The rules without which a feature would have other owners.
    pub(super) fn deciders(&self, feature: FeatureId) -> Vec<RuleId> {
        let rules = self.rulebook.at(Step::Majority).map(|(rule, _)| rule);
        rules
            .filter(|&rule| self.owners_without(feature, Some(rule)) != self.owners(feature))
            .collect()
    }
}
