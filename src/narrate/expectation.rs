//! An example's `expect`, held against what was played.

use super::{Narrator, Plain, Voice};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::game::Playthrough;
use crate::model::{Example, TileSet};

pub fn hold_to_expectation(
    set: &TileSet,
    example: &Example,
    played: &Playthrough,
) -> Result<(), Diagnostic> {
    let Some((expected, span)) = &example.expect else { return Ok(()) };
    let wrong = || expected.iter().filter(|&&(player, points)| played.totals[player] != points);
    let claims: Vec<String> = wrong()
        .map(|&(player, points)| {
            let name = Narrator::plain(set, played).player(player);
            let items = itemise(set, played, player);
            format!("{name} scores {}, not {points}{items}", played.totals[player])
        })
        .collect();
    if claims.is_empty() {
        return Ok(());
    }
    let help = "Correct `expect` or the turns; `bastide score` tells the whole game once `expect` \
                is taken out. Unfinished features and farms count only with `final_scoring = true`.";
    Err(Diagnostic::error(Code::WrongExpectation, span, claims.join(". "), help))
}

/// A player's payments, as the end of a sentence.
fn itemise(set: &TileSet, played: &Playthrough, player: usize) -> String {
    let theirs = played.events().filter(|event| event.players.contains(&player));
    let items: Vec<String> = theirs
        .map(|event| format!("{} {}", Plain(set).source(event.source), Plain(set).sum(event)))
        .collect();
    if items.is_empty() { String::new() } else { format!(": {}", items.join("; ")) }
}
