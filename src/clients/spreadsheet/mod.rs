//! Turns a spreadsheet, with a row for each tile, into a tile set.

mod header;
mod kinds;
mod symbols;
mod text;
mod tile;
mod workbook;
mod worksheet;

use std::collections::BTreeMap;
use std::path::Path;

use super::import::{Check, Imported, Preamble};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault, Severity};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::wording::{quoted, remedy};
use header::Header;
use tile::TileRow;
use worksheet::{Worksheet, in_file};

/// Imports the worksheet called `wanted`, or else the first that lists tiles.
pub fn import(path: &Path, bytes: &[u8], wanted: Option<&str>, check: Check) -> Result<Imported> {
    let file_name = path.display().to_string();
    let worksheets = if workbook::is_archive(bytes) {
        workbook::read(&file_name, bytes)?
    } else {
        vec![text::read(&file_name, bytes)?]
    };
    let header = Header::of(choose(&file_name, &worksheets, wanted)?)?;
    let mut found = header.unread();
    let tiles = tile_rows(&header, &mut found)?;
    let symbols = symbols::gather(&tiles, &mut found);
    let preamble = Preamble {
        origin: path,
        id: wanted,
        name: None,
        warnings: &found,
        symbols: &symbols,
        has_early_river: tiles.iter().any(TileRow::is_early_river),
    };
    // The checker is given no paintings, since their paths start from wherever the set is saved.
    let (mut whole, mut unpainted) = (preamble.file(), preamble.file());
    for file in [&mut whole, &mut unpainted] {
        kinds::declare(file, &tiles);
    }
    let (mut written, mut ids) = (Vec::new(), BTreeMap::new());
    for tile in &tiles {
        let keys = tile.keys(&mut |_, word| symbols::id(&symbols, word)).and_then(|keys| {
            claim_id(&mut ids, tile)?;
            Ok((tile.with_painting(keys.clone())?, keys))
        });
        match keys {
            Ok((painted, keys)) => {
                whole.entry("tile", painted);
                unpainted.entry("tile", keys);
                written.push(*tile);
            }
            Err(fault) => found.push(fault),
        }
    }
    let toml = unpainted.to_string();
    match check(&toml) {
        Err(Error::Set(faults)) => {
            let errors = faults.into_iter().filter(|fault| fault.severity == Severity::Error);
            found.extend(errors.map(|fault| in_its_cell(fault, &toml, &written, header.worksheet)));
        }
        other => drop(other?),
    }
    found.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span.range.start));
    let skipped = found.iter().filter(|diagnostic| diagnostic.code == Code::SkippedTile).count();
    found.truncate(limits::FAULTS);
    if found.first().is_some_and(|first| first.severity == Severity::Error) {
        return Err(Error::Set(found));
    }
    let lists =
        worksheets.iter().filter(|sheet| !sheet.name.is_empty() && Header::of(sheet).is_ok());
    let sets = lists.map(|worksheet| worksheet.name.clone()).collect();
    Ok(Imported { toml: whole.to_string(), tiles: tiles.len(), skipped, sets, warnings: found })
}

fn choose<'a>(
    file_name: &str,
    all: &'a [Worksheet],
    wanted: Option<&str>,
) -> Result<&'a Worksheet> {
    let Some(wanted) = wanted else {
        let likeness =
            |worksheet: &&Worksheet| header::best(worksheet).map(|(_, (is_whole, _))| is_whole);
        return all.iter().rev().max_by_key(likeness).ok_or_else(|| {
            let fault = Fault::new(
                "this workbook shows no worksheet",
                "Show the one that lists the tiles.",
            );
            in_file(file_name, Code::MissingKey, fault).into()
        });
    };
    let named = || all.iter().filter(|worksheet| !worksheet.name.is_empty());
    named().find(|worksheet| worksheet.name.to_lowercase() == wanted.to_lowercase()).ok_or_else(
        || {
            let remedy = remedy(wanted, named().map(|worksheet| worksheet.name.as_str()));
            Error::Usage(format!("{file_name} has no worksheet {}. {remedy}", quoted(wanted)))
        },
    )
}

/// Leaves out a row that says nothing of a tile's shape, such as a subheading or a total.
fn tile_rows<'a>(
    header: &'a Header<'a>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<TileRow<'a>>> {
    let rows = header.below.iter().filter(|row| !header.is_repeated_by(row));
    let (tiles, others): (Vec<_>, Vec<_>) =
        rows.map(|row| TileRow { header, row }).partition(|tile| {
            let says = |key: &&str| !["id", "count", "pennants"].contains(key) && tile.has(key);
            tile.has("edges") || tile.row.cells.len() > 1 && header.columns.keys().any(says)
        });
    let (code, message, help) = if tiles.is_empty() {
        (Code::MissingKey, "there is no tile under this row".to_owned(), "Give each tile a row.")
    } else if tiles.len() + others.len() > limits::TILE_KINDS {
        let message = format!("there are more than {} rows under this one", limits::TILE_KINDS);
        (Code::Limit, message, "Split them into several sets.")
    } else {
        warnings.extend(others.iter().map(|other| {
            let fault = Fault::new(
                "this row has no `edges`, and is left out",
                "If it is a tile, fill them in.",
            );
            Diagnostic {
                severity: Severity::Warning,
                ..other.error("edges", Code::SkippedTile, fault)
            }
        }));
        return Ok(tiles);
    };
    Err(header.worksheet.error(header.row, None, code, Fault::new(message, help)).into())
}

/// The checker would name a line of the TOML as the other place.
fn claim_id(
    taken: &mut BTreeMap<String, usize>,
    tile: &TileRow,
) -> std::result::Result<(), Diagnostic> {
    let id = tile.text("id")?.unwrap_or_default();
    let Some(row) = taken.insert(id.to_uppercase().to_lowercase(), tile.row.number) else {
        return Ok(());
    };
    let help = "Give it an id that differs by more than case, or raise the other one's `count`.";
    Err(tile.error(
        "id",
        Code::DuplicateId,
        Fault::new(format!("row {row} has the id {} too", quoted(id)), help),
    ))
}

/// Moves one of the checker's errors from `toml`, which holds these `tiles`, to the spreadsheet.
fn in_its_cell(
    error: Diagnostic,
    toml: &str,
    tiles: &[TileRow],
    worksheet: &Worksheet,
) -> Diagnostic {
    let lines: Vec<&str> = toml.lines().take(error.line()).collect();
    let number = lines.iter().filter(|&&line| line == "[[tile]]").count();
    // Further lines of a list are indented.
    let line = lines.iter().rev().find(|line| !line.starts_with([' ', ']'])).unwrap_or(&"");
    let written = line.split(' ').next().unwrap_or_default();
    let (key, help) = match error.code {
        Code::AmbiguousCities if !error.message.starts_with("the city ") => (
            "feature",
            "Name each in the column `feature`, as in `forest N S` for one or `forest N | forest S` for two.",
        ),
        Code::BadTerrain => (
            written,
            "In `edges`, give the sides of each terrain a letter of its own: any but C, R, F and W.",
        ),
        Code::AmbiguousCities => {
            ("city", "Fill in the column `city`, as in `N S` for one city or `N | S` for two.")
        }
        Code::EdgeMismatch => (
            written,
            "`edges` runs north, east, south, west. Make the two cells agree, and name each side once.",
        ),
        Code::BadEdges => (
            written,
            "Give four letters for north, east, south and west, such as CRFR: C is city, R road, F field and W water (a river). Any other letter needs its terrain in the column `feature`, as in `forest N`.",
        ),
        Code::BadEnd => {
            (written, "A road or river with one side may say where it ends, as in `S (house)`.")
        }
        Code::MisplacedSymbol => {
            (written, "Put it in brackets after a feature that it may stand on, as in `E W (inn)`.")
        }
        Code::FieldWithoutCity => {
            ("field", "Put a side of each city that it borders in brackets, as in `ENE WNW (N)`.")
        }
        _ => (written, error.help.as_str()),
    };
    let fault = Fault::new(&error.message, help);
    match number.checked_sub(1).and_then(|index| tiles.get(index)) {
        Some(tile) if !tile.header.columns.contains_key(key) => {
            tile.error("edges", error.code, fault)
        }
        Some(tile) => tile.error(key, error.code, fault),
        None => fault.at(error.code, &worksheet.whole()),
    }
}
