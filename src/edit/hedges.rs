//! Fields that the author has parted or joined, carried over a change to the rest of their tile.

use crate::model::{Corner, Feature, FeatureKind, Half, Halves};

/// Where a tile's fields differ from those that its other features imply.
pub struct Hedges {
    declared: Vec<Halves>,
    implied: Vec<Halves>,
}

fn holder(fields: &[Halves], half: Half) -> Option<usize> {
    fields.iter().position(|field| field.contains(half))
}

impl Hedges {
    pub fn between(declared: &[Feature], implied: &[Feature]) -> Self {
        let halves = |fields: &[Feature]| fields.iter().map(|field| field.halves).collect();
        Self { declared: halves(declared), implied: halves(implied) }
    }

    /// `Some(true)` where the author joined two half-sides, and `Some(false)` where they parted them.
    fn ruling(&self, a: Half, b: Half) -> Option<bool> {
        let share = |fields| Some(holder(fields, a)? == holder(fields, b)?);
        let declared = share(&self.declared)?;
        (declared != share(&self.implied)?).then_some(declared)
    }

    /// The `implied` fields of a tile with these `features`, parted and joined as before.
    pub fn laid_over(&self, implied: &[Feature], features: &[Feature]) -> Vec<Feature> {
        let mut fields: Vec<Feature> = Vec::new();
        for field in implied {
            let mut pieces: Vec<Halves> = Vec::new();
            for half in field.halves.iter() {
                let may_join = |piece: &&mut Halves| {
                    piece.iter().all(|other| self.ruling(half, other) != Some(false))
                };
                match pieces.iter_mut().rev().find(may_join) {
                    Some(piece) => *piece = piece.with(half),
                    None => pieces.push(Halves::default().with(half)),
                }
            }
            match pieces.len() {
                0 | 1 => fields.push(field.clone()),
                _ => fields.extend(pieces.into_iter().map(|own| piece(field, own, features))),
            }
        }
        let mut joined: Vec<Feature> = Vec::new();
        for field in fields {
            let was_joined = |earlier: &&mut Feature| {
                let ruling = |a| field.halves.iter().any(|b| self.ruling(a, b) == Some(true));
                earlier.halves.iter().any(ruling)
            };
            match joined.iter_mut().find(was_joined) {
                Some(earlier) => join(earlier, &field),
                None => joined.push(field),
            }
        }
        joined
    }
}

/// Part of a field. It borders those of the field's cities that it meets at a corner.
pub fn piece(field: &Feature, halves: Halves, features: &[Feature]) -> Feature {
    let borders = |&city: &usize| {
        let meets = |[a, b]: [Half; 2]| halves.contains(a) && features[city].reaches(b);
        features[city].kind == FeatureKind::CITY
            && Corner::ALL
                .map(Corner::halves)
                .into_iter()
                .any(|[a, b]| meets([a, b]) || meets([b, a]))
    };
    Feature::field(halves, field.cities.iter().copied().filter(borders).collect())
}

pub fn join(field: &mut Feature, other: &Feature) {
    field.halves.0 |= other.halves.0;
    field.cities.extend(&other.cities);
    field.cities.sort_unstable();
    field.cities.dedup();
}
