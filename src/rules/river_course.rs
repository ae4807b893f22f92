//! A river tile must carry the river on, without doubling back or joining it up.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Board, Hooks, Laid, Play, Step};
use crate::model::{Edge, FeatureKind, Pos, RuleId, Side, Sides, fields};

struct RiverCourse(RuleId);

pub(super) fn build(given: &Given) -> Built {
    Ok(Box::new(RiverCourse(given.id)))
}

/// Where the river that crosses `side` leaves the tile, if it is a bend. A fork is no bend.
fn bends_to(laid: &Laid, side: Side) -> Option<Side> {
    let sides = laid.sides_of(&laid.tile.features[laid.feature_on(side)?]);
    let is_bend = sides.len() == 2 && !fields::is_straight(sides);
    sides.iter().find(|&other| is_bend && other != side)
}

/// Whether a tile lies within a few squares ahead of a river's end, or beside those squares.
fn heads_for_tiles(board: &Board, from: Pos, side: Side) -> bool {
    const LOOK_AHEAD: usize = 6;
    let ahead = std::iter::successors(Some(from.step(side)), |at| Some(at.step(side)));
    let across =
        |at: Pos| [at, at.step(Side::at(side.index() + 1)), at.step(Side::at(side.index() + 3))];
    ahead.take(LOOK_AHEAD).flat_map(across).any(|at| board.tile_at(at).is_some())
}

impl Hooks for RiverCourse {
    fn forbids(&self, board: &Board, laid: &Laid) -> Option<(&'static str, &'static str)> {
        let neighbour = |side: Side| board.tile_at(laid.at().step(side));
        let doubles_back = |side: Side| {
            let theirs = neighbour(side).and_then(|other| bends_to(other, side.opposite()));
            theirs.is_some() && theirs == bends_to(laid, side)
        };
        let mut is_continued = !laid.tile.edges.contains(&Edge::RIVER);
        for river in laid.tile.features.iter().filter(|f| f.kind == FeatureKind::RIVER) {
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

    /// People keep a river's open ends clear, so that it can always be finished.
    fn discourages(&self, board: &Board, laid: &Laid) -> bool {
        let is_open = |&side: &Side| board.tile_at(laid.at().step(side)).is_none();
        let ends = Side::ALL.into_iter().filter(|&side| laid.edge(side) == Edge::RIVER);
        ends.filter(is_open).any(|side| heads_for_tiles(board, laid.at(), side))
    }

    fn steps(&self) -> Vec<Step> {
        vec![Step::Fit, Step::Laid]
    }

    fn act(&self, _: Step, play: &mut Play) -> Result<(), Fault> {
        if play.game.new_tile().tile.edges.contains(&Edge::RIVER) {
            play.game.fire(self.0);
        }
        Ok(())
    }
}

impl Working for RiverCourse {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    const FORK: &str = "river-2/spring 0,0; fork 1,0 r270";

    #[test]
    fn a_straight_tile_lifts_the_ban_on_turning_twice() {
        let trial = Trial::of("river");
        trial.refuses("spring 0,0", "R river/bend 1,0; B river/bend 1,1 r90", "same way twice");
        assert_eq!(
            trial
                .scores("spring 0,0", "R river/bend 1,0; B straight 1,1 r90; R river/bend 1,2 r90"),
            [0, 0]
        );
    }

    #[test]
    fn arms_may_not_join() {
        let arms = "R river-2/bend 1,-1 r270; B river-2/bend 1,1 r180; R straight 2,-1; B straight 2,1; R river/bend 3,-1; B river/bend 3,1 r90";
        Trial::of("river river-2").refuses(
            FORK,
            &format!("{arms}; R straight 3,0 r90"),
            "join two arms",
        );
    }

    #[test]
    fn a_river_tile_continues_the_river_and_takes_no_meeple_on_it() {
        let trial = Trial::of("river");
        trial.refuses("spring 0,0", "R straight 0,1", "must continue the river");
        trial.refuses("spring 0,0", "R straight 1,0 river:E", "no meeple may stand on a river");
        assert_eq!(trial.play("spring 0,0", "R straight 1,0").unwrap().turns[0].squares, 1);
    }
}
