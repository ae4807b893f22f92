//! Phrases of the rule language that a set could use. Many make no sense in a given rule, and
//! `rules` leaves those out by trying them.

use serde_json::{Value, json};

use super::forms::Offer;
use crate::model::{FeatureKind, Figure, Moment, Symbol, TileSet, Worded};

/// The keys that say what a rule does, each with its words on the page.
pub const EFFECTS: [(&str, &str); 15] = [
    ("roll", "Roll"),
    ("spend", "Give up"),
    ("put", "Put"),
    ("move", "Move"),
    ("home", "Send home"),
    ("score", "Score points"),
    ("rate", "Pay at a rate of"),
    ("multiply", "Multiply its points by"),
    ("give", "Take"),
    ("forbid", "Forbid"),
    ("again", "Take another turn"),
    ("strength", "Counts as so many followers"),
    ("break_tie", "Ties go to the most"),
    ("protect", "Protect"),
    ("hand", "Tiles in each hand"),
];
/// These mean something only beside an effect.
pub const DETAILS: [&str; 6] = ["per", "at_most", "onto", "otherwise", "round", "hold"];

pub struct Menus<'a>(pub &'a TileSet);

fn each<A: AsRef<str>>(items: &[A], patterns: &[&str]) -> Vec<String> {
    let fill =
        |item: &A| patterns.iter().map(|own| own.replace('_', item.as_ref())).collect::<Vec<_>>();
    items.iter().flat_map(fill).collect()
}

fn words(fixed: &[&str]) -> Vec<String> {
    fixed.iter().map(|&word| word.into()).collect()
}

impl Menus<'_> {
    fn kinds(&self) -> Vec<&str> {
        let is_seen = |&kind: &FeatureKind| {
            let mut tiles = self.0.tiles.iter().filter(|tile| tile.count > 0);
            self.0[kind].declared.is_some()
                || tiles.any(|tile| tile.features.iter().any(|f| f.kind == kind))
        };
        self.0.feature_kinds().filter(is_seen).map(|kind| self.0.word(kind)).collect()
    }

    /// The set's own come first.
    fn all_symbols(&self) -> Vec<&Symbol> {
        let mut symbols: Vec<_> =
            self.0.symbols.iter().filter(|own| self.0[own.set].in_play).collect();
        symbols.sort_by_key(|symbol| symbol.set != self.0.main);
        symbols.truncate(12);
        symbols
    }

    fn symbols(&self) -> Vec<&str> {
        self.all_symbols().into_iter().map(|symbol| &*symbol.id).collect()
    }

    fn figures(&self, wanted: impl Fn(&Figure) -> bool) -> Vec<&str> {
        self.0.figures.iter().rev().filter(|own| wanted(own)).map(|own| &*own.id).take(12).collect()
    }

    fn tokens(&self) -> Vec<&str> {
        self.figures(|figure| figure.token && figure.neutral)
    }

    /// The kinds of feature that a symbol stands on in this game, or else may stand on.
    fn grounds(&self, symbol: &Symbol) -> Vec<&str> {
        let features = self.0.tiles.iter().flat_map(|tile| &tile.features);
        let under = features
            .filter(|feature| feature.symbols.iter().any(|&own| self.0[own].id == symbol.id));
        let mut kinds: Vec<FeatureKind> = under.map(|feature| feature.kind).collect();
        if kinds.is_empty() {
            kinds = symbol.on_features.clone();
        }
        kinds.sort();
        kinds.dedup();
        kinds
            .into_iter()
            .map(|kind| self.0.word(kind))
            .filter(|kind| self.kinds().contains(kind))
            .collect()
    }

    /// What the key of this name could say.
    pub fn phrases(&self, key: &str) -> Vec<String> {
        let (kinds, symbols, tokens) = (self.kinds(), self.symbols(), self.tokens());
        let figures = self.figures(|figure| !figure.token);
        let with_symbols = || {
            let with = |symbol: &&Symbol| {
                each(
                    &self.grounds(symbol),
                    &[&format!("_ with {}", symbol.id), &format!("_ without {}", symbol.id)],
                )
            };
            self.all_symbols().iter().flat_map(with).collect::<Vec<_>>()
        };
        match key {
            "on" => vec![
                each(&symbols, &["_"]),
                each(&kinds, &["_"]),
                with_symbols(),
                words(&["feature", "tile", "pennant", "city with pennant", "follower"]),
                each(&figures, &["_"]),
                each(&kinds, &["my _"]),
            ],
            "if" | "unless" => vec![
                each(&symbols, &["_", "at least 2 _", "_ in 3x3"]),
                words(&["pennant", "my follower", "other follower", "most follower", "record"]),
                each(&["3", "4", "5", "6", "8"], &["at least _ tile"]),
                each(&["2", "3"], &["at most _ tile"]),
                each(&figures, &["my _", "_"]),
                each(&tokens, &["my _"]),
                each(&["2", "3", "4", "5", "6"], &["roll is at least _"]),
            ],
            "to" => vec![
                words(&[
                    "owner",
                    "player",
                    "each",
                    "others",
                    "most follower in 3x3",
                    "fewest point",
                ]),
                each(&tokens, &["most _", "each with my _"]),
            ],
            "per" => vec![
                each(&symbols, &["_", "_ in 3x3", "_ anywhere"]),
                words(&[
                    "tile",
                    "pennant",
                    "tile or pennant",
                    "city",
                    "2 tile",
                    "3 tile",
                    "roll",
                    "my follower",
                ]),
                each(&["around", "sides", "row", "cross"], &["tile in _"]),
                each(&kinds, &["_ in 3x3"]),
                words(&["follower in 3x3", "pennant in 3x3"]),
                each(&tokens, &["my _"]),
            ],
            "roll" => vec![words(&["die"]), self.0.dice.iter().map(|die| die.id.clone()).collect()],
            "spend" | "give" => vec![each(&tokens, &["_", "2 _", "3 _"])],
            "put" => vec![each(&figures, &["_"]), each(&tokens, &["_"])],
            "move" | "home" | "protect" | "break_tie" => vec![
                each(
                    &["my follower", "other follower", "follower"],
                    &["_ anywhere", "_", "_ in 3x3"],
                ),
                words(&["all follower", "all other follower"]),
                each(&symbols, &["follower at _"]),
                each(&figures, &["_ anywhere", "follower at _"]),
            ],
            "onto" => vec![
                each(
                    &kinds,
                    &[
                        "_",
                        "_ with my follower",
                        "unfinished _ anywhere",
                        "free unfinished _ anywhere",
                    ],
                ),
                words(&["tile", "tile anywhere", "free unfinished feature anywhere"]),
            ],
            "forbid" => vec![words(&["tile", "figure"]), each(&figures, &["_"])],
            "again" => vec![words(&["once", "always"])],
            _ => Vec::new(),
        }
        .concat()
    }

    pub fn moments() -> Vec<Offer> {
        let label = |moment| match moment {
            Moment::SetUp => "Before the first turn",
            Moment::TurnStart => "At the start of a turn",
            Moment::Laid => "When a tile is laid",
            Moment::Extended => "When a tile adds to something",
            Moment::Figure => "In place of placing a meeple",
            Moment::AfterFigure => "After placing a meeple",
            Moment::Completed => "When something is completed",
            Moment::Unfinished => "At the end, for what is unfinished",
            Moment::Scored => "Whenever something is scored",
            Moment::TurnEnd => "At the end of a turn",
            Moment::GameEnd => "After final scoring",
        };
        let moments =
            Moment::ALL.iter().map(|&own| Offer::new(label(own), json!({ "when": own.word() })));
        moments.chain([Offer::new("Always", json!({ "when": null }))]).collect()
    }

    /// For each effect, the ways to begin it, of which a menu shows the first that makes sense.
    pub fn beginnings(&self, key: &str) -> Vec<Value> {
        match key {
            "score" | "multiply" | "strength" => vec![json!({ key: 2 })],
            "hand" => vec![json!({ key: 3 })],
            "rate" => ["tile", "city"].map(|per| json!({ key: 3, "per": per })).into(),
            _ => self.phrases(key).iter().take(2).map(|phrase| json!({ key: phrase })).collect(),
        }
    }

    /// Whole rules to start from, each with the id of what it is about.
    pub fn ideas(&self) -> Vec<(String, Value)> {
        let mut ideas = Vec::new();
        for symbol in self.all_symbols().into_iter().take(6) {
            let id = &symbol.id;
            let on_ground = self.grounds(symbol).into_iter().take(2).flat_map(|kind| {
                let (when, with) = (
                    if kind == "field" { "unfinished" } else { "completed" },
                    format!("{kind} with {id}"),
                );
                [
                    json!({ "when": when, "on": kind, "score": 2, "per": id }),
                    json!({ "when": when, "on": with, "multiply": 2 }),
                ]
            });
            let when_laid = [
                json!({ "when": "laid", "on": id, "score": 1, "per": "tile in around" }),
                json!({ "when": "laid", "on": id, "again": "once" }),
                json!({ "when": "laid", "on": id, "may": true, "home": "my follower anywhere" }),
                json!({ "when": "laid", "on": id, "roll": "die", "score": 1, "per": "roll" }),
            ];
            ideas.extend(on_ground.chain(when_laid).map(|keys| (id.clone(), keys)));
        }
        for id in self.figures(|figure| figure.set == self.0.main) {
            let all = [
                json!({ "on": id, "strength": 2 }),
                json!({ "when": "completed", "on": format!("feature with {id}"), "multiply": 2 }),
                json!({ "when": "after-figure", "may": true, "put": id, "onto": "unfinished road or city" }),
            ];
            let for_tokens = [
                json!({ "when": "completed", "on": "city", "to": "player", "give": id }),
                json!({ "when": "game-end", "to": format!("most {id}"), "score": 10 }),
                json!({ "when": "game-end", "score": 2, "per": format!("my {id}") }),
            ];
            let all = if self.tokens().contains(&id) { for_tokens } else { all };
            ideas.extend(all.map(|keys| (id.to_owned(), keys)));
        }
        for kind in self.kinds().into_iter().rev() {
            let keys =
                json!({ "when": "completed", "on": kind, "if": "at least 5 tile", "score": 5 });
            ideas.extend((!["cloister", "field"].contains(&kind)).then(|| (kind.to_owned(), keys)));
        }
        ideas
    }
}
