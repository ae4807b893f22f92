//! Fields that the author declares, held against the rest of the tile.

use super::checker::{Checker, every};
use super::shape::Pending;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::model::{Corner, Feature, FeatureKind, Form, Half, Halves, Side};
use crate::syntax::{Outline, RawField, RawTile};

/// `features` holds the tile's other features.
pub fn declared<'a>(
    checker: &mut Checker,
    raw: &'a RawTile,
    features: &[Feature],
) -> Option<Vec<Pending<'a>>> {
    let mut claimed = Halves::default();
    let fields =
        raw.field.items().iter().map(|field| pending(checker, field, features, &mut claimed));
    let fields = every(fields)?;
    let is_open = |half: &Half| area_at(features, *half).is_none();
    let left: Halves =
        Half::all().filter(is_open).filter(|&half| !claimed.contains(half)).collect();
    if !left.is_empty() {
        let help = "`field` lists every field of the tile. Add what is missing to a field's `sides`, \
                    or remove `field` to have the fields derived.";
        return checker.refuse(
            Code::BadField,
            &raw.field.span,
            format!("no field has {left}"),
            help,
        );
    }
    Some(fields)
}

fn area_at(features: &[Feature], half: Half) -> Option<usize> {
    features.iter().position(|f| f.kind.form() == Form::Area && f.reaches(half))
}

fn city_at(features: &[Feature], half: Half) -> Option<usize> {
    area_at(features, half).filter(|&area| features[area].kind == FeatureKind::CITY)
}

fn pending<'a>(
    checker: &mut Checker,
    raw: &'a RawField,
    features: &[Feature],
    claimed: &mut Halves,
) -> Option<Pending<'a>> {
    let (halves, span) = (*raw.sides.get()?, &raw.sides.span);
    let twice = Halves(halves.0 & claimed.0);
    claimed.0 |= halves.0;
    if let Some((half, area)) =
        halves.iter().find_map(|half| Some((half, area_at(features, half)?)))
    {
        let message = format!(
            "this field claims {}, but the {} side is a {}",
            half.name(),
            half.side().word(),
            checker.set.word(features[area].kind)
        );
        let help =
            "`sides` lists the field's own half-sides. The cities that it borders go in `cities`.";
        return checker.refuse(Code::BadField, span, message, help);
    } else if !twice.is_empty() {
        let help = "Each half-side belongs to one field. A side's letter means both of its halves.";
        return checker.refuse(
            Code::BadField,
            span,
            format!("another field already has {twice}"),
            help,
        );
    }
    let feature = Feature::field(halves, bordered(checker, raw, features)?);
    check_corners(checker, raw, &feature, features);
    Some(Pending { feature, symbols: raw.symbols.items(), span })
}

fn bordered(checker: &mut Checker, raw: &RawField, features: &[Feature]) -> Option<Vec<usize>> {
    (!raw.cities.is_bad).then_some(())?;
    let named = raw.cities.or(Outline::default());
    let halves = named.sides.iter().map(|side| {
        named.shared.iter().find(|half| half.side() == side).unwrap_or(side.halves()[0])
    });
    let mut cities = every(halves.map(|half| {
        let side = half.side();
        city_at(features, half).or_else(|| {
            let help = "`cities` names one side of each city that the field borders.";
            checker.refuse(
                Code::BadField,
                &raw.cities.span,
                format!("there is no city on the {} side", side.word()),
                help,
            )
        })
    }))?;
    cities.sort_unstable();
    cities.dedup();
    Some(cities)
}

/// A field that shares a corner with a city borders it, unless another city's tip comes between.
fn check_corners(checker: &mut Checker, raw: &RawField, field: &Feature, features: &[Feature]) {
    let forgotten = |corner: Corner| {
        let [a, b] = corner.halves();
        let (_, beside) =
            [(a, b), (b, a)].into_iter().find(|(own, _)| field.halves.contains(*own))?;
        let city = city_at(features, beside).filter(|city| !field.cities.contains(city))?;
        Some((corner, beside.side(), city))
    };
    let forgotten: Vec<(Corner, Side, usize)> =
        Corner::ALL.into_iter().filter_map(forgotten).collect();
    let Some(&(corner, side, _)) = forgotten.first() else { return };
    let all = field.cities.iter().copied().chain(forgotten.iter().map(|&(_, _, city)| city));
    let all = Feature::field(Halves::default(), all.collect()).city_sides(features);
    let meets =
        format!("this field meets the {} city at the {} corner", side.word(), corner.name());
    let help = format!("Write `cities = \"{all}\"`, or its farmers score nothing for that city.");
    checker.report(if field.cities.is_empty() {
        Diagnostic::error(
            Code::FieldWithoutCity,
            &raw.span,
            format!("{meets}, but lists no city"),
            help,
        )
    } else {
        let help = format!("{help} If another city's tip reaches that corner, allow this warning.");
        Diagnostic::warning(
            Code::FieldMissesCity,
            &raw.span,
            format!("{meets}, but does not list it"),
            help,
        )
    });
}
