//! One good build of the set. Its pictures and PDFs are made once, when first wanted.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::ThreadPool;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::describe;
use super::http::Reply;
use crate::art::{Painter, TILE_MM};
use crate::backend::svg;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::error::Result;
use crate::base::sink::MemorySink;
use crate::compile::Checked;
use crate::game::Playthrough;
use crate::kit::print::{self, Pdf};
use crate::model::{TileId, TileSet};

/// About a screenful. Further tiles are drawn when they are scrolled to.
const MOST_DRAWN_AHEAD: usize = 48;

pub struct Edition {
    pub set: TileSet,
    pub remarks: Vec<Diagnostic>,
    pub theme: Option<String>,
    /// Different for each edition, so that a page fetches its examples again.
    pub number: u64,
    pub tiles: Vec<Shown>,
    /// How many of them differ from the edition before.
    pub changed_tiles: usize,
    pub games: Vec<Game>,
    pdfs: [OnceLock<Reply>; Pdf::ALL.len()],
}

pub struct Shown {
    pub id: TileId,
    /// Names the tile's files. It changes exactly when they would.
    pub key: String,
    /// Shared with the editions in which the tile is the same.
    files: Arc<TileFiles>,
}

#[derive(Default)]
struct TileFiles {
    picture: OnceLock<Reply>,
    outlines: OnceLock<Reply>,
}

pub struct Game {
    pub played: Playthrough,
    /// One picture for the start, one for each turn, and one for final scoring.
    pictures: Vec<OnceLock<Reply>>,
}

impl Edition {
    /// `links` stands for the pictures that the set's SVGs link to.
    pub fn new(
        Checked { set, remarks, .. }: Checked,
        theme: Option<String>,
        links: u64,
        previous: Option<&Self>,
    ) -> Result<Self> {
        static EDITIONS: AtomicU64 = AtomicU64::new(1);
        let painter = Painter::new(&set, theme.as_deref())?;
        let known = previous.iter().flat_map(|edition| &edition.tiles);
        let known: HashMap<&str, _> = known.map(|tile| (&*tile.key, &tile.files)).collect();
        let show = |&id: &TileId| {
            let key = xxh3_64_with_seed(&painter.fingerprint(id).to_le_bytes(), links);
            let key = format!("{key:016x}");
            let files = known.get(&*key).map_or_else(Arc::default, |&files| Arc::clone(files));
            Shown { id, key, files }
        };
        let tiles: Vec<Shown> = set.own_tiles.iter().map(show).collect();
        let changed: Vec<&Shown> = tiles.iter().filter(|t| !known.contains_key(&*t.key)).collect();
        changed.par_iter().take(MOST_DRAWN_AHEAD).for_each(|tile| {
            tile.files.picture.get_or_init(|| Reply::file("svg", tile_svg(&painter, tile.id)));
        });
        let games = set.examples.iter().map(|example| {
            let played = crate::rules::play(&set, example)?;
            let steps = 1 + played.turns.len() + usize::from(example.final_scoring);
            Ok(Game { played, pictures: vec![OnceLock::new(); steps] })
        });
        Ok(Self {
            games: games.collect::<Result<_>>()?,
            changed_tiles: changed.len(),
            number: EDITIONS.fetch_add(1, Ordering::Relaxed),
            pdfs: Default::default(),
            set,
            remarks,
            theme,
            tiles,
        })
    }

    pub fn warnings(&self) -> usize {
        self.remarks.iter().filter(|remark| remark.severity == Severity::Warning).count()
    }

    pub fn tile_picture(&self, key: &str) -> Option<Reply> {
        let tile = self.tiles.iter().find(|tile| tile.key == key)?;
        Some(self.once(&tile.files.picture, |p| Ok(Reply::file("svg", tile_svg(p, tile.id)))))
    }

    pub fn tile_outlines(&self, key: &str) -> Option<Reply> {
        let tile = self.tiles.iter().find(|tile| tile.key == key)?;
        Some(self.once(&tile.files.outlines, |p| Ok(Reply::json(&describe::outlines(p, tile.id)))))
    }

    pub fn example_picture(&self, index: usize, step: usize, pool: &ThreadPool) -> Option<Reply> {
        let (game, example) = (self.games.get(index)?, self.set.examples.get(index)?);
        Some(self.once(game.pictures.get(step)?, |painter| {
            let picture = pool.install(|| painter.after_turn(&as_at(&game.played, step), step));
            let width_mm = picture.size.width / crate::art::TILE * TILE_MM;
            Ok(Reply::file("svg", svg::write(&picture, width_mm, &example.title)))
        }))
    }

    pub fn pdf(&self, name: &str, pool: &ThreadPool) -> Option<Reply> {
        let (&part, kept) = Pdf::ALL.iter().zip(&self.pdfs).find(|(p, _)| p.file_name() == name)?;
        Some(self.once(kept, |painter| {
            let sink = MemorySink::default();
            pool.install(|| print::parts(painter, &[], &[part], &self.set.print, &sink))?;
            Ok(match sink.into_files().get(name) {
                Some(bytes) => Reply::file(name, bytes),
                None => Reply::refusal(404, &format!("This set has nothing to put in {name}.")),
            })
        }))
    }

    /// Call it outside the pool: a pool thread that waits here could be holding up `make`.
    fn once(&self, kept: &OnceLock<Reply>, make: impl FnOnce(&Painter) -> Result<Reply>) -> Reply {
        if let Some(reply) = kept.get() {
            return reply.clone();
        }
        let failure = |error: crate::Error| Reply::refusal(500, &error.to_string());
        // A theme file may be unreadable only for now, so that failure is not kept.
        Painter::new(&self.set, self.theme.as_deref()).map_or_else(failure, |painter| {
            kept.get_or_init(|| make(&painter).unwrap_or_else(failure)).clone()
        })
    }
}

pub fn tile_svg(painter: &Painter, tile: TileId) -> String {
    svg::write(&painter.tile(tile, 0), TILE_MM, &painter.set.tile_name(tile))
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
