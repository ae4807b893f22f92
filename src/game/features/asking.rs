//! What can be asked about a connected feature.

use super::{FeatureId, Part, Sieve, distance};
use crate::base::limits::AREA_SIDE;
use crate::game::Board;
use crate::model::{Feature, FeatureKind, Form, Half, Pos, SymbolId};

impl<'s> Board<'s> {
    /// What the tile shows there.
    #[inline]
    pub fn shape(&self, part: Part) -> &'s Feature {
        &self.tiles[part.tile].tile.features[part.index]
    }

    #[inline]
    pub fn feature(&self, part: Part) -> FeatureId {
        FeatureId(self.features.at(self.tiles[part.tile].segment(part.index)).head)
    }

    #[inline]
    pub fn kind(&self, feature: FeatureId) -> FeatureKind {
        self.features.at(feature.0).kind
    }

    /// Every connected feature.
    pub fn features(&self) -> impl Iterator<Item = FeatureId> {
        let segments = (0..).zip(&self.features.segments);
        segments.filter(|(id, segment)| segment.head == *id).map(|(id, _)| FeatureId(id))
    }

    pub fn parts(&self, feature: FeatureId) -> impl Iterator<Item = Part> + Clone {
        self.features.walk(self.features.run_of(feature.0)).map(|id| self.part(id))
    }

    #[inline]
    pub fn parts_of_tile(&self, tile: usize) -> impl Iterator<Item = Part> + use<> {
        (0..self.tiles[tile].tile.features.len()).map(move |index| Part { tile, index })
    }

    /// A feature's parts as a record names them.
    pub fn places(&self, feature: FeatureId) -> impl Iterator<Item = (Pos, usize)> {
        self.parts(feature).map(|part| (self.tiles[part.tile].at(), part.index))
    }

    /// Whether no earlier part of the same tile belongs to the same feature.
    #[inline]
    pub fn is_first_on_tile(&self, part: Part) -> bool {
        let feature = self.feature(part);
        (0..part.index).all(|index| self.feature(Part { index, ..part }) != feature)
    }

    /// The separate cities, roads or rivers that the last tile made into `feature`.
    pub fn joined_into(
        &self,
        feature: FeatureId,
    ) -> impl Iterator<Item = impl Iterator<Item = Part> + Clone> {
        let runs = self.features.touched.iter();
        runs.filter(move |run| self.features.at(run.first).head == feature.0)
            .map(|&run| self.features.walk(run).map(|id| self.part(id)))
    }

    /// The features that this turn can have changed: those of the last tile, those that it meets or
    /// whose area it lies in, and those whose link has changed.
    pub fn affected(&self) -> Vec<FeatureId> {
        let Some(laid) = self.tiles.last() else { return Vec::new() };
        let own = (0..laid.tile.features.len()).map(|index| laid.segment(index));
        let met = Half::all().filter_map(|half| {
            let other = self.tile_at(laid.at().step(half.side()))?;
            Some(other.segment(other.feature_at(half.facing())?))
        });
        let around = self.features.reached.iter().copied();
        let mut found = Vec::new();
        for id in own.chain(met).chain(around).chain(self.features.relinked.iter().copied()) {
            let feature = FeatureId(self.features.at(id).head);
            found.extend((!found.contains(&feature)).then_some(feature));
        }
        found
    }

    /// The features that the last tile is part of, or in whose area it lies.
    #[inline]
    pub fn grown(&self) -> Sieve {
        let first = self.tiles.last().map_or(0, |laid| laid.first_segment as usize);
        let own = self.features.segments[first..].iter().map(|segment| segment.head);
        own.chain(self.features.reached.iter().copied()).map(FeatureId).collect()
    }

    /// How many more sides, or for a place squares, must be closed. A field has none.
    #[inline]
    pub fn gaps(&self, feature: FeatureId) -> u32 {
        self.features.at(feature.0).open_sides
    }

    pub(super) fn is_gap(&self, at: Pos) -> bool {
        !self.is_filled(at) && !self.is_closed_off(at)
    }

    #[inline]
    pub fn is_complete(&self, feature: FeatureId) -> bool {
        let kind = self.kind(feature);
        self.gaps(feature) == 0
            && match kind.form() {
                Form::Field => false,
                Form::Place => self.set[kind].area.is_some(),
                Form::Area | Form::Line => true,
            }
    }

    /// Whether no tile can add to it any more.
    pub fn is_closed(&self, feature: FeatureId) -> bool {
        if self.kind(feature).form() != Form::Field {
            return self.is_complete(feature);
        }
        self.parts(feature).all(|part| {
            let laid = self.tiles[part.tile];
            let mut halves = Half::all().filter(|&half| laid.field_on(half) == Some(part.index));
            halves.all(|half| !self.is_gap(laid.at().step(half.side())))
        })
    }

    /// The squares that complete a place. None for other features.
    pub fn area(&self, feature: FeatureId) -> impl Iterator<Item = Pos> + use<'s> {
        let head = self.features.at(feature.0);
        let laid = self.tiles[head.tile as usize].placement;
        let steps = self.set[head.kind].area.as_ref().map_or(&[][..], |area| &area.0);
        steps.iter().map(move |step| laid.at.plus(step.turned(laid.rotation)))
    }

    /// Whether a square is one of [`Board::area`].
    pub fn is_in_area(&self, feature: FeatureId, at: Pos) -> bool {
        let head = self.features.at(feature.0);
        let laid = self.tiles[head.tile as usize].placement;
        distance(at, laid.at) as usize <= AREA_SIDE
            && self.set[head.kind].area.as_ref().is_some_and(|area| {
                let step = Pos::new(at.x - laid.at.x, at.y - laid.at.y);
                area.0.contains(&step.turned(laid.rotation.inverse()))
            })
    }

    /// The squares that count for a place: its own, and the filled ones of its area. None for
    /// other features.
    pub fn surroundings(&self, feature: FeatureId) -> impl Iterator<Item = Pos> {
        let head = self.features.at(feature.0);
        let own = (head.kind.form() == Form::Place).then(|| self.tiles[head.tile as usize].at());
        own.into_iter().chain(self.area(feature).filter(|&at| self.is_filled(at)))
    }

    /// A tile counts once, however many parts it has.
    pub fn tile_count(&self, feature: FeatureId) -> u32 {
        match self.kind(feature).form() {
            Form::Place if self.is_endless() => {
                1 + self.area(feature).count() as u32 - self.gaps(feature)
            }
            Form::Place => self.surroundings(feature).count() as u32,
            _ => self.parts(feature).filter(|&part| self.is_first_on_tile(part)).count() as u32,
        }
    }

    pub fn pennants(&self, feature: FeatureId) -> u32 {
        self.parts(feature).map(|part| u32::from(self.shape(part).pennants)).sum()
    }

    /// Whether the symbol stands on this part, or on its tile as a whole.
    pub fn shows(&self, part: Part, symbol: SymbolId) -> bool {
        self.shape(part).symbols.contains(&symbol)
            || self.tiles[part.tile].tile.symbols.contains(&symbol)
    }

    /// The cities that a field borders, each once.
    pub fn cities_beside(&self, field: FeatureId) -> Vec<FeatureId> {
        self.bordered(field, |_| true)
    }

    pub fn complete_cities(&self, field: FeatureId) -> Vec<FeatureId> {
        self.bordered(field, |city| self.features.at(city.0).open_sides == 0)
    }

    fn bordered(&self, field: FeatureId, wanted: impl Fn(&FeatureId) -> bool) -> Vec<FeatureId> {
        let mut cities = Vec::new();
        let segments = self.features.walk(self.features.run_of(field.0));
        for id in segments.filter(|&id| self.features.at(id).borders_a_city) {
            let part = self.part(id);
            for &index in &self.shape(part).cities {
                let city = self.feature(Part { index, ..part });
                if wanted(&city) {
                    cities.push(city);
                }
            }
        }
        distinct(cities)
    }

    /// The fields that border a city, each once.
    pub fn fields_beside(&self, city: FeatureId) -> Vec<FeatureId> {
        let fields = self.parts(city).flat_map(|part| {
            let on_tile = self.parts_of_tile(part.tile);
            on_tile.filter(move |&other| self.shape(other).cities.contains(&part.index))
        });
        distinct(fields.map(|part| self.feature(part)).collect())
    }
}

fn distinct(mut features: Vec<FeatureId>) -> Vec<FeatureId> {
    features.sort_unstable();
    features.dedup();
    features
}
