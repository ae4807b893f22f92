//! The tile-set format, as written. Doc comments on keys are the help that editors show.

use serde_json::{Value as Json, json};

use super::example::RawExample;
use super::notation::{EdgeWords, Outline};
use super::reader::{FromToml, Node, Reader, table};
use super::rule::RawRule;
use super::sentence::{RawArea, RawBag, RawDie};
use super::settings::{Bleed, Size};
use super::terrain::{RawFeature, RawPlace, RawTerrain};
use super::values::{At, List, Map, Number, Prose, worded_values, words};
use crate::base::limits::*;
use crate::model::{End, Halves, Pattern, PrintSettings, Scenery, Sides, Spot, Stage};

/// The version of the format that this release reads.
pub const FORMAT: i64 = 1;

pub type Names = List<At<String>, DEFINITIONS>;

table! {
    #[allow(dead_code, reason = "`format` is checked as it is read, and there is only one so far")]
    RawFile, "a tile set" {
        /// The version of this file format: 1.
        required format: Number<1, FORMAT>,
        /// What the set is called, and what it builds on.
        required set: RawSet,
        /// Tiles of another set to print with this one, or to change the counts of.
        optional include: List<RawInclude, SETS>,
        /// A kind of tile.
        optional tile: List<RawTile, TILE_KINDS>,
        /// A kind of feature that reaches a tile's sides, such as a forest or a railway.
        optional terrain: List<RawTerrain, TERRAINS>,
        /// A kind of feature that touches no side, as a cloister does.
        optional place: List<RawPlace, PLACES>,
        /// A picture that stands on tiles, for rules to refer to.
        optional symbol: List<RawSymbol, DEFINITIONS>,
        /// A playing piece or token.
        optional figure: List<RawFigure, DEFINITIONS>,
        /// A die, for rules to roll.
        optional die: List<RawDie, DEFINITIONS>,
        /// A bag, for rules to draw from.
        optional bag: List<RawBag, DEFINITIONS>,
        /// A shape of squares, for rules to look in.
        optional area: List<RawArea, DEFINITIONS>,
        /// A rule: a sentence of the rule language or a mechanic, and the words for players.
        optional rule: List<RawRule, DEFINITIONS>,
        /// A scoring example, which is played, checked and drawn.
        optional example: List<RawExample, EXAMPLES>,
        /// How the kit is laid out on paper.
        optional print: PrintSettings,
        /// Your translations of the fixed words on cards. `bastide list labels` shows them.
        optional labels: Map<Prose>,
        /// Your own pictures for the backs of tiles and cards.
        optional backs: RawBacks,
        /// Your own font files.
        optional font: RawFont,
        /// Your own page templates, as name = "path". `bastide list templates` shows them.
        optional templates: Map<String>,
    }
}

impl RawFile {
    pub fn symbol_named(&self, id: &str) -> Option<&RawSymbol> {
        self.symbol.items().iter().find(|symbol| symbol.id.get().is_some_and(|own| own == id))
    }
}

table! {
    RawSet, "[set]" {
        /// A short name, which becomes the name of the output folder.
        required id: String,
        /// The title on cards and sheets. By default it is made from the id.
        optional name: String,
        /// A whole number to raise with each release. It is printed on the kit and given to clients.
        optional version: Number<1, VERSION>,
        /// Who made the set.
        optional authors: List<String, DEFINITIONS>,
        /// A few sentences on what the set adds, in Markdown.
        optional summary: Prose,
        /// Whose ideas these are, in Markdown.
        optional credits: Prose,
        /// Terms of use, printed on every kit.
        optional notice: Prose,
        /// Up to three letters, printed small on each tile. By default the name's initials; "" for none.
        optional mark: String,
        /// The language of the text, such as "en" or "pt-BR".
        optional language: String,
        /// Sets whose symbols, figures, rules and tiles are in play: bundled names, or paths from this file.
        optional requires: List<At<String>, SETS>,
        /// Symbols of sets that are not required, as "set/symbol". They count only when that set is in play.
        optional borrows: Names,
        /// Which edition's scoring applies.
        optional options: RawOptions,
        /// Codes of the warnings and notes that you accept.
        optional allow: Names,
        /// A name from `bastide list themes`, or the path of a theme file.
        optional theme: String,
        /// Kinds of scenery to leave off the tiles, because they would be taken for symbols.
        optional no_scenery: List<Scenery, DEFINITIONS>,
    }
}

table! {
    RawOptions, "`options`" {
        /// How farms score.
        optional farms: Edition,
        /// How a complete city of two tiles scores.
        optional small_city: Edition,
    }
}

table! {
    RawInclude, "[[include]]" {
        /// A bundled name, or a path from this file.
        required set: String,
        /// The ids of the tiles to take. By default, all.
        optional tiles: List<At<String>>,
        /// New numbers of copies, as id = count.
        optional counts: Map<Number<0, COPIES>>,
    }
}

table! {
    RawTile, "a tile" {
        /// A short name, which becomes the name of its picture files.
        required id: String,
        /// How many copies there are. 1 by default.
        optional count: Number<1, COPIES>,
        /// North, east, south and west, such as "CRFR": City, Road, Field, Water or a terrain's letter.
        required edges: EdgeWords,
        /// One entry for each separate city. Needed when two or more sides are city.
        optional city: List<RawCity, 4>,
        /// One entry for each separate road. By default two sides join, and three or four end at a crossing.
        optional road: List<RawWay, 4>,
        /// One entry for each separate river. By default all water sides join.
        optional river: List<RawWay, 4>,
        /// `true` for a cloister, or a table with its symbols.
        optional cloister: Cloister,
        /// One entry for each separate feature of a terrain, and for a place.
        optional feature: List<RawFeature, 8>,
        /// Every field, when those that bastide derives are not what you want.
        optional field: List<RawField, FIELDS_ON_A_TILE>,
        /// Symbols on the tile as a whole, or on the only feature that they may stand on.
        optional symbols: Names,
        /// When the tile enters the game. By default it is shuffled with the rest.
        optional stage: Stage,
        /// The path of your own picture of the tile: SVG, PNG, JPEG, WebP, TIFF, BMP or GIF.
        optional art: String,
        /// Whether pennants and symbols are drawn on top of `art`. False by default.
        optional art_symbols: bool,
        /// How much bleed `art` already has on each side, such as "3mm". None by default.
        optional art_bleed: Bleed,
    }
}

table! {
    RawCity, "a city" {
        /// The sides that this one city touches, such as "N W". A half-side, where two cities share a side.
        required sides: Outline,
        /// How many pennants it has.
        optional pennants: Number<0, PENNANTS>,
        /// The symbols that stand in it.
        optional symbols: Names,
    }
}

table! {
    RawWay, "a road or river" {
        /// The sides that it joins, such as "E W", or its one side.
        required sides: Sides,
        /// Where it stops, when it has one side.
        optional end: End,
        /// The symbols that stand on it.
        optional symbols: Names,
    }
}

table! {
    RawField, "a field" {
        /// Its half-sides (NNW NNE ENE ESE SSE SSW WSW WNW) or whole sides. "" for an inner field.
        required sides: Halves,
        /// One side of each city that it borders.
        optional cities: Outline,
        /// The symbols that stand in it.
        optional symbols: Names,
    }
}

table! {
    RawCloister, "a cloister" {
        /// The symbols that stand at it.
        optional symbols: Names,
    }
}

table! {
    RawSymbol, "a symbol" {
        /// The name by which tiles and rules refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// A name from `bastide list pictures`, or the path of a picture. Without one it is drawn as a lettered disc.
        optional picture: String,
        /// What it may stand on: "tile", or kinds of feature such as "city". By default, anything.
        optional on: Names,
        /// Its width on a 45 mm tile. "7.5mm" by default.
        optional size: Size,
        /// Where it is drawn: in the open, on a hedge between fields, as a lake, or in the centre.
        optional spot: Spot,
        /// True when it is meant to have no rule.
        optional scenery: bool,
        /// Markdown for its card.
        optional text: Prose,
    }
}

table! {
    RawFigure, "a figure" {
        /// The name by which rules and examples refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// A name from `bastide list pictures`, or the path of a picture. Without one it looks like a meeple.
        optional picture: String,
        /// How many each player has, or how many there are when it is neutral. 1 by default.
        optional count: Number<1, FIGURE_COPIES>,
        /// True when it belongs to no player.
        optional neutral: bool,
        /// True when it lies flat, as a counter.
        optional token: bool,
        /// False for a player's figure that claims nothing, and that only a rule puts on the board.
        optional follower: bool,
        /// The squares that it watches: a name or rows, as for a place. When they are full it goes home.
        optional area: Pattern,
        /// Its height beside a 45 mm tile. "16mm" by default.
        optional size: Size,
        /// Markdown for its card.
        optional text: Prose,
    }
}

table! {
    RawBacks, "[backs]" {
        /// The path of a square picture for the back of every tile.
        optional tile: String,
        /// The picture for the back of the start tile. By default it is `tile`, made darker.
        optional start: String,
        /// The picture for the back of every card, which is 63 by 88 mm.
        optional card: String,
        /// How far these pictures reach past the cut on every side.
        optional bleed: Bleed,
    }
}

table! {
    RawFont, "[font]" {
        /// The path of a TrueType or OpenType file for ordinary text.
        optional regular: String,
        /// The font file for headings and bold text.
        optional bold: String,
        /// The font file for italic text.
        optional italic: String,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Current,
    First,
}

words!(Edition {
    "current" => Edition::Current,
    "first-edition" => Edition::First,
});

worded_values!(End ["city" => End::Gate, "quay" => End::Gate, "area" => End::Gate, "place" => End::Cloister]);
worded_values!(Spot ["center" => Spot::Centre]);
worded_values!(Stage);

words!(Scenery {
    "trees" => Scenery::Trees,
    "bushes" => Scenery::Bushes,
    "rocks" => Scenery::Rocks,
    "flowers" => Scenery::Flowers,
    "crops" => Scenery::Crops,
    "orchards" => Scenery::Orchards,
    "sheep" => Scenery::Sheep,
    "ponds" => Scenery::Ponds,
    "wells" => Scenery::Wells,
});

#[derive(Clone, Debug)]
pub enum Cloister {
    Bare(bool),
    WithSymbols(RawCloister),
}

impl FromToml for Cloister {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.get_ref().is_table() {
            RawCloister::read(node, reader).map(Self::WithSymbols)
        } else {
            bool::read(node, reader).map(Self::Bare)
        }
    }

    fn schema() -> Json {
        json!({ "anyOf": [bool::schema(), RawCloister::schema()] })
    }
}

/// A line that shows how to write a required key.
pub fn sample(key: &str) -> String {
    let value = match key {
        "format" => "1",
        "id" => "\"a-short-name\"",
        "edges" => "\"CRFR\"",
        "sides" => "\"N\"",
        "letter" => "\"T\"",
        "form" => "\"area\"",
        "at" | "min" | "max" => "[x, y]",
        _ => "...",
    };
    format!("{key} = {value}")
}

/// Advice for a key that people put in the wrong table, or know by another name. `known` holds
/// the keys of the table that it is in.
pub fn where_key_belongs(key: &str, known: &[&str]) -> Option<&'static str> {
    Some(match key {
        "pennant" | "shield" | "shields" if known.contains(&"pennants") => {
            "Write how many it has: `pennants = 1`."
        }
        "pennants" | "pennant" | "shield" | "shields" => {
            "Only cities have pennants: `city = [{ sides = \"N\", pennants = 1 }]`."
        }
        "points" | "pays" if known.contains(&"score") => "Write what it pays as `score = 2`.",
        "format" => "`format = 1` goes at the very top of the file, above [set].",
        "requires" | "borrows" | "allow" | "authors" | "theme" | "version" => {
            "It belongs in the [set] table."
        }
        "edges" => "It belongs to a tile. Is a [[tile]] line missing above it?",
        "cities" => "A tile's cities go under `city`; only a field has `cities`.",
        "monastery" | "abbey" => "Write `cloister = true` on the tile.",
        "copies" | "quantity" | "amount" => "The number of copies is `count`.",
        _ => return None,
    })
}
