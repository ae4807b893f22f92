//! Pages that are cut up, and so must be true to size.

mod calibration;
mod cards;
mod counters;
mod cover;
mod figures;
mod grid;
mod making;
mod net;
mod score_track;
mod swatches;
mod tiles;
mod tuck_box;
mod two_sided;

pub use calibration::{check as check_calibration, make as calibration};
pub use cards::make as cards;
pub use cover::card_back;
pub use figures::{any as has_figures, count as figure_count, make as figures};
use grid::CutGrid;
use kurbo::{Affine, BezPath, Line, Point, Rect};
pub use making::make as making;
pub use swatches::{check as check_swatches, make as swatches};
pub use tiles::{any as has_tiles, check as check_tiles, chosen as chosen_tiles, make as tiles};
pub use tuck_box::{any as has_box, make as tuck_box};

use super::prose::Inline;
use super::{Document, Job, Pdf, has_pages};
use crate::backend::pdf::Page;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::scene::{Colour, Cut, Item, Picture, Stroke};
use crate::typeset::{Align, BRICK, INK, MUTED, Slice, Style, fill_column, stack};

/// Thin enough to cut on, and thick enough for any printer.
const HAIRLINE: Stroke = Stroke { colour: INK, width: 0.2, round: false, dash: None };
const FOLD: Stroke = Stroke { dash: Some([1.2, 0.9]), ..HAIRLINE };
const TITLE: Style = Style::points(15.0, 19.0).bold().coloured(BRICK);
const HELP: Style = Style::points(9.5, 12.0).italic();
const ROW_GAP: f64 = 2.0;
const RULER_HEIGHT: f64 = 3.4;
const FOOTER_GAP: f64 = 1.0;
/// The height of a footer whose texts fit on a line each.
const PLAIN_FOOTER: f64 = FOOTER_GAP + RULER_HEIGHT + Style::SMALL.leading;

/// What has to give way for the sheets to fit their paper.
pub fn shortfalls(job: &Job) -> Vec<Diagnostic> {
    let has = |part| has_pages(&job.sets(), job.plan, part);
    let figures = has(Pdf::Figures).then(|| figures::sheet(job));
    let calibration = has(Pdf::Calibration).then(|| calibration::sheet(job));
    let tiles = has(Pdf::Tiles).then(|| tiles::sheet(job));
    let mut found = figures.as_ref().map_or(Vec::new(), |sheet| figures::shrunk(job, sheet.area));

    let span = job.set.print.span.as_ref().unwrap_or(&job.set.info().span);
    let mut warn = |what: &str| {
        let message = format!("{what} on paper of {}", job.plan.paper_name());
        let help = "Use larger paper or a smaller margin, or shorten the set's name and labels.";
        found.push(Diagnostic::warning(Code::BadPrintSetting, span, message, help));
    };
    if calibration.as_ref().is_some_and(|sheet| calibration::is_crowded(job, sheet.area)) {
        warn("the calibration page's text is printed smaller, to fit");
    }
    let sheets = [figures, calibration, tiles, Some(cards::sheet(job))];
    if sheets.iter().flatten().any(|sheet| sheet.is_cut_short) {
        warn("the footer is cut short, to fit");
    }
    let mut warn = |what: &str, help| {
        let message = format!("{what} paper of {}", job.plan.paper_name());
        found.push(Diagnostic::warning(Code::BadPrintSetting, span, message, help));
    };
    if tuck_box::is_too_large(job.set, job.plan) {
        let help = "Use larger paper, or do without it: box = false in [print], or --no-box.";
        warn("there is no box.pdf, since no box for these tiles can be folded from", help);
    }
    if cards::lose_their_backs(job.plan) {
        let help = "Use wider paper, or set card_backs to none.";
        warn("the cards get no backs, since there is no room for them on", help);
    }
    found
}

/// The part that every sheet has: a footer with a ruler, the set's name and the page's number.
pub struct Sheet<'a> {
    job: &'a Job<'a>,
    /// What the footer tells the person at the printer, besides the scale.
    advice: &'a str,
    /// The room above the footer.
    pub area: Rect,
    /// Whether each of the footer's texts has only its first line.
    is_cut_short: bool,
}

impl<'a> Sheet<'a> {
    /// `is_enough` judges the room above the footer. If the whole footer leaves too little, it
    /// is cut short.
    pub fn new(job: &'a Job<'a>, advice: &'a str, is_enough: impl Fn(Rect) -> bool) -> Self {
        let printable = job.plan.printable();
        let mut sheet = Self { job, advice, area: printable, is_cut_short: false };
        let above = |footer: f64| Rect { y1: printable.y1 - footer, ..printable };
        let whole = sheet.footer(888, 888).size.height + FOOTER_GAP;
        sheet.is_cut_short = whole > printable.height() / 3.0
            || !is_enough(above(whole)) && is_enough(above(PLAIN_FOOTER));
        sheet.area = above(if sheet.is_cut_short { PLAIN_FOOTER } else { whole });
        sheet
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

    /// One side of a sheet for each of the `pages`.
    fn document(self, pages: Vec<Page>, transform: Affine) -> Document<'a> {
        Document::new(pages.len(), move |index| {
            let Page { picture, bookmarks } = pages[index].clone();
            Page { bookmarks, ..self.finish(picture, index, pages.len(), transform) }
        })
    }

    fn footer(&self, number: usize, total: usize) -> Picture {
        let Job { labels, typesetter, .. } = self.job;
        let width = self.area.width();
        let mut footer = Picture::new(width, RULER_HEIGHT);
        let length = if width >= 170.0 { 100 } else { 50 };
        ruler(&mut footer, Point::new(0.1, RULER_HEIGHT - 0.9), length);

        let row = |footer: &mut Picture, text: &str, style, left: f64, right: f64, top: f64| {
            let most = if self.is_cut_short { 1 } else { usize::MAX };
            for (index, line) in
                typesetter.lines(text, style, right - left).into_iter().take(most).enumerate()
            {
                let y = top + index as f64 * Style::SMALL.leading;
                footer.size.height = footer.size.height.max(y + Style::SMALL.leading);
                footer.group(line, Affine::translate((left, y)), None);
            }
        };
        let scale = format!("{} · {}", labels.count("ruler", length), labels.get("print_at_100"));
        let (beside, page_width) = (f64::from(length) + 2.0, 26.0);
        let is_beside = width - beside >= 50.0 || self.is_cut_short;
        let (left, top) = if is_beside { (beside, 0.0) } else { (0.0, RULER_HEIGHT) };
        row(&mut footer, &scale, Style::SMALL, left, width, top);

        let top = footer.size.height;
        // The end of a long name may be cut off, and the version with it.
        let version = self.job.set.info().with_version("");
        let version = if self.is_cut_short { version.trim() } else { "" };
        let parts = [version, &self.job.name(), labels.get("not_for_sale"), self.advice];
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

/// Fills the area of as many pages as it takes.
fn flow(mut slices: &[Slice], area: Rect) -> Vec<Page> {
    let mut pages = Vec::new();
    while !slices.is_empty() {
        let (these, others) = slices.split_at(fill_column(slices, area.height(), false));
        let mut picture = Picture::default();
        stack(&mut picture, these, area.origin());
        let bookmarks = these.iter().filter_map(|slice| slice.bookmark.clone()).collect();
        pages.push(Page { picture, bookmarks });
        slices = others;
    }
    pages
}

/// Pieces of one size, in rows that share their cuts.
fn rows(pieces: Vec<Picture>, width: f64) -> Vec<Slice> {
    let size = pieces.first().map(|piece| piece.size).unwrap_or_default();
    let row = |pieces: &[Picture]| {
        let mut picture = Picture::new(width, size.height);
        for (index, piece) in pieces.iter().enumerate() {
            picture.group(piece.clone(), Affine::translate((index as f64 * size.width, 0.0)), None);
        }
        Slice { space_above: ROW_GAP, ..Slice::new(picture) }
    };
    pieces.chunks(((width / size.width) as usize).max(1)).map(row).collect()
}

/// Marks a piece to be cut out along its frame, and folded across at these heights.
fn fold_lines(piece: &mut Picture, heights: &[f64]) {
    let frame = piece.frame();
    for fold in heights.iter().map(|&y| Line::new((frame.x0, y), (frame.x1, y))) {
        draw_fold(piece, fold, MUTED);
    }
    piece.stroke(frame, HAIRLINE);
    piece.cut_round(frame);
}

fn draw_fold(picture: &mut Picture, fold: Line, colour: Colour) {
    picture.stroke(fold, Stroke { colour, width: 0.15, ..FOLD });
    picture.items.push(Item::Cut(Cut::Fold(fold)));
}
