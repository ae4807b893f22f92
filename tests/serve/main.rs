//! `bastide serve`, through the real program on loopback. `browser.cjs` tests the page itself.

#[path = "../support/mod.rs"]
mod support;

mod composer;
mod preview;
mod requests;
mod saving;
