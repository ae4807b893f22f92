//! Compiles the sets that a command names, and prints their warnings.

use std::collections::BTreeSet;
use std::path::Path;

use super::Console;
use crate::base::diagnostic::Severity;
use crate::base::error::{Error, Result};
use crate::base::world::World;
use crate::compile::{Compiled, Entry, Request, compile};

impl Console {
    pub fn load(&self, world: &World, set: &Path, request: &Request) -> Result<Compiled> {
        self.compile(world, Entry::Named(set), request, None)
    }

    /// Sets that are to be written side by side. It reports the faults of all of them.
    pub fn load_all<'a>(
        &self,
        world: &World,
        entries: impl IntoIterator<Item = (Entry<'a>, &'a Request)>,
    ) -> Result<Vec<Compiled>> {
        let (mut sets, mut faults) = (Vec::new(), Vec::new());
        for (entry, request) in entries {
            match self.compile(world, entry, request, sets.last()) {
                Err(Error::Set(found)) => faults.extend(found),
                other => sets.push(other?),
            }
        }
        // A fault in the request's theme is met once for each set.
        faults.dedup_by(|a, b| a.as_json() == b.as_json());
        if !faults.is_empty() {
            return Err(Error::Set(faults));
        }
        let (mut ids, mut folders) = (sets.iter().map(|set| &set.set().info().id), BTreeSet::new());
        match ids.find(|id| !folders.insert(id.to_lowercase())) {
            Some(id) => Err(Error::Usage(format!(
                "two of the sets have the id `{id}`. Name each set once."
            ))),
            None => Ok(sets),
        }
    }

    /// Notes are left to `check`.
    fn compile(
        &self,
        world: &World,
        entry: Entry,
        request: &Request,
        previous: Option<&Compiled>,
    ) -> Result<Compiled> {
        let compiled = compile(world, entry, request, previous)?;
        let warnings = compiled.remarks().iter().filter(|remark| remark.severity != Severity::Note);
        self.diagnostics(&warnings.cloned().collect::<Vec<_>>());
        Ok(compiled)
    }
}
