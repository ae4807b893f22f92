//! What a word of a rule stands for. A rule may name the things of any set of the game, and those
//! of a bundled set that is not in it.

use crate::base::embedded::BUNDLED_SETS;
use crate::model::{Area, FigureId, Pattern, SetId, SymbolId, Thing};
use crate::resolve::checker::Checker;
use crate::resolve::ids;
use crate::syntax::{self, RawFile, plain};

pub const BUILT_IN: [(&str, Thing); 10] = [
    ("it", Thing::It),
    ("tile", Thing::Tile),
    ("gap", Thing::Gap),
    ("pennant", Thing::Pennant),
    ("feature", Thing::AnyFeature),
    ("figure", Thing::AnyFigure),
    ("follower", Thing::Follower),
    ("corner", Thing::Corner),
    ("roll", Thing::Roll),
    ("point", Thing::Point),
];

/// Which wins, where a symbol and a figure have one id.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Any,
    Symbol,
    Figure,
}

/// A word, and what it would be in the singular.
fn forms(word: &str) -> impl Iterator<Item = String> {
    let stem = |ending, then| word.strip_suffix(ending).map(|stem| format!("{stem}{then}"));
    [Some(word.to_owned()), stem("s", ""), stem("es", ""), stem("ies", "y")].into_iter().flatten()
}

impl Checker<'_> {
    /// A thing of this game. A borrowed symbol counts only for the set that borrows it.
    pub(super) fn thing_in_play(&self, asker: SetId, word: &str, sort: Sort) -> Option<Thing> {
        forms(word).find_map(|id| {
            let counts = |&symbol: &SymbolId| {
                self.set[self.set[symbol].set].in_play
                    || self.names.borrowed.contains(&(asker, symbol))
            };
            let symbols = (0..self.set.symbols.len()).map(SymbolId).filter(counts);
            let symbol = symbols
                .into_iter()
                .find(|&symbol| plain(&self.set[symbol].id) == id)
                .map(Thing::Symbol);
            let figure = self
                .set
                .figures
                .iter()
                .position(|figure| plain(&figure.id) == id)
                .map(|index| Thing::Figure(FigureId(index)));
            let built_in = BUILT_IN.into_iter().find(|known| known.0 == id).map(|known| known.1);
            match sort {
                Sort::Any => {
                    built_in.or(self.find_kind(&id).map(Thing::Kind)).or(symbol).or(figure)
                }
                Sort::Symbol => symbol,
                Sort::Figure => {
                    built_in.filter(|thing| thing.is_figure() || *thing == Thing::It).or(figure)
                }
            }
        })
    }

    /// `inn`, or `inns-and-cathedrals/inn`.
    pub(super) fn thing(&self, asker: SetId, word: &str, sort: Sort) -> Option<Thing> {
        let Some((owner, id)) = word.split_once('/') else {
            return self
                .thing_in_play(asker, word, sort)
                .or_else(|| BUNDLED_SETS.iter().find_map(|set| absent(set, word, sort)));
        };
        let in_play =
            self.sources.iter().find(|source| source.in_play && plain(source.id()) == owner);
        match in_play.and_then(|source| name_in(&source.raw, id, sort)) {
            Some((_, sort)) => self.thing_in_play(asker, id, sort),
            None => absent(owner, id, sort),
        }
    }

    /// The words that [`Checker::thing`] knows in this game.
    pub(super) fn thing_words(&self, sort: Sort) -> Vec<String> {
        let built_in = BUILT_IN
            .into_iter()
            .filter(|known| sort == Sort::Any || known.1.is_figure())
            .map(|known| known.0);
        let others = self
            .set
            .kinds
            .iter()
            .map(|kind| &*kind.id)
            .chain(self.set.symbols.iter().map(|symbol| &*symbol.id));
        let figures = self.set.figures.iter().map(|figure| &*figure.id);
        built_in.chain(others.filter(|_| sort == Sort::Any)).chain(figures).map(plain).collect()
    }

    pub(super) fn drawn_area(&self, asker: SetId, word: &str) -> Option<Area> {
        let sets = [self.source(asker)]
            .into_iter()
            .chain(self.sources.iter().filter(|source| source.in_play));
        let mut areas = sets.flat_map(|source| source.raw.area.items());
        let own = areas.find(|area| area.id.get().is_some_and(|id| plain(id) == word));
        let pattern =
            own.and_then(|area| area.squares.get().cloned()).or_else(|| Pattern::named(word))?;
        Some(Area::Drawn(word.into(), pattern))
    }
}

/// The name and sort of a thing that a file declares.
fn name_in(raw: &RawFile, word: &str, sort: Sort) -> Option<(String, Sort)> {
    let terrains = raw.terrain.items().iter().map(|one| (&one.id, &one.name, Sort::Any));
    let places = raw.place.items().iter().map(|one| (&one.id, &one.name, Sort::Any));
    let symbols = raw.symbol.items().iter().map(|one| (&one.id, &one.name, Sort::Symbol));
    let figures = raw.figure.items().iter().map(|one| (&one.id, &one.name, Sort::Figure));
    let all = terrains.chain(places).chain(symbols).chain(figures);
    all.filter(|one| sort == Sort::Any || one.2 == sort).find_map(|(id, name, sort)| {
        let id = id.get().filter(|id| forms(word).any(|form| form == plain(id)))?;
        Some((ids::name_or(name, id), sort))
    })
}

fn absent(set: &str, word: &str, sort: Sort) -> Option<Thing> {
    let raw = syntax::bundled(set)?;
    let (name, _) = name_in(raw, word, sort)?;
    Some(Thing::Absent { name, set: ids::name_or(&raw.set.get()?.name, set) })
}
