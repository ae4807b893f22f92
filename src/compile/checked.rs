//! The part of compiling that depends on the set's files alone.

use std::sync::Arc;

use rayon::prelude::*;

use super::findings::{has_errors, in_reading_order, is_allowed, is_elsewhere};
use super::remarks;
use crate::art::{Artworks, Layouts, Theme};
use crate::base::diagnostic::Diagnostic;
use crate::base::embedded::THEMES;
use crate::base::error::{Error, Result};
use crate::game::{Playthrough, Rulebook};
use crate::kit::print::Manuscript;
use crate::model::TileSet;
use crate::narrate;
use crate::resolve::{self, Loader, Origin};
use crate::rules;

pub struct Checked {
    pub set: Arc<TileSet>,
    pub rulebook: Rulebook,
    pub games: Vec<Playthrough>,
    pub theme: Theme,
    pub artworks: Artworks,
    pub layouts: Layouts,
    pub manuscript: Manuscript,
    /// On the main set's file, and on the themes and pictures that it uses.
    pub remarks: Vec<Diagnostic>,
    /// On the files of the sets that it requires.
    pub remarks_elsewhere: Vec<Diagnostic>,
}

impl Checked {
    pub fn new(
        loader: Loader,
        origin: Origin,
        bytes: &[u8],
        previous: Option<&Self>,
    ) -> Result<Self> {
        let (world, mut found) = (loader.world, Vec::new());
        let Some(sources) = resolve::gather(origin, bytes, &loader, &mut found) else {
            return Err(Error::Set(in_reading_order(found)));
        };
        let (set, rules_are_sound) = resolve::build(&sources, loader, &mut found);
        drop(sources);
        let rule_faults = rules::check(&set);
        let can_play = rules_are_sound && !has_errors(&rule_faults);
        found.extend(rule_faults);
        let games = can_play.then(|| play_examples(&set, &mut found)).flatten();
        let theme = theme(&set, &mut found);
        let artworks =
            Artworks::open(world, &set, &theme, previous.map(|own| &own.artworks), &mut found);
        let manuscript = Manuscript::new(&set, games.as_deref(), &mut found);
        if !has_errors(&found) {
            found.extend(remarks::on(&set));
        }
        found.retain(|diagnostic| !is_allowed(&set, diagnostic));
        let (remarks_elsewhere, remarks): (_, Vec<_>) =
            found.into_iter().partition(|diagnostic| is_elsewhere(&set, diagnostic));
        let Some(games) = games.filter(|_| !has_errors(&remarks)) else {
            return Err(Error::Set(in_reading_order(remarks)));
        };
        let layouts = Layouts::new(&set, previous.map(|own| &own.layouts));
        Ok(Self {
            rulebook: rules::rulebook(&set, set.options),
            set,
            games,
            theme,
            artworks,
            layouts,
            manuscript,
            remarks,
            remarks_elsewhere,
        })
    }
}

/// `None` unless every one can be played.
fn play_examples(set: &TileSet, found: &mut Vec<Diagnostic>) -> Option<Vec<Playthrough>> {
    let play = |example| {
        let played = rules::play(set, example)?;
        narrate::hold_to_expectation(set, example, &played).map(|()| played)
    };
    let outcomes: Vec<_> = set.examples.par_iter().map(play).collect();
    let games =
        outcomes.into_iter().filter_map(|game| game.map_err(|fault| found.push(fault)).ok());
    Some(games.collect::<Vec<_>>()).filter(|games| games.len() == set.examples.len())
}

fn theme(set: &TileSet, found: &mut Vec<Diagnostic>) -> Theme {
    let own = set.theme.as_ref().map(|asset| Theme::read(&asset.name, &asset.bytes));
    let own = own.and_then(|theme| theme.map_err(|fault| found.push(fault)).ok());
    own.or_else(|| Theme::bundled(THEMES[0])).unwrap_or_default()
}
