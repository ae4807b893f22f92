//! Tells what happened in a game. What is told is decided here, and how it sounds by a [`Voice`].

use crate::base::placeholders::fill;
use crate::game::{
    Action, Playthrough, Product, Refusal, ScoreEvent, Site, Source, Standing, TurnRecord, Unit,
};
use crate::model::{Factor, FeatureKind, FigureId, Pos, RuleId, Thing, TileSet};

/// The words and markup of one medium.
pub trait Voice {
    fn set(&self) -> &TileSet;

    /// The phrase with this key, not yet filled in. An empty one is left unsaid.
    fn phrase(&self, key: &str) -> String;

    fn player(&self, name: &str) -> String;

    fn rule(&self, rule: RuleId) -> String;

    /// A terrain or place that a set declares.
    fn declared(&self, kind: FeatureKind) -> String;

    /// A figure, which may be a player's and may stand on a kind of feature.
    fn figure(
        &self,
        figure: FigureId,
        owner: Option<(&[String], usize)>,
        on: Option<FeatureKind>,
    ) -> String;

    /// Tokens that are counted, as in "2 × wine token".
    fn tokens(&self, token: FigureId) -> String {
        self.figure(token, None, None)
    }

    /// The form of a phrase that goes with `n`, not yet filled in.
    fn form(&self, key: &str, n: u32) -> String;

    /// A symbol, figure or kind of feature by its name, as a rule's sentence calls `n` of them.
    fn noun(&self, thing: &Thing, n: u32) -> String;

    /// A user's own words, as they are.
    fn literal(&self, text: &str) -> String;

    fn is_english(&self) -> bool;

    /// "5 tiles".
    fn count(&self, count: u32, unit: Unit) -> String;

    fn say(&self, key: &str, values: &[(&str, &str)]) -> String {
        fill(&self.phrase(key), values)
    }

    /// "city", "unfinished road", or a rule's title.
    fn source(&self, source: Source) -> String {
        match source {
            Source::Rule(rule) => self.rule(rule),
            Source::Feature { kind, complete } => {
                let is_open = !complete && kind != FeatureKind::FIELD;
                self.about_kind(if is_open { "unfinished_" } else { "" }, kind, &[])
            }
        }
    }

    /// "Road with an inn", where a rule's title can stand for the feature whose rate it changed.
    fn source_by_rule(&self, _: Source, _: RuleId) -> Option<String> {
        None
    }

    /// The phrase for a kind of feature, such as `on_city`. Declared kinds share one: `on_feature`.
    fn about_kind(&self, prefix: &str, kind: FeatureKind, values: &[(&str, &str)]) -> String {
        if self.set()[kind].declared.is_none() {
            return self.say(&format!("{prefix}{}", self.set().word(kind)), values);
        }
        let name = self.declared(kind);
        match prefix {
            "" => name,
            _ => self.say(&format!("{prefix}feature"), &[values, &[("feature", &*name)]].concat()),
        }
    }

    /// `(5 tiles + 2 pennants) × 2 = 14`.
    fn sum(&self, event: &ScoreEvent) -> String {
        let product = |product: &Product| {
            let counts: Vec<String> =
                product.counts.iter().map(|&(n, unit)| self.count(n, unit)).collect();
            match (&counts[..], product.rule) {
                ([], Some(rule)) => format!("{} ({})", product.rate, self.set()[rule].title),
                ([], None) => product.rate.to_string(),
                ([only], _) => format!("{only} × {}", product.rate),
                _ => format!("({}) × {}", counts.join(" + "), product.rate),
            }
        };
        if let Some(sum) = &event.unplayed {
            let sum = if sum.is_empty() { String::new() } else { format!("{sum} = ") };
            return format!("({}) {sum}{}", self.phrase("not_played"), event.points);
        }
        if event.sum.iter().all(|product| product.counts.is_empty())
            && event.sum.len() <= 1
            && event.factors.is_empty()
        {
            return event.points.to_string();
        }
        let products: Vec<String> = event.sum.iter().map(product).collect();
        let mut terms = if products.is_empty() { "0".into() } else { products.join(" + ") };
        if products.len() > 1 && !event.factors.is_empty() {
            terms = format!("({terms})");
        }
        for &(rule, factor) in &event.factors {
            terms += &format!(" {} ({})", factor_sign(factor), self.set()[rule].title);
        }
        format!("{terms} = {}", event.points)
    }
}

/// The end of a unit's label keys, such as `count_tile` and `pay_tile`.
pub fn unit_key(unit: Unit) -> &'static str {
    match unit {
        Unit::Tile => "tile",
        Unit::Pennant => "pennant",
        Unit::City => "city",
        Unit::NewKind => "new_kind",
        Unit::Symbol(_) | Unit::Figure(_) | Unit::Feature(_) => "symbol",
        Unit::Plain => "plain",
    }
}

/// The thing that a unit counts, if it goes by its own name.
pub fn named_unit(unit: Unit) -> Option<Thing> {
    match unit {
        Unit::Symbol(symbol) => Some(Thing::Symbol(symbol)),
        Unit::Figure(figure) => Some(Thing::Figure(figure)),
        Unit::Feature(kind) => Some(Thing::Kind(kind)),
        _ => None,
    }
}

/// "× 2", or "÷ 2".
pub fn factor_sign(factor: Factor) -> String {
    match (factor.times, factor.over) {
        (times, 1) => format!("× {times}"),
        (1, over) => format!("÷ {over}"),
        (times, over) => format!("× {times} ÷ {over}"),
    }
}

pub struct Narrator<'a, V> {
    pub voice: V,
    pub game: &'a Playthrough,
}

impl<V: Voice> Narrator<'_, V> {
    pub fn player(&self, player: usize) -> String {
        self.voice.player(&self.game.players[player])
    }

    /// "Red lays gate at [0, 1], turned 90°."
    pub fn laying(&self, turn: usize) -> String {
        let turn = &self.game.turns[turn];
        let (laid, degrees) = (turn.placement, turn.placement.rotation.degrees());
        let values = [
            ("player", &*self.player(turn.player)),
            ("tile", &self.voice.set().tile_name(laid.tile)),
            ("at", &laid.at.to_string()),
            ("degrees", &degrees.to_string()),
        ];
        self.voice.say(if degrees == 0 { "step_lays" } else { "step_lays_turned" }, &values)
    }

    /// A sentence for each thing that a figure did in a turn, other than score.
    pub fn actions(&self, turn: usize) -> Vec<String> {
        let turn = &self.game.turns[turn];
        let actions = turn.actions.iter().map(|action| self.action(turn, action));
        actions.chain(self.spared(turn)).filter(|sentence| !sentence.is_empty()).collect()
    }

    /// A sentence for each figure that a rule saved.
    pub fn spared(&self, turn: &TurnRecord) -> impl Iterator<Item = String> {
        turn.spared.iter().map(|(figure, rule)| {
            self.about("step_spared", turn.player, figure, ("rule", &self.voice.rule(*rule)))
        })
    }

    /// "Not allowed for Red, with gate at [0, 1]: the tile's north side is a road, ..."
    pub fn refusal(&self, refusal: &Refusal) -> String {
        let values = [
            ("player", &*self.player(refusal.player)),
            ("tile", &self.voice.set().tile_name(refusal.placement.tile)),
            ("at", &refusal.placement.at.to_string()),
            ("verdict", &refusal.verdict),
        ];
        self.voice.say("step_refused", &values)
    }

    /// "Red, city: (5 tiles + 2 pennants) × 2 = 14", or as much of that as the voice says.
    pub fn payment(&self, event: &ScoreEvent) -> String {
        let players: Vec<String> = event.players.iter().map(|&p| self.player(p)).collect();
        let key = match players.len() {
            0 => "step_scores_nobody",
            1 => "step_scores",
            _ => "step_scores_each",
        };
        let (what, rules) = self.cause(event);
        let values = [
            ("what", &*what),
            ("players", &players.join(&format!(" {} ", self.voice.phrase("players_and")))),
            ("sum", &self.voice.sum(event)),
            ("rules", &rules),
        ];
        self.voice.say(key, &values)
    }

    /// What pays, and the rules that changed its rate, in brackets.
    fn cause(&self, event: &ScoreEvent) -> (String, String) {
        let sets_a_rate = |product: &&Product| {
            product.counts.iter().any(|(_, unit)| !matches!(unit, Unit::Symbol(_)))
        };
        let rules = event.sum.iter().filter(sets_a_rate).filter_map(|product| product.rule);
        let others: Vec<RuleId> =
            rules.filter(|&rule| event.source != Source::Rule(rule)).collect();
        let mut titles: Vec<String> = others.iter().map(|&rule| self.voice.rule(rule)).collect();
        titles.dedup();
        let what = self.voice.source(event.source);
        match titles.len() {
            0 => (what, String::new()),
            1 if let Some(both) = self.voice.source_by_rule(event.source, others[0]) => {
                (both, String::new())
            }
            _ => (what, format!(" ({})", titles.join(", "))),
        }
    }

    pub fn action(&self, turn: &TurnRecord, action: &Action) -> String {
        let player = turn.player;
        let goes = |key, to: &Standing| {
            self.about(key, player, to, ("where", &self.site(to, to.at == turn.placement.at)))
        };
        match action {
            Action::Placed(to) => self.about(
                "step_places",
                to.player.unwrap_or(player),
                to,
                ("where", &self.site(to, to.at == turn.placement.at)),
            ),
            Action::Moved { to, path, .. } if !path.is_empty() => {
                let squares: Vec<String> = path.iter().map(Pos::to_string).collect();
                self.about("step_walks", player, to, ("path", &squares.join(", ")))
            }
            Action::Moved { from: None, to, .. } => goes("step_arrives", to),
            Action::Moved { to, .. } => goes("step_moves", to),
            Action::Removed { figure, by } => {
                self.about("step_removes", player, figure, ("rule", &self.voice.rule(*by)))
            }
            Action::TookToken { token, player, count: 1, .. } => {
                self.with_tokens("step_takes", *player, *token, 1)
            }
            Action::TookToken { token, player, count, .. } => {
                self.with_tokens("step_takes_several", *player, *token, *count)
            }
            Action::Spent { token, player, count } => {
                self.with_tokens("step_spends", *player, *token, *count)
            }
            Action::Rolled { die, player, shows } => {
                let key = if self.voice.set()[*die].is_bag { "step_draws" } else { "step_rolls" };
                self.voice.say(key, &[("player", &self.player(*player)), ("n", &shows.to_string())])
            }
            Action::Again { by } => self.voice.say(
                "step_again",
                &[("player", &self.player(player)), ("rule", &self.voice.rule(*by))],
            ),
        }
    }

    fn with_tokens(&self, key: &str, player: usize, token: FigureId, count: u32) -> String {
        let is_counted = key != "step_takes";
        let figure = if is_counted {
            self.voice.tokens(token)
        } else {
            self.voice.figure(token, None, None)
        };
        let values = [
            ("player", &*self.player(player)),
            ("figure", &figure),
            ("token", &self.voice.set()[token].name.to_lowercase()),
            ("n", &count.to_string()),
        ];
        self.voice.say(key, &values)
    }

    /// A sentence about a figure on the board.
    fn about(&self, key: &str, player: usize, figure: &Standing, more: (&str, &str)) -> String {
        let owner = figure.player.map(|owner| (&self.game.players[..], owner));
        let values = [
            ("player", &*self.player(player)),
            ("figure", &self.voice.figure(figure.figure, owner, self.kind_under(figure))),
            ("at", &figure.at.to_string()),
            more,
        ];
        self.voice.say(key, &values)
    }

    fn site(&self, standing: &Standing, is_new: bool) -> String {
        let at = standing.at.to_string();
        let (word, detail) = match (standing.site, self.kind_under(standing)) {
            (Site::Corner(corner), _) => ("corner", corner.name().to_owned()),
            (Site::Between(sides), _) => ("lake", sides.to_string()),
            (_, Some(kind)) => return self.voice.about_kind("on_", kind, &[("at", &at)]),
            (_, None) => (if is_new { "tile" } else { "other_tile" }, String::new()),
        };
        self.voice.say(&format!("on_{word}"), &[("at", &at), ("which", &detail)])
    }

    fn kind_under(&self, standing: &Standing) -> Option<FeatureKind> {
        let Site::Feature(index) = standing.site else { return None };
        let mut laid = self.game.start.iter().chain(self.game.turns.iter().map(|t| &t.placement));
        let tile = laid.find(|placement| placement.at == standing.at)?.tile;
        Some(self.voice.set()[tile].features.get(index)?.kind)
    }
}
