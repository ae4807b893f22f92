//! What an imported set says above its tiles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::resolve::ids::{self, Distinct};
use crate::syntax;
use crate::syntax::write::{Keys, NewFile};

/// A symbol that the imported set has to define.
pub struct NewSymbol {
    pub id: String,
    /// What it stands on. Empty for anything.
    pub grounds: BTreeSet<&'static str>,
}

/// Where the tiles' symbols come from.
#[derive(Default)]
pub struct Symbols {
    requires: BTreeSet<&'static str>,
    borrows: BTreeSet<(&'static str, &'static str)>,
    /// By the name that the file gives each.
    pub new: BTreeMap<String, NewSymbol>,
}

impl Symbols {
    /// Takes a bundled set's symbol: with the set and its rules, or else borrowed alone.
    pub fn take(&mut self, set: &'static str, symbol: &'static str, is_borrowed: bool) {
        if is_borrowed {
            self.borrows.insert((set, symbol));
        } else {
            self.require(set);
        }
    }

    pub fn require(&mut self, set: &'static str) {
        self.requires.insert(set);
    }

    /// Defines the others, each on a ground if that is known, under ids that none of the sets
    /// taken from has.
    pub fn define<'a>(&mut self, named: impl Iterator<Item = (&'a str, Option<&'static str>)>) {
        let lenders = self.borrows.iter().map(|&(set, _)| set);
        let sets = lenders.chain(self.requires.iter().copied()).chain(["base"]);
        let mut ids = Distinct::default();
        for id in sets.flat_map(piece_ids).chain(["pennant"]).collect::<BTreeSet<_>>() {
            ids.claim(id);
        }
        for (name, ground) in named {
            let new = || NewSymbol { id: ids.claim(name), grounds: BTreeSet::new() };
            self.new.entry(name.to_owned()).or_insert_with(new).grounds.extend(ground);
        }
    }
}

/// The ids of a bundled set's symbols, figures and places, and of the symbols that it borrows.
fn piece_ids(set: &str) -> Vec<&'static str> {
    let Some(raw) = syntax::bundled(set) else { return Vec::new() };
    let symbols = raw.symbol.items().iter().filter_map(|symbol| symbol.id.get());
    let figures = raw.figure.items().iter().filter_map(|figure| figure.id.get());
    let borrowed = raw.set.get().into_iter().flat_map(|set| set.borrows.items());
    let borrowed = borrowed.filter_map(|name| name.value.rsplit('/').next());
    let places = raw.place.items().iter().filter_map(|place| place.id.get());
    symbols.chain(figures).chain(places).map(String::as_str).chain(borrowed).collect()
}

pub struct Preamble<'a> {
    /// The file that is imported. It names the set, unless that has an `id`.
    pub origin: &'a Path,
    pub id: Option<&'a str>,
    pub name: Option<&'a str>,
    /// Those about tiles that are left out become comments.
    pub warnings: &'a [Diagnostic],
    pub symbols: &'a Symbols,
    /// Whether some tile with a river is played between the start tile and the shuffled ones.
    pub has_early_river: bool,
}

impl Preamble<'_> {
    pub fn file(&self) -> NewFile {
        let (mut file, Symbols { requires, borrows, new }) = (NewFile::default(), self.symbols);
        let [origin, stem] = [self.origin.file_name(), self.origin.file_stem()]
            .map(|name| name.unwrap_or_default().to_string_lossy());
        file.comment(&format!("Imported from {origin}."));
        for warning in self.warnings.iter().filter(|warning| warning.code == Code::SkippedTile) {
            file.comment(&format!("{}.", warning.message));
        }
        let borrows = borrows.iter().filter(|(set, _)| !requires.contains(set));
        file.set(
            Keys::new()
                .with("id", ids::of_set(self.id.unwrap_or(&stem)))
                .maybe("name", self.name)
                .list("requires", requires.iter().copied())
                .list("borrows", borrows.map(|(set, symbol)| format!("{set}/{symbol}"))),
        );
        if !new.is_empty() {
            file.comment("These symbols are drawn as lettered discs and score nothing, until you")
                .comment("give each a `picture`, and a [[rule]] in place of `scenery`.");
        }
        for symbol in new.values() {
            file.entry("symbol", symbol.keys());
        }
        if self.has_early_river {
            file.entry("rule", river_rule());
        }
        file
    }
}

impl NewSymbol {
    fn keys(&self) -> Keys {
        let keys = Keys::new().with("id", &self.id);
        let keys = match self.grounds.first() {
            Some(&only) if self.grounds.len() == 1 => keys.with("on", only),
            _ => keys.list("on", self.grounds.iter().copied()),
        };
        keys.with("scenery", true)
    }
}

fn river_rule() -> Keys {
    let text = "River tiles are played first. Each must continue the river, which may not turn back on itself.";
    Keys::new().with("id", "river-course").with("mechanic", "river-course").with("text", text)
}
