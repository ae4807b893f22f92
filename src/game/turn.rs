//! The order of a turn.

use super::question::unasked;
use super::state::Journal;
use super::{Action, Game, Policy, Question, TurnRecord};
use crate::base::diagnostic::Fault;
use crate::model::{Answer, Placement, RuleId, Turn};

/// A turn under way.
pub struct Play<'p, 'r> {
    pub game: &'p mut Game<'r>,
    pub player: usize,
    decider: Decider<'p>,
    /// The rule that bars the player from placing a figure, and when it does so.
    bar: Option<(RuleId, &'static str)>,
}

enum Decider<'p> {
    /// The written decisions that no rule has taken yet, each with any refusal so far.
    Script(Vec<(Answer, Option<Fault>)>),
    Policy(&'p mut dyn Policy, &'p mut Turn),
}

impl Play<'_, '_> {
    /// A decision that the player may decline.
    pub fn may(&self) -> Question {
        Question { player: self.player, may_decline: true }
    }

    pub fn must(&self) -> Question {
        Question { player: self.player, may_decline: false }
    }

    /// The answer to a question. `list` gives the legal ones, and is called only for a computer
    /// player. An example gives the first of its answers that `concerns` the question; that may
    /// be anything, so the caller must judge it.
    pub fn decide(
        &mut self,
        question: Question,
        concerns: impl Fn(&Answer) -> bool,
        list: impl FnOnce(&Game, &mut Vec<Answer>),
    ) -> Option<Answer> {
        match &mut self.decider {
            Decider::Script(pending) => {
                let index = pending.iter().position(|(answer, _)| concerns(answer))?;
                Some(pending.remove(index).0)
            }
            Decider::Policy(policy, made) => {
                let mut options = Vec::new();
                list(self.game, &mut options);
                options.first()?;
                let answer = policy.choose(self.game, question, &options)?;
                made.answers.push(answer);
                Some(answer)
            }
        }
    }

    /// Whether a computer player has given such an answer this turn.
    pub fn has_answered(&self, such: impl Fn(&Answer) -> bool) -> bool {
        matches!(&self.decider, Decider::Policy(_, made) if made.answers.iter().any(such))
    }

    /// Refuses an answer, unless a later rule accepts it.
    pub fn hand_back(&mut self, answer: Answer, refusal: Fault) {
        if let Decider::Script(pending) = &mut self.decider {
            pending.insert(0, (answer, Some(refusal)));
        }
    }

    /// Bars the player from placing a figure. `when` ends "no figure may be placed ...".
    pub fn bar_figure(&mut self, rule: RuleId, when: &'static str) {
        self.bar = Some((rule, when));
    }

    fn run(&mut self, placement: Placement) -> Result<(), Fault> {
        let rulebook = self.game.rulebook;
        self.game.judge_placement(placement)?;
        self.game.board.lay(&self.game.set()[placement.tile], placement);
        rulebook.hooks().try_for_each(|hooks| hooks.after_tile(self))?;
        // A figure may be refused only because an earlier answer was.
        self.place_figure().map_err(|fault| self.first_refusal().unwrap_or(fault))?;
        rulebook.hooks().try_for_each(|hooks| hooks.after_figure(self))?;
        self.game.score_complete_features();
        rulebook.hooks().try_for_each(|hooks| hooks.after_scoring(self))?;
        match self.pending().first() {
            None => Ok(()),
            Some((answer, refusal)) => {
                Err(refusal.clone().unwrap_or_else(|| unasked(self.game.set(), *answer)))
            }
        }
    }

    fn place_figure(&mut self) -> Result<(), Fault> {
        let (player, bar) = (self.player, self.bar);
        let answer = self.decide(
            self.may(),
            |answer| matches!(answer, Answer::Figure(..)),
            |game, options| {
                if bar.is_none() {
                    game.figure_options(player, options);
                }
            },
        );
        let Some(Answer::Figure(figure, address)) = answer else { return Ok(()) };
        if let Some((rule, when)) = bar {
            let title = &self.game.set()[rule].title;
            let reason = format!("no figure may be placed {when} (“{title}”)");
            return Err(Fault::new(reason, "Take `on` out of this turn."));
        }
        let piece = self.game.judge_figure(player, figure, address)?;
        self.game.pieces.push(piece);
        self.game.note(Action::Placed(piece.standing));
        // A stronger figure counts when it decides a majority: see `Rulebook::deciders`.
        if let Some((rule, _)) = self.game.rulebook.governor(figure).filter(|_| piece.strength == 1)
        {
            self.game.fire(*rule);
        }
        Ok(())
    }

    fn pending(&self) -> &[(Answer, Option<Fault>)] {
        match &self.decider {
            Decider::Script(pending) => pending,
            Decider::Policy(..) => &[],
        }
    }

    fn first_refusal(&self) -> Option<Fault> {
        self.pending().iter().find_map(|(_, refusal)| refusal.clone())
    }
}

/// After an error the position is part-way through the turn, and of no further use.
impl Game<'_> {
    /// Plays a turn as it is written.
    pub fn play_written(&mut self, turn: &Turn) -> Result<TurnRecord, Fault> {
        let mut placements = Vec::new();
        self.placements(turn.placement.tile, &mut placements);
        let decider = Decider::Script(turn.answers.iter().map(|&answer| (answer, None)).collect());
        self.journal = Some(Journal::default());
        Play { game: self, player: turn.player, decider, bar: None }.run(turn.placement)?;
        Ok(self.record(turn.clone(), &placements))
    }

    /// Plays a turn in which `policy` decides all but the placement, which is one of `legal`.
    pub fn play_decided(
        &mut self,
        player: usize,
        (placement, legal): (Placement, &[Placement]),
        policy: &mut dyn Policy,
    ) -> Result<TurnRecord, Fault> {
        self.journal = Some(Journal::default());
        let turn = self.try_out(player, placement, policy)?;
        Ok(self.record(turn, legal))
    }

    /// Like [`Game::play_decided`], but quicker, as it keeps no record.
    pub fn try_out(
        &mut self,
        player: usize,
        placement: Placement,
        policy: &mut dyn Policy,
    ) -> Result<Turn, Fault> {
        let mut turn = Turn::laying(player, placement);
        let decider = Decider::Policy(policy, &mut turn);
        Play { game: self, player, decider, bar: None }.run(placement)?;
        Ok(turn)
    }

    fn record(&mut self, decisions: Turn, legal: &[Placement]) -> TurnRecord {
        let journal = self.journal.take().unwrap_or_default();
        TurnRecord {
            player: decisions.player,
            placement: decisions.placement,
            // On an empty table every square is as good as any other, so they count as one.
            squares: legal.chunk_by(|a, b| a.at == b.at).count().max(1),
            actions: journal.actions,
            events: journal.events,
            spared: journal.spared,
            fired: journal.fired,
            decisions,
            figures_at_scoring: journal.figures_at_scoring,
            figures: self.standings(),
            scores: self.scores.clone(),
        }
    }
}
