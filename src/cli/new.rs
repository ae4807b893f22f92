//! `bastide new`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::Console;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::disk::shelf::{create_all, is_empty};
use crate::edit::starter;
use crate::resolve::ids;

const EXAMPLES: &str = "\
Examples:
  bastide new my-expansion                     A small expansion, with comments
  bastide new my-royals --from royal-family    A copy of a bundled set, to change";

/// Start an expansion in a new folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to make. Its name becomes the set's id
    name: PathBuf,
    /// Copy this bundled set instead of the starter
    #[arg(long, value_name = "SET", value_parser = PossibleValuesParser::new(BUNDLED_SETS))]
    from: Option<String>,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let is_toml = args.name.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    let folder = &if is_toml { args.name.with_extension("") } else { args.name };
    let id = folder.file_name().unwrap_or_default().to_string_lossy();
    if let Some(flaw) = ids::flaw(&id) {
        let name = quoted(&folder.to_string_lossy());
        return Err(Error::Usage(format!(
            "{name} cannot name a set: {flaw}. Use a name such as my-expansion."
        )));
    }
    if folder.exists() && !is_empty(folder) {
        return Err(Error::Usage(format!(
            "{} already exists, and is left as it is. Choose another name.",
            folder.display()
        )));
    }
    let files = starter::copy(&id, None, args.from.as_deref(), &in_a_command(folder));
    create_all(folder, &files)?;
    let (set, toml) = (in_a_command(folder), folder.join(format!("{id}.toml")));
    console.status(&format!(
        "Made {}. Next:\n  bastide studio {set}   to change it in your browser\n  bastide serve {set}    to \
         see it change as you edit the file\n  bastide build {set}    to make its pictures and PDFs",
        toml.display()
    ));
    Ok(())
}

fn in_a_command(folder: &Path) -> String {
    let path = folder.display().to_string().replace(char::is_control, " ");
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { path } else { format!("\"{path}\"") }
}
