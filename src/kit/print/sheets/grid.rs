//! Equal pieces in rows, and the crop marks round them.

use kurbo::{BezPath, Point, Rect, Size, Vec2};

use super::HAIRLINE;
use crate::scene::{Colour, Picture, Stroke};

/// Between a crop mark and the nearest ink.
const MARK_GAP: f64 = 0.4;
const MARK_LENGTH: f64 = 5.0;
/// Between a tick and its corner, so that a cut that is a little off leaves no trace of it.
const TICK_GAP: f64 = 0.6;
/// Shorter marks are hard to lay a rule along. Where the paper ends, they start on the bleed.
const SHORTEST_MARK: f64 = 3.0;
/// The room for marks on each side of a grid, where there is no more to be had.
const LEAST_MARK_ROOM: f64 = 2.0;

/// The room to leave for marks on each side of a grid, the better first.
pub fn mark_rooms(bleed: f64) -> [f64; 2] {
    [(SHORTEST_MARK + TICK_GAP - bleed).max(LEAST_MARK_ROOM), LEAST_MARK_ROOM]
}

#[derive(Clone, Copy, Debug)]
pub struct CutGrid {
    /// The top left of the first piece's bleed.
    pub origin: Point,
    pub piece: Size,
    pub bleed: f64,
    pub columns: usize,
    pub rows: usize,
    /// Where marks may be drawn.
    pub area: Rect,
}

impl CutGrid {
    /// As many pieces as fit in `room`, centred there. `None` if not one does.
    pub fn fit(area: Rect, room: Rect, piece: Size, bleed: f64) -> Option<Self> {
        let cell = piece + Size::new(2.0, 2.0) * bleed;
        let count = |room: f64, cell: f64| ((room + 1e-6) / cell) as usize;
        let (columns, rows) = (count(room.width(), cell.width), count(room.height(), cell.height));
        let origin =
            room.center() - (columns as f64 * cell.width / 2.0, rows as f64 * cell.height / 2.0);
        (columns * rows > 0).then_some(Self { origin, piece, bleed, columns, rows, area })
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    pub fn pitch(&self) -> Size {
        self.piece + Size::new(2.0, 2.0) * self.bleed
    }

    /// Where piece `index` is cut, counting along the rows.
    pub fn cut(&self, index: usize) -> Rect {
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        let corner = self.origin + (column * self.pitch().width, row * self.pitch().height);
        Rect::from_origin_size(corner + (self.bleed, self.bleed), self.piece)
    }

    /// Marks for the first `count` pieces, round the block that they fill.
    pub fn marks(&self, count: usize) -> Picture {
        let across = (0..count.min(self.columns)).map(|index| self.cut(index));
        let down = (0..count).step_by(self.columns).map(|index| self.cut(index));
        let block = across.clone().chain(down.clone()).fold(self.cut(0), |all, cut| all.union(cut));
        let near = block.inset(self.bleed + MARK_GAP);
        let far = near.inset(MARK_LENGTH).intersect(self.area);
        // A side with no room beyond the bleed, as at a fold, gets no marks.
        let start = |near: f64, far: f64, outwards: f64| {
            let length = (far - near) * outwards;
            let most = (self.bleed + MARK_GAP - TICK_GAP).max(0.0);
            let lacking =
                if length > 0.0 { (SHORTEST_MARK - length).clamp(0.0, most) } else { 0.0 };
            near - lacking * outwards
        };
        let near = Rect {
            x0: start(near.x0, far.x0, -1.0),
            y0: start(near.y0, far.y0, -1.0),
            x1: start(near.x1, far.x1, 1.0),
            y1: start(near.y1, far.y1, 1.0),
        };
        let mut path = BezPath::new();
        let mut line = |from: (f64, f64), to: (f64, f64)| {
            if to.0 > from.0 || to.1 > from.1 {
                path.move_to(from);
                path.line_to(to);
            }
        };
        for x in distinct(across.flat_map(|cut| [cut.x0, cut.x1])) {
            line((x, far.y0), (x, near.y0));
            line((x, near.y1), (x, far.y1));
        }
        for y in distinct(down.flat_map(|cut| [cut.y0, cut.y1])) {
            line((far.x0, y), (near.x0, y));
            line((near.x1, y), (far.x1, y));
        }
        let mut picture = Picture::default();
        if near != block.inset(self.bleed + MARK_GAP) {
            picture.stroke(path.clone(), Stroke::butt(Colour::WHITE, 3.0 * HAIRLINE.width));
        }
        picture.stroke(path, HAIRLINE);
        picture
    }

    /// Ticks on the bleed that point at each corner, for when the margins have been cut away.
    pub fn ticks(&self, count: usize) -> Picture {
        let mut picture = Picture::default();
        if self.bleed <= TICK_GAP {
            return picture;
        }
        let mut path = BezPath::new();
        for cut in (0..count).map(|index| self.cut(index)) {
            for (x, across) in [(cut.x0, -1.0), (cut.x1, 1.0)] {
                for (y, down) in [(cut.y0, -1.0), (cut.y1, 1.0)] {
                    for outwards in [Vec2::new(across, 0.0), Vec2::new(0.0, down)] {
                        path.move_to(Point::new(x, y) + outwards * TICK_GAP);
                        path.line_to(Point::new(x, y) + outwards * self.bleed);
                    }
                }
            }
        }
        picture.stroke(path, Stroke { width: 0.15, ..HAIRLINE });
        picture
    }
}

/// Pieces that lie edge to edge share a cut.
fn distinct(cuts: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut cuts: Vec<f64> = cuts.collect();
    cuts.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
    cuts
}
