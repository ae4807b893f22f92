//! Bytes as editors save them, to text.

use std::sync::Arc;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};

const SAVE_AS_UTF_8: &str =
    "Save the file as UTF-8. In Notepad, that is File > Save As, with Encoding set to UTF-8.";

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Lines end in `\n` afterwards.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
    // A byte-order mark overrules this.
    let unmarked = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, encoding, is_damaged) = unmarked.decode(bytes);
    let (text, cause) = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            ("", Some("this file is saved as UTF-32"))
        }
        [b'P', b'K', 3, 4, ..] | [b'{', b'\\', b'r', b't', b'f', ..] => {
            ("", Some("this is a word processor's document or an archive, not text"))
        }
        _ if !is_damaged => (&*text, None),
        _ if encoding == UTF_8 => {
            (&*text, Some("this file is saved in an encoding other than UTF-8, such as ANSI"))
        }
        _ => (&*text, Some("this file looks like damaged UTF-16")),
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let file = Arc::new(SourceFile { name: name.to_owned(), text });
    let Some(cause) = cause else { return Ok(file) };
    let lost = char::REPLACEMENT_CHARACTER;
    let range = file.text.find(lost).map_or(0..0, |start| start..start + lost.len_utf8());
    Err(Diagnostic::error(Code::Encoding, &Span { file, range }, cause, SAVE_AS_UTF_8))
}
