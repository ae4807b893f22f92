//! A rule's selectors and conditions in words.

use super::Voice;
use crate::base::wording;
use crate::model::{
    Area, Bound, Claim, FeatureKind, Quality, Reach, Selector, Test, Thing, Who, Within, Worded,
};

/// How many of a thing are meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    /// "a well", or "the dragon".
    One,
    /// "well", after "each".
    Each,
    /// "wells", as it goes with this number.
    Many(u32),
}

/// A plural that follows no number.
pub const SOME: Number = Number::Many(5);

pub struct Phrases<'v>(pub &'v dyn Voice);

impl Phrases<'_> {
    pub fn joined(&self, parts: impl IntoIterator<Item = String>, conjunction: &str) -> String {
        wording::list(parts, &self.0.phrase(conjunction))
    }

    pub fn thing(&self, thing: &Thing, n: u32) -> String {
        let key = match thing {
            Thing::It => "it",
            Thing::Tile => "tile",
            Thing::Gap => "gap",
            Thing::Pennant => "pennant",
            Thing::AnyFeature => "feature",
            Thing::AnyFigure => "figure",
            Thing::Follower => "follower",
            Thing::Corner => "corner",
            Thing::Roll => "roll",
            Thing::Point => "point",
            Thing::Kind(kind) if FeatureKind::BUILT_IN.contains(kind) => kind.built_in_word(),
            _ => return self.0.noun(thing, n),
        };
        self.0.form(&format!("noun_{key}"), n)
    }

    /// Whether `roll` can only be a number from a bag.
    pub fn rolls_are_drawn(&self) -> bool {
        let dice = &self.0.set().dice;
        !dice.is_empty() && dice.iter().all(|die| die.is_bag)
    }

    /// What a selector finds. Where it looks is left unsaid if that is `usual`.
    pub fn selector(&self, selector: &Selector, number: Number, usual: &Within) -> String {
        let n = if let Number::Many(n) = number { n } else { 1 };
        let nouns = |things: &[Thing], n| {
            self.joined(things.iter().map(|thing| self.thing(thing, n)), "say_or")
        };
        let mut qualities = selector.qualities.clone();
        qualities.sort_by_key(|quality| std::cmp::Reverse(*quality));
        let mut words = qualities.into_iter().fold(nouns(&selector.things, n), |words, quality| {
            self.0.say(&format!("say_{}", quality.word()), &[("thing", &words)])
        });
        if number == Number::One && selector.things != [Thing::It] {
            words = self.with_article(selector, &words);
        }
        if !selector.except.is_empty() {
            let others = Selector::of(selector.except.clone(), Within::It);
            words = self.0.say(
                "say_except",
                &[("thing", &words), ("others", &self.selector(&others, Number::One, &Within::It))],
            );
        }
        let place = self.place(selector, usual);
        let clauses = self.joined(selector.clauses.iter().map(|test| self.clause(test)), "say_and");
        // A place after a clause that ends in another thing's place would seem to be that thing's.
        let is_short = selector.clauses.iter().all(|test| {
            test.selector.clauses.is_empty() && self.place(&test.selector, &Within::It).is_empty()
        });
        let parts = match &selector.within {
            _ if place.is_empty() || clauses.is_empty() => [words, clauses, place],
            Within::Any(other) if other.qualities == [Quality::New] => [words, place, clauses],
            within if is_short && !matches!(within, Within::Any(_)) => [words, clauses, place],
            _ => [words, place, format!("({clauses})")],
        };
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn with_article(&self, selector: &Selector, words: &str) -> String {
        let set = self.0.set();
        let is_unique = |thing: &Thing| matches!(*thing, Thing::Figure(figure) if set[figure].neutral && set[figure].count == 1);
        if selector.things.iter().all(is_unique)
            || selector.rank().is_some()
            || selector.things == [Thing::Tile] && selector.qualities.contains(&Quality::New)
        {
            return self.0.say("say_the", &[("thing", words)]);
        }
        let phrase = self.0.say("say_a", &[("thing", words)]);
        match phrase.strip_prefix("a ").filter(|_| self.0.is_english()) {
            Some(rest) if rest.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {rest}"),
            _ => phrase,
        }
    }

    fn clause(&self, test: &Test) -> String {
        if !test.selector.clauses.is_empty() {
            let head = Test {
                bound: test.bound,
                selector: Selector { clauses: Vec::new(), ..test.selector.clone() },
            };
            let inner = self
                .joined(test.selector.clauses.iter().map(|inner| self.clause(inner)), "say_and");
            return format!("{} ({inner})", self.clause(&head));
        }
        match test.bound {
            Bound::AtMost(0) => self.0.say(
                "say_without",
                &[("thing", &self.selector(&test.selector, Number::One, &Within::It))],
            ),
            _ => self.0.say("say_with", &[("thing", &self.test(test, &Within::It))]),
        }
    }

    fn bounded(&self, bound: Bound, thing: &dyn Fn(u32) -> String) -> String {
        let (key, n) = match bound {
            Bound::AtLeast(n) => ("say_at_least", n),
            Bound::AtMost(n) => ("say_at_most", n),
            Bound::Exactly(n) => ("say_exactly", n),
            Bound::MultipleOf(n) => ("say_multiple", n),
        };
        self.0.say(key, &[("n", &n.to_string()), ("thing", &thing(n))]).trim_end().into()
    }

    pub fn test(&self, test: &Test, usual: &Within) -> String {
        match test.bound {
            Bound::AtLeast(1) => self.selector(&test.selector, Number::One, usual),
            bound => {
                self.bounded(bound, &|n| self.selector(&test.selector, Number::Many(n), usual))
            }
        }
    }

    fn place(&self, selector: &Selector, usual: &Within) -> String {
        let is_nowhere = matches!(selector.things[..], [Thing::Roll])
            || selector.things == [Thing::Point] && selector.is_personal();
        match &selector.within {
            within if within == usual || is_nowhere => String::new(),
            Within::Event => String::new(),
            Within::Counting if *usual == Within::It => String::new(),
            Within::It if selector.things == [Thing::It] => String::new(),
            Within::It | Within::Counting => self.0.phrase("say_in_it"),
            Within::Beside => self.0.phrase("say_beside"),
            Within::Board => self.0.phrase("say_anywhere"),
            Within::Supply => self.0.phrase("say_in_supply"),
            Within::Area(area) => self.area(area),
            Within::Any(place) if matches!(place.things[..], [Thing::Symbol(_)]) => {
                self.clause(&Test::some((**place).clone()))
            }
            Within::Any(place) => self
                .0
                .say("say_in", &[("place", &self.selector(place, Number::One, &Within::Board))]),
        }
    }

    pub fn area(&self, area: &Area) -> String {
        match area {
            Area::Tiles => self.0.phrase("say_on_its_tiles"),
            Area::Own => self.0.phrase("say_in_its_area"),
            Area::Quadrant => self.0.phrase("say_in_quadrant"),
            Area::Drawn(_, pattern) => match (pattern.name(), pattern.block_side()) {
                (_, Some(side)) => self.0.say("say_in_block", &[("n", &side.to_string())]),
                (Some(name), _) => self.0.phrase(&format!("say_{name}")),
                _ => self.0.phrase("say_in_drawn"),
            },
            Area::Spanning(lines, thing) => {
                let line = self.0.phrase(&format!("say_{}", lines.word()));
                let reach = self.0.say("say_spanning", &[("thing", &self.thing(thing, 1))]);
                format!("{line} ({reach})")
            }
            Area::Lines(lines, reach) => {
                let line = self.0.phrase(&format!("say_{}", lines.word()));
                let with = |key: &str, n: Option<u32>| match n {
                    Some(n) => fill_n(&self.0.form(key, n), n),
                    None => self.0.phrase(&format!("{key}_roll")),
                };
                let reach = match *reach {
                    Reach::Any => return line,
                    Reach::Unbroken => self.0.phrase("say_unbroken"),
                    Reach::UpTo(n) => with("say_within", n),
                    Reach::Exactly(n) => with("say_by", n),
                };
                format!("{line} ({reach})")
            }
        }
    }

    pub fn claim(&self, claim: &Claim) -> String {
        let all = |selector| self.selector(selector, SOME, &Within::Event);
        match claim {
            Claim::Finds(test)
                if test.selector.things == [Thing::Roll] && test.bound == Bound::AtMost(0) =>
            {
                self.0.phrase("say_no_roll")
            }
            Claim::Finds(test) if test.selector.things == [Thing::Roll] => {
                let key = if self.rolls_are_drawn() { "say_draw_is" } else { "say_roll_is" };
                self.0.say(key, &[("n", &self.bounded(test.bound, &|_| String::new()))])
            }
            Claim::Finds(test) if test.selector.things == [Thing::It] => {
                let words = self.selector(&test.selector, Number::One, &Within::It);
                self.0.say(
                    "say_it_is",
                    &[("thing", words.replacen(&self.thing(&Thing::It, 1), "", 1).trim())],
                )
            }
            Claim::Finds(test) if test.bound == Bound::AtMost(0) => self.0.say(
                "say_there_is_no",
                &[("thing", &self.selector(&test.selector, Number::Each, &Within::Event))],
            ),
            Claim::Finds(test) => {
                let (Bound::AtLeast(n)
                | Bound::AtMost(n)
                | Bound::Exactly(n)
                | Bound::MultipleOf(n)) = test.bound;
                crate::base::placeholders::fill(
                    &self.0.form("say_there_is", n),
                    &[("thing", &self.test(test, &Within::Event))],
                )
            }
            Claim::Most(selector) => {
                self.0.say("say_has_most", &[("thing", &self.own(selector, SOME))])
            }
            Claim::Record(selector) => {
                self.0.say("say_record", &[("thing", &self.selector(selector, SOME, &Within::It))])
            }
            Claim::After(rule) => self.0.say("say_after", &[("rule", &self.0.rule(*rule))]),
            Claim::More(more, fewer) => {
                self.0.say("say_more", &[("thing", &all(more)), ("others", &all(fewer))])
            }
        }
    }

    /// A selector that is about one player's things, which the sentence has already said.
    pub fn own(&self, selector: &Selector, number: Number) -> String {
        self.selector(&without_my(selector), number, &own_place(self.0, selector))
    }

    pub fn who(&self, who: &Who) -> String {
        match who {
            Who::Owner => self.0.phrase("say_owner"),
            Who::Player => self.0.phrase("say_player"),
            Who::Each => self.0.phrase("say_each"),
            Who::Others => self.0.phrase("say_others"),
            Who::Having(Test { bound, selector }) => {
                let test = Test { bound: *bound, selector: without_my(selector) };
                self.0.say(
                    "say_having",
                    &[("thing", &self.test(&test, &own_place(self.0, selector)))],
                )
            }
            Who::Most(selector) => self.0.say("say_most", &[("thing", &self.own(selector, SOME))]),
            Who::Fewest(selector) => {
                self.0.say("say_fewest", &[("thing", &self.own(selector, SOME))])
            }
        }
    }
}

/// What a selector counts, without where it looks: "tile with a river".
pub fn counted(voice: &dyn Voice, per: &Selector) -> String {
    Phrases(voice).selector(per, Number::Each, &per.within)
}

fn without_my(selector: &Selector) -> Selector {
    let qualities = selector.qualities.iter().copied().filter(|&quality| quality != Quality::My);
    Selector { qualities: qualities.collect(), ..selector.clone() }
}

/// Where it goes without saying that a player has these things.
fn own_place(voice: &dyn Voice, selector: &Selector) -> Within {
    let is_token = |thing: &Thing| {
        matches!(*thing, Thing::Figure(figure) if voice.set()[figure].neutral)
            || *thing == Thing::Point
    };
    if selector.things.iter().all(is_token) { selector.within.clone() } else { Within::Event }
}

pub fn fill_n(phrase: &str, n: impl ToString) -> String {
    crate::base::placeholders::fill(phrase, &[("n", &n.to_string())])
}
