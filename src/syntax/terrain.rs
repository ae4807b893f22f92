//! Terrains and places, as written. Doc comments on keys are the help that editors show.

use serde_json::{Value as Json, json};

use super::format::Names;
use super::notation::Outline;
use super::reader::{FromToml, Node, Reader, table};
use super::settings::Size;
use super::values::{self, At, List, Prose, list_schema, worded_values, words};
use crate::base::code::Code;
use crate::base::limits::{AREA_SIDE, MAP_SIDE, MOTIFS};
use crate::base::wording::{self, quoted};
use crate::model::{End, Form, Look, MapSquare, Meeting, Pattern, Pos};

table! {
    RawTerrain, "a terrain" {
        /// The name by which tiles and rules refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// Its letter in `edges`: any from A to Z but C, R, F and W.
        required letter: String,
        /// An "area" lies, joins and completes like a city; a "line", like a road.
        required form: Form,
        /// How it is drawn. By default an area is bare ground, and a line a track.
        optional look: Look,
        /// The colour of its ground, such as "#7a8b5c".
        optional colour: Rgb,
        /// Pictures to scatter over an area: paths, or names from `bastide list pictures`.
        optional motifs: List<At<String>, MOTIFS>,
        /// A motif's width on a 45 mm tile.
        optional size: Size,
        /// False when nobody may claim it, whatever it pays.
        optional claimable: bool,
        /// Other kinds that its sides may lie against, or "anything".
        optional meets: Names,
        /// Whether it and a feature of another kind both end where they meet, or become one.
        optional meeting: Meeting,
        /// Markdown for its card.
        optional text: Prose,
    }
}

table! {
    RawPlace, "a place" {
        /// The name by which tiles and rules refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// The path of its picture, or a name from `bastide list pictures`.
        optional picture: String,
        /// Its width on a 45 mm tile.
        optional size: Size,
        /// The squares that complete it: a name, or rows such as ["x.x", ".o.", "x.x"]. "3x3" by default.
        optional area: Pattern,
        /// False when it is never complete, and scores only at the end.
        optional completes: bool,
        /// False when nobody may claim it, whatever it pays.
        optional claimable: bool,
        /// Markdown for its card.
        optional text: Prose,
    }
}

table! {
    RawFeature, "a feature" {
        /// The id of a terrain or a place.
        required kind: String,
        /// The sides that it touches, such as "N W". A place has none.
        optional sides: Outline,
        /// Where a line with one side stops.
        optional end: End,
        /// The symbols that stand on it.
        optional symbols: Names,
    }
}

words!(Form {
    "area" => Form::Area,
    "line" => Form::Line,
});

worded_values!(Look, Meeting);

/// As 0xrrggbb.
#[derive(Clone, Copy, Debug)]
pub struct Rgb(pub u32);

impl FromToml for Rgb {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = values::string(node, reader)?;
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Self).or_else(|| {
            let help = "Write # and six digits for red, green and blue, such as \"#7a8b5c\".";
            reader.refuse(Code::BadValue, node, format!("{} is not a colour", quoted(text)), help)
        })
    }

    fn schema() -> Json {
        json!({ "type": "string", "pattern": "^#?[0-9a-fA-F]{6}$" })
    }
}

/// A rectangle of `marks`, in lower case, from a list of rows or from one string of several lines.
fn grid(
    node: &Node,
    reader: &mut Reader,
    marks: &str,
    most: usize,
    help: &str,
) -> Option<Vec<Vec<char>>> {
    let parts = List::<Prose, MAP_SIDE>::read(node, reader).filter(|parts| parts.is_whole)?;
    let text = parts.items.iter().map(Prose::text).collect::<Vec<_>>().join("\n").to_lowercase();
    // A word processor makes one character of three dots.
    let text = text.replace('…', "...").replace('×', "x").replace([' ', '\t'], "");
    let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
    let width = rows.first().map_or(0, Vec::len);
    let message = if width == 0 {
        "this has no squares".into()
    } else if let Some(mark) = rows.iter().flatten().find(|&&mark| !marks.contains(mark)) {
        format!("{} means nothing here", quoted(&mark.to_string()))
    } else if let Some(row) = rows.iter().position(|row| row.len() != width) {
        format!("row {} is {} long, but the first is {width}", row + 1, rows[row].len())
    } else if width.max(rows.len()) > most {
        let message = format!("this is larger than the limit of {most} × {most} squares");
        return reader.refuse(Code::Limit, node, message, "Make it smaller.");
    } else {
        return Some(rows);
    };
    reader.refuse(Code::BadArea, node, message, help)
}

impl FromToml for Pattern {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = format!(
            "Write {}, or draw rows of one length, such as [\"x.x\", \".o.\", \"x.x\"]: x is a square \
             that counts, a dot is one that does not, and o is the tile itself (* if it counts).",
            wording::list(Pattern::NAMES.map(|name| format!("\"{name}\"")), "or")
        );
        let name = node.get_ref().as_str().map(|name| name.trim().to_lowercase());
        if let Some(named) = name.as_deref().and_then(Pattern::named) {
            return Some(named);
        }
        let rows = grid(node, reader, "x.o*", AREA_SIDE, &help)?;
        let marked = |marks: &'static str| {
            let squares = rows.iter().zip(0..).flat_map(|(row, y)| {
                row.iter().zip(0..).map(move |(&mark, x)| (mark, Pos::new(x, y)))
            });
            squares.filter(move |&(mark, _)| marks.contains(mark)).map(|(_, at)| at)
        };
        let message = match marked("o*").collect::<Vec<_>>()[..] {
            [_] if marked("x*").next().is_none() => "no square of this area counts",
            [own] => {
                return Some(Self(
                    marked("x*").map(|at| Pos::new(at.x - own.x, at.y - own.y)).collect(),
                ));
            }
            [] => "this area does not show where the tile itself lies",
            _ => "this area shows the tile itself more than once",
        };
        reader.refuse(Code::BadArea, node, message, help)
    }

    fn schema() -> Json {
        list_schema(&String::schema())
    }
}

/// A map's squares, row by row.
#[derive(Clone, Debug)]
pub struct MapRows(pub Vec<Vec<MapSquare>>);

impl FromToml for MapRows {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = "Draw rows of one length, such as [\".xx\", \"xCx\"]: x is a square for a tile, C is a \
                    printed city and a dot is off the map.";
        let square = |mark| match mark {
            'x' => MapSquare::Free,
            'c' => MapSquare::Printed,
            _ => MapSquare::Outside,
        };
        let rows = grid(node, reader, "xc.", MAP_SIDE, help)?;
        Some(Self(rows.into_iter().map(|row| row.into_iter().map(square).collect()).collect()))
    }

    fn schema() -> Json {
        list_schema(&String::schema())
    }
}
