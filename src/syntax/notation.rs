//! The game's notation: edges, sides, half-sides, places and squares, in the forms people type.

use serde_json::{Value as Json, json};

use super::reader::{FromToml, Node, Reader};
use super::values::{self, List, Number, list_schema};
use crate::base::code::Code;
use crate::base::limits;
use crate::base::wording::quoted;
use crate::model::{Address, Corner, Edge, FeatureKind, Half, Halves, Pos, Rotation, Side, Sides};

/// The words of a string or a list of strings, in capitals.
fn tokens(node: &Node, reader: &mut Reader) -> Option<Vec<String>> {
    let parts = List::<String, 100>::read(node, reader).filter(|parts| parts.is_whole)?;
    let text = parts.items.join(" ").to_uppercase();
    let words = text.split(|c: char| c.is_whitespace() || ",;/+|".contains(c));
    Some(words.filter(|word| !word.is_empty()).map(String::from).collect())
}

fn tokens_schema() -> Json {
    list_schema(&String::schema())
}

fn side_named(word: &str) -> Option<Side> {
    let is_named = |side: &Side| side.letter() == word || side.word().eq_ignore_ascii_case(word);
    Side::ALL.into_iter().find(is_named)
}

fn half_named(word: &str) -> Option<Half> {
    Half::all().find(|half| half.name() == word)
}

fn edge_named(word: &str) -> Option<Edge> {
    let is_named =
        |edge: &Edge| edge.word().eq_ignore_ascii_case(word) || word.chars().eq([edge.letter()]);
    Edge::ALL.into_iter().find(is_named).or((word == "WATER").then_some(Edge::River))
}

/// Reads each word whole, or else letter by letter: `north E` and `NE` are both two sides.
fn spelt<T>(words: &[String], named: fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    let mut found = Vec::new();
    for word in words.iter().flat_map(|word| word.split('-')).filter(|word| !word.is_empty()) {
        let letters = || word.chars().map(|letter| named(&letter.to_string())).collect();
        let read: Option<Vec<T>> = named(word).map(|whole| vec![whole]).or_else(letters);
        found.extend(read.ok_or_else(|| word.to_owned())?);
    }
    Ok(found)
}

/// A clause that names a letter of another alphabet, which may look just like the right one.
fn foreign_letter(word: &str) -> String {
    let letter = word.chars().find(|letter| letter.is_alphabetic() && !letter.is_ascii());
    letter.map_or_else(String::new, |letter| {
        format!(": `{letter}` (U+{:04X}) is not one of the Latin letters A to Z", u32::from(letter))
    })
}

impl FromToml for [Edge; 4] {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = "Give four letters for north, east, south and west, such as \"CRFR\": \
                    C is city, R road, F field and W water (a river).";
        let message = match spelt(&tokens(node, reader)?, edge_named).map(Self::try_from) {
            Ok(Ok(edges)) => return Some(edges),
            Ok(Err(edges)) => {
                format!("a tile has 4 edges, but this gives {}", edges.len())
            }
            Err(word) => format!(
                "{} holds something other than C, R, F and W{}",
                quoted(&word),
                foreign_letter(&word)
            ),
        };
        reader.refuse(Code::BadEdges, node, message, help)
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

/// Sides in order, which may repeat: a path.
impl FromToml for Vec<Side> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = "The sides are N, E, S and W. Write several as \"N E\".";
        match spelt(&tokens(node, reader)?, side_named) {
            Ok(sides) => Some(sides),
            Err(word) => {
                let message = format!("{} is not a side{}", quoted(&word), foreign_letter(&word));
                reader.refuse(Code::BadSide, node, message, help)
            }
        }
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

impl FromToml for Sides {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let written = Vec::<Side>::read(node, reader)?;
        let sides: Sides = written.iter().copied().collect();
        if sides.len() < written.len() {
            let help = "Name each of N, E, S and W at most once. Only fields have half-sides.";
            return reader.refuse(Code::BadSide, node, "this names a side twice", help);
        }
        Some(sides)
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

impl FromToml for Halves {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = format!(
            "Clockwise from the north-west corner, the half-sides are {}. N, E, S or W means both \
             halves of that side. Put spaces between them, and name each once.",
            Half::NAMES.join(" ")
        );
        let mut halves = Halves::default();
        for word in tokens(node, reader)? {
            let whole_side = || side_named(&word).map(|side| side.halves().to_vec());
            let Some(named) = half_named(&word).map(|half| vec![half]).or_else(whole_side) else {
                let message = format!(
                    "{} is not a side or a half-side{}",
                    quoted(&word),
                    foreign_letter(&word)
                );
                return reader.refuse(Code::BadSide, node, message, help);
            };
            if let Some(half) = named.iter().find(|&&half| halves.contains(half)) {
                return reader.refuse(
                    Code::BadSide,
                    node,
                    format!("this names {} twice", half.name()),
                    help,
                );
            }
            halves = named.into_iter().fold(halves, Halves::with);
        }
        Some(halves)
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

fn place_named(text: &str) -> Option<Address> {
    let text = text.trim().to_uppercase();
    let (kind, spot) = text.split_once([':', ' ']).unwrap_or((&text, ""));
    let spot = spot.trim_start_matches([':', ' ']);
    match (kind, spot) {
        ("CITY", _) => side_named(spot).map(|side| Address::Side(FeatureKind::City, side)),
        ("ROAD", _) => side_named(spot).map(|side| Address::Side(FeatureKind::Road, side)),
        ("RIVER", _) => side_named(spot).map(|side| Address::Side(FeatureKind::River, side)),
        ("FIELD", "INNER") => Some(Address::InnerField(0)),
        ("FIELD", _) => half_named(spot).map(Address::Field).or_else(|| {
            let number: u8 = spot.strip_prefix("INNER")?.parse().ok()?;
            number.checked_sub(1).map(Address::InnerField)
        }),
        ("CLOISTER", "") => Some(Address::Within(FeatureKind::Cloister)),
        ("CORNER", _) => Corner::ALL.into_iter().find(|c| c.name() == spot).map(Address::Corner),
        _ => None,
    }
}

impl FromToml for Address {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = values::string(node, reader)?;
        place_named(text).or_else(|| {
            let help = format!(
                "Write `city:N` or `road:E` with any side of it, `field:NNW` with any half-side \
                 of it ({}), `field:inner`, `cloister` or `corner:NE`.",
                Half::NAMES.join(" ")
            );
            let message = format!("{} is not a place on a tile", quoted(text));
            reader.refuse(Code::BadValue, node, message, help)
        })
    }

    fn schema() -> Json {
        let examples = ["city:N", "road:E", "field:NNW", "field:inner", "cloister", "corner:NE"];
        json!({ "type": "string", "examples": examples })
    }
}

/// Where a turn puts its figure.
#[derive(Clone, Copy, Debug)]
pub enum Footing {
    At(Address),
    /// The tile's only feature of this kind.
    Only(FeatureKind),
}

impl FromToml for Footing {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = values::string(node, reader)?.trim();
        let kinds = [FeatureKind::City, FeatureKind::Road, FeatureKind::Field];
        let kind = kinds.into_iter().find(|kind| kind.word().eq_ignore_ascii_case(text));
        kind.map(Self::Only).or_else(|| Address::read(node, reader).map(Self::At))
    }

    fn schema() -> Json {
        Address::schema()
    }
}

type Coordinate = Number<{ -limits::COORDINATE }, { limits::COORDINATE }>;

impl FromToml for Pos {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let Some([x, y]) = node.get_ref().as_array().map(|array| &array[..]) else {
            let message =
                format!("{} takes a square: two numbers in brackets", quoted(&reader.key));
            let help = "Write [x, y], such as [0, -1]. x grows east and y grows south.";
            return reader.refuse(Code::WrongType, node, message, help);
        };
        Some(Pos::new(Coordinate::read(x, reader)?.0, Coordinate::read(y, reader)?.0))
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": Coordinate::schema(), "minItems": 2, "maxItems": 2 })
    }
}

impl FromToml for Rotation {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let degrees = values::number(node, reader, -360, 360)?;
        Rotation::from_degrees(degrees.into()).or_else(|| {
            let message = format!("a tile cannot be turned by {degrees} degrees");
            reader.refuse(Code::BadValue, node, message, "Use 0, 90, 180 or 270, clockwise.")
        })
    }

    fn schema() -> Json {
        json!({ "type": "integer", "enum": [0, 90, 180, 270, 360, -90, -180, -270, -360] })
    }
}
