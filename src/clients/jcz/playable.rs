//! Which of a set's rules the client has built in. An add-on cannot bring any.

use std::collections::BTreeSet;

use serde_json::json;

use super::dialect::{ClientRule, GROUPS, TABLE};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::clients::job::Job;
use crate::clients::json::parameter;
use crate::model::{Edge, Rule, SetId, Stage, Tile, TileSet};
use crate::model::{Mechanic, Worded};
use crate::syntax::mechanics::{Declaration, Need};

#[derive(Default)]
pub struct Support {
    /// The parts of the client's game to switch on.
    pub implies: BTreeSet<&'static str>,
    /// Those that players cannot switch off.
    pub enforces: BTreeSet<&'static str>,
    pub warnings: Vec<Diagnostic>,
}

pub fn assess(job: &Job) -> Support {
    let set = job.set;
    let mut support = Support::default();
    for rule in job
        .rules_in_force()
        .into_iter()
        .map(|id| &set[id])
        .filter(|rule| rule.mechanic != Some(Mechanic::Reminder))
    {
        let name = format!("the rule `{}` of `{}`", rule.id, set[rule.set].id);
        let Some(known) = TABLE.rules.iter().find(|known| is_same(set, rule, known)) else {
            let help =
                "An add-on brings tiles and pictures only. The tiles are played without this rule.";
            support.warn(
                set,
                rule.set,
                &rule.span,
                format!("JCloisterZone cannot play {name}"),
                help,
            );
            continue;
        };
        support.implies.extend(known.implies.as_deref());
        support.enforces.extend(known.enforces.as_deref());
        if let Some(caveat) = &known.caveat {
            let message = format!("not every client can play {name}: {caveat}");
            support.warn(set, rule.set, &rule.span, message, "Tell players which client to use.");
        }
    }
    job.tiles.iter().for_each(|&tile| support.stage(set, &set[tile]));
    support
}

/// The group in which the client draws a tile. It has them for rivers only.
pub fn group(tile: &Tile) -> Option<&'static str> {
    let found = GROUPS.iter().find(|&&(_, stage)| stage == tile.stage);
    found.filter(|_| tile.edges.contains(&Edge::River)).map(|&(group, _)| group)
}

impl Support {
    fn stage(&mut self, set: &TileSet, tile: &Tile) {
        let in_river = group(tile).is_some();
        self.enforces.extend(in_river.then_some("river"));
        let (fate, help) = match (tile.stage, in_river) {
            (Stage::Start, true) => (
                "start a game with",
                "Add the client's own river to the game, and start with its spring.",
            ),
            (Stage::Start, false) => (
                "start a game with",
                "It is shuffled in, and one of the client's own tiles starts the game.",
            ),
            (Stage::Shuffled, _) | (_, true) => return,
            (_, false) => (
                "keep the `stage` of",
                "Only river tiles come first there. This one is shuffled in.",
            ),
        };
        self.warn(
            set,
            tile.set,
            &tile.span,
            format!("JCloisterZone cannot {fate} `{}`", tile.id),
            help,
        );
    }

    fn warn(&mut self, set: &TileSet, owner: SetId, span: &Span, message: String, help: &str) {
        let span = if owner == set.main { span } else { &set.info().span };
        self.warnings.push(Diagnostic::warning(Code::LostInExport, span, message, help));
    }
}

fn is_same(set: &TileSet, rule: &Rule, known: &ClientRule) -> bool {
    let Some(mechanic) =
        rule.mechanic.filter(|&name| name.word() == known.mechanic).map(Declaration::of)
    else {
        return false;
    };
    let plain = |value| json!(parameter(set, value));
    mechanic.parameters.iter().filter(|p| !known.any.iter().any(|free| free == p.key.word())).all(
        |p| {
            let default =
                if let Need::Default(value) = &p.need { Some(plain(value)) } else { None };
            rule.parameters.get(&p.key).map(plain)
                == known.parameters.get(p.key.word()).cloned().or(default)
        },
    )
}
