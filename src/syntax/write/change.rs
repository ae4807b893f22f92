//! Changes to a file that someone else wrote. Its comments, layout and line ends stay.

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::keeping::{retyped, with_lost_comments, with_plain_line_ends};
use super::{Keys, USUAL_WIDTH};

/// A table of a set: `[print]`, or one entry of a list such as `[[tile]]`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Place {
    pub table: String,
    #[serde(default)]
    pub index: Option<usize>,
}

impl Place {
    pub fn table(name: &str) -> Self {
        Self { table: name.into(), index: None }
    }

    pub fn entry(list: &str, index: usize) -> Self {
        Self { table: list.into(), index: Some(index) }
    }
}

/// A TOML file, and the changes to it so far.
#[derive(Clone)]
pub struct OwnFile {
    original: String,
    document: DocumentMut,
}

impl OwnFile {
    /// `None` if `text` is not TOML.
    pub fn parse(text: &str) -> Option<Self> {
        let document = with_plain_line_ends(text).parse().ok()?;
        Some(Self { original: text.into(), document })
    }

    pub fn count(&self, list: &str) -> usize {
        self.document.get(list).map_or(0, |item| entries(item).len())
    }

    fn table(&self, place: &Place) -> Option<&dyn TableLike> {
        entries(self.document.get(&place.table)?).get(place.index.unwrap_or(0)).copied()
    }

    fn table_mut(&mut self, place: &Place) -> Option<&mut dyn TableLike> {
        let item = self.document.get_mut(&place.table)?;
        if item.is_table_like() {
            return item.as_table_like_mut().filter(|_| place.index.unwrap_or(0) == 0);
        }
        item.get_mut(place.index?)?.as_table_like_mut()
    }

    pub fn has(&self, place: &Place) -> bool {
        self.table(place).is_some()
    }

    /// What a key says, however it is laid out.
    pub fn get(&self, place: &Place, key: &str) -> Option<toml::Value> {
        meaning(self.table(place)?.get(key)?)
    }

    pub fn text(&self, place: &Place, key: &str) -> Option<String> {
        self.get(place, key)?.as_str().map(String::from)
    }

    pub fn keys(&self, place: &Place) -> Vec<String> {
        self.table(place).iter().flat_map(|table| table.iter()).map(|(key, _)| key.into()).collect()
    }

    /// Gives a key a value, or with `None` takes it out. One that has that value is not touched.
    pub fn set(&mut self, place: &Place, key: &str, value: Option<Value>) {
        if self.get(place, key) == value.clone().and_then(|value| meaning(&value.into())) {
            return;
        } else if place.index.is_none() && !self.has(place) {
            self.document.insert(&place.table, spaced(Table::new()).into());
        }
        let Some(table) = self.table_mut(place) else { return };
        match (table.get_mut(key), value) {
            (Some(Item::Value(old)), Some(mut new)) => {
                if new.decor().suffix().is_none() {
                    *new.decor_mut() = old.decor().clone();
                }
                *old = new;
            }
            (_, new) => {
                table.remove(key);
                new.map(|new| table.insert(key, new.into()));
            }
        }
    }

    /// Sets each of `keys`, and takes out those of `replaced` that are not among them.
    pub fn replace(&mut self, place: &Place, replaced: &[&str], keys: Keys) {
        let keys = keys.wrapped(USUAL_WIDTH);
        for key in replaced.iter().filter(|key| !keys.contains_key(key)) {
            self.set(place, key, None);
        }
        for (key, item) in keys {
            self.set(place, &key, item.into_value().ok());
        }
    }

    /// Adds an entry after the list's last.
    pub fn add(&mut self, list: &str, keys: Keys) -> Place {
        self.push(list, spaced(keys.wrapped(USUAL_WIDTH)))
    }

    /// Adds an entry with the same keys, and none of the comments.
    pub fn copy(&mut self, place: &Place) -> Place {
        let pairs = self.keys(place).into_iter().filter_map(|key| {
            Some((self.get(place, &key)?.to_string().parse::<Value>().ok()?, key))
        });
        let keys = pairs.fold(Keys::new(), |keys, (value, key)| keys.with(&key, value));
        self.add(&place.table, keys)
    }

    /// Adds the first entry of the first list that `text` holds.
    pub fn paste(&mut self, text: &str) -> Option<Place> {
        let document: DocumentMut = text.parse().ok()?;
        let (list, item) = document.iter().next()?;
        let keys = item.as_array_of_tables()?.get(0)?.iter();
        Some(self.push(list, spaced(keys.map(|(key, item)| (key, item.clone())).collect())))
    }

    fn push(&mut self, list: &str, table: Table) -> Place {
        let place = Place::entry(list, self.count(list));
        let item = self.document.entry(list).or_insert(ArrayOfTables::new().into());
        if item.is_table_like() {
            // One table stood for a list of one.
            *item = ArrayOfTables::from_iter(std::mem::take(item).into_table().ok()).into();
        }
        match item {
            Item::ArrayOfTables(tables) => tables.push(table),
            Item::Value(Value::Array(values)) => values.push(table.into_inline_table()),
            _ => {}
        }
        place
    }

    pub fn remove(&mut self, place: &Place) {
        let (index, count) = (place.index.unwrap_or(0), self.count(&place.table));
        match self.document.get_mut(&place.table) {
            _ if index >= count => {}
            _ if count == 1 => drop(self.document.remove(&place.table)),
            Some(Item::ArrayOfTables(tables)) => drop(tables.remove(index)),
            Some(Item::Value(Value::Array(values))) => drop(values.remove(index)),
            _ => {}
        }
    }

    pub fn remove_all(&mut self, list: &str) {
        self.document.remove(list);
    }

    /// Changes the word `old` wherever it is a value of `key`, at any depth under `table`, or is
    /// a key within one.
    pub fn rename(&mut self, table: &str, key: &str, old: &str, new: &str) {
        if let Some(item) = self.document.get_mut(table) {
            let mut renamer = Renamer { key, old, new, is_within: false };
            toml_edit::visit_mut::VisitMut::visit_item_mut(&mut renamer, item);
        }
    }

    /// The TOML alone, for a trial that nobody will read.
    pub fn bare_text(&self) -> String {
        self.document.to_string()
    }

    /// The file as it now is.
    pub fn finish(&self) -> String {
        let old = with_plain_line_ends(&self.original);
        let new = with_lost_comments(&old, self.document.to_string());
        retyped(&self.original, &new)
    }
}

struct Renamer<'a> {
    key: &'a str,
    old: &'a str,
    new: &'a str,
    is_within: bool,
}

impl toml_edit::visit_mut::VisitMut for Renamer<'_> {
    fn visit_table_like_kv_mut(&mut self, key: toml_edit::KeyMut, item: &mut Item) {
        let outside = std::mem::replace(&mut self.is_within, key.get() == self.key);
        if let Some(table) = item.as_table_like_mut().filter(|_| self.is_within) {
            table.remove(self.old).map(|value| table.insert(self.new, value));
        }
        self.visit_item_mut(item);
        self.is_within = outside;
    }

    fn visit_string_mut(&mut self, text: &mut toml_edit::Formatted<String>) {
        if self.is_within && text.value() == self.old {
            let decor = text.decor().clone();
            *text = toml_edit::Formatted::new(self.new.into());
            *text.decor_mut() = decor;
        }
    }
}

/// The tables of a list, or the one table that stands for it.
pub(super) fn entries(item: &Item) -> Vec<&dyn TableLike> {
    match item.as_table_like() {
        Some(table) => vec![table],
        None => (0..).map_while(|index| item.get(index)?.as_table_like()).collect(),
    }
}

fn meaning(item: &Item) -> Option<toml::Value> {
    let mut value = item.clone().into_value().ok()?;
    value.decor_mut().clear();
    value.to_string().parse().ok()
}

fn spaced(mut table: Table) -> Table {
    table.decor_mut().set_prefix("\n");
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(text: &str, change: impl FnOnce(&mut OwnFile)) -> String {
        let mut file = OwnFile::parse(text).unwrap();
        change(&mut file);
        file.finish()
    }

    #[test]
    fn only_the_value_changes() {
        let files = [
            "\u{feff}# id = 'old'\r\n[set]\r\nid  =  VALUE # mine\r\n\r\n[[tile]]\nid = 'old'\n",
            "set = { name = 'é', \"id\" = VALUE }\n",
            "set.id=VALUE\r",
        ];
        for file in files {
            let new = changed(&file.replace("VALUE", "'old'"), |file| {
                file.set(&Place::table("set"), "id", Some("new".into()))
            });
            assert_eq!(new, file.replace("VALUE", "\"new\""));
        }
    }

    #[test]
    fn new_lines_end_as_the_old_ones_do() {
        let new = changed("[set]\r\n", |f| f.set(&Place::table("set"), "t", Some("a\nb".into())));
        assert_eq!(new, "[set]\r\nt = \"\"\"\r\na\r\nb\"\"\"\r\n");
    }

    #[test]
    fn the_comments_of_what_is_taken_out_stay() {
        let text = "[[tile]]\nid = 'a'\n# Above.\ncity = [ # Within.\n] # Beside.\ncount = 2\n";
        let new = changed(text, |file| file.set(&Place::entry("tile", 0), "city", None));
        assert_eq!(new, "[[tile]]\nid = 'a'\n# Above.\n# Within.\n# Beside.\ncount = 2\n");
    }

    #[test]
    fn a_list_grows_and_shrinks_however_it_is_written() {
        for text in ["[[t]]\nid = 'a'\n[[t.c]]\n[z]\n", "t = [{ id = 'a' }]\n", "[t]\nid = 'a'\n"] {
            let grown = changed(text, |file| drop(file.add("t", Keys::new().with("id", "b"))));
            let shrunk = changed(&grown, |file| file.remove(&Place::entry("t", 0)));
            let id = |text, index| OwnFile::parse(text)?.text(&Place::entry("t", index), "id");
            let ids = [id(&grown, 0), id(&grown, 1), id(&shrunk, 0), id(&shrunk, 1)];
            assert_eq!(
                ids.each_ref().map(Option::as_deref),
                [Some("a"), Some("b"), Some("b"), None]
            );
        }
    }
}
