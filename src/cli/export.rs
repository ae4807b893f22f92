//! `bastide export`.

use std::path::PathBuf;

use super::{Console, OutputArgs};
use crate::art::Painter;
use crate::error::Result;
use crate::export::{self, Settings, Target};
use crate::source::suggest::counted;

const EXAMPLES: &str = "\
Examples:
  bastide export my-set.toml --to jcz
  bastide export river --to json --with-required
  bastide export my-set.toml --to tts --base-url https://example.org/my-set/";

/// Write a set's tiles for another program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled name
    set: PathBuf,
    /// The program or format to write for
    #[arg(long, value_name = "TARGET", ignore_case = true)]
    to: Target,
    /// The side of a tile's picture [default: 256 for atlas and tiled, or else 512]
    #[arg(long, value_name = "N")]
    pixels: Option<u32>,
    /// Export the tiles of the base game and of required sets too
    #[arg(long)]
    with_required: bool,
    /// classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let set = console.load(&args.set)?;
    let painter = Painter::new(&set, args.theme.as_deref())?;
    let settings = Settings { pixels: args.pixels, with_required: args.with_required };
    let (exported, written) = args.output.write(&set.info().id, &[&args.to.scope()], |sink| {
        export::run(&painter, args.to, &settings, sink)
    })?;
    console.diagnostics(&exported.warnings);
    console.status(&format!(
        "Exported {} into {}",
        counted(exported.tiles, "tile"),
        written.folder.join("export").join(args.to.name()).display()
    ));
    Ok(())
}
