//! Shares slices out among columns, cards or pages. Nothing is ever cut off.

use kurbo::{Affine, Point, Vec2};

use crate::scene::Picture;

/// A strip as wide as its column that cannot be divided: a line, a picture or a row.
#[derive(Clone, Default)]
pub struct Slice {
    pub picture: Picture,
    /// Left out at the top of a column.
    pub space_above: f64,
    /// A column should not end after it.
    pub keep_with_next: bool,
    /// The least height to which it may be shrunk, if it is a picture.
    pub least_height: Option<f64>,
    pub bookmark: Option<String>,
}

impl Slice {
    pub fn new(picture: Picture) -> Self {
        Self { picture, ..Self::default() }
    }

    fn shrink(&mut self, share: f64) {
        let size = self.picture.size;
        let Some(least) = self.least_height.filter(|&least| least < size.height) else { return };
        let scale = 1.0 - share * (1.0 - least / size.height);
        let full =
            std::mem::replace(&mut self.picture, Picture::new(size.width, size.height * scale));
        let centred = Affine::translate((size.width * (1.0 - scale) / 2.0, 0.0));
        self.picture.group(full, centred * Affine::scale(scale), None);
    }
}

/// The slices, with their pictures `share` of the way from their full height to their least.
pub fn shrunk(slices: &[Slice], share: f64) -> Vec<Slice> {
    let mut slices = slices.to_vec();
    slices.iter_mut().for_each(|slice| slice.shrink(share));
    slices
}

/// Where each slice ends, from the top of the column.
fn bottoms(slices: &[Slice]) -> impl Iterator<Item = f64> {
    let start = -slices.first().map_or(0.0, |first| first.space_above);
    slices.iter().scan(start, |y, slice| {
        *y += slice.space_above + slice.picture.size.height;
        Some(*y)
    })
}

pub fn keep_together(slices: &mut [Slice]) {
    slices.iter_mut().rev().skip(1).for_each(|slice| slice.keep_with_next = true);
}

pub fn height_of(slices: &[Slice]) -> f64 {
    bottoms(slices).last().unwrap_or(0.0)
}

/// How many slices go into a column of this height. A column with no `more_room_later` takes
/// at least one, and parts slices that would rather stay together if it has to.
pub fn fill_column(slices: &[Slice], height: f64, more_room_later: bool) -> usize {
    let fitting = bottoms(slices).take_while(|&bottom| bottom <= height + 1e-6).count();
    if fitting == slices.len() {
        return fitting;
    }
    match slices[..fitting].iter().rposition(|slice| !slice.keep_with_next) {
        Some(last) => last + 1,
        None if more_room_later => 0,
        None => fitting.max(1),
    }
}

/// The least height, up to `height`, at which the slices fit in so many columns.
pub fn balance(slices: &[Slice], columns: usize, height: f64) -> Option<f64> {
    let fits = |height| {
        let taken = |done: usize, _| done + fill_column(&slices[done..], height, true);
        (0..columns).fold(0, taken) == slices.len()
    };
    fits(height).then(|| bisect(0.0, height, fits))
}

/// The value nearest to `wanted`, on the way from `safe`, that is still good.
pub fn bisect(wanted: f64, safe: f64, is_good: impl Fn(f64) -> bool) -> f64 {
    let halve = |(wanted, safe): (f64, f64), _| match wanted.midpoint(safe) {
        middle if is_good(middle) => (wanted, middle),
        middle => (middle, safe),
    };
    (0..14).fold((wanted, safe), halve).1
}

/// Draws slices one below another from `corner`.
pub fn stack(picture: &mut Picture, slices: &[Slice], corner: Point) {
    for (slice, bottom) in slices.iter().zip(bottoms(slices)) {
        let top = corner.to_vec2() + Vec2::new(0.0, bottom - slice.picture.size.height);
        picture.group(slice.picture.clone(), Affine::translate(top), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(kept: &[bool]) -> Vec<Slice> {
        let line =
            |&keep_with_next| Slice { keep_with_next, ..Slice::new(Picture::new(50.0, 10.0)) };
        kept.iter().map(line).collect()
    }

    #[test]
    fn a_heading_goes_with_its_text() {
        assert_eq!(fill_column(&lines(&[false, false, true, false]), 30.0, false), 2);
    }

    #[test]
    fn what_can_never_stay_together_is_parted() {
        let slices = lines(&[true, true, true, false]);
        assert_eq!(fill_column(&slices, 25.0, true), 0);
        assert_eq!(fill_column(&slices, 25.0, false), 2);
    }

    #[test]
    fn columns_are_balanced_only_if_all_fits() {
        let slices = lines(&[false; 6]);
        assert!((balance(&slices, 2, 100.0).unwrap() - 30.0).abs() < 0.1);
        assert_eq!(balance(&slices, 2, 25.0), None);
    }
}
