//! `serve` and `studio`, through the real program on loopback. `tests/browser` tests the page.

#[path = "../support/mod.rs"]
mod support;

mod preview;
mod requests;
mod saving;
mod writing;
