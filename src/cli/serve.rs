//! `bastide serve`.

use std::path::PathBuf;

use super::Console;
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::disk::shelf::Folders;
use crate::serve::{self, Event, Settings};

const EXAMPLES: &str = "\
Examples:
  bastide serve my-expansion --open
  bastide serve base --theme contrast --port 8080";

/// Show a set in your browser, and update it whenever you save
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A TOML file, a folder that holds one set, or a bundled name
    set: PathBuf,
    #[command(flatten)]
    page: PageFlags,
}

#[derive(clap::Args)]
pub struct PageFlags {
    /// Open the page in your browser
    #[arg(long)]
    pub open: bool,
    /// The port on 127.0.0.1; 0 takes a free one [default: 8045, or a free one if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// storybook, watercolour, classic, line, contrast, or a theme file [default: the set's own]
    #[arg(long, value_name = "NAME")]
    theme: Option<String>,
}

pub fn run(Args { set, page }: Args, console: &Console) -> Result<()> {
    page.serve(Some(set), None, console)
}

impl PageFlags {
    pub fn serve(
        self,
        set: Option<PathBuf>,
        folders: Option<Folders>,
        console: &Console,
    ) -> Result<()> {
        let Self { open, port, theme } = self;
        serve::run(Settings { set, theme, port, folders }, &|event| tell(event, open, console))
    }
}

fn tell(event: Event, opens_browser: bool, console: &Console) {
    match event {
        Event::Listening { address, key } => {
            console.result(&format!("Preview at {address}"));
            let address = key.map_or(address.into(), |key| format!("{address}#key={key}"));
            if key.is_some() {
                console.result(&format!("Edit at {address}"));
            }
            console.status("The page follows the set's files. Press Ctrl+C to stop.");
            if opens_browser && let Err(why) = open::that_detached(&address) {
                console.warning(&format!("cannot start a browser: {why}. Open {address} in one."));
            }
        }
        Event::Built { is_first, changed_tiles, warnings, took } => {
            let what = match (is_first, changed_tiles) {
                (true, tiles) => format!("Built {}", counted(tiles, "tile")),
                (false, 0) => "Updated the set".to_owned(),
                (false, tiles) => format!("Updated {}", counted(tiles, "tile")),
            };
            let remarks = match warnings {
                0 => String::new(),
                _ => format!(", with {} on the page", counted(warnings, "warning")),
            };
            console.status(&format!("{what} in {} ms{remarks}", took.as_millis()));
        }
        Event::Failed(error) => {
            match error {
                Error::Set(diagnostics) => console.diagnostics(diagnostics),
                other => console.error(&other.to_string()),
            }
            console.status("Not updated: correct the set and save again");
        }
    }
}
