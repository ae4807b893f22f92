//! The open set as the page shows it. `web/page/types.js` names the same shapes.

use serde_json::{Value, json};

use super::pictures::Subject;
use super::snapshot::{Build, Snapshot};
use super::{examples, forms, problems};
use crate::base::embedded::{BUNDLED_SETS, picture_names};
use crate::base::error::Error;
use crate::base::limits;
use crate::clients::Target;
use crate::compile::gaps;
use crate::edit::Edit;
use crate::kit::print::{Pdf, plain_text};
use crate::model::{RuleId, TileId, TileSet};
use crate::narrate::{Plain, rule_text};
use crate::resolve::{Origin, ids};
use crate::syntax;
use crate::syntax::write::Place;

/// `null` until a set is open.
pub fn of(now: &Snapshot) -> Value {
    let Some(entry) = &now.entry else { return Value::Null };
    let (source, build) = (now.source.as_ref(), now.shown.as_deref());
    let file = source.and_then(|source| source.file());
    let error = now.failure.as_ref().filter(|error| !matches!(error, Error::Set(_)));
    json!({
        "version": now.version,
        "revision": source.map(|source| source.revision()),
        "file": source.map_or_else(|| entry.display().to_string(), |source| source.origin.name()),
        "text": source.map_or("", |source| &source.text),
        "is_bundled": source.is_some_and(|source| matches!(source.origin, Origin::Bundled(_))),
        "is_whole": now.failure.is_none(),
        "is_current": now.is_current,
        "error": error.map(problems::refusal),
        "problems": problems::all(now),
        "forms": file.as_ref().zip(build).map(|(file, build)| forms::all(file, build, now.version)),
        "examples": file.as_ref().map_or(json!([]), |file| examples::list(file, build)),
        "set": build.map(set),
    })
}

fn set(build: &Build) -> Value {
    let (set, painter) = (build.set(), build.compiled.painter());
    let is_own = |tile: &TileId| set[*tile].set == set.main;
    let own = set.own_tiles.iter().copied().filter(is_own).enumerate();
    let own = own.map(|(index, id)| tile(build, id, Some(index)));
    let included = set.own_tiles.iter().filter(|id| !is_own(id)).map(|&id| tile(build, id, None));
    let others = set.chosen_tiles(true).into_iter().skip(set.own_tiles.len());
    let offer = |edges: &str| json!({ "picture": Subject::Sample { edges: edges.into() }, "edit": Edit::AddTile { edges: edges.into() }, "label": sides(set, edges) });
    let gaps = gaps(set).into_iter().filter(|edges| edges.chars().all(|c| "CRF".contains(c)));
    let rules = (0..set.rules.len()).map(RuleId).filter(|&id| set[id].set == set.main);
    let rule = |(index, id): (usize, RuleId)| {
        json!({
            "at": Place::entry("rule", index),
            "id": set[id].id,
            "title": set[id].title,
            "words": plain(set, &rule_text(&Plain(set), id)),
            "is_played": set[id].mechanic.is_some(),
        })
    };
    let pdf = |part: Pdf| json!({ "name": part.file_name(), "label": pdf_label(part) });
    let pdfs = build.compiled.press(&painter).parts().into_iter().map(pdf);
    let export = |target: Target| json!({ "to": target.name(), "label": target.client(), "needs_address": target == Target::Tts });
    json!({
        "id": set.info().id,
        "name": set.info().name,
        "tiles": own.chain(included).collect::<Value>(),
        "other_tiles": others.map(|id| tile(build, id, None)).collect::<Value>(),
        "new_tile": Edit::AddTile { edges: "FFFF".into() },
        "shapes": (["CFFF", "FRFR", "FFRR", "CRFR", "CFFC", "FRRR"].map(offer)),
        "gaps": gaps.map(|edges| offer(&edges)).collect::<Value>(),
        "rules": rules.enumerate().map(rule).collect::<Value>(),
        "pdfs": pdfs.collect::<Value>(),
        "exports": Target::ALL.map(export),
    })
}

fn pdf_label(part: Pdf) -> &'static str {
    match part {
        Pdf::Tiles => "Tiles",
        Pdf::Figures => "Figures",
        Pdf::Cards => "Cards",
        Pdf::Rules => "Rule book",
        Pdf::Box => "Box",
        Pdf::Making => "How to make it",
        Pdf::Calibration => "Printer test",
        Pdf::Swatches => "Swatches",
    }
}

/// "city, road, field, road".
fn sides(set: &TileSet, letters: &str) -> String {
    let word = |letter| set.edges().find(|edge| edge.letter() == letter).map(|edge| set.word(edge));
    letters.chars().filter_map(word).collect::<Vec<_>>().join(", ")
}

/// `index` is its place among the set's own `[[tile]]`s.
pub fn tile(build: &Build, id: TileId, index: Option<usize>) -> Value {
    let set = build.set();
    json!({
        "at": index.map(|index| Place::entry("tile", index)),
        "name": set.tile_name(id),
        "count": set[id].count,
        "sides": sides(set, &set[id].edge_letters()),
        "picture": Subject::Tile { key: build.key(id).into() },
    })
}

/// Markdown as bare words, with a name for each picture in it.
pub fn plain(set: &TileSet, markdown: &str) -> String {
    plain_text(set, markdown, '\n', str::to_lowercase)
}

/// What every set can start from or draw on.
pub fn catalogue() -> Value {
    let bundled = |id: &str| {
        let name = ids::name_or(&syntax::bundled(id)?.set.get()?.name, id);
        Some(json!({ "id": id, "name": name, "picture": Subject::Bundled { id: id.into() } }))
    };
    let picture = |name: &str| json!({ "id": name, "name": ids::name_of(name), "picture": Subject::Library { name: name.into() } });
    json!({
        "sets": BUNDLED_SETS.into_iter().filter_map(bundled).collect::<Value>(),
        "pictures": picture_names().into_iter().map(picture).collect::<Value>(),
        "most_bytes": limits::TOTAL_BYTES,
        "most_files": limits::ENTRIES,
        "most_players": limits::PLAYERS,
        "showpiece": (["RCCR", "FFCC", "CCWW", "CRRC"].map(|edges| Subject::Sample { edges: edges.into() })),
    })
}
