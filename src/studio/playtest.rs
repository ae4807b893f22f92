//! A playtest, and its report for the page.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Message, pictures};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::progress::Progress;
use crate::compile::Compiled;
use crate::simulate::comparisons::{Cell, Comparison, Row, percent};
use crate::simulate::{self, Report, Settings, Strategy};

const MOST_GAMES: usize = 100_000;

#[derive(Deserialize)]
pub struct Request {
    games: usize,
    players: usize,
    plays_well: bool,
}

/// The answer's file is a picture of the first game.
pub fn run(compiled: &Compiled, request: Request, progress: Progress) -> Result<Message> {
    let settings = Settings {
        games: request.games.clamp(1, MOST_GAMES),
        seed: 1,
        players: request.players.clamp(2, limits::PLAYERS),
        policy: if request.plays_well { Strategy::Greedy } else { Strategy::Random },
    };
    let report = simulate::playtest(compiled.set(), settings, progress)?;
    let board = compiled.painter().finished(&simulate::first_game(compiled.set(), settings)?);
    let head = json!({
        "headlines": headlines(&report),
        "method": report.method(),
        "findings": report.findings,
        "caveats": report.caveats,
        "tables": report.tables().iter().map(table).collect::<Value>(),
    });
    Ok(Message { head, files: vec![("game.png".into(), pictures::png(&board, 1400))] })
}

/// A figure for each of the set's own kinds of feature, and for each of its rules.
fn headlines(Report { with, without, .. }: &Report) -> Value {
    let is_new = |feature: &str| {
        without.iter().any(|run| run.finished.iter().all(|old| old.feature != feature))
    };
    let finished = with.finished.iter().filter(|own| is_new(&own.feature)).map(|own| {
        let words = format!("of {} are finished", crate::narrate::english_noun(&own.feature, 2));
        json!({ "figure": percent(own.share.mean), "words": words })
    });
    let used = with.rules.iter().map(|rule| {
        let source = with.sources.iter().find(|own| own.rule.is_some() && own.source == rule.title);
        let worth = source.map(|own| format!(", worth {:.0} points a game", own.points.mean));
        let words = format!("of games use “{}”{}", rule.title, worth.unwrap_or_default());
        json!({ "figure": percent(rule.share_of_games.mean), "words": words })
    });
    finished.chain(used).collect()
}

/// A cell's `bar` is its share of the table's largest, where the table is worth a chart.
fn table(table: &Comparison) -> Value {
    let charted = table.rows.iter().flat_map(|row| row.cells[..table.charted].iter().flatten());
    let largest = charted.map(|cell| cell.estimate().mean.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let cell = |(column, cell): (usize, &Option<Cell>)| {
        json!(cell.map(|cell| {
            let ((value, interval), bar) = (cell.words(), cell.estimate().mean.abs() / largest);
            json!({ "value": value, "interval": interval, "bar": (column < table.charted).then_some(bar) })
        }))
    };
    let row = |row: &Row| json!({ "label": row.label, "cells": row.cells.iter().enumerate().map(cell).collect::<Value>() });
    json!({ "title": table.title, "columns": table.columns, "rows": table.rows.iter().map(row).collect::<Value>() })
}
