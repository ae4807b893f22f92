//! Where a turn's answers come from: an example's script, or a computer player.

use super::question::unasked;
use super::{Game, Play, Policy, Question};
use crate::base::diagnostic::Fault;
use crate::base::wording;
use crate::model::{Answer, DieId, RuleId};

pub(super) enum Decider<'p> {
    Script(Script),
    Computer(Computer<'p>),
}

#[derive(Default)]
pub(super) struct Script {
    /// The answers that no rule has taken yet, each with any refusal so far.
    pending: Vec<(Answer, Option<Fault>)>,
    /// Where the last one was taken from.
    taken_from: usize,
}

pub(super) struct Computer<'p> {
    policy: &'p mut dyn Policy,
    answers: Vec<Answer>,
    /// What is not written down unless it must be: where in `answers` it belongs, how it is
    /// written, and the answers that its question could take.
    tacit: Vec<(usize, Answer, Vec<Answer>)>,
}

impl<'p> Decider<'p> {
    pub fn script(answers: &[Answer]) -> Self {
        Self::Script(Script {
            pending: answers.iter().map(|&answer| (answer, None)).collect(),
            taken_from: 0,
        })
    }

    pub fn computer(policy: &'p mut dyn Policy) -> Self {
        Self::Computer(Computer { policy, answers: Vec::new(), tacit: Vec::new() })
    }

    /// A computer player's answers, such that a script of them plays the same turn.
    pub fn into_answers(self) -> Vec<Answer> {
        let Self::Computer(Computer { mut answers, tacit, .. }) = self else { return Vec::new() };
        let mut written: Vec<Answer> = Vec::new();
        for (index, answer, options) in tacit.into_iter().rev() {
            let could_take = |later: &Answer| options.iter().any(|option| option.is_like(*later));
            if written.contains(&answer) || answers[index..].iter().any(could_take) {
                answers.insert(index, answer);
                written.push(answer);
            }
        }
        answers
    }
}

impl Computer<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: Vec<Answer>) -> Option<Answer> {
        options.first()?;
        let answer = self.policy.choose(game, question, &options);
        if let (None, Some(rule)) = (answer, question.rule) {
            self.tacit.push((self.answers.len(), Answer::Pass(rule), options));
        }
        answer
    }
}

impl Play<'_, '_> {
    /// The answer to a question. `list` gives the legal ones. An example gives the first of its
    /// answers that `concerns` the question; that may be anything, so the caller must judge it.
    pub fn decide(
        &mut self,
        question: Question,
        concerns: impl Fn(&Answer) -> bool,
        list: impl FnOnce(&Game, &mut Vec<Answer>),
    ) -> Option<Answer> {
        let options = |game: &Game| {
            let mut options = Vec::with_capacity(8);
            list(game, &mut options);
            options
        };
        match &mut self.decider {
            Decider::Computer(computer) => {
                let answer = computer.choose(self.game, question, options(self.game))?;
                if self.game.journal.is_some() {
                    computer.answers.push(answer);
                }
                Some(answer)
            }
            Decider::Script(Script { pending, taken_from }) => {
                let pass = question.rule.filter(|_| question.may_decline).map(Answer::Pass);
                *taken_from = pending
                    .iter()
                    .position(|(answer, _)| concerns(answer) || Some(*answer) == pass)?;
                if Some(pending[*taken_from].0) != pass {
                    return Some(pending.remove(*taken_from).0);
                } else if !options(self.game).is_empty() {
                    pending.remove(*taken_from);
                }
                None
            }
        }
    }

    /// Notes what a rule does without asking. An example may list it all the same.
    pub fn imply(&mut self, answer: Answer) {
        match &mut self.decider {
            Decider::Computer(computer) => {
                computer.tacit.push((computer.answers.len(), answer, vec![answer]))
            }
            Decider::Script(Script { pending, .. }) => {
                pending
                    .iter()
                    .position(|(written, _)| answer.is_like(*written))
                    .map(|index| pending.remove(index));
            }
        }
    }

    /// Refuses the last answer, unless a later rule accepts it.
    pub fn hand_back(&mut self, answer: Answer, refusal: Fault) {
        if let Decider::Script(Script { pending, taken_from }) = &mut self.decider {
            pending.insert(*taken_from, (answer, Some(refusal)));
        }
    }

    /// What a die shows, or `None` if the player may decline to roll it, and does.
    pub fn roll(
        &mut self,
        question: Question,
        by: RuleId,
        die: DieId,
    ) -> Result<Option<i32>, Fault> {
        let (faces, name) = (self.game.faces(die), &self.game.set()[die].name);
        let offer = Answer::Roll(faces[0]);
        let shows = if let Decider::Computer(computer) = &mut self.decider {
            if question.may_decline && computer.choose(self.game, question, vec![offer]).is_none() {
                return Ok(None);
            }
            let shows = faces[computer.policy.roll(faces.len())];
            computer.answers.push(Answer::Roll(shows));
            shows
        } else {
            match self.decide(
                question,
                |&answer| offer.is_like(answer),
                |_, options| options.push(offer),
            ) {
                Some(Answer::Roll(shows)) if faces.contains(&shows) => shows,
                Some(Answer::Roll(shows)) => {
                    return Err(wrong_roll(format!("“{name}” cannot give {shows} now"), faces));
                }
                _ if question.may_decline => return Ok(None),
                _ => {
                    return Err(wrong_roll(
                        format!("this turn does not say what “{name}” gave"),
                        faces,
                    ));
                }
            }
        };
        self.game.note_roll(by, die, question.player, shows);
        Ok(Some(shows))
    }

    fn pending(&self) -> &[(Answer, Option<Fault>)] {
        match &self.decider {
            Decider::Script(script) => &script.pending,
            Decider::Computer(_) => &[],
        }
    }

    pub(super) fn first_refusal(&self) -> Option<Fault> {
        self.pending().iter().find_map(|(_, refusal)| refusal.clone())
    }

    /// Refuses an answer that no rule has taken.
    pub(super) fn refuse_the_rest(&self) -> Result<(), Fault> {
        match self.pending().first() {
            None => Ok(()),
            Some((answer, refusal)) => {
                Err(refusal.clone().unwrap_or_else(|| unasked(self.game.set(), *answer)))
            }
        }
    }
}

fn wrong_roll(reason: String, mut faces: Vec<i32>) -> Fault {
    faces.sort_unstable();
    faces.dedup();
    let faces = wording::list(faces.iter().map(i32::to_string), "or");
    Fault::new(reason, format!("Write `{{ roll = N }}` in `choices`, where N is {faces}."))
}
