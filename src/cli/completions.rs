//! `bastide completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Console};
use crate::base::error::Result;

const EXAMPLES: &str = "\
Examples:
  bastide completions powershell >> $PROFILE
  bastide completions bash > ~/.local/share/bash-completion/completions/bastide
  bastide completions zsh > ~/.zfunc/_bastide
  bastide completions fish > ~/.config/fish/completions/bastide.fish";

/// Print a script that makes the Tab key complete commands and flags
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your shell
    shell: Shell,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "bastide", &mut script);
    console.result(&String::from_utf8_lossy(&script));
    Ok(())
}
