//! Check, draw and print Carcassonne fan expansions described in TOML.
//!
//! ```
//! use bastide::{Options, Set};
//!
//! let toml = r#"
//! format = 1
//! [set]
//! id = "lanes"
//! [[tile]]
//! id = "gate"
//! edges = "CRFR"
//! "#;
//! let set = Set::from_toml("lanes.toml", toml)?;
//! let pictures = set.render(&Options::default().dpi(100))?;
//! assert!(pictures.get("png/gate.png").is_some());
//! # Ok::<(), bastide::Error>(())
//! ```
//!
//! The same input gives the same bytes. Work is spread over the current `rayon` thread pool.
#![warn(missing_docs)]
// WebAssembly needs unmangled exports and an `extern` block, which count as unsafe.
#![cfg_attr(not(target_arch = "wasm32"), forbid(unsafe_code))]
// Only the program reaches some of the crate. The default build finds what nothing reaches.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod art;
mod backend;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod clients;
mod compile;
mod disk;
mod edit;
mod game;
mod kit;
mod model;
mod narrate;
mod picture;
mod resolve;
mod rules;
mod scene;
#[cfg(feature = "cli")]
mod serve;
mod simulate;
mod studio;
mod syntax;
mod typeset;
#[cfg(target_arch = "wasm32")]
mod worker;

pub use api::{ExampleScore, Files, Options, Set, diagnose};
pub use base::diagnostic::{Diagnostic, Severity};
pub use base::error::Error;
#[cfg(feature = "cli")]
pub use cli::run_command_line;
