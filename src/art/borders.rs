//! Compares the borders of an author's paintings, to find a side that is not what it is
//! declared to be. It knows nothing of colours: each set is its own reference.

use crate::backend::raster;
use crate::model::{Edge, Rotation, Side};
use crate::scene::Picture;
use std::collections::BTreeMap;

const PIXELS: u32 = 100;
/// Rows sampled, in hundredths from the cut. The first is skipped for scans with a pale rim.
const ROWS: std::ops::Range<u32> = 1..5;
/// Stretches of a half-side, in hundredths from the corner: field or city, river, and road.
const ZONES: [std::ops::Range<u32>; 3] = [14..34, 41..45, 47..50];
/// A side is suspect when another kind is nearer than its own by this factor and this margin,
/// or, if its own kind is on no other tile, when another is nearer than the margin.
const FACTOR: f64 = 2.0;
const MARGIN: f64 = 14.0;
/// Two kinds that differ by less than this can be mixed up by the tint of a scan.
const LEAST_CONTRAST: f64 = 40.0;
/// More references than this change the medians little.
const MOST_REFERENCES: usize = 60;

/// The mean colour of each zone of one side.
pub type Profile = [f64; 9];

pub fn profiles(tile: &Picture) -> [Profile; 4] {
    let bitmap = raster::draw(tile, PIXELS, PIXELS);
    let last = PIXELS - 1;
    Side::ALL.map(|side| {
        let pixel = |along: u32, row: u32| match side {
            Side::N => bitmap.pixel(along, row),
            Side::E => bitmap.pixel(last - row, along),
            Side::S => bitmap.pixel(along, last - row),
            Side::W => bitmap.pixel(row, along),
        };
        std::array::from_fn(|index| {
            let zone = &ZONES[index / 3];
            let both_halves = zone.clone().flat_map(|along| [along, last - along]);
            let samples = both_halves.flat_map(|along| ROWS.map(move |row| (along, row)));
            let sum: f64 =
                samples.map(|(along, row)| f64::from(pixel(along, row)[index % 3])).sum();
            sum / (2 * zone.len() * ROWS.len()) as f64
        })
    })
}

pub struct Painted {
    pub edges: [Edge; 4],
    pub profiles: [Profile; 4],
}

pub struct Suspicion {
    pub side: Side,
    pub looks_like: Edge,
    /// The picture would fit if it were turned back by this much.
    pub turned: Option<Rotation>,
}

/// The first suspect side of `tiles[index]`, judged by the other tiles.
pub fn suspicion(tiles: &[Painted], index: usize) -> Option<Suspicion> {
    let mut kinds: Vec<Edge> = tiles.iter().flat_map(|tile| tile.edges).collect();
    kinds.sort();
    kinds.dedup();
    let usual: BTreeMap<Edge, _> =
        kinds.iter().map(|&kind| (kind, usual(tiles, index, kind))).collect();
    let tile = &tiles[index];
    let mistaken_for = |side: Side, declared: Edge| {
        let apart =
            |kind: Edge| Some(difference(&usual[&kind]?.profile, &tile.profiles[side.index()]));
        let others = kinds
            .iter()
            .copied()
            .filter(|&kind| kind != declared && can_be_told_apart(usual[&kind], usual[&declared]));
        let (kind, nearest) = others
            .filter_map(|kind| Some((kind, apart(kind)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))?;

        apart(declared)
            .map_or(nearest < MARGIN, |own| own > nearest * FACTOR + MARGIN)
            .then_some(kind)
    };
    let first_fault = |turn: Rotation| {
        Side::ALL.into_iter().find_map(|side| {
            Some((side, mistaken_for(side.turned(turn), tile.edges[side.index()])?))
        })
    };
    let (side, looks_like) = first_fault(Rotation::default())?;
    Some(Suspicion {
        side,
        looks_like,
        turned: Rotation::ALL.into_iter().find(|&turn| first_fault(turn).is_none()),
    })
}

/// How the sides of one kind look in a set.
#[derive(Clone, Copy)]
struct Usual {
    profile: Profile,
    /// How far a typical side is from that.
    spread: f64,
}

/// Medians over the other tiles' sides of this kind, so that a few wrong ones do no harm.
fn usual(tiles: &[Painted], except: usize, kind: Edge) -> Option<Usual> {
    let others = tiles.iter().enumerate().filter(|&(index, _)| index != except);
    let sides = others.flat_map(|(_, tile)| tile.edges.iter().zip(&tile.profiles));
    let alike: Vec<&Profile> =
        sides.filter(|&(&edge, _)| edge == kind).map(|(_, p)| p).take(MOST_REFERENCES).collect();
    let median = |measure: &dyn Fn(&Profile) -> f64| {
        let mut values: Vec<f64> = alike.iter().map(|profile| measure(profile)).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let profile = std::array::from_fn(|index| median(&|side| side[index]).unwrap_or(0.0));
    Some(Usual { profile, spread: median(&|side| difference(side, &profile))? })
}

/// In a line drawing, cities and fields are both blank paper, and only the scanner differs.
fn can_be_told_apart(a: Option<Usual>, b: Option<Usual>) -> bool {
    a.zip(b).is_none_or(|(a, b)| {
        difference(&a.profile, &b.profile) > LEAST_CONTRAST.max(a.spread + b.spread)
    })
}

/// The largest colour distance in any zone.
fn difference(a: &Profile, b: &Profile) -> f64 {
    let zone = |start: usize| (start..start + 3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt();
    zone(0).max(zone(3)).max(zone(6))
}
