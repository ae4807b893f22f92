//! Finds and reads files, on disk or inside the binary, within the limits.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::code::Code;
use crate::base::decode;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::embedded::{BUNDLED_SETS, TILESETS};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::Asset;

/// Where a set's TOML file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(&'static str),
    Disk(PathBuf),
}

impl Origin {
    pub fn bundled(name: &str) -> Option<Self> {
        BUNDLED_SETS.into_iter().find(|id| *id == name).map(Self::Bundled)
    }

    /// What SET means on the command line. The user's own file or folder comes before a bundled
    /// set of the same name.
    pub fn of_argument(set: &Path) -> Result<Self> {
        let name = set.to_string_lossy();
        if set.is_dir() {
            return match (set_in_folder(set), Self::bundled(&name)) {
                (Ok(file), _) => Ok(Self::Disk(file)),
                (Err(_), Some(bundled)) => Ok(bundled),
                (Err((message, help)), None) => Err(Error::Usage(format!("{message}. {help}"))),
            };
        }
        if set.try_exists().unwrap_or(true) {
            return Ok(Self::Disk(set.to_owned()));
        }
        Self::bundled(&name).ok_or_else(|| {
            let help = missing_set_remedy(&name, set);
            Error::Usage(format!("there is no file, folder or bundled set `{name}`. {help}"))
        })
    }

    /// The file's path as shown to the user.
    pub fn name(&self) -> String {
        match self {
            Self::Bundled(id) => format!("<bundled>/{id}/{id}.toml"),
            Self::Disk(path) => path.display().to_string(),
        }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::Bundled(_) => None,
            Self::Disk(path) => Some(path.parent().unwrap_or(Path::new("")).to_owned()),
        }
    }
}

/// A path as a set writes it, which means the same on every system.
pub fn path_from(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/"))
}

/// The one set in a folder, or a message and a remedy.
pub fn set_in_folder(folder: &Path) -> std::result::Result<PathBuf, (String, String)> {
    let is_toml = |name: &String| name.to_lowercase().ends_with(".toml") && !name.starts_with('.');
    let mut names: Vec<String> = names_in(folder).into_iter().filter(is_toml).collect();
    if names.len() > 1 {
        names.retain(|name| declares_a_set(&folder.join(name)));
    }
    let own_name =
        fs::canonicalize(folder).ok().and_then(|full| Some(full.file_name()?.to_owned()));
    let is_namesake = |name: &&String| Path::new(name).file_stem() == own_name.as_deref();
    match (names.iter().find(is_namesake), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(folder.join(name)),
        (None, []) => Err((
            format!("the folder {} holds no tile set", folder.display()),
            "A set is a file whose name ends in .toml (not .toml.txt); `bastide new NAME` makes one.".into(),
        )),
        (None, _) => Err((
            format!("the folder {} holds several tile sets", folder.display()),
            format!("Name one file: {}.", wording::list(names, "or")),
        )),
    }
}

/// Tells a set from a theme beside it, even when the set has faults.
fn declares_a_set(path: &Path) -> bool {
    let bytes = path.is_file().then(|| read_up_to(path, limits::SET_FILE_BYTES).ok()).flatten();
    let file =
        decode::decode("", &bytes.unwrap_or_default()).unwrap_or_else(|fault| fault.span.file);
    file.text.lines().any(|line| {
        let line = line.replace([' ', '\t'], "");
        ["[set]", "set={", "set.id", "[[tile]]"].iter().any(|start| line.starts_with(start))
    })
}

fn names_in(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(limits::ENTRIES);
    let mut names: Vec<String> = entries.filter_map(|e| e.file_name().into_string().ok()).collect();
    names.sort();
    names
}

fn similar_file(path: &Path) -> Option<String> {
    let names = names_in(path.parent()?);
    let meant = wording::nearest(path.file_name()?.to_str()?, names.iter().map(String::as_str))?;
    Some(format!("Did you mean `{meant}`?"))
}

pub fn missing_set_remedy(written: &str, path: &Path) -> String {
    let bundled = wording::nearest(written, BUNDLED_SETS).map(|id| format!("Did you mean `{id}`?"));
    bundled.or_else(|| similar_file(path)).unwrap_or_else(|| {
        format!("Give the path of a .toml file, or one of {}.", wording::list(BUNDLED_SETS, "or"))
    })
}

/// Reads at most one byte more than `most`, so that a caller can tell when a file is too large.
fn read_up_to(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most + 1) as usize);
    file.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads the files of one set and of those that it requires.
#[derive(Default)]
pub struct Files {
    /// Every path on disk that was read or looked for, with the contents of assets.
    seen: BTreeMap<PathBuf, Option<Arc<[u8]>>>,
    asset_bytes: u64,
}

impl Files {
    pub fn paths(&self) -> Vec<PathBuf> {
        self.seen.keys().cloned().collect()
    }

    pub fn note_missing(&mut self, path: &Path) {
        self.seen.entry(path.to_owned()).or_default();
    }

    /// A set's own bytes: one more than the limit if it is too large.
    pub fn set_file(&mut self, origin: &Origin) -> io::Result<Vec<u8>> {
        match origin {
            Origin::Bundled(id) => Ok(bundled_file(id, &format!("{id}.toml"))?.to_vec()),
            Origin::Disk(path) => {
                self.seen.entry(path.clone()).or_default();
                read_up_to(path, limits::SET_FILE_BYTES)
            }
        }
    }

    /// The file that a set names at `span`, of at most `most` bytes.
    pub fn asset(
        &mut self,
        origin: &Origin,
        written: &str,
        span: &Span,
        most: u64,
    ) -> std::result::Result<Asset, Diagnostic> {
        let folder = origin.folder();
        let path = path_from(folder.as_deref().unwrap_or(Path::new("")), written);
        let read = match origin {
            Origin::Bundled(id) => bundled_file(id, written).map(Arc::from),
            Origin::Disk(_) => self.read_once(&path, most),
        };
        let bytes = read.map_err(|why| unreadable(written, &path, span, &why))?;
        if bytes.len() as u64 > most {
            return Err(limits::too_large(span, &quoted(written), most));
        }
        Ok(Asset { name: written.to_owned(), bytes, folder, span: span.clone() })
    }

    fn read_once(&mut self, path: &Path, most: u64) -> io::Result<Arc<[u8]>> {
        if let Some(bytes) = self.seen.entry(path.to_owned()).or_default() {
            return Ok(bytes.clone());
        }
        let metadata = fs::metadata(path)?;
        // Opening a pipe or a device could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if self.asset_bytes + metadata.len().min(most) > limits::TOTAL_BYTES {
            let message =
                format!("the set's files together pass {} MiB", limits::TOTAL_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let bytes: Arc<[u8]> = read_up_to(path, most)?.into();
        self.asset_bytes += bytes.len() as u64;
        if bytes.len() as u64 <= most {
            self.seen.insert(path.to_owned(), Some(bytes.clone()));
        }
        Ok(bytes)
    }
}

fn bundled_file(id: &str, name: &str) -> io::Result<&'static [u8]> {
    let file = TILESETS.get_file(format!("{id}/{name}"));
    file.map(include_dir::File::contents).ok_or(io::ErrorKind::NotFound.into())
}

pub fn unreadable(written: &str, path: &Path, span: &Span, why: &io::Error) -> Diagnostic {
    let general = || "Paths start from the folder that this file is in.".to_owned();
    let (code, message, help) = match why.kind() {
        io::ErrorKind::NotFound => (
            Code::MissingFile,
            format!("there is no file {}", quoted(written)),
            similar_file(path).unwrap_or_else(general),
        ),
        io::ErrorKind::FileTooLarge => {
            (Code::Limit, why.to_string(), "Use smaller pictures.".into())
        }
        _ => (Code::MissingFile, format!("cannot read {}: {why}", quoted(written)), general()),
    };
    Diagnostic::error(code, span, message, help)
}
