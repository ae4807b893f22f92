//! A part of a kit that is laid out, and whose pages are painted when they are wanted.

use rayon::prelude::*;

use crate::backend::pdf::Page;
use crate::model::Flip;

pub struct Document<'a> {
    /// How many tiles, figures or cards it holds. 0 for the other parts.
    pub pieces: usize,
    /// How its sheets are turned, if they are printed on both sides.
    pub duplex: Option<Flip>,
    pub page_count: usize,
    paint: Box<dyn Fn(usize) -> Page + Sync + 'a>,
}

impl<'a> Document<'a> {
    pub(super) fn new(page_count: usize, paint: impl Fn(usize) -> Page + Sync + 'a) -> Self {
        Self { pieces: 0, duplex: None, page_count, paint: Box::new(paint) }
    }

    pub(super) fn holding(self, pieces: usize) -> Self {
        Self { pieces, ..self }
    }

    pub(super) fn on_both_sides(self, duplex: Option<Flip>) -> Self {
        Self { duplex, ..self }
    }

    /// Counted from 0.
    pub fn page(&self, index: usize) -> Option<Page> {
        (index < self.page_count).then(|| (self.paint)(index))
    }

    pub fn pages(&self) -> impl IndexedParallelIterator<Item = Page> {
        (0..self.page_count).into_par_iter().map(&*self.paint)
    }
}
