//! Assets for other clients, one module a client.

mod atlas;
pub mod jcz;
mod job;
mod json;
mod sheet;
mod tiled;
mod tts;

use crate::art::Painter;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::sink::Sink;
use job::Job;

/// The client to write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// Tiles, outlines, rules and pictures, for a client of your own
    Json,
    /// Texture pages for PixiJS and Phaser
    Atlas,
    /// A tileset and a sample map for the Tiled editor
    Tiled,
    /// A saved object for Tabletop Simulator
    Tts,
    /// An add-on for JCloisterZone and FanCloisterZone
    Jcz,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Atlas => "atlas",
            Self::Tiled => "tiled",
            Self::Tts => "tts",
            Self::Jcz => "jcz",
        }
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

/// What an export made.
#[derive(Debug)]
pub struct Exported {
    /// Kinds of tile.
    pub tiles: usize,
    /// What the client cannot show or play.
    pub warnings: Vec<Diagnostic>,
}

/// Writes the painter's set under [`Target::scope`].
pub fn run(
    painter: &Painter,
    target: Target,
    settings: &Settings,
    sink: &dyn Sink,
) -> Result<Exported> {
    let job = Job::new(painter, target, settings, sink)?;
    let mut warnings = Vec::new();
    match target {
        Target::Json => json::write(&job)?,
        Target::Atlas => atlas::write(&job)?,
        Target::Tiled => tiled::write(&job)?,
        Target::Tts => tts::write(&job, &settings.base_url)?,
        Target::Jcz => warnings = jcz::write(&job)?,
    }
    warnings.retain(|warning| !job.set.info().allow.contains(&warning.code));
    Ok(Exported { tiles: job.tiles.len(), warnings })
}
