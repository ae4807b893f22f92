//! A tile's cities, roads, rivers and cloister, held against its edges.

use super::checker::Checker;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::wording;
use crate::model::{Edge, End, Feature, FeatureKind, Side, Sides, edges};
use crate::syntax::write::{NewFeature, features_line};
use crate::syntax::{At, Cloister, Key, List, RawCity, RawTile, RawWay};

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
    let rim = Rim { edges, span: &raw.edges.span };
    let cities = rim.features(checker, &raw.city, FeatureKind::City, |_, city| pending_city(city));
    let roads = rim.features(checker, &raw.road, FeatureKind::Road, |checker, road| {
        pending_line(checker, road, FeatureKind::Road)
    });
    let rivers = rim.features(checker, &raw.river, FeatureKind::River, |checker, river| {
        pending_line(checker, river, FeatureKind::River)
    });
    let symbols = match raw.cloister.get() {
        Some(Cloister::Bare(true)) => Some(&[][..]),
        Some(Cloister::WithSymbols(cloister)) => Some(cloister.symbols.items()),
        _ if raw.cloister.is_bad => return None,
        _ => None,
    };
    let feature = Feature::new(FeatureKind::Cloister, Sides::default());
    let cloister = symbols.map(|symbols| Pending { feature, symbols, span: &raw.cloister.span });
    Some([cities?, roads?, rivers?].into_iter().flatten().chain(cloister).collect())
}

fn pending_city(raw: &RawCity) -> Option<Pending<'_>> {
    let mut feature = Feature::new(FeatureKind::City, *raw.sides.get()?);
    feature.pennants = u8::try_from(raw.pennants.count_or(0)).ok()?;
    Some(Pending { feature, symbols: raw.symbols.items(), span: &raw.sides.span })
}

fn pending_line<'a>(
    checker: &mut Checker,
    raw: &'a RawWay,
    kind: FeatureKind,
) -> Option<Pending<'a>> {
    let mut feature = Feature::new(kind, *raw.sides.get()?);
    feature.end = raw.end.get().copied();
    let (word, span) = (kind.word(), &raw.end.span);
    let (suits, ends) = match (kind, feature.end) {
        (FeatureKind::Road, end) => {
            (end != Some(End::Spring), "`gate`, `cloister`, `crossing`, `house` or `lake`")
        }
        (_, end) => (
            matches!(end, None | Some(End::Spring | End::Lake | End::Gate)),
            "`spring`, `lake` or `gate`",
        ),
    };
    if feature.end.is_some() && feature.sides.len() > 1 {
        let help = format!("Remove `end`, or write one {word} for each side that ends here.");
        return checker.refuse(
            Code::BadEnd,
            span,
            format!("this {word} runs through, so it has no end"),
            help,
        );
    } else if !suits {
        return checker.refuse(
            Code::BadEnd,
            span,
            format!("a {word} cannot end in that way"),
            format!("Use {ends}."),
        );
    }
    Some(Pending { feature, symbols: raw.symbols.items(), span: &raw.sides.span })
}

struct Rim<'a> {
    edges: [Edge; 4],
    span: &'a Span,
}

impl<'a> Rim<'a> {
    fn features<T>(
        &self,
        checker: &mut Checker,
        key: &'a Key<List<T, 4>>,
        kind: FeatureKind,
        read: impl Fn(&mut Checker, &'a T) -> Option<Pending<'a>>,
    ) -> Option<Vec<Pending<'a>>> {
        key.is_whole().then_some(())?;
        if key.get().is_none() {
            return self.implied(checker, kind);
        }
        let written = super::checker::every(key.items().iter().map(|raw| read(checker, raw)))?;
        let mut claimed = Sides::default();
        checker.faultless(|checker| {
            written.iter().for_each(|pending| self.claim(checker, pending, &mut claimed));
            Some(())
        })?;
        let unclaimed = Sides(edges::showing(self.edges, kind).0 & !claimed.0);
        if unclaimed.is_empty() {
            return Some(written);
        }
        let (word, sides) = (kind.word(), wording::list(unclaimed.iter().map(Side::word), "and"));
        let message = format!("`edges` has {word} to the {sides}, but no {word} is there");
        let help = format!(
            "Add {unclaimed} to a {word}'s `sides`, give it a {word} of its own with \
             `{{ sides = \"{unclaimed}\" }}`, or change `edges`."
        );
        checker.refuse(Code::EdgeMismatch, &key.span, message, help)
    }

    fn claim(&self, checker: &mut Checker, pending: &Pending, claimed: &mut Sides) {
        let Feature { kind, sides, .. } = pending.feature;
        let (word, allowed) = (kind.word(), edges::showing(self.edges, kind));
        if sides.is_empty() {
            let help = "Name the sides that it touches, such as \"N\".";
            checker.error(
                Code::BadSide,
                pending.span,
                format!("this {word} touches no side"),
                help,
            );
        }
        for side in sides.iter() {
            let (name, edge) = (side.word(), self.edges[side.index()].word());
            if !allowed.contains(side) {
                let message =
                    format!("this {word} claims the {name} side, which `edges` says is {edge}");
                let has = if allowed.is_empty() { "no side".into() } else { allowed.to_string() };
                let help = format!(
                    "`edges` runs north, east, south, west, and puts {word} on {has}. Change it or `sides`."
                );
                return checker.error(Code::EdgeMismatch, pending.span, message, help);
            } else if claimed.contains(side) {
                let help = format!(
                    "Each side belongs to one {word}. Join the two, or take {} from one.",
                    side.letter()
                );
                return checker.error(
                    Code::EdgeMismatch,
                    pending.span,
                    format!("another {word} already has the {name} side"),
                    help,
                );
            }
            *claimed = claimed.with(side);
        }
    }

    /// The features that the edges leave no doubt about.
    fn implied(&self, checker: &mut Checker, kind: FeatureKind) -> Option<Vec<Pending<'a>>> {
        let Some(groups) = edges::implied(self.edges, kind) else {
            let (word, sides) = (kind.word(), edges::showing(self.edges, kind));
            let new = |sides| NewFeature::from(Feature::new(kind, sides));
            let joined = features_line(&[new(sides)], kind);
            let apart = features_line(&sides.each_alone().map(new).collect::<Vec<_>>(), kind);
            let help =
                format!("For one {word}, add `{joined}`.\nFor separate ones, add `{apart}`.");
            let message = format!("the {word} sides {sides} could be one {word} or several");
            return checker.refuse(Code::AmbiguousCities, self.span, message, help);
        };
        let pending =
            |sides| Pending { feature: Feature::new(kind, sides), symbols: &[], span: self.span };
        Some(groups.into_iter().map(pending).collect())
    }
}
