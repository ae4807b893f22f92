//! The files that an SVG links to.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::base::world::{Found, World};
use crate::model::Asset;

/// Each link as written, with the file that it leads to.
pub type Links = BTreeMap<String, Arc<[u8]>>;

/// Gives the file that a link leads to.
pub type Follow<'a> = &'a (dyn Fn(&str) -> Result<Arc<[u8]>, Fault> + Sync);

/// Reads the links of one SVG as its parser meets them, and keeps what it read.
pub struct LinkReader<'a> {
    world: &'a World,
    svg: &'a Asset,
    links: Mutex<Links>,
}

impl<'a> LinkReader<'a> {
    pub fn new(world: &'a World, svg: &'a Asset) -> Self {
        Self { world, svg, links: Mutex::default() }
    }

    pub fn follow(&self, href: &str) -> Result<Arc<[u8]>, Fault> {
        let mut links = self.links.lock().unwrap_or_else(PoisonError::into_inner);
        if !links.contains_key(href) {
            links.insert(href.to_owned(), self.read(href).ok_or_else(|| refusal(href))?);
        }
        Ok(Arc::clone(&links[href]))
    }

    pub fn into_links(self) -> Links {
        self.links.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only from inside the set's folder: a link does not show in the set, and a picture from a
    /// stranger must not be able to print your other files.
    fn read(&self, href: &str) -> Option<Arc<[u8]>> {
        // A file may also have a percent sign in its name.
        let decoded = percent_encoding::percent_decode_str(href).decode_utf8_lossy();
        self.read_path(&decoded).or_else(|| self.read_path(&href.replace("%20", " ")))
    }

    fn read_path(&self, link: &str) -> Option<Arc<[u8]>> {
        let is_relative = |part| !matches!(part, Component::Prefix(_) | Component::RootDir);
        Path::new(link).components().all(is_relative).then_some(())?;
        let file = self.svg.path()?.with_file_name(link);
        let Ok(Found::File { bytes: ..=limits::PICTURE_BYTES }) = self.world.look(&file) else {
            return None;
        };
        self.world.is_inside(&file, self.svg.folder.as_deref()?).then_some(())?;
        self.world.read_shared(&file, limits::PICTURE_BYTES).ok()
    }
}

pub fn refusal(href: &str) -> Fault {
    Fault::new(
        format!("links to `{href}`, which is no picture in the set's folder"),
        "Put that picture in the set's folder and link to it by a relative path, or embed it.",
    )
}
