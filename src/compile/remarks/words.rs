//! What a rule's card says, held against what the engine plays.

use std::collections::BTreeSet;

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording;
use crate::model::{Effect, Mechanic, Param, RuleId, Thing, TileSet, Value};
use crate::narrate::{self, Plain};
use crate::rules::{self, Pay};

pub fn of_rules(set: &TileSet) -> Vec<Diagnostic> {
    let own = (0..set.rules.len()).map(RuleId).filter(|&id| set[id].set == set.main);
    own.flat_map(|id| [unplayed(set, id), wrong_number(set, id), without_text(set, id)])
        .flatten()
        .collect()
}

fn unplayed(set: &TileSet, id: RuleId) -> Option<Diagnostic> {
    let rule = &set[id];
    if rule.mechanic.is_none() {
        let message = format!("the rule `{}` is text only: it is printed, but not played", rule.id);
        let help = "Say it with `when` and an effect such as `score`, so that examples and playtests follow it.";
        return Some(Diagnostic::note(Code::TextOnly, &rule.span, message, help));
    }
    let message =
        format!("the rule `{}` sleeps in a game without {}", rule.id, rule.sleeps_without()?);
    let help = "Nothing needs fixing, if it is meant for that set. To play it in examples, add the set to `requires`.";
    Some(Diagnostic::note(Code::SleepingRule, &rule.span, message, help))
}

fn without_text(set: &TileSet, id: RuleId) -> Option<Diagnostic> {
    narrate::rule_text(&Plain(set), id).is_empty().then(|| {
        let message = format!("the rule `{}` has no words for its card", set[id].id);
        Diagnostic::warning(
            Code::RuleWithoutText,
            &set[id].span,
            message,
            "Add `text` that tells players the rule.",
        )
    })
}

/// The whole numbers that stand alone in a text: not those in an id, or that number a list.
fn numbers_in(text: &str) -> BTreeSet<u32> {
    let lines = text.lines().map(|line| {
        let marker =
            line.trim_start().split_once(". ").filter(|(number, _)| number.parse::<u32>().is_ok());
        marker.map_or(line, |(_, rest)| rest)
    });
    let words =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"-_:#/".contains(c)));
    words.filter_map(|word| word.trim_matches(['-', '_', ':']).parse().ok()).collect()
}

/// A rule's own numbers, and those that follow from them.
fn numbers_of(set: &TileSet, id: RuleId) -> BTreeSet<u32> {
    let rule = &set[id];
    let mut known = numbers_in(&narrate::rule_in_words(&Plain(set), id));
    let mut numbers = vec![0];
    for value in rule.parameters.values().chain(rule.keys.values()) {
        match value {
            Value::Number(number) => numbers.push(*number),
            Value::Numbers(list) => {
                numbers.extend(list.iter().copied().chain(1..=list.len() as i32))
            }
            Value::Symbols(symbols) => numbers.extend(1..=symbols.len() as i32),
            _ => {}
        }
    }
    let sentences = rules::sentences(set, id);
    let changes_a_rate =
        sentences.iter().flat_map(|s| &s.effects).any(|effect| matches!(effect, Effect::Rate(_)));
    let is_compared = |other: RuleId| {
        changes_a_rate
            && rule.mechanic != Some(Mechanic::FeaturePoints)
            && set[other].mechanic == Some(Mechanic::FeaturePoints)
    };
    for row in
        rules::scoring_table(set).into_iter().filter(|row| row.rule == id || is_compared(row.rule))
    {
        numbers.extend(row.in_play.iter().chain(&row.at_end).filter_map(|pay| match *pay {
            Pay::Flat(points) | Pay::Each(points, _) => Some(points),
            _ => None,
        }));
    }
    let areas = set
        .kinds
        .iter()
        .filter(|info| rule.names(Thing::Kind(info.kind)))
        .filter_map(|info| info.area.as_ref());
    numbers.extend(areas.flat_map(|area| [area.0.len() as i32, area.0.len() as i32 + 1]));
    match (rule.parameters.get(&Param::Size), rule.parameters.get(&Param::Neighbour)) {
        (Some(Value::Number(side)), _) => numbers.push(side * side),
        (_, Some(_)) => numbers.push(8),
        _ => {}
    }
    known.extend(numbers.into_iter().map(i32::unsigned_abs));
    known
}

fn wrong_number(set: &TileSet, id: RuleId) -> Option<Diagnostic> {
    let rule = &set[id];
    let written = numbers_in(&format!("{}\n{}", rule.text, rule.brief));
    (!written.is_empty() && rule.mechanic.is_some_and(|mechanic| mechanic != Mechanic::Reminder))
        .then_some(())?;
    let strays: Vec<String> =
        written.difference(&numbers_of(set, id)).map(u32::to_string).collect();
    (!strays.is_empty()).then(|| {
        let message = format!("the text of `{}` says {}, which the rule does not", rule.id, wording::list(strays, "and"));
        let help = "Write the key in braces, such as {score} or {points}, so that the card follows the rule. Spell any other number in words.";
        Diagnostic::warning(Code::WrongNumber, &rule.span, message, help)
    })
}
