//! A stretch of a game as a scoring example, with no more of the table than it needs.

use std::collections::BTreeSet;
use std::ops::Range;

use super::paste;
use super::sketch::Outline;
use crate::game::{Playthrough, Rulebook, ScoreEvent};
use crate::model::{Pos, Side, TileSet};

/// An `[[example]]` of these turns, and of final scoring if `to_the_end`. Earlier turns stay only
/// as far as the stretch would score otherwise without them.
pub fn excerpt(
    set: &TileSet,
    rulebook: &Rulebook,
    game: &Playthrough,
    turns: Range<usize>,
    (title, to_the_end): (&str, bool),
) -> Option<String> {
    let decisions = game.turns.get(..turns.end)?.iter().map(|turn| turn.decisions.clone());
    let mut outline = Outline { start: game.start.clone(), turns: decisions.collect() };
    let play = |outline: &Outline| outline.play(set, rulebook, &game.players, to_the_end);
    let payments = |played: &Playthrough| {
        let stretch = &played.turns[played.turns.len() - turns.len()..];
        let events = stretch.iter().flat_map(|turn| &turn.events).chain(&played.final_events);
        let paid = |event: &ScoreEvent| (event.players.clone(), event.source, event.sum.clone());
        events.map(paid).collect::<Vec<_>>()
    };
    let wanted = payments(&play(&outline)?);
    let will_do = |simpler: &Outline| {
        is_one_piece(simpler) && play(simpler).is_some_and(|played| payments(&played) == wanted)
    };
    for index in (0..turns.start.min(turns.end)).rev() {
        let dropped = outline.with(|own| drop(own.turns.remove(index)));
        let as_scenery = outline.with(|own| own.start.push(own.turns.remove(index).placement));
        outline = [dropped, as_scenery].into_iter().find(will_do).unwrap_or(outline);
    }
    let fewer = |outline: &Outline| {
        (0..outline.start.len()).map(|i| outline.with(|own| _ = own.start.remove(i))).find(will_do)
    };
    while let Some(simpler) = fewer(&outline) {
        outline = simpler;
    }
    let id = crate::resolve::ids::slug(title, "example");
    Some(paste::example(set, (&id, title), &play(&outline)?, to_the_end, set.options))
}

fn is_one_piece(outline: &Outline) -> bool {
    let mut left: BTreeSet<Pos> = outline.placements().map(|laid| laid.at).collect();
    let mut reached = Vec::from_iter(left.pop_first());
    while let Some(at) = reached.pop() {
        reached
            .extend(Side::ALL.map(|side| at.step(side)).into_iter().filter(|at| left.remove(at)));
    }
    left.is_empty() && !outline.start.is_empty()
}
