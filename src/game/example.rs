//! Plays an example as it is written.

use super::{Game, Players, Playthrough, format_sum_in_english, source_name};
use crate::base::code::Code;
use crate::base::diagnostic::Fault;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::model::{Example, TileSet};

/// Plays an example. An illegal move or a wrong `expect` is an error at its line.
pub fn play(set: &TileSet, example: &Example) -> Result<Playthrough, Diagnostic> {
    let refuse = |span: &Span, fault: Fault| fault.at(Code::IllegalMove, span);
    if example.players.len() > Players::MOST {
        let reason = format!("a game has at most {} players", Players::MOST);
        return Err(refuse(&example.span, Fault::new(reason, "Shorten `players`.")));
    }
    let rulebook = crate::rules::rulebook(set, example.options);
    let mut game = Game::new(&rulebook, &example.players, example.board);
    for (placement, span) in &example.start {
        game.set_up(*placement).map_err(|why| refuse(span, why))?;
    }
    let turns = example.turns.iter();
    let turns = turns.map(|(turn, span)| game.play_written(turn).map_err(|why| refuse(span, why)));
    let played = Playthrough {
        players: example.players.clone(),
        bounds: example.board,
        start: example.start.iter().map(|&(placement, _)| placement).collect(),
        turns: turns.collect::<Result<_, _>>()?,
        final_events: if example.final_scoring { game.finish() } else { Vec::new() },
        totals: game.scores,
    };
    match &example.expect {
        Some((expected, span)) => hold_to(set, played, expected, span),
        None => Ok(played),
    }
}

fn hold_to(
    set: &TileSet,
    played: Playthrough,
    expected: &[(usize, i32)],
    span: &Span,
) -> Result<Playthrough, Diagnostic> {
    let wrong = || expected.iter().filter(|&&(player, points)| played.totals[player] != points);
    let claims: Vec<String> = wrong()
        .map(|&(player, points)| {
            let name = super::player_name(&played.players, player);
            let items = itemise(set, &played, player);
            format!("{name} scores {}, not {points}{items}", played.totals[player])
        })
        .collect();
    if claims.is_empty() {
        return Ok(played);
    }
    let help = "Correct `expect` or the turns; `bastide score` tells the whole game once `expect` \
                is taken out. Unfinished features and farms count only with `final_scoring = true`.";
    Err(Diagnostic::error(Code::WrongExpectation, span, claims.join(". "), help))
}

/// A player's payments, as the end of a sentence.
fn itemise(set: &TileSet, played: &Playthrough, player: usize) -> String {
    let theirs = played.events().filter(|event| event.players.contains(&player));
    let items: Vec<String> = theirs
        .map(|event| {
            format!("{} {}", source_name(set, event.source), format_sum_in_english(set, event))
        })
        .collect();
    if items.is_empty() { String::new() } else { format!(": {}", items.join("; ")) }
}
