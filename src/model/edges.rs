//! What a tile's edges say of its features, for reading a tile and for writing one.

use super::{Edge, Feature, FeatureKind, Form, Side, Sides};

/// The edges of a tile with these features. A side that none of them touches is field.
pub fn of<'a>(features: impl IntoIterator<Item = &'a Feature> + Clone) -> [Edge; 4] {
    Side::ALL.map(|side| {
        let feature = features.clone().into_iter().find(|feature| feature.sides.contains(side));
        feature.map_or(Edge::FIELD, |feature| feature.kind)
    })
}

/// The sides that show this kind of feature.
pub fn showing(edges: [Edge; 4], kind: FeatureKind) -> Sides {
    Side::ALL.into_iter().filter(|side| edges[side.index()] == kind).collect()
}

/// The sides of each feature of this kind, where the edges leave no doubt of them. They never
/// give fields, which [`fields::derive`](super::fields::derive) finds from the other features.
pub fn implied(edges: [Edge; 4], kind: FeatureKind) -> Option<Vec<Sides>> {
    let sides = showing(edges, kind);
    match (kind.form(), sides.len()) {
        (Form::Field, _) | (Form::Area, 2..) => None,
        (_, 0) => Some(Vec::new()),
        (Form::Line, 3..) if !kind.forks() => Some(sides.each_alone().collect()),
        _ => Some(vec![sides]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edges(letters: &str) -> [Edge; 4] {
        let edge =
            |letter| Edge::BUILT_IN_EDGES.into_iter().find(|edge| edge.letter() == letter).unwrap();
        letters.chars().map(edge).collect::<Vec<_>>().try_into().unwrap()
    }

    #[test]
    fn edges_imply_what_they_leave_no_doubt_of() {
        let cases = [
            ("CRFR", FeatureKind::CITY, Some("N")),
            ("CRFR", FeatureKind::ROAD, Some("E W")),
            ("CRFR", FeatureKind::RIVER, Some("")),
            ("CRFR", FeatureKind::CLOISTER, Some("")),
            ("CRFR", FeatureKind::FIELD, None),
            ("CFCF", FeatureKind::CITY, None),
            ("FRRR", FeatureKind::ROAD, Some("E|S|W")),
            ("FWWW", FeatureKind::RIVER, Some("E S W")),
        ];
        for (letters, kind, expected) in cases {
            let found = implied(edges(letters), kind)
                .map(|all| all.iter().map(Sides::to_string).collect::<Vec<_>>().join("|"));
            assert_eq!(found.as_deref(), expected, "{letters} {kind:?}");
        }
    }

    #[test]
    fn features_give_their_edges_back() {
        let edges = edges("CRFW");
        let features = [FeatureKind::CITY, FeatureKind::ROAD, FeatureKind::RIVER]
            .map(|kind| Feature::new(kind, showing(edges, kind)));
        assert_eq!(of(&features), edges);
    }
}
