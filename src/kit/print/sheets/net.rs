//! A tuck box, unfolded.

use kurbo::{Affine, BezPath, Line, Point, Rect, Size};

use super::{HAIRLINE, draw_fold};
use crate::scene::{Colour, Cut, Item, Picture, Stroke};

/// How much narrower than its hinge a flap ends, so that it slides in.
const TAPER: f64 = 0.22;

/// The outside of a box that stands upright, with a lid at its top and its bottom.
#[derive(Clone, Copy, Debug)]
pub struct Cuboid {
    pub width: f64,
    pub depth: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Front,
    Right,
    Back,
    Left,
    Top,
    Bottom,
    /// It is glued behind the next wall.
    Tab,
    /// It slides in behind the wall that is opposite its lid's hinge.
    Tuck,
    /// It lies under a lid.
    Flap,
}

impl Role {
    pub const WALLS: [Role; 4] = [Role::Front, Role::Right, Role::Back, Role::Left];

    pub fn is_seen(self) -> bool {
        !matches!(self, Role::Tab | Role::Tuck | Role::Flap)
    }
}

#[derive(Clone, Debug)]
pub struct Panel {
    pub role: Role,
    /// Clockwise.
    pub corners: [Point; 4],
}

impl Panel {
    pub fn bounds(&self) -> Rect {
        let [a, b, c, d] = self.corners;
        Rect::from_points(a, c).union_pt(b).union_pt(d)
    }

    pub fn path(&self) -> BezPath {
        closed(self.corners)
    }

    fn edge(&self, index: usize) -> Line {
        Line::new(self.corners[index], self.corners[(index + 1) % 4])
    }

    /// A panel beyond one of this one's edges. Its own far edge is the one numbered 2.
    fn hinged(&self, edge: usize, role: Role, reach: f64) -> Self {
        let Line { p0, p1 } = self.edge(edge);
        let along = (p1 - p0).normalize();
        let out = -along.turn_90() * reach;
        let taper = if role.is_seen() { 0.0 } else { TAPER * reach.min(p0.distance(p1)) };
        Self { role, corners: [p1, p0, p0 + out + along * taper, p1 + out - along * taper] }
    }
}

/// One piece of card, with its top left at the origin.
pub struct Net {
    pub panels: Vec<Panel>,
    pub size: Size,
}

impl Net {
    /// All the `walls` in a row make a whole box. Fewer make a piece that is glued to the next.
    pub fn new(cuboid: Cuboid, walls: &[Role]) -> Self {
        let Cuboid { width, depth, height } = cuboid;
        let (mut panels, mut left) = (Vec::new(), 0.0);
        for (index, &role) in walls.iter().enumerate() {
            let right = left + if matches!(role, Role::Front | Role::Back) { width } else { depth };
            let corners = [(left, 0.0), (right, 0.0), (right, height), (left, height)];
            let wall = Panel { role, corners: corners.map(Point::from) };
            let (top, far, bottom) = (0, 2, 2);
            let lid = |edge, role| {
                let lid = wall.hinged(edge, role, depth);
                [lid.hinged(far, Role::Tuck, (height * 0.4).min(12.0)), lid]
            };
            let flap = |edge| wall.hinged(edge, Role::Flap, (width * 0.4).min(18.0));
            panels.extend(match role {
                Role::Front => lid(bottom, Role::Bottom),
                Role::Back => lid(top, Role::Top),
                _ => [flap(top), flap(bottom)],
            });
            if index + 1 == walls.len() {
                panels.push(wall.hinged(1, Role::Tab, (width * 0.4).min(9.0)));
            }
            panels.push(wall);
            left = right;
        }
        let bounds = panels.iter().fold(Rect::ZERO, |all, panel| all.union(panel.bounds()));
        let to_origin = Affine::translate(-bounds.origin().to_vec2());
        panels.iter_mut().for_each(|panel| panel.corners = panel.corners.map(|at| to_origin * at));
        Self { panels, size: bounds.size() }
    }

    /// Its outline and its folds, for people and for machines.
    pub fn draw_lines(&self, picture: &mut Picture, fold_colour: Colour) {
        for fold in self.folds() {
            draw_fold(picture, fold, fold_colour);
        }
        picture.stroke(closed(self.outline()), Stroke { round: true, ..HAIRLINE });
        picture.items.push(Item::Cut(Cut::Outline(self.outline())));
    }

    fn edges(&self) -> impl Iterator<Item = Line> {
        self.panels.iter().flat_map(|panel| (0..4).map(|index| panel.edge(index)))
    }

    fn is_hinge(&self, edge: Line) -> bool {
        self.edges().any(|other| meet(other.p0, edge.p1) && meet(other.p1, edge.p0))
    }

    fn folds(&self) -> impl Iterator<Item = Line> {
        // Each is an edge of two panels, in opposite directions.
        let runs_forward = |edge: &Line| edge.p1.x + edge.p1.y > edge.p0.x + edge.p0.y;
        self.edges().filter(runs_forward).filter(|&edge| self.is_hinge(edge))
    }

    fn outline(&self) -> Vec<Point> {
        let free: Vec<Line> = self.edges().filter(|&edge| !self.is_hinge(edge)).collect();
        let next = |edge: &&Line| free.iter().find(|next| meet(next.p0, edge.p1));
        std::iter::successors(free.first(), next).take(free.len()).map(|edge| edge.p0).collect()
    }
}

fn meet(a: Point, b: Point) -> bool {
    a.distance(b) < 1e-6
}

fn closed(corners: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for corner in corners {
        if path.elements().is_empty() { path.move_to(corner) } else { path.line_to(corner) }
    }
    path.close_path();
    path
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;

    type Place = [f64; 3];

    const BOXES: [Cuboid; 4] = [
        Cuboid { width: 46.5, depth: 8.0, height: 46.5 },
        Cuboid { width: 46.5, depth: 46.5, height: 150.0 },
        Cuboid { width: 11.5, depth: 8.0, height: 11.5 },
        Cuboid { width: 18.0, depth: 18.0, height: 18.0 },
    ];

    /// Where each panel's corners come to lie, when every hinge is bent back by a right angle.
    /// It knows only the flat panels, as someone with scissors does. `first` stays on the table.
    fn folded(net: &Net, first: Role) -> Vec<(Role, [Place; 4])> {
        let start = net.panels.iter().position(|panel| panel.role == first).unwrap();
        let origin = net.panels[start].corners[0];
        let mut done = vec![(start, Vec::<Line>::new())];
        let mut index = 0;
        while let Some((parent, hinges)) = done.get(index).cloned() {
            for edge in (0..4).map(|edge| net.panels[parent].edge(edge)) {
                for (child, panel) in net.panels.iter().enumerate() {
                    let has = |end| panel.corners.iter().any(|&corner| meet(corner, end));
                    if has(edge.p0) && has(edge.p1) && done.iter().all(|seen| seen.0 != child) {
                        done.push((child, [&[edge], &hinges[..]].concat()));
                    }
                }
            }
            index += 1;
        }
        assert_eq!(done.len(), net.panels.len(), "the net is one piece");
        let bend = |[x, y, z]: Place, hinge: &Line| {
            let out = -(hinge.p1 - hinge.p0).normalize().turn_90();
            let beyond = (Point::new(x, y) - hinge.p0).dot(out);
            let at = Point::new(x, y) - out * (beyond + z);
            [at.x, at.y, beyond]
        };
        let place = |(panel, hinges): (usize, Vec<Line>)| {
            let corners = net.panels[panel].corners.map(|at| {
                let [x, y, z] = hinges.iter().fold([at.x, at.y, 0.0], bend);
                [x - origin.x, y - origin.y, z]
            });
            (net.panels[panel].role, corners)
        };
        done.into_iter().map(place).collect()
    }

    #[track_caller]
    fn assert_closes(cuboid: Cuboid, panels: &[(Role, [Place; 4])]) {
        let size = [cuboid.width, cuboid.height, cuboid.depth];
        let near = |a: f64, b: f64| (a - b).abs() < 1e-6;
        let sides = || (0..3).flat_map(|axis| [(axis, 0.0), (axis, size[axis])]);
        let side_of = |corners: &[Place; 4]| {
            sides().position(|(axis, at)| corners.iter().all(|corner| near(corner[axis], at)))
        };
        let mut covered = Vec::new();
        for (role, corners) in panels {
            for (at, size) in corners.iter().flat_map(|corner| corner.iter().zip(size)) {
                assert!((-1e-6..size + 1e-6).contains(at), "{role:?} sticks out");
                assert!(!role.is_seen() || near(*at, 0.0) || near(*at, size), "{role:?} is short");
            }
            let side = side_of(corners).unwrap_or_else(|| panic!("{role:?} lies against no side"));
            covered.extend(role.is_seen().then_some(side));
        }
        covered.sort_unstable();
        assert_eq!(covered, [0, 1, 2, 3, 4, 5]);
        let count = |wanted| panels.iter().filter(|panel| panel.0 == wanted).count();
        assert_eq!([Role::Tuck, Role::Flap].map(count), [2, 4]);
    }

    #[test]
    fn folding_a_net_closes_the_box() {
        for cuboid in BOXES {
            assert_closes(cuboid, &folded(&Net::new(cuboid, &Role::WALLS), Role::Front));
        }
    }

    #[test]
    fn two_halves_close_the_box() {
        for cuboid in BOXES {
            let mut panels = folded(&Net::new(cuboid, &Role::WALLS[..2]), Role::Front);
            let turned_round = |[x, y, z]: Place| [cuboid.width - x, y, cuboid.depth - z];
            let other = folded(&Net::new(cuboid, &Role::WALLS[2..]), Role::Back);
            panels.extend(other.into_iter().map(|(role, at)| (role, at.map(turned_round))));
            assert_closes(cuboid, &panels);
            assert_eq!(panels.iter().filter(|panel| panel.0 == Role::Tab).count(), 2);
        }
    }

    #[test]
    fn one_cut_goes_round_all_the_panels_and_none_lies_on_another() {
        for (cuboid, walls) in BOXES.into_iter().flat_map(|cuboid| [(cuboid, 4), (cuboid, 2)]) {
            let net = Net::new(cuboid, &Role::WALLS[..walls]);
            let paths: Vec<BezPath> = net.panels.iter().map(Panel::path).collect();
            let area: f64 = paths.iter().map(Shape::area).sum();
            assert!((closed(net.outline()).area() - area).abs() < 1e-6);
            assert_eq!(net.folds().count(), net.panels.len() - 1);
            for step in 0..10_000 {
                let [x, y] = [step % 100, step / 100].map(|n| (f64::from(n) + 0.37) / 100.0);
                let at = Point::new(x * net.size.width, y * net.size.height);
                assert!(paths.iter().filter(|path| path.contains(at)).count() <= 1, "{at}");
            }
        }
    }
}
