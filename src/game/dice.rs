//! Dice, and bags that are drawn from until they are empty.

use super::{Action, Game};
use crate::model::{DieId, RuleId};

impl Game<'_> {
    /// What the dice have shown in this turn.
    pub fn rolled(&self) -> impl Iterator<Item = i32> {
        self.rolls.iter().map(|&(_, shows)| shows)
    }

    /// What the next roll or draw can give. Each entry is as likely as the next.
    pub fn faces(&self, die: DieId) -> Vec<i32> {
        let mut faces = self.set()[die].faces.clone();
        for &(_, out) in self.drawn.iter().filter(|drawn| drawn.0 == die) {
            faces.iter().position(|&face| face == out).map(|index| faces.remove(index));
        }
        faces
    }

    /// The last roll of this turn by a rule of the same set, so that sets can be combined.
    pub fn roll_seen_by(&self, rule: RuleId) -> Option<i32> {
        self.rolls.iter().rfind(|roll| roll.0 == self.set()[rule].set).map(|roll| roll.1)
    }

    pub(super) fn note_roll(&mut self, by: RuleId, die: DieId, player: usize, shows: i32) {
        self.rolls.push((self.set()[by].set, shows));
        self.note(Action::Rolled { die, player, shows });
        if self.set()[die].is_bag {
            self.drawn.push((die, shows));
            if self.faces(die).is_empty() {
                self.drawn.retain(|drawn| drawn.0 != die);
            }
        }
    }
}
