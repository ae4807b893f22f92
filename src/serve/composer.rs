//! The tile composer's server side: a draft goes through the real checker and painter.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::describe;
use super::draft::Draft;
use super::http::Reply;
use super::preview::{Preview, tile_svg};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::{Error, Result};
use crate::compile::{self, Compiled};
use crate::model::Worded;
use crate::model::{FeatureKind, Symbol, SymbolId, TileSet};
use crate::picture::Artwork;
use crate::syntax::write::{Keys, NewFile};

/// The remarks that are about one tile, rather than about a set that has only that tile.
const TILE_REMARKS: [Code; 2] = [Code::CrowdedTile, Code::UnfaithfulPicture];

/// The characters that fit across the pane that shows the TOML.
const PANE_WIDTH: usize = 56;

/// A symbol that the composer can use.
struct Offer<'a> {
    symbol: &'a Symbol,
    picture: Option<&'a Arc<Artwork>>,
    /// The set to borrow it from, when this one does not have it yet.
    lender: Option<&'a str>,
}

/// Every symbol of a set, each to be borrowed unless it is at hand.
fn offers_of(
    compiled: &Compiled,
    is_at_hand: impl Fn(SymbolId) -> bool,
) -> impl Iterator<Item = Offer<'_>> {
    let set = compiled.set();
    (0..set.symbols.len()).map(SymbolId).map(move |id| Offer {
        symbol: &set[id],
        picture: compiled.artworks().symbol(id),
        lender: (!is_at_hand(id)).then(|| &*set[set[id].set].id),
    })
}

#[derive(Default)]
pub struct Composer {
    /// A set that requires every bundled one.
    bundled: OnceLock<Option<Compiled>>,
}

impl Composer {
    pub fn symbols(&self, preview: &Preview) -> Reply {
        let entry = |Offer { symbol, lender, .. }| json!({ "id": symbol.id, "name": symbol.name, "on": grounds(symbol), "lender": lender });
        Reply::json(&self.offers(preview).into_iter().map(entry).collect())
    }

    pub fn answer(&self, preview: &Preview, body: &[u8]) -> Reply {
        match serde_json::from_slice(body) {
            Ok(draft) => compose(preview, &draft, self.offers(preview)),
            Err(why) => Reply::refusal(400, &format!("That is no tile: {why}.")),
        }
    }

    /// The set's symbols, then those of the bundled sets.
    fn offers<'a>(&'a self, preview: &'a Preview) -> Vec<Offer<'a>> {
        let set = preview.set();
        let is_used = |id| set.own_tiles.iter().any(|&t| set[t].all_symbols().any(|own| own == id));
        let own = offers_of(&preview.compiled, |id| set[set[id].set].in_play || is_used(id));
        let is_taken = |id: &str| set.symbols.iter().any(|own| own.id.eq_ignore_ascii_case(id));
        let others = self.bundled().into_iter().flat_map(|all| offers_of(all, |_| false));
        own.chain(others.filter(|offer| !is_taken(&offer.symbol.id))).collect()
    }

    fn bundled(&self) -> Option<&Compiled> {
        // Not `get_or_init`: compiling shares out work, and this thread might be sent here again.
        if self.bundled.get().is_none() {
            let text = NewFile::default()
                .set(Keys::new().with("id", "all").list("requires", BUNDLED_SETS))
                .to_string();
            let _ = self.bundled.set(compile::text("all.toml", &text).ok());
        }
        self.bundled.get()?.as_ref()
    }
}

/// The composer draws only the kinds of feature that are built in.
fn grounds(symbol: &Symbol) -> Vec<&'static str> {
    let kinds = FeatureKind::BUILT_IN.into_iter().filter(|kind| symbol.on_features.contains(kind));
    kinds.map(FeatureKind::built_in_word).chain(symbol.on_tile.then_some("tile")).collect()
}

fn compose(preview: &Preview, draft: &Draft, mut used: Vec<Offer>) -> Reply {
    used.retain(|offer| draft.symbols().any(|id| *id == offer.symbol.id));
    let symbols: Vec<&Symbol> = used.iter().map(|offer| offer.symbol).collect();

    let mut keys = draft.first_keys();
    let mut checked = check_tile(preview.set(), &symbols, &keys);
    let tile = checked.as_ref().ok().and_then(|c| Some(&c.set()[*c.set().own_tiles.first()?]));
    let fuller = tile.map(|tile| draft.final_keys(tile, &symbols));
    if let Some(fuller) = fuller.filter(|fuller| fuller.to_string() != keys.to_string()) {
        checked = check_tile(preview.set(), &symbols, &fuller);
        keys = fuller;
    }
    let toml = NewFile::of_width(PANE_WIDTH).entry("tile", keys).to_string();
    let mut advice = advice(preview.set(), draft, &used);
    let (tile, faults) = match checked.map(|stand_in| draw(preview, &stand_in, &used, &mut advice))
    {
        Ok(tile) => (tile, Vec::new()),
        Err(Error::Set(found)) => {
            let errors = found.iter().filter(|fault| fault.severity == Severity::Error);
            (Value::Null, errors.map(sentences).collect())
        }
        Err(other) => (Value::Null, vec![other.to_string()]),
    };
    Reply::json(&json!({ "toml": toml, "tile": tile, "faults": faults, "advice": advice }))
}

/// Checks the tile alone in a set that has the author's id, so that it is drawn just as it will
/// be once pasted. Nothing is read from disk, where the author's files may be wrong just now.
fn check_tile(set: &TileSet, symbols: &[&Symbol], tile: &Keys) -> Result<Compiled> {
    let mut file = NewFile::default();
    let info = set.info();
    file.set(Keys::new().with("id", &info.id).with("mark", &info.mark)).entry("tile", tile.clone());
    for symbol in symbols {
        let keys = Keys::new()
            .with("id", &symbol.id)
            .with("name", &symbol.name)
            .list("on", grounds(symbol));
        file.entry("symbol", keys.with("size", symbol.size_mm).with("spot", symbol.spot.word()));
    }
    compile::text("tile.toml", &file.to_string())
}

/// Draws the stand-in set's tile with the author's theme, and the real pictures of its symbols.
fn draw(preview: &Preview, stand_in: &Compiled, used: &[Offer], advice: &mut Vec<String>) -> Value {
    let set = stand_in.set();
    advice.extend(
        stand_in.remarks().iter().filter(|r| TILE_REMARKS.contains(&r.code)).map(sentences),
    );
    let real =
        |id: SymbolId| used.iter().find(|offer| offer.symbol.id == set[id].id)?.picture.cloned();
    let artworks = stand_in.artworks().with_symbols(real);
    let painter = stand_in.painter_like(&preview.compiled, &artworks);
    set.own_tiles.first().map_or(Value::Null, |&tile| {
        json!({
            "svg": tile_svg(&painter, tile),
            "outlines": describe::outlines(&painter, tile),
            "features": describe::features(set, &set[tile]),
        })
    })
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

fn sentences(diagnostic: &Diagnostic) -> String {
    format!("{}. {}", diagnostic.message, diagnostic.help)
}
