//! Finds the paintings whose sides are not what they are declared to be. In a set of the usual
//! colours, those decide. Any other set, and any other terrain, is its own reference.

use std::collections::BTreeMap;

use super::borders::{Borders, Profile, median};
use crate::model::{Edge, Rotation, Side};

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

pub struct Painted {
    pub edges: [Edge; 4],
    pub borders: Borders,
}

pub struct Suspicion {
    pub side: Side,
    /// What the painting's sides look like, as it lies.
    pub guess: [Edge; 4],
    /// The picture would fit if it were turned back by this much.
    pub turned: Option<Rotation>,
}

/// One verdict for each painting.
pub fn suspicions(paintings: &[Painted]) -> impl Iterator<Item = Option<Suspicion>> {
    let fitting = paintings.iter().filter(|painting| painting.usual_turn().is_some()).count();
    let plain = paintings.iter().filter(|painting| is_built_in(painting.edges)).count();
    let has_usual_colours = fitting >= 2 && fitting * 3 >= plain * 2;
    paintings.iter().enumerate().map(move |(index, painting)| {
        let others = paintings[..index].iter().chain(&paintings[index + 1..]);
        let by_others = Looks::of(others).suspicion(painting);
        let shows_a_terrain = by_others.as_ref().is_some_and(|found| !is_built_in(found.guess));
        let Some(turn) = painting.usual_turn().filter(|_| has_usual_colours && !shows_a_terrain)
        else {
            return by_others;
        };
        let guess = painting.borders.guess;
        let differs = |side: &Side| guess[side.index()] != painting.edges[side.index()];
        Some(Suspicion { side: Side::ALL.into_iter().find(differs)?, guess, turned: Some(turn) })
    })
}

fn is_built_in(edges: [Edge; 4]) -> bool {
    edges.iter().all(|edge| Edge::BUILT_IN_EDGES.contains(edge))
}

impl Painted {
    /// The least turn by which the usual colours show just the declared sides.
    fn usual_turn(&self) -> Option<Rotation> {
        let shown = |side: Side| self.borders.guess[side.index()];
        let fits = |&turn: &Rotation| Side::ALL.map(|side| shown(side.turned(turn))) == self.edges;
        Rotation::ALL.into_iter().find(fits)
    }
}

/// How the sides of each kind look in some paintings. Medians, so that a few wrong ones do no harm.
struct Looks {
    usual: BTreeMap<Edge, Profile>,
    tolerance: Profile,
}

impl Looks {
    fn of<'a>(paintings: impl Iterator<Item = &'a Painted>) -> Self {
        let mut sides: BTreeMap<Edge, Vec<&Profile>> = BTreeMap::new();
        for painting in paintings.take(MOST_REFERENCES) {
            for (&kind, profile) in painting.edges.iter().zip(&painting.borders.profiles) {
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
    fn guess(&self, profiles: &[Profile; 4]) -> Option<[Edge; 4]> {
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

    fn suspicion(&self, Painted { edges, borders }: &Painted) -> Option<Suspicion> {
        let guess = self.guess(&borders.profiles)?;
        let misfit = |side: Side, kind: Edge| self.misfit(&borders.profiles[side.index()], kind);
        let whole = |turn: Rotation| -> f64 {
            Side::ALL.iter().map(|side| misfit(side.turned(turn), edges[side.index()])).sum()
        };
        let best = Rotation::ALL.into_iter().min_by(|&a, &b| whole(a).total_cmp(&whole(b)))?;
        let turned = (whole(Rotation::default()) - whole(best) > TURN_GAIN).then_some(best);
        let side = Side::ALL.into_iter().find(|&side| {
            let (declared, guessed) = (edges[side.index()], guess[side.index()]);
            let gain = misfit(side, declared) - misfit(side, guessed);
            declared != guessed
                && (turned.is_some() || self.usual.contains_key(&declared) && gain > SIDE_GAIN)
        })?;
        Some(Suspicion { side, guess, turned })
    }
}
