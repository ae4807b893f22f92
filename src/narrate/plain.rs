//! The voice of the terminal, JSON and web pages: English, with squares and without markup.

use std::sync::LazyLock;

use super::labels::{self, Phrasebook};
use super::{Narrator, Voice, named_unit, unit_key};
use crate::base::placeholders::fill;
use crate::base::wording::capitalised;
use crate::game::{Playthrough, Unit, describe_figure};
use crate::model::{FeatureKind, FigureId, RuleId, Thing, TileSet};

#[derive(Clone, Copy)]
pub struct Plain<'a>(pub &'a TileSet);

impl<'a> Narrator<'a, Plain<'a>> {
    pub fn plain(set: &'a TileSet, game: &'a Playthrough) -> Self {
        Self { voice: Plain(set), game }
    }
}

impl Voice for Plain<'_> {
    fn set(&self) -> &TileSet {
        self.0
    }

    fn phrase(&self, key: &str) -> String {
        static PHRASES: LazyLock<Phrasebook> = LazyLock::new(|| labels::read("plain"));
        labels::look_up(&PHRASES, key).or(labels::english(key)).unwrap_or_default().to_owned()
    }

    fn player(&self, name: &str) -> String {
        capitalised(name)
    }

    fn rule(&self, rule: RuleId) -> String {
        self.0[rule].title.clone()
    }

    fn declared(&self, kind: FeatureKind) -> String {
        self.0[kind].name.to_lowercase()
    }

    fn figure(
        &self,
        figure: FigureId,
        owner: Option<(&[String], usize)>,
        on: Option<FeatureKind>,
    ) -> String {
        describe_figure(self.0, figure, owner.map(|(players, owner)| &*players[owner]), on)
    }

    fn form(&self, key: &str, n: u32) -> String {
        self.phrase(key).split('|').take(1 + usize::from(n != 1)).last().unwrap_or_default().into()
    }

    fn noun(&self, thing: &Thing, n: u32) -> String {
        let name = match thing {
            Thing::Symbol(symbol) => &self.0[*symbol].name,
            Thing::Figure(figure) => &self.0[*figure].name,
            Thing::Kind(kind) => &self.0[*kind].name,
            Thing::Absent { name, .. } => name,
            _ => "",
        };
        english_noun(name, n)
    }

    fn literal(&self, text: &str) -> String {
        text.into()
    }

    fn is_english(&self) -> bool {
        true
    }

    fn count(&self, count: u32, unit: Unit) -> String {
        match named_unit(unit) {
            Some(thing) => format!("{count} {}", self.noun(&thing, count)),
            None => fill(
                &self.form(&format!("count_{}", unit_key(unit)), count),
                &[("n", &count.to_string())],
            ),
        }
    }
}

/// A name as English has it in the middle of a sentence, for `n` things.
pub fn english_noun(name: &str, n: u32) -> String {
    if n == 1 { name.to_lowercase() } else { plural(&name.to_lowercase()) }
}

/// Endings that do not simply take an s.
const IRREGULAR: [(&str, &str); 8] = [
    ("sheep", "sheep"),
    ("deer", "deer"),
    ("fish", "fish"),
    ("wolf", "wolves"),
    ("thief", "thieves"),
    ("goose", "geese"),
    ("erman", "ermen"),
    ("yman", "ymen"),
];

fn plural(noun: &str) -> String {
    if let Some(whole) =
        IRREGULAR.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)))
    {
        return whole;
    }
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if hisses { "es" } else { "s" }),
    }
}
