//! Turns a JCloisterZone tile file into a tile set. It reads the current dialect, that of 2020
//! (`<farm>`, `<wagon-move>`) and that of version 4 (`<cloister>`, counts on tiles, `extends`).

mod document;
mod ends;
mod ids;
mod marks;
mod reader;
mod repair;
mod stage;
mod tile;

use std::path::Path;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity, Span};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::clients::import::{Check, Imported, Preamble};
use crate::resolve::ids::Distinct;
use document::Document;
use tile::XmlTile;

/// Imports the set with the id `wanted`, or else the first, from the `bytes` of the file `path`.
pub fn from_xml(path: &Path, bytes: &[u8], wanted: Option<&str>, check: Check) -> Result<Imported> {
    let file = document::decode(&path.display().to_string(), bytes)?;
    let document = Document::parse(&file)?;
    let mut warnings = Vec::new();
    let chosen = document.choose(wanted, &mut warnings)?;

    let reader = reader::Reader::new(&document, check);
    let mut tiles = Vec::new();
    for entry in &chosen.entries {
        match reader.tile(entry).and_then(repair::settle) {
            Ok((tile, repairs)) => {
                warnings.extend(stage::lost(&tile));
                tiles.push(tile);
                warnings.extend(repairs);
            }
            Err(why) => {
                let message = format!("{} is left out: {}", quoted(entry.id), why.message);
                warnings.push(Diagnostic { message, ..why });
            }
        }
    }
    warnings.sort_by_key(|warning| warning.span.range.start);
    if warnings.len() > limits::FAULTS {
        let message = format!("this file has more than {} faults", limits::FAULTS);
        warnings.truncate(limits::FAULTS);
        return Err(failure(
            warnings,
            Diagnostic::error(
                Code::Limit,
                &chosen.span,
                message,
                "Correct these, and import it again.",
            ),
        ));
    } else if tiles.is_empty() {
        let help = "A JCloisterZone tile file holds <tile id=\"...\"> elements with <city>, <road> and <field> inside.";
        return Err(failure(
            warnings,
            Diagnostic::error(
                Code::MissingKey,
                &chosen.span,
                "there is no tile here that can be imported",
                help,
            ),
        ));
    }
    let symbols = marks::symbols(&tiles);
    let mut set = Preamble {
        origin: path,
        id: chosen.id.map(ids::without_edition),
        name: chosen.title,
        warnings: &warnings,
        symbols: &symbols,
        has_early_river: tiles.iter().any(XmlTile::is_early_river),
    }
    .file();
    let mut taken = Distinct::default();
    for tile in &tiles {
        set.entry("tile", tile.written(&taken.claim(&ids::of_tile(&tile.id)), &symbols));
    }
    let toml = set.to_string();
    warnings.extend(verify(&toml, &tiles, &chosen.span, check)?);
    Ok(Imported {
        toml,
        tiles: tiles.len(),
        skipped: chosen.entries.len() - tiles.len(),
        sets: document.set_ids().map(String::from).collect(),
        warnings,
    })
}

fn failure(mut warnings: Vec<Diagnostic>, error: Diagnostic) -> Error {
    warnings.push(error);
    Error::Set(warnings)
}

/// Checks the result, and blames the XML. Tiles that are each sound can still pass a limit of the
/// whole set, and fields that fit the rim can still be impossible to draw.
fn verify(toml: &str, tiles: &[XmlTile], whole: &Span, check: Check) -> Result<Vec<Diagnostic>> {
    let (set, remarks) = match check(toml) {
        Err(Error::Set(mut faults)) => {
            faults.retain(|fault| fault.severity == Severity::Error);
            faults.iter_mut().for_each(|fault| fault.span = whole.clone());
            return Err(Error::Set(faults));
        }
        other => other?,
    };
    let in_the_xml = |remark: &Diagnostic| {
        let mut pairs = set.own_tiles.iter().zip(tiles);
        let (_, tile) = pairs.find(|(id, _)| set[**id].span.range == remark.span.range)?;
        let help = "It is kept as written. Check its fields; if they are right, paint it and name the picture with `art`.".into();
        Some(Diagnostic { span: tile.span.clone(), help, ..remark.clone() })
    };
    let undrawable = remarks.iter().filter(|remark| remark.code == Code::UnfaithfulPicture);
    Ok(undrawable.filter_map(in_the_xml).collect())
}
