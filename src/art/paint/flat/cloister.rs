//! The cloister: a church with a spire and an arcaded court, inside a low wall.

use kurbo::{Affine, BezPath, Point, Vec2};

use super::Canvas;
use super::buildings::{Block, FINE, Openings, up};
use crate::art::geometry::{polygon, polyline, walk};
use crate::art::theme::Theme;
use crate::model::Scenery;
use crate::scene::{Picture, Stroke};

/// The radius at which it is designed.
const RADIUS: f64 = 25.0;

pub fn cloister(canvas: &mut Canvas) {
    let Some(plot) = canvas.layout.plots.place else { return };
    let mut picture = Picture::default();
    let along = Vec2::from_angle(
        canvas.rng.between(0.2, 0.42) * if canvas.rng.chance(0.5) { 1.0 } else { -1.0 },
    );
    precinct(&mut picture, canvas.theme);
    for road in
        canvas.layout.sketch.routes.iter().filter(|route| route.line.last() == Some(&plot.at))
    {
        let on_plan = |point: Point| ((point - plot.at) * RADIUS / plot.radius).to_point();
        let points = walk(&road.line, 0.5).into_iter().map(|(point, _)| on_plan(point));
        if let Some(gate) = points.into_iter().find(|point| point.to_vec2().hypot() < RADIUS - 1.8)
        {
            gateway(&mut picture, canvas.theme, gate);
        }
    }
    buildings(&mut picture, canvas.theme, along);
    for (angle, kind) in [(0.1, 0), (3.05, 1), (0.4, 1), (2.75, 0)]
        .into_iter()
        .filter(|_| canvas.shows(Scenery::Bushes))
    {
        let at = Vec2::from_angle(angle + along.atan2()) * (RADIUS - 5.6);
        picture.place(&canvas.motifs.shrubs[kind].picture, Affine::translate(at));
    }
    let place = Affine::translate(plot.at.to_vec2()) * Affine::scale(plot.radius / RADIUS);
    canvas.stand_drawing(plot.at.y, |standing, _| standing.group(picture, place, None));
}

fn precinct(picture: &mut Picture, theme: &Theme) {
    let colours = &theme.colours;
    let ring = |radius: f64, height: f64| {
        let corner = |step: u8| {
            up(
                (Vec2::from_angle((f64::from(step) + 0.5) * std::f64::consts::TAU / 12.0) * radius)
                    .to_point(),
                height,
            )
        };
        polygon(&(0..12).map(corner).collect::<Vec<_>>())
    };
    picture.fill(Affine::translate((0.9, 0.7)) * ring(RADIUS - 1.0, -0.8), colours.shadow);
    picture.draw(
        ring(RADIUS - 1.0, -0.8),
        Some(theme.shaded(colours.stone, 0.25)),
        theme.ink(0.25),
    );
    picture.draw(ring(RADIUS - 1.0, 0.8), Some(theme.shaded(colours.stone, -0.2)), theme.ink(0.25));
    picture.draw(
        ring(RADIUS - 2.4, 0.8),
        Some(colours.road.mixed(colours.ground, 0.3)),
        theme.ink(FINE),
    );
}

/// A gap in the low wall, between two posts.
fn gateway(picture: &mut Picture, theme: &Theme, at: Point) {
    let outwards = at.to_vec2().normalize();
    picture.stroke(
        polyline(&[at - outwards * 2.2, at + outwards * 2.2]),
        Stroke::butt(theme.colours.road, 7.0),
    );
    for way in [-4.2, 4.2] {
        let foot = at + outwards.turn_90() * way;
        let post = kurbo::Rect::new(foot.x - 1.1, foot.y - 2.6, foot.x + 1.1, foot.y + 1.2);
        picture.draw(post, Some(theme.colours.stone), theme.ink(0.25));
    }
}

fn buildings(picture: &mut Picture, theme: &Theme, along: Vec2) {
    let colours = &theme.colours;
    let across = along.turn_90();
    let at = |x: f64, y: f64| Point::new(0.0, 3.0) + along * x + across * y;
    let nave = Block {
        at: at(0.0, -5.5),
        along,
        length: 27.0,
        width: 9.5,
        height: 8.0,
        roof_height: 4.6,
        hip: 0.0,
        walls: colours.plaster.get(0),
        roof: colours.roofs.get(1),
        openings: Openings::Lancets,
    };
    let range = |at, along, length| Block {
        at,
        along,
        length,
        width: 4.4,
        height: 3.6,
        roof_height: 2.0,
        roof: colours.roofs.get(2),
        openings: Openings::Arcade,
        ..nave
    };
    // The tower stands at the end that is nearer the viewer, so the nave never hides it.
    let near = along.y.signum();
    let tower = Block {
        at: at(11.5 * near, -3.5),
        length: 7.5,
        width: 7.5,
        height: 16.0,
        roof_height: 9.0,
        hip: 4.1,
        roof: colours.slate,
        ..nave
    };
    let blocks = [
        nave,
        range(at(-11.0 * near, 5.0), across, 12.0),
        tower,
        range(at(9.0 * near, 6.0), across, 10.0),
        range(at(-near, 12.0), along, 24.5),
    ];
    let garth = [at(-9.0, -1.0), at(9.0, -1.0), at(9.0, 10.0), at(-9.0, 10.0)];
    picture.fill(polygon(&garth), colours.grass);
    blocks.iter().for_each(|block| block.shadow(picture, theme));
    blocks.iter().for_each(|block| block.draw(picture, theme));

    let tip = up(tower.at, tower.height + tower.roof_height);
    let cross: BezPath =
        [[tip, up(tip, 3.6)], [up(tip, 2.4) - (1.2, 0.0), up(tip, 2.4) + (1.2, 0.0)]]
            .iter()
            .flat_map(|bar| polyline(bar))
            .collect();
    picture.stroke(cross.clone(), Stroke::round(colours.ink, 1.0));
    picture.stroke(cross, Stroke::round(colours.gold, 0.55));
}
