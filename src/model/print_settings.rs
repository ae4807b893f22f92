//! How a kit is laid out on paper.

mod length;

use std::collections::BTreeMap;

pub use length::{Length, Paper};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostic::Span;

/// How the PDFs are laid out. Flags of `bastide print` and `bastide build` override these.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PrintSettings {
    /// "a4" (the default), "letter", "a3", "a5", "legal", "tabloid", or a size such as "200x280mm".
    pub paper: Option<Paper>,
    /// The strip along the paper's edges that stays blank. 5 mm by default.
    pub margin: Option<Length>,
    /// The side of a cut tile. 45 mm by default.
    pub tile_size: Option<Length>,
    /// How far each picture carries on past the cut. 2 mm by default; 0 lays tiles edge to edge.
    pub bleed: Option<Length>,
    /// How the tiles get their backs. "none" by default.
    pub backs: Option<Backs>,
    /// How the cards get their backs. As the tiles do, by default.
    pub card_backs: Option<Backs>,
    /// The edge over which the printer turns the sheet for duplex backs. "long" by default.
    pub flip: Option<Flip>,
    /// Moves duplex backs to the right. The calibration page tells you how far.
    pub back_offset_x: Option<Length>,
    /// Moves duplex backs down. The calibration page tells you how far.
    pub back_offset_y: Option<Length>,
    /// Stretches sheets across, in percent, for a printer that prints short. 100 by default.
    pub scale_x: Option<f64>,
    /// Stretches sheets from top to bottom, in percent. 100 by default.
    pub scale_y: Option<f64>,
    /// The side of the sheet that gets crop marks. "front" by default.
    pub marks: Option<Marks>,
    /// How thick a finished tile is, which sizes the box. 2 mm by default.
    pub thickness: Option<Length>,
    /// Whether to write box.pdf, a tuck box for the tiles. True by default.
    #[serde(rename = "box")]
    pub tuck_box: Option<bool>,
    /// Also write each sheet as a picture, with SVG and DXF files for a cutting machine.
    pub cut_files: Option<bool>,
    /// Also write calibration.pdf, which finds your printer's offsets and scales.
    pub calibration: Option<bool>,
    /// Also write swatches.pdf, which finds the colours that match your bought tiles.
    pub swatches: Option<bool>,
    /// The codes from swatches.pdf of your tiles' field, city and road, such as "F12 C4 R3".
    #[serde(rename = "match")]
    pub matches: Option<String>,
    /// Print only these tiles. A tile of another set is "set/tile".
    pub tiles: Option<Vec<String>>,
    /// How many copies of a tile to print, where that is not its count in the game.
    pub counts: Option<BTreeMap<String, u32>>,
    /// Also print the tiles and figures of the sets that this one requires.
    pub with_required: Option<bool>,
    /// The players to print figures for. Red, blue, green, yellow and black by default.
    pub players: Option<Vec<String>>,
    /// Where the table stands in the set.
    #[serde(skip)]
    pub span: Option<Span>,
}

impl PrintSettings {
    /// These settings, with those that `other` gives in their place.
    pub fn overlaid(&self, other: &Self) -> Self {
        let (own, other) = (self.clone(), other.clone());
        Self {
            paper: other.paper.or(own.paper),
            margin: other.margin.or(own.margin),
            tile_size: other.tile_size.or(own.tile_size),
            bleed: other.bleed.or(own.bleed),
            backs: other.backs.or(own.backs),
            card_backs: other.card_backs.or(own.card_backs),
            flip: other.flip.or(own.flip),
            back_offset_x: other.back_offset_x.or(own.back_offset_x),
            back_offset_y: other.back_offset_y.or(own.back_offset_y),
            scale_x: other.scale_x.or(own.scale_x),
            scale_y: other.scale_y.or(own.scale_y),
            marks: other.marks.or(own.marks),
            thickness: other.thickness.or(own.thickness),
            tuck_box: other.tuck_box.or(own.tuck_box),
            cut_files: other.cut_files.or(own.cut_files),
            calibration: other.calibration.or(own.calibration),
            swatches: other.swatches.or(own.swatches),
            matches: other.matches.or(own.matches),
            tiles: other.tiles.or(own.tiles),
            counts: Some(own.counts.into_iter().chain(other.counts).flatten().collect()),
            with_required: other.with_required.or(own.with_required),
            players: other.players.or(own.players),
            span: own.span,
        }
    }
}

/// How tiles or cards get their backs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Backs {
    /// Fronts only
    #[default]
    None,
    /// A page of backs after each page of fronts, to print on both sides
    Duplex,
    /// Fronts and backs on one page, to fold and glue
    Fold,
}

/// The edge over which a printer turns the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Flip {
    /// The long edge
    #[default]
    Long,
    /// The short edge
    Short,
}

/// The side of a sheet that gets crop marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Marks {
    /// Beside the fronts
    #[default]
    Front,
    /// Beside the backs
    Back,
    /// On both sides
    Both,
    /// No crop marks
    None,
}
