//! `bastide explain`.

use super::Console;
use super::list::{bold, columns};
use crate::base::code::Code;
use crate::base::error::{Error, Result};
use crate::base::wording::{nearest, quoted};

const EXAMPLES: &str = "\
Examples:
  bastide explain edge-mismatch    The cause, with a wrong and a right example
  bastide explain                  Every code";

/// Say what an error or a warning means
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The code in square brackets after "error", "warning" or "note"
    code: Option<String>,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let Some(written) = args.code else {
        let row = |code: &Code| (code.name(), code.page().lines().next().unwrap_or_default());
        console.result(&columns(Code::ALL.iter().map(row)));
        return Ok(());
    };
    let code =
        written.rsplit('[').next().unwrap_or_default().trim_end_matches([']', ':']).to_lowercase();
    let page = Code::named(&code).map(Code::page).ok_or_else(|| {
        let meant = nearest(&code, Code::names())
            .map(|meant| format!("Did you mean `{meant}`? "))
            .unwrap_or_default();
        Error::Usage(format!(
            "there is no code {}. {meant}`bastide explain` lists them all.",
            quoted(&code)
        ))
    })?;
    console.result(&format!("{}: {}", bold(&code), for_terminal(page)));
    Ok(())
}

/// Headings become bold, and fenced examples indented.
fn for_terminal(markdown: &str) -> String {
    let mut is_fenced = false;
    let lines = markdown.lines().filter_map(|line| {
        if let Some(fence) = line.strip_prefix("```") {
            is_fenced = !is_fenced;
            return fence.split_once("file=").map(|(_, name)| format!("  In {name}:\n"));
        }
        Some(match line.strip_prefix("## ") {
            _ if is_fenced => format!("    {line}").trim_end().to_owned(),
            Some(heading) => bold(heading),
            None => line.to_owned(),
        })
    });
    lines.collect::<Vec<_>>().join("\n")
}
