//! `tiles.pdf`.

use std::collections::BTreeSet;

use kurbo::{Affine, Insets, Line, Rect, Size, Vec2};
use rayon::prelude::*;

use super::{CutGrid, FOLD, HAIRLINE, MARK_ROOM, PLAIN_FOOTER, Sheet};
use crate::backend::pdf::Page;
use crate::base::error::Error;
use crate::base::wording;
use crate::kit::print::illustrations::place_tile;
use crate::kit::print::plan::{Impossible, PrintPlan};
use crate::kit::print::{Document, Job};
use crate::model::{Backs, Flip, Length, Marks, Stage, TileId, TileSet};
use crate::scene::Picture;

/// More than this is a slip of the keyboard, and would take minutes.
const MOST_TILES: u64 = 20_000;
/// The room on each side of a fold, for the thickness of the card, where the paper has it.
const FOLD_GAP: f64 = 2.0;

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

/// A choice that cannot be met counts, so that `make` reports it.
pub fn any(sets: &[&TileSet], plan: &PrintPlan) -> bool {
    !choose(sets, plan).is_ok_and(|chosen| chosen.is_empty())
}

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    let plan = job.plan;
    let advice = match (plan.backs, plan.flip) {
        (Backs::None, _) => "",
        (Backs::Fold, _) => job.labels.get("fold"),
        (Backs::Duplex, Flip::Long) => job.labels.get("flip_long"),
        (Backs::Duplex, Flip::Short) => job.labels.get("flip_short"),
    };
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
        let batch = Batch { job, grid, pieces: &pieces[first..count.min(first + grid.capacity())] };
        let (content, turn, label) = match (plan.backs, index % sides) {
            (Backs::Fold, _) => (batch.folded(), Affine::IDENTITY, "tiles"),
            (_, 0) => (batch.fronts(), Affine::IDENTITY, "tiles"),
            _ => (batch.backs(plan.back_offset), plan.back_turn(), "backs"),
        };
        let title =
            format!("{} {}–{}", job.labels.get(label), first + 1, first + batch.pieces.len());
        Page {
            bookmarks: vec![title],
            ..sheet.finish(content, index, total, turn * plan.correction())
        }
    };
    let duplex = (plan.backs == Backs::Duplex).then_some(plan.flip);
    Ok(Document::new(total, page).holding(count).on_both_sides(duplex))
}

/// The tiles of one sheet.
struct Batch<'a> {
    job: &'a Job<'a>,
    grid: CutGrid,
    pieces: &'a [TileCopy],
}

impl Batch<'_> {
    fn fronts(&self) -> Picture {
        let paint = |piece: &TileCopy| self.job.painters[piece.set].tile(piece.tile, piece.copy);
        let tiles: Vec<_> = self.pieces.par_iter().map(paint).collect();
        let mut page = Picture::default();
        for (index, tile) in tiles.iter().enumerate() {
            place_tile(&mut page, tile, self.grid.cut(index), self.grid.bleed);
        }
        page.items.extend(self.marks(Marks::Front).items);
        page
    }

    /// The fronts' places, mirrored in the middle of the paper.
    fn backs(&self, offset: Vec2) -> Picture {
        let width = self.job.plan.paper.width;
        let mirror = Affine::new([-1.0, 0.0, 0.0, 1.0, width + offset.x, offset.y]);
        let mut page = Picture::default();
        for (index, piece) in self.pieces.iter().enumerate() {
            let painter = self.job.painters[piece.set];
            let back =
                painter.back(piece.copy == 0 && painter.set[piece.tile].stage == Stage::Start);
            let cut = mirror.transform_rect_bbox(self.grid.cut(index));
            place_tile(&mut page, &back, cut, self.grid.bleed);
        }
        page.group(self.marks(Marks::Back), mirror, None);
        page
    }

    fn folded(&self) -> Picture {
        let mut page = self.fronts();
        page.items.append(&mut self.backs(Vec2::ZERO).items);
        self.marks_at_fold(&mut page);
        let (area, x) = (self.grid.area, self.job.plan.paper.width / 2.0);
        let top = self.grid.origin.y;
        let bottom = top + self.grid.rows as f64 * self.grid.pitch().height;
        // With no gap at the fold, a line along it would lie on the tiles.
        let spans = match x - area.x1 > 0.3 {
            true => vec![(area.y0, area.y1)],
            false => vec![(area.y0, top - 0.4), (bottom + 0.4, area.y1)],
        };
        for (from, to) in spans {
            page.stroke(Line::new((x, from), (x, to)), FOLD);
        }
        page
    }

    /// A folded sheet has no margin on that side, and a rule needs a mark at both ends of its cut.
    /// These may lie on the bleed, but they stop short of the tiles.
    fn marks_at_fold(&self, page: &mut Picture) {
        let middle = self.job.plan.paper.width / 2.0;
        let reach = middle - self.grid.cut(self.grid.columns - 1).x1 - 0.6;
        let (from, to) = match self.job.plan.marks {
            Marks::Front => (middle - reach, middle),
            Marks::Back => (middle, middle + reach),
            Marks::Both => (middle - reach, middle + reach),
            Marks::None => return,
        };
        let rows = (0..self.pieces.len()).step_by(self.grid.columns).filter(|_| reach > 0.0);
        for y in rows.map(|index| self.grid.cut(index)).flat_map(|cut| [cut.y0, cut.y1]) {
            page.stroke(Line::new((from, y), (to, y)), HAIRLINE);
        }
    }

    fn marks(&self, side: Marks) -> Picture {
        if ![side, Marks::Both].contains(&self.job.plan.marks) {
            return Picture::default();
        }
        let mut marks = self.grid.marks(self.pieces.len());
        marks.items.extend(self.grid.ticks(self.pieces.len()).items);
        marks
    }
}

/// Where the fronts go.
fn layout(plan: &PrintPlan, area: Rect) -> Result<CutGrid, Impossible> {
    let size = Size::new(plan.tile, plan.tile);
    let unmarked = plan.marks == Marks::None && plan.backs != Backs::Fold;
    let room = area.inset(if unmarked { 0.0 } else { -MARK_ROOM });
    let grid = match plan.backs {
        Backs::None => CutGrid::fit(area, room, size, plan.bleed),
        Backs::Duplex => {
            // Moved backs may use the margin, but neither leave the paper nor cover the footer.
            let Vec2 { x, y } = plan.back_offset;
            let [side, top] = [x.abs(), -y].map(|shift| (shift - plan.margin).max(0.0));
            let clear = Insets::new(side, top, side, y.max(0.0));
            CutGrid::fit(area - clear, room - clear, size, plan.bleed)
        }
        Backs::Fold => {
            let middle = plan.paper.width / 2.0;
            CutGrid::fit(area, Rect { x1: middle, ..room }, size, plan.bleed).map(|mut grid| {
                let spare = 2.0 * (grid.origin.x - room.x0);
                grid.origin.x = room.x0 + (spare - FOLD_GAP).max(0.0);
                grid.area.x1 = middle - spare.min(FOLD_GAP);
                grid
            })
        }
    };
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
