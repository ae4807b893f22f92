//! The XML does not say where a road or river stops, but its fields give it away.

use super::marks;
use super::tile::{XmlFeature, XmlTile};
use crate::model::fields::derive;
use crate::model::{End, Feature, FeatureKind, Halves, Sides, Stage};

/// One way for a tile's dead ends to stop, and the fields that follow from it.
pub struct Reading {
    /// The `end` to write on each of the tile's parts.
    pub ends: Vec<Option<End>>,
    pub fields: Vec<Feature>,
}

/// Every possible reading, starting with those that need the fewest words.
pub fn readings(tile: &XmlTile) -> Vec<Reading> {
    let mut all: Vec<Vec<Option<End>>> = vec![Vec::new()];
    for part in &tile.parts {
        let choices = choices(&part.feature, tile.stage());
        all = all
            .iter()
            .flat_map(|ends| choices.iter().map(|&end| [&ends[..], &[end]].concat()))
            .collect();
    }
    all.sort_by_key(|ends| ends.iter().flatten().count());
    let has_lake = marks::on(tile)
        .filter_map(|(name, ground)| marks::known(name, ground))
        .any(|mark| mark.lake);
    let reading = |ends: Vec<Option<End>>| {
        let mut features = tile.features();
        for (feature, end) in features.iter_mut().zip(&ends) {
            let by_lake = has_lake && feature.kind == FeatureKind::ROAD && feature.is_dead_end();
            feature.end = end.or(by_lake.then_some(End::Lake));
        }
        Some(Reading { fields: derive(&features).ok()?, ends })
    };
    all.into_iter().filter_map(reading).collect()
}

fn choices(feature: &Feature, stage: Stage) -> &'static [Option<End>] {
    match feature.kind {
        _ if !feature.is_dead_end() => &[None],
        FeatureKind::ROAD => {
            &[None, Some(End::Gate), Some(End::House), Some(End::Crossing), Some(End::Cloister)]
        }
        _ if stage == Stage::Start => &[Some(End::Spring), Some(End::Gate)],
        _ => &[None, Some(End::Gate)],
    }
}

impl Reading {
    /// Whether it gives exactly these fields, each with its cities.
    pub fn gives(&self, fields: &[XmlFeature]) -> bool {
        outline(self.fields.iter()) == outline(fields.iter().map(|field| &field.feature))
    }

    /// Whether it groups the half-sides that these fields claim as they do.
    pub fn agrees_with(&self, fields: &[XmlFeature]) -> bool {
        let claimed = claimed(fields).0;
        let mut declared =
            fields.iter().map(|field| field.feature.halves.0).filter(|&halves| halves != 0);
        declared.all(|halves| self.fields.iter().any(|field| field.halves.0 & claimed == halves))
    }
}

fn outline<'a>(fields: impl Iterator<Item = &'a Feature>) -> Vec<(Halves, &'a [usize])> {
    let mut outline: Vec<_> = fields.map(|field| (field.halves, &field.cities[..])).collect();
    outline.sort();
    outline
}

pub fn claimed(fields: &[XmlFeature]) -> Halves {
    fields.iter().flat_map(|field| field.feature.halves.iter()).collect()
}

/// The current dialect writes a fork as one river for each arm. They are one river if they part
/// the fields, which separate lakes would not.
pub fn join_fork(tile: &mut XmlTile) {
    let is_arm =
        |part: &XmlFeature| part.feature.kind == FeatureKind::RIVER && part.feature.is_dead_end();
    let arms: Vec<XmlFeature> = tile.parts.iter().filter(|part| is_arm(part)).cloned().collect();
    let Some(first) = tile.parts.iter().position(is_arm).filter(|_| arms.len() > 2) else {
        return;
    };
    if readings(tile).iter().any(|reading| reading.agrees_with(&tile.fields)) {
        return;
    }
    let mut fork = tile.parts[first].clone();
    fork.feature.sides = arms.iter().flat_map(|arm| arm.feature.sides.iter()).collect::<Sides>();
    fork.marks = arms.into_iter().flat_map(|arm| arm.marks).collect();
    tile.parts.retain(|part| !is_arm(part));
    tile.parts.insert(first, fork);
}
