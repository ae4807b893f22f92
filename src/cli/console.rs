//! The terminal. Results go to standard output; diagnostics and progress to standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::report;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::{Error, Result};

/// Work shorter than this shows no progress, and longer work updates this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(300);
const CLEAR_LINE: &str = "\r\x1b[K";

pub struct Console {
    quiet: bool,
    /// When progress was last shown, and whether its line is still on the screen.
    progress: Mutex<(Instant, bool)>,
    write_failure: OnceLock<io::ErrorKind>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self {
            quiet,
            progress: Mutex::new((Instant::now(), false)),
            write_failure: OnceLock::new(),
        }
    }

    /// Prints what was asked for. ANSI colours are dropped for pipes and `NO_COLOR`.
    pub fn result(&self, text: &str) {
        self.clear_progress();
        if let Err(why) = writeln!(anstream::stdout(), "{}", text.trim_end()) {
            self.write_failure.get_or_init(|| why.kind());
        }
    }

    pub fn json(&self, document: &serde_json::Value) {
        self.result(&format!("{document:#}"));
    }

    /// Says what was done, unless `--quiet`.
    pub fn status(&self, text: &str) {
        if !self.quiet {
            self.result(text);
        }
    }

    pub fn error(&self, message: &str) {
        self.to_standard_error(&format!("\x1b[1;31merror\x1b[0m: {message}"));
    }

    pub fn warning(&self, message: &str) {
        if !self.quiet {
            self.to_standard_error(&format!("\x1b[1;33mwarning\x1b[0m: {message}"));
        }
    }

    /// Prints diagnostics; with `--quiet`, only errors.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let wanted = |d: &&Diagnostic| !self.quiet || d.severity == Severity::Error;
        let shown: Vec<Diagnostic> = diagnostics.iter().filter(wanted).cloned().collect();
        if !shown.is_empty() {
            self.to_standard_error(&report::for_terminal(&shown));
        }
    }

    /// With `--json`, turns a failure into the one document on standard output. The exit status
    /// stays what it would have been.
    pub fn json_on_failure<T>(&self, json: bool, outcome: Result<T>) -> Result<T> {
        match outcome {
            Err(Error::Set(diagnostics)) if json => {
                self.json(&serde_json::json!({ "diagnostics": report::as_json(&diagnostics) }));
                Err(Error::Set(Vec::new()))
            }
            Err(error) if json => {
                self.json(&serde_json::json!({ "diagnostics": [], "error": error.to_string() }));
                Err(error)
            }
            other => other,
        }
    }

    /// Shows how far long work has come, on a terminal only. Call it as often as you like.
    pub fn progress(&self, what: &str, done: usize, total: usize) {
        let Ok(mut state) = self.progress.try_lock() else { return };
        if !self.quiet && state.0.elapsed() >= PROGRESS_INTERVAL && io::stderr().is_terminal() {
            *state = (Instant::now(), true);
            let mut terminal = anstream::AutoStream::always(io::stderr());
            let _ = write!(terminal, "{CLEAR_LINE}{what}: {done} of {total}");
        }
    }

    /// Fails if a result could not be printed. A reader that has gone away is no failure.
    pub fn finish(&self) -> Result<()> {
        self.clear_progress();
        match self.write_failure.get() {
            None | Some(io::ErrorKind::BrokenPipe) => Ok(()),
            Some(&kind) => Err(Error::file("write", "standard output")(kind.into())),
        }
    }

    fn clear_progress(&self) {
        if let Ok(mut state) = self.progress.lock()
            && std::mem::take(&mut state.1)
        {
            let _ = write!(anstream::AutoStream::always(io::stderr()), "{CLEAR_LINE}");
        }
    }

    fn to_standard_error(&self, text: &str) {
        self.clear_progress();
        // If standard error is gone there is nowhere left to say so.
        let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }
}
