//! Bytes as editors save them, to text.

use std::sync::Arc;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};

const SAVE_AS_UTF_8: &str =
    "Save the file as UTF-8. In Notepad, that is File > Save As, with Encoding set to UTF-8.";

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Lines end in `\n` afterwards.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
    let (text, cause) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            (String::new(), Some("this file is saved as UTF-32"))
        }
        [0xFF, 0xFE, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [1..=127, 0, ..] => utf_16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf_16(bytes, u16::from_be_bytes),
        [b'P', b'K', 3, 4, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            (String::new(), Some("this is a word processor's document or an archive, not text"))
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), None),
            Err(_) => (
                String::from_utf8_lossy(bytes).into_owned(),
                Some("this file is saved in an encoding other than UTF-8, such as ANSI"),
            ),
        },
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let file = Arc::new(SourceFile { name: name.to_owned(), text });
    let Some(cause) = cause else { return Ok(file) };
    let lost = char::REPLACEMENT_CHARACTER;
    let range = file.text.find(lost).map_or(0..0, |start| start..start + lost.len_utf8());
    Err(Diagnostic::error(Code::Encoding, &Span { file, range }, cause, SAVE_AS_UTF_8))
}

fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<&'static str>) {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => (text, None),
        _ => (String::from_utf16_lossy(&units), Some("this file looks like damaged UTF-16")),
    }
}
