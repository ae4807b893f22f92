//! A tile as the composer's controls describe it, and the shortest TOML that says the same.

use serde::Deserialize;

use crate::base::wording::quoted;
use crate::model::Worded;
use crate::model::{Edge, End, Feature, FeatureKind, Form, Half, Side, Sides, Stage, Symbol, Tile};
use crate::syntax::write::{Keys, NewFeature, NewTile};

#[derive(Deserialize)]
#[serde(try_from = "Request")]
pub struct Draft {
    pub id: String,
    count: i64,
    edges: [Edge; 4],
    /// Everything but the fields.
    features: Vec<NewFeature>,
    /// The fields that the page last heard of, which the tile may no longer have.
    fields: Vec<NewFeature>,
    /// On the tile as a whole.
    symbols: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    id: String,
    count: Option<i64>,
    edges: String,
    parts: Vec<RequestedGround>,
}

/// A feature, or the tile itself.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RequestedGround {
    /// The word of a [`FeatureKind`], or `tile`.
    kind: String,
    sides: Vec<String>,
    pennants: u8,
    end: String,
    symbols: Vec<String>,
}

impl TryFrom<Request> for Draft {
    type Error = String;

    fn try_from(Request { id, count, edges, parts }: Request) -> Result<Self, String> {
        let edge = |letter: char| named(Edge::BUILT_IN_EDGES, Edge::letter, &letter);
        let edges: Vec<Edge> = edges.chars().map(edge).collect::<Result<_, _>>()?;
        let edges = edges.try_into().map_err(|_| "a tile has 4 edges")?;
        let (mut features, mut fields, mut symbols) = (Vec::new(), Vec::new(), Vec::new());
        for ground in parts {
            if ground.kind == "tile" {
                symbols.extend(ground.symbols);
                continue;
            }
            let new = NewFeature { feature: ground.feature()?, symbols: ground.symbols };
            if new.feature.kind == FeatureKind::Field { &mut fields } else { &mut features }
                .push(new);
        }
        Ok(Self { id, count: count.unwrap_or(1), edges, features, fields, symbols })
    }
}

impl RequestedGround {
    fn feature(&self) -> Result<Feature, String> {
        let kind = named(FeatureKind::BUILT_IN, FeatureKind::built_in_word, &self.kind)?;
        let mut feature = Feature::new(kind, Sides::default());
        for side in &self.sides {
            match kind.form() {
                Form::Field => {
                    feature.halves = feature.halves.with(named(Half::all(), Half::name, side)?)
                }
                _ => feature.sides = feature.sides.with(named(Side::ALL, Side::letter, side)?),
            }
        }
        feature.pennants = self.pennants;
        feature.end = (!self.end.is_empty())
            .then(|| named(End::ALL.iter().copied(), Worded::word, &self.end))
            .transpose()?;
        Ok(feature)
    }
}

fn named<T: Copy, N: PartialEq<W>, W: ToString>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> N,
    word: &W,
) -> Result<T, String> {
    let found = all.into_iter().find(|&known| name(known) == *word);
    found.ok_or_else(|| format!("{} means nothing there", quoted(&word.to_string())))
}

impl Draft {
    pub fn symbols(&self) -> impl Iterator<Item = &String> {
        let on_features = self.features.iter().chain(&self.fields).flat_map(|new| &new.symbols);
        on_features.chain(&self.symbols)
    }

    /// Without the symbols in fields, since the fields are not known until the tile is checked.
    pub fn first_keys(&self) -> Keys {
        self.tile().keys()
    }

    /// `checked` is what `first_keys` gave. A symbol that can only mean one feature is written on
    /// the tile as a whole, where that saves spelling the features out.
    pub fn final_keys(&self, checked: &Tile, symbols: &[&Symbol]) -> Keys {
        let has_one_home = |id: &String, kind: FeatureKind| {
            symbols.iter().find(|symbol| symbol.id == *id).is_some_and(|symbol| {
                let kinds = checked.features.iter().map(|feature| feature.kind);
                !symbol.on_tile && kinds.filter(|home| symbol.on_features.contains(home)).eq([kind])
            })
        };
        let mut tile = self.tile();
        // A field names its cities by their places in this order.
        tile.features.sort_by_key(|new| new.feature.kind);
        for field in checked.features.iter().filter(|f| f.kind == FeatureKind::Field) {
            let known = self.fields.iter().find(|known| known.feature.halves == field.halves);
            let symbols = known.map(|known| known.symbols.clone()).unwrap_or_default();
            tile.features.push(NewFeature { feature: field.clone(), symbols });
        }
        for index in 0..tile.features.len() {
            let kind = tile.features[index].feature.kind;
            if kind.form() == Form::Place || tile.goes_without_saying(kind) {
                let own = &mut tile.features[index].symbols;
                tile.symbols.extend(own.extract_if(.., |id| has_one_home(id, kind)));
            }
        }
        tile.keys()
    }

    fn tile(&self) -> NewTile {
        NewTile {
            id: (&self.id).into(),
            count: self.count,
            edges: self.edges,
            features: self.features.clone(),
            has_derived_fields: true,
            symbols: self.symbols.clone(),
            stage: Stage::default(),
        }
    }
}
