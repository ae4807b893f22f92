//! `bastide import`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Console;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::wording::{counted, list, quoted};
use crate::base::world::World;
use crate::clients::import;
use crate::compile;
use crate::disk::Disk;
use crate::disk::folder::write_file;

const EXAMPLES: &str = "\
Examples:
  bastide import tiles.csv -o orchards.toml
  bastide import wells.xml -o wells.toml
  bastide import river.xml -o river-2.toml --set river/2:1";

/// Turn a spreadsheet or a JCloisterZone tile file into a set
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// CSV, tab-separated text or .xlsx; or XML from any JCloisterZone or FanCloisterZone
    file: PathBuf,
    /// The TOML file to write [default: the imported file's name, in this folder]
    #[arg(long, short, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    /// Which of the file's sets or worksheets to take [default: the first]
    #[arg(long, value_name = "ID")]
    set: Option<String>,
    /// Replace the TOML file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let beside = || PathBuf::from(args.file.file_name().unwrap_or_default()).with_extension("toml");
    let out = args.out.unwrap_or_else(beside);
    let world = World::new(Disk);
    let bytes = world.read(&args.file, limits::WORKBOOK_BYTES);
    let bytes = bytes.map_err(Error::file("read", &args.file))?;
    let check = |toml: &str| {
        let compiled = compile::text("imported.toml", toml)?;
        Ok((Arc::clone(compiled.set()), compiled.remarks().to_vec()))
    };
    let imported = import::run(&args.file, &bytes, args.set.as_deref(), &check)?;
    write_file(&out, imported.toml.as_bytes(), args.force, &world.inputs())?;
    console.diagnostics(&imported.warnings);
    if let (None, [first, others @ ..]) = (&args.set, &imported.sets[..])
        && !others.is_empty()
    {
        console.status(&format!(
            "Took the set {}. To take another, add --set with {}.",
            quoted(first),
            list(others.iter().map(|id| quoted(id)), "or")
        ));
    }
    let left_out = match imported.skipped {
        0 => String::new(),
        skipped => format!(", and left out {skipped}"),
    };
    console.status(&format!(
        "Imported {} into {}{left_out}",
        counted(imported.tiles, "tile"),
        out.display()
    ));
    Ok(())
}
