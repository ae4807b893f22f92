//! One tile for its editor: its sides and parts, and everything that can be done to each.

use serde_json::{Value, json};

use super::pictures::Subject;
use super::snapshot::{Build, Snapshot};
use crate::art::{Region, TILE};
use crate::base::error::Result;
use crate::base::wording::list;
use crate::edit::Edit;
use crate::edit::tile::{TileEdit, may_stand};
use crate::model::fields::derive;
use crate::model::{
    Direction, End, Feature, FeatureKind, Form, Halves, Look, Side, Sides, SymbolId, Tile, TileSet,
    Worded,
};
use crate::resolve::ids;

struct Editor<'a> {
    build: &'a Build,
    regions: &'a [Region],
    set: &'a TileSet,
    tile: &'a Tile,
    index: usize,
}

pub fn describe(now: &Snapshot, index: usize) -> Result<Value> {
    let (build, file) = (now.shown()?, now.file()?);
    let set = build.set();
    let id = *set
        .own_tiles
        .iter()
        .filter(|&&id| set[id].set == set.main)
        .nth(index)
        .ok_or_else(super::gone)?;
    let (editor, tile) =
        (Editor { build, regions: build.regions(id), set, tile: &set[id], index }, &set[id]);
    let parts = build.regions(id).iter().enumerate().map(|(i, region)| editor.part(i, region));
    let offered = (0..set.symbols.len()).map(SymbolId).filter(|&id| {
        set[set[id].set].in_play
            || set.own_tiles.iter().any(|&t| set[t].all_symbols().any(|own| own == id))
    });
    Ok(json!({
        "tile": super::view::tile(build, id, Some(index)),
        "form": super::forms::tile(&file, index),
        "sides": Side::ALL.map(|side| editor.side(side)),
        "middle": editor.middle(),
        "parts": parts.collect::<Value>(),
        "symbols": editor.symbols(None, &tile.symbols),
        "tray": offered.map(|id| editor.offer(id)).collect::<Value>(),
    }))
}

/// Where a point lies, as the tile is shown.
fn bearing(point: kurbo::Point) -> &'static str {
    let third = |along: f64| usize::from(along > 0.36 * TILE) + usize::from(along > 0.64 * TILE);
    [
        ["Top left", "Top", "Top right"],
        ["Left", "Middle", "Right"],
        ["Bottom left", "Bottom", "Bottom right"],
    ][third(point.y)][third(point.x)]
}

/// As an SVG path.
pub fn outline(region: &Region) -> String {
    let ring = |ring: &Vec<kurbo::Point>| {
        let points: Vec<String> = ring.iter().map(|p| format!("{:.1} {:.1}", p.x, p.y)).collect();
        format!("M{}Z", points.join(" "))
    };
    region.outline.iter().map(ring).collect()
}

fn side_name(side: Side) -> &'static str {
    ["top", "right", "bottom", "left"][side.index()]
}

impl Editor<'_> {
    fn edit(&self, change: TileEdit) -> Edit {
        Edit::Tile { index: self.index, change }
    }

    /// "Top left field": no two of a tile's features have one name.
    fn name(&self, index: usize) -> String {
        let (features, lies) =
            (&self.tile.features, |own: usize| bearing(self.regions[own].anchor));
        let kin = || (0..features.len()).filter(|&own| features[own].kind == features[index].kind);
        let kind = &self.set[features[index].kind].name;
        if kin().count() == 1 {
            return kind.clone();
        }
        let alike: Vec<usize> = kin().filter(|&own| lies(own) == lies(index)).collect();
        let number = alike.iter().position(|&own| own == index).filter(|_| alike.len() > 1);
        let number = number.map_or(String::new(), |nth| format!(" {}", nth + 1));
        format!("{} {}{number}", lies(index), kind.to_lowercase())
    }

    fn action(&self, label: impl Into<String>, change: TileEdit) -> Value {
        json!({ "label": label.into(), "edit": self.edit(change) })
    }

    fn side(&self, side: Side) -> Value {
        let set = self.set;
        let is_declared = |look: &&Look| {
            set.kinds.iter().any(|kind| kind.look() == Some(**look) || kind.id == look.word())
        };
        let fresh = Look::ALL.iter().filter(|look| !is_declared(look) && **look != Look::Ground);
        let words = set.edges().map(|edge| (set.word(edge), set[edge].name.clone()));
        let words = words.chain(fresh.map(|look| (look.word(), ids::name_of(look.word()))));
        let option = |(kind, name): (&str, String)| {
            self.action(name, TileEdit::Side { side: side.index(), kind: kind.into() })
        };
        let chosen = set.edges().position(|edge| edge == self.tile.edges[side.index()]);
        let label = format!("{} side", ids::name_of(side_name(side)));
        json!({ "label": label, "options": words.map(option).collect::<Value>(), "chosen": chosen })
    }

    fn middle(&self) -> Value {
        let places = self.set.feature_kinds().filter(|kind| kind.form() == Form::Place);
        let all: Vec<Option<FeatureKind>> = [None].into_iter().chain(places.map(Some)).collect();
        let own = self
            .tile
            .features
            .iter()
            .map(|feature| feature.kind)
            .find(|kind| kind.form() == Form::Place);
        let option = |kind: &Option<FeatureKind>| {
            let label = kind.map_or("Nothing", |kind| &self.set[kind].name);
            self.action(
                label,
                TileEdit::Middle { kind: kind.map(|kind| self.set.word(kind).into()) },
            )
        };
        let chosen = all.iter().position(|&kind| kind == own);
        json!({ "label": "In the middle", "options": all.iter().map(option).collect::<Value>(), "chosen": chosen })
    }

    fn part(&self, index: usize, region: &Region) -> Value {
        let feature = &self.tile.features[index];
        let name = |other: usize| self.name(other).to_lowercase();
        let feeds = feature.cities.iter().map(|&city| format!("the {}", name(city)));
        let pennants =
            |label, count| self.action(label, TileEdit::Pennants { feature: index, count });
        let mut actions = Vec::new();
        if feature.kind == FeatureKind::CITY {
            actions.push(pennants("Add a pennant", feature.pennants + 1));
            actions.extend(
                feature.pennants.checked_sub(1).map(|fewer| pennants("Take a pennant off", fewer)),
            );
        }
        let kin = (0..self.tile.features.len())
            .filter(|&own| own != index && self.tile.features[own].kind == feature.kind);
        let join = |other| {
            self.action(
                format!("Join to the {}", name(other)),
                TileEdit::Join { feature: index, other },
            )
        };
        actions.extend(kin.map(join).chain(self.splits(index)));
        json!({
            "name": self.name(index),
            "note": (!feature.cities.is_empty()).then(|| format!("Its farmers supply {}.", list(feeds, "and"))),
            "outline": outline(region),
            "related": feature.cities,
            "actions": actions,
            "end": feature.is_dead_end().then(|| self.ends(index)),
            "symbols": self.symbols(Some(index), &feature.symbols),
        })
    }

    fn splits(&self, index: usize) -> Vec<Value> {
        let feature = &self.tile.features[index];
        let is_field = feature.kind == FeatureKind::FIELD;
        let whole: Sides =
            feature.sides.iter().chain(feature.halves.iter().map(|half| half.side())).collect();
        let beside = |side: Side| Sides::default().with(side).with(Side::at(side.index() + 1));
        let pairs = [Side::N, Side::E].map(beside).into_iter().filter(|_| whole.len() == 4);
        let offs = whole.each_alone().take(if whole.len() == 2 { 1 } else { 4 }).chain(pairs);
        let split = |off: Sides| {
            let sides = list(off.iter().map(side_name), "and");
            let halves: Halves = off.iter().flat_map(Side::halves).collect();
            let (label, off) = match (is_field, whole.len()) {
                (true, 2) => ("Part it with a hedge".into(), halves.0),
                (true, _) => (format!("Hedge off the {sides}"), halves.0),
                (false, 2) => ("Split it in two".into(), off.0),
                (false, _) => (format!("Split off the {sides}"), off.0),
            };
            self.action(label, TileEdit::Split { feature: index, off })
        };
        offs.filter(|_| whole.len() > 1 && feature.shared.is_empty()).map(split).collect()
    }

    /// Only the ends that the rest of the tile allows.
    fn ends(&self, index: usize) -> Value {
        let mut trial: Vec<Feature> =
            self.tile.features.iter().filter(|f| f.kind != FeatureKind::FIELD).cloned().collect();
        let (own, is_way) = (trial[index].end, trial[index].kind.is_way());
        let is_alone = trial.iter().filter(|feature| feature.kind.is_way()).count() == 1;
        let all = [
            (None, "Wherever suits the tile", true),
            (Some(End::Gate), "At the wall, shore or edge", true),
            (Some(End::Cloister), "At the building", is_way),
            (Some(End::Crossing), "At a crossing", is_way && !is_alone),
            (Some(End::House), "At a house", is_way),
            (Some(End::Lake), "At a lake", true),
            (Some(End::Spring), "At a spring", !is_way),
        ];
        let mut is_possible = |end| {
            trial[index].end = end;
            derive(&trial).is_ok()
        };
        let ends: Vec<_> =
            all.into_iter().filter(|&(end, _, suits)| suits && is_possible(end)).collect();
        let option = |&(end, label, _): &(Option<End>, &str, bool)| {
            self.action(
                label,
                TileEdit::End { feature: index, end: end.map(|end| end.word().into()) },
            )
        };
        let chosen = ends.iter().position(|&(end, ..)| end == own);
        json!({ "label": "Ends", "options": ends.iter().map(option).collect::<Value>(), "chosen": chosen })
    }

    /// The edit for each part that may take a symbol, and last for the whole tile.
    fn targets(&self, id: SymbolId, edit: impl Fn(Option<usize>) -> TileEdit) -> Value {
        let parts =
            self.tile.features.iter().enumerate().map(|(i, feature)| (Some(i), Some(feature.kind)));
        let target =
            |(part, kind)| json!(may_stand(&self.set[id], kind).then(|| self.edit(edit(part))));
        parts.chain([(None, None)]).map(target).collect()
    }

    fn offer(&self, id: SymbolId) -> Value {
        let put = |feature| TileEdit::Put { feature, symbol: self.set[id].id.clone() };
        json!({ "name": self.set[id].name, "picture": Subject::symbol(self.build, id), "targets": self.targets(id, put) })
    }

    fn symbols(&self, feature: Option<usize>, symbols: &[SymbolId]) -> Value {
        let describe = |(nth, &id): (usize, &SymbolId)| {
            let ways = [None].into_iter().chain(Direction::ALL.iter().map(|&way| Some(way)));
            let option = |way: Option<Direction>| {
                let label = way.map_or("No direction".into(), |way| format!("Pointing {way}"));
                self.action(
                    label,
                    TileEdit::Point { feature, nth, direction: way.map(|way| way.word().into()) },
                )
            };
            let chosen = ways.clone().position(|way| way == self.tile.direction(feature, nth));
            let mut entry = self.offer(id);
            entry["targets"] = self.targets(id, |to| TileEdit::Move { feature, nth, to });
            entry["take_off"] = json!(self.edit(TileEdit::TakeOff { feature, nth }));
            entry["way"] = json!({ "label": "Direction", "options": ways.map(option).collect::<Value>(), "chosen": chosen });
            entry
        };
        symbols.iter().enumerate().map(describe).collect()
    }
}
