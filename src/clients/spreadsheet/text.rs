//! CSV and tab-separated text.

use super::header;
use super::worksheet::{Flaw, Gatherer, Worksheet, in_file};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::base::limits;

/// A spreadsheet chooses by its user's language.
const SEPARATORS: [u8; 3] = *b",;\t";

/// The file as read with the separator that makes the best header of some row.
pub fn read(file_name: &str, bytes: &[u8]) -> Result<Worksheet, Diagnostic> {
    let refuse =
        |code, message: &str, help: &str| Err(in_file(file_name, code, Fault::new(message, help)));
    if bytes.len() as u64 > limits::SET_FILE_BYTES {
        let whole = Gatherer::default().finish(file_name, "").whole();
        return Err(limits::too_large(&whole, "this file", limits::SET_FILE_BYTES));
    }
    // A byte-order mark for UTF-16 overrules this choice.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let message = "this is not text in UTF-8, nor an .xlsx workbook without a password";
        return refuse(Code::Encoding, message, "Save it as \"CSV UTF-8\" or as .xlsx.");
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let readings = SEPARATORS.into_iter().rev().map(|separator| split(file_name, &text, separator));
    let best = readings.max_by_key(|(worksheet, _)| header::best(worksheet).map(|(_, keys)| keys));
    match best.expect("there are separators") {
        (_, Some(fault)) => Err(fault),
        (worksheet, None) => Ok(worksheet),
    }
}

/// The rows, and the first fault in how they are written.
fn split(file_name: &str, text: &str, separator: u8) -> (Worksheet, Option<Diagnostic>) {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut cells, mut record) = (Gatherer::default(), csv::StringRecord::new());
    let (mut row, mut start, mut unclosed) = (0, 0, None);
    // Reading from memory, with rows of any length, cannot fail.
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let written = &text.as_bytes()[start..end];
        row += 1 + written.iter().take_while(|&&byte| byte == b'\n').count();
        start = end;
        for (column, text) in record.iter().enumerate() {
            let flaw = text.contains(char::REPLACEMENT_CHARACTER).then_some(Flaw::Encoding);
            if let Err(fault) = cells.add(row, column, text, flaw) {
                return (cells.finish(file_name, ""), Some(in_file(file_name, Code::Limit, fault)));
            }
        }
        // The reader takes all that follows an open quotation mark for one cell.
        if written.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            let swallows = record.iter().position(|cell| cell.trim_end().contains('\n'));
            unclosed = unclosed.or(swallows.map(|column| (row, column)));
        }
    }
    let worksheet = cells.finish(file_name, "");
    let fault = unclosed.and_then(|(number, column)| {
        let row = worksheet.rows.iter().find(|row| row.number == number)?;
        let fault = Fault::new("this quotation mark is never closed", "Close it, or remove it.");
        Some(worksheet.error(row, Some(column), Code::Syntax, fault))
    });
    (worksheet, fault)
}
