//! Breaks a paragraph into the lines with the evenest right edge.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};
use unicode_bidi::Level;
use unicode_linebreak::BreakOpportunity;

use super::text::Inline;
use super::{Align, Illustrator, Style, Typesetter, direction};
use crate::scene::{Face, Glyph, GlyphRun, Item, Picture};

/// In ems.
const ICON_HEIGHT: f64 = 1.15;
const WIDEST_ICON: f64 = 2.2;
const ICON_MARGIN: f64 = 0.06;
/// Stands for an icon when looking for breaks, so that punctuation clings to it as to a word.
const ICON_STAND_IN: &str = "xx";
/// Stands for it when finding directions, of which it has none. It is as long as the other.
const ICON_WITHOUT_DIRECTION: &str = "**";

/// The least that a line can hold: a glyph, an icon or a forced break.
struct Atom {
    /// Where it starts in the paragraph's text.
    at: usize,
    width: f64,
    is_space: bool,
    level: Level,
    shows: Shows,
}

enum Shows {
    Glyph { run: usize, glyph: usize },
    Icon(Arc<Picture>),
    Nothing,
}

#[derive(Default)]
struct Shaped {
    text: String,
    runs: Vec<GlyphRun>,
    /// In reading order.
    atoms: Vec<Atom>,
    /// The width of the first n atoms.
    reach: Vec<f64>,
}

impl<I: Illustrator> Typesetter<'_, I> {
    /// Pictures `width` wide and one line high. Nothing reaches past `width`.
    pub fn paragraph(&self, text: &[Inline<I::Icon>], style: Style, width: f64) -> Vec<Picture> {
        self.notched_paragraph(text, style, width, (0, width))
    }

    /// A paragraph whose first `short` lines are only `narrow` wide.
    pub fn notched_paragraph(
        &self,
        text: &[Inline<I::Icon>],
        style: Style,
        width: f64,
        (short, narrow): (usize, f64),
    ) -> Vec<Picture> {
        let shaped = self.shape_paragraph(text, style);
        let (mut pictures, mut start) = (Vec::new(), 0);
        for (most, width) in [(short, narrow), (usize::MAX, width)].into_iter().filter(|p| p.0 > 0)
        {
            let mut breaks = shaped.breaks(width, self.binds_short_words);
            breaks.retain(|&(end, _)| end > start);
            let lines = shaped.choose_lines(start, &breaks, width, style.align == Align::Centre);
            for line in lines.into_iter().take(most) {
                start = line.end;
                pictures.push(shaped.draw(line, style, width));
            }
        }
        pictures
    }

    /// The width of the longest word, and of the longest line if only forced breaks are taken.
    pub fn extent(&self, text: &[Inline<I::Icon>], style: Style) -> (f64, f64) {
        let shaped = self.shape_paragraph(text, style);
        let breaks = shaped.breaks(f64::INFINITY, self.binds_short_words);
        let longest = |only_forced: bool| {
            let ends = breaks.iter().filter(|b| b.1 || !only_forced).map(|b| b.0);
            let parts = std::iter::once(0).chain(ends.clone()).zip(ends);
            parts.map(|(start, end)| shaped.width(start..end)).fold(0.0, f64::max)
        };
        (longest(false), longest(true))
    }

    fn shape_paragraph(&self, text: &[Inline<I::Icon>], style: Style) -> Shaped {
        let tidy = |inline: &Inline<I::Icon>| match inline {
            Inline::Text(text, _) => text.replace(char::is_control, " ").replace('\u{ad}', ""),
            Inline::Icon(_) => ICON_WITHOUT_DIRECTION.to_owned(),
            Inline::Break => "\n".to_owned(),
        };
        let parts: Vec<String> = text.iter().map(tidy).collect();
        let levels = direction::levels(&parts.concat());
        let mut shaped = Shaped::default();
        for (inline, part) in text.iter().zip(&parts) {
            let levels = &levels[shaped.text.len()..];
            match inline {
                Inline::Text(_, face) => {
                    let face = if *face == Face::Regular { style.face } else { *face };
                    for (level, run) in self.family.runs(part, levels, face, style.small_capitals) {
                        let run = GlyphRun { size: style.size, colour: style.colour, ..run };
                        shaped.push_run(run, level);
                    }
                }
                Inline::Icon(icon) => {
                    let picture = self.illustrator.icon(icon);
                    let ems = (ICON_HEIGHT * picture.size.aspect_ratio_width()).min(WIDEST_ICON);
                    let width = (ems + 2.0 * ICON_MARGIN) * style.size;
                    shaped.push(ICON_STAND_IN, width, levels[0], Shows::Icon(picture));
                }
                Inline::Break => shaped.push("\n", 0.0, levels[0], Shows::Nothing),
            }
        }
        let running = shaped.atoms.iter().scan(0.0, |sum, atom| {
            *sum += atom.width;
            Some(*sum)
        });
        shaped.reach = std::iter::once(0.0).chain(running).collect();
        shaped
    }
}

impl Shaped {
    fn push(&mut self, text: &str, width: f64, level: Level, shows: Shows) {
        self.atoms.push(Atom { at: self.text.len(), width, is_space: text == "\n", level, shows });
        self.text.push_str(text);
    }

    fn push_run(&mut self, run: GlyphRun, level: Level) {
        let first = self.atoms.len();
        self.atoms.extend(run.glyphs.iter().enumerate().map(|(index, glyph)| Atom {
            at: self.text.len() + glyph.source.start,
            width: glyph.advance * run.size,
            is_space: run.text.get(glyph.source.clone()) == Some(" "),
            level,
            shows: Shows::Glyph { run: self.runs.len(), glyph: index },
        }));
        if level.is_rtl() {
            self.atoms[first..].reverse();
        }
        self.text.push_str(&run.text);
        self.runs.push(run);
    }

    fn trimmed(&self, line: Range<usize>) -> Range<usize> {
        let spaces = self.atoms[line.clone()].iter().rev().take_while(|atom| atom.is_space).count();
        line.start..line.end - spaces
    }

    fn width(&self, line: Range<usize>) -> f64 {
        let line = self.trimmed(line);
        self.reach[line.end] - self.reach[line.start]
    }

    /// The atoms before which a line may start, and whether it must. The last is the end.
    fn breaks(&self, width: f64, bind_short_words: bool) -> Vec<(usize, bool)> {
        let mut breaks = Vec::new();
        let mut start = 0;
        for (at, kind) in unicode_linebreak::linebreaks(&self.text) {
            let end = self.atoms.partition_point(|atom| atom.at < at);
            let forced = kind == BreakOpportunity::Mandatory;
            if end <= start || !forced && self.clings(end, at, bind_short_words) {
                continue;
            }
            // A word that is wider than the line is cut wherever it must be.
            for cut in start + 1..self.trimmed(start..end).end {
                if self.width(start..cut + 1) > width {
                    breaks.push((cut, false));
                    start = cut;
                }
            }
            breaks.push((end, forced));
            start = end;
        }
        breaks
    }

    /// Whether the word before atom `end`, at byte `at`, belongs with the next.
    fn clings(&self, end: usize, at: usize, bind_short_words: bool) -> bool {
        let last = self.trimmed(0..end).end.checked_sub(1).map(|index| &self.atoms[index]);
        // An icon goes with the word before it or, at the start of a sentence, with the one after.
        let follows_a_word =
            |atom: &Atom| self.text[..atom.at].trim_end().ends_with(char::is_alphabetic);
        let is_icon = |atom: &&Atom| matches!(atom.shows, Shows::Icon(_));
        let by_an_icon = self.atoms.get(end).filter(is_icon).is_some_and(follows_a_word)
            || last.filter(is_icon).is_some_and(|icon| !follows_a_word(icon));
        let word = self.text[..at].trim_end().rsplit(' ').next().unwrap_or_default();
        let one_letter = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
        by_an_icon || bind_short_words && one_letter
    }

    /// Minimises the sum of the squared gaps. A last line may be short, unless `balanced`.
    fn choose_lines(
        &self,
        start: usize,
        breaks: &[(usize, bool)],
        width: f64,
        balanced: bool,
    ) -> Vec<Range<usize>> {
        let position = |stop: usize| stop.checked_sub(1).map_or(start, |index| breaks[index].0);
        // For each stop: the least cost of getting there, and the stop before it.
        let mut best = vec![(0.0, 0)];
        for &(end, forced) in breaks {
            let mut choice = (f64::INFINITY, best.len() - 1);
            for from in (0..best.len()).rev() {
                let gap = width - self.width(position(from)..end);
                if gap < -1e-6 && from + 1 < best.len() {
                    break;
                }
                let gap =
                    if forced && !balanced { (gap - width * 0.8).max(0.0) * 2.0 } else { gap };
                let cost = best[from].0 + gap * gap + width * width;
                if cost < choice.0 {
                    choice = (cost, from);
                }
                if from > 0 && breaks[from - 1].1 {
                    break;
                }
            }
            best.push(choice);
        }
        let mut lines = Vec::new();
        let mut stop = breaks.len();
        while stop > 0 {
            lines.push(position(best[stop].1)..position(stop));
            stop = best[stop].1;
        }
        lines.reverse();
        lines
    }

    fn draw(&self, line: Range<usize>, style: Style, width: f64) -> Picture {
        let mut picture = Picture::new(width, style.leading);
        let mut x = (width - self.width(line.clone())) * style.align.share();
        // Text that reads from the right is drawn letter by letter, or viewers copy it backwards.
        let same_run = |a: &Atom, b: &Atom| match (&a.shows, &b.shows) {
            (Shows::Glyph { run: one, .. }, Shows::Glyph { run: other, .. }) => {
                one == other && (a.level.is_ltr() || a.at == b.at)
            }
            _ => false,
        };
        let parts = self.atoms[self.trimmed(line)].chunk_by(same_run);
        for atoms in direction::left_to_right(parts.map(|part| (part[0].level, part)).collect()) {
            let advance: f64 = atoms.iter().map(|atom| atom.width).sum();
            let leftmost = if atoms[0].level.is_rtl() { atoms.len() - 1 } else { 0 };
            match &atoms[leftmost].shows {
                &Shows::Glyph { run, glyph } => {
                    let origin = Point::new(x, style.baseline());
                    let part = part_of(&self.runs[run], glyph..glyph + atoms.len(), origin);
                    picture.items.push(Item::Text(part));
                }
                Shows::Icon(icon) => {
                    let middle = Point::new(x + advance / 2.0, style.baseline() - style.size * 0.3);
                    let size = (advance - 2.0 * ICON_MARGIN * style.size, ICON_HEIGHT * style.size);
                    picture.place_within(icon, Rect::from_center_size(middle, size));
                }
                Shows::Nothing => {}
            }
            x += advance;
        }
        picture
    }
}

fn part_of(run: &GlyphRun, glyphs: Range<usize>, origin: Point) -> GlyphRun {
    let glyphs = &run.glyphs[glyphs];
    let start = glyphs.iter().map(|glyph| glyph.source.start).min().unwrap_or(0);
    let end = glyphs.iter().map(|glyph| glyph.source.end).max().unwrap_or(0);
    let moved = |glyph: &Glyph| Glyph {
        source: glyph.source.start - start..glyph.source.end - start,
        ..glyph.clone()
    };
    GlyphRun {
        text: run.text.get(start..end).unwrap_or_default().to_owned(),
        origin,
        font: run.font.clone(),
        glyphs: glyphs.iter().map(moved).collect(),
        ..*run
    }
}
