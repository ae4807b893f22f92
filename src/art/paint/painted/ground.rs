//! What covers the ground, and the light that falls on it.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use super::Canvas;
use super::motifs::Motif;
use crate::art::geometry::{depth, eased, polygon, walk};
use crate::art::layout::Grid;
use crate::art::paint::route_with_bleed;
use crate::art::theme::Theme;
use crate::art::{BLEED, TILE};
use crate::base::chance::Rng;
use crate::model::Look;
use crate::scene::{Bitmap, Colour, Grain, Item, Noise, Paint};

/// The side of one repeat of a texture: 260 dpi on a tile of 45 mm.
const REPEAT: f64 = 55.0;
/// The glaze's cells to the side of a tile.
const CELLS: usize = 60;

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    Grass,
    Earth,
    Water,
    Dust,
}

impl Surface {
    pub const ALL: [Self; 4] = [Self::Grass, Self::Earth, Self::Water, Self::Dust];

    /// Its own colour, and the glazes for sun and shade.
    fn colours(self, theme: &Theme) -> [Colour; 3] {
        let colours = &theme.colours;
        match self {
            Self::Grass => [colours.grass, colours.grass_light, colours.grass_dark],
            Self::Earth => [colours.ground, colours.ground_light, colours.ground_dark],
            Self::Water => [colours.water, colours.ripple.faded(0.5), colours.water_dark],
            Self::Dust => [colours.road, colours.road, colours.verge],
        }
    }

    fn glazes(self, theme: &Theme) -> [Colour; 2] {
        let [_, sun, shade] = self.colours(theme);
        [sun, shade]
    }

    pub fn texture(self, theme: &Theme) -> Bitmap {
        let (mottle, dabs, dab_size, slope, tooth, flecks) = match self {
            Self::Grass => (0.3, 0.3, (9.0, 3.0), 0.8, 0.3, 380.0),
            Self::Earth => (0.34, 0.46, (6.5, 3.4), 0.5, 0.3, 460.0),
            Self::Water => (0.16, 0.1, (9.0, 5.0), 3.0, 0.1, 0.0),
            Self::Dust => (0.22, 0.12, (7.0, 5.0), 3.0, 0.1, 200.0),
        };
        let (soft, sharp) = (theme.brushwork, theme.speckle);
        let flecks = (flecks * sharp) as usize;
        let (mottle, dabs, tooth) = (mottle * soft, dabs * soft, tooth * sharp);
        let grain = Grain { mottle, dabs, dab_size, slope, tooth, flecks };
        let swing = if self == Self::Grass { [31.0, 30.0, 16.0] } else { [26.0, 29.0, 28.0] };
        grain.texture(self.colours(theme)[0], swing, Rng::new(self as u64))
    }
}

impl Canvas<'_> {
    /// A surface's texture, slid along by chance so that no two tiles show the same marks.
    pub(super) fn texture(&mut self, surface: Surface) -> Paint {
        let corner = [(); 2].map(|()| -BLEED - self.rng.between(0.0, 34.0));
        let area = Rect::from_origin_size((corner[0], corner[1]), (REPEAT, REPEAT));
        Paint::Texture(Arc::clone(self.motifs.texture(surface, self.theme)), area)
    }

    /// Lays a surface inside each ring.
    pub(super) fn cover(&mut self, light: &mut Light, rings: &[Vec<Point>], surface: Surface) {
        if rings.is_empty() {
            return;
        }
        let paint = self.texture(surface);
        for ring in rings {
            self.ground.wash(polygon(ring), paint.clone());
            light.glazes.stamp_polygon(ring, surface.glazes(self.theme));
        }
    }
}

/// Gathers the shade that things cast while they are placed.
pub struct Light {
    /// What the sun and the shade lay over each cell.
    glazes: Grid<[Colour; 2]>,
    /// From 0 to 1. It fades out before the cut, where the neighbour knows nothing of it.
    pools: Grid<f32>,
    /// Beside roads and rivers, which meet the cut alike on every tile.
    verges: Grid<f32>,
}

fn darken(grid: &mut Grid<f32>, at: Point, radius: f64, strength: f64) {
    grid.update(Rect::from_center_size(at, (2.0 * radius, 2.0 * radius)), |point, shade| {
        let near = (1.0 - point.distance_squared(at) / (radius * radius)).max(0.0);
        *shade = shade.max((near * near * strength) as f32);
    });
}

impl Light {
    pub fn new(theme: &Theme) -> Self {
        let (glazes, unshaded) =
            (Grid::new(CELLS, Surface::Grass.glazes(theme)), Grid::new(CELLS, 0.0));
        Self { glazes, pools: unshaded.clone(), verges: unshaded }
    }

    pub(super) fn fall_on_terrains(&mut self, canvas: &Canvas) {
        let sketch = &canvas.layout.sketch;
        for quarter in &sketch.quarters {
            if let Some(terrain) = canvas.terrain_of(quarter.feature) {
                // The grass's sun would turn a beach green.
                for shore in quarter.walls.iter().filter(|_| terrain.look() == Look::Sea) {
                    let [sun, shade] = Surface::Grass.glazes(canvas.theme);
                    self.glazes.stamp_line(shore, 6.0, [sun.faded(0.0), shade.faded(0.6)]);
                }
                self.glazes.stamp_polygon(&quarter.ground, terrain.glazes(canvas.theme));
                // A river's end lies hidden under it, and so must the shade of its banks.
                self.verges.stamp_polygon(&quarter.ground, 0.0);
            }
        }
        for way in sketch.routes.iter().filter(|route| route.look.is_some()) {
            self.verge(&route_with_bleed(way), 10.5, |_| 0.9);
        }
    }

    pub fn pool(&mut self, at: Point, radius: f64, strength: f64) {
        darken(&mut self.pools, at, radius, strength);
    }

    /// The pool in which a motif sits.
    pub fn shade(&mut self, motif: &Motif, placing: Affine) {
        let radius = motif.radius * placing.determinant().sqrt();
        self.pool(placing * Point::new(motif.radius * 0.3, 0.0), radius * 1.5 + 3.0, 1.0);
    }

    /// For shade that the neighbour has too.
    pub fn shade_across_the_cut(&mut self, at: Point, radius: f64, strength: f64) {
        darken(&mut self.verges, at, radius, strength);
    }

    pub fn verge(&mut self, line: &[Point], radius: f64, strength: impl Fn(Point) -> f64) {
        for (at, _) in walk(line, 2.0) {
            darken(&mut self.verges, at, radius, strength(at));
        }
    }

    /// Clouds of lighter and darker colour with all the shade, mirrored outwards for bleed.
    pub fn glaze(&self, theme: &Theme, rng: &mut Rng) -> Item {
        let [broad, fine, ragged] = [4, 9, 22].map(|cells| Noise::new(cells, rng));
        let drift = [(); 2].map(|()| rng.between(0.0, 1.0));
        let cell = |index: usize| {
            let at = self.pools.centre(index);
            // Turned against the tile, so that the noise's own rows do not show.
            let x = (0.8 * at.x + 0.45 * at.y) / TILE + drift[0];
            let y = (0.8 * at.y - 0.45 * at.x) / TILE + drift[1] + 1.0;
            let ragged = ragged.at(x, y);
            let cloud =
                theme.clouds * (0.42 * broad.at(x, y) + 0.3 * fine.at(x, y) + 0.2 * ragged - 0.09);
            let pool = f64::from(self.pools.cells[index]) * (1.0 + 0.25 * ragged);
            let inside = eased((depth(at) - 0.8) / (14.0 + 9.0 * fine.at(y, x)));
            let verge = f64::from(self.verges.cells[index]) * (1.0 + 0.5 * ragged * inside);
            let pool = pool * eased((depth(at) - 0.8) / 4.0);
            let shade = pool.max(verge);
            let shade = shade + cloud * inside * (1.0 - 0.7 * shade.min(1.0));
            let [sun, dark] = self.glazes.cells[index];
            // The deepest shade, right at the foot of things, is warmer and nearly black.
            let deepest = ((shade - 0.55).clamp(0.0, 0.5) * 8.0).round() / 8.0;
            let glaze =
                if shade < 0.0 { sun } else { dark.mixed(theme.colours.ink, deepest * 1.2) };
            let Colour { r, g, b, a } = glaze.faded(shade.abs().min(1.0));
            // Steps of opacity this small cannot be seen, and halve the size of a PDF's copy.
            [r, g, b, a & !3]
        };
        let cells: Vec<[u8; 4]> = (0..CELLS * CELLS).map(cell).collect();
        let pad = (BLEED / self.pools.pitch()).round() as usize;
        let mirrored = |index: u32| match (index as usize).checked_sub(pad) {
            None => pad - 1 - index as usize,
            Some(inside) => inside.min(2 * CELLS - 1 - inside),
        };
        let side = (CELLS + 2 * pad) as u32;
        let bitmap = Bitmap::from_fn(side, side, |x, y| cells[mirrored(y) * CELLS + mirrored(x)]);
        Item::Glaze(Arc::new(bitmap), Rect::new(0.0, 0.0, TILE, TILE).inflate(BLEED, BLEED))
    }
}
