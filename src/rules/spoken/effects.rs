//! Carries a sentence out, for one thing and the players that it is addressed to.

use super::decisions::{Manner, Occasion, Way};
use super::finding::{Item, View};

use super::{Said, Spoken};
use crate::base::diagnostic::Fault;
use crate::game::{Game, Play, Players, Source};
use crate::model::{Answer, Effect, Moment, Put, Sentence, Thing};

/// Asks a question whose only answers are `offer` and no.
fn agrees(offer: Answer, occasion: Occasion, play: &mut Play) -> bool {
    let is_it = |answer: &Answer| *answer == offer;
    play.decide(occasion.question(), is_it, |_, options| options.push(offer)).is_some()
}

impl Spoken {
    pub(super) fn carry_out(
        &self,
        said: &Said,
        it: Option<Item>,
        play: &mut Play,
    ) -> Result<(), Fault> {
        let view = View::new(play.game, self.rule, it, None);
        let mut players = view.addressees(&said.sentence.to);
        if said.is_shared {
            players.retain(|&player| said.applies(view.of_player(player)));
            if let Some(&player) = players.first() {
                let occasion = Occasion { rule: self.rule, it, player, may_decline: false };
                if self.pay(&said.sentence, occasion, players.into_iter().collect(), play) {
                    play.game.applied.push(self.rule);
                }
            }
            return Ok(());
        }
        players.into_iter().try_for_each(|player| {
            let occasion = Occasion { rule: self.rule, it, player, may_decline: said.sentence.may };
            self.carry_out_for(&said.sentence, occasion, play)
        })
    }

    fn manner(&self, sentence: &Sentence) -> Manner {
        Manner {
            is_turns_figure: sentence.when == Some(Moment::Figure),
            moves_the_first: self.moves_the_first,
        }
    }

    /// Whether the player has what it takes.
    fn can_begin(&self, sentence: &Sentence, occasion: Occasion, play: &Play) -> bool {
        let (game, view) = (&*play.game, occasion.view(play.game));
        let rolls = sentence.rolls();
        let is_gone =
            matches!(occasion.it, Some(Item::Piece(piece, _)) if !game.pieces().contains(&piece));
        let is_too_late = sentence.when == Some(Moment::Figure) && play.is_barred();
        !is_gone
            && !is_too_late
            && sentence
                .conditions
                .iter()
                .all(|condition| rolls && condition.is_about_the_roll() || view.meets(condition))
            && sentence.effects.iter().all(|effect| match effect {
                Effect::Spend(count, token) => game.held(occasion.player, *token) >= *count,
                Effect::Put(put) if rolls => {
                    !occasion.available(game, put, self.manner(sentence)).is_empty()
                }
                Effect::Again { chains: false } => !game.is_extra_turn,
                _ => true,
            })
    }

    fn carry_out_for(
        &self,
        sentence: &Sentence,
        mut occasion: Occasion,
        play: &mut Play,
    ) -> Result<(), Fault> {
        if !self.can_begin(sentence, occasion, play) {
            return Ok(());
        }
        let (mut leaving, mut returned) = (Vec::new(), Vec::new());
        let mut has_acted = sentence.asks_for_consent();
        if has_acted && !agrees(Answer::Accept(self.rule), occasion, play) {
            return Ok(());
        }
        for effect in &sentence.effects {
            let goes_on = match effect {
                Effect::Roll(die) => {
                    if play.roll(occasion.question(), self.rule, *die)?.is_none() {
                        return Ok(());
                    }
                    self.take_the_figure_step(sentence, play, "after rolling");
                    play.game.fire(self.rule);
                    has_acted = true;
                    let view = occasion.view(play.game);
                    sentence
                        .conditions
                        .iter()
                        .filter(|c| c.is_about_the_roll())
                        .all(|condition| view.meets(condition))
                }
                Effect::Spend(_, token)
                    if occasion.may_decline
                        && !sentence.effects.iter().any(Effect::is_decision) =>
                {
                    agrees(Answer::Spend(*token), occasion, play)
                }
                Effect::Put(put) => match self.put(sentence, put, occasion, play)? {
                    Some(way) => {
                        occasion.it = if sentence.on.is_none() {
                            Some(Item::Piece(way.to, 0))
                        } else {
                            occasion.it
                        };
                        true
                    }
                    None => false,
                },
                Effect::Home { figures, all: true } => {
                    leaving = occasion.pieces(play.game, figures);
                    returned = occasion.view(play.game).find(figures);
                    returned.retain(|item| matches!(*item, Item::Held { figure, .. } if play.game.set()[figure].neutral));
                    has_acted |= !leaving.is_empty() || !returned.is_empty();
                    continue;
                }
                Effect::Home { figures, all: false } => {
                    let exposed = occasion.exposed(play.game, figures);
                    leaving.extend(occasion.choose_piece(play, figures, &exposed)?);
                    occasion.it = leaving
                        .first()
                        .filter(|_| sentence.on.is_none())
                        .map(|&piece| Item::Piece(piece, 0))
                        .or(occasion.it);
                    !leaving.is_empty()
                }
                _ => continue,
            };
            if !goes_on {
                if has_acted {
                    self.break_off(sentence, occasion, play);
                }
                return Ok(());
            }
            (has_acted, occasion.may_decline) = (true, false);
        }
        let has_paid = self.pay(sentence, occasion, Players::only(occasion.player), play);
        let after = if leaving.is_empty() { "on this tile" } else { "after sending a figure home" };
        has_acted |= self.conclude(sentence, occasion, after, play);
        self.take_the_figure_step(
            sentence,
            play,
            if leaving.is_empty() { "as well" } else { after },
        );
        for item in returned {
            if let Item::Held { figure, player, count } = item {
                play.game.spend(player, figure, count);
            }
        }
        for piece in leaving {
            match piece.standing.player == Some(occasion.player) {
                true => play.game.remove(piece, self.rule),
                false => play.game.attack(piece, self.rule, false),
            }
        }
        if has_acted || has_paid {
            play.game.applied.push(self.rule);
        }
        // A payment counts as a firing by itself, and so does a roll or a figure that will pay.
        let counts_otherwise = has_paid || self.role.is_some() || sentence.rolls();
        if has_acted && !counts_otherwise {
            play.game.fire(self.rule);
        }
        Ok(())
    }

    /// A sentence that stops after a roll or a figure has cost its price all the same.
    fn break_off(&self, sentence: &Sentence, occasion: Occasion, play: &mut Play) {
        for effect in &sentence.effects {
            if let Effect::Spend(count, token) = effect {
                play.game.spend(occasion.player, *token, *count);
            }
        }
        play.game.applied.push(self.rule);
        if !sentence.rolls() {
            self.take_the_figure_step(sentence, play, "as well");
            play.game.fire(self.rule);
        }
    }

    /// How many go onto the board: never more at once than the set has.
    fn pile(&self, put: &Put, occasion: Occasion, game: &Game) -> u32 {
        match (&put.pile, &put.figures.things[..]) {
            (Some(pile), &[Thing::Figure(token)]) => {
                occasion.view(game).quantity(self.rule, pile).min(game.set()[token].count)
            }
            _ => 1,
        }
    }

    fn take_the_figure_step(&self, sentence: &Sentence, play: &mut Play, when: &'static str) {
        if sentence.when == Some(Moment::Figure) {
            play.bar_figure(self.rule, when);
        }
    }

    /// The effects that follow the decisions and the points. False if none did anything.
    fn conclude(
        &self,
        sentence: &Sentence,
        occasion: Occasion,
        barred: &'static str,
        play: &mut Play,
    ) -> bool {
        let mut has_acted = false;
        for effect in &sentence.effects {
            match effect {
                Effect::Spend(count, token) => play.game.spend(occasion.player, *token, *count),
                Effect::Give(token, amount) => {
                    match occasion.view(play.game).quantity(self.rule, amount) {
                        0 => continue,
                        count => play.game.give(occasion.player, *token, count),
                    }
                }
                Effect::ForbidFigures(_) => play.bar_figure(self.rule, barred),
                Effect::Again { .. } => play.play_again(self.rule),
                // Whoever deals the tiles sees to these two. They count as firing when they are used.
                Effect::Hand(_) => {}
                Effect::Hold(tiles) if tiles.contains(&play.game.new_tile().placement.tile) => {}
                _ => continue,
            }
            has_acted = true;
        }
        has_acted
    }

    fn put(
        &self,
        sentence: &Sentence,
        put: &Put,
        occasion: Occasion,
        play: &mut Play,
    ) -> Result<Option<Way>, Fault> {
        let manner = self.manner(sentence);
        let pile = self.pile(put, occasion, play.game);
        let ways = if pile == 0 { Vec::new() } else { occasion.ways(play.game, put, manner) };
        if ways.is_empty() && put.otherwise_home {
            let standing: Vec<_> = occasion
                .available(play.game, put, manner)
                .into_iter()
                .filter_map(|figure| figure.2)
                .collect();
            let piece = occasion.choose_piece(play, &put.figures, &standing)?;
            piece.into_iter().for_each(|piece| play.game.remove(piece, self.rule));
            return Ok(None);
        }
        let way = match put.is_automatic() && !occasion.may_decline {
            true => ways.first().copied().inspect(|Way { to, .. }| {
                play.imply(Answer::Put { figure: to.standing.figure, at: to.standing.at, on: None })
            }),
            false => occasion.choose_way(play, put, manner, ways)?,
        };
        match way {
            Some(Way { from: None, to }) if to.standing.player.is_some() => play.game.place(to),
            Some(Way { from, to }) => (0..pile).for_each(|_| play.game.shift(from, to, Vec::new())),
            None => {}
        }
        Ok(way)
    }

    /// Pays the sentence's points, if it has any, in one payment.
    fn pay(
        &self,
        sentence: &Sentence,
        occasion: Occasion,
        players: Players,
        play: &mut Play,
    ) -> bool {
        let mut sum = play.game.new_sum();
        let has_any = self.add_scores(sentence, occasion.view(play.game), &mut sum);
        if has_any {
            play.game.pay(players, Source::Rule(self.rule), sum, |game| {
                occasion.view(game).evidence(&sentence.effects)
            });
        }
        has_any
    }
}
