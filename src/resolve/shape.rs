//! A tile's areas, lines and places, held against its edges.

use super::checker::{Checker, every};
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::wording;
use crate::model::{Edge, End, Feature, FeatureKind, Form, Half, Halves, Look, Side, Sides, edges};
use crate::syntax::write::{NewFeature, features_line, terrain_line};
use crate::syntax::{At, Cloister, Key, List, Outline, RawCity, RawFeature, RawTile, RawWay};

/// A feature whose symbols are not looked up yet.
pub struct Pending<'a> {
    pub feature: Feature,
    pub symbols: &'a [At<String>],
    /// The place to blame for its sides or its end.
    pub span: &'a Span,
}

/// Everything but the fields, in the order of [`FeatureKind`].
pub fn features<'a>(
    checker: &mut Checker,
    raw: &'a RawTile,
    edges: [Edge; 4],
) -> Option<Vec<Pending<'a>>> {
    let way = |kind| {
        move |checker: &mut Checker, way: &'a RawWay| {
            let outline = Outline { sides: *way.sides.get()?, ..Outline::default() };
            ended(checker, pending(kind, outline, way.symbols.items(), &way.sides.span), &way.end)
        }
    };
    let cities = listed(checker, &raw.city, |_, city| pending_city(city));
    let roads = listed(checker, &raw.road, way(FeatureKind::ROAD));
    let rivers = listed(checker, &raw.river, way(FeatureKind::RIVER));
    let mut others = listed(checker, &raw.feature, pending_feature)?;
    others.extend(cloister(&raw.cloister)?);
    let mut own_keys = [
        (FeatureKind::CITY, cities, raw.city.get().map(|_| &raw.city.span)),
        (FeatureKind::ROAD, roads, raw.road.get().map(|_| &raw.road.span)),
        (FeatureKind::RIVER, rivers, raw.river.get().map(|_| &raw.river.span)),
    ];
    let border = Border { edges, span: &raw.edges.span };
    let mut kinds: Vec<FeatureKind> =
        checker.set.feature_kinds().filter(|kind| kind.form() != Form::Field).collect();
    kinds.sort();
    let by_kind = kinds.into_iter().map(|kind| {
        let own = own_keys.iter_mut().find(|own| own.0 == kind);
        let (mut written, key) =
            own.map_or(Some((Vec::new(), None)), |own| Some((own.1.take()?, own.2)))?;
        written.extend(others.extract_if(.., |other| other.feature.kind == kind));
        match key.or((!written.is_empty()).then_some(&raw.feature.span)) {
            _ if kind.form() == Form::Place => Some(written),
            Some(key) => border.covered(checker, kind, written, key),
            None => border.implied(checker, kind),
        }
    });
    let mut all: Vec<Pending> = every(by_kind)?.into_iter().flatten().collect();
    if let Some(second) = all.iter().filter(|one| one.feature.kind.form() == Form::Place).nth(1) {
        let help = "Keep one cloister or other place, and make the rest symbols.";
        return checker.refuse(Code::BadValue, second.span, "a tile has room for one place", help);
    }
    if all.iter().any(|one| checker.set[one.feature.kind].look() == Some(Look::Sea)) {
        let rivers = all
            .iter_mut()
            .map(|one| &mut one.feature)
            .filter(|f| f.kind.forks() && f.is_dead_end());
        rivers.for_each(|river| river.end = river.end.or(Some(End::Gate)));
    }
    Some(all)
}

fn listed<'a, T, const MOST: usize>(
    checker: &mut Checker,
    key: &'a Key<List<T, MOST>>,
    read: impl Fn(&mut Checker, &'a T) -> Option<Pending<'a>>,
) -> Option<Vec<Pending<'a>>> {
    key.is_whole().then_some(())?;
    every(key.items().iter().map(|raw| read(checker, raw)))
}

fn pending<'a>(
    kind: FeatureKind,
    outline: Outline,
    symbols: &'a [At<String>],
    span: &'a Span,
) -> Pending<'a> {
    Pending {
        feature: Feature { shared: outline.shared, ..Feature::new(kind, outline.sides) },
        symbols,
        span,
    }
}

/// `None` for a key that could not be read.
fn cloister(key: &Key<Cloister>) -> Option<Option<Pending<'_>>> {
    let symbols = match key.get() {
        Some(Cloister::Bare(true)) => &[][..],
        Some(Cloister::WithSymbols(cloister)) => cloister.symbols.items(),
        _ => return (!key.is_bad).then_some(None),
    };
    Some(Some(pending(FeatureKind::CLOISTER, Outline::default(), symbols, &key.span)))
}

fn pending_city(raw: &RawCity) -> Option<Pending<'_>> {
    let mut city =
        pending(FeatureKind::CITY, *raw.sides.get()?, raw.symbols.items(), &raw.sides.span);
    city.feature.pennants = u8::try_from(raw.pennants.count_or(0)).ok()?;
    Some(city)
}

fn pending_feature<'a>(checker: &mut Checker, raw: &'a RawFeature) -> Option<Pending<'a>> {
    let kind = checker.kind(raw.kind.get()?, &raw.kind.span, Code::UnknownTerrain, &[])?;
    (!raw.sides.is_bad).then_some(())?;
    let (outline, word) = (raw.sides.or(Outline::default()), checker.set.word(kind));
    let (message, help) = match kind.form() {
        Form::Field => (
            "a field does not go under `feature`".into(),
            "List the fields under `field`, or leave them to be derived.",
        ),
        Form::Place if !outline.sides.is_empty() => {
            (format!("a {word} touches no side"), "Take `sides` out.")
        }
        Form::Line if !outline.shared.is_empty() => {
            (format!("a {word} meets the middle of a side"), "Name whole sides: N, E, S or W.")
        }
        _ => {
            return ended(
                checker,
                pending(kind, outline, raw.symbols.items(), &raw.sides.span),
                &raw.end,
            );
        }
    };
    checker.refuse(Code::BadSide, &raw.sides.span, message, help)
}

fn ended<'a>(checker: &mut Checker, mut line: Pending<'a>, end: &Key<End>) -> Option<Pending<'a>> {
    let Some(&given) = end.get() else { return Some(line) };
    let (kind, word) = (line.feature.kind, checker.set.word(line.feature.kind));
    let (suits, ends) = match kind.is_way() {
        true => (given != End::Spring, "`gate`, `cloister`, `crossing`, `house` or `lake`"),
        false => {
            (matches!(given, End::Spring | End::Lake | End::Gate), "`spring`, `lake` or `gate`")
        }
    };
    let (message, help) = if kind.form() != Form::Line {
        (format!("a {word} is no line, so it has no end"), "Remove `end`.".into())
    } else if line.feature.sides.len() > 1 {
        let help = format!("Remove `end`, or write one {word} for each side that ends here.");
        (format!("this {word} runs through, so it has no end"), help)
    } else if !suits {
        (format!("a {word} cannot end in that way"), format!("Use {ends}."))
    } else {
        line.feature.end = Some(given);
        return Some(line);
    };
    checker.refuse(Code::BadEnd, &end.span, message, help)
}

/// A tile's `edges`.
struct Border<'a> {
    edges: [Edge; 4],
    span: &'a Span,
}

impl<'a> Border<'a> {
    /// The features of one kind that are written at `key`, if they have just the sides that show it.
    fn covered(
        &self,
        checker: &mut Checker,
        kind: FeatureKind,
        written: Vec<Pending<'a>>,
        key: &Span,
    ) -> Option<Vec<Pending<'a>>> {
        let mut claimed = Halves::default();
        checker.faultless(|checker| {
            written.iter().for_each(|pending| self.claim(checker, pending, &mut claimed));
            Some(())
        })?;
        let left = || {
            edges::showing(self.edges, kind)
                .iter()
                .flat_map(Side::halves)
                .filter(|&half| !claimed.contains(half))
        };
        let (word, unclaimed) = (checker.set.word(kind), left().map(Half::side).collect::<Sides>());
        let (message, help) = if unclaimed.is_empty() {
            return Some(written);
        } else if left().count() < 2 * unclaimed.len() {
            let help = format!("Name the whole side, or give the other half to a second {word}.");
            (format!("no {word} has {}", left().collect::<Halves>()), help)
        } else {
            let sides = wording::list(unclaimed.iter().map(Side::word), "and");
            let help = format!(
                "Add {unclaimed} to a {word}'s `sides`, give it a {word} of its own with \
                 `{{ sides = \"{unclaimed}\" }}`, or change `edges`."
            );
            (format!("`edges` has {word} to the {sides}, but no {word} is there"), help)
        };
        checker.refuse(Code::EdgeMismatch, key, message, help)
    }

    fn claim(&self, checker: &mut Checker, pending: &Pending, claimed: &mut Halves) {
        let Feature { kind, sides, .. } = pending.feature;
        let (word, allowed) = (checker.set.word(kind), edges::showing(self.edges, kind));
        if sides.is_empty() {
            let help = "Name the sides that it touches, such as \"N\".";
            return checker.error(
                Code::BadSide,
                pending.span,
                format!("this {word} touches no side"),
                help,
            );
        }
        for half in Half::all().filter(|&half| pending.feature.reaches(half)) {
            let side = half.side();
            let (name, edge) = (side.word(), checker.set.word(self.edges[side.index()]));
            let (message, help) = if !allowed.contains(side) {
                let has = if allowed.is_empty() { "no side".into() } else { allowed.to_string() };
                let help = format!(
                    "`edges` runs north, east, south, west, and puts {word} on {has}. Change it or `sides`."
                );
                (format!("this {word} claims the {name} side, which `edges` says is {edge}"), help)
            } else if claimed.contains(half) {
                let help = format!(
                    "Each side belongs to one {word}. Join the two, or take {} from one.",
                    side.letter()
                );
                (format!("another {word} already has the {name} side"), help)
            } else {
                *claimed = claimed.with(half);
                continue;
            };
            return checker.error(Code::EdgeMismatch, pending.span, message, help);
        }
    }

    /// The features that the edges leave no doubt about.
    fn implied(&self, checker: &mut Checker, kind: FeatureKind) -> Option<Vec<Pending<'a>>> {
        let Some(groups) = edges::implied(self.edges, kind) else {
            let (word, sides) = (checker.set.word(kind), edges::showing(self.edges, kind));
            let line = |groups: Vec<Sides>| match checker.set[kind].declared {
                Some(_) => terrain_line(word, groups.into_iter()),
                None => {
                    let new = |sides| NewFeature::from(Feature::new(kind, sides));
                    features_line(&groups.into_iter().map(new).collect::<Vec<_>>(), kind)
                }
            };
            let (joined, apart) = (line(vec![sides]), line(sides.each_alone().collect()));
            let help =
                format!("For one {word}, add `{joined}`.\nFor separate ones, add `{apart}`.");
            let message = format!("the {word} sides {sides} could be one {word} or several");
            return checker.refuse(Code::AmbiguousCities, self.span, message, help);
        };
        let one = |sides| pending(kind, Outline { sides, ..Outline::default() }, &[], self.span);
        Some(groups.into_iter().map(one).collect())
    }
}
