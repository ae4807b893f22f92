//! The pictures that a set's authors made, opened and examined.

use std::sync::Arc;

use rayon::prelude::*;

use super::backs::Backs;
use super::borders::Borders;
use super::turned::{self, Painted};
use super::{MOTIF_MM, PLACE_MM, TILE_MM, Theme};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::world::World;
use crate::model::{
    Asset, DeclaredKind, FeatureKind, FigureId, KindInfo, SymbolId, Tile, TileId, TileSet,
};
use crate::picture::{Artwork, Decoded, Facts, Purpose};
use crate::scene::Colour;

/// Below this, print looks blurred at arm's length.
const COARSEST_DPI: f64 = 200.0;
/// What a neutral figure's `currentColor` stands for.
pub const NEUTRAL: Colour = Colour::rgb(0xc9a878);

/// One for each of the set's symbols, figures and tiles. `None` where there is no picture.
#[derive(Clone)]
pub struct Artworks {
    symbols: Vec<Option<Arc<Artwork>>>,
    figures: Vec<Option<Arc<Artwork>>>,
    tiles: Vec<Option<Arc<Artwork>>>,
    /// For each kind of feature: a place's picture, or a terrain's motifs.
    kinds: Vec<Vec<Arc<Artwork>>>,
    pub(super) backs: Backs,
    /// Kept so that a set that is being edited does not decode every painting at every change.
    paintings: Vec<Arc<Painting>>,
}

/// All that decoding a tile's picture tells.
struct Painting {
    artwork: Arc<Artwork>,
    size: kurbo::Size,
    facts: Facts,
    borders: Borders,
}

impl Painting {
    fn open(world: &World, asset: &Asset, bleed: f64) -> Result<Self, Diagnostic> {
        let (mut artwork, Decoded { picture, facts }) = Artwork::open(world, asset, Purpose::Tile)?;
        artwork.bleed = bleed;
        let borders = Borders::of(&picture, bleed);
        Ok(Self { artwork: Arc::new(artwork), size: picture.size, facts, borders })
    }
}

/// A picture, if there is one that can be used, and what there is to say about it.
type Examined = (Option<Arc<Artwork>>, Vec<Diagnostic>);

impl Artworks {
    pub fn open(
        world: &World,
        set: &TileSet,
        theme: &Theme,
        previous: Option<&Self>,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        let known = previous.map_or(&[][..], |previous| &previous.paintings);
        let symbols = (set.symbols.par_iter()).map(|symbol| {
            emblem(world, symbol.picture.as_ref(), symbol.size_mm, theme.colours.ink)
        });
        let figures = (set.figures.par_iter())
            .map(|figure| emblem(world, figure.picture.as_ref(), figure.size_mm, NEUTRAL));
        let (tiles, paintings): (Vec<_>, Vec<_>) =
            set.tiles.par_iter().map(|tile| painting(world, set, tile, known)).unzip();
        let [symbols, figures, tiles] = [symbols.collect(), figures.collect(), tiles].map(|all| {
            let (artworks, remarks): (Vec<_>, Vec<_>) = all.into_iter().unzip();
            found.extend(remarks.into_iter().flatten());
            artworks
        });
        found.extend(suspect_borders(set, &paintings));
        let of_kind = |info: &KindInfo| {
            let Some(DeclaredKind { picture, motifs, size_mm, look, .. }) = &info.declared else {
                return Vec::new();
            };
            let size_mm = size_mm.unwrap_or(if look.is_some() { MOTIF_MM } else { PLACE_MM });
            let opened = picture.iter().chain(motifs).filter_map(|asset| {
                let (artwork, remarks) = emblem(world, Some(asset), size_mm, theme.colours.ink);
                found.extend(remarks);
                artwork
            });
            opened.collect()
        };
        let kinds = set.kinds.iter().map(of_kind).collect();
        let paintings = paintings.into_iter().flatten().collect();
        Self { symbols, figures, tiles, kinds, backs: Backs::open(world, set, found), paintings }
    }

    pub fn symbol(&self, id: SymbolId) -> Option<&Arc<Artwork>> {
        self.symbols[id.0].as_ref()
    }

    pub(super) fn of_kind(&self, kind: FeatureKind) -> &[Arc<Artwork>] {
        &self.kinds[kind.row()]
    }

    pub(super) fn figure(&self, id: FigureId) -> Option<&Artwork> {
        self.figures[id.0].as_deref()
    }

    pub(super) fn tile(&self, id: TileId) -> Option<&Artwork> {
        self.tiles[id.0].as_deref()
    }
}

fn emblem(world: &World, asset: Option<&Asset>, size_mm: f64, colour: Colour) -> Examined {
    let Some(asset) = asset else { return Examined::default() };
    if asset.folder.is_none() {
        return (Some(Arc::new(Artwork::bundled(Arc::clone(&asset.bytes)))), Vec::new());
    }
    match Artwork::open(world, asset, Purpose::Emblem(colour)) {
        Ok((artwork, decoded)) => {
            let pixels = decoded.facts.pixels.map(|(width, height)| width.max(height));
            let remarks = [too_coarse(asset, pixels, size_mm), unknown_inks(asset, decoded.facts)];
            (Some(Arc::new(artwork)), remarks.into_iter().flatten().collect())
        }
        Err(fault) => (None, vec![fault]),
    }
}

fn painting(
    world: &World,
    set: &TileSet,
    tile: &Tile,
    known: &[Arc<Painting>],
) -> (Examined, Option<Arc<Painting>>) {
    let Some(art) = &tile.art else { return Default::default() };
    let asset = &art.picture;
    let tile_mm = set.print.tile_size.map_or(TILE_MM, |size| size.0.max(1.0));
    let bleed = art.bleed_mm.unwrap_or(0.0) / tile_mm;
    let is_same =
        |own: &&Arc<Painting>| own.artwork.bleed == bleed && own.artwork.is_only(&asset.bytes);
    let open = || Painting::open(world, asset, bleed).map(Arc::new);
    let painting = match known.iter().find(is_same).cloned().map_or_else(open, Ok) {
        Ok(painting) => painting,
        Err(fault) => return ((None, vec![fault]), None),
    };
    let Painting { size, facts, .. } = *painting;
    let pixels = facts.pixels.map(|(width, height)| width.min(height));
    let remarks = [
        too_coarse(asset, pixels, TILE_MM * (1.0 + 2.0 * bleed)),
        undeclared_bleed(asset, facts, tile_mm).filter(|_| art.bleed_mm.is_none()),
        unknown_inks(asset, facts),
    ];
    let mut remarks: Vec<_> = remarks.into_iter().flatten().collect();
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
            "Crop it square: to the tile's cut, or with the same bleed on every side.",
        ));
    }
    ((Some(Arc::clone(&painting.artwork)), remarks), Some(painting))
}

/// A file that is a few millimetres larger than a tile most likely has bleed.
fn undeclared_bleed(asset: &Asset, facts: Facts, tile_mm: f64) -> Option<Diagnostic> {
    // Programs that know nothing of paper write 72 or 96 dpi.
    let millimetres = facts.millimetres?;
    let dpi = facts.pixels.map(|(width, height)| f64::from(width.min(height)) / millimetres * 25.4);
    let bleed = ((millimetres - tile_mm) * 5.0).round() / 10.0;
    ((0.9..=7.0).contains(&bleed) && dpi.is_none_or(|dpi| dpi > 100.0)).then(|| {
        Diagnostic::warning(
            Code::PictureSize,
            &asset.span,
            format!(
                "the picture `{}` is {millimetres:.0} mm wide, and will be shrunk to the tile's {tile_mm:.0} mm",
                asset.name
            ),
            format!(
                "If the rest is bleed, add `art_bleed = \"{bleed}mm\"` to the tile. If not, add `art_bleed = \"0mm\"`."
            ),
        )
    })
}

pub(super) fn unknown_inks(asset: &Asset, facts: Facts) -> Option<Diagnostic> {
    facts.has_unknown_inks.then(|| {
        Diagnostic::warning(
            Code::BadPicture,
            &asset.span,
            format!(
                "the picture `{}` is in CMYK with no colour profile, and may print too bright",
                asset.name
            ),
            "Save it again in RGB, or with its profile embedded.",
        )
    })
}

pub(super) fn too_coarse(asset: &Asset, pixels: Option<u32>, size_mm: f64) -> Option<Diagnostic> {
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

/// `paintings` has an entry for each of the set's tiles. Only the main set's are compared.
fn suspect_borders(set: &TileSet, paintings: &[Option<Arc<Painting>>]) -> Vec<Diagnostic> {
    let own = set.tiles.iter().zip(paintings).filter(|(tile, _)| tile.set == set.main);
    let (sources, painted): (Vec<_>, Vec<_>) = own
        .filter_map(|(tile, painting)| {
            let painted =
                Painted { edges: tile.edges, borders: painting.as_ref()?.borders.clone() };
            Some(((tile, &tile.art.as_ref()?.picture), painted))
        })
        .unzip();
    let mut found = Vec::new();
    for ((tile, asset), suspicion) in sources.into_iter().zip(turned::suspicions(&painted)) {
        let Some(suspicion) = suspicion else { continue };
        let question = suspicion
            .turned
            .map_or(String::new(), |by| format!("; is the picture turned by {}°?", by.degrees()));
        let message = format!(
            "the {} side of `{}` is declared a {} but looks like this set's {} sides{question}",
            suspicion.side.word(),
            tile.id,
            set.word(tile.edges[suspicion.side.index()]),
            set.word(suspicion.guess[suspicion.side.index()]),
        );
        let guess: String = suspicion.guess.iter().map(|edge| edge.letter()).collect();
        let turn = if suspicion.turned.is_some() {
            "Turn the picture back anticlockwise"
        } else {
            "Repaint that side"
        };
        let help = format!(
            "{turn}, or correct `edges`, which runs north, east, south, west. As it is, the picture looks like `{guess}`."
        );
        found.push(Diagnostic::warning(Code::PictureBorder, &asset.span, message, help));
    }
    found
}
