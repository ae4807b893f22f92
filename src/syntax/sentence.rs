//! A rule in the rule language, as written. Doc comments on keys are the help that editors show.

use serde_json::{Value as Json, json};

use super::reader::{FromToml, Node, Reader, table};
use super::values::{self, At, List, Number, worded_values, words};
use crate::base::code::Code;
use crate::base::limits::{CONDITIONS, FACES, HAND};
use crate::model::{Moment, Pattern};

pub type Points = Number<-1000, 1000>;

table! {
    RawSentence, "a rule" {
        /// The moment at which it applies.
        optional when: Moment,
        /// What it is about, such as "road with inn". It applies once for each, which it calls "it".
        optional on: String,
        /// What must be so, such as "my builder in it" or "at least 3 pennant".
        optional r#if: List<At<String>, CONDITIONS>,
        /// What must not be so.
        optional unless: List<At<String>, CONDITIONS>,
        /// Who it is for: "owner", "player", "each", "others", "each with ...", "most ..." or "fewest ...".
        optional to: String,
        /// True when the player may decline its first decision, and so the whole rule.
        optional may: bool,
        /// Rolls a [[die]], draws from a [[bag]], or with "die" rolls an ordinary one.
        optional roll: String,
        /// Tokens that the player must give up, such as "2 gold".
        optional spend: String,
        /// Puts a figure, or tokens such as "2 gold", on the board. One of which there is only one is moved.
        optional put: String,
        /// Moves a figure that is on the board.
        optional r#move: String,
        /// Where `put` or `move` takes it. By default, onto "it".
        optional onto: String,
        /// "home": with nowhere to go, one of those figures leaves the board.
        optional otherwise: Otherwise,
        /// Sends home one such figure, or with "all" every one.
        optional home: String,
        /// Points, or a list of the points for one, for two and so on.
        optional score: List<Points, 100>,
        /// What a feature pays for each thing of `per`, in place of its ordinary rate.
        optional rate: Number<0, 1000>,
        /// Multiplies all that a feature pays: a whole number, or 0.5.
        optional multiply: Multiplier,
        /// Which way a half is rounded. "up" by default.
        optional round: Rounding,
        /// Tokens that the player takes, such as "gold" or "2 gold".
        optional give: String,
        /// What a follower counts for in a majority.
        optional strength: Number<0, 100>,
        /// What `score`, `rate`, `give`, `strength` or else `put` counts, such as "well" or "kind of wine or grain".
        optional per: String,
        /// The most that `score`, `give` or `strength` comes to.
        optional at_most: Number<1, 1000>,
        /// Of the players tied for a feature, those with the most of these take it.
        optional break_tie: String,
        /// Figures that no roaming figure, and no other player, can send home.
        optional protect: String,
        /// "tile", or the figures that may not be placed.
        optional forbid: String,
        /// Another turn: "once", or "always" if that turn can earn another.
        optional again: Again,
        /// How many drawn tiles each player holds and chooses among.
        optional hand: Number<2, HAND>,
        /// Tiles that each player has from the start, to lay in place of drawing.
        optional hold: List<At<String>, 20>,
    }
}

table! {
    RawDie, "a die" {
        /// The name by which rules refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// The number on each face, such as [1, 1, 2, 2, 3, 3].
        required faces: List<Number<0, 100>, FACES>,
    }
}

table! {
    RawBag, "a bag" {
        /// The name by which rules refer to it.
        required id: String,
        /// Its name on cards. By default it is made from the id.
        optional name: String,
        /// The number on each thing in it. What is drawn stays out until the bag is empty.
        required holds: List<Number<0, 100>, FACES>,
    }
}

table! {
    RawArea, "an area" {
        /// The name by which rules refer to it.
        required id: String,
        /// Rows such as ["x.x", ".o.", "x.x"]: x counts, a dot does not, and o is the tile itself.
        required squares: Pattern,
    }
}

worded_values!(Moment);

#[derive(Clone, Copy, Debug)]
pub struct Otherwise;

words!(Otherwise {
    "home" => Otherwise,
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounding {
    Up,
    Down,
}

words!(Rounding {
    "up" => Rounding::Up,
    "down" => Rounding::Down,
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Again {
    Once,
    Always,
}

words!(Again {
    "once" => Again::Once,
    "always" => Again::Always,
});

/// In halves.
#[derive(Clone, Copy, Debug)]
pub struct Multiplier(pub i32);

impl FromToml for Multiplier {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let value = node.get_ref();
        let float = value.as_float().and_then(|float| float.as_str().parse::<f64>().ok());
        match (float, value.as_str().map(values::plain).as_deref()) {
            (Some(float), _) if (0.0..=100.0).contains(&float) && (float * 2.0).fract() == 0.0 => {
                Some(Self((float * 2.0) as i32))
            }
            (_, Some("half" | "1/2" | "½")) => Some(Self(1)),
            (None, None) => values::number(node, reader, 0, 100).map(|whole| Self(2 * whole)),
            _ => {
                let help = "Write a whole number, or 0.5 to halve, without quotes.";
                reader.refuse(Code::BadValue, node, "points cannot be multiplied by this", help)
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": "number", "minimum": 0, "maximum": 100, "multipleOf": 0.5 })
    }
}
