//! Notices saves by polling, which works alike on every system, disk and network share.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use xxhash_rust::xxh3::xxh3_64;

use crate::base::limits;
use crate::base::world::{Found, Store};
use crate::disk::Disk;

const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// Many files, or a slow disk, lengthen the pause to this many times a round of polling.
const PAUSE_PER_WORK: u32 = 50;
/// Some disks keep times to two seconds, so a second save that soon may leave the stamp as it was.
const COARSEST_CLOCK: Duration = Duration::from_millis(2100);

#[derive(Debug, PartialEq)]
enum Stamp {
    Missing,
    File {
        length: u64,
        modified: Option<SystemTime>,
        created: Option<SystemTime>,
    },
    /// The TOML files in it, which decide what set it holds.
    Folder(Vec<PathBuf>),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Err(_) => Self::Missing,
            Ok(metadata) if metadata.is_dir() => {
                let entries = fs::read_dir(path).into_iter().flatten().flatten();
                let paths = entries.take(limits::ENTRIES).map(|entry| entry.path());
                let mut sets: Vec<_> = paths.filter(|path| has_extension(path, "toml")).collect();
                sets.sort();
                Self::Folder(sets)
            }
            Ok(metadata) => Self::File {
                length: metadata.len(),
                modified: metadata.modified().ok(),
                created: metadata.created().ok(),
            },
        }
    }

    fn is_fresh(&self) -> bool {
        let Self::File { modified: Some(modified), .. } = self else { return false };
        modified.elapsed().ok().is_none_or(|age| age < COARSEST_CLOCK)
    }
}

/// Files as they stood at one moment.
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
    /// Hashes of the files too fresh for their stamps to be trusted. They are compared only once,
    /// since on Windows an open file can make an editor's save fail.
    fresh: Vec<(PathBuf, Option<u64>)>,
    taken: Instant,
}

impl Watch {
    pub fn of(paths: &[PathBuf]) -> Self {
        let stamps: BTreeMap<_, _> = paths.iter().map(|p| (p.clone(), Stamp::of(p))).collect();
        let fresh = stamps.iter().filter(|(_, stamp)| stamp.is_fresh());
        let fresh = fresh.map(|(path, _)| (path.clone(), content_hash(path))).collect();
        Self { stamps, fresh, taken: Instant::now() }
    }

    pub fn covers(&self, paths: &[PathBuf]) -> bool {
        paths.iter().all(|path| self.stamps.contains_key(path))
    }

    /// Whether a file changed before `patience` ran out.
    pub fn wait_for_change(&mut self, patience: Option<Duration>) -> bool {
        let started = Instant::now();
        loop {
            let round = Instant::now();
            if self.has_changed() {
                return true;
            } else if patience.is_some_and(|patience| started.elapsed() >= patience) {
                return false;
            }
            let pause = round.elapsed() * PAUSE_PER_WORK;
            std::thread::sleep(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }

    fn has_changed(&mut self) -> bool {
        self.stamps.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
            || (self.taken.elapsed() > COARSEST_CLOCK
                && self.fresh.drain(..).any(|(path, hash)| content_hash(&path) != hash))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn content_hash(path: &Path) -> Option<u64> {
    let is_file = matches!(Disk.look(path), Ok(Found::File { .. }));
    Some(xxh3_64(&is_file.then(|| Disk.read(path, limits::FONT_BYTES).ok())??))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_save_within_the_disks_clock_tick_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("set.toml");
        fs::write(&path, "count = 1").unwrap();
        let modified = fs::metadata(&path).unwrap().modified().unwrap();
        let mut watch = Watch::of(std::slice::from_ref(&path));
        fs::write(&path, "count = 2").unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(modified).unwrap();
        assert!(watch.wait_for_change(Some(COARSEST_CLOCK * 2)));
    }
}
