//! The voice of the terminal, JSON and web pages: English, with squares and without markup.

use std::sync::LazyLock;

use super::labels::{self, Phrasebook};
use super::{Narrator, Voice, unit_key};
use crate::base::placeholders::fill;
use crate::base::wording::capitalised;
use crate::game::{Playthrough, Unit, describe_figure};
use crate::model::{FeatureKind, FigureId, RuleId, TileSet};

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

    fn count(&self, count: u32, unit: Unit) -> String {
        if let Unit::Symbol(symbol) = unit {
            let name = self.0[symbol].name.to_lowercase();
            return format!("{count} {}", if count == 1 { name } else { plural(&name) });
        }
        let forms = self.phrase(&format!("count_{}", unit_key(unit)));
        let form = forms.split('|').nth(usize::from(count != 1)).unwrap_or_default();
        fill(form, &[("n", &count.to_string())])
    }
}

fn plural(noun: &str) -> String {
    let hisses = ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end));
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None => format!("{noun}{}", if hisses { "es" } else { "s" }),
    }
}
