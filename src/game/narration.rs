//! A game's record in words.

use super::{Action, Playthrough, Product, ScoreEvent, Site, Source, Standing, Unit};
use crate::model::{FeatureKind, Pos, TileSet};

/// `(5 tiles + 2 pennants) × 2 = 14`. `count` turns a number and a unit into words.
pub fn format_sum(
    set: &TileSet,
    event: &ScoreEvent,
    count: &dyn Fn(u32, Unit) -> String,
) -> String {
    let product = |product: &Product| {
        let counts: Vec<String> = product.counts.iter().map(|&(n, unit)| count(n, unit)).collect();
        match (&counts[..], product.rule) {
            ([], Some(rule)) => format!("{} ({})", product.rate, set[rule].title),
            ([], None) => product.rate.to_string(),
            ([only], _) => format!("{only} × {}", product.rate),
            _ => format!("({}) × {}", counts.join(" + "), product.rate),
        }
    };
    if event.sum.iter().all(|product| product.counts.is_empty()) && event.sum.len() <= 1 {
        return event.points.to_string();
    }
    let products: Vec<String> = event.sum.iter().map(product).collect();
    format!("{} = {}", products.join(" + "), event.points)
}

pub fn format_sum_in_english(set: &TileSet, event: &ScoreEvent) -> String {
    format_sum(set, event, &|count, unit| count_in_english(set, count, unit))
}

/// "5 tiles".
pub fn count_in_english(set: &TileSet, count: u32, unit: Unit) -> String {
    let [one, many] = match unit {
        Unit::Tile => ["tile", "tiles"],
        Unit::Pennant => ["pennant", "pennants"],
        Unit::City => ["city", "cities"],
        Unit::NewKind => ["new kind", "new kinds"],
        Unit::Symbol(symbol) => {
            let name = set[symbol].name.to_lowercase();
            return format!("{count} {}", if count == 1 { name } else { plural(&name) });
        }
    };
    format!("{count} {}", if count == 1 { one } else { many })
}

fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if hisses { "es" } else { "s" }),
    }
}

/// A player's name, with a capital.
pub fn player_name(players: &[String], player: usize) -> String {
    let mut letters = players[player].chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "city", "unfinished road", or a rule's title.
pub fn source_name(set: &TileSet, source: Source) -> String {
    match source {
        Source::Feature { kind, complete } if complete || kind == FeatureKind::Field => {
            kind.word().to_owned()
        }
        Source::Feature { kind, .. } => format!("unfinished {}", kind.word()),
        Source::Rule(rule) => set[rule].title.clone(),
    }
}

/// "Red's knight", "Red's obelisk" or "Chanchito". `kind` is the feature that it stands on.
pub fn describe_figure(
    set: &TileSet,
    players: &[String],
    standing: Standing,
    kind: Option<FeatureKind>,
) -> String {
    let name = &set[standing.figure].name;
    let Some(player) = standing.player else { return name.clone() };
    let calling = match kind.filter(|_| standing.figure.0 == 0) {
        Some(FeatureKind::City) => "knight".to_owned(),
        Some(FeatureKind::Road) => "traveller".to_owned(),
        Some(FeatureKind::Cloister) => "monk".to_owned(),
        Some(FeatureKind::Field) => "farmer".to_owned(),
        Some(FeatureKind::River) | None => name.to_lowercase(),
    };
    format!("{}'s {calling}", player_name(players, player))
}

/// "Red, city: (5 tiles + 2 pennants) × 2 = 14", and the rules that changed a rate.
pub fn narrate_event(set: &TileSet, game: &Playthrough, event: &ScoreEvent) -> String {
    let names: Vec<String> = event.players.iter().map(|&p| player_name(&game.players, p)).collect();
    let mut rules: Vec<&str> = Vec::new();
    for product in &event.sum {
        let sets_a_rate = product.counts.iter().any(|(_, unit)| !matches!(unit, Unit::Symbol(_)));
        let rule = product.rule.filter(|&rule| sets_a_rate && event.source != Source::Rule(rule));
        rules.extend(rule.map(|rule| set[rule].title.as_str()));
    }
    rules.dedup();
    format!(
        "{}, {}: {}{}{}",
        names.join(" and "),
        source_name(set, event.source),
        format_sum_in_english(set, event),
        if names.len() > 1 { " each" } else { "" },
        if rules.is_empty() { String::new() } else { format!(" ({})", rules.join(", ")) },
    )
}

/// A sentence for each thing that a figure did in a turn, other than score.
pub fn narrate_turn(set: &TileSet, game: &Playthrough, turn: usize) -> Vec<String> {
    let Some(turn) = game.turns.get(turn) else { return Vec::new() };
    let kind_under = |standing: Standing| {
        let Site::Feature(index) = standing.site else { return None };
        let mut laid = game.start.iter().chain(game.turns.iter().map(|turn| &turn.placement));
        Some(set[laid.find(|p| p.at == standing.at)?.tile].features.get(index)?.kind)
    };
    let who = |standing| describe_figure(set, &game.players, standing, kind_under(standing));
    let site = |standing: Standing| match (standing.site, kind_under(standing)) {
        (Site::Corner(corner), _) => format!("the {} corner of {}", corner.name(), standing.at),
        (Site::Between(sides), _) => format!("join {sides} at {}", standing.at),
        (_, Some(kind)) => format!("the {} at {}", kind.word(), standing.at),
        (_, None) => standing.at.to_string(),
    };
    let actions = turn.actions.iter().map(|action| match action {
        Action::Placed(figure) => format!("{} goes on {}.", who(*figure), site(*figure)),
        Action::Removed { figure, by } => {
            format!("{} at {} goes home ({}).", who(*figure), figure.at, set[*by].title)
        }
        Action::Moved { to, path, .. } if path.is_empty() => {
            format!("{} moves to {}.", who(*to), site(*to))
        }
        Action::Moved { to, path, .. } => {
            let squares: Vec<String> = path.iter().map(Pos::to_string).collect();
            format!("{} moves over {}.", who(*to), squares.join(", "))
        }
        Action::TookToken { token, player } => {
            let token = set[*token].name.to_lowercase();
            format!("{} takes the {token}.", player_name(&game.players, *player))
        }
    });
    let spared = turn.spared.iter().map(|&(figure, rule)| {
        format!("{} at {} is safe ({}).", who(figure), figure.at, set[rule].title)
    });
    actions.chain(spared).collect()
}

/// "Red lays gate at [0, 1], turned 90°."
pub fn narrate_laying(set: &TileSet, game: &Playthrough, turn: &super::TurnRecord) -> String {
    let (who, laid) = (player_name(&game.players, turn.player), turn.placement);
    let sentence = format!("{who} lays {} at {}", set.tile_name(laid.tile), laid.at);
    match laid.rotation.degrees() {
        0 => format!("{sentence}."),
        degrees => format!("{sentence}, turned {degrees}°."),
    }
}
