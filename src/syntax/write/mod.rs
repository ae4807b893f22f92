//! The one writer of TOML: new text in the style of the bundled sets, and changes to a user's own.

mod change;
mod keeping;
mod layout;
mod tile;
mod turn;

pub use change::{OwnFile, Place};
#[cfg(test)]
pub use keeping::comments;
pub use keeping::retyped;
pub use layout::Layout;
pub use tile::{NewFeature, NewTile, features_line, terrain_line};
pub use toml_edit::Value;
pub use turn::{placement_keys, turn_keys};

use std::fmt;
use std::mem::take;

use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table};

use super::FORMAT;

/// The length of line at which lists are broken.
const USUAL_WIDTH: usize = 100;

/// Keys and their values, in the order in which they are given. As a [`Value`] they are an inline
/// table, and as text they are lines.
#[derive(Clone, Debug, Default)]
pub struct Keys(Table);

impl Keys {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.insert(key, Item::Value(value.into()));
        self
    }

    pub fn maybe(self, key: &str, value: Option<impl Into<Value>>) -> Self {
        value.into_iter().fold(self, |keys, value| keys.with(key, value))
    }

    /// Leaves out a list that is empty.
    pub fn list(self, key: &str, items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        let list = Array::from_iter(items);
        self.maybe(key, (!list.is_empty()).then_some(list))
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.0.retain(|key, _| !keys.contains(&key));
        self
    }

    /// Gives each entry of a list of tables its own line, where one line would be too long.
    fn wrapped(mut self, width: usize) -> Table {
        for (key, item) in self.0.iter_mut() {
            let Some(list) = item.as_array_mut() else { continue };
            let length = key.len() + " = ".len() + list.to_string().chars().count();
            if length > width && list.len() > 1 && list.iter().all(Value::is_inline_table) {
                list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n  "));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            }
        }
        self.0
    }
}

impl From<Keys> for Value {
    fn from(keys: Keys) -> Self {
        keys.0.into_inline_table().into()
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.to_string().trim_end())
    }
}

/// A value with a comment after it. It must be the last on its line.
pub fn commented(value: impl Into<Value>, text: &str) -> Value {
    let mut value = value.into();
    value.decor_mut().set_suffix(format!(" {}", comment(text)));
    value
}

fn comment(text: &str) -> String {
    format!("# {}", text.replace(char::is_control, " "))
}

/// A new file, or some tables to paste into one. The entries of one list stay together.
pub struct NewFile {
    document: DocumentMut,
    width: usize,
    /// The comment lines that wait for the next table.
    comments: String,
}

impl Default for NewFile {
    fn default() -> Self {
        Self::of_width(USUAL_WIDTH)
    }
}

impl NewFile {
    /// `width` is the length of line at which lists are broken.
    pub fn of_width(width: usize) -> Self {
        Self { document: DocumentMut::new(), width, comments: String::new() }
    }

    /// A line of comment, above whatever comes next.
    pub fn comment(&mut self, text: &str) -> &mut Self {
        self.comments += &(comment(text) + "\n");
        self
    }

    /// Opens a tile set: its `format`, and `[set]`.
    pub fn set(&mut self, keys: Keys) -> &mut Self {
        let comments = take(&mut self.comments);
        self.document.decor_mut().set_prefix(comments);
        self.document.insert("format", toml_edit::value(FORMAT));
        let table = self.table(keys);
        self.document.insert("set", table.into());
        self
    }

    /// `[[list]]`.
    pub fn entry(&mut self, list: &str, keys: Keys) -> &mut Self {
        let table = self.table(keys);
        let entries = self.document.entry(list).or_insert(ArrayOfTables::new().into());
        entries.as_array_of_tables_mut().expect("`format` and `set` are no lists").push(table);
        self
    }

    fn table(&mut self, keys: Keys) -> Table {
        let mut table = keys.wrapped(self.width);
        let gap = if self.document.is_empty() { "" } else { "\n" };
        table.decor_mut().set_prefix(format!("{gap}{}", take(&mut self.comments)));
        table
    }
}

impl fmt::Display for NewFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.document.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_written_in_the_style_of_the_bundled_sets() {
        let turn = |x: i64| Keys::new().with("tile", "gate").list("at", [x, 0]);
        let example = Keys::new()
            .with("id", commented("two", "a note"))
            .list("players", [""; 0])
            .list("start", [turn(0)])
            .list("turns", [turn(1), turn(2)])
            .with("expect", Keys::new().with("red", 8).with("Anna B.", 0));
        let mut file = NewFile::of_width(50);
        file.comment("Above.").set(Keys::new().with("id", "x")).comment("Between.");
        let expected = r#"# Above.
format = 1

[set]
id = "x"

# Between.
[[example]]
id = "two" # a note
start = [{ tile = "gate", at = [0, 0] }]
turns = [
  { tile = "gate", at = [1, 0] },
  { tile = "gate", at = [2, 0] },
]
expect = { red = 8, "Anna B." = 0 }
"#;
        assert_eq!(file.entry("example", example).to_string(), expected);
    }

    #[test]
    fn any_text_stays_text() {
        for text in ["a\"\nart = \"x", "\u{27}''\"\"\"\\", "\0\u{7f}\r", "# [[tile]]", ""] {
            let keys = Keys::new()
                .with("id", commented(text, text))
                .with("inner", Keys::new().with(text, text));
            let written = NewFile::default().comment(text).set(keys).to_string();
            let read: toml::Table = written.parse().unwrap();
            assert_eq!(read["set"].as_table().unwrap().len(), 2);
            assert_eq!(read["set"]["id"].as_str(), Some(text));
            assert_eq!(read["set"]["inner"][text].as_str(), Some(text));
        }
    }
}
