//! Rules: their parameters' names are looked up, and their numbers filled into their text.

use std::collections::BTreeMap;

use super::checker::{Checker, every};
use super::ids::{self, Ids};
use super::sentence;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::limits;
use crate::base::placeholders::fill_with;
use crate::base::wording::{self, quoted};
use crate::model::{Mechanic, Param, Phase, Rule, SetId, TileSet, Value, Worded};
use crate::syntax::{Argument, RawRule, mechanic_named};

/// What `{name}` can stand for in a rule's text.
type Parameters = BTreeMap<&'static str, Value>;

pub fn add(checker: &mut Checker, set: SetId) {
    let mut ids = Ids::of("rule");
    for raw in checker.source(set).raw.rule.items() {
        checker.passed(ids.claim(&raw.head.id));
        match rule(checker, set, raw) {
            Some(rule) => checker.set.rules.push(rule),
            None => checker.rules_are_sound = false,
        }
    }
}

fn rule(checker: &mut Checker, set: SetId, raw: &RawRule) -> Option<Rule> {
    let head = &raw.head;
    let values =
        raw.arguments.iter().map(|(name, argument)| Some((*name, value(checker, set, argument)?)));
    let parameters: BTreeMap<Param, Value> =
        every(values).filter(|_| head.is_sound)?.into_iter().collect();
    let id = head.id.get()?.clone();
    let declared = head.mechanic.get().and_then(|name| mechanic_named(name));
    let (mut mechanic, mut phase) =
        (declared.map(|m| m.mechanic), declared.map_or(Phase::Scoring, |m| m.phase));
    let (mut sentence, mut keys) = (None, BTreeMap::new());
    if let Some(raw) = &raw.sentence {
        let said = sentence::sentence(checker, set, raw)?;
        phase = sentence::usual_phase(&checker.set, set, &said, |other| checker.sees(set, other));
        (mechanic, sentence, keys) = (Some(Mechanic::Sentence), Some(said), sentence::keys(raw));
    }
    let mut named: Parameters = keys.clone();
    named.extend(parameters.iter().map(|(key, value)| (key.word(), value.clone())));
    let title = filled(checker, &ids::name_or(&head.title, &id), &head.title.span, &named);
    let [brief, ruling] = [&head.brief, &head.ruling]
        .map(|key| filled(checker, &key.text().replace(Rule::SENTENCE, ""), &key.span, &named));
    named.extend(mechanic.map(|_| ("rule", Value::Phrases(vec![Rule::SENTENCE.into()]))));
    let text =
        filled(checker, &head.text.text().replace(Rule::SENTENCE, ""), &head.text.span, &named);
    let phase = head.phase.or(phase);
    Some(Rule {
        id,
        set,
        title,
        mechanic,
        phase,
        text,
        brief,
        ruling,
        parameters,
        sentence,
        keys,
        span: head.id.span.clone(),
    })
}

fn value(checker: &mut Checker, set: SetId, argument: &Argument) -> Option<Value> {
    match argument {
        Argument::Settled(value) => Some(value.clone()),
        Argument::Symbol(name) => checker.symbol(set, name).map(Value::Symbol),
        Argument::Figure(name) => checker.figure(set, &name.value, &name.span).map(Value::Figure),
        Argument::Features(names) => {
            let kinds =
                names.iter().map(|name| checker.kind(&name.value, &name.span, Code::BadValue, &[]));
            every(kinds).map(Value::Features)
        }
        Argument::Symbols(names) => {
            let symbols = every(names.iter().map(|name| checker.symbol(set, name)))?;
            if let Some(again) = (1..symbols.len()).find(|&i| symbols[..i].contains(&symbols[i])) {
                let message = format!("{} is listed twice", quoted(&names[again].value));
                return checker.refuse(Code::BadValue, &names[again].span, message, "Remove one.");
            }
            Some(Value::Symbols(symbols))
        }
    }
}

/// `text` with each `{name}` and `{list.2}` replaced.
fn filled(checker: &mut Checker, text: &str, span: &Span, parameters: &Parameters) -> String {
    let mut room = Some(4 * limits::TEXT_CHARACTERS);
    let done = fill_with(text, |name| {
        let words =
            room.and_then(|_| placeholder(checker, name, span, parameters)).unwrap_or_default();
        room = room.and_then(|room| room.checked_sub(words.len()));
        Some(words)
    });
    if room.is_none() {
        let message = "this text is too long once it is filled in";
        checker.error(Code::Limit, span, message, "Shorten it.");
    }
    done
}

fn placeholder(
    checker: &mut Checker,
    written: &str,
    span: &Span,
    parameters: &Parameters,
) -> Option<String> {
    let (name, entry) = match written.trim().split_once('.') {
        Some((name, entry)) => (name, Some(entry)),
        None => (written.trim(), None),
    };
    let help = match (parameters.get(name).map(|value| words(&checker.set, value)), entry) {
        (Some(words), None) => return Some(wording::list(words, "or")),
        (Some(words), Some(entry)) => {
            let index = entry.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            if let Some(word) = index.and_then(|index| words.get(index)) {
                return Some(word.clone());
            }
            format!("The entries of `{name}` go from {{{name}.1}} to {{{name}.{}}}.", words.len())
        }
        (None, _) if parameters.is_empty() => {
            "This rule has no parameters. Write {{ and }} for plain braces.".into()
        }
        (None, _) => wording::remedy(name, parameters.keys().copied()),
    };
    let braced = format!("{{{written}}}");
    let mut span = span.clone();
    if let Some(offset) = span.file.text[span.range.clone()].find(&braced) {
        span.range = span.range.start + offset..span.range.start + offset + braced.len();
    }
    let message = format!("{} is not one of this rule's parameters", quoted(&braced));
    checker.refuse(Code::UnknownPlaceholder, &span, message, help)
}

/// A value as players read it, entry by entry.
fn words(set: &TileSet, value: &Value) -> Vec<String> {
    match value {
        Value::Number(number) => vec![number.to_string()],
        Value::Numbers(numbers) => numbers.iter().map(i32::to_string).collect(),
        Value::Phrases(phrases) => phrases.clone(),
        Value::Flag(flag) => vec![if *flag { "yes" } else { "no" }.into()],
        Value::Choice(word) => vec![(*word).into()],
        Value::Symbol(symbol) => vec![set[*symbol].name.clone()],
        Value::Symbols(symbols) => symbols.iter().map(|&symbol| set[symbol].name.clone()).collect(),
        Value::Figure(figure) => vec![set[*figure].name.clone()],
        Value::Features(kinds) => kinds.iter().map(|&kind| set.word(kind).into()).collect(),
    }
}
