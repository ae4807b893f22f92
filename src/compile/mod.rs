//! The one step from files to a [`Compiled`] set. Nothing after it reads a file, looks for faults
//! in the set or plays an example, so what compiles also builds.

mod checked;
#[cfg(test)]
mod extremes;
mod findings;
#[cfg(test)]
mod fuzzing;
#[cfg(test)]
mod mutation;
mod remarks;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::art::{self, Artworks, Painter, Theme};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::error::{Error, Result};
use crate::base::sink::Sink;
use crate::base::world::World;
use crate::clients::{self, Exported, Target};
use crate::game::{Playthrough, Rulebook};
use crate::kit::print::{Press, PrintPlan};
use crate::model::{PrintSettings, TileId, TileSet};
use crate::resolve::{Loader, Origin};
use checked::Checked;
pub use remarks::gaps;

/// The set to compile.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    /// A TOML file, a folder that holds one set, or a bundled set's name.
    Named(&'a Path),
    /// A bundled set, even where a file or folder has the same name.
    Bundled(&'static str),
    /// As if this were what the file at this path holds.
    Bytes(&'a Path, &'a [u8]),
}

/// What the caller wants in place of the set's own choices.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// A bundled theme's name, or a theme file's path.
    pub theme: Option<String>,
    pub print: PrintSettings,
    /// Whether the tiles of the whole game will be drawn, apart from those that are printed.
    pub with_required: bool,
}

/// A set without errors, and everything that was worked out from it.
pub struct Compiled {
    checked: Arc<Checked>,
    theme: Theme,
    plan: PrintPlan,
    remarks: Vec<Diagnostic>,
}

/// Collects every diagnostic. `previous` may be any set: it only saves work on the tiles that the
/// two share.
pub fn compile(
    world: &World,
    entry: Entry,
    request: &Request,
    previous: Option<&Compiled>,
) -> Result<Compiled> {
    let origin = match entry {
        Entry::Named(set) => Origin::named(world, set)?,
        Entry::Bundled(id) => Origin::Bundled(id),
        Entry::Bytes(path, _) => Origin::File(path.to_owned()),
    };
    let loader = Loader::new(world, &origin);
    let bytes = match entry {
        Entry::Bytes(path, bytes) => {
            world.note(path);
            bytes.into()
        }
        _ => loader.set_file(&origin).map_err(Error::file("read", origin.name()))?,
    };
    let previous = previous.map(|previous| &*previous.checked);
    Compiled::styled(Arc::new(Checked::new(loader, origin, &bytes, previous)?), world, request)
}

/// Compiles a bundled set as it is.
pub fn bundled(id: &'static str) -> Result<Compiled> {
    compile(&World::empty(), Entry::Bundled(id), &Request::default(), None)
}

/// Compiles TOML that names no file. `name` is the file's name in diagnostics.
pub fn text(name: &str, toml: &str) -> Result<Compiled> {
    compile(
        &World::empty(),
        Entry::Bytes(name.as_ref(), toml.as_bytes()),
        &Request::default(),
        None,
    )
}

impl Compiled {
    /// The same set under another request. It reads nothing but the request's theme file.
    pub fn restyled(&self, world: &World, request: &Request) -> Result<Self> {
        Self::styled(Arc::clone(&self.checked), world, request)
    }

    fn styled(checked: Arc<Checked>, world: &World, request: &Request) -> Result<Self> {
        let theme = match &request.theme {
            Some(name) => art::find_theme(world, name)?,
            None => checked.theme.clone(),
        };
        let plan = PrintPlan::new(&checked.set.print.overlaid(&request.print))?;
        let theme = theme.matched(&plan.matches);
        let mut compiled = Self { checked, theme, plan, remarks: Vec::new() };
        let mut remarks = compiled.remarks_on_output(request.with_required);
        remarks.retain(|remark| !findings::is_allowed(compiled.set(), remark));
        remarks.extend(compiled.checked.remarks.iter().cloned());
        compiled.remarks = findings::in_reading_order(remarks);
        Ok(compiled)
    }

    /// What will not come out as it should, whichever set it belongs to.
    fn remarks_on_output(&self, with_required: bool) -> Vec<Diagnostic> {
        let (Checked { set, layouts, remarks_elsewhere, .. }, painter) =
            (&*self.checked, self.painter());
        let press = self.press(&painter);
        let mut shown: BTreeSet<TileId> = set.tiles_in_examples().collect();
        shown.extend(set.chosen_tiles(with_required).into_iter().chain(press.tiles()));
        // A bundled set is held to the same checks when it is compiled itself.
        shown.retain(|&tile| set[tile].set == set.main || !set[set[tile].set].is_bundled);

        let pictures = shown.iter().flat_map(|&tile| {
            let symbols = set[tile].all_symbols().filter_map(|symbol| set[symbol].picture.as_ref());
            symbols.chain(set[tile].art.as_ref().map(|art| &art.picture))
        });
        let place = |span: &Span| (Arc::as_ptr(&span.file), span.range.start);
        let pictures: BTreeSet<_> = pictures.map(|picture| place(&picture.span)).collect();
        let on_pictures = remarks_elsewhere.iter().filter(|r| pictures.contains(&place(&r.span)));

        let mut remarks: Vec<Diagnostic> = on_pictures.cloned().chain(press.shortfalls()).collect();
        remarks
            .par_extend(shown.par_iter().filter_map(|&tile| art::undrawable(set, layouts, tile)));
        remarks
    }

    pub fn set(&self) -> &Arc<TileSet> {
        &self.checked.set
    }

    /// Warnings and notes, less those that the set allows.
    pub fn remarks(&self) -> &[Diagnostic] {
        &self.remarks
    }

    /// The rules under the set's own options.
    pub fn rulebook(&self) -> &Rulebook {
        &self.checked.rulebook
    }

    /// The set's examples, played, in their order.
    pub fn games(&self) -> &[Playthrough] {
        &self.checked.games
    }

    pub fn artworks(&self) -> &Artworks {
        &self.checked.artworks
    }

    /// A painter keeps what it has painted, so one should serve a whole job.
    pub fn painter(&self) -> Painter<'_> {
        let Checked { set, artworks, layouts, manuscript, .. } = &*self.checked;
        Painter::new(set, &self.theme, artworks, layouts, manuscript.family())
    }

    pub fn press<'a>(&'a self, painter: &'a Painter<'a>) -> Press<'a> {
        let manuscript = &self.checked.manuscript;
        Press { painter, games: self.games(), manuscript, plan: &self.plan }
    }

    pub fn export(
        &self,
        target: Target,
        settings: &clients::Settings,
        sink: &dyn Sink,
    ) -> Result<Exported> {
        let painter = self.painter();
        let cards = || self.press(&painter).cards();
        clients::run(&painter, self.rulebook(), cards, target, settings, sink)
    }
}
