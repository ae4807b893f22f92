//! The file system: the store that inputs are read from, and the folders that output goes to.

pub mod folder;
pub mod shelf;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::world::{Found, Store};

pub struct Disk;

impl Store for Disk {
    fn look(&self, path: &Path) -> io::Result<Found> {
        Ok(match fs::metadata(path)? {
            file if file.is_file() => Found::File { bytes: file.len() },
            folder if folder.is_dir() => Found::Folder,
            _ => Found::Other,
        })
    }

    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn names_in(&self, folder: &Path, most: usize) -> Vec<String> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(most);
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }
}
