//! The files that ship inside the binary. Paths use `/` on every system.

use include_dir::{Dir, include_dir};

/// The bundled sets: `<id>/<id>.toml`, with each set's pictures beside it.
pub static TILESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/tilesets");

/// Themes, fonts, page templates and the starter set.
pub static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The bundled sets, in the order in which they are listed and built.
pub const BUNDLED_SETS: [&str; 24] = [
    "base",
    "royal-family",
    "chanchito",
    "obelisk",
    "inns-and-cathedrals",
    "river",
    "river-2",
    "ferries",
    "dragon",
    "wells",
    "siege",
    "darmstadt",
    "watchtowers",
    "fishermen",
    "fish-huts",
    "sneznik",
    "traders-and-builders",
    "king-and-robber",
    "mage-and-witch",
    "abbot",
    "family-feud",
    "flying-machines",
    "forests",
    "coast",
];

/// How many of them, from the first, a `requires` always means. A later name may have been a
/// user's own folder before it was bundled, so there a file or folder comes first.
pub const RESERVED_SETS: usize = 9;

/// The bundled themes. The first is the default.
pub const THEMES: [&str; 5] = ["storybook", "watercolour", "classic", "line", "contrast"];

/// The text of a file under `templates/`.
pub fn template(path: &str) -> Option<&'static str> {
    TEMPLATES.get_file(path)?.contents_utf8()
}

/// The names in the library of pictures, in alphabetical order.
pub fn picture_names() -> Vec<&'static str> {
    let files = TEMPLATES.get_dir("pictures").into_iter().flat_map(Dir::files);
    let mut names: Vec<&str> = files.filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

/// A picture of the library, as SVG.
pub fn picture(name: &str) -> Option<&'static str> {
    template(&format!("pictures/{name}.svg")).filter(|_| !name.contains(['/', '\\']))
}
