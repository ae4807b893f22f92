//! `bastide print`.

use std::path::PathBuf;

use super::{Console, OutputArgs};
use crate::base::error::{Error, Result};
use crate::base::world::World;
use crate::compile::{Compiled, Entry, Request};
use crate::disk::Disk;
use crate::kit::print::Pdf;
use crate::model::{Backs, Flip, Length, Marks, Paper, PrintSettings};

const EXAMPLES: &str = "\
Examples:
  bastide print base --paper letter                     The whole kit, on US paper
  bastide print my-expansion --backs duplex             With backs, for both sides of the sheet
  bastide print my-expansion --tiles gate --only tiles  Print one tile again
  bastide print my-expansion --cut-files --margin 15    For a cutting machine too
  bastide print river river-2 --together                Two sets on the same sheets";

/// Make a set's PDFs: tiles, figures, rule cards, a rule book, a box, and how to make them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The sets to print
    #[arg(value_name = "SET", required = true)]
    sets: Vec<PathBuf>,
    /// Make only these PDFs, and leave the others as they are
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<Pdf>,
    /// Put the tiles of all the sets on the same sheets, in OUT/<id>+<id>/tiles.pdf
    #[arg(long, conflicts_with = "only")]
    together: bool,
    /// storybook, watercolour, classic, line, contrast, or a theme file
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    flags: PrintFlags,
}

// Each flag overrides the key of the same name in the set's `[print]` table.
#[derive(clap::Args)]
#[command(next_help_heading = "Printing")]
pub struct PrintFlags {
    /// a4, letter, a3, a5, legal, tabloid, or a size such as 200x280mm [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
    /// The blank strip along the paper's edges [default: 5mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    margin: Option<Length>,
    /// The side of a cut tile [default: 45mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    tile_size: Option<Length>,
    /// How far pictures carry on past the cut; 0 lays tiles edge to edge [default: 2mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    bleed: Option<Length>,
    /// How the tiles get their backs [default: none]
    #[arg(long)]
    backs: Option<Backs>,
    /// How the cards get their backs [default: as the tiles do]
    #[arg(long, value_name = "BACKS")]
    card_backs: Option<Backs>,
    /// The edge over which the printer turns the sheet [default: long]
    #[arg(long, value_name = "EDGE")]
    flip: Option<Flip>,
    /// Move duplex backs right, or left if negative
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    back_offset_x: Option<Length>,
    /// Move duplex backs down, or up if negative
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    back_offset_y: Option<Length>,
    /// Stretch sheets across, for a printer that prints short [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    scale_x: Option<f64>,
    /// Stretch sheets from top to bottom [default: 100]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    scale_y: Option<f64>,
    /// The side that gets crop marks [default: front]
    #[arg(long, value_name = "SIDE")]
    marks: Option<Marks>,
    /// How thick a finished tile is, which sizes the box [default: 2mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    thickness: Option<Length>,
    /// Leave out box.pdf
    #[arg(long)]
    no_box: bool,
    /// Also write each sheet into cut/ as a picture, with SVG and DXF files for a cutting machine
    #[arg(long)]
    cut_files: bool,
    /// Also write calibration.pdf, which finds your printer's offsets and scales
    #[arg(long)]
    calibration: bool,
    /// Also write swatches.pdf, which finds the colours that match your bought tiles
    #[arg(long)]
    swatches: bool,
    /// The codes from swatches.pdf of your tiles' field, city and road, as in F12,C4,R3
    #[arg(long = "match", value_name = "CODES")]
    matches: Option<String>,
    /// Print only these tiles; a tile of another set is set/tile
    #[arg(long, value_delimiter = ',', value_name = "IDS")]
    tiles: Option<Vec<String>>,
    /// Print this many copies of a tile, as in gate=3,priory=0
    #[arg(long, value_delimiter = ',', value_name = "ID=N", value_parser = count)]
    counts: Vec<(String, u32)>,
    /// Also print the tiles and figures of the sets that this one requires
    #[arg(long)]
    with_required: bool,
    /// The players to print figures for [default: red,blue,green,yellow,black]
    #[arg(long, value_delimiter = ',', value_name = "COLOURS")]
    players: Option<Vec<String>>,
}

impl PrintFlags {
    pub fn settings(&self) -> PrintSettings {
        PrintSettings {
            paper: self.paper,
            margin: self.margin,
            tile_size: self.tile_size,
            bleed: self.bleed,
            backs: self.backs,
            card_backs: self.card_backs,
            flip: self.flip,
            back_offset_x: self.back_offset_x,
            back_offset_y: self.back_offset_y,
            scale_x: self.scale_x,
            scale_y: self.scale_y,
            marks: self.marks,
            thickness: self.thickness,
            tuck_box: self.no_box.then_some(false),
            cut_files: self.cut_files.then_some(true),
            calibration: self.calibration.then_some(true),
            swatches: self.swatches.then_some(true),
            matches: self.matches.clone(),
            tiles: self.tiles.clone(),
            counts: Some(self.counts.iter().cloned().collect()),
            with_required: self.with_required.then_some(true),
            players: self.players.clone(),
            span: None,
        }
    }
}

fn percent(text: &str) -> std::result::Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .map_err(|_| "write a percentage with a decimal point, such as 100.5")
}

fn count(text: &str) -> std::result::Result<(String, u32), &'static str> {
    let parsed = text
        .rsplit_once('=')
        .and_then(|(id, n)| Some((id.trim().to_owned(), n.trim().parse().ok()?)));
    parsed.ok_or("write a tile's id and a whole number, such as gate=3")
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let mut print = args.flags.settings();
    if args.only.contains(&Pdf::Calibration) {
        print.calibration = Some(true);
    }
    if args.only.contains(&Pdf::Box) {
        print.tuck_box = Some(true);
    }
    if args.only.contains(&Pdf::Swatches) {
        print.swatches = Some(true);
    }
    let host = Request { theme: args.theme.clone(), print, with_required: false };
    let guest = Request {
        theme: args.theme.clone(),
        with_required: args.flags.with_required,
        ..Default::default()
    };
    let request = |index| if args.together && index > 0 { &guest } else { &host };
    let entries =
        args.sets.iter().enumerate().map(|(index, set)| (Entry::Named(set), request(index)));
    let world = World::new(Disk);
    let sets = console.load_all(&world, entries)?;
    let group = if args.together { sets.len() } else { 1 };
    sets.chunks(group).try_for_each(|sets| print_group(&args, &world, sets, console))
}

/// The files that are stale if these parts no longer make them. A test sheet never is.
pub fn scopes(parts: &[Pdf]) -> Vec<&'static str> {
    parts
        .iter()
        .filter(|part| !matches!(part, Pdf::Calibration | Pdf::Swatches))
        .flat_map(|part| [Some(part.file_name()), part.cut_files()])
        .flatten()
        .collect()
}

/// The first set's settings apply, and the tiles of the others join its own.
fn print_group(args: &Args, world: &World, sets: &[Compiled], console: &Console) -> Result<()> {
    let painters: Vec<_> = sets.iter().map(Compiled::painter).collect();
    let Some((painter, guests)) = painters.split_first() else { return Ok(()) };
    let mut parts = match (args.only.as_slice(), guests) {
        ([], []) => Pdf::ALL.to_vec(),
        ([], _) => vec![Pdf::Tiles],
        (only, _) => only.to_vec(),
    };
    if args.flags.calibration {
        parts.push(Pdf::Calibration);
    }
    if args.flags.swatches {
        parts.push(Pdf::Swatches);
    }
    let name = sets.iter().map(|set| set.set().info().id.as_str()).collect::<Vec<_>>().join("+");
    let scopes = scopes(&parts);
    let (summary, folder) = args.output.write(console, world, sets, &scopes, |sink| {
        let summary = sets[0].press(painter).print(&parts, guests, sink)?;
        if summary.files.is_empty() {
            return Err(Error::Usage(format!(
                "`{name}` has none of that to print. Try it without --only."
            )));
        }
        Ok(summary)
    })?;
    for made in &summary.files {
        let path = folder.join(made.part.file_name());
        console.status(&format!("{}: {}", path.display(), made.describe()));
    }
    if let Some(sheets) = summary.describe_cut_files() {
        console.status(&format!("{}: {sheets}", folder.join("cut").display()));
    }
    console.status("Print at 100% (actual size), and check the ruler on the first sheet.");
    Ok(())
}
