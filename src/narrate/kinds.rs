//! What a declared terrain or place adds to the rules, in words.

use super::Voice;
use super::phrases::{Number, Phrases};
use crate::base::wording::capitalised;
use crate::model::{FeatureKind, KindInfo, Selector, Thing, Within};
use crate::rules;

/// The author's text, or else whether it can be claimed; then what else its sides may lie against.
pub fn kind_text(voice: &dyn Voice, info: &KindInfo, own_text: &str) -> String {
    let set = voice.set();
    let one_of = |kinds: Vec<FeatureKind>| {
        let selector = Selector::of(kinds.into_iter().map(Thing::Kind), Within::Event);
        Phrases(voice).selector(&selector, Number::One, &Within::Event)
    };
    let thing = one_of(vec![info.kind]);
    let sentence = |key: &str, others: &str| {
        capitalised(&voice.say(key, &[("thing", &thing), ("others", others)])) + "."
    };
    let mut parts = vec![match own_text {
        "" if rules::claimable(set).contains(&info.kind) => sentence("say_claimable", ""),
        "" => sentence("say_unclaimable", ""),
        text => text.into(),
    }];
    let others = set.edges().filter(|&other| other != info.kind && info.meets.contains(other));
    let (joined, closed): (Vec<_>, Vec<_>) = others.partition(|&other| info.joins(&set[other]));
    for (key, others) in [("say_joins", joined), ("say_meets", closed)] {
        parts.extend((!others.is_empty()).then(|| sentence(key, &one_of(others))));
    }
    parts.join(if own_text.is_empty() { " " } else { "\n\n" })
}
