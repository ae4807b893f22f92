//! A build as the JSON that the page shows. `templates/serve/types.js` names the same shapes.

use serde_json::{Value, json};

use super::preview::{Preview, Shown};
use crate::art::{Painter, Region, player_colour};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::counted;
use crate::game::ScoreEvent;
use crate::kit::print;
use crate::model::{Feature, Half, Side, Tile, TileId, TileSet};
use crate::narrate::Narrator;

/// How many characters of a very long line are kept before, in and after a fault.
const CONTEXT: usize = 160;

pub fn preview(preview: &Preview) -> Value {
    let set = preview.set();
    let pdfs = preview.compiled.press(&preview.compiled.painter()).parts().into_iter();
    json!({
        "id": set.info().id,
        "name": set.info().name,
        "summary": plain(set, &set.info().summary),
        "number": preview.number,
        "tiles": preview.tiles.iter().map(|shown| tile(set, shown)).collect::<Value>(),
        "examples": (0..set.examples.len()).map(|i| example(preview, i)).collect::<Value>(),
        "pdfs": pdfs.map(|part| format!("/print/{}", part.file_name())).collect::<Value>(),
    })
}

fn tile(set: &TileSet, shown: &Shown) -> Value {
    let tile = &set[shown.id];
    json!({
        "id": set.tile_name(shown.id),
        "count": tile.count,
        "edges": tile.edge_letters(),
        "picture": format!("/tiles/{}.svg", shown.key),
        "outlines": format!("/tiles/{}.json", shown.key),
        "features": features(set, tile),
    })
}

pub fn features(set: &TileSet, tile: &Tile) -> Value {
    let feature = |feature: &Feature| {
        let pennants = (feature.pennants > 0).then(|| counted(feature.pennants.into(), "pennant"));
        let symbols = feature.symbols.iter().map(|&symbol| set[symbol].name.clone());
        let sides = feature.sides.iter().map(Side::letter);
        json!({
            "kind": set.word(feature.kind),
            "sides": sides.chain(feature.halves.iter().map(Half::name)).collect::<Value>(),
            "cities": feature.cities,
            "marks": pennants.into_iter().chain(symbols).collect::<Value>(),
        })
    };
    tile.features.iter().map(feature).collect()
}

/// Even-odd SVG path data for each feature, in tile units.
pub fn outlines(painter: &Painter, tile: TileId) -> Value {
    let ring = |ring: &Vec<kurbo::Point>| {
        let points: Vec<String> = ring.iter().map(|p| format!("{:.1} {:.1}", p.x, p.y)).collect();
        format!("M{}Z", points.join(" "))
    };
    let path = |region: &Region| region.outline.iter().map(ring).collect::<String>();
    painter.regions(tile).iter().map(path).collect()
}

fn example(preview: &Preview, index: usize) -> Value {
    let set = preview.set();
    let (example, game) = (&set.examples[index], &preview.compiled.games()[index]);
    let step = |step: usize, title: String, actions: &[String], events: &[ScoreEvent], scores| {
        let payments = events.iter().map(|event| Narrator::plain(set, game).payment(event));
        json!({
            "picture": format!("/examples/{index}/{step}.svg?build={}", preview.number),
            "title": title,
            "actions": actions,
            "payments": payments.collect::<Value>(),
            "scores": Vec::<i32>::clone(scores),
        })
    };
    let no_points = vec![0; game.players.len()];
    let opening = format!("The table starts with {}.", counted(game.start.len(), "tile"));
    let mut steps = vec![step(0, "Start".into(), &[opening], &[], &no_points)];
    for (index, turn) in game.turns.iter().enumerate() {
        let mut actions = Narrator::plain(set, game).actions(index);
        actions.insert(0, Narrator::plain(set, game).laying(index));
        let title = format!("Turn {} of {}", index + 1, game.turns.len());
        steps.push(step(index + 1, title, &actions, &turn.events, &turn.scores));
    }
    if example.final_scoring {
        let (title, ending) = ("Final scoring".into(), ["The game ends.".to_owned()]);
        steps.push(step(steps.len(), title, &ending, &game.final_events, &game.totals));
    }
    let player = |index: usize| {
        let colour = player_colour(&game.players, index).hex();
        json!({ "name": Narrator::plain(set, game).player(index), "colour": colour })
    };
    json!({
        "id": example.id,
        "title": example.title,
        "text": plain(set, &example.text),
        "players": (0..game.players.len()).map(player).collect::<Value>(),
        "steps": steps,
    })
}

/// Markdown as bare words, without the `:well:` that stands for a picture.
fn plain(set: &TileSet, markdown: &str) -> String {
    print::plain_text(set, markdown, '\n', |name| format!("[{name}]"))
}

/// The fields of `check --json`, and the source line in three parts round the fault.
pub fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let (line, column) = diagnostic.span.line_and_column();
    let (text, range) = (&diagnostic.span.file.text, &diagnostic.span.range);
    let source: Vec<char> = text.lines().nth(line - 1).unwrap_or_default().chars().collect();
    let marked = text.get(range.clone()).map_or(0, |marked| marked.chars().take(CONTEXT).count());
    let (start, end) = (column - 1, column - 1 + marked);
    let part = |from: usize, to: usize| source.iter().take(to).skip(from).collect::<String>();
    let mut entry = diagnostic.as_json();
    entry["source"] = json!([
        part(start.saturating_sub(CONTEXT), start),
        part(start, end),
        part(end, end + CONTEXT)
    ]);
    entry
}
