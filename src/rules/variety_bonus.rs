//! A feature pays a bonus for the number of different symbols in it.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Appraisal, Board, Hooks, Sum};
use crate::model::{FeatureKind, Param, RuleId, SymbolId};

struct VarietyBonus {
    rule: RuleId,
    symbols: Vec<SymbolId>,
    features: Vec<FeatureKind>,
    /// When complete, and at the end.
    bonus: [Vec<i32>; 2],
}

pub(super) fn build(given: &Given) -> Built {
    let symbols = given.symbols()?;
    let bonus = [Param::Bonus, Param::BonusAtEnd].map(|key| given.numbers(key));
    if bonus.iter().all(Vec::is_empty) {
        return Err(Fault::new("this rule pays nothing", "Add `bonus`, `bonus_at_end` or both."));
    }
    if let Some(list) = bonus.iter().find(|list| ![0, symbols.len()].contains(&list.len())) {
        return Err(Fault::new(
            format!(
                "a bonus lists {} numbers, but there are {} symbols",
                list.len(),
                symbols.len()
            ),
            "Give the points for 1 kind, 2 kinds and so on up to all, such as [0, 5, 10].",
        ));
    }
    let features = given.features_with(&symbols)?;
    given.needs_completion(Param::Bonus, &features)?;
    Ok(Box::new(VarietyBonus { rule: given.id, symbols, features, bonus }))
}

impl Hooks for VarietyBonus {
    fn bonus(&self, board: &Board, feature: Appraisal, sum: &mut Sum) {
        let bonus = &self.bonus[usize::from(!feature.complete)];
        if bonus.is_empty() || !self.features.contains(&feature.kind) {
            return;
        }
        let kinds = self.symbols.iter().filter(|&&s| board.symbol_count(feature.id, s) > 0).count();
        if let Some(&points) = bonus[..kinds].last().filter(|&&points| points != 0) {
            sum.add(self.rule, None, points);
        }
    }
}

impl Working for VarietyBonus {
    fn pays(&self) -> [Vec<Pay>; 2] {
        self.bonus.each_ref().map(|bonus| {
            let paid = (1..).zip(bonus).filter(|&(_, &points)| points != 0);
            paid.map(|(kinds, &points)| Pay::ForKinds { kinds, points }).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn only_the_city_with_the_symbol_counts() {
        let start = "king-two-cities 0,0; queen-across 0,1 r90";
        assert_eq!(Trial::of("royal-family").scores(start, "R city 0,2 city:N"), [6, 0]);
    }

    #[test]
    fn a_bonus_can_be_paid_at_the_end() {
        let rule =
            r#"mechanic = "variety-bonus", symbols = ["king", "queen"], bonus_at_end = [1, 7]"#;
        let trial = Trial::with_rule("royal-family", rule).with_final_scoring();
        assert_eq!(trial.scores("king-across 0,0", "R queen-across 1,0 city:W"), [2 + 7, 0]);
        assert_eq!(trial.scores("king-across 0,0", "R king-across 1,0 city:W"), [2 + 1, 0]);
    }

    #[test]
    fn a_bonus_lists_every_number_of_kinds() {
        assert_unworkable(
            r#"mechanic = "variety-bonus", symbols = ["well", "crown"], bonus = [5]"#,
            "2 symbols",
        );
        assert_unworkable(
            r#"mechanic = "variety-bonus", symbols = ["well"], bonus = [5]"#,
            "two or more",
        );
    }
}
