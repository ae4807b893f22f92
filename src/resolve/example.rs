//! The main set's examples: their names are looked up here, and `game` judges their moves.

use super::checker::{Checker, every};
use super::ids::{self, Ids};
use super::info::with_options;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::wording::{self, quoted};
use crate::game::address_on;
use crate::model::{
    Address, Answer, Example, FeatureKind, FigureId, Form, Map, Placement, Pos, Refused, Rotation,
    RuleId, Turn, Unplayed,
};
use crate::syntax::{
    Key, RawAddress, RawBoard, RawChoice, RawExample, RawTurn, RawUnplayed, Whereabouts, plain,
};

/// `base` defines it first.
const MEEPLE: FigureId = FigureId(0);

pub fn add(checker: &mut Checker) {
    let mut ids = Ids::of("example");
    for raw in checker.source(checker.set.main).raw.example.items() {
        if checker.has_given_up() {
            return;
        }
        checker.passed(ids.claim(&raw.id));
        let example = example(checker, raw).filter(|_| raw.is_sound);
        checker.set.examples.extend(example);
    }
}

fn example(checker: &mut Checker, raw: &RawExample) -> Option<Example> {
    let players = players(checker, raw)?;
    let start = every(raw.start.items().iter().map(|start| {
        Some((placement(checker, &start.tile, &start.at, &start.rot)?, start.span.clone()))
    }));
    let mut laid: Vec<Placement> = start.iter().flatten().map(|start| start.0).collect();
    let turns = every(raw.turns.items().iter().enumerate().map(|(number, raw)| {
        if raw.reason.get().is_some() {
            let help = "Put the move in `refused` if it is not allowed, or take `reason` out.";
            let message = "only a move that is refused has a `reason`";
            return checker.refuse(Code::BadValue, &raw.reason.span, message, help);
        }
        Some((turn(checker, raw, number, &players, &mut laid)?, raw.span.clone()))
    }));
    let next = turns.iter().flatten().last().map_or(0, |(turn, _)| turn.player + 1);
    let refused = refused(checker, raw.refused.items(), next, &players, &laid);
    let expected = every(raw.expect.entries().iter().map(|(name, points)| {
        Some((player(checker, &name.value, &name.span, &players)?, points.value.0))
    }));
    let board = optional(&raw.board, |board| map(checker, board));
    if raw.is_sound && raw.start.items().is_empty() && raw.turns.items().is_empty() {
        let help = "Add `start = [{ tile = \"...\", at = [0, 0] }]` and some `turns`.";
        return checker.refuse(Code::MissingKey, &raw.span, "this example has no tiles", help);
    }
    let of_turns = raw.turns.items().iter().zip(turns.iter().flatten()).enumerate();
    let sums = of_turns.flat_map(|(index, (raw, turn))| {
        raw.unplayed.items().iter().map(move |sum| (sum, Some((index, turn.0.player))))
    });
    let sums = sums.chain(raw.unplayed.items().iter().map(|sum| (sum, None)));
    let unplayed = every(sums.map(|(sum, turn)| unplayed(checker, sum, turn, &players)));
    let id = raw.id.get()?.clone();
    let mut expected = expected?;
    expected.sort_unstable();
    Some(Example {
        title: ids::name_or(&raw.title, &id),
        id,
        text: raw.text.text(),
        players,
        start: start?,
        turns: turns?,
        refused: refused?,
        unplayed: unplayed?,
        final_scoring: raw.final_scoring.or(false),
        options: with_options(checker.set.options, &raw.options),
        board: board?,
        expect: raw.expect.get().map(|_| (expected, raw.expect.span.clone())),
        span: raw.id.span.clone(),
    })
}

/// `Some(None)` when the key is absent, and `None` when it is wrong.
fn optional<T, U>(key: &Key<T>, resolve: impl FnOnce(&T) -> Option<U>) -> Option<Option<U>> {
    key.get().map_or(Some(None), |raw| resolve(raw).map(Some))
}

fn players(checker: &mut Checker, raw: &RawExample) -> Option<Vec<String>> {
    raw.players.is_whole().then_some(())?;
    let Some(list) = raw.players.get() else { return Some(vec!["red".into(), "blue".into()]) };
    let help = "Give each player a name of their own, such as [\"red\", \"blue\"].";
    let mut players: Vec<String> = Vec::new();
    for name in &list.items {
        if name.value.trim().is_empty() {
            return checker.refuse(Code::BadValue, &name.span, "this player has no name", help);
        } else if players.contains(&name.value) {
            let message = format!("{} is listed twice", quoted(&name.value));
            return checker.refuse(Code::BadValue, &name.span, message, help);
        }
        players.push(name.value.clone());
    }
    if players.is_empty() {
        return checker.refuse(
            Code::BadValue,
            &raw.players.span,
            "this example has no players",
            help,
        );
    }
    Some(players)
}

fn player(checker: &mut Checker, name: &str, span: &Span, players: &[String]) -> Option<usize> {
    players.iter().position(|player| player == name).or_else(|| {
        let message = format!("{} is not one of this example's `players`", quoted(name));
        let help = wording::remedy(name, players.iter().map(String::as_str));
        checker.refuse(Code::UnknownPlayer, span, message, help)
    })
}

fn map(checker: &mut Checker, raw: &RawBoard) -> Option<Map> {
    raw.is_sound.then_some(())?;
    let closes = raw.closes.or(false);
    let (code, message, help) = match (raw.min.get(), raw.max.get(), raw.map.get()) {
        (min, None, Some(rows)) => {
            let min = min.copied().unwrap_or_default();
            let max = min.plus(Pos::new(rows.0[0].len() as i32 - 1, rows.0.len() as i32 - 1));
            return Some(Map { min, max, squares: rows.0.concat(), closes });
        }
        (Some(&min), Some(&max), None) if min.x <= max.x && min.y <= max.y => {
            return Some(Map { min, max, squares: Vec::new(), closes });
        }
        (Some(_), Some(_), None) => (
            Code::BadValue,
            "this board has no squares",
            "`min` is the north-west square, so neither of its numbers is above `max`'s.",
        ),
        (_, Some(_), Some(_)) => {
            (Code::BadValue, "`map` says how large the board is", "Take `max` out.")
        }
        _ => (
            Code::MissingKey,
            "`board` needs `min` and `max`, or `map`",
            "Write `board = { min = [x, y], max = [x, y] }`.",
        ),
    };
    checker.refuse(code, &raw.span, message, help)
}

fn placement(
    checker: &mut Checker,
    tile: &Key<String>,
    at: &Key<Pos>,
    rot: &Key<Rotation>,
) -> Option<Placement> {
    let tile = checker.tile(tile.get()?, &tile.span)?;
    Some(Placement { tile, at: *at.get()?, rotation: rot.or(Rotation::default()) })
}

fn figure(checker: &mut Checker, key: &Key<String>) -> Option<FigureId> {
    checker.figure(checker.set.main, key.get()?, &key.span)
}

fn turn(
    checker: &mut Checker,
    raw: &RawTurn,
    number: usize,
    players: &[String],
    laid: &mut Vec<Placement>,
) -> Option<Turn> {
    let named = optional(&raw.player, |name| player(checker, name, &raw.player.span, players));
    let placement = placement(checker, &raw.tile, &raw.at, &raw.rot);
    let placed = placement.and_then(|laid| placed_figure(checker, raw, laid));
    let moved = optional(&raw.r#move, |to| {
        Some((figure(checker, &to.figure)?, address(checker, &to.to, placement)?))
    });
    let (player, placement) = (named?.unwrap_or(number % players.len()), placement?);
    let here = placement.at;
    laid.push(placement);

    let home = optional(&raw.remove, |remove| remove.at.get().copied())?;
    let mut answers = Vec::from_iter(home.map(|at| Answer::Home { figure: None, at, on: None }));
    answers.extend(moved?.map(|(figure, to)| Answer::Put { figure, at: here, on: Some(to) }));
    answers.extend(placed?.map(|(figure, on)| Answer::Figure(figure, on)));
    answers.extend(raw.ferry.get().map(|&sides| Answer::Join(here, sides)));
    for join in raw.ferry_moves.items() {
        answers.push(Answer::Join(*join.at.get()?, *join.sides.get()?));
    }
    answers.extend(raw.dragon.get().into_iter().flatten().map(|&side| Answer::Step(side)));
    answers.extend(optional(&raw.bonus_field, |field| {
        Some(Answer::Pick(*field.at.get()?, address(checker, &field.on, None)?))
    })?);
    answers.extend(every(raw.choices.items().iter().map(|raw| choice(checker, raw, laid)))?);
    Some(Turn { player, placement, answers })
}

/// `next` is whose turn it is, and `laid` holds the tiles on the table.
fn refused(
    checker: &mut Checker,
    raws: &[RawTurn],
    next: usize,
    players: &[String],
    laid: &[Placement],
) -> Option<Vec<Refused>> {
    let mut drawn = laid.to_vec();
    every(raws.iter().map(|raw| {
        let turn = turn(checker, raw, next, players, &mut laid.to_vec())?;
        let (tried, reason) = (turn.placement, raw.reason.text());
        let is_in_the_way = |(index, other): (usize, &Placement)| {
            other.at == tried.at && (index < laid.len() || *other != tried)
        };
        let (code, message, help) = if reason.trim().is_empty() && raw.is_sound {
            let help = "Add `reason`, such as `reason = \"A road cannot meet a field.\"`.";
            (Code::MissingKey, "this move does not say why it is refused".to_owned(), help)
        } else if raw.unplayed.get().is_some() {
            (Code::BadValue, "a move that is refused pays nothing".into(), "Take `unplayed` out.")
        } else if drawn.iter().enumerate().any(is_in_the_way) {
            let help = "Choose an empty square, or give this move an example of its own.";
            (Code::BadValue, format!("the picture already has a tile at {}", tried.at), help)
        } else {
            drawn.push(tried);
            return Some(Refused { turn, reason, span: raw.span.clone() });
        };
        checker.refuse(code, &raw.span, message, help)
    }))
}

/// `laid` holds the tiles on the table.
fn choice(checker: &mut Checker, raw: &RawChoice, laid: &[Placement]) -> Option<Answer> {
    raw.is_sound.then_some(())?;
    let at = raw.at.get().copied();
    let tile = laid.iter().copied().find(|placement| Some(placement.at) == at);
    let on = optional(&raw.on, |_| address(checker, &raw.on, tile))?;
    let (key, answer): (_, fn(RuleId) -> Answer) = match raw.accept.get() {
        Some(_) => (&raw.accept, Answer::Accept),
        None => (&raw.pass, Answer::Pass),
    };
    if let (Some(name), 1) = (key.get(), raw.given().len()) {
        let names: Vec<String> =
            (0..checker.set.rules.len()).map(|id| checker.set.rule_name(RuleId(id))).collect();
        let found = names.iter().position(|own| own == name).map(|id| answer(RuleId(id)));
        (found.is_some() || checker.rules_are_sound).then_some(())?;
        let help = wording::remedy(name, names.iter().map(String::as_str));
        return found.or_else(|| {
            checker.refuse(
                Code::BadValue,
                &key.span,
                format!("there is no rule {}", quoted(name)),
                help,
            )
        });
    }
    let at = at.filter(|_| key.get().is_none());
    match (raw.put.get(), raw.home.get(), raw.roll.get(), at) {
        (Some(_), None, None, Some(at)) => {
            Some(Answer::Put { figure: figure(checker, &raw.put)?, at, on })
        }
        (None, Some(_), None, Some(at)) => {
            Some(Answer::Home { figure: Some(figure(checker, &raw.home)?), at, on })
        }
        (None, Some(_), None, None) if raw.given().len() == 1 => {
            figure(checker, &raw.home).map(Answer::Spend)
        }
        (None, None, Some(shows), None) if raw.given().len() == 1 => Some(Answer::Roll(shows.0)),
        _ => {
            let help = "Write one of `{ put = \"mage\", at = [x, y], on = \"city:N\" }`, `{ home = \"meeple\", at = [x, y] }`, `{ roll = 2 }` and `{ accept = \"rule-id\" }`.";
            checker.refuse(Code::BadValue, &raw.span, "this choice does not name one outcome", help)
        }
    }
}

/// `turn` is the index of its turn, and whose that is.
fn unplayed(
    checker: &mut Checker,
    raw: &RawUnplayed,
    turn: Option<(usize, usize)>,
    players: &[String],
) -> Option<Unplayed> {
    let (name, rules) = (raw.rule.get()?, &checker.set.rules);
    let text_only = || (0..rules.len()).map(RuleId).filter(|rule| rules[rule.0].mechanic.is_none());
    let Some(rule) = text_only().rfind(|rule| rules[rule.0].id == *name) else {
        let remedy = wording::remedy(name, text_only().map(|rule| &*rules[rule.0].id));
        checker.rules_are_sound.then_some(())?;
        let help = format!("{remedy} The points of every other rule are worked out for you.");
        return checker.refuse(
            Code::BadValue,
            &raw.rule.span,
            format!("{} is not a rule that is text only", quoted(name)),
            help,
        );
    };
    let named = optional(&raw.player, |name| player(checker, name, &raw.player.span, players))?;
    let player = named.or(turn.map(|turn| turn.1)).or_else(|| {
        checker.refuse(
            Code::MissingKey,
            &raw.span,
            "this sum does not say who is paid",
            "Add `player`.",
        )
    })?;
    Some(Unplayed {
        turn: turn.map(|turn| turn.0),
        rule,
        player,
        points: raw.points.get()?.0,
        sum: raw.sum.or(String::new()),
    })
}

fn placed_figure(
    checker: &mut Checker,
    raw: &RawTurn,
    placement: Placement,
) -> Option<Option<(FigureId, Address)>> {
    let named = optional(&raw.figure, |_| figure(checker, &raw.figure))?;
    if named.is_some() && raw.on.get().is_none() && raw.is_sound {
        let help = "Add `on`, such as `on = \"city:N\"`, or remove `figure`.";
        return checker.refuse(
            Code::MissingKey,
            &raw.figure.span,
            "this turn does not say where its figure goes",
            help,
        );
    }
    let on = optional(&raw.on, |_| address(checker, &raw.on, Some(placement)))?;
    Some(on.map(|on| (named.unwrap_or(MEEPLE), on)))
}

/// A kind alone stands for the only such feature of the tile `laid`, where that is known.
fn address(
    checker: &mut Checker,
    key: &Key<RawAddress>,
    laid: Option<Placement>,
) -> Option<Address> {
    let RawAddress { kind, whereabouts } = key.get()?;
    let kind = match plain(kind) == "corner" {
        true => None,
        false => Some(checker.kind(kind, &key.span, Code::BadValue, &["corner"])?),
    };
    match (kind.map(|kind| (kind, kind.form())), *whereabouts, laid) {
        (None, Whereabouts::Corner(corner), _) => Some(Address::Corner(corner)),
        (Some((kind, Form::Area | Form::Line)), Whereabouts::Side(side), _) => {
            Some(Address::Side(kind, side))
        }
        (Some((kind, Form::Area | Form::Field)), Whereabouts::Half(half), _) => {
            Some(Address::Half(kind, half))
        }
        (Some((_, Form::Field)), Whereabouts::Inner(nth), _) => Some(Address::InnerField(nth)),
        (Some((kind, Form::Place)), Whereabouts::Only, _) => Some(Address::Within(kind)),
        (Some((kind, _)), Whereabouts::Only, Some(laid)) => {
            only_one(checker, laid, kind, &key.span)
        }
        _ => {
            let message = format!(
                "{} is not a place on a tile",
                quoted(key.span.text().trim_matches(['"', '\'']))
            );
            checker.refuse(Code::BadValue, &key.span, message, RawAddress::help())
        }
    }
}

fn only_one(
    checker: &mut Checker,
    laid: Placement,
    kind: FeatureKind,
    span: &Span,
) -> Option<Address> {
    let (set, tile) = (&checker.set, &checker.set[laid.tile]);
    let of_kind = (0..tile.features.len()).filter(|&index| tile.features[index].kind == kind);
    let found: Vec<Address> = of_kind.map(|index| address_on(tile, laid.rotation, index)).collect();
    let (has, help) = match found[..] {
        [only] => return Some(only),
        [] => ("no", "Name a feature that it has, or take `on` out of this turn.".into()),
        _ => {
            let names =
                wording::list(found.iter().map(|one| format!("`{}`", one.written(set))), "or");
            ("more than one", format!("Say which, as the tile lies: {names}."))
        }
    };
    let message = format!("the tile `{}` has {has} {}", tile.id, set.word(kind));
    checker.refuse(Code::BadValue, span, message, help)
}
