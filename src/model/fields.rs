//! Derives a tile's fields, and the cities that each borders, from its other features.
//!
//! No geometry is involved. The tile's rim is a ring; a road, river or city that touches it in
//! two places is a barrier, and half-sides share a field when no barrier stands between them.
//! Every area lies as a city does, and every line as a road or a river.

use super::{End, Feature, FeatureKind, Form, Half, Halves, Side, Sides};

/// What a dead end runs into, once defaults are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// It stops in the open: at a house, a spring or a pond.
    Nothing,
    /// The tile's one meeting place: a hamlet, a lake or the cloister.
    Hub(End),
    /// The wall of a city, or a road that runs through: an index into the features.
    Feature(usize),
}

/// An `end` that the rest of the tile rules out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImpossibleEnd {
    pub feature: usize,
    /// Completes the sentence "This road cannot end there, because ...".
    pub reason: &'static str,
}

/// The fields of a tile whose cities, roads, rivers and cloister are `features`, in the order of
/// [`FeatureKind`].
pub fn derive(features: &[Feature]) -> Result<Vec<Feature>, ImpossibleEnd> {
    let barriers = barriers(features, &targets(features)?);
    let together = |a: usize, b: usize| barriers.iter().all(|&barrier| !parts(barrier, a, b));
    let areas = areas(features);
    let area_at = |half: Half| areas.iter().copied().find(|&area| features[area].reaches(half));
    let open = || Half::all().filter(|&half| area_at(half).is_none());
    // Two areas that lie side by side on the rim have the tip of a field between them.
    let is_notch = |half: &Half| {
        area_at(Half::at(half.index() + 7)).zip(area_at(*half)).is_some_and(|(a, b)| a != b)
    };
    let notches = Half::all().filter(is_notch).map(|half| half_position(half) - 1);

    let mut starts: Vec<usize> = Vec::new();
    for here in open().map(half_position).chain(notches) {
        if !starts.iter().any(|&start| together(start, here)) {
            starts.push(here);
        }
    }
    let field = |here: usize| {
        let borders = |&city: &usize| {
            features[city].kind == FeatureKind::CITY
                && Posts::of(&features[city]).iter().any(|post| together(here, post))
        };
        let halves: Halves = open().filter(|&half| together(here, half_position(half))).collect();
        Feature::field(halves, areas.iter().copied().filter(borders).collect())
    };
    Ok(starts.into_iter().map(field).collect())
}

/// Whether a city crosses the tile on a bridge, with the fields passing beneath: over a river,
/// or over the inner field of a tile that is all cities.
pub fn is_bridged(features: &[Feature], city: usize) -> bool {
    let across = Sides(!features[city].sides.0 & 0b1111);
    let city_sides =
        areas(features).iter().flat_map(|&c| features[c].sides.iter()).collect::<Sides>().len();
    features[city].kind.form() == Form::Area
        && is_straight(features[city].sides)
        && features[city].shared.is_empty()
        && (city_sides == 4 || features.iter().any(|f| f.kind.forks() && f.sides == across))
}

/// Where each feature ends: `Nothing` for all but dead ends.
pub fn targets(features: &[Feature]) -> Result<Vec<Target>, ImpossibleEnd> {
    let mut targets = vec![Target::Nothing; features.len()];
    let mut hub: Option<(End, Side)> = None;
    for (index, side) in dead_ends(features) {
        let refuse = |reason| ImpossibleEnd { feature: index, reason };
        let end = features[index].end.unwrap_or_else(|| default_end(features, index, side));
        let is_road = features[index].kind.is_way();
        targets[index] = match end {
            End::Gate => Target::Feature(
                gate_city(features, side)
                    .ok_or(refuse("there is no city or other area that it can reach"))?,
            ),
            End::House | End::Spring => Target::Nothing,
            End::Lake if !is_road => Target::Nothing,
            End::Cloister if !has_place(features) => {
                return Err(refuse("the tile has no cloister or other place"));
            }
            End::Crossing | End::Cloister | End::Lake => {
                let through_road =
                    ways(features).into_iter().find(|&road| features[road].sides.len() > 1);
                match (through_road, *hub.get_or_insert((end, side))) {
                    (Some(road), _) if end == End::Crossing => {
                        hub = hub.filter(|&(kind, _)| kind != End::Crossing);
                        Target::Feature(road)
                    }
                    (_, (kind, _)) if kind != end => {
                        return Err(refuse("other roads meet at something else in the middle"));
                    }
                    (_, (_, first)) if !in_reach(features, first, side) => {
                        return Err(refuse("something lies between it and the other roads"));
                    }
                    _ => Target::Hub(end),
                }
            }
        };
    }
    refuse_crossed_ends(features, &targets)?;
    Ok(targets)
}

/// Two dead ends that crossed each other would enclose a field that the rim knows nothing of.
fn refuse_crossed_ends(features: &[Feature], targets: &[Target]) -> Result<(), ImpossibleEnd> {
    let reach = |index: usize| joined_posts(features, targets, index);
    for (index, side) in dead_ends(features) {
        let Target::Feature(goal) = targets[index] else { continue };
        let cut_off = dead_ends(features).any(|(other, _)| {
            targets[other] != targets[index] && hides(reach(other), side, &features[goal])
        });
        if cut_off {
            let reason = "it would have to cross another road or river that ends on this tile";
            return Err(ImpossibleEnd { feature: index, reason });
        }
    }
    Ok(())
}

/// What the base game does, carried over to tiles that it does not have.
fn default_end(features: &[Feature], index: usize, side: Side) -> End {
    if features[index].kind.forks() {
        return End::Lake;
    }
    let loose_roads = || dead_ends(features).filter(|&(i, _)| features[i].kind.is_way());
    let neighbours = || loose_roads().filter(|&(_, other)| in_reach(features, side, other));
    let meeting = |end: &End| matches!(end, End::Crossing | End::Cloister | End::Lake);
    if let Some(end) = neighbours().find_map(|(i, _)| features[i].end.filter(meeting)) {
        return end;
    }
    let hub_is_taken = loose_roads().any(|(i, _)| features[i].end.is_some_and(|end| meeting(&end)));
    let undecided = |&(i, _): &(usize, Side)| features[i].end.is_none();
    let first = loose_roads().find(undecided).map_or(side, |(_, first)| first);
    let has_cloister = features.iter().any(|feature| feature.kind == FeatureKind::CLOISTER);
    if has_cloister && !hub_is_taken && in_reach(features, first, side) {
        End::Cloister
    } else if neighbours().filter(undecided).count() > 1 {
        End::Crossing
    } else if gate_city(features, side).is_some_and(|city| !road_between(features, side, city)) {
        End::Gate
    } else {
        End::House
    }
}

fn road_between(features: &[Feature], side: Side, city: usize) -> bool {
    ways(features).into_iter().any(|road| hides(Posts::of(&features[road]), side, &features[city]))
}

/// The city that a gate on `side` leads to: the largest that no other city hides. A lone dead
/// end prefers the city opposite, and several prefer their neighbours, so as not to cross.
fn gate_city(features: &[Feature], side: Side) -> Option<usize> {
    let cities = areas(features);
    let hidden = |city: usize| {
        cities.iter().any(|&other| hides(Posts::of(&features[other]), side, &features[city]))
    };
    let alone = dead_ends(features).count() == 1;
    let preference = |&city: &usize| {
        let sides = features[city].sides;
        let clockwise = sides.contains(Side::at(side.index() + 1));
        (sides.len(), sides.contains(side.opposite()) == alone, clockwise)
    };
    cities.iter().copied().filter(|&city| !hidden(city)).max_by_key(preference)
}

fn barriers(features: &[Feature], targets: &[Target]) -> Vec<Posts> {
    (0..features.len())
        .filter(|&index| !is_bridged(features, index))
        .map(|index| joined_posts(features, targets, index))
        .collect()
}

/// A feature's posts, with those of whatever it runs into.
fn joined_posts(features: &[Feature], targets: &[Target], index: usize) -> Posts {
    let joined = |other: usize| match targets[index] {
        Target::Nothing => false,
        Target::Hub(_) => targets[other] == targets[index],
        Target::Feature(goal) => other == goal,
    };
    (0..features.len())
        .filter(|&other| other == index || joined(other))
        .fold(Posts(0), |all, other| Posts(all.0 | Posts::of(&features[other]).0))
}

/// Whether no feature runs across the tile between two sides.
fn in_reach(features: &[Feature], a: Side, b: Side) -> bool {
    features.iter().all(|f| !parts(Posts::of(f), side_position(a), side_position(b)))
}

fn dead_ends(features: &[Feature]) -> impl Iterator<Item = (usize, Side)> {
    let loose = features.iter().enumerate().filter(|(_, f)| f.is_dead_end());
    loose.filter_map(|(index, f)| Some((index, f.sides.first()?)))
}

fn indexes(features: &[Feature], wanted: fn(FeatureKind) -> bool) -> Vec<usize> {
    (0..features.len()).filter(|&index| wanted(features[index].kind)).collect()
}

fn areas(features: &[Feature]) -> Vec<usize> {
    indexes(features, |kind| kind.form() == Form::Area)
}

fn ways(features: &[Feature]) -> Vec<usize> {
    indexes(features, FeatureKind::is_way)
}

fn has_place(features: &[Feature]) -> bool {
    features.iter().any(|feature| feature.kind.form() == Form::Place)
}

/// Whether these are two opposite sides.
pub fn is_straight(sides: Sides) -> bool {
    matches!(sides.0, 0b0101 | 0b1010)
}

/// The rim has sixteen positions: each side's corner, first half, middle and second half.
fn half_position(half: Half) -> usize {
    half.index() * 2 + 1
}

fn side_position(side: Side) -> usize {
    side.index() * 4 + 2
}

/// A set of positions on the rim.
#[derive(Clone, Copy)]
struct Posts(u16);

impl Posts {
    /// The middle of each of a feature's sides, or its half of a side that it shares.
    fn of(feature: &Feature) -> Self {
        let post = |side: Side| {
            let half = feature.shared.iter().find(|half| half.side() == side);
            half.map_or(side_position(side), half_position)
        };
        Self(feature.sides.iter().fold(0, |all, side| all | 1 << post(side)))
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..16).filter(move |position| self.0 >> position & 1 == 1)
    }
}

/// Whether a barrier stands between two rim positions. It parts nothing from a position that it
/// holds itself.
fn parts(barrier: Posts, a: usize, b: usize) -> bool {
    let between = barrier.iter().filter(|&p| a.min(b) < p && p < a.max(b)).count();
    barrier.iter().all(|p| p != a && p != b) && 0 < between && between < barrier.iter().count()
}

/// Whether a barrier stands between a side and the whole of a feature.
fn hides(barrier: Posts, from: Side, feature: &Feature) -> bool {
    Posts::of(feature).iter().all(|post| parts(barrier, side_position(from), post))
}
