//! What the cards and the rule book say. A template makes Markdown from the set, and the
//! Markdown becomes a flat list of blocks.

mod context;
mod literal;
mod markdown;
mod names;
mod pictures;
pub mod scope;
mod story;
mod template;
mod topics;
mod voice;

pub use literal::{prepare, unescape};
pub use markdown::{keep_products, parse};
pub use names::icon_names;
pub use template::templates;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::game::Playthrough;
use crate::kit::print::diagram::Diagram;
use crate::model::{FigureId, SymbolId, TileId, TileSet};
use crate::scene::Colour;
use crate::typeset;
use markdown::Misprint;

pub type Block = typeset::Block<Icon, Illustration>;
pub type Heading = typeset::Heading<Icon>;
pub type Inline = typeset::Inline<Icon>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Icon {
    Pennant,
    Symbol(SymbolId),
    Figure(FigureId, Option<Colour>),
    /// On what is not allowed.
    Cross,
}

pub enum Illustration {
    Icon(Icon),
    Tile(TileId),
    Area(Diagram),
    /// An index into the set's examples.
    Example(usize),
    /// Every kind of tile with its count.
    Distribution,
    Banner,
    /// What the marks on the examples mean.
    Key,
    /// A small picture, which stands beside the text after it where there is room.
    Beside(Box<Illustration>),
}

impl Illustration {
    pub fn tile(&self) -> Option<TileId> {
        match self {
            Self::Tile(tile) => Some(*tile),
            Self::Beside(picture) => picture.tile(),
            _ => None,
        }
    }
}

/// What the cards and the rule book say.
#[derive(Default)]
pub struct Prose {
    pub cards: Vec<Block>,
    pub rules: Vec<Block>,
}

impl Prose {
    /// Runs the templates. `games` are the set's examples, played.
    pub fn new(set: &TileSet, games: &[Playthrough], found: &mut Vec<Diagnostic>) -> Self {
        let context = context::of(set, games);
        let [cards, rules] = templates().map(|(name, _)| {
            blocks(set, name, &context, found)
                .map_err(|fault| found.push(fault))
                .unwrap_or_default()
        });
        Self { cards, rules }
    }
}

/// Runs the template of this name, which is the set's own if it has one.
fn blocks(
    set: &TileSet,
    name: &str,
    context: &minijinja::Value,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Block>, Diagnostic> {
    let template = template::Template::of(set, name)?;
    let (blocks, misprints) = parse(set, &template.render(context)?);
    for misprint in misprints {
        if set.templates.contains_key(name) {
            return Err(template.fault(misprint));
        }
        warnings.push(in_another_set(set, misprint));
    }
    if blocks.is_empty() { Err(template.empty()) } else { Ok(blocks) }
}

/// The main set's own text has been checked, so this is in text that it takes from another.
fn in_another_set(set: &TileSet, Misprint { written, fault }: Misprint) -> Diagnostic {
    let rules = set.rules.iter().map(|rule| (rule.set, &rule.text));
    let mut texts = rules.chain(set.symbols.iter().map(|symbol| (symbol.set, &symbol.text)));
    let last_word = written.rsplit('/').next().unwrap_or_default();
    let owner = texts.find(|(owner, text)| *owner != set.main && text.contains(last_word));
    let message = match owner {
        Some((owner, _)) => format!("in {}, {}", set[owner].span.file.name, fault.message),
        None => fault.message,
    };
    Fault { message, ..fault }.warning_at(Code::BadValue, &set.info().span)
}
