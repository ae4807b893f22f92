//! A report as one web page that needs no other file.

use base64::Engine;

use super::Report;
use super::comparisons::{Cell, Comparison, Row};
use crate::base::markup::escape;

const STYLE: &str = include_str!("report.css");
const CHART_WIDTH: f64 = 240.0;
const BAR_HEIGHT: f64 = 11.0;

/// `game` is a PNG picture of a finished game.
pub fn page(report: &Report, game: &[u8]) -> String {
    let bullets = |sentences: &[String]| -> String {
        sentences.iter().map(|sentence| format!("<li>{}</li>\n", escape(sentence))).collect()
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>Playtest: {name}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <h1>Playtest: {name}</h1>\n<p>{method}</p>\n\
         <h2>What stands out</h2>\n<ul>\n{findings}</ul>\n{tables}\
         <h2>What this cannot tell</h2>\n<ul>\n{caveats}</ul>\n\
         <h2>The first game</h2>\n\
         <img alt=\"The board at the end of the first game\" src=\"data:image/png;base64,{game}\">\n\
         </body>\n</html>\n",
        name = escape(&report.name),
        method = escape(&report.method()),
        findings = bullets(&report.findings),
        tables = report.tables().iter().map(table).collect::<String>(),
        caveats = bullets(&report.caveats),
        game = base64::engine::general_purpose::STANDARD.encode(game),
    )
}

fn table(table: &Comparison) -> String {
    let head = |(index, name): (usize, &String)| {
        let has_key = index < table.charted && !name.is_empty();
        let key =
            if has_key { format!("<span class=\"key run{index}\"></span>") } else { "".into() };
        format!("<th scope=\"col\">{key}{name}</th>")
    };
    let heads: String = table.columns.iter().enumerate().map(head).collect();
    let scale = Scale::of(table);
    let row = |row: &Row| {
        let cells = row.cells.iter().map(|cell| match cell.map(Cell::words) {
            Some((mean, interval)) => format!("<td>{mean} <small>{interval}</small></td>"),
            None => "<td>–</td>".to_owned(),
        });
        let (label, cells) = (escape(&row.label), cells.collect::<String>());
        let chart = scale.chart(&row.cells[..table.charted]);
        format!("<tr><th scope=\"row\">{label}</th>{cells}<td class=\"chart\">{chart}</td></tr>\n")
    };
    let rows: String = table.rows.iter().map(row).collect();
    format!(
        "<h2>{}</h2>\n<div class=\"scroll\"><table>\n<tr><td></td>{heads}<td></td></tr>\n{rows}\
         </table></div>\n",
        table.title
    )
}

/// The range that a table's bars share. It always holds 0.
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn of(table: &Comparison) -> Self {
        let cells = table.rows.iter().flat_map(|row| row.cells[..table.charted].iter().flatten());
        cells.map(|cell| cell.estimate()).fold(Self { low: 0.0, high: 1e-9 }, |scale, value| Self {
            low: scale.low.min(value.low),
            high: scale.high.max(value.high),
        })
    }

    fn x(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low) * CHART_WIDTH
    }

    /// A bar for each cell, with a whisker for its interval.
    fn chart(&self, cells: &[Option<Cell>]) -> String {
        if cells.is_empty() {
            return String::new();
        }
        let bars = cells.iter().enumerate().filter_map(|(index, cell)| {
            let value = cell.map(Cell::estimate)?;
            let (top, zero, end) = (index as f64 * BAR_HEIGHT, self.x(0.0), self.x(value.mean));
            Some(format!(
                "<rect class=\"run{index}\" x=\"{:.1}\" y=\"{top}\" width=\"{:.1}\" height=\"{}\"/>\
                 <path d=\"M{:.1} {}H{:.1}\"/>",
                zero.min(end),
                (end - zero).abs(),
                BAR_HEIGHT - 1.0,
                self.x(value.low),
                top + (BAR_HEIGHT - 1.0) / 2.0,
                self.x(value.high),
            ))
        });
        let (bars, height) = (bars.collect::<String>(), cells.len() as f64 * BAR_HEIGHT);
        format!(
            "<svg aria-hidden=\"true\" width=\"{CHART_WIDTH}\" height=\"{height}\">{bars}</svg>"
        )
    }
}
