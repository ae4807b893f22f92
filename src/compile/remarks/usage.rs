//! Symbols, figures and rules that nothing uses.

use std::collections::BTreeSet;

use super::in_game;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording;
use crate::model::{FigureId, Rule, SymbolId, Thing, TileSet};

fn on_tiles(set: &TileSet) -> BTreeSet<SymbolId> {
    in_game(set).flat_map(|tile| tile.all_symbols()).collect()
}

/// The words of the rules that have no mechanic, and so refer to things only by naming them.
struct Prose(String);

impl Prose {
    fn of(set: &TileSet) -> Self {
        let text_only = set.rules.iter().filter(|rule| rule.mechanic.is_none());
        Self(
            text_only
                .map(|rule| format!("{}\n{}\n", rule.title, rule.text).to_lowercase())
                .collect(),
        )
    }

    fn mentions(&self, id: &str, name: &str) -> bool {
        [id, name].iter().any(|word| self.0.contains(&word.to_lowercase()))
    }
}

pub fn symbols(set: &TileSet) -> Vec<Diagnostic> {
    let (placed, prose) = (on_tiles(set), Prose::of(set));
    let ruled: BTreeSet<SymbolId> = set.rules.iter().flat_map(Rule::symbols).collect();
    let own = (0..set.symbols.len()).map(SymbolId).filter(|&id| set[id].set == set.main);
    let remark = |id: SymbolId| {
        let symbol = &set[id];
        let (what, help) = if !placed.contains(&id) {
            (
                "is on no tile",
                format!("Put `symbols = [\"{}\"]` on a tile or feature, or remove it.", symbol.id),
            )
        } else if symbol.scenery || ruled.contains(&id) || prose.mentions(&symbol.id, &symbol.name)
        {
            return None;
        } else {
            (
                "is in no rule",
                "Add a [[rule]] for it, or `scenery = true` if it is only decoration.".into(),
            )
        };
        Some(Diagnostic::warning(
            Code::UnusedSymbol,
            &symbol.span,
            format!("the symbol `{}` {what}", symbol.id),
            help,
        ))
    };
    own.filter_map(remark).collect()
}

pub fn figures(set: &TileSet) -> Vec<Diagnostic> {
    let prose = Prose::of(set);
    let turns = set.examples.iter().flat_map(|example| &example.turns);
    let placed: BTreeSet<FigureId> = turns.filter_map(|(turn, _)| Some(turn.figure()?.0)).collect();
    let is_unused = |&id: &FigureId| {
        set[id].set == set.main
            && !placed.contains(&id)
            && !set.rules.iter().any(|rule| rule.names(Thing::Figure(id)))
            && !prose.mentions(&set[id].id, &set[id].name)
    };
    let remark = |id: FigureId| {
        let message = format!("the figure `{}` is in no rule and no example", set[id].id);
        Diagnostic::warning(
            Code::UnusedFigure,
            &set[id].span,
            message,
            "Add a [[rule]] for it, or remove it.",
        )
    };
    // The first figure is the plain meeple, which the base rules use.
    (1..set.figures.len()).map(FigureId).filter(is_unused).map(remark).collect()
}

pub fn rules(set: &TileSet) -> Vec<Diagnostic> {
    let placed = on_tiles(set);
    let own = set.rules.iter().filter(|rule| rule.set == set.main);
    own.filter_map(|rule| never_applies(set, rule, &placed)).collect()
}

fn never_applies(set: &TileSet, rule: &Rule, placed: &BTreeSet<SymbolId>) -> Option<Diagnostic> {
    let mut wanted = rule.symbols();
    let is_missing =
        |thing: &Thing| matches!(thing, Thing::Symbol(symbol) if !placed.contains(symbol));
    let can_apply = match &rule.sentence {
        Some(sentence) => sentence.needs(&is_missing).is_none(),
        None => wanted.is_empty() || wanted.iter().any(|symbol| placed.contains(symbol)),
    };
    if can_apply {
        return None;
    }
    wanted.retain(|symbol| !placed.contains(symbol));
    let names = wording::list(wanted.iter().map(|&symbol| format!("`{}`", set[symbol].id)), "or");
    let message = format!("the rule `{}` never applies, because no tile has {names}", rule.id);
    Some(Diagnostic::warning(
        Code::UnusedRule,
        &rule.span,
        message,
        "Put the symbol on a tile, or remove the rule.",
    ))
}
