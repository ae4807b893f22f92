//! A rule as menus. What they offer has been through the checker, so each choice makes sense.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::forms::{Form, Offer};
use super::menus::{DETAILS, EFFECTS, Menus};
use super::pictures::Subject;
use super::snapshot::Snapshot;
use super::view::plain;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::world::World;
use crate::edit::{self, Edit};
use crate::model::{Mechanic, RuleId, TileSet, Worded};
use crate::narrate::{Plain, rule_in_words};
use crate::resolve::{self, Loader, Origin, ids};
use crate::syntax::mechanics::{Declaration, Kind, Need};
use crate::syntax::write::{OwnFile, Place};

type Keys = Map<String, Value>;

/// A set with no rules of its own, to try some in.
struct Trial<'a> {
    world: &'a World,
    origin: Origin,
    bare: OwnFile,
}

impl<'a> Trial<'a> {
    fn new(world: &'a World, now: &Snapshot) -> Result<(Self, OwnFile)> {
        let source = now.source.as_ref().ok_or_else(super::gone)?;
        let file = source.file().ok_or_else(super::gone)?;
        let mut bare = file.clone();
        ["rule", "example", "print", "font", "templates"]
            .into_iter()
            .for_each(|key| bare.remove_all(key));
        (0..bare.count("tile")).for_each(|tile| bare.set(&Place::entry("tile", tile), "art", None));
        Ok((Self { world, origin: source.origin.clone(), bare }, file))
    }

    /// Each rule in words, or `None` if it makes no sense.
    fn words(&self, rules: &[Keys]) -> Vec<Option<String>> {
        // Few enough that the checker does not give up on them.
        let batches = rules.chunks(limits::FAULTS / 3);
        batches.flat_map(|batch| self.batch(batch)).collect()
    }

    fn batch(&self, rules: &[Keys]) -> Vec<Option<String>> {
        let mut file = self.bare.clone();
        for (number, keys) in rules.iter().enumerate() {
            file.add("rule", edit::toml_keys(keys).with("id", number.to_string()));
        }
        let (loader, mut found) = (Loader::new(self.world, &self.origin), Vec::new());
        let sources =
            resolve::gather(self.origin.clone(), file.bare_text().as_bytes(), &loader, &mut found);
        let set = sources.map(|sources| resolve::build(&sources, loader, &mut found).0);
        let mut words = vec![None; rules.len()];
        for (set, id) in
            set.iter().flat_map(|set| (0..set.rules.len()).map(move |id| (set, RuleId(id))))
        {
            let number = set[id]
                .id
                .parse()
                .ok()
                .filter(|_| set[id].set == set.main && set[id].sleeps_without().is_none());
            if let Some(own) = number.and_then(|number: usize| words.get_mut(number)) {
                *own = Some(plain(set, &rule_in_words(&Plain(set), id)));
            }
        }
        words
    }
}

/// New rules to choose among, by what they are about.
pub fn ideas(world: &World, now: &Snapshot) -> Result<Value> {
    let (trial, set) = (Trial::new(world, now)?.0, now.current()?.set());
    let (about, rules): (Vec<String>, Vec<Keys>) =
        Menus(set).ideas().into_iter().map(|(id, keys)| (id, Offer::new("", keys).keys)).unzip();
    let adding = |id: &str, keys: &Keys| {
        let keys = [("id".into(), id.into())].into_iter().chain(keys.clone()).collect();
        Edit::Add { list: "rule".into(), keys }
    };
    let ideas = trial.words(&rules).into_iter().zip(about.iter().zip(&rules)).filter_map(
        |(words, (id, keys))| {
            Some(json!({ "about": ids::name_of(id), "title": gist(keys), "words": words?, "edit": adding(id, keys) }))
        },
    );
    let unplayed = Offer::new("", json!({ "text": "Say what happens." })).keys;
    let words = "Such a rule is printed, but the computer cannot play it.";
    let last = json!({ "about": "Anything else", "title": "Your own words", "words": words, "edit": adding("house rule", &unplayed) });
    Ok(json!({ "ideas": ideas.chain([last]).collect::<Value>() }))
}

/// What an idea comes to, by the most telling of its keys.
fn gist(rule: &Keys) -> &'static str {
    let gists = [
        ("roll", "Roll a die"),
        ("multiply", "Double points"),
        ("again", "Another turn"),
        ("home", "Fetch a meeple back"),
        ("strength", "A stronger figure"),
        ("put", "Put it on the board"),
        ("give", "Win a token"),
        ("if", "A bonus for size"),
        ("to", "A prize for the most"),
    ];
    let at_once = if rule.get("when").is_some_and(|when| when == "laid") {
        "Points at once"
    } else {
        "Extra points"
    };
    gists.into_iter().find(|(key, _)| rule.contains_key(*key)).map_or(at_once, |(_, gist)| gist)
}

pub fn describe(world: &World, now: &Snapshot, index: usize) -> Result<Value> {
    let ((trial, file), set, at) =
        (Trial::new(world, now)?, now.current()?.set(), Place::entry("rule", index));
    let id = (0..set.rules.len()).map(RuleId).filter(|&id| set[id].set == set.main).nth(index);
    let id = id.ok_or_else(super::gone)?;
    let mut form = Form::new(&file, at.clone());
    form.typed("text", "title", "Title", &set[id].title);
    match set[id].mechanic {
        Some(Mechanic::Sentence) => sentence(&mut form, &trial, set, &file.keys(&at)),
        Some(mechanic) => {
            parameters(&mut form, set, mechanic);
            form.more();
        }
        None => {}
    }
    let is_played = set[id].mechanic.is_some();
    form.typed(
        "prose",
        "text",
        if is_played { "Your own words for its card" } else { "Its words" },
        "",
    );
    Ok(
        json!({ "form": form.done(), "card": Subject::Card { rule: set[id].id.clone(), version: now.version } }),
    )
}

/// A menu before its offers have been tried.
struct Slot {
    key: &'static str,
    label: &'static str,
    offers: Vec<Offer>,
}

fn sentence(form: &mut Form, trial: &Trial, set: &TileSet, written: &[String]) {
    let is_prose = |key: &&String| ["id", "title", "text"].contains(&key.as_str());
    let rule: Keys = written
        .iter()
        .filter(|key| !is_prose(key))
        .map(|key| (key.clone(), form.value(key)))
        .collect();
    let slots = slots(&Menus(set), &rule);
    let changed =
        |offer: &Offer| rule.clone().into_iter().chain(offer.keys.clone()).collect::<Keys>();
    let trials: Vec<Keys> = slots.iter().flat_map(|slot| &slot.offers).map(changed).collect();
    let mut verdicts = trial.words(&trials).into_iter();
    let mut menus = BTreeMap::new();
    for Slot { key, label, mut offers } in slots {
        let mut seen = Vec::new();
        offers.retain(|offer| {
            let is_kept = verdicts.next().flatten().is_some() && !seen.contains(&offer.label);
            seen.extend(is_kept.then(|| offer.label.clone()));
            is_kept
        });
        menus.insert(key, (label, offers));
    }
    let mut menu = |form: &mut Form, key: &str| match menus.remove(key) {
        Some((label, offers)) if offers.len() > 1 || rule.contains_key(key) => {
            form.menu(
                key,
                label,
                &offers,
                !["when", "again", "may", "also", "instead"].contains(&key),
            );
        }
        _ => {}
    };
    ["when", "on"].into_iter().for_each(|key| menu(form, key));
    for (key, label) in EFFECTS.into_iter().filter(|(key, _)| rule.contains_key(*key)) {
        match key {
            "score" if rule[key].is_array() => {
                _ = form.typed("numbers", key, "Points for one, two, three…", "")
            }
            "multiply" => _ = form.number(key, label, "", [0.0, 100.0, 0.5]),
            "score" => _ = form.number(key, label, "", [-1000.0, 1000.0, 1.0]),
            "rate" | "strength" | "hand" => _ = form.number(key, label, "", [0.0, 1000.0, 1.0]),
            _ => menu(form, key),
        }
    }
    ["onto", "per", "may"].into_iter().for_each(|key| menu(form, key));
    let mut seldom = |form: &mut Form, are_said: bool| {
        let keys = ["if", "unless", "to", "at_most", "instead", "also"].into_iter();
        for key in keys.filter(|&key| rule.contains_key(key) == are_said) {
            if key == "at_most" && rule.contains_key("per") && !rule.contains_key("rate") {
                form.number(key, "At most", "no limit", [1.0, 1000.0, 1.0]);
            }
            menu(form, key);
        }
    };
    seldom(form, true);
    seldom(form.folded("Conditions, other effects and your own words"), false);
}

fn slots(menus: &Menus, rule: &Keys) -> Vec<Slot> {
    let phrases = |key: &'static str, label, nothing: &str| {
        let offer = |phrase: String| Offer::new(spoken(&phrase), json!({ key: phrase }));
        let offers = [Offer::new(nothing, json!({ key: null }))].into_iter();
        Slot {
            key,
            label,
            offers: offers.chain(menus.phrases(key).into_iter().map(offer)).collect(),
        }
    };
    let cleared = || EFFECTS.iter().map(|(key, _)| *key).chain(DETAILS).chain(["may", "to"]);
    let effects = |key, label, clears: bool| {
        let absent = EFFECTS.into_iter().filter(|(key, _)| !rule.contains_key(*key));
        let offers = absent.flat_map(|(key, label)| {
            menus.beginnings(key).into_iter().map(move |keys| {
                let mut offer = Offer::new(format!("{label}…"), keys);
                for key in cleared().filter(|key| clears && rule.contains_key(*key)) {
                    offer.keys.entry(key).or_insert(Value::Null);
                }
                offer
            })
        });
        Slot {
            key,
            label,
            offers: [Offer::new("Choose…", json!({}))].into_iter().chain(offers).collect(),
        }
    };
    let mut slots = vec![
        Slot { key: "when", label: "When", offers: Menus::moments() },
        phrases("on", "For", "nothing in particular"),
        phrases("if", "Only if", "no condition"),
        phrases("unless", "But not if", "no exception"),
        phrases("onto", "Onto", "that same thing"),
        phrases("per", "For each", "just once"),
        phrases("to", "Who", "as is usual"),
        effects("instead", "Or instead", true),
        effects("also", "And also", false),
    ];
    if ["put", "move", "home", "spend", "roll"].iter().any(|key| rule.contains_key(*key)) {
        let offers = vec![
            Offer::new("Must", json!({ "may": null })),
            Offer::new("May", json!({ "may": true })),
        ];
        slots.push(Slot { key: "may", label: "The player", offers });
    }
    let present = EFFECTS.into_iter().filter(|(key, _)| rule.contains_key(*key));
    slots.extend(present.map(|(key, label)| phrases(key, label, "(leave this out)")));
    slots
}

/// A phrase as a menu shows it.
fn spoken(phrase: &str) -> String {
    let plural = ["at least", "at most", "2 ", "3 "].iter().any(|count| phrase.starts_with(count));
    let phrase = match phrase {
        "owner" => "whoever has the majority",
        "player" => "whose turn it is",
        "each" => "every player",
        "others" => "the other players",
        "record" => "it is the largest so far",
        "most follower" => "the player has most followers there",
        "fewest point" => "whoever has the fewest points",
        "feature" => "any feature",
        "roll" => "pip of the roll",
        other => other,
    };
    let words =
        phrase.replace(" in 3x3", " on or round the tile").replace(" in around", " round it");
    let words = words.replace(" in sides", " beside it").replace(" in row", " in its row");
    let words = words.replace(" in cross", " in its row and column").replace('-', " ");
    match words.rsplit_once(' ').filter(|_| plural) {
        Some((count, noun)) => format!("{count} {}", crate::narrate::english_noun(noun, 2)),
        None => words,
    }
}

/// The keys of a ready-made rule.
fn parameters(form: &mut Form, set: &TileSet, mechanic: Mechanic) {
    let symbols =
        || set.symbols.iter().map(|own| (own.id.clone(), own.name.clone())).collect::<Vec<_>>();
    for parameter in Declaration::of(mechanic).parameters {
        let (key, label) =
            (parameter.key.word(), parameter.summary.split(". ").next().unwrap_or_default());
        let label = &label.trim_end_matches('.').replace('`', "");
        let is_optional = !matches!(parameter.need, Need::Required);
        let menu = |things: Vec<(String, String)>| {
            let nothing = is_optional.then(|| Offer::new("As is usual", json!({ key: null })));
            let offers = things.into_iter().map(|(id, name)| Offer::new(name, json!({ key: id })));
            nothing.into_iter().chain(offers).collect::<Vec<_>>()
        };
        match parameter.kind {
            Kind::Number { min, max } => form.number(key, label, "", [min.into(), max.into(), 1.0]),
            Kind::Numbers { .. } => form.typed("numbers", key, label, ""),
            Kind::Flag => {
                let usual =
                    matches!(parameter.need, Need::Default(crate::model::Value::Flag(true)));
                form.flag(key, label, usual)
            }
            Kind::Choice(words) => form.menu(
                key,
                label,
                &menu(words.iter().map(|&own| (own.into(), ids::name_of(own))).collect()),
                false,
            ),
            Kind::Symbol => form.menu(key, label, &menu(symbols()), false),
            Kind::Symbols => form.any_of(key, label, symbols()),
            Kind::Figure => form.menu(
                key,
                label,
                &menu(set.figures.iter().map(|f| (f.id.clone(), f.name.clone())).collect()),
                false,
            ),
            Kind::Features => form.any_of(
                key,
                label,
                set.kinds.iter().map(|k| (k.id.clone(), k.name.clone())).collect(),
            ),
        };
    }
}
