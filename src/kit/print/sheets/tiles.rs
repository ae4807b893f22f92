//! `tiles.pdf`.

use std::collections::BTreeSet;

use kurbo::{Rect, Size};
use rayon::prelude::*;

use super::two_sided::{self, Batch, Side};
use super::{CutGrid, PLAIN_FOOTER, Sheet};
use crate::backend::pdf::Page;
use crate::base::error::Error;
use crate::base::wording;
use crate::kit::print::illustrations::place_tile;
use crate::kit::print::plan::{Impossible, PrintPlan};
use crate::kit::print::{Document, Job};
use crate::model::{Backs, Length, Stage, TileId, TileSet};
use crate::scene::Picture;

/// More than this is a slip of the keyboard, and would take minutes.
const MOST_TILES: u64 = 20_000;

/// One tile on a sheet.
struct TileCopy {
    /// Which of the sets that are printed together.
    set: usize,
    tile: TileId,
    copy: u32,
}

/// Whether the set's tiles can be printed as planned.
pub fn check(set: &TileSet, plan: &PrintPlan) -> Result<(), Impossible> {
    let printable = plan.printable();
    if !choose(&[set], plan)?.is_empty() {
        layout(plan, Rect { y1: printable.y1 - PLAIN_FOOTER, ..printable })?;
    }
    Ok(())
}

pub fn chosen(set: &TileSet, plan: &PrintPlan) -> Vec<TileId> {
    choose(&[set], plan).into_iter().flatten().map(|(_, tile, _)| tile).collect()
}

pub fn count(set: &TileSet, plan: &PrintPlan) -> u32 {
    choose(&[set], plan).into_iter().flatten().map(|(.., count)| count).sum()
}

/// A choice that cannot be met counts, so that `make` reports it.
pub fn any(sets: &[&TileSet], plan: &PrintPlan) -> bool {
    !choose(sets, plan).is_ok_and(|chosen| chosen.is_empty())
}

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    let plan = job.plan;
    let advice = two_sided::advice(job, plan.backs);
    Sheet::new(job, advice, |area| layout(plan, area).is_ok())
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>, Error> {
    let plan = job.plan;
    let copies = |(set, tile, count)| (0..count).map(move |copy| TileCopy { set, tile, copy });
    let pieces: Vec<TileCopy> = choose(&job.sets(), plan)?.into_iter().flat_map(copies).collect();
    let sheet = sheet(job);
    let grid = layout(plan, sheet.area)?;
    let sides = if plan.backs == Backs::Duplex { 2 } else { 1 };
    let (count, total) = (pieces.len(), pieces.len().div_ceil(grid.capacity()) * sides);
    let page = move |index: usize| {
        let first = index / sides * grid.capacity();
        let pieces = &pieces[first..count.min(first + grid.capacity())];
        let is_back = index % sides == 1;
        let paint = |piece: &TileCopy| job.painters[piece.set].tile(piece.tile, piece.copy);
        let fronts: Vec<_> = pieces.par_iter().filter(|_| !is_back).map(paint).collect();
        let draw = |page: &mut Picture, side, cuts: &[Rect]| {
            for (index, (piece, &cut)) in pieces.iter().zip(cuts).enumerate() {
                let painter = job.painters[piece.set];
                let starts = piece.copy == 0 && painter.set[piece.tile].stage == Stage::Start;
                match side {
                    Side::Front => place_tile(page, &fronts[index], cut, grid.bleed),
                    Side::Back => place_tile(page, &painter.back(starts), cut, grid.bleed),
                }
            }
        };
        let batch = Batch { plan, backs: plan.backs, marks: plan.marks, grid, count: pieces.len() };
        let (content, transform) = batch.page(is_back, draw);
        let label = job.labels.get(if is_back { "backs" } else { "tiles" });
        let bookmarks = vec![format!("{label} {}–{}", first + 1, first + pieces.len())];
        Page { bookmarks, ..sheet.finish(content, index, total, transform) }
    };
    let duplex = (plan.backs == Backs::Duplex).then_some(plan.flip);
    Ok(Document::new(total, page).holding(count).on_both_sides(duplex))
}

/// Where the fronts go.
fn layout(plan: &PrintPlan, area: Rect) -> Result<CutGrid, Impossible> {
    let grid =
        two_sided::grid(plan, plan.backs, area, &[Size::new(plan.tile, plan.tile)], plan.bleed);
    grid.ok_or_else(|| {
        let (tile, bleed, paper) = (Length(plan.tile), Length(plan.bleed), plan.paper_name());
        let what = if plan.backs == Backs::Fold { "and its back do" } else { "does" };
        Impossible::new(
            &["tile_size", "paper", "margin", "bleed"],
            format!("a tile of {tile} with {bleed} of bleed {what} not fit on paper of {paper}"),
            "Use larger paper, or a smaller tile size, bleed or margin.",
        )
    })
}

/// Each tile to print: which of the `sets` it is in, and how many copies. A tile that two of
/// them share is printed once.
fn choose(sets: &[&TileSet], plan: &PrintPlan) -> Result<Vec<(usize, TileId, u32)>, Impossible> {
    let numbered = || sets.iter().enumerate();
    let own =
        numbered().flat_map(|(index, set)| set.own_tiles.iter().map(move |&id| (index, id, true)));
    let others = numbered().flat_map(|(index, set)| {
        let required = |id: TileId| plan.with_required && set[set[id].set].in_play;
        (0..set.tiles.len()).map(TileId).map(move |id| (index, id, required(id)))
    });
    let mut names = BTreeSet::new();
    let mut chosen = Vec::new();
    for (index, id, by_default) in own.chain(others) {
        let (set, tile) = (sets[index], &sets[index][id]);
        let both = [format!("{}/{}", set[tile.set].id, tile.id), set.tile_name(id)];
        if names.contains(&both[0]) {
            continue;
        }
        let count = both.iter().find_map(|name| plan.counts.get(name)).copied();
        let listed = plan.tiles.as_ref().map(|tiles| both.iter().any(|name| tiles.contains(name)));
        if listed.unwrap_or(by_default || count.is_some()) {
            chosen.push((index, id, count.unwrap_or(tile.count.max(listed.is_some().into()))));
        }
        names.extend(both);
    }
    let listed = plan.tiles.iter().flatten().map(|name| ("tiles", name));
    let mut asked = listed.chain(plan.counts.keys().map(|name| ("counts", name)));
    if let Some((key, name)) = asked.find(|asked| !names.contains(asked.1)) {
        let message = format!("there is no tile {} to print", wording::quoted(name));
        return Err(Impossible::new(
            &[key],
            message,
            wording::remedy(name, names.iter().map(String::as_str)),
        ));
    }
    let total: u64 = chosen.iter().map(|&(.., count)| u64::from(count)).sum();
    if total > MOST_TILES {
        let help = format!(
            "Print at most {MOST_TILES} at a time: choose some tiles, or lower their counts."
        );
        return Err(Impossible::new(
            &["counts"],
            format!("{total} tiles are too many for one PDF"),
            help,
        ));
    }
    chosen.retain(|&(.., count)| count > 0);
    Ok(chosen)
}
