//! Writes a played game as an `[[example]]` to paste into a set.

use crate::game::Playthrough;
use crate::model::Answer;
use crate::model::{Options, Placement, RuleId, TileSet, Turn};
use crate::syntax::spelling::{JOIN, REJOINS, STEPS};

pub fn example(
    set: &TileSet,
    rule: RuleId,
    played: &Playthrough,
    final_scoring: bool,
    options: Options,
) -> String {
    let players: Vec<String> = played.players.iter().map(|name| string(name)).collect();
    let mut lines = vec![
        "[[example]]".to_owned(),
        format!("id = {}", string(&unused_id(set, &set[rule].id))),
        format!("title = {}", string(&set[rule].title)),
        format!("players = [{}]", players.join(", ")),
    ];
    if options != set.options {
        let edition = |first: bool| string(if first { "first-edition" } else { "current" });
        let farms = edition(options.first_edition_farms);
        let small_city = edition(options.first_edition_small_city);
        lines.push(format!("options = {{ farms = {farms}, small_city = {small_city} }}"));
    }
    lines.push("start = [".to_owned());
    lines.extend(played.start.iter().map(|&laid| format!("  {{ {} }},", placement(set, laid))));
    lines.push("]\nturns = [".to_owned());
    for record in &played.turns {
        let player = &players[record.player];
        lines.push(format!("  {{ player = {player}, {} }},", turn(set, &record.decisions)));
    }
    lines.push("]".to_owned());
    lines.extend(final_scoring.then(|| "final_scoring = true".to_owned()));
    let totals = played.players.iter().zip(&played.totals);
    let totals: Vec<String> = totals.map(|(player, total)| format!("{player} = {total}")).collect();
    lines.push(format!("expect = {{ {} }}", totals.join(", ")));
    lines.join("\n")
}

fn unused_id(set: &TileSet, wanted: &str) -> String {
    let is_free =
        |id: &String| set.examples.iter().all(|e| e.id.to_lowercase() != id.to_lowercase());
    let mut ids = (1..).map(|n| if n == 1 { wanted.to_owned() } else { format!("{wanted}-{n}") });
    ids.find(is_free).unwrap_or_default()
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn placement(set: &TileSet, laid: Placement) -> String {
    let keys = format!("tile = {}, at = {}", string(&set.tile_name(laid.tile)), laid.at);
    match laid.rotation.degrees() {
        0 => keys,
        degrees => format!("{keys}, rot = {degrees}"),
    }
}

fn turn(set: &TileSet, turn: &Turn) -> String {
    let mut keys = vec![placement(set, turn.placement)];
    let (mut rejoins, mut path) = (Vec::new(), Vec::new());
    for &answer in &turn.answers {
        match answer {
            Answer::Home { at, .. } => keys.push(format!("remove = {{ at = {at} }}")),
            Answer::Put { figure, on, .. } => {
                let to = on.map(|on| on.written(set)).unwrap_or_default();
                let figure = string(&set[figure].id);
                keys.push(format!("move = {{ figure = {figure}, to = \"{to}\" }}"));
            }
            Answer::Figure(figure, on) => {
                keys.extend(
                    (figure.0 > 0).then(|| format!("figure = {}", string(&set[figure].id))),
                );
                keys.push(format!("on = \"{}\"", on.written(set)));
            }
            Answer::Join(at, sides) if at == turn.placement.at => {
                keys.push(format!("{JOIN} = \"{sides}\""))
            }
            Answer::Join(at, sides) => {
                rejoins.push(format!("{{ at = {at}, sides = \"{sides}\" }}"));
            }
            Answer::Step(side) => path.push(side.letter()),
            Answer::Pick(at, on) => {
                keys.push(format!("bonus_field = {{ at = {at}, on = \"{}\" }}", on.written(set)));
            }
        }
    }
    if !rejoins.is_empty() {
        keys.push(format!("{REJOINS} = [{}]", rejoins.join(", ")));
    }
    if !path.is_empty() {
        keys.push(format!("{STEPS} = \"{}\"", path.join(" ")));
    }
    keys.join(", ")
}
