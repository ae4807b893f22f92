//! The live preview: a loopback web server that follows a set's files and answers from memory.
//!
//! `watch` notices a save, `preview` holds one good build, `state` is what the page is told, and
//! `routes` and `http` answer the browser.

mod composer;
mod describe;
mod draft;
mod http;
mod preview;
mod routes;
mod state;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::base::error::{Error, Result};
use crate::base::world::World;
use crate::compile::{Entry, Request, compile};
use crate::disk::Disk;
use http::Listener;
use preview::Preview;
use routes::Router;
use state::{Latest, State};
use watch::Watch;

/// Editors empty or rename a file on the way to saving it. A fault is shown only if the files
/// then stay as they are for this long.
const GRACE: Duration = Duration::from_millis(120);
/// Reading a user's SVG or template recurses.
const STACK_BYTES: usize = 8 << 20;

pub struct Settings {
    pub set: PathBuf,
    pub theme: Option<String>,
    /// `None` takes the usual port, or any other if that is busy. 0 takes any.
    pub port: Option<u16>,
}

pub enum Event<'a> {
    /// The page can be opened at this address.
    Listening(&'a str),
    Built {
        is_first: bool,
        changed_tiles: usize,
        warnings: usize,
        took: Duration,
    },
    Failed(&'a Error),
}

/// Serves until the process is stopped. Fails only at the start: when the port is taken, or there
/// is no such set or theme.
pub fn run(settings: &Settings, report: &dyn Fn(Event)) -> Result<()> {
    let listener = Listener::bind(settings.port)?;
    let mut rebuilder = Rebuilder { settings, files: Vec::new(), preview: None, version: 0 };
    let mut attempt = rebuilder.attempt();
    if let Err(error @ (Error::Usage(_) | Error::File { .. })) = attempt.outcome {
        return Err(error);
    }
    let latest = Arc::new(Latest::new(rebuilder.accept(&attempt.outcome)));
    let (address, router) = (listener.address(), Router::new(Arc::clone(&latest))?);
    listener.answer_with(move |request| router.answer(request))?;
    report(Event::Listening(&address));
    report(attempt.event(true));
    loop {
        attempt.watch.wait_for_change(None);
        attempt = rebuilder.attempt();
        let is_first = rebuilder.preview.is_none();
        latest.publish(rebuilder.accept(&attempt.outcome));
        report(attempt.event(is_first));
    }
}

/// A build, good or not, and the files as they were when it began.
struct Attempt {
    outcome: Result<Arc<Preview>>,
    watch: Watch,
    took: Duration,
}

impl Attempt {
    fn event(&self, is_first: bool) -> Event<'_> {
        match &self.outcome {
            Ok(preview) => Event::Built {
                is_first,
                changed_tiles: preview.changed_tiles,
                warnings: preview.warnings(),
                took: self.took,
            },
            Err(error) => Event::Failed(error),
        }
    }
}

struct Rebuilder<'a> {
    settings: &'a Settings,
    /// What the last build read or looked for.
    files: Vec<PathBuf>,
    /// The last good build.
    preview: Option<Arc<Preview>>,
    version: u64,
}

impl Rebuilder<'_> {
    /// Builds until the outcome belongs to the files as they now stand.
    fn attempt(&mut self) -> Attempt {
        let started = Instant::now();
        loop {
            // Stamped before reading, so that a save during the build is not missed.
            let mut watch = Watch::of(&self.files);
            let (world, entry) = (World::new(Disk), Entry::Named(&self.settings.set));
            let request = Request { theme: self.settings.theme.clone(), ..Default::default() };
            let previous = self.preview.as_deref();
            let compiled =
                compile(&world, entry, &request, previous.map(|preview| &preview.compiled));
            let mut files = world.paths();
            if compiled.is_err() {
                files.append(&mut self.files);
            }
            files.sort();
            files.dedup();
            self.files = files;
            if !watch.covers(&self.files) {
                continue;
            }
            let outcome = compiled.map(|compiled| Arc::new(Preview::new(compiled, previous)));
            let took = started.elapsed();
            if outcome.is_ok() || !watch.wait_for_change(Some(GRACE)) {
                return Attempt { outcome, watch, took };
            }
        }
    }

    fn accept(&mut self, outcome: &Result<Arc<Preview>>) -> State {
        self.version += 1;
        if let Ok(preview) = outcome {
            self.preview = Some(Arc::clone(preview));
        }
        State::new(self.version, self.preview.clone(), outcome.as_ref().err())
    }
}

fn no_threads(why: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot start threads: {why}. Close some programs, or try --jobs 1."))
}
