//! The voice of cards and the rule book: Markdown in the set's language, with pictures.

use super::Icon;
use super::literal::escape;
use super::markdown::contain;
use crate::art;
use crate::base::placeholders::fill;
use crate::base::wording::capitalised;
use crate::game::{Playthrough, ScoreEvent, Source, Unit};
use crate::model::{
    Die, Effect, FeatureKind, FigureId, Measure, Mechanic, Moment, Phase, Quality, Rule, RuleId,
    Selector, Sentence, Thing, TileSet, Who,
};
use crate::narrate::labels::{Labels, is_bundled, primary_language};
use crate::narrate::{Voice, counted, english_noun, factor_sign, named_unit, unit_key};
use crate::rules::{self, Pay};
use crate::scene::Colour;

/// A label as Markdown that stays on its line, and in its cell of a table.
pub fn inline(label: &str) -> String {
    contain(label).replace('\n', " ").replace('|', "\\|")
}

/// "2 per tile", one to a line, or a dash.
pub fn pay(set: &TileSet, rule: RuleId, pays: &[Pay]) -> String {
    let (labels, sentences) = (Labels::of(set), rules::sentences(set, rule));
    let score = match &sentences[..] {
        [sentence] if set[rule].mechanic == Some(Mechanic::Sentence) => {
            sentence.effects.iter().find_map(|effect| match effect {
                Effect::Score(amount) => Some((sentence, amount)),
                _ => None,
            })
        }
        _ => None,
    };
    let is_added = score.is_some_and(|(sentence, _)| adds_to_a_rate(set, rule, sentence));
    let bold =
        |points: i32| format!("**{}{points}**", if is_added && points > 0 { "+" } else { "" });
    if let (Some((_, amount)), [Pay::Each(points, _), ..]) = (score, pays)
        && let Some((measure, per)) = &amount.per
        && (*measure == Measure::Sets || *measure == Measure::Groups(1) && !is_a_bare_unit(per))
    {
        let values = [("amount", &*bold(*points)), ("thing", &counted(&Printed(set), per))];
        let key = if *measure == Measure::Sets { "say_per_set" } else { "say_per" };
        return Printed(set).say(key, &values);
    }
    let one = |pay: &Pay| match *pay {
        Pay::Flat(points) => bold(points),
        Pay::Multiplied(factor) => format!("**{}**", factor_sign(factor)),
        Pay::ForCount { count, or_more, unit, points } => {
            let (voice, points) = (Printed(set), format!("**{points}**"));
            let mut count = voice.count(count, unit);
            if or_more {
                count = voice.say("say_at_least", &[("n", &count), ("thing", "")]);
            }
            voice.say("pay_count", &[("points", &points), ("count", count.trim_end())])
        }
        Pay::ForKinds { kinds, points } => {
            let values = [("n", &*kinds.to_string()), ("points", &format!("**{points}**"))];
            fill(&inline(labels.form("pay_kinds", kinds)), &values)
        }
        Pay::Each(points, unit) => {
            let (word, symbol) = (unit_key(unit), unit_icon(set, unit, 1).unwrap_or_default());
            let values = [("n", &*bold(points)), ("symbol", &symbol)];
            fill(&inline(labels.get(&format!("pay_{word}"))), &values)
        }
    };
    if pays.is_empty() {
        "–".to_owned()
    } else {
        pays.iter().map(one).collect::<Vec<_>>().join("<br>")
    }
}

/// Whether a rule's points come on top of what a road, a city or the like pays by the tile.
fn adds_to_a_rate(set: &TileSet, rule: RuleId, sentence: &Sentence) -> bool {
    // The first rule that pays for a declared kind gives it its usual worth.
    let is_first_paid_here = |thing: &Thing| {
        let pays_for_it = |earlier: &Rule| {
            earlier.phase == Phase::Scoring
                && earlier.mechanic != Some(Mechanic::Reminder)
                && earlier.names(thing.clone())
        };
        matches!(*thing, Thing::Kind(kind) if set[kind].declared.is_some())
            && !set.rules[..rule.0].iter().any(pays_for_it)
    };
    let is_own_kind = sentence.on.iter().flat_map(|on| &on.things).any(is_first_paid_here);
    sentence.when.is_some_and(Moment::is_scoring)
        && sentence.on.as_ref().is_some_and(Selector::finds_only_features)
        && sentence.to == Who::Owner
        && !is_own_kind
}

/// Whether a row's usual "2 per tile" says all that is counted.
fn is_a_bare_unit(per: &Selector) -> bool {
    let has_a_label = |thing: &Thing| {
        matches!(thing, Thing::Tile | Thing::Pennant | Thing::Symbol(_) | Thing::Figure(_))
    };
    let is_plain = match per.things[..] {
        [Thing::Kind(FeatureKind::CITY)] => per.qualities == [Quality::Complete],
        _ => per.qualities.is_empty() && per.things.iter().all(has_a_label),
    };
    is_plain && per.clauses.is_empty() && per.except.is_empty()
}

/// What a die shows or a bag holds. In a long list, equal numbers are counted.
pub fn faces(set: &TileSet, die: &Die) -> String {
    let mut faces = die.faces.clone();
    faces.sort_unstable();
    let runs = faces.chunk_by(|a, b| a == b && faces.len() > 6).map(|run| match run {
        [only] => only.to_string(),
        _ => format!("{}\u{a0}(×\u{a0}{})", run[0], run.len()),
    });
    let key = if die.is_bag { "bag_holds" } else { "die_shows" };
    Printed(set).say(key, &[("faces", &runs.collect::<Vec<_>>().join(", "))])
}

/// A unit that goes by its own picture, or failing that its name.
fn unit_icon(set: &TileSet, unit: Unit, n: u32) -> Option<String> {
    Some(match named_unit(unit)? {
        Thing::Symbol(symbol) => Icon::Symbol(symbol).markdown(),
        Thing::Figure(figure) => figure_icon(figure, None),
        kind => Printed(set).noun(&kind, n),
    })
}

pub fn figure_icon(figure: FigureId, owner: Option<(&[String], usize)>) -> String {
    let colour = owner.map(|(players, owner)| art::player_colour(players, owner));
    Icon::Figure(figure, colour.or(Some(Colour::rgb(0x808080)))).markdown()
}

#[derive(Clone, Copy)]
pub struct Printed<'a>(pub &'a TileSet);

impl Printed<'_> {
    /// "the acorn", "an obelisk" or "Chanchito".
    pub fn called(self, name: &str, is_one_of_many: bool) -> String {
        let (name, is_proper) = self.mid_sentence(name);
        if !self.is_english() {
            let is_translated = is_bundled(&self.0.info().language);
            return if is_translated {
                self.say("step_name", &[("name", &escape(&name))])
            } else {
                escape(&name)
            };
        }
        let article = match is_one_of_many {
            _ if is_proper => return escape(&name),
            true if name.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']) => "an",
            true => "a",
            false => "the",
        };
        format!("{article} {}", escape(&name))
    }

    /// A name as the rules' own English has it in a sentence, and whether it takes no article there.
    pub fn mid_sentence(self, name: &str) -> (String, bool) {
        if !self.is_english() {
            return (name.to_owned(), false);
        }
        let texts = self.0.rules.iter().map(|rule| &rule.text);
        let uses = texts.flat_map(|text| text.match_indices(name).map(|(at, _)| &text[..at]));
        let before = uses.filter_map(|before| before.strip_suffix(' ')?.rsplit(' ').next());
        let words: Vec<&str> = before.filter(|word| word.ends_with(char::is_alphabetic)).collect();
        let is_article =
            |word: &&str| ["a", "an", "the", "your", "each"].contains(&&*word.to_lowercase());
        match words.is_empty() || !name.starts_with(char::is_uppercase) {
            true => (name.to_lowercase(), false),
            false => (name.to_owned(), !words.iter().any(is_article)),
        }
    }
}

impl Voice for Printed<'_> {
    fn set(&self) -> &TileSet {
        self.0
    }

    /// The picture beside the words shows the rest, so several phrases share one label.
    fn phrase(&self, key: &str) -> String {
        let label = match key {
            "players_and" => return "&".into(),
            "step_lays_turned" => "step_lays",
            "step_arrives" => "step_places",
            "step_walks" => "step_moves",
            "step_scores_each" if Labels::of(self.0).prefers("step_scores", key) => "step_scores",
            own => own,
        };
        let phrase = inline(Labels::of(self.0).get(label));
        // A sum alone does not say which rules have changed it.
        match label {
            "step_scores" | "step_scores_each" => phrase.replace("{what}", "{what}{rules}"),
            _ => phrase,
        }
    }

    fn source_by_rule(&self, source: Source, rule: RuleId) -> Option<String> {
        let Source::Feature { kind, complete } = source else { return None };
        let (title, word) = (self.rule(rule), self.about_kind("", kind, &[]).to_lowercase());
        let names_it = title.to_lowercase().split(' ').any(|one| one.trim_end_matches('s') == word);
        (names_it && self.is_english()).then(|| match complete || kind == FeatureKind::FIELD {
            true => title,
            false => self.say("unfinished_feature", &[("feature", &title)]),
        })
    }

    fn player(&self, name: &str) -> String {
        escape(Labels::of(self.0).player(name).unwrap_or(&capitalised(name)))
    }

    fn rule(&self, rule: RuleId) -> String {
        escape(Labels::of(self.0).rule(rule))
    }

    fn declared(&self, kind: FeatureKind) -> String {
        self.noun(&Thing::Kind(kind), 1)
    }

    /// A picture alone is too small to tell one figure from another.
    fn figure(
        &self,
        figure: FigureId,
        owner: Option<(&[String], usize)>,
        _: Option<FeatureKind>,
    ) -> String {
        let icon = figure_icon(figure, owner);
        match figure {
            FigureId(0) => self.say("step_meeple", &[("figure", &icon)]),
            _ => {
                let is_one_of_many = owner.is_some() || self.0[figure].count > 1;
                let name = self.called(Labels::of(self.0).figure(figure), is_one_of_many);
                format!("{name}\u{a0}{icon}")
            }
        }
    }

    fn tokens(&self, token: FigureId) -> String {
        self.noun(&Thing::Figure(token), 1)
    }

    fn form(&self, key: &str, n: u32) -> String {
        inline(Labels::of(self.0).form(key, n))
    }

    fn noun(&self, thing: &Thing, n: u32) -> String {
        let (set, labels) = (self.0, Labels::of(self.0));
        let (name, icon) = match *thing {
            Thing::Symbol(symbol) => (labels.symbol(symbol), Some(Icon::Symbol(symbol).markdown())),
            Thing::Figure(figure) => (labels.figure(figure), Some(figure_icon(figure, None))),
            Thing::Kind(kind) if set[kind].declared.is_none() => {
                return self.form(&format!("noun_{}", set.word(kind)), n);
            }
            Thing::Kind(kind) => (&*set[kind].name, None),
            Thing::Absent { ref name, .. } => (&**name, None),
            _ => ("", None),
        };
        let name = escape(&if self.is_english() { english_noun(name, n) } else { name.into() });
        icon.map_or(name.clone(), |icon| format!("{name}\u{a0}{icon}"))
    }

    fn literal(&self, text: &str) -> String {
        escape(text)
    }

    fn is_english(&self) -> bool {
        primary_language(&self.0.info().language) == "en"
    }

    fn count(&self, count: u32, unit: Unit) -> String {
        match unit_icon(self.0, unit, count) {
            Some(icon) => format!("{count} {icon}"),
            None => Labels::of(self.0).count(&format!("count_{}", unit_key(unit)), count),
        }
    }
}

/// "(5 tiles + 2 pennants) × 2 = **14**", with spaces that break only after a sign.
pub fn sum(set: &TileSet, event: &ScoreEvent) -> String {
    let sum = Printed(set).sum(event);
    let is_long = sum.chars().count() > 40;
    let sum = match sum.rsplit_once(" = ") {
        Some((terms, total)) => format!("{} = **{}**", escape(terms), escape(total)),
        None => format!("**{}**", escape(&sum)),
    };
    if event.unplayed.is_some() {
        return sum;
    }
    let unbroken = sum.replace(' ', "\u{a0}");
    let plus = escape("+");
    if is_long { unbroken.replace(&format!("{plus}\u{a0}"), &format!("{plus} ")) } else { unbroken }
}

/// Each player's meeple, name, points and tokens.
pub fn totals(set: &TileSet, game: &Playthrough) -> String {
    let total = |(player, points): (usize, &i32)| {
        let icon = figure_icon(FigureId(0), Some((&game.players, player)));
        let tokens = game.turns.last().into_iter().flat_map(|turn| &turn.tokens);
        let held = tokens.filter(|held| held.1 == player).map(|&(token, _, count)| match count {
            1 => format!("\u{a0}{}", figure_icon(token, None)),
            _ => format!("\u{a0}{}×{count}", figure_icon(token, None)),
        });
        let name = Printed(set).player(&game.players[player]);
        format!("{icon}\u{a0}{name}\u{a0}**{points}**{}", held.collect::<String>())
    };
    game.totals.iter().enumerate().map(total).collect::<Vec<_>>().join(" \u{a0} ")
}
