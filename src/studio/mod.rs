//! The editor's requests and answers. It knows no transport, and the page that asks holds no
//! rules, layout or TOML.

mod changes;
mod downloads;
mod examples;
mod forms;
mod menus;
mod opening;
mod pictures;
mod playtest;
mod problems;
mod rules;
mod snapshot;
mod table;
#[cfg(test)]
mod tests;
mod tile;
mod view;
mod wire;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::json;

use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::world::Shelf;
use crate::edit::Edit;
use crate::simulate::Sitting;
use crate::syntax::write::Place;
pub use pictures::tile_svg;
pub use problems::with_source;
pub use snapshot::{Build, Snapshot};
pub use wire::Message;

/// A request that only looks.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Look {
    View,
    Catalogue,
    Font,
    Tile { index: usize },
    Rule { index: usize },
    Ideas,
    Example { id: String },
    Picture { of: pictures::Subject, pixels: Option<u32> },
    Table { sitting: Sitting, in_hand: Option<String>, lets_computer_move: bool },
    Excerpt { sitting: Sitting, from: usize, to: usize, title: String },
    Find { rule: String },
    Playtest(playtest::Request),
    Pages { pdf: String },
    Download(downloads::Request),
}

/// A request to change the open set. Its files come with it.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Change {
    Edit {
        edit: Edit,
    },
    Text {
        text: String,
    },
    /// The file is what an earlier change replaced.
    Restore,
    /// The file is a picture for this key. With no place, it is a painting for a new tile.
    Upload {
        at: Option<Place>,
        key: Option<String>,
    },
}

/// A request to make a set.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Begin {
    /// `from` is a bundled set, or "starter". Without it the set is empty.
    Start { name: String, from: Option<String> },
    /// The files are someone's own. A set with mistakes is opened only `anyway`.
    Open { anyway: bool },
}

/// How a request is to be run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Quick,
    /// It reports progress, and can be stopped.
    Long,
    /// No two such requests may run at once.
    Writes,
}

impl Message {
    pub fn effort(&self) -> Effort {
        match self.head["ask"].as_str() {
            Some("edit" | "text" | "restore" | "upload" | "start" | "open") => Effort::Writes,
            Some("find" | "playtest" | "pages" | "download") => Effort::Long,
            _ => Effort::Quick,
        }
    }

    fn asking<T: serde::de::DeserializeOwned>(&self) -> Result<T> {
        let refuse = |why| Error::Usage(format!("the page asked for something unknown: {why}."));
        T::deserialize(&self.head).map_err(refuse)
    }
}

pub struct Studio {
    shelf: Box<dyn Shelf>,
    /// In place of the set's own.
    theme: Option<String>,
    now: Mutex<Arc<Snapshot>>,
}

impl Studio {
    pub fn new(shelf: impl Shelf + 'static, theme: Option<String>) -> Self {
        Self { shelf: Box::new(shelf), theme, now: Mutex::default() }
    }

    pub fn now(&self) -> Arc<Snapshot> {
        Arc::clone(&self.now.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// A set as it stands on the shelf: a file, a folder or a bundled name.
    pub fn read(&self, set: &Path) -> Snapshot {
        Snapshot::read(&self.shelf.world(), set, None, self.theme.as_deref(), &self.now())
    }

    pub fn show(&self, snapshot: Snapshot) {
        *self.now.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(snapshot);
    }

    /// A failure is answered too, as `refused`.
    pub fn answer(&self, request: &Message, progress: Progress) -> Message {
        let answer = match (request.effort(), request.head["ask"].as_str()) {
            (_, Some("start" | "open")) => {
                request.asking().and_then(|ask| self.begin(ask, request))
            }
            (Effort::Writes, _) => request.asking().and_then(|ask| self.change(ask, request)),
            _ => request.asking().and_then(|ask| self.look(ask, progress)),
        };
        answer.unwrap_or_else(|error| json!({ "refused": problems::refusal(&error) }).into())
    }

    fn look(&self, ask: Look, progress: Progress) -> Result<Message> {
        let (now, world) = (self.now(), self.shelf.world());
        Ok(match ask {
            Look::View => json!({ "view": view::of(&now) }).into(),
            Look::Catalogue => view::catalogue().into(),
            Look::Font => pictures::font(),
            Look::Tile { index } => tile::describe(&now, index)?.into(),
            Look::Rule { index } => rules::describe(&world, &now, index)?.into(),
            Look::Ideas => rules::ideas(&world, &now)?.into(),
            Look::Example { id } => examples::steps(&now.shown()?.compiled, &id)?.into(),
            Look::Picture { of, pixels } => pictures::draw(&now, &of, pixels)?,
            Look::Table { mut sitting, in_hand, lets_computer_move } => {
                let build = now.shown()?;
                let position = sitting.play(build.set(), in_hand.as_deref(), lets_computer_move)?;
                table::describe(build, &sitting, &position).into()
            }
            Look::Excerpt { sitting, from, to, title } => {
                examples::excerpt(&now.shown()?.compiled, sitting, from..to, &title)?.into()
            }
            Look::Find { rule } => examples::find(now.shown()?.set(), &rule, progress)?.into(),
            Look::Playtest(request) => playtest::run(&now.current()?.compiled, request, progress)?,
            Look::Pages { pdf } => pictures::pages(&now.current()?.compiled, &pdf, progress)?,
            Look::Download(request) => downloads::make(&world, &now, request, progress)?,
        })
    }
}

fn gone() -> Error {
    Error::Usage("that is no longer in the set.".into())
}
