//! Writes a played game as an `[[example]]` to paste into a set.

use crate::game::Playthrough;
use crate::model::{Options, TileSet};
use crate::syntax::write::{Keys, NewFile, placement_keys, turn_keys};

pub fn example(
    set: &TileSet,
    (id, title): (&str, &str),
    played: &Playthrough,
    final_scoring: bool,
    options: Options,
) -> String {
    let edition = |first: bool| if first { "first-edition" } else { "current" };
    let editions = Keys::new()
        .with("farms", edition(options.first_edition_farms))
        .with("small_city", edition(options.first_edition_small_city));
    let totals = played.players.iter().zip(&played.totals);
    let keys = Keys::new()
        .with("id", unused_id(set, id))
        .with("title", title)
        .list("players", &played.players)
        .maybe("options", (options != set.options).then_some(editions))
        .list("start", played.start.iter().map(|&laid| placement_keys(Keys::new(), set, laid)))
        .list(
            "turns",
            played
                .turns
                .iter()
                .map(|turn| turn_keys(set, &played.players[turn.player], &turn.decisions)),
        )
        .maybe("final_scoring", final_scoring.then_some(true))
        .with(
            "expect",
            totals.fold(Keys::new(), |keys, (player, &total)| keys.with(player, i64::from(total))),
        );
    NewFile::of_width(0).entry("example", keys).to_string().trim_end().to_owned()
}

fn unused_id(set: &TileSet, wanted: &str) -> String {
    let is_free =
        |id: &String| set.examples.iter().all(|e| e.id.to_lowercase() != id.to_lowercase());
    let mut ids = (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted}-{n}") });
    ids.find(is_free).unwrap_or_default()
}
