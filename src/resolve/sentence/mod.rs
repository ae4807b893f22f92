//! A rule in the rule language: its phrases are read, and held against each other.

mod phrase;
mod sense;
mod things;
mod words;

use std::collections::BTreeMap;

use super::checker::{Checker, every};
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::wording::{self, quoted};
use crate::model::{
    Amount, Claim, Condition, Die, DieId, Effect, Factor, FeatureKind, FigureId, Measure, Moment,
    Phase, Put, Quality, Selector, Sentence, SetId, Size, Thing, TileSet, Value, Who, Within,
};
use crate::syntax::{Again, Key, RawSentence, Rounding, plain};
use phrase::{Phrase, Setting};
use things::Sort;

/// The id of the die with the faces 1 to 6, which needs no `[[die]]`.
const ORDINARY_DIE: &str = "die";

/// The words that a rule could not tell from an id.
pub fn reserved_words<'a>() -> impl Iterator<Item = &'a str> {
    things::BUILT_IN
        .into_iter()
        .map(|(word, _)| word)
        .chain(phrase::JOINING_WORDS)
        .chain([ORDINARY_DIE])
}

struct Reading<'r, 'a> {
    checker: &'r mut Checker<'a>,
    set: SetId,
    raw: &'r RawSentence,
    /// For the phrases that say what else is looked at.
    setting: Setting,
}

pub fn sentence(checker: &mut Checker, set: SetId, raw: &RawSentence) -> Option<Sentence> {
    raw.is_sound.then_some(())?;
    let when = raw.when.get().copied().filter(|&when| {
        when != Moment::SetUp || raw.hand.get().is_none() && raw.hold.get().is_none()
    });
    let has_a_tile = !matches!(when, None | Some(Moment::TurnStart | Moment::GameEnd));
    // `on` may look round the thing that it finds, which `sense` then judges.
    let setting = Setting {
        within: Within::Event,
        it: vec![Thing::Tile],
        sort: if raw.strength.get().is_some() { Sort::Figure } else { Sort::Any },
        is_personal: false,
    };
    let mut reading = Reading { checker, set, raw, setting };
    reading.judge_keys()?;
    let on = reading.phrase(&raw.on, |phrase, setting| phrase.selector(setting))?;
    let it = match &on {
        Some(on) => on.things.clone(),
        None if raw.protect.get().is_some() => vec![Thing::AnyFigure],
        None if raw.break_tie.get().is_some() => vec![Thing::AnyFeature],
        None => Vec::from_iter(has_a_tile.then_some(Thing::Tile)),
    };
    let within = if on.is_some() || when.is_none() { Within::It } else { Within::Board };
    reading.setting = Setting { within, it, sort: Sort::Any, is_personal: false };

    let conditions = reading.conditions();
    let to = reading.phrase(&raw.to, |phrase, setting| phrase.who(setting));
    let effects = reading.effects(on.is_some())?;
    let to = to?.unwrap_or_else(|| usual_addressee(when, on.as_ref(), &effects));
    let may = raw.may.or(false) || when == Some(Moment::Figure);
    let sentence = Sentence { when, on, conditions: conditions?, to, may, effects };
    reading.judge(&sentence).map(|()| sentence)
}

fn usual_addressee(when: Option<Moment>, on: Option<&Selector>, effects: &[Effect]) -> Who {
    let rewards = effects.iter().any(|effect| {
        matches!(
            effect,
            Effect::Score(_) | Effect::Rate(_) | Effect::Multiply(_) | Effect::Give(..)
        )
    });
    let plays_again = effects.iter().any(|effect| matches!(effect, Effect::Again { .. }));
    let is_set_up = matches!(effects, [Effect::Hand(_) | Effect::Hold(_)]);
    match when {
        _ if plays_again || is_set_up => Who::Player,
        Some(Moment::Completed) if !rewards => Who::Player,
        Some(Moment::SetUp) => Who::Each,
        Some(Moment::GameEnd) if on.is_none() => Who::Each,
        None | Some(Moment::Completed | Moment::Unfinished | Moment::Scored | Moment::GameEnd) => {
            Who::Owner
        }
        Some(_) => Who::Player,
    }
}

/// The part of the rule book that a sentence belongs in, unless it says otherwise.
pub fn usual_phase(
    set: &TileSet,
    owner: SetId,
    sentence: &Sentence,
    sees: impl Fn(SetId) -> bool,
) -> Phase {
    let is_foreign = |thing: &Thing| match *thing {
        Thing::Absent { .. } => true,
        Thing::Symbol(symbol) => set[symbol].set != owner && !sees(set[symbol].set),
        Thing::Figure(figure) => !sees(set[figure].set),
        Thing::Kind(kind) => {
            set[kind].declared.as_ref().is_some_and(|declared| !sees(declared.set))
        }
        _ => false,
    };
    match (sentence.when, &sentence.effects[0]) {
        _ if sentence.needs(&is_foreign).is_some() => Phase::OtherExpansions,
        (Some(Moment::SetUp), _) | (_, Effect::Hand(_) | Effect::Hold(_)) => Phase::Preparation,
        (Some(Moment::TurnStart | Moment::Laid | Moment::Extended), _) => Phase::PlacingTile,
        (Some(Moment::Figure | Moment::AfterFigure), _)
        | (_, Effect::Strength(_) | Effect::Protect { .. }) => Phase::PlacingFigure,
        (Some(Moment::Unfinished | Moment::GameEnd), _) => Phase::FinalScoring,
        _ => Phase::Scoring,
    }
}

/// The keys that are given, for `{score}` in a text and for exports.
pub fn keys(raw: &RawSentence) -> BTreeMap<&'static str, Value> {
    let value = |span: &Span| {
        let table: toml::Table = format!("v = {}", span.text()).parse().ok()?;
        let text =
            |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let whole = |value: &toml::Value| i32::try_from(value.as_integer()?).ok();
        Some(match &table["v"] {
            toml::Value::Boolean(flag) => Value::Flag(*flag),
            toml::Value::Array(items) => items
                .iter()
                .map(whole)
                .collect::<Option<_>>()
                .map_or_else(|| Value::Phrases(items.iter().map(text).collect()), Value::Numbers),
            one => whole(one).map_or_else(|| Value::Phrases(vec![text(one)]), Value::Number),
        })
    };
    raw.given().into_iter().filter_map(|(key, span)| Some((key, value(span)?))).collect()
}

impl<'a> Reading<'_, 'a> {
    /// `Some(None)` when the key is absent, and `None` when it is wrong.
    fn phrase<T>(
        &mut self,
        key: &Key<String>,
        read: impl FnOnce(&mut Phrase, &Setting) -> Option<T>,
    ) -> Option<Option<T>> {
        let (Some(text), setting) = (key.get(), &self.setting) else { return Some(None) };
        Phrase::read(self.checker, self.set, (text, &key.span), |phrase| read(phrase, setting))
            .map(Some)
    }

    fn refuse<T>(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.checker.refuse(Code::UnworkableRule, span, message, help)
    }

    fn conditions(&mut self) -> Option<Vec<Condition>> {
        let lists = [(true, &self.raw.r#if), (false, &self.raw.unless)];
        let written = lists
            .into_iter()
            .flat_map(|(holds, list)| list.items().iter().map(move |text| (holds, text)));
        every(written.map(|(holds, text)| {
            let claim: Claim =
                Phrase::read(self.checker, self.set, (&text.value, &text.span), |phrase| {
                    phrase.claim(&self.setting)
                })?;
            Some(Condition { holds, claim })
        }))
    }

    fn figures(&mut self, key: &Key<String>) -> Option<Option<Selector>> {
        self.phrase(key, |phrase, setting| {
            phrase.selector(&Setting { sort: Sort::Figure, ..setting.clone() })
        })
    }

    /// Kinds of figure, wherever they are. `count` takes a number before them.
    fn kinds_of_figure(
        &mut self,
        key: &Key<String>,
        count: Option<&mut u32>,
    ) -> Option<Option<Selector>> {
        let anywhere =
            Setting { within: Within::Board, sort: Sort::Figure, ..self.setting.clone() };
        let figures = self.phrase(key, |phrase, _| {
            if let Some(count) = count {
                *count = phrase.words.number().unwrap_or(1);
            }
            phrase.selector(&anywhere)
        })?;
        let is_plain = |figures: &Selector| {
            figures.clauses.is_empty()
                && matches!(figures.within, Within::Board | Within::Supply)
                && figures.qualities.iter().all(|&quality| quality == Quality::My)
        };
        if !figures.as_ref().is_none_or(is_plain) {
            let help = "Name only kinds, such as \"mage or witch\". Where goes in `onto` or `on`; to pick one on the board, use `move`.";
            return self.refuse(
                &key.span,
                "this takes kinds of figure, and not where they stand",
                help,
            );
        }
        Some(figures.map(|figures| Selector {
            qualities: Vec::new(),
            within: Within::Board,
            ..figures
        }))
    }

    fn token(&mut self, key: &Key<String>) -> Option<Option<(u32, FigureId)>> {
        match self.phrase(key, |phrase, _| phrase.tokens())? {
            None => Some(None),
            Some((count @ 1.., Thing::Figure(token))) if self.checker.set[token].neutral => {
                Some(Some((count, token)))
            }
            Some((_, Thing::Absent { set, .. })) => self.refuse(
                &key.span,
                format!("this token belongs to {set}"),
                "Add that set to `requires`, or declare a token of your own.",
            ),
            Some(_) => self.refuse(
                &key.span,
                "this is not one or more of a token",
                "Name a [[figure]] that has `neutral = true` and `token = true`.",
            ),
        }
    }

    fn die(&mut self, name: &str, span: &Span) -> Option<DieId> {
        let dice = &mut self.checker.set.dice;
        let found = dice.iter().position(|die| plain(&die.id) == plain(name));
        if found.is_none() && plain(name) == ORDINARY_DIE {
            dice.push(Die {
                id: ORDINARY_DIE.into(),
                set: SetId(0),
                name: "Die".into(),
                faces: (1..=6).collect(),
                is_bag: false,
            });
            return Some(DieId(dice.len() - 1));
        }
        let remedy = wording::remedy(name, dice.iter().map(|die| &*die.id).chain([ORDINARY_DIE]));
        found.map(DieId).or_else(|| {
            let help = format!("{remedy} Any other needs a [[die]] or a [[bag]].");
            self.checker.refuse(
                Code::UnknownWord,
                span,
                format!("there is no die or bag {}", quoted(name)),
                help,
            )
        })
    }

    fn put(&mut self) -> Option<Option<Put>> {
        let raw = self.raw;
        let mut count = 1;
        let (fresh, moved) =
            (self.kinds_of_figure(&raw.put, Some(&mut count)), self.figures(&raw.r#move));
        let within = if self.setting.it.is_empty() { Within::Board } else { Within::It };
        let onto = self.phrase(&raw.onto, |phrase, setting| {
            phrase.selector(&Setting { within, ..setting.clone() })
        });
        let (figures, is_move) = match (fresh?, moved?) {
            (Some(_), Some(_)) => {
                return self.refuse(
                    &raw.r#move.span,
                    "a rule has one of `put` and `move`",
                    "Give each a rule of its own.",
                );
            }
            (None, None) => return Some(None),
            (fresh, moved) => (fresh.or(moved.clone())?, moved.is_some()),
        };
        if self.setting.it.is_empty() && raw.onto.get().is_none() {
            return self.refuse(
                &raw.span,
                "this rule does not say where the figure goes",
                "Add `onto`.",
            );
        }
        let onto = onto?.unwrap_or_else(Selector::it);
        let pile = if is_move { None } else { self.pile(&figures, count)?.map(Box::new) };
        Some(Some(Put {
            figures,
            is_move,
            onto,
            otherwise_home: raw.otherwise.get().is_some(),
            pile,
        }))
    }

    /// Whether `per` counts for `put`, which it does when no other key has a use for it.
    fn puts_per(&self) -> bool {
        let given = self.raw.given();
        let has = |key: &str| given.iter().any(|own| own.0 == key);
        has("per") && has("put") && !["score", "rate", "give", "strength"].into_iter().any(has)
    }

    /// How many `put` puts, if that is not simply one.
    fn pile(&mut self, figures: &Selector, count: u32) -> Option<Option<Amount>> {
        let (raw, set) = (self.raw, &self.checker.set);
        if count == 1 && !self.puts_per() {
            return Some(None);
        }
        let most = match figures.things[..] {
            [Thing::Figure(token)] if set[token].neutral && set[token].token => set[token].count,
            _ => 0,
        };
        if most < 2 || !(1..=most).contains(&count) {
            let help = "Name one [[figure]] with `neutral = true`, `token = true` and a `count` that is large enough.";
            return self.refuse(&raw.put.span, "so many of this cannot be put at once", help);
        }
        let per = match self.puts_per() {
            true => self.phrase(&raw.per, |phrase, setting| phrase.per(setting))?,
            false => None,
        };
        Some(Some(Amount { size: Size::Each(count as i32), per, at_most: None }))
    }

    fn rates(&mut self, rate: i32, per: Option<&(Measure, Selector)>) -> Option<Effect> {
        let units = [Thing::Tile, Thing::Pennant, Thing::Kind(FeatureKind::CITY)];
        let is_plain = |(measure, per): &&(Measure, Selector)| {
            *measure == Measure::Groups(1)
                && per.clauses.is_empty()
                && matches!(per.within, Within::It | Within::Beside)
                && per.things.iter().all(|thing| units.contains(thing))
        };
        match per.filter(is_plain) {
            Some((_, per)) => Some(Effect::Rate(
                units.clone().map(|unit| per.things.contains(&unit).then_some(rate)),
            )),
            None => {
                let help = "Write `per` = \"tile\", \"pennant\", \"tile or pennant\" or, for a field, \"city\". For anything else, use `score`.";
                self.refuse(
                    &self.raw.rate.span,
                    "only tiles, pennants and a field's cities have a rate",
                    help,
                )
            }
        }
    }

    fn effects(&mut self, has_subject: bool) -> Option<Vec<Effect>> {
        let raw = self.raw;
        let die = raw.roll.get().map(|name| self.die(name, &raw.roll.span));
        let (spent, given, put) = (self.token(&raw.spend), self.token(&raw.give), self.put());
        let home = self.phrase(&raw.home, |phrase, setting| {
            let all = phrase.words.eat("all") || phrase.words.eat("every");
            Some(Effect::Home {
                all,
                figures: phrase.selector(&Setting { sort: Sort::Figure, ..setting.clone() })?,
            })
        });
        let mut effects =
            Vec::from_iter(die.map_or(Some(None), |die| die.map(Some))?.map(Effect::Roll));
        effects.extend(spent?.map(|(count, token)| Effect::Spend(count, token)));
        effects.extend(put?.map(Effect::Put).into_iter().chain(home?));
        if !has_subject
            && effects
                .iter()
                .any(|effect| matches!(effect, Effect::Put(_) | Effect::Home { all: false, .. }))
        {
            (self.setting.within, self.setting.it) = (Within::It, vec![Thing::AnyFigure]);
        }
        let per = match self.puts_per() {
            true => None,
            false => self.phrase(&raw.per, |phrase, setting| phrase.per(setting))?,
        };
        let amount =
            |size| Amount { size, per: per.clone(), at_most: raw.at_most.get().map(|most| most.0) };
        effects.extend(match raw.score.items() {
            [] => None,
            [points] => Some(Effect::Score(amount(Size::Each(points.0)))),
            list => Some(Effect::Score(amount(Size::ByCount(
                list.iter().map(|points| points.0).collect(),
            )))),
        });
        if let Some(rate) = raw.rate.get() {
            effects.push(self.rates(rate.0, per.as_ref())?);
        }
        effects.extend(raw.multiply.get().map(|halves| {
            let (times, over) = if halves.0 % 2 == 0 { (halves.0 / 2, 1) } else { (halves.0, 2) };
            Effect::Multiply(Factor {
                times,
                over,
                rounds_up: raw.round.or(Rounding::Up) == Rounding::Up,
            })
        }));
        effects.extend(
            given?.map(|(count, token)| Effect::Give(token, amount(Size::Each(count as i32)))),
        );
        effects.extend(
            raw.strength.get().map(|strength| Effect::Strength(amount(Size::Each(strength.0)))),
        );
        effects.extend(self.other_effects()?);
        Some(effects)
    }

    fn other_effects(&mut self) -> Option<Vec<Effect>> {
        let raw = self.raw;
        let tie = self.phrase(&raw.break_tie, |phrase, setting| {
            phrase.selector(&Setting { is_personal: true, ..setting.clone() })
        });
        let safe = self.phrase(&raw.protect, |phrase, setting| {
            phrase.selector(&Setting {
                within: Within::Event,
                sort: Sort::Figure,
                ..setting.clone()
            })
        });
        let ban = match raw.forbid.get().is_some_and(|what| plain(what) == "tile") {
            true => Some(Effect::ForbidTile),
            false => self.kinds_of_figure(&raw.forbid, None)?.map(Effect::ForbidFigures),
        };
        let held = every(
            raw.hold
                .items()
                .iter()
                .map(|name| self.checker.tile_of(self.set, &name.value, &name.span)),
        )?;
        let effects = [
            tie?.map(Effect::BreakTie),
            safe?.map(|figures| Effect::Protect { figures, from_rules: true }),
            ban,
            raw.again.get().map(|&again| Effect::Again { chains: again == Again::Always }),
            raw.hand.get().map(|tiles| Effect::Hand(tiles.0.unsigned_abs())),
            (!held.is_empty()).then_some(Effect::Hold(held)),
        ];
        Some(effects.into_iter().flatten().collect())
    }

    /// Refuses a key that means nothing without another.
    fn judge_keys(&mut self) -> Option<()> {
        let given = self.raw.given();
        let span = |key: &str| given.iter().find(|own| own.0 == key).map(|own| own.1);
        let partners: [(&str, &[&str]); 5] = [
            ("onto", &["put", "move"]),
            ("otherwise", &["put", "move"]),
            ("per", &["score", "rate", "give", "strength", "put"]),
            ("at_most", &["score", "give", "strength"]),
            ("round", &["multiply"]),
        ];
        for (key, needs) in partners {
            if let Some(own) = span(key).filter(|_| needs.iter().all(|other| span(other).is_none()))
            {
                return self.refuse(
                    own,
                    format!("`{key}` does nothing on its own"),
                    format!("Add {}, or take it out.", quoted_list(needs)),
                );
            }
        }
        Some(())
    }

    fn judge(&mut self, sentence: &Sentence) -> Option<()> {
        let given = self.raw.given();
        let span = |key: &str| given.iter().find(|own| own.0 == key).map(|own| own.1);
        if sentence.effects.is_empty() {
            let effects = [
                "score",
                "rate",
                "multiply",
                "give",
                "spend",
                "put",
                "move",
                "home",
                "roll",
                "forbid",
                "strength",
                "break_tie",
                "protect",
                "again",
                "hand",
                "hold",
            ];
            return self.refuse(
                &self.raw.span,
                "this rule does nothing",
                format!("Add {}.", quoted_list(&effects)),
            );
        } else if sentence.selectors().into_iter().any(sense::is_too_much_work) {
            let help = "Look in smaller areas, or nest fewer phrases that look all over the board.";
            return self.checker.refuse(
                Code::Limit,
                &self.raw.span,
                "this rule would look at too many things in each turn",
                help,
            );
        }
        match sense::of_sentence(&self.checker.set, sentence) {
            Some((key, fault)) => self
                .checker
                .passed(Err(fault.at(Code::UnworkableRule, span(key).unwrap_or(&self.raw.span)))),
            None => Some(()),
        }
    }
}

fn quoted_list(keys: &[&str]) -> String {
    wording::list(keys.iter().map(|key| format!("`{key}`")), "or")
}
