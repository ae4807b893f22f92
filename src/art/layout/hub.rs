//! Finds the place where a tile's dead ends meet.

use kurbo::{Point, Shape};

use super::MARGIN;
use super::sketch::Sketch;
use crate::art::geometry::{CENTRE, crossing, depth, distance, least, mid_side, polygon};
use crate::model::Side;

pub const CLOISTER_RADIUS: f64 = 25.0;
const SMALLEST_RADIUS: f64 = 8.0;
/// The field that must show between the hub and anything else.
const GAP: f64 = 4.0;

/// The point nearest the middle that `sides` can reach and that has room for `wanted`, or else
/// the roomiest; and the radius that fits there. With `beyond`, a route must lie on the way.
/// `None` when the sides have no such point in common.
pub fn find(sketch: &Sketch, sides: &[Side], wanted: f64, beyond: bool) -> Option<(Point, f64)> {
    let grounds: Vec<_> = sketch.quarters.iter().map(|quarter| polygon(&quarter.ground)).collect();
    let reachable = |p: Point| {
        sides.iter().all(|&side| {
            let way = [mid_side(side, 6.0), p];
            let blocked = sketch.routes.iter().any(|route| crossing(&way, &route.line).is_some());
            blocked == beyond && sketch.walls().all(|wall| crossing(&way, wall).is_none())
        })
    };
    let room = |p: Point| {
        let walls = sketch.walls().map(|wall| distance(wall, p) - 2.5);
        let routes = sketch.routes.iter().map(|route| distance(&route.line, p) - route.radius());
        let stops = sketch.stops.iter().map(|stop| stop.at.distance(p) - stop.radius);
        (walls.chain(routes).chain(stops).fold(f64::INFINITY, f64::min) - GAP)
            .min(depth(p) - MARGIN - 1.0)
    };
    let steps = || (4..=21).map(|step| f64::from(step) * 4.0);
    let lattice = steps().flat_map(|x| steps().map(move |y| Point::new(x, y)));
    let candidates = [CENTRE].into_iter().chain(lattice.map(|p| p + (2.0, 2.0)));
    // Houses gather round a hub, so room to spare counts for a little.
    let spare = wanted + 8.0;
    let open =
        candidates.filter(|&p| grounds.iter().all(|ground| !ground.contains(p)) && reachable(p));
    let at = least(open, |&p| {
        let room = room(p);
        let aside: f64 =
            sides.iter().map(|&side| mid_side(side, 0.0).distance(p)).fold(0.0, f64::max);
        0.2 * p.distance(CENTRE) + 0.05 * aside - room.min(wanted) - 0.3 * room.min(spare)
    })?;
    Some((at, room(at).clamp(SMALLEST_RADIUS.min(wanted), wanted)))
}
