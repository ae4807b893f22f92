//! The PDFs of a kit, measured.

mod backs;
mod cards;
mod cut_files;
mod faults;
mod letters;
mod making;
mod names;
mod pdf;
mod poppler;
mod sheets;
#[path = "../support/mod.rs"]
mod support;
mod swatches;
mod teaching;
mod wording;

use pdf::Pdf;
use support::Folder;

/// A set called `mine` in a new folder. `rest` follows the `id` line of `[set]`.
fn set_with(rest: &str) -> Folder {
    let folder = Folder::new();
    folder.write("mine.toml", format!("format = 1\n[set]\nid = \"mine\"\n{rest}\n"));
    folder
}

fn gates(count: usize) -> String {
    format!("[[tile]]\nid = \"gate\"\nedges = \"CRFR\"\ncount = {count}\n")
}

/// Prints one part of `mine.toml`. `flags` are parted by spaces.
fn print(folder: &Folder, part: &str, flags: &str) -> Pdf {
    let mut arguments = vec!["print", "mine.toml", "--only", part];
    arguments.extend(flags.split_whitespace());
    folder.expect(0, &arguments);
    Pdf::read(&folder.bytes(&format!("out/mine/{part}.pdf")))
}
