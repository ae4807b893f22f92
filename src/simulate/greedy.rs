//! A player that tries every placement, and keeps the turn that leaves it furthest ahead.
//!
//! It looks no further than its own turn. Its weights are rough rules of thumb: they make it
//! finish what it starts and keep a few meeples in hand, as a beginner does.

use crate::game::TurnRecord;
use crate::game::{Appraisal, Choice, FeatureId, Game, Illegal, Players, Policy, Question, Role};
use crate::model::{FeatureKind, FigureId, Placement};
use crate::rng::Rng;

/// The chance of finishing a city or road, by its open sides. More count as the last entry.
const FINISHING_CHANCE: [f64; 5] = [1.0, 0.7, 0.45, 0.3, 0.15];
/// About how many tiles are drawn for each gap that gets closed.
const TILES_A_GAP: f64 = 6.0;
/// What a player's last meeple in hand is worth, for each turn that they have left.
const LAST_MEEPLE: f64 = 0.2;
/// The further cost of a farmer, who never comes back, for each turn left.
const FARMER: f64 = 0.15;

/// Values a position.
#[derive(Clone, Copy)]
struct Outlook {
    player: usize,
    tiles_left: f64,
}

impl Outlook {
    fn turns_left(self, game: &Game) -> f64 {
        self.tiles_left / game.players.len() as f64
    }

    /// What a feature may be expected to pay in the end.
    fn expected(self, game: &Game, id: FeatureId) -> f64 {
        let feature = Appraisal::of(&game.board, id);
        let now = f64::from(game.worth(feature).points);
        if feature.complete || feature.kind == FeatureKind::Field {
            return now;
        }
        let gaps = game.board.gaps(id);
        let shape = if feature.kind == FeatureKind::Cloister { gaps.div_ceil(3) } else { gaps };
        let time = (self.tiles_left / (TILES_A_GAP * f64::from(gaps))).min(1.0);
        let chance = FINISHING_CHANCE[(shape as usize).min(FINISHING_CHANCE.len() - 1)] * time;
        let finished = f64::from(game.worth(Appraisal { complete: true, ..feature }).points);
        // Each gap takes a tile to close, which is worth about a point.
        now + chance * (finished + f64::from(gaps) - now)
    }

    /// The cost of tying up a follower, for a player who has `out` others on the board.
    fn cost(self, game: &Game, out: usize, kind: FeatureKind) -> f64 {
        let meeples = game.set().figures.first().map_or(1, |meeple| meeple.count as usize);
        let in_hand = meeples.saturating_sub(out).max(1) as f64;
        let for_good = if kind == FeatureKind::Field { FARMER } else { 0.0 };
        self.turns_left(game) * (LAST_MEEPLE / in_hand + for_good)
    }

    /// The player's expected lead over the average rival.
    fn lead(self, game: &Game) -> f64 {
        let rival = -1.0 / (game.players.len().max(2) - 1) as f64;
        let weight = |player: usize| if player == self.player { 1.0 } else { rival };
        let scores = game.scores.iter().enumerate();
        let mut lead: f64 = scores.map(|(player, &score)| weight(player) * f64::from(score)).sum();
        let mut out = [0u8; Players::MOST];
        for piece in game.pieces() {
            let (Some(id), Some(owner)) = (piece.claim(&game.board), piece.standing.player) else {
                continue;
            };
            lead -= weight(owner) * self.cost(game, out[owner].into(), game.board.kind(id));
            out[owner] = out[owner].saturating_add(1);
            if game.followers(id).next() == Some(piece) {
                let share: f64 = Players::majority(game.followers(id)).iter().map(weight).sum();
                lead += share * self.expected(game, id);
            }
        }
        for hooks in game.rulebook.hooks() {
            hooks.prospects(game, &mut |player, points| lead += weight(player) * f64::from(points));
        }
        lead
    }

    /// What placing a follower gains, or `None` for any other choice.
    fn gain(self, game: &Game, choice: Choice) -> Option<f64> {
        let Choice::Figure(figure, place) = choice else { return None };
        let strength = strength(game, figure)?;
        let id = game.board.feature(game.part_at(game.newest(), place).ok()?);
        let is_out = |piece: &&crate::game::Piece| {
            piece.strength > 0 && piece.standing.player == Some(self.player)
        };
        let (kind, out) = (game.board.kind(id), game.pieces().iter().filter(is_out).count());
        let cost = if game.board.is_complete(id) { 0.0 } else { self.cost(game, out, kind) };
        // Strength is of most use in cities, which are fought over.
        let edge = if kind == FeatureKind::City { 0.1 * f64::from(strength - 1) } else { 0.0 };
        Some(self.expected(game, id) + edge - cost)
    }
}

fn strength(game: &Game, figure: FigureId) -> Option<u32> {
    match game.rulebook.role(figure) {
        Role::Follower { strength, .. } => Some(*strength),
        Role::Special => None,
    }
}

/// The decisions of one way to play a turn.
#[derive(Clone, Default)]
struct Line {
    taken: Vec<Option<Choice>>,
    /// The answers not taken that are worth a try, each with its place in `taken`.
    untried: Vec<(usize, Choice)>,
}

/// Follows a line as far as it goes, and then extends it by rule of thumb.
struct Follow<'a> {
    outlook: Outlook,
    line: &'a mut Line,
    asked: usize,
}

impl Policy for Follow<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: &[Choice]) -> Option<Choice> {
        let index = self.asked;
        self.asked += 1;
        if let Some(&given) = self.line.taken.get(index) {
            return given;
        }
        let mut best = (0.0, options.first().copied().filter(|_| !question.may_decline()));
        for &option in options {
            match self.outlook.gain(game, option) {
                Some(gain) if gain > best.0 => best = (gain, Some(option)),
                None if best.1 != Some(option) => self.line.untried.push((index, option)),
                _ => {}
            }
        }
        self.line.taken.push(best.1);
        best.1
    }
}

pub struct Greedy<'r> {
    /// Where turns are tried out.
    trial: Game<'r>,
}

impl<'r> Greedy<'r> {
    pub fn new(game: &Game<'r>) -> Self {
        Self { trial: game.clone() }
    }

    pub fn take_turn(
        &mut self,
        game: &mut Game<'r>,
        player: usize,
        legal: &[Placement],
        tiles_left: usize,
        rng: &mut Rng,
    ) -> Result<TurnRecord, Illegal> {
        let outlook = Outlook { player, tiles_left: tiles_left as f64 };
        let (mut best, mut best_line) = ((f64::NEG_INFINITY, 0, legal[0]), Line::default());
        let mut line = Line::default();
        for &placement in legal {
            let lead = self.explore(game, outlook, placement, &mut line)?;
            // Equal turns are told apart by lot, so that no direction is favoured.
            let lot = rng.next_u64();
            if (lead, lot) > (best.0, best.1) {
                best = (lead, lot, placement);
                std::mem::swap(&mut best_line, &mut line);
            }
        }
        let mut follow = Follow { outlook, line: &mut best_line, asked: 0 };
        game.play_decided(player, (best.2, legal), &mut follow)
    }

    /// Finds a good line for a placement, by improving one decision at a time.
    fn explore(
        &mut self,
        game: &Game<'r>,
        outlook: Outlook,
        placement: Placement,
        line: &mut Line,
    ) -> Result<f64, Illegal> {
        line.taken.clear();
        line.untried.clear();
        let mut best = self.lead_after(game, outlook, placement, line)?;
        let mut next = 0;
        while let Some(&(index, choice)) = line.untried.get(next) {
            next += 1;
            let mut other = line.clone();
            other.taken.splice(index.., [Some(choice)]);
            other.untried.retain(|&(at, _)| at <= index);
            let lead = self.lead_after(game, outlook, placement, &mut other)?;
            if lead > best {
                (best, *line) = (lead, other);
            }
        }
        Ok(best)
    }

    fn lead_after(
        &mut self,
        game: &Game<'r>,
        outlook: Outlook,
        placement: Placement,
        line: &mut Line,
    ) -> Result<f64, Illegal> {
        self.trial.copy_from(game);
        self.trial.try_out(outlook.player, placement, &mut Follow { outlook, line, asked: 0 })?;
        Ok(outlook.lead(&self.trial))
    }
}
