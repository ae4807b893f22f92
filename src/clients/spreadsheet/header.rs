//! The row that says which key of a tile each column holds.

use std::collections::{BTreeMap, BTreeSet};

use super::worksheet::{Row, Worksheet, letters};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault, Severity};
use crate::base::limits;
use crate::base::wording::{self, quoted};

/// A tile's keys, and `pennants`.
const KEYS: [&str; 15] = [
    "id",
    "count",
    "edges",
    "city",
    "pennants",
    "road",
    "river",
    "cloister",
    "feature",
    "field",
    "symbols",
    "stage",
    "art",
    "art_symbols",
    "art_bleed",
];
/// Other headings for a key. Each counts only where no column has the key's own name.
const ALIASES: [(&str, &str); 14] = [
    ("name", "id"),
    ("tile", "id"),
    ("tileid", "id"),
    ("copies", "count"),
    ("quantity", "count"),
    ("qty", "count"),
    ("amount", "count"),
    ("cities", "city"),
    ("pennant", "pennants"),
    ("roads", "road"),
    ("rivers", "river"),
    ("monastery", "cloister"),
    ("fields", "field"),
    ("symbol", "symbols"),
];
const REQUIRED: [&str; 2] = ["id", "edges"];

pub struct Header<'a> {
    pub worksheet: &'a Worksheet,
    pub row: &'a Row,
    /// The rows under it.
    pub below: &'a [Row],
    pub columns: BTreeMap<&'static str, usize>,
}

/// A heading without its case, spaces and signs.
fn plain(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn key_named(heading: &str) -> Option<&'static str> {
    let heading = plain(heading);
    KEYS.into_iter().find(|key| key.chars().filter(|&c| c != '_').eq(heading.chars()))
}

fn columns(row: &Row) -> BTreeMap<&'static str, usize> {
    let alias = |heading: String| Some(ALIASES.iter().find(|(alias, _)| *alias == heading)?.1);
    let cells = || row.cells.iter().rev();
    let aliased = cells().filter_map(|cell| Some((alias(plain(&cell.text))?, cell.column)));
    let named = cells().filter_map(|cell| Some((key_named(&cell.text)?, cell.column)));
    let mut columns = BTreeMap::new();
    columns.extend(aliased.chain(named));
    columns
}

/// The index of the first row that has the required keys, or else of the one that is most like a
/// header; and how like one it is.
pub fn best(worksheet: &Worksheet) -> Option<(usize, (bool, usize))> {
    let mut best = None;
    for (index, row) in worksheet.rows.iter().enumerate() {
        let columns = columns(row);
        let likeness = (REQUIRED.iter().all(|key| columns.contains_key(key)), columns.len());
        if likeness.0 {
            return Some((index, likeness));
        } else if likeness > best.map_or((false, 0), |(_, most)| most) {
            best = Some((index, likeness));
        }
    }
    best
}

impl<'a> Header<'a> {
    pub fn of(worksheet: &'a Worksheet) -> Result<Self, Diagnostic> {
        let help = "Above the tiles, put a row that names the columns, such as: id, count, edges, \
                    city, pennants, cloister. Part the cells by commas, semicolons or tabs.";
        let Some((index, _)) = best(worksheet) else {
            let message = "no row names the columns `id` and `edges`";
            return Err(Fault::new(message, help).at(Code::MissingKey, &worksheet.whole()));
        };
        let (row, below) = (&worksheet.rows[index], &worksheet.rows[index + 1..]);
        let columns = columns(row);
        if let Some(key) = REQUIRED.iter().find(|&key| !columns.contains_key(key)) {
            let fault = Fault::new(format!("no column is named `{key}`"), help);
            return Err(worksheet.error(row, None, Code::MissingKey, fault));
        }
        Ok(Self { worksheet, row, below, columns })
    }

    /// Whether a row names the columns again, as a printed page or a second block would.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        columns(row) == self.columns
    }

    /// A diagnostic for each column that has something in it and is not read.
    pub fn unread(&self) -> Vec<Diagnostic> {
        let mut seen: BTreeSet<usize> = self.columns.values().copied().collect();
        let tiles = self.below.iter().filter(|row| row.cell(self.columns["edges"]).is_some());
        let cells = tiles.flat_map(|row| row.cells.iter().map(move |cell| (row, cell.column)));
        let unread = cells.filter(|&(_, column)| seen.insert(column));
        unread.take(limits::FAULTS).map(|(row, column)| self.why_unread(row, column)).collect()
    }

    fn why_unread(&self, row: &Row, column: usize) -> Diagnostic {
        let report = |row, severity, message: String, help: String| {
            let fault = Fault::new(message, help);
            Diagnostic {
                severity,
                ..self.worksheet.error(row, Some(column), Code::UnknownKey, fault)
            }
        };
        let Some(heading) = self.row.cell(column).map(|cell| &cell.text) else {
            let help = "If it is meant for a key, name it. In CSV, a cell with a comma needs quotation marks.";
            return report(
                row,
                Severity::Warning,
                "this column has no name, and is left out".into(),
                help.into(),
            );
        };
        if let Some(key) = key_named(heading) {
            let message = format!("column {} is `{key}` already", letters(self.columns[key]));
            let help = "Keep one of the two. Several features go into one cell, as in `N | S`.";
            return report(self.row, Severity::Error, message, help.into());
        }
        let free = KEYS.into_iter().filter(|key| !self.columns.contains_key(key));
        let is_slip =
            |key: &&str| key.len() > 3 && key.len().abs_diff(heading.chars().count()) <= 2;
        let message = format!("a tile has no key {}", quoted(heading));
        match wording::nearest(heading, free).filter(is_slip) {
            Some(key) => {
                let help = format!(
                    "Did you mean `{key}`? If not, give the column a name that is less like it."
                );
                report(self.row, Severity::Error, message, help)
            }
            None => {
                let help = format!("The columns that count are {}.", wording::list(KEYS, "and"));
                report(self.row, Severity::Warning, message + ", so this column is left out", help)
            }
        }
    }
}
