//! Looks up symbols, figures and tiles by name, as each set sees them.

use std::collections::{BTreeMap, BTreeSet};

use super::checker::Checker;
use super::gather::SetFile;
use super::ids::Ids;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::wording::{self, quoted};
use crate::model::{FigureId, SetId, SymbolId, TileId};
use crate::syntax::{self, At, RawFile};

pub struct Names {
    pub symbols: BTreeMap<String, SymbolId>,
    pub figures: BTreeMap<String, FigureId>,
    /// For each set. `None` for a tile that could not be built.
    pub tiles: Vec<BTreeMap<String, Option<TileId>>>,
    pub borrowed: BTreeSet<(SetId, SymbolId)>,
    pub symbol_ids: Ids,
    pub figure_ids: Ids,
    pub die_ids: Ids,
    /// False when a set or an id could not be read, so that an unknown name may be its.
    pub is_complete: bool,
    /// For each set: itself, `base`, and all that it needs, however indirectly.
    visible: Vec<BTreeSet<SetId>>,
}

impl Names {
    pub fn new(sources: &[SetFile]) -> Self {
        Self {
            symbols: BTreeMap::new(),
            figures: BTreeMap::new(),
            tiles: vec![BTreeMap::new(); sources.len()],
            borrowed: BTreeSet::new(),
            symbol_ids: Ids::of("symbol"),
            figure_ids: Ids::of("figure"),
            die_ids: Ids::of("die or bag"),
            is_complete: sources.iter().all(has_all_its_parts),
            visible: (0..sources.len()).map(|set| reachable(sources, set)).collect(),
        }
    }
}

fn has_all_its_parts(source: &SetFile) -> bool {
    let raw = &source.raw;
    raw.set.get().is_some_and(|set| set.requires.is_whole() && set.borrows.is_whole())
        && source.needed_names().iter().all(|name| source.named.contains_key(&name.value))
        && [raw.include.is_whole(), raw.tile.is_whole(), raw.symbol.is_whole()] == [true; 3]
        && raw.terrain.is_whole()
        && raw.place.is_whole()
        && raw.figure.is_whole()
        && raw.rule.is_whole()
        && raw.include.items().iter().all(|include| !include.set.is_bad)
}

fn reachable(sources: &[SetFile], from: usize) -> BTreeSet<SetId> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![0, from];
    while let Some(set) = waiting.pop() {
        if reached.insert(SetId(set)) {
            waiting.extend(&sources[set].needs);
        }
    }
    reached
}

pub fn bundled_set_where(has: impl Fn(&RawFile) -> bool) -> Option<String> {
    let found = BUNDLED_SETS.into_iter().find(|id| syntax::bundled(id).is_some_and(&has));
    found.map(String::from)
}

impl Checker<'_> {
    pub fn reports_unknown_names(&self) -> bool {
        self.names.is_complete && !self.has_given_up()
    }

    pub fn sees(&self, set: SetId, other: SetId) -> bool {
        self.names.visible[set.0].contains(&other)
    }

    fn sees_symbol(&self, set: SetId, symbol: SymbolId) -> bool {
        self.sees(set, self.set[symbol].set) || self.names.borrowed.contains(&(set, symbol))
    }

    pub fn symbol(&mut self, set: SetId, name: &At<String>) -> Option<SymbolId> {
        let id = name.value.as_str();
        let defined = self.names.symbols.get(id).copied();
        let seen = defined.filter(|&symbol| self.sees_symbol(set, symbol));
        if seen.is_some() || !self.reports_unknown_names() {
            return seen;
        }
        let defines = |raw: &RawFile| raw.symbol_named(id).is_some();
        let owner = defined.map(|symbol| self.set[self.set[symbol].set].id.clone());
        let known = self.names.symbols.iter().filter(|(_, symbol)| self.sees_symbol(set, **symbol));
        let known: Vec<&str> = known.map(|(id, _)| id.as_str()).collect();
        let help = match (owner.or_else(|| bundled_set_where(defines)), wording::nearest(id, known))
        {
            (Some(owner), _) => format!(
                "The set `{owner}` defines it. In [set], add \"{owner}\" to `requires`, or borrow \
                 only the symbol with `borrows = [\"{owner}/{id}\"]`."
            ),
            (None, Some(meant)) => format!("Did you mean `{meant}`?"),
            _ if id.starts_with("pennant") => {
                "A pennant is no symbol: give the city `pennants = 1`.".into()
            }
            _ => "Define it in a [[symbol]] table, or require the set that does.".into(),
        };
        self.refuse(
            Code::UnknownSymbol,
            &name.span,
            format!("there is no symbol {} here", quoted(id)),
            help,
        )
    }

    pub fn figure(&mut self, set: SetId, id: &str, span: &Span) -> Option<FigureId> {
        let sees = |figure: &FigureId| self.sees(set, self.set[*figure].set);
        let defined = self.names.figures.get(id).copied();
        if let Some(figure) = defined.filter(sees) {
            return Some(figure);
        }
        let known = self.names.figures.iter().filter(|(_, figure)| sees(figure));
        let remedy = wording::remedy(id, known.map(|(id, _)| id.as_str()));
        self.reports_unknown_names().then_some(())?;
        let defines = |raw: &RawFile| {
            raw.figure.items().iter().any(|f| f.id.get().is_some_and(|own| own == id))
        };
        let owner = defined.map(|figure| self.set[self.set[figure].set].id.clone());
        let help = owner.or_else(|| bundled_set_where(defines)).map_or(remedy, |owner| {
            format!("The set `{owner}` defines it. In [set], add \"{owner}\" to `requires`.")
        });
        self.refuse(
            Code::UnknownFigure,
            span,
            format!("there is no figure {} here", quoted(id)),
            help,
        )
    }

    /// A tile as the main set names it: `gate`, or `base/cloister`.
    pub fn tile(&mut self, name: &str, span: &Span) -> Option<TileId> {
        let main = self.set.main;
        let Some((set_id, id)) = name.split_once('/') else {
            return self.names.tiles[main.0]
                .get(name)
                .copied()
                .unwrap_or_else(|| self.unknown_tile(name, span));
        };
        // The main set may share its id with one that it requires, which then comes first.
        let mut sets = (0..self.sources.len()).map(SetId).filter(|&set| set != main).chain([main]);
        match sets.find(|&set| self.set[set].in_play && self.set[set].id == set_id) {
            Some(set) => self.tile_of(set, id, span),
            None if BUNDLED_SETS.contains(&set_id) => {
                let help = format!("In [set], add \"{set_id}\" to `requires`.");
                self.refuse(
                    Code::UnknownTile,
                    span,
                    format!("the set `{set_id}` is not in play"),
                    help,
                )
            }
            None => self.unknown_tile(name, span),
        }
    }

    pub fn tile_of(&mut self, set: SetId, id: &str, span: &Span) -> Option<TileId> {
        if let Some(&tile) = self.names.tiles[set.0].get(id) {
            return tile;
        }
        self.reports_unknown_names().then_some(())?;
        let message = format!("the set `{}` has no tile {}", self.set[set].id, quoted(id));
        let help = wording::remedy(id, self.names.tiles[set.0].keys().map(String::as_str));
        self.refuse(Code::UnknownTile, span, message, help)
    }

    fn unknown_tile(&mut self, name: &str, span: &Span) -> Option<TileId> {
        self.reports_unknown_names().then_some(())?;
        let all: Vec<String> =
            (0..self.set.tiles.len()).map(|tile| self.set.tile_name(TileId(tile))).collect();
        let in_another_set =
            all.iter().find(|full| full.split_once('/').is_some_and(|(_, id)| id == name));
        let meant = in_another_set
            .map(String::as_str)
            .or_else(|| wording::nearest(name, all.iter().map(String::as_str)));
        let help = match meant {
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => "Use the id of one of this set's tiles, or \"set/tile\" for another set's; \
                     `bastide list sets base` shows the base game's."
                .into(),
        };
        self.refuse(Code::UnknownTile, span, format!("there is no tile {}", quoted(name)), help)
    }
}
