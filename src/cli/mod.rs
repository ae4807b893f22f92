//! Arguments, files, progress and exit status. Nothing below this module prints.

mod build;
mod check;
mod choices;
mod completions;
mod console;
mod explain;
mod export;
mod import;
mod list;
mod new;
mod output;
mod print;
mod render;
mod report;
mod rules;
mod schema;
mod score;
mod serve;
mod sets;
mod simulate;
mod studio;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::error::{Error, Result};
use console::Console;
use output::OutputArgs;

const EXAMPLES: &str = "\
Examples:
  bastide studio                Make an expansion in your browser
  bastide new my-expansion      Start one to edit as text
  bastide build my-expansion    Make its pictures and PDFs in out/my-expansion
  bastide build                 Make every bundled set

SET is a TOML file, a folder that holds one set, or a name from `bastide list sets`.";

/// Check, draw and print Carcassonne fan expansions described in TOML
#[derive(Parser)]
#[command(name = "bastide", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use at most this many threads. The output stays the same
    #[arg(long, short, global = true, value_name = "N", help_heading = "General options")]
    jobs: Option<NonZeroU16>,
    /// Print only errors and what was asked for
    #[arg(long, short, global = true, help_heading = "General options")]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Studio(studio::Args),
    New(new::Args),
    Serve(serve::Args),
    Build(build::Args),
    Check(check::Args),
    Render(render::Args),
    Print(print::Args),
    Rules(rules::Args),
    Score(score::Args),
    Simulate(simulate::Args),
    Export(export::Args),
    Import(import::Args),
    Explain(explain::Args),
    List(list::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

/// Runs the `bastide` program on this process's arguments.
pub fn run_command_line() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.quiet);
    let outcome = in_thread_pool(cli.jobs, || run(cli.command, &console));
    match outcome.and_then(|()| console.finish()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Set(diagnostics)) => {
            console.diagnostics(&diagnostics);
            ExitCode::from(1)
        }
        Err(error) => {
            console.error(&error.to_string());
            ExitCode::from(2)
        }
    }
}

fn in_thread_pool(
    jobs: Option<NonZeroU16>,
    work: impl FnOnce() -> Result<()> + Send,
) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = jobs.map_or(cores, |jobs| cores.min(jobs.get().into()));
    // Reading a user's SVG or template recurses; give it the stack that a main thread has.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    pool.map_err(|why| Error::Usage(format!("cannot start threads: {why}. Try --jobs 1.")))?
        .install(work)
}

fn run(command: Command, console: &Console) -> Result<()> {
    match command {
        Command::Studio(args) => studio::run(args, console),
        Command::New(args) => new::run(args, console),
        Command::Serve(args) => serve::run(args, console),
        Command::Build(args) => build::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Render(args) => render::run(args, console),
        Command::Print(args) => print::run(args, console),
        Command::Rules(args) => rules::run(args, console),
        Command::Score(args) => score::run(args, console),
        Command::Simulate(args) => simulate::run(args, console),
        Command::Export(args) => export::run(args, console),
        Command::Import(args) => import::run(args, console),
        Command::Explain(args) => explain::run(args, console),
        Command::List(args) => list::run(args, console),
        Command::Schema(args) => schema::run(args, console),
        Command::Completions(args) => completions::run(args, console),
    }
}
