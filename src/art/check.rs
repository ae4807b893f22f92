//! Faults in a set's pictures and theme, and tiles that cannot be drawn faithfully.

use rayon::prelude::*;

use super::pictures::Purpose;
use super::pictures::borders::{self, Painted};
use super::theme::Theme;
use super::{Furnishing, TILE_MM, layouts, pictures};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::model::{Asset, Tile, TileSet};
use crate::scene::Colour;

/// Below this, print looks blurred at arm's length.
const COARSEST_DPI: f64 = 200.0;
/// A symbol that has to shrink to less than this share of its size is hard to read.
const SMALLEST_FIT: f64 = 0.6;

pub fn check(set: &TileSet) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> =
        set.theme.iter().filter_map(|t| Theme::read(&t.name, &t.bytes).err()).collect();
    let symbols = set.symbols.iter().map(|symbol| (&symbol.picture, symbol.size_mm));
    let figures = set.figures.iter().map(|figure| (&figure.picture, figure.size_mm));
    let users_own: Vec<(&Asset, f64)> = symbols
        .chain(figures)
        .filter_map(|(picture, size)| {
            Some((picture.as_ref().filter(|p| p.folder.is_some())?, size))
        })
        .collect();
    found.par_extend(users_own.par_iter().filter_map(|&(asset, size_mm)| {
        match pictures::read(asset, Purpose::Emblem(Colour::BLACK)) {
            Ok(artwork) => {
                too_coarse(asset, artwork.pixels.map(|(width, height)| width.max(height)), size_mm)
            }
            Err(fault) => Some(fault),
        }
    }));
    found.par_extend(set.own_tiles.par_iter().filter_map(|&tile| undrawable(set, &set[tile])));
    found.extend(paintings(set));
    found
}

fn undrawable(set: &TileSet, tile: &Tile) -> Option<Diagnostic> {
    if tile.art.as_ref().is_some_and(|art| !art.with_symbols) {
        return None;
    }
    let layout = layouts::of(&Furnishing::new(set, tile).brief);
    if let Some(fault) = layout.fault.as_ref().filter(|_| tile.art.is_none()) {
        return Some(Diagnostic::warning(
            Code::UnfaithfulPicture,
            &tile.span,
            format!("`{}` cannot be drawn as it is declared: {fault}", tile.id),
            "Check its `field` entries, or leave them out to have them derived. If they are right, paint the tile yourself and name the picture with `art`.",
        ));
    }
    (layout.sites.symbol_fit < SMALLEST_FIT).then(|| {
        let fate = if layout.sites.symbol_fit > 0.0 {
            "are drawn very small"
        } else {
            "cannot all be drawn"
        };
        Diagnostic::warning(
            Code::CrowdedTile,
            &tile.span,
            format!("`{}` has too little room, so its symbols {fate}", tile.id),
            "Use fewer symbols or pennants on it, or give them a smaller `size`.",
        )
    })
}

fn too_coarse(asset: &Asset, pixels: Option<u32>, size_mm: f64) -> Option<Diagnostic> {
    let inches = size_mm / 25.4;
    let dpi = f64::from(pixels?) / inches;
    (dpi < COARSEST_DPI).then(|| {
        Diagnostic::warning(
            Code::PictureSize,
            &asset.span,
            format!("the picture `{}` would print at only {dpi:.0} dpi", asset.name),
            format!(
                "Use one with at least {:.0} pixels a side, for 300 dpi.",
                (300.0 * inches).ceil()
            ),
        )
    })
}

fn paintings(set: &TileSet) -> Vec<Diagnostic> {
    let with_art: Vec<(&Tile, &Asset)> =
        set.tiles.iter().filter_map(|tile| Some((tile, &tile.art.as_ref()?.picture))).collect();
    let examined: Vec<_> = with_art.par_iter().map(|&(tile, asset)| examine(tile, asset)).collect();
    let (mut found, mut painted, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    for ((remarks, borders), &(tile, asset)) in examined.into_iter().zip(&with_art) {
        found.extend(remarks);
        if let Some(borders) = borders.filter(|_| tile.set == set.main) {
            painted.push(borders);
            sources.push((tile, asset));
        }
    }
    for (index, (tile, asset)) in sources.into_iter().enumerate() {
        let Some(suspicion) = borders::suspicion(&painted, index) else { continue };
        let question = suspicion
            .turned
            .map_or(String::new(), |by| format!("; is the picture turned by {}°?", by.degrees()));
        let message = format!(
            "the {} side of `{}` is declared a {} but looks like this set's {} sides{question}",
            suspicion.side.word(),
            tile.id,
            tile.edges[suspicion.side.index()].word(),
            suspicion.looks_like.word(),
        );
        let help = "Turn the picture back anticlockwise, or correct `edges`, which runs north, east, south, west.";
        found.push(Diagnostic::warning(Code::PictureBorder, &asset.span, message, help));
    }
    found
}

fn examine(tile: &Tile, asset: &Asset) -> (Vec<Diagnostic>, Option<Painted>) {
    let artwork = match pictures::read(asset, Purpose::Tile) {
        Ok(artwork) => artwork,
        Err(fault) => return (vec![fault], None),
    };
    let size = artwork.picture.size;
    let mut remarks = Vec::from_iter(too_coarse(
        asset,
        artwork.pixels.map(|(width, height)| width.min(height)),
        TILE_MM,
    ));
    if size.min_side() < size.max_side() * 0.99 {
        let message = format!(
            "the picture `{}` is not square, and will be stretched by {:.0}%",
            asset.name,
            (size.max_side() / size.min_side() - 1.0) * 100.0
        );
        remarks.push(Diagnostic::warning(
            Code::PictureSize,
            &asset.span,
            message,
            "Crop it to the tile's cut, with no bleed.",
        ));
    }
    (remarks, Some(Painted { edges: tile.edges, profiles: borders::profiles(&artwork.picture) }))
}
