//! Tiles: their features are put together, and their symbols put in place.

use super::checker::{Checker, every};
use super::ids::Ids;
use super::shape::{self, Pending};
use crate::base::code::Code;
use crate::base::limits;
use crate::base::wording;
use crate::model::fields::derive;
use crate::model::{
    End, Feature, FeatureKind, OwnArt, SetId, Spot, Symbol, SymbolId, Tile, TileId,
};
use crate::syntax::write::{NewFeature, features_line};
use crate::syntax::{At, RawTile};

pub fn add(checker: &mut Checker, set: SetId) {
    let mut ids = Ids::of("tile");
    for raw in checker.source(set).raw.tile.items() {
        if checker.has_given_up() {
            return;
        }
        let is_free = checker.passed(ids.claim(&raw.id)).is_some();
        let tile = tile(checker, set, raw).filter(|_| is_free && raw.is_sound);
        let index = tile.is_some().then_some(TileId(checker.set.tiles.len()));
        checker.set.tiles.extend(tile);
        match raw.id.get() {
            Some(id) => drop(checker.names.tiles[set.0].insert(id.clone(), index)),
            None => checker.names.is_complete = false,
        }
    }
}

fn tile(checker: &mut Checker, set: SetId, raw: &RawTile) -> Option<Tile> {
    let art = checker.asset(set, &raw.art, limits::PICTURE_BYTES);
    let loose = every(raw.symbols.items().iter().map(|name| checker.symbol(set, name)));
    let edges = *raw.edges.get()?;
    let mut features = features(checker, set, raw, loose.as_deref().unwrap_or_default())?;
    let mut symbols = Vec::new();
    let placed = loose?.into_iter().zip(raw.symbols.items()).map(|(symbol, name)| {
        if checker.set[symbol].on_tile {
            symbols.push(symbol);
        } else {
            let home = only_home(checker, symbol, name, &features)?;
            features[home].symbols.push(symbol);
        }
        Some(())
    });
    every(placed)?;
    let tile = Tile {
        id: raw.id.get()?.clone(),
        set,
        count: raw.count.count_or(1),
        edges,
        features,
        symbols,
        stage: raw.stage.or(Default::default()),
        art: art.map(|picture| OwnArt { picture, with_symbols: raw.art_symbols.or(false) }),
        span: raw.id.span.clone(),
    };
    if tile.all_symbols().count() > limits::SYMBOLS_ON_A_TILE {
        let message = format!("this tile has more than {} symbols", limits::SYMBOLS_ON_A_TILE);
        return checker.refuse(Code::Limit, &tile.span, message, "Spread them over several tiles.");
    }
    Some(tile)
}

/// `loose` holds the symbols that are written on the tile as a whole.
fn features(
    checker: &mut Checker,
    set: SetId,
    raw: &RawTile,
    loose: &[SymbolId],
) -> Option<Vec<Feature>> {
    let mut pending = shape::features(checker, raw, *raw.edges.get()?)?;
    let mut is_sound = place_symbols(checker, set, &mut pending);
    let mut features: Vec<Feature> =
        pending.iter().map(|written| written.feature.clone()).collect();
    let mut symbols = loose.iter().chain(features.iter().flat_map(|feature| &feature.symbols));
    if symbols.any(|&symbol| checker.set[symbol].spot == Spot::Lake) {
        let roads = features.iter_mut().filter(|f| f.kind == FeatureKind::Road && f.is_dead_end());
        roads.for_each(|road| road.end = road.end.or(Some(End::Lake)));
    }
    let derived = derive(&features).map_err(|fault| {
        let written = &pending[fault.feature];
        let message = format!(
            "this {} cannot end there, because {}",
            written.feature.kind.word(),
            fault.reason
        );
        let open_end = if written.feature.kind == FeatureKind::Road { "house" } else { "lake" };
        let help = format!("Give it another `end`; `end = \"{open_end}\"` stops it in the field.");
        checker.error(Code::BadEnd, written.span, message, help);
    });
    raw.field.is_whole().then_some(())?;
    if raw.field.get().is_some() {
        let mut fields =
            checker.faultless(|checker| super::fields::declared(checker, raw, &features))?;
        is_sound &= place_symbols(checker, set, &mut fields) && derived.is_ok();
        features.extend(fields.into_iter().map(|written| written.feature));
    } else {
        features.extend(derived.ok()?);
    }
    is_sound.then_some(features)
}

/// Whether every symbol was found, and may stand where it is written.
fn place_symbols(checker: &mut Checker, set: SetId, pending: &mut [Pending]) -> bool {
    let mut is_sound = true;
    for Pending { feature, symbols, .. } in pending {
        let placed = every(symbols.iter().map(|name| symbol_on(checker, set, name, feature.kind)));
        is_sound &= placed.is_some();
        feature.symbols = placed.unwrap_or_default();
    }
    is_sound
}

fn symbol_on(
    checker: &mut Checker,
    set: SetId,
    name: &At<String>,
    kind: FeatureKind,
) -> Option<SymbolId> {
    let id = checker.symbol(set, name)?;
    let symbol = &checker.set[id];
    if symbol.on_features.contains(&kind) {
        return Some(id);
    }
    let message = format!("`{}` cannot stand on a {}", symbol.id, kind.word());
    let help = format!("Move it to the `symbols` of {}.", grounds(symbol));
    checker.refuse(Code::MisplacedSymbol, &name.span, message, help)
}

fn grounds(symbol: &Symbol) -> String {
    let features = symbol.on_features.iter().map(|kind| format!("a {}", kind.word()));
    wording::list(features.chain(symbol.on_tile.then(|| "the tile itself".into())), "or")
}

/// The one feature that a symbol written on the tile as a whole can be meant for.
fn only_home(
    checker: &mut Checker,
    id: SymbolId,
    name: &At<String>,
    features: &[Feature],
) -> Option<usize> {
    let symbol = &checker.set[id];
    let homes: Vec<usize> =
        (0..features.len()).filter(|&i| symbol.on_features.contains(&features[i].kind)).collect();
    let stands = format!("`{}` stands on {}", symbol.id, grounds(symbol));
    let (message, help) = match homes[..] {
        [home] => return Some(home),
        [] => (format!("{stands}, and this tile has none"), "Put it on another tile.".to_owned()),
        [.., last] => {
            let mut help = "Move it to the `symbols` of the one that you mean.".to_owned();
            if features[last].kind == FeatureKind::Field {
                let named = |feature: &Feature| NewFeature {
                    feature: feature.clone(),
                    symbols: feature.symbols.iter().map(|&s| checker.set[s].id.clone()).collect(),
                };
                let mut moved: Vec<NewFeature> = features.iter().map(named).collect();
                moved[last].symbols.push(symbol.id.clone());
                let line = features_line(&moved, FeatureKind::Field);
                help += &format!(
                    " For the last field, take it out of the tile's `symbols` and write:\n{line}"
                );
            }
            (format!("{stands}, and this tile has {} to choose from", homes.len()), help)
        }
    };
    checker.refuse(Code::MisplacedSymbol, &name.span, message, help)
}
