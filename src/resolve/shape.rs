//! A tile's cities, roads, rivers and cloister, held against its edges.

use super::checker::Checker;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::wording;
use crate::model::{Edge, End, Feature, FeatureKind, Side, Sides};
use crate::syntax::{At, Cloister, Key, List, RawCity, RawTile, RawWay};

/// A feature whose symbols are not looked up yet.
pub struct Pending<'a> {
    pub feature: Feature,
    pub symbols: &'a [At<String>],
    /// The place to blame for its sides or its end.
    pub span: &'a Span,
}

/// Everything but the fields, in the order of [`FeatureKind`].
pub fn drafts<'a>(
    checker: &mut Checker,
    raw: &'a RawTile,
    edges: [Edge; 4],
) -> Option<Vec<Pending<'a>>> {
    let layout = Rim { edges, span: &raw.edges.span };
    let cities = layout.features(checker, &raw.city, FeatureKind::City, |_, city| city_draft(city));
    let roads = layout.features(checker, &raw.road, FeatureKind::Road, |checker, road| {
        way_draft(checker, road, FeatureKind::Road)
    });
    let rivers = layout.features(checker, &raw.river, FeatureKind::River, |checker, river| {
        way_draft(checker, river, FeatureKind::River)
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

fn city_draft(raw: &RawCity) -> Option<Pending<'_>> {
    let mut feature = Feature::new(FeatureKind::City, *raw.sides.get()?);
    feature.pennants = u8::try_from(raw.pennants.count_or(0)).ok()?;
    Some(Pending { feature, symbols: raw.symbols.items(), span: &raw.sides.span })
}

fn way_draft<'a>(checker: &mut Checker, raw: &'a RawWay, kind: FeatureKind) -> Option<Pending<'a>> {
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
    fn sides_of(&self, kind: FeatureKind) -> Sides {
        Side::ALL
            .into_iter()
            .filter(|side| self.edges[side.index()].word() == kind.word())
            .collect()
    }

    fn features<T>(
        &self,
        checker: &mut Checker,
        key: &'a Key<List<T, 4>>,
        kind: FeatureKind,
        draft: impl Fn(&mut Checker, &'a T) -> Option<Pending<'a>>,
    ) -> Option<Vec<Pending<'a>>> {
        key.is_whole().then_some(())?;
        if key.get().is_none() {
            return self.implied(checker, kind);
        }
        let drafts = super::checker::every(key.items().iter().map(|raw| draft(checker, raw)))?;
        let mut claimed = Sides::default();
        checker.faultless(|checker| {
            drafts.iter().for_each(|draft| self.claim(checker, draft, &mut claimed));
            Some(())
        })?;
        let unclaimed = Sides(self.sides_of(kind).0 & !claimed.0);
        if unclaimed.is_empty() {
            return Some(drafts);
        }
        let (word, sides) = (kind.word(), wording::list(unclaimed.iter().map(Side::word), "and"));
        let message = format!("`edges` has {word} to the {sides}, but no {word} is there");
        let help = format!(
            "Add {unclaimed} to a {word}'s `sides`, give it a {word} of its own with \
             `{{ sides = \"{unclaimed}\" }}`, or change `edges`."
        );
        checker.refuse(Code::EdgeMismatch, &key.span, message, help)
    }

    fn claim(&self, checker: &mut Checker, draft: &Pending, claimed: &mut Sides) {
        let Feature { kind, sides, .. } = draft.feature;
        let (word, allowed) = (kind.word(), self.sides_of(kind));
        if sides.is_empty() {
            let help = "Name the sides that it touches, such as \"N\".";
            checker.error(Code::BadSide, draft.span, format!("this {word} touches no side"), help);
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
                return checker.error(Code::EdgeMismatch, draft.span, message, help);
            } else if claimed.contains(side) {
                let help = format!(
                    "Each side belongs to one {word}. Join the two, or take {} from one.",
                    side.letter()
                );
                return checker.error(
                    Code::EdgeMismatch,
                    draft.span,
                    format!("another {word} already has the {name} side"),
                    help,
                );
            }
            *claimed = claimed.with(side);
        }
    }

    /// The features that the edges leave no doubt about.
    fn implied(&self, checker: &mut Checker, kind: FeatureKind) -> Option<Vec<Pending<'a>>> {
        let sides = self.sides_of(kind);
        let each_alone = || sides.iter().map(|side| Sides::default().with(side));
        let groups: Vec<Sides> = match (kind, sides.len()) {
            (_, 0) => Vec::new(),
            (FeatureKind::City, 2..) => {
                let entry = |sides: Sides| format!("{{ sides = \"{sides}\" }}");
                let apart = each_alone().map(entry).collect::<Vec<_>>().join(", ");
                let help = format!(
                    "For one city, add `city = [{}]`.\nFor separate ones, add `city = [{apart}]`.",
                    entry(sides)
                );
                let message = format!("the city sides {sides} could be one city or several");
                return checker.refuse(Code::AmbiguousCities, self.span, message, help);
            }
            (FeatureKind::Road, 3..) => each_alone().collect(),
            _ => vec![sides],
        };
        let draft =
            |sides| Pending { feature: Feature::new(kind, sides), symbols: &[], span: self.span };
        Some(groups.into_iter().map(draft).collect())
    }
}
