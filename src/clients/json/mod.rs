//! The neutral format: all that a client needs to draw, hit-test and score a set.

mod format;
mod kinds;

use std::collections::BTreeMap;

use rayon::prelude::*;
use schemars::generate::SchemaSettings;

use super::job::{Job, as_png, fitted};
use crate::art::{Region, TILE, TILE_MM, player_colour};
use crate::backend::svg;
use crate::base::error::Result;
use crate::model::RuleId;
use crate::model::Worded;
use crate::model::player_colours;

use crate::model::{Feature, FeatureKind, FigureId, Pointer, SymbolId, TileId, TileSet, Value};
use crate::narrate::{self, Plain};
use crate::scene::Picture;
use crate::syntax::mechanics::MECHANICS;
use format::{Parameter, Pictures};

const SCHEMA: &str = "tileset.schema.json";
const PLAYERS: usize = 6;

pub fn write(job: &Job) -> Result<()> {
    let (set, painter) = (job.set, job.painter);
    let rules = job.rules_in_force();
    let document = format::Document {
        schema: SCHEMA,
        format: 1,
        set: about(set),
        tiles: job.tiles.par_iter().map(|&id| tile(job, id)).collect::<Result<_>>()?,
        terrains: kinds::terrains(set),
        places: kinds::places(job)?,
        backs: format::Backs {
            ordinary: tile_pictures(job, &painter.back(false), "backs", "back")?,
            start: tile_pictures(job, &painter.back(true), "backs", "start")?,
        },
        pennant: piece_pictures(job, &painter.pennant(), "pennant", "pennant")?,
        symbols: (0..set.symbols.len())
            .map(|id| symbol(job, SymbolId(id)))
            .collect::<Result<_>>()?,
        figures: figures_in_play(set).map(|id| figure(job, id)).collect::<Result<_>>()?,
        mechanics: mechanics(set, &rules),
        rules: rules.into_iter().map(|each| rule(set, each)).collect(),
    };
    let generator = SchemaSettings::draft07().for_serialize().into_generator();
    job.put(
        SCHEMA,
        format!("{:#}\n", generator.into_root_schema_for::<format::Document>().to_value()),
    )?;
    // Indented, each coordinate would take a line, and the file would be ten times the size.
    job.put("tileset.json", format!("{}\n", serde_json::json!(document)))
}

fn about(set: &TileSet) -> format::Set {
    let info = set.info().clone();
    let others = set.sets.iter().filter(|other| other.in_play && other.id != info.id);
    format::Set {
        requires: others.map(|other| other.id.clone()).collect(),
        id: info.id,
        name: info.name,
        version: info.version,
        authors: info.authors,
        summary: info.summary,
        credits: info.credits,
        notice: info.notice,
        language: info.language,
    }
}

fn tile(job: &Job, id: TileId) -> Result<format::Tile> {
    let (set, tile) = (job.set, &job.set[id]);
    let features = tile.features.iter().zip(job.painter.regions(id));
    let pointer = |&Pointer { feature, nth, direction }: &Pointer| {
        let symbols = feature.map_or(&tile.symbols, |feature| &tile.features[feature].symbols);
        format::Pointer {
            symbol: set[symbols[nth]].id.clone(),
            feature,
            direction: direction.word(),
        }
    };
    Ok(format::Tile {
        id: set.tile_name(id),
        count: tile.count,
        edges: tile.edge_letters(),
        stage: tile.stage.word(),
        pictures: tile_pictures(job, &job.painter.tile(id, 0), "tiles", &set.tile_file_stem(id))?,
        symbols: symbol_ids(set, &tile.symbols),
        pointers: tile.pointers.iter().map(pointer).collect(),
        features: features.map(|(each, region)| feature(set, each, region)).collect(),
    })
}

fn feature(set: &TileSet, feature: &Feature, region: &Region) -> format::Feature {
    let point = |at: &kurbo::Point| [rounded(at.x / TILE), rounded(at.y / TILE)];
    let sides = feature.sides.iter().map(|side| {
        feature
            .shared
            .iter()
            .find(|half| half.side() == side)
            .map_or(side.letter(), |half| half.name())
    });
    format::Feature {
        kind: set.word(feature.kind).into(),
        sides: sides.chain(feature.halves.iter().map(|half| half.name())).collect(),
        cities: (feature.kind == FeatureKind::FIELD).then(|| feature.cities.clone()),
        pennants: feature.pennants,
        symbols: symbol_ids(set, &feature.symbols),
        outline: region.outline.iter().map(|ring| ring.iter().map(point).collect()).collect(),
        anchor: point(&region.anchor),
    }
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}

fn symbol_ids(set: &TileSet, symbols: &[SymbolId]) -> Vec<String> {
    symbols.iter().map(|&id| set[id].id.clone()).collect()
}

fn symbol(job: &Job, id: SymbolId) -> Result<format::Symbol> {
    let symbol = &job.set[id];
    let on_features = symbol.on_features.iter().map(|&kind| job.set.word(kind).to_owned());
    Ok(format::Symbol {
        id: symbol.id.clone(),
        set: job.set[symbol.set].id.clone(),
        name: symbol.name.clone(),
        on: on_features.chain(symbol.on_tile.then(|| "tile".into())).collect(),
        size: rounded(symbol.size_mm / TILE_MM),
        text: symbol.text.clone(),
        pictures: piece_pictures(
            job,
            &job.painter.symbol(id),
            &format!("symbols/{}", symbol.id),
            &symbol.name,
        )?,
    })
}

fn figures_in_play(set: &TileSet) -> impl Iterator<Item = FigureId> {
    (0..set.figures.len()).map(FigureId).filter(|&id| set[set[id].set].in_play)
}

fn figure(job: &Job, id: FigureId) -> Result<format::Figure> {
    let figure = &job.set[id];
    let owners: Vec<&str> =
        if figure.neutral { vec!["neutral"] } else { player_colours().take(PLAYERS).collect() };
    let pictures = owners.iter().enumerate().map(|(index, &owner)| {
        let picture = job.painter.figure(id, player_colour(&owners, index));
        let stem = format!("figures/{}+{owner}", figure.id);
        Ok((owner, piece_pictures(job, &picture, &stem, &figure.name)?))
    });
    Ok(format::Figure {
        id: figure.id.clone(),
        set: job.set[figure.set].id.clone(),
        name: figure.name.clone(),
        count: figure.count,
        neutral: figure.neutral,
        token: figure.token,
        size: rounded(figure.size_mm / TILE_MM),
        text: figure.text.clone(),
        pictures: pictures.collect::<Result<_>>()?,
    })
}

/// A parameter with its symbols and figures given by id.
pub(super) fn parameter(set: &TileSet, value: &Value) -> Parameter {
    match value {
        Value::Number(number) => Parameter::Number(*number),
        Value::Numbers(numbers) => Parameter::Numbers(numbers.clone()),
        Value::Phrases(phrases) => Parameter::Names(phrases.clone()),
        Value::Flag(flag) => Parameter::Flag(*flag),
        Value::Choice(word) => Parameter::Name((*word).into()),
        Value::Symbol(id) => Parameter::Name(set[*id].id.clone()),
        Value::Symbols(ids) => Parameter::Names(symbol_ids(set, ids)),
        Value::Figure(id) => Parameter::Name(set[*id].id.clone()),
        Value::Features(kinds) => {
            Parameter::Names(kinds.iter().map(|&kind| set.word(kind).into()).collect())
        }
    }
}

fn rule(set: &TileSet, id: RuleId) -> format::Rule {
    let rule = &set[id];
    format::Rule {
        id: rule.id.clone(),
        set: set[rule.set].id.clone(),
        title: rule.title.clone(),
        mechanic: rule.mechanic.map(Worded::word),
        parameters: rule
            .parameters
            .iter()
            .map(|(&name, value)| (name.word(), value))
            .chain(rule.keys.iter().map(|(&key, value)| (key, value)))
            .map(|(key, value)| (key, parameter(set, value)))
            .collect(),
        phase: rule.phase.word(),
        text: narrate::rule_text(&Plain(set), id),
    }
}

fn mechanics(set: &TileSet, rules: &[RuleId]) -> BTreeMap<&'static str, format::Mechanic> {
    let used =
        MECHANICS.iter().filter(|m| rules.iter().any(|&id| set[id].mechanic == Some(m.mechanic)));
    used.map(|mechanic| {
        let parameters = mechanic.parameters.iter().map(|p| (p.key.word(), p.summary)).collect();
        (mechanic.name(), format::Mechanic { summary: mechanic.summary, parameters })
    })
    .collect()
}

fn tile_pictures(job: &Job, picture: &Picture, folder: &str, name: &str) -> Result<Pictures> {
    pictures(job, picture, &format!("{folder}/{name}"), name, 1)
}

fn piece_pictures(job: &Job, picture: &Picture, stem: &str, title: &str) -> Result<Pictures> {
    pictures(job, picture, stem, title, 2)
}

/// Writes a picture `per_tile` times smaller than a tile.
fn pictures(
    job: &Job,
    picture: &Picture,
    stem: &str,
    title: &str,
    per_tile: u32,
) -> Result<Pictures> {
    let paths = Pictures { png: format!("{stem}.png"), svg: format!("{stem}.svg") };
    job.put(&paths.png, as_png(&fitted(picture, job.pixels / per_tile)))?;
    job.put(&paths.svg, svg::write(picture, TILE_MM / f64::from(per_tile), title))?;
    Ok(paths)
}
