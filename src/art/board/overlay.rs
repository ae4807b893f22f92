//! What is drawn over a board's tiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Ellipse, Point, Rect, Shape as _, Vec2};

use super::Board;
use crate::art::geometry::{heading, inward, least, polygon, polyline};
use crate::art::{TILE, UNITS_PER_MM};
use crate::game::{ScoreEvent, Site, Standing};
use crate::model::{FeatureKind, Pos, Side};
use crate::scene::{Colour, Item, Picture, Shape, Stroke, lettering};

pub const INK: Colour = Colour::rgb(0x2a1e14);
/// Laid over what did not score.
const VEIL: Colour = Colour { a: 88, ..Colour::WHITE };
/// Anything wider is a building, and stays as the tile shows it.
const LARGEST_EMBLEM: f64 = 26.0;
/// Furnishing the new tile, and what counted towards another feature.
const GOLD: Colour = Colour::rgb(0xffd23c);
const NUMBER_RADIUS: f64 = 13.0;

impl Board<'_> {
    /// Fine lines between the tiles, so that they can be counted.
    pub fn grid(&mut self) {
        let squares: BezPath =
            self.laid.keys().flat_map(|&at| self.square(at).to_path(0.1)).collect();
        self.picture.stroke(squares, Stroke::butt(INK.faded(0.45), 0.6));
    }

    pub fn highlight(&mut self, events: &[&ScoreEvent]) {
        let colour = |event: &ScoreEvent| {
            event.players.first().map_or(INK, |&player| self.colour_of(player))
        };
        // For each square and feature: the scorer's colour, or none if it only counted.
        let mut parts: BTreeMap<(Pos, usize), Option<Colour>> = BTreeMap::new();
        parts.extend(events.iter().flat_map(|event| &event.counted).map(|&part| (part, None)));
        parts.extend(
            events
                .iter()
                .flat_map(|event| event.segments.iter().map(|&part| (part, Some(colour(event))))),
        );
        let area = |event: &&ScoreEvent| {
            ([&event.squares[..], &event.empty_squares].concat(), colour(event))
        };
        let areas: Vec<(Vec<Pos>, Colour)> = events.iter().map(area).collect();
        if parts.is_empty() && areas.iter().all(|(squares, _)| squares.is_empty()) {
            return;
        }
        let (mut veil, mut borders, mut fields) = (BezPath::new(), Vec::new(), Vec::new());
        for (&at, placement) in &self.laid {
            let counts_whole = areas.iter().any(|(squares, _)| squares.contains(&at));
            let mut lit = parts.range((at, 0)..=(at, usize::MAX)).peekable();
            let regions = if lit.peek().is_some() {
                self.painter.regions(placement.tile)
            } else {
                Vec::new()
            };
            if !counts_whole {
                veil.extend(self.square(at).path_elements(0.1));
            }
            for (&(_, feature), &colour) in lit {
                let rings = regions.get(feature).map_or(&[][..], |region| &region.outline);
                let area: BezPath =
                    rings.iter().flat_map(|ring| self.placing(placement) * polygon(ring)).collect();
                if !counts_whole {
                    veil.extend(&area);
                }
                let colour = colour.unwrap_or(GOLD);
                // A line round a field would run along its roads, and seem to score them.
                if self.painter.set[placement.tile].features[feature].kind == FeatureKind::Field {
                    fields.push((dots(&area, self.square(at)), colour));
                } else {
                    borders.push((
                        rings
                            .iter()
                            .flat_map(|ring| self.placing(placement) * off_the_rim(ring))
                            .collect(),
                        colour,
                    ));
                }
            }
        }
        self.picture.items.push(Item::Shape(Shape {
            path: veil,
            fill: Some(VEIL),
            even_odd: true,
            stroke: None,
        }));
        for (dots, colour) in fields {
            self.picture.draw(dots, Some(colour), Some(Stroke::round(Colour::WHITE, 0.9)));
        }
        borders.extend(areas.iter().map(|(squares, colour)| (self.perimeter(squares), *colour)));
        let all: BezPath = borders.iter().flat_map(|(path, _)| path.iter()).collect();
        self.picture.stroke(all, Stroke::round(Colour::WHITE, 4.2));
        for (path, colour) in borders {
            // Dashed, or a road scored by Blue would look like a river.
            self.picture.stroke(path, Stroke::butt(colour, 2.6).dashed(6.0, 2.6));
        }
    }

    pub fn empty_squares(&mut self, events: &[&ScoreEvent]) {
        let empty = events
            .iter()
            .flat_map(|event| &event.empty_squares)
            .filter(|at| !self.laid.contains_key(at));
        let squares: BezPath = empty.flat_map(|&at| self.square(at).to_path(0.1)).collect();
        self.picture.draw(squares, Some(INK.faded(0.07)), Some(Stroke::butt(INK.faded(0.45), 0.6)));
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

    /// Draws the symbols again, larger and upright unless they point, since an example is about them and a card
    /// shows a tile at a third of its size.
    pub fn symbols(&mut self) {
        for placement in self.laid.values() {
            for (mut emblem, area) in self.painter.symbols_on(placement.tile) {
                let turn = f64::from(placement.rotation.degrees()).to_radians();
                emblem.bearing = emblem.bearing.map(|bearing| bearing + turn);
                let area = self.placing(placement).transform_rect_bbox(area);
                if area.width() < LARGEST_EMBLEM {
                    let larger =
                        Rect::from_center_size(area.center(), (LARGEST_EMBLEM, LARGEST_EMBLEM));
                    self.picture.group(halo(&emblem.picture, 16.0), emblem.placing(larger), None);
                    self.picture.place(&emblem.picture, emblem.placing(larger));
                }
                self.occupied.push(area.inflate(4.0, 4.0));
            }
        }
    }

    /// Brackets on the corners of the tile that was laid last.
    pub fn mark_new_tile(&mut self, at: Pos) {
        let square = self.square(at);
        let bracket = |quarter: u8| {
            let turn = Affine::rotate_about(
                f64::from(quarter) * std::f64::consts::FRAC_PI_2,
                square.center(),
            );
            turn * polyline(&[
                square.origin() + (0.0, 24.0),
                square.origin(),
                square.origin() + (24.0, 0.0),
            ])
        };
        let brackets: BezPath = (0..4).flat_map(bracket).collect();
        self.picture.stroke(brackets.clone(), Stroke::round(INK, 6.4));
        self.picture.stroke(brackets, Stroke::round(GOLD, 3.6));
    }

    fn position(&self, figure: &Standing) -> Point {
        let square = self.square(figure.at);
        let Some(placement) = self.laid.get(&figure.at) else { return square.center() };
        match figure.site {
            Site::Feature(feature) => {
                let anchors = self.painter.anchors(placement.tile, self.copies[&figure.at]);
                let anchor = anchors.get(feature).copied();
                anchor.map_or(square.center(), |anchor| self.placing(placement) * anchor)
            }
            Site::Corner(corner) => {
                let (x, y) = corner.offset();
                square.origin() + Vec2::new(x.into(), y.into()) * TILE
            }
            Site::Tile => square.center(),
            Site::Between(sides) => {
                let towards = sides.iter().map(|side| -inward(side)).fold(Vec2::ZERO, |a, b| a + b);
                self.placing(placement) * self.painter.hub(placement.tile) + towards * 6.0
            }
        }
    }

    pub fn figures(&mut self, figures: &[Standing]) {
        let mut placed: Vec<(&Standing, Point)> = Vec::new();
        for figure in figures {
            if placed.iter().all(|(other, _)| *other != figure) {
                let company = placed
                    .iter()
                    .filter(|(other, _)| (other.at, other.site) == (figure.at, figure.site));
                placed.push((
                    figure,
                    self.position(figure) + Vec2::new(20.0, 7.0) * company.count() as f64,
                ));
            }
        }
        let is_flat = |figure: &Standing| matches!(figure.site, Site::Between(_));
        placed.sort_by(|a, b| is_flat(b.0).cmp(&is_flat(a.0)).then(a.1.y.total_cmp(&b.1.y)));
        for (figure, at) in placed {
            let colour = figure.player.map_or(INK, |player| self.colour_of(player));
            let picture = self.painter.figure(figure.figure, colour);
            match figure.site {
                Site::Between(sides) => {
                    let ends: Vec<Point> =
                        sides.iter().map(|side| inward(side).to_point()).collect();
                    let along =
                        ends.first().zip(ends.last()).map_or(0.0, |(&a, &b)| heading(a, b).atan2());
                    let lie = picture.fit_within(Rect::from_center_size(Point::ZERO, (36.0, 36.0)));
                    self.picture.place(
                        &picture,
                        Affine::translate(at.to_vec2()) * Affine::rotate(along) * lie,
                    );
                }
                _ => self.stand(&picture, figure, at),
            }
        }
    }

    /// Whether it is a meeple on a field. A figure with a picture of its own always stands.
    fn is_farmer(&self, figure: &Standing) -> bool {
        let (set, Site::Feature(feature)) = (self.painter.set, figure.site) else { return false };
        let ground =
            self.laid.get(&figure.at).and_then(|laid| set[laid.tile].features.get(feature));
        set[figure.figure].picture.is_none() && ground.is_some_and(|f| f.kind == FeatureKind::Field)
    }

    fn stand(&mut self, picture: &Arc<Picture>, figure: &Standing, at: Point) {
        // A little under life size, so as not to hide the feature that it stands on.
        let height = (self.painter.set[figure.figure].size_mm * UNITS_PER_MM * 0.9).min(TILE);
        if self.is_farmer(figure) {
            // Farmers lie down, as they do on the table.
            let lie = Affine::translate(at.to_vec2())
                * Affine::rotate(-1.35)
                * picture.fit_within(Rect::from_center_size(
                    Point::ZERO,
                    (height * 0.75, height * 0.75),
                ));
            self.picture.group(halo(picture, 13.0), lie, None);
            self.picture.place(picture, lie);
            self.occupied.push(Rect::from_center_size(at, (height, height)));
            return;
        }
        let width = height * picture.size.width / picture.size.height;
        let lift = if matches!(figure.site, Site::Corner(_)) { 0.4 } else { 0.08 };
        let area = Rect::from_center_size(at - (0.0, height * lift), (width, height));
        let frame = self.picture.frame();
        let overhang = Vec2::new(
            (frame.x0 - area.x0).max(0.0) + (frame.x1 - area.x1).min(0.0),
            (frame.y0 - area.y0).max(0.0) + (frame.y1 - area.y1).min(0.0),
        );
        let area = area + overhang;
        let shadow = Ellipse::new((area.center().x + 2.0, area.y1 - 1.5), (width * 0.52, 3.6), 0.0);
        self.picture.fill(shadow, INK.faded(0.35));
        self.picture.group(halo(picture, 11.0), picture.fit_within(area), None);
        self.picture.place_within(picture, area);
        self.occupied.push(area);
    }

    /// An arrow along the way that a neutral figure went.
    pub fn trail(&mut self, from: &Standing, to: &Standing, path: &[Pos]) {
        let between = path
            .iter()
            .filter(|&&at| at != from.at && at != to.at)
            .map(|&at| self.square(at).center());
        let mut line: Vec<Point> = [self.position(from)].into_iter().chain(between).collect();
        let (before, goal) = (line[line.len() - 1], self.position(to));
        let along = heading(before, goal);
        let tip = goal - along * (before.distance(goal) * 0.4).min(24.0);
        line.push(tip);
        let mut arrow = polyline(&line);
        arrow.extend(polyline(&[
            tip - along * 9.0 + along.turn_90() * 7.0,
            tip,
            tip - along * 9.0 - along.turn_90() * 7.0,
        ]));
        self.picture.stroke(arrow.clone(), Stroke::round(Colour::WHITE, 6.0));
        self.picture.stroke(arrow, Stroke::round(INK, 3.0));
        for &step in &line[1..line.len() - 1] {
            self.picture.draw(
                Circle::new(step, 4.5),
                Some(Colour::WHITE),
                Some(Stroke::round(INK, 2.4)),
            );
        }
    }

    pub fn strike_out(&mut self, figure: &Standing) {
        let at = self.position(figure);
        let bars = [1.0, -1.0].map(|way| polyline(&[at - (9.0, 9.0 * way), at + (9.0, 9.0 * way)]));
        let cross: BezPath = bars.into_iter().flatten().collect();
        self.picture.stroke(cross.clone(), Stroke::round(Colour::WHITE, 6.0));
        self.picture.stroke(cross, Stroke::round(INK, 3.2));
    }

    /// A numbered disc, in the corner of the square that hides least.
    pub fn number(&mut self, at: Pos, number: usize, colour: Colour) {
        let inner = self.square(at).inset(-NUMBER_RADIUS - 3.0);
        let corners = [
            (inner.x0, inner.y0),
            (inner.x1, inner.y0),
            (inner.x0, inner.y1),
            (inner.x1, inner.y1),
        ]
        .map(Point::from);
        let hidden = |&centre: &Point| {
            let disc = Circle::new(centre, NUMBER_RADIUS).bounding_box();
            self.occupied.iter().map(|area| area.intersect(disc).area()).sum()
        };
        let centre = least(corners, hidden).unwrap_or(inner.origin());
        self.picture.draw(
            Circle::new(centre, NUMBER_RADIUS),
            Some(Colour::WHITE),
            Some(Stroke::round(colour, 2.8)),
        );
        let digits =
            Affine::scale(if number < 10 { 24.0 } else { 18.0 }) * lettering(&number.to_string());
        self.picture.fill(Affine::translate(centre - digits.bounding_box().center()) * digits, INK);
    }
}

/// A white edge round a figure, so that it stands out from busy ground.
fn halo(figure: &Picture, width: f64) -> Picture {
    let mut halo = Picture::default();
    let outlines = figure.items.iter().filter_map(|item| match item {
        Item::Shape(shape) => Some(shape.path.iter()),
        _ => None,
    });
    halo.stroke(outlines.flatten().collect::<BezPath>(), Stroke::round(Colour::WHITE, width));
    halo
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

/// An even pattern of small lozenges over the part of a square that lies in `area`.
fn dots(area: &BezPath, square: Rect) -> BezPath {
    let lattice = (0..10)
        .flat_map(|row| (0..5).map(move |column| (column * 20 + row % 2 * 10 + 5, row * 10 + 5)));
    let lozenge = |(x, y): (i32, i32)| {
        [(0.0, -2.8), (2.8, 0.0), (0.0, 2.8), (-2.8, 0.0)]
            .map(|step| square.origin() + (f64::from(x), f64::from(y)) + step)
    };
    let inside = |corners: &[Point; 4]| corners.iter().all(|&corner| area.winding(corner) % 2 != 0);
    lattice.map(lozenge).filter(inside).flat_map(|corners| polygon(&corners)).collect()
}
