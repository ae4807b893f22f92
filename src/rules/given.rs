//! Declares a mechanic's parameters, and reads a rule's values for them.

use crate::base::diagnostic::Fault;
use crate::model::{
    FeatureKind, FigureId, Mechanic, Param, Rule, RuleId, SymbolId, TileSet, Value,
};

fn missing(key: Param) -> Fault {
    Fault::new(format!("this rule needs `{key}`"), format!("Add `{key}` to the rule."))
}

/// One rule of a set.
pub struct Given<'s> {
    pub set: &'s TileSet,
    pub id: RuleId,
}

impl Given<'_> {
    fn value(&self, key: Param) -> Option<&Value> {
        self.set[self.id].parameters.get(&key)
    }

    pub fn has(&self, key: Param) -> bool {
        self.value(key).is_some()
    }

    pub fn number(&self, key: Param) -> Result<i32, Fault> {
        match self.value(key) {
            Some(&Value::Number(number)) => Ok(number),
            _ => Err(missing(key)),
        }
    }

    pub fn numbers(&self, key: Param) -> Vec<i32> {
        match self.value(key) {
            Some(Value::Numbers(numbers)) => numbers.clone(),
            _ => Vec::new(),
        }
    }

    pub fn flag(&self, key: Param) -> bool {
        self.value(key) == Some(&Value::Flag(true))
    }

    pub fn is(&self, key: Param, word: &str) -> bool {
        matches!(self.value(key), Some(&Value::Choice(chosen)) if chosen == word)
    }

    pub fn symbol(&self) -> Result<SymbolId, Fault> {
        match self.value(Param::Symbol) {
            Some(&Value::Symbol(symbol)) => Ok(symbol),
            _ => Err(missing(Param::Symbol)),
        }
    }

    /// `symbols`: two or more, all different.
    pub fn symbols(&self) -> Result<Vec<SymbolId>, Fault> {
        let Some(Value::Symbols(symbols)) = self.value(Param::Symbols) else {
            return Err(missing(Param::Symbols));
        };
        if symbols.len() < 2 || (1..symbols.len()).any(|i| symbols[..i].contains(&symbols[i])) {
            let help = "List each kind once. For a single symbol, use `symbol-points`.";
            return Err(Fault::new("`symbols` needs two or more symbols, all different", help));
        }
        Ok(symbols.clone())
    }

    /// `features`, or else `default`.
    pub fn features_or(&self, default: &[FeatureKind]) -> Result<Vec<FeatureKind>, Fault> {
        let help = "List one or more of \"city\", \"road\", \"cloister\" and \"field\".";
        match self.value(Param::Features) {
            Some(Value::Features(kinds)) if kinds.is_empty() => {
                Err(Fault::new("`features` is empty, so the rule would do nothing", help))
            }
            Some(Value::Features(kinds))
                if let Some(&kind) =
                    kinds.iter().find(|kind| !super::claimable(self.set).contains(kind)) =>
            {
                let message = format!(
                    "nobody claims a {}, so this rule cannot work on one",
                    self.set.word(kind)
                );
                let help = match self.set[kind].may_be_claimed {
                    true => {
                        "Give it a rate with a `feature-points` rule, or take it out of `features`."
                    }
                    false => "Take it out of `features`, or take `claimable = false` out.",
                };
                Err(Fault::new(message, help))
            }
            Some(Value::Features(kinds)) => Ok(kinds.clone()),
            _ => Ok(default.to_vec()),
        }
    }

    /// `features`, for a rule that looks for these symbols in them. The default is every kind
    /// that can hold one.
    pub fn features_with(&self, symbols: &[SymbolId]) -> Result<Vec<FeatureKind>, Fault> {
        self.able_to_hold(symbols, self.features_or(&super::claimable(self.set))?)
    }

    /// Those of `features` in which one of the symbols can count. Without symbols, all of them.
    pub fn able_to_hold(
        &self,
        symbols: &[SymbolId],
        mut features: Vec<FeatureKind>,
    ) -> Result<Vec<FeatureKind>, Fault> {
        let counts_in = |symbol: SymbolId, kind: &FeatureKind| {
            self.set[symbol].on_tile || self.set[symbol].on_features.contains(kind)
        };
        features.retain(|kind| symbols.is_empty() || symbols.iter().any(|&s| counts_in(s, kind)));
        match symbols.iter().find(|&&symbol| !features.iter().any(|kind| counts_in(symbol, kind))) {
            None => Ok(features),
            Some(&symbol) => Err(Fault::new(
                format!(
                    "`{}` never stands on a feature that this rule covers",
                    self.set[symbol].id
                ),
                "Change the rule's `features`, or the symbol's `on`.",
            )),
        }
    }

    /// Refuses `key`, which pays on completion, in a rule that covers nothing but fields.
    pub fn needs_completion(&self, key: Param, features: &[FeatureKind]) -> Result<(), Fault> {
        if !self.has(key) || features.iter().any(|&kind| kind != FeatureKind::FIELD) {
            return Ok(());
        }
        let message = format!(
            "this rule covers only fields, which are never complete, so `{key}` would never be paid"
        );
        let help =
            format!("Fields pay at the end of the game: use `{key}_at_end`, and no `{key}`.");
        Err(Fault::new(message, help))
    }

    fn figure(&self, key: Param) -> Result<FigureId, Fault> {
        match self.value(key) {
            Some(&Value::Figure(figure)) => Ok(figure),
            _ => Err(missing(key)),
        }
    }

    /// A figure that belongs to no player, and that no other rule moves, unless its mechanic is
    /// one of `partners`.
    pub fn neutral_figure(&self, key: Param, partners: &[Mechanic]) -> Result<FigureId, Fault> {
        let figure = self.figure(key)?;
        if !self.set[figure].neutral {
            let message = format!("`{}` must be a neutral figure", self.set[figure].id);
            return Err(Fault::new(message, "Add `neutral = true` to its [[figure]]."));
        }
        self.claim(figure, partners)
    }

    /// `figure`: a player's, which no other rule governs.
    pub fn player_figure(&self) -> Result<FigureId, Fault> {
        let figure = self.figure(Param::Figure)?;
        if self.set[figure].neutral {
            let message = format!("`{}` must be a player's figure", self.set[figure].id);
            return Err(Fault::new(message, "Take `neutral = true` out of its [[figure]]."));
        }
        self.claim(figure, &[])
    }

    fn claim(&self, figure: FigureId, partners: &[Mechanic]) -> Result<FigureId, Fault> {
        let rival = self.earlier_rules().find(|rule| {
            rule.parameters.values().any(|value| *value == Value::Figure(figure))
                && rule.mechanic.is_some_and(|mechanic| !partners.contains(&mechanic))
        });
        rival.map_or(Ok(figure), |rival| {
            Err(Fault::new(
                format!("the rule `{}` already governs `{}`", rival.id, self.set[figure].id),
                "Give each of the two rules a [[figure]] of its own.",
            ))
        })
    }

    pub fn earlier_rules(&self) -> impl Iterator<Item = &Rule> {
        self.set.rules.iter().take(self.id.0)
    }
}
