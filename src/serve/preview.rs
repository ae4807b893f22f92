//! One good build of the set. Its pictures and PDFs are made once, when first wanted.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use rayon::ThreadPool;
use rayon::prelude::*;

use super::describe;
use super::http::Reply;
use crate::art::{Painter, TILE_MM};
use crate::backend::svg;
use crate::base::diagnostic::Severity;
use crate::base::error::{Error, Result};
use crate::base::sink::MemorySink;
use crate::compile::Compiled;
use crate::game::Playthrough;
use crate::kit::print::Pdf;
use crate::model::{TileId, TileSet};

/// About a screenful. Further tiles are drawn when they are scrolled to.
const MOST_DRAWN_AHEAD: usize = 48;

pub struct Preview {
    pub compiled: Compiled,
    /// Different for each preview, so that a page fetches its examples again.
    pub number: u64,
    pub tiles: Vec<Shown>,
    /// How many of them differ from the preview before.
    pub changed_tiles: usize,
    /// For each example: a picture for the start, one for each turn, and one for final scoring.
    steps: Vec<Vec<OnceLock<Reply>>>,
    pdfs: [OnceLock<Reply>; Pdf::ALL.len()],
}

pub struct Shown {
    pub id: TileId,
    /// Names the tile's files. It changes exactly when they would.
    pub key: String,
    /// Shared with the previews in which the tile is the same.
    files: Arc<TileFiles>,
}

#[derive(Default)]
struct TileFiles {
    picture: OnceLock<Reply>,
    outlines: OnceLock<Reply>,
}

impl Preview {
    pub fn new(compiled: Compiled, previous: Option<&Self>) -> Self {
        let (set, painter) = (compiled.set(), compiled.painter());
        let known = previous.iter().flat_map(|preview| &preview.tiles);
        let known: HashMap<&str, _> = known.map(|tile| (&*tile.key, &tile.files)).collect();
        let show = |&id: &TileId| {
            let key = format!("{:016x}", painter.fingerprint(id));
            let files = known.get(&*key).map_or_else(Arc::default, |&files| Arc::clone(files));
            Shown { id, key, files }
        };
        let tiles: Vec<Shown> = set.own_tiles.iter().map(show).collect();
        let changed: Vec<&Shown> = tiles.iter().filter(|t| !known.contains_key(&*t.key)).collect();
        changed.par_iter().take(MOST_DRAWN_AHEAD).for_each(|tile| {
            tile.files.picture.get_or_init(|| Reply::file("svg", tile_svg(&painter, tile.id)));
        });
        let steps = set.examples.iter().zip(compiled.games()).map(|(example, game)| {
            vec![OnceLock::new(); 1 + game.turns.len() + usize::from(example.final_scoring)]
        });
        Self {
            steps: steps.collect(),
            changed_tiles: changed.len(),
            number: previous.map_or(1, |preview| preview.number + 1),
            pdfs: Default::default(),
            tiles,
            compiled,
        }
    }

    pub fn set(&self) -> &TileSet {
        self.compiled.set()
    }

    pub fn warnings(&self) -> usize {
        self.compiled.remarks().iter().filter(|remark| remark.severity == Severity::Warning).count()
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
        let (game, example) = (self.compiled.games().get(index)?, self.set().examples.get(index)?);
        Some(self.once(self.steps[index].get(step)?, |painter| {
            let picture = pool.install(|| painter.after_turn(&as_at(game, step), step));
            let width_mm = picture.size.width / crate::art::TILE * TILE_MM;
            Ok(Reply::file("svg", svg::write(&picture, width_mm, &example.title)))
        }))
    }

    pub fn pdf(&self, name: &str, pool: &ThreadPool) -> Option<Reply> {
        let (&part, kept) = Pdf::ALL.iter().zip(&self.pdfs).find(|(p, _)| p.file_name() == name)?;
        Some(self.once(kept, |painter| {
            let sink = MemorySink::default();
            pool.install(|| self.compiled.press(painter).print(&[part], &[], &sink))?;
            Ok(match sink.into_files().get(name) {
                Some(bytes) => Reply::file(name, bytes),
                None => Reply::refusal(404, &format!("This set has nothing to put in {name}.")),
            })
        }))
    }

    /// Call it outside the pool: a pool thread that waits here could be holding up `make`.
    fn once(&self, kept: &OnceLock<Reply>, make: impl FnOnce(&Painter) -> Result<Reply>) -> Reply {
        let failure = |error: Error| Reply::refusal(500, &error.to_string());
        kept.get_or_init(|| make(&self.compiled.painter()).unwrap_or_else(failure)).clone()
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
