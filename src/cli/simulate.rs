//! `bastide simulate`.

use std::path::{Path, PathBuf};

use clap::value_parser;
use serde_json::json;

use super::{Console, OutputArgs};
use crate::art::{TILE, TILE_MM};
use crate::backend::{png, svg};
use crate::base::error::{Error, Result};
use crate::base::progress::UNWATCHED;
use crate::base::world::World;
use crate::compile::{Compiled, Request};
use crate::disk::Disk;
use crate::disk::folder;
use crate::model::TileSet;
use crate::scene::Picture;
use crate::simulate::{self, Report, Settings, Strategy, Variation};

const EXAMPLES: &str = "\
Examples:
  bastide simulate my-expansion                 See what it changes
  bastide simulate my-expansion --html          Write a report with charts too
  bastide simulate royal-family --find queen    Get an example of a rule to paste in";

const REPORT_FILE: &str = "playtest.html";
/// A tile's width in a PNG picture of a game, unless the board is too large for that.
const TILE_PIXELS: f64 = 120.0;
const MOST_PIXELS: f64 = 2400.0;

/// Play whole games, and report on a set's balance
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled set's name
    set: PathBuf,
    /// How many games to play, with the set and again without it
    #[arg(long, value_name = "N", default_value_t = 500)]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many players
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=12))]
    players: u8,
    /// How they play
    #[arg(long, value_enum, default_value_t = Strategy::Greedy)]
    policy: Strategy,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Also write a report with charts, as OUT/<set id>/playtest.html
    #[arg(long)]
    html: bool,
    /// Also save the first finished game, as a .png or .svg file
    #[arg(long, value_name = "FILE", value_parser = picture_file)]
    picture: Option<PathBuf>,
    /// Instead, print a small [[example]] in which the rule with this id fires
    #[arg(long, value_name = "RULE")]
    #[arg(conflicts_with_all = ["games", "players", "policy", "html", "picture"])]
    find: Option<String>,
    /// Instead, play with each of these values of a rule's number, such as wells.score=1..4
    #[arg(long, value_name = "RULE.KEY=VALUES", conflicts_with_all = ["find", "html", "picture"])]
    vary: Option<Variation>,
    #[command(flatten)]
    out: OutputArgs,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn picture_file(name: &str) -> std::result::Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    let is_known = has_extension(&path, "png") || has_extension(&path, "svg");
    is_known.then_some(path).ok_or("the name must end in .png or .svg")
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let world = World::new(Disk);
    let outcome =
        console.load(&world, &args.set, &Request::default()).and_then(|compiled| {
            match (&args.find, &args.vary) {
                (Some(rule), _) => find(compiled.set(), rule, &args, console),
                (_, Some(variation)) => vary(compiled.set(), variation, &args, console),
                _ => playtest(&world, &compiled, &args, console),
            }
        });
    console.json_on_failure(args.json, outcome)
}

fn find(set: &TileSet, rule: &str, args: &Args, console: &Console) -> Result<()> {
    let example = simulate::find_example(set, rule, args.seed, UNWATCHED)?;
    if args.json {
        console.json(&json!({ "example": example }));
    } else {
        console.result(&example);
    }
    Ok(())
}

impl Args {
    fn settings(&self) -> Settings {
        Settings {
            games: self.games as usize,
            seed: self.seed,
            players: self.players.into(),
            policy: self.policy,
        }
    }
}

fn games_done(console: &Console) -> impl Fn(usize, usize) -> Result<()> + Sync {
    |done, due| {
        console.progress("Games", done, due);
        Ok(())
    }
}

fn as_json(report: &impl serde::Serialize) -> Result<serde_json::Value> {
    serde_json::to_value(report).map_err(|why| Error::Internal(format!("cannot write JSON: {why}")))
}

fn vary(set: &TileSet, variation: &Variation, args: &Args, console: &Console) -> Result<()> {
    let varied = simulate::vary(set, variation, args.settings(), &games_done(console))?;
    if args.json {
        console.json(&as_json(&varied)?);
    } else {
        console.result(&varied.text());
    }
    Ok(())
}

fn playtest(world: &World, compiled: &Compiled, args: &Args, console: &Console) -> Result<()> {
    let set = compiled.set();
    let settings = args.settings();
    let mut written = Vec::new();
    // The picture comes first, so that a file in its way is known before a long run.
    if let Some(path) = &args.picture {
        let board = first_board(compiled, settings)?;
        let bytes = if has_extension(path, "svg") {
            svg::write(&board, board.size.width / TILE * TILE_MM, &set.info().name).into_bytes()
        } else {
            as_png(&board)
        };
        folder::write_file(path, &bytes, args.out.force, &world.inputs())?;
        written.push(path.clone());
    }
    let report = simulate::playtest(set, settings, &games_done(console))?;
    if args.html {
        written.push(write_html(world, compiled, &report, &args.out, console)?);
    }
    if args.json {
        console.json(&as_json(&report)?);
    } else {
        console.result(&report.text());
        written.iter().for_each(|path| console.status(&format!("Wrote {}", path.display())));
    }
    Ok(())
}

fn write_html(
    world: &World,
    compiled: &Compiled,
    report: &Report,
    out: &OutputArgs,
    console: &Console,
) -> Result<PathBuf> {
    let page = simulate::html::page(report, &as_png(&first_board(compiled, report.settings)?));
    let ((), folder) = out.write(console, world, std::slice::from_ref(compiled), &[], |sink| {
        sink.put(REPORT_FILE, page.into())
    })?;
    Ok(folder.join(REPORT_FILE))
}

fn first_board(compiled: &Compiled, settings: Settings) -> Result<Picture> {
    Ok(compiled.painter().finished(&simulate::first_game(compiled.set(), settings)?))
}

fn as_png(board: &Picture) -> Vec<u8> {
    let scale = (TILE_PIXELS / TILE).min(MOST_PIXELS / board.size.max_side());
    let pixels = |length: f64| (length * scale).round().max(1.0) as u32;
    let dpi = scale * TILE / TILE_MM * 25.4;
    png::write(board, pixels(board.size.width), pixels(board.size.height), dpi)
}
