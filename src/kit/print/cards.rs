//! The faces of poker-size rule cards.

mod fitting;

use std::ops::Range;

use fitting::{Fitter, deal};
use kurbo::{Affine, BezPath, Point, Rect, RoundedRect, Size};
use rayon::prelude::*;

use super::Job;
use super::prose::{Block, Heading, Illustration, Inline};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{
    Align, BRICK, GOLD, INK, MOSS, MUTED, PARCHMENT, SLATE, Setting, Slice, Style, height_of,
    stack, words_of,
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
/// The least room that a `##` takes, with the space above it.
const SECTION_HEADING: f64 = 7.5;
/// A section that fills less of a card by itself gets the banner below it.
const SPARSE: f64 = 0.4;
const BELOW_BAND: f64 = 1.6;
const MERLON: Size = Size::new(2.2, 0.9);
/// A title takes the first of these in which it fits on so many lines.
const TITLES: [(Style, usize); 3] =
    [(Style::points(13.0, 14.0), 1), (Style::points(10.5, 11.5), 1), (Style::points(9.5, 10.2), 3)];
/// A board is cropped rather than have smaller tiles.
const LEAST_TILE: f64 = 11.0;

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
    let (title, class, body) = match blocks {
        [Block::Heading(heading @ Heading { level: 1, .. }), body @ ..] => {
            (&*heading.text, &*heading.class, body)
        }
        _ => (untitled.as_slice(), "", blocks),
    };
    let accent = match class {
        _ if job.painter().theme.is_outlined() => INK,
        "piece" => SLATE,
        "example" => MOSS,
        _ => BRICK,
    };
    let suit = Suit {
        job,
        accent,
        is_of_pieces: class == "piece",
        fitter: Fitter { job, setting: setting(Style::SMALL, accent) },
    };
    match body {
        [Block::Heading(Heading { level: 2, .. }), ..] if title.is_empty() => {
            suit.share_out(None, body, 2)
        }
        _ if class == "example" => suit.cards(title, blocks, body),
        _ => suit.parted(title, blocks, body),
    }
}

/// Makes the cards of one colour.
struct Suit<'a> {
    job: &'a Job<'a>,
    accent: Colour,
    is_of_pieces: bool,
    fitter: Fitter<'a>,
}

/// The heading that starts a section, if it is no deeper than `level`.
fn section_title(block: &Block, level: usize) -> Option<&[Inline]> {
    let Block::Heading(heading) = block else { return None };
    let starts = heading.level <= level && heading.class != "optional" && !heading.text.is_empty();
    starts.then_some(&heading.text)
}

/// Below this band.
fn room(band: &Picture) -> f64 {
    TEXT_BOTTOM - band.size.height - BELOW_BAND
}

impl Suit<'_> {
    /// One card, or else one for each few of its subsections. `whole` is `body` with its heading.
    fn parted(&self, title: &[Inline], whole: &[Block], body: &[Block]) -> Vec<Card> {
        let band = band(self.job, title, self.accent);
        let is_parted = body.iter().skip(1).any(|block| section_title(block, 3).is_some())
            && band.is_some_and(|band| self.fitter.least_height(body) > room(&band) + 1.0);
        if is_parted {
            self.share_out(Some(title), body, 3)
        } else {
            self.cards(title, whole, body)
        }
    }

    /// Whole sections go together where they fit, on a card that names them. The first card has
    /// the `title` instead, if there is one.
    fn share_out(&self, title: Option<&[Inline]>, blocks: &[Block], level: usize) -> Vec<Card> {
        let is_text = |block: &Block| !matches!(block, Block::Heading(_));
        let mut starts = vec![0];
        for (at, block) in blocks.iter().enumerate().skip(1) {
            let since = &blocks[starts[starts.len() - 1]..at];
            let has_words = since.iter().any(|block| is_text(block) && !is_decoration(block));
            if section_title(block, level).is_some() && (has_words || title.is_none()) {
                starts.push(at);
            }
        }
        starts.push(blocks.len());
        let of = |sections: &Range<usize>| &blocks[starts[sections.start]..starts[sections.end]];
        let name = |sections: &Range<usize>| match title.filter(|_| sections.start == 0) {
            Some(title) => title.to_vec(),
            None => {
                let first = sections.clone().map(|index| &blocks[starts[index]]);
                let names: Vec<_> = first.filter_map(|block| section_title(block, level)).collect();
                names.join(&Inline::plain("\u{a0}· "))
            }
        };
        let height = |index: usize| self.fitter.least_height(of(&(index..index + 1)));
        let heights: Vec<f64> = (0..starts.len() - 1).into_par_iter().map(height).collect();
        let dealt = deal(&heights, |sections| {
            let saved = if title.is_none() && !self.is_of_pieces { SECTION_HEADING } else { 0.0 };
            band(self.job, &name(&sections), self.accent).map(|band| room(&band) + saved)
        });
        let cards = |sections: &Range<usize>| {
            let (whole, is_named) = (of(sections), sections.start > 0 || title.is_none());
            // The band names the first section, but one piece of several needs its own heading.
            let is_told = is_named && (sections.len() == 1 || !self.is_of_pieces);
            let body = if is_told { &whole[1..] } else { whole };
            match title {
                None if sections.len() == 1 => self.parted(&name(sections), whole, body),
                _ => self.cards(&name(sections), whole, body),
            }
        };
        dealt.par_iter().flat_map_iter(cards).collect()
    }

    /// One card, unless the text has to run on.
    fn cards(&self, title: &[Inline], whole: &[Block], body: &[Block]) -> Vec<Card> {
        // A title that is too long for the band is set as part of the text.
        let (band, body) = match band(self.job, title, self.accent) {
            Some(band) => (band, body),
            None => (band_with(Vec::new(), self.accent), whole),
        };
        let mut columns = self.fitter.fit(body, room(&band));
        let is_a_section = !matches!(whole, [Block::Heading(Heading { level: 1, .. }), ..]);
        if let [only] = &mut columns[..]
            && is_a_section
            && height_of(only) < room(&band) * SPARSE
        {
            let banner = [Block::Pictures(vec![Illustration::Banner])];
            only.extend(self.job.typesetter.slices(&banner, &self.fitter.setting));
        }
        let card = |(index, slices): (usize, &Vec<Slice>)| {
            let mut picture = blank(&band, self.accent);
            stack(&mut picture, slices, Point::new(SIDE, band.size.height + BELOW_BAND));
            foot(self.job, &mut picture, index, columns.len());
            Card { title: words_of(title), picture, continues: index > 0 }
        };
        columns.iter().enumerate().map(card).collect()
    }
}

/// A picture that goes with the text after it.
fn is_decoration(block: &Block) -> bool {
    matches!(block, Block::Pictures(pictures) if matches!(pictures[..], [Illustration::Beside(_), ..]))
}

/// Black stands for the look that saves ink, in which nothing is filled.
fn is_filled(accent: Colour) -> bool {
    accent != INK
}

fn blank(band: &Picture, accent: Colour) -> Picture {
    let mut picture = Picture::new(CARD.width, CARD.height);
    let panel = RoundedRect::from_rect(picture.frame().inset(-EDGE), CORNER);
    picture.draw(panel, is_filled(accent).then_some(PARCHMENT), None);
    picture.items.extend(band.items.iter().cloned());
    picture.stroke(panel, Stroke::round(accent, 0.35));
    picture
}

fn setting(body: Style, accent: Colour) -> Setting {
    let plain = Setting::plain(TEXT_WIDTH, body);
    Setting {
        section: Style::points(9.5, 10.5).bold().coloured(accent),
        subsection: body.bold().coloured(accent),
        accent,
        picture_height: 42.0,
        tile: 15.0,
        least_tile: LEAST_TILE,
        tint: if is_filled(accent) { plain.tint } else { Colour::WHITE },
        ..plain
    }
}

fn band(job: &Job, title: &[Inline], accent: Colour) -> Option<Picture> {
    TITLES.into_iter().find_map(|(style, most)| {
        let style = style
            .bold()
            .coloured(if is_filled(accent) { Colour::WHITE } else { INK })
            .aligned(Align::Centre);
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
    let teeth = (solid.width() / MERLON.width / 2.0) as usize;
    let pitch = solid.width() / (2 * teeth + 1) as f64;
    let mut edge = BezPath::from_vec(vec![kurbo::PathEl::MoveTo((left, bottom - 0.2).into())]);
    for step in 0..=2 * teeth {
        let y = bottom + if step % 2 == 0 { MERLON.height } else { 0.0 };
        edge.line_to((left + step as f64 * pitch, y));
        edge.line_to((left + (step + 1) as f64 * pitch, y));
    }
    edge.line_to((right, bottom - 0.2));
    if is_filled(accent) {
        band.fill(RoundedRect::from_rect(solid, (CORNER, CORNER, 0.0, 0.0)), accent);
        band.fill(edge, accent);
    } else {
        band.stroke(edge, Stroke::round(accent, 0.25));
    }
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
