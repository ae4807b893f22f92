//! Which rules and pieces belong together, so that the cards say each rule once.

use std::collections::BTreeMap;

use super::scope;
use crate::model::{FigureId, Mechanic, Phase, Rule, RuleId, SetId, SymbolId, Thing, TileSet};

/// Some pieces with the rules for playing them, or a rule by itself.
#[derive(Default)]
pub struct Topic {
    pub pieces: Vec<Thing>,
    pub rules: Vec<RuleId>,
}

/// The terrains, places, symbols and figures that the kit explains.
pub fn pieces(set: &TileSet) -> Vec<Thing> {
    let symbols = (0..set.symbols.len()).map(SymbolId).filter(|&id| scope::has_symbol(set, id));
    let figures = (0..set.figures.len()).map(FigureId).filter(|&id| set[id].set == set.main);
    let kinds = scope::declared_kinds(set).map(|info| Thing::Kind(info.kind));
    kinds.chain(symbols.map(Thing::Symbol)).chain(figures.map(Thing::Figure)).collect()
}

/// The `pieces` that a rule is played with or, if it has none, those that its text shows.
pub fn pieces_of(set: &TileSet, rule: &Rule, pieces: &[Thing]) -> Vec<usize> {
    let named = rule.things();
    let is_shown = |thing: &Thing| match *thing {
        Thing::Symbol(id) => rule.text.contains(&format!(":{}:", set[id].id)),
        Thing::Figure(id) => rule.text.contains(&format!(":{}:", set[id].id)),
        _ => false,
    };
    let those = |is_meant: &dyn Fn(&Thing) -> bool| -> Vec<usize> {
        (0..pieces.len()).filter(|&index| is_meant(&pieces[index])).collect()
    };
    let played = those(&|thing| named.contains(thing));
    if played.is_empty() { those(&is_shown) } else { played }
}

/// Each piece is in one topic. So is each of the `rules`, but for those of preparation, and the
/// base game's reminders that the summary of a turn already says.
pub fn of(set: &TileSet, rules: &[RuleId]) -> Vec<Topic> {
    let pieces = pieces(set);
    let is_reminder = |id: RuleId| set[id].mechanic == Some(Mechanic::Reminder);
    let rules = rules.iter().filter(|&&id| set[id].phase != Phase::Preparation);
    let mut rules: Vec<_> = rules.map(|&id| (id, pieces_of(set, &set[id], &pieces))).collect();
    rules.retain(|&(id, ref about)| {
        let is_said = set[id].set == SetId(0) && is_reminder(id) && !set[id].brief.is_empty();
        !(is_said && about.is_empty() && set[id].ruling.is_empty())
    });

    // Each piece's group, named by one of its pieces. A piece with a rule of its own starts one.
    // A rule about several joins their only group, or else makes one of those that have none.
    let mut groups: Vec<Option<usize>> = vec![None; pieces.len()];
    for (_, about) in rules.iter().filter(|rule| !is_reminder(rule.0)) {
        if let [only] = about[..] {
            groups[only] = Some(only);
        }
    }
    rules.sort_by_key(|rule| is_reminder(rule.0));
    let mut homes = Vec::new();
    for (id, about) in rules {
        let mut known = about.iter().filter_map(|&piece| groups[piece]);
        let first = known.next();
        let shared = first.filter(|&first| known.all(|other| other == first));
        let home = shared.or(about.iter().copied().find(|&piece| groups[piece].is_none()));
        for piece in about {
            groups[piece] = groups[piece].or(home);
        }
        homes.push((id, home));
    }
    homes.sort_by_key(|&(id, _)| (set[id].phase as usize, id));

    // Topics come in the order of their first rules, and pieces that have none come last.
    let (mut topics, mut places) = (Vec::<Topic>::new(), BTreeMap::new());
    let mut place = |group: Option<usize>, topics: &mut Vec<Topic>| {
        let next = topics.len();
        let index = group.map_or(next, |group| *places.entry(group).or_insert(next));
        topics.resize_with(next.max(index + 1), Topic::default);
        index
    };
    for (rule, home) in homes {
        let index = place(home, &mut topics);
        topics[index].rules.push(rule);
    }
    for (piece, group) in pieces.into_iter().zip(groups) {
        let index = place(group, &mut topics);
        topics[index].pieces.push(piece);
    }
    topics.iter_mut().for_each(|topic| topic.rules.sort_unstable());
    topics
}
