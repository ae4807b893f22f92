//! Points being added up, term by term.

use super::{Product, Unit};
use crate::model::{Factor, RuleId};

/// Points being added up. They are itemised only in a game that keeps a record.
pub struct Sum {
    pub points: i32,
    pub(super) itemised: bool,
    pub(super) factors: Vec<(RuleId, Factor)>,
    pub(super) products: Vec<Product>,
    pub(super) shares: Vec<(RuleId, i32)>,
}

impl Sum {
    pub fn new(itemised: bool) -> Self {
        Self { points: 0, itemised, factors: Vec::new(), products: Vec::new(), shares: Vec::new() }
    }

    /// Adds a rule's `rate` points for each of several things, which share a bracket.
    pub fn add_each(&mut self, rule: RuleId, counts: &[(u32, Unit)], rate: i32) {
        let points = times(counts.iter().fold(0, |all, count| count.0.saturating_add(all)), rate);
        self.points = self.points.saturating_add(points);
        if self.itemised {
            self.products.push(Product { counts: counts.into(), rate, rule: Some(rule) });
            self.credit(rule, points);
        }
    }

    /// Adds a rule's points, for nothing that is counted.
    pub fn add_flat(&mut self, rule: RuleId, points: i32) {
        self.points = self.points.saturating_add(points);
        if self.itemised {
            self.products.push(Product { counts: Vec::new(), rate: points, rule: Some(rule) });
            self.credit(rule, points);
        }
    }

    /// Adds a feature's own units. Those with the same rate share a bracket.
    pub(super) fn add_units(&mut self, count: (u32, Unit), rate: i32, rule: Option<RuleId>) {
        self.points = self.points.saturating_add(times(count.0, rate));
        if !self.itemised {
            return;
        }
        match self.products.last_mut().filter(|last| (last.rate, last.rule) == (rate, rule)) {
            Some(last) => last.counts.push(count),
            None => self.products.push(Product { counts: vec![count], rate, rule }),
        }
    }

    pub(super) fn multiply(&mut self, rule: RuleId, factor: Factor) {
        let before = self.points;
        self.points = factor.of(before);
        if self.itemised {
            self.factors.push((rule, factor));
            self.credit(rule, self.points.saturating_sub(before));
        }
    }

    pub(super) fn credit(&mut self, rule: RuleId, points: i32) {
        match self.shares.iter_mut().find(|(credited, _)| *credited == rule) {
            Some((_, share)) => *share = share.saturating_add(points),
            None => self.shares.push((rule, points)),
        }
    }
}

pub(super) fn times(count: u32, rate: i32) -> i32 {
    0i32.saturating_add_unsigned(count).saturating_mul(rate)
}
