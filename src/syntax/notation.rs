//! The game's notation: edges, sides, half-sides, places and squares, in the forms people type.

use serde_json::{Value as Json, json};

use super::reader::{FromToml, Node, Reader};
use super::values::{self, List, Number, list_schema};
use crate::base::code::Code;
use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::{Corner, Edge, Half, Halves, Pos, Rotation, Side, Sides};

/// The words of a string or a list of strings, in capitals.
fn tokens(node: &Node, reader: &mut Reader) -> Option<Vec<String>> {
    let parts = List::<String, 100>::read(node, reader).filter(|parts| parts.is_whole)?;
    Some(words_in(&parts.items.join(" ")))
}

fn words_in(text: &str) -> Vec<String> {
    let text = text.to_uppercase();
    let words = text.split(|c: char| c.is_whitespace() || ",;/+|".contains(c));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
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

/// Reads each word whole, or else letter by letter: `north E` and `NE` are both two sides.
fn spelt<T>(words: &[String], named: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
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

/// A tile's `edges`, whose letters depend on the terrains of the game.
#[derive(Clone, Debug)]
pub struct EdgeWords(Vec<String>);

impl EdgeWords {
    /// `known` holds each kind that a side can show, with its id.
    pub fn edges(&self, known: &[(Edge, &str)]) -> Result<[Edge; 4], Fault> {
        let named = |word: &str| {
            let is_named = |(edge, id): &&(Edge, &str)| {
                id.to_uppercase() == word || word.chars().eq([edge.letter()])
            };
            known
                .iter()
                .find(is_named)
                .map(|&(edge, _)| edge)
                .or((word == "WATER").then_some(Edge::RIVER))
        };
        let declared = &known[Edge::BUILT_IN_EDGES.len()..];
        let others = declared.iter().map(|(edge, id)| format!(" {} is {id}.", edge.letter()));
        let mut help = "Give four letters for north, east, south and west, such as \"CRFR\": \
                        C is city, R road, F field and W water (a river)."
            .to_owned();
        help.extend(others);
        let message = match spelt(&self.0, named).map(<[Edge; 4]>::try_from) {
            Ok(Ok(edges)) => return Ok(edges),
            Ok(Err(edges)) => format!("a tile has 4 edges, but this gives {}", edges.len()),
            Err(word) => {
                help += " Any other letter needs a [[terrain]].";
                let letters = wording::list(known.iter().map(|(edge, _)| edge.letter()), "and");
                format!(
                    "{} holds something other than {letters}{}",
                    quoted(&word),
                    foreign_letter(&word)
                )
            }
        };
        Err(Fault::new(message, help))
    }
}

/// What `edges` would make of this text, in a game with no further terrain.
pub fn edges_in(text: &str) -> Option<[Edge; 4]> {
    EdgeWords(words_in(text))
        .edges(&Edge::BUILT_IN_EDGES.map(|edge| (edge, edge.built_in_word())))
        .ok()
}

impl FromToml for EdgeWords {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        tokens(node, reader).map(Self)
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

/// The sides of an area, of which it may have only a half.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    pub sides: Sides,
    pub shared: Halves,
}

impl FromToml for Outline {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !tokens(node, reader)?.iter().any(|word| is_no_list_of_sides(word)) {
            return Some(Self { sides: Sides::read(node, reader)?, shared: Halves::default() });
        }
        let halves = Halves::read(node, reader)?;
        let is_alone = |half: &Half| !halves.contains(Half::at(half.index() ^ 1));
        Some(Self {
            sides: halves.iter().map(Half::side).collect(),
            shared: halves.iter().filter(is_alone).collect(),
        })
    }

    fn schema() -> Json {
        tokens_schema()
    }
}

/// Every half-side's name has a letter twice, so none can be taken for three sides.
fn is_no_list_of_sides(word: &str) -> bool {
    half_named(word).is_some()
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
            let help =
                "Name each of N, E, S and W at most once. Roads and rivers have no half-sides.";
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

/// `city:N`, before the kind is looked up.
#[derive(Clone, Debug)]
pub struct RawAddress {
    pub kind: String,
    pub whereabouts: Whereabouts,
}

/// What follows the colon.
#[derive(Clone, Copy, Debug)]
pub enum Whereabouts {
    /// Nothing does: the tile has only one such feature.
    Only,
    Side(Side),
    Half(Half),
    Inner(u8),
    Corner(Corner),
}

impl Whereabouts {
    fn named(word: &str) -> Option<Self> {
        let inner = || match word.strip_prefix("INNER")? {
            "" => Some(0),
            number => number.parse::<u8>().ok()?.checked_sub(1),
        };
        let corner = || Corner::ALL.into_iter().find(|corner| corner.name() == word);
        (side_named(word).map(Self::Side))
            .or_else(|| half_named(word).map(Self::Half))
            .or_else(|| inner().map(Self::Inner))
            .or_else(|| corner().map(Self::Corner))
    }
}

impl RawAddress {
    pub fn help() -> String {
        format!(
            "Write `city:N` or `road:E` with any side of it, `field:NNW` with any half-side \
             of it ({}), `field:inner`, `cloister` or `corner:NE`.",
            Half::NAMES.join(" ")
        )
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let split = text.rsplit_once([':', ' ']).and_then(|(kind, rest)| {
            Some((kind.trim_end_matches([':', ' ']), Whereabouts::named(&rest.to_uppercase())?))
        });
        let bare = text.trim_end_matches([':', ' ']);
        let (kind, whereabouts) =
            split.or((!bare.contains(':')).then_some((bare, Whereabouts::Only)))?;
        Some(Self { kind: kind.into(), whereabouts })
    }
}

impl FromToml for RawAddress {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = values::string(node, reader)?;
        Self::parse(text).or_else(|| {
            let message = format!("{} is not a place on a tile", quoted(text));
            reader.refuse(Code::BadValue, node, message, Self::help())
        })
    }

    fn schema() -> Json {
        let examples = ["city:N", "road:E", "field:NNW", "field:inner", "cloister", "corner:NE"];
        json!({ "type": "string", "examples": examples })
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
