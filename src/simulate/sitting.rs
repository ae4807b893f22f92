//! A game at one screen, among people and computer players. It is kept as its moves, and played
//! again from the start whenever it is looked at, so taking a move back is dropping it.

use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::greedy::Greedy;
use super::host::{Host, Random, misplayed};
use super::{Settings, Strategy};
use crate::base::chance::Rng;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::game::{Game, Playthrough, Policy, Question, Site, Standing};
use crate::model::{Address, Answer, FigureId, Placement, Pos, Rotation, TileId, TileSet, Turn};
use crate::syntax::write::turn_keys;

/// It names everything as the set does, so it outlasts changes to the set that leave it legal.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Sitting {
    /// For each seat, whether the computer plays it.
    pub computers: Vec<bool>,
    /// Shuffles the tiles. With `None`, people choose each tile by hand.
    pub seed: Option<u32>,
    /// The first tile, in place of the game's own.
    pub start: Option<String>,
    pub moves: Vec<Move>,
    /// Whether to go to final scoring now.
    pub is_ended: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Move {
    pub tile: String,
    pub at: [i32; 2],
    pub rot: u32,
    /// Decides the turn's dice.
    pub luck: u32,
    /// One for each question so far: a [`Choice::name`], or `None` to decline.
    pub answers: Vec<Option<String>>,
}

pub struct Position {
    /// The turns that are over.
    pub played: Playthrough,
    pub figures: Vec<Standing>,
    /// Whose turn it is.
    pub player: usize,
    /// For each player, the figures and tokens in hand.
    pub supplies: Vec<Vec<(FigureId, u32)>>,
    pub tiles_left: Option<usize>,
    pub next: Next,
    /// Whether moves were dropped because the set no longer allows them.
    pub is_cut_short: bool,
}

pub enum Next {
    /// The ways to lay the tiles on offer.
    Lay(Vec<Placement>),
    Decide(Placement, Asked),
    Over,
}

pub struct Asked {
    pub question: Question,
    pub choices: Vec<Choice>,
    /// What the dice have shown in this turn.
    pub rolls: Vec<i32>,
    figures: Vec<Standing>,
}

pub struct Choice {
    pub answer: Answer,
    pub name: String,
    /// Where on the table it would happen.
    pub spot: Option<(Pos, Site)>,
}

/// Gives a move's answers, lets the computer give its own, and notes the first that is missing.
struct Answering<'a> {
    computers: &'a [bool],
    answers: &'a mut Vec<Option<String>>,
    given: usize,
    /// What a computer player would answer, in order.
    plan: Option<Vec<Answer>>,
    rng: Rng,
    asked: Option<Asked>,
    is_illegal: bool,
}

impl Policy for Answering<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: &[Answer]) -> Option<Answer> {
        let least = options.first().copied().filter(|_| !question.may_decline);
        if self.asked.is_some() || self.is_illegal {
            return least;
        }
        if self.given == self.answers.len() && self.computers[question.player] {
            let planned = self.plan.as_mut().map(|plan| {
                let is_meant = |meant: &Answer| options.iter().find(|own| own.is_like(*meant));
                let index = plan.iter().position(|meant| is_meant(meant).is_some())?;
                let meant = plan.remove(index);
                options.iter().find(|&&own| own == meant).or(is_meant(&meant)).copied()
            });
            // The dice's own numbers are left alone, since a replay does not come this way.
            let by_lot = || Random(&mut self.rng.clone()).choose(game, question, options);
            let answer = planned.map_or_else(by_lot, |planned| planned.or(least));
            self.answers.push(answer.map(|answer| name(game, answer)));
        }
        let Some(written) = self.answers.get(self.given) else {
            let choice =
                |&answer| Choice { answer, name: name(game, answer), spot: spot(game, answer) };
            self.asked = Some(Asked {
                question,
                choices: options.iter().map(choice).collect(),
                rolls: game.rolled().collect(),
                figures: game.standings(),
            });
            return least;
        };
        self.given += 1;
        let answer = options.iter().copied().find(|&own| Some(name(game, own)) == *written);
        self.is_illegal = answer.is_none() && (written.is_some() || !question.may_decline);
        answer.or(least)
    }

    fn roll(&mut self, faces: usize) -> usize {
        self.rng.below(faces)
    }
}

/// The answer as an example would write it.
fn name(game: &Game, answer: Answer) -> String {
    let placement =
        Placement { tile: TileId(0), at: Pos::default(), rotation: Rotation::default() };
    let turn = Turn { player: 0, placement, answers: vec![answer] };
    turn_keys(game.set(), "", &turn).without(&["player", "tile", "at"]).to_string()
}

fn spot(game: &Game, answer: Answer) -> Option<(Pos, Site)> {
    let (at, on) = match answer {
        Answer::Figure(_, on) => (game.new_tile().at(), Some(on)),
        Answer::Put { at, on, .. } | Answer::Home { at, on, .. } => (at, on),
        Answer::Pick(at, on) => (at, Some(on)),
        Answer::Join(at, sides) => return Some((at, Site::Between(sides))),
        _ => return None,
    };
    let site = match on {
        None => Site::Tile,
        Some(Address::Corner(corner)) => Site::Corner(corner),
        Some(on) => Site::Feature(game.part_at(game.board.index_at(at)?, on).ok()?.index),
    };
    Some((at, site))
}

impl Sitting {
    /// Plays the moves, drops those that are not legal, and writes down the computer's answers.
    /// `in_hand` is the tile that a person has chosen. With `lets_computer_move`, a computer whose
    /// turn it is adds its move.
    pub fn play(
        &mut self,
        set: &TileSet,
        in_hand: Option<&str>,
        mut lets_computer_move: bool,
    ) -> Result<Position> {
        if !(1..=limits::PLAYERS).contains(&self.computers.len()) {
            return Err(Error::Usage(format!("a table seats 1 to {} players.", limits::PLAYERS)));
        }
        let (players, seed) = (self.computers.len(), self.seed.unwrap_or(0).into());
        let host = Host::new(set, Settings { games: 1, seed, players, policy: Strategy::Random })?;
        let named =
            |name: &str| (0..set.tiles.len()).map(TileId).find(|&t| set.tile_name(t) == name);
        let first = self.start.as_deref().and_then(named).unwrap_or(host.deck.start);
        let (mut game, start) = host.open_with(first)?;
        let mut dealer =
            self.seed.map(|_| Dealer::new(host.deck.shuffled(&mut host.dice(0)), players));
        let (mut turns, mut legal, written) = (Vec::new(), Vec::new(), self.moves.len());
        let mut figures = None;
        let next = loop {
            let (number, mut plan) = (turns.len(), None);
            let chosen = self.moves.get(number).map(|own| &*own.tile).or(in_hand).and_then(named);
            let goes_on = match (&mut dealer, chosen) {
                (Some(dealer), _) => dealer.deal(&mut game, &mut legal),
                (None, tile) => {
                    legal.clear();
                    tile.into_iter().for_each(|tile| game.placements(tile, &mut legal));
                    number < limits::TURNS
                }
            };
            let player = game.player;
            if !goes_on || number == self.moves.len() && self.is_ended {
                self.moves.truncate(number);
                break Next::Over;
            } else if number == self.moves.len() {
                if !(lets_computer_move && self.computers[player]) || legal.is_empty() {
                    break Next::Lay(legal);
                }
                let (mut rng, left) =
                    (host.dice(number), dealer.as_ref().map_or(20, Dealer::tiles_left));
                let best = Greedy::new(&game).take_turn(
                    &mut game.clone(),
                    player,
                    &legal,
                    left - 1,
                    &mut rng,
                );
                let Turn { placement: Placement { tile, at, rotation }, answers, .. } =
                    best.map_err(misplayed)?.decisions;
                self.moves.push(Move {
                    tile: set.tile_name(tile),
                    at: [at.x, at.y],
                    rot: rotation.degrees(),
                    luck: rng.next_u64() as u32,
                    answers: Vec::new(),
                });
                (plan, lets_computer_move) = (Some(answers), false);
            }
            let Move { tile, at, rot, luck, answers } = &mut self.moves[number];
            let is_meant = |way: &&Placement| {
                ([way.at.x, way.at.y], way.rotation.degrees()) == (*at, *rot)
                    && set.tile_name(way.tile) == *tile
            };
            let placement = legal.iter().find(is_meant).copied();
            let mut policy = Answering {
                computers: &self.computers,
                answers,
                given: 0,
                plan,
                rng: Rng::new((*luck).into()),
                asked: None,
                is_illegal: false,
            };
            let mut after = game.clone();
            let turn = placement
                .and_then(|way| after.play_decided(player, (way, &legal), &mut policy).ok());
            match (turn.filter(|_| !policy.is_illegal), policy.asked) {
                (Some(turn), Some(mut asked)) => {
                    self.moves.truncate(number + 1);
                    figures = Some(std::mem::take(&mut asked.figures));
                    break Next::Decide(turn.placement, asked);
                }
                (Some(turn), None) => {
                    dealer.iter_mut().for_each(|dealer| dealer.take(player, turn.placement.tile));
                    turns.push(turn);
                    game = after;
                }
                (None, _) => {
                    self.moves.truncate(number);
                    self.is_ended = false;
                }
            }
        };
        let supply = |player: usize| {
            let count = |id: FigureId| match set[id].neutral {
                true => game.held(player, id),
                false => game.supply(Some(player), id),
            };
            let all = (0..set.figures.len()).map(|id| (FigureId(id), count(FigureId(id))));
            all.filter(|&(id, count)| count > 0 || id.0 == 0).collect()
        };
        let (supplies, player) = ((0..players).map(supply).collect(), game.player);
        let figures = figures.unwrap_or_else(|| game.standings());
        let final_events = match next {
            Next::Over => game.finish().map_err(misplayed)?,
            _ => Vec::new(),
        };
        let (players, totals) = (host.players.clone(), game.scores.clone());
        Ok(Position {
            played: Playthrough {
                players,
                map: None,
                start: vec![start],
                turns,
                refusals: Vec::new(),
                final_events,
                totals,
            },
            figures,
            player,
            supplies,
            tiles_left: dealer.map(|dealer| dealer.tiles_left()),
            next,
            is_cut_short: self.moves.len() < written,
        })
    }
}
