//! A `[[rule]]` as written. Its keys depend on its mechanic.

use serde_json::{Value as Json, json};

use super::format::Names;
use super::mechanics::{Declaration, Kind, MECHANICS, Need};
use super::reader::{Entries, FromToml, Node, Reader, table};
use super::sentence::RawSentence;
use super::values::{self, At, List, Prose, worded_values};
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::{self, quoted};
use crate::model::{Mechanic, Param, Phase, Value, Worded};

/// Entries of a parameter that is a list of numbers.
const MOST_NUMBERS: usize = 100;

table! {
    RuleHead, "a rule" {
        /// A short name for the rule.
        required id: String,
        /// Its heading on the card. By default it is made from the id.
        optional title: String,
        /// A ready-made rule from `bastide list mechanics`, in place of `when` and an effect.
        optional mechanic: String,
        /// The part of the rule book that it belongs in.
        optional phase: Phase,
        /// The words for players, in Markdown. {score} stands for that key, {rule} for the words that bastide writes, and :well: for that symbol.
        optional text: Prose,
        /// What to do, in one line, for the card "Your turn".
        optional brief: Prose,
        /// What you have decided where the published rule is silent. It is printed after `text`, marked as a ruling.
        optional ruling: Prose,
    }
}

worded_values!(Phase);

/// A parameter's value, before names are looked up.
#[derive(Clone, Debug)]
pub enum Argument {
    Settled(Value),
    Symbol(At<String>),
    Symbols(Vec<At<String>>),
    Figure(At<String>),
    Features(Vec<At<String>>),
}

#[derive(Clone, Debug)]
pub struct RawRule {
    /// Its `is_sound` covers the arguments too.
    pub head: RuleHead,
    /// Every parameter that was given or has a default.
    pub arguments: Vec<(Param, Argument)>,
    pub sentence: Option<Box<RawSentence>>,
}

pub fn mechanic_named(name: &str) -> Option<&'static Declaration> {
    Mechanic::named(name).map(Declaration::of)
}

impl FromToml for RawRule {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let faults = reader.faults.len();
        let named = node.get_ref().get("mechanic");
        let mechanic = named.and_then(|name| read_mechanic(name, reader));
        if mechanic
            .map_or(named.is_none() && is_a_sentence(node), |m| m.mechanic == Mechanic::Sentence)
        {
            let entries = Entries::new(
                node,
                "a rule",
                &[RuleHead::keys(), RawSentence::keys()].concat(),
                reader,
            )?;
            let sentence = Some(Box::new(RawSentence::from_entries(&entries, faults, reader)));
            return Some(Self {
                head: RuleHead::from_entries(&entries, faults, reader),
                arguments: Vec::new(),
                sentence,
            });
        }
        let parameters = mechanic.map_or(&[][..], |mechanic| mechanic.parameters);
        let mut keys = RuleHead::keys();
        keys.extend(parameters.iter().map(|parameter| parameter.key.word()));
        let written = || node.get_ref().as_table().into_iter().flat_map(|t| t.keys());
        let is_slip = |key: &str| wording::nearest(key, ["mechanic"]).is_some();
        if mechanic.is_none() && written().any(|key| is_slip(key.get_ref())) {
            // With its mechanic in doubt, nothing can be said of a rule's other keys.
            keys.extend(written().map(|key| &**key.get_ref()).filter(|key| !is_slip(key)));
        } else if mechanic.is_none() {
            keys.extend(report_orphans(node, reader));
        }
        let what = match mechanic {
            Some(mechanic) => format!("a `{}` rule", mechanic.name()),
            None => "a rule without a `mechanic`".into(),
        };
        let entries = Entries::new(node, &what, &keys, reader)?;
        let mut arguments = Vec::new();
        for parameter in parameters {
            let read = |node: &Node, reader: &mut Reader| argument(parameter.kind, node, reader);
            let given = entries.read_with(parameter.key.word(), reader, read);
            match (given.get(), &parameter.need) {
                (Some(argument), _) => arguments.push((parameter.key, argument.clone())),
                (None, Need::Default(value)) => {
                    arguments.push((parameter.key, Argument::Settled(value.clone())));
                }
                (None, Need::Required) if !given.is_bad => {
                    entries.report_missing(parameter.key.word(), reader)
                }
                (None, _) => {}
            }
        }
        if entries.node("mechanic").is_none() && entries.node("text").is_none() {
            entries.report_missing("text", reader);
        }
        Some(Self {
            head: RuleHead::from_entries(&entries, faults, reader),
            arguments,
            sentence: None,
        })
    }

    fn schema() -> Json {
        let mut schema = RuleHead::schema();
        let names: Vec<&str> = MECHANICS.iter().map(|mechanic| mechanic.name()).collect();
        schema["properties"]["mechanic"]["enum"] = names.into();
        schema["additionalProperties"] = true.into();
        let named = MECHANICS.iter().filter(|declared| declared.mechanic != Mechanic::Sentence);
        let mut sentence = RawSentence::schema();
        RuleHead::keys().into_iter().for_each(|key| sentence["properties"][key] = json!({}));
        let without_mechanic =
            json!({ "if": { "not": { "required": ["mechanic"] } }, "then": sentence });
        schema["allOf"] = named.map(mechanic_schema).chain([without_mechanic]).collect();
        schema
    }
}

/// Whether a rule without a `mechanic` has a key that only the rule language has.
fn is_a_sentence(node: &Node) -> bool {
    let mut keys = RawSentence::keys().into_iter().filter(|key| Param::named(key).is_none());
    keys.any(|key| node.get_ref().get(key).is_some())
}

/// Reports the parameters in a rule that has no mechanic, and gives their names.
fn report_orphans<'a>(node: &'a Node, reader: &mut Reader) -> Vec<&'a str> {
    let takes =
        |mechanic: &Declaration, key: &str| mechanic.parameters.iter().any(|p| p.key.word() == key);
    let entries = node.get_ref().as_table().into_iter().flatten();
    let orphans: Vec<_> = entries
        // Text under `tile` is a slip for `title`.
        .filter(|(key, value)| !(key.get_ref() == "tile" && value.get_ref().is_str()))
        .map(|(key, _)| key)
        .filter(|key| MECHANICS.iter().any(|mechanic| takes(mechanic, key.get_ref())))
        .collect();
    let fitting = MECHANICS.iter().find(|m| orphans.iter().all(|key| takes(m, key.get_ref())));
    let sample = fitting.map_or("...", |mechanic| mechanic.name());
    for key in &orphans {
        let message = format!("a rule without a `mechanic` has no key {}", quoted(key.get_ref()));
        let help = format!(
            "Add a mechanic that takes it, such as `mechanic = \"{sample}\"`. For a rule that is \
             only text, delete this line and write the value into `text`."
        );
        reader.faults.push(Diagnostic::error(Code::UnknownKey, &reader.span(key), message, help));
    }
    orphans.into_iter().map(|key| &**key.get_ref()).collect()
}

/// A name that is not text is left for [`RuleHead`] to report.
fn read_mechanic(node: &Node, reader: &mut Reader) -> Option<&'static Declaration> {
    let name = node.get_ref().as_str()?;
    mechanic_named(name).or_else(|| {
        let remedy = wording::remedy(name, MECHANICS.iter().map(|mechanic| mechanic.name()));
        let help = format!("{remedy} `bastide list mechanics` describes them all.");
        reader.refuse(
            Code::UnknownMechanic,
            node,
            format!("there is no mechanic {}", quoted(name)),
            help,
        )
    })
}

fn argument(kind: Kind, node: &Node, reader: &mut Reader) -> Option<Argument> {
    let value = match kind {
        Kind::Symbol => return At::read(node, reader).map(Argument::Symbol),
        Kind::Figure => return At::read(node, reader).map(Argument::Figure),
        Kind::Symbols => {
            return filled(Names::read(node, reader)?, node, reader).map(Argument::Symbols);
        }
        Kind::Number { min, max } => {
            Value::Number(values::number(node, reader, min.into(), max.into())?)
        }
        Kind::Numbers { min, max } => {
            let number = |node: &Node, reader: &mut Reader| {
                values::number(node, reader, min.into(), max.into())
            };
            let numbers = values::list::<_, MOST_NUMBERS>(node, reader, number)?;
            Value::Numbers(filled(numbers, node, reader)?)
        }
        Kind::Flag => Value::Flag(bool::read(node, reader)?),
        Kind::Choice(words) => Value::Choice(words[values::choice(node, reader, words)?]),
        Kind::Features => {
            return filled(Names::read(node, reader)?, node, reader).map(Argument::Features);
        }
    };
    Some(Argument::Settled(value))
}

fn filled<T, const MAX: usize>(
    list: List<T, MAX>,
    node: &Node,
    reader: &mut Reader,
) -> Option<Vec<T>> {
    if list.is_whole && list.items.is_empty() {
        let message = format!("{} is empty", quoted(&reader.key));
        return reader.refuse(Code::BadValue, node, message, "Give at least one entry.");
    }
    list.is_whole.then_some(list.items)
}

fn mechanic_schema(mechanic: &Declaration) -> Json {
    let mut properties = serde_json::Map::new();
    properties.extend(RuleHead::keys().into_iter().map(|key| (key.to_owned(), json!({}))));
    for parameter in mechanic.parameters {
        let mut schema = match parameter.kind {
            Kind::Number { min, max } => values::number_schema(min.into(), max.into()),
            Kind::Numbers { min, max } => {
                values::list_schema(&values::number_schema(min.into(), max.into()))
            }
            Kind::Flag => bool::schema(),
            Kind::Choice(words) => json!({ "type": "string", "enum": words }),
            Kind::Symbol | Kind::Figure => String::schema(),
            Kind::Symbols | Kind::Features => Names::schema(),
        };
        schema["description"] = parameter.summary.into();
        properties.insert(parameter.key.word().into(), schema);
    }
    let required = mechanic.parameters.iter().filter(|p| matches!(p.need, Need::Required));
    json!({
        "if": { "properties": { "mechanic": { "const": mechanic.name() } }, "required": ["mechanic"] },
        "then": {
            "description": mechanic.summary,
            "properties": properties,
            "required": required.map(|parameter| parameter.key.word()).collect::<Vec<_>>(),
            "additionalProperties": false,
        },
    })
}
