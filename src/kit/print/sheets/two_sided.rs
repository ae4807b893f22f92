//! Sheets of equal pieces whose backs are on the other side, or beyond a fold.

use kurbo::{Affine, Insets, Line, Rect, Size, Vec2};

use super::grid::mark_rooms;
use super::{CutGrid, FOLD, HAIRLINE};
use crate::kit::print::Job;
use crate::kit::print::plan::PrintPlan;
use crate::model::{Backs, Flip, Marks};
use crate::scene::Picture;

/// The room on each side of a fold, for the thickness of the card, where the paper has it.
const FOLD_GAP: f64 = 2.0;
/// Between a mark across the fold and the pieces at its ends.
const FOLD_MARK_GAP: f64 = 0.5;

#[derive(Clone, Copy)]
pub enum Side {
    Front,
    Back,
}

/// What the footer says about the backs.
pub fn advice<'a>(job: &'a Job, backs: Backs) -> &'a str {
    match (backs, job.plan.flip) {
        (Backs::None, _) => "",
        (Backs::Fold, _) => job.labels.get("fold"),
        (Backs::Duplex, Flip::Long) => job.labels.get("flip_long"),
        (Backs::Duplex, Flip::Short) => job.labels.get("flip_short"),
    }
}

/// Where the fronts go, in whichever of the `ways` round most of them fit. The last wins a tie.
pub fn grid(
    plan: &PrintPlan,
    backs: Backs,
    area: Rect,
    ways: &[Size],
    bleed: f64,
) -> Option<CutGrid> {
    let unmarked = plan.marks == Marks::None && backs != Backs::Fold;
    let fit = |size, room: Rect| match backs {
        Backs::None => CutGrid::fit(area, room, size, bleed),
        Backs::Duplex => {
            // Moved backs may use the margin, but neither leave the paper nor cover the footer.
            let Vec2 { x, y } = plan.back_offset;
            let [side, top] = [x.abs(), -y].map(|shift| (shift - plan.margin).max(0.0));
            let clear = Insets::new(side, top, side, y.max(0.0));
            CutGrid::fit(area - clear, room - clear, size, bleed)
        }
        Backs::Fold => {
            let middle = plan.paper.width / 2.0;
            CutGrid::fit(area, Rect { x1: middle, ..room }, size, bleed).map(|mut grid| {
                let spare = 2.0 * (grid.origin.x - room.x0);
                grid.origin.x = room.x0 + (spare - FOLD_GAP).max(0.0);
                grid.area.x1 = middle - spare.min(FOLD_GAP);
                grid
            })
        }
    };
    mark_rooms(bleed).into_iter().find_map(|for_marks| {
        let room = area.inset(if unmarked { 0.0 } else { -for_marks });
        ways.iter().filter_map(|&size| fit(size, room)).max_by_key(CutGrid::capacity)
    })
}

/// The pieces of one sheet.
pub struct Batch<'a> {
    pub plan: &'a PrintPlan,
    pub backs: Backs,
    pub marks: Marks,
    pub grid: CutGrid,
    pub count: usize,
}

impl Batch<'_> {
    /// One side of the sheet, and what is to be done to the finished page. `draw` is given where
    /// each piece is cut.
    pub fn page(
        &self,
        is_back: bool,
        draw: impl Fn(&mut Picture, Side, &[Rect]),
    ) -> (Picture, Affine) {
        let (plan, mut page) = (self.plan, Picture::default());
        let mut side = |side, placing: Affine| {
            let cut = |index| placing.transform_rect_bbox(self.grid.cut(index));
            let cuts: Vec<Rect> = (0..self.count).map(cut).collect();
            draw(&mut page, side, &cuts);
            cuts.into_iter().for_each(|cut| page.cut_round(cut));
            page.group(self.marks(side), placing, None);
        };
        if is_back {
            side(Side::Back, plan.mirror(plan.back_offset));
            return (page, plan.back_turn() * plan.correction());
        }
        side(Side::Front, Affine::IDENTITY);
        if self.backs == Backs::Fold {
            side(Side::Back, plan.mirror(Vec2::ZERO));
            self.marks_at_fold(&mut page);
            self.fold(&mut page);
        }
        (page, plan.correction())
    }

    fn fold(&self, page: &mut Picture) {
        let (area, x) = (self.grid.area, self.plan.paper.width / 2.0);
        let top = self.grid.origin.y;
        let bottom = top + self.grid.rows as f64 * self.grid.pitch().height;
        // With no gap at the fold, a line along it would lie on the pieces.
        let spans = match x - area.x1 > 0.3 {
            true => vec![(area.y0, area.y1)],
            false => vec![(area.y0, top - 0.4), (bottom + 0.4, area.y1)],
        };
        for (from, to) in spans {
            page.stroke(Line::new((x, from), (x, to)), FOLD);
        }
    }

    /// A folded sheet has no margin on that side, and a rule needs a mark at both ends of its cut.
    /// These cross the fold and may lie on the bleed, but they stop short of the pieces.
    fn marks_at_fold(&self, page: &mut Picture) {
        let middle = self.plan.paper.width / 2.0;
        let reach = middle - self.grid.cut(self.grid.columns - 1).x1 - FOLD_MARK_GAP;
        let is_marked = reach > 0.0 && self.marks != Marks::None;
        let rows = (0..self.count).step_by(self.grid.columns).filter(|_| is_marked);
        for y in rows.map(|index| self.grid.cut(index)).flat_map(|cut| [cut.y0, cut.y1]) {
            page.stroke(Line::new((middle - reach, y), (middle + reach, y)), HAIRLINE);
        }
    }

    fn marks(&self, side: Side) -> Picture {
        let own = match side {
            Side::Front => Marks::Front,
            Side::Back => Marks::Back,
        };
        if ![own, Marks::Both].contains(&self.marks) {
            return Picture::default();
        }
        let mut marks = self.grid.marks(self.count);
        marks.items.extend(self.grid.ticks(self.count).items);
        marks
    }
}
