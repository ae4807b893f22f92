//! A tile on its way from XML to TOML.

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::model::{Feature, FeatureKind, Side, Sides, Stage};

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
    pub stage: Stage,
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
