//! Tables. Each line of a row is a slice, so that even one row can run on to another card.

use kurbo::{Affine, Rect};

use super::flow::{bisect, height_of, keep_together};
use super::text::{Inline, Table};
use super::{GOLD, Illustrator, Setting, Slice, Style, Typesetter};
use crate::scene::Picture;

/// A taller table may be parted between its rows.
const TALLEST_WHOLE_TABLE: f64 = 65.0;

impl<I: Illustrator> Typesetter<'_, I> {
    /// Smaller type is better than cells that wrap.
    pub(super) fn table(&self, table: &Table<I::Icon>, setting: &Setting) -> Vec<Slice> {
        let mut setting = *setting;
        let mut extents = self.extents(table, &setting);
        if extents.iter().map(|extent| extent.1).sum::<f64>() > setting.width {
            setting.body = Style::SMALL;
            extents = self.extents(table, &setting);
        }
        self.rows(table, &column_widths(&extents, setting.width), &setting)
    }

    /// For each column, its longest word and its longest line, with their padding.
    fn extents(&self, table: &Table<I::Icon>, setting: &Setting) -> Vec<(f64, f64)> {
        let extent = |column: usize| {
            let cells = table.rows.iter().enumerate();
            let extents = cells.filter_map(|(row, cells)| {
                Some(self.extent(cells.get(column)?, style(row, setting)))
            });
            let (word, line) =
                extents.fold((1.0, 1.0), |a: (f64, f64), b| (a.0.max(b.0), a.1.max(b.1)));
            (word + 2.0 * padding(setting), line + 2.0 * padding(setting))
        };
        (0..table.columns.len()).map(extent).collect()
    }

    fn rows(&self, table: &Table<I::Icon>, widths: &[f64], setting: &Setting) -> Vec<Slice> {
        let mut slices = Vec::new();
        for (row, cells) in table.rows.iter().enumerate() {
            let cell = |((text, width), align): ((&Vec<Inline<I::Icon>>, &f64), _)| {
                self.paragraph(
                    text,
                    style(row, setting).aligned(align),
                    width - 2.0 * padding(setting),
                )
            };
            let cells: Vec<_> =
                cells.iter().zip(widths).zip(table.columns.iter().copied()).map(cell).collect();
            let ruled = row == 0 || row + 1 == table.rows.len();
            slices.extend(row_slices(&cells, widths, setting, row, ruled));
        }
        if height_of(&slices) < TALLEST_WHOLE_TABLE.max(setting.picture_height * 1.6) {
            keep_together(&mut slices);
        }
        if let Some(first) = slices.first_mut() {
            first.space_above = setting.gap();
        }
        slices
    }
}

fn style(row: usize, setting: &Setting) -> Style {
    if row == 0 { setting.body.bold().coloured(setting.accent) } else { setting.body }
}

fn padding(setting: &Setting) -> f64 {
    setting.body.size * 0.32
}

fn row_slices(
    cells: &[Vec<Picture>],
    widths: &[f64],
    setting: &Setting,
    row: usize,
    ruled: bool,
) -> Vec<Slice> {
    let padding = padding(setting);
    let count = cells.iter().map(Vec::len).max().unwrap_or(0);
    let slice = |line: usize| {
        let is_last = line + 1 == count;
        let edge = |at_edge: bool| if at_edge { padding } else { 0.0 };
        let above = edge(line == 0);
        let height = above + setting.body.leading + edge(is_last);
        let mut picture = Picture::new(setting.width, height);
        if row > 0 && row.is_multiple_of(2) {
            picture.fill(picture.frame().inflate(0.0, 0.05), setting.tint);
        }
        if is_last && ruled {
            picture.fill(Rect::new(0.0, height - 0.2, setting.width, height + 0.05), GOLD);
        }
        let mut x = padding;
        for (cell, width) in cells.iter().zip(widths) {
            if let Some(text) = cell.get(line) {
                picture.group(text.clone(), Affine::translate((x, above)), None);
            }
            x += width;
        }
        Slice { keep_with_next: !is_last || row == 0, ..Slice::new(picture) }
    };
    (0..count).map(slice).collect()
}

/// Widths that add up to `total`. When room is short the widest columns give way first, but
/// not so far that a word is cut.
fn column_widths(extents: &[(f64, f64)], total: f64) -> Vec<f64> {
    let capped = |cap: f64| extents.iter().map(move |&(word, line)| line.min(cap).max(word));
    if capped(0.0).sum::<f64>() > total {
        return vec![total / extents.len() as f64; extents.len()];
    }
    let cap = bisect(total, 0.0, |cap| capped(cap).sum::<f64>() <= total);
    let spare = (total - capped(cap).sum::<f64>()) / extents.len() as f64;
    capped(cap).map(|width| width + spare).collect()
}
