//! Names, shapes and files become a checked model.

mod checker;
mod example;
mod fields;
mod files;
mod gather;
pub mod ids;
mod include;
mod info;
mod names;
mod pieces;
mod rule;
mod shape;
mod tile;

pub use checker::build;
pub use files::{Files, Origin};
pub use gather::gather;
