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
            FeatureKind::Road => &[End::Gate, End::Cloister, End::Crossing, End::House, End::Lake],
            FeatureKind::River => &[End::Spring, End::Lake, End::Gate],
            _ => &[],
        };
        let ends = [None].into_iter().chain(ends.iter().copied().map(Some));
        let options: Vec<_> =
            ends.map(|end| vec![Feature { end, ..Feature::new(kind, sides) }]).collect();
        extended(shapes, &options)
    })
}

/// Every tile that needs no `field`, with one turning of each edge pattern. Ends that are left
/// out count as a shape only when they come to something that no written ends do.
fn derivable_shapes() -> Vec<Vec<Feature>> {
    let mut all = Vec::new();
    for pattern in 0..=255u8 {
        if (1..4).any(|turn| pattern.rotate_left(2 * turn) < pattern) {
            continue;
        }
        let edge =
            |side: &Side| Edge::BUILT_IN_EDGES[usize::from(pattern >> (2 * side.index()) & 3)];
        let mut shapes = vec![Vec::new()];
        for (kind, wanted) in [
            (FeatureKind::City, Edge::City),
            (FeatureKind::Road, Edge::Road),
            (FeatureKind::River, Edge::River),
        ] {
            let sides: Vec<Side> =
                Side::ALL.into_iter().filter(|side| edge(side) == wanted).collect();
            let options: Vec<_> =
                groupings(&sides).iter().flat_map(|g| with_every_end(kind, g)).collect();
            shapes = extended(shapes, &options);
        }
        let cloister = vec![Feature::new(FeatureKind::Cloister, Sides::default())];
        let mut seen = std::collections::HashSet::new();
        for shape in extended(shapes, &[Vec::new(), cloister]) {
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

fn describe(features: &[Feature]) -> String {
    let one = |f: &Feature| {
        format!("{} {}{} {:?}{:?}", f.kind.built_in_word(), f.sides, f.halves, f.end, f.cities)
    };
    features.iter().map(one).collect::<Vec<_>>().join("; ").replace("None", "").replace("[]", "")
}

fn faults(shapes: &[Vec<Feature>], seeds: u64) -> Vec<String> {
    let fault = |features: &Vec<Feature>| {
        (0..seeds).find_map(|seed| {
            let layout = Layout::new(&Brief { features, marks: Vec::new(), seed });
            let lacks_cloister = features.iter().any(|f| f.kind == FeatureKind::Cloister)
                && layout.plots.cloister.is_none();
            let fault = layout.fault.or(lacks_cloister.then(|| "no cloister".into()))?;
            Some(format!("{}: seed {seed}: {fault}", describe(features)))
        })
    };
    shapes.par_iter().filter_map(fault).collect()
}

#[test]
fn every_derivable_shape_is_drawn_as_the_rules_see_it() {
    let shapes = derivable_shapes();
    let faults = faults(&shapes, 3);
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), shapes.len(), faults.join("\n"));
    let manual = include_str!("../../../docs/art.md").replace(',', "");
    assert!(
        manual.contains(&format!("{} shapes", shapes.len())),
        "docs/art.md should count {}",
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
            "city" => Feature::new(FeatureKind::City, sides),
            "road" => Feature::new(FeatureKind::Road, sides),
            "river" => Feature::new(FeatureKind::River, sides),
            "cloister" => Feature::new(FeatureKind::Cloister, sides),
            _ => Feature::field(halves, cities.split_whitespace().map(city_on).collect()),
        });
    }
    features
}

const DECLARED: [&str; 21] = [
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
    assert_eq!(faults(&DECLARED.map(shape), 2), Vec::<String>::new());
}

#[test]
fn a_tile_that_cannot_be_drawn_says_how_its_picture_differs() {
    let features = shape("field N S; field E W");
    let layout = Layout::new(&Brief { features: &features, marks: Vec::new(), seed: 0 });
    assert!(layout.fault.unwrap().contains("look"));
}

#[test]
fn each_anchor_lies_in_its_own_outline_and_no_other() {
    let mut shapes: Vec<_> = derivable_shapes().into_iter().step_by(23).collect();
    shapes.extend(DECLARED.map(shape));
    shapes.par_iter().for_each(|features| {
        let brief = Brief { features, marks: Vec::new(), seed: 1 };
        let plain = Layout::new(&brief);
        for layout in [&plain, &plain.with_own_course(&brief, 0)] {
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
        features.iter().any(|f| f.kind == FeatureKind::City && f.sides.len() < 4)
    });
    let stays_ruled = |features: &&Vec<Feature>| {
        let brief = Brief { features, marks: Vec::new(), seed: 1 };
        let Layout { sketch, .. } = Layout::new(&brief).with_own_course(&brief, 1);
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
    let layout = Layout::new(&Brief {
        features: &features,
        marks: vec![mark(0), mark(0), mark(1)],
        seed: 3,
    });
    let plots: Vec<Plot> = layout.plots.marks.iter().map(|plot| plot.unwrap()).collect();
    assert_eq!(layout.plots.symbol_fit, 1.0);
    assert_eq!(
        plots.iter().map(|plot| layout.feature_at(plot.at).unwrap()).collect::<Vec<_>>(),
        [0, 0, 1]
    );
    assert!(plots[0].at.distance(plots[1].at) >= 17.4);
}
