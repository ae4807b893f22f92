//! Names, shapes and files become a checked model.

mod checker;
mod example;
mod fields;
mod gather;
pub mod ids;
mod include;
mod info;
mod kinds;
mod loader;
mod names;
mod new_ids;
mod origin;
mod pieces;
mod rule;
mod sentence;
mod shape;
mod tile;

pub use checker::build;
pub use gather::gather;
pub use loader::Loader;
pub use origin::{Origin, declares_a_set};
pub use sentence::reserved_words;
