//! The squares that a region covers, and those of an area round a thing.

use super::finding::{Item, Region, View, distinct};
use crate::game::Board;
use crate::model::{
    Area, Corner, FeatureKind, Form, Lines, MapSquare, Pos, Reach, Rotation, Selector, Side, Thing,
    Within,
};

/// What keeps a figure off a corner: the square at fault.
pub enum Obstacle {
    NoTile(Pos),
    NotOpenField(Pos, Corner),
}

pub fn obstacle(board: &Board, at: Pos, corner: Corner) -> Option<Obstacle> {
    let (x, y) = (at.x + corner.offset().0, at.y + corner.offset().1);
    let around = Corner::ALL.map(|own| (Pos::new(x - own.offset().0, y - own.offset().1), own));
    if let Some(&(at, _)) = around.iter().find(|(at, _)| board.tile_at(*at).is_none()) {
        return Some(Obstacle::NoTile(at));
    }
    around.into_iter().find_map(|(at, own)| {
        let laid = board.tile_at(at)?;
        let [a, b] = own.halves().map(|half| laid.field_on(half));
        (a.is_none() || a != b).then_some(Obstacle::NotOpenField(at, own))
    })
}

impl View<'_> {
    pub fn open_corners(self) -> impl Iterator<Item = Corner> {
        let board = &self.game.board;
        let is_open = move |&corner: &Corner| {
            board.tiles().last().is_some_and(|laid| obstacle(board, laid.at(), corner).is_none())
        };
        Corner::ALL.into_iter().filter(is_open)
    }

    pub fn item_at(self, at: Pos) -> Option<Item> {
        match (self.game.board.index_at(at), self.game.board.ground(at)) {
            (Some(tile), _) => Some(Item::Tile(tile)),
            (None, MapSquare::Printed) => Some(Item::Printed(at)),
            (None, MapSquare::Free) => Some(Item::Gap(at)),
            (None, MapSquare::Outside) => None,
        }
    }

    /// The squares that a thing lies on.
    pub fn own_squares(self, item: Item) -> Vec<Pos> {
        let board = &self.game.board;
        match item {
            Item::Feature(feature) => {
                let parts = board.parts(feature).filter(|&part| board.is_first_on_tile(part));
                parts.map(|part| board.tiles()[part.tile].at()).collect()
            }
            Item::Printed(at) | Item::Gap(at) => vec![at],
            _ => Vec::from_iter(item.tile().map(|tile| board.tiles()[tile].at())),
        }
    }

    /// Those of a place are the ones that it scores for.
    pub fn squares_of(self, region: &Region) -> Vec<Pos> {
        let board = &self.game.board;
        match *region {
            Region::Feature(feature) | Region::Counting(feature) => {
                match board.kind(feature).form() {
                    Form::Place => board.surroundings(feature).collect(),
                    _ => self.own_squares(Item::Feature(feature)),
                }
            }
            Region::Part(part) => vec![board.tiles()[part.tile].at()],
            Region::Tile(tile) => vec![board.tiles()[tile].at()],
            Region::Squares(ref squares) => squares.clone(),
            Region::Board => board.tiles().iter().map(|laid| laid.at()).collect(),
            Region::Features(_) | Region::Supply => Vec::new(),
        }
    }

    pub fn beside(self, it: Item, selector: &Selector) -> Region {
        let board = &self.game.board;
        let feature = self.feature_of(it).map(|feature| (feature, board.kind(feature)));
        match (feature, &selector.things[..]) {
            (Some((field, FeatureKind::FIELD)), [Thing::Kind(FeatureKind::CITY)]) => {
                Region::Features(board.cities_beside(field))
            }
            (Some((city, FeatureKind::CITY)), [Thing::Kind(FeatureKind::FIELD)]) => {
                Region::Features(board.fields_beside(city))
            }
            _ => {
                let own = self.own_squares(it);
                let mut squares: Vec<Pos> =
                    own.iter().flat_map(|at| Side::ALL.map(|side| at.step(side))).collect();
                distinct(&mut squares);
                squares.retain(|at| !own.contains(at));
                Region::Squares(squares)
            }
        }
    }

    /// Round a feature, an area is all those round its tiles together.
    pub fn squares(self, area: &Area, it: Item) -> Vec<Pos> {
        let (board, own) = (&self.game.board, self.own_squares(it));
        let rotation =
            |at: Pos| board.tile_at(at).map_or(Rotation::default(), |laid| laid.placement.rotation);
        let mut squares: Vec<Pos> = match (area, it) {
            (Area::Tiles, _) => return own,
            (Area::Own, Item::Piece(piece, _)) if !piece.is_follower => {
                return self.game.watched(&piece);
            }
            (Area::Own, _) => {
                return self
                    .feature_of(it)
                    .into_iter()
                    .flat_map(|place| board.area(place))
                    .collect();
            }
            (Area::Drawn(_, pattern), _) => {
                own.iter().flat_map(|&at| pattern.squares(at, rotation(at))).collect()
            }
            (&Area::Lines(lines, reach), _) => {
                own.iter().flat_map(|&at| self.lines(at, lines, reach, it)).collect()
            }
            (Area::Spanning(lines, thing), _) => {
                let counted = Selector::of([thing.clone()], Within::Area(Area::Tiles));
                let reach = Reach::UpTo(Some(self.about(it).count(&counted)));
                let from = |&at: &Pos| [at].into_iter().chain(self.lines(at, *lines, reach, it));
                own.iter().flat_map(from).collect()
            }
            (Area::Quadrant, _) => {
                own.first().map_or(Vec::new(), |&at| self.quadrant(self.heading(it, at)))
            }
        };
        if own.len() > 1 {
            distinct(&mut squares);
        }
        squares
    }

    /// A step the way that a symbol points. Anything else points as the first such symbol of its
    /// tile does, or failing that to the tile's own north.
    fn heading(self, it: Item, at: Pos) -> Pos {
        let Some(laid) = self.game.board.tile_at(at) else { return Pos::new(0, -1) };
        let own = match it {
            Item::Symbol { feature, nth, .. } => laid.tile.direction(feature, nth),
            _ => None,
        };
        let direction = own.or(laid.tile.pointers.first().map(|pointer| pointer.direction));
        direction
            .map_or(Pos::new(0, -1), |direction| direction.step())
            .turned(laid.placement.rotation)
    }

    fn lines(self, from: Pos, lines: Lines, reach: Reach, it: Item) -> Vec<Pos> {
        let board = &self.game.board;
        let by = board.tile_at(from).map_or(Rotation::default(), |laid| laid.placement.rotation);
        let along = |sides: &[Side]| {
            sides.iter().map(|side| Pos::default().step(side.turned(by))).collect()
        };
        let steps: Vec<Pos> = match lines {
            Lines::Row => along(&[Side::W, Side::E]),
            Lines::Column => along(&[Side::N, Side::S]),
            Lines::Cross => along(&Side::ALL),
            Lines::Ahead => vec![self.heading(it, from)],
        };
        let distance =
            |given: Option<u32>| given.or(self.roll().map(i32::unsigned_abs)).unwrap_or(0) as usize;
        let line = |step: Pos| -> Vec<Pos> {
            let ahead = std::iter::successors(Some(from), move |at| Some(at.plus(step)));
            match reach {
                Reach::Unbroken => ahead.skip(1).take_while(|&at| board.is_filled(at)).collect(),
                Reach::UpTo(given) => ahead.skip(1).take(distance(given)).collect(),
                Reach::Exactly(given) => ahead.skip(distance(given)).take(1).collect(),
                Reach::Any => board
                    .tiles()
                    .iter()
                    .map(|laid| laid.at())
                    .filter(|&at| lies_ahead(from, step, at))
                    .collect(),
            }
        };
        steps.into_iter().flat_map(line).collect()
    }

    /// The start tile's own row and column belong to the quadrants on both sides of them.
    fn quadrant(self, heading: Pos) -> Vec<Pos> {
        let squares = self.game.board.tiles().iter().map(|laid| laid.at());
        let Some(start) = squares.clone().next() else { return Vec::new() };
        let is_that_way =
            |to: i32, from: i32, sign: i32| sign == 0 || to == from || (to > from) == (sign > 0);
        squares
            .filter(|at| {
                is_that_way(at.x, start.x, heading.x) && is_that_way(at.y, start.y, heading.y)
            })
            .collect()
    }
}

fn lies_ahead(from: Pos, step: Pos, at: Pos) -> bool {
    let (x, y) = (i64::from(at.x) - i64::from(from.x), i64::from(at.y) - i64::from(from.y));
    let distance = x.abs().max(y.abs());
    distance > 0 && (x, y) == (distance * i64::from(step.x), distance * i64::from(step.y))
}
