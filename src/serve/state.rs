//! What the page is told, and the place where requests wait for the next version of it.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde_json::json;

use super::describe;
use super::http::Reply;
use super::preview::Preview;
use crate::base::error::Error;

/// Shorter than any browser's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub struct State {
    version: u64,
    /// The last good build.
    pub preview: Option<Arc<Preview>>,
    pub document: Reply,
}

impl State {
    pub fn new(version: u64, preview: Option<Arc<Preview>>, failure: Option<&Error>) -> Self {
        let (diagnostics, error) = match failure {
            None => (preview.as_ref().map_or(&[][..], |preview| preview.compiled.remarks()), None),
            Some(Error::Set(diagnostics)) => (&diagnostics[..], None),
            Some(other) => (&[][..], Some(other.to_string())),
        };
        let document = Reply::json(&json!({
            "version": version,
            "ok": failure.is_none(),
            "diagnostics": diagnostics.iter().map(describe::diagnostic).collect::<Vec<_>>(),
            "error": error,
            "build": preview.as_deref().map(describe::preview),
        }));
        Self { version, preview, document }
    }
}

pub struct Latest {
    state: Mutex<Arc<State>>,
    changed: Condvar,
}

impl Latest {
    pub fn new(state: State) -> Self {
        Self { state: Mutex::new(Arc::new(state)), changed: Condvar::new() }
    }

    pub fn publish(&self, state: State) {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(state);
        self.changed.notify_all();
    }

    /// The state, after waiting a while for one whose version is not `known`.
    pub fn get(&self, known: Option<u64>) -> Arc<State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let is_known = |state: &mut Arc<State>| Some(state.version) == known;
        let waited = self.changed.wait_timeout_while(state, LONGEST_WAIT, is_known);
        Arc::clone(&waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}
