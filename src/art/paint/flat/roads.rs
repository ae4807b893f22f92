//! Roads, and the hamlets, houses and gates at which they end.

use kurbo::{BezPath, Point, Vec2};

use super::Canvas;
use super::buildings::{Block, FINE, Openings};
use crate::art::geometry::{polyline, shifted, smooth};
use crate::art::layout::{ROAD_RADIUS, Stop, StopKind};
use crate::art::paint::{arch, disc, route_with_bleed};
use crate::model::FeatureKind;
use crate::scene::Stroke;

const VERGE: f64 = 0.75;

pub fn roads(canvas: &mut Canvas) {
    let (layout, colours) = (canvas.layout, &canvas.theme.colours);
    let roads = || layout.sketch.routes.iter().filter(|route| route.is_road());
    let all: BezPath = roads().flat_map(|road| smooth(&route_with_bleed(road))).collect();
    let drives = canvas.drives();
    canvas.ground.stroke(drives.clone(), Stroke::round(colours.verge, 4.4));
    canvas.ground.stroke(all.clone(), Stroke::butt(colours.verge, ROAD_RADIUS * 2.0));
    let forks = roads().filter(|road| canvas.subject.features[road.feature].sides.len() > 2);
    let fork = forks.filter_map(|road| road.line.last().copied()).next();
    canvas.ground.stroke(all, Stroke::butt(colours.road, (ROAD_RADIUS - VERGE) * 2.0));
    canvas.ground.stroke(drives, Stroke::round(colours.road, 4.4 - VERGE * 1.6));
    if let Some(fork) = fork {
        canvas.ground.fill(disc(fork, ROAD_RADIUS - VERGE), colours.road);
    }
    let mut ruts = BezPath::new();
    for road in roads() {
        for offset in [-1.5, 1.5] {
            let track = shifted(&road.line, |_| offset);
            let mut start = 1 + canvas.rng.below(2);
            while start + 3 < track.len() {
                let end = (start + 2 + canvas.rng.below(3)).min(track.len() - 2);
                ruts.extend(polyline(&track[start..=end]));
                start = end + 1;
            }
        }
    }
    canvas.ground.stroke(ruts, Stroke::butt(colours.verge.faded(0.45), FINE));
}

pub fn stops(canvas: &mut Canvas) {
    for stop in &canvas.layout.sketch.stops {
        match stop.kind {
            StopKind::Hamlet => hamlet(canvas, stop),
            StopKind::House => homestead(canvas, stop),
            StopKind::Gate | StopKind::Tollgate => gatehouse(canvas, stop),
            StopKind::Arch => portal(canvas, stop),
            StopKind::Mound => {
                mound(canvas, stop);
                portal(canvas, stop);
            }
            StopKind::Place
            | StopKind::Entry { .. }
            | StopKind::Spring
            | StopKind::Pond
            | StopKind::Lake => {}
        }
    }
}

fn yard(canvas: &mut Canvas, at: Point, radius: f64) {
    let (shape, colours) = (canvas.blob(at, radius, 0.2), &canvas.theme.colours);
    canvas.ground.draw(
        shape,
        Some(colours.ground.mixed(colours.road, 0.4)),
        Some(Stroke::round(colours.verge, 0.6)),
    );
}

/// A market hall stands across the crossing, so that each road plainly ends there.
fn hamlet(canvas: &mut Canvas, stop: &Stop) {
    let (motifs, colours) = (canvas.motifs, &canvas.theme.colours);
    yard(canvas, stop.at, stop.radius + 3.0);
    let hall = Block {
        at: stop.at + (0.0, 2.6),
        along: Vec2::from_angle(canvas.rng.between(-0.5, 0.5)),
        length: 12.0,
        width: 8.0,
        height: 4.6,
        roof_height: 4.2,
        hip: 3.2,
        walls: colours.plaster.get(0),
        roof: colours.roofs.get(canvas.rng.below(4)),
        openings: Openings::Arcade,
    };
    canvas.stand_block(hall);
    canvas.take(stop.at, stop.radius);
    let mut built = 0;
    for attempt in 0..120 {
        let around = Vec2::from_angle(canvas.rng.between(0.0, std::f64::consts::TAU));
        let (cottage, at) = (
            canvas.one_of(&motifs.cottages),
            stop.at + around * (14.0 + f64::from(attempt) * 0.09),
        );
        // A cottage between the road and a wall would seem to close the field there.
        let leaves_a_way = canvas
            .layout
            .sketch
            .walls()
            .all(|wall| crate::art::geometry::distance(wall, at) > 17.0);
        if built < 5 && leaves_a_way && canvas.plant(cottage, at, FeatureKind::FIELD, 4.6) {
            built += 1;
        }
    }
    canvas.take(stop.at, stop.radius + 4.5);
    for _ in 0..10 {
        let (tree, at) = (canvas.one_of(&motifs.trees), canvas.near(stop.at, 27.0));
        canvas.plant(tree, at, FeatureKind::FIELD, 4.4);
    }
}

fn homestead(canvas: &mut Canvas, stop: &Stop) {
    yard(canvas, stop.at, stop.radius + 0.5);
    let colours = &canvas.theme.colours;
    let block = Block {
        at: stop.at + (0.0, 2.2),
        along: Vec2::from_angle(canvas.rng.between(-0.35, 0.35)),
        length: 12.5,
        width: 7.0,
        height: 4.4,
        roof_height: 3.4,
        hip: 0.0,
        walls: colours.plaster.get(0),
        roof: colours.roofs.get(0),
        openings: Openings::Windows,
    };
    canvas.stand_block(block);
    for motif in [&canvas.motifs.trees[2], &canvas.motifs.haystack, &canvas.motifs.trees[0]] {
        (0..12).any(|_| {
            let at = canvas.near(stop.at, stop.radius + 8.0);
            canvas.plant(motif, at, FeatureKind::FIELD, 4.0)
        });
    }
}

fn gatehouse(canvas: &mut Canvas, stop: &Stop) {
    let colours = &canvas.theme.colours;
    canvas.stand_block(Block {
        at: stop.at + (0.0, 2.8),
        along: stop.heading.turn_90(),
        length: 12.0,
        width: 6.4,
        height: 7.0,
        roof_height: 3.2,
        hip: 3.0,
        walls: colours.stone,
        roof: if stop.kind == StopKind::Gate { colours.slate } else { colours.roofs.get(1) },
        openings: Openings::Gateway,
    });
}

fn mound(canvas: &mut Canvas, stop: &Stop) {
    let (theme, at) = (canvas.theme, stop.at + stop.heading * 2.0);
    let (foot, top) = (
        canvas.blob(at, stop.radius + 1.0, 0.1),
        canvas.blob(at - (0.8, 0.8), stop.radius - 1.5, 0.2),
    );
    canvas.ground.draw(foot, Some(theme.shaded(theme.colours.grass, 0.22)), theme.ink(FINE));
    canvas.ground.fill(top, theme.shaded(theme.colours.grass, -0.12));
}

/// A tunnel's mouth. It leans away from the road, so that it shows from any side.
fn portal(canvas: &mut Canvas, stop: &Stop) {
    let lean = kurbo::Affine::translate((stop.at - stop.heading * 3.6).to_vec2())
        * kurbo::Affine::rotate(stop.heading.turn_90().atan2());
    let opening = |half: f64, height: f64| {
        let mut path = BezPath::new();
        arch(&mut path, Point::ZERO, Vec2::new(half, 0.0), height, true);
        lean * path
    };
    canvas.stand_drawing(stop.at.y, |picture, theme| {
        picture.draw(opening(6.6, 8.2), Some(theme.colours.stone), theme.ink(0.3));
        picture.stroke(
            opening(5.4, 7.0),
            Stroke::butt(theme.colours.ink.faded(0.45), 2.2).dashed(0.25, 1.7),
        );
        picture.fill(opening(4.2, 5.8), theme.colours.opening);
    });
}

impl Canvas<'_> {
    pub fn stand_block(&mut self, block: Block) {
        self.stand_drawing(block.at.y, |picture, theme| {
            block.shadow(picture, theme);
            block.draw(picture, theme);
        });
    }
}
