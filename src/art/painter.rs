//! Draws the things of one set in one theme.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use kurbo::{Affine, Circle, Point, Shape};
use xxhash_rust::xxh3::Xxh3;

use super::artworks::NEUTRAL;
use super::geometry::CENTRE;
use super::layout::{Brief, Layout, Owner, Region};
use super::lettering::Lettering;
use super::paint::{self, Motifs, Subject};
use super::theme::{Pictures, Style, Theme};
use super::{Artworks, Furnishing, Layouts, adapt, kept_tiles};
use crate::base::chance::Rng;
use crate::model::{FigureId, SymbolId, TileId, TileSet};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Picture};
use crate::typeset::Family;

/// Pictures that are made once, so that back ends can store them once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kept {
    Tile(TileId),
    Back(bool),
    Symbol(SymbolId),
    Pennant,
    Figure(FigureId, Colour),
}

/// Draws the things of one set in one theme. It can be shared between threads.
pub struct Painter<'a> {
    pub set: &'a TileSet,
    pub theme: &'a Theme,
    artworks: &'a Artworks,
    layouts: &'a Layouts,
    family: &'a Family,
    lettering: OnceLock<Lettering>,
    motifs: OnceLock<Motifs>,
    kept: Mutex<HashMap<Kept, Arc<Picture>>>,
    kept_tiles: Vec<bool>,
}

impl<'a> Painter<'a> {
    pub fn new(
        set: &'a TileSet,
        theme: &'a Theme,
        artworks: &'a Artworks,
        layouts: &'a Layouts,
        family: &'a Family,
    ) -> Self {
        let (lettering, motifs, kept) = Default::default();
        Self {
            set,
            theme,
            artworks,
            layouts,
            family,
            lettering,
            motifs,
            kept,
            kept_tiles: kept_tiles(set),
        }
    }

    fn lettering(&self) -> &Lettering {
        self.lettering.get_or_init(|| Lettering::new(self.set, self.family))
    }

    fn keep(&self, key: Kept, make: impl FnOnce() -> Picture) -> Arc<Picture> {
        let kept = || self.kept.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if let Some(picture) = kept().get(&key) {
            return Arc::clone(picture);
        }
        let picture = Arc::new(make());
        Arc::clone(kept().entry(key).or_insert(picture))
    }

    /// One copy of a tile, counted from 0: `TILE` square, with `BLEED` beyond, so clip it.
    /// Copies differ in their details, unless the author painted the tile.
    pub fn tile(&self, tile: TileId, copy: u32) -> Arc<Picture> {
        if self.kept_tiles[tile.0] && (copy == 0 || self.set[tile].art.is_some()) {
            self.keep(Kept::Tile(tile), || self.paint(tile, 0))
        } else {
            Arc::new(self.paint(tile, copy))
        }
    }

    fn paint(&self, id: TileId, copy: u32) -> Picture {
        let tile = &self.set[id];
        let own = self.artworks.tile(id).map(adapt::as_tile);
        let own = match own {
            Some(picture) if tile.art.as_ref().is_some_and(|art| !art.with_symbols) => {
                return picture;
            }
            other => other,
        };
        let Furnishing { brief, symbols } = Furnishing::new(self.set, tile);
        let mark = |(symbol, mark): (&Option<SymbolId>, &super::Mark)| {
            let picture = self.emblem(*symbol);
            (picture, if let Owner::Feature(feature) = mark.owner { Some(feature) } else { None })
        };
        let marks: Vec<_> = symbols.iter().zip(&brief.marks).map(mark).collect();
        let (layout, set_mark) = (self.layout(&brief, id, copy), self.lettering().mark(tile.set));
        let subject = Subject {
            features: &tile.features,
            layout: &layout,
            marks: &marks,
            set_mark,
            left_out: &self.set.info().no_scenery,
        };
        if let Some(mut picture) = own {
            paint::add_marks(&mut picture, &subject);
            return picture;
        }
        let rng = Rng::named(&format!("{} {copy}", brief.seed));
        paint::tile(&subject, self.theme, self.motifs.get_or_init(|| Motifs::new(self.theme)), rng)
    }

    /// The layout that one copy of a tile is drawn from.
    fn layout(&self, brief: &Brief, tile: TileId, copy: u32) -> Arc<Layout> {
        let plain = self.layouts.of(tile);
        match self.theme.style {
            Style::Flat => plain,
            // An author's painting is the same on every copy, and may be traced from a flat theme.
            Style::Painted if self.set[tile].art.is_some() => plain,
            Style::Painted => Arc::new(plain.with_own_course(brief, copy)),
        }
    }

    /// A number that changes whenever the tile's picture or regions would.
    pub fn fingerprint(&self, id: TileId) -> u64 {
        let tile = &self.set[id];
        let Furnishing { brief, symbols } = Furnishing::new(self.set, tile);
        let mut hasher = Xxh3::new();
        for symbol in symbols {
            let roundel = |id| format!("{:?}", self.lettering().symbol(id));
            symbol.map(|id| self.artworks.symbol(id).ok_or_else(|| roundel(id))).hash(&mut hasher);
        }
        (self.artworks.tile(id), tile.art.as_ref().map(|art| art.with_symbols)).hash(&mut hasher);
        format!(
            "{:?}",
            (brief, self.lettering().mark(tile.set), &self.set.info().no_scenery, self.theme)
        )
        .hash(&mut hasher);
        hasher.finish()
    }

    /// A tile's back, framed like a tile.
    pub fn back(&self, dark: bool) -> Arc<Picture> {
        self.keep(Kept::Back(dark), || paint::back(self.theme, dark))
    }

    pub fn symbol(&self, id: SymbolId) -> Arc<Picture> {
        self.keep(Kept::Symbol(id), || {
            self.themed(self.artworks.symbol(id).map_or_else(
                || self.lettering().symbol(id).picture(),
                |artwork| artwork.picture(Purpose::Emblem(self.theme.colours.ink)),
            ))
        })
    }

    pub fn pennant(&self) -> Arc<Picture> {
        self.keep(Kept::Pennant, || {
            self.themed(Artwork::built_in("pennant").picture(Purpose::Emblem(Colour::BLACK)))
        })
    }

    /// A figure standing upright, filling its frame. Neutral figures ignore `colour`.
    pub fn figure(&self, id: FigureId, colour: Colour) -> Arc<Picture> {
        let figure = &self.set[id];
        let colour = if figure.neutral { NEUTRAL } else { colour };
        self.keep(Kept::Figure(id, colour), || {
            let picture = self.artworks.figure(id).map_or_else(
                || self.lettering().figure(id, (!figure.neutral).then_some(colour)),
                |artwork| {
                    let picture = artwork.picture(Purpose::Emblem(colour));
                    if figure.neutral || artwork.takes_colour() {
                        picture
                    } else {
                        on_a_plinth(picture, colour)
                    }
                },
            );
            // A player's figure keeps its colour in any theme, or nobody could tell whose it is.
            if figure.neutral { self.themed(picture) } else { picture }
        })
    }

    fn themed(&self, mut picture: Picture) -> Picture {
        if self.theme.pictures == Pictures::Outline {
            adapt::outline(&mut picture, self.theme);
        }
        picture
    }

    /// One region for each of the tile's features, in order, as on its first copy.
    pub fn regions(&self, tile: TileId) -> Vec<Region> {
        let brief = Furnishing::new(self.set, &self.set[tile]).brief;
        self.layout(&brief, tile, 0).regions(&brief)
    }

    /// Where a meeple stands on each feature of one copy of a tile.
    pub(super) fn anchors(&self, tile: TileId, copy: u32) -> Vec<Point> {
        let brief = Furnishing::new(self.set, &self.set[tile]).brief;
        self.layout(&brief, tile, copy).anchors(&brief)
    }

    /// The pictures of the symbols and pennants that a tile shows, and where each is.
    pub(super) fn symbols_on(&self, tile: TileId) -> Vec<(Arc<Picture>, kurbo::Rect)> {
        if self.set[tile].art.as_ref().is_some_and(|art| !art.with_symbols) {
            return Vec::new();
        }
        let symbols = Furnishing::new(self.set, &self.set[tile]).symbols;
        let layout = self.layouts.of(tile);
        let placed = symbols
            .into_iter()
            .zip(&layout.plots.marks)
            .filter_map(|(symbol, plot)| Some((symbol, (*plot)?)));
        placed
            .map(|(symbol, plot)| {
                (self.emblem(symbol), Circle::new(plot.at, plot.radius).bounding_box())
            })
            .collect()
    }

    fn emblem(&self, symbol: Option<SymbolId>) -> Arc<Picture> {
        symbol.map_or_else(|| self.pennant(), |symbol| self.symbol(symbol))
    }

    /// Where the roads of a tile meet.
    pub(super) fn hub(&self, tile: TileId) -> Point {
        self.layouts.of(tile).sketch.hub.unwrap_or(CENTRE)
    }
}

/// Shows whose figure it is when the picture has fixed colours.
fn on_a_plinth(figure: Picture, colour: Colour) -> Picture {
    let mut picture = Picture::new(figure.size.width.max(60.0), figure.size.height + 22.0);
    let (width, top) = (picture.size.width, figure.size.height);
    let plinth = kurbo::Rect::new(2.0, top - 4.0, width - 2.0, top + 20.0).to_rounded_rect(6.0);
    picture.draw(
        plinth,
        Some(colour),
        Some(crate::scene::Stroke::round(Colour::rgb(0x33241a), 3.5)),
    );
    let centred = Affine::translate(((width - figure.size.width) / 2.0, 0.0));
    picture.group(figure, centred, None);
    picture
}
