//! Scoring examples: listed, told turn by turn, kept from the table, and searched for.

use std::ops::Range;

use serde_json::{Value, json};

use super::forms::Form;
use super::snapshot::Build;
use super::table::{log, players};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::compile::Compiled;
use crate::edit::Edit;
use crate::model::TileSet;
use crate::resolve::ids;
use crate::simulate::{self, Next, Sitting};
use crate::syntax::write::{OwnFile, Place};

/// Also those that no longer play.
pub fn list(file: &OwnFile, build: Option<&Build>) -> Value {
    let describe = |at: Place| {
        let id = file.text(&at, "id").unwrap_or_default();
        let title = file.text(&at, "title").unwrap_or_else(|| ids::name_of(&id));
        let played = build.and_then(|build| {
            let mut all = build.set().examples.iter().zip(build.compiled.games());
            all.find(|(own, _)| own.id == id)
        });
        let steps = played.map(|(own, game)| game.turns.len() + usize::from(own.final_scoring));
        let accept = played.map(|(_, game)| {
            let totals =
                game.players.iter().cloned().zip(game.totals.iter().map(|&total| json!(total)));
            let keys = [("expect".into(), Value::Object(totals.collect()))].into_iter().collect();
            Edit::Set { at: at.clone(), keys }
        });
        let mut form = Form::new(file, at);
        form.typed("text", "title", "Title", &title).typed(
            "prose",
            "text",
            "Words to go with it",
            "",
        );
        json!({ "id": id, "title": title, "steps": steps, "accept": accept, "form": form.done() })
    };
    (0..file.count("example")).map(|index| describe(Place::entry("example", index))).collect()
}

pub fn steps(compiled: &Compiled, id: &str) -> Result<Value> {
    let set = compiled.set();
    let index = set.examples.iter().position(|own| own.id == id).ok_or_else(super::gone)?;
    let game = &compiled.games()[index];
    Ok(
        json!({ "players": players(set, game), "log": log(set, game, set.examples[index].final_scoring) }),
    )
}

/// The edit that keeps these entries of a sitting's log. One past its last turn is final scoring.
pub fn excerpt(
    compiled: &Compiled,
    mut sitting: Sitting,
    steps: Range<usize>,
    title: &str,
) -> Result<Value> {
    let position = sitting.play(compiled.set(), None, false)?;
    let turns = position.played.turns.len();
    let to_the_end = matches!(position.next, Next::Over) && steps.end > turns;
    let title = Some(title.trim()).filter(|title| !title.is_empty()).unwrap_or("Example");
    let kept = steps.start.min(turns.saturating_sub(1))..steps.end.min(turns);
    let text = simulate::excerpt(
        compiled.set(),
        compiled.rulebook(),
        &position.played,
        kept.clone(),
        (title, to_the_end),
    );
    let text = text.filter(|_| !kept.is_empty());
    let text =
        text.ok_or_else(|| Error::Usage("an example needs a whole turn. Play one first.".into()))?;
    Ok(json!({ "edit": Edit::Paste { text } }))
}

pub fn find(set: &TileSet, rule: &str, progress: Progress) -> Result<Value> {
    let text = simulate::find_example(set, rule, 1, progress).map_err(|error| match error {
        Error::Usage(why) if why.contains("never fired") => Error::Usage(
            "the rule never came up, in thousands of small games. Put what it needs on a tile, or \
             lay an example by hand."
                .into(),
        ),
        other => other,
    })?;
    Ok(json!({ "edit": Edit::Paste { text } }))
}
