//! `bastide export`.

use std::path::{Path, PathBuf};

use super::{Console, OutputArgs};
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::base::world::World;
use crate::clients::{Settings, Target};
use crate::compile::Request;
use crate::disk::Disk;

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
    /// For tts: the web folder that will hold the pictures [default: their folder on this computer]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// storybook, watercolour, classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    if args.base_url.is_some() && args.to != Target::Tts {
        return Err(Error::Usage("--base-url is only for --to tts. Leave it out.".into()));
    }
    let world = World::new(Disk);
    let request = Request {
        theme: args.theme.clone(),
        with_required: args.with_required,
        ..Default::default()
    };
    let compiled = console.load(&world, &args.set, &request)?;
    let set = compiled.set();
    let folder = args.output.folder.join(&set.info().id).join("export").join(args.to.name());
    let settings = Settings {
        pixels: args.pixels,
        with_required: args.with_required,
        base_url: args.base_url.clone().map_or_else(|| file_url(&folder), Ok)?,
    };
    let (exported, _) = args.output.write(
        console,
        &world,
        std::slice::from_ref(&compiled),
        &[&args.to.scope()],
        |sink| compiled.export(args.to, &settings, sink),
    )?;
    console.diagnostics(&exported.warnings);
    if exported.tiles == 0 {
        console.warning(
            "this set has no tiles of its own. Add --with-required to export those of its game.",
        );
    }
    if args.to == Target::Tts && args.base_url.is_none() {
        console.warning(
            "only this computer can see the pictures. To play online, export with --base-url and \
             upload them there.",
        );
    }
    console.status(&format!(
        "Exported {} into {}",
        counted(exported.tiles, "tile"),
        folder.display()
    ));
    Ok(())
}

/// Tabletop Simulator reads what follows `file:///` as a plain path, with nothing encoded.
fn file_url(folder: &Path) -> Result<String> {
    let path = std::path::absolute(folder).map_err(Error::file("find", folder))?;
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(format!("file:///{}", path.strip_prefix('/').unwrap_or(&path)))
}
