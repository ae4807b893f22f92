//! The expansion's XML, which both the client and its stricter engine read.

use super::Names;
use super::artwork::field_places;
use super::dialect::TABLE;
use super::playable::{Support, group};
use crate::base::markup::escape;
use crate::clients::job::Job;
use crate::model::fields::{Target, targets};
use crate::model::{End, FeatureKind, SymbolId, Tile, TileSet};

pub fn document(job: &Job, names: &Names, support: &Support) -> String {
    let info = job.set.info();
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="utf-8"?>"#.to_owned(),
        "<defs>".into(),
        format!(r#"  <expansion id="{}">"#, names.expansion),
        format!("    <title>{}</title>", escape(&info.name)),
        format!("    <description>{}</description>", escape(&info.summary)),
        format!(r#"    <ref tile-set="{}"/>"#, names.addon),
    ];
    lines.extend(support.implies.iter().map(|part| format!(r#"    <implies element="{part}"/>"#)));
    lines
        .extend(support.enforces.iter().map(|part| format!(r#"    <enforces element="{part}"/>"#)));
    lines.push("  </expansion>\n  <tiles>".into());
    for &id in &job.tiles {
        let tile = &job.set[id];
        let group = group(tile).map(|group| format!(r#" group="{group}""#)).unwrap_or_default();
        lines.push(format!(r#"    <tile id="{}"{group}>"#, names.tile(job, id)));
        lines.extend(children(job.set, tile).map(|child| format!("      {child}")));
        lines.push("    </tile>".into());
    }
    lines.push(format!("  </tiles>\n  <sets>\n    <tile-set id=\"{}\">", names.addon));
    // The engine drops a tile that has no count.
    lines.extend(job.tiles.iter().map(|&id| {
        format!(r#"      <ref tile="{}" count="{}"/>"#, names.tile(job, id), job.set[id].count)
    }));
    lines.push("    </tile-set>\n  </sets>\n</defs>\n".into());
    lines.join("\n")
}

/// The order of [`Tile::features`] puts cities before the fields that name them, as the engine needs.
fn children(set: &TileSet, tile: &Tile) -> impl Iterator<Item = String> {
    let loose = marks(set, &tile.symbols, "tile").map(|name| format!("<{name}/>"));
    loose.chain((0..tile.features.len()).map(|index| feature(set, tile, index)))
}

/// The client's names for those of the symbols that it knows in this place.
fn marks(set: &TileSet, symbols: &[SymbolId], on: &str) -> impl Iterator<Item = &'static str> {
    let present = TABLE
        .marks
        .iter()
        .filter(move |mark| mark.on == on && symbols.iter().any(|&id| set[id].id == mark.symbol));
    present.map(|mark| mark.name.as_str())
}

fn feature(set: &TileSet, tile: &Tile, index: usize) -> String {
    let feature = &tile.features[index];
    let cities = feature.city_sides(&tile.features);
    let mut attributes =
        vec![("city", cities.to_string()), ("wagon-move", wagon_links(tile, index))];
    attributes.extend((feature.pennants > 0).then(|| ("pennants", feature.pennants.to_string())));
    attributes.extend(
        marks(set, &feature.symbols, feature.kind.built_in_word())
            .map(|name| (name, "true".to_owned())),
    );
    attributes.retain(|(_, value)| !value.is_empty());
    let attributes: String =
        attributes.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    let places = match feature.kind {
        FeatureKind::Cloister => return format!("<monastery{attributes}/>"),
        FeatureKind::Field => field_places(tile, index).unwrap_or_default().join(" "),
        _ => feature.sides.to_string(),
    };
    format!("<{0}{attributes}>{places}</{0}>", feature.kind.built_in_word())
}

/// The client's wagon moves between features that share a token. A road shares one with what it
/// runs into, and the roads of a crossing all share one.
fn wagon_links(tile: &Tile, index: usize) -> String {
    let is_cloister = tile.features[index].kind == FeatureKind::Cloister;
    let ends = targets(&tile.features).unwrap_or_default().into_iter().enumerate();
    let roads = ends.filter(|&(road, _)| tile.features[road].kind == FeatureKind::Road);
    let tokens = roads.filter_map(|(road, target)| match target {
        Target::Hub(End::Crossing) if road == index => Some("x".to_owned()),
        Target::Hub(End::Cloister) if road == index || is_cloister => Some(format!("r{road}")),
        Target::Feature(goal) if road == index || goal == index => Some(format!("r{road}")),
        _ => None,
    });
    tokens.collect::<Vec<_>>().join(" ")
}
