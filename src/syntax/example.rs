//! A scoring example, as written. Doc comments on keys are the help that editors show.

use super::format::RawOptions;
use super::notation::RawAddress;
use super::reader::table;
use super::terrain::MapRows;
use super::values::{At, List, Map, Number, Prose};
use crate::base::limits::{PLAYERS, TURNS};
use crate::model::{Pos, Rotation, Side, Sides};

table! {
    RawExample, "an example" {
        /// A short name, which becomes the name of its picture files.
        required id: String,
        /// Its heading. By default it is made from the id.
        optional title: String,
        /// Markdown that goes with the picture.
        optional text: Prose,
        /// The players, in order of play. ["red", "blue"] by default.
        optional players: List<At<String>, PLAYERS>,
        /// The tiles that lie on the table at first.
        optional start: List<RawStart, TURNS>,
        /// The turns, in order.
        optional turns: List<RawTurn, TURNS>,
        /// Moves that are not allowed, each with a `reason`. Each is tried by itself after the last turn, and drawn with a cross.
        optional refused: List<RawTurn, 6>,
        /// Whether the game ends after the last turn, with final scoring.
        optional final_scoring: bool,
        /// Points that you have worked out for a rule that is text only, paid at the end.
        optional unplayed: List<RawUnplayed, 20>,
        /// The scores that you expect, as player = points. A difference is an error.
        optional expect: Map<Number<-1_000_000_000, 1_000_000_000>>,
        /// Which edition's scoring applies, if not the set's.
        optional options: RawOptions,
        /// A bounded map.
        optional board: RawBoard,
    }
}

table! {
    RawBoard, "`board`" {
        /// The north-west square of the map. With `map`, [0, 0] by default.
        optional min: Pos,
        /// The south-east square of the map, unless `map` draws it.
        optional max: Pos,
        /// Rows such as [".xx", "xCx"]: x is a square for a tile, C a printed city and a dot is off the map.
        optional map: MapRows,
        /// True when the border and the printed cities close the features that reach them.
        optional closes: bool,
    }
}

table! {
    RawStart, "a start tile" {
        /// A tile's id, or "set/tile" for one of another set.
        required tile: String,
        /// The square, as [x, y]. x grows east and y grows south.
        required at: Pos,
        /// How far it is turned clockwise, in degrees. 0 by default.
        optional rot: Rotation,
    }
}

table! {
    RawTurn, "a turn" {
        /// Whose turn it is. By default the players take turns in order.
        optional player: String,
        /// A tile's id, or "set/tile" for one of another set.
        required tile: String,
        /// The square, as [x, y]. x grows east and y grows south.
        required at: Pos,
        /// How far it is turned clockwise, in degrees. 0 by default.
        optional rot: Rotation,
        /// Where a figure is placed on the new tile, with sides as they lie on the board.
        optional on: RawAddress,
        /// Which figure is placed. "meeple" by default.
        optional figure: String,
        /// The meeple that a symbol on the new tile sends home.
        optional remove: RawRemove,
        /// Moves a neutral figure to a feature of the new tile.
        optional r#move: RawMove,
        /// The field that a token's holder chooses. By default, the best.
        optional bonus_field: RawBonusField,
        /// The two roads that the new lake's ferry joins, such as "N S".
        optional ferry: Sides,
        /// Ferries that are moved.
        optional ferry_moves: List<RawFerryMove, 16>,
        /// The path of a roaming figure, such as "N E E S W W".
        optional dragon: Vec<Side>,
        /// Every other decision, named by its outcome, in the order in which they happen.
        optional choices: List<RawChoice, 100>,
        /// Points that you have worked out for a rule that is text only.
        optional unplayed: List<RawUnplayed, 20>,
        /// For a move in `refused`: why it is not allowed, in Markdown.
        optional reason: Prose,
    }
}

table! {
    RawChoice, "a choice" {
        /// The figure or token that is put or moved there.
        optional put: String,
        /// The figure that goes back to its supply. Without `at`, a token that is spent.
        optional home: String,
        /// What a die showed, or a bag gave.
        optional roll: Number<0, 100>,
        /// A rule whose decision is declined, where it would otherwise take a later rule's choice.
        optional pass: String,
        /// An optional rule that is taken up, where there is nothing else to decide.
        optional accept: String,
        /// The square.
        optional at: Pos,
        /// Where on that tile, such as "city:N". Left out for the tile as a whole.
        optional on: RawAddress,
    }
}

table! {
    RawUnplayed, "an unplayed sum" {
        /// The id of a rule that is text only.
        required rule: String,
        /// Who is paid. By default, the player whose turn it is.
        optional player: String,
        /// How many points.
        required points: Number<-1000, 1000>,
        /// How you reached them, such as "2 ships × 3".
        optional sum: String,
    }
}

table! { RawRemove, "`remove`" {
        /// The square that the meeple stands on.
        required at: Pos,
    }
}

table! {
    RawMove, "`move`" {
        /// The neutral figure.
        required figure: String,
        /// Where it goes on the new tile, such as "city:W".
        required to: RawAddress,
    }
}

table! {
    RawBonusField, "`bonus_field`" {
        /// A square that the field lies on.
        required at: Pos,
        /// The field on that tile, such as "field:NNW".
        required on: RawAddress,
    }
}

table! {
    RawFerryMove, "a ferry move" {
        /// The square of the lake.
        required at: Pos,
        /// The two roads that the ferry joins afterwards.
        required sides: Sides,
    }
}

/// The keys of a turn that spell one kind of answer, for remedies and for writing examples.
pub mod spelling {
    /// A join on the new tile.
    pub const JOIN: &str = "ferry";
    /// Joins on other tiles.
    pub const REJOINS: &str = "ferry_moves";
    pub const STEPS: &str = "dragon";
}
