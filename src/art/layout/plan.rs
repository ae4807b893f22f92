//! The choices that decide a layout, before any geometry.

use crate::model::fields::{self, Target};
use crate::model::{Feature, Side, Sides};

/// What a hedge runs from or to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Post {
    /// The point on the rim where this half-side starts.
    Rim(usize),
    Hub,
    Feature(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    /// What each feature runs into.
    pub targets: Vec<Target>,
    /// For each feature, whether its middle is a bridge with the fields passing beneath.
    pub raised: Vec<bool>,
    /// The city whose tip reaches each corner.
    pub tips: [Option<usize>; 4],
    /// Sides whose tunnel starts out in the field rather than at the wall.
    pub early_portals: Sides,
    /// Whether the hub lies across a river or road from the roads that end at it.
    pub hub_beyond: bool,
    /// Sorted. A hedge from a post to itself is a loop.
    pub hedges: Vec<(Post, Post)>,
    /// A city's outwork in front of a side, reached by a bridge.
    pub outwork: Option<(usize, Side)>,
    /// Whether ground that cities enclose, and that is no field, is filled with water.
    pub moat: bool,
    /// A terrain that runs right up to the tile's other areas, with no field between.
    pub lapping: Option<usize>,
    /// Steps by which cities are made larger, or smaller if negative.
    pub city_growth: i8,
    /// Steps by which straight roads and rivers bow to one side.
    pub sway: i8,
}

impl Plan {
    /// The plan that gives the derived fields.
    pub fn usual(features: &[Feature]) -> Self {
        Self {
            targets: fields::targets(features).unwrap_or(vec![Target::Nothing; features.len()]),
            raised: (0..features.len()).map(|index| fields::is_bridged(features, index)).collect(),
            tips: [None; 4],
            early_portals: Sides::default(),
            hub_beyond: false,
            hedges: Vec::new(),
            outwork: None,
            moat: false,
            lapping: None,
            city_growth: 0,
            sway: 0,
        }
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut plan = self.clone();
        change(&mut plan);
        plan
    }

    pub fn has_hedge_at(&self, post: Post) -> bool {
        self.hedges.iter().any(|&(from, to)| from == post || to == post)
    }
}
