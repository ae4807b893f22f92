//! Tiles that cannot be drawn faithfully, and themes that cannot be found.

use std::path::Path;

use super::{Layouts, Theme};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::embedded::THEMES;
use crate::base::error::{Error, Result};
use crate::base::world::{Found, World};
use crate::base::{limits, wording};
use crate::model::{TileId, TileSet};

/// A symbol that has to shrink to less than this share of its size is hard to read.
const SMALLEST_FIT: f64 = 0.6;

pub fn undrawable(set: &TileSet, layouts: &Layouts, id: TileId) -> Option<Diagnostic> {
    let (tile, name) = (&set[id], set.tile_name(id));
    if tile.art.as_ref().is_some_and(|art| !art.with_symbols) {
        return None;
    }
    let layout = layouts.of(id);
    if let Some(fault) = layout.fault.as_ref().filter(|_| tile.art.is_none()) {
        return Some(Diagnostic::warning(
            Code::UnfaithfulPicture,
            &tile.span,
            format!("`{name}` cannot be drawn as it is declared: {fault}"),
            "Check its `field` entries, or leave them out to have them derived. If they are right, paint the tile yourself and name the picture with `art`.",
        ));
    }
    (layout.plots.symbol_fit < SMALLEST_FIT).then(|| {
        let fate = if layout.plots.symbol_fit > 0.0 {
            "are drawn very small"
        } else {
            "cannot all be drawn"
        };
        Diagnostic::warning(
            Code::CrowdedTile,
            &tile.span,
            format!("`{name}` has too little room, so its symbols {fate}"),
            "Use fewer symbols or pennants on it, or give them a smaller `size`.",
        )
    })
}

/// A bundled theme by its name, or a theme file by its path.
pub fn find_theme(world: &World, name: &str) -> Result<Theme> {
    let (path, most) = (Path::new(name), limits::TEMPLATE_BYTES);
    if let Some(theme) = Theme::bundled(name) {
        return Ok(theme);
    } else if path.extension().is_none() {
        return Err(Error::Usage(format!(
            "there is no theme `{name}`. {} A theme of your own is a path that ends in .toml.",
            wording::remedy(name, THEMES)
        )));
    }
    match world.look(path).map_err(Error::file("read", path))? {
        Found::File { bytes } if bytes <= most => {
            Ok(Theme::read(name, &world.read(path, most).map_err(Error::file("read", path))?)?)
        }
        _ => Err(Error::Usage(format!("{name} is no theme. A theme is a small TOML file."))),
    }
}
