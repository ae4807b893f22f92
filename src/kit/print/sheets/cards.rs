//! `cards.pdf`: the rule cards and their backs, on sheets.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Rect, Size};

use super::two_sided::{self, Batch, Side};
use super::{CutGrid, PLAIN_FOOTER, Sheet, card_back};
use crate::backend::pdf::Page;
use crate::base::error::Result;
use crate::kit::print::cards::{CARD, faces};
use crate::kit::print::plan::{Impossible, PrintPlan};
use crate::kit::print::{Document, Job};
use crate::model::{Backs, Marks};
use crate::scene::Picture;

/// How far the author's own picture for a back carries on round a block of cards.
const BACK_BLEED: f64 = 1.5;

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    let backs = backs(job.plan);
    Sheet::new(job, two_sided::advice(job, backs), |area| grid(job.plan, backs, area).is_some())
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>> {
    let (plan, backs, sheet) = (job.plan, backs(job.plan), sheet(job));
    let grid = grid(plan, backs, sheet.area).ok_or_else(|| {
        let message = format!("a card does not fit on paper of {}", plan.paper_name());
        Impossible::new(&["paper"], message, "Use larger paper or a smaller margin.")
    })?;
    let cards = faces(job);
    let back = (backs != Backs::None).then(|| card_back(job, 0.0));
    let has_bleed = backs != Backs::None && job.painter().has_card_back();
    let under_back = has_bleed.then(|| card_back(job, BACK_BLEED));
    let marks =
        if backs == Backs::None && plan.marks != Marks::None { Marks::Front } else { plan.marks };
    let sides = if backs == Backs::Duplex { 2 } else { 1 };
    let (count, total) = (cards.len(), cards.len().div_ceil(grid.capacity()) * sides);
    let page = move |index: usize| {
        let first = index / sides * grid.capacity();
        let cards = &cards[first..count.min(first + grid.capacity())];
        let draw = |page: &mut Picture, side, cuts: &[Rect]| match side {
            Side::Front => {
                cards.iter().zip(cuts).for_each(|(card, &cut)| lay(page, &card.picture, side, cut));
            }
            Side::Back => {
                for back in under_back.iter().chain(&back) {
                    cuts.iter().for_each(|&cut| lay(page, back, side, cut));
                }
            }
        };
        let is_back = index % sides == 1;
        let batch = Batch { plan, backs, marks, grid, count: cards.len() };
        let (content, transform) = batch.page(is_back, draw);
        let titled = cards.iter().filter(|card| !card.continues && !is_back);
        let bookmarks = titled.map(|card| card.title.clone()).collect();
        Page { bookmarks, ..sheet.finish(content, index, total, transform) }
    };
    let duplex = (backs == Backs::Duplex).then_some(plan.flip);
    Ok(Document::new(total, page).holding(count).on_both_sides(duplex))
}

/// A card that lies on its side has its top to the left, and so the top of its back to the right.
fn lay(page: &mut Picture, card: &Picture, side: Side, cut: Rect) {
    let turn = match side {
        _ if cut.width() < cut.height() => 0.0,
        Side::Front => -FRAC_PI_2,
        Side::Back => FRAC_PI_2,
    };
    let centred = Affine::rotate(turn) * Affine::translate(-CARD.to_vec2() / 2.0);
    page.group(card.clone(), centred.then_translate(cut.center().to_vec2()), None);
}

/// Whether the cards go without the backs that were asked for.
pub fn lose_their_backs(plan: &PrintPlan) -> bool {
    backs(plan) != plan.card_backs
}

fn backs(plan: &PrintPlan) -> Backs {
    let printable = plan.printable();
    let area = Rect { y1: printable.y1 - PLAIN_FOOTER, ..printable };
    grid(plan, plan.card_backs, area).map_or(Backs::None, |_| plan.card_backs)
}

/// Upright, unless more cards fit on their sides.
fn grid(plan: &PrintPlan, backs: Backs, area: Rect) -> Option<CutGrid> {
    two_sided::grid(plan, backs, area, &[Size::new(CARD.height, CARD.width), CARD], 0.0)
}
