//! What every other module may use: diagnostics, wording, limits, chance and the way to a file.

pub mod archive;
pub mod chance;
pub mod code;
pub mod decode;
pub mod diagnostic;
pub mod embedded;
pub mod error;
pub mod floats;
pub mod limits;
pub mod markup;
pub mod placeholders;
pub mod progress;
pub mod sink;
pub mod wording;
pub mod world;
