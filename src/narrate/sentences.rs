//! A rule in words, made from the rule itself, so that the two cannot disagree.

use super::Voice;
use super::phrases::{Number, Phrases, SOME, fill_n};
use crate::base::wording::capitalised;
use crate::model::{
    Amount, Area, Claim, Effect, FeatureKind, Measure, Mechanic, Moment, Param, Pattern, Put,
    Quality, Rule, RuleId, Selector, Sentence, Size, Test, Thing, Value, Within, Worded,
};
use crate::rules;

/// What a rule's card says: the author's text, with the rule's own words where it asks for them
/// or is empty.
pub fn rule_text(voice: &dyn Voice, id: RuleId) -> String {
    match voice.set()[id].text.as_str() {
        "" => rule_in_words(voice, id),
        text if text.contains(Rule::SENTENCE) => {
            text.replace(Rule::SENTENCE, &rule_in_words(voice, id))
        }
        text => text.into(),
    }
}

/// Empty for a rule that the rule language cannot say.
pub fn rule_in_words(voice: &dyn Voice, id: RuleId) -> String {
    let is_ordinary = voice.set()[id].mechanic == Some(Mechanic::FeaturePoints);
    let teller = Teller { voice, phrases: Phrases(voice), is_ordinary };
    let sentences: Vec<String> = rules::sentences(voice.set(), id)
        .iter()
        .map(|sentence| teller.sentence(sentence))
        .collect();
    sentences.join(" ")
}

/// "When a tile with a well is laid". `None` for a rule that names no moment.
pub fn rule_occasion(voice: &dyn Voice, id: RuleId) -> Option<String> {
    let teller = Teller { voice, phrases: Phrases(voice), is_ordinary: false };
    let occasion = teller.occasion(rules::sentences(voice.set(), id).first()?);
    (!occasion.is_empty()).then(|| capitalised(&occasion))
}

fn new_tile() -> Selector {
    Selector { qualities: vec![Quality::New], ..Selector::of([Thing::Tile], Within::Board) }
}

struct Teller<'v> {
    voice: &'v dyn Voice,
    phrases: Phrases<'v>,
    /// Whether its rates are the ordinary ones, and replace none.
    is_ordinary: bool,
}

impl Teller<'_> {
    fn one(&self, selector: &Selector) -> String {
        self.phrases.selector(selector, Number::One, &Within::Event)
    }

    fn sentence(&self, sentence: &Sentence) -> String {
        let consent = match sentence.asks_for_consent() {
            true => self.voice.say("say_by_choice", &[("who", &self.phrases.who(&sentence.to))]),
            false => String::new(),
        };
        let conditions = [self.conditions(sentence, false), consent];
        let conditions =
            self.phrases.joined(conditions.into_iter().filter(|c| !c.is_empty()), "say_and");
        let parts = [self.occasion(sentence), conditions, self.effects(sentence)];
        let whole = parts.into_iter().filter(|part| !part.is_empty()).reduce(|first, rest| {
            self.voice.say("say_clauses", &[("first", &first), ("rest", &rest)])
        });
        capitalised(&whole.unwrap_or_default()) + "."
    }

    /// Those that are judged after the sentence's own roll, or the others.
    fn conditions(&self, sentence: &Sentence, after_its_roll: bool) -> String {
        let due = sentence.conditions.iter().filter(|condition| {
            (sentence.rolls() && condition.is_about_the_roll()) == after_its_roll
        });
        let words = due.map(|condition| {
            let key = if condition.holds { "say_if" } else { "say_unless" };
            self.voice.say(key, &[("claim", &self.phrases.claim(&condition.claim))])
        });
        self.phrases.joined(words, "say_and")
    }

    fn occasion(&self, sentence: &Sentence) -> String {
        let is_a_ban = sentence.when == Some(Moment::Figure)
            && matches!(sentence.effects[..], [Effect::ForbidFigures(_)]);
        let Some(when) = sentence.when.filter(|_| !is_a_ban) else { return String::new() };
        let opening = self.voice.phrase(&format!("say_when_{}", when.word().replace('-', "_")));
        let say = |key: &str, it: String| self.voice.say(key, &[("when", &opening), ("it", &it)]);
        let Some(on) = &sentence.on else { return opening };
        let each = |on: &Selector| self.phrases.selector(on, Number::Each, &Within::Event);
        let mut unfinished = on.clone();
        if on.finds_only_features() && on.things != [Thing::Kind(FeatureKind::FIELD)] {
            unfinished.qualities.retain(|&quality| quality != Quality::Unfinished);
            unfinished.qualities.push(Quality::Unfinished);
        }
        let is_the_tile = on.things == [Thing::Tile] && on.within == Within::Event;
        match when {
            Moment::Unfinished
                if matches!(sentence.effects[0], Effect::Rate(_) | Effect::Multiply(_)) =>
            {
                let scored = self.voice.say("say_when_scored", &[("it", &self.one(&unfinished))]);
                format!("{opening}, {scored}")
            }
            Moment::Unfinished => say("say_for_each", each(&unfinished)),
            Moment::Completed if let Some(area) = self.watched(on) => self.voice.say(
                "say_when_filled",
                &[
                    ("it", &each(on)),
                    ("area", &self.phrases.area(&Area::Drawn(String::new(), area))),
                ],
            ),
            Moment::Completed if !on.finds_only_features() => {
                say("say_when_its_feature_completed", each(on))
            }
            _ if sentence.effects == [Effect::ForbidTile]
                && when == Moment::Laid
                && !is_the_tile =>
            {
                let there = Selector { within: Within::Any(new_tile().into()), ..on.clone() };
                let claim = self.phrases.claim(&Claim::Finds(Test::some(there)));
                format!("{opening}, {}", self.voice.say("say_if", &[("claim", &claim)]))
            }
            Moment::Extended | Moment::Completed | Moment::Scored => {
                crate::base::placeholders::fill(&opening, &[("it", &self.one(on))])
            }
            Moment::Laid if is_the_tile => say("say_when_laid_such", self.one(on)),
            Moment::Figure | Moment::AfterFigure | Moment::TurnEnd if is_the_tile => {
                say("say_after_laying", self.one(on))
            }
            Moment::TurnStart | Moment::GameEnd | Moment::SetUp => say("say_for_each", each(on)),
            _ if on.within == Within::Board => say("say_for_each", each(on)),
            _ if on.within == Within::Event => say(
                "say_for_each",
                each(&Selector { within: Within::Any(new_tile().into()), ..on.clone() }),
            ),
            _ => say("say_for_each_on_it", each(on)),
        }
    }

    /// The squares that complete a figure, or a place that a set declares.
    fn watched(&self, on: &Selector) -> Option<Pattern> {
        let set = self.voice.set();
        match on.things[..] {
            [Thing::Kind(kind)] => set[kind].declared.as_ref().and(set[kind].area.clone()),
            [Thing::Figure(figure)] => set[figure].area.clone().or_else(|| {
                let rule = set.rules.iter().find(|rule| {
                    rule.mechanic == Some(Mechanic::AreaFigure) && rule.names(Thing::Figure(figure))
                })?;
                let Value::Number(side) = rule.parameters.get(&Param::Size)? else { return None };
                Some(Pattern::block(*side))
            }),
            _ => None,
        }
    }

    fn effects(&self, sentence: &Sentence) -> String {
        let may_decline = sentence.may && !sentence.asks_for_consent();
        let mut may = may_decline;
        let (mut deeds, mut facts) = (Vec::new(), Vec::new());
        let mut effects: Vec<&Effect> = sentence.effects.iter().collect();
        effects.sort_by_key(|effect| matches!(effect, Effect::Home { all: true, .. }));
        for effect in effects {
            match self.deed(sentence, effect, may) {
                Some(deed) => deeds.push(deed),
                None => facts.push(self.fact(sentence, effect)),
            }
            may = false;
        }
        let proviso = self.conditions(sentence, true);
        let mut later = deeds.iter_mut().skip(1).chain(&mut facts);
        if let Some(last) = later.next_back().filter(|_| !proviso.is_empty()) {
            *last += &format!(" ({proviso})");
        }
        let deeds = match &deeds[..] {
            [first, rest @ ..] if may_decline && !rest.is_empty() => self.voice.say(
                "say_then",
                &[("first", first), ("rest", &self.phrases.joined(rest.to_vec(), "say_and"))],
            ),
            _ => self.phrases.joined(deeds, "say_and"),
        };
        let deeds =
            (!deeds.is_empty()).then(|| format!("{} {deeds}", self.phrases.who(&sentence.to)));
        match (deeds, self.phrases.joined(facts, "say_and")) {
            (None, facts) => facts,
            (Some(deeds), facts) if facts.is_empty() => deeds,
            (Some(deeds), facts) => {
                self.voice.say("say_then", &[("first", &deeds), ("rest", &facts)])
            }
        }
    }

    fn tokens(&self, token: crate::model::FigureId, n: u32) -> String {
        let selector = Selector::of([Thing::Figure(token)], Within::Event);
        if n == 1 {
            self.one(&selector)
        } else {
            format!("{n} {}", self.phrases.thing(&Thing::Figure(token), n))
        }
    }

    fn what_is_put(&self, put: &Put) -> String {
        match (&put.pile, &put.figures.things[..]) {
            (Some(pile), &[Thing::Figure(token)]) => {
                self.amount(pile, &|n| self.tokens(token, n.unsigned_abs()))
            }
            _ => self.phrases.selector(&put.figures, Number::One, &Within::Board),
        }
    }

    /// An effect as something that a player does.
    fn deed(&self, sentence: &Sentence, effect: &Effect, may: bool) -> Option<String> {
        let say = |verb: &str, values: &[(&str, &str)]| {
            self.voice.say(&format!("say_{}{verb}", if may { "may_" } else { "" }), values)
        };
        let set = self.voice.set();
        Some(match effect {
            Effect::Roll(die) => {
                let (die, mut faces) = (&set[*die], set[*die].faces.clone());
                faces.sort_unstable();
                faces.dedup();
                let faces = self.phrases.joined(faces.iter().map(i32::to_string), "say_or");
                say(if die.is_bag { "draw" } else { "roll" }, &[("faces", &faces)])
            }
            Effect::Spend(count, token) => say("spend", &[("thing", &self.tokens(*token, *count))]),
            Effect::Put(put) if may || !put.is_automatic() || put.pile.is_some() => {
                let figures = self.what_is_put(put);
                let words = say(
                    if put.is_move { "move" } else { "put" },
                    &[("thing", &figures), ("place", &self.place(sentence, &put.onto))],
                );
                if put.otherwise_home {
                    format!("{words} ({})", self.voice.phrase("say_otherwise_home"))
                } else {
                    words
                }
            }
            Effect::Home { figures, all: false } => say(
                "home",
                &[("thing", &self.phrases.selector(figures, Number::One, &Within::Board))],
            ),
            Effect::Home { figures, all: true } if figures.is_personal() => self.voice.say(
                "say_home_all",
                &[("thing", &self.phrases.selector(figures, Number::Each, &Within::Board))],
            ),
            Effect::Score(amount) => {
                let is_a_loss = matches!(amount.size, Size::Each(..0));
                let points = |n: i32| {
                    fill_n(
                        &self.voice.form("say_points", n.unsigned_abs()),
                        if is_a_loss { -n } else { n },
                    )
                };
                self.voice.say(
                    if is_a_loss { "say_lose" } else { "say_score" },
                    &[("amount", &self.amount(amount, &points))],
                )
            }
            Effect::Give(token, amount) => self.voice.say(
                "say_give",
                &[("amount", &self.amount(amount, &|n| self.tokens(*token, n.unsigned_abs())))],
            ),
            Effect::Again { chains } => {
                self.voice.phrase(if *chains { "say_again" } else { "say_again_once" })
            }
            _ => return None,
        })
    }

    /// Where a figure is put. Without `on`, `it` is the new tile, which no one has mentioned yet.
    fn place(&self, sentence: &Sentence, onto: &Selector) -> String {
        match (&sentence.on, &onto.within) {
            (None, _) if *onto == Selector::it() => {
                self.phrases.selector(&new_tile(), Number::One, &Within::Board)
            }
            (None, Within::It) => {
                self.one(&Selector { within: Within::Any(new_tile().into()), ..onto.clone() })
            }
            _ => self.one(onto),
        }
    }

    /// An effect as something that is so.
    fn fact(&self, sentence: &Sentence, effect: &Effect) -> String {
        let say = |key: &str, values: &[(&str, &str)]| self.voice.say(key, values);
        let subject = |otherwise: Thing| {
            self.one(sentence.on.as_ref().unwrap_or(&Selector::of([otherwise], Within::Event)))
        };
        match effect {
            Effect::Put(put) => {
                let figure = self.what_is_put(put);
                say(
                    "say_goes_on",
                    &[("thing", &figure), ("place", &self.place(sentence, &put.onto))],
                )
            }
            Effect::Home { figures, .. } => say(
                "say_all_go_home",
                &[("thing", &self.phrases.selector(figures, Number::Each, &Within::Board))],
            ),
            Effect::Rate(rates) => {
                let complete_city = Selector {
                    qualities: vec![Quality::Complete],
                    ..Selector::of([Thing::Kind(FeatureKind::CITY)], Within::Beside)
                };
                let units = [
                    Selector::of([Thing::Tile], Within::Event),
                    Selector::of([Thing::Pennant], Within::Event),
                    complete_city,
                ];
                let points = |n: i32| fill_n(&self.voice.form("say_points", n.unsigned_abs()), n);
                let terms = rates.iter().zip(units).filter_map(|(rate, unit)| {
                    Some(self.amount(&Amount::each((*rate)?, Some(unit)), &points))
                });
                say(
                    if self.is_ordinary { "say_pays" } else { "say_rate" },
                    &[("amount", &self.phrases.joined(terms, "say_and"))],
                )
            }
            Effect::Multiply(factor) => match (factor.times, factor.over) {
                (0, _) => self.voice.phrase("say_nothing"),
                (times, 1) => say("say_multiply", &[("n", &times.to_string())]),
                (times, _) => {
                    let how = if times == 1 {
                        self.voice.phrase("say_halve")
                    } else {
                        say("say_multiply", &[("n", &format!("{}½", times / 2))])
                    };
                    format!(
                        "{how}, {}",
                        self.voice.phrase(if factor.rounds_up {
                            "say_round_up"
                        } else {
                            "say_round_down"
                        })
                    )
                }
            },
            Effect::Strength(amount) => {
                let followers = |n: i32| {
                    format!("{n} {}", self.phrases.thing(&Thing::Follower, n.unsigned_abs()))
                };
                // What is counted lies "on it", which must not seem to be the follower.
                let mut thing = subject(Thing::Follower);
                if amount
                    .per
                    .iter()
                    .any(|(_, per)| matches!(per.within, Within::It | Within::Counting))
                {
                    let feature = self.one(&Selector::of([Thing::AnyFeature], Within::Event));
                    thing = format!("{thing} {}", say("say_in", &[("place", &feature)]));
                }
                say(
                    "say_strength",
                    &[("thing", &thing), ("amount", &self.amount(amount, &followers))],
                )
            }
            Effect::BreakTie(selector) => say(
                "say_break_tie",
                &[
                    ("it", &subject(Thing::AnyFeature)),
                    ("thing", &self.phrases.own(selector, SOME)),
                ],
            ),
            Effect::Protect { figures, from_rules } => say(
                if *from_rules { "say_protect" } else { "say_shield" },
                &[("thing", &self.one(figures))],
            ),
            Effect::ForbidTile => self.voice.phrase("say_forbid_tile"),
            Effect::ForbidFigures(figures) if sentence.when == Some(Moment::Figure) => {
                let figures = self.phrases.selector(figures, Number::One, &Within::Board);
                say("say_forbid_on", &[("thing", &figures), ("place", &subject(Thing::AnyFeature))])
            }
            Effect::Hand(tiles) => fill_n(&self.voice.form("say_hand", *tiles), tiles),
            Effect::Hold(tiles) => {
                let names = tiles
                    .iter()
                    .map(|&tile| format!("“{}”", self.voice.literal(&self.voice.set()[tile].id)));
                say("say_hold", &[("thing", &self.phrases.joined(names, "say_and"))])
            }
            _ => self.voice.phrase("say_no_figure"),
        }
    }

    /// "2 points for each well on it". `units` puts a number into words.
    fn amount(&self, amount: &Amount, units: &dyn Fn(i32) -> String) -> String {
        let things = |per: &Selector, number| self.phrases.selector(per, number, &Within::Event);
        let words = match (&amount.size, &amount.per) {
            (&Size::Each(n), None) => units(n),
            (&Size::Each(n), Some((measure, per))) => {
                let (key, number, group) = match *measure {
                    Measure::Groups(1)
                        if per.things == [Thing::Roll] && self.phrases.rolls_are_drawn() =>
                    {
                        ("say_per_draw", Number::Each, 1)
                    }
                    Measure::Groups(1) => ("say_per", Number::Each, 1),
                    Measure::Groups(group) => ("say_per_group", Number::Many(group), group),
                    Measure::Kinds => ("say_per_kind", Number::Each, 1),
                    Measure::Sets => ("say_per_set", Number::Each, 1),
                    Measure::NewKinds => ("say_per_new_kind", Number::Each, 1),
                };
                self.voice.say(
                    key,
                    &[
                        ("amount", &units(n)),
                        ("n", &group.to_string()),
                        ("thing", &things(per, number)),
                    ],
                )
            }
            (Size::ByCount(list), per) => {
                let (key, number, group) = match per {
                    Some((Measure::Groups(group), _)) => ("say_list", SOME, *group),
                    _ => ("say_list_kinds", Number::Each, 1),
                };
                let last = list.len() - 1;
                let points = list
                    .iter()
                    .enumerate()
                    .map(|(index, &n)| if index == last { units(n) } else { n.to_string() });
                let counts: Vec<String> =
                    (1..=list.len() as u32).map(|count| (count * group).to_string()).collect();
                let thing = per.as_ref().map_or(String::new(), |(_, per)| things(per, number));
                self.voice.say(
                    key,
                    &[
                        ("amount", &self.phrases.joined(points, "say_or")),
                        ("n", &counts.join(", ")),
                        ("thing", &thing),
                    ],
                )
            }
        };
        match amount.at_most {
            Some(most) => {
                self.voice.say("say_capped", &[("amount", &words), ("n", &most.to_string())])
            }
            None => words,
        }
    }
}
