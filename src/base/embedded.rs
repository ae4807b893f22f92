//! The files that ship inside the binary. Paths use `/` on every system.

use include_dir::{Dir, include_dir};

/// The bundled sets: `<id>/<id>.toml`, with each set's pictures beside it.
pub static TILESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tilesets");

/// Themes, fonts, page templates and the starter set.
pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The bundled sets, in the order in which they are listed and built.
pub const BUNDLED_SETS: [&str; 9] = [
    "base",
    "royal-family",
    "chanchito",
    "obelisk",
    "inns-and-cathedrals",
    "river",
    "river-2",
    "ferries",
    "dragon",
];

/// The bundled themes. The first is the default.
pub const THEMES: [&str; 3] = ["classic", "line", "contrast"];

/// The text of a file under `templates/`.
pub fn template(path: &str) -> Option<&'static str> {
    TEMPLATES.get_file(path)?.contents_utf8()
}
