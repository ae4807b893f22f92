//! Railways and tracks. They are as wide as a road.

use kurbo::{BezPath, Point};

use super::{Terrain, cool, tinted};
use crate::art::geometry::{depth, eased, evenly, polygon, polyline, segments, shifted_by, walk};
use crate::art::layout::{ROAD_RADIUS, StopKind};
use crate::art::paint::brush::{Wobble, flick, ribbon};
use crate::art::paint::{Canvas, route_with_bleed};
use crate::art::theme::{Style, Theme};
use crate::base::chance::Rng;
use crate::model::Look;
use crate::scene::{Picture, Stroke};

const STEP: f64 = 2.0;
/// About how far apart sleepers are. The cut falls midway between two.
const SLEEPERS: f64 = 3.3;
/// From the middle of a way to each rail or rut.
const GAUGE: f64 = 1.9;

pub fn ways<M>(canvas: &mut Canvas<M>) {
    let sketch = &canvas.layout.sketch;
    let is_dry = |at: &Point| {
        let mut lakes = sketch.stops.iter().filter(|stop| stop.kind == StopKind::Lake);
        lakes.all(|lake| lake.at.distance(*at) > lake.radius + 0.5)
    };
    for route in &sketch.routes {
        let Some(terrain) = canvas.terrain_of(route.feature) else { continue };
        let bleed = route_with_bleed(route);
        let [line, whole]: [Vec<Point>; 2] = [&route.line, &bleed]
            .map(|line| evenly(&polyline(line), STEP).into_iter().filter(is_dry).collect());
        bed(&mut canvas.ground, terrain, canvas.theme, &whole, &mut canvas.rng);
        // Each stretch of bleed is laid by itself, so that its sleepers keep step with the neighbour's.
        let beyond = [[bleed[0], bleed[1]], [bleed[bleed.len() - 1], bleed[bleed.len() - 2]]];
        for stretch in beyond.iter().filter(|stretch| depth(stretch[0]) < 0.0) {
            sleepers(&mut canvas.ground, terrain, canvas.theme, stretch);
        }
        sleepers(&mut canvas.ground, terrain, canvas.theme, &line);
        rails(&mut canvas.ground, terrain, canvas.theme, &whole, &mut canvas.rng);
    }
}

/// A stretch of the way on a bridge's deck.
pub fn lay_way(picture: &mut Picture, terrain: &Terrain, theme: &Theme, line: &[Point]) {
    sleepers(picture, terrain, theme, line);
    rails(picture, terrain, theme, &evenly(&polyline(line), STEP), &mut Rng::new(0));
}

/// How freely an edge may wander at a point: not at all at the cut, nor in a flat theme.
fn freedom(theme: &Theme, at: Point) -> f64 {
    if theme.style == Style::Painted { eased((depth(at) - 0.5) / 9.0) } else { 0.0 }
}

fn bed(picture: &mut Picture, terrain: &Terrain, theme: &Theme, line: &[Point], rng: &mut Rng) {
    let (swing, length) = if terrain.look == Look::Railway { (0.3, 7.0) } else { (0.7, 24.0) };
    let edges = [(); 2].map(|()| Wobble::new(length, rng));
    let outline = |inset: f64| {
        polygon(&ribbon(line, |index, side| {
            let wander =
                swing * freedom(theme, line[index]) * (0.5 + edges[side].at(index as f64 * STEP));
            ROAD_RADIUS - inset - wander
        }))
    };
    picture.fill(outline(0.0), theme.colours.ink.mixed(terrain.colour, 0.3));
    terrain.cover(picture, outline(0.4 * theme.line_width), rng);
}

fn sleepers(picture: &mut Picture, terrain: &Terrain, theme: &Theme, line: &[Point]) {
    if terrain.look != Look::Railway || line.len() < 2 {
        return;
    }
    let length: f64 = segments(line).map(|segment| segment.length()).sum();
    let sleeper = |(at, along): (Point, kurbo::Vec2)| {
        let (half, across) = (along * 0.7, along.turn_90() * 3.5);
        polygon(&[at - half - across, at + half - across, at + half + across, at - half + across])
    };
    let pitch = (length / (length / SLEEPERS).round().max(1.0)).max(1.0);
    let all: BezPath = walk(line, pitch).into_iter().flat_map(sleeper).collect();
    picture.draw(all, Some(theme.shaded(theme.colours.wood, -0.08)), theme.ink(0.18));
}

/// Two rails, or two ruts with grass between them.
fn rails(picture: &mut Picture, terrain: &Terrain, theme: &Theme, line: &[Point], rng: &mut Rng) {
    let both = |wander: &dyn Fn(usize) -> f64| -> BezPath {
        let one = |way: f64| polyline(&shifted_by(line, |index| way * GAUGE + wander(index)));
        [-1.0, 1.0].into_iter().flat_map(one).collect()
    };
    if terrain.look == Look::Railway {
        let rails = both(&|_| 0.0);
        picture.stroke(&rails, Stroke::butt(cool(theme, theme.colours.ink, 0.6), 1.0));
        picture
            .stroke(&rails, Stroke::butt(tinted(theme, theme.colours.road, 0xc4d0dc, 0.6), 0.42));
        return;
    }
    let sway = Wobble::new(21.0, rng);
    let ruts = both(&|index| 0.3 * freedom(theme, line[index]) * sway.at(index as f64 * STEP));
    picture.stroke(&ruts, Stroke::butt(theme.shaded(terrain.colour, -0.4), 1.7));
    let rut = terrain.colour.mixed(theme.colours.ink, 0.55).faded(0.8);
    picture.stroke(&ruts, Stroke::butt(rut, 0.4).dashed(5.0, 1.6));
    let mut grass = BezPath::new();
    for (at, _) in walk(line, 2.4).into_iter().filter(|&(at, _)| depth(at).abs() > 2.0) {
        for lean in [-0.7, 0.0, 0.7].into_iter().take(rng.below(5)) {
            flick(
                &mut grass,
                at + (lean * 0.4, 0.6),
                at + (lean, rng.between(-1.0, -0.4)),
                0.0,
                0.36,
            );
        }
    }
    picture.fill(grass, theme.colours.tuft);
}
