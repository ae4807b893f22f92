//! The XML file as a whole: its sets, and which tiles the chosen one has.

use std::collections::BTreeMap;
use std::sync::Arc;

use roxmltree::Node;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::markup::nesting;
use crate::base::wording::{quoted, remedy};

const MOST_NESTING: usize = 64;

pub fn decode(name: &str, bytes: &[u8]) -> Result<Arc<SourceFile>> {
    let whole =
        Span { file: Arc::new(SourceFile { name: name.into(), text: String::new() }), range: 0..0 };
    if bytes.starts_with(b"PK") {
        let help = "An add-on is a ZIP archive. Unpack it, and import the XML file inside.";
        return Err(
            Diagnostic::error(Code::Syntax, &whole, "this is an archive, not XML", help).into()
        );
    } else if bytes.len() as u64 > limits::SET_FILE_BYTES {
        let message =
            format!("this file is larger than the limit of {} MiB", limits::SET_FILE_BYTES >> 20);
        return Err(Diagnostic::error(
            Code::Limit,
            &whole,
            message,
            "Check that it is a tile file.",
        )
        .into());
    }
    Ok(crate::base::decode::decode(name, bytes)?)
}

pub struct Document<'a> {
    file: &'a Arc<SourceFile>,
    xml: roxmltree::Document<'a>,
}

/// The set to import.
pub struct Chosen<'a> {
    /// `None` when the file only lists tiles.
    pub id: Option<&'a str>,
    pub title: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    pub span: Span,
}

/// One kind of tile in a set.
pub struct Entry<'a> {
    pub id: &'a str,
    /// The element that holds its count: a `<ref>`, or the `<tile>` itself.
    pub node: Node<'a, 'a>,
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a Arc<SourceFile>) -> Result<Self> {
        if nesting(&file.text) > MOST_NESTING {
            let message = format!("elements are nested more than {MOST_NESTING} deep");
            let whole = Span { file: Arc::clone(file), range: 0..0 };
            return Err(Diagnostic::error(
                Code::Limit,
                &whole,
                message,
                "Check that each element is closed.",
            )
            .into());
        }
        let xml =
            roxmltree::Document::parse(&file.text).map_err(|fault| malformed(file, &fault))?;
        Ok(Self { file, xml })
    }

    /// An element's opening line.
    pub fn span(&self, node: Node) -> Span {
        Span { file: Arc::clone(self.file), range: node.range() }
    }

    /// The client finds elements by name, at any depth.
    fn all(&'a self, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
        self.xml.descendants().filter(move |node| node.has_tag_name(name))
    }

    /// Each tile by its id. As in the client, the last of several with one id counts.
    pub fn tiles(&'a self) -> BTreeMap<&'a str, Node<'a, 'a>> {
        self.all("tile").filter_map(|tile| Some((tile.attribute("id")?, tile))).collect()
    }

    pub fn set_ids(&'a self) -> impl Iterator<Item = &'a str> {
        self.all("tile-set").filter_map(|set| set.attribute("id"))
    }

    pub fn choose(
        &'a self,
        wanted: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Chosen<'a>> {
        let set =
            self.all("tile-set").find(|set| wanted.is_none() || set.attribute("id") == wanted);
        if let (Some(wanted), None) = (wanted, set) {
            let remedy = remedy(wanted, self.set_ids());
            return Err(Error::Usage(format!(
                "{} has no set {}. {remedy}",
                self.file.name,
                quoted(wanted)
            )));
        }
        let (nodes, key): (Vec<Node>, _) = match set {
            Some(set) => {
                (set.descendants().filter(|node| node.has_tag_name("ref")).collect(), "tile")
            }
            None => (self.all("tile").collect(), "id"),
        };
        let span = self.span(set.unwrap_or(self.xml.root_element()));
        if nodes.len() > limits::TILE_KINDS {
            let message = format!("this set has more than {} kinds of tile", limits::TILE_KINDS);
            return Err(
                Diagnostic::error(Code::Limit, &span, message, "Split it into several.").into()
            );
        }
        let entries: Vec<Entry> = nodes
            .into_iter()
            .map(|node| Entry { id: node.attribute(key).unwrap_or_default(), node })
            .collect();
        if set.is_some() {
            warnings.extend(self.redefinitions(&entries));
        }
        let id = set.and_then(|set| set.attribute("id"));
        Ok(Chosen { id, title: id.and_then(|id| self.title(id)), entries, span })
    }

    fn redefinitions(&'a self, entries: &[Entry]) -> Vec<Diagnostic> {
        let counted = self.tiles();
        let used: std::collections::BTreeSet<&str> = entries.iter().map(|entry| entry.id).collect();
        let warning = |tile: Node| {
            let id = tile
                .attribute("id")
                .filter(|id| used.contains(id) && counted.get(id) != Some(&tile))?;
            let message = format!("{} is defined again further down", quoted(id));
            let help = "The last definition is imported. If both are meant, give one another id.";
            Some(Diagnostic::warning(Code::SourceFault, &self.span(tile), message, help))
        };
        self.all("tile").filter_map(warning).collect()
    }

    /// The title of the expansion that offers a set, in either edition.
    fn title(&'a self, set: &str) -> Option<&'a str> {
        let offers = |node: Node| {
            node.attribute("tile-set")
                .is_some_and(|id| id == set || id == super::ids::without_edition(set))
        };
        let expansion =
            self.all("expansion").find(|expansion| expansion.descendants().any(offers))?;
        let title = expansion.children().find(|node| node.has_tag_name("title"))?.text()?.trim();
        (1..=limits::NAME_CHARACTERS).contains(&title.chars().count()).then_some(title)
    }
}

fn malformed(file: &Arc<SourceFile>, fault: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    let (text, place) = (&file.text, fault.pos());
    let start = match fault {
        UnclosedRootNode | UnexpectedEndOfStream => text.trim_end().len(),
        DtdDetected => text.find("<!DOCTYPE").unwrap_or(0),
        _ => {
            let line: usize = text
                .split_inclusive('\n')
                .take(place.row.saturating_sub(1) as usize)
                .map(str::len)
                .sum();
            let column = text[line..].char_indices().nth(place.col.saturating_sub(1) as usize);
            column.map_or(text.len(), |(offset, _)| line + offset)
        }
    };
    let help = match fault {
        DtdDetected => "Remove the <!DOCTYPE>; a tile file needs none.",
        _ => {
            "Check that each tag is closed and each attribute is in quotes, and that this is the whole file."
        }
    };
    let reason = fault.to_string().replace(&format!(" at {place}"), "");
    let span = Span { file: Arc::clone(file), range: start..start };
    Diagnostic::error(Code::Syntax, &span, format!("this XML cannot be read: {reason}"), help)
}
