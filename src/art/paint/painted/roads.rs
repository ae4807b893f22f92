//! Roads: nearly white, of varying width, between two inked edges.

use kurbo::{Affine, BezPath, Circle, Point};

use super::Canvas;
use super::ground::{Light, Surface};
use crate::art::geometry::{depth, eased, evenly, polygon, polyline, walk};
use crate::art::layout::{ROAD_RADIUS, StopKind};
use crate::art::paint::brush::{Wobble, flick, ribbon};
use crate::art::paint::route_with_bleed;
use crate::model::FeatureKind;
use crate::scene::{Picture, Stroke};

const STEP: f64 = 2.0;

/// How freely an edge may wander at a point: not at all at the cut.
pub fn freedom(at: Point) -> f64 {
    eased((depth(at) - 0.5) / 9.0)
}

pub fn roads(canvas: &mut Canvas, light: &mut Light) {
    let (layout, theme) = (canvas.layout, canvas.theme);
    let colours = &theme.colours;
    let roads = || layout.sketch.routes.iter().filter(|route| route.is_road());
    let lakes = || layout.sketch.stops.iter().filter(|stop| stop.kind == StopKind::Lake);
    let is_dry = |at: Point| lakes().all(|lake| lake.at.distance(at) > lake.radius + 0.5);
    // Each band of every road is laid before the next, so that roads merge where they fork.
    let mut bands = [(); 3].map(|()| Picture::default());
    let tones = [
        colours.ink.mixed(colours.verge, 0.25),
        colours.road.mixed(colours.verge, 0.32),
        colours.road,
    ];
    let (drives, surface) = (canvas.drives(), canvas.texture(Surface::Dust));
    for ((band, tone), width) in bands.iter_mut().zip(tones).zip([4.6, 3.7, 2.6]) {
        band.stroke(drives.clone(), Stroke::round(tone, width));
    }
    for road in roads() {
        let mut line = evenly(&polyline(&route_with_bleed(road)), STEP);
        line.retain(|&at| is_dry(at));
        let [width, ink, dust] =
            [52.0, 15.0, 19.0].map(|length| [(); 2].map(|()| Wobble::new(length, &mut canvas.rng)));
        let is_fork = canvas.subject.features[road.feature].sides.len() > 2;
        for (number, (band, tone)) in bands.iter_mut().zip(tones).enumerate() {
            let reach = |index: usize, side: usize| {
                let (along, free) = (index as f64 * STEP, freedom(line[index]));
                let insets = [
                    free * (0.7 + 0.6 * width[side].at(along)),
                    (0.55 + 0.45 * free * ink[side].at(along)) * theme.line_width,
                    0.6 + 0.7 * free * dust[side].at(along),
                ];
                ROAD_RADIUS - insets[..=number].iter().sum::<f64>()
            };
            let outline = polygon(&ribbon(&line, reach));
            if number == 2 {
                band.wash(outline, surface.clone())
            } else {
                band.fill(outline, tone)
            }
            if is_fork {
                band.fill(Circle::new(line[line.len() - 1], reach(line.len() - 1, 0)), tone);
            }
        }
        let swell = Wobble::new(45.0, &mut canvas.rng);
        light.verge(&line, 10.5, |at| 0.9 + 0.6 * freedom(at) * swell.at(at.x + at.y));
    }
    canvas.ground.items.extend(bands.into_iter().flat_map(|band| band.items));

    let mut ruts = BezPath::new();
    for (at, along) in roads()
        .flat_map(|road| walk(&road.line, 3.4))
        .filter(|&(at, _)| depth(at) > 3.0 && is_dry(at))
    {
        let at = at + along.turn_90() * canvas.rng.between(-2.1, 2.1);
        let half = along * if canvas.rng.chance(0.5) { canvas.rng.between(1.0, 2.4) } else { 0.35 };
        flick(&mut ruts, at - half, at + half, canvas.rng.between(-0.15, 0.15), 0.32);
    }
    canvas.ground.fill(ruts, colours.verge.faded(0.55));
    for (at, along) in roads().flat_map(|road| walk(&road.line, 3.0)) {
        let aside = along.turn_90() * if canvas.rng.chance(0.5) { 1.0 } else { -1.0 };
        let tuft = canvas.one_of(&canvas.motifs.tufts);
        if canvas.rng.chance(0.55 * theme.plants)
            && canvas.is_free(at + aside * 8.0, FeatureKind::FIELD, 2.0)
        {
            canvas.ground.place(
                &tuft.picture,
                Affine::translate(at.to_vec2() + aside * 4.9 + kurbo::Vec2::new(0.0, 0.7)),
            );
        }
    }
}
