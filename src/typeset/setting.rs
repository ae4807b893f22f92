//! Headings, paragraphs and lists as slices.

use kurbo::{Affine, Circle, Line, Point, Rect, Size};

use super::direction::reads_from_the_right;
use super::text::{Block, Heading, Inline, Marker, Paragraph, words_of};
use super::{Align, GOLD, INK, Illustrator, SAND, Slice, Style, Typesetter, height_of};
use crate::scene::{Colour, Picture, Stroke};

/// How blocks look in one kind of column.
#[derive(Clone, Copy)]
pub struct Setting {
    pub width: f64,
    pub body: Style,
    /// `##`, which has a line below it.
    pub section: Style,
    /// `###` and deeper.
    pub subsection: Style,
    pub accent: Colour,
    /// No picture is taller.
    pub picture_height: f64,
    /// The side of a tile in a picture that has room for it.
    pub tile: f64,
    /// A board is cropped rather than have smaller tiles.
    pub least_tile: f64,
    /// Behind quotations and every other row of a table.
    pub tint: Colour,
    /// Room at the top right that paragraphs leave free.
    pub notch: Size,
}

impl Setting {
    /// For text in one style, without pictures.
    pub fn plain(width: f64, body: Style) -> Self {
        Self {
            width,
            body,
            section: body,
            subsection: body,
            accent: INK,
            picture_height: 0.0,
            tile: 0.0,
            least_tile: 0.0,
            tint: SAND,
            notch: Size::ZERO,
        }
    }

    /// Between paragraphs.
    pub fn gap(&self) -> f64 {
        self.body.leading * 0.4
    }
}

impl<I: Illustrator> Typesetter<'_, I> {
    pub fn slices(
        &self,
        blocks: &[Block<I::Icon, I::Illustration>],
        setting: &Setting,
    ) -> Vec<Slice> {
        let mut all: Vec<Slice> = Vec::new();
        let mut after_heading = false;
        let (mut notch, full_notch) = (setting.notch, setting.notch.height);
        for block in blocks {
            let setting = &Setting { notch, ..*setting };
            let mut slices = match block {
                Block::Heading(heading) => self.heading(heading, setting),
                Block::Paragraph(paragraph) => self.text_block(paragraph, setting),
                Block::Table(table) => self.table(table, setting),
                Block::Pictures(pictures) => {
                    self.illustrator.illustrations(pictures, setting, self)
                }
                Block::Divider => vec![divider(setting)],
            };
            if let (true, Some(first)) = (after_heading, slices.first_mut()) {
                first.space_above = first.space_above.min(setting.gap() * 0.8);
            }
            // A sum or a table stays with the words that lead up to it.
            if let (
                Block::Paragraph(Paragraph { quoted: true, .. }) | Block::Table(_),
                Some(last),
            ) = (block, all.last_mut())
            {
                last.keep_with_next = true;
            }
            after_heading = matches!(block, Block::Heading(_));
            all.append(&mut slices);
            if notch.height > 0.0 {
                notch.height = full_notch - height_of(&all) - setting.gap() * 0.6;
            }
        }
        all
    }

    fn heading(&self, heading: &Heading<I::Icon>, setting: &Setting) -> Vec<Slice> {
        let is_section = heading.level <= 2;
        let style = if is_section { setting.section } else { setting.subsection };
        let style = turned(style, reads_from_the_right(&words_of(&heading.text)));
        let width =
            setting.width - if setting.notch.height > 0.0 { setting.notch.width } else { 0.0 };
        let mut lines = self.paragraph(&heading.text, style, width);
        if let (true, Some(last)) = (is_section, lines.last_mut()) {
            let y = last.size.height + 0.2;
            last.stroke(Line::new((0.0, y), (setting.width, y)), Stroke::butt(GOLD, 0.25));
            last.size.height += 0.8;
        }
        let kept = |line| Slice { keep_with_next: true, ..Slice::new(line) };
        let mut slices: Vec<Slice> = lines.into_iter().map(kept).collect();
        if let Some(first) = slices.first_mut() {
            first.space_above = style.leading * if is_section { 0.85 } else { 0.6 };
            first.bookmark = is_section.then(|| words_of(&heading.text));
        }
        slices
    }

    fn text_block(&self, paragraph: &Paragraph<I::Icon>, setting: &Setting) -> Vec<Slice> {
        let is_turned = reads_from_the_right(&words_of(&paragraph.text));
        let short = (setting.notch.height.max(0.0) / setting.body.leading).ceil() as usize;
        if short > 0 && (paragraph.quoted || is_turned) {
            let width = setting.width - setting.notch.width;
            return self.text_block(paragraph, &Setting { width, notch: Size::ZERO, ..*setting });
        }
        let style = turned(setting.body, is_turned);
        let across = |x: f64| if is_turned { setting.width - x } else { x };
        let step = style.size * 1.6;
        let indent = (step * paragraph.depth as f64).min(setting.width / 2.0);
        let padding = if paragraph.quoted { style.size * 0.5 } else { 0.0 };
        let width = setting.width - indent - 2.0 * padding;
        let narrow = (short, width - setting.notch.width);
        let lines = self.notched_paragraph(&paragraph.text, style, width, narrow);
        let count = lines.len();
        let slice = |(index, line): (usize, Picture)| {
            let edge = |at_edge: bool| if at_edge { padding * 0.3 } else { 0.0 };
            let (above, below) = (edge(index == 0), edge(index + 1 == count));
            let mut picture = Picture::new(setting.width, above + style.leading + below);
            if paragraph.quoted {
                // Strips overlap a little, or viewers show a seam between them.
                let bottom = picture.size.height + 0.05;
                let strip = |end| Rect::new(across(indent), -0.05, across(end), bottom).abs();
                picture.fill(strip(setting.width), setting.tint);
                picture.fill(strip(indent + 0.45), setting.accent);
            }
            if let (0, Some(marker)) = (index, paragraph.marker) {
                let middle = Point::new(
                    across(indent - step * 0.6),
                    above + style.baseline() - style.size * 0.3,
                );
                self.marker(&mut picture, marker, middle, setting);
            }
            let left = padding + if is_turned { 0.0 } else { indent };
            picture.group(line, Affine::translate((left, above)), None);
            let gap = setting.gap() * if paragraph.depth > 0 { 0.6 } else { 1.0 };
            Slice {
                space_above: if index == 0 { gap } else { 0.0 },
                // A short paragraph stays whole, and a long one leaves no single line behind.
                keep_with_next: index + 1 < count
                    && (count <= 6 || index == 0 || index + 2 == count),
                ..Slice::new(picture)
            }
        };
        lines.into_iter().enumerate().map(slice).collect()
    }

    fn marker(&self, picture: &mut Picture, marker: Marker, middle: Point, setting: &Setting) {
        let em = setting.body.size;
        match marker {
            Marker::Bullet => picture
                .fill(Circle::new(middle + (em * 0.15, em * 0.05), em * 0.15), setting.accent),
            Marker::Number(number) => {
                let fits = number < 100;
                if fits {
                    picture.fill(Circle::new(middle, em * 0.58), setting.accent);
                }
                let style =
                    Style::SMALL.bold().coloured(if fits { Colour::WHITE } else { setting.accent });
                self.write_centred(picture, &number.to_string(), style, middle);
            }
        }
    }

    /// Lines in one style, with no space between them.
    pub fn text_slices(&self, text: &[Inline<I::Icon>], style: Style, width: f64) -> Vec<Slice> {
        self.paragraph(text, style, width).into_iter().map(Slice::new).collect()
    }
}

/// Text that reads from the right starts there.
fn turned(style: Style, is_turned: bool) -> Style {
    if is_turned && style.align == Align::Left { style.aligned(Align::Right) } else { style }
}

fn divider(setting: &Setting) -> Slice {
    let mut picture = Picture::new(setting.width, 0.2);
    picture.fill(picture.frame(), GOLD);
    Slice { space_above: setting.gap(), keep_with_next: true, ..Slice::new(picture) }
}
