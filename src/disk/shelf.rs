//! Sets in folders, for the studio. It writes only the open set's folder, or a new one.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::Disk;
use super::folder::write_file;
use crate::base::error::{Error, Result};
use crate::base::world::{Files, Inputs, Shelf, World};

/// Where new sets go.
pub enum Folders {
    /// Into this folder, which is empty.
    Into(PathBuf),
    /// Each into a folder of its own, in this one.
    Under(PathBuf),
    Nowhere,
}

impl Shelf for Folders {
    fn world(&self) -> World {
        World::new(Disk)
    }

    fn write(&self, path: &Path, bytes: &[u8], replaces: bool) -> Result<()> {
        if path.is_symlink() || fs::metadata(path).is_ok_and(|own| own.permissions().readonly()) {
            return Err(Error::Usage(format!(
                "{} is a link or is read-only, so it is left as it is. Open a copy that can be \
                 changed.",
                path.display()
            )));
        }
        write_file(path, bytes, replaces, &Inputs::default())
    }

    fn create(&self, id: &str, files: &Files) -> Result<PathBuf> {
        let folder = match self {
            Self::Into(folder) if is_empty(folder) => folder.clone(),
            Self::Under(parent) => {
                let names = [id.to_owned()].into_iter().chain((2..).map(|n| format!("{id}-{n}")));
                let is_free = |folder: &PathBuf| folder.symlink_metadata().is_err();
                names.map(|name| parent.join(name)).find(is_free).unwrap_or_default()
            }
            _ => {
                return Err(Error::Usage(
                    "this studio keeps to the set that it was started with. To begin another, run \
                     `bastide studio` with no name after it."
                        .into(),
                ));
            }
        };
        create_all(&folder, files).map(|()| folder)
    }
}

pub fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// Writes all the files or none, and replaces nothing.
pub fn create_all(folder: &Path, files: &Files) -> Result<()> {
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).map_err(Error::file("create", parent))?;
        let mut file = File::create_new(&path).map_err(Error::file("create", &path))?;
        made.push(path.clone());
        file.write_all(bytes).map_err(Error::file("write", path))
    });
    if outcome.is_err() {
        // The first failure is the one to report.
        made.iter().for_each(|path| drop(fs::remove_file(path)));
    }
    outcome
}
