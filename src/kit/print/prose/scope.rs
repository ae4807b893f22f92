//! What a kit explains: the main set, and as much of an included set as its chosen tiles need.

use crate::model::{FigureId, KindInfo, Rule, SetId, SymbolId, Thing, TileSet};

const BASE: SetId = SetId(0);

/// Whether the kit holds every tile of another set that is in the game.
fn is_included(set: &TileSet, other: SetId) -> bool {
    let tiles = || set.tiles.iter().filter(|tile| tile.set == other);
    let in_kit = set.own_tiles.iter().filter(|&&tile| set[tile].set == other);
    other != set.main
        && set[other].in_play
        && tiles().next().is_some()
        && tiles().filter(|tile| tile.count > 0).count() == in_kit.count()
}

fn is_on_a_tile(set: &TileSet, symbol: SymbolId) -> bool {
    set.tiles.iter().any(|tile| tile.count > 0 && tile.all_symbols().any(|s| s == symbol))
}

pub fn takes_symbol(rule: &Rule, symbol: SymbolId) -> bool {
    rule.names(Thing::Symbol(symbol))
}

pub fn takes_figure(rule: &Rule, figure: FigureId) -> bool {
    rule.names(Thing::Figure(figure))
}

/// An included set's rule for symbols whose tiles were all left out.
pub fn is_idle(set: &TileSet, rule: &Rule) -> bool {
    !rule.symbols().is_empty()
        && is_included(set, rule.set)
        && !rule.symbols().into_iter().any(|symbol| is_on_a_tile(set, symbol))
}

pub fn has_rule(set: &TileSet, rule: &Rule) -> bool {
    rule.set == set.main || rule.set != BASE && is_included(set, rule.set) && !is_idle(set, rule)
}

pub fn has_symbol(set: &TileSet, symbol: SymbolId) -> bool {
    let owner = set[symbol].set;
    owner == set.main || is_included(set, owner) && is_on_a_tile(set, symbol)
}

/// The terrains and places that the kit explains.
pub fn declared_kinds(set: &TileSet) -> impl Iterator<Item = &KindInfo> {
    set.kinds.iter().filter(|info| {
        info.declared.as_ref().is_some_and(|declared| {
            let mut features = set.own_tiles.iter().flat_map(|&tile| &set[tile].features);
            declared.set == set.main
                || is_included(set, declared.set) && features.any(|f| f.kind == info.kind)
        })
    })
}

/// What players need besides the kit.
pub enum Extra {
    Whole(SetId),
    Figures(SetId, Vec<FigureId>),
}

pub fn needs(set: &TileSet) -> Vec<Extra> {
    let mut wanted = [&[BASE], set.info().requires.as_slice()].concat();
    let mut needs = Vec::new();
    // A set comes after those that it requires.
    for other in (0..set.sets.len()).rev().map(SetId).filter(|&other| other != set.main) {
        if !wanted.contains(&other) {
            continue;
        }
        if is_included(set, other) {
            wanted.extend(&set[other].requires);
            let figures = figures_in_use(set, other);
            needs.extend((!figures.is_empty()).then_some(Extra::Figures(other, figures)));
        } else {
            needs.push(Extra::Whole(other));
        }
    }
    needs.reverse();
    needs
}

fn figures_in_use(set: &TileSet, owner: SetId) -> Vec<FigureId> {
    let is_used = |figure: FigureId| {
        let mut rules = set.rules.iter().filter(|rule| takes_figure(rule, figure)).peekable();
        rules.peek().is_none() || rules.any(|rule| !is_idle(set, rule))
    };
    (0..set.figures.len()).map(FigureId).filter(|&id| set[id].set == owner && is_used(id)).collect()
}
