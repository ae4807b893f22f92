//! How long work tells where it is, and is told to stop.

use super::error::Result;

/// Hears how many steps of how many are done, from any thread. An error stops the work.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) -> Result<()> + Sync);

/// For work that nobody watches.
pub const UNWATCHED: Progress = &|_, _| Ok(());
