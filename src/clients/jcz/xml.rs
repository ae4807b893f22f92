//! The expansion's XML, which both the client and its stricter engine read.

use super::artwork::field_places;
use super::likeness::{GARDEN, Likeness};
use super::playable::{Support, group};
use super::{Names, marks, wagon};
use crate::art::Region;
use crate::base::markup::escape;
use crate::clients::job::Job;
use crate::model::{FeatureKind, Form, TileSet};

/// `regions` holds those of each of the supported tiles.
pub fn document(job: &Job, names: &Names, support: &Support, regions: &[&[Region]]) -> String {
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
    for ((&id, likeness), regions) in support.tiles.iter().zip(&support.likenesses).zip(regions) {
        let tile = &job.set[id];
        let group = group(tile).map(|group| format!(r#" group="{group}""#)).unwrap_or_default();
        lines.push(format!(r#"    <tile id="{}"{group}>"#, names.tile(job, id)));
        lines.extend(
            children(job.set, likeness, regions).iter().map(|child| format!("      {child}")),
        );
        lines.push("    </tile>".into());
    }
    lines.push(format!("  </tiles>\n  <sets>\n    <tile-set id=\"{}\">", names.addon));
    lines
        .extend(support.requires.iter().map(|id| format!(r#"      <requires expansion="{id}"/>"#)));
    // The engine drops a tile that has no count.
    lines.extend(support.tiles.iter().map(|&id| {
        format!(r#"      <ref tile="{}" count="{}"/>"#, names.tile(job, id), job.set[id].count)
    }));
    lines.push("    </tile-set>\n  </sets>\n</defs>\n".into());
    lines.join("\n")
}

/// The order of a tile's features puts cities before the fields that name them, as the engine needs.
fn children(set: &TileSet, likeness: &Likeness, regions: &[Region]) -> Vec<String> {
    let tile = &likeness.tile;
    let loose = marks::on_tile(set, tile).into_iter().map(|(mark, _)| {
        match (&mark.attribute, &mark.value) {
            (Some(attribute), Some(value)) => format!(r#"<{} {attribute}="{value}"/>"#, mark.name),
            _ => format!("<{}/>", mark.name),
        }
    });
    let links = wagon::links(tile, regions).into_iter().enumerate();
    loose.chain(links.map(|(index, links)| feature(set, likeness, index, &links))).collect()
}

fn feature(set: &TileSet, likeness: &Likeness, index: usize, wagon_links: &[String]) -> String {
    let Likeness { tile, guest } = likeness;
    let feature = &tile.features[index];
    let cities = feature.city_sides(&tile.features);
    let mut attributes = vec![("city", cities.to_string()), ("wagon-move", wagon_links.join(" "))];
    attributes.extend((feature.pennants > 0).then(|| ("pennants", feature.pennants.to_string())));
    attributes.extend(marks::on_feature(set, tile, index).into_iter().map(|(mark, count)| {
        let usual = || if mark.counts { count.to_string() } else { "true".to_owned() };
        (mark.name.as_str(), mark.value.clone().unwrap_or_else(usual))
    }));
    let shared = guest.filter(|&(city, _)| city == index);
    attributes.extend(shared.map(|(_, side)| ("multi-edge", side.letter().to_owned())));
    attributes.retain(|(_, value)| !value.is_empty());
    let attributes: String =
        attributes.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    let places = match feature.kind {
        FeatureKind::CLOISTER => return format!("<monastery{attributes}/>"),
        kind if kind.form() == Form::Place => return format!("<{GARDEN}{attributes}/>"),
        FeatureKind::FIELD => field_places(tile, index).unwrap_or_default().join(" "),
        _ => feature.sides.to_string(),
    };
    format!("<{0}{attributes}>{places}</{0}>", feature.kind.built_in_word())
}
