//! `bastide schema`.

use super::Console;
use crate::base::error::Result;
use crate::syntax;

const EXAMPLES: &str = "\
Examples:
  bastide schema > bastide.schema.json

Then make `#:schema ./bastide.schema.json` the first line of a set. `bastide new` does both.";

/// Print the JSON Schema with which editors complete and check a set's keys
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_args: Args, console: &Console) -> Result<()> {
    console.json(&syntax::schema());
    Ok(())
}
