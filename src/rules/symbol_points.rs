//! Each symbol in a feature adds to what the feature pays.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Appraisal, Board, Hooks, Sum, Unit};
use crate::model::{FeatureKind, Param, RuleId, SymbolId};

struct SymbolPoints {
    rule: RuleId,
    symbol: SymbolId,
    features: Vec<FeatureKind>,
    /// When complete, and at the end.
    points: [Option<i32>; 2],
}

pub(super) fn build(given: &Given) -> Built {
    let symbol = given.symbol()?;
    let features = given.features_with(&[symbol])?;
    let points = [Param::Points, Param::PointsAtEnd].map(|key| given.number(key).ok());
    if points == [None, None] {
        return Err(Fault::new("this rule pays nothing", "Add `points`, `points_at_end` or both."));
    }
    given.needs_completion(Param::Points, &features)?;
    Ok(Box::new(SymbolPoints { rule: given.id, symbol, features, points }))
}

impl Hooks for SymbolPoints {
    fn bonus(&self, board: &Board, feature: Appraisal, sum: &mut Sum) {
        if let Some(points) = self.points[usize::from(!feature.complete)]
            && self.features.contains(&feature.kind)
            && let count @ 1.. = board.symbol_count(feature.id, self.symbol)
        {
            sum.add(self.rule, Some((count, Unit::Symbol(self.symbol))), points);
        }
    }
}

impl Working for SymbolPoints {
    fn pays(&self) -> [Vec<Pay>; 2] {
        let each = |points| Pay::Each(points, Unit::Symbol(self.symbol));
        self.points.map(|points| Vec::from_iter(points.map(each)))
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn each_symbol_pays_by_whether_the_feature_is_complete() {
        let rule = r#"mechanic = "symbol-points", symbol = "well", points = 3, points_at_end = 1"#;
        let trial = Trial::with_rule("", rule).with_final_scoring();
        let start = "junction 0,0; well-road 1,0; well-road 2,0";
        assert_eq!(trial.scores(start, "R junction 3,0 road:W"), [4 + 6, 0]);
        assert_eq!(trial.scores(start, "R road 3,0 road:W"), [4 + 2, 0]);
    }

    #[test]
    fn a_symbol_on_a_tile_counts_for_a_cloister_beside_it() {
        let rule = r#"mechanic = "symbol-points", symbol = "well", features = ["cloister"], points_at_end = 5"#;
        let trial = Trial::with_rule("", rule).with_final_scoring();
        assert_eq!(
            trial.scores("well-yard 0,0; well-yard 0,1", "R cloister 1,0 cloister"),
            [3 + 10, 0]
        );
    }

    #[test]
    fn a_rule_that_could_never_pay_is_refused() {
        assert_unworkable(r#"mechanic = "symbol-points", symbol = "well""#, "pays nothing");
        assert_unworkable(
            r#"mechanic = "symbol-points", symbol = "well", features = ["field"], points = 1"#,
            "never complete",
        );
    }
}
