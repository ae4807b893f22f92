//! Writes a set's output folder, all or nothing, and never at the cost of a user's file.
//!
//! Files are staged in a hidden folder and then renamed into place. A manifest records the hash
//! of each file written, so a later run can tell its own files from the user's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::base::world::Inputs;

const MANIFEST: &str = ".bastide-files";
const LOCK: &str = ".bastide-lock";
const STAGING: &str = ".bastide-staging";

/// Each path, with the hashes that bastide has written there. There are two only while a run is
/// moving files into place, so that a run cut short leaves none looking like the user's.
type Manifest = BTreeSet<(String, u64)>;

struct Staged {
    path: String,
    temporary: PathBuf,
    hash: u64,
}

pub struct Staging {
    folder: PathBuf,
    /// By lower-case path, since that is what collides on Windows and macOS.
    files: Mutex<BTreeMap<String, Staged>>,
    next_number: AtomicUsize,
    /// Folders made for this run, innermost first. They go again if it fails.
    created: Vec<PathBuf>,
    /// Files that the set itself reads. Not even `force` replaces them.
    inputs: Inputs,
    /// Held so that two runs on one folder take turns.
    lock: Option<fs::File>,
}

impl Staging {
    pub fn new(folder: &Path, inputs: Inputs) -> Result<Self> {
        let missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        let mut staging = Self {
            folder: folder.to_owned(),
            files: Mutex::default(),
            next_number: AtomicUsize::new(0),
            created: folder.ancestors().take_while(missing).map(Path::to_owned).collect(),
            inputs,
            lock: None,
        };
        fs::create_dir_all(folder).map_err(Error::file("create", folder))?;
        let mut options = fs::File::options();
        let lock = options.create(true).append(true).read(true).open(folder.join(LOCK));
        let lock = lock.map_err(Error::file("write in", folder))?;
        // Some network drives cannot lock. They are still fine for one run at a time.
        let _ = lock.lock();
        staging.lock = Some(lock);
        let _ = fs::remove_dir_all(folder.join(STAGING));
        fs::create_dir(folder.join(STAGING)).map_err(Error::file("write in", folder))?;
        Ok(staging)
    }

    fn is_input(&self, path: &str) -> bool {
        is_among(&self.folder.join(path), &self.inputs)
    }

    /// Moves the staged files into place, and removes this program's earlier files under
    /// `scopes` that were not made again. A scope is the start of a path, or `start*end`.
    /// Without `force`, a user's file in the way stops it.
    /// Returns how many files it removed.
    pub fn commit(self, scopes: &[&str], force: bool) -> Result<usize> {
        let files = std::mem::take(&mut *self.files.lock().unwrap_or_else(|p| p.into_inner()));
        let before = read_manifest(&self.folder);
        let mut changed = Vec::new();
        for file in files.values() {
            match self.hash_on_disk(&file.path)? {
                Some(hash) if hash == file.hash => {}
                Some(_) if self.is_input(&file.path) => {
                    return Err(Error::Usage(format!(
                        "{} would be replaced, but the set uses it, so nothing was written. Move it \
                         into the set's folder, and change its path in the set.",
                        self.folder.join(&file.path).display()
                    )));
                }
                Some(hash) if !force && !wrote(&before, &file.path, hash) => {
                    return Err(Error::Usage(format!(
                        "{} was not written by bastide, or has been changed since, so nothing was \
                         written. Move it away, choose another folder with -o, or pass --force to \
                         replace it.",
                        self.folder.join(&file.path).display()
                    )));
                }
                _ => changed.push(file),
            }
        }
        let made: Manifest = files.values().map(|f| (f.path.clone(), f.hash)).collect();
        self.write_manifest(&before.union(&made).cloned().collect())?;
        self.move_into_place(&changed)?;

        let (mut after, mut removed) = (made, 0);
        for (path, hash) in before {
            let in_scope = scopes.iter().any(|scope| {
                let (start, end) = scope.split_once('*').unwrap_or((scope, ""));
                path.starts_with(start) && path.ends_with(end)
            });
            let remade = files.get(&path.to_lowercase());
            if remade.is_some_and(|file| self.is_same_file(&file.path, &path)) {
                continue;
            }
            let is_ours = || self.hash_on_disk(&path).ok().flatten() == Some(hash);
            if in_scope && !is_ours() {
                continue;
            }
            if in_scope && !self.is_input(&path) && self.remove(&path) {
                removed += 1;
            } else {
                after.insert((path, hash));
            }
        }
        self.write_manifest(&after)?;
        Ok(removed)
    }

    /// Renames every file, or none: Windows refuses to replace a PDF that a viewer has open.
    fn move_into_place(&self, files: &[&Staged]) -> Result<()> {
        let mut done: Vec<(PathBuf, Option<PathBuf>)> = Vec::new();
        for file in files {
            let target = self.folder.join(&file.path);
            let backup = target.is_file().then(|| file.temporary.with_extension("old"));
            let moved = target
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| backup.as_ref().map_or(Ok(()), |backup| keep_copy(&target, backup)))
                .and_then(|()| move_file(&file.temporary, &target));
            if let Err(cause) = moved {
                for (target, backup) in done {
                    let _ = match backup {
                        Some(backup) => move_file(&backup, &target),
                        None => fs::remove_file(target),
                    };
                }
                return Err(Error::file("write", target)(cause));
            }
            done.push((target, backup));
        }
        Ok(())
    }

    /// Whether two paths that differ at most by case lead to one file, as they do on Windows.
    fn is_same_file(&self, a: &str, b: &str) -> bool {
        let on_disk = |path| self.hash_on_disk(path).ok().flatten();
        a == b || on_disk(a) == on_disk(b)
    }

    /// Removes a file, and any folders that it leaves empty. Returns whether it could.
    fn remove(&self, path: &str) -> bool {
        let file = self.folder.join(path);
        let removed = fs::remove_file(&file).is_ok();
        // Windows would remove a link to a folder, however full that is.
        let is_ours = |parent: &&Path| *parent != self.folder && !parent.is_symlink();
        for parent in file.ancestors().skip(1).take_while(is_ours) {
            // Fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(parent);
        }
        removed
    }

    fn hash_on_disk(&self, path: &str) -> Result<Option<u64>> {
        let file = self.folder.join(path);
        match fs::read(&file) {
            Ok(bytes) => Ok(Some(xxh3_64(&bytes))),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(Error::file("replace", file)(cause)),
        }
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        let text: String =
            manifest.iter().map(|(path, hash)| format!("{hash:016x} {path}\n")).collect();
        let temporary = self.folder.join(STAGING).join(MANIFEST);
        fs::write(&temporary, text)
            .and_then(|()| fs::rename(&temporary, self.folder.join(MANIFEST)))
            .map_err(Error::file("write in", &self.folder))
    }
}

impl Sink for Staging {
    fn put(&self, path: &str, bytes: Vec<u8>) -> Result<()> {
        self.put_parts(path, &mut std::iter::once(bytes))
    }

    fn put_parts(&self, path: &str, parts: &mut dyn Iterator<Item = Vec<u8>>) -> Result<()> {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        let temporary = self.folder.join(STAGING).join(number.to_string());
        let mut hash = Xxh3::new();
        let written = fs::File::create(&temporary).and_then(|mut file| {
            parts.inspect(|part| hash.update(part)).try_for_each(|part| file.write_all(&part))
        });
        written.map_err(Error::file("write", self.folder.join(path)))?;
        let staged = Staged { path: path.to_owned(), temporary, hash: hash.digest() };
        let mut files = self.files.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !stays_inside(path) || files.insert(path.to_lowercase(), staged).is_some() {
            return Err(Error::Usage(format!(
                "two things would be written to {}. Give one of them another id.",
                self.folder.join(path).display()
            )));
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if self.lock.is_some() {
            let _ = fs::remove_dir_all(self.folder.join(STAGING));
        }
        self.lock = None;
        if !self.created.is_empty() && !self.folder.join(MANIFEST).exists() {
            let _ = fs::remove_file(self.folder.join(LOCK));
            for folder in &self.created {
                let _ = fs::remove_dir(folder);
            }
        }
    }
}

fn read_manifest(folder: &Path) -> Manifest {
    let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let entry = |line: &str| {
        let (hash, path) = line.split_once(' ').filter(|(_, path)| stays_inside(path))?;
        Some((path.to_owned(), u64::from_str_radix(hash, 16).ok()?))
    };
    text.lines().filter_map(entry).collect()
}

/// The files that bastide has written in a folder, and that are still there.
pub fn written_in(folder: &Path) -> Vec<String> {
    let paths: BTreeSet<String> = read_manifest(folder).into_iter().map(|(path, _)| path).collect();
    paths.into_iter().filter(|path| folder.join(path).is_file()).collect()
}

fn wrote(manifest: &Manifest, path: &str, hash: u64) -> bool {
    let path = path.to_lowercase();
    manifest.iter().any(|(known, known_hash)| *known_hash == hash && known.to_lowercase() == path)
}

fn is_among(path: &Path, inputs: &Inputs) -> bool {
    path.canonicalize().is_ok_and(|file| inputs.contains(&file))
}

fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Replaces `to` in one step, also where a link leads to another disk, which no rename can cross.
fn move_file(from: &Path, to: &Path) -> std::io::Result<()> {
    match fs::rename(from, to) {
        Err(cause) if cause.kind() == ErrorKind::CrossesDevices => replace(to, &fs::read(from)?),
        moved => moved,
    }
}

/// Writes beside `path`, and renames.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let temporary = path.with_added_extension(format!("{}.bastide-tmp", std::process::id()));
    let written = fs::File::create_new(&temporary)?.write_all(bytes);
    written.and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

/// A link is instant; FAT drives have none.
fn keep_copy(file: &Path, copy: &Path) -> std::io::Result<()> {
    // Windows could not remove a link to a file that a viewer has open.
    if !cfg!(windows) && fs::hard_link(file, copy).is_ok() {
        return Ok(());
    }
    fs::copy(file, copy).map(drop)
}

/// Writes one file that the user named, whole or not at all. It replaces a file only if `force`,
/// and never one of the `inputs`.
pub fn write_file(path: &Path, bytes: &[u8], force: bool, inputs: &Inputs) -> Result<()> {
    if is_among(path, inputs) {
        return Err(Error::Usage(format!(
            "{} is one of the files that were read, so it is left as it is. Choose another name.",
            path.display()
        )));
    } else if !force && path.symlink_metadata().is_ok() {
        return Err(Error::Usage(format!(
            "{} already exists. Choose another name, or pass --force to replace it.",
            path.display()
        )));
    }
    if let Some(parent) = path.parent().filter(|parent| !parent.as_os_str().is_empty()) {
        fs::create_dir_all(parent).map_err(Error::file("create", parent))?;
    }
    replace(path, bytes).map_err(Error::file("write", path))
}
