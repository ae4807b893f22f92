//! Where a command that makes files puts them.

use std::path::PathBuf;

use super::Console;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::wording::counted;
use crate::base::world::World;
use crate::disk::folder::Staging;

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
    /// Runs `make`, and moves its files into the set's folder only if it succeeds. Files of an
    /// earlier run whose paths start with one of `scopes`, and that were not made again, go.
    pub fn write<T>(
        &self,
        console: &Console,
        world: &World,
        set_id: &str,
        scopes: &[&str],
        make: impl FnOnce(&dyn Sink) -> Result<T>,
    ) -> Result<(T, PathBuf)> {
        let folder = self.folder.join(set_id);
        let staging = Staging::new(&folder, world.inputs())?;
        let made = make(&staging)?;
        let removed = staging.commit(scopes, self.force)?;
        if removed > 0 {
            let files = counted(removed, "file");
            console
                .status(&format!("Removed {files} that an earlier run made and this one did not"));
        }
        Ok((made, folder))
    }
}
