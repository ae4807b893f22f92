//! Remembers recent layouts. `check` and painting both need them, and a live preview needs the
//! same ones again after every save.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use super::layout::{Brief, Layout};

/// Each takes about 55 kB.
const MOST_KEPT: usize = 1200;

static KEPT: LazyLock<Mutex<HashMap<String, Arc<Layout>>>> = LazyLock::new(Mutex::default);

pub fn of(brief: &Brief) -> Arc<Layout> {
    let key = format!("{brief:?}");
    let kept = || KEPT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if let Some(layout) = kept().get(&key) {
        return Arc::clone(layout);
    }
    let layout = Arc::new(Layout::new(brief));
    let mut kept = kept();
    if kept.len() >= MOST_KEPT {
        kept.clear();
    }
    kept.insert(key, Arc::clone(&layout));
    layout
}
