//! Finds a set: in a file, in a folder, or inside the binary.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Fault;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::world::{Found, World};
use crate::base::{decode, limits, wording};

/// Where a set's TOML file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
}

impl Origin {
    pub fn bundled(name: &str) -> Option<Self> {
        BUNDLED_SETS.into_iter().find(|id| *id == name).map(Self::Bundled)
    }

    /// A file, a folder that holds one set, or a bundled set's name. The user's own file or folder
    /// comes before a bundled set of the same name.
    pub fn named(world: &World, set: &Path) -> Result<Self, Fault> {
        let name = set.to_string_lossy();
        let own = match world.look(set) {
            Ok(Found::Folder) => set_in_folder(world, set),
            Err(why) if why.kind() == ErrorKind::NotFound => {
                return Self::bundled(&name).ok_or_else(|| {
                    let message = format!("there is no file, folder or bundled set `{name}`");
                    Fault::new(message, missing_set_remedy(world, &name, set))
                });
            }
            _ => Ok(set.to_owned()),
        };
        own.map(Self::File).or_else(|fault| Self::bundled(&name).ok_or(fault))
    }

    /// The file's path as shown to the user.
    pub fn name(&self) -> String {
        match self {
            Self::Bundled(id) => format!("<bundled>/{id}/{id}.toml"),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::Bundled(_) => None,
            Self::File(path) => Some(path.parent().unwrap_or(Path::new("")).to_owned()),
        }
    }

    /// Two paths to one file are one set.
    pub fn identity(&self, world: &World) -> Self {
        match self {
            Self::File(path) => Self::File(world.real_path(path).unwrap_or_else(|| path.clone())),
            Self::Bundled(_) => self.clone(),
        }
    }
}

/// The one set in a folder.
pub fn set_in_folder(world: &World, folder: &Path) -> Result<PathBuf, Fault> {
    let is_toml = |name: &String| name.to_lowercase().ends_with(".toml") && !name.starts_with('.');
    let mut names: Vec<String> = world.names_in(folder).into_iter().filter(is_toml).collect();
    if names.len() > 1 {
        names.retain(|name| declares_a_set(world, &folder.join(name)));
    }
    let own_name = world.real_path(folder).and_then(|full| Some(full.file_name()?.to_owned()));
    let is_namesake = |name: &&String| Path::new(name).file_stem() == own_name.as_deref();
    match (names.iter().find(is_namesake), &names[..]) {
        (Some(name), _) | (None, [name]) => Ok(folder.join(name)),
        (None, []) => Err(Fault::new(
            format!("the folder {} holds no tile set", folder.display()),
            "A set is a file whose name ends in .toml (not .toml.txt); `bastide new NAME` makes one.",
        )),
        (None, _) => Err(Fault::new(
            format!("the folder {} holds several tile sets", folder.display()),
            format!("Name one file: {}.", wording::list(names, "or")),
        )),
    }
}

/// Tells a set from a theme beside it, even when the set has faults.
pub fn declares_a_set(world: &World, path: &Path) -> bool {
    let is_file = matches!(world.look(path), Ok(Found::File { .. }));
    let bytes = is_file.then(|| world.read(path, limits::SET_FILE_BYTES).ok()).flatten();
    let file =
        decode::decode("", &bytes.unwrap_or_default()).unwrap_or_else(|fault| fault.span.file);
    file.text.lines().any(|line| {
        let line = line.replace([' ', '\t'], "");
        ["[set]", "set={", "set.id", "[[tile]]"].iter().any(|start| line.starts_with(start))
    })
}

pub fn similar_file(world: &World, path: &Path) -> Option<String> {
    let names = world.names_in(path.parent()?);
    let meant = wording::nearest(path.file_name()?.to_str()?, names.iter().map(String::as_str))?;
    Some(format!("Did you mean `{meant}`?"))
}

pub fn missing_set_remedy(world: &World, written: &str, path: &Path) -> String {
    let bundled = wording::nearest(written, BUNDLED_SETS).map(|id| format!("Did you mean `{id}`?"));
    bundled.or_else(|| similar_file(world, path)).unwrap_or_else(|| {
        format!("Give the path of a .toml file, or one of {}.", wording::list(BUNDLED_SETS, "or"))
    })
}
