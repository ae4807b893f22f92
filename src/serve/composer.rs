//! The tile composer's server side: a draft goes through the real checker and painter.

use std::path::Path;
use std::sync::OnceLock;

use serde_json::{Value, json};

use super::describe;
use super::draft::Draft;
use super::edition::{Edition, tile_svg};
use super::http::Reply;
use crate::art::Painter;
use crate::base::code::Code;
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::{Error, Result};
use crate::compile::{self, Checked};
use crate::model::words::spot_word;
use crate::model::{Symbol, SymbolId, TileSet};
use crate::syntax::write::{Keys, NewFile};

/// The remarks that are about one tile, rather than about a set that has only that tile.
const TILE_REMARKS: [Code; 2] = [Code::CrowdedTile, Code::UnfaithfulPicture];

/// The characters that fit across the pane that shows the TOML.
const PANE_WIDTH: usize = 56;

/// A symbol that the composer can use.
struct Offer<'a> {
    symbol: &'a Symbol,
    /// The set to borrow it from, when this one does not have it yet.
    lender: Option<&'a str>,
}

/// The set's symbols, then those of the bundled sets.
fn offers(set: &TileSet) -> Vec<Offer<'_>> {
    let is_used = |id| set.own_tiles.iter().any(|&t| set[t].all_symbols().any(|own| own == id));
    let own = set.symbols.iter().enumerate().map(|(index, symbol)| {
        let is_at_hand = set[symbol.set].in_play || is_used(SymbolId(index));
        Offer { symbol, lender: (!is_at_hand).then(|| &*set[symbol.set].id) }
    });
    let is_taken = |id: &str| set.symbols.iter().any(|own| own.id.eq_ignore_ascii_case(id));
    let others = bundled_sets().into_iter().flat_map(|all| {
        all.symbols.iter().map(|symbol| Offer { symbol, lender: Some(&all[symbol.set].id) })
    });
    own.chain(others.filter(|offer| !is_taken(&offer.symbol.id))).collect()
}

fn bundled_sets() -> Option<&'static TileSet> {
    static ALL: OnceLock<Option<TileSet>> = OnceLock::new();
    // Not `get_or_init`: loading shares out work, and this thread might then be sent here again.
    if ALL.get().is_none() {
        let text = NewFile::default()
            .set(Keys::new().with("id", "all").list("requires", BUNDLED_SETS))
            .to_string();
        let _ = ALL.set(compile::load_text(Path::new("all.toml"), &text).ok().map(|all| all.set));
    }
    ALL.get()?.as_ref()
}

fn grounds(symbol: &Symbol) -> Vec<&'static str> {
    let features = symbol.on_features.iter().map(|kind| kind.word());
    features.chain(symbol.on_tile.then_some("tile")).collect()
}

pub fn symbols(set: &TileSet) -> Reply {
    let entry = |Offer { symbol, lender }| json!({ "id": symbol.id, "name": symbol.name, "on": grounds(symbol), "lender": lender });
    Reply::json(&offers(set).into_iter().map(entry).collect())
}

pub fn answer(edition: &Edition, body: &[u8]) -> Reply {
    let draft: Draft = match serde_json::from_slice(body) {
        Ok(draft) => draft,
        Err(why) => return Reply::refusal(400, &format!("That is no tile: {why}.")),
    };
    let mut used = offers(&edition.set);
    used.retain(|offer| draft.symbols().any(|id| *id == offer.symbol.id));
    let symbols: Vec<&Symbol> = used.iter().map(|offer| offer.symbol).collect();

    let mut keys = draft.first_keys();
    let mut checked = check_tile(&edition.set, &symbols, &keys);
    let tile = checked.as_ref().ok().and_then(|c| Some(&c.set[*c.set.own_tiles.first()?]));
    let fuller = tile.map(|tile| draft.final_keys(tile, &symbols));
    if let Some(fuller) = fuller.filter(|fuller| fuller.to_string() != keys.to_string()) {
        checked = check_tile(&edition.set, &symbols, &fuller);
        keys = fuller;
    }
    let toml = NewFile::of_width(PANE_WIDTH).entry("tile", keys).to_string();
    let mut advice = advice(&edition.set, &draft, &used);
    let (tile, faults) = match checked.and_then(|checked| draw(edition, checked, &mut advice)) {
        Ok(tile) => (tile, Vec::new()),
        Err(Error::Set(found)) => {
            let errors = found.iter().filter(|fault| fault.severity == crate::Severity::Error);
            (Value::Null, errors.map(sentences).collect())
        }
        Err(other) => (Value::Null, vec![other.to_string()]),
    };
    Reply::json(&json!({ "toml": toml, "tile": tile, "faults": faults, "advice": advice }))
}

/// Checks the tile alone in a set that has the author's id, so that it is drawn just as it will
/// be once pasted. Nothing is read from disk, where the author's files may be wrong just now.
fn check_tile(set: &TileSet, symbols: &[&Symbol], tile: &Keys) -> Result<Checked> {
    let mut file = NewFile::default();
    file.set(Keys::new().with("id", &set.info().id)).entry("tile", tile.clone());
    for symbol in symbols {
        let keys = Keys::new().with("id", &symbol.id).list("on", grounds(symbol));
        file.entry(
            "symbol",
            keys.with("size", symbol.size_mm).with("spot", spot_word(symbol.spot)),
        );
    }
    let text = file.to_string();
    let mut checked = compile::load_text(Path::new("tile.toml"), &text)?;
    let stand_in = &mut checked.set;
    for own in &mut stand_in.symbols {
        if let Some(&real) = symbols.iter().find(|real| real.id == own.id) {
            *own = Symbol { set: own.set, ..real.clone() };
        }
    }
    stand_in.theme.clone_from(&set.theme);
    stand_in.sets[stand_in.main.0].mark.clone_from(&set.info().mark);
    Ok(checked)
}

fn draw(edition: &Edition, checked: Checked, advice: &mut Vec<String>) -> Result<Value> {
    let Checked { set, remarks, .. } = checked;
    advice.extend(remarks.iter().filter(|r| TILE_REMARKS.contains(&r.code)).map(sentences));
    let painter = Painter::new(&set, edition.theme.as_deref())?;
    Ok(set.own_tiles.first().map_or(Value::Null, |&tile| {
        json!({
            "svg": tile_svg(&painter, tile),
            "outlines": describe::outlines(&painter, tile),
            "features": describe::features(&set, &set[tile]),
        })
    }))
}

/// What else has to be done before the tile can be pasted into the set.
fn advice(set: &TileSet, draft: &Draft, used: &[Offer]) -> Vec<String> {
    let mut advice = Vec::new();
    let mut own = set.tiles.iter().filter(|tile| tile.set == set.main);
    if let Some(tile) = own.find(|tile| tile.id.to_lowercase() == draft.id.to_lowercase()) {
        advice.push(format!("Your set has a tile `{}`. A new one needs another name.", tile.id));
    }
    let borrow = |offer: &Offer| Some(format!("{}/{}", offer.lender?, offer.symbol.id));
    let borrowed: Vec<String> = used.iter().filter_map(borrow).collect();
    if !borrowed.is_empty() {
        let line = Keys::new().list("borrows", borrowed);
        advice.push(format!("Under `[set]`, also write `{line}`."));
    }
    advice
}

fn sentences(diagnostic: &crate::Diagnostic) -> String {
    format!("{}. {}", diagnostic.message, diagnostic.help)
}
