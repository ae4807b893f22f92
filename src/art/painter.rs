//! Draws the things of one set in one theme.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock};

use kurbo::{Affine, BezPath, Circle, Point, Shape};
use xxhash_rust::xxh3::Xxh3;

use super::artworks::NEUTRAL;
use super::geometry::CENTRE;
use super::layout::{Brief, Layout, Owner, Region, Varied};
use super::lettering::Lettering;
use super::paint::{self, Emblem, Motifs, Subject, Terrain};
use super::theme::{Pictures, Style, Theme};
use super::{Artworks, Furnishing, Layouts, adapt, kept_tiles};
use crate::base::chance::Rng;
use crate::model::{Feature, FeatureKind, FigureId, Form, Halves, SymbolId, TileId, TileSet};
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
    Pointer(SymbolId),
    Place(FeatureKind),
    PrintedCity(u32),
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
    /// By kind of feature.
    terrains: Vec<OnceLock<Option<Terrain>>>,
    /// By tile.
    regions: Vec<OnceLock<Vec<Region>>>,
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
            terrains: set.kinds.iter().map(|_| OnceLock::new()).collect(),
            regions: set.tiles.iter().map(|_| OnceLock::new()).collect(),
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
        let furnishing = Furnishing::new(self.set, tile);
        let (marks, brief) = (self.emblems(&furnishing), furnishing.brief);
        let terrains: Vec<_> = tile.features.iter().map(|f| self.terrain(f.kind)).collect();
        let (layout, set_mark) = (self.layout(&brief, id, copy), self.lettering().mark(tile.set));
        let subject = Subject {
            features: &tile.features,
            layout: &layout,
            terrains: &terrains,
            place: tile.features.iter().find_map(|feature| self.place(feature.kind)),
            marks: &marks,
            set_mark,
            left_out: &self.set.info().no_scenery,
        };
        if let Some(mut picture) = own {
            paint::add_marks(&mut picture, &subject);
            return picture;
        }
        let rng = Rng::named(&format!("{} {copy}", brief.seed));
        paint::tile(&subject, self.theme, self.motifs(), rng)
    }

    fn motifs(&self) -> &Motifs {
        self.motifs.get_or_init(|| Motifs::new(self.theme))
    }

    fn terrain(&self, kind: FeatureKind) -> Option<&Terrain> {
        let motif = |artwork: &Arc<Artwork>| {
            Arc::new(self.themed(artwork.picture(Purpose::Emblem(self.theme.colours.ink))))
        };
        let make = || {
            let motifs = self.artworks.of_kind(kind).iter().map(motif).collect();
            Terrain::new(&self.set[kind], self.theme, motifs)
        };
        self.terrains[kind.row()].get_or_init(make).as_ref()
    }

    /// The picture of a place that a set declares. `None` for any other kind.
    pub fn place(&self, kind: FeatureKind) -> Option<Arc<Picture>> {
        (kind.form() == Form::Place && self.set[kind].declared.is_some()).then(|| {
            self.keep(Kept::Place(kind), || {
                self.themed(self.artworks.of_kind(kind).first().map_or_else(
                    || self.lettering().place(kind),
                    |artwork| artwork.picture(Purpose::Emblem(self.theme.colours.ink)),
                ))
            })
        })
    }

    /// A map's printed city, framed like a tile. Each `design` has its own houses.
    pub(super) fn printed_city(&self, design: u32) -> Arc<Picture> {
        self.keep(Kept::PrintedCity(design), || {
            let features = [
                Feature::new(FeatureKind::CITY, Default::default()),
                Feature::field(Halves(u8::MAX), vec![0]),
            ];
            let subject = Subject {
                features: &features,
                layout: &Layout::walled_town(&features),
                terrains: &[None, None],
                place: None,
                marks: &[],
                set_mark: &BezPath::new(),
                left_out: &self.set.info().no_scenery,
            };
            paint::tile(&subject, self.theme, self.motifs(), Rng::new(design.into()))
        })
    }

    /// The layout that one copy of a tile is drawn from.
    fn layout(&self, brief: &Brief, tile: TileId, copy: u32) -> Arc<Layout> {
        let plain = self.layouts.of(tile);
        // An author's painting is the same on every copy, and may be traced from a flat theme.
        if self.theme.style == Style::Painted && self.set[tile].art.is_none() {
            Arc::new(plain.with_own_course(brief, copy, Varied::All))
        } else if plain.sketch.quarters.iter().any(|quarter| quarter.look.is_some()) {
            Arc::new(plain.with_own_course(brief, copy, Varied::Terrain))
        } else {
            plain
        }
    }

    /// A number that changes whenever the tile's picture or regions would.
    pub fn fingerprint(&self, id: TileId) -> u64 {
        let tile = &self.set[id];
        let Furnishing { brief, symbols, bearings } = Furnishing::new(self.set, tile);
        let mut hasher = Xxh3::new();
        for kind in tile.features.iter().map(|feature| feature.kind) {
            let Some(declared) = &self.set[kind].declared else { continue };
            let looks = (declared.colour, declared.size_mm, self.lettering().kind(kind));
            (self.artworks.of_kind(kind), format!("{looks:?}")).hash(&mut hasher);
        }
        for symbol in symbols {
            let roundel = |id| format!("{:?}", self.lettering().symbol(id));
            symbol.map(|id| self.artworks.symbol(id).ok_or_else(|| roundel(id))).hash(&mut hasher);
        }
        (self.artworks.tile(id), tile.art.as_ref().map(|art| art.with_symbols)).hash(&mut hasher);
        format!(
            "{:?}",
            (
                brief,
                bearings,
                self.lettering().mark(tile.set),
                &self.set.info().no_scenery,
                self.theme
            )
        )
        .hash(&mut hasher);
        hasher.finish()
    }

    /// A tile's back, framed like a tile.
    pub fn back(&self, dark: bool) -> Arc<Picture> {
        self.keep(Kept::Back(dark), || {
            self.artworks.backs.tile(dark).unwrap_or_else(|| paint::back(self.theme, dark))
        })
    }

    pub fn has_card_back(&self) -> bool {
        self.artworks.backs.has_card()
    }

    /// The author's own back for cards, in millimetres, with so much bleed.
    pub fn card_back(&self, bleed: f64) -> Option<Picture> {
        self.artworks.backs.card(bleed)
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
    pub fn regions(&self, tile: TileId) -> &[Region] {
        let kept = &self.regions[tile.0];
        // Not `get_or_init`: laying out shares out work, and this thread might be sent here again.
        if kept.get().is_none() {
            let brief = Furnishing::new(self.set, &self.set[tile]).brief;
            let _ = kept.set(self.layout(&brief, tile, 0).regions(&brief));
        }
        kept.get().map_or(&[], Vec::as_slice)
    }

    /// Where a meeple stands on each feature of one copy of a tile.
    pub(super) fn anchors(&self, tile: TileId, copy: u32) -> Vec<Point> {
        let brief = Furnishing::new(self.set, &self.set[tile]).brief;
        self.layout(&brief, tile, copy).anchors(&brief)
    }

    /// The pictures of the symbols and pennants that a tile shows, and where each is.
    pub(super) fn symbols_on(&self, tile: TileId) -> Vec<(Emblem, kurbo::Rect)> {
        if self.set[tile].art.as_ref().is_some_and(|art| !art.with_symbols) {
            return Vec::new();
        }
        let emblems = self.emblems(&Furnishing::new(self.set, &self.set[tile]));
        let layout = self.layouts.of(tile);
        let placed = emblems.into_iter().zip(&layout.plots.marks).filter_map(|(emblem, plot)| {
            plot.map(|plot| (emblem, Circle::new(plot.at, plot.radius).bounding_box()))
        });
        placed.collect()
    }

    fn emblems(&self, Furnishing { brief, symbols, bearings }: &Furnishing) -> Vec<Emblem> {
        let emblem = |index: usize| Emblem {
            picture: match (symbols[index], bearings[index]) {
                (None, _) => self.pennant(),
                (Some(id), Some(_)) if self.artworks.symbol(id).is_none() => self
                    .keep(Kept::Pointer(id), || {
                        self.themed(self.lettering().symbol(id).pointing())
                    }),
                (Some(id), _) => self.symbol(id),
            },
            is_pennant: symbols[index].is_none(),
            feature: if let Owner::Feature(feature) = brief.marks[index].owner {
                Some(feature)
            } else {
                None
            },
            bearing: bearings[index],
        };
        (0..symbols.len()).map(emblem).collect()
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
