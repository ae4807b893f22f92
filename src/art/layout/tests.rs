//! Holds the layout to the rules model, over every shape that the format can derive.

use kurbo::Shape;
use rayon::prelude::*;

use super::*;
use crate::art::geometry::polygon;
use crate::model::{Edge, End, Half, Halves, Sides};

/// Every way to split `sides` into groups.
fn groupings(sides: &[Side]) -> Vec<Vec<Sides>> {
    let Some((&first, rest)) = sides.split_first() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for groups in groupings(rest) {
        for index in 0..=groups.len() {
            let mut groups = groups.clone();
            if index == groups.len() {
                groups.push(Sides::default());
            }
            groups[index] = groups[index].with(first);
            groups.sort_by_key(|group| group.first());
            all.push(groups);
        }
    }
    all
}

fn extended(shapes: Vec<Vec<Feature>>, options: &[Vec<Feature>]) -> Vec<Vec<Feature>> {
    let joined = |shape: &Vec<Feature>| {
        options.iter().map(|more| [shape.clone(), more.clone()].concat()).collect::<Vec<_>>()
    };
    shapes.iter().flat_map(joined).collect()
}

fn with_every_end(kind: FeatureKind, groups: &[Sides]) -> Vec<Vec<Feature>> {
    groups.iter().fold(vec![Vec::new()], |shapes, &sides| {
        let ends: &[End] = match kind {
            _ if sides.len() > 1 => &[],
            FeatureKind::ROAD | LINE => {
                &[End::Gate, End::Cloister, End::Crossing, End::House, End::Lake]
            }
            FeatureKind::RIVER => &[End::Spring, End::Lake, End::Gate],
            _ => &[],
        };
        let ends = [None].into_iter().chain(ends.iter().copied().map(Some));
        let options: Vec<_> =
            ends.map(|end| vec![Feature { end, ..Feature::new(kind, sides) }]).collect();
        extended(shapes, &options)
    })
}

const AREA: FeatureKind = FeatureKind::new(5, Form::Area, b'T');
const LINE: FeatureKind = FeatureKind::new(6, Form::Line, b'L');
const PLACE: FeatureKind = FeatureKind::new(7, Form::Place, 0);

/// The seed also chooses the looks of the second area and the second line.
fn brief(features: &[Feature], seed: u64) -> Brief<'_> {
    let look = |feature: &Feature| match feature.kind {
        AREA => Some([Look::Forest, Look::Sea, Look::Mountain, Look::Ground][seed as usize % 4]),
        LINE => Some([Look::Railway, Look::Track][seed as usize % 2]),
        _ => None,
    };
    let looks = features.iter().map(look).collect();
    Brief { features, looks, place_radius: CLOISTER_RADIUS, marks: Vec::new(), seed }
}

fn derivable_shapes() -> Vec<Vec<Feature>> {
    shapes_of(&Edge::BUILT_IN_EDGES, FeatureKind::CLOISTER)
}

/// Those that have a second area or a second line.
fn terrain_shapes() -> Vec<Vec<Feature>> {
    let mut shapes = shapes_of(&[&Edge::BUILT_IN_EDGES[..], &[AREA, LINE]].concat(), PLACE);
    shapes.retain(|features| features.iter().any(|f| [AREA, LINE].contains(&f.kind)));
    shapes
}

/// Every tile that needs no `field`, with one turning of each edge pattern. Ends that are left
/// out count as a shape only when they come to something that no written ends do.
fn shapes_of(edges: &[Edge], place: FeatureKind) -> Vec<Vec<Feature>> {
    let mut kinds: Vec<Edge> = edges.iter().copied().filter(|&kind| kind != Edge::FIELD).collect();
    kinds.sort();
    let (base, mut all) = (edges.len(), Vec::new());
    for pattern in 0..base.pow(4) {
        let turned =
            |turn: u32| pattern % base.pow(turn) * base.pow(4 - turn) + pattern / base.pow(turn);
        if (1..4).any(|turn| turned(turn) < pattern) {
            continue;
        }
        let edge = |side: &Side| edges[pattern / base.pow(side.index() as u32) % base];
        let mut shapes = vec![Vec::new()];
        for &kind in &kinds {
            let sides: Vec<Side> =
                Side::ALL.into_iter().filter(|side| edge(side) == kind).collect();
            let options: Vec<_> =
                groupings(&sides).iter().flat_map(|g| with_every_end(kind, g)).collect();
            shapes = extended(shapes, &options);
        }
        let mut seen = std::collections::HashSet::new();
        for shape in extended(shapes, &[Vec::new(), vec![Feature::new(place, Sides::default())]]) {
            let Ok(derived) = fields::derive(&shape) else { continue };
            let drawn_as = |f: &Feature| (f.kind, f.sides, f.end == Some(End::Spring));
            if seen.insert((
                shape.iter().map(drawn_as).collect::<Vec<_>>(),
                fields::targets(&shape).unwrap(),
            )) {
                all.push([shape, derived].concat());
            }
        }
    }
    all
}

/// Each shape of cities and roads with its north side shared by two cities, neither crossing another.
fn shapes_with_a_shared_side() -> Vec<Vec<Feature>> {
    let mut all = Vec::new();
    for others in 0..27usize {
        let edge = |side: &Side| {
            [Edge::FIELD, Edge::CITY, Edge::ROAD][others / 3usize.pow(side.index() as u32 - 1) % 3]
        };
        let showing = |kind| {
            Side::ALL[1..].iter().copied().filter(|side| edge(side) == kind).collect::<Vec<_>>()
        };
        let roads: Sides = showing(Edge::ROAD).into_iter().collect();
        for groups in groupings(&showing(Edge::CITY)) {
            // Each half of the north side joins one of the cities, or is one by itself.
            for [west, east] in
                (0..=groups.len()).flat_map(|a| (0..=groups.len()).map(move |b| [a, b]))
            {
                let mut cities: Vec<_> =
                    groups.iter().map(|&sides| Feature::new(Edge::CITY, sides)).collect();
                for (half, joined) in [(0, west), (1, east)] {
                    let index = if joined < groups.len() { joined } else { cities.len() };
                    cities.resize(
                        cities.len().max(index + 1),
                        Feature::new(Edge::CITY, Sides::default()),
                    );
                    cities[index].sides = cities[index].sides.with(Side::N);
                    cities[index].shared = cities[index].shared.with(Half::at(half));
                }
                let groups =
                    if roads.len() == 2 { vec![roads] } else { roads.each_alone().collect() };
                cities.extend(groups.into_iter().map(|sides| Feature::new(Edge::ROAD, sides)));
                let crosses = |a: &Feature, b: &Feature| {
                    let held: Vec<bool> = Half::all()
                        .filter(|&h| a.reaches(h) || b.reaches(h))
                        .map(|h| a.reaches(h))
                        .collect();
                    held.windows(2).filter(|pair| pair[0] != pair[1]).count() > 2
                };
                if cities.iter().all(|a| a.shared.0 != 3 && cities.iter().all(|b| !crosses(a, b))) {
                    all.push([cities.clone(), fields::derive(&cities).unwrap()].concat());
                }
            }
        }
    }
    all
}

fn describe(features: &[Feature]) -> String {
    let one = |f: &Feature| {
        format!(
            "{} {}/{}{} {:?}{:?}",
            f.kind.letter(),
            f.sides,
            f.shared,
            f.halves,
            f.end,
            f.cities
        )
    };
    features.iter().map(one).collect::<Vec<_>>().join("; ").replace("None", "").replace("[]", "")
}

fn one_seed(index: u64) -> std::ops::Range<u64> {
    index / 2..index / 2 + 1
}

/// `seeds` gives those to try for the shape with this index.
fn faults(shapes: &[Vec<Feature>], seeds: fn(u64) -> std::ops::Range<u64>) -> Vec<String> {
    let fault = |(index, features): (usize, &Vec<Feature>)| {
        seeds(index as u64).find_map(|seed| {
            let brief = brief(features, seed);
            let layout = Layout::new(&brief);
            let lacks_place = brief.place().is_some() && layout.plots.place.is_none();
            let fault = layout.fault.or(lacks_place.then(|| "no room for its place".into()))?;
            Some(format!("{}: seed {seed}: {fault}", describe(features)))
        })
    };
    shapes.par_iter().enumerate().filter_map(fault).collect()
}

#[test]
fn every_derivable_shape_is_drawn_as_the_rules_see_it() {
    assert_faithful_and_counted(&derivable_shapes(), one_seed);
}

#[test]
fn so_is_every_shape_with_a_second_area_or_line() {
    assert_faithful_and_counted(&terrain_shapes(), one_seed);
}

#[test]
fn so_are_two_cities_on_one_side() {
    assert_faithful_and_counted(&shapes_with_a_shared_side(), |_| 0..3);
}

fn assert_faithful_and_counted(shapes: &[Vec<Feature>], seeds: fn(u64) -> std::ops::Range<u64>) {
    let faults = faults(shapes, seeds);
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), shapes.len(), faults.join("\n"));
    let manual = include_str!("../../../docs/architecture.md").replace(',', "");
    assert!(
        manual.contains(&format!("{} shapes", shapes.len())),
        "docs/architecture.md should count {}",
        shapes.len()
    );
}

/// Reads `city N; road E S; field ENE > N`, where `>` leads to the cities that a field borders.
fn shape(text: &str) -> Vec<Feature> {
    let side = |word: &str| Side::ALL.into_iter().find(|side| side.letter() == word);
    let mut features: Vec<Feature> = Vec::new();
    for part in text.split("; ") {
        let (own, cities) = part.split_once('>').unwrap_or((part, ""));
        let words: Vec<&str> = own.split_whitespace().collect();
        let sides: Sides = words.iter().filter_map(|word| side(word)).collect();
        let halves: Halves =
            Half::all().filter(|h| words.contains(&h.name()) || sides.contains(h.side())).collect();
        let city_on =
            |word| features.iter().position(|f| f.sides.contains(side(word).unwrap())).unwrap();
        features.push(match words[0] {
            "city" => Feature::new(FeatureKind::CITY, sides),
            "area" => Feature::new(AREA, sides),
            "line" => Feature::new(LINE, sides),
            "road" => Feature::new(FeatureKind::ROAD, sides),
            "river" => Feature::new(FeatureKind::RIVER, sides),
            "cloister" => Feature::new(FeatureKind::CLOISTER, sides),
            _ => Feature::field(halves, cities.split_whitespace().map(city_on).collect()),
        });
    }
    features
}

const DECLARED: [&str; 28] = [
    "city N; area E S W",
    "city N; area E W; field S",
    "area N E; area S W",
    "area S; field N WNW WSW; field E",
    "city N; area E; field S; field W > N",
    "area N S; line E W; field E; field WNW; field WSW",
    "line E W; field N ENE WNW ESE S WSW",
    "city E; city S; road W; field WNW N > E; field WSW > S",
    "city E; city S; field N > E; field W > S",
    "city N E; city S W",
    "city N; city E; city S; city W",
    "city N S; city E; field W > N",
    "field N; field E; field S; field W",
    "field N E; field S W",
    "field N E S W; field",
    "cloister; field N ENE WNW; field ESE S WSW",
    "city S; field N WNW WSW > S; field E > S",
    "city E; field N WNW > E; field WSW S > E",
    "city E; field N W S > E; field > E",
    "city E; city W; field N > E W; field S > E W",
    "city E; city S W; field N > E; field > E S",
    "city S; road N E; field NNW W > S; field ESE > S; field NNE ENE",
    "city S; road N; road E W; field ESE > S; field WSW > S; field NNE ENE; field NNW WNW",
    "city N S; road E W; field E > N; field WNW > N; field WSW > N",
    "city N S; river E W; field ENE > N; field ESE > N; field WNW > N; field WSW > N",
    "city N; road E W; field ENE WNW ESE S WSW > N",
    "city N; road E W; field ENE WNW > N; field ESE S WSW > N",
    "road N; road E; road S; field NNW W SSW; field NNE ENE ESE SSE",
];

#[test]
fn declared_fields_get_their_hedges_tips_bridges_and_tunnels() {
    assert_eq!(faults(&DECLARED.map(shape), |_| 0..4), Vec::<String>::new());
}

#[test]
fn a_tile_that_cannot_be_drawn_says_how_its_picture_differs() {
    let features = shape("field N S; field E W");
    let layout = Layout::new(&brief(&features, 0));
    assert!(layout.fault.unwrap().contains("look"));
}

#[test]
fn each_anchor_lies_in_its_own_outline_and_no_other() {
    let mut shapes: Vec<_> = derivable_shapes().into_iter().step_by(23).collect();
    shapes.extend(DECLARED.map(shape));
    shapes.extend(terrain_shapes().into_iter().step_by(211));
    shapes.extend(shapes_with_a_shared_side().into_iter().step_by(7));
    shapes.par_iter().for_each(|features| {
        let brief = brief(features, 1);
        let plain = Layout::new(&brief);
        for layout in [&plain, &plain.with_own_course(&brief, 0, Varied::All)] {
            let regions = layout.regions(&brief);
            for (index, region) in regions.iter().enumerate() {
                let holds = |other: &Region| {
                    other
                        .outline
                        .iter()
                        .filter(|ring| polygon(ring).contains(region.anchor))
                        .count()
                        % 2
                        == 1
                };
                let holders: Vec<usize> =
                    (0..regions.len()).filter(|&other| holds(&regions[other])).collect();
                assert_eq!(holders, [index], "{}", describe(features));
            }
        }
    });
}

#[test]
fn nearly_every_shape_finds_a_faithful_course_with_curved_walls() {
    let mut shapes: Vec<_> = derivable_shapes().into_iter().step_by(5).collect();
    shapes.extend(DECLARED.map(shape));
    shapes.retain(|features| {
        features.iter().any(|f| f.kind == FeatureKind::CITY && f.sides.len() < 4)
    });
    let stays_ruled = |features: &&Vec<Feature>| {
        let brief = brief(features, 1);
        let Layout { sketch, .. } = Layout::new(&brief).with_own_course(&brief, 1, Varied::All);
        assert_eq!(Survey::new(&brief, &sketch).fault, None, "{}", describe(features));
        sketch.walls().all(|wall| wall.len() < 10)
    };
    let ruled: Vec<String> = shapes.par_iter().filter(stays_ruled).map(|f| describe(f)).collect();
    assert!(ruled.len() * 100 <= shapes.len(), "of {}: {ruled:#?}", shapes.len());
}

#[test]
fn symbols_keep_their_size_and_stay_apart_on_their_own_city() {
    let features = shape("city N; city S; field E W > N S");
    let mark = |feature| Mark { owner: Owner::Feature(feature), radius: 8.7, spot: Spot::Open };
    let layout =
        Layout::new(&Brief { marks: vec![mark(0), mark(0), mark(1)], ..brief(&features, 3) });
    let plots: Vec<Plot> = layout.plots.marks.iter().map(|plot| plot.unwrap()).collect();
    assert_eq!(layout.plots.symbol_fit, 1.0);
    assert_eq!(
        plots.iter().map(|plot| layout.feature_at(plot.at).unwrap()).collect::<Vec<_>>(),
        [0, 0, 1]
    );
    assert!(plots[0].at.distance(plots[1].at) >= 17.4);
}

#[test]
fn a_symbol_can_have_the_centre_and_a_cloister_stands_aside() {
    let features = shape("cloister; field N E S W");
    let marks = vec![Mark { owner: Owner::Tile, radius: 8.7, spot: Spot::Centre }];
    let Plots { marks, place, .. } = Layout::new(&Brief { marks, ..brief(&features, 0) }).plots;
    let (mark, place) = (marks[0].unwrap(), place.unwrap());
    assert_eq!(mark.at, Point::new(50.0, 50.0));
    assert!(mark.at.distance(place.at) >= mark.radius + place.radius);
}
