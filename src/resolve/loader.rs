//! Reads the files that the sets of one game name, within the limits.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::origin::{Origin, similar_file};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::embedded::TILESETS;
use crate::base::limits;
use crate::base::wording::quoted;
use crate::base::world::{Found, World};
use crate::model::{Asset, path_from};

pub struct Loader<'a> {
    pub world: &'a World,
    /// The main set's folder.
    home: Option<PathBuf>,
    assets: BTreeMap<PathBuf, Arc<[u8]>>,
    asset_bytes: u64,
}

impl<'a> Loader<'a> {
    pub fn new(world: &'a World, main: &Origin) -> Self {
        Self { world, home: main.folder(), assets: BTreeMap::new(), asset_bytes: 0 }
    }

    /// A set's own bytes: one more than the limit if it is too large.
    pub fn set_file(&self, origin: &Origin) -> io::Result<Vec<u8>> {
        match origin {
            Origin::Bundled(id) => Ok(bundled_file(id, &format!("{id}.toml"))?.to_vec()),
            Origin::File(path) => self.world.read(path, limits::SET_FILE_BYTES),
        }
    }

    /// The file that a set names at `span`, of at most `most` bytes.
    pub fn asset(
        &mut self,
        origin: &Origin,
        written: &str,
        span: &Span,
        most: u64,
    ) -> Result<Asset, Diagnostic> {
        let folder = origin.folder();
        let path = path_from(folder.as_deref().unwrap_or(Path::new("")), written);
        let read = match origin {
            Origin::Bundled(id) => bundled_file(id, written).map(Arc::from),
            Origin::File(_) => self.read_once(&path, most),
        };
        let bytes = read.map_err(|why| self.unreadable(written, &path, span, &why))?;
        if bytes.len() as u64 > most {
            return Err(limits::too_large(span, &quoted(written), most));
        }
        Ok(Asset { name: written.to_owned(), bytes, folder, span: span.clone() })
    }

    pub fn has_file(&self, origin: &Origin, name: &str) -> bool {
        let found = origin.folder().map(|folder| self.world.look(&path_from(&folder, name)));
        matches!(found, Some(Ok(Found::File { .. })))
    }

    /// If a file lies outside both the main set's folder and that of the set which names it, says
    /// so, with where it really is.
    pub fn straying(&self, asker: &Origin, written: &str, path: &Path) -> Option<String> {
        let real = self.world.real_path(path)?;
        let mut folders = [asker.folder()?].into_iter().chain(self.home.clone());
        let is_inside = folders.any(|folder| self.world.is_inside(path, &folder));
        let written = quoted(written);
        (!is_inside).then(|| format!("{written} is outside the set's folder: {}", real.display()))
    }

    fn read_once(&mut self, path: &Path, most: u64) -> io::Result<Arc<[u8]>> {
        if let Some(bytes) = self.assets.get(path) {
            return Ok(Arc::clone(bytes));
        }
        let Found::File { bytes: length } = self.world.look(path)? else {
            return Err(io::Error::other("it is not an ordinary file"));
        };
        if self.asset_bytes + length.min(most) > limits::TOTAL_BYTES {
            let message =
                format!("the set's files together pass {} MiB", limits::TOTAL_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let bytes: Arc<[u8]> = self.world.read(path, most)?.into();
        self.asset_bytes += bytes.len() as u64;
        if bytes.len() as u64 <= most {
            self.assets.insert(path.to_owned(), Arc::clone(&bytes));
        }
        Ok(bytes)
    }

    pub fn unreadable(
        &self,
        written: &str,
        path: &Path,
        span: &Span,
        why: &io::Error,
    ) -> Diagnostic {
        let general = || "Paths start from the folder that this file is in.".to_owned();
        let (code, message, help) = match why.kind() {
            io::ErrorKind::NotFound => (
                Code::MissingFile,
                format!("there is no file {}", quoted(written)),
                similar_file(self.world, path).unwrap_or_else(general),
            ),
            io::ErrorKind::FileTooLarge => {
                (Code::Limit, why.to_string(), "Use smaller pictures.".into())
            }
            _ => (Code::MissingFile, format!("cannot read {}: {why}", quoted(written)), general()),
        };
        Diagnostic::error(code, span, message, help)
    }
}

fn bundled_file(id: &str, name: &str) -> io::Result<&'static [u8]> {
    let file = TILESETS.get_file(format!("{id}/{name}"));
    file.map(include_dir::File::contents).ok_or(io::ErrorKind::NotFound.into())
}
