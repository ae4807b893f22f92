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
    let mut rows: Vec<ScoringRow> = super::working_rules(set, set.options)
        .map(|(rule, working)| {
            let [in_play, at_end] = working.pays();
            ScoringRow { rule, in_play, at_end }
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
}
