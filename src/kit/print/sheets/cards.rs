//! `cards.pdf`: the rule cards and their backs, on sheets.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Rect, Size};

use super::{CutGrid, MARK_ROOM, Sheet};
use crate::backend::pdf::Page;
use crate::base::error::Result;
use crate::kit::print::cards::{CARD, faces};
use crate::kit::print::plan::Impossible;
use crate::kit::print::{Document, Job};
use crate::model::Marks;

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    Sheet::new(job, "", |area| grid(job, area).is_ok())
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>> {
    let cards = faces(job);

    let sheet = sheet(job);
    let grid = grid(job, sheet.area)?;
    let total = cards.len().div_ceil(grid.capacity());
    let count = cards.len();
    let page = move |index: usize| {
        let cards = &cards[index * grid.capacity()..count.min((index + 1) * grid.capacity())];
        let mut page =
            if job.plan.marks == Marks::None { sheet.blank() } else { grid.marks(cards.len()) };
        for (place, card) in cards.iter().enumerate() {
            let turn = Affine::rotate(if grid.piece == CARD { 0.0 } else { -FRAC_PI_2 });
            let centred = turn * Affine::translate(-CARD.to_vec2() / 2.0);
            page.group(
                card.picture.clone(),
                centred.then_translate(grid.cut(place).center().to_vec2()),
                None,
            );
        }
        let bookmarks =
            cards.iter().filter(|card| !card.continues).map(|card| card.title.clone()).collect();
        Page { bookmarks, ..sheet.finish(page, index, total, job.plan.correction()) }
    };
    Ok(Document::new(total, page).holding(count))
}

/// Upright, unless more cards fit on their sides.
fn grid(job: &Job, area: Rect) -> std::result::Result<CutGrid, Impossible> {
    let ways = [Size::new(CARD.height, CARD.width), CARD];
    let grids =
        ways.into_iter().filter_map(|piece| CutGrid::fit(area, area.inset(-MARK_ROOM), piece, 0.0));
    grids.max_by_key(CutGrid::capacity).ok_or_else(|| {
        let message = format!("a card does not fit on paper of {}", job.plan.paper_name());
        Impossible::new(&["paper"], message, "Use larger paper or a smaller margin.")
    })
}
