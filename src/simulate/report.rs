//! A playtest's results. Its fields are those of `simulate --json`.

use serde::Serialize;

use super::stats::Estimate;
use super::tally::Tally;
use super::{Settings, findings};
use crate::base::error::{Error, Result};
use crate::base::wording;
use crate::game::{Rulebook, Source};
use crate::model::{FeatureKind, RuleId, TileId, TileSet};
use crate::narrate::{Plain, Voice};
use crate::rules::{self, Pay};

#[derive(Serialize)]
pub struct Report {
    pub set: String,
    pub name: String,
    #[serde(flatten)]
    pub settings: Settings,
    pub with: Run,
    /// `None` for the base game.
    pub without: Option<Run>,
    /// The rules that are text only.
    pub not_simulated: Vec<TextRule>,
    /// The same, in a sentence.
    #[serde(skip)]
    pub unplayed: Option<String>,
    /// What stands out, in sentences.
    pub findings: Vec<String>,
    /// What these players cannot tell.
    pub caveats: Vec<String>,
}

#[derive(Serialize)]
pub struct TextRule {
    pub rule: String,
    pub title: String,
}

/// The games of one mix of sets.
#[derive(Serialize)]
pub struct Run {
    pub sets: Vec<String>,
    pub points_per_player: Estimate,
    pub turns: Estimate,
    pub tiles_set_aside: Estimate,
    /// A tie is a shared win.
    pub first_player_wins: Estimate,
    /// In points, over the average rival.
    pub first_player_lead: Estimate,
    pub finished: Vec<FinishedShare>,
    pub sources: Vec<SourcePoints>,
    pub rules: Vec<RuleUse>,
    pub tiles: Vec<TileFit>,
}

#[derive(Serialize)]
pub struct FinishedShare {
    pub feature: String,
    pub share: Estimate,
}

/// Points to all players together, a game. A run's sources add up to all the points.
#[derive(Serialize)]
pub struct SourcePoints {
    pub source: String,
    /// `None` for the base game's ways to score.
    pub rule: Option<String>,
    pub points: Estimate,
}

#[derive(Serialize)]
pub struct RuleUse {
    pub rule: String,
    pub title: String,
    pub fires_per_game: Estimate,
    pub share_of_games: Estimate,
    /// `None` for a rule that never paid.
    pub points_per_firing: Option<Estimate>,
    pub tiers: Vec<Tier>,
}

/// One step of a bonus for kinds of symbol.
#[derive(Serialize)]
pub struct Tier {
    pub kinds: u32,
    pub points: i32,
    pub share_of_games: Estimate,
}

#[derive(Serialize)]
pub struct TileFit {
    pub tile: String,
    pub drawn: u64,
    /// The share of draws in which it fitted nowhere.
    pub set_aside: Estimate,
}

pub fn rule_named(set: &TileSet, name: &str) -> Result<RuleId> {
    let ids = || (0..set.rules.len()).map(RuleId);
    let full_name = |id: RuleId| format!("{}/{}", set[set[id].set].id, set[id].id);
    let exact = ids().find(|&id| set.rule_name(id) == name || full_name(id) == name);
    exact.or_else(|| ids().rfind(|&id| set[id].id == name)).ok_or_else(|| {
        Error::Usage(format!("there is no rule {}. {}", wording::quoted(name), played_rules(set)))
    })
}

pub fn played_rules(set: &TileSet) -> String {
    let rulebook = crate::rules::rulebook(set, set.options);
    let names = rulebook.rules.iter().map(|&(id, _)| format!("`{}`", set.rule_name(id)));
    format!("Use {}.", wording::list(names, "or"))
}

impl Report {
    pub fn new(set: &TileSet, settings: Settings, with: Run, without: Option<Run>) -> Self {
        let is_text = |&id: &RuleId| set[id].mechanic.is_none();
        let text_rule = |id| TextRule { rule: set.rule_name(id), title: set[id].title.clone() };
        let mut report = Self {
            set: set.info().id.clone(),
            name: set.info().name.clone(),
            settings,
            with,
            without,
            not_simulated: (0..set.rules.len())
                .map(RuleId)
                .filter(is_text)
                .map(text_rule)
                .collect(),
            unplayed: findings::text_only(set),
            findings: Vec::new(),
            caveats: findings::caveats(settings)
                .into_iter()
                .chain(findings::text_only(set))
                .collect(),
        };
        report.findings = findings::what_stands_out(&report);

        report
    }
}

impl Run {
    pub fn new(set: &TileSet, rulebook: &Rulebook, tally: &Tally) -> Self {
        let mut special: Vec<RuleId> = rulebook.rules.iter().map(|&(id, _)| id).collect();
        special.retain(|&id| !rulebook.is_ordinary(id) && set[id].sleeps_without().is_none());
        special.sort();
        let finished =
            rulebook.claimable.iter().filter(|&&kind| kind != FeatureKind::FIELD).filter_map(
                |&kind| {
                    Some(FinishedShare {
                        feature: set.word(kind).into(),
                        share: tally.finished[kind.row()].estimate()?.clamped(),
                    })
                },
            );
        let drawn = tally.tiles.iter().enumerate().filter(|(_, tile)| tile.drawn > 0);
        let tiles = drawn.map(|(id, tile)| TileFit {
            tile: set.tile_name(TileId(id)),
            drawn: tile.drawn,
            set_aside: Estimate::share(tile.set_aside, tile.drawn),
        });
        let table = rules::scoring_table(set);
        Self {
            sets: set.sets.iter().filter(|s| s.in_play).map(|s| s.id.clone()).collect(),
            points_per_player: tally.points_a_player.or_zero(),
            turns: tally.turns.or_zero(),
            tiles_set_aside: tally.set_aside.or_zero(),
            first_player_wins: tally.first_wins.or_zero().clamped(),
            first_player_lead: tally.first_lead.or_zero(),
            finished: finished.collect(),
            sources: sources(set, tally, &rulebook.claimable, &special),
            rules: special.iter().map(|&id| RuleUse::new(set, tally, id, &table)).collect(),
            tiles: tiles.collect(),
        }
    }
}

fn sources(
    set: &TileSet,
    tally: &Tally,
    kinds: &[FeatureKind],
    special: &[RuleId],
) -> Vec<SourcePoints> {
    let ways = kinds.iter().flat_map(|&kind| [(kind, true), (kind, false)]);
    let ways = ways.filter(|&way| way != (FeatureKind::FIELD, true));
    let ordinary = ways.filter_map(|(kind, complete)| {
        let points = tally.ordinary[kind.row()][usize::from(complete)].or_zero();
        let source = Plain(set).source(Source::Feature { kind, complete });
        // A declared kind is mostly paid by rules, which have rows of their own.
        let is_idle = set[kind].declared.is_some() && points.high == 0.0;
        (!is_idle).then_some(SourcePoints { source, rule: None, points })
    });
    let paying = special.iter().filter(|id| !tally.rules[id.0].games_paying.is_empty());
    let by_rule = paying.map(|&id| SourcePoints {
        source: set[id].title.clone(),
        rule: Some(set.rule_name(id)),
        points: tally.rules[id.0].points.or_zero(),
    });
    ordinary.chain(by_rule).collect()
}

impl RuleUse {
    fn new(set: &TileSet, tally: &Tally, id: RuleId, table: &[rules::ScoringRow]) -> Self {
        let counted = &tally.rules[id.0];
        let pays = table.iter().filter(|row| row.rule == id).flat_map(|row| &row.in_play);
        let tiers = pays.filter_map(|pay| {
            let &Pay::ForKinds { kinds, points } = pay else { return None };
            let games = counted.games_paying.get(&points).copied().unwrap_or(0);
            Some(Tier { kinds, points, share_of_games: Estimate::share(games, tally.games) })
        });
        let has_paid = !counted.games_paying.is_empty();
        Self {
            rule: set.rule_name(id),
            title: set[id].title.clone(),
            fires_per_game: counted.fires.or_zero(),
            share_of_games: Estimate::share(counted.games_fired, tally.games),
            points_per_firing: counted.points_a_firing.estimate().filter(|_| has_paid),
            tiers: tiers.collect(),
        }
    }
}
