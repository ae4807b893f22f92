//! `state.json`, and the place where requests wait for the next version of it.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use crate::base::error::Error;
use crate::model::TileId;
use crate::studio::{Build, Snapshot, Studio, with_source};

/// Shorter than any browser's patience.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub struct Shared {
    pub studio: Studio,
    writer: Mutex<()>,
    changed: Condvar,
}

impl Shared {
    pub fn new(studio: Studio) -> Self {
        Self { studio, writer: Mutex::new(()), changed: Condvar::new() }
    }

    /// Runs what may change the studio's state, one at a time.
    pub fn writing<T>(&self, change: impl FnOnce(&Studio) -> T) -> T {
        let _turn = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = change(&self.studio);
        self.changed.notify_all();
        outcome
    }

    /// The state, after waiting a while for one whose version is not `known`.
    pub fn state(&self, known: Option<u64>) -> Value {
        let turn = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let is_known = |_: &mut ()| Some(self.studio.now().version) == known;
        drop(self.changed.wait_timeout_while(turn, LONGEST_WAIT, is_known));
        state(&self.studio.now())
    }
}

fn state(now: &Snapshot) -> Value {
    let error = now.failure.as_ref().filter(|error| !matches!(error, Error::Set(_)));
    json!({
        "version": now.version,
        "ok": now.failure.is_none(),
        "diagnostics": now.diagnostics().iter().map(with_source).collect::<Value>(),
        "error": error.map(Error::to_string),
        "build": now.good.as_deref().map(build),
    })
}

fn build(build: &Build) -> Value {
    let (set, painter) = (build.set(), build.compiled.painter());
    let tile = |&id: &TileId| {
        json!({
            "id": set.tile_name(id),
            "count": set[id].count,
            "edges": set[id].edge_letters(),
            "picture": format!("/tiles/{}.svg", build.key(id)),
        })
    };
    let pdfs = build.compiled.press(&painter).parts().into_iter();
    json!({
        "id": set.info().id,
        "name": set.info().name,
        "tiles": set.own_tiles.iter().map(tile).collect::<Value>(),
        "pdfs": pdfs.map(|part| format!("/print/{}", part.file_name())).collect::<Value>(),
    })
}
