//! `bastide build`.

use std::path::PathBuf;
use std::slice::from_ref;

use super::print::PrintFlags;
use super::render::PictureFlags;
use super::{Console, OutputArgs};
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::Result;
use crate::base::wording::counted;
use crate::base::world::World;
use crate::compile::{Compiled, Entry, Request};
use crate::disk::Disk;
use crate::kit::print::Pdf;
use crate::kit::{pages, render};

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
    /// storybook, watercolour, classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    printing: PrintFlags,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let entries: Vec<Entry> = match &args.sets[..] {
        [] => BUNDLED_SETS.map(Entry::Bundled).into(),
        named => named.iter().map(|set| Entry::Named(set)).collect(),
    };
    let world = World::new(Disk);
    let request = Request {
        theme: args.theme.clone(),
        print: args.printing.settings(),
        with_required: false,
    };
    let sets = console.load_all(&world, entries.into_iter().map(|entry| (entry, &request)))?;
    let format = if args.pictures.settings().png { "png" } else { "svg" };
    let build = |compiled| build(&args, &world, compiled, format, console);
    let folder = match sets.iter().map(build).collect::<Result<Vec<_>>>() {
        Ok(folders) if folders.len() > 1 => {
            args.output.write_overview(&world)?;
            args.output.folder.clone()
        }
        // A failure may come after other kits have changed.
        folders => {
            args.output.update_overview(console, &world);
            folders?.remove(0)
        }
    };
    let page = folder.join(pages::FILE_NAME);
    console.status(&format!(
        "Open \x1b[1m{}\x1b[0m to see it all. Print the PDFs at 100%.",
        page.display()
    ));
    Ok(())
}

/// Returns the set's folder.
fn build(
    args: &Args,
    world: &World,
    compiled: &Compiled,
    format: &str,
    console: &Console,
) -> Result<PathBuf> {
    let (set, games, painter) = (compiled.set(), compiled.games(), compiled.painter());
    let (info, press) = (set.info(), compiled.press(&painter));
    let pictures = args.pictures.settings().at_size(press.plan.tile);
    let mut scopes = pictures.scopes();
    scopes.extend(super::print::scopes(&Pdf::ALL));

    let progress = |done, total| console.progress(&format!("Drawing {}", info.id), done, total);
    let (printed, folder) =
        args.output.fill(console, world, from_ref(compiled), &scopes, |sink| {
            let (printed, drawn) = rayon::join(
                || press.print(&Pdf::ALL, &[], sink),
                || render::pictures(&painter, games, &pictures, sink, &progress),
            );
            let printed = printed?;
            drawn?;
            sink.put(pages::FILE_NAME, pages::of_set(set, games, format, &printed)?.into_bytes())?;
            Ok(printed)
        })?;

    let mut lines = vec![format!("\x1b[1;32mBuilt\x1b[0m {} in {}", info.name, folder.display())];
    lines.extend(
        printed
            .files
            .iter()
            .map(|made| format!("  {:<16}{}", made.part.file_name(), made.describe())),
    );
    lines.extend(printed.describe_cut_files().map(|sheets| format!("  {:<16}{sheets}", "cut/")));
    let (tiles, examples) =
        (counted(set.own_tiles.len(), "tile"), counted(set.examples.len(), "example"));
    lines.push(format!("  {:<16}{tiles} and {examples}", "pictures"));
    console.status(&lines.join("\n"));
    Ok(folder)
}
