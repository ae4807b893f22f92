//! Finds a plan whose picture agrees with the tile. Derived fields need no search. For declared
//! ones, it tries the plainest changes first: other road ends, then city tips, then hedges.

use std::collections::HashSet;

use super::Brief;
use super::plan::{Plan, Post};
use super::sketch::Sketch;
use super::survey::Survey;
use crate::model::fields::{Target, is_straight};
use crate::model::{End, FeatureKind, Form, Half, Side, Spot};

/// Bounds the work spent on a tile that cannot be drawn.
const MOST_EXPANSIONS: usize = 24;
/// What one unit of mismatch weighs against the costs below.
const MISMATCH_COST: usize = 8;

const SPACING: usize = 4;
const NEW_END: usize = 5;
const RAISING_A_CITY: usize = 8;
const LAPPING: usize = 7;
const PORTAL: usize = 8;
const MOAT: usize = 9;
const TIP: usize = 10;
const HEDGE: usize = 16;
const VIADUCT: usize = 20;
const OUTWORK: usize = 24;

struct Candidate {
    plan: Plan,
    cost: usize,
    mismatch: usize,
}

/// A faithful plan, or the nearest to one that was found.
pub fn find(brief: &Brief, usual: Plan, mismatch: usize) -> Plan {
    let mut seen = HashSet::from([usual.clone()]);
    let mut open = vec![Candidate { plan: usual, cost: 0, mismatch }];
    let mut closed = Vec::new();
    while closed.len() < MOST_EXPANSIONS {
        let promise = |&index: &usize| open[index].cost + MISMATCH_COST * open[index].mismatch;
        let Some(best) = (0..open.len()).min_by_key(promise) else { break };
        let parent = open.remove(best);
        if parent.mismatch == 0 {
            return parent.plan;
        }
        let mut changes = changes(brief, &parent.plan);
        changes.sort_by_key(|&(cost, _)| cost);
        for (cost, plan) in changes {
            if seen.insert(plan.clone()) {
                let mismatch = Survey::new(brief, &Sketch::new(brief, &plan)).mismatch;
                open.push(Candidate { plan, cost: parent.cost + cost, mismatch });
                if mismatch == 0 {
                    break;
                }
            }
        }
        closed.push(parent);
    }
    let nearest = closed.into_iter().chain(open).min_by_key(|c| (c.mismatch, c.cost));
    nearest.map_or_else(|| Plan::usual(brief.features), |candidate| candidate.plan)
}

type Changes = Vec<(usize, Plan)>;

fn changes(brief: &Brief, plan: &Plan) -> Changes {
    let mut changes = Changes::new();
    other_ends(brief, plan, &mut changes);
    spans(brief, plan, &mut changes);
    tips(brief, plan, &mut changes);
    hedges(brief, plan, &mut changes);
    if brief.areas().next().is_some() && plan.city_growth == 0 {
        changes.push((SPACING, plan.with(|p| p.city_growth = -1)));
    }
    if brief.areas().count() > 1 {
        let terrains = brief.areas().filter(|&(area, _)| brief.looks[area].is_some());
        changes.extend(terrains.map(|(area, _)| {
            (LAPPING, plan.with(|p| (p.lapping, p.raised[area]) = (Some(area), false)))
        }));
        changes.push((MOAT, plan.with(|p| p.moat = true)));
    }
    changes
}

fn other_ends(brief: &Brief, plan: &Plan, changes: &mut Changes) {
    let asked_for = brief.ways().find_map(|(_, road)| {
        road.end.filter(|end| matches!(end, End::Crossing | End::Cloister | End::Lake))
    });
    let usual_hub = if brief.place().is_some() { End::Cloister } else { End::Crossing };
    for (is_way, hub) in [(true, asked_for.unwrap_or(usual_hub)), (false, End::Lake)] {
        let all = brief.features.iter().enumerate();
        let dead_ends: Vec<_> =
            all.filter(|(_, f)| f.is_dead_end() && f.kind.is_way() == is_way).collect();
        let goals = brief.features.iter().enumerate().filter(|(_, f)| {
            f.kind.form() == Form::Area || (is_way && f.kind.is_way() && !f.is_dead_end())
        });
        let goals = goals.map(|(goal, _)| Target::Feature(goal));
        for target in [Target::Nothing, Target::Hub(hub)].into_iter().chain(goals) {
            let suits = |end: Option<End>| match (end, target) {
                (None, _) | (Some(End::Lake), Target::Hub(End::Lake)) => true,
                (Some(End::Gate), Target::Feature(goal)) => brief.is_area(goal),
                _ => false,
            };
            let movable =
                || dead_ends.iter().filter(|(_, f)| suits(f.end)).map(|&(index, _)| index);
            changes.push((NEW_END, plan.with(|p| movable().for_each(|f| p.targets[f] = target))));
            changes.extend(movable().map(|f| (NEW_END, plan.with(|p| p.targets[f] = target))));
        }
    }
    if plan.targets.iter().any(|target| matches!(target, Target::Hub(_))) {
        changes.push((NEW_END, plan.with(|p| p.hub_beyond = true)));
    }
}

fn spans(brief: &Brief, plan: &Plan, changes: &mut Changes) {
    let crosses_a_city = brief.areas().any(|(_, city)| is_straight(city.sides));
    for (index, feature) in brief.features.iter().enumerate() {
        let toggled = || plan.with(|p| p.raised[index] ^= true);
        match feature.kind.form() {
            Form::Area => {
                if is_straight(feature.sides) && feature.shared.is_empty() {
                    changes.push((RAISING_A_CITY, toggled()));
                }
                let listed_on = |side: &Side| {
                    let fields = brief.of_kind(FeatureKind::FIELD).map(|(_, field)| field);
                    let mut beside = fields.filter(|field| field.cities.contains(&index));
                    beside
                        .any(|field| side.halves().iter().all(|&half| field.halves.contains(half)))
                };
                let sides = Side::ALL.into_iter().filter(listed_on);
                changes.extend(
                    sides.map(|side| (OUTWORK, plan.with(|p| p.outwork = Some((index, side))))),
                );
            }
            Form::Line if feature.sides.len() == 2 && crosses_a_city => {
                let early = |side| plan.with(|p| p.early_portals = p.early_portals.with(side));
                changes.extend(feature.sides.iter().map(|side| (PORTAL, early(side))));
            }
            Form::Line if feature.kind.is_way() && feature.sides.len() == 2 => {
                changes.push((VIADUCT, toggled()))
            }
            _ => {}
        }
    }
}

fn field_on(brief: &Brief, half: usize) -> Option<usize> {
    brief.features.iter().position(|feature| feature.halves.contains(Half::at(half)))
}

fn tips(brief: &Brief, plan: &Plan, changes: &mut Changes) {
    if brief.marks.iter().any(|mark| mark.spot == Spot::Hedge) {
        return;
    }
    for corner in 0..4 {
        let fields = [corner * 2 + 7, corner * 2].map(|half| field_on(brief, half));
        for (city, feature) in brief.areas() {
            let has_corner =
                [corner + 3, corner].iter().any(|&side| feature.sides.contains(Side::at(side)));
            let listed = feature.kind != FeatureKind::CITY
                || fields.iter().flatten().all(|&f| brief.features[f].cities.contains(&city));
            if fields[0] != fields[1] && listed && !has_corner && !plan.raised[city] {
                changes.push((TIP, plan.with(|p| p.tips[corner] = Some(city))));
            }
        }
    }
}

fn hedges(brief: &Brief, plan: &Plan, changes: &mut Changes) {
    let needs_hedge = |&half: &usize| {
        let (before, after) = (field_on(brief, half + 7), field_on(brief, half));
        let open = match half % 2 {
            0 => plan.tips[half / 2].is_none(),
            _ => brief.feature_on(Side::at(half / 2)).is_none(),
        };
        open && before.is_some()
            && after.is_some()
            && before != after
            && !plan.has_hedge_at(Post::Rim(half))
    };
    // A hedge into the notch between two cities keeps each from the other's field.
    let is_notch = |&half: &usize| {
        let city = |half: usize| {
            brief.feature_on(Half::at(half).side()).filter(|_| field_on(brief, half).is_none())
        };
        city(half + 7).zip(city(half)).is_some_and(|(a, b)| a != b)
    };
    let solid = (0..brief.features.len()).filter(|&index| !brief.features[index].sides.is_empty());
    let posts: Vec<Post> = (0..8)
        .filter(|half| needs_hedge(half) || is_notch(half))
        .map(Post::Rim)
        .chain([Post::Hub])
        .chain(solid.map(Post::Feature))
        .collect();
    let has_inner_field =
        brief.of_kind(FeatureKind::FIELD).any(|(_, field)| field.halves.is_empty());
    let mut planted = |cost, hedges: &[(Post, Post)]| {
        let plan = plan.with(|p| {
            p.hedges.extend(hedges);
            p.hedges.sort();
            p.hedges.dedup();
        });
        changes.push((cost, plan));
    };
    for (index, &from) in posts.iter().enumerate() {
        posts[index + 1..].iter().for_each(|&to| planted(HEDGE, &[(from, to)]));
        if has_inner_field && !matches!(from, Post::Rim(_)) {
            planted(HEDGE, &[(from, from)]);
        }
    }
    // One spoke alone parts nothing, so the search would never get as far as a wheel.
    let spokes: Vec<_> =
        (0..8).filter(needs_hedge).map(|half| (Post::Rim(half), Post::Hub)).collect();
    planted(if brief.place().is_some() { HEDGE - 1 } else { HEDGE + 1 }, &spokes);
}
