//! The only way to a file. It remembers every path that was read or looked for, so that the files
//! to protect from output and the files to watch are one list.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    File {
        bytes: u64,
    },
    Folder,
    /// A pipe or a device. Opening one could wait for ever.
    Other,
}

/// Where a [`World`] keeps its files.
pub trait Store: Send + Sync {
    fn look(&self, path: &Path) -> io::Result<Found>;
    /// A file's first `most` bytes.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;
    /// At most `most` of the names in a folder, in any order.
    fn names_in(&self, folder: &Path, most: usize) -> Vec<String>;
    /// The one path that all the ways to an existing file or folder share.
    fn real_path(&self, path: &Path) -> Option<PathBuf>;
}

/// Names, with `/` between folders, and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// Where sets that are being edited are kept.
pub trait Shelf: Send + Sync {
    fn world(&self) -> World;

    /// Writes a file whole or not at all. Only with `replaces` may it exist already.
    fn write(&self, path: &Path, bytes: &[u8], replaces: bool) -> super::error::Result<()>;

    /// Stores a new set's files, replacing nothing that is kept, and gives their folder.
    fn create(&self, id: &str, files: &Files) -> super::error::Result<PathBuf>;
}

pub struct World {
    store: Box<dyn Store>,
    noted: Mutex<BTreeSet<PathBuf>>,
    /// By the digest of their bytes.
    shared: Mutex<BTreeMap<u128, Weak<[u8]>>>,
}

impl World {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Box::new(store), noted: Mutex::default(), shared: Mutex::default() }
    }

    /// A world with no files, in which only the bundled sets can be found.
    pub fn empty() -> Self {
        Self::new(Memory::default())
    }

    pub fn look(&self, path: &Path) -> io::Result<Found> {
        self.note(path);
        self.store.look(path)
    }

    /// Reads at most one byte more than `most`, so that a caller can tell when a file is too large.
    pub fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.note(path);
        self.store.read(path, most + 1)
    }

    /// Like [`Self::read`], but equal bytes are held once, however many ask for them.
    pub fn read_shared(&self, path: &Path, most: u64) -> io::Result<Arc<[u8]>> {
        let bytes = self.read(path, most)?;
        let digest = xxhash_rust::xxh3::xxh3_128(&bytes);
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = shared.get(&digest).and_then(Weak::upgrade).unwrap_or_else(|| bytes.into());
        shared.retain(|_, held| held.strong_count() > 0);
        shared.insert(digest, Arc::downgrade(&bytes));
        Ok(bytes)
    }

    /// In alphabetical order.
    pub fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = or_here(folder);
        self.note(folder);
        let mut names = self.store.names_in(folder, super::limits::ENTRIES);
        names.sort();
        names
    }

    pub fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.store.real_path(or_here(path))
    }

    /// Whether something exists at `path`, and is in `folder` once every link has been followed.
    pub fn is_inside(&self, path: &Path, folder: &Path) -> bool {
        let both = self.real_path(path).zip(self.real_path(folder));
        both.is_some_and(|(path, folder)| path.starts_with(folder))
    }

    /// Counts a path as an input, without reading it.
    pub fn note(&self, path: &Path) {
        self.noted().insert(path.to_owned());
    }

    /// Every path that was read or looked for, as it was asked for.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.noted().iter().cloned().collect()
    }

    /// Those of the paths that exist.
    pub fn inputs(&self) -> Inputs {
        Inputs(self.paths().iter().filter_map(|path| self.real_path(path)).collect())
    }

    fn noted(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.noted.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

/// The real paths of the files that no output may replace or remove.
#[derive(Clone, Debug, Default)]
pub struct Inputs(BTreeSet<PathBuf>);

impl Inputs {
    pub fn contains(&self, real_path: &Path) -> bool {
        self.0.contains(real_path)
    }

    pub fn and(mut self, others: &Self) -> Self {
        self.0.extend(others.0.iter().cloned());
        self
    }
}

/// Files in memory, for where there is no disk. A folder exists if a file is in it.
#[derive(Clone, Default)]
pub struct Memory(BTreeMap<PathBuf, Arc<[u8]>>);

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for Memory {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let mut memory = Self::default();
        files.into_iter().for_each(|(path, bytes)| memory.insert(path.as_ref(), &bytes.into()));
        memory
    }
}

/// From the root, with no `.` or `..`.
fn rooted(path: &Path) -> PathBuf {
    let mut rooted = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => rooted.push(name),
            Component::ParentDir => drop(rooted.pop()),
            _ => {}
        }
    }
    rooted
}

impl Memory {
    pub fn insert(&mut self, path: &Path, bytes: &[u8]) {
        self.0.insert(rooted(path), bytes.into());
    }

    /// The paths of the files in a folder, at any depth, from that folder.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = rooted(folder);
        self.0.range(folder.clone()..).map_while(move |(path, _)| path.strip_prefix(&folder).ok())
    }
}

impl Store for Memory {
    fn look(&self, path: &Path) -> io::Result<Found> {
        match self.0.get(&rooted(path)) {
            Some(bytes) => Ok(Found::File { bytes: bytes.len() as u64 }),
            None if self.under(path).next().is_some() => Ok(Found::Folder),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&rooted(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec())
    }

    fn names_in(&self, folder: &Path, most: usize) -> Vec<String> {
        let names = self.under(folder).filter_map(|path| path.iter().next()?.to_str());
        BTreeSet::from_iter(names).into_iter().take(most).map(String::from).collect()
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.look(path).ok().map(|_| rooted(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_in_memory_has_folders_and_remembers_what_was_asked_for() {
        let files = [("set/a.toml", "abc"), ("set/art/b.png", ""), ("set-2/c.toml", "")];
        let world = World::new(Memory::from_iter(files));
        assert_eq!(world.read("set/art/../a.toml".as_ref(), 1).unwrap(), b"ab");
        assert_eq!(world.names_in("set".as_ref()), ["a.toml", "art"]);
        assert!(world.look("set/gone.png".as_ref()).is_err());
        assert!(!world.is_inside("set/../set-2/c.toml".as_ref(), "set".as_ref()));
        assert_eq!(world.paths(), ["set", "set/art/../a.toml", "set/gone.png"].map(Path::new));
        let is_input = |path: &str| world.inputs().contains(&rooted(path.as_ref()));
        assert_eq!(["set/a.toml", "set/art/b.png"].map(is_input), [true, false]);
    }
}
