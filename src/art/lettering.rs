//! The letters on tiles and pieces: a set's mark, and the initials of things without a picture.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{Affine, BezPath, Circle, Rect, Shape};

use super::TILE;
use super::artworks::NEUTRAL;
use super::geometry::{CENTRE, polygon};
use crate::base::chance::Rng;
use crate::base::embedded;
use crate::model::{FeatureKind, FigureId, Form, SetId, SymbolId, TileSet};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::Family;

const GROUNDS: [u32; 6] = [0x9c2b2b, 0x1f5a8c, 0x2f6b3a, 0x6a3585, 0x8a5212, 0x24666b];
/// For neutral figures, so none is a player's colour.
const BODIES: [Colour; 6] = [
    NEUTRAL,
    Colour::rgb(0xeee9dc),
    Colour::rgb(0x9a9ca3),
    Colour::rgb(0x9a6b4a),
    Colour::rgb(0xc3afd1),
    Colour::rgb(0xa3c2b4),
];

/// A set's letters, in its font.
pub struct Lettering {
    marks: Vec<BezPath>,
    symbols: Vec<Roundel>,
    figures: Vec<Roundel>,
    kinds: Vec<Roundel>,
    /// What each figure is made of, if it is neutral.
    bodies: Vec<Colour>,
}

/// Initials on a coloured disc.
#[derive(Debug)]
pub struct Roundel {
    letters: BezPath,
    ground: Colour,
}

impl Lettering {
    pub fn new(set: &TileSet, family: &Family) -> Self {
        let (things, mut taken) = (things(set), BTreeSet::new());
        let roundel = |(&(name, is_lettered), letters): (&(&str, bool), String)| {
            let usual = Rng::named(name).below(GROUNDS.len());
            let mut choices = (usual..).take(GROUNDS.len()).map(|index| index % GROUNDS.len());
            let ground = choices.find(|ground| !taken.contains(ground)).unwrap_or(usual);
            taken.extend(is_lettered.then_some(ground));
            if taken.len() == GROUNDS.len() {
                taken.clear();
            }
            Roundel { letters: family.lettering(&letters), ground: Colour::rgb(GROUNDS[ground]) }
        };
        let mut symbols: Vec<_> = things.iter().zip(all_initials(&things)).map(roundel).collect();
        let kinds = symbols.split_off(set.symbols.len() + set.figures.len());
        let figures = symbols.split_off(set.symbols.len());
        let bodies = set.figures.iter().scan(0, |used, figure| {
            let body = BODIES[*used % BODIES.len()];
            *used += usize::from(figure.neutral && figure.picture.is_none());
            Some(body)
        });
        let marks = set.sets.iter().map(|info| family.lettering(&info.mark)).collect();
        Self { marks, symbols, figures, kinds, bodies: bodies.collect() }
    }

    /// One unit to the em.
    pub fn mark(&self, set: SetId) -> &BezPath {
        &self.marks[set.0]
    }

    pub fn symbol(&self, id: SymbolId) -> &Roundel {
        &self.symbols[id.0]
    }

    pub fn kind(&self, kind: FeatureKind) -> &Roundel {
        &self.kinds[kind.row()]
    }

    /// A cottage with the place's initials on a sign.
    pub fn place(&self, kind: FeatureKind) -> Picture {
        let cottage = embedded::picture("cottage").unwrap_or_default();
        let mut picture =
            Artwork::bundled(cottage.as_bytes().into()).picture(Purpose::Emblem(NEUTRAL));
        let (roundel, size) = (self.kind(kind).picture(), picture.size);
        let sign =
            roundel.fit_within(Rect::new(0.0, size.height * 0.56, size.width * 0.44, size.height));
        picture.group(roundel, sign, None);
        picture
    }

    /// A meeple with the figure's initials on its chest. `colour` is its player's, if it has one.
    pub fn figure(&self, id: FigureId, colour: Option<Colour>) -> Picture {
        let colour = colour.unwrap_or(self.bodies[id.0]);
        let mut picture = Artwork::built_in("meeple").picture(Purpose::Emblem(colour));
        if id != FigureId(0) {
            let (width, height) = (picture.size.width, picture.size.height);
            let chest =
                Rect::from_center_size((width / 2.0, height * 0.53), (width * 0.46, width * 0.46));
            let onto_chest =
                Affine::scale(chest.width() / TILE).then_translate(chest.origin().to_vec2());
            picture.group(self.figures[id.0].picture(), onto_chest, None);
        }
        picture
    }
}

impl Roundel {
    /// Letters point nowhere, so this one has an arrowhead to the north.
    pub fn pointing(&self) -> Picture {
        let mut picture = Picture::new(TILE, TILE);
        let head = [(50.0, -6.0), (80.0, 40.0), (20.0, 40.0)].map(kurbo::Point::from);
        picture.draw(
            polygon(&head),
            Some(self.ground),
            Some(Stroke::round(Colour::rgb(0x33241a), 3.5)),
        );
        let roundel = self.picture();
        let smaller = roundel.fit_within(Rect::new(12.0, 24.0, 88.0, 100.0));
        picture.group(roundel, smaller, None);
        picture
    }

    pub fn picture(&self) -> Picture {
        let (cream, ink) = (Colour::rgb(0xfff8e6), Colour::rgb(0x33241a));
        let mut picture = Picture::new(TILE, TILE);
        picture.draw(Circle::new(CENTRE, 47.0), Some(cream), Some(Stroke::round(ink, 3.5)));
        picture.fill(Circle::new(CENTRE, 40.0), self.ground);
        let bounds = self.letters.bounding_box();
        let em = (74.0 / bounds.width().hypot(bounds.height())).min(56.0);
        let centred = Affine::translate(-bounds.center().to_vec2());
        picture
            .fill(centred.then_scale(em).then_translate(CENTRE.to_vec2()) * &self.letters, cream);
        picture
    }
}

/// The name of each symbol, figure and kind of feature, and whether it goes by its initials. The base
/// game's meeple needs none.
fn things(set: &TileSet) -> Vec<(&str, bool)> {
    let symbols = set.symbols.iter().map(|symbol| (&*symbol.name, symbol.picture.is_none()));
    let figures = set.figures.iter().enumerate();
    let kinds = set.kinds.iter().map(|info| {
        let is_bare = info.declared.as_ref().is_some_and(|it| it.picture.is_none());
        (&*info.name, is_bare && info.kind.form() == Form::Place)
    });
    symbols
        .chain(figures.map(|(index, it)| (&*it.name, index > 0 && it.picture.is_none())))
        .chain(kinds)
        .collect()
}

/// The letters that are drawn in place of pictures.
pub fn initials(set: &TileSet) -> Vec<String> {
    let things = things(set);
    let all = all_initials(&things).into_iter().zip(things);
    all.filter_map(|(letters, (_, is_lettered))| is_lettered.then_some(letters)).collect()
}

/// Each lettered thing takes the first of its short forms that no other would take. Where there is
/// none, it gets a number.
fn all_initials(things: &[(&str, bool)]) -> Vec<String> {
    let names: Vec<Vec<&str>> = things.iter().map(|thing| words(thing.0)).collect();
    let mut waiting: Vec<usize> = (0..things.len()).filter(|&index| things[index].1).collect();
    // For each first word: the words that all such names start with.
    let mut stems: BTreeMap<&str, &[&str]> = BTreeMap::new();
    for name in waiting.iter().map(|&index| &names[index]) {
        let stem = stems.entry(name[0]).or_insert(name);
        *stem = &stem[..stem.iter().zip(name).take_while(|(a, b)| a == b).count()];
    }
    let forms = names.iter().map(|name| {
        let shared = stems.get(name[0]).map_or(1, |stem| stem.len());
        short_forms(name, if shared < name.len() { shared } else { 1 })
    });
    let forms: Vec<[String; 3]> = forms.collect();
    let mut chosen: Vec<String> = forms.iter().map(|forms| forms[0].clone()).collect();
    let mut taken = BTreeSet::new();
    for round in [0, 1, 2] {
        let form = |index: usize| &forms[index][round];
        let mut claims: BTreeMap<String, usize> = BTreeMap::new();
        waiting
            .iter()
            .for_each(|&index| *claims.entry(form(index).to_lowercase()).or_default() += 1);
        waiting.retain(|&index| {
            let folded = form(index).to_lowercase();
            chosen[index] = form(index).clone();
            claims[&folded] > 1 || !taken.insert(folded)
        });
    }
    let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
    for index in waiting {
        let initial = capital(names[index][0]);
        let number = numbers.entry(initial.clone()).or_default();
        loop {
            *number += 1;
            chosen[index] = format!("{initial}{number}");
            if taken.insert(chosen[index].to_lowercase()) {
                break;
            }
        }
    }
    chosen
}

/// At least one, which may be empty.
fn words(name: &str) -> Vec<&str> {
    let parts = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    let words: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { vec![name.trim()] } else { words }
}

fn capital(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).collect()
}

/// "Wi", "WNE" and "WNo" for "Wind rose north east", if its first two words are `shared`.
fn short_forms(name: &[&str], shared: usize) -> [String; 3] {
    let start = |word: &str, letters: usize| {
        capital(word) + &word.chars().take(letters).skip(1).collect::<String>()
    };
    let (initial, whole) = (capital(name[0]), name.concat());
    let [second, third] = match &name[shared..] {
        [] => [start(&whole, 3), format!("{initial}{}", whole.chars().last().unwrap_or(' '))],
        [short] if short.chars().count() <= 2 => {
            [initial + &short.to_uppercase(), start(&whole, 3)]
        }
        [own] => [initial.clone() + &capital(own), initial + &start(own, 2)],
        [own, .., last] => {
            [initial.clone() + &capital(own) + &capital(last), initial + &start(own, 2)]
        }
    };
    [start(&whole, 2), second, third]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lettered(names: &str) -> String {
        all_initials(&names.split('|').map(|name| (name, true)).collect::<Vec<_>>()).join(" ")
    }

    #[test]
    fn like_names_get_the_letters_that_tell_them_apart() {
        assert_eq!(lettered("well|Inn|城門|?"), "We In 城門 ?");
        assert_eq!(
            lettered("Wind rose nw|Wind rose (south-east)|Wind rose blue|Wine|Witch"),
            "WNW WSE WB Win Wit"
        );
        assert_eq!(lettered("Gem blue|Gem brown|Gem 12|Sheep|Shepherd"), "GBl GBr G12 Sp Sd");
        assert_eq!(lettered("Pig|Pig|P1"), "P2 P3 P1");
    }
}
