//! Rows of cells, whichever kind of file they came from.

use std::ops::Range;
use std::sync::Arc;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault, SourceFile, Span};
use crate::base::limits;

/// As many as a spreadsheet has.
const MOST_ROWS: usize = 1 << 20;

/// Holds only the rows and cells that have something in them.
pub struct Worksheet {
    /// Empty for a text file.
    pub name: String,
    pub rows: Vec<Row>,
    /// What diagnostics quote: each row on the line of its number.
    file: Arc<SourceFile>,
}

pub struct Row {
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// From 0.
    pub column: usize,
    pub text: String,
    /// Why the text is not what its author sees.
    pub flaw: Option<Flaw>,
    range: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Flaw {
    Encoding,
    Date,
    FormulaError,
    Uncalculated,
    Merged,
}

impl Flaw {
    pub fn fault(self) -> (Code, Fault) {
        let (code, message, help) = match self {
            Self::Encoding => (
                Code::Encoding,
                "this is saved in an encoding other than UTF-8, such as ANSI",
                "Save the spreadsheet as \"CSV UTF-8\" or as .xlsx.",
            ),
            Self::Date => (
                Code::WrongType,
                "the spreadsheet has taken this for a date or a time",
                "Format the cell as text, and type it again.",
            ),
            Self::FormulaError => {
                (Code::BadValue, "this formula gives an error", "Correct it, or type the value.")
            }
            Self::Uncalculated => (
                Code::BadValue,
                "this formula has not been worked out",
                "Open the file in a spreadsheet program, and save it again.",
            ),
            Self::Merged => (
                Code::BadValue,
                "this cell is merged with those of other tiles or keys",
                "Unmerge it, and fill in each cell.",
            ),
        };
        (code, Fault::new(message, help))
    }
}

/// Gathers cells, which must come row by row.
#[derive(Default)]
pub struct Gatherer {
    rows: Vec<Row>,
    shown: String,
}

impl Gatherer {
    pub fn add(
        &mut self,
        row: usize,
        column: usize,
        text: &str,
        flaw: Option<Flaw>,
    ) -> Result<(), Fault> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
        if text.is_empty() {
            return Ok(());
        } else if row > MOST_ROWS || (self.shown.len() + text.len()) as u64 > limits::SET_FILE_BYTES
        {
            let most = limits::SET_FILE_BYTES >> 20;
            let message = format!("this has more than {MOST_ROWS} rows or {most} MiB of text");
            return Err(Fault::new(message, "Copy the list of tiles into a file of its own."));
        }
        let last = self.rows.last().map(|last| last.number);
        if last == Some(row) {
            self.shown += " ; ";
        } else {
            self.shown += &"\n".repeat(row.saturating_sub(last.unwrap_or(1)));
            self.rows.push(Row { number: row, cells: Vec::new() });
        }
        let start = self.shown.len();
        self.shown += &text.replace(char::is_control, " ");
        let cell = Cell { column, text: text.to_owned(), flaw, range: start..self.shown.len() };
        self.rows.last_mut().expect("a row has been added").cells.push(cell);
        Ok(())
    }

    pub fn finish(self, file_name: &str, name: &str) -> Worksheet {
        let file = Arc::new(SourceFile { name: file_name.to_owned(), text: self.shown });
        Worksheet { name: name.to_owned(), rows: self.rows, file }
    }
}

impl Row {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.column == column)
    }
}

impl Worksheet {
    pub fn whole(&self) -> Span {
        Span { file: Arc::clone(&self.file), range: 0..0 }
    }

    /// An error in a row, and in a column of it if that is known. The cell may be empty.
    pub fn error(&self, row: &Row, column: Option<usize>, code: Code, fault: Fault) -> Diagnostic {
        let all = || Some(row.cells.first()?.range.start..row.cells.last()?.range.end);
        let cell = column.and_then(|column| row.cell(column));
        let range = cell.map(|cell| cell.range.clone()).or_else(all).unwrap_or_default();
        let column =
            column.map(|column| format!(", column {}", letters(column))).unwrap_or_default();
        let message = format!("row {}{column}: {}", row.number, fault.message);
        Diagnostic::error(code, &Span { range, ..self.whole() }, message, fault.help)
    }
}

/// A column's name in a spreadsheet: A to Z, then AA.
pub fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// A fault of the file as a whole.
pub fn in_file(file_name: &str, code: Code, fault: Fault) -> Diagnostic {
    fault.at(code, &Gatherer::default().finish(file_name, "").whole())
}
