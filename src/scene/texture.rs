//! Seeded textures that repeat without a seam. They use no function that differs between systems.

use super::{Bitmap, Colour};
use crate::base::chance::Rng;

const PIXELS: usize = 256;
/// Mottle and dabs together stay below this, or a patch would show as a step where it is cut off.
const STRONGEST_PATCH: f64 = 0.7;

/// Smooth chance from -1 to 1, which repeats at every whole number.
pub struct Noise {
    cells: usize,
    heights: Vec<f64>,
}

impl Noise {
    /// It has about `cells` swells and hollows in each direction.
    pub fn new(cells: usize, rng: &mut Rng) -> Self {
        Self { cells, heights: (0..cells * cells).map(|_| rng.between(-1.0, 1.0)).collect() }
    }

    /// Neither coordinate is negative.
    pub fn at(&self, x: f64, y: f64) -> f64 {
        let split = |value: f64| {
            let (cells, scaled) = (self.cells as u32, value * self.cells as f64);
            let (cell, rest) = (scaled as u32 % cells, scaled - f64::from(scaled as u32));
            let next = if cell + 1 == cells { 0 } else { cell + 1 };
            (cell as usize, next as usize, rest * rest * (3.0 - 2.0 * rest))
        };
        let ((left, right, across), (top, bottom, down)) = (split(x), split(y));
        let along = |row: usize| {
            let heights = &self.heights[row * self.cells..];
            heights[left] + (heights[right] - heights[left]) * across
        };
        let (upper, lower) = (along(top), along(bottom));
        upper + (lower - upper) * down
    }
}

/// The marks of a brush on paper. Each number is a strength, unless it says otherwise.
#[derive(Clone, Copy)]
pub struct Grain {
    pub mottle: f64,
    pub dabs: f64,
    /// Half the length and half the width of the largest dab, in pixels.
    pub dab_size: (f64, f64),
    /// How steeply a dab may slope, as a rise over a run.
    pub slope: f64,
    pub tooth: f64,
    /// How many dark flecks there are.
    pub flecks: usize,
}

impl Grain {
    /// A square whose mean is `colour`. `swing` is how far a strength of 1 moves each channel.
    pub fn texture(&self, colour: Colour, swing: [f64; 3], mut rng: Rng) -> Bitmap {
        let [broad, fine, tooth] = [7, 23, 120].map(|cells| Noise::new(cells, &mut rng));
        let share = |pixels: usize| pixels as f64 / PIXELS as f64;
        let place = |index: usize| (share(index % PIXELS), share(index / PIXELS));
        let level = |index: usize| {
            let (x, y) = place(index);
            self.mottle * (0.7 * broad.at(x, y) + 0.6 * fine.at(x, y))
        };
        let mut levels: Vec<f64> = (0..PIXELS * PIXELS).map(level).collect();
        let (length, width) = self.dab_size;
        for _ in 0..(0.5 * levels.len() as f64 / (length * width)) as usize {
            let (size, strength) = (rng.between(0.4, 1.0), rng.between(-self.dabs, self.dabs));
            let slope = rng.between(-self.slope, self.slope);
            dab(&mut levels, &mut rng, (length * size, width * size), slope, strength);
        }
        for (index, level) in levels.iter_mut().enumerate() {
            let (x, y) = place(index);
            let bounded =
                *level / (1.0 + (*level / STRONGEST_PATCH) * (*level / STRONGEST_PATCH)).sqrt();
            *level = bounded + self.tooth * tooth.at(x, y);
        }
        for _ in 0..self.flecks {
            let (size, strength) = (rng.between(0.7, 1.25), -rng.between(0.8, 1.6));
            dab(&mut levels, &mut rng, (size, size), 0.0, strength);
        }
        let mean = levels.iter().sum::<f64>() / levels.len() as f64;
        Bitmap::from_fn(PIXELS as u32, PIXELS as u32, |x, y| {
            // Few distinct colours make small files.
            let level = ((levels[y as usize * PIXELS + x as usize] - mean) * 14.0).round() / 14.0;
            let moved =
                |mean: u8, channel: usize| (f64::from(mean) + swing[channel] * level).round() as u8;
            [moved(colour.r, 0), moved(colour.g, 1), moved(colour.b, 2), 255]
        })
    }
}

fn dab(levels: &mut [f64], rng: &mut Rng, (length, width): (f64, f64), slope: f64, strength: f64) {
    let [x, y] = [(); 2].map(|()| PIXELS as f64 + rng.between(0.0, PIXELS as f64));
    let run = 1.0 / (1.0 + slope * slope).sqrt();
    let span = |middle: f64| (middle - length) as usize..=(middle + length + 1.0) as usize;
    for row in span(y) {
        for column in span(x) {
            let (dx, dy) = (column as f64 - x, row as f64 - y);
            let (along, across) =
                ((dx + dy * slope) * run / length, (dy - dx * slope) * run / width);
            let inside = 1.0 - along * along - across * across;
            if inside > 0.0 {
                levels[row % PIXELS * PIXELS + column % PIXELS] +=
                    strength * (inside * 2.0).min(1.0);
            }
        }
    }
}
