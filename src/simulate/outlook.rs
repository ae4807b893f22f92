//! How good a position looks to the greedy player.
//!
//! The weights are rough rules of thumb: they make it finish what it starts and keep a few
//! meeples in hand, as a beginner does.

use crate::game::{FeatureId, Game, Part, Piece, Players, Sieve, Site, Step};
use crate::model::Answer;
use crate::model::{FeatureKind, Form, Kinds};

/// The chance of finishing a city or road, by its open sides. More count as the last entry.
const FINISHING_CHANCE: [f64; 5] = [1.0, 0.7, 0.45, 0.3, 0.15];
/// About how many tiles are drawn for each gap that gets closed.
const TILES_A_GAP: f64 = 6.0;
/// What a player's last meeple in hand is worth, for each turn that they have left.
const LAST_MEEPLE: f64 = 0.2;
/// The further cost of a farmer, who never comes back, for each turn left.
const FARMER: f64 = 0.15;

/// A player's figure on the board that is no follower.
const HELPER: f64 = 1.5;
const TOKEN: f64 = 0.3;
const EXTRA_TURN: f64 = 3.0;

/// Values a position.
#[derive(Clone, Copy)]
pub struct Outlook {
    pub player: usize,
    pub tiles_left: f64,
}

impl Outlook {
    #[inline]
    fn turns_left(self, game: &Game) -> f64 {
        self.tiles_left / game.players.len() as f64
    }

    /// What a feature may be expected to pay in the end.
    fn expected(self, game: &Game, id: FeatureId) -> f64 {
        let gaps = game.board.gaps(id);
        if gaps == 0 {
            return f64::from(game.points(id, [game.board.is_complete(id)])[0]);
        }
        let [now, finished] = game.points(id, [false, true]);
        let (now, finished) = (f64::from(now), f64::from(finished));
        let shape = if game.board.kind(id).form() == Form::Place { gaps.div_ceil(3) } else { gaps };
        let time = (self.tiles_left / (TILES_A_GAP * f64::from(gaps))).min(1.0);
        let chance = FINISHING_CHANCE[(shape as usize).min(FINISHING_CHANCE.len() - 1)] * time;
        // Each gap takes a tile to close, which is worth about a point.
        now + chance * (finished + f64::from(gaps) - now)
    }

    /// The cost of tying up a follower, for a player who has `out` others on the board.
    #[inline]
    fn cost(self, game: &Game, out: usize, kind: FeatureKind) -> f64 {
        let meeples = game.set().figures.first().map_or(1, |meeple| meeple.count as usize);
        let in_hand = meeples.saturating_sub(out).max(1) as f64;
        let for_good = if kind == FeatureKind::FIELD { FARMER } else { 0.0 };
        self.turns_left(game) * (LAST_MEEPLE / in_hand + for_good)
    }

    /// What a player's points are worth to ours: a rival's count against, as an average.
    #[inline]
    fn weight(self, game: &Game, player: usize) -> f64 {
        if player == self.player { 1.0 } else { -1.0 / (game.players.len().max(2) - 1) as f64 }
    }

    /// What it takes from the lead that a player, with `others` out, has a follower on a feature.
    fn burden(self, game: &Game, owner: usize, others: u8, id: FeatureId) -> f64 {
        self.weight(game, owner) * self.cost(game, others.into(), game.board.kind(id))
    }

    /// What a follower's feature adds to the lead. It is all put down to its first follower.
    fn stake(self, game: &Game, piece: &Piece, id: FeatureId) -> f64 {
        let mut followers = game.followers(id);
        if !followers.next().is_some_and(|first| std::ptr::eq(first, piece)) {
            return 0.0;
        }
        let is_alone = !game.rulebook.has(Step::Majority) && followers.next().is_none();
        let weight = match piece.standing.player {
            Some(owner) if is_alone => self.weight(game, owner),
            _ => game.owners(id).iter().map(|owner| self.weight(game, owner)).sum(),
        };
        weight * self.expected(game, id)
    }

    /// Every follower's stake, to spare [`Outlook::lead`] most of its work. There are none if a
    /// rule could change a feature's worth from afar.
    pub fn stakes(self, game: &Game) -> Stakes {
        let mut out = [0u8; Players::MOST];
        let stake = |piece: &Piece| {
            let (part, owner) =
                (piece.part().filter(|_| piece.is_follower)?, piece.standing.player?);
            let (id, others) = (game.board.feature(part), out[owner]);
            out[owner] = others.saturating_add(1);
            let (worth, cost) = (self.stake(game, piece, id), self.burden(game, owner, others, id));
            Some(Stake { part, owner, others, worth, cost })
        };
        Stakes(if game.rulebook.is_local() {
            game.pieces().iter().filter_map(stake).collect()
        } else {
            Vec::new()
        })
    }

    /// The player's expected lead over the average rival, after a turn. `before` has the stakes
    /// as they were before it.
    pub fn lead(self, game: &Game, before: &Stakes) -> f64 {
        let scores = game.scores.iter().enumerate();
        let mut lead: f64 = scores.map(|(p, &score)| self.weight(game, p) * f64::from(score)).sum();
        let mut out = [0u8; Players::MOST];
        // Figures keep their order, so one pass finds every stake.
        let (changes, mut stakes) = (Changes::of(game), before.0.iter());
        for piece in game.pieces() {
            let (Some(part), Some(owner), true) =
                (piece.part(), piece.standing.player, piece.is_follower)
            else {
                continue;
            };
            let (id, others) = (game.board.feature(part), out[owner]);
            out[owner] = others.saturating_add(1);
            let known = stakes.find(|known| (known.part, known.owner) == (part, owner));
            let known = known.filter(|_| !changes.may_reach(game, id));
            lead += known.map_or_else(|| self.stake(game, piece, id), |known| known.worth);
            lead -= match known {
                Some(known) if known.others == others => known.cost,
                _ => self.burden(game, owner, others, id),
            };
        }
        for (_, hooks) in game.rulebook.at(Step::Prospect) {
            hooks.prospects(game, &mut |player, points| lead += self.weight(game, player) * points);
        }
        lead + self.assets(game)
    }

    /// What may pay later, by a rule that says no more exactly when.
    fn assets(self, game: &Game) -> f64 {
        if game.rulebook.is_plain {
            return 0.0;
        }
        let helpers = game
            .pieces()
            .iter()
            .filter(|piece| !piece.is_follower)
            .filter_map(|piece| Some(self.weight(game, piece.standing.player?) * HELPER));
        let tokens = game
            .tokens()
            .iter()
            .map(|&(_, player, count)| self.weight(game, player) * TOKEN * f64::from(count));
        let again = if game.is_extra_turn { EXTRA_TURN } else { 0.0 };
        (helpers.chain(tokens).sum::<f64>() + again) * self.tiles_left.min(1.0)
    }

    /// What placing a follower gains, or `None` for any other answer.
    pub fn gain(self, game: &Game, answer: Answer) -> Option<f64> {
        let Answer::Figure(figure, address) = answer else { return None };
        game.rulebook.is_follower(figure).then_some(())?;
        let part = game.part_at(game.newest(), address).ok()?;
        let id = game.board.feature(part);
        let strength = game.strength(&game.piece(
            figure,
            Some(self.player),
            (part.tile, Site::Feature(part.index)),
        ));
        let is_out =
            |piece: &&Piece| piece.is_follower && piece.standing.player == Some(self.player);
        let (kind, out) = (game.board.kind(id), game.pieces().iter().filter(is_out).count());
        let cost = if game.board.is_complete(id) { 0.0 } else { self.cost(game, out, kind) };
        // Strength is of most use in cities, which are fought over.
        let edge = if kind == FeatureKind::CITY { 0.1 * (f64::from(strength) - 1.0) } else { 0.0 };
        Some(if strength > 0 { self.expected(game, id) } else { 0.0 } + edge - cost)
    }
}

/// Followers' stakes.
#[derive(Default)]
pub struct Stakes(Vec<Stake>);

struct Stake {
    part: Part,
    owner: usize,
    /// How many of the owner's followers came onto the board before it.
    others: u8,
    worth: f64,
    cost: f64,
}

/// What a turn can have changed.
struct Changes {
    features: Sieve,
    any_field: bool,
}

impl Changes {
    fn of(game: &Game) -> Self {
        let board = &game.board;
        // A side of another kind closes a feature without joining it.
        let meets_others = |&edge: &FeatureKind| game.set()[edge].meets != Kinds::default();
        let is_complete_city = |part: Part| {
            board.shape(part).kind == FeatureKind::CITY && board.is_complete(board.feature(part))
        };
        let anything = game.is_disturbed || game.new_tile().tile.edges.iter().any(meets_others);
        Self {
            features: if anything { Sieve::ALL } else { board.grown() },
            any_field: board.parts_of_tile(game.newest()).any(is_complete_city),
        }
    }

    /// Whether a feature's worth or its owners may be other than they were.
    fn may_reach(&self, game: &Game, id: FeatureId) -> bool {
        self.features.may_hold(id) || self.any_field && game.board.kind(id) == FeatureKind::FIELD
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Appraisal;
    use crate::rules::testing::Trial;
    use crate::simulate::host::Host;
    use crate::simulate::{Settings, Strategy};

    #[test]
    fn remembered_stakes_give_the_lead_that_fresh_ones_do() {
        let set = Trial::of("royal-family ferries dragon inns-and-cathedrals").set;
        let settings = Settings { games: 0, seed: 1, players: 3, policy: Strategy::Random };
        let host = Host::new(&set, settings).unwrap();
        let outlook = Outlook { player: 0, tiles_left: 30.0 };
        for number in 0..20 {
            let (mut game, _) = host.open_with(host.deck.start).unwrap();
            for record in host.play(number).unwrap().played.turns {
                let (before, turn) = (outlook.stakes(&game), &record.decisions);
                game.play_written(turn).unwrap();
                let fresh = outlook.lead(&game, &Stakes::default());
                assert_eq!(outlook.lead(&game, &before), fresh);
            }
        }
    }

    #[test]
    fn the_points_that_it_weighs_are_those_that_are_paid() {
        for sets in ["", "inns-and-cathedrals"] {
            let set = Trial::of(sets).set;
            let settings = Settings { games: 0, seed: 1, players: 3, policy: Strategy::Random };
            let host = Host::new(&set, settings).unwrap();
            let (mut game, _) = host.open_with(host.deck.start).unwrap();
            for record in host.play(0).unwrap().played.turns {
                game.play_written(&record.decisions).unwrap();
                for part in game.board.parts_of_tile(game.newest()) {
                    let feature = Appraisal::of(&game.board, game.board.feature(part));
                    let paid = |complete| game.worth(Appraisal { complete, ..feature }).points;
                    assert_eq!(game.points(feature.id, [false, true]), [false, true].map(paid));
                }
            }
        }
    }
}
