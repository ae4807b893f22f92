//! The faces of poker-size rule cards.

use kurbo::{Affine, BezPath, Point, Rect, RoundedRect, Size};
use rayon::prelude::*;

use super::Job;
use super::illustrations::set_blocks;
use super::prose::{Block, Heading, Inline};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{
    Align, BRICK, GOLD, MOSS, MUTED, PARCHMENT, SLATE, Setting, Slice, Style, fill_column,
    height_of, keep_together, shrunk, stack, words_of,
};

pub const CARD: Size = crate::art::CARD_MM;
/// The white edge, which hides a cut that is a little off.
const EDGE: f64 = 2.2;
const CORNER: f64 = 2.0;
/// From the card's edge to its text.
const SIDE: f64 = 4.6;
const TEXT_WIDTH: f64 = CARD.width - 2.0 * SIDE;
/// Where text must end, above the set's name.
const TEXT_BOTTOM: f64 = CARD.height - EDGE - 4.6;
const MERLON: Size = Size::new(2.2, 0.9);
/// A title takes the first of these in which it fits on so many lines.
const TITLES: [(Style, usize); 3] =
    [(Style::points(13.0, 14.0), 1), (Style::points(10.5, 11.5), 1), (Style::points(9.5, 10.2), 3)];
/// Text takes the first of these that needs no more cards than the last. They are close, so
/// that cards which lie side by side look alike.
const BODIES: [Style; 2] = [Style::points(8.75, 10.8), Style::SMALL];

pub struct Card {
    pub title: String,
    pub picture: Picture,
    /// Whether it carries on from the card before.
    pub continues: bool,
}

pub fn faces(job: &Job) -> Vec<Card> {
    let blocks = &job.manuscript.prose.cards;
    let starts_card = |block: &Block| matches!(block, Block::Heading(Heading { level: 1, .. }));
    let topics: Vec<&[Block]> = blocks.chunk_by(|_, next| !starts_card(next)).collect();
    topics.par_iter().flat_map_iter(|blocks| topic(job, blocks)).collect()
}

/// The cards for one `# Title` and what follows it.
fn topic(job: &Job, blocks: &[Block]) -> Vec<Card> {
    let untitled = [Inline::plain(job.labels.get("rules"))];
    let (title, class, mut body) = match blocks {
        [Block::Heading(heading @ Heading { level: 1, .. }), body @ ..] => {
            (&*heading.text, &*heading.class, body)
        }
        _ => (untitled.as_slice(), "", blocks),
    };
    let accent = match class {
        "piece" => SLATE,
        "example" => MOSS,
        _ => BRICK,
    };
    // A title that is too long for the band is set as part of the text.
    let band = band(job, title, accent).unwrap_or_else(|| {
        body = blocks;
        band_with(Vec::new(), accent)
    });
    let top = band.size.height + 1.8;
    let columns = fit(job, body, accent, TEXT_BOTTOM - top);
    let card = |(index, slices): (usize, &Vec<Slice>)| {
        let mut picture = blank(&band, accent);
        stack(&mut picture, slices, Point::new(SIDE, top));
        foot(job, &mut picture, index, columns.len());
        Card { title: words_of(title), picture, continues: index > 0 }
    };
    columns.iter().enumerate().map(card).collect()
}

fn blank(band: &Picture, accent: Colour) -> Picture {
    let mut picture = Picture::new(CARD.width, CARD.height);
    let panel = RoundedRect::from_rect(picture.frame().inset(-EDGE), CORNER);
    picture.fill(panel, PARCHMENT);
    picture.items.extend(band.items.iter().cloned());
    picture.stroke(panel, Stroke::round(accent, 0.35));
    picture
}

fn setting(body: Style, accent: Colour) -> Setting {
    Setting {
        width: TEXT_WIDTH,
        body,
        section: body.bold().in_small_capitals().coloured(MUTED),
        subsection: body.bold().coloured(accent),
        accent,
        picture_height: 42.0,
        tile: 15.0,
    }
}

/// Shares text out among the fewest cards, with the largest pictures and type that allows.
fn fit(job: &Job, blocks: &[Block], accent: Colour, height: f64) -> Vec<Vec<Slice>> {
    let set_in = |parts: &[&[Block]], body: Style| {
        let setting = setting(body, accent);
        let set =
            |blocks: &&[Block]| unbroken(set_blocks(&job.typesetter, blocks, &setting), height);
        parts.iter().flat_map(set).collect::<Vec<_>>()
    };
    let [larger @ .., smallest] = BODIES;
    let (smallest, parts) = take_optional(blocks, height, |blocks| set_in(&[blocks], smallest));
    let tightest = columns(&smallest, 1.0, height);
    let as_few = |columns: &Vec<Vec<Slice>>| columns.len() <= tightest.len();
    let spare = tightest.last().map_or(0.0, |last| height - height_of(last));
    let roomy = larger
        .into_iter()
        .filter(|_| spare > 5.0)
        .map(|body| columns(&set_in(&parts, body), 0.0, height));
    let tighter = (0..8).map(|eighths| columns(&smallest, f64::from(eighths) / 8.0, height));
    let best = roomy.chain(tighter).find(as_few);
    best.unwrap_or(tightest)
}

/// Keeps a rule on one card if it fits there, or else each of its paragraphs that does.
fn unbroken(mut slices: Vec<Slice>, height: f64) -> Vec<Slice> {
    let keep = |slices: &mut [Slice]| {
        if height_of(slices) <= height {
            keep_together(slices);
        }
    };
    keep(&mut slices);
    slices.chunk_by_mut(|line, next| line.keep_with_next || next.space_above == 0.0).for_each(keep);
    slices
}

/// The parts of a topic that are printed, and their slices. An optional one may not add a card.
fn take_optional(
    blocks: &[Block],
    height: f64,
    set: impl Fn(&[Block]) -> Vec<Slice>,
) -> (Vec<Slice>, Vec<&[Block]>) {
    let is_optional = |part: &[Block]| matches!(part, [Block::Heading(heading), ..] if heading.class == "optional");
    let (mut slices, mut parts) = (Vec::new(), Vec::new());
    let is_heading = |block: &Block| matches!(block, Block::Heading(_));
    for part in blocks.chunk_by(|block, next| is_heading(block) || !is_heading(next)) {
        let before = slices.len();
        slices.extend(set(part));
        let cards = |slices| columns(slices, 1.0, height).len();
        if is_optional(part) && cards(&slices) > cards(&slices[..before]) {
            slices.truncate(before);
        } else {
            parts.push(part);
        }
    }
    (slices, parts)
}

/// At least one, even for no text.
fn columns(slices: &[Slice], shrink: f64, height: f64) -> Vec<Vec<Slice>> {
    let mut slices = std::collections::VecDeque::from(shrunk(slices, shrink));
    let mut columns = Vec::new();
    while columns.is_empty() || !slices.is_empty() {
        let count = fill_column(slices.make_contiguous(), height, false);
        columns.push(slices.drain(..count).collect());
    }
    columns
}

fn band(job: &Job, title: &[Inline], accent: Colour) -> Option<Picture> {
    TITLES.into_iter().find_map(|(style, most)| {
        let style = style.bold().coloured(Colour::WHITE).aligned(Align::Centre);
        let lines = job.typesetter.text_slices(title, style, TEXT_WIDTH);
        (lines.len() <= most).then(|| band_with(lines, accent))
    })
}

/// The top of a card, whose lower edge is a battlement.
fn band_with(title: Vec<Slice>, accent: Colour) -> Picture {
    let text = height_of(&title);
    let height = (text + 1.8).max(7.6);
    let (left, right, bottom) = (EDGE, CARD.width - EDGE, EDGE + height);
    let mut band = Picture::new(CARD.width, bottom + MERLON.height);
    let solid = Rect::new(left, EDGE, right, bottom);
    band.fill(RoundedRect::from_rect(solid, (CORNER, CORNER, 0.0, 0.0)), accent);
    let teeth = (solid.width() / MERLON.width / 2.0) as usize;
    let pitch = solid.width() / (2 * teeth + 1) as f64;
    let mut edge = BezPath::from_vec(vec![kurbo::PathEl::MoveTo((left, bottom - 0.2).into())]);
    for step in 0..=2 * teeth {
        let y = bottom + if step % 2 == 0 { MERLON.height } else { 0.0 };
        edge.line_to((left + step as f64 * pitch, y));
        edge.line_to((left + (step + 1) as f64 * pitch, y));
    }
    edge.line_to((right, bottom - 0.2));
    band.fill(edge, accent);
    stack(&mut band, &title, Point::new(SIDE, EDGE + (height - text) / 2.0 + 0.15));
    band
}

/// The set's name, and "2/3" on a topic that runs over several cards.
fn foot(job: &Job, card: &mut Picture, index: usize, count: usize) {
    let style = Style::SMALL.in_small_capitals().coloured(MUTED);
    let top = TEXT_BOTTOM + 0.7;
    card.fill(Rect::new(SIDE, top, CARD.width - SIDE, top + 0.15), GOLD);
    let info = job.set.info();
    let names = [&info.name, &info.id, &info.mark].into_iter();
    let mut fitting = names.map(|name| job.typesetter.lines(name, style, TEXT_WIDTH - 8.0));
    for line in fitting.find(|lines| lines.len() == 1).into_iter().flatten() {
        card.group(line, Affine::translate((SIDE, top)), None);
    }
    if count > 1 {
        let end = Point::new(CARD.width - SIDE, top + style.baseline());
        job.typesetter.write(
            card,
            &format!("{}/{count}", index + 1),
            style.aligned(Align::Right),
            end,
        );
    }
}
