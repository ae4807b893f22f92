//! `bastide render`.

use std::path::PathBuf;

use super::{Console, OutputArgs};
use crate::base::error::Result;
use crate::base::wording::counted;
use crate::base::world::World;
use crate::compile::Request;
use crate::disk::Disk;
use crate::kit::render::{self, Settings};
use crate::model::Length;

const EXAMPLES: &str = "\
Examples:
  bastide render my-set.toml
  bastide render base --format png --dpi 600 --theme contrast
  bastide render base --tile-size 2in --bleed 0.125in --pixels 675 --with-backs";

/// Draw a set's tiles and examples as SVG and PNG
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled name
    set: PathBuf,
    #[command(flatten)]
    pictures: PictureFlags,
    /// The exact side of each tile's PNG, bleed included
    #[arg(long, value_name = "N", conflicts_with = "dpi")]
    pixels: Option<u32>,
    /// The side of a tile
    #[arg(long, value_name = "LENGTH", default_value = "45mm")]
    tile_size: Length,
    /// Carry the picture on past the cut by this much
    #[arg(long, value_name = "LENGTH", default_value = "0")]
    bleed: Length,
    /// Draw every copy of each tile, as TILE, TILE++2, ...
    #[arg(long)]
    every_copy: bool,
    /// Draw the two tile backs too, into backs/
    #[arg(long)]
    with_backs: bool,
    /// Draw the tiles of the base game and of required sets too
    #[arg(long)]
    with_required: bool,
    /// storybook, watercolour, classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
}

/// The flags that `build` shares.
#[derive(clap::Args)]
pub struct PictureFlags {
    /// The kinds of picture to make
    #[arg(long, value_delimiter = ',', default_value = "svg,png", ignore_case = true)]
    format: Vec<Format>,
    /// Pixels to the inch in PNGs
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=20_000))]
    dpi: u32,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
}

impl PictureFlags {
    pub fn settings(&self) -> Settings {
        Settings {
            svg: self.format.contains(&Format::Svg),
            png: self.format.contains(&Format::Png),
            dpi: self.dpi.into(),
            ..Settings::default()
        }
    }
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let world = World::new(Disk);
    let request = Request {
        theme: args.theme.clone(),
        with_required: args.with_required,
        ..Default::default()
    };
    let compiled = console.load(&world, &args.set, &request)?;
    let set = compiled.set();
    let settings = Settings {
        pixels: args.pixels,
        tile_mm: args.tile_size.0,
        bleed_mm: args.bleed.0,
        every_copy: args.every_copy,
        with_backs: args.with_backs,
        with_required: args.with_required,
        ..args.pictures.settings()
    };
    let progress = |done, total| console.progress("Drawing", done, total);
    let ((), folder) = args.output.write(
        console,
        &world,
        std::slice::from_ref(&compiled),
        &settings.scopes(),
        |sink| render::pictures(&compiled.painter(), compiled.games(), &settings, sink, &progress),
    )?;
    console.status(&format!(
        "Drew {} and {} into {}",
        counted(set.chosen_tiles(args.with_required).len(), "tile"),
        counted(set.examples.len(), "example"),
        folder.display()
    ));
    Ok(())
}
