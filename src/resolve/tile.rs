//! Tiles: their features are put together, and their symbols put in place.

use super::checker::{Checker, every};
use super::ids::Ids;
use super::shape::{self, Pending};
use crate::base::code::Code;
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::fields::derive;
use crate::model::{
    Direction, Edge, End, Feature, FeatureKind, OwnArt, Pointer, Rim, SetId, Spot, Symbol,
    SymbolId, Tile, TileId, TileSet, Worded,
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
    let loose = every(raw.symbols.items().iter().map(|name| pointed(checker, set, name)));
    let edges = edges(checker, raw)?;
    let mut pointers = Vec::new();
    let ids: Vec<SymbolId> = loose.iter().flatten().map(|&(symbol, _)| symbol).collect();
    let mut features = features(checker, set, raw, edges, &ids, &mut pointers)?;
    let mut symbols = Vec::new();
    let placed = loose?.into_iter().zip(raw.symbols.items()).map(|((symbol, direction), name)| {
        let feature = match checker.set[symbol].on_tile {
            true => None,
            false => Some(only_home(checker, symbol, name, &features)?),
        };
        let there = feature.map_or(&mut symbols, |home| &mut features[home].symbols);
        pointers.extend(direction.map(|direction| Pointer {
            feature,
            nth: there.len(),
            direction,
        }));
        there.push(symbol);
        Some(())
    });
    every(placed)?;
    let tile = Tile {
        id: raw.id.get()?.clone(),
        set,
        count: raw.count.count_or(1),
        edges,
        rim: Rim::of(&features),
        features,
        symbols,
        pointers,
        stage: raw.stage.or(Default::default()),
        art: art.map(|picture| OwnArt {
            picture,
            with_symbols: raw.art_symbols.or(false),
            bleed_mm: raw.art_bleed.get().map(|bleed| bleed.0),
        }),
        span: raw.id.span.clone(),
    };
    if tile.all_symbols().count() > limits::SYMBOLS_ON_A_TILE {
        let message = format!("this tile has more than {} symbols", limits::SYMBOLS_ON_A_TILE);
        return checker.refuse(Code::Limit, &tile.span, message, "Spread them over several tiles.");
    }
    Some(tile)
}

fn edges(checker: &mut Checker, raw: &RawTile) -> Option<[Edge; 4]> {
    let known: Vec<(Edge, &str)> =
        checker.set.edges().map(|edge| (edge, checker.set.word(edge))).collect();
    let edges = raw.edges.get()?.edges(&known);
    // The letter may be that of a terrain which could not be read.
    let is_sure = checker.names.is_complete
        || checker.sources.iter().all(|s| s.raw.terrain.items().is_empty());
    (edges.is_ok() || is_sure).then_some(())?;
    checker.passed(edges.map_err(|fault| fault.at(Code::BadEdges, &raw.edges.span)))
}

/// `flier:NE`: a symbol, and the way that it points.
fn pointed(
    checker: &mut Checker,
    set: SetId,
    name: &At<String>,
) -> Option<(SymbolId, Option<Direction>)> {
    let Some((id, way)) = name.value.split_once(':') else {
        return Some((checker.symbol(set, name)?, None));
    };
    let symbol = checker.symbol(set, &At { value: id.trim().into(), span: name.span.clone() });
    let direction = Direction::named(&way.trim().to_uppercase()).or_else(|| {
        let help = "After the colon, write N, NE, E, SE, S, SW, W or NW, as on the unturned tile.";
        checker.refuse(
            Code::BadSide,
            &name.span,
            format!("{} is not a direction", quoted(way)),
            help,
        )
    });
    Some((symbol?, Some(direction?)))
}

/// `loose` holds the symbols that are written on the tile as a whole.
fn features(
    checker: &mut Checker,
    set: SetId,
    raw: &RawTile,
    edges: [Edge; 4],
    loose: &[SymbolId],
    pointers: &mut Vec<Pointer>,
) -> Option<Vec<Feature>> {
    let mut pending = shape::features(checker, raw, edges)?;
    let mut is_sound = place_symbols(checker, set, &mut pending, (0, pointers));
    let mut features: Vec<Feature> =
        pending.iter().map(|written| written.feature.clone()).collect();
    let mut symbols = loose.iter().chain(features.iter().flat_map(|feature| &feature.symbols));
    if symbols.any(|&symbol| checker.set[symbol].spot == Spot::Lake) {
        let roads = features.iter_mut().filter(|f| f.kind == FeatureKind::ROAD && f.is_dead_end());
        roads.for_each(|road| road.end = road.end.or(Some(End::Lake)));
    }
    let derived = derive(&features).map_err(|fault| {
        let written = &pending[fault.feature];
        let message = format!(
            "this {} cannot end there, because {}",
            checker.set.word(written.feature.kind),
            fault.reason
        );
        let open_end = if written.feature.kind.is_way() { "house" } else { "lake" };
        let help = format!("Give it another `end`; `end = \"{open_end}\"` stops it in the field.");
        checker.error(Code::BadEnd, written.span, message, help);
    });
    raw.field.is_whole().then_some(())?;
    if raw.field.get().is_some() {
        let mut fields =
            checker.faultless(|checker| super::fields::declared(checker, raw, &features))?;
        is_sound &=
            place_symbols(checker, set, &mut fields, (features.len(), pointers)) && derived.is_ok();
        features.extend(fields.into_iter().map(|written| written.feature));
    } else {
        features.extend(derived.ok()?);
    }
    is_sound.then_some(features)
}

/// Whether every symbol was found, and may stand where it is written. `first` is the index of the
/// first of these features on the tile.
fn place_symbols(
    checker: &mut Checker,
    set: SetId,
    pending: &mut [Pending],
    (first, pointers): (usize, &mut Vec<Pointer>),
) -> bool {
    let mut is_sound = true;
    for (index, Pending { feature, symbols, .. }) in (first..).zip(pending) {
        let placed = every(symbols.iter().map(|name| symbol_on(checker, set, name, feature.kind)));
        is_sound &= placed.is_some();
        for (nth, (symbol, direction)) in placed.into_iter().flatten().enumerate() {
            pointers.extend(direction.map(|direction| Pointer {
                feature: Some(index),
                nth,
                direction,
            }));
            feature.symbols.push(symbol);
        }
    }
    is_sound
}

fn symbol_on(
    checker: &mut Checker,
    set: SetId,
    name: &At<String>,
    kind: FeatureKind,
) -> Option<(SymbolId, Option<Direction>)> {
    let (id, direction) = pointed(checker, set, name)?;
    let symbol = &checker.set[id];
    if symbol.on_features.contains(&kind) {
        return Some((id, direction));
    }
    let message = format!("`{}` cannot stand on a {}", symbol.id, checker.set.word(kind));
    let help = format!("Move it to the `symbols` of {}.", grounds(&checker.set, symbol));
    checker.refuse(Code::MisplacedSymbol, &name.span, message, help)
}

fn grounds(set: &TileSet, symbol: &Symbol) -> String {
    let features = symbol.on_features.iter().map(|&kind| format!("a {}", set.word(kind)));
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
    let stands = format!("`{}` stands on {}", symbol.id, grounds(&checker.set, symbol));
    let (message, help) = match homes[..] {
        [home] => return Some(home),
        [] => (format!("{stands}, and this tile has none"), "Put it on another tile.".to_owned()),
        [.., last] => {
            let mut help = "Move it to the `symbols` of the one that you mean.".to_owned();
            if features[last].kind == FeatureKind::FIELD {
                let named = |feature: &Feature| NewFeature {
                    feature: feature.clone(),
                    symbols: feature.symbols.iter().map(|&s| checker.set[s].id.clone()).collect(),
                };
                let mut moved: Vec<NewFeature> = features.iter().map(named).collect();
                moved[last].symbols.push(symbol.id.clone());
                let line = features_line(&moved, FeatureKind::FIELD);
                help += &format!(
                    " For the last field, take it out of the tile's `symbols` and write:\n{line}"
                );
            }
            (format!("{stands}, and this tile has {} to choose from", homes.len()), help)
        }
    };
    checker.refuse(Code::MisplacedSymbol, &name.span, message, help)
}
