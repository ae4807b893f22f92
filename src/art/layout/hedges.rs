//! Hedges part two declared fields that nothing else separates.

use std::f64::consts::{PI, TAU};

use kurbo::{Point, Vec2};

use super::plan::{Plan, Post};
use super::sketch::Sketch;
use crate::art::geometry::{CENTRE, curve, depth, heading, least, on_side, shifted, walk};
use crate::model::Side;

pub fn add(sketch: &mut Sketch, plan: &Plan) {
    sketch.hedges = plan.hedges.iter().filter_map(|&(from, to)| line(sketch, from, to)).collect();
}

fn line(sketch: &Sketch, from: Post, to: Post) -> Option<Vec<Point>> {
    if from == to {
        return enclosure(sketch, from);
    }
    let (starts, ends) = (footings(sketch, from), footings(sketch, to));
    let pairs = starts.iter().flat_map(|&a| ends.iter().map(move |&b| (a, b)));
    // The pull to the middle leaves both fields some room.
    let (a, b) = least(pairs, |(a, b)| a.distance(*b) + 1.2 * a.midpoint(*b).distance(CENTRE))?;
    let leaving = |post: Post, at: Point, other: Point| match post {
        Post::Rim(_) => heading(at, CENTRE),
        _ => heading(at, other),
    };
    let reach = a.distance(b) / 100.0;
    let plain = curve(a, leaving(from, a, b), b, -leaving(to, b, a));
    Some(shifted(&plain, |t| 4.0 * reach * (t * PI).sin().powi(2) * (t * TAU).sin()))
}

/// The points at which a hedge may meet a post.
fn footings(sketch: &Sketch, post: Post) -> Vec<Point> {
    match post {
        Post::Rim(half) => {
            vec![on_side(Side::at(half / 2), if half % 2 == 0 { 0.0 } else { 50.0 }, 0.0)]
        }
        Post::Hub => sketch.hub.into_iter().collect(),
        Post::Feature(feature) => {
            let points = sketch.lines_of(feature).flat_map(|line| walk(line, 4.0));
            points.map(|(point, _)| point).filter(|&point| depth(point) > 12.0).collect()
        }
    }
}

/// A ring round the hub, or a half ring against a city's wall.
fn enclosure(sketch: &Sketch, post: Post) -> Option<Vec<Point>> {
    let centre = least(footings(sketch, post), |point| point.distance(CENTRE))?;
    let radius = (depth(centre) - 7.0).clamp(10.0, 19.0);
    Some(
        (0..=20)
            .map(|step| centre + Vec2::from_angle(f64::from(step) * TAU / 20.0) * radius)
            .collect(),
    )
}
