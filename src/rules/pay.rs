//! What the rules pay, as data for a printed scoring table.

use crate::game::{Rates, Unit};
use crate::model::{RuleId, TileSet};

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
}

impl Pay {
    pub(super) fn at_rates(rates: Rates) -> Vec<Self> {
        let units = rates.0.into_iter().zip(Rates::UNITS);
        units.filter_map(|(rate, unit)| Some(Self::Each(rate?, unit))).collect()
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
            let [mut in_play, at_end] = working.pays();
            let like_a_farm = farm.filter(|_| working.pays_like_a_farm());
            in_play.extend(like_a_farm.map(|(_, rate)| Pay::Each(rate, Unit::City)));
            ScoringRow { rule: *rule, in_play, at_end }
        })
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
