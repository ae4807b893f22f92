//! An example's steps and the scoring table's cells, as Markdown in the set's language.

use super::markdown::{contain, escape};
use crate::art;
use crate::game::{self, Action, Playthrough, ScoreEvent, Site, Source, Standing, Unit};
use crate::kit::print::labels::{Labels, fill};
use crate::model::{FeatureKind, FigureId, TileSet};
use crate::rules::Pay;

/// A label as Markdown that stays on its line, and in its cell of a table.
pub fn inline(label: &str) -> String {
    contain(label).replace('\n', " ").replace('|', "\\|")
}

/// "2 per tile", one to a line, or a dash.
pub fn pay(set: &TileSet, pays: &[Pay]) -> String {
    let labels = Labels::of(set);
    let one = |pay: &Pay| match *pay {
        Pay::Flat(points) => format!("**{points}**"),
        Pay::ForKinds { kinds, points } => {
            let values = [("n", &*kinds.to_string()), ("points", &format!("**{points}**"))];
            fill(&inline(labels.form("pay_kinds", kinds)), &values)
        }
        Pay::Each(points, unit) => {
            let (word, symbol) = unit_words(set, unit);
            let values = [("n", &*format!("**{points}**")), ("symbol", &symbol)];
            fill(&inline(labels.get(&format!("pay_{word}"))), &values)
        }
    };
    if pays.is_empty() {
        "–".to_owned()
    } else {
        pays.iter().map(one).collect::<Vec<_>>().join("<br>")
    }
}

/// The end of a unit's label keys, and its picture if it is a symbol.
fn unit_words(set: &TileSet, unit: Unit) -> (&'static str, String) {
    match unit {
        Unit::Tile => ("tile", String::new()),
        Unit::Pennant => ("pennant", String::new()),
        Unit::City => ("city", String::new()),
        Unit::NewKind => ("new_kind", String::new()),
        Unit::Symbol(symbol) => ("symbol", format!(":{}:", set[symbol].id)),
    }
}

pub struct Narrator<'a> {
    pub set: &'a TileSet,
    pub game: &'a Playthrough,
}

impl Narrator<'_> {
    /// What was done in a turn, not counting what it scored.
    pub fn turn(&self, index: usize) -> String {
        let turn = &self.game.turns[index];
        let player = self.player(turn.player);
        let sentences: Vec<String> = turn.actions.iter().map(|a| self.action(&player, a)).collect();
        if sentences.is_empty() {
            self.say("step_lays", &[("player", &player)])
        } else {
            sentences.join(" ")
        }
    }

    /// "City, for Red:".
    pub fn cause(&self, event: &ScoreEvent) -> String {
        let labels = Labels::of(self.set);
        let what = match event.source {
            Source::Rule(rule) => escape(labels.rule(rule)),
            Source::Feature { kind, complete } => {
                let open = !complete && !matches!(kind, FeatureKind::Field | FeatureKind::River);
                inline(labels.get(&format!(
                    "{}{}",
                    if open { "unfinished_" } else { "" },
                    kind.word()
                )))
            }
        };
        let players: Vec<String> =
            event.players.iter().map(|&player| self.player(player)).collect();
        let label =
            labels.get(if players.is_empty() { "step_scores_nobody" } else { "step_scores" });
        fill(&inline(label), &[("what", &what), ("players", &players.join(" & "))])
    }

    /// "(5 tiles + 2 pennants) × 2 = **14**", with spaces that break only after a sign.
    pub fn sum(&self, event: &ScoreEvent) -> String {
        let count = |n: u32, unit: Unit| match unit_words(self.set, unit) {
            ("symbol", picture) => format!("{n} {picture}"),
            (word, _) => Labels::of(self.set).count(&format!("count_{word}"), n),
        };
        let sum = game::format_sum(self.set, event, &count);
        let is_long = sum.chars().count() > 40;
        let sum = match sum.rsplit_once(" = ") {
            Some((terms, total)) => format!("{} = **{}**", escape(terms), escape(total)),
            None => format!("**{}**", escape(&sum)),
        };
        let unbroken = sum.replace(' ', "\u{a0}");
        if is_long { unbroken.replace("+\u{a0}", "+ ") } else { unbroken }
    }

    /// Each player's meeple, name and points.
    pub fn totals(&self) -> String {
        let total = |(player, points): (usize, &i32)| {
            format!(
                "{} {}\u{a0}**{points}**",
                self.figure(FigureId(0), Some(player)),
                self.player(player)
            )
        };
        self.game.totals.iter().enumerate().map(total).collect::<Vec<_>>().join(" \u{a0} ")
    }

    fn action(&self, player: &str, action: &Action) -> String {
        let labels = Labels::of(self.set);
        let goes = |key, to: &Standing| {
            let place = inline(labels.get(&format!("on_{}", self.site(to))));
            let figure = self.named(to.figure, to.player);
            self.say(key, &[("player", player), ("figure", &figure), ("where", &place)])
        };
        match action {
            Action::Moved { from: Some(_), to, .. } => goes("step_moves", to),
            Action::Placed(to) | Action::Moved { to, .. } => goes("step_places", to),
            Action::Removed { figure, by } => {
                let figure = self.named(figure.figure, figure.player);
                self.say(
                    "step_removes",
                    &[("rule", &escape(labels.rule(*by))), ("figure", &figure)],
                )
            }
            Action::TookToken { token, player } => {
                let values =
                    [("player", &*self.player(*player)), ("figure", &self.named(*token, None))];
                self.say("step_takes", &values)
            }
        }
    }

    fn site(&self, standing: &Standing) -> &'static str {
        match standing.site {
            Site::Corner(_) => "corner",
            Site::Tile => "tile",
            Site::Between(_) => "lake",
            Site::Feature(index) => {
                let mut laid =
                    self.game.start.iter().chain(self.game.turns.iter().map(|t| &t.placement));
                let tile =
                    laid.find(|placement| placement.at == standing.at).map(|p| &self.set[p.tile]);
                tile.and_then(|tile| tile.features.get(index)).map_or("tile", |f| f.kind.word())
            }
        }
    }

    /// A picture alone is too small to tell one figure from another.
    fn named(&self, figure: FigureId, player: Option<usize>) -> String {
        let icon = self.figure(figure, player);
        match figure {
            FigureId(0) => self.say("step_meeple", &[("figure", &icon)]),
            _ => format!("{icon}\u{a0}({})", escape(Labels::of(self.set).figure(figure))),
        }
    }

    fn figure(&self, figure: FigureId, player: Option<usize>) -> String {
        let colour =
            player.map(|player| art::player_colour(&self.game.players[player], player).hex());
        format!(":{}{}:", self.set[figure].id, colour.unwrap_or_else(|| "#808080".to_owned()))
    }

    fn player(&self, player: usize) -> String {
        let name = &self.game.players[player];
        let mut letters = name.chars();
        let capitalised: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        escape(Labels::of(self.set).player(name).unwrap_or(&capitalised))
    }

    fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        fill(&inline(Labels::of(self.set).get(key)), values)
    }
}
