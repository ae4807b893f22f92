//! Tables. Each line of a row is a slice, so that even one row can run on to another card.

use kurbo::{Affine, Rect};

use super::{GOLD, SAND, Setting, Slice, Style, Typesetter};
use crate::print::prose::{Inline, Table};
use crate::scene::Picture;

impl Typesetter<'_> {
    pub(super) fn table(&self, table: &Table, setting: &Setting) -> Vec<Slice> {
        let head = setting.body.bold().coloured(setting.accent);
        let style = |row: usize| if row == 0 { head } else { setting.body };
        let padding = setting.body.size * 0.3;
        let extents = (0..table.columns.len()).map(|column| {
            let cells = table.rows.iter().enumerate();
            let extents =
                cells.filter_map(|(row, cells)| Some(self.extent(cells.get(column)?, style(row))));
            let (word, line) =
                extents.fold((1.0, 1.0), |a: (f64, f64), b| (a.0.max(b.0), a.1.max(b.1)));
            (word + 2.0 * padding, line + 2.0 * padding)
        });
        let widths = column_widths(&extents.collect::<Vec<_>>(), setting.width);

        let mut slices = Vec::new();
        for (row, cells) in table.rows.iter().enumerate() {
            let cell = |((text, width), align): ((&Vec<Inline>, &f64), _)| {
                self.paragraph(text, Style::aligned(style(row), align), width - 2.0 * padding)
            };
            let cells: Vec<_> =
                cells.iter().zip(&widths).zip(table.columns.iter().copied()).map(cell).collect();
            let ruled = row == 0 || row + 1 == table.rows.len();
            slices.extend(row_slices(&cells, &widths, padding, setting, row, ruled));
        }
        if let Some(first) = slices.first_mut() {
            first.space_above = setting.gap();
        }
        slices
    }
}

fn row_slices(
    cells: &[Vec<Picture>],
    widths: &[f64],
    padding: f64,
    setting: &Setting,
    row: usize,
    ruled: bool,
) -> Vec<Slice> {
    let count = cells.iter().map(Vec::len).max().unwrap_or(0);
    let slice = |line: usize| {
        let is_last = line + 1 == count;
        let edge = |at_edge: bool| if at_edge { padding * 0.7 } else { 0.0 };
        let above = edge(line == 0);
        let height = above + setting.body.leading + edge(is_last);
        let mut picture = Picture::new(setting.width, height);
        if row > 0 && row.is_multiple_of(2) {
            picture.fill(picture.frame().inflate(0.0, 0.05), SAND);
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

/// From each column's least and most useful width, the widths that add up to `total`.
fn column_widths(extents: &[(f64, f64)], total: f64) -> Vec<f64> {
    let (least, most) = extents.iter().fold((0.0, 0.0), |sum, e| (sum.0 + e.0, sum.1 + e.1));
    let width = |&(word, line): &(f64, f64)| {
        if most <= total {
            line * total / most
        } else if least <= total {
            word + (line - word) * (total - least) / (most - least)
        } else {
            total / extents.len() as f64
        }
    };
    extents.iter().map(width).collect()
}
