//! Assets for other clients, one module a client.

mod atlas;
pub mod import;
mod jcz;
mod job;
mod json;
mod mosaic;
mod spreadsheet;
mod tiled;
mod tts;

use crate::art::Painter;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::game::Rulebook;
use crate::scene::Picture;
use job::Job;

/// The client to write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Json,
    Atlas,
    Tiled,
    Tts,
    Jcz,
}

impl Target {
    pub const ALL: [Self; 5] = [Self::Json, Self::Atlas, Self::Tiled, Self::Tts, Self::Jcz];

    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Atlas => "atlas",
            Self::Tiled => "tiled",
            Self::Tts => "tts",
            Self::Jcz => "jcz",
        }
    }

    /// What people know it as.
    pub fn client(self) -> &'static str {
        ["JSON, with pictures", "Sprite atlas", "Tiled", "Tabletop Simulator", "JCloisterZone"]
            [self as usize]
    }

    /// The folder that its files go into, inside the set's: `export/json/`.
    pub fn scope(self) -> String {
        format!("export/{}/", self.name())
    }

    fn usual_pixels(self) -> u32 {
        match self {
            Self::Atlas | Self::Tiled => 256,
            Self::Json | Self::Tts | Self::Jcz => 512,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The side of a tile's picture. Each target has its own default.
    pub pixels: Option<u32>,
    pub with_required: bool,
    /// Where Tabletop Simulator will find the files. Only [`Target::Tts`] needs it.
    pub base_url: String,
}

/// The rule cards with their titles, and their back, in millimetres.
pub type Cards = (Vec<(String, Picture)>, Picture);

/// What an export made.
#[derive(Debug)]
pub struct Exported {
    /// Kinds of tile.
    pub tiles: usize,
    /// What the client cannot show or play.
    pub warnings: Vec<Diagnostic>,
}

/// Writes the painter's set under [`Target::scope`]. Only some targets ask for the `cards`.
pub fn run(
    painter: &Painter,
    rulebook: &Rulebook,
    cards: impl FnOnce() -> Cards,
    target: Target,
    settings: &Settings,
    sink: &dyn Sink,
) -> Result<Exported> {
    let job = Job::new(painter, rulebook, target, settings, sink)?;
    let mut exported = Exported { tiles: job.tiles.len(), warnings: Vec::new() };
    match target {
        Target::Json => json::write(&job)?,
        Target::Atlas => atlas::write(&job)?,
        Target::Tiled => tiled::write(&job)?,
        Target::Tts => tts::write(&job, &settings.base_url, cards)?,
        Target::Jcz => exported = jcz::write(&job)?,
    }
    exported.warnings.retain(|warning| !job.set.info().allow.contains(&warning.code));
    Ok(exported)
}
