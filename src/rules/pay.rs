//! What the rules pay, as data for a printed scoring table.

use super::spoken::unit_of;
use crate::game::{Rates, Role, Unit};
use crate::model::{
    Amount, Effect, Factor, Measure, Moment, RuleId, Sentence, Size, Thing, TileSet,
};

/// One rule that pays points. Its title is the row's subject.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoringRow {
    pub rule: RuleId,
    /// When a feature is complete, or at once.
    pub in_play: Vec<Pay>,
    pub at_end: Vec<Pay>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pay {
    /// So many points for each.
    Each(i32, Unit),
    Flat(i32),
    /// For a feature that holds so many kinds of symbol.
    ForKinds {
        kinds: u32,
        points: i32,
    },
    /// For so many of something.
    ForCount {
        count: u32,
        or_more: bool,
        unit: Unit,
        points: i32,
    },
    Multiplied(Factor),
}

/// What a rule's sentences pay during play and at the end. `watched` is the size of the area that
/// the rule gives a figure.
fn pays(set: &TileSet, sentences: &[Sentence], watched: Option<usize>) -> [Vec<Pay>; 2] {
    let mut columns: [Vec<Pay>; 2] = Default::default();
    for sentence in sentences {
        let is_due = match sentence.when {
            Some(Moment::Unfinished | Moment::GameEnd) => [false, true],
            Some(Moment::Scored) => [true, true],
            _ => [true, false],
        };
        // Something with an area always has the same number of tiles when it is complete.
        let size = match sentence.on.as_ref().map(|on| &on.things[..]) {
            Some(&[Thing::Kind(kind)]) => set[kind].area.as_ref().map(|area| area.0.len() + 1),
            _ => watched,
        };
        let size = size.filter(|_| sentence.when == Some(Moment::Completed));
        for (column, _) in columns.iter_mut().zip(is_due).filter(|(_, is_due)| *is_due) {
            column.extend(
                sentence
                    .effects
                    .iter()
                    .flat_map(|effect| of_effect(effect, size, watched.is_some())),
            );
        }
    }
    columns
}

fn of_effect(effect: &Effect, size: Option<usize>, is_figure: bool) -> Vec<Pay> {
    match (effect, size) {
        (Effect::Rate([Some(rate), ..]), Some(size)) => vec![Pay::Flat(size as i32 * rate)],
        (Effect::Score(Amount { size: Size::Each(rate), .. }), Some(size)) if is_figure => {
            vec![Pay::Flat(size as i32 * rate)]
        }
        (Effect::Rate(rates), _) => rates
            .iter()
            .zip(Rates::UNITS)
            .filter_map(|(rate, unit)| Some(Pay::Each((*rate)?, unit)))
            .collect(),
        (Effect::Multiply(factor), _) => vec![Pay::Multiplied(*factor)],
        (Effect::Score(amount), _) => of_amount(amount),
        _ => Vec::new(),
    }
}

fn of_amount(amount: &Amount) -> Vec<Pay> {
    let things =
        amount.per.iter().flat_map(|(_, per)| &per.things).filter(|thing| !thing.is_absent());
    let mut units = things.map(unit_of);
    match (&amount.size, amount.per.as_ref().map(|per| per.0)) {
        (&Size::Each(points), None) => vec![Pay::Flat(points)],
        (&Size::Each(points), Some(Measure::Groups(1))) => {
            units.map(|unit| Pay::Each(points, unit)).collect()
        }
        (&Size::Each(points), Some(Measure::Groups(count))) => {
            units.map(|unit| Pay::ForCount { count, or_more: false, unit, points }).collect()
        }
        (&Size::Each(points), Some(Measure::Kinds)) => vec![Pay::ForKinds { kinds: 1, points }],
        (&Size::Each(points), Some(Measure::Sets)) => vec![Pay::Each(points, Unit::Plain)],
        (&Size::Each(points), Some(Measure::NewKinds)) => vec![Pay::Each(points, Unit::NewKind)],
        (Size::ByCount(list), measure) => {
            let unit = units.next().unwrap_or(Unit::Plain);
            let paid = (1..).zip(list).filter(|&(_, &points)| points != 0);
            paid.map(|(count, &points)| match measure {
                Some(Measure::Groups(group)) => {
                    let or_more = count as usize == list.len();
                    Pay::ForCount { count: count * group, or_more, unit, points }
                }
                _ => Pay::ForKinds { kinds: count, points },
            })
            .collect()
        }
    }
}

/// A row for each rule that pays under the set's options, in the order of the rules.
pub fn scoring_table(set: &TileSet) -> Vec<ScoringRow> {
    let rules: Vec<_> = super::working_rules(set, set.options).collect();
    let farm = rules.iter().rev().find_map(|(rule, working)| Some((*rule, working.farm_rate()?)));
    let mut rows: Vec<ScoringRow> = (rules.iter())
        .filter(|(rule, working)| {
            working.farm_rate().is_none_or(|rate| farm == Some((*rule, rate)))
        })
        .map(|(rule, working)| {
            let watched = match working.role() {
                Some((_, Role::Surveyor(area))) => Some(area.0.len()),
                _ => None,
            };
            let sentences = working.sentences();
            let [mut in_play, at_end] =
                if sentences.is_empty() { working.pays() } else { pays(set, &sentences, watched) };
            let like_a_farm = farm.filter(|_| working.pays_like_a_farm());
            in_play.extend(like_a_farm.map(|(_, rate)| Pay::Each(rate, Unit::City)));
            ScoringRow { rule: *rule, in_play, at_end }
        })
        .filter(|row| set[row.rule].sleeps_without().is_none())
        .filter(|row| !row.in_play.is_empty() || !row.at_end.is_empty())
        .collect();
    rows.sort_by_key(|row| row.rule);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Trial;

    #[test]
    fn rows_come_from_the_rules_in_force() {
        let set = Trial::of("royal-family").set;
        let rows = scoring_table(&set);
        let ids: Vec<&str> = rows.iter().map(|row| set[row.rule].id.as_str()).collect();
        assert_eq!(ids, ["road", "city", "cloister", "farm", "meeting", "household"]);
        assert_eq!(rows[1].in_play, [Pay::Each(2, Unit::Tile), Pay::Each(2, Unit::Pennant)]);
        assert_eq!((&rows[2].in_play[..], &rows[3].in_play[..]), (&[Pay::Flat(9)][..], &[][..]));
        assert_eq!(rows[5].in_play[1], Pay::ForKinds { kinds: 3, points: 10 });
    }

    #[test]
    fn first_edition_farms_replace_the_farm_and_raise_what_a_visitor_pays() {
        let set = Trial::of("chanchito").first_edition().set;
        let rows = scoring_table(&set);
        assert!(rows.iter().all(|row| set[row.rule].id != "farm"));
        assert_eq!(rows.last().unwrap().in_play, [Pay::Each(4, Unit::City)]);
    }
}
