//! `bastide build`.

use std::path::PathBuf;

use super::print::PrintFlags;
use super::render::PictureFlags;
use super::{Console, OutputArgs};
use crate::art::Painter;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::wording::counted;
use crate::compile;
use crate::disk::folder::Staging;
use crate::kit::pages;
use crate::kit::print;
use crate::kit::render;
use crate::model::TileSet;

const EXAMPLES: &str = "\
Examples:
  bastide build                   Make every bundled set
  bastide build my-set.toml       Make your own
  bastide build royal-family --paper letter --backs duplex --theme line";

/// Check sets, and make their pictures, their PDFs and a page that shows them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// TOML files, folders that hold one set, or bundled names [default: every bundled set]
    #[arg(value_name = "SET")]
    sets: Vec<PathBuf>,
    #[command(flatten)]
    pictures: PictureFlags,
    /// classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    printing: PrintFlags,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let sets = match &args.sets[..] {
        [] => BUNDLED_SETS
            .into_iter()
            .map(|id| Ok(compile::load_bundled(id)?.set))
            .collect::<Result<_>>()?,
        named => console.load_all(named)?,
    };
    let format = if args.pictures.settings().png { "png" } else { "svg" };
    let mut folder = args.output.folder.clone();
    for set in &sets {
        folder = build(&args, set, format, console)?;
    }
    if sets.len() > 1 {
        let overview = Staging::new(&args.output.folder)?;
        overview.put(pages::FILE_NAME, pages::of_sets(&sets, format)?.into_bytes())?;
        overview.commit(&[], args.output.force)?;
        folder.clone_from(&args.output.folder);
    }
    let page = folder.join(pages::FILE_NAME);
    console.status(&format!(
        "Open \x1b[1m{}\x1b[0m to see it all. Print the PDFs at 100%.",
        page.display()
    ));
    Ok(())
}

/// Returns the set's folder.
fn build(args: &Args, set: &TileSet, format: &str, console: &Console) -> Result<PathBuf> {
    let (info, painter) = (set.info(), Painter::new(set, args.theme.as_deref())?);
    let printing = args.printing.over(&set.print);
    let mut pictures = args.pictures.settings();
    pictures.tile_mm = printing.tile_size.map_or(pictures.tile_mm, |size| size.0);
    let mut scopes = pictures.scopes();
    scopes.extend(super::print::scopes(&print::Pdf::ALL));

    let progress = |done, total| console.progress(&format!("Drawing {}", info.id), done, total);
    let (printed, folder) = args.output.write(console, &info.id, &scopes, |sink| {
        let (printed, drawn) = rayon::join(
            || print::kit(&painter, &printing, sink),
            || render::pictures(&painter, &pictures, sink, &progress),
        );
        let printed = printed?;
        drawn?;
        sink.put(pages::FILE_NAME, pages::of_set(set, format, &printed)?.into_bytes())?;
        Ok(printed)
    })?;

    let mut lines = vec![format!("\x1b[1;32mBuilt\x1b[0m {} in {}", info.name, folder.display())];
    lines.extend(
        printed
            .files
            .iter()
            .map(|made| format!("  {:<16}{}", made.part.file_name(), made.describe())),
    );
    let (tiles, examples) =
        (counted(set.own_tiles.len(), "tile"), counted(set.examples.len(), "example"));
    lines.push(format!("  {:<16}{tiles} and {examples}", "pictures"));
    console.status(&lines.join("\n"));
    Ok(folder)
}
