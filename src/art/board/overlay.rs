//! What is drawn over a board's tiles.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::{BezPath, Point, Rect, Shape as _};

use super::Board;
use super::marks::{self, DISC_RADIUS, FORBIDDEN, GOLD, INK};
use crate::art::TILE;
use crate::art::geometry::{heading, inward, least, polygon, polyline};
use crate::game::{Refusal, ScoreEvent, Site, Standing};
use crate::model::{FeatureKind, FigureId, Pos, Side};
use crate::scene::{Colour, Item, Shape, Stroke};

/// Laid over what did not score.
const VEIL: Colour = Colour { a: 88, ..Colour::WHITE };

impl Board<'_> {
    /// Fine lines between the tiles, so that they can be counted.
    pub fn grid(&mut self) {
        let squares: BezPath =
            self.laid.keys().flat_map(|&at| self.square(at).to_path(0.1)).collect();
        self.picture.stroke(squares, Stroke::butt(INK.faded(0.45), 0.6));
    }

    pub fn highlight(&mut self, events: &[&ScoreEvent]) {
        // For each square and feature: who scored it, or nobody if it only counted.
        let mut parts: BTreeMap<(Pos, usize), BTreeSet<usize>> = BTreeMap::new();
        for event in events {
            for &part in &event.counted {
                parts.entry(part).or_default();
            }
            for &part in &event.segments {
                parts.entry(part).or_default().extend(&event.players);
            }
        }
        let mut areas: BTreeMap<Vec<Pos>, BTreeSet<usize>> = BTreeMap::new();
        for event in events {
            let mut squares = [&event.squares[..], &event.empty_squares].concat();
            squares.sort_unstable();
            areas.entry(squares).or_default().extend(&event.players);
        }
        let colours = |players: &BTreeSet<usize>| match players.is_empty() {
            true => vec![GOLD],
            false => players.iter().map(|&player| self.colour_of(player)).collect(),
        };
        if parts.is_empty() && areas.iter().all(|(squares, _)| squares.is_empty()) {
            return;
        }
        let (mut veil, mut borders, mut fields) = (BezPath::new(), Vec::new(), Vec::new());
        for (&at, placement) in &self.laid {
            let counts_whole = areas.iter().any(|(squares, _)| squares.contains(&at));
            let mut lit = parts.range((at, 0)..=(at, usize::MAX)).peekable();
            let regions =
                if lit.peek().is_some() { self.painter.regions(placement.tile) } else { &[] };
            if !counts_whole {
                veil.extend(self.square(at).path_elements(0.1));
            }
            for (&(_, feature), players) in lit {
                let rings = regions.get(feature).map_or(&[][..], |region| &region.outline);
                let area: BezPath =
                    rings.iter().flat_map(|ring| self.placing(placement) * polygon(ring)).collect();
                if !counts_whole {
                    veil.extend(&area);
                }
                // A line round a field would run along its roads, and seem to score them.
                if self.painter.set[placement.tile].features[feature].kind == FeatureKind::FIELD {
                    fields.push((area, self.square(at).origin(), colours(players)));
                } else {
                    borders.push((
                        rings
                            .iter()
                            .flat_map(|ring| self.placing(placement) * off_the_rim(ring))
                            .collect(),
                        colours(players),
                    ));
                }
            }
        }
        borders.extend(areas.iter().map(|(all, players)| (self.perimeter(all), colours(players))));
        self.picture.items.push(Item::Shape(Shape {
            path: veil,
            fill: Some(VEIL),
            even_odd: true,
            stroke: None,
        }));
        for (area, corner, colours) in fields {
            marks::dots(&mut self.picture, &area, corner, &colours);
        }
        marks::outlines(&mut self.picture, borders);
    }

    pub fn empty_squares(&mut self, events: &[&ScoreEvent]) {
        let empty = events
            .iter()
            .flat_map(|event| &event.empty_squares)
            .filter(|at| !self.laid.contains_key(at));
        let squares: BezPath = empty.flat_map(|&at| self.square(at).to_path(0.1)).collect();
        marks::gaps(&mut self.picture, squares);
    }

    fn perimeter(&self, squares: &[Pos]) -> BezPath {
        self.sides_towards(squares.iter(), |at| !squares.contains(&at), 0.0)
    }

    /// The sides of `squares` beyond which lies a square that is `wanted`, moved out by `offset`.
    pub fn sides_towards<'p>(
        &self,
        squares: impl Iterator<Item = &'p Pos>,
        wanted: impl Fn(Pos) -> bool,
        offset: f64,
    ) -> BezPath {
        let sides = squares.flat_map(|&at| Side::ALL.map(|side| (at, side)));
        let line = |(at, side)| {
            let middle = self.square(at).center() - inward(side) * (TILE / 2.0 + offset);
            let half = inward(side).turn_90() * (TILE / 2.0 + offset);
            polyline(&[middle - half, middle + half])
        };
        sides.filter(|&(at, side)| wanted(at.step(side))).flat_map(line).collect()
    }

    /// Brackets on the corners of the tile that was laid last.
    pub fn mark_new_tile(&mut self, at: Pos) {
        let square = self.square(at);
        marks::brackets(&mut self.picture, square);
    }

    /// An arrow along the way that a figure went.
    pub fn trail(&mut self, from: &Standing, to: &Standing, path: &[Pos]) {
        let between = path
            .iter()
            .filter(|&&at| at != from.at && at != to.at)
            .map(|&at| self.square(at).center());
        let mut line: Vec<Point> = [self.position(from)].into_iter().chain(between).collect();
        let (before, goal) = (line[line.len() - 1], self.position(to));
        line.push(goal - heading(before, goal) * (before.distance(goal) * 0.4).min(24.0));
        let (start, next) = (line[0], line[1]);
        line[0] += heading(start, next) * (start.distance(next) * 0.3).min(14.0);
        marks::arrow(&mut self.picture, &line);
    }

    pub fn strike_out(&mut self, figure: &Standing) {
        let at = self.position(figure);
        marks::struck_out(&mut self.picture, at);
    }

    /// Crosses out a tile or what was done on it, and says where the cross is.
    pub fn refuse(&mut self, refusal: &Refusal) -> Point {
        let square = self.square(refusal.placement.at);
        let at = match (refusal.figure, refusal.crossed) {
            (_, Some((at, site @ Site::Corner(_)))) => self.spot(at, site) - (0.0, 28.0),
            (Some(figure), _) => self.position(&figure) + (14.0, 14.0),
            (None, Some((at, site))) => self.spot(at, site) + (14.0, 14.0),
            (None, None) => {
                self.picture.stroke(square, Stroke::round(Colour::WHITE, 6.0));
                self.picture.stroke(square, Stroke::round(FORBIDDEN, 3.4));
                self.free_corner(refusal.placement.at, 17.0, square.center())
            }
        };
        let inside = self.picture.frame().inset(-17.0);
        let at = Point::new(at.x.clamp(inside.x0, inside.x1), at.y.clamp(inside.y0, inside.y1));
        marks::forbidden(&mut self.picture, at);
        self.occupied.push(Rect::from_center_size(at, (32.0, 32.0)));
        at
    }

    /// Takes the corner of a square where a mark hides least, or of those the one `near` a point.
    fn free_corner(&mut self, at: Pos, radius: f64, near: Point) -> Point {
        let Rect { x0, y0, x1, y1 } = self.square(at).inset(-radius - 3.0);
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
        let room = |centre: Point| Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius));
        let cost = |&centre: &Point| {
            let hidden = self.occupied.iter().map(|area| area.intersect(room(centre)).area());
            hidden.sum::<f64>() + centre.distance(near).round()
        };
        let centre = least(corners, cost).unwrap_or(corners[0]);
        self.occupied.push(room(centre));
        centre
    }

    pub fn number(&mut self, at: Pos, number: usize, player: usize, near: Option<Point>) {
        let centre = self.free_corner(at, DISC_RADIUS, near.unwrap_or(self.square(at).center()));
        let colour = self.colour_of(player);
        marks::number(&mut self.picture, centre, number, colour);
    }

    /// A token on the tile that earned it.
    pub fn token(&mut self, at: Pos, token: FigureId, holder: usize) {
        let centre = self.free_corner(at, 16.0, self.square(at).center());
        let colour = self.colour_of(holder);
        marks::token(&mut self.picture, centre, &self.painter.figure(token, colour), colour);
    }
}

/// The parts of a ring that do not run along the tile's rim, where the feature carries on.
fn off_the_rim(ring: &[Point]) -> BezPath {
    let on_one_side = |a: f64, b: f64| a.max(b) < 0.7 || a.min(b) > TILE - 0.7;
    let (mut path, mut pen_is_down) = (BezPath::new(), false);
    for (index, &a) in ring.iter().enumerate() {
        let b = ring[(index + 1) % ring.len()];
        let drawn = !on_one_side(a.x, b.x) && !on_one_side(a.y, b.y);
        if drawn {
            if !pen_is_down {
                path.move_to(a);
            }
            path.line_to(b);
        }
        pen_is_down = drawn;
    }
    path
}
