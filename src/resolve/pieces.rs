//! Symbols and figures. Their ids are shared by all the sets of a game.

use std::collections::BTreeSet;

use super::checker::{Checker, every};
use super::ids;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;

use crate::base::wording::{self, quoted};
use crate::model::{Die, FeatureKind, Figure, FigureId, SetId, Symbol, SymbolId};
use crate::syntax::{At, Key, RawFigure, RawSymbol, plain};

const SYMBOL_MM: f64 = 7.5;
const FIGURE_MM: f64 = 16.0;

pub fn add(checker: &mut Checker, set: SetId) {
    let raw = &checker.source(set).raw;
    for symbol in raw.symbol.items() {
        add_symbol(checker, set, symbol);
    }
    for figure in raw.figure.items() {
        add_figure(checker, set, figure);
    }
    let dice = raw.die.items().iter().map(|die| (&die.id, &die.name, &die.faces, false));
    for (id, name, faces, is_bag) in
        dice.chain(raw.bag.items().iter().map(|bag| (&bag.id, &bag.name, &bag.holds, true)))
    {
        let claim = checker.names.die_ids.claim(id);
        let Some(id) = claimed(checker, id, claim) else { continue };
        if faces.is_whole() && faces.items().is_empty() {
            checker.error(
                Code::BadValue,
                &faces.span,
                "there is nothing to roll or draw",
                "List one number or more.",
            );
        }
        checker.rules_are_sound &= faces.is_whole() && !faces.items().is_empty();
        let faces = faces.items().iter().map(|face| face.0).collect();
        checker.set.dice.push(Die { name: ids::name_or(name, &id), id, set, faces, is_bag });
    }
    let mut areas = ids::Ids::of("area");
    for area in raw.area.items() {
        checker.names.is_complete &=
            checker.passed(areas.claim(&area.id)).is_some() && area.is_sound;
    }
}

/// A bad id is still given, so that it stays known.
fn claimed(
    checker: &mut Checker,
    key: &Key<String>,
    claim: Result<(), Diagnostic>,
) -> Option<String> {
    checker.rules_are_sound &= checker.passed(claim).is_some() && !key.is_bad;
    checker.names.is_complete &= !key.is_bad;
    key.get().cloned()
}

fn add_symbol(checker: &mut Checker, set: SetId, raw: &RawSymbol) -> Option<()> {
    let claim = checker.names.symbol_ids.claim(&raw.id);
    let id = claimed(checker, &raw.id, claim)?;
    if id == "pennant" {
        let help = "Give it another id. A city gets the usual ones with `pennants = 1`.";
        checker.error(Code::DuplicateId, &raw.id.span, "the pennant is built in", help);
    }
    if raw.on.get().is_some_and(|on| on.is_whole && on.items.is_empty()) {
        let help = "Name what it may stand on, such as `on = \"city\"`.";
        checker.error(Code::BadValue, &raw.on.span, "this symbol could stand nowhere", help);
    }
    let (on_features, on_tile) = grounds(checker, set, raw);
    let symbol = Symbol {
        name: ids::name_or(&raw.name, &id),
        id: id.clone(),
        set,
        on_features,
        on_tile,
        picture: checker.picture(set, &raw.picture),
        size_mm: raw.size.get().map_or(SYMBOL_MM, |size| size.0),
        spot: raw.spot.or(Default::default()),
        scenery: raw.scenery.or(false),
        text: raw.text.text(),
        span: raw.id.span.clone(),
    };
    checker.rules_are_sound &= raw.is_sound;
    let index = SymbolId(checker.set.symbols.len());
    checker.set.symbols.push(symbol);
    // A symbol that is defined twice is reported once, not again wherever it is used.
    let first = *checker.names.symbols.entry(id).or_insert(index);
    checker.names.borrowed.insert((set, first));
    Some(())
}

/// The kinds of feature that a symbol may stand on, and whether it may stand on a tile as a whole.
fn grounds(checker: &mut Checker, set: SetId, raw: &RawSymbol) -> (Vec<FeatureKind>, bool) {
    let (tiles, kinds): (Vec<_>, Vec<_>) =
        raw.on.items().iter().partition(|name| plain(&name.value) == "tile");
    let named = every(kinds.into_iter().map(|name| match checker.set[set].in_play {
        true => checker.kind(&name.value, &name.span, Code::BadValue, &["tile"]),
        // A set that only lends the symbol brings no terrain with it.
        false => checker.find_kind(&name.value),
    }));
    let named = named.filter(|_| raw.on.is_whole() && !raw.on.items().is_empty());
    let is_allowed = |kind: &FeatureKind| named.as_ref().is_none_or(|named| named.contains(kind));
    (checker.set.feature_kinds().filter(is_allowed).collect(), named.is_none() || !tiles.is_empty())
}

fn add_figure(checker: &mut Checker, set: SetId, raw: &RawFigure) -> Option<()> {
    let claim = checker.names.figure_ids.claim(&raw.id);
    let id = claimed(checker, &raw.id, claim)?;
    if raw.follower.or(false) && (raw.neutral.or(false) || raw.area.get().is_some()) {
        let help = "Take `follower` out. A follower is a player's, and is scored with its feature.";
        checker.error(
            Code::BadValue,
            &raw.follower.span,
            "a figure that is neutral or has an area is no follower",
            help,
        );
    }
    let figure = Figure {
        name: ids::name_or(&raw.name, &id),
        id: id.clone(),
        set,
        count: raw.count.count_or(1),
        neutral: raw.neutral.or(false),
        token: raw.token.or(false),
        follower: raw.follower.or(raw.area.get().is_none()) && !raw.neutral.or(false),
        area: raw.area.get().cloned(),
        picture: checker.picture(set, &raw.picture),
        size_mm: raw.size.get().map_or(FIGURE_MM, |size| size.0),
        text: raw.text.text(),
        span: raw.id.span.clone(),
    };
    checker.rules_are_sound &= raw.is_sound;
    checker.names.figures.entry(id).or_insert(FigureId(checker.set.figures.len()));
    checker.set.figures.push(figure);
    Some(())
}

/// A set that is not in play brings only the symbols that are borrowed from it. They come before
/// all others, so that a clash is reported in the author's file.
pub fn add_lent(checker: &mut Checker, set: SetId) {
    let lender = checker.source(set);
    let borrowers = checker.sources.iter().filter(|source| source.in_play);
    let names = borrowers.flat_map(|source| {
        source.borrows().iter().filter(|name| source.named.get(&name.value) == Some(&set.0))
    });
    let ids: BTreeSet<&str> = names.filter_map(|name| name.value.rsplit('/').next()).collect();
    for raw in ids.into_iter().filter_map(|id| lender.raw.symbol_named(id)) {
        add_symbol(checker, set, raw);
    }
}

pub fn borrow(checker: &mut Checker, set: SetId) {
    for name in checker.source(set).borrows() {
        match borrowed(checker, set, name) {
            Some(symbol) => drop(checker.names.borrowed.insert((set, symbol))),
            None => checker.names.is_complete = false,
        }
    }
}

fn borrowed(checker: &mut Checker, set: SetId, name: &At<String>) -> Option<SymbolId> {
    let Some((_, id)) = name.value.rsplit_once('/') else {
        let message = format!("{} does not say which set to borrow from", quoted(&name.value));
        let help = "Write \"set/symbol\", such as \"inns-and-cathedrals/inn\".";
        return checker.refuse(Code::BadValue, &name.span, message, help);
    };
    let lender = SetId(*checker.source(set).named.get(&name.value)?);
    if let Some(known) = checker.set.symbols.iter().position(|s| s.set == lender && s.id == id) {
        return Some(SymbolId(known));
    }
    let offered = checker.source(lender).raw.symbol.items();

    let message = format!("the set `{}` has no symbol {}", checker.set[lender].id, quoted(id));
    let help = wording::remedy(id, offered.iter().filter_map(|raw| Some(raw.id.get()?.as_str())));
    checker.refuse(Code::UnknownSymbol, &name.span, message, help)
}
