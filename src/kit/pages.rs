//! `index.html`: a page that shows everything a build made.

use serde_json::{Value, json};

use crate::base::embedded;
use crate::base::error::{Error, Result};
use crate::base::markup::url_path;
use crate::game::Playthrough;
use crate::kit::print::{self, Pdf};
use crate::model::{Example, TileId, TileSet};
use crate::narrate::Narrator;

pub const FILE_NAME: &str = "index.html";

/// The page for one set. `format` is the extension of the pictures that it shows.
pub fn of_set(
    set: &TileSet,
    games: &[Playthrough],
    format: &str,
    printed: &print::Summary,
) -> Result<String> {
    let info = set.info();
    let file = |made: &print::Made| json!({ "name": made.part.file_name(), "is": purpose(made.part), "holds": made.describe() });
    let cut_sheets = printed.files.iter().flat_map(|made| &made.cut_sheets);
    let tile = |&id: &TileId| json!({ "name": set.tile_name(id), "count": set[id].count, "picture": tile_link(set, id, format) });
    let example = |(example, played): (&Example, &Playthrough)| {
        let sums = played.events().map(|event| Narrator::plain(set, played).payment(event));
        let reasons =
            example.refused.iter().map(|tried| format!("✗ {}", plain(set, &tried.reason)));
        let sums: Vec<String> = sums.chain(reasons).collect();
        json!({ "title": example.title, "text": plain(set, &example.text), "picture": example_link(example, format), "sums": sums })
    };
    let small_print = [plain(set, &info.credits), info.notice.clone()]
        .into_iter()
        .filter(|line| !line.is_empty());
    page(&json!({
        "language": info.language,
        "name": info.versioned_name(),
        "authors": info.authors.join(", "),
        "summary": plain(set, &info.summary),
        "files": printed.files.iter().map(file).collect::<Value>(),
        "cut_sheets": cut_sheets.map(|stem| stem.trim_start_matches("cut/")).collect::<Value>(),
        "tiles": set.own_tiles.iter().map(tile).collect::<Value>(),
        "examples": set.examples.iter().zip(games).map(example).collect::<Value>(),
        "small_print": small_print.collect::<Value>(),
    }))
}

fn purpose(part: Pdf) -> &'static str {
    match part {
        Pdf::Tiles => "Sheets to glue and cut",
        Pdf::Figures => "Pieces to cut and fold",
        Pdf::Cards => "Rule cards for the table",
        Pdf::Rules => "The rule book",
        Pdf::Box => "A tuck box for the tiles",
        Pdf::Making => "Read first: paper, glue and cutting",
        Pdf::Calibration => "A test sheet for your printer",
        Pdf::Swatches => "Colours to match bought tiles",
    }
}

fn tile_link(set: &TileSet, tile: TileId, format: &str) -> String {
    url_path(&format!("{format}/{}.{format}", set.tile_file_stem(tile)))
}

fn example_link(example: &Example, format: &str) -> String {
    url_path(&format!("examples/{}.{format}", example.id))
}

/// The template's name ends in `.html`, which makes it escape every value but the links above.
pub(super) fn page(values: &Value) -> Result<String> {
    let template = embedded::template("gallery/page.html").unwrap_or_default();
    let page = minijinja::Environment::new().render_named_str(
        FILE_NAME,
        template,
        minijinja::value::Serde(values),
    );
    page.map_err(|why| Error::Internal(format!("cannot make {FILE_NAME}: {why}")))
}

/// Markdown as plain text, with names in place of its inline pictures.
pub(super) fn plain(set: &TileSet, markdown: &str) -> String {
    print::plain_text(set, markdown, ' ', str::to_owned)
}
