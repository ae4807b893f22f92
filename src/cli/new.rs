//! `bastide new`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::Console;
use crate::base::embedded::{BUNDLED_SETS, TEMPLATES, TILESETS};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::resolve::ids;
use crate::syntax::{self, write};

const SCHEMA_FILE: &str = "bastide.schema.json";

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
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.exists() && !is_empty {
        return Err(Error::Usage(format!(
            "{} already exists, and is left as it is. Choose another name.",
            folder.display()
        )));
    }
    let files = files(&id, args.from.as_deref(), &in_a_command(folder));
    write_all(folder, &files)?;
    let (set, toml) = (in_a_command(folder), folder.join(format!("{id}.toml")));
    console.status(&format!(
        "Made {}. Open it in a text editor, and then:\n  bastide serve {set}    to see it change \
         as you save\n  bastide build {set}    to make its pictures and PDFs",
        toml.display()
    ));
    Ok(())
}

fn in_a_command(folder: &Path) -> String {
    let path = folder.display().to_string().replace(char::is_control, " ");
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c));
    if is_plain { path } else { format!("\"{path}\"") }
}

/// The names and contents of a new set's files.
fn files(id: &str, from: Option<&str>, folder: &str) -> Vec<(String, Vec<u8>)> {
    let original = from.unwrap_or("starter");
    let embedded = if from.is_some() { &TILESETS } else { &TEMPLATES };
    let mut files =
        vec![(SCHEMA_FILE.to_owned(), format!("{:#}\n", syntax::schema()).into_bytes())];
    for file in embedded.get_dir(original).into_iter().flat_map(|dir| dir.files()) {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        files.push(if name == format!("{original}.toml") {
            let text = file.contents_utf8().unwrap_or_default().replace("FOLDER", folder);
            let new_id = match original {
                "base" => {
                    write::commented(original, "so it takes the place of the bundled base game")
                }
                _ => id.into(),
            };
            let text = write::with_value(&text, &["set", "id"], new_id).unwrap_or(text);
            let text = format!("#:schema ./{SCHEMA_FILE}\n{text}");
            (format!("{id}.toml"), text.into_bytes())
        } else {
            (name.into_owned(), file.contents().to_vec())
        });
    }
    files
}

/// Writes all the files or none, and replaces nothing.
fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<()> {
    fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let mut file = File::create_new(&path).map_err(Error::file("create", &path))?;
        made.push(path.clone());
        file.write_all(bytes).map_err(Error::file("write", path))
    });
    if outcome.is_err() {
        // The first failure is the one to report.
        made.iter().for_each(|path| drop(fs::remove_file(path)));
    }
    outcome
}
