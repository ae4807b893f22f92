//! Pages that are cut up, and so must be true to size.

mod calibration;
mod figures;
mod grid;
mod score_track;
mod tiles;

pub use calibration::{check as check_calibration, make as calibration};
pub use figures::{any as has_figures, count as figure_count, make as figures};
pub use grid::{Grid, MARK_ROOM};
use kurbo::{Affine, BezPath, Point, Rect};
pub use tiles::{any as has_tiles, check as check_tiles, chosen as chosen_tiles, make as tiles};

use super::Job;
use super::plan::Impossible;
use super::prose::Inline;
use crate::backend::pdf::Page;
use crate::scene::{Picture, Stroke};
use crate::typeset::{Align, BRICK, INK, Slice, Style};

/// Thin enough to cut on, and thick enough for any printer.
const HAIRLINE: Stroke = Stroke { colour: INK, width: 0.2, round: false, dash: None };
const FOLD: Stroke = Stroke { dash: Some([1.2, 0.9]), ..HAIRLINE };
const TITLE: Style = Style::points(15.0, 19.0).bold().coloured(BRICK);
const HELP: Style = Style::points(9.5, 12.0).italic();
const RULER_HEIGHT: f64 = 3.4;
const FOOTER_GAP: f64 = 1.0;
/// The height of a footer whose texts fit on a line each.
const PLAIN_FOOTER: f64 = FOOTER_GAP + RULER_HEIGHT + Style::SMALL.leading;

/// The part that every sheet has: a footer with a ruler, the set's name and the page's number.
pub struct Sheet<'a> {
    job: &'a Job<'a>,
    /// What the footer tells the person at the printer, besides the scale.
    advice: &'a str,
    /// The room above the footer.
    pub area: Rect,
}

impl<'a> Sheet<'a> {
    pub fn new(job: &'a Job<'a>, advice: &'a str) -> Result<Self, Impossible> {
        let mut sheet = Self { job, advice, area: job.plan.printable() };
        let footer = sheet.footer(888, 888).size.height + FOOTER_GAP;
        if footer > sheet.area.height() / 3.0 {
            let message =
                format!("the footer fills too much of paper of {}", job.plan.paper_name());
            let help = "Use larger paper, or shorten the set's name and labels.";
            return Err(Impossible::new(&["paper"], message, help));
        }
        sheet.area.y1 -= footer;
        Ok(sheet)
    }

    pub fn blank(&self) -> Picture {
        Picture::new(self.job.plan.paper.width, self.job.plan.paper.height)
    }

    /// Adds the footer to page `index`, from 0, and then applies `transform` to it all.
    pub fn finish(
        &self,
        mut content: Picture,
        index: usize,
        total: usize,
        transform: Affine,
    ) -> Page {
        let footer = self.footer(index + 1, total);
        let printable = self.job.plan.printable();
        let corner = (printable.x0, printable.y1 - footer.size.height);
        content.group(footer, Affine::translate(corner), None);
        let mut picture = self.blank();
        picture.group(content, transform, None);
        Page { picture, bookmarks: Vec::new() }
    }

    fn footer(&self, number: usize, total: usize) -> Picture {
        let Job { labels, typesetter, .. } = self.job;
        let width = self.area.width();
        let mut footer = Picture::new(width, RULER_HEIGHT);
        let length = if width >= 170.0 { 100 } else { 50 };
        ruler(&mut footer, Point::new(0.1, RULER_HEIGHT - 0.9), length);

        let row = |footer: &mut Picture, text: &str, style, left: f64, right: f64, top: f64| {
            for (index, line) in typesetter.lines(text, style, right - left).into_iter().enumerate()
            {
                let y = top + index as f64 * Style::SMALL.leading;
                footer.size.height = footer.size.height.max(y + Style::SMALL.leading);
                footer.group(line, Affine::translate((left, y)), None);
            }
        };
        let scale = format!("{} · {}", labels.count("ruler", length), labels.get("print_at_100"));
        let (beside, page_width) = (f64::from(length) + 2.0, 26.0);
        let (left, top) = if width - beside >= 50.0 { (beside, 0.0) } else { (0.0, RULER_HEIGHT) };
        row(&mut footer, &scale, Style::SMALL, left, width, top);

        let top = footer.size.height;
        let parts = [&self.job.name(), labels.get("not_for_sale"), self.advice];
        let about =
            parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        row(&mut footer, &about, Style::SMALL, 0.0, width - page_width, top);
        let page = labels.page(number, total);
        row(&mut footer, &page, Style::SMALL.aligned(Align::Right), width - page_width, width, top);
        footer
    }
}

/// Ticks every millimetre, standing on a line that starts at `start`.
fn ruler(picture: &mut Picture, start: Point, length: u32) {
    let mut ticks = BezPath::new();
    ticks.move_to(start);
    ticks.line_to(start + (f64::from(length), 0.0));
    for mm in 0..=length {
        let height = [(10, 2.4), (5, 1.6)].iter().find(|t| mm % t.0 == 0).map_or(0.9, |t| t.1);
        ticks.move_to(start + (f64::from(mm), 0.0));
        ticks.line_to(start + (f64::from(mm), -height));
    }
    picture.stroke(ticks, Stroke { width: 0.15, ..HAIRLINE });
}

/// A title and a line of help, which stay with what follows.
fn caption(job: &Job, title: &str, help: &str, width: f64) -> Vec<Slice> {
    let lines = |text, style| job.typesetter.text_slices(&[Inline::plain(text)], style, width);
    let mut slices = [lines(title, TITLE), lines(help, HELP)].concat();
    slices.iter_mut().for_each(|slice| slice.keep_with_next = true);
    if let Some(first) = slices.first_mut() {
        first.space_above = 7.0;
        first.bookmark = Some(title.to_owned());
    }
    slices
}
