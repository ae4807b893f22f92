//! Plays an example as it is written.

use super::refusal::try_refused;
use super::{Evidence, Game, Players, Playthrough, Rulebook, ScoreEvent, Source};
use crate::base::code::Code;
use crate::base::diagnostic::Fault;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::model::{Example, TileSet};

/// Plays an example. An illegal move is an error at its line.
pub fn play(
    set: &TileSet,
    rulebook: &Rulebook,
    example: &Example,
) -> Result<Playthrough, Diagnostic> {
    let refuse = |span: &Span, fault: Fault| fault.at(Code::IllegalMove, span);
    if example.players.len() > Players::MOST {
        let reason = format!("a game has at most {} players", Players::MOST);
        return Err(refuse(&example.span, Fault::new(reason, "Shorten `players`.")));
    }

    let mut game = Game::new(set, rulebook, &example.players, example.board.as_ref());
    for (placement, span) in &example.start {
        game.set_up(*placement).map_err(|why| refuse(span, why))?;
    }
    let mut turns = Vec::new();
    for (index, (turn, span)) in example.turns.iter().enumerate() {
        let mut record = game.play_written(turn).map_err(|why| refuse(span, why))?;
        record.events.extend(unplayed(&mut game, example, Some(index)));
        record.scores.clone_from(&game.scores);
        turns.push(record);
    }
    let refusals = example.refused.iter().map(|refused| try_refused(&game, refused));
    let refusals = refusals.collect::<Result<_, _>>()?;
    let mut final_events = match example.final_scoring {
        true => game.finish().map_err(|why| refuse(&example.span, why))?,
        false => Vec::new(),
    };
    final_events.extend(unplayed(&mut game, example, None));
    Ok(Playthrough {
        players: example.players.clone(),
        map: example.board.clone(),
        start: example.start.iter().map(|&(placement, _)| placement).collect(),
        turns,
        refusals,
        final_events,
        totals: game.scores,
    })
}

/// Pays the points that the author has worked out for a turn, or for the end.
fn unplayed(game: &mut Game, example: &Example, turn: Option<usize>) -> Vec<ScoreEvent> {
    game.journal = Some(Default::default());
    let due = || example.unplayed.iter().filter(|sum| sum.turn == turn);
    for told in due() {
        let mut sum = game.new_sum();
        sum.add_flat(told.rule, told.points);
        game.pay(Players::only(told.player), Source::Rule(told.rule), sum, |_| Evidence::default());
    }
    let events = game.journal.take().unwrap_or_default().events.into_iter().zip(due());
    events
        .map(|(event, told)| ScoreEvent {
            unplayed: Some(told.sum.clone()),
            after_actions: usize::MAX,
            ..event
        })
        .collect()
}
