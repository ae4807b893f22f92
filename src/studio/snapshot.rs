//! The open set at one moment: its text, its faults, and what can be shown of it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use crate::art::Region;
use crate::base::code::Code;
use crate::base::decode::decode;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::{Error, Result};
use crate::base::world::World;
use crate::compile::{Compiled, Entry, Request, compile};
use crate::model::{TileId, TileSet};
use crate::resolve::{Loader, Origin};
use crate::syntax::write::{Layout, OwnFile, Place};

#[derive(Default)]
pub struct Snapshot {
    /// One more than that of the snapshot before.
    pub version: u64,
    /// The set as it was named. `None` until one is open.
    pub entry: Option<PathBuf>,
    pub source: Option<Source>,
    /// Whether `entry` has ever been someone's own file, for which no bundled set may stand in.
    is_own: bool,
    pub failure: Option<Error>,
    /// The last build without errors.
    pub good: Option<Arc<Build>>,
    /// What the page shows: that, or a later build without the examples that no longer play.
    pub shown: Option<Arc<Build>>,
    /// Whether `shown` was built from `source`.
    pub is_current: bool,
    /// What was read or looked for.
    pub paths: Vec<PathBuf>,
}

/// The set's own file.
pub struct Source {
    pub origin: Origin,
    pub bytes: Vec<u8>,
    /// As diagnostics count it, with `\n` for every line end.
    pub text: String,
    layout: Layout,
}

impl Source {
    fn new(origin: Origin, bytes: Vec<u8>) -> Self {
        let file = decode("", &bytes).unwrap_or_else(|fault| fault.span.file);
        Self { origin, layout: Layout::of(&file.text), text: file.text.clone(), bytes }
    }

    pub fn revision(&self) -> String {
        revision(&self.bytes)
    }

    /// With its own line ends and byte-order mark, if it is UTF-8.
    pub fn as_saved(&self) -> &str {
        str::from_utf8(&self.bytes).ok().filter(|text| !text.contains('\0')).unwrap_or(&self.text)
    }

    pub fn file(&self) -> Option<OwnFile> {
        OwnFile::parse(self.as_saved())
    }

    /// The table and key of this file that a diagnostic is about.
    pub fn owner(&self, diagnostic: &Diagnostic) -> Option<(&Place, Option<&str>)> {
        let span = &diagnostic.span;
        self.layout.at(span.range.start).filter(|_| span.file.name == self.origin.name())
    }
}

pub fn revision(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

pub struct Build {
    pub compiled: Compiled,
    /// For each tile of the game, a name that changes exactly when its picture would.
    keys: Vec<String>,
    regions: Vec<Arc<OnceLock<Vec<Region>>>>,
}

impl Build {
    fn new(compiled: Compiled, previous: Option<&Self>) -> Self {
        let (painter, tiles) = (compiled.painter(), compiled.set().tiles.len());
        let key = |tile| format!("{:016x}", painter.fingerprint(TileId(tile)));
        let keys: Vec<String> = (0..tiles).map(key).collect();
        let known = previous.iter().flat_map(|build| build.keys.iter().zip(&build.regions));
        let known: std::collections::HashMap<_, _> = known.collect();
        let regions =
            keys.iter().map(|key| known.get(key).map_or_else(Arc::default, |&own| own.clone()));
        let regions = regions.collect();
        drop(painter);
        Self { regions, keys, compiled }
    }

    pub fn set(&self) -> &TileSet {
        self.compiled.set()
    }

    pub fn key(&self, tile: TileId) -> &str {
        &self.keys[tile.0]
    }

    pub fn tile_with(&self, key: &str) -> Option<TileId> {
        self.keys.iter().position(|own| own == key).map(TileId)
    }

    pub fn regions(&self, tile: TileId) -> &[Region] {
        let kept = &self.regions[tile.0];
        // Not `get_or_init`, for the painter's reason. These outlast the painter.
        if kept.get().is_none() {
            let _ = kept.set(self.compiled.painter().regions(tile).to_vec());
        }
        kept.get().map_or(&[], Vec::as_slice)
    }
}

impl Snapshot {
    /// With no set open.
    pub fn after(previous: &Self) -> Self {
        Self { version: previous.version + 1, ..Self::default() }
    }

    /// With `instead`, it is the set as it would be if its file held that.
    pub fn read(
        world: &World,
        entry: &Path,
        instead: Option<Vec<u8>>,
        theme: Option<&str>,
        previous: &Self,
    ) -> Self {
        let is_same_set = previous.entry.as_deref() == Some(entry);
        let mut snapshot = Self {
            entry: Some(entry.into()),
            good: previous.good.clone().filter(|_| is_same_set),
            shown: previous.shown.clone().filter(|_| is_same_set),
            ..Self::after(previous)
        };
        let was_own = is_same_set && previous.is_own;
        let origin = match Origin::named(world, entry) {
            Ok(Origin::Bundled(_)) if was_own => Origin::named(world, &Path::new(".").join(entry)),
            found => found,
        };
        snapshot.is_own = was_own || matches!(origin, Ok(Origin::File(_)));
        let source = origin.map_err(Error::from).and_then(|origin| {
            let read = || Loader::new(world, &origin).set_file(&origin);
            let bytes =
                instead.map_or_else(read, Ok).map_err(Error::file("read", origin.name()))?;
            Ok(Source::new(origin, bytes))
        });
        match source {
            Ok(source) => snapshot.build(world, source, theme),
            Err(error) => snapshot.failure = Some(error),
        }
        snapshot.paths = world.paths();
        snapshot
    }

    fn build(&mut self, world: &World, source: Source, theme: Option<&str>) {
        let request = Request { theme: theme.map(String::from), ..Default::default() };
        let previous = self.shown.clone();
        let build = |bytes: &[u8]| {
            let entry = match &source.origin {
                Origin::Bundled(id) => Entry::Bundled(id),
                Origin::File(path) => Entry::Bytes(path, bytes),
            };
            let compiled =
                compile(world, entry, &request, previous.as_ref().map(|own| &own.compiled));
            compiled.map(|compiled| Arc::new(Build::new(compiled, previous.as_deref())))
        };
        let current = match build(&source.bytes) {
            Ok(good) => Some(self.good.insert(good).clone()),
            Err(error) => {
                self.failure = Some(error);
                self.without_wrong_examples(&source).and_then(|text| build(text.as_bytes()).ok())
            }
        };
        self.is_current = current.is_some();
        self.shown = current.or(previous);
        self.source = Some(source);
    }

    /// A changed tile or rule often spoils an example, which must not stop the work. `None` if
    /// anything else is wrong.
    fn without_wrong_examples(&self, source: &Source) -> Option<String> {
        let mut wrong = Vec::new();
        for error in self.errors() {
            let (place, _) = source.owner(error).filter(|(place, _)| place.table == "example")?;
            wrong.push((
                std::cmp::Reverse(place.index),
                error.code == Code::WrongExpectation,
                place,
            ));
        }
        wrong.sort_by_key(|&(index, only_score, _)| (index, only_score));
        wrong.dedup_by_key(|(index, ..)| *index);
        let mut file = source.file().filter(|_| !wrong.is_empty())?;
        for (_, only_score, place) in wrong {
            if only_score { file.set(place, "expect", None) } else { file.remove(place) }
        }
        Some(file.bare_text())
    }

    /// As `check` would give them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match (&self.failure, &self.good) {
            (Some(Error::Set(diagnostics)), _) => diagnostics,
            (None, Some(build)) => build.compiled.remarks(),
            _ => &[],
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(|found| found.severity == Severity::Error)
    }

    pub(super) fn file(&self) -> Result<OwnFile> {
        self.source.as_ref().and_then(Source::file).ok_or_else(mistaken)
    }

    pub(super) fn shown(&self) -> Result<&Build> {
        self.shown.as_deref().ok_or_else(mistaken)
    }

    /// The set as it now is, but perhaps for some examples.
    pub(super) fn current(&self) -> Result<&Build> {
        self.shown.as_deref().filter(|_| self.is_current).ok_or_else(mistaken)
    }

    /// The set as it now is, whole.
    pub(super) fn whole(&self) -> Result<&Build> {
        self.good.as_deref().filter(|_| self.failure.is_none()).ok_or_else(mistaken)
    }
}

pub fn mistaken() -> Error {
    Error::Usage("the set has a mistake. Mend that first, or undo it.".into())
}
