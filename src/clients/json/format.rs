//! The shape of `tileset.json`. The comments on these types become its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

/// A set of tiles for a Carcassonne client, exported by bastide. Later releases may add keys.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "bastide tile set export")]
pub struct Document {
    /// Where this schema is.
    #[serde(rename = "$schema")]
    pub schema: &'static str,
    /// The version of this format.
    #[schemars(extend("const" = 1))]
    pub format: u32,
    pub set: Set,
    pub tiles: Vec<Tile>,
    /// The kinds of feature that sets declare and that reach a side. Left out when there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrains: Vec<Terrain>,
    /// Those that touch no side, like a cloister. Left out when there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    pub backs: Backs,
    /// The picture of a pennant.
    pub pennant: Pictures,
    pub symbols: Vec<Symbol>,
    pub figures: Vec<Figure>,
    /// The rules in force, the base game's among them.
    pub rules: Vec<Rule>,
    /// What each mechanic that the rules use does, by its name.
    pub mechanics: BTreeMap<&'static str, Mechanic>,
}

#[derive(Serialize, JsonSchema)]
pub struct Set {
    pub id: String,
    pub name: String,
    /// The author's number for this release, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    pub authors: Vec<String>,
    /// Markdown.
    pub summary: String,
    /// Markdown.
    pub credits: String,
    /// Terms of use.
    pub notice: String,
    /// A BCP 47 tag.
    pub language: String,
    /// The ids of the other sets that are in a game with this one.
    pub requires: Vec<String>,
}

/// One picture in two formats. The paths start from this file's folder and are not URL-encoded.
#[derive(Serialize, JsonSchema)]
pub struct Pictures {
    pub png: String,
    pub svg: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Backs {
    pub ordinary: Pictures,
    /// For the tile that begins the game.
    pub start: Pictures,
}

/// A kind of tile, as it lies unturned.
#[derive(Serialize, JsonSchema)]
pub struct Tile {
    /// `gate`, or `base/cloister` for a tile of another set.
    pub id: String,
    /// Copies in the game.
    pub count: u32,
    /// North, east, south, west: C city, R road, F field, W river, or a terrain's letter.
    #[schemars(regex(pattern = "^[A-Z]{4}$"))]
    pub edges: String,
    /// When it is played. Of a `start` tile one copy begins the game, and the others are shuffled.
    #[schemars(extend("enum" = ["start", "second", "early", "early-last", "shuffled"]))]
    pub stage: &'static str,
    /// Square, without bleed, with pennants and symbols drawn in.
    pub pictures: Pictures,
    /// The ids of the symbols that stand on the tile as a whole.
    pub symbols: Vec<String>,
    /// Those of its symbols that point somewhere. Left out when none does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pointers: Vec<Pointer>,
    pub features: Vec<Feature>,
}

#[derive(Serialize, JsonSchema)]
pub struct Pointer {
    pub symbol: String,
    /// The index of the feature that it stands on, or null for the tile as a whole.
    pub feature: Option<usize>,
    /// On the unturned tile.
    #[schemars(extend("enum" = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]))]
    pub direction: &'static str,
}

/// x and y, from 0 to 1 across the tile. The origin is the north-west corner.
pub type Point = [f64; 2];

/// One connected part of a tile.
#[derive(Serialize, JsonSchema)]
pub struct Feature {
    /// `city`, `road`, `river`, `field`, `cloister`, or the id of a terrain or a place.
    pub kind: String,
    /// The sides that it reaches. A field lists half-sides, clockwise from the north-west corner.
    /// An area that shares a side with another lists its half of that one.
    #[schemars(inner(regex(pattern = "^([NESW]|NNW|NNE|ENE|ESE|SSE|SSW|WSW|WNW)$")))]
    pub sides: Vec<&'static str>,
    /// Fields only: the cities that it borders, as indexes into the tile's features.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cities: Option<Vec<usize>>,
    pub pennants: u8,
    /// The ids of the symbols that stand on it.
    pub symbols: Vec<String>,
    /// Closed rings. A point is inside when an odd number of them surround it.
    pub outline: Vec<Vec<Point>>,
    /// Where a meeple stands, inside the outline.
    pub anchor: Point,
}

#[derive(Serialize, JsonSchema)]
pub struct Terrain {
    pub id: String,
    /// The id of the set that declares it.
    pub set: String,
    pub name: String,
    /// In a tile's `edges`.
    pub letter: char,
    /// An area joins and completes like a city, and a line like a road.
    #[schemars(extend("enum" = ["area", "line"]))]
    pub form: &'static str,
    /// The other kinds of feature that its sides may lie against.
    pub meets: Vec<String>,
    /// Whether it and a feature of another kind both end where they meet, or become one.
    #[schemars(extend("enum" = ["closes", "joins"]))]
    pub meeting: &'static str,
    /// Whether a figure may stand on it.
    pub claimable: bool,
    /// Markdown.
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Place {
    pub id: String,
    /// The id of the set that declares it.
    pub set: String,
    pub name: String,
    /// The other squares that complete it, as steps east and south from the unturned tile. Null if
    /// nothing does.
    pub area: Option<Vec<[i32; 2]>>,
    /// Whether a figure may stand on it.
    pub claimable: bool,
    /// Markdown.
    pub text: String,
    pub pictures: Pictures,
}

#[derive(Serialize, JsonSchema)]
pub struct Symbol {
    pub id: String,
    /// The id of the set that defines it.
    pub set: String,
    pub name: String,
    /// The kinds of feature that it may stand on, and `tile` for the tile as a whole.
    pub on: Vec<String>,
    /// Its width, where a tile is 1.
    pub size: f64,
    /// Markdown.
    pub text: String,
    pub pictures: Pictures,
}

#[derive(Serialize, JsonSchema)]
pub struct Figure {
    pub id: String,
    /// The id of the set that defines it.
    pub set: String,
    pub name: String,
    /// How many each player has, or how many there are if it is neutral.
    pub count: u32,
    /// Whether it belongs to no player.
    pub neutral: bool,
    /// Whether it lies flat.
    pub token: bool,
    /// Its height, where a tile is 1.
    pub size: f64,
    /// Markdown.
    pub text: String,
    /// By the player's colour, or under `neutral` alone.
    pub pictures: BTreeMap<&'static str, Pictures>,
}

#[derive(Serialize, JsonSchema)]
pub struct Rule {
    /// Distinct within its set.
    pub id: String,
    /// The id of the set that defines it.
    pub set: String,
    pub title: String,
    /// A key of `mechanics`, or null for a rule that is text only.
    pub mechanic: Option<&'static str>,
    /// The mechanic's parameters, defaults included. Symbols and figures are given by id.
    pub parameters: BTreeMap<&'static str, Parameter>,
    #[schemars(extend("enum" = [
        "preparation", "placing-tile", "placing-figure", "scoring", "final-scoring", "variants",
        "other-expansions"
    ]))]
    pub phase: &'static str,
    /// Markdown. `:id:` stands for the picture of a symbol, a figure or the pennant.
    pub text: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Parameter {
    Flag(bool),
    Number(i32),
    Name(String),
    Numbers(Vec<i32>),
    Names(Vec<String>),
}

#[derive(Serialize, JsonSchema)]
pub struct Mechanic {
    pub summary: &'static str,
    /// What each parameter means.
    pub parameters: BTreeMap<&'static str, &'static str>,
}
