//! Amounts as itemised sums, with what a picture of them shows.

use super::finding::{Item, View, distinct, unit_of};
use crate::game::{Evidence, Sum, Unit};
use crate::model::{Amount, Area, Effect, Measure, RuleId, Selector, Size, Thing, Within};

impl View<'_> {
    /// Adds an amount to a sum. False if there was nothing to count.
    pub fn add_up(self, rule: RuleId, amount: &Amount, sum: &mut Sum) -> bool {
        let counts = amount.per.as_ref().map(|(measure, per)| self.counts(*measure, per));
        let total = counts.iter().flatten().fold(0, |all: u32, count| all.saturating_add(count.0));
        let flat = match (&amount.size, &counts) {
            (&Size::Each(points), None) => points,
            (_, _) if total == 0 => return false,
            (Size::ByCount(list), _) => match list[list.len().min(total as usize) - 1] {
                0 => return false,
                points => points,
            },
            (&Size::Each(rate), Some(counts)) => match amount.at_most {
                Some(most) if i64::from(rate) * i64::from(total) > most.into() => most,
                _ => {
                    sum.add_each(rule, counts, rate);
                    return true;
                }
            },
        };
        sum.add_flat(rule, amount.at_most.map_or(flat, |most| flat.min(most)));
        true
    }

    /// An amount that cannot be below 0: of tokens, or of strength.
    pub fn quantity(self, rule: RuleId, amount: &Amount) -> u32 {
        let mut sum = Sum::new(false);
        self.add_up(rule, amount, &mut sum);
        sum.points.max(0).unsigned_abs()
    }

    /// How many there are of each thing that has any.
    fn counts(self, measure: Measure, per: &Selector) -> Vec<(u32, Unit)> {
        let mut found = self.find(per);
        let mut counts: Vec<(u32, Unit)> = Vec::new();
        for thing in &per.things {
            let own = found.extract_if(.., |&mut item| self.is(thing, item));
            let count = own.fold(0, |all: u32, item| all.saturating_add(item.count()));
            counts.extend((count > 0).then_some((count, unit_of(thing))));
        }
        let total = counts.iter().fold(0, |all: u32, count| all.saturating_add(count.0));
        match measure {
            Measure::Groups(1) => counts,
            Measure::Groups(size) => vec![(total / size, Unit::Plain)],
            Measure::Kinds => vec![(counts.len() as u32, Unit::Plain)],
            Measure::Sets => {
                let fewest = counts.iter().map(|count| count.0).min();
                let has_each = counts.len() == per.things.len();
                vec![(fewest.filter(|_| has_each).unwrap_or(0), Unit::Plain)]
            }
            Measure::NewKinds => vec![(
                (counts.len() as u32).saturating_sub(self.kinds_before(per).max(1)),
                Unit::NewKind,
            )],
        }
    }

    /// The most kinds of these symbols in any one of the features that the new tile joined.
    fn kinds_before(self, per: &Selector) -> u32 {
        let board = &self.game.board;
        let joined = self
            .it
            .and_then(|it| self.feature_of(it))
            .into_iter()
            .flat_map(|id| board.joined_into(id));
        let kinds = joined.map(|parts| {
            let is_there = |thing: &&Thing| matches!(**thing, Thing::Symbol(id) if parts.clone().any(|part| board.shows(part, id)));
            per.things.iter().filter(is_there).count() as u32
        });
        kinds.max().unwrap_or(0)
    }

    /// The thing that is paid for, and whatever the effects count outside it.
    pub fn evidence(self, effects: &[Effect]) -> Evidence {
        let (game, board) = (self.game, &self.game.board);
        let mut evidence = match self.it {
            Some(Item::Feature(feature)) => Evidence::of(game, feature),
            Some(Item::Piece(piece, _)) => {
                Evidence { figures: vec![piece.standing], ..Evidence::default() }
            }
            it => Evidence {
                squares: it.map_or(Vec::new(), |it| self.own_squares(it)),
                ..Evidence::default()
            },
        };
        let is_shown =
            |per: &Selector| per.within == Within::It && matches!(self.it, Some(Item::Feature(_)));
        for (_, per) in effects
            .iter()
            .filter_map(|effect| effect.amount()?.per.as_ref())
            .filter(|per| !is_shown(&per.1))
        {
            for item in self.find(per) {
                match item {
                    Item::Feature(feature) => evidence.counted.extend(board.places(feature)),
                    Item::Piece(piece, _) => evidence.figures.push(piece.standing),
                    Item::Gap(at) => evidence.empty_squares.push(at),
                    _ => evidence.squares.extend(self.own_squares(item)),
                }
            }
            if let (Within::Area(area @ Area::Own), Some(it)) = (&per.within, self.it) {
                evidence
                    .empty_squares
                    .extend(self.squares(area, it).into_iter().filter(|&at| !board.is_filled(at)));
            }
        }
        distinct(&mut evidence.squares);
        distinct(&mut evidence.figures);
        evidence
    }
}
