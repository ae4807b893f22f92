//! One `<tile>` element, in any dialect, as written.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use roxmltree::Node;

use super::document::{Document, Entry};
use super::marks;
use super::stage::Entrance;
use super::tile::{XmlFeature, XmlTile, refuse};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::clients::import::Check;
use crate::clients::jcz::dialect::{HALVES, INNER, TABLE, TILE};
use crate::model::{Feature, FeatureKind, Half, Halves, Side, Sides, Stage, TileSet};
use crate::syntax::write::{Keys, NewFile};

/// Children of `<tile>` that say nothing of what is on it. A `<well>` repeats a `wells` attribute.
const OTHER_ELEMENTS: [&str; 3] = ["wagon-move", "position", "well"];
const MOST_ANCESTORS: usize = 8;
/// No real tile comes near it.
const MOST_CHILDREN: usize = 64;

pub struct Reader<'a> {
    document: &'a Document<'a>,
    tiles: BTreeMap<&'a str, Node<'a, 'a>>,
    check: Check<'a>,
    /// The bundled sets whose tiles a file may build on, each checked when it is first needed.
    bundled: BTreeMap<&'static str, OnceCell<Option<Arc<TileSet>>>>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document<'a>, check: Check<'a>) -> Self {
        let bundled = TABLE.tiles.keys().map(|set| (set.as_str(), OnceCell::new())).collect();
        Self { document, tiles: document.tiles(), check, bundled }
    }

    pub fn tile(&self, entry: &Entry<'a>) -> Result<XmlTile, Diagnostic> {
        let node = entry
            .node
            .has_tag_name("tile")
            .then_some(entry.node)
            .or_else(|| self.tiles.get(entry.id).copied());
        let mut tile = XmlTile {
            id: entry.id.to_owned(),
            count: self.count(entry.node, node)?,
            entrance: Entrance::Known(Stage::Shuffled),
            parts: Vec::new(),
            fields: Vec::new(),
            derivable: false,
            marks: Vec::new(),
            has_garden: false,
            span: self.document.span(node.unwrap_or(entry.node)),
        };
        match node {
            Some(node) => self.add_tile(&mut tile, node, 0)?,
            None => self.add_bundled_tile(&mut tile, entry.id)?,
        }
        if let Some(entrance) = node.and_then(position) {
            tile.entrance = entrance;
        }
        tile.parts.sort_by_key(|part| (part.feature.kind, part.feature.sides.first()));
        tile.take_garden();
        tile.share_sides()?;
        Ok(tile)
    }

    fn count(&self, entry: Node, tile: Option<Node>) -> Result<u32, Diagnostic> {
        let number = |node: Node, key: &str| match node
            .attribute(key)
            .map(|text| (text, text.trim().parse::<u32>()))
        {
            None => Ok(None),
            Some((_, Ok(number))) if (1..=limits::COPIES).contains(&number.into()) => {
                Ok(Some(number))
            }
            Some((text, _)) => refuse(
                &self.document.span(node),
                format!(
                    "its `{key}` is {}, not a number from 1 to {}",
                    quoted(text),
                    limits::COPIES
                ),
            ),
        };
        let tile = tile.unwrap_or(entry);
        let count = number(entry, "count")?.or(number(tile, "count")?).unwrap_or(1);
        Ok(number(tile, "max")?.or(number(tile, "maxCount")?).map_or(count, |most| count.min(most)))
    }

    fn add_tile(&self, tile: &mut XmlTile, element: Node, depth: usize) -> Result<(), Diagnostic> {
        let span = self.document.span(element);
        if let Some(parent) = element.attribute("extends") {
            match self.parent(element, parent) {
                Some(_) if depth == MOST_ANCESTORS => {
                    return refuse(&span, "its `extends` leads in a circle");
                }
                Some(parent) => self.add_tile(tile, parent, depth + 1)?,
                None => self.add_bundled_tile(tile, parent)?,
            }
        }
        if let Some(group) = element.attribute("group") {
            tile.entrance = Entrance::Group(group.trim().to_owned());
        }
        tile.marks.extend(marks::in_attributes(element));
        let children = element.children().filter(Node::is_element);
        if children.clone().nth(MOST_CHILDREN).is_some() {
            return refuse(&span, format!("it has more than {MOST_CHILDREN} parts"));
        }
        children.into_iter().try_for_each(|child| self.add_child(tile, child))
    }

    /// Version 4 names a tile with its expansion's prefix, which the tile's own file leaves out.
    fn parent(&self, child: Node, id: &str) -> Option<Node<'a, 'a>> {
        let other = |id: &str| self.tiles.get(id).copied().filter(|tile| tile.id() != child.id());
        let is_bundled = TABLE.bundled_tile(id).is_some();
        other(id).or_else(|| other(id.split_once('.').filter(|_| !is_bundled)?.1))
    }

    fn add_bundled_tile(&self, tile: &mut XmlTile, id: &str) -> Result<(), Diagnostic> {
        let found = TABLE.bundled_tile(id).and_then(|(owner, ours)| {
            let set = self.bundled[owner].get_or_init(|| {
                let keys = Keys::new().with("id", "imported").list("requires", [owner]);
                Some((self.check)(&NewFile::default().set(keys).to_string()).ok()?.0)
            });
            let set = set.as_ref()?;
            Some((set, set.tiles.iter().find(|tile| tile.id == ours && set[tile.set].id == owner)?))
        });
        let Some((set, ours)) = found else {
            return refuse(&tile.span, format!("this file does not define {}", quoted(id)));
        };
        tile.marks.extend(marks::of_symbols(set, &ours.symbols, TILE));
        for (index, feature) in ours.features.iter().enumerate() {
            let cities = feature.cities.iter();
            let named = cities.filter_map(|&city| ours.features[city].sides.first()).collect();
            let mut marks = marks::of_symbols(set, &feature.symbols, feature.kind.built_in_word());
            // The client has some marks on a feature that we have on the tile.
            if ours.features[..index].iter().all(|earlier| earlier.kind != feature.kind) {
                marks.extend(marks::of_symbols(set, &ours.symbols, feature.kind.built_in_word()));
            }
            add(
                tile,
                XmlFeature { named, marks, ..XmlFeature::new(feature.clone(), tile.span.clone()) },
            );
        }
        if ours.stage != Stage::Start {
            tile.entrance = Entrance::Known(ours.stage);
        }
        Ok(())
    }

    fn add_child(&self, tile: &mut XmlTile, node: Node) -> Result<(), Diagnostic> {
        let span = self.document.span(node);
        let kind = match node.tag_name().name() {
            "city" => FeatureKind::CITY,
            "road" => FeatureKind::ROAD,
            "river" => FeatureKind::RIVER,
            "field" | "farm" => FeatureKind::FIELD,
            "monastery" | "cloister" => FeatureKind::CLOISTER,
            name => {
                tile.marks
                    .extend((!OTHER_ELEMENTS.contains(&name)).then(|| marks::of_element(node)));
                return Ok(());
            }
        };
        if node.has_attribute("city-gate") {
            return refuse(&span, "it has a city gate on its very edge");
        }
        let text: String =
            node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
        let mut part = XmlFeature::new(Feature::new(kind, Sides::default()), span.clone());
        part.marks = marks::in_attributes(node);
        match kind {
            FeatureKind::CLOISTER => {}
            FeatureKind::FIELD => {
                part.feature.halves = halves(&text, &span)?;
                part.named = sides(node.attribute("city").unwrap_or_default(), &span)?;
            }
            _ if text.split_whitespace().all(is_inner) => {
                return refuse(
                    &span,
                    format!("it has a {} that touches no side", kind.built_in_word()),
                );
            }
            _ => part.feature.sides = sides(&text, &span)?,
        }
        part.joins = sides(node.attribute("multi-edge").unwrap_or_default(), &span)?;
        part.feature.pennants = pennants(node, kind, &span)?;
        add(tile, part);
        Ok(())
    }
}

/// A tile that extends another repeats its cloister to give it a mark.
fn add(tile: &mut XmlTile, part: XmlFeature) {
    let cloister = tile.parts.iter_mut().find(|other| other.feature.kind == FeatureKind::CLOISTER);
    match (part.feature.kind, cloister) {
        (FeatureKind::FIELD, _) => tile.fields.push(part),
        (FeatureKind::CLOISTER, Some(cloister)) => cloister.marks.extend(part.marks),
        _ => tile.parts.push(part),
    }
}

/// Version 4 lays its start tile at the origin instead of naming a group.
fn position(tile: Node) -> Option<Entrance> {
    let position = tile.children().find(|node| node.has_tag_name("position"))?;
    let is_origin = ["x", "y"].iter().all(|&key| position.attribute(key) == Some("0"));
    Some(if is_origin { Entrance::Known(Stage::Start) } else { Entrance::LaidOut })
}

fn is_inner(word: &str) -> bool {
    INNER.contains(&word) || word.starts_with("INNER_F")
}

/// Sides may stand apart (`N W`), together (`NW`), or as all but one (`_S`).
fn sides(text: &str, span: &Span) -> Result<Sides, Diagnostic> {
    let side = |letter: char| Side::ALL.into_iter().find(|side| side.letter().starts_with(letter));
    text.split_whitespace().try_fold(Sides::default(), |all, word| {
        let (letters, flip) = word.strip_prefix('_').map_or((word, 0), |letters| (letters, 0b1111));
        match letters.chars().map(side).collect::<Option<Sides>>().filter(|sides| !sides.is_empty())
        {
            Some(sides) => Ok(Sides(all.0 | (sides.0 ^ flip))),
            None => refuse(span, format!("{} is none of the sides N, E, S and W", quoted(word))),
        }
    })
}

fn halves(text: &str, span: &Span) -> Result<Halves, Diagnostic> {
    let words = text.split(|c: char| c.is_whitespace() || c == '.').filter(|word| !word.is_empty());
    let half = |word: &str| match HALVES.iter().position(|&name| name == word) {
        Some(index) => Ok(Half::at(index)),
        None => {
            refuse(span, format!("{} is none of the half-sides {}", quoted(word), HALVES.join(" ")))
        }
    };
    if words.clone().next().is_none() {
        return refuse(span, "it has a field that names no place");
    }
    words.filter(|word| !is_inner(word)).map(half).collect()
}

fn pennants(node: Node, kind: FeatureKind, span: &Span) -> Result<u8, Diagnostic> {
    let Some(text) = node.attribute("pennants").or(node.attribute("pennant")) else { return Ok(0) };
    match marks::amount(text).and_then(|count| u8::try_from(count).ok()) {
        Some(1..) if kind != FeatureKind::CITY => {
            refuse(span, format!("it has a pennant on a {}", kind.built_in_word()))
        }
        Some(count) if i64::from(count) <= limits::PENNANTS => Ok(count),
        _ => refuse(
            span,
            format!("{} is no number of pennants from 0 to {}", quoted(text), limits::PENNANTS),
        ),
    }
}
