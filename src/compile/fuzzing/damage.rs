//! Ways to damage a file. Most keep its outer form, so that they reach the later checks.

use std::io::{Cursor, Read, Write};

use crate::base::chance::Rng;

const NUMBERS: &str = "0 1 2 3 -1 -0 7 45 90 255 256 1000 65535 65536 99999 2147483647 \
                       -2147483648 4294967296 9223372036854775807 0.5 0.001 1e-9 1e-40 1e4 1e6 \
                       1e9 -1e9 1e19 1e38 1e300 nan inf";
const SIGNS: [&str; 28] = [
    "\"",
    "'",
    "<",
    ">",
    "&",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ",",
    ";",
    "|",
    ":",
    "#",
    ".",
    "\\",
    "\t",
    "\n",
    "\r",
    "\0",
    " ",
    "é",
    "城",
    "\u{202e}א",
    "İ",
    "\u{feff}",
];

/// Numbers, words, and the signs between them.
fn tokens(text: &str) -> Vec<&str> {
    let class = |c: char| (c.is_alphabetic() || c == '_', c.is_ascii_digit() || c == '.');
    let letters: Vec<_> = text.char_indices().collect();
    let runs = letters.chunk_by(|a, b| class(a.1) == class(b.1) && class(a.1) != (false, false));
    runs.map(|run| &text[run[0].0..][..run.iter().map(|c| c.1.len_utf8()).sum()]).collect()
}

/// One change to `text`, with words and lines from `donor`.
pub fn text(text: &str, donor: &str, rng: &mut Rng) -> String {
    let (mut parts, given) = (tokens(text), tokens(donor));
    let is_word = |token: &str| token.starts_with(char::is_alphabetic);
    let is_number = |token: &str| token.starts_with(|c: char| c.is_ascii_digit());
    let mut replace = |rng: &mut Rng, wanted: &dyn Fn(&str) -> bool, new| {
        let places: Vec<_> = (0..parts.len()).filter(|&at| wanted(parts[at])).collect();
        if let (Some(&at), Some(new)) = (rng.pick(&places), new) {
            parts[at] = new;
        }
        parts.concat()
    };
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    let at = rng.below(lines.len());
    let end = lines.len().min(at + 1 + rng.below(3));
    match rng.below(10) {
        0..3 => {
            let new = rng.pick(&Vec::from_iter(NUMBERS.split(' '))).copied();
            return replace(rng, &is_number, new);
        }
        3..5 => {
            let new = rng.pick(&Vec::from_iter(given.into_iter().filter(|t| is_word(t)))).copied();
            return replace(rng, &is_word, new);
        }
        5 => {
            let new = rng.pick(&SIGNS).copied();
            return replace(rng, &|_| true, new);
        }
        6 => drop(lines.drain(at..end)),
        7 => drop(lines.splice(at..at, lines[at..end].repeat(1 << rng.below(5)))),
        _ => {
            let given: Vec<&str> = donor.split_inclusive('\n').collect();
            lines.insert(at, rng.pick(&given).copied().unwrap_or_default());
        }
    }
    lines.concat()
}

/// One change, most often to the headers at the start.
pub fn bytes(mut file: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    let reach = if rng.chance(0.6) { file.len().min(300) } else { file.len() };
    let at = rng.below(reach);
    let end = file.len().min(at + 1 + rng.below(4));
    match rng.below(10) {
        0 => file.truncate(at),
        1 => drop(file.drain(at..end)),
        2 => drop(file.splice(at..at, file[at..end].repeat(1 << rng.below(6)))),
        3..5 => file[at..end].fill([0, 1, 0x7f, 0x80, 0xff][rng.below(5)]),
        5..8 => file.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1 << rng.below(8)),
        _ => file[at..end].fill_with(|| rng.next_u64() as u8),
    }
    if file.starts_with(b"\x89PNG") {
        mend_checksums(&mut file);
    }
    file
}

fn mend_checksums(png: &mut [u8]) -> Option<()> {
    let mut rest = png.get_mut(8..)?;
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_mut_checked(length.checked_add(12)?)?;
        let mut sum = flate2::Crc::new();
        sum.update(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&sum.sum().to_be_bytes());
        rest = after;
    }
}

/// One change to one of the XML files in a workbook.
pub fn workbook(file: &[u8], rng: &mut Rng) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file))?;
    let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let wanted = ["sheet1.xml", "sheet1.xml", "Strings.xml", "workbook.xml", "styles.xml", ".rels"];
    let wanted = wanted[rng.below(wanted.len())];
    for index in 0..archive.len() {
        let (mut entry, mut content) = (archive.by_index(index)?, String::new());
        entry.read_to_string(&mut content)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if name.ends_with(wanted) {
            content = content.replace("><", ">\n<");
            content = text(&content, &content, rng);
        }
        changed.start_file(name, zip::write::SimpleFileOptions::default())?;
        changed.write_all(content.as_bytes())?;
    }
    Ok(changed.finish()?.into_inner())
}
