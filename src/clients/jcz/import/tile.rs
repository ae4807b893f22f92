//! A tile on its way from XML to TOML.

use super::stage::{self, Entrance};
use super::{ids, marks};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::clients::import::Symbols;
use crate::clients::jcz::likeness::GARDEN;
use crate::model::{Feature, FeatureKind, Half, Side, Sides, Stage, edges};
use crate::syntax::write::{Keys, NewFeature, NewTile, commented};

/// A feature, with the marks on it and its place in the XML.
#[derive(Clone)]
pub struct XmlFeature {
    pub feature: Feature,
    /// Fields only: the city sides that the XML names, until they become `feature.cities`.
    pub named: Sides,
    /// Cities only: the sides of other cities that the XML's `multi-edge` gives it a share in.
    pub joins: Sides,
    pub marks: Vec<String>,
    pub span: Span,
}

pub struct XmlTile {
    /// As in the XML.
    pub id: String,
    pub count: u32,
    pub entrance: Entrance,
    /// Cities, roads, rivers and the cloister, in the order of [`FeatureKind`].
    pub parts: Vec<XmlFeature>,
    pub fields: Vec<XmlFeature>,
    /// Whether bastide would derive these very fields.
    pub derivable: bool,
    /// On the tile as a whole.
    pub marks: Vec<String>,
    pub has_garden: bool,
    pub span: Span,
}

/// Why a tile is left out. `reason` completes the sentence "It is left out: ...".
pub fn refuse<T>(span: &Span, reason: impl Into<String>) -> Result<T, Diagnostic> {
    let help = "Correct the XML and import it again, or write this tile by hand.";
    Err(Diagnostic::warning(Code::SkippedTile, span, reason, help))
}

impl XmlFeature {
    pub fn new(feature: Feature, span: Span) -> Self {
        Self { feature, named: Sides::default(), joins: Sides::default(), marks: Vec::new(), span }
    }
}

impl XmlTile {
    pub fn stage(&self) -> Stage {
        stage::of(self).unwrap_or_default()
    }

    pub fn is_early_river(&self) -> bool {
        ![Stage::Start, Stage::Shuffled].contains(&self.stage())
            && self.of_kind(FeatureKind::RIVER).next().is_some()
    }

    /// Makes a place of its garden. Beside a cloister there is no room for one, so that stays a mark.
    pub fn take_garden(&mut self) {
        if self.of_kind(FeatureKind::CLOISTER).next().is_none() {
            self.has_garden = self.marks.extract_if(.., |mark| mark == GARDEN).count() > 0;
        }
    }

    /// Gives each city that `joins` a side the half of it which is nearer to its own sides.
    pub fn share_sides(&mut self) -> Result<(), Diagnostic> {
        for guest in 0..self.parts.len() {
            for side in self.parts[guest].joins.iter() {
                let is_city = self.parts[guest].feature.kind == FeatureKind::CITY;
                let host = self.city_on(side).filter(|&host| is_city && host != guest);
                let Some(host) = host.filter(|&host| {
                    self.parts[host].feature.reaches(side.halves()[0])
                        && self.parts[host].feature.reaches(side.halves()[1])
                }) else {
                    let reason = format!(
                        "its `multi-edge` needs just one other city on the {} side",
                        side.word()
                    );
                    return refuse(&self.parts[guest].span, reason);
                };
                let clockwise = |city: usize| {
                    (1..4).find(|&turn| {
                        self.parts[city].feature.sides.contains(Side::at(side.index() + turn))
                    })
                };
                let mut halves = side.halves();
                if clockwise(guest) < clockwise(host).or(Some(3)) {
                    halves.reverse();
                }
                for (city, half) in [guest, host].into_iter().zip(halves) {
                    let feature = &mut self.parts[city].feature;
                    (feature.sides, feature.shared) =
                        (feature.sides.with(side), feature.shared.with(half));
                }
            }
        }
        Ok(())
    }

    /// The tile's keys under its new `id`.
    pub fn written(&self, id: &str, symbols: &Symbols) -> Keys {
        let new_feature = |part: &XmlFeature| NewFeature {
            feature: part.feature.clone(),
            symbols: marks::ids(symbols, &part.marks, part.feature.kind.built_in_word()),
        };
        let is_renamed = id != ids::without_prefix(&self.id);
        NewTile {
            id: if is_renamed { commented(id, &self.id) } else { id.into() },
            count: self.count.into(),
            edges: edges::of(&self.features()),
            features: self.parts.iter().chain(&self.fields).map(new_feature).collect(),
            has_derived_fields: self.derivable,
            symbols: marks::loose_ids(symbols, self),
            stage: self.stage(),
        }
        .keys()
        .list("feature", self.has_garden.then(|| Keys::new().with("kind", GARDEN)))
    }

    pub fn features(&self) -> Vec<Feature> {
        self.parts.iter().map(|part| part.feature.clone()).collect()
    }

    pub fn of_kind(&self, kind: FeatureKind) -> impl Iterator<Item = &XmlFeature> + Clone {
        self.parts.iter().chain(&self.fields).filter(move |part| part.feature.kind == kind)
    }

    pub fn city_at(&self, half: Half) -> Option<usize> {
        self.parts
            .iter()
            .position(|part| part.feature.kind == FeatureKind::CITY && part.feature.reaches(half))
    }

    /// The index of the city that the XML has on this side.
    pub fn city_on(&self, side: Side) -> Option<usize> {
        self.parts.iter().position(|part| {
            part.feature.kind == FeatureKind::CITY
                && part.feature.sides.contains(side)
                && !part.joins.contains(side)
        })
    }

    /// One side of each of these cities.
    pub fn city_sides(&self, cities: &[usize]) -> Sides {
        cities.iter().filter_map(|&city| self.parts[city].feature.sides.first()).collect()
    }
}
