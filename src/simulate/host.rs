//! Computer players at a table: one whole game from a seed.

use super::dealer::Dealer;
use super::greedy::Greedy;
use super::{Settings, Strategy};
use crate::base::chance::Rng;
use crate::base::diagnostic::Fault;
use crate::base::error::{Error, Result};
use crate::game::{Deck, Game, Playthrough, Policy, Question, Rulebook, TurnRecord};
use crate::model::Answer;
use crate::model::player_colours;
use crate::model::{Placement, Pos, Rotation, TileId, TileSet};

pub struct Host<'s> {
    pub set: &'s TileSet,
    pub rulebook: Rulebook,
    pub deck: Deck,
    pub players: Vec<String>,
    settings: Settings,
}

pub struct Finished<'t> {
    pub played: Playthrough,
    /// The position after final scoring.
    pub game: Game<'t>,
    /// The tiles that fitted nowhere when they were drawn.
    pub set_aside: Vec<TileId>,
}

/// Makes any legal decision, and declines as often as it takes any one option.
pub struct Random<'a>(pub &'a mut Rng);

impl Policy for Random<'_> {
    fn choose(&mut self, _: &Game, question: Question, options: &[Answer]) -> Option<Answer> {
        options.get(self.0.below(options.len() + usize::from(question.may_decline))).copied()
    }

    fn roll(&mut self, faces: usize) -> usize {
        self.0.below(faces)
    }
}

impl Random<'_> {
    pub fn take_turn(
        &mut self,
        game: &mut Game,
        player: usize,
        legal: &[Placement],
    ) -> std::result::Result<TurnRecord, Fault> {
        let placement = legal[self.0.below(legal.len())];
        game.play_decided(player, (placement, legal), self)
    }
}

impl<'s> Host<'s> {
    pub fn new(set: &'s TileSet, settings: Settings) -> Result<Self> {
        let empty = || Error::Usage("this game has no tiles to play. Raise some counts.".into());
        let deck = Deck::new(set).ok_or_else(empty)?;
        super::refuse_if_too_long(deck.tiles().count() + 1, settings.policy)?;
        let name = |seat: usize| match player_colours().nth(seat) {
            Some(colour) => colour.to_owned(),
            None => format!("player {}", seat + 1),
        };
        let players = (0..settings.players).map(name).collect();
        Ok(Self {
            set,
            rulebook: crate::rules::rulebook(set, set.options),
            deck,
            players,
            settings,
        })
    }

    /// The random numbers of one game, which depend on the seed and its number alone.
    pub fn dice(&self, number: usize) -> Rng {
        Rng::named(&format!("{} {number}", self.settings.seed))
    }

    /// A game with only this tile on the table.
    pub fn open_with(&self, tile: TileId) -> Result<(Game<'_>, Placement)> {
        let mut game = Game::new(self.set, &self.rulebook, &self.players, None);
        let start = Placement { tile, at: Pos::default(), rotation: Rotation::default() };
        game.set_up(start).map_err(misplayed)?;
        Ok((game, start))
    }

    pub fn play(&self, number: usize) -> Result<Finished<'_>> {
        let mut rng = self.dice(number);
        let order = self.deck.shuffled(&mut rng);
        let (mut game, start) = self.open_with(self.deck.start)?;
        let mut greedy = Greedy::new(&game);
        let mut turns = Vec::with_capacity(order.len());
        let mut dealer = Dealer::new(order, self.players.len());
        let mut legal = Vec::new();
        while dealer.deal(&mut game, &mut legal) {
            let (player, tiles_left) = (game.player, dealer.tiles_left() - 1);
            let turn = match self.settings.policy {
                Strategy::Random => Random(&mut rng).take_turn(&mut game, player, &legal),
                Strategy::Greedy => {
                    greedy.take_turn(&mut game, player, &legal, tiles_left, &mut rng)
                }
            };
            let turn = turn.map_err(misplayed)?;
            dealer.take(player, turn.placement.tile);
            turns.push(turn);
        }
        let played = Playthrough {
            players: self.players.clone(),
            map: None,
            start: vec![start],
            turns,
            refusals: Vec::new(),
            final_events: game.finish().map_err(misplayed)?,
            totals: game.scores.clone(),
        };
        Ok(Finished { played, game, set_aside: dealer.set_aside })
    }
}

/// Computer players choose among listed moves, which the rules accept.
pub fn misplayed(why: Fault) -> Error {
    Error::Usage(format!(
        "a computer player's move was refused: {}. This is a fault in bastide; please report it.",
        why.message
    ))
}
