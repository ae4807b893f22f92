//! The order of a turn.

use super::decider::Decider;
use super::state::Journal;
use super::{Action, Game, Policy, Question, ScoreEvent, Step, TurnRecord};
use crate::base::diagnostic::Fault;
use crate::base::wording::capitalised;
use crate::model::{Answer, FeatureKind, Placement, RuleId, Turn};

/// A turn under way.
pub struct Play<'p, 'r> {
    pub game: &'p mut Game<'r>,
    pub player: usize,
    pub(super) decider: Decider<'p>,
    /// The rule that bars the player from placing a figure, and when it does so.
    bar: Option<(RuleId, &'static str)>,
    plays_again: bool,
}

impl<'p, 'r> Play<'p, 'r> {
    fn new(game: &'p mut Game<'r>, decider: Decider<'p>) -> Self {
        Self { player: game.player, game, decider, bar: None, plays_again: false }
    }

    /// A decision that the player may decline.
    pub fn may(&self) -> Question {
        Question { player: self.player, may_decline: true, rule: None }
    }

    pub fn must(&self) -> Question {
        Question { player: self.player, may_decline: false, rule: None }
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

    /// Bars the player from placing a figure. `when` ends "no figure may be placed ...".
    pub fn bar_figure(&mut self, rule: RuleId, when: &'static str) {
        self.bar = Some((rule, when));
    }

    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Fault> {
        let rulebook = self.game.rulebook;
        rulebook.at(step).try_for_each(|(_, hooks)| hooks.act(step, self))
    }

    fn run(&mut self, placement: Placement) -> Result<(), Fault> {
        self.game.begin_afresh();
        self.game.is_disturbed = false;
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
        self.refuse_the_rest()
    }

    fn lay(&mut self, placement: Placement) -> Result<(), Fault> {
        let (game, tile) = (&mut *self.game, placement.tile);
        if game.journal.is_some() {
            game.judge_placement(placement)?;
        }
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
            || !self.game.rulebook.is_plain
                && self.game.pieces.iter().any(|piece| !piece.is_follower)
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
}

/// After an error the position is part-way through the turn, and of no further use.
impl Game<'_> {
    /// Plays a turn as it is written.
    pub fn play_written(&mut self, turn: &Turn) -> Result<TurnRecord, Fault> {
        self.give_turn_to(turn.player);
        let mut placements = Vec::new();
        self.placements(turn.placement.tile, &mut placements);
        let decider = Decider::script(&turn.answers);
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
        self.give_turn_to(player);
        let mut play = Play::new(self, Decider::computer(policy));
        play.run(placement)?;
        let turn = Turn { player, placement, answers: play.decider.into_answers() };
        self.board.make_room();
        Ok(self.record(turn, legal))
    }

    /// Like [`Game::play_decided`], but quicker, as it keeps no record and trusts the placement.
    pub fn try_out(
        &mut self,
        player: usize,
        placement: Placement,
        policy: &mut dyn Policy,
    ) -> Result<(), Fault> {
        self.give_turn_to(player);
        Play::new(self, Decider::computer(policy)).run(placement)
    }

    /// An example may give a turn to any player.
    fn give_turn_to(&mut self, player: usize) {
        self.is_extra_turn &= self.player == player;
        self.player = player;
    }

    /// Lets the rules act at a step at which nobody decides anything.
    pub(super) fn outside_turns(&mut self, step: Step) -> Result<(), Fault> {
        Play::new(self, Decider::script(&[])).step(step)
    }

    /// Scores whatever still stands on the board, and sends nothing home until all is paid.
    pub fn finish(&mut self) -> Result<Vec<ScoreEvent>, Fault> {
        self.journal = Some(Journal::default());
        self.begin_afresh();
        self.settle_all(|board, id| board.kind(id) != FeatureKind::FIELD);
        self.outside_turns(Step::Unfinished)?;
        if !self.rulebook.rules.iter().any(|(_, hooks)| hooks.pays_fields()) {
            self.settle_all(|board, id| board.kind(id) == FeatureKind::FIELD);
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
            tokens: self.tokens().to_vec(),
            scores: self.scores.clone(),
        }
    }
}
