//! The studio's page on loopback, for a set on disk whose files it follows.
//!
//! `watch` notices a save, `state` is what scripts and the page are told of it, and `routes` and
//! `http` answer the browser.

mod http;
mod routes;
mod state;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::base::diagnostic::Severity;
use crate::base::error::{Error, Result};
use crate::disk::shelf::Folders;
use crate::studio::{Snapshot, Studio};
use http::Listener;
use routes::Router;
use state::Shared;
use watch::Watch;

/// Editors empty or rename a file on the way to saving it. A fault is shown only if the files
/// then stay as they are for this long.
const GRACE: Duration = Duration::from_millis(120);
/// How soon the watch follows the page to other files.
const GLANCE: Duration = Duration::from_millis(200);

pub struct Settings {
    /// `None` until the page starts one.
    pub set: Option<PathBuf>,
    pub theme: Option<String>,
    /// `None` takes the usual port, or any other if that is busy. 0 takes any.
    pub port: Option<u16>,
    /// Where the page may start sets. With `None` it changes nothing at all.
    pub folders: Option<Folders>,
}

pub enum Event<'a> {
    /// The page can be opened at this address. With the `key` after a `#`, it can change the set.
    Listening {
        address: &'a str,
        key: Option<&'a str>,
    },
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
pub fn run(Settings { set, theme, port, folders }: Settings, report: &dyn Fn(Event)) -> Result<()> {
    let listener = Listener::bind(port)?;
    let key = folders.is_some().then(new_key).transpose()?;
    let shared = Arc::new(Shared::new(Studio::new(folders.unwrap_or(Folders::Nowhere), theme)));
    let (mut watch, mut started) = (Watch::of(&[]), Instant::now());
    if let Some(set) = set {
        let first;
        (first, watch) = settled(&shared.studio, set);
        if let Some(error @ (Error::Usage(_) | Error::File { .. })) = first.failure {
            return Err(error);
        }
        shared.studio.show(first);
    }
    let address = listener.address();
    listener.answer_with(Router::new(Arc::clone(&shared), key.clone())?)?;
    report(Event::Listening { address: &address, key: key.as_deref() });
    let mut before = Arc::new(Snapshot::default());
    loop {
        let now = shared.studio.now();
        event(&before, &now, started.elapsed()).into_iter().for_each(report);
        let has_moved = || !watch.covers(&shared.studio.now().paths);
        let mut is_due = has_moved();
        while !is_due {
            is_due =
                watch.wait_for_change(Some(GLANCE)) || !watch.covers(&shared.studio.now().paths);
        }
        (before, started) = (now, Instant::now());
        shared.writing(|studio| {
            if let Some(set) = studio.now().entry.clone() {
                let next;
                (next, watch) = settled(studio, set);
                studio.show(next);
            }
        });
    }
}

/// Reads the set until the outcome belongs to its files as they now stand.
fn settled(studio: &Studio, set: PathBuf) -> (Snapshot, Watch) {
    let mut paths = studio.now().paths.clone();
    loop {
        // Stamped before reading, so that a save during the build is not missed.
        let mut watch = Watch::of(&paths);
        let snapshot = studio.read(&set);
        if snapshot.failure.is_none() {
            paths.clear();
        }
        paths.extend(snapshot.paths.iter().cloned());
        if watch.covers(&paths)
            && (snapshot.failure.is_none() || !watch.wait_for_change(Some(GRACE)))
        {
            return (snapshot, watch);
        }
    }
}

fn event<'a>(before: &Snapshot, now: &'a Snapshot, took: Duration) -> Option<Event<'a>> {
    if let Some(error) = &now.failure {
        return Some(Event::Failed(error));
    }
    let build = now.good.as_ref()?;
    let is_new = |&&tile: &&_| {
        before.good.as_ref().is_none_or(|old| old.tile_with(build.key(tile)).is_none())
    };
    Some(Event::Built {
        is_first: before.good.is_none(),
        changed_tiles: build.set().own_tiles.iter().filter(is_new).count(),
        warnings: now.diagnostics().iter().filter(|own| own.severity == Severity::Warning).count(),
        took,
    })
}

fn new_key() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|why| Error::Internal(format!("cannot make a key: {why}")))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

fn no_threads(why: impl std::fmt::Display) -> Error {
    Error::Usage(format!("cannot start threads: {why}. Close some programs, or try --jobs 1."))
}
