//! What the border of an author's painting shows.

use std::ops::Range;

use kurbo::Affine;

use crate::backend::raster;
use crate::model::{Edge, Side};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Picture};

/// Places on a side are counted in hundredths.
const PIXELS: usize = 100;
/// Rows sampled, from the cut. The first are skipped for scans with a rim.
const ROWS: Range<usize> = 2..6;
/// Stretches of a half-side, from the corner: field or city, river, and road.
const ZONES: [Range<usize>; 3] = [14..36, 41..45, 47..50];

// These lie between what scans of the first edition show for one kind of side and for the other.
/// A side that is less green than this is a city.
const LEAST_GREENNESS: f64 = -0.012;
/// A road or a river has at least this much more blue in it than the grass beside it.
const LEAST_RISE: f64 = 45.0;
/// The width and the blueness between a road's and a river's, each with a telling difference.
const WIDTH: (f64, f64) = (15.0, 5.0);
const BLUENESS: (f64, f64) = (0.015, 0.03);

/// The lightness, redness and yellowness of a side's flanks, and by how much the zones of a river
/// and a road differ from that. Differences outlast the tint of a scan.
pub type Profile = [f64; 9];

/// North, east, south and west.
#[derive(Clone)]
pub struct Borders {
    pub profiles: [Profile; 4],
    /// If fields are green, cities brown, roads pale and rivers blue.
    pub guess: [Edge; 4],
}

/// The north, east, south and west sides of a painting in the usual colours. Each is a field, a
/// city, a road or a river.
pub fn guess_sides(picture: &Artwork) -> [Edge; 4] {
    Borders::of(&picture.picture(Purpose::Tile), picture.bleed).guess
}

impl Borders {
    /// `bleed` is the share of a tile's side by which the painting reaches past the cut.
    pub fn of(painting: &Picture, bleed: f64) -> Self {
        let mut tile = Picture::new(painting.size.width, painting.size.height);
        tile.fill(tile.frame(), Colour::WHITE);
        let enlarged = Affine::scale_about(1.0 + 2.0 * bleed, tile.frame().center());
        tile.group(painting.clone(), enlarged, None);
        let bitmap = raster::draw(&tile, PIXELS as u32, PIXELS as u32);
        let strips = Side::ALL.map(|side| {
            let pixel = |along: usize, row: usize| {
                let (x, y) = match side {
                    Side::N => (along, row),
                    Side::E => (PIXELS - 1 - row, along),
                    Side::S => (along, PIXELS - 1 - row),
                    Side::W => (row, along),
                };
                bitmap.pixel(x as u32, y as u32).map(f64::from)
            };
            Strip(std::array::from_fn(|along| {
                [0, 1, 2].map(|channel| median(ROWS.map(|row| pixel(along, row)[channel])))
            }))
        });
        Self {
            profiles: strips.each_ref().map(Strip::profile),
            guess: strips.each_ref().map(Strip::guess),
        }
    }
}

/// Red, green and blue along one side.
struct Strip([[f64; 3]; PIXELS]);

impl Strip {
    fn level(&self, zone: usize, measure: impl Fn([f64; 3]) -> f64) -> f64 {
        let both_halves = ZONES[zone].clone().flat_map(|along| [along, PIXELS - 1 - along]);
        median(both_halves.map(|along| measure(self.0[along])))
    }

    fn profile(&self) -> Profile {
        let level = |zone, channel: usize| {
            self.level(zone, |[r, g, b]| [(r + g + b) / 3.0, r - g, (r + g) / 2.0 - b][channel])
        };
        std::array::from_fn(|index| match (index / 3, index % 3) {
            (0, channel) => level(0, channel),
            (zone, channel) => level(zone, channel) - level(0, channel),
        })
    }

    fn guess(&self) -> Edge {
        // The addition keeps the noise in dark parts from counting as a colour.
        let brightness = |colour: [f64; 3]| colour.iter().sum::<f64>() + 30.0;
        if self.level(0, |rgb @ [r, g, _]| (g - r) / brightness(rgb)) < LEAST_GREENNESS {
            return Edge::CITY;
        }
        // On a scan, a road may be a little off the middle.
        let mean =
            |run: &[[f64; 3]]| [0, 1, 2].map(|c| run.iter().map(|p| p[c]).sum::<f64>() / 4.0);
        let bluest = self.0[42..58].windows(4).map(mean).max_by(|a, b| a[2].total_cmp(&b[2]));
        let (line @ [red, _, blue], grass) = (bluest.unwrap_or_default(), self.level(0, |p| p[2]));
        if blue - grass < LEAST_RISE {
            return Edge::FIELD;
        }
        let width = self.0[32..68].iter().filter(|p| p[2] > (blue + grass) / 2.0).count() as f64;
        let blueness = (blue - red) / brightness(line);
        let lean = (width - WIDTH.0) / WIDTH.1 + (blueness - BLUENESS.0) / BLUENESS.1;
        if lean > 0.0 { Edge::RIVER } else { Edge::ROAD }
    }
}

/// Zero for no values.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    }
}
