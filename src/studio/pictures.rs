//! Every picture on the page. Whatever a user gave is shown only as bastide draws it again.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::snapshot::{Build, Snapshot};
use super::{Message, gone};
use crate::art::{Painter, TILE_MM};
use crate::backend;
use crate::base::embedded::{self, BUNDLED_SETS, TEMPLATES};
use crate::base::error::Result;
use crate::base::progress::Progress;
use crate::compile::{self, Compiled};
use crate::edit::tile::Draft;
use crate::game::Playthrough;
use crate::kit::print::{Document, Pdf};
use crate::model::{Edge, FeatureKind, FigureId, Form, Look, SymbolId, TileId, Worded};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Item, Picture};
use crate::syntax::write::{Keys, NewFile, NewTile};

const MOST_PIXELS: u32 = 2000;
const PAGE_DPI: f64 = 85.0;
/// Of one PDF. The rest are more of the same.
const MOST_PAGES_SHOWN: usize = 12;

/// What to draw. Two that are equal give one picture, so the page keeps pictures by this: `key`
/// and `version` are there to tell them apart.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub enum Subject {
    Tile {
        key: String,
    },
    Symbol {
        id: String,
        key: u32,
    },
    Figure {
        id: String,
        colour: Option<String>,
        key: u32,
    },
    /// An entry of one of the set's lists.
    Piece {
        table: String,
        id: String,
        version: u64,
    },
    /// After so many turns. One more is after final scoring.
    Example {
        id: String,
        step: usize,
        version: u64,
    },
    Card {
        rule: String,
        version: u64,
    },
    /// A plain tile with these letters for its edges.
    Sample {
        edges: String,
    },
    Look {
        look: String,
    },
    Library {
        name: String,
    },
    /// Something to know a bundled set by.
    Bundled {
        id: String,
    },
}

fn key_of(what: impl Hash) -> u32 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    what.hash(&mut hasher);
    hasher.finish() as u32
}

impl Subject {
    pub fn symbol(build: &Build, id: SymbolId) -> Self {
        let symbol = &build.set()[id];
        let theme = build.set().theme.as_ref().map(|theme| &theme.bytes);
        Self::Symbol {
            id: symbol.id.clone(),
            key: key_of((build.compiled.artworks().symbol(id), &symbol.name, theme)),
        }
    }

    pub fn figure(build: &Build, id: FigureId, colour: Option<Colour>) -> Self {
        let figure = &build.set()[id];
        let key =
            key_of((figure.picture.as_ref().map(|own| &own.bytes), &figure.name, figure.neutral));
        Self::Figure { id: figure.id.clone(), colour: colour.map(Colour::hex), key }
    }
}

/// A PNG whose longer side has so many `pixels`, or without them an SVG.
pub fn draw(now: &Snapshot, subject: &Subject, pixels: Option<u32>) -> Result<Message> {
    let picture = match subject {
        Subject::Sample { edges } => sample(edges, None)?,
        Subject::Look { look } => look_sample(Look::named(look).ok_or_else(gone)?, Keys::new())?,
        Subject::Library { name } => {
            let artwork =
                Artwork::bundled(embedded::picture(name).ok_or_else(gone)?.as_bytes().into());
            Arc::new(artwork.picture(Purpose::Emblem(crate::art::player_colour(&["red"], 0))))
        }
        Subject::Bundled { id } => emblem(&compile::bundled(
            BUNDLED_SETS.into_iter().find(|own| own == id).ok_or_else(gone)?,
        )?)?,
        own => of_set(now.shown()?, own).ok_or_else(gone)?,
    };
    Ok(match pixels {
        Some(pixels) => Message::file("picture.png", png(&picture, pixels)),
        None => Message::file("picture.svg", backend::svg::write(&picture, TILE_MM, "")),
    })
}

pub fn tile_svg(painter: &Painter, tile: TileId) -> String {
    backend::svg::write(&painter.tile(tile, 0), TILE_MM, &painter.set.tile_name(tile))
}

pub fn png(picture: &Picture, pixels: u32) -> Vec<u8> {
    let scale = f64::from(pixels.min(MOST_PIXELS)) / picture.size.max_side();
    let side = |length: f64| (length * scale).round().max(1.0) as u32;
    backend::png::write(picture, side(picture.size.width), side(picture.size.height), 96.0)
}

fn of_set(build: &Build, subject: &Subject) -> Option<Arc<Picture>> {
    let (compiled, set, painter) = (&build.compiled, build.set(), build.compiled.painter());
    let symbol =
        |id: &str| Some(painter.symbol(SymbolId(set.symbols.iter().position(|own| own.id == id)?)));
    let figure = |id: &str, colour: Option<&str>| {
        let colour =
            colour.and_then(Colour::parse).unwrap_or(crate::art::player_colour(&["red"], 0));
        Some(painter.figure(FigureId(set.figures.iter().position(|own| own.id == id)?), colour))
    };
    match subject {
        Subject::Tile { key } => Some(painter.tile(build.tile_with(key)?, 0)),
        Subject::Symbol { id, .. } => symbol(id),
        Subject::Figure { id, colour, .. } => figure(id, colour.as_deref()),
        Subject::Piece { table, id, .. } if table == "symbol" => symbol(id),
        Subject::Piece { table, id, .. } if table == "figure" => figure(id, None),
        Subject::Piece { id, .. } => {
            let info = set.kinds.iter().find(|kind| kind.id == *id)?;
            let shows =
                |&&tile: &&TileId| set[tile].features.iter().any(|own| own.kind == info.kind);
            let declared = info.declared.as_ref()?;
            let colour = declared.colour.map(|rgb| Colour::rgb(rgb).hex());
            let on_a_tile = set.own_tiles.iter().find(shows).map(|&tile| painter.tile(tile, 0));
            on_a_tile.or_else(|| match declared.look {
                Some(look) => look_sample(look, Keys::new().maybe("colour", colour)).ok(),
                None => {
                    let artwork =
                        Artwork::loose("", &declared.picture.as_ref()?.bytes, false).ok()?;
                    Some(Arc::new(artwork.picture(Purpose::Emblem(Colour::BLACK))))
                }
            })
        }
        Subject::Example { id, step, .. } => {
            let game = &compiled.games()[set.examples.iter().position(|own| own.id == *id)?];
            Some(Arc::new(painter.after_turn(&as_at(game, *step), *step)))
        }
        Subject::Card { rule, .. } => {
            let title = &set.rules.iter().find(|own| own.id == *rule && own.set == set.main)?.title;
            let mut cards = compiled.press(&painter).cards().0;
            let squeezed = |text: &str| text.split_whitespace().collect::<String>();
            let mentions =
                |card: &Picture| squeezed(&lettering(&card.items)).contains(&squeezed(title));
            let own = cards.iter().position(|(own, _)| own == title);
            let index =
                own.or_else(|| cards.iter().rposition(|(_, card)| mentions(card))).unwrap_or(0);
            (index < cards.len()).then(|| Arc::new(cards.swap_remove(index).1))
        }
        _ => None,
    }
}

fn lettering(items: &[Item]) -> String {
    let text = |item: &Item| match item {
        Item::Text(run) => run.text.to_string(),
        Item::Group(group) => lettering(&group.items),
        _ => String::new(),
    };
    items.iter().map(text).collect()
}

/// The game with final scoring kept apart from the last turn, so that each has its own picture.
fn as_at(game: &Playthrough, step: usize) -> Playthrough {
    let mut game = game.clone();
    if step <= game.turns.len() {
        game.final_events.clear();
    } else if let Some(last) = game.turns.last_mut() {
        last.events.clear();
        last.actions.clear();
        last.figures_at_scoring.clear();
    }
    game
}

fn look_sample(look: Look, keys: Keys) -> Result<Arc<Picture>> {
    let keys = keys.with("id", "x").with("letter", "X").with("form", look.form().word());
    let edges = if look.form() == Form::Area { "XFFX" } else { "FXFX" };
    sample(edges, Some((look.form(), keys.with("look", look.word()))))
}

/// A tile of no set. `X` stands for the `terrain`.
fn sample(letters: &str, terrain: Option<(Form, Keys)>) -> Result<Arc<Picture>> {
    let own = terrain
        .as_ref()
        .map(|&(form, _)| FeatureKind::new(FeatureKind::BUILT_IN.len(), form, b'X'));
    let edge =
        |letter| Edge::BUILT_IN_EDGES.into_iter().chain(own).find(|edge| edge.letter() == letter);
    let edges = letters
        .chars()
        .map(edge)
        .collect::<Option<Vec<Edge>>>()
        .and_then(|all| all.try_into().ok());
    let tile: NewTile = Draft::with_edges(edges.ok_or_else(gone)?).as_tile();
    let mut file = NewFile::default();
    file.set(Keys::new().with("id", "sample").with("mark", ""));
    if let Some((_, keys)) = terrain {
        file.entry("terrain", keys);
    }
    file.entry("tile", tile.shape_keys(Keys::new().with("id", letters), |_| "x".into()));
    let compiled = compile::text("sample.toml", &file.to_string())?;
    Ok(compiled.painter().tile(compiled.set().own_tiles[0], 0))
}

/// The set's busiest tile, or else one of its figures or symbols.
fn emblem(compiled: &Compiled) -> Result<Arc<Picture>> {
    let (set, painter) = (compiled.set(), compiled.painter());
    let busy = |&&tile: &&TileId| {
        (set[tile].all_symbols().count().min(1), set[tile].features.len().min(5))
    };
    let tile = set.own_tiles.iter().max_by_key(busy).map(|&tile| painter.tile(tile, 0));
    let figure =
        || Some(FigureId(set.figures.iter().position(|own| own.set == set.main).unwrap_or(0)));
    let red = crate::art::player_colour(&["red"], 0);
    tile.or_else(|| figure().map(|figure| painter.figure(figure, red))).ok_or_else(gone)
}

/// The first pages of a PDF, as it will be printed.
pub fn pages(compiled: &Compiled, name: &str, progress: Progress) -> Result<Message> {
    let (painter, part) =
        (compiled.painter(), Pdf::ALL.into_iter().find(|part| part.file_name() == name));
    let draw = |document: &Document| {
        let shown = document.page_count.min(MOST_PAGES_SHOWN);
        let page = |index| {
            progress(index, shown)?;
            let page = document.page(index).ok_or_else(gone)?;
            Ok((format!("page-{}.png", index + 1), page.png(PAGE_DPI)))
        };
        let files = (0..shown).map(page).collect::<Result<_>>()?;
        Ok(Message { head: json!({ "pages": document.page_count }), files })
    };
    compiled.press(&painter).read(part.ok_or_else(gone)?, draw)?.ok_or_else(gone)?
}

/// The face of the cards, which the page uses for its headings.
pub fn font() -> Message {
    let file = TEMPLATES.get_file("fonts/Alegreya-Bold.ttf");
    Message::file("font.ttf", file.map_or(&[][..], |file| file.contents()))
}
