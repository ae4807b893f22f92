//! The file system.

pub mod folder;
