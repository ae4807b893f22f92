//! Sets text round the small pictures that stand beside it.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::illustrations::{DIAGRAM_SQUARE, SetIllustrator};
use super::prose::{Block, Heading, Illustration};
use crate::scene::Picture;
use crate::typeset::{Setting, Slice, Typesetter, height_of, keep_together};

const GAP: f64 = 2.0;

/// A picture, and the blocks that flow round it.
struct Inset {
    picture: Picture,
    /// The blocks before it.
    before: usize,
    text: std::ops::Range<usize>,
    /// The first block after it.
    after: usize,
}

/// Pictures marked `beside` stand to the right of the text after them, and so does a lone diagram
/// of the paragraphs before it. One that is too wide for that goes between the paragraphs.
pub fn set_blocks(
    typesetter: &Typesetter<SetIllustrator>,
    mut blocks: &[Block],
    setting: &Setting,
) -> Vec<Slice> {
    let mut all = Vec::new();
    while let Some(Inset { picture, before, text, after }) =
        (0..blocks.len()).find_map(|at| inset(typesetter.illustrator(), blocks, at, setting))
    {
        all.extend(typesetter.slices(&blocks[..before], setting));
        let drop = setting.body.leading * 0.15;
        let notch = Size::new(picture.size.width + GAP, picture.size.height + drop);
        let mut lines = typesetter.slices(&blocks[text], &Setting { notch, ..*setting });
        if lines.is_empty() {
            lines.push(Slice::new(Picture::new(setting.width, 0.0)));
        }
        let lacking = (notch.height - height_of(&lines)).max(0.0);
        let count = lines.len();
        lines[count - 1].picture.size.height += lacking;
        let abreast = (1..count).find(|&n| height_of(&lines[..n]) >= notch.height);
        keep_together(&mut lines[..abreast.unwrap_or(count)]);
        let corner = (setting.width - picture.size.width, drop);
        lines[0].picture.group(picture, Affine::translate(corner), None);
        if matches!(blocks[..before], [.., Block::Heading(_)]) {
            lines[0].space_above = lines[0].space_above.min(setting.gap() * 0.8);
        }
        all.extend(lines);
        blocks = &blocks[after..];
    }
    all.extend(typesetter.slices(blocks, setting));
    all
}

fn inset(
    illustrator: &SetIllustrator,
    blocks: &[Block],
    at: usize,
    setting: &Setting,
) -> Option<Inset> {
    let Block::Pictures(pictures) = &blocks[at] else { return None };
    let inset = if let [Illustration::Area(diagram)] = &pictures[..] {
        let is_other = |block: &Block| !matches!(block, Block::Paragraph(_));
        let start = blocks[..at].iter().rposition(is_other).map_or(0, |other| other + 1);
        let picture = diagram.picture(setting.tile * DIAGRAM_SQUARE);
        (start < at).then_some(Inset { picture, before: start, text: start..at, after: at + 1 })?
    } else {
        let flows = |block: &&Block| {
            matches!(block, Block::Paragraph(_) | Block::Heading(Heading { level: 3.., .. }))
        };
        let count = blocks[at + 1..].iter().take_while(flows).count();
        // A heading stays with the table or picture below it.
        let is_text = |block: &Block| matches!(block, Block::Paragraph(_));
        let count = blocks[at + 1..][..count].iter().rposition(is_text).map_or(0, |last| last + 1);
        let (picture, after) = (column(illustrator, pictures, setting)?, at + 1 + count);
        Inset { picture, before: at, text: at + 1..after, after }
    };
    let Size { width, height } = inset.picture.size;
    (width < setting.width * 0.42 && height <= setting.picture_height).then_some(inset)
}

/// Icons in a row or else a tile, with any diagrams below. `None` unless all are marked `beside`.
fn column(
    illustrator: &SetIllustrator,
    pictures: &[Illustration],
    setting: &Setting,
) -> Option<Picture> {
    let (mut icons, mut tiles, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for picture in pictures {
        let Illustration::Beside(picture) = picture else { return None };
        match &**picture {
            Illustration::Area(diagram) => {
                let picture = diagram.picture(setting.tile * DIAGRAM_SQUARE * 0.85);
                rows.push((picture.size.height, vec![Arc::new(picture)]));
            }
            Illustration::Icon(_) => icons.push(illustrator.small(picture)?),
            _ => tiles.push(illustrator.small(picture)?),
        }
    }
    let (subject, height) = match icons.is_empty() {
        true => (tiles, setting.tile * 0.9),
        false => (icons, setting.tile * if rows.is_empty() { 0.8 } else { 0.62 }),
    };
    let gap = setting.tile * 0.06;
    let width_of = |row: &[Arc<Picture>], height: f64| {
        row.iter().map(|one| one.size.aspect_ratio_width() * height + gap).sum::<f64>() - gap
    };
    if !subject.is_empty() {
        let widest = setting.tile * if subject.len() > 1 { 1.3 } else { 1.0 };
        rows.insert(0, (height * (widest / width_of(&subject, height)).min(1.0), subject));
    }
    let width = rows.iter().map(|(height, row)| width_of(row, *height)).fold(0.0, f64::max);
    let (mut column, mut y) = (Picture::new(width, 0.0), 0.0);
    for (height, row) in &rows {
        let mut x = (width - width_of(row, *height)) / 2.0;
        for one in row {
            let size = Size::new(one.size.aspect_ratio_width() * height, *height);
            column.place_within(one, Rect::from_origin_size((x, y), size));
            x += size.width + gap;
        }
        y += height + gap;
    }
    column.size.height = y;
    Some(column)
}
