//! A river tile must carry the river on, without doubling back or joining it up.

use super::given::Given;
use super::{Built, Mechanic, Working};
use crate::game::{Board, Hooks, Illegal, Laid, Play};
use crate::model::{Edge, FeatureKind, Phase, RuleId, Side, Sides, fields};

pub static MECHANIC: Mechanic = Mechanic {
    name: "river-course",
    summary: "A river tile must continue the river. Bends on adjacent tiles may not turn the \
              same way, and arms may not join.",
    phase: Phase::PlacingTile,
    parameters: &[],
    build,
};

struct RiverCourse(RuleId);

fn build(given: &Given) -> Built {
    Ok(Box::new(RiverCourse(given.id)))
}

/// Where the river that crosses `side` leaves the tile, if it is a bend. A fork is no bend.
fn bends_to(laid: &Laid, side: Side) -> Option<Side> {
    let sides = laid.sides_of(&laid.tile.features[laid.feature_on(side)?]);
    let is_bend = sides.len() == 2 && !fields::is_straight(sides);
    sides.iter().find(|&other| is_bend && other != side)
}

impl Hooks for RiverCourse {
    fn forbids(&self, board: &Board, laid: &Laid) -> Option<(&'static str, &'static str)> {
        let neighbour = |side: Side| board.tile_at(laid.at().step(side));
        let doubles_back = |side: Side| {
            let theirs = neighbour(side).and_then(|other| bends_to(other, side.opposite()));
            theirs.is_some() && theirs == bends_to(laid, side)
        };
        let mut is_continued = !laid.tile.edges.contains(&Edge::River);
        for river in laid.tile.features.iter().filter(|f| f.kind == FeatureKind::River) {
            let met: Sides =
                laid.sides_of(river).iter().filter(|&s| neighbour(s).is_some()).collect();
            if met.len() > 1 {
                return Some((
                    "this tile would join two arms of the river",
                    "Lay it where it continues just one arm.",
                ));
            }
            if met.iter().any(doubles_back) {
                return Some((
                    "the river would bend the same way twice running",
                    "Turn the tile to bend the other way, or lay a straight tile first.",
                ));
            }
            is_continued |= !met.is_empty();
        }
        (!is_continued).then_some((
            "a river tile must continue the river",
            "Lay it with its river against an open end. A spring belongs in `start`.",
        ))
    }

    fn after_tile(&self, play: &mut Play) -> Result<(), Illegal> {
        if play.game.new_tile().tile.edges.contains(&Edge::River) {
            play.game.fire(self.0);
        }
        Ok(())
    }
}

impl Working for RiverCourse {}
