//! Finds a short, small position in which a rule fires: many tiny random games, of which the
//! best are cut down until nothing more can go.

use rayon::prelude::*;

use super::host::{Host, Random};
use super::report::{played_rules, rule_named};
use super::sketch::Outline;
use super::{Settings, Strategy, paste};
use crate::base::chance::Rng;
use crate::base::error::{Error, Result};
use crate::base::progress::Progress;
use crate::game::{Action, Playthrough, Rulebook, ScoreEvent, TurnRecord};
use crate::model::{Form, Options, RuleId, Thing, TileId, TileSet};

/// The position fits in a square of this many tiles a side.
const SPAN: i32 = 4;
const GAMES_A_ROUND: usize = 4_000;
const ROUNDS: usize = 10;
const CUT_DOWN: usize = 40;

/// How well a position shows a rule. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Showing {
    /// In the last turn it pays points, or fires as something scores or a rival goes home.
    Telling,
    /// It pays in final scoring.
    AtTheEnd,
    /// It fires in the last turn, and nothing comes of it.
    Idle,
}

struct Search<'s> {
    host: Host<'s>,
    rule: RuleId,
    /// Tiles to draw from, each pool as likely as the next.
    pools: Vec<Vec<TileId>>,
}

/// An `[[example]]` in which the rule with this name fires.
pub fn find_example(set: &TileSet, name: &str, seed: u64, progress: Progress) -> Result<String> {
    let rule = rule_named(set, name)?;
    if let Some(other) = set[rule].sleeps_without() {
        return Err(Error::Usage(format!(
            "`{name}` sleeps in a game without {other}. Add that set to `requires`."
        )));
    }
    let first_edition = Options { first_edition_farms: true, first_edition_small_city: true };
    let is_played = |rulebook: &Rulebook| rulebook.rules.iter().any(|&(id, _)| id == rule);
    let options = [set.options, first_edition]
        .into_iter()
        .find(|&options| is_played(&crate::rules::rulebook(set, options)))
        .ok_or_else(|| {
            Error::Usage(format!("`{name}` is text only, so it never fires. {}", played_rules(set)))
        })?;
    let mut host =
        Host::new(set, Settings { games: 0, seed, players: 2, policy: Strategy::Random })?;
    host.rulebook = crate::rules::rulebook(set, options);
    let search = Search { host, rule, pools: pools(set, rule) };
    let (showing, played) = search.best(progress)?.ok_or_else(|| {
        Error::Usage(format!(
            "`{name}` never fired in {} small games. It may need more tiles, or another \
             expansion in `requires`; or try another --seed.",
            ROUNDS * GAMES_A_ROUND
        ))
    })?;
    Ok(paste::example(
        set,
        (&set[rule].id, &set[rule].title),
        &played,
        showing == Showing::AtTheEnd,
        options,
    ))
}

/// The tiles with the rule's own symbols, those with its rarer features, those with any symbol, and all.
fn pools(set: &TileSet, rule: RuleId) -> Vec<Vec<TileId>> {
    let symbols = set[rule].symbols();
    let kinds: Vec<_> = set
        .feature_kinds()
        .filter(|&kind| set[kind].declared.is_some() || kind.forks() || kind.form() == Form::Place)
        .filter(|&kind| set[rule].names(Thing::Kind(kind)))
        .collect();
    let tiles = |wanted: &dyn Fn(TileId) -> bool| -> Vec<TileId> {
        (0..set.tiles.len()).map(TileId).filter(|&id| set[id].count > 0 && wanted(id)).collect()
    };
    let mut pools = vec![
        tiles(&|id| set[id].all_symbols().any(|symbol| symbols.contains(&symbol))),
        tiles(&|id| set[id].features.iter().any(|feature| kinds.contains(&feature.kind))),
        tiles(&|id| set[id].all_symbols().next().is_some()),
        tiles(&|_| true),
        tiles(&|id| set[id].all_symbols().next().is_none()),
    ];
    pools.retain(|pool| !pool.is_empty());
    pools
}

impl Search<'_> {
    fn best(&self, progress: Progress) -> Result<Option<(Showing, Playthrough)>> {
        let mut hits: Vec<(Showing, Outline)> = Vec::new();
        for round in 0..ROUNDS {
            progress(round, ROUNDS)?;
            let numbers = (round * GAMES_A_ROUND..(round + 1) * GAMES_A_ROUND).into_par_iter();
            hits.par_extend(numbers.filter_map(|number| self.attempt(self.host.dice(number))));
            hits.sort_by_cached_key(|(showing, sketch)| (*showing, sketch.size()));
            hits.truncate(CUT_DOWN);
            if hits.first().is_some_and(|&(showing, _)| showing == Showing::Telling) {
                break;
            }
        }
        let cut =
            hits.into_iter().map(|(showing, sketch)| (showing, self.cut_down(sketch, showing)));
        let best = cut.min_by_key(|(showing, sketch)| (*showing, sketch.size()));
        Ok(best.and_then(|(showing, sketch)| Some((showing, self.replay(&sketch, showing)?))))
    }

    fn draw(&self, rng: &mut Rng) -> Option<TileId> {
        let pool = rng.pick(&self.pools)?;
        rng.pick(pool).copied()
    }

    /// One tiny random game, up to the turn that shows the rule best.
    fn attempt(&self, mut rng: Rng) -> Option<(Showing, Outline)> {
        let set = self.host.set;
        let first = if rng.chance(0.25) { self.host.deck.start } else { self.draw(&mut rng)? };
        let (mut game, start) = self.host.open_with(first).ok()?;
        let mut sketch = Outline { start: vec![start], turns: Vec::new() };
        let (mut idle, mut legal) = (None, Vec::new());
        for _ in 0..2 * SPAN * SPAN {
            let tile = self.draw(&mut rng)?;
            game.placements(tile, &mut legal);
            let player = game.player;
            legal.retain(|placement| matches!(sketch.extent(placement.at), (..=SPAN, ..=SPAN)));
            if legal.is_empty()
                || !sketch.has_a_copy_left(set, tile)
                || self.host.rulebook.held.contains(&tile)
                    && !game.held_tiles(player).contains(&tile)
            {
                continue;
            }
            let turn = Random(&mut rng).take_turn(&mut game, player, &legal).ok()?;
            sketch.turns.push(turn.decisions.clone());
            match self.showing(&turn) {
                Some(Showing::Telling) => return Some((Showing::Telling, sketch)),
                Some(_) => _ = idle.get_or_insert_with(|| (Showing::Idle, sketch.clone())),
                None => {}
            }
        }
        if self.pays(&game.finish().ok()?) { Some((Showing::AtTheEnd, sketch)) } else { idle }
    }

    /// Whether the rule pays points, or decides who gets them.
    fn pays(&self, events: &[ScoreEvent]) -> bool {
        let mut shares = events.iter().flat_map(|event| &event.shares);
        shares.any(|&(rule, points)| rule == self.rule && points != 0)
            || events.iter().any(|event| event.deciders.contains(&self.rule))
    }

    fn showing(&self, turn: &TurnRecord) -> Option<Showing> {
        let is_removal = |action: &Action| matches!(action, Action::Removed { figure, .. } if figure.player != Some(turn.player));
        let is_eventful = !turn.events.is_empty()
            || !turn.spared.is_empty()
            || turn.actions.iter().any(is_removal);
        match (self.pays(&turn.events), turn.fired.contains(&self.rule)) {
            (false, false) => None,
            (false, true) if !is_eventful => Some(Showing::Idle),
            _ => Some(Showing::Telling),
        }
    }

    fn cut_down(&self, mut sketch: Outline, showing: Showing) -> Outline {
        let still_shows = |simpler: &Outline| self.replay(simpler, showing).is_some();
        while let Some(simpler) =
            sketch.simplifications(self.host.set).into_iter().find(still_shows)
        {
            sketch = simpler;
        }
        sketch
    }

    /// The sketch played out, if it is legal and shows the rule that well.
    fn replay(&self, sketch: &Outline, showing: Showing) -> Option<Playthrough> {
        let Host { set, rulebook, players, .. } = &self.host;
        let played = sketch.play(set, rulebook, players, showing == Showing::AtTheEnd)?;
        let shows =
            self.pays(&played.final_events) || self.showing(played.turns.last()?) == Some(showing);
        (shows && sketch.has_plausible_start()).then_some(played)
    }
}
