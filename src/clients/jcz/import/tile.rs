//! A tile on its way from XML to TOML.

use super::stage::{self, Entrance};
use super::{ids, marks};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::clients::import::Symbols;
use crate::model::{Feature, FeatureKind, Side, Sides, Stage, edges};
use crate::syntax::write::{NewFeature, NewTile, commented};

/// A feature, with the marks on it and its place in the XML.
#[derive(Clone)]
pub struct XmlFeature {
    pub feature: Feature,
    /// Fields only: the city sides that the XML names, until they become `feature.cities`.
    pub named: Sides,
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
    pub span: Span,
}

/// Why a tile is left out. `reason` completes the sentence "It is left out: ...".
pub fn refuse<T>(span: &Span, reason: impl Into<String>) -> Result<T, Diagnostic> {
    let help = "Correct the XML and import it again, or write this tile by hand.";
    Err(Diagnostic::warning(Code::SkippedTile, span, reason, help))
}

impl XmlFeature {
    pub fn new(feature: Feature, span: Span) -> Self {
        Self { feature, named: Sides::default(), marks: Vec::new(), span }
    }
}

impl XmlTile {
    pub fn stage(&self) -> Stage {
        stage::of(self).unwrap_or_default()
    }

    pub fn is_early_river(&self) -> bool {
        ![Stage::Start, Stage::Shuffled].contains(&self.stage())
            && self.of_kind(FeatureKind::River).next().is_some()
    }

    /// The tile under its new `id`.
    pub fn written(&self, id: &str, symbols: &Symbols) -> NewTile {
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
    }

    pub fn features(&self) -> Vec<Feature> {
        self.parts.iter().map(|part| part.feature.clone()).collect()
    }

    pub fn of_kind(&self, kind: FeatureKind) -> impl Iterator<Item = &XmlFeature> + Clone {
        self.parts.iter().chain(&self.fields).filter(move |part| part.feature.kind == kind)
    }

    /// The index of the city on this side.
    pub fn city_on(&self, side: Side) -> Option<usize> {
        self.parts.iter().position(|part| {
            part.feature.kind == FeatureKind::City && part.feature.sides.contains(side)
        })
    }

    /// One side of each of these cities.
    pub fn city_sides(&self, cities: &[usize]) -> Sides {
        cities.iter().filter_map(|&city| self.parts[city].feature.sides.first()).collect()
    }
}
