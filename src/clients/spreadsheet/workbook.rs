//! Excel's `.xlsx`, which LibreOffice and Google Sheets write too.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::worksheet::{Flaw, Gatherer, Worksheet, in_file};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::base::limits;

const MOST_WORKSHEETS: usize = 64;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Every worksheet that is not hidden.
pub fn read(file_name: &str, bytes: &[u8]) -> Result<Vec<Worksheet>, Diagnostic> {
    let all = || {
        refuse_too_large(bytes)?;
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let shown = book.sheets_metadata().iter().filter(|sheet| {
            sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
        });
        let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
        if names.len() > MOST_WORKSHEETS {
            return Err(too_large(&format!("has more than {MOST_WORKSHEETS} worksheets")));
        }
        names.iter().map(|name| Ok(cells(&mut book, name)?.finish(file_name, name))).collect()
    };
    all().map_err(|(code, fault)| in_file(file_name, code, fault))
}

/// An archive may unpack to far more than it says.
fn refuse_too_large(bytes: &[u8]) -> Result<(), (Code, Fault)> {
    let mut left = limits::UNPACKED_WORKBOOK_BYTES;
    if bytes.len() as u64 > limits::WORKBOOK_BYTES {
        return Err(too_large(&format!(
            "is larger than the limit of {} MiB",
            limits::WORKBOOK_BYTES >> 20
        )));
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(unreadable)?.take(left + 1);
        let size = io::copy(&mut file, &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| {
            too_large(&format!(
                "unpacks to more than {} MiB",
                limits::UNPACKED_WORKBOOK_BYTES >> 20
            ))
        })?;
    }
    Ok(())
}

/// Cell by cell, since one cell in a far corner would make a whole range enormous.
fn cells(book: &mut Book, name: &str) -> Result<Gatherer, (Code, Fault)> {
    let merged = book.merge_cells_by_sheet_name(name).map_err(unreadable)?;
    let merged: BTreeSet<_> = merged.iter().map(|area| area.start).collect();
    let (mut reader, mut cells) =
        (book.worksheet_cells_reader(name).map_err(unreadable)?, Gatherer::default());
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        let (text, flaw) = match cell.value {
            DataRef::Empty if cell.formula.is_some() => ("=".to_owned(), Some(Flaw::Uncalculated)),
            DataRef::Empty => continue,
            DataRef::String(text) => (text, None),
            DataRef::SharedString(text) => (text.to_owned(), None),
            DataRef::Int(number) => (number.to_string(), None),
            DataRef::Float(number) => (number.to_string(), None),
            DataRef::Bool(truth) => (truth.to_string(), None),
            DataRef::Error(error) => (error.to_string(), Some(Flaw::FormulaError)),
            DataRef::DateTime(date) => (date.as_f64().to_string(), Some(Flaw::Date)),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text, Some(Flaw::Date)),
        };
        let (row, column) = cell.pos;
        let flaw = flaw.or(merged.contains(&cell.pos).then_some(Flaw::Merged));
        cells
            .add(row as usize + 1, column as usize, &text, flaw)
            .map_err(|fault| (Code::Limit, fault))?;
    }
    Ok(cells)
}

fn too_large(how: &str) -> (Code, Fault) {
    let help = "Copy the list of tiles into a file of its own.";
    (Code::Limit, Fault::new(format!("this workbook {how}"), help))
}

fn unreadable(cause: impl std::fmt::Display) -> (Code, Fault) {
    let help = "Save a spreadsheet as .xlsx or \"CSV UTF-8\". A JCloisterZone add-on is a ZIP \
                archive: unpack it, and import the XML file inside.";
    (Code::Syntax, Fault::new(format!("this cannot be read as an .xlsx workbook: {cause}"), help))
}
