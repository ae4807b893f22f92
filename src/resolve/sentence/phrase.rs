//! Reads the phrases of a rule: selectors, conditions, addressees and what is counted.
//!
//! ```text
//! selector  quality* thing (or thing)* [except thing (or thing)*] clause* [place]
//! clause    [not] (with | without | at | near | beside) test (and test)*
//! test      [N | at least N | at most N | exactly N | multiple of N | no] (quality* things | "(" selector ")")
//! place     anywhere | beside it | (in | on) (it | supply | area | selector)
//! ```

use super::sense;
use super::things::Sort;
use super::words::Words;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::{
    Area, Bound, Claim, FeatureKind, Lines, Measure, Pattern, Quality, Reach, RuleId, Selector,
    SetId, Test, Thing, Who, Within, Worded,
};
use crate::resolve::checker::Checker;
use crate::syntax::plain;

pub const JOINING_WORDS: [&str; 11] =
    ["or", "except", "with", "without", "and", "at", "near", "beside", "in", "on", "anywhere"];

/// Where a selector looks if it does not say, and what `it` may be there.
#[derive(Clone)]
pub struct Setting {
    pub within: Within,
    /// Empty if there is no `it`.
    pub it: Vec<Thing>,
    pub sort: Sort,
    /// Whether it is about one player's things, even without `my`.
    pub is_personal: bool,
}

pub struct Phrase<'p, 'a> {
    checker: &'p mut Checker<'a>,
    set: SetId,
    pub words: Words,
    depth: usize,
}

impl<'p, 'a> Phrase<'p, 'a> {
    /// Reads the whole of `text` with `read`.
    pub fn read<T>(
        checker: &'p mut Checker<'a>,
        set: SetId,
        (text, span): (&str, &Span),
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut words = Words::new(text, span);
        words.drop_fillers(|word| checker.thing_in_play(set, word, Sort::Any).is_some());
        let mut phrase = Self { checker, set, words, depth: 0 };
        let value = read(&mut phrase)?;
        match phrase.words.peek() {
            "" => Some(value),
            _ => phrase.unknown("word that can follow", &JOINING_WORDS.map(String::from)),
        }
    }

    /// Reports the next word, which should have been one of `known`.
    fn unknown<T>(&mut self, what: &str, known: &[String]) -> Option<T> {
        const MOST_LISTED: usize = 40;
        let (word, known) = (self.words.peek(), || known.iter().map(String::as_str));
        let message = match word {
            "" => format!("this ends where a {what} should come"),
            _ => format!("{} is not a {what} here", quoted(word)),
        };
        let choices =
            wording::list(known().take(MOST_LISTED).map(|word| format!("`{word}`")), "or");
        let guess = wording::nearest(word, known()).filter(|meant| *meant != word);
        let help = guess.map_or(String::new(), |meant| format!("Did you mean `{meant}`? "))
            + &format!("The choices are {choices}.");
        self.checker.reports_unknown_names().then_some(())?;
        self.checker.refuse(Code::UnknownWord, &self.words.span(), message, help)
    }

    fn thing(&mut self, sort: Sort) -> Option<Thing> {
        let named = match self.words.ahead(1) {
            "symbol" | "symbols" => Some(Sort::Symbol),
            "figure" | "figures" | "token" | "tokens" => Some(Sort::Figure),
            _ => None,
        };
        let sort = named.unwrap_or(sort);
        let Some(thing) = self.checker.thing(self.set, self.words.peek(), sort) else {
            let what = if sort == Sort::Figure { "figure or token" } else { "thing" };
            return self.unknown(what, &self.checker.thing_words(sort));
        };
        self.words.take();
        named.map(|_| self.words.take());
        Some(thing)
    }

    fn things(&mut self, sort: Sort) -> Option<Vec<(Thing, Span)>> {
        let mut things = Vec::new();
        while things.is_empty() || self.words.eat("or") {
            let span = self.words.span();
            things.push((self.thing(sort)?, span));
        }
        Some(things)
    }

    pub fn selector(&mut self, setting: &Setting) -> Option<Selector> {
        self.selector_with(setting, true)
    }

    /// Without `has_tail` it stops after the things, unless it is in brackets.
    fn selector_with(&mut self, setting: &Setting, has_tail: bool) -> Option<Selector> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!("phrases are nested more than {} deep here", limits::NESTING);
            return self.checker.refuse(
                Code::Limit,
                &self.words.span(),
                message,
                "Split the rule into several.",
            );
        }
        let selector = if self.words.eat("(") {
            let inner = self.selector(setting)?;
            if !self.words.eat(")") {
                return self.unknown("closing bracket", &[")".into()]);
            }
            inner
        } else {
            self.bare_selector(setting, has_tail)?
        };
        self.depth -= 1;
        Some(selector)
    }

    fn bare_selector(&mut self, setting: &Setting, has_tail: bool) -> Option<Selector> {
        let mut selector = Selector::default();
        while let Some(quality) = self.quality() {
            selector.qualities.push(quality);
        }
        if setting.is_personal && !selector.is_personal() {
            selector.qualities.insert(0, Quality::My);
        }
        let (things, spans): (_, Vec<Span>) = self.things(setting.sort)?.into_iter().unzip();
        selector.things = things;
        if self.words.eat("except") {
            selector.except = self.things(setting.sort)?.into_iter().map(|named| named.0).collect();
        }
        let own =
            if selector.things == [Thing::It] { &setting.it } else { &selector.things }.clone();
        while has_tail && self.clause(&own, &mut selector.clauses)? {}
        let place = if has_tail { self.place(setting)? } else { None };
        selector.within = place.unwrap_or_else(|| self.usual_place(&selector, setting));
        match sense::of_selector(&self.checker.set, &selector, &setting.it) {
            Some((index, fault)) => {
                self.checker.passed(Err(fault.at(Code::UnworkableRule, &spans[index])))
            }
            None => Some(selector),
        }
    }

    fn quality(&mut self) -> Option<Quality> {
        let quality = match self.words.peek() {
            "own" | "your" | "their" => Quality::My,
            "completed" | "finished" => Quality::Complete,
            "incomplete" => Quality::Unfinished,
            "unclaimed" => Quality::Free,
            "longest" | "biggest" => Quality::Largest,
            "shortest" => Quality::Smallest,
            word => Quality::named(word)?,
        };
        // With nothing after it, it must be somebody's id.
        let next = self.words.ahead(1);
        (!next.is_empty() && next != ")" && !JOINING_WORDS.contains(&next)).then_some(())?;
        self.words.take().map(|_| quality)
    }

    fn usual_place(&self, selector: &Selector, setting: &Setting) -> Within {
        let set = &self.checker.set;
        let is_token =
            |thing: &Thing| matches!(*thing, Thing::Figure(figure) if set[figure].neutral);
        let is_only = |things: &[Thing], kind| things == [Thing::Kind(kind)];
        let borders = |a, b| is_only(&selector.things, a) && is_only(&setting.it, b);
        match &selector.things[..] {
            [Thing::It] => Within::It,
            [Thing::Roll] => Within::Board,
            [Thing::Point] if selector.is_personal() => Within::Board,
            things if selector.is_personal() && things.iter().all(is_token) => Within::Supply,
            _ if setting.within != Within::It => setting.within.clone(),
            _ if borders(FeatureKind::CITY, FeatureKind::FIELD)
                || borders(FeatureKind::FIELD, FeatureKind::CITY) =>
            {
                Within::Beside
            }
            _ => Within::It,
        }
    }

    /// Reads one clause about `things`, if one comes next.
    fn clause(&mut self, things: &[Thing], clauses: &mut Vec<Test>) -> Option<bool> {
        let is_negated = self.words.peek() == "not"
            && ["with", "at", "near", "beside"].contains(&self.words.ahead(1));
        let word = self.words.ahead(is_negated.into());
        let within = match word {
            "with" | "without" => Within::It,
            "at" => Within::Area(Area::Tiles),
            "near" => Within::Area(Area::Drawn("3x3".into(), Pattern::block(3))),
            "beside" if self.words.ahead(1) != "it" => Within::Beside,
            _ => return Some(false),
        };
        let denies = is_negated != (word == "without");
        (0..=usize::from(is_negated)).for_each(|_| drop(self.words.take()));
        let setting = Setting { within, it: things.into(), sort: Sort::Any, is_personal: false };
        loop {
            let mut test = self.test(&setting, false)?;
            if denies {
                test.bound = match test.bound {
                    Bound::AtLeast(least @ 1..) => Bound::AtMost(least - 1),
                    _ => {
                        return self.unknown(
                            "plain thing, which `without` and `not` need,",
                            &["with".into()],
                        );
                    }
                };
            }
            clauses.push(test);
            if !self.words.eat("and")
                || ["with", "without", "near", "beside", "not"].contains(&self.words.peek())
            {
                return Some(true);
            }
        }
    }

    fn bound(&mut self) -> Option<Bound> {
        let kinds = [
            ("at least", Bound::AtLeast as fn(u32) -> Bound),
            ("at most", Bound::AtMost),
            ("exactly", Bound::Exactly),
            ("multiple of", |number| {
                if number == 0 { Bound::Exactly(0) } else { Bound::MultipleOf(number) }
            }),
        ];
        match kinds.into_iter().find(|kind| self.words.eat(kind.0)) {
            Some((_, bound)) => self
                .words
                .number()
                .or_else(|| self.unknown("number", &["1".into(), "2".into(), "3".into()]))
                .map(bound),
            None if self.words.eat("no") => Some(Bound::AtMost(0)),
            None => Some(Bound::AtLeast(self.words.number().unwrap_or(1))),
        }
    }

    fn test(&mut self, setting: &Setting, has_tail: bool) -> Option<Test> {
        Some(Test { bound: self.bound()?, selector: self.selector_with(setting, has_tail)? })
    }

    fn place(&mut self, setting: &Setting) -> Option<Option<Within>> {
        Some(Some(if self.words.eat("anywhere") {
            Within::Board
        } else if self.words.eat("beside it") {
            Within::Beside
        } else if self.words.eat("around it") {
            Within::Area(Area::Drawn("around".into(), Pattern::around()))
        } else if !self.words.eat("in") && !self.words.eat("on") {
            return Some(None);
        } else if self.words.eat("it") {
            Within::It
        } else if self.words.eat("board") {
            Within::Board
        } else if ["supply", "hand", "my supply", "my hand"]
            .iter()
            .any(|place| self.words.eat(place))
        {
            Within::Supply
        } else if let Some(area) = self.area()? {
            Within::Area(area)
        } else if self.words.peek() != "("
            && Quality::named(self.words.peek()).is_none()
            && self.checker.thing(self.set, self.words.peek(), Sort::Any).is_none()
        {
            let places = ["it", "board", "supply", "tiles", "area", "quadrant"]
                .into_iter()
                .chain(Pattern::NAMES)
                .chain(Lines::ALL.iter().map(|lines| lines.word()));
            let own = self
                .checker
                .source(self.set)
                .raw
                .area
                .items()
                .iter()
                .filter_map(|area| area.id.get().cloned());
            let known: Vec<String> = places
                .map(String::from)
                .chain(own)
                .chain(self.checker.thing_words(Sort::Any))
                .collect();
            return self.unknown("place", &known);
        } else {
            let anywhere = Setting {
                within: Within::Board,
                sort: Sort::Any,
                is_personal: false,
                ..setting.clone()
            };
            Within::Any(self.selector(&anywhere)?.into())
        }))
    }

    fn area(&mut self) -> Option<Option<Area>> {
        let is_unbroken = self.words.eat("unbroken");
        let area = match (self.words.peek(), Lines::named(self.words.peek())) {
            (_, Some(lines)) => {
                self.words.take();
                let counted = self.checker.thing(self.set, self.words.ahead(1), Sort::Any);
                let can_count = |thing: &Thing| {
                    thing.is_figure() || matches!(thing, Thing::Symbol(_) | Thing::Pennant)
                };
                if !is_unbroken
                    && counted.as_ref().is_some_and(can_count)
                    && self.words.eat("within")
                {
                    return Some(Some(Area::Spanning(lines, self.thing(Sort::Any)?)));
                }
                return Some(Some(Area::Lines(
                    lines,
                    if is_unbroken { Reach::Unbroken } else { self.reach()? },
                )));
            }
            _ if is_unbroken => {
                return self
                    .unknown("line", &Lines::ALL.iter().map(Lines::to_string).collect::<Vec<_>>());
            }
            ("tiles", _) if self.words.ahead(1) != "with" => Some(Area::Tiles),
            ("area", _) => Some(Area::Own),
            ("quadrant", _) => Some(Area::Quadrant),
            (word, _) => self.checker.drawn_area(self.set, word),
        };
        Some(area.inspect(|_| drop(self.words.take())))
    }

    fn reach(&mut self) -> Option<Reach> {
        let kinds = [("within", Reach::UpTo as fn(Option<u32>) -> Reach), ("by", Reach::Exactly)];
        let Some((_, reach)) = kinds.into_iter().find(|kind| self.words.eat(kind.0)) else {
            return Some(Reach::Any);
        };
        match self.words.peek().parse() {
            _ if self.words.eat("roll") => Some(reach(None)),
            Ok(distance @ 1..=100) => self.words.take().map(|_| reach(Some(distance))),
            _ => self.unknown(
                "distance from 1 to 100",
                &["roll".into(), "1".into(), "2".into(), "3".into()],
            ),
        }
    }

    pub fn claim(&mut self, setting: &Setting) -> Option<Claim> {
        if self.words.eat("most") {
            self.selector(&Setting { is_personal: true, ..setting.clone() }).map(Claim::Most)
        } else if self.words.eat("record") {
            let tiles =
                self.words.peek().is_empty().then(|| Selector::of([Thing::Tile], Within::It));
            tiles.or_else(|| self.selector(setting)).map(Claim::Record)
        } else if self.words.eat("more") {
            let more = self.selector(setting)?;
            if !self.words.eat("than") {
                return self.unknown("word that can follow", &["than".into()]);
            }
            Some(Claim::More(more, self.selector(setting)?))
        } else if !self.words.ahead(1).is_empty() && self.words.eat("after") {
            self.earlier_rule().map(Claim::After)
        } else if self.words.eat("roll is") {
            let exact = self.words.number().map(Bound::Exactly);
            // "At most 0" is how "no roll" is held.
            let bound = match exact.or_else(|| self.bound())? {
                Bound::AtMost(0) => Bound::Exactly(0),
                bound => bound,
            };
            Some(Claim::Finds(Test { bound, selector: Selector::of([Thing::Roll], Within::Board) }))
        } else {
            self.test(setting, true).map(Claim::Finds)
        }
    }

    /// One of the set's rules so far that happens at a moment of its own.
    fn earlier_rule(&mut self) -> Option<RuleId> {
        let rules = self.checker.set.rules.iter().enumerate();
        let own = rules.filter(|(_, rule)| {
            rule.set == self.set && rule.sentence.as_ref().is_some_and(sense::happens)
        });
        let (indexes, ids): (Vec<usize>, Vec<String>) =
            own.map(|(index, rule)| (index, plain(&rule.id))).unzip();
        if let Some(found) = ids.iter().position(|id| id == self.words.peek()) {
            return self.words.take().map(|_| RuleId(indexes[found]));
        }
        self.checker.rules_are_sound.then_some(())?;
        let message =
            format!("{} is not a rule that can have come before", quoted(self.words.peek()));
        let help = format!(
            "{} Name one that is written above this one. It must do something by itself: not a ban, nor part of a feature's sum.",
            if ids.is_empty() {
                "There is none yet.".into()
            } else {
                wording::remedy(self.words.peek(), ids.iter().map(String::as_str))
            }
        );
        self.checker.refuse(Code::UnknownWord, &self.words.span(), message, help)
    }

    pub fn who(&mut self, setting: &Setting) -> Option<Who> {
        let personal = Setting { is_personal: true, ..setting.clone() };
        if ["each with", "holder of", "each player with"].iter().any(|words| self.words.eat(words))
        {
            return self.test(&personal, true).map(Who::Having);
        }
        let plain = [
            ("owner", Who::Owner),
            ("owners", Who::Owner),
            ("player", Who::Player),
            ("each player", Who::Each),
            ("each", Who::Each),
            ("others", Who::Others),
        ];
        if let Some((_, who)) = plain.into_iter().find(|known| self.words.eat(known.0)) {
            Some(who)
        } else if self.words.eat("most") {
            self.selector(&personal).map(Who::Most)
        } else if self.words.eat("fewest") {
            self.selector(&personal).map(Who::Fewest)
        } else {
            let known = [
                "owner",
                "player",
                "each",
                "others",
                "each with ...",
                "holder of ...",
                "most ...",
                "fewest ...",
            ];
            self.unknown("player", &known.map(String::from))
        }
    }

    pub fn per(&mut self, setting: &Setting) -> Option<(Measure, Selector)> {
        let measure = if self.words.eat("new kind of") {
            Measure::NewKinds
        } else if self.words.eat("kind of") || self.words.eat("kinds of") {
            Measure::Kinds
        } else if self.words.eat("set of") || self.words.eat("sets of") {
            Measure::Sets
        } else {
            Measure::Groups(self.words.number().unwrap_or(1).max(1))
        };
        Some((measure, self.selector(setting)?))
    }

    /// "gold", or "2 gold".
    pub fn tokens(&mut self) -> Option<(u32, Thing)> {
        Some((self.words.number().unwrap_or(1), self.thing(Sort::Figure)?))
    }
}
