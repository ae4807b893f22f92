//! `bastide rules`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::Console;
use super::list::bold;
use crate::base::error::Result;
use crate::base::world::World;
use crate::compile::Request;
use crate::disk::Disk;
use crate::kit::print::plain_text;
use crate::model::{RuleId, TileSet, Worded};
use crate::narrate::{self, Plain};

const EXAMPLES: &str = "\
Examples:
  bastide rules my-expansion          See whether each rule says what you meant
  bastide rules my-expansion --all    With the rules of the sets that it requires";

/// Read a set's rules back in plain words, as the engine plays them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled set's name
    set: PathBuf,
    /// Every rule of the game, and not only the set's own
    #[arg(long)]
    all: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    console.json_on_failure(args.json, read_back(&args, console))
}

fn read_back(args: &Args, console: &Console) -> Result<()> {
    let compiled = console.load(&World::new(Disk), &args.set, &Request::default())?;
    let set = compiled.set();
    let ids = (0..set.rules.len()).map(RuleId).filter(|&id| args.all || set[id].set == set.main);
    if args.json {
        console.json(&json!({ "rules": ids.map(|id| as_json(set, id)).collect::<Value>() }));
        return Ok(());
    }
    let rules: Vec<String> = ids.map(|id| as_text(set, id)).collect();
    let none = format!("{} has no rules of its own.", set.info().id);
    console.result(&if rules.is_empty() { none } else { rules.join("\n\n") });
    Ok(())
}

/// The author's text serves only for a rule that has no words of its own.
fn words(set: &TileSet, id: RuleId) -> String {
    let own = narrate::rule_in_words(&Plain(set), id);
    let authors = || plain_text(set, &narrate::rule_text(&Plain(set), id), ' ', |_| String::new());
    if own.is_empty() { authors().split_whitespace().collect::<Vec<_>>().join(" ") } else { own }
}

fn as_text(set: &TileSet, id: RuleId) -> String {
    let rule = &set[id];
    let remark = match (rule.mechanic, rule.sleeps_without()) {
        (None, _) => "; text only, not played".into(),
        (_, Some(other)) => format!("; asleep without {other}"),
        _ => String::new(),
    };
    let ruling = ruling(set, id).map_or(String::new(), |ruling| format!("\n  Ruling: {ruling}"));
    format!("{} ({}{remark})\n  {}{ruling}", bold(&rule.title), rule.id, words(set, id))
}

fn ruling(set: &TileSet, id: RuleId) -> Option<String> {
    Some(plain_text(set, &set[id].ruling, ' ', str::to_owned)).filter(|words| !words.is_empty())
}

fn as_json(set: &TileSet, id: RuleId) -> Value {
    let rule = &set[id];
    json!({
        "id": rule.id,
        "set": set[rule.set].id,
        "title": rule.title,
        "mechanic": rule.mechanic.map(Worded::word),
        "sleeps_without": rule.sleeps_without(),
        "words": words(set, id),
        "ruling": ruling(set, id),
    })
}
