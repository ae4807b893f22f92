//! The symbols that cells name: a bundled set's, or new ones.

use std::collections::BTreeMap;

use super::tile::TileRow;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault, Severity};
use crate::base::embedded::BUNDLED_SETS;
use crate::base::limits;
use crate::base::wording::{nearest, quoted};
use crate::clients::import::Symbols;
use crate::resolve::ids::slug;
use crate::syntax;

/// A bundled symbol's set, and whether the symbol is only scenery there.
type Bundled = BTreeMap<&'static str, (&'static str, bool)>;

/// Finds the symbols of all rows, and warns of each that is new where it is first named.
pub fn gather(tiles: &[TileRow], warnings: &mut Vec<Diagnostic>) -> Symbols {
    let (bundled, mut symbols, mut new) = (bundled(), Symbols::default(), BTreeMap::new());
    for tile in tiles {
        // A row's faults are reported when it is written.
        let _ = tile.keys(&mut |key, word| {
            match bundled.get_key_value(name(word).as_str()) {
                Some((id, &(set, is_scenery))) => symbols.take(set, id, is_scenery),
                None => drop(new.entry(name(word)).or_insert((tile, key))),
            }
            String::new()
        });
    }
    symbols.define(new.keys().map(|name| (name.as_str(), None)));
    warnings.extend(new.iter().take(limits::DEFINITIONS).map(|(name, (tile, key))| {
        let guess =
            nearest(name, bundled.keys().copied()).map(|id| format!("Did you mean `{id}`? "));
        let help = "It is drawn as a lettered disc, until you give it a picture and a rule.";
        let message = format!("no bundled set has a symbol {}, so it is a new one", quoted(name));
        let fault = Fault::new(message, guess.unwrap_or_default() + help);
        Diagnostic { severity: Severity::Warning, ..tile.error(key, Code::UnknownSymbol, fault) }
    }));
    symbols
}

/// How the set writes the symbol that a cell calls `word`, with its direction if it has one.
pub fn id(symbols: &Symbols, word: &str) -> String {
    let id = symbols.new.get(&name(word)).map_or_else(|| name(word), |new| new.id.clone());
    match word.split_once(':') {
        Some((_, direction)) => format!("{id}:{}", direction.to_uppercase()),
        None => id,
    }
}

fn name(word: &str) -> String {
    slug(word.split(':').next().unwrap_or_default(), "symbol")
}

/// Where several sets have an id, the first counts.
fn bundled() -> Bundled {
    let mut all = Bundled::new();
    for set in BUNDLED_SETS {
        for symbol in syntax::bundled(set).into_iter().flat_map(|raw| raw.symbol.items()) {
            if let Some(id) = symbol.id.get() {
                all.entry(id).or_insert((set, symbol.scenery.or(false)));
            }
        }
    }
    all
}
