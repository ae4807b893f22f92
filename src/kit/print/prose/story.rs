//! An example's turns as a person would tell them: the tile first, and the rest in its order.

use super::Icon;
use super::literal::escape;
use super::voice::{Printed, figure_icon};
use crate::base::wording::capitalised;
use crate::game::{Action, Happening, ScoreEvent, Site, Source, Standing, TurnRecord};
use crate::model::{Answer, FigureId, Mechanic, SymbolId, Thing};
use crate::narrate::labels::{Labels, is_bundled};
use crate::narrate::{Narrator, Voice};

/// Some sentences, and the payments that follow from them.
pub struct Part<'g> {
    pub text: String,
    /// The same, less that a plain tile was laid where a figure on it shows that.
    pub short: String,
    pub scores: Vec<&'g ScoreEvent>,
}

pub struct Story<'a, 'g>(pub &'a Narrator<'g, Printed<'g>>);

impl<'g> Story<'_, 'g> {
    fn voice(&self) -> Printed<'g> {
        self.0.voice
    }

    /// At least one.
    pub fn parts(&self, turn: &'g TurnRecord) -> Vec<Part<'g>> {
        let mut parts = vec![(vec![self.laying(turn)], Vec::new())];
        for happening in turn.happenings() {
            let (sentence, score) = match happening {
                Happening::Action(action) => (Some(self.action(turn, action)), None),
                Happening::Payment(event) => (self.occasion(event), Some(event)),
            };
            let is_said = |sentence| parts.iter().any(|part| part.0.contains(sentence));
            let sentence = sentence.filter(|it| !it.is_empty());
            let is_repeated = score.is_some() && sentence.as_ref().is_some_and(is_said);
            let sentence = sentence.filter(|_| !is_repeated);
            if sentence.is_some() && parts.last().is_some_and(|last| !last.1.is_empty()) {
                parts.push(Default::default());
            }
            if let Some((sentences, scores)) = parts.last_mut() {
                sentences.extend(sentence);
                scores.extend(score);
            }
        }
        for (figure, rule) in &turn.spared {
            let values = [("figure", &*self.owned(figure)), ("rule", &self.voice().rule(*rule))];
            parts[0].0.push(self.voice().say("step_safe", &values));
        }
        let player = self.0.player(turn.player);
        let is_plain = parts[0].0[0] == self.voice().say("step_lays", &[("player", &player)]);
        let is_implied = is_plain
            && matches!(turn.happenings()[..], [Happening::Action(Action::Placed(figure)), ..] if figure.at == turn.placement.at);
        let part = |(index, (sentences, scores)): (usize, (Vec<String>, _))| Part {
            text: self.joined(&player, &sentences),
            short: self.joined(&player, &sentences[usize::from(is_implied && index == 0)..]),
            scores,
        };
        parts.into_iter().enumerate().map(part).collect()
    }

    /// "Red lays a tile. Red rolls 2." becomes "Red lays a tile and rolls 2.", in languages that
    /// are known to allow it.
    fn joined(&self, player: &str, sentences: &[String]) -> String {
        let set = self.voice().0;
        let sentences: Vec<String> = sentences.chunk_by(|a, b| a == b).map(said_once).collect();
        if !is_bundled(&set.info().language) || Labels::of(set).prefers("step_lays", "say_and") {
            return sentences.join(" ");
        }
        let opening = format!("{player} ");
        let deed = |sentence: &String| {
            Some(sentence.strip_prefix(&opening)?.strip_suffix('.')?.to_owned())
        };
        let runs = sentences.chunk_by(|a, b| deed(a).is_some() && deed(b).is_some());
        let whole = |run: &[String]| match &run.iter().filter_map(deed).collect::<Vec<_>>()[..] {
            [first @ .., last] if !first.is_empty() => {
                format!("{opening}{} {} {last}.", first.join(", "), self.voice().phrase("say_and"))
            }
            _ => run.join(" "),
        };
        runs.map(whole).collect::<Vec<_>>().join(" ")
    }

    /// It names the tile's symbols, since they set most rules off.
    fn laying(&self, turn: &TurnRecord) -> String {
        let (voice, set) = (self.voice(), self.voice().0);
        let mut symbols: Vec<SymbolId> = set[turn.placement.tile].all_symbols().collect();
        symbols.retain(|&symbol| !set[symbol].scenery);
        symbols.sort_unstable();
        let called = |same: &[SymbolId]| {
            let (name, icon) = (Labels::of(set).symbol(same[0]), Icon::Symbol(same[0]).markdown());
            match same.len() {
                1 => format!("{}\u{a0}{icon}", voice.called(name, false)),
                n => format!("{n}\u{a0}{}", voice.noun(&Thing::Symbol(same[0]), n as u32)),
            }
        };
        let things: Vec<String> = symbols.chunk_by(|a, b| a == b).map(called).collect();
        let key = if things.is_empty() { "step_lays" } else { "step_lays_with" };
        voice.say(key, &[("player", &self.0.player(turn.player)), ("thing", &things.join(", "))])
    }

    /// "The city is complete."
    fn occasion(&self, event: &ScoreEvent) -> Option<String> {
        let (voice, set) = (self.voice(), self.voice().0);
        let watches = |figure: &Standing| set[figure.figure].area.is_some();
        match event.source {
            // It goes without saying, and so is not said in English among a set's own words.
            _ if !is_bundled(&set.info().language)
                && Labels::of(set).prefers("step_lays", "complete_city") =>
            {
                None
            }
            Source::Feature { kind, complete: true } => {
                Some(voice.about_kind("complete_", kind, &[]))
            }
            Source::Rule(rule)
                if event.empty_squares.is_empty()
                    && !event.squares.is_empty()
                    && (set[rule].mechanic == Some(Mechanic::AreaFigure)
                        || event.figures.iter().any(watches)) =>
            {
                Some(voice.phrase("complete_area"))
            }
            _ => None,
        }
    }

    fn action(&self, turn: &TurnRecord, action: &Action) -> String {
        let (voice, player) = (self.voice(), self.0.player(turn.player));
        let about =
            |key: &str, figure: &str| voice.say(key, &[("player", &player), ("figure", figure)]);
        match *action {
            Action::Moved { from: Some(from), to, ref path } => {
                let figure = match to.player {
                    Some(owner) if owner != turn.player => self.owned(&to),
                    _ => self.the(to.figure, to.player),
                };
                match (to.site, path.is_empty()) {
                    (Site::Between(_), _) => about("step_rejoins", &figure),
                    (_, true) if from.at != to.at => about("step_follows", &figure),
                    (_, true) => about("step_moves", &figure),
                    (_, false) => voice.say("step_roams", &[("figure", &capitalised(&figure))]),
                }
            }
            Action::Removed { figure, .. } => {
                let is_it =
                    |answer: &Answer| matches!(*answer, Answer::Home { at, .. } if at == figure.at);
                match (turn.decisions.answers.iter().any(is_it), figure.player) {
                    (true, Some(owner)) if owner == turn.player => {
                        about("step_takes_back", &self.the(figure.figure, figure.player))
                    }
                    (true, _) => about("step_sends_home", &self.owned(&figure)),
                    (false, _) => about("step_goes_home", &capitalised(&self.owned(&figure))),
                }
            }
            Action::TookToken { token, player, from: Some(from), .. } => voice.say(
                "step_takes_from",
                &[
                    ("player", &self.0.player(player)),
                    ("figure", &self.the(token, None)),
                    ("other", &self.0.player(from)),
                ],
            ),
            _ => self.0.action(turn, action),
        }
    }

    fn icon(&self, figure: FigureId, owner: Option<usize>) -> String {
        figure_icon(figure, owner.map(|owner| (&self.0.game.players[..], owner)))
    }

    /// "the acorn".
    fn the(&self, figure: FigureId, owner: Option<usize>) -> String {
        let name = Labels::of(self.voice().0).figure(figure);
        format!("{}\u{a0}{}", self.voice().called(name, false), self.icon(figure, owner))
    }

    /// "Red's meeple", or "the witch".
    fn owned(&self, figure: &Standing) -> String {
        let (voice, Some(owner)) = (self.voice(), figure.player) else {
            return self.the(figure.figure, None);
        };
        let name = escape(&voice.mid_sentence(Labels::of(voice.0).figure(figure.figure)).0);
        let owned = voice.say("step_owned", &[("player", &self.0.player(owner)), ("name", &name)]);
        format!("{owned}\u{a0}{}", self.icon(figure.figure, figure.player))
    }
}

/// "The sheep goes home (× 5)."
fn said_once(same: &[String]) -> String {
    let words = same[0].trim_end_matches('.');
    match same.len() {
        1 => same[0].clone(),
        times => format!("{words} (×\u{a0}{times}){}", &same[0][words.len()..]),
    }
}
