//! The output folder: a folder in it for each set, and a page that leads to them all.

use std::path::{Component, Path, PathBuf};

use super::Console;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::sink::Sink;
use crate::base::wording::counted;
use crate::base::world::{Store, World};
use crate::compile::Compiled;
use crate::disk::Disk;
use crate::disk::folder::{Staging, written_in};
use crate::kit::overview::{self, Kit, Provenance};
use crate::kit::pages::FILE_NAME;
use crate::model::TileSet;

const PROVENANCE: &str = ".bastide-set";

/// Where a command that makes files puts them.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write into OUT/<set id>/
    #[arg(long = "out", short = 'o', value_name = "OUT", default_value = "out")]
    pub folder: PathBuf,
    /// Replace files there that bastide did not write, or that were changed since
    #[arg(long)]
    pub force: bool,
}

impl OutputArgs {
    /// [`Self::fill`], after which the overview is brought up to date.
    pub fn write<T>(
        &self,
        console: &Console,
        world: &World,
        sets: &[Compiled],
        scopes: &[&str],
        make: impl FnOnce(&dyn Sink) -> Result<T>,
    ) -> Result<(T, PathBuf)> {
        self.fill(console, world, sets, scopes, make)
            .inspect(|_| self.update_overview(console, world))
    }

    /// Runs `make`, and moves its files into the folder of the `sets` only if it succeeds. Files
    /// of an earlier run whose paths start with one of `scopes`, and that were not made again, go.
    pub fn fill<T>(
        &self,
        console: &Console,
        world: &World,
        sets: &[Compiled],
        scopes: &[&str],
        make: impl FnOnce(&dyn Sink) -> Result<T>,
    ) -> Result<(T, PathBuf)> {
        let ids: Vec<&str> = sets.iter().map(|compiled| &*compiled.set().info().id).collect();
        let folder = self.folder.join(ids.join("+"));
        let staging = Staging::new(&folder, world.inputs())?;
        let made = make(&staging)?;

        let sources: Vec<String> =
            sets.iter().map(|compiled| source(compiled.set(), &folder)).collect();
        let now = Provenance::new(sets[0].set(), sources.join(" + "));
        let other = provenance_in(&folder).filter(|earlier| earlier.source != now.source);
        staging.put(PROVENANCE, format!("{}\n", serde_json::json!(now)).into_bytes())?;
        let removed = staging.commit(scopes, self.force)?;
        if let Some(Provenance { source, .. }) = other {
            let file = Disk.real_path(&folder.join(&source)).unwrap_or(source.into());
            console.warning(&format!(
                "{} held the files of another set with the same id, {}, and this run has replaced \
                 them. To keep both, give one set another id, or use -o.",
                folder.display(),
                file.display(),
            ));
        }
        if removed > 0 {
            let files = counted(removed, "file");
            console
                .status(&format!("Removed {files} that an earlier run made and this one did not"));
        }
        Ok((made, folder))
    }

    /// Writes the overview, as one of the files that were asked for.
    pub fn write_overview(&self, world: &World) -> Result<()> {
        self.put_overview(world, self.force)
    }

    /// Keeps an overview true, or starts one for a second kit. It replaces no other page.
    pub fn update_overview(&self, console: &Console, world: &World) {
        let is_due = match &written_in(&self.folder)[..] {
            [] => Disk.look(&self.folder.join(FILE_NAME)).is_err() && self.kits().len() > 1,
            written => written == [FILE_NAME],
        };
        if is_due && self.put_overview(world, false).is_err() {
            let page = self.folder.join(FILE_NAME);
            console.warning(&format!(
                "{} cannot be replaced, and may be out of date. Delete it to get a new one.",
                page.display()
            ));
        }
    }

    fn put_overview(&self, world: &World, force: bool) -> Result<()> {
        // The kits are listed under the folder's lock, so that of two runs the later sees both.
        let staging = Staging::new(&self.folder, world.inputs())?;
        staging.put(FILE_NAME, overview::page(self.kits())?.into_bytes())?;
        staging.commit(&[], force).map(drop)
    }

    fn kits(&self) -> Vec<Kit> {
        let kit = |folder: String| {
            let path = self.folder.join(&folder);
            let files = written_in(&path);
            let has_page = files.iter().any(|file| file == FILE_NAME);
            has_page.then(|| Kit { folder, provenance: provenance_in(&path), files })
        };
        Disk.names_in(&self.folder, usize::MAX).into_iter().filter_map(kit).collect()
    }
}

fn provenance_in(folder: &Path) -> Option<Provenance> {
    serde_json::from_slice(&Disk.read(&folder.join(PROVENANCE), limits::TEMPLATE_BYTES).ok()?).ok()
}

/// The way from an output folder to a set's file, which stays the same when both are moved.
fn source(set: &TileSet, folder: &Path) -> String {
    let name = &set.info().span.file.name;
    let Some((file, folder)) = Disk.real_path(name.as_ref()).zip(Disk.real_path(folder)) else {
        return name.clone();
    };
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(file.components().skip(shared)).collect();
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
