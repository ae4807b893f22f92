//! Where finished files go.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::base::error::Result;

/// Takes finished files, from any thread. Paths are relative to the set's output folder and use
/// `/`, such as `png/gate.png`.
pub trait Sink: Sync {
    fn put(&self, path: &str, bytes: Vec<u8>) -> Result<()>;

    /// A file that may be too large to hold whole.
    fn put_parts(&self, path: &str, parts: &mut dyn Iterator<Item = Vec<u8>>) -> Result<()> {
        let mut bytes = Vec::new();
        parts.for_each(|part| bytes.extend(part));
        self.put(path, bytes)
    }
}

/// Keeps files in memory.
#[derive(Default)]
pub struct MemorySink(Mutex<BTreeMap<String, Vec<u8>>>);

impl MemorySink {
    pub fn into_files(self) -> BTreeMap<String, Vec<u8>> {
        self.0.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Sink for MemorySink {
    fn put(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        let mut files = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        files.insert(path.to_owned(), bytes);
        Ok(())
    }
}
