//! Turns a [`Picture`](crate::scene::Picture) into bytes. It knows nothing of cities.

mod jpeg;
pub mod pdf;
pub mod png;
pub mod raster;
pub mod svg;
#[cfg(test)]
mod tests;
