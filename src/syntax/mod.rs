//! Reads TOML as written, with spans, and writes it.

mod example;
mod format;
pub mod mechanics;
mod notation;
mod parse;
mod reader;
mod rule;
mod sentence;
mod settings;
mod terrain;
mod values;
pub mod write;

pub use example::{RawBoard, RawChoice, RawExample, RawTurn, RawUnplayed, spelling};
pub use format::*;
pub use notation::{Outline, RawAddress, Whereabouts, edges_in};
pub use reader::Key;
pub use rule::{Argument, RawRule, mechanic_named};
pub use sentence::{Again, RawSentence, Rounding};
pub use terrain::{RawFeature, RawPlace, RawTerrain};
pub use values::{At, List, plain};

use std::sync::{Arc, OnceLock};

use crate::base::code::Code;
use crate::base::decode::decode;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};
use crate::base::embedded;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::limits;
use reader::{FromToml, Node, Reader};

/// The JSON Schema of a tile set.
pub fn schema() -> serde_json::Value {
    let mut schema = RawFile::schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "A bastide tile set".into();
    schema
}

/// Reads one file as far as it can be read. `None` means that too little is left to check.
pub fn read(name: &str, bytes: &[u8], faults: &mut Vec<Diagnostic>) -> Option<RawFile> {
    if bytes.len() as u64 > limits::SET_FILE_BYTES {
        let file = Arc::new(SourceFile { name: name.into(), text: String::new() });
        let span = Span { file, range: 0..0 };
        faults.push(limits::too_large(&span, "this file", limits::SET_FILE_BYTES));
        return None;
    }
    let file = decode(name, bytes).map_err(|fault| faults.push(fault)).ok()?;
    let root = parse::parse(&file).map_err(|found| faults.extend(found)).ok()?;
    let mut reader = Reader::new(&file);
    let raw =
        refuse_other_files(&root, &mut reader).and_then(|()| RawFile::read(&root, &mut reader));
    let is_usable = !reader.has_given_up();
    faults.append(&mut reader.faults);
    raw.filter(|_| is_usable)
}

/// The keys of a newer format, or of some other TOML file, would all be reported as unknown.
fn refuse_other_files(root: &Node, reader: &mut Reader) -> Option<()> {
    let top = root.get_ref();
    if ["format", "set", "tile"].iter().all(|&key| top.get(key).is_none()) {
        let help = "Start it with the lines `format = 1`, `[set]` and `id = \"my-set\"`, or let \
                    `bastide new NAME` write one.";
        return reader.refuse(Code::MissingKey, root, "this file holds no tile set", help);
    }
    let Some(node) = top.get("format") else { return Some(()) };
    let version =
        node.get_ref().as_integer().and_then(|number| number.as_str().parse::<i64>().ok());
    match version {
        Some(version) if version > FORMAT => {
            let message =
                format!("this set is in format {version}, but this bastide reads format {FORMAT}");
            reader.refuse(Code::NewerFormat, node, message, "Install a newer release of bastide.")
        }
        _ => Some(()),
    }
}

/// A bundled set as written.
pub fn bundled(id: &str) -> Option<&'static RawFile> {
    static SETS: [OnceLock<Option<RawFile>>; BUNDLED_SETS.len()] = [const { OnceLock::new() }; _];
    let index = BUNDLED_SETS.iter().position(|known| *known == id)?;
    let name = format!("{id}/{id}.toml");
    let parse = || read(&name, embedded::TILESETS.get_file(&name)?.contents(), &mut Vec::new());
    SETS[index].get_or_init(parse).as_ref()
}
