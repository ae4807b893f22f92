//! A report as tables, and those as plain text.

use super::Strategy;
use super::report::{Report, Run};
use super::stats::Estimate;
use crate::base::wording::{counted, list};

/// The text and HTML reports name no more tiles than this; JSON has them all.
const MOST_TILES: usize = 12;
const LINE_WIDTH: usize = 96;

pub struct Comparison {
    pub title: &'static str,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    /// How many columns, from the first, are in one unit and worth a chart.
    pub charted: usize,
}

pub struct Row {
    pub label: String,
    pub cells: Vec<Option<Cell>>,
}

#[derive(Clone, Copy)]
pub enum Cell {
    Number(Estimate),
    Share(Estimate),
}

/// A share, with a decimal only where it is small.
pub fn percent(share: f64) -> String {
    let decimals = usize::from(share > 0.0 && share < 0.095);
    format!("{:.decimals$}%", share * 100.0)
}

impl Cell {
    pub fn estimate(self) -> Estimate {
        let (Self::Number(estimate) | Self::Share(estimate)) = self;
        estimate
    }

    /// The estimate, and its interval. Games that all agree, as one game does, give no interval.
    pub fn words(self) -> (String, String) {
        let Estimate { mean, low, high } = self.estimate();
        let (estimate, interval) = match self {
            Self::Share(_) => (percent(mean), format!("({} to {})", percent(low), percent(high))),
            Self::Number(_) => {
                let decimals = if mean.abs() < 1.0 { 2 } else { 1 };
                (format!("{mean:.decimals$}"), format!("± {:.decimals$}", high - mean))
            }
        };
        (estimate, if low < high { interval } else { String::new() })
    }
}

impl Report {
    /// What was played.
    pub fn method(&self) -> String {
        let settings = self.settings;
        let policy = if settings.policy == Strategy::Greedy { "greedy" } else { "random" };
        let mix = |run: &Run| list(run.sets.iter().cloned(), "and");
        let baseline = self.without.as_ref().map(|run| format!(" “Without” is {}.", mix(run)));
        format!(
            "{} of {} by {} {policy} players, seed {}.{} Intervals are 95%.{}",
            counted(settings.games, "game"),
            mix(&self.with),
            settings.players,
            settings.seed,
            baseline.unwrap_or_default(),
            self.unplayed.as_ref().map_or(String::new(), |warning| format!(" {warning}")),
        )
    }

    /// Those that have rows.
    pub fn tables(&self) -> Vec<Comparison> {
        let mut tables = vec![
            Comparison { charted: 0, ..self.compared("The game", overview) },
            self.compared("Points a game, all players together", sources),
            rule_table(&self.with),
            self.compared("Features finished", finished),
            self.tile_table(),
        ];
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// A table with a column for each run. `rows` gives a run's keys, labels and cells.
    fn compared(&self, title: &'static str, rows: fn(&Run) -> Vec<Keyed>) -> Comparison {
        let old = self.without.as_ref().map(rows);
        let row = |(key, label, cell): Keyed| {
            let find = |old: &Vec<Keyed>| old.iter().find(|row| row.0 == key).map(|row| row.2);
            Row { label, cells: [Some(cell)].into_iter().chain(old.as_ref().map(find)).collect() }
        };
        let columns =
            if old.is_some() { vec!["With".into(), "Without".into()] } else { vec![String::new()] };
        let rows = rows(&self.with).into_iter().map(row).collect();
        Comparison { title, charted: columns.len(), columns, rows }
    }

    fn tile_table(&self) -> Comparison {
        let mut table = self.compared("Tiles that most often fit nowhere", tiles);
        let share = |row: &Row| row.cells[0].map_or(0.0, |cell| cell.estimate().mean);
        table.rows.retain(|row| share(row) > 0.0);
        table.rows.sort_by(|a, b| share(b).total_cmp(&share(a)));
        table.rows.truncate(MOST_TILES);
        table
    }

    /// For a terminal, with bold headings.
    pub fn text(&self) -> String {
        let mut parts = vec![format!("{}\n{}", bold(&self.name), wrap(&self.method(), ""))];
        parts.extend(self.tables().iter().map(Comparison::text));
        parts.push(bullets("What stands out", &self.findings));
        parts.push(bullets("What this cannot tell", &self.caveats));
        parts.join("\n\n")
    }
}

type Keyed = (String, String, Cell);

fn keyed(label: &str, cell: Cell) -> Keyed {
    (label.to_owned(), label.to_owned(), cell)
}

fn overview(run: &Run) -> Vec<Keyed> {
    vec![
        keyed("points a player", Cell::Number(run.points_per_player)),
        keyed("turns", Cell::Number(run.turns)),
        keyed("tiles set aside", Cell::Number(run.tiles_set_aside)),
        keyed("first player wins", Cell::Share(run.first_player_wins)),
        keyed("first player's lead", Cell::Number(run.first_player_lead)),
    ]
}

fn sources(run: &Run) -> Vec<Keyed> {
    let rows = run.sources.iter().map(|source| {
        let key = source.rule.as_ref().map_or(source.source.clone(), |rule| format!("rule {rule}"));
        (key, source.source.clone(), Cell::Number(source.points))
    });
    rows.collect()
}

fn finished(run: &Run) -> Vec<Keyed> {
    run.finished.iter().map(|row| keyed(&row.feature, Cell::Share(row.share))).collect()
}

fn tiles(run: &Run) -> Vec<Keyed> {
    run.tiles.iter().map(|row| keyed(&row.tile, Cell::Share(row.set_aside))).collect()
}

fn rule_table(run: &Run) -> Comparison {
    let mut rows = Vec::new();
    for rule in &run.rules {
        let cells = vec![
            Some(Cell::Share(rule.share_of_games)),
            Some(Cell::Number(rule.fires_per_game)),
            rule.points_per_firing.map(Cell::Number),
        ];
        rows.push(Row { label: rule.title.clone(), cells });
        rows.extend(rule.tiers.iter().map(|tier| Row {
            label: format!("… {} for {}", tier.points, counted(tier.kinds as usize, "kind")),
            cells: vec![Some(Cell::Share(tier.share_of_games)), None, None],
        }));
    }
    let columns = ["Share of games", "Times a game", "Points a time"].map(String::from).into();
    Comparison { title: "How often each rule fires", columns, rows, charted: 1 }
}

impl Comparison {
    pub fn text(&self) -> String {
        const LABEL: usize = 36;
        let labels = self.rows.iter().map(|row| row.label.chars().count() + 2);
        let width = labels.max().unwrap_or(0).max(LABEL);
        let heads: String = self.columns.iter().map(|name| format!("  {name:<21}")).collect();
        let mut lines = vec![bold(format!("{:width$}{heads}", self.title).trim_end())];
        for row in &self.rows {
            let cells = row.cells.iter().map(|cell| {
                let (mean, interval) = cell.map_or(("-".into(), String::new()), Cell::words);
                format!(" {mean:>6} {interval:<15}")
            });
            let line = format!("  {:1$}{2}", row.label, width - 2, cells.collect::<String>());
            lines.push(line.trim_end().to_owned());
        }
        lines.join("\n")
    }
}

pub fn bullets(title: &str, sentences: &[String]) -> String {
    let lines = sentences.iter().map(|sentence| format!("- {}", wrap(sentence, "  ")));
    format!("{}\n{}", bold(title), lines.collect::<Vec<_>>().join("\n"))
}

pub fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

pub fn wrap(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join(&format!("\n{indent}"))
}
