//! Which table and key each part of a file belongs to.

use std::ops::Range;

use toml_edit::{Document, Item};

use super::change::{Place, entries};

/// The table in which an offset of `text` lies, and the key there.
pub struct Layout(Vec<(usize, Place, Option<String>)>);

impl Layout {
    pub fn of(text: &str) -> Self {
        let mut starts = Vec::new();
        let Ok(document) = Document::parse(text) else { return Self(starts) };
        for (name, item) in document.iter() {
            for (index, table) in entries(item).into_iter().enumerate() {
                let is_entry = !item.is_table_like();
                let place = Place { table: name.into(), index: is_entry.then_some(index) };
                let head = if is_entry { item.get(index) } else { Some(item) };
                let start = |span: Option<Range<usize>>, key: Option<&str>| {
                    Some((span?.start, place.clone(), key.map(String::from)))
                };
                starts.extend(start(head.and_then(Item::span), None));
                let keys = table.iter().filter_map(|(key, _)| table.key(key));
                starts.extend(keys.filter_map(|key| start(key.span(), Some(key.get()))));
            }
        }
        starts.sort_by_key(|&(start, ..)| start);
        Self(starts)
    }

    pub fn at(&self, offset: usize) -> Option<(&Place, Option<&str>)> {
        let (_, place, key) = self.0[..self.0.partition_point(|own| own.0 <= offset)].last()?;
        Some((place, key.as_deref()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_traced_to_its_table_and_key() {
        let text = "[set]\nid = 'x'\n[[tile]]\nid = 'a'\n[[tile]]\nid = 'b'\nedges = 'HERE'\n";
        let layout = Layout::of(text);
        let found = layout.at(text.find("HERE").unwrap());
        assert_eq!(found, Some((&Place::entry("tile", 1), Some("edges"))));
    }
}
