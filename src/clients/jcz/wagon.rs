//! Where the client's wagon can go on a tile. It is read from the picture, whose roads may bend
//! away from their usual ends to make the fields that the author declared.

use kurbo::{Line, ParamCurveNearest, Point};

use crate::art::{Region, TILE};
use crate::model::{End, FeatureKind, Tile};

/// A road enters what comes this near its tip. Whatever it passes stays twice as far away.
const REACH: f64 = 0.05 * TILE;
/// The tips of roads that meet at a hamlet lie within this of each other.
const HAMLET: f64 = 0.3 * TILE;

/// The tokens of each feature; the wagon moves between features that share one. A road shares one
/// with what it runs into, and the roads of a crossing all share one.
pub fn links(tile: &Tile, regions: &[Region]) -> Vec<Vec<String>> {
    let features = &tile.features;
    let can_be_entered = |&index: &usize| {
        !features[index].is_dead_end()
            && !matches!(features[index].kind, FeatureKind::FIELD | FeatureKind::RIVER)
    };
    let (mut links, mut loose) = (vec![Vec::new(); features.len()], Vec::new());
    for (road, tip) in
        (0..features.len()).filter_map(|road| Some((road, tip(tile, regions, road)?)))
    {
        let gaps =
            (0..features.len()).filter(can_be_entered).map(|goal| (goal, gap(tip, &regions[goal])));
        match gaps.filter(|&(_, gap)| gap < REACH).min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((goal, _)) => {
                [road, goal].iter().for_each(|&end| links[end].push(format!("r{road}")))
            }
            None => loose.push((road, tip)),
        }
    }
    for &(road, tip) in &loose {
        if loose.iter().any(|&(other, near)| other != road && tip.distance(near) < HAMLET) {
            links[road].push("x".to_owned());
        }
    }
    links
}

/// Where a road stops, if it may stop at something that the wagon cares for.
fn tip(tile: &Tile, regions: &[Region], index: usize) -> Option<Point> {
    let road = &tile.features[index];
    let leads_on = !matches!(road.end, Some(End::House | End::Lake));
    let side = road
        .sides
        .first()
        .filter(|_| road.kind == FeatureKind::ROAD && road.is_dead_end() && leads_on)?;
    let (x, y) = [(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)][side.index()];
    let way_in = |point: &Point| point.distance(Point::new(x * TILE, y * TILE));
    regions[index].outline.iter().flatten().copied().max_by(|a, b| way_in(a).total_cmp(&way_in(b)))
}

fn gap(point: Point, region: &Region) -> f64 {
    let lines = region.outline.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let squares = lines.map(|(&from, &to)| Line::new(from, to).nearest(point, 0.0).distance_sq);
    squares.fold(f64::INFINITY, f64::min).sqrt()
}
