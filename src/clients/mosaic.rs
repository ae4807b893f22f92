//! Pictures of one size, side by side in one bitmap.

use rayon::prelude::*;

use crate::scene::Bitmap;

/// The longest side of a texture that every graphics card takes.
pub const TEXTURE_SIDE: u32 = 4096;
/// Enough that filtering never blends a tile with its neighbour on the mosaic.
const TILE_PADDING: u32 = 2;

pub struct Mosaic {
    pub columns: u32,
    pub rows: u32,
    /// A picture's width and height.
    pub cell: [u32; 2],
    /// How far each picture's outermost pixels are repeated around it.
    pub padding: u32,
}

impl Mosaic {
    /// About as wide as it is high.
    pub fn of_tiles(count: usize, pixels: u32) -> Self {
        let columns = ((count as f64).sqrt().ceil() as u32).max(1);
        Self {
            columns,
            rows: (count as u32).div_ceil(columns),
            cell: [pixels; 2],
            padding: TILE_PADDING,
        }
    }

    pub fn tiles_in_a_texture(pixels: u32) -> usize {
        (TEXTURE_SIDE / (pixels + 2 * TILE_PADDING)).pow(2) as usize
    }

    fn pitch(&self) -> [u32; 2] {
        self.cell.map(|side| side + 2 * self.padding)
    }

    pub fn size(&self) -> [u32; 2] {
        let [across, down] = self.pitch();
        [across * self.columns, down * self.rows]
    }

    /// The top left pixel of a picture. They run left to right, and then downwards.
    pub fn origin(&self, index: usize) -> [u32; 2] {
        let ([across, down], index) = (self.pitch(), index as u32);
        [index % self.columns * across + self.padding, index / self.columns * down + self.padding]
    }

    /// `draw` gives bitmaps of the cell's size. Spare cells get the colour `spare`.
    pub fn compose<T: Sync>(
        &self,
        items: &[T],
        spare: [u8; 4],
        draw: impl Fn(&T) -> Bitmap + Sync + Send,
    ) -> Bitmap {
        let pictures: Vec<Bitmap> = items.par_iter().map(draw).collect();
        let ([width, height], [across, down]) = (self.size(), self.pitch());
        let inside = |along: u32, side: u32| along.saturating_sub(self.padding).min(side - 1);
        Bitmap::from_fn(width, height, |x, y| {
            pictures.get((y / down * self.columns + x / across) as usize).map_or(spare, |picture| {
                picture.pixel(inside(x % across, self.cell[0]), inside(y % down, self.cell[1]))
            })
        })
    }
}
