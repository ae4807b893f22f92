//! Fits text to cards: the largest type and pictures that take no more cards than the smallest.

use std::ops::Range;

use crate::kit::print::Job;
use crate::kit::print::beside::set_blocks;
use crate::kit::print::prose::Block;
use crate::typeset::{
    Setting, Slice, Style, balance, fill_column, height_of, keep_together, shrunk,
};

/// It is close to the smallest, so that cards which lie side by side look alike.
const LARGER: Style = Style::points(8.75, 10.8);
/// More on one card could not be named in its band.
const MOST_SECTIONS: usize = 3;

pub struct Fitter<'a> {
    pub job: &'a Job<'a>,
    /// With the smallest type.
    pub setting: Setting,
}

fn is_optional(part: &[Block]) -> bool {
    matches!(part, [Block::Heading(heading), ..] if heading.class == "optional")
}

/// Each optional part by itself, and whatever lies between them.
fn parts(blocks: &[Block]) -> Vec<&[Block]> {
    let is_heading = |block: &Block| matches!(block, Block::Heading(_));
    let (mut parts, mut start, mut end) = (Vec::new(), 0, 0);
    for part in blocks.chunk_by(|block, next| is_heading(block) || !is_heading(next)) {
        if is_optional(part) {
            parts.extend([&blocks[start..end], part]);
            start = end + part.len();
        }
        end += part.len();
    }
    parts.push(&blocks[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}

impl Fitter<'_> {
    fn set(&self, blocks: &[Block], setting: &Setting) -> Vec<Slice> {
        set_blocks(&self.job.typesetter, blocks, setting)
    }

    /// The least room that the blocks take below others.
    pub fn least_height(&self, blocks: &[Block]) -> f64 {
        let needed = parts(blocks).into_iter().filter(|part| !is_optional(part));
        let slices: Vec<Slice> = needed.flat_map(|part| self.set(part, &self.setting)).collect();
        height_of(&shrunk(&slices, 1.0)) + slices.first().map_or(0.0, |first| first.space_above)
    }

    /// The text of each card. What takes several is shared evenly among them.
    pub fn fit(&self, blocks: &[Block], height: f64) -> Vec<Vec<Slice>> {
        let (smallest, parts) = self.take_optional(blocks, height);
        let tightest = columns(&smallest, 1.0, height);
        if tightest.len() > 1 {
            let even = balance(&shrunk(&smallest, 1.0), tightest.len(), height);
            return even.map_or(tightest, |even| columns(&smallest, 1.0, even));
        }
        let spare = height - height_of(&tightest[0]);
        let larger = Setting {
            body: LARGER,
            section: Style { size: LARGER.size * 1.1, ..self.setting.section },
            subsection: Style { size: LARGER.size, ..self.setting.subsection },
            ..self.setting
        };
        // Where there is room, pictures stand above their text and not beside it.
        let above = |part: &&[Block]| self.job.typesetter.slices(part, &larger);
        let beside = |part: &&[Block]| self.set(part, &larger);
        type Setter<'s> = &'s dyn Fn(&&[Block]) -> Vec<Slice>;
        let ways: [(f64, Setter); 2] = [(10.0, &above), (4.0, &beside)];
        let roomy = ways
            .into_iter()
            .filter(|way| spare > way.0)
            .map(|(_, set)| columns(&parts.iter().flat_map(set).collect::<Vec<_>>(), 0.0, height));
        let tighter = (0..8).map(|eighths| columns(&smallest, f64::from(eighths) / 8.0, height));
        roomy.chain(tighter).find(|cards| cards.len() == 1).unwrap_or(tightest)
    }

    /// The parts that are printed, and their slices. An optional one may not add a card.
    fn take_optional<'b>(
        &self,
        blocks: &'b [Block],
        height: f64,
    ) -> (Vec<Slice>, Vec<&'b [Block]>) {
        let parts = parts(blocks);
        let set = |part: &&[Block]| unbroken(self.set(part, &self.setting), height);
        let slices: Vec<Vec<Slice>> = parts.iter().map(set).collect();
        let mut taken: Vec<bool> = parts.iter().map(|part| !is_optional(part)).collect();
        let chosen = |taken: &[bool]| -> Vec<Slice> {
            slices
                .iter()
                .zip(taken)
                .filter(|part| *part.1)
                .flat_map(|part| part.0.clone())
                .collect()
        };
        let cards = |taken: &[bool]| columns(&chosen(taken), 1.0, height).len();
        let needed = cards(&taken);
        for index in (0..parts.len()).filter(|&index| is_optional(parts[index])) {
            taken[index] = true;
            taken[index] = cards(&taken) <= needed;
        }
        let parts = parts.iter().zip(&taken).filter(|part| *part.1).map(|part| *part.0).collect();
        (chosen(&taken), parts)
    }
}

/// Keeps each paragraph that fits on a card in one piece.
fn unbroken(mut slices: Vec<Slice>, height: f64) -> Vec<Slice> {
    let paragraphs =
        slices.chunk_by_mut(|line, next| line.keep_with_next || next.space_above == 0.0);
    paragraphs.filter(|slices| height_of(slices) <= height * 0.6).for_each(keep_together);
    slices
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

/// Deals sections of these heights, in order, on to the fewest cards, and those as evenly as can
/// be. `room` is the height of a card for several, or `None` if they cannot share one.
pub fn deal(heights: &[f64], room: impl Fn(Range<usize>) -> Option<f64>) -> Vec<Range<usize>> {
    // For the first n sections: the cards, their unevenness, and where the last card starts.
    let mut best = vec![(0, 0.0, 0)];
    for end in 1..=heights.len() {
        let ways = (end.saturating_sub(MOST_SECTIONS)..end).filter_map(|start| {
            let height: f64 = heights[start..end].iter().sum();
            let fits = start + 1 == end || room(start..end).is_some_and(|room| height <= room);
            let (cards, unevenness, _) = best[start];
            fits.then_some((cards + 1, unevenness + height * height, start))
        });
        let way = ways.min_by(|a: &(usize, f64, usize), b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.extend(way);
    }
    let last = |end: usize| (end > 0).then(|| best[end].2..end);
    let mut cards: Vec<_> = std::iter::successors(last(heights.len()), |c| last(c.start)).collect();
    cards.reverse();
    cards
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sections_are_dealt_evenly_and_a_tall_one_stands_alone() {
        assert_eq!(deal(&[20.0, 20.0, 20.0, 10.0], |_| Some(60.0)), [0..2, 2..4]);
        assert_eq!(deal(&[20.0, 90.0, 20.0, 20.0], |_| Some(60.0)), [0..1, 1..2, 2..4]);
        assert_eq!(deal(&[1.0, 1.0], |_| None), [0..1, 1..2]);
    }
}
