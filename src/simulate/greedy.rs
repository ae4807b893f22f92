//! A player that tries every placement, and keeps the turn that leaves it furthest ahead.

use super::alike::{Joins, Likeness, distinct_rotations};
use super::outlook::{Outlook, Stakes};
use crate::base::chance::Rng;
use crate::base::diagnostic::Fault;
use crate::game::{FeatureId, Game, Policy, Question, TurnRecord};
use crate::model::{Answer, FigureId, Placement};

/// The most answers that are tried for one placement, however many a rule offers.
const MOST_TRIALS: usize = 200;

/// The decisions of one way to play a turn.
#[derive(Clone, Default)]
struct Line {
    taken: Vec<Option<Answer>>,
    /// The answers not taken that are worth a try, each with its place in `taken`.
    untried: Vec<(usize, Answer)>,
    /// Who gave each answer.
    askees: Vec<usize>,
}

/// Follows a line as far as it goes, and then extends it by rule of thumb.
struct Follow<'a> {
    outlook: Outlook,
    line: &'a mut Line,
    asked: usize,
    /// `None` in a trial, which must not know how a die will fall.
    dice: Option<&'a mut Rng>,
}

impl Policy for Follow<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: &[Answer]) -> Option<Answer> {
        let index = self.asked;
        self.asked += 1;
        // A die may have fallen otherwise than in the trial.
        match self.line.taken.get(index) {
            Some(&given)
                if given.map_or(question.may_decline, |given| options.contains(&given)) =>
            {
                return given;
            }
            _ => self.line.taken.truncate(index),
        }
        let outlook = Outlook { player: question.player, ..self.outlook };
        let mut best = (0.0, options.first().copied().filter(|_| !question.may_decline));
        let mut targets = Vec::new();
        for &option in options {
            // It matters little on which tile of a feature a figure stands.
            let target = target(game, option);
            if target.is_some() && targets.contains(&target) {
                continue;
            }
            targets.extend(target.map(Some));
            match outlook.gain(game, option) {
                Some(gain) if gain > best.0 => best = (gain, Some(option)),
                None if best.1 != Some(option) => self.line.untried.push((index, option)),
                _ => {}
            }
        }
        self.line.askees.truncate(index);
        self.line.askees.push(question.player);
        self.line.taken.push(best.1);
        best.1
    }

    fn roll(&mut self, faces: usize) -> usize {
        self.dice.as_mut().map_or(faces / 2, |dice| dice.below(faces))
    }
}

/// The figure that an answer puts on a feature, and that feature.
fn target(game: &Game, answer: Answer) -> Option<(FigureId, FeatureId)> {
    let Answer::Put { figure, at, on } = answer else { return None };
    Some((figure, game.board.feature(game.part_at(game.board.index_at(at)?, on?).ok()?)))
}

pub struct Greedy<'r> {
    /// Where turns are tried out.
    trial: Game<'r>,
    /// As they stand at the start of this turn.
    stakes: Stakes,
    likeness: Likeness,
    /// The leads that this turn's placements have been found to give.
    leads: Vec<(Joins, f64)>,
}

impl<'r> Greedy<'r> {
    pub fn new(game: &Game<'r>) -> Self {
        let (stakes, likeness, leads) = Default::default();
        Self { trial: game.clone(), stakes, likeness, leads }
    }

    pub fn take_turn(
        &mut self,
        game: &mut Game<'r>,
        player: usize,
        legal: &[Placement],
        tiles_left: usize,
        rng: &mut Rng,
    ) -> Result<TurnRecord, Fault> {
        let outlook = Outlook { player, tiles_left: tiles_left as f64 };
        let (mut best, mut line) = ((f64::NEG_INFINITY, 0, legal[0]), Line::default());
        // A placement whose lead was known has no line yet.
        let (mut best_line, mut has_line) = (Line::default(), false);
        self.stakes = outlook.stakes(game);
        self.likeness.look_at(game);
        self.leads.clear();
        let set = game.set();
        let by_tile = legal
            .chunk_by(|a, b| a.tile == b.tile)
            .map(|ways| (ways, distinct_rotations(&set[ways[0].tile])));
        for &placement in by_tile.flat_map(|(ways, rotations)| {
            ways.iter().filter(move |way| way.rotation.quarters() < rotations)
        }) {
            let joins = self.likeness.joins(game, placement);
            let known = joins.and_then(|own| self.leads.iter().find(|known| known.0 == own));
            let known = known.map(|known| known.1);
            let lead = match known {
                Some(lead) => lead,
                None => self.explore(game, outlook, placement, &mut line)?,
            };
            self.leads.extend(joins.filter(|_| known.is_none()).map(|joins| (joins, lead)));
            // Equal turns are told apart by lot, so that no direction is favoured.
            let lot = rng.next_u64();
            if (lead, lot) > (best.0, best.1) {
                (best, has_line) = ((lead, lot, placement), known.is_none());
                std::mem::swap(&mut line, &mut best_line);
            }
        }
        if !has_line {
            self.explore(game, outlook, best.2, &mut best_line)?;
        }
        let mut follow = Follow { outlook, line: &mut best_line, asked: 0, dice: Some(rng) };
        game.play_decided(player, (best.2, legal), &mut follow)
    }

    /// Finds a good line for a placement, by improving one decision at a time.
    fn explore(
        &mut self,
        game: &Game<'r>,
        outlook: Outlook,
        placement: Placement,
        line: &mut Line,
    ) -> Result<f64, Fault> {
        line.taken.clear();
        line.untried.clear();
        let mut best = self.lead_after(game, outlook, placement, line)?;
        let mut next = 0;
        while let Some(&(index, answer)) = line.untried.get(next).filter(|_| next < MOST_TRIALS) {
            next += 1;
            let mut other = line.clone();
            other.taken.splice(index.., [Some(answer)]);
            other.untried.retain(|&(at, _)| at <= index);
            let lead = self.lead_after(game, outlook, placement, &mut other)?;
            // A rival who is asked does what is worst for us.
            let is_ours = line.askees[index] == outlook.player;
            if if is_ours { lead > best } else { lead < best } {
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
    ) -> Result<f64, Fault> {
        self.trial.copy_from(game);
        let mut follow = Follow { outlook, line, asked: 0, dice: None };
        self.trial.try_out(outlook.player, placement, &mut follow)?;
        Ok(outlook.lead(&self.trial, &self.stakes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Trial;
    use crate::simulate::host::Host;
    use crate::simulate::{Settings, Strategy};

    #[test]
    fn placements_that_join_the_same_fields_give_the_same_lead() {
        let set = Trial::of("").set;
        let settings = Settings { games: 0, seed: 1, players: 3, policy: Strategy::Greedy };
        let host = Host::new(&set, settings).unwrap();
        let (outlook, mut legal) = (Outlook { player: 0, tiles_left: 3.0 }, Vec::new());
        let mut compared = 0;
        for number in 0..5 {
            let (mut game, _) = host.open_with(host.deck.start).unwrap();
            for record in host.play(number).unwrap().played.turns {
                let mut greedy = Greedy::new(&game);
                greedy.likeness.look_at(&game);
                game.placements(record.placement.tile, &mut legal);
                for &way in &legal {
                    let Some(joins) = greedy.likeness.joins(&game, way) else { continue };
                    let lead = greedy.explore(&game, outlook, way, &mut Line::default()).unwrap();
                    if let Some(known) = greedy.leads.iter().find(|known| known.0 == joins) {
                        assert_eq!(known.1, lead);
                        compared += 1;
                    }
                    greedy.leads.push((joins, lead));
                }
                game.play_written(&record.decisions).unwrap();
            }
        }
        assert!(compared > 1000, "{compared}");
    }
}
