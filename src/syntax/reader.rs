//! Reads TOML tables into typed ones, reporting every fault instead of stopping at the first.
//!
//! Serde gives up at the first fault and forgets where values came from. Here one declaration,
//! [`table!`], gives a table's type, its reader and its JSON Schema.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use toml::Spanned;
use toml::de::DeValue;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};
use crate::base::limits;
use crate::base::wording::{self, quoted};

pub type Node<'a> = Spanned<DeValue<'a>>;

/// Something that a set can write after `=`.
pub trait FromToml: Sized {
    /// `None` means that a fault was reported.
    fn read(node: &Node, reader: &mut Reader) -> Option<Self>;

    fn schema() -> Json;
}

pub struct Reader {
    file: Arc<SourceFile>,
    /// The key whose value is being read, for messages.
    pub key: String,
    pub faults: Vec<Diagnostic>,
}

impl Reader {
    pub fn new(file: &Arc<SourceFile>) -> Self {
        Self { file: file.clone(), key: String::new(), faults: Vec::new() }
    }

    pub fn span<T>(&self, of: &Spanned<T>) -> Span {
        Span { file: self.file.clone(), range: of.span() }
    }

    pub fn has_given_up(&self) -> bool {
        self.faults.len() > limits::FAULTS
    }

    pub fn refuse<T>(
        &mut self,
        code: Code,
        node: &Node,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.faults.push(Diagnostic::error(code, &self.span(node), message, help));
        None
    }

    pub fn wrong_type<T>(&mut self, node: &Node, wanted: &str, help: &str) -> Option<T> {
        let found = match node.get_ref() {
            DeValue::String(_) => "text in quotes",
            DeValue::Integer(_) => "a whole number",
            DeValue::Float(_) => "a number with a decimal point",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date or time",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let message = format!("{} takes {wanted}, but this is {found}", quoted(&self.key));
        self.refuse(Code::WrongType, node, message, help)
    }

    /// Refuses a list or table that has more than `most` entries.
    pub fn limit(&mut self, node: &Node, entries: usize, most: usize) -> Option<()> {
        if entries <= most {
            return Some(());
        }
        let message = format!("{} has {entries} entries; the limit is {most}", quoted(&self.key));
        self.refuse(Code::Limit, node, message, "Remove some, or split the set into several.")
    }
}

/// One key of a table: absent, unreadable or given.
#[derive(Clone, Debug)]
pub struct Key<T> {
    value: Option<T>,
    /// The value, or the table when the key is absent.
    pub span: Span,
    /// It is wrong, or missing though required, and that has been reported.
    pub is_bad: bool,
}

impl<T> Key<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn or(&self, default: T) -> T
    where
        T: Clone,
    {
        self.value.clone().unwrap_or(default)
    }
}

/// The entries of a table, each matched to the key that it is read as.
pub struct Entries<'a> {
    matched: Vec<(&'a str, &'a Node<'a>)>,
    /// The keys that a misspelt one was probably meant as.
    guessed: Vec<&'a str>,
    /// An unknown key may have been meant as any key that is missing.
    has_strays: bool,
    what: &'a str,
    pub span: Span,
}

impl<'a> Entries<'a> {
    /// Reports unknown keys. A misspelt key stands in for the one that was meant, whose absence
    /// then causes no further faults. Its value is not judged, since the guess may be wrong.
    pub fn new(
        node: &'a Node,
        what: &'a str,
        keys: &[&'a str],
        reader: &mut Reader,
    ) -> Option<Self> {
        let Some(table) = node.get_ref().as_table() else {
            let help = format!("Write {what} as `{{ {} = ... }}`.", keys.first().unwrap_or(&"key"));
            return reader.wrong_type(node, "a table", &help);
        };
        let mut entries = Self {
            matched: Vec::new(),
            guessed: Vec::new(),
            has_strays: false,
            what,
            span: reader.span(node),
        };
        for (written, value) in table {
            let name: &str = written.get_ref();
            if let Some(key) = keys.iter().find(|key| **key == name) {
                entries.matched.push((key, value));
            } else if reader.has_given_up() {
                return None;
            } else {
                let unused = keys.iter().copied().filter(|key| !table.contains_key(*key));
                let meant = wording::nearest(name, unused);
                entries.matched.extend(meant.map(|key| (key, value)));
                entries.guessed.extend(meant);
                entries.has_strays |= meant.is_none();
                let message = format!("{what} has no key {}", quoted(name));
                let help = super::format::where_key_belongs(name, keys).filter(|_| meant.is_none());
                let help =
                    help.map_or_else(|| wording::remedy(name, keys.iter().copied()), String::from);
                reader.faults.push(Diagnostic::error(
                    Code::UnknownKey,
                    &reader.span(written),
                    message,
                    help,
                ));
            }
        }
        Some(entries)
    }

    pub fn node(&self, key: &str) -> Option<&'a Node<'a>> {
        self.matched.iter().find(|(name, _)| *name == key).map(|&(_, node)| node)
    }

    pub fn optional<T: FromToml>(&self, key: &str, reader: &mut Reader) -> Key<T> {
        self.read_with(key, reader, T::read)
    }

    pub fn required<T: FromToml>(&self, key: &str, reader: &mut Reader) -> Key<T> {
        let mut read = self.optional(key, reader);
        if self.node(key).is_none() {
            read.is_bad = true;
            self.report_missing(key, reader);
        }
        read
    }

    pub fn report_missing(&self, key: &str, reader: &mut Reader) {
        let message = format!("{} needs `{key}`", self.what);
        let mut help = format!("Add `{}`.", super::format::sample(key));
        if self.has_strays {
            help.push_str(" One of its unknown keys may be meant as that.");
        }
        reader.faults.push(Diagnostic::error(Code::MissingKey, &self.span, message, help));
    }

    pub fn read_with<T>(
        &self,
        key: &str,
        reader: &mut Reader,
        read: impl FnOnce(&Node, &mut Reader) -> Option<T>,
    ) -> Key<T> {
        let Some(node) = self.node(key) else {
            return Key { value: None, span: self.span.clone(), is_bad: false };
        };
        if self.guessed.contains(&key) {
            return Key { value: None, span: reader.span(node), is_bad: true };
        }
        let outer = std::mem::replace(&mut reader.key, key.to_owned());
        let value = read(node, reader);
        reader.key = outer;
        Key { is_bad: value.is_none(), value, span: reader.span(node) }
    }
}

/// The schema of a table whose keys are (name, "required" or "optional", help, schema).
pub fn table_schema(keys: Vec<(&str, &str, &str, Json)>) -> Json {
    let required: Vec<&str> =
        keys.iter().filter(|key| key.1 == "required").map(|key| key.0).collect();
    let mut properties = serde_json::Map::new();
    for (name, _, help, mut schema) in keys {
        schema["description"] = help.trim().into();
        properties.insert(name.into(), schema);
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

/// Declares a table of the format. A key's doc comment is the help that editors show for it.
macro_rules! table {
    (
        $(#[$meta:meta])*
        $name:ident, $what:literal {
            $($(#[doc = $help:literal])+ $need:ident $key:ident: $type:ty,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $crate::syntax::Key<$type>,)+
            #[allow(dead_code, reason = "not every table is pointed at")]
            pub span: $crate::base::diagnostic::Span,
            /// Whether it was read without any fault.
            #[allow(dead_code, reason = "an outer table's flag covers those inside it")]
            pub is_sound: bool,
        }

        impl $name {
            pub fn keys() -> Vec<&'static str> {
                vec![$(stringify!($key).trim_start_matches("r#")),+]
            }

            /// The keys that are given, each with where its value stands.
            #[allow(dead_code, reason = "few tables are looked through")]
            pub fn given(&self) -> Vec<(&'static str, &$crate::base::diagnostic::Span)> {
                let all = [$(self.$key.get().map(|_| (stringify!($key).trim_start_matches("r#"), &self.$key.span))),+];
                all.into_iter().flatten().collect()
            }

            /// `faults` is how many there were before the table was opened.
            pub fn from_entries(
                entries: &$crate::syntax::reader::Entries,
                faults: usize,
                reader: &mut $crate::syntax::reader::Reader,
            ) -> Self {
                Self {
                    $($key: entries.$need(stringify!($key).trim_start_matches("r#"), reader),)+
                    span: entries.span.clone(),
                    is_sound: reader.faults.len() == faults,
                }
            }
        }

        impl $crate::syntax::reader::FromToml for $name {
            fn read(
                node: &$crate::syntax::reader::Node,
                reader: &mut $crate::syntax::reader::Reader,
            ) -> Option<Self> {
                let faults = reader.faults.len();
                let entries = $crate::syntax::reader::Entries::new(node, $what, &Self::keys(), reader)?;
                Some(Self::from_entries(&entries, faults, reader))
            }

            fn schema() -> serde_json::Value {
                $crate::syntax::reader::table_schema(vec![$((
                    stringify!($key).trim_start_matches("r#"),
                    stringify!($need),
                    concat!($($help),+),
                    <$type as $crate::syntax::reader::FromToml>::schema(),
                )),+])
            }
        }
    };
}
pub(super) use table;
