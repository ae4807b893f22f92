//! Plays the same games with one number of a rule set to each of several values.

use std::str::FromStr;

use serde::Serialize;

use super::comparisons::{Cell, Comparison, Row, bold, wrap};
use super::report::{Run, rule_named};
use super::{Settings, findings};
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::base::wording::{self, quoted};
use crate::model::{Effect, Factor, Param, Rule, Size, TileSet, Value, Worded};
use crate::syntax::mechanics::{Declaration, Kind};

const MOST_VALUES: usize = 12;
/// As many as fit across a terminal.
const VALUES_A_TABLE: usize = 3;

/// `wells.score=1..4`, or `wells.score=1,2,5`.
#[derive(Clone, Debug)]
pub struct Variation {
    rule: String,
    key: String,
    values: Vec<i32>,
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let read = || {
            let (name, values) = text.rsplit_once('=')?;
            let (rule, key) = name.rsplit_once('.')?;
            let number = |text: &str| text.trim().parse::<i32>().ok();
            let values: Vec<i32> = match values.split_once("..") {
                Some((low, high)) => (number(low)?..=number(high)?).take(MOST_VALUES + 1).collect(),
                None => values.split(',').map(number).collect::<Option<_>>()?,
            };
            let (rule, key) = (rule.trim().into(), key.trim().into());
            (1..=MOST_VALUES).contains(&values.len()).then_some(Self { rule, key, values })
        };
        read().ok_or_else(|| format!("write a rule's id, one of its keys and up to {MOST_VALUES} values, such as toll.score=1..4 or toll.score=1,2,5"))
    }
}

/// The fields of `simulate --vary --json`.
#[derive(Serialize)]
pub struct Varied {
    set: String,
    #[serde(flatten)]
    settings: Settings,
    rule: String,
    title: String,
    key: String,
    runs: Vec<ValueRun>,
    caveats: Vec<String>,
}

#[derive(Serialize)]
struct ValueRun {
    value: i32,
    #[serde(flatten)]
    run: Run,
}

/// The values that a key may have, if it is one number of this rule.
fn range(rule: &Rule, key: &str) -> Option<(i32, i32)> {
    if matches!(rule.keys.get(key), Some(Value::Number(_))) {
        let sentence = [
            ("score", -1000, 1000),
            ("rate", 0, 1000),
            ("multiply", 0, 100),
            ("strength", 0, 100),
            ("at_most", 1, 1000),
            ("hand", 1, 10),
        ];
        return sentence.into_iter().find(|known| known.0 == key).map(|known| (known.1, known.2));
    }
    let key = Param::named(key).filter(|key| rule.parameters.contains_key(key))?;
    match Declaration::of(rule.mechanic?)
        .parameters
        .iter()
        .find(|parameter| parameter.key == key)?
        .kind
    {
        Kind::Number { min, max } => Some((min, max)),
        _ => None,
    }
}

fn with_number(rule: &Rule, key: &str, value: i32) -> Rule {
    let mut rule = rule.clone();
    if let Some(parameter) = Param::named(key).and_then(|key| rule.parameters.get_mut(&key)) {
        *parameter = Value::Number(value);
    }
    for effect in rule.sentence.iter_mut().flat_map(|sentence| &mut sentence.effects) {
        match (key, effect) {
            ("score", Effect::Score(amount)) | ("strength", Effect::Strength(amount)) => {
                amount.size = Size::Each(value)
            }
            (
                "at_most",
                Effect::Score(amount) | Effect::Strength(amount) | Effect::Give(_, amount),
            ) => amount.at_most = Some(value),
            ("rate", Effect::Rate(rates)) => *rates = rates.map(|rate| rate.map(|_| value)),
            ("multiply", Effect::Multiply(factor)) => {
                *factor = Factor { times: value, over: 1, ..*factor }
            }
            ("hand", Effect::Hand(tiles)) => *tiles = value.unsigned_abs(),
            _ => {}
        }
    }
    rule
}

/// `progress` gets the games done and due.
pub fn vary(
    set: &TileSet,
    variation: &Variation,
    settings: Settings,
    progress: Progress,
) -> Result<Varied> {
    let Variation { key, values, .. } = variation;
    let id = rule_named(set, &variation.rule)?;
    let rule = &set[id];
    let (min, max) = range(rule, key).ok_or_else(|| {
        let keys = rule.keys.keys().copied().chain(rule.parameters.keys().map(|key| key.word()));
        let remedy = wording::remedy(key, keys.filter(|key| range(rule, key).is_some()));
        Error::Usage(format!("the rule `{}` has no number {}. {remedy}", rule.id, quoted(key)))
    })?;
    let sets = values.iter().map(|&value| {
        if !(min..=max).contains(&value) {
            return Err(Error::Usage(format!(
                "`{key}` cannot be {value}. Use numbers from {min} to {max}."
            )));
        }
        let changed = set.with_rule(id, with_number(rule, key, value));
        match crate::rules::check(&changed).first() {
            Some(fault) => Err(Error::Usage(format!(
                "`{key}` cannot be {value}: {}. Leave that value out.",
                fault.message
            ))),
            None => Ok((value, changed)),
        }
    });
    let tick = super::ticker(settings.games * values.len(), progress);
    let runs = sets
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .map(|(value, set)| Ok(ValueRun { value, run: super::run(&set, settings, &tick)? }));
    Ok(Varied {
        set: set.info().id.clone(),
        settings,
        rule: set.rule_name(id),
        title: rule.title.clone(),
        key: key.clone(),
        runs: runs.collect::<Result<_>>()?,
        caveats: findings::text_only(set).into_iter().chain(findings::caveats(settings)).collect(),
    })
}

impl Varied {
    fn table(&self, runs: &[ValueRun]) -> Comparison {
        let own = |run: &Run| run.rules.iter().position(|rule| rule.rule == self.rule);
        let row = |label: &str, cell: &dyn Fn(&Run) -> Option<Cell>| Row {
            label: label.into(),
            cells: runs.iter().map(|one| cell(&one.run)).collect(),
        };
        let paid = |run: &Run| {
            run.sources
                .iter()
                .find(|source| source.rule.as_ref() == Some(&self.rule))
                .map(|source| Cell::Number(source.points))
        };
        let mut rows = vec![
            row("points a player", &|run| Some(Cell::Number(run.points_per_player))),
            row("this rule's points a game", &paid),
            row("times that it fires a game", &|run| {
                Some(Cell::Number(run.rules[own(run)?].fires_per_game))
            }),
            row("games in which it fires", &|run| {
                Some(Cell::Share(run.rules[own(run)?].share_of_games))
            }),
            row("first player wins", &|run| Some(Cell::Share(run.first_player_wins))),
        ];
        rows.extend(runs[0].run.finished.iter().map(|kind| {
            let share = |run: &Run| {
                Some(Cell::Share(
                    run.finished.iter().find(|own| own.feature == kind.feature)?.share,
                ))
            };
            row(&format!("{} finished", kind.feature), &share)
        }));
        rows.retain(|row| row.cells.iter().any(Option::is_some));
        let columns = runs.iter().map(|one| format!("{} = {}", self.key, one.value)).collect();
        Comparison { title: "", columns, rows, charted: 0 }
    }

    /// For a terminal, with bold headings.
    pub fn text(&self) -> String {
        let Settings { games, seed, players, .. } = self.settings;
        let method = format!(
            "The same {} by {players} players, seed {seed}, with each value. Intervals are 95%.",
            wording::counted(games, "game")
        );
        let mut parts = vec![format!("{}\n{}", bold(&self.title), wrap(&method, ""))];
        parts.extend(self.runs.chunks(VALUES_A_TABLE).map(|runs| self.table(runs).text()));
        parts.push(super::comparisons::bullets("What this cannot tell", &self.caveats));
        parts.join("\n\n")
    }
}
