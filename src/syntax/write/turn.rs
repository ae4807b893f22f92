//! A turn of an example, as its author would write it.

use super::Keys;
use crate::model::{Address, Answer, Placement, Pos, TileSet, Turn};
use crate::syntax::spelling::{JOIN, REJOINS, STEPS};

fn at(keys: Keys, at: Pos) -> Keys {
    keys.list("at", [at.x, at.y].map(i64::from))
}

/// `keys`, followed by those that lay a tile.
pub fn placement_keys(keys: Keys, set: &TileSet, laid: Placement) -> Keys {
    let degrees = i64::from(laid.rotation.degrees());
    at(keys.with("tile", set.tile_name(laid.tile)), laid.at)
        .maybe("rot", (degrees > 0).then_some(degrees))
}

pub fn turn_keys(set: &TileSet, player: &str, turn: &Turn) -> Keys {
    let mut keys = placement_keys(Keys::new().with("player", player), set, turn.placement);
    let (mut choices, mut rejoins, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    let there = |keys: Keys, square, on: Option<Address>| {
        at(keys, square).maybe("on", on.map(|on| on.written(set)))
    };
    for &answer in &turn.answers {
        match answer {
            Answer::Figure(figure, on) => {
                keys = keys
                    .maybe("figure", (figure.0 > 0).then(|| &set[figure].id))
                    .with("on", on.written(set));
            }
            Answer::Put { figure, at, on } => {
                choices.push(there(Keys::new().with("put", &set[figure].id), at, on))
            }
            Answer::Home { figure: Some(figure), at, on } => {
                choices.push(there(Keys::new().with("home", &set[figure].id), at, on))
            }
            Answer::Home { figure: None, at: square, .. } => {
                keys = keys.with("remove", at(Keys::new(), square))
            }
            Answer::Spend(token) => choices.push(Keys::new().with("home", &set[token].id)),
            Answer::Pass(rule) => choices.push(Keys::new().with("pass", set.rule_name(rule))),
            Answer::Accept(rule) => choices.push(Keys::new().with("accept", set.rule_name(rule))),
            Answer::Roll(shows) => choices.push(Keys::new().with("roll", i64::from(shows))),
            Answer::Pick(square, on) => {
                keys = keys.with("bonus_field", there(Keys::new(), square, Some(on)))
            }
            Answer::Join(square, sides) if square == turn.placement.at => {
                keys = keys.with(JOIN, sides.to_string())
            }
            Answer::Join(square, sides) => {
                rejoins.push(at(Keys::new(), square).with("sides", sides.to_string()))
            }
            Answer::Step(side) => steps.push(side.letter()),
        }
    }
    keys.list(REJOINS, rejoins)
        .maybe(STEPS, (!steps.is_empty()).then(|| steps.join(" ")))
        .list("choices", choices)
}
