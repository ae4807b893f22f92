//! General kinds of value: text, numbers, words, lists and maps.

use serde_json::{Value as Json, json};
use toml::de::DeValue;

use super::reader::{FromToml, Key, Node, Reader};
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::limits;
use crate::base::wording::{self, quoted};

/// A value and where it stands.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T: FromToml> FromToml for At<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Some(Self { value: T::read(node, reader)?, span: reader.span(node) })
    }

    fn schema() -> Json {
        T::schema()
    }
}

pub fn string<'a>(node: &'a Node, reader: &mut Reader) -> Option<&'a str> {
    node.get_ref().as_str().or_else(|| reader.wrong_type(node, "text", "Put it in double quotes."))
}

fn text_within(node: &Node, reader: &mut Reader, most: usize, allowed: &[char]) -> Option<String> {
    let text = string(node, reader)?;
    if text.chars().count() > most {
        let message =
            format!("{} is longer than the limit of {most} characters", quoted(&reader.key));
        return reader.refuse(Code::Limit, node, message, "Shorten it.");
    }
    let unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    if text.contains(|c| unprintable(c) && !allowed.contains(&c)) {
        let message = format!("{} holds a line break or a control character", quoted(&reader.key));
        let help = "Remove it. A backslash between double quotes makes one (\\n, \\t, \\b), so \
                    write paths with forward slashes: \"art/new.svg\".";
        return reader.refuse(Code::BadValue, node, message, help);
    }
    Some(text.to_owned())
}

/// One line: a name, a title or a path.
impl FromToml for String {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        text_within(node, reader, limits::NAME_CHARACTERS, &[])
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

/// Paragraphs of Markdown.
#[derive(Clone, Debug)]
pub struct Prose(String);

impl FromToml for Prose {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        text_within(node, reader, limits::TEXT_CHARACTERS, &['\n', '\t']).map(Self)
    }

    fn schema() -> Json {
        String::schema()
    }
}

impl Prose {
    pub fn text(&self) -> String {
        self.0.trim().to_owned()
    }
}

impl Key<Prose> {
    pub fn text(&self) -> String {
        self.get().map(Prose::text).unwrap_or_default()
    }
}

impl FromToml for bool {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let help = "Write `true` or `false`, without quotes.";
        node.get_ref().as_bool().or_else(|| reader.wrong_type(node, "true or false", help))
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug)]
pub struct Number<const MIN: i64, const MAX: i64>(pub i32);

pub fn number(node: &Node, reader: &mut Reader, min: i64, max: i64) -> Option<i32> {
    let Some(written) = node.get_ref().as_integer() else {
        return reader.wrong_type(
            node,
            "a whole number",
            "Write digits, without quotes or a point.",
        );
    };
    let value = i32::from_str_radix(written.as_str(), written.radix()).ok();
    value.filter(|&value| (min..=max).contains(&value.into())).or_else(|| {
        let message = format!("{} cannot be {}", quoted(&reader.key), quoted(&written.to_string()));
        reader.refuse(Code::BadValue, node, message, format!("Use a number from {min} to {max}."))
    })
}

pub fn number_schema(min: i64, max: i64) -> Json {
    json!({ "type": "integer", "minimum": min, "maximum": max })
}

impl<const MIN: i64, const MAX: i64> FromToml for Number<MIN, MAX> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        number(node, reader, MIN, MAX).map(Self)
    }

    fn schema() -> Json {
        number_schema(MIN, MAX)
    }
}

impl<const MIN: i64, const MAX: i64> Key<Number<MIN, MAX>> {
    pub fn count_or(&self, default: u32) -> u32 {
        self.get().map_or(default, |number| number.0.unsigned_abs())
    }
}

/// The index of the word that is written, in any case, and with `_` or a space for `-`.
pub fn choice(node: &Node, reader: &mut Reader, words: &[&str]) -> Option<usize> {
    let written = string(node, reader)?;
    words.iter().position(|word| plain(word) == plain(written)).or_else(|| {
        let message = format!("{} cannot be {}", quoted(&reader.key), quoted(written));
        reader.refuse(
            Code::BadValue,
            node,
            message,
            wording::remedy(written, words.iter().copied()),
        )
    })
}

/// Lets a type be written as one of some words.
macro_rules! words {
    ($type:ty { $($word:literal => $value:expr,)+ }) => {
        impl $crate::syntax::reader::FromToml for $type {
            fn read(
                node: &$crate::syntax::reader::Node,
                reader: &mut $crate::syntax::reader::Reader,
            ) -> Option<Self> {
                let index = $crate::syntax::values::choice(node, reader, &[$($word),+])?;
                Some([$($value),+][index])
            }

            fn schema() -> serde_json::Value {
                serde_json::json!({ "type": "string", "enum": [$($word),+] })
            }
        }
    };
}
pub(super) use words;

/// Lets types be written as the words that the model gives them, or as the others in brackets.
macro_rules! worded_values {
    ($($type:ty $([$($other:literal => $value:expr),+])?),+) => {$(
        impl $type {
            fn spellings() -> (Vec<&'static str>, Vec<Self>) {
                use $crate::model::Worded;
                let own = Self::ALL.iter().map(|&value| (value.word(), value));
                own.chain([$($(($other, $value)),+)?]).unzip()
            }
        }

        impl $crate::syntax::reader::FromToml for $type {
            fn read(
                node: &$crate::syntax::reader::Node,
                reader: &mut $crate::syntax::reader::Reader,
            ) -> Option<Self> {
                let (words, values) = Self::spellings();
                Some(values[$crate::syntax::values::choice(node, reader, &words)?])
            }

            fn schema() -> serde_json::Value {
                serde_json::json!({ "type": "string", "enum": Self::spellings().0 })
            }
        }
    )+};
}
pub(super) use worded_values;

/// A word in lower case, and with `-` for `_` or a space, as words are compared.
pub fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Up to `MAX` values. A single value stands for a list of one.
#[derive(Clone, Debug)]
pub struct List<T, const MAX: usize = { limits::ENTRIES }> {
    pub items: Vec<T>,
    /// Whether no entry had to be left out.
    pub is_whole: bool,
}

pub fn list<T, const MAX: usize>(
    node: &Node,
    reader: &mut Reader,
    mut read: impl FnMut(&Node, &mut Reader) -> Option<T>,
) -> Option<List<T, MAX>> {
    let nodes: &[Node] = match node.get_ref() {
        DeValue::Array(array) => array,
        _ => std::slice::from_ref(node),
    };
    reader.limit(node, nodes.len(), MAX)?;
    let mut items = Vec::with_capacity(nodes.len());
    for node in nodes {
        if reader.has_given_up() {
            return None;
        }
        items.extend(read(node, reader));
    }
    Some(List { is_whole: items.len() == nodes.len(), items })
}

/// Editors are told only of lists of tables, since they cannot point inside a choice of two.
pub fn list_schema(item: &Json) -> Json {
    if item["type"] == "object" {
        return json!({ "type": "array", "items": item });
    }
    json!({ "anyOf": [{ "type": "array", "items": item }, item] })
}

impl<T: FromToml, const MAX: usize> FromToml for List<T, MAX> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        list(node, reader, T::read)
    }

    fn schema() -> Json {
        list_schema(&T::schema())
    }
}

impl<T, const MAX: usize> Key<List<T, MAX>> {
    pub fn items(&self) -> &[T] {
        self.get().map_or(&[], |list| &list.items)
    }

    /// Whether [`Self::items`] is all that was written.
    pub fn is_whole(&self) -> bool {
        !self.is_bad && self.get().is_none_or(|list| list.is_whole)
    }
}

/// A table whose keys the author chooses.
#[derive(Clone, Debug)]
pub struct Map<T>(Vec<(At<String>, At<T>)>);

impl<T: FromToml> FromToml for Map<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let Some(table) = node.get_ref().as_table() else {
            return reader.wrong_type(node, "a table", "Write it as `{ name = value, ... }`.");
        };
        reader.limit(node, table.len(), limits::ENTRIES)?;
        let mut entries = Vec::new();
        for (key, value) in table {
            let name = At { value: key.get_ref().to_string(), span: reader.span(key) };
            reader.key.clone_from(&name.value);
            entries.extend(At::read(value, reader).map(|value| (name, value)));
        }
        Some(Self(entries))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}

impl<T> Key<Map<T>> {
    pub fn entries(&self) -> &[(At<String>, At<T>)] {
        self.get().map_or(&[], |map| &map.0)
    }
}
