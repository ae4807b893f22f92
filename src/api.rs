//! The library's public surface. It wraps the inner types, so that they can change freely.

use std::collections::BTreeMap;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::error::{Error, Result};
use crate::base::sink::{MemorySink, Sink};
use crate::base::world::{Inputs, World};
use crate::clients::{self, Target};
use crate::compile::{Compiled, Entry, Request, compile};
use crate::disk::Disk;
use crate::disk::folder::Staging;
use crate::game::Playthrough;
use crate::kit::print::Pdf;
use crate::kit::render;
use crate::model::{Example, Length, PrintSettings};
use crate::narrate::Narrator;

/// Every error, warning and note about a set. `set` is as for [`Set::load`].
///
/// # Errors
/// Only when the set cannot be found or read. A wrong set gives its diagnostics.
pub fn diagnose(set: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
    match Set::load(set) {
        Ok(set) => Ok(set.remarks().to_vec()),
        Err(Error::Set(diagnostics)) => Ok(diagnostics),
        Err(other) => Err(other),
    }
}

/// A tile set without errors, together with everything that it requires.
#[derive(Clone)]
pub struct Set {
    compiled: Arc<Compiled>,
    inputs: Inputs,
}

// It never changes, but for layouts that are filled in whole or not at all.
impl UnwindSafe for Set {}
impl RefUnwindSafe for Set {}

impl std::fmt::Debug for Set {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Set").field("id", &self.id()).field("remarks", &self.remarks()).finish()
    }
}

impl Set {
    /// Reads and checks a TOML file, a folder that holds one set, or a bundled set by name.
    pub fn load(set: impl AsRef<Path>) -> Result<Self> {
        Self::new(Entry::Named(set.as_ref()))
    }

    /// Checks `text` as if it were the file at `path`. Files that it names are read from there.
    pub fn from_toml(path: impl AsRef<Path>, text: &str) -> Result<Self> {
        Self::new(Entry::Bytes(path.as_ref(), text.as_bytes()))
    }

    fn new(entry: Entry) -> Result<Self> {
        let world = World::new(Disk);
        let compiled = Arc::new(compile(&world, entry, &Request::default(), None)?);
        Ok(Self { compiled, inputs: world.inputs() })
    }

    /// The set's id.
    pub fn id(&self) -> &str {
        &self.compiled.set().info().id
    }

    /// The set's name, for people.
    pub fn name(&self) -> &str {
        &self.compiled.set().info().name
    }

    /// Its warnings and notes.
    pub fn remarks(&self) -> &[Diagnostic] {
        self.compiled.remarks()
    }

    /// How the set's examples come out.
    pub fn score(&self) -> Result<Vec<ExampleScore>> {
        let set = self.compiled.set();
        let score = |(example, played): (&Example, &Playthrough)| ExampleScore {
            id: example.id.clone(),
            sums: played
                .events()
                .map(|event| Narrator::plain(set, played).payment(event))
                .collect(),
            totals: played.players.iter().cloned().zip(played.totals.iter().copied()).collect(),
        };
        Ok(set.examples.iter().zip(self.compiled.games()).map(score).collect())
    }

    /// Draws the tiles and examples: `svg/`, `png/` and `examples/`.
    pub fn render(&self, options: &Options) -> Result<Files> {
        let usual = render::Settings::default();
        let settings = render::Settings {
            dpi: options.dpi.map_or(usual.dpi, f64::from),
            tile_mm: options.tile_mm.unwrap_or(usual.tile_mm),
            bleed_mm: options.bleed_mm.unwrap_or(usual.bleed_mm),
            ..usual
        };
        self.make(options, PrintSettings::default(), |compiled, sink| {
            let (painter, games) = (compiled.painter(), compiled.games());
            render::pictures(&painter, games, &settings, sink, &|_, _| {}).map(|()| Vec::new())
        })
    }

    /// Makes the PDFs. The set's `[print]` table gives what `options` leave open.
    pub fn print(&self, options: &Options) -> Result<Files> {
        let settings = PrintSettings {
            tile_size: options.tile_mm.map(Length),
            bleed: options.bleed_mm.map(Length),
            paper: options.paper.as_deref().map(str::parse).transpose().map_err(Error::Usage)?,
            ..Default::default()
        };
        self.make(options, settings, |compiled, sink| {
            compiled.press(&compiled.painter()).print(&Pdf::ALL, &[], sink).map(|_| Vec::new())
        })
    }

    /// Makes `export/<target>/`. `target` is `json`, `atlas`, `tiled`, `tts` or `jcz`.
    pub fn export(&self, target: &str, options: &Options) -> Result<Files> {
        let unknown = || {
            Error::Usage(format!(
                "there is no export target `{target}`. Use json, atlas, tiled, tts or jcz."
            ))
        };
        let known = Target::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(target));
        let target = known.ok_or_else(unknown)?;
        let settings = clients::Settings {
            base_url: options.base_url.clone().unwrap_or_default(),
            ..Default::default()
        };
        self.make(options, PrintSettings::default(), |compiled, sink| {
            Ok(compiled.export(target, &settings, sink)?.warnings)
        })
    }

    fn make(
        &self,
        options: &Options,
        print: PrintSettings,
        job: impl FnOnce(&Compiled, &dyn Sink) -> Result<Vec<Diagnostic>>,
    ) -> Result<Files> {
        let (world, sink) = (World::new(Disk), MemorySink::default());
        let request = Request { theme: options.theme.clone(), print, with_required: false };
        let compiled = self.compiled.restyled(&world, &request)?;
        let is_known =
            |remark: &Diagnostic| self.remarks().iter().any(|r| r.message == remark.message);
        let mut warnings: Vec<_> =
            compiled.remarks().iter().filter(|r| !is_known(r)).cloned().collect();
        warnings.extend(job(&compiled, &sink)?);
        Ok(Files { files: sink.into_files(), warnings, inputs: world.inputs().and(&self.inputs) })
    }
}

/// How one example came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExampleScore {
    /// The example's id.
    pub id: String,
    /// Each score in words, such as `Red, city: 2 tiles × 2 = 4`.
    pub sums: Vec<String>,
    /// Each player's name and final score, in the order of play.
    pub totals: Vec<(String, i32)>,
}

/// Choices for [`Set::render`], [`Set::print`] and [`Set::export`]. Each means what the flag of
/// the same name does, and a job ignores those that it has no flag for.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    theme: Option<String>,
    dpi: Option<u32>,
    tile_mm: Option<f64>,
    bleed_mm: Option<f64>,
    paper: Option<String>,
    base_url: Option<String>,
}

impl Options {
    /// `storybook`, `watercolour`, `classic`, `line`, `contrast`, or the path of a theme file.
    pub fn theme(self, theme: &str) -> Self {
        Self { theme: Some(theme.into()), ..self }
    }

    /// Pixels to the inch in PNGs.
    pub fn dpi(self, dpi: u32) -> Self {
        Self { dpi: Some(dpi), ..self }
    }

    /// The side of a tile, in millimetres.
    pub fn tile_size(self, millimetres: f64) -> Self {
        Self { tile_mm: Some(millimetres), ..self }
    }

    /// How far the picture carries on past the cut, in millimetres.
    pub fn bleed(self, millimetres: f64) -> Self {
        Self { bleed_mm: Some(millimetres), ..self }
    }

    /// `a4`, `letter`, `a3`, or a size such as `210x297mm`.
    pub fn paper(self, paper: &str) -> Self {
        Self { paper: Some(paper.into()), ..self }
    }

    /// Where the pictures of a `tts` export will be hosted. That export needs it.
    pub fn base_url(self, url: &str) -> Self {
        Self { base_url: Some(url.into()), ..self }
    }
}

/// Finished files, in memory. Their paths are those under `OUT/<set id>/`, with `/`.
pub struct Files {
    files: BTreeMap<String, Vec<u8>>,
    warnings: Vec<Diagnostic>,
    inputs: Inputs,
}

impl Files {
    /// The bytes of one file.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// Every path with its bytes, sorted by path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// What the job had to say, such as a rule that a client cannot play.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Writes the files into `folder`, all or none. It removes nothing, and refuses to replace a
    /// file that bastide did not write or that the set was read from.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<()> {
        let staging = Staging::new(folder.as_ref(), self.inputs.clone())?;
        self.iter().try_for_each(|(path, bytes)| staging.put(path, bytes.to_vec()))?;
        staging.commit(&[], false).map(drop)
    }
}

impl std::fmt::Debug for Files {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.files.keys()).finish()
    }
}
