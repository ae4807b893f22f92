//! Chooses the picture that stands beside a rule or a piece.

use std::collections::BTreeSet;

use super::markdown::beside;
use super::topics::pieces_of;
use crate::art;
use crate::kit::print::diagram::Diagram;
use crate::model::{FigureId, Phase, RuleId, SetId, Thing, TileId, TileSet};

/// More would be too small beside a text.
const MOST_ICONS: usize = 3;
/// So many are tried before one is shown again.
const MOST_TILES: usize = 24;

/// Remembers the pictures that it has chosen, so as to show another where there is one.
pub struct Chooser<'a> {
    set: &'a TileSet,
    pieces: &'a [Thing],
    shown: BTreeSet<String>,
    /// Those of the rule before.
    areas: Vec<Diagram>,
}

impl<'a> Chooser<'a> {
    pub fn new(set: &'a TileSet, pieces: &'a [Thing]) -> Self {
        Self { set, pieces, shown: BTreeSet::new(), areas: Vec::new() }
    }

    /// Markdown. A rule whose text has a picture gets only its diagrams.
    pub fn for_rule(&mut self, id: RuleId) -> String {
        let (set, rule) = (self.set, &self.set[id]);
        let before = std::mem::replace(&mut self.areas, Diagram::of_rule(set, id));
        let diagrams = if before == self.areas { String::new() } else { diagrams(&self.areas) };
        if rule.text.contains("![") {
            return diagrams;
        }
        let about = pieces_of(set, rule, self.pieces).into_iter();
        let mut about: Vec<Thing> = about.map(|index| self.pieces[index].clone()).collect();
        if about.is_empty() {
            about = rule.things();
        }
        let mut icons = icons(set, &about);
        if icons.is_empty() && rule.phase == Phase::PlacingFigure && !set.figures.is_empty() {
            icons = self::icons(set, &[Thing::Figure(FigureId(0))]);
        }
        let mut tiles = bearers(set, &about);
        if tiles.is_empty() && icons.is_empty() {
            tiles = if set.own_tiles.is_empty() { base_tiles(set) } else { set.own_tiles.clone() };
        }
        let tiles = tiles.into_iter().take(MOST_TILES).map(|id| tile(set, id));
        let mut choices: Vec<String> = tiles.collect();
        if !icons.is_empty() {
            // Setting up is about the tiles, if there are any.
            choices.insert(
                if rule.phase == Phase::Preparation { choices.len().min(1) } else { 0 },
                icons,
            );
        }
        let fresh = choices.iter().find(|choice| !self.shown.contains(*choice));
        let chosen = fresh.or(choices.first()).cloned().unwrap_or_default();
        self.shown.insert(chosen.clone());
        chosen + &diagrams
    }
}

/// The pieces themselves, a tile that bears one, and the areas that they or their `rules` look at.
pub fn for_pieces(set: &TileSet, pieces: &[Thing], rules: &[RuleId]) -> String {
    let sample = bearers(set, pieces).first().map(|&id| tile(set, id)).unwrap_or_default();
    let own = pieces.iter().filter_map(|piece| Diagram::of_thing(set, piece));
    let mut areas: Vec<Diagram> = Vec::new();
    for area in own.chain(rules.iter().flat_map(|&rule| Diagram::of_rule(set, rule))) {
        if areas.len() < MOST_ICONS && !areas.contains(&area) {
            areas.push(area);
        }
    }
    icons(set, pieces) + &sample + &diagrams(&areas)
}

fn diagrams(all: &[Diagram]) -> String {
    all.iter().map(|diagram| beside("area", &diagram.written())).collect()
}

fn tile(set: &TileSet, id: TileId) -> String {
    beside("tile", &set.tile_name(id))
}

fn icons(set: &TileSet, things: &[Thing]) -> String {
    let colour = art::player_colour(&[""], 0).hex();
    let icon = |thing: &Thing| match *thing {
        Thing::Symbol(id) => Some(beside("symbol", &set[id].id)),
        Thing::Figure(id) => Some(beside("figure", &format!("{}{colour}", set[id].id))),
        _ => None,
    };
    // A token often has the picture of the symbol that earns it.
    let source = |thing: &Thing| match *thing {
        Thing::Symbol(id) => set[id].picture.as_ref().map(|picture| &picture.name),
        Thing::Figure(id) => set[id].picture.as_ref().map(|picture| &picture.name),
        _ => None,
    };
    let mut seen = BTreeSet::new();
    let distinct = things.iter().filter(|thing| source(thing).is_none_or(|name| seen.insert(name)));
    distinct.filter_map(icon).take(MOST_ICONS).collect()
}

fn base_tiles(set: &TileSet) -> Vec<TileId> {
    (0..set.tiles.len()).map(TileId).filter(|&id| set[id].set == SetId(0)).collect()
}

/// The kit's tiles that show the first of the things that any does, or else the base game's.
fn bearers(set: &TileSet, things: &[Thing]) -> Vec<TileId> {
    let shows = |id: TileId, thing: &Thing| match *thing {
        Thing::Symbol(symbol) => set[id].all_symbols().any(|own| own == symbol),
        Thing::Kind(kind) => set[id].features.iter().any(|feature| feature.kind == kind),
        _ => false,
    };
    let among = |tiles: &[TileId]| {
        let having = |thing| tiles.iter().copied().filter(|&id| shows(id, thing)).collect();
        things.iter().map(having).find(|found: &Vec<TileId>| !found.is_empty())
    };
    let mut tiles = among(&set.own_tiles).or_else(|| among(&base_tiles(set))).unwrap_or_default();
    // A drawn tile is sure to show a symbol, and a painting with nothing laid on it least so.
    tiles.sort_by_key(|&id| set[id].art.as_ref().map(|art| !art.with_symbols));
    tiles
}
