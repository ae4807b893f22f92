//! How much input is accepted. Each limit is far above real use, and `docs/limits.md` states it.

use super::code::Code;
use super::diagnostic::{Diagnostic, Span};

const MIB: u64 = 1 << 20;

pub const SET_FILE_BYTES: u64 = 4 * MIB;
pub const PICTURE_BYTES: u64 = 32 * MIB;
pub const FONT_BYTES: u64 = 32 * MIB;
/// A workbook may hold pictures beside its list of tiles. Its cells count as a set's file does.
pub const WORKBOOK_BYTES: u64 = 32 * MIB;
pub const UNPACKED_WORKBOOK_BYTES: u64 = 64 * MIB;
/// A theme or a page template.
pub const TEMPLATE_BYTES: u64 = MIB;
/// Every file of a set and of the sets that it requires, together.
pub const TOTAL_BYTES: u64 = 256 * MIB;
/// The TOML files among them, which take far more memory than their size.
pub const TOTAL_SET_BYTES: u64 = 8 * MIB;

/// Each `{`, `[` and `.` of a file may open a table, which takes about a kilobyte to hold.
pub const OPENINGS: usize = 300_000;

pub const SETS: usize = 64;
/// Entries of any list or table that has no limit of its own.
pub const ENTRIES: usize = 5_000;
pub const TILE_KINDS: usize = 5_000;
pub const COPIES: i64 = 1_000;
/// Copies of all tiles in a game.
pub const TOTAL_COPIES: u64 = 20_000;
pub const PENNANTS: i64 = 9;
pub const SYMBOLS_ON_A_TILE: usize = 12;
pub const FIELDS_ON_A_TILE: usize = 12;
/// Symbols, figures and rules of one file, each.
pub const DEFINITIONS: usize = 200;
/// Declared by all the sets of a game together.
pub const TERRAINS: usize = 10;
pub const PLACES: usize = 40;
/// The side of an area's grid, in squares.
pub const AREA_SIDE: usize = 15;
/// The side of a map's grid, in squares.
pub const MAP_SIDE: usize = 100;
/// Entries of one rule's `if`, and of its `unless`.
pub const CONDITIONS: usize = 8;
/// A die's faces, or the things in a bag.
pub const FACES: usize = 200;
pub const HAND: i64 = 10;
/// Phrases inside one another.
pub const NESTING: usize = 6;
/// About how many things one phrase may have to look at, in a game of 100 tiles.
pub const PHRASE_WORK: u64 = 200_000;
pub const MOTIFS: usize = 8;
pub const FIGURE_COPIES: i64 = 100;
pub const EXAMPLES: usize = 1_000;
/// Turns of one example, and also its start tiles.
pub const TURNS: usize = 1_000;
pub const PLAYERS: usize = 12;
/// Leaves room for a date, such as 20270131.
pub const VERSION: i64 = 999_999_999;
pub const COORDINATE: i64 = 10_000;

pub const ID_BYTES: usize = 80;
pub const NAME_CHARACTERS: usize = 200;
pub const TEXT_CHARACTERS: usize = 20_000;

/// The longest side of a PNG that is written, in pixels. One of this size takes 256 MB to draw.
pub const PNG_SIDE: u32 = 8000;

/// Reading stops after this many faults.
pub const FAULTS: usize = 200;

pub fn too_large(span: &Span, what: &str, most: u64) -> Diagnostic {
    let message = format!("{what} is larger than the limit of {} MiB", most >> 20);
    Diagnostic::error(
        Code::Limit,
        span,
        message,
        "Check that it is the right file, or make it smaller.",
    )
}
