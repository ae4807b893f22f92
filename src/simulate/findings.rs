//! What stands out in a report, and what it cannot show, in plain words.

use super::comparisons::percent;
use super::report::{Report, RuleUse, Run};
use super::stats::Estimate;
use super::{Settings, Strategy};
use crate::base::wording::{counted, list};
use crate::model::TileSet;

/// A rule that fires in fewer games than this is seldom seen.
const SELDOM: f64 = 0.25;
/// A rule that pays more than this share of all points weighs heavily.
const HEAVY: f64 = 0.2;
/// A tile that is set aside more often than this is hard to place.
const AWKWARD: f64 = 0.05;
const MOST_TILES_NAMED: usize = 5;
/// Fewer games than this say little.
const FEW_GAMES: usize = 100;
/// Fewer than this may well all agree by chance, and then seem certain.
const FEWEST_GAMES: usize = 10;

pub fn what_stands_out(report: &Report) -> Vec<String> {
    let run = &report.with;
    let mut found = Vec::new();
    if !report.not_simulated.is_empty() {
        found.push(
            "No verdict on scores or balance: the figures leave out the rules that are text only."
                .into(),
        );
        found.extend(run.rules.iter().flat_map(rule));
        found.extend(awkward_tiles(run, report.without.as_ref()));
        return found;
    }
    if report.settings.games < FEWEST_GAMES {
        return vec![format!("No verdict: that takes at least {FEWEST_GAMES} games.")];
    }
    if let Some(without) = &report.without {
        found.push(scores(run, without));
        found.extend(finishing(run, without));
    }
    found.extend(run.rules.iter().flat_map(rule));
    found.extend(heavy_rules(run, report.settings.players));
    found.extend(awkward_tiles(run, report.without.as_ref()));
    found.push(first_player(run, report.settings.players));
    found
}

fn scores(run: &Run, without: &Run) -> String {
    let (new, old) = (run.points_per_player, without.points_per_player);
    if !new.differs_from(old) {
        return format!("Scores do not clearly change: about {:.0} points a player.", new.mean);
    }
    let verb = if new.mean > old.mean { "rise" } else { "fall" };
    let turns = match (run.turns.mean.round(), without.turns.mean.round()) {
        (new, old) if new == old => String::new(),
        (new, old) => format!(", in a game of {new} turns instead of {old}"),
    };
    format!("Scores {verb} from {:.0} to {:.0} points a player{turns}.", old.mean, new.mean)
}

fn finishing(run: &Run, without: &Run) -> impl Iterator<Item = String> {
    run.finished.iter().filter_map(|new| {
        let old = without.finished.iter().find(|old| old.feature == new.feature)?.share;
        let is_marked = new.share.differs_from(old) && (new.share.mean - old.mean).abs() >= 0.03;
        let often = if new.share.mean > old.mean { "more" } else { "less" };
        let (now, before) = (percent(new.share.mean), percent(old.mean));
        let feature = &new.feature;
        is_marked.then(|| format!("A {feature} is finished {often} often: {now} against {before}."))
    })
}

fn rule(rule: &RuleUse) -> Vec<String> {
    let (title, share) = (&rule.title, rule.share_of_games.mean);
    if rule.fires_per_game.mean == 0.0 {
        return vec![format!(
            "“{title}” never fired. It may need more tiles, or another expansion in the game."
        )];
    }
    let seldom = format!("“{title}” fires in only {} of games.", percent(share));
    let top = rule.tiers.last().map(|tier| {
        let (points, kinds) = (tier.points, counted(tier.kinds as usize, "kind"));
        let games = percent(tier.share_of_games.mean);
        format!("“{title}” pays its {points} points for {kinds} in {games} of games.")
    });
    (share < SELDOM).then_some(seldom).into_iter().chain(top).collect()
}

fn heavy_rules(run: &Run, players: usize) -> impl Iterator<Item = String> {
    let all = run.points_per_player.mean * players as f64;
    let is_heavy = move |points: Estimate| all > 0.0 && points.low > HEAVY * all;
    let heavy = run.sources.iter().filter(move |s| s.rule.is_some() && is_heavy(s.points));
    heavy.map(move |source| {
        let (title, share) = (&source.source, percent(source.points.mean / all));
        format!("“{title}” pays {share} of all points, so it may decide most games.")
    })
}

/// Tiles that were just as awkward without the set are no news.
fn awkward_tiles(run: &Run, without: Option<&Run>) -> Option<String> {
    let mut tiles: Vec<_> = run.tiles.iter().filter(|tile| tile.set_aside.low > AWKWARD).collect();
    tiles.retain(|new| {
        let old = without.and_then(|run| run.tiles.iter().find(|old| old.tile == new.tile));
        old.is_none_or(|old| new.set_aside.low > old.set_aside.high)
    });
    tiles.sort_by(|a, b| b.set_aside.mean.total_cmp(&a.set_aside.mean));
    let named = tiles.iter().take(MOST_TILES_NAMED);
    let named = named.map(|tile| format!("{} ({})", tile.tile, percent(tile.set_aside.mean)));
    let more = tiles.get(MOST_TILES_NAMED..).filter(|rest| !rest.is_empty());
    let names = list(named.chain(more.map(|rest| format!("{} more", rest.len()))), "and");
    (!tiles.is_empty()).then(|| format!("Often there is no place for {names}."))
}

fn first_player(run: &Run, players: usize) -> String {
    let (wins, fair) = (run.first_player_wins, 1.0 / players as f64);
    let verdict = match (wins.low > fair, wins.high < fair) {
        (true, _) => "an advantage",
        (_, true) => "a disadvantage",
        _ => "no clear advantage",
    };
    let (wins, fair) = (percent(wins.mean), percent(fair));
    format!("The first player has {verdict}, winning {wins} of games where {fair} is fair.")
}

/// A sentence that names the rules which were not played, if there are any.
pub fn text_only(set: &TileSet) -> Option<String> {
    let titles: Vec<String> = set
        .rules
        .iter()
        .filter(|rule| rule.mechanic.is_none())
        .map(|rule| format!("“{}”", rule.title))
        .collect();
    (!titles.is_empty())
        .then(|| format!("Text only, and so not simulated: {}.", list(titles, "and")))
}

pub fn caveats(settings: Settings) -> Vec<String> {
    let players = match settings.policy {
        Strategy::Random => {
            "Random players do not try to score. They show what can be placed and what can \
             happen, but not what people would do."
        }
        Strategy::Greedy => {
            "Greedy players look one turn ahead. They never plan, count tiles or scheme to share \
             a city, so a rule that rewards planning will pay people more than it pays them."
        }
    };
    let mut caveats = vec![players.to_owned(), "No simulation can tell whether it is fun.".into()];
    if settings.games < FEW_GAMES {
        let games = counted(settings.games, "game");
        caveats.push(format!("With only {games}, even the intervals are rough. Raise --games."));
    }
    caveats
}
