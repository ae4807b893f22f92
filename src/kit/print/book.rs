//! `rules.pdf`: the rule book, in as many columns as the paper takes.

use kurbo::{Affine, Point, Rect};
use rayon::prelude::*;

use super::beside::set_blocks;
use super::prose::{Block, Heading};
use super::{Document, Job};
use crate::backend::pdf::Page;
use crate::base::error::Result;
use crate::scene::{Colour, Picture};
use crate::typeset::{
    Align, BRICK, GOLD, MUTED, SLATE, Setting, Slice, Style, balance, fill_column, height_of,
    keep_together, shrunk, stack, words_of,
};

const TITLE: Style = Style::points(32.0, 36.0).bold().coloured(BRICK).aligned(Align::Centre);
const OPENING: Style = Style::points(12.0, 15.5).aligned(Align::Centre);
const BODY: Style = Style::points(10.25, 13.0);
const NARROWEST_COLUMN: f64 = 75.0;
const GUTTER: f64 = 8.0;
const FOOT: f64 = 8.0;
/// Between passages of columns and text that spans the page.
const PASSAGE_GAP: f64 = 6.0;

/// Slices that flow through so many columns.
struct Passage {
    columns: usize,
    slices: Vec<Slice>,
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>> {
    let paper = job.plan.paper;
    let margin =
        (paper.min_side() * 0.075).min((paper.min_side() - 70.0) / 2.0).max(job.plan.margin);
    let frame = paper.to_rect().inset(-margin);
    let area = Rect { y1: frame.y1 - FOOT, ..frame };
    let passages = passages(job, &job.manuscript.prose.rules, area);
    // Pictures shrink a little if that saves a page.
    let pages = [0.0, 0.5, 0.75]
        .map(|shrink| Book::lay_out(job, area, &passages, shrink))
        .into_iter()
        .min_by_key(Vec::len)
        .unwrap_or_default();
    let total = pages.len();
    Ok(Document::new(total, move |index| {
        let mut page = pages[index].clone();
        foot(job, &mut page.picture, frame, index, total);
        page
    }))
}

fn column_width(area: Rect, columns: usize) -> f64 {
    (area.width() + GUTTER) / columns as f64 - GUTTER
}

fn passages(job: &Job, blocks: &[Block], area: Rect) -> Vec<Passage> {
    let most = (((area.width() + GUTTER) / (NARROWEST_COLUMN + GUTTER)) as usize).max(1);
    let is_section = |block: &Block| matches!(block, Block::Heading(Heading { level: ..=2, .. }));
    let sections: Vec<&[Block]> = blocks.chunk_by(|_, next| !is_section(next)).collect();
    let set = |blocks: &&[Block]| match blocks {
        [Block::Heading(title @ Heading { level: 1, .. }), rest @ ..] => {
            opening(job, title, rest, area)
        }
        [Block::Heading(heading), ..] if heading.class == "wide" => section(job, blocks, area, 1),
        _ => section(job, blocks, area, most),
    };
    let mut passages: Vec<Passage> = Vec::new();
    for mut passage in sections.par_iter().map(set).collect::<Vec<_>>() {
        match passages.last_mut().filter(|last| last.columns == passage.columns) {
            Some(last) => last.slices.append(&mut passage.slices),
            None => passages.push(passage),
        }
    }
    passages
}

fn setting(job: &Job, area: Rect, columns: usize) -> Setting {
    let plain = Setting::plain(column_width(area, columns), BODY);
    Setting {
        section: Style::points(14.5, 17.5).bold().coloured(BRICK),
        subsection: Style::points(11.0, 13.5).bold().coloured(SLATE),
        accent: BRICK,
        picture_height: (area.height() * 0.4).min(56.0),
        tile: 18.0,
        tint: if job.painter().theme.is_outlined() { Colour::WHITE } else { plain.tint },
        ..plain
    }
}

fn opening(job: &Job, title: &Heading, rest: &[Block], area: Rect) -> Passage {
    let mut slices = job.typesetter.text_slices(&title.text, TITLE, area.width());
    if let Some(first) = slices.first_mut() {
        first.bookmark = Some(words_of(&title.text));
        first.space_above = PASSAGE_GAP;
    }
    slices.extend(job.typesetter.slices(rest, &Setting { body: OPENING, ..setting(job, area, 1) }));
    Passage { columns: 1, slices }
}

fn section(job: &Job, blocks: &[Block], area: Rect, columns: usize) -> Passage {
    let setting = setting(job, area, columns);
    let is_subsection = |block: &Block| matches!(block, Block::Heading(Heading { level: 3, .. }));
    let mut all: Vec<Slice> = Vec::new();
    for part in blocks.chunk_by(|_, next| !is_subsection(next)) {
        let mut slices = set_blocks(&job.typesetter, part, &setting);
        let is_example =
            matches!(part, [Block::Heading(heading), ..] if heading.class == "example");
        if is_example && height_of(&slices) < area.height() * 0.7 {
            keep_together(&mut slices);
            slices.iter_mut().take(1).for_each(|heading| heading.space_above *= 1.7);
        }
        if let (Some(first), Some(Slice { keep_with_next: true, .. })) =
            (slices.first_mut(), all.last())
        {
            first.space_above = setting.gap();
        }
        all.append(&mut slices);
    }
    Passage { columns, slices: all }
}

struct Book<'a> {
    job: &'a Job<'a>,
    area: Rect,
    pages: Vec<Page>,
    /// Where the next passage starts on the last page.
    y: f64,
}

impl Book<'_> {
    fn lay_out(job: &Job, area: Rect, passages: &[Passage], shrink: f64) -> Vec<Page> {
        let mut book = Book { job, area, pages: Vec::new(), y: area.y0 };
        book.turn_page();
        for passage in passages {
            book.pour(&Passage {
                columns: passage.columns,
                slices: shrunk(&passage.slices, shrink),
            });
        }
        book.pages
    }

    fn turn_page(&mut self) {
        let paper = self.job.plan.paper;
        self.pages
            .push(Page { picture: Picture::new(paper.width, paper.height), bookmarks: Vec::new() });
        self.y = self.area.y0;
    }

    fn pour(&mut self, passage: &Passage) {
        let mut rest = passage.slices.as_slice();
        while !rest.is_empty() {
            let room = self.area.y1 - self.y;
            let (columns, has_text) = (0..passage.columns, self.y > self.area.y0);
            let taken =
                columns.fold(0, |done, _| done + fill_column(&rest[done..], room, has_text));
            let (mut on_page, later) = rest.split_at(taken);
            let height = balance(on_page, passage.columns, room).unwrap_or(room);
            let mut lowest = 0.0_f64;
            for column in 0..passage.columns {
                let (these, others) = on_page.split_at(fill_column(on_page, height, has_text));
                let x = self.area.x0
                    + column as f64 * (column_width(self.area, passage.columns) + GUTTER);
                if let Some(page) = self.pages.last_mut() {
                    stack(&mut page.picture, these, Point::new(x, self.y));
                    page.bookmarks.extend(these.iter().filter_map(|slice| slice.bookmark.clone()));
                }
                lowest = lowest.max(height_of(these));
                on_page = others;
            }
            rest = later;
            self.y += lowest + PASSAGE_GAP;
            if !rest.is_empty() {
                self.turn_page();
            }
        }
    }
}

fn foot(job: &Job, page: &mut Picture, frame: Rect, index: usize, total: usize) {
    let style = Style::SMALL.coloured(MUTED);
    let top = frame.y1 - style.leading;
    page.fill(Rect::new(frame.x0, top - 0.8, frame.x1, top - 0.6), GOLD);
    let number = job.labels.page(index + 1, total);
    job.typesetter.write(
        page,
        &number,
        style.aligned(Align::Right),
        Point::new(frame.x1, top + style.baseline()),
    );
    // The title and the credits say both in full, so a narrow foot may leave either out.
    let (name, notice) = (job.name(), job.labels.get("not_for_sale"));
    let version = job.set.info().with_version("");
    let texts = [format!("{name} · {notice}"), name, notice.to_owned() + &version, version];
    let mut fitting =
        texts.iter().map(|text| job.typesetter.lines(text, style, frame.width() - 28.0));
    for line in fitting.find(|lines| lines.len() == 1).into_iter().flatten() {
        page.group(line, Affine::translate((frame.x0, top)), None);
    }
}
