//! A checked tile set, in small types. Only `resolve` builds a [`TileSet`]; by then every default
//! and reference is settled, so later phases never validate again.

mod compass;
pub mod edges;
mod example;
pub mod fields;
mod kind;
mod mechanic;
mod pattern;
mod players;
mod print_settings;
mod rule;
mod scenery;
mod selector;
mod sentence;
mod set;
mod tile;
mod turn;
mod words;

pub use compass::*;
pub use example::*;
pub use kind::*;
pub use mechanic::*;
pub use pattern::*;
pub use players::*;
pub use print_settings::*;
pub use rule::*;
pub use scenery::Scenery;
pub use selector::*;
pub use sentence::*;
pub use set::*;
pub use tile::*;
pub use turn::*;
pub use words::Worded;
