//! The keys that each mechanic takes.

use crate::model::{Mechanic, Param, Phase, Value, Worded};

/// What a `[[rule]]` that picks a mechanic may say.
pub struct Declaration {
    pub mechanic: Mechanic,
    pub summary: &'static str,
    /// Where its rules go in a rule book, unless they say otherwise.
    pub phase: Phase,
    pub parameters: &'static [Parameter],
}

impl Declaration {
    pub fn of(mechanic: Mechanic) -> &'static Self {
        &MECHANICS[mechanic as usize]
    }

    pub fn name(&self) -> &'static str {
        self.mechanic.word()
    }
}

pub struct Parameter {
    pub key: Param,
    pub summary: &'static str,
    pub kind: Kind,
    pub need: Need,
}

/// Which variant of [`Value`] a parameter holds.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Both ends included.
    Number {
        min: i32,
        max: i32,
    },
    Numbers {
        min: i32,
        max: i32,
    },
    Flag,
    Choice(&'static [&'static str]),
    Symbol,
    Symbols,
    Figure,
    Features,
}

pub enum Need {
    Required,
    Optional,
    Default(Value),
}

impl Parameter {
    const fn required(key: Param, kind: Kind, summary: &'static str) -> Self {
        Self { key, summary, kind, need: Need::Required }
    }

    const fn optional(key: Param, kind: Kind, summary: &'static str) -> Self {
        Self { key, summary, kind, need: Need::Optional }
    }

    const fn or(key: Param, kind: Kind, default: Value, summary: &'static str) -> Self {
        Self { key, summary, kind, need: Need::Default(default) }
    }
}

/// Points that may be a penalty.
const POINTS: Kind = Kind::Number { min: -1000, max: 1000 };
const RATE: Kind = Kind::Number { min: 0, max: 1000 };
const TILE: Parameter = Parameter::optional(Param::Tile, RATE, "Points a tile, when complete.");
const PENNANT: Parameter =
    Parameter::optional(Param::Pennant, RATE, "Points a pennant, when complete.");
const TILE_AT_END: Parameter =
    Parameter::optional(Param::TileAtEnd, RATE, "Points a tile, at the end of the game.");
const PENNANT_AT_END: Parameter =
    Parameter::optional(Param::PennantAtEnd, RATE, "Points a pennant, at the end of the game.");
const CITY: Parameter =
    Parameter::optional(Param::City, RATE, "Points for each complete city that a field borders.");
const BONUS: Kind = Kind::Numbers { min: -1000, max: 1000 };

/// In the order of [`Mechanic`].
pub static MECHANICS: [Declaration; Mechanic::ALL.len()] = [
    Declaration {
        mechanic: Mechanic::FeaturePoints,
        summary: "What a kind of feature ordinarily pays. The base game has one rule for each kind.",
        phase: Phase::Scoring,
        parameters: &[
            Parameter::required(
                Param::Features,
                Kind::Features,
                "The kinds of feature that it covers.",
            ),
            TILE,
            PENNANT,
            TILE_AT_END,
            PENNANT_AT_END,
            CITY,
        ],
    },
    Declaration {
        mechanic: Mechanic::ChangedRate,
        summary: "A feature pays at another rate. Several copies of the symbol count as one.",
        phase: Phase::Scoring,
        parameters: &[
            Parameter::optional(
                Param::Symbol,
                Kind::Symbol,
                "Only features that hold this symbol.",
            ),
            Parameter::optional(Param::Features, Kind::Features, "Only these kinds of feature."),
            Parameter::optional(
                Param::UpToTiles,
                Kind::Number { min: 1, max: 1000 },
                "Only features of at most this many tiles.",
            ),
            Parameter::optional(
                Param::Option,
                Kind::Choice(&["small_city", "farms"]),
                "Only in games in which this option is \"first-edition\".",
            ),
            TILE,
            PENNANT,
            TILE_AT_END,
            PENNANT_AT_END,
            CITY,
        ],
    },
    Declaration {
        mechanic: Mechanic::FarmsByCity,
        summary: "With the option `farms = \"first-edition\"`, each complete city pays once, to \
              whoever has the most farmers in all the fields that border it.",
        phase: Phase::FinalScoring,
        parameters: &[Parameter::required(Param::Points, RATE, "What a city pays.")],
    },
    Declaration {
        mechanic: Mechanic::SymbolPoints,
        summary: "Each copy of a symbol adds points to the feature that holds it.",
        phase: Phase::Scoring,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that pays."),
            Parameter::optional(Param::Features, Kind::Features, "Only these kinds of feature."),
            Parameter::optional(
                Param::Points,
                POINTS,
                "Points a symbol, when the feature is complete.",
            ),
            Parameter::optional(
                Param::PointsAtEnd,
                POINTS,
                "Points a symbol, at the end of the game.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::VarietyBonus,
        summary: "A feature pays a bonus for how many kinds of symbol it holds.",
        phase: Phase::Scoring,
        parameters: &[
            Parameter::required(Param::Symbols, Kind::Symbols, "The kinds that count."),
            Parameter::optional(Param::Features, Kind::Features, "Only these kinds of feature."),
            Parameter::optional(
                Param::Bonus,
                BONUS,
                "When complete: the points for 1 kind, 2 kinds, ...",
            ),
            Parameter::optional(Param::BonusAtEnd, BONUS, "Likewise, at the end of the game."),
        ],
    },
    Declaration {
        mechanic: Mechanic::RiverCourse,
        summary: "A river tile must continue the river. Bends on adjacent tiles may not turn the \
              same way, and arms may not join.",
        phase: Phase::PlacingTile,
        parameters: &[],
    },
    Declaration {
        mechanic: Mechanic::Removal,
        summary: "Whoever lays a tile with the symbol may send home one meeple from a feature that \
              the tile enlarges. An example says which with `remove`.",
        phase: Phase::PlacingTile,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that allows it."),
            Parameter::optional(
                Param::Features,
                Kind::Features,
                "Only from these kinds of feature.",
            ),
            Parameter::or(
                Param::Reach,
                Kind::Choice(&["feature", "tile"]),
                Value::Choice("feature"),
                "The feature that the symbol stands on, or every feature of its tile.",
            ),
            Parameter::or(
                Param::ThenPlace,
                Kind::Flag,
                Value::Flag(false),
                "Whether the player may still place a figure after a removal.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::MeetingBonus,
        summary: "When a city or road that holds one kind of symbol gains another kind, its owner \
              scores at once.",
        phase: Phase::PlacingTile,
        parameters: &[
            Parameter::required(Param::Symbols, Kind::Symbols, "The kinds that can meet."),
            Parameter::optional(Param::Features, Kind::Features, "Only cities, or only roads."),
            Parameter::required(Param::Points, POINTS, "Points for each kind after the first."),
        ],
    },
    Declaration {
        mechanic: Mechanic::PlacementPoints,
        summary: "Whoever lays a tile with the symbol scores at once.",
        phase: Phase::PlacingTile,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that pays."),
            Parameter::optional(Param::Points, POINTS, "Points for each copy of it on the tile."),
            Parameter::optional(
                Param::Neighbour,
                POINTS,
                "Points for each tile in the 8 squares around.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::Strength,
        summary: "A figure is placed like a meeple, and counts as several in a majority.",
        phase: Phase::PlacingFigure,
        parameters: &[
            Parameter::required(Param::Figure, Kind::Figure, "A player's figure."),
            Parameter::required(
                Param::Strength,
                Kind::Number { min: 1, max: 100 },
                "How many meeples it counts as.",
            ),
            Parameter::optional(Param::Features, Kind::Features, "It may stand only on these."),
        ],
    },
    Declaration {
        mechanic: Mechanic::AreaFigure,
        summary: "A figure scores for the block of squares around it, and goes home when that is \
              full. It and meeples ignore each other.",
        phase: Phase::PlacingFigure,
        parameters: &[
            Parameter::required(Param::Figure, Kind::Figure, "A player's figure."),
            Parameter::required(
                Param::Size,
                Kind::Number { min: 2, max: 9 },
                "The block's side. If even, the figure stands on a corner of open field where four \
             tiles meet; if odd, on a feature of the middle tile.",
            ),
            Parameter::optional(
                Param::Features,
                Kind::Features,
                "With an odd size: what it may stand on. Fields, unless you say otherwise.",
            ),
            Parameter::or(
                Param::Tile,
                RATE,
                Value::Number(1),
                "Points a tile, when the block is full.",
            ),
            Parameter::or(Param::TileAtEnd, RATE, Value::Number(1), "Points a tile, at the end."),
        ],
    },
    Declaration {
        mechanic: Mechanic::Visitor,
        summary: "Whoever extends a city of their own, without completing it, may move a neutral \
              figure there (`move` in an example). Moving it, or extending its city, takes a \
              token. When it leaves or its city is completed, the token's holder scores a field \
              beside that city (`bonus_field`).",
        phase: Phase::PlacingTile,
        parameters: &[
            Parameter::required(Param::Figure, Kind::Figure, "The neutral figure."),
            Parameter::required(Param::Token, Kind::Figure, "The neutral token."),
        ],
    },
    Declaration {
        mechanic: Mechanic::Crossing,
        summary: "On a tile with the symbol, a figure must join two of the roads that end there \
              (`ferry` in an example). Whoever extends a road may move the first one along it \
              (`ferry_moves`).",
        phase: Phase::PlacingFigure,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that marks a lake."),
            Parameter::required(
                Param::Figure,
                Kind::Figure,
                "The neutral figure; each lake gets one.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::Landing,
        summary: "A tile with the symbol takes a neutral figure, from wherever it is.",
        phase: Phase::PlacingTile,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that calls the figure."),
            Parameter::required(Param::Figure, Kind::Figure, "The neutral figure."),
            Parameter::or(
                Param::ThenPlace,
                Kind::Flag,
                Value::Flag(false),
                "Whether the player may still place a figure that turn.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::Roaming,
        summary: "A tile with the symbol moves a neutral figure from tile to tile, never back onto \
              its own track (`dragon` in an example). Meeples on the tiles that it enters go \
              home. A `landing` rule brings the figure onto the board.",
        phase: Phase::PlacingFigure,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that moves the figure."),
            Parameter::required(Param::Figure, Kind::Figure, "The neutral figure."),
            Parameter::required(
                Param::Steps,
                Kind::Number { min: 1, max: 20 },
                "How many tiles it moves, unless it meets a dead end.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::Shield,
        summary: "Meeples near the symbol are safe from roaming figures.",
        phase: Phase::OtherExpansions,
        parameters: &[
            Parameter::required(Param::Symbol, Kind::Symbol, "The symbol that protects."),
            Parameter::or(
                Param::Reach,
                Kind::Choice(&["tile", "feature"]),
                Value::Choice("tile"),
                "Meeples on the symbol's tile, or anywhere in the feature that holds it.",
            ),
        ],
    },
    Declaration {
        mechanic: Mechanic::Sentence,
        summary: "A rule in the rule language, with `when` and an effect such as `score`. It need not name this mechanic.",
        phase: Phase::Scoring,
        parameters: &[],
    },
    Declaration {
        mechanic: Mechanic::Reminder,
        summary: "Text that only explains how to set up, or what another rule does. Unlike a rule \
              with no mechanic, reports do not list it as not simulated.",
        phase: Phase::Preparation,
        parameters: &[],
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mechanic_finds_its_own_declaration() {
        assert!(Mechanic::ALL.iter().all(|&m| Declaration::of(m).mechanic == m));
    }
}
