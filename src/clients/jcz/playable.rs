//! Which of a set's rules the client has built in. An add-on cannot bring any.

use std::collections::BTreeSet;

use serde_json::json;

use super::dialect::{ClientRule, Dependency, GROUPS, Switches, TABLE};
use super::likeness::{self, Likeness};
use super::marks;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::wording::{counted, quoted};
use crate::clients::job::Job;
use crate::clients::json::parameter;
use crate::model::{
    Edge, End, FeatureKind, Mechanic, Rule, SetId, Stage, Tile, TileId, TileSet, Worded,
};
use crate::syntax;
use crate::syntax::mechanics::{Declaration, Need};

#[derive(Default)]
pub struct Support {
    /// Those that the client can play.
    pub tiles: Vec<TileId>,
    /// One for each of those.
    pub likenesses: Vec<Likeness>,
    /// The parts of the client's game to switch on.
    pub implies: BTreeSet<&'static str>,
    /// Those that players cannot switch off.
    pub enforces: BTreeSet<&'static str>,
    /// The client's own expansions, without which it keeps the tiles out of the game.
    pub requires: Vec<&'static str>,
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
        let Some(known) = switches(set, rule) else {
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
        support.implies.extend(known.implies.iter().map(String::as_str));
        support.enforces.extend(known.enforces.iter().map(String::as_str));
        if let Some(caveat) = &known.caveat {
            let message = format!("not every client can play {name}: {caveat}");
            support.warn(set, rule.set, &rule.span, message, "Tell players which client to use.");
        }
    }
    for kind in set.feature_kinds().filter(|&kind| !likeness::is_known(set, kind)) {
        support.unknown_kind(set, &job.tiles, kind);
    }
    job.tiles.iter().for_each(|&tile| support.admit(set, tile));
    let tiles: Vec<&Tile> = support.tiles.iter().map(|&id| &set[id]).collect();
    support.enforces.extend(tiles.iter().any(|tile| group(tile).is_some()).then_some(RIVER));
    for tile in &tiles {
        support.stage(set, tile);
        support.marks(set, tile);
    }
    TABLE.needs.iter().for_each(|dependency| support.depend(set, &tiles, dependency));
    support
}

/// The part of the client's game that plays river tiles first.
const RIVER: &str = "river";

fn switches(set: &TileSet, rule: &Rule) -> Option<&'static Switches> {
    let owner = &set[rule.set];
    let is_bundled =
        || syntax::bundled(&owner.id).is_some_and(|raw| raw.span.file.text == owner.span.file.text);
    let same = TABLE.rules.iter().find(|known| is_same(set, rule, known));
    same.map(|known| &known.switches).or_else(|| TABLE.sets.get(&owner.id).filter(|_| is_bundled()))
}

/// The client takes every road of a ferry's tile for a jetty, and must join two of them. It stops
/// in the middle of the game if it cannot.
fn has_unplayable_lake(set: &TileSet, tile: &Tile) -> bool {
    let roads = tile.features.iter().filter(|feature| feature.kind == FeatureKind::ROAD);
    marks::on_tile(set, tile).iter().any(|(mark, _)| mark.lake)
        && (roads.clone().count() < 2 || roads.clone().any(|road| road.end != Some(End::Lake)))
}

/// The group in which the client draws a tile. It has them for rivers only.
pub fn group(tile: &Tile) -> Option<&'static str> {
    let found = GROUPS.iter().find(|&&(_, stage)| stage == tile.stage);
    found.filter(|_| tile.edges.contains(&Edge::RIVER)).map(|&(group, _)| group)
}

impl Support {
    fn unknown_kind(&mut self, set: &TileSet, tiles: &[TileId], kind: FeatureKind) {
        let showing = tiles.iter().filter(|&&id| set[id].features.iter().any(|f| f.kind == kind));
        let (count @ 1.., Some(declared)) = (showing.count(), &set[kind].declared) else { return };
        let message = format!(
            "JCloisterZone has no `{}`, so the add-on lacks {} with one",
            set.word(kind),
            counted(count, "kind") + " of tile"
        );
        let help = "It has cities, roads, rivers, cloisters and the abbot's gardens. The other exports take any feature.";
        self.warn(set, declared.set, &declared.span, message, help);
    }

    fn admit(&mut self, set: &TileSet, id: TileId) {
        let tile = &set[id];
        if !tile.features.iter().all(|feature| likeness::is_known(set, feature.kind)) {
            return;
        }
        let (what, help) = match Likeness::of(tile) {
            None => (
                "cities",
                "There, a tile has one shared side at most, and one of its two cities needs another side too.",
            ),
            Some(_) if has_unplayable_lake(set, tile) => (
                "lake",
                "There, a ferry's lake needs two or more roads, and every road must end at it.",
            ),
            Some(likeness) => {
                self.likenesses.push(likeness);
                return self.tiles.push(id);
            }
        };
        let message =
            format!("{} is left out: JCloisterZone cannot play its {what}", quoted(&tile.id));
        self.warn(set, tile.set, &tile.span, message, help);
    }

    fn stage(&mut self, set: &TileSet, tile: &Tile) {
        let (fate, help) = match (tile.stage, tile.edges.contains(&Edge::RIVER)) {
            (Stage::Start, true) => (
                "start a game with",
                "It is put aside, and the client's own spring starts the game.",
            ),
            (Stage::Start, false) => (
                "start a game with",
                "It is shuffled in, and one of the client's own tiles starts the game.",
            ),
            (Stage::Shuffled, true) if self.enforces.contains(RIVER) => (
                "place the river of",
                "It discards a river tile that comes after the lake. Give this one `stage = \"early\"`.",
            ),
            (Stage::Shuffled, _) | (_, true) => return,
            (_, false) => (
                "keep the `stage` of",
                "Only river tiles come first there. This one is shuffled in.",
            ),
        };
        let message = format!("JCloisterZone cannot {fate} `{}`", tile.id);
        self.warn(set, tile.set, &tile.span, message, help);
    }

    fn marks(&mut self, set: &TileSet, tile: &Tile) {
        for mark in marks::crowded_out(set, tile) {
            let message =
                format!("JCloisterZone cannot count every `{}` of `{}`", mark.symbol, tile.id);
            let help =
                format!("It takes one `{}` in each place. The rest are only pictures.", mark.name);
            self.warn(set, tile.set, &tile.span, message, &help);
        }
    }

    fn depend(&mut self, set: &TileSet, tiles: &[&Tile], dependency: &'static Dependency) {
        let Dependency { element, with, unless, expansion, title, reason } = dependency;
        let has = |tile: &Tile, symbol: &Option<String>| {
            tile.symbols.iter().any(|&id| Some(&set[id].id) == symbol.as_ref())
        };
        let is_on =
            self.implies.contains(element.as_str()) || self.enforces.contains(element.as_str());
        let is_met = tiles.iter().any(|tile| has(tile, unless) && !has(tile, with));
        if is_on && !is_met && (with.is_none() || tiles.iter().any(|tile| has(tile, with))) {
            self.requires.push(expansion);
            let message =
                format!("JCloisterZone plays this set only with its own \"{title}\": {reason}");
            let help = "Tell players to choose both. Without that one, all of this set's tiles are left out.";
            self.warn(set, set.main, &set.info().span, message, help);
        }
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
