//! Finds the faults of a tile as written, and mends those that its layout settles.

use super::ends::{self, Reading, claimed};
use super::marks;
use super::tile::{XmlFeature, XmlTile, refuse};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::clients::jcz::dialect::HALVES;
use crate::model::{Corner, Feature, Form, Half, Halves, Side, Sides, edges};

/// The tile in a form that passes the checker, and a warning for each fault.
pub fn settle(mut tile: XmlTile) -> Result<(XmlTile, Vec<Diagnostic>), Diagnostic> {
    refuse_the_impossible(&tile)?;
    ends::join_fork(&mut tile);
    let mut repair = Repair { readings: ends::readings(&tile), tile, warnings: Vec::new() };
    repair.drop_false_halves();
    repair.link_cities();
    repair.fill_gaps()?;
    (0..repair.tile.fields.len()).for_each(|field| repair.link_corners(field));

    let Repair { mut tile, readings, warnings } = repair;
    let exact = readings.iter().find(|reading| reading.gives(&tile.fields));
    let Some(reading) = exact.or(readings.first()) else {
        return refuse(&tile.span, "its roads and rivers have nowhere to end");
    };
    tile.derivable = exact.is_some();
    tile.parts.iter_mut().zip(&reading.ends).for_each(|(part, &end)| part.feature.end = end);
    Ok((tile, warnings))
}

fn refuse_the_impossible(tile: &XmlTile) -> Result<(), Diagnostic> {
    let mut taken = Sides::default();
    for part in &tile.parts {
        let own = part.feature.sides.0 & !part.joins.0;
        if let Some(side) = Sides(taken.0 & own).first() {
            return refuse(&part.span, format!("two features share its {} side", side.word()));
        }
        taken.0 |= own;
    }
    // One bare side is a slip. A tile with more is a piece of something larger, or unfinished.
    let in_fields = claimed(&tile.fields);
    let is_bare = |side: &Side| {
        !taken.contains(*side) && !side.halves().iter().any(|&half| in_fields.contains(half))
    };
    let bare: Sides = Side::ALL.into_iter().filter(is_bare).collect();
    let named = tile.fields.iter().fold(0, |named, field| named | field.named.0);
    if bare.len() > 1 || bare.0 & named != 0 {
        refuse(&tile.span, format!("nothing says what lies on {bare}"))
    } else if tile.fields.len() > limits::FIELDS_ON_A_TILE {
        refuse(&tile.span, format!("it has more than {} fields", limits::FIELDS_ON_A_TILE))
    } else if marks::on(tile).count() > limits::SYMBOLS_ON_A_TILE {
        refuse(&tile.span, format!("it has more than {} symbols", limits::SYMBOLS_ON_A_TILE))
    } else {
        Ok(())
    }
}

struct Repair {
    tile: XmlTile,
    readings: Vec<Reading>,
    warnings: Vec<Diagnostic>,
}

/// Half-sides as the XML names them.
fn words(halves: Halves) -> String {
    halves.iter().map(|half| HALVES[half.index()]).collect::<Vec<_>>().join(" ")
}

impl Repair {
    fn warn(&mut self, span: &Span, fault: &str, outcome: &str) {
        let message = format!("{} {fault}", quoted(&self.tile.id));
        self.warnings.push(Diagnostic::warning(Code::SourceFault, span, message, outcome));
    }

    /// Takes from the fields every half-side that a city has, or that two of them claim. The
    /// latter are then gaps, which [`Self::fill_gaps`] gives to the right one.
    fn drop_false_halves(&mut self) {
        let walled: Halves =
            Half::all().filter(|half| self.tile.city_on(half.side()).is_some()).collect();
        let (mut seen, mut twice) = (0, 0);
        let mut fields = std::mem::take(&mut self.tile.fields);
        for XmlFeature { feature, span, .. } in &fields {
            let [in_city, again] =
                [walled.0, seen & !walled.0].map(|taken| Halves(feature.halves.0 & taken));
            if !in_city.is_empty() {
                let fault = format!("has a field on {}, where a city is", words(in_city));
                self.warn(span, &fault, "Repaired: the city keeps its side.");
            }
            if !again.is_empty() {
                let fault = format!("has {} in two fields", words(again));
                self.warn(span, &fault, "Repaired: the tile's layout decides between them.");
            }
            twice |= again.0;
            seen |= feature.halves.0;
        }
        let gaps = Halves(!seen & !walled.0);
        if !gaps.is_empty() {
            let (span, fault) =
                (self.tile.span.clone(), format!("leaves {} in no field", words(gaps)));
            self.warn(&span, &fault, "Repaired: the tile's layout shows which field lies there.");
        }
        fields.retain_mut(|XmlFeature { feature, marks, .. }| {
            let was_inner = feature.halves.is_empty();
            feature.halves.0 &= !(walled.0 | twice);
            let is_kept = was_inner || !feature.halves.is_empty();
            if !is_kept {
                self.tile.marks.append(marks);
            }
            is_kept
        });
        self.tile.fields = fields;
    }

    fn link_cities(&mut self) {
        for index in 0..self.tile.fields.len() {
            let XmlFeature { named, span, .. } = self.tile.fields[index].clone();
            let cities = named.iter().filter_map(|side| self.tile.city_on(side)).collect();
            self.set_cities(index, cities);
            let absent: Sides =
                named.iter().filter(|&side| self.tile.city_on(side).is_none()).collect();
            if !absent.is_empty() {
                let fault = format!("links a field to a city on {absent}, where there is none");
                self.warn(&span, &fault, "Repaired: that link is dropped.");
            }
        }
    }

    fn set_cities(&mut self, field: usize, mut cities: Vec<usize>) {
        cities.sort_unstable();
        cities.dedup();
        self.tile.fields[field].feature.cities = cities;
    }

    fn field_on(&self, half: Half) -> Option<usize> {
        self.tile.fields.iter().position(|field| field.feature.halves.contains(half))
    }

    fn fill_gaps(&mut self) -> Result<(), Diagnostic> {
        for half in Half::all() {
            if self.field_on(half).is_some() || self.tile.city_on(half.side()).is_some() {
                continue;
            }
            let found = match [1, 7].map(|step| self.along_the_rim(half, step)) {
                [Some(a), Some(b)] if a != b => None,
                [Some(field), _] | [_, Some(field)] => Some(field),
                [None, None] => self.across_the_tile(half),
            };
            let Some(field) = found else {
                let name = HALVES[half.index()];
                return refuse(
                    &self.tile.span,
                    format!("its layout does not settle which field has {name}"),
                );
            };
            let halves = &mut self.tile.fields[field].feature.halves;
            *halves = halves.with(half);
        }
        Ok(())
    }

    /// The first field that is met by walking round the rim, unless something bars the way.
    /// A `step` of 1 is clockwise, and of 7 anticlockwise.
    fn along_the_rim(&self, from: Half, step: usize) -> Option<usize> {
        let nth = |n: usize| Half::at(from.index() + n * step);
        let edges = edges::of(&self.tile.features());
        let is_open = |&n: &usize| match edges[nth(n).side().index()].form() {
            Form::Area => false,
            Form::Field => true,
            _ => nth(n).side() != nth(n - 1).side(),
        };
        (1..8).take_while(is_open).find_map(|n| self.field_on(nth(n)))
    }

    /// The field that every likely reading puts a half-side in. It is added if the XML lacks it.
    fn across_the_tile(&mut self, half: Half) -> Option<usize> {
        let likely = self.readings.iter().filter(|reading| reading.agrees_with(&self.tile.fields));
        let homes: Vec<&Feature> = likely
            .filter_map(|reading| reading.fields.iter().find(|f| f.halves.contains(half)))
            .collect();
        let home =
            homes.first().filter(|first| homes.iter().all(|home| home.halves == first.halves))?;
        let declared = home.halves.iter().find_map(|other| self.field_on(other));
        if declared.is_none() {
            self.tile.fields.push(XmlFeature::new((*home).clone(), self.tile.span.clone()));
        }
        declared.or(Some(self.tile.fields.len() - 1))
    }

    /// A field borders each city that it shares a corner with, unless another city's tip comes
    /// between. So the layout settles only a field that lists no city at all.
    fn link_corners(&mut self, index: usize) {
        let XmlFeature { feature: field, span, .. } = self.tile.fields[index].clone();
        let pairs = Corner::ALL.into_iter().map(Corner::halves).flat_map(|[a, b]| [(a, b), (b, a)]);
        let beside = pairs
            .filter(|&(own, _)| field.halves.contains(own))
            .filter_map(|(_, other)| self.tile.city_at(other));
        let mut missed: Vec<usize> = beside.filter(|city| !field.cities.contains(city)).collect();
        if missed.is_empty() {
            return;
        } else if !field.cities.is_empty() {
            let (id, sides) = (quoted(&self.tile.id), self.tile.city_sides(&missed));
            let message =
                format!("{id} has a field that meets the city on {sides}, but does not link it");
            let help = "It is kept as written, since another city's tip may reach that corner.";
            return self.warnings.push(Diagnostic::warning(
                Code::FieldMissesCity,
                &span,
                message,
                help,
            ));
        }
        let mut derived = self.readings.iter().flat_map(|reading| &reading.fields);
        missed.extend(
            derived
                .find(|other| other.halves == field.halves)
                .into_iter()
                .flat_map(|same| &same.cities),
        );
        let outcome =
            format!("Repaired: it now borders the city on {}.", self.tile.city_sides(&missed));
        self.warn(&span, "has a field that meets a city, but links no city", &outcome);
        self.set_cities(index, missed);
    }
}
