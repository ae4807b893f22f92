//! Figures and symbols on a board, placed so that neither hides the other.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Ellipse, Point, Rect, Shape as _, Vec2};

use super::Board;
use super::marks::INK;
use crate::art::geometry::{heading, inward, least, polygon};
use crate::art::paint::Emblem;
use crate::art::{RADIUS_PER_WIDTH, TILE, UNITS_PER_MM};
use crate::game::{Site, Standing};
use crate::model::{Edge, FeatureKind, Form, Placement, Pos, Side};
use crate::scene::{Colour, Item, Picture, Stroke};

/// Anything wider is a building, and stays as the tile shows it.
const LARGEST_EMBLEM: f64 = 26.0;
/// How much is seen of a figure where it no longer stands.
pub const GHOST: f64 = 0.5;
/// From the middle of a cloister or other place to its figure, who would hide it there.
const BY_THE_DOOR: Vec2 = Vec2::new(19.0, 13.0);

impl Board<'_> {
    /// Each symbol's picture and room on the board.
    fn emblems(&self) -> Vec<(Emblem, Rect)> {
        let on_tile = |placement: &Placement| {
            let placing = self.placing(placement);
            let turn = f64::from(placement.rotation.degrees()).to_radians();
            self.painter.symbols_on(placement.tile).into_iter().map(move |(mut emblem, area)| {
                emblem.bearing = emblem.bearing.map(|bearing| bearing + turn);
                (emblem, placing.transform_rect_bbox(area))
            })
        };
        self.laid.values().flat_map(on_tile).collect()
    }

    /// Keeps figures and numbers off the symbols.
    pub fn reserve_symbols(&mut self) {
        let room = |(_, area): (_, Rect)| area.union(enlarged(area));
        self.symbols = self.emblems().into_iter().map(room).collect();
        self.occupied.extend(&self.symbols);
    }

    /// Draws the large symbols again as they lie, so that no veil dims them.
    pub fn buildings(&mut self) {
        for placement in self.laid.values() {
            for (emblem, area) in self.painter.symbols_on(placement.tile) {
                let side = area.width() / 2.0 / RADIUS_PER_WIDTH;
                if area.width() >= LARGEST_EMBLEM {
                    let on_tile =
                        emblem.placing(Rect::from_center_size(area.center(), (side, side)));
                    self.picture.place(&emblem.picture, self.placing(placement) * on_tile);
                }
            }
        }
    }

    /// Draws the symbols again, larger and upright unless they point, since an example is about
    /// them and a card shows a tile at a quarter of its size.
    pub fn symbols(&mut self) {
        for (emblem, area) in self.emblems() {
            if area.width() < LARGEST_EMBLEM {
                self.picture.group(
                    halo(&emblem.picture, 16.0),
                    emblem.placing(enlarged(area)),
                    None,
                );
                self.picture.place(&emblem.picture, emblem.placing(enlarged(area)));
            }
        }
    }

    /// A little under life size, so as not to hide the feature that it stands on.
    fn height_of(&self, figure: &Standing) -> f64 {
        (self.painter.set[figure.figure].size_mm * UNITS_PER_MM * 0.9).min(TILE)
    }

    /// Its usual spot, or the nearest on its feature where it hides least of any symbol.
    pub fn position(&self, figure: &Standing) -> Point {
        let (usual, height) = (self.spot(figure.at, figure.site), self.height_of(figure));
        let square = self.square(figure.at);
        // A figure that has the whole tile also keeps off one that is shown as not allowed.
        let refused = self.refusals.iter().filter_map(|refusal| refusal.figure);
        let refused = refused.filter(|other| figure.site == Site::Tile && other.site != Site::Tile);
        let bodies =
            refused.map(|other| Rect::from_center_size(self.position(&other), (44.0, 44.0)));
        let near = self.symbols.iter().copied().chain(bodies);
        let near: Vec<Rect> = near.filter(|area| area.overlaps(square.inset(height))).collect();
        let hidden = |at: Point| {
            let body = Rect::from_center_size(at, (height * 0.9, height));
            near.iter().map(|area| area.intersect(body).area()).sum::<f64>()
        };
        let ground: BezPath = match (figure.site, self.laid.get(&figure.at)) {
            (_, Some(laid))
                if self.kind_under(figure).is_some_and(|kind| kind.form() == Form::Place) =>
            {
                return self.by_the_door(laid, usual, height);
            }
            _ if hidden(usual) == 0.0 => return usual,
            (Site::Feature(feature), Some(placement)) => {
                let regions = self.painter.regions(placement.tile);
                let rings = regions.get(feature).map_or(&[][..], |region| &region.outline);
                rings.iter().flat_map(|ring| self.placing(placement) * polygon(ring)).collect()
            }
            (Site::Tile, _) => square.to_path(0.1),
            _ => return usual,
        };
        let lattice = (3..23).flat_map(|x| (3..23).map(move |y| Vec2::new(x.into(), y.into())));
        let spots = lattice.map(|step| square.origin() + step * 4.0 + (0.0, 0.01));
        let is_on_it = |at: Point| ground.winding(at) % 2 != 0;
        // On the wall, a knight could be taken for a farmer.
        let cost = |&at: &Point| {
            let around = [(9.0, 0.0), (-9.0, 0.0), (0.0, 9.0), (0.0, -9.0)];
            let astray = around.into_iter().filter(|&step| !is_on_it(at + step)).count();
            hidden(at) + at.distance(usual) + 60.0 * astray as f64
        };
        least(spots.filter(|&at| is_on_it(at)).chain([usual]), cost).unwrap_or(usual)
    }

    /// Beside the `middle` of a place, but not on a road, where he would seem to be a traveller.
    fn by_the_door(&self, laid: &Placement, middle: Point, height: f64) -> Point {
        let edges = Side::ALL.into_iter().zip(self.painter.set[laid.tile].edges);
        let roads: Vec<Side> = (edges.filter(|&(_, edge)| edge == Edge::ROAD))
            .map(|(side, _)| side.turned(laid.rotation))
            .collect();
        let Some(side) = [Side::E, Side::W].into_iter().find(|side| !roads.contains(side)) else {
            return middle;
        };
        let door = middle + (-inward(side).x * BY_THE_DOOR.x, BY_THE_DOOR.y);
        let inside = self.square(laid.at).inset(-height * 0.45);
        Point::new(door.x.clamp(inside.x0, inside.x1), door.y.min(inside.y1))
    }

    pub fn spot(&self, at: Pos, site: Site) -> Point {
        let square = self.square(at);
        let Some(placement) = self.laid.get(&at) else { return square.center() };
        match site {
            Site::Feature(feature) => {
                let anchors = self.painter.anchors(placement.tile, self.copies[&at]);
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

    /// Figures where they stood before they were moved.
    pub fn ghosts(&mut self, figures: &[Standing]) {
        if figures.is_empty() {
            return;
        }
        let blank = Picture { size: self.picture.size, items: Vec::new() };
        let board = std::mem::replace(&mut self.picture, blank);
        self.figures(figures);
        let ghosts = std::mem::replace(&mut self.picture, board);
        self.picture.fade(ghosts, GHOST);
    }

    fn kind_under(&self, figure: &Standing) -> Option<FeatureKind> {
        let Site::Feature(feature) = figure.site else { return None };
        Some(self.painter.set[self.laid.get(&figure.at)?.tile].features.get(feature)?.kind)
    }

    /// Whether it is a meeple on a field. A figure with a picture of its own always stands.
    fn is_farmer(&self, figure: &Standing) -> bool {
        self.painter.set[figure.figure].picture.is_none()
            && self.kind_under(figure) == Some(FeatureKind::FIELD)
    }

    fn stand(&mut self, picture: &Arc<Picture>, figure: &Standing, at: Point) {
        let height = self.height_of(figure);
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
}

fn enlarged(symbol: Rect) -> Rect {
    Rect::from_center_size(symbol.center(), (LARGEST_EMBLEM, LARGEST_EMBLEM))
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
