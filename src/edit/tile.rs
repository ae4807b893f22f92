//! Changes to one tile. Each leaves alone whatever it is not about.

use std::mem::take;

use serde::{Deserialize, Serialize};

use super::hedges::{self, Hedges};
use super::pieces::{self, NewKind, Piece};
use super::{free_id, gone};
use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::base::wording::list;
use crate::model::fields::derive;
use crate::model::{
    Direction, Edge, End, Feature, FeatureKind, Form, Halves, Side, Sides, Spot, Stage, Symbol,
    SymbolId, TileId, TileSet, Worded, edges,
};
use crate::syntax::write::{Keys, NewFeature, NewTile, OwnFile, Place};

/// The keys that say what is on a tile.
const SHAPE_KEYS: [&str; 8] =
    ["edges", "city", "road", "river", "cloister", "feature", "field", "symbols"];

/// A feature is an index into the tile's, and `None` is the tile as a whole.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "what", rename_all = "kebab-case")]
pub enum TileEdit {
    /// `kind` is a terrain's id, or the name of a look, which declares a terrain first.
    Side {
        side: usize,
        kind: String,
    },
    /// A cloister or another place, or none.
    Middle {
        kind: Option<String>,
    },
    Join {
        feature: usize,
        other: usize,
    },
    /// Makes a feature of their own of some of its sides, or of a field's half-sides, as bits.
    Split {
        feature: usize,
        off: u8,
    },
    End {
        feature: usize,
        end: Option<String>,
    },
    Pennants {
        feature: usize,
        count: u8,
    },
    Put {
        feature: Option<usize>,
        symbol: String,
    },
    /// Declares a symbol with a picture of the library, and puts it there.
    PutNew {
        feature: Option<usize>,
        picture: String,
    },
    TakeOff {
        feature: Option<usize>,
        nth: usize,
    },
    Move {
        feature: Option<usize>,
        nth: usize,
        to: Option<usize>,
    },
    Point {
        feature: Option<usize>,
        nth: usize,
        direction: Option<String>,
    },
}

/// A tile whose symbols go by name, so that it can hold what the set does not have yet.
pub struct Draft {
    /// In the order of a checked tile's, so the fields come last.
    features: Vec<NewFeature>,
    symbols: Vec<String>,
    new_kind: Option<NewKind>,
}

impl Draft {
    pub fn of(set: &TileSet, id: TileId) -> Self {
        let tile = &set[id];
        let names = |feature: Option<usize>, symbols: &[SymbolId]| {
            let name = |(nth, &symbol): (usize, &SymbolId)| match tile.direction(feature, nth) {
                Some(direction) => format!("{}:{direction}", set[symbol].id),
                None => set[symbol].id.clone(),
            };
            symbols.iter().enumerate().map(name).collect()
        };
        let feature = |(index, feature): (usize, &Feature)| NewFeature {
            feature: Feature { symbols: Vec::new(), ..feature.clone() },
            symbols: names(Some(index), &feature.symbols),
        };
        let features = tile.features.iter().enumerate().map(feature).collect();
        Self { features, symbols: names(None, &tile.symbols), new_kind: None }
    }

    pub fn with_edges(edges: [Edge; 4]) -> Self {
        let mut kinds = Vec::from(edges);
        kinds.sort();
        kinds.dedup();
        let of_kind = |kind: Edge| {
            let whole =
                || Vec::from_iter((kind != Edge::FIELD).then(|| edges::showing(edges, kind)));
            let all = edges::implied(edges, kind).unwrap_or_else(whole);
            all.into_iter().map(move |sides| Feature::new(kind, sides))
        };
        let mut features: Vec<Feature> = kinds.into_iter().flat_map(of_kind).collect();
        features.extend(derive(&features).unwrap_or_default());
        let features = features.into_iter().map(NewFeature::from).collect();
        Self { features, symbols: Vec::new(), new_kind: None }
    }

    pub fn with_letters(set: &TileSet, letters: &str) -> Result<Self, Fault> {
        let edges = letters.chars().map(|letter| set.edges().find(|edge| edge.letter() == letter));
        let edges = edges.collect::<Option<Vec<Edge>>>().and_then(|edges| edges.try_into().ok());
        edges.map(Self::with_edges).ok_or_else(gone)
    }

    pub fn add_to(&self, file: &mut OwnFile, set: &TileSet, name: &str) -> Place {
        let place = file.add("tile", Keys::new().with("id", free_id(file, "tile", name, [])));
        self.write(file, set, &place);
        place
    }

    pub fn as_tile(&self) -> NewTile {
        let (others, fields) = self.shapes();
        let mut implied = derive(&others).unwrap_or_default();
        let mut declared = fields;
        implied.sort_by_key(|field| field.halves);
        declared.sort_by_key(|field| field.halves);
        NewTile {
            id: "".into(),
            count: 1,
            edges: edges::of(&others),
            features: self.features.clone(),
            has_derived_fields: implied == declared,
            symbols: self.symbols.clone(),
            stage: Stage::default(),
        }
    }

    pub fn write(&self, file: &mut OwnFile, set: &TileSet, place: &Place) {
        let word = |kind: FeatureKind| match &self.new_kind {
            Some((new, id)) if *new == kind => id.clone(),
            _ => set.word(kind).to_owned(),
        };
        file.replace(place, &SHAPE_KEYS, self.as_tile().shape_keys(Keys::new(), word));
    }

    /// The fields apart from the rest.
    fn shapes(&self) -> (Vec<Feature>, Vec<Feature>) {
        let all = self.features.iter().map(|new| new.feature.clone());
        all.partition(|feature| feature.kind != FeatureKind::FIELD)
    }

    pub fn take_off_all(&mut self, symbol: &str) {
        let lists = self.features.iter_mut().map(|new| &mut new.symbols).chain([&mut self.symbols]);
        lists.for_each(|names| names.retain(|name| bare(name) != symbol));
    }

    fn feature(&mut self, index: usize) -> Result<&mut NewFeature, Fault> {
        self.features.get_mut(index).ok_or_else(gone)
    }

    fn symbols_of(&mut self, feature: Option<usize>) -> Result<&mut Vec<String>, Fault> {
        match feature {
            Some(index) => Ok(&mut self.feature(index)?.symbols),
            None => Ok(&mut self.symbols),
        }
    }

    fn take_off(&mut self, feature: Option<usize>, nth: usize) -> Result<String, Fault> {
        let symbols = self.symbols_of(feature)?;
        (nth < symbols.len()).then(|| symbols.remove(nth)).ok_or_else(gone)
    }

    fn put(&mut self, set: &TileSet, feature: Option<usize>, name: String) -> Result<(), Fault> {
        let kind =
            feature.map(|index| self.feature(index).map(|new| new.feature.kind)).transpose()?;
        if let Some(symbol) = named(set, &name).filter(|symbol| !may_stand(symbol, kind)) {
            let kinds = symbol.on_features.iter().map(|&kind| format!("a {}", set.word(kind)));
            let grounds = list(kinds.chain(symbol.on_tile.then(|| "the whole tile".into())), "or");
            let message = format!("“{}” belongs on {grounds}", symbol.name);
            return Err(Fault::new(message, "Put it there, or change where it may stand."));
        }
        self.symbols_of(feature)?.push(name);
        Ok(())
    }

    /// Returns a notice of what had to leave the tile.
    pub fn change(
        &mut self,
        file: &mut OwnFile,
        set: &TileSet,
        edit: &TileEdit,
    ) -> Result<Option<String>, Fault> {
        let is_field = |index: usize| {
            self.features.get(index).is_some_and(|new| new.feature.kind == FeatureKind::FIELD)
        };
        match *edit {
            TileEdit::Side { side, ref kind } => {
                let kind = match set.edges().find(|&edge| set.word(edge) == kind) {
                    Some(edge) => edge,
                    None => {
                        self.new_kind = pieces::add(file, set, Piece::Terrain, "", Some(kind))?.1;
                        self.new_kind.as_ref().ok_or_else(gone)?.0
                    }
                };
                return self.reshape(set, |features| Ok(set_side(features, Side::at(side), kind)));
            }
            TileEdit::Middle { ref kind } => {
                let mut places = set.feature_kinds().filter(|own| own.form() == Form::Place);
                let kind = places.find(|&own| Some(set.word(own)) == kind.as_deref());
                return self.reshape(set, |features| {
                    let old = features.extract_if(.., |new| new.feature.kind.form() == Form::Place);
                    let old = old.collect();
                    features.extend(kind.map(|kind| Feature::new(kind, Sides::default()).into()));
                    Ok(old)
                });
            }
            TileEdit::Join { feature, other } if is_field(feature) && is_field(other) => {
                let gone = self.features.remove(feature.max(other));
                let kept = self.feature(feature.min(other))?;
                hedges::join(&mut kept.feature, &gone.feature);
                kept.symbols.extend(gone.symbols);
            }
            TileEdit::Join { feature, other } => {
                return self.reshape(set, |features| join(features, feature, other));
            }
            TileEdit::Split { feature, off } if is_field(feature) => {
                let (others, whole) = (self.shapes().0, self.feature(feature)?.feature.clone());
                let [kept, parted] = [whole.halves.0 & !off, whole.halves.0 & off]
                    .map(|halves| hedges::piece(&whole, Halves(halves), &others));
                if kept.halves.is_empty() || parted.halves.is_empty() {
                    return Err(gone());
                }
                self.features[feature].feature = kept;
                self.features.push(parted.into());
            }
            TileEdit::Split { feature, off } => {
                return self.reshape(set, |features| {
                    let whole = &mut features.get_mut(feature).ok_or_else(gone)?.feature;
                    let parted = Feature::new(whole.kind, Sides(whole.sides.0 & off));
                    if parted.sides.is_empty() || parted.sides == whole.sides {
                        return Err(gone());
                    }
                    whole.sides.0 &= !off;
                    features.push(parted.into());
                    Ok(Vec::new())
                });
            }
            TileEdit::End { feature, ref end } => {
                let mut trial = self.shapes().0;
                let end = end.as_deref().and_then(End::named);
                trial.get_mut(feature).ok_or_else(gone)?.end = end;
                derive(&trial).map_err(|fault| {
                    Fault::new(format!("it cannot end there, because {}", fault.reason), "")
                })?;
                return self.reshape(set, |features| {
                    features[feature].feature.end = end;
                    Ok(Vec::new())
                });
            }
            TileEdit::Pennants { feature, count } => {
                self.feature(feature)?.feature.pennants = count
            }
            TileEdit::Put { feature, ref symbol } => self.put(set, feature, symbol.clone())?,
            TileEdit::PutNew { feature, ref picture } => {
                let place = pieces::add(file, set, Piece::Symbol, "", Some(picture))?.0;
                self.put(set, feature, file.text(&place, "id").ok_or_else(gone)?)?;
            }
            TileEdit::TakeOff { feature, nth } => drop(self.take_off(feature, nth)?),
            TileEdit::Move { feature, nth, to } => {
                let name = self.take_off(feature, nth)?;
                self.put(set, to, name)?;
            }
            TileEdit::Point { feature, nth, ref direction } => {
                let name = self.symbols_of(feature)?.get_mut(nth).ok_or_else(gone)?;
                *name = match direction.as_deref().and_then(Direction::named) {
                    Some(direction) => format!("{}:{direction}", bare(name)),
                    None => bare(name).into(),
                };
            }
        }
        Ok(None)
    }

    /// Changes the features other than fields, and then mends the fields. `change` returns the
    /// features that went.
    fn reshape(
        &mut self,
        set: &TileSet,
        change: impl FnOnce(&mut Vec<NewFeature>) -> Result<Vec<NewFeature>, Fault>,
    ) -> Result<Option<String>, Fault> {
        let (before, declared) = self.shapes();
        let hedges = Hedges::between(&declared, &derive(&before).unwrap_or_default());
        let old_fields = self.features.split_off(before.len());
        let mut homeless = change(&mut self.features)?;
        self.features.sort_by_key(|new| new.feature.kind);
        let mut symbols =
            self.symbols.iter().chain(self.features.iter().flat_map(|new| &new.symbols));
        let has_lake =
            symbols.any(|name| named(set, name).is_some_and(|own| own.spot == Spot::Lake));
        for NewFeature { feature, .. } in &mut self.features {
            let at_lake = (has_lake && feature.kind == FeatureKind::ROAD).then_some(End::Lake);
            feature.end = feature.end.or(at_lake).filter(|_| feature.is_dead_end());
        }
        let implied = loop {
            match derive(&self.shapes().0) {
                Ok(fields) => break fields,
                // What it ended at has gone, or can no longer be reached.
                Err(fault) => {
                    let feature = &mut self.features[fault.feature].feature;
                    let open = if feature.kind.is_way() { End::House } else { End::Spring };
                    feature.end = feature.end.is_none().then_some(open);
                }
            }
        };
        let first_field = self.features.len();
        let fields = hedges.laid_over(&implied, &self.shapes().0);
        self.features.extend(fields.into_iter().map(NewFeature::from));
        for mut old in old_fields {
            let overlap = |new: &NewFeature| {
                let halves = (new.feature.halves, old.feature.halves);
                (halves.0.0 & halves.1.0).count_ones() + u32::from(halves.0 == halves.1)
            };
            match self.features[first_field..].iter_mut().rev().max_by_key(|new| overlap(new)) {
                Some(heir) => heir.symbols.append(&mut old.symbols),
                None => homeless.push(old),
            }
        }
        let mut lost = Vec::new();
        for old in homeless {
            lost.extend((old.feature.pennants > 0).then(|| "its pennant".to_owned()));
            for name in old.symbols {
                let Some(symbol) = named(set, &name) else { continue };
                let kinds = || self.features.iter().map(|new| new.feature.kind);
                let home = (kinds().position(|kind| kind == old.feature.kind))
                    .or_else(|| kinds().position(|kind| may_stand(symbol, Some(kind))));
                if self.put(set, home, name).is_err() {
                    lost.push(format!("“{}”", symbol.name));
                }
            }
        }
        Ok((!lost.is_empty())
            .then(|| format!("The tile has no room now for {}.", list(lost, "and"))))
    }
}

/// Without the way that it points.
fn bare(name: &str) -> &str {
    name.split_once(':').map_or(name, |(id, _)| id)
}

fn named<'a>(set: &'a TileSet, name: &str) -> Option<&'a Symbol> {
    set.symbols.iter().find(|symbol| symbol.id == bare(name))
}

pub fn may_stand(symbol: &Symbol, on: Option<FeatureKind>) -> bool {
    on.map_or(symbol.on_tile, |kind| symbol.on_features.contains(&kind))
}

/// The new side joins the one feature of its kind, unless that is a road with an end of its own.
/// A third road makes a crossing. Nothing else is joined or parted.
fn set_side(features: &mut Vec<NewFeature>, side: Side, kind: Edge) -> Vec<NewFeature> {
    if edges::of(features.iter().map(|new| &new.feature))[side.index()] == kind {
        return Vec::new();
    }
    let alone = Sides::default().with(side);
    for NewFeature { feature, .. } in features.iter_mut() {
        feature.sides.0 &= !alone.0;
        feature.shared = feature.shared.iter().filter(|half| half.side() != side).collect();
    }
    let has_gone = |new: &mut NewFeature| {
        new.feature.sides.is_empty() && new.feature.kind.form() != Form::Place
    };
    let gone = features.extract_if(.., has_gone).collect();
    let mut kin = features.iter_mut().map(|new| &mut new.feature).filter(|own| own.kind == kind);
    let added: Vec<Sides> = match (kin.next(), kin.next()) {
        _ if kind == Edge::FIELD => Vec::new(),
        (Some(only), None) if kind.is_way() && only.sides.len() == 2 => {
            let mut each = take(&mut only.sides).each_alone();
            only.sides = each.next().unwrap_or_default();
            each.chain([alone]).collect()
        }
        (Some(only), None) if only.end.is_none() => {
            only.sides = only.sides.with(side);
            Vec::new()
        }
        _ => vec![alone],
    };
    features.extend(added.into_iter().map(|sides| Feature::new(kind, sides).into()));
    gone
}

fn join(features: &mut Vec<NewFeature>, a: usize, b: usize) -> Result<Vec<NewFeature>, Fault> {
    let [kept, other] = features.get_disjoint_mut([a, b]).map_err(|_| gone())?;
    (kept.feature.kind == other.feature.kind).then_some(()).ok_or_else(gone)?;
    let shared = Halves(kept.feature.shared.0 | other.feature.shared.0);
    let is_still_shared =
        |half: &crate::model::Half| !half.side().halves().iter().all(|&own| shared.contains(own));
    kept.feature.sides.0 |= other.feature.sides.0;
    kept.feature.shared = shared.iter().filter(is_still_shared).collect();
    kept.feature.pennants =
        (kept.feature.pennants + other.feature.pennants).min(limits::PENNANTS as u8);
    kept.symbols.append(&mut other.symbols);
    features.remove(b);
    Ok(Vec::new())
}
