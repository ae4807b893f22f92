//! The order of a turn.

use super::question::unasked;
use super::state::Journal;
use super::{Action, Game, Policy, Question, ScoreEvent, Step, TurnRecord};
use crate::base::diagnostic::Fault;
use crate::base::wording::{self, capitalised};
use crate::model::{Answer, DieId, FeatureKind, Placement, RuleId, Turn};

/// A turn under way.
pub struct Play<'p, 'r> {
    pub game: &'p mut Game<'r>,
    pub player: usize,
    decider: Decider<'p>,
    /// The rule that bars the player from placing a figure, and when it does so.
    bar: Option<(RuleId, &'static str)>,
    plays_again: bool,
}

enum Decider<'p> {
    /// The written decisions that no rule has taken yet, each with any refusal so far.
    Script(Vec<(Answer, Option<Fault>)>),
    Policy(&'p mut dyn Policy, &'p mut Turn),
}

impl<'p, 'r> Play<'p, 'r> {
    fn new(game: &'p mut Game<'r>, decider: Decider<'p>) -> Self {
        Self { player: game.player, game, decider, bar: None, plays_again: false }
    }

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

    /// What a die shows, or `None` if the player may decline to roll it, and does.
    pub fn roll(&mut self, question: Question, die: DieId) -> Result<Option<i32>, Fault> {
        let (faces, name) = (self.game.faces(die), &self.game.set()[die].name);
        let refuse = |reason: String| {
            let mut faces = faces.clone();
            faces.sort_unstable();
            faces.dedup();
            let faces = wording::list(faces.iter().map(i32::to_string), "or");
            Fault::new(reason, format!("Write `{{ roll = N }}` in `choices`, where N is {faces}."))
        };
        let shows = match &mut self.decider {
            Decider::Policy(policy, made) => {
                if question.may_decline
                    && policy.choose(self.game, question, &[Answer::Roll(faces[0])]).is_none()
                {
                    return Ok(None);
                }
                let shows = faces[policy.roll(faces.len())];
                made.answers.push(Answer::Roll(shows));
                shows
            }
            Decider::Script(_) => {
                match self.decide(question, |answer| matches!(answer, Answer::Roll(_)), |_, _| {}) {
                    Some(Answer::Roll(shows)) if faces.contains(&shows) => shows,
                    Some(Answer::Roll(shows)) => {
                        return Err(refuse(format!("“{name}” cannot give {shows} now")));
                    }
                    _ if question.may_decline => return Ok(None),
                    _ => return Err(refuse(format!("this turn does not say what “{name}” gave"))),
                }
            }
        };
        self.game.note_roll(die, question.player, shows);
        Ok(Some(shows))
    }

    /// Whether an example's turn has such an answer that no rule has taken yet.
    pub fn has_written(&self, such: impl Fn(&Answer) -> bool) -> bool {
        self.pending().iter().any(|(answer, _)| such(answer))
    }

    pub fn is_barred(&self) -> bool {
        self.bar.is_some()
    }

    /// Gives the player the next turn too. Several rules give only one.
    pub fn play_again(&mut self, by: RuleId) {
        if !std::mem::replace(&mut self.plays_again, true) {
            self.game.note(Action::Again { by });
        }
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

    fn step(&mut self, step: Step) -> Result<(), Fault> {
        let rulebook = self.game.rulebook;
        rulebook.at(step).try_for_each(|(_, hooks)| hooks.act(step, self))
    }

    fn run(&mut self, placement: Placement) -> Result<(), Fault> {
        (self.game.roll, self.game.is_disturbed) = (None, false);
        self.step(Step::TurnStart)?;
        self.lay(placement)?;
        self.step(Step::Laid)?;
        self.step(Step::Figure)?;
        // A figure may be refused only because an earlier answer was.
        self.place_follower().map_err(|fault| self.first_refusal().unwrap_or(fault))?;
        self.step(Step::AfterFigure)?;
        self.score()?;
        self.step(Step::TurnEnd)?;
        let next = self.player + usize::from(!self.plays_again);
        (self.game.player, self.game.is_extra_turn) =
            (next % self.game.players.len(), self.plays_again);
        match self.pending().first() {
            None => Ok(()),
            Some((answer, refusal)) => {
                Err(refusal.clone().unwrap_or_else(|| unasked(self.game.set(), *answer)))
            }
        }
    }

    fn lay(&mut self, placement: Placement) -> Result<(), Fault> {
        let (game, tile) = (&mut *self.game, placement.tile);
        game.judge_placement(placement)?;
        if game.rulebook.held.contains(&tile) {
            if !game.held_tiles(self.player).contains(&tile) {
                let (who, what) =
                    (capitalised(&game.players[self.player]), game.set().tile_name(tile));
                return Err(Fault::new(
                    format!("{who} has no `{what}` left in hand"),
                    "Lay another tile.",
                ));
            }
            game.laid_from_hand.push((self.player, tile));
        }
        if game.rulebook.has(Step::TileBan) && game.journal.is_some() {
            game.tile_bans(tile).into_iter().for_each(|rule| game.fire(rule));
        }
        game.board.lay(&game.set()[tile], placement);
        Ok(())
    }

    fn score(&mut self) -> Result<(), Fault> {
        let game = &mut *self.game;
        if let Some(journal) = &mut game.journal {
            journal.figures_at_scoring = game.pieces.iter().map(|piece| piece.standing).collect();
        }
        let was_any_paid = game.settle_all(|board, id| board.is_complete(id));
        self.step(Step::Scoring)?;
        self.step(Step::Scored)?;
        if was_any_paid
            || self.game.is_disturbed
            || self.game.pieces.iter().any(|piece| !piece.is_follower)
        {
            self.game.clear_complete();
        }
        self.step(Step::Cleared)
    }

    fn place_follower(&mut self) -> Result<(), Fault> {
        let (player, bar, game) = (self.player, self.bar, &mut *self.game);
        if game.rulebook.has(Step::FigureBan) && game.journal.is_some() {
            game.figure_bans(player).into_iter().for_each(|rule| game.fire(rule));
        }
        let (set, rulebook) = (game.set(), game.rulebook);
        let concerns = |answer: &Answer| match *answer {
            Answer::Figure(figure, _) => {
                bar.is_some() || rulebook.is_follower(figure) || set[figure].neutral
            }
            _ => false,
        };
        let answer = self.decide(self.may(), concerns, |game, options| {
            if bar.is_none() {
                game.follower_options(player, options);
            }
        });
        let Some(Answer::Figure(figure, on)) = answer else { return Ok(()) };
        if let Some((rule, when)) = bar {
            let reason = format!("no figure may be placed {when} (“{}”)", set[rule].title);
            return Err(Fault::new(reason, "Take `on` out of this turn."));
        }
        let piece = self.game.judge_follower(player, figure, on)?;
        self.game.place(piece);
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
        self.give_turn_to(turn.player);
        let mut placements = Vec::new();
        self.placements(turn.placement.tile, &mut placements);
        let decider = Decider::Script(turn.answers.iter().map(|&answer| (answer, None)).collect());
        self.journal = Some(Journal::default());
        Play::new(self, decider).run(turn.placement)?;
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
        self.give_turn_to(player);
        Play::new(self, decider).run(placement)?;
        Ok(turn)
    }

    /// An example may give a turn to any player.
    fn give_turn_to(&mut self, player: usize) {
        self.is_extra_turn &= self.player == player;
        self.player = player;
    }

    /// Lets the rules act at a step at which nobody decides anything.
    pub(super) fn outside_turns(&mut self, step: Step) -> Result<(), Fault> {
        Play::new(self, Decider::Script(Vec::new())).step(step)
    }

    /// Scores whatever still stands on the board, and sends nothing home until all is paid.
    pub fn finish(&mut self) -> Result<Vec<ScoreEvent>, Fault> {
        (self.journal, self.roll) = (Some(Journal::default()), None);
        self.settle_all(|board, id| board.kind(id) != FeatureKind::Field);
        self.outside_turns(Step::Unfinished)?;
        if !self.rulebook.rules.iter().any(|(_, hooks)| hooks.pays_fields()) {
            self.settle_all(|board, id| board.kind(id) == FeatureKind::Field);
        }
        self.outside_turns(Step::GameEnd)?;
        Ok(self.journal.take().unwrap_or_default().events)
    }

    fn record(&mut self, decisions: Turn, legal: &[Placement]) -> TurnRecord {
        let journal = self.journal.take().unwrap_or_default();
        TurnRecord {
            player: decisions.player,
            placement: decisions.placement,
            // On an empty table every square is as good as any other, so they count as one.
            squares: legal.chunk_by(|a, b| a.at == b.at).count().max(1),
            next: self.player,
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
