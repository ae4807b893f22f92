//! Assets for other clients, one module a client.

mod job;
mod json;
pub mod words;

use crate::art::Painter;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::output::Sink;
use job::Job;

/// The client to write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    /// Tiles, outlines, rules and pictures, for a client of your own
    Json,
}

impl Target {
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
        }
    }

    /// The folder that its files go into, inside the set's: `export/json/`.
    pub fn scope(self) -> String {
        format!("export/{}/", self.name())
    }

    fn usual_pixels(self) -> u32 {
        512
    }
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The side of a tile's picture. Each target has its own default.
    pub pixels: Option<u32>,
    pub with_required: bool,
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
    let warnings = match target {
        Target::Json => json::write(&job).map(|()| Vec::new())?,
    };
    Ok(Exported { tiles: job.tiles.len(), warnings })
}
