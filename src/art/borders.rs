//! Guesses the sides of an author's paintings, to find one that is not what it is declared to be.
//! It knows nothing of colours: each set is its own reference.

use std::collections::BTreeMap;
use std::ops::Range;

use kurbo::Affine;

use crate::backend::raster;
use crate::model::{Edge, Rotation, Side};
use crate::scene::{Colour, Picture};

const PIXELS: u32 = 100;
/// Rows sampled, in hundredths from the cut. The first are skipped for scans with a rim.
const ROWS: Range<u32> = 2..6;
/// Stretches of a half-side, in hundredths from the corner: field or city, river, and road.
const ZONES: [Range<u32>; 3] = [14..36, 41..45, 47..50];
/// A difference starts to count at so many times the set's usual one, plus so many levels.
const SPREADS: f64 = 3.0;
const LEVELS: f64 = 8.0;
/// The misfit of any side to a kind that no other painting has.
const UNKNOWN_MISFIT: f64 = 6.0;
/// A painting is suspect when turning it lessens its misfit by this much, or when another kind
/// for one side does so by that much.
const TURN_GAIN: f64 = 2.0;
const SIDE_GAIN: f64 = 6.0;
/// More paintings than this change the medians little.
const MOST_REFERENCES: usize = 100;

/// The lightness, redness and yellowness of a side's flanks, and by how much the zones of a river
/// and a road differ from that. Differences outlast the tint of a scan.
pub type Profile = [f64; 9];

/// `bleed` is the share of a tile's side by which the painting reaches past the cut.
pub fn profiles(painting: &Picture, bleed: f64) -> [Profile; 4] {
    let mut tile = Picture::new(painting.size.width, painting.size.height);
    tile.fill(tile.frame(), Colour::WHITE);
    let enlarged = Affine::scale_about(1.0 + 2.0 * bleed, tile.frame().center());
    tile.group(painting.clone(), enlarged, None);
    let bitmap = raster::draw(&tile, PIXELS, PIXELS);
    let last = PIXELS - 1;
    Side::ALL.map(|side| {
        let pixel = |along: u32, row: u32| {
            let [r, g, b, _] = match side {
                Side::N => bitmap.pixel(along, row),
                Side::E => bitmap.pixel(last - row, along),
                Side::S => bitmap.pixel(along, last - row),
                Side::W => bitmap.pixel(row, along),
            }
            .map(f64::from);
            [(r + g + b) / 3.0, r - g, (r + g) / 2.0 - b]
        };
        let level = |zone: usize, channel: usize| {
            let both_halves = ZONES[zone].clone().flat_map(|along| [along, last - along]);
            median(both_halves.flat_map(|along| ROWS.map(move |row| pixel(along, row)[channel])))
        };
        std::array::from_fn(|index| match (index / 3, index % 3) {
            (0, channel) => level(0, channel),
            (zone, channel) => level(zone, channel) - level(0, channel),
        })
    })
}

pub struct Painted {
    pub edges: [Edge; 4],
    pub profiles: [Profile; 4],
}

pub struct Suspicion {
    pub side: Side,
    /// What the painting's sides look like, as it lies.
    pub guess: [Edge; 4],
    /// The picture would fit if it were turned back by this much.
    pub turned: Option<Rotation>,
}

/// How the sides of each kind look in some paintings. Medians, so that a few wrong ones do no harm.
pub struct Looks {
    usual: BTreeMap<Edge, Profile>,
    tolerance: Profile,
}

impl Looks {
    pub fn of<'a>(paintings: impl Iterator<Item = &'a Painted>) -> Self {
        let mut sides: BTreeMap<Edge, Vec<&Profile>> = BTreeMap::new();
        for painting in paintings.take(MOST_REFERENCES) {
            for (&kind, profile) in painting.edges.iter().zip(&painting.profiles) {
                sides.entry(kind).or_default().push(profile);
            }
        }
        let middle = |alike: &[&Profile]| -> Profile {
            std::array::from_fn(|index| median(alike.iter().map(|side| side[index])))
        };
        let usual: BTreeMap<_, _> =
            sides.iter().map(|(&kind, alike)| (kind, middle(alike))).collect();
        let tolerance = std::array::from_fn(|index| {
            let apart = sides.iter().flat_map(|(kind, alike)| {
                let usual = usual[kind][index];
                alike.iter().map(move |side| (side[index] - usual).abs())
            });
            median(apart) * SPREADS + LEVELS
        });
        Self { usual, tolerance }
    }

    /// The likeliest kind of each side. `None` with no paintings to go by.
    pub fn guess(&self, profiles: &[Profile; 4]) -> Option<[Edge; 4]> {
        let [north, east, south, west] = profiles.each_ref().map(|side| {
            let kinds = self.usual.keys().copied();
            kinds.min_by(|&a, &b| self.misfit(side, a).total_cmp(&self.misfit(side, b)))
        });
        Some([north?, east?, south?, west?])
    }

    /// It grows ever more slowly, so that one roof at the cut cannot outweigh the rest.
    fn misfit(&self, side: &Profile, kind: Edge) -> f64 {
        self.usual.get(&kind).map_or(UNKNOWN_MISFIT, |usual| {
            let apart = |index: usize| (side[index] - usual[index]) / self.tolerance[index];
            (0..usual.len()).map(|index| apart(index).powi(2).ln_1p()).sum()
        })
    }
}

/// What is suspect about `tiles[index]`, judged by the other tiles.
pub fn suspicion(tiles: &[Painted], index: usize) -> Option<Suspicion> {
    let looks = Looks::of(tiles[..index].iter().chain(&tiles[index + 1..]));
    let Painted { edges, profiles } = &tiles[index];
    let guess = looks.guess(profiles)?;
    let misfit = |side: Side, kind: Edge| looks.misfit(&profiles[side.index()], kind);
    let whole = |turn: Rotation| -> f64 {
        Side::ALL.iter().map(|side| misfit(side.turned(turn), edges[side.index()])).sum()
    };
    let best = Rotation::ALL.into_iter().min_by(|&a, &b| whole(a).total_cmp(&whole(b)))?;
    let turned = (whole(Rotation::default()) - whole(best) > TURN_GAIN).then_some(best);
    let side = Side::ALL.into_iter().find(|&side| {
        let (declared, guessed) = (edges[side.index()], guess[side.index()]);
        let gain = misfit(side, declared) - misfit(side, guessed);
        declared != guessed
            && (turned.is_some() || looks.usual.contains_key(&declared) && gain > SIDE_GAIN)
    })?;
    Some(Suspicion { side, guess, turned })
}

/// Zero for no values.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    }
}
