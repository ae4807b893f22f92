//! A tile as its author would write it: nothing that the edges already say.

use super::{Keys, Value};
use crate::model::Worded;
use crate::model::{Edge, Feature, FeatureKind, Form, Half, Halves, Sides, Stage, edges};

/// A tile that is in no set yet, so its symbols go by name.
pub struct NewTile {
    pub id: Value,
    pub count: i64,
    pub edges: [Edge; 4],
    pub features: Vec<NewFeature>,
    /// Whether the fields among `features` are those that would be derived, or are left out.
    pub has_derived_fields: bool,
    /// On the tile as a whole.
    pub symbols: Vec<String>,
    pub stage: Stage,
}

#[derive(Clone)]
pub struct NewFeature {
    pub feature: Feature,
    pub symbols: Vec<String>,
}

impl From<Feature> for NewFeature {
    fn from(feature: Feature) -> Self {
        Self { feature, symbols: Vec::new() }
    }
}

impl NewTile {
    /// What goes under `[[tile]]`.
    pub fn keys(&self) -> Keys {
        let keys = Keys::new()
            .with("id", self.id.clone())
            .maybe("count", (self.count != 1).then_some(self.count));
        self.shape_keys(keys, |kind| kind.built_in_word().into())
            .maybe("stage", (self.stage != Stage::default()).then(|| self.stage.word()))
    }

    /// `keys`, and then those that say what is on the tile. `word` gives a declared kind's id.
    pub fn shape_keys(&self, keys: Keys, word: impl Fn(FeatureKind) -> String) -> Keys {
        let mut keys = keys.with("edges", String::from_iter(self.edges.map(Edge::letter)));
        let is_said = |kind| {
            of_kind(&self.features, kind).any(|new| !new.symbols.is_empty())
                || !self.goes_without_saying(kind)
        };
        for kind in FeatureKind::BUILT_IN {
            if is_said(kind) {
                keys = keys.with(kind.built_in_word(), features(&self.features, kind));
            }
        }
        let is_declared = |new: &&NewFeature| !FeatureKind::BUILT_IN.contains(&new.feature.kind);
        let declared =
            self.features.iter().filter(is_declared).filter(|new| is_said(new.feature.kind));
        let entry =
            |new: &NewFeature| entry(Keys::new().with("kind", word(new.feature.kind)), new, &[]);
        keys.list("feature", declared.map(entry)).list("symbols", &self.symbols)
    }

    /// Whether the features of this kind can be left out, their symbols apart.
    pub fn goes_without_saying(&self, kind: FeatureKind) -> bool {
        if kind.form() == Form::Field {
            return self.has_derived_fields;
        }
        let features = || of_kind(&self.features, kind).map(|new| &new.feature);
        let mut sides: Vec<_> = features().map(|feature| feature.sides).collect();
        sides.sort();
        features().all(|feature| {
            feature.pennants == 0 && feature.shared.is_empty() && feature.end.is_none()
        }) && edges::implied(self.edges, kind) == Some(sides)
    }
}

/// The line that spells out one kind among `all` the features of a tile, for advice.
pub fn features_line(all: &[NewFeature], kind: FeatureKind) -> String {
    Keys::new().with(kind.built_in_word(), features(all, kind)).to_string()
}

fn of_kind(all: &[NewFeature], kind: FeatureKind) -> impl Iterator<Item = &NewFeature> {
    all.iter().filter(move |new| new.feature.kind == kind)
}

fn features(all: &[NewFeature], kind: FeatureKind) -> Value {
    if kind.form() == Form::Place {
        let symbols: Vec<&String> = of_kind(all, kind).flat_map(|new| &new.symbols).collect();
        return if symbols.is_empty() {
            true.into()
        } else {
            Keys::new().list("symbols", symbols).into()
        };
    }
    let plain: Vec<Feature> = all.iter().map(|new| new.feature.clone()).collect();
    of_kind(all, kind).map(|new| entry(Keys::new(), new, &plain)).collect()
}

/// `all` the features of the tile are needed for a field.
fn entry(keys: Keys, NewFeature { feature, symbols }: &NewFeature, all: &[Feature]) -> Keys {
    let sides = match feature.kind.form() {
        Form::Field => half_sides(feature.halves),
        _ => half_sides(Half::all().filter(|&half| feature.reaches(half)).collect()),
    };
    let cities = feature.city_sides(all);
    keys.maybe("sides", (feature.kind.form() != Form::Place).then_some(sides))
        .maybe("cities", (!cities.is_empty()).then_some(cities))
        .maybe("pennants", (feature.pennants > 0).then_some(i64::from(feature.pennants)))
        .maybe("end", feature.end.map(Worded::word))
        .list("symbols", symbols)
}

/// With a side's letter for both of its halves.
fn half_sides(halves: Halves) -> String {
    let name = |half: Half| {
        let is_whole = half.side().halves().iter().all(|&both| halves.contains(both));
        if is_whole { half.side().letter() } else { half.name() }
    };
    let mut names: Vec<&str> = halves.iter().map(name).collect();
    names.dedup();
    names.join(" ")
}

/// The line that spells out features of a terrain, for advice.
pub fn terrain_line(id: &str, features: impl Iterator<Item = Sides>) -> String {
    let entry = |sides: Sides| Keys::new().with("kind", id).with("sides", sides.to_string());
    Keys::new().list("feature", features.map(entry)).to_string()
}
