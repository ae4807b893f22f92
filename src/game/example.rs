//! Plays an example as it is written.

use super::{Game, Players, Playthrough, Rulebook};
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
    let turns = example.turns.iter();
    let turns = turns.map(|(turn, span)| game.play_written(turn).map_err(|why| refuse(span, why)));
    Ok(Playthrough {
        players: example.players.clone(),
        map: example.board.clone(),
        start: example.start.iter().map(|&(placement, _)| placement).collect(),
        turns: turns.collect::<Result<_, _>>()?,
        final_events: if example.final_scoring { game.finish() } else { Vec::new() },
        totals: game.scores,
    })
}
