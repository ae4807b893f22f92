//! Lines for a cutting machine. They travel with what they go round, and are never drawn.

use kurbo::{Affine, Line, Point, Rect};

use super::{Item, Picture};

#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    /// A closed polygon.
    Outline(Vec<Point>),
    Fold(Line),
}

impl Cut {
    pub fn corners(Rect { x0, y0, x1, y1 }: Rect) -> Vec<Point> {
        [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from).into()
    }
}

impl Picture {
    pub fn cut_round(&mut self, piece: Rect) {
        self.items.push(Item::Cut(Cut::Outline(Cut::corners(piece))));
    }

    /// In this picture's coordinates. Those of shared pictures do not count.
    pub fn cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        gather(&self.items, Affine::IDENTITY, &mut cuts);
        cuts
    }
}

fn gather(items: &[Item], transform: Affine, cuts: &mut Vec<Cut>) {
    for item in items {
        match item {
            Item::Group(group) => gather(&group.items, transform * group.transform, cuts),
            Item::Cut(Cut::Fold(line)) => cuts.push(Cut::Fold(transform * *line)),
            Item::Cut(Cut::Outline(corners)) => {
                cuts.push(Cut::Outline(corners.iter().map(|&at| transform * at).collect()));
            }
            _ => {}
        }
    }
}
