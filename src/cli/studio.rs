//! `bastide studio`.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::Console;
use super::serve::PageFlags;
use crate::base::error::Result;
use crate::base::world::World;
use crate::disk::Disk;
use crate::disk::shelf::{Folders, is_empty};
use crate::resolve::{Origin, declares_a_set};

const EXAMPLES: &str = "\
Examples:
  bastide studio                 Start an expansion, in a new folder here
  bastide studio my-expansion    Go on with one";

/// Make an expansion in your browser, by pointing
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set or nothing, or a bundled name [default: the set in
    /// this folder, or else a new one]
    set: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

pub fn run(Args { set, mut page }: Args, console: &Console) -> Result<()> {
    let world = World::new(Disk);
    let is_a_set =
        |origin: &Origin| matches!(origin, Origin::File(path) if declares_a_set(&world, path));
    let here = || Origin::named(&world, ".".as_ref()).ok().filter(is_a_set).map(|_| ".".into());
    let (set, folders) = match set.or_else(here) {
        Some(folder) if is_empty(&folder) => (None, Folders::Into(folder)),
        Some(set) if matches!(Origin::named(&world, &set)?, Origin::File(_)) => {
            (Some(set), Folders::Nowhere)
        }
        bundled => (bundled, Folders::Under(PathBuf::new())),
    };
    page.open |= std::io::stdout().is_terminal();
    page.serve(set, Some(folders), console)
}
