//! `bastide score`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Console;
use crate::base::error::{Error, Result};
use crate::base::world::World;
use crate::compile::{Compiled, Request};
use crate::disk::Disk;
use crate::game::{Happening, Playthrough, Refusal, ScoreEvent, Source, Standing, TurnRecord};
use crate::model::{Example, Pos, Refused, TileSet};
use crate::narrate::Narrator;
use crate::narrate::{Plain, Voice};

const EXAMPLES: &str = "\
Examples:
  bastide score my-expansion           Tell every example, turn by turn
  bastide score base --example farm    Tell just one";

/// Play a set's examples and itemise their scores
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled set's name
    set: PathBuf,
    /// Only the example with this id
    #[arg(long, value_name = "ID")]
    example: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    console.json_on_failure(args.json, score(&args, console))
}

fn score(args: &Args, console: &Console) -> Result<()> {
    let compiled = console.load(&World::new(Disk), &args.set, &Request::default())?;
    let set = compiled.set();
    let examples = wanted_examples(&compiled, args.example.as_deref())?;
    if args.json {
        let told = examples.iter().map(|(example, game)| example_json(set, example, game));
        console.json(&json!({ "examples": told.collect::<Value>() }));
    } else if examples.is_empty() {
        console.result(&format!(
            "{} has no examples. `bastide simulate SET --find RULE` writes one for you.",
            set.info().id
        ));
    } else {
        let told = examples.iter().map(|(example, game)| story(set, example, game));
        console.result(&told.collect::<Vec<_>>().join("\n\n"));
    }
    Ok(())
}

fn wanted_examples<'s>(
    compiled: &'s Compiled,
    id: Option<&str>,
) -> Result<Vec<(&'s Example, &'s Playthrough)>> {
    let set = compiled.set();
    let all = set.examples.iter().zip(compiled.games());
    let wanted: Vec<_> = all.filter(|(e, _)| id.is_none_or(|id| e.id == id)).collect();
    match id {
        Some(id) if wanted.is_empty() => {
            let ids: Vec<&str> = set.examples.iter().map(|example| example.id.as_str()).collect();
            let known = if ids.is_empty() { "none".to_owned() } else { ids.join(", ") };
            Err(Error::Usage(format!("there is no example `{id}`. The set has {known}.")))
        }
        _ => Ok(wanted),
    }
}

fn story(set: &TileSet, example: &Example, game: &Playthrough) -> String {
    let mut lines = vec![format!("\x1b[1m{}\x1b[0m ({})", example.title, example.id)];
    let narrator = Narrator::plain(set, game);
    let payment = |event| format!("       \x1b[32m{}\x1b[0m", narrator.payment(event));
    for (index, turn) in game.turns.iter().enumerate() {
        lines.push(format!("  {:>3}. {}", index + 1, narrator.laying(index)));
        lines.extend(turn.happenings().into_iter().map(|happening| match happening {
            Happening::Action(action) => format!("       {}", narrator.action(turn, action)),
            Happening::Payment(event) => payment(event),
        }));
        lines.extend(narrator.spared(turn).map(|sentence| format!("       {sentence}")));
    }
    lines.extend(game.refusals.iter().map(|refusal| format!("  {}", narrator.refusal(refusal))));
    if example.final_scoring {
        lines.push("  Final scoring".to_owned());
        lines.extend(game.final_events.iter().map(payment));
    }
    let totals = game.totals.iter().enumerate();
    let totals = totals.map(|(p, total)| format!("{} {total}", narrator.player(p)));
    lines.push(format!("  Total: {}", totals.collect::<Vec<_>>().join(", ")));
    lines.join("\n")
}

fn example_json(set: &TileSet, example: &Example, game: &Playthrough) -> Value {
    let by_player = |scores: &[i32]| -> Value {
        game.players.iter().cloned().zip(scores.iter().copied()).collect()
    };
    let events = |events: &[ScoreEvent]| -> Value {
        events.iter().map(|event| event_json(set, game, event)).collect()
    };
    let turn_json = |(index, turn): (usize, &TurnRecord)| {
        json!({
            "player": game.players[turn.player],
            "tile": set.tile_name(turn.placement.tile),
            "at": square(turn.placement.at),
            "rot": turn.placement.rotation.degrees(),
            "squares": turn.squares,
            "next": game.players[turn.next],
            "actions": Narrator::plain(set, game).actions(index),
            "events": events(&turn.events),
            "scores": by_player(&turn.scores),
        })
    };
    let refusal_json = |(written, refusal): (&Refused, &Refusal)| {
        json!({
            "player": game.players[refusal.player],
            "tile": set.tile_name(refusal.placement.tile),
            "at": square(refusal.placement.at),
            "rot": refusal.placement.rotation.degrees(),
            "reason": written.reason,
            "verdict": refusal.verdict,
        })
    };
    json!({
        "id": example.id,
        "title": example.title,
        "turns": game.turns.iter().enumerate().map(turn_json).collect::<Value>(),
        "refused": example.refused.iter().zip(&game.refusals).map(refusal_json).collect::<Value>(),
        "final_events": events(&game.final_events),
        "final": by_player(&game.totals),
    })
}

fn event_json(set: &TileSet, game: &Playthrough, event: &ScoreEvent) -> Value {
    let (feature, complete, rule) = match event.source {
        Source::Feature { kind, complete } => (Some(set.word(kind)), Some(complete), None),
        Source::Rule(rule) => (None, None, Some(&set[rule].id)),
    };
    let parts = event.segments.iter().map(|&(at, _)| at);
    let mut tiles: Vec<Pos> = parts.chain(event.squares.iter().copied()).collect();
    tiles.sort();
    tiles.dedup();
    let figure = |standing: &Standing| {
        let player = standing.player.map(|player| &game.players[player]);
        json!({ "figure": set[standing.figure].id, "player": player, "at": square(standing.at) })
    };
    json!({
        "players": event.players.iter().map(|&p| game.players[p].as_str()).collect::<Value>(),
        "feature": feature,
        "complete": complete,
        "rule": rule,
        "sum": Plain(set).sum(event),
        "points": event.points,
        "tiles": tiles.into_iter().map(square).collect::<Value>(),
        "figures": event.figures.iter().map(figure).collect::<Value>(),
    })
}

fn square(at: Pos) -> Value {
    json!([at.x, at.y])
}
