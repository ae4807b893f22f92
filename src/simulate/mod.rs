//! Plays whole seeded games, and reports how a set behaves in them.

mod alike;
pub mod comparisons;
mod dealer;
mod excerpt;
mod find;
mod findings;
mod greedy;
mod host;
pub mod html;
mod outlook;
mod paste;
#[cfg(test)]
mod properties;
#[cfg(test)]
mod random_rules;
mod report;
mod sitting;
mod sketch;
mod stats;
mod tally;
mod vary;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use excerpt::excerpt;
pub use find::find_example;
pub use report::Report;
pub use sitting::{Asked, Choice, Next, Position, Sitting};
pub use vary::{Variation, vary};

use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::wording;
use crate::game::Playthrough;
use crate::model::TileSet;
use host::Host;
use report::Run;
use tally::Tally;

/// How the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Any legal move
    Random,
    /// The move that looks best this turn
    Greedy,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Settings {
    pub games: usize,
    pub seed: u64,
    pub players: usize,
    pub policy: Strategy,
}

/// The greedy player's work grows with the cube of the number of tiles.
const MOST_GREEDY_TILES: usize = 1_000;

/// Plays the set, and then the same games without it. `progress` gets the games done and due.
pub fn playtest(set: &TileSet, settings: Settings, progress: Progress) -> Result<Report> {
    let baseline = set.without_main();
    let due = settings.games * if baseline.is_some() { 2 } else { 1 };
    let tick = ticker(due, progress);
    let with = run(set, settings, &tick)?;
    let without = baseline.map(|baseline| run(&baseline, settings, &tick)).transpose()?;
    Ok(Report::new(set, settings, with, without))
}

/// Counts the games that are done, from any thread.
fn ticker(due: usize, progress: Progress) -> impl Fn() -> Result<()> + Sync {
    let done = AtomicUsize::new(0);
    move || progress(done.fetch_add(1, Ordering::Relaxed) + 1, due)
}

/// The first of the games that [`playtest`] plays.
pub fn first_game(set: &TileSet, settings: Settings) -> Result<Playthrough> {
    Ok(Host::new(set, settings)?.play(0)?.played)
}

/// Tallies hold whole numbers only, so how the games are shared out cannot change the result.
fn run(set: &TileSet, settings: Settings, tick: &(dyn Fn() -> Result<()> + Sync)) -> Result<Run> {
    let host = Host::new(set, settings)?;
    let empty = || Tally::new(set);
    let tally = (0..settings.games)
        .into_par_iter()
        .try_fold(empty, |mut tally, game| {
            tally.add(&host.play(game)?);
            tick()?;
            Ok::<_, Error>(tally)
        })
        .try_reduce(empty, |a, b| Ok(a.merged(b)))?;
    Ok(Run::new(set, &host.rulebook, &tally))
}

fn refuse_if_too_long(tiles: usize, policy: Strategy) -> Result<()> {
    if policy == Strategy::Greedy && tiles > MOST_GREEDY_TILES {
        return Err(Error::Usage(format!(
            "this game has {}, and the greedy player manages {MOST_GREEDY_TILES}. \
             Use --policy random.",
            wording::counted(tiles, "tile")
        )));
    }
    Ok(())
}
