//! Buildings and plants that are drawn once and placed many times.

use std::sync::{Arc, OnceLock};

use kurbo::{BezPath, Point, Vec2};

use super::ground::Surface;
use super::solids::{Block, Front, Top, Turret, seen};
use crate::art::geometry::least;
use crate::art::paint::brush::{Brush, flick};
use crate::art::theme::Theme;
use crate::scene::{Bitmap, Picture};

/// A picture with its foot at the origin and its top towards the north.
pub struct Motif {
    pub picture: Arc<Picture>,
    /// The furthest outlined point in each of twelve directions. Its shadow may fall further.
    pub hull: [Point; 12],
    /// Half its width.
    pub radius: f64,
    pub height: f64,
}

pub struct Motifs {
    textures: [OnceLock<Arc<Bitmap>>; Surface::ALL.len()],
    /// From the largest to the smallest.
    pub(super) houses: Vec<Motif>,
    pub(super) cottages: Vec<Motif>,
    pub(super) landmarks: Vec<Motif>,
    pub(super) towers: Vec<Motif>,
    pub(super) gatehouses: Vec<Motif>,
    pub(super) portal: Motif,
    /// The last two have low towers.
    pub(super) cloisters: Vec<Motif>,
    pub(super) trees: Vec<Motif>,
    pub(super) bushes: Vec<Motif>,
    pub(super) hedge_bushes: Vec<Motif>,
    pub(super) tufts: Vec<Motif>,
    pub(super) spatters: Vec<Motif>,
    pub(super) reeds: Vec<Motif>,
    pub(super) cobbles: Vec<Motif>,
    pub(super) rocks: Vec<Motif>,
}

const HOUSES: usize = 30;
/// The radius of the plot for which a cloister is designed.
pub const CLOISTER_PLOT: f64 = 25.0;

impl Motifs {
    pub fn new(theme: &Theme) -> Self {
        let colours = &theme.colours;
        let motif = |number: usize, draw: &dyn Fn(&mut Brush, usize)| {
            let mut brush = Brush::new(theme, number as u64);
            draw(&mut brush, number);
            let hull: [Point; 12] = std::array::from_fn(|step| {
                let way = Vec2::from_angle(step as f64 * std::f64::consts::TAU / 12.0);
                least(brush.outlined.iter().copied(), |point| -point.to_vec2().dot(way))
                    .unwrap_or_default()
            });
            let (radius, height) = ((hull[0].x - hull[6].x) / 2.0, -hull[9].y);
            Motif { picture: Arc::new(brush.picture), hull, radius, height }
        };
        let several = |count: usize, draw: &dyn Fn(&mut Brush, usize)| -> Vec<Motif> {
            (0..count).map(|number| motif(number, draw)).collect()
        };
        Self {
            textures: Default::default(),
            houses: several(HOUSES, &town_house),
            cottages: several(8, &cottage),
            landmarks: several(4, &landmark),
            towers: several(7, &tower),
            gatehouses: several(3, &gatehouse),
            portal: motif(0, &|brush, _| brush.block(&gateway(brush, 8.0, Top::Battlements))),
            cloisters: several(6, &cloister),
            trees: several(5, &|brush, n| {
                let radii = [(4.6, 4.2), (3.9, 4.0), (5.2, 4.5), (2.9, 5.0), (3.5, 3.4)][n];
                brush.tree(radii.into(), colours.leaves.get(n));
            }),
            bushes: several(5, &|brush, n| brush.bush(2.7 + 0.4 * n as f64, colours.leaves.get(n))),
            hedge_bushes: several(4, &|brush, n| brush.bush(3.2 + 0.2 * n as f64, colours.hedge)),
            tufts: several(8, &|brush, n| {
                let colour =
                    if n % 4 == 3 { colours.grass_light.faded(0.55) } else { colours.tuft };
                brush.tuft(2 + n % 4, 1.6 + 0.14 * n as f64, colour);
            }),
            spatters: several(5, &|brush, n| brush.spatter(4 + 2 * n)),
            reeds: several(2, &|brush, n| {
                brush.tuft(5 + n, 3.6, theme.shaded(colours.hedge, 0.25))
            }),
            cobbles: several(5, &|brush, n| brush.cobbles(1 + n)),
            rocks: several(4, &|brush, n| brush.rock(1.3 + n as f64)),
        }
    }

    pub(super) fn texture(&self, surface: Surface, theme: &Theme) -> &Arc<Bitmap> {
        self.textures[surface as usize].get_or_init(|| Arc::new(surface.texture(theme)))
    }
}

/// A house's ridge never points straight at the viewer, nor straight across.
fn facing(number: usize) -> Vec2 {
    Vec2::from_angle([0.5, -0.55, 0.95, -0.3, -1.0, 0.32, -0.75][number % 7])
}

fn town_house(brush: &mut Brush, number: usize) {
    let colours = &brush.theme.colours;
    let large = 1.0 - number as f64 / HOUSES as f64;
    let along = facing(number);
    let is_tall = number % 4 == 1;
    let length = if is_tall { 6.8 + 3.0 * large } else { 7.5 + 6.0 * large };
    let (width, height) =
        (5.8 + 1.8 * large, if is_tall { 6.6 + large } else { 4.0 + 1.4 * large });
    let roof = if number == 7 { colours.slate } else { colours.roofs.get(number) };
    let rise = width * brush.rng.between(0.58, 0.74);
    let house = Block {
        at: Point::ZERO,
        along,
        size: [length, width, height],
        walls: colours.plaster.get(number),
        front: if number % 3 == 2 { Front::Plaster } else { Front::Timber },
        top: Top::Roof(roof, rise, if number % 6 == 2 { 2.8 } else { 0.0 }),
    };
    if number % 4 >= 2 && large > 0.35 {
        // A neighbour built on behind it, on the same line.
        brush.block(&Block {
            at: (-along * (length / 2.0 + 2.6) * along.y.signum()).to_point(),
            size: [5.8, width - 0.6, height + if number % 4 == 2 { 2.4 } else { -0.9 }],
            walls: colours.plaster.get(number + 1),
            top: Top::Roof(colours.roofs.get(number + 2), rise * 0.9, 0.0),
            ..house
        });
    }
    brush.block(&house);
    if number % 3 != 1 {
        brush.chimney(house.above(-length * 0.2 * along.y.signum(), 0.9, height + rise - 1.2));
    }
    if number.is_multiple_of(4) && large > 0.3 {
        brush.block(&Block {
            at: (along * length * 0.14 * along.y.signum() + along.turn_90() * (width / 2.0 + 1.2))
                .to_point(),
            along: along.turn_90(),
            size: [4.6, 5.0, height - 0.8],
            top: Top::Roof(colours.roofs.get(number + 1), 3.2, 0.0),
            ..house
        });
    }
}

fn cottage(brush: &mut Brush, number: usize) {
    let colours = &brush.theme.colours;
    let (length, along) = (11.5 - 0.45 * number as f64, facing(number));
    let house = Block {
        at: Point::ZERO,
        along,
        size: [length, 6.8, 4.6],
        walls: colours.plaster.get(number),
        front: if number.is_multiple_of(2) { Front::Timber } else { Front::Plaster },
        top: Top::Roof(colours.roofs.get(number), 4.6, if number % 4 == 3 { 2.5 } else { 0.0 }),
    };
    brush.block(&house);
    brush.chimney(house.above(-length * 0.2 * along.y.signum(), 0.9, 8.0));
}

/// A keep, a town hall, a palace or a market. None has a cross, as a church would be a symbol.
fn landmark(brush: &mut Brush, number: usize) {
    let colours = &brush.theme.colours;
    let along = Vec2::from_angle([0.5, -0.45, 0.35, -0.55][number]);
    let at = |x: f64, y: f64| (along * x + along.turn_90() * y).to_point();
    let (tiles, slate) = (colours.roofs.get(number), colours.slate);
    let block = |at, size, front, top| Block { at, along, size, walls: colours.stone, front, top };
    let turret = |at, radius, height| Turret {
        at,
        radius,
        height,
        top: Top::Roof(slate, radius * 2.3, 0.0),
    };
    match number {
        0 => {
            brush.turret(&turret(at(-5.0, -4.5), 2.4, 17.5));
            brush.block(&block(at(0.0, 0.0), [11.0, 10.0, 14.0], Front::Stone, Top::Battlements));
            brush.block(&block(
                at(8.0, 1.0),
                [6.0, 7.0, 5.5],
                Front::Plaster,
                Top::Roof(tiles, 4.2, 0.0),
            ));
        }
        1 => {
            brush.block(&block(
                at(6.5, -1.0),
                [6.0, 6.0, 17.0],
                Front::Belfry,
                Top::Roof(slate, 7.0, 9.0),
            ));
            let hall =
                block(at(-2.5, 1.0), [14.0, 8.5, 7.5], Front::Timber, Top::Roof(tiles, 5.6, 0.0));
            brush.block(&Block { walls: colours.plaster.get(0), ..hall });
        }
        2 => {
            brush.turret(&turret(at(-8.0, 2.0), 2.7, 12.5));
            brush.block(&block(
                at(0.5, 0.0),
                [15.0, 9.0, 8.5],
                Front::Plaster,
                Top::Roof(slate, 6.0, 3.5),
            ));
            brush.turret(&turret(at(7.5, 4.0), 3.1, 13.0));
        }
        _ => {
            let hall =
                block(at(0.0, 0.0), [17.0, 10.0, 5.4], Front::Arcade, Top::Roof(tiles, 7.0, 4.5));
            brush.block(&hall);
            let lantern = Point::new(0.0, -11.0 / 0.6);
            brush.block(&block(lantern, [3.2, 3.2, 4.0], Front::Stone, Top::Roof(slate, 4.6, 9.0)));
        }
    }
}

/// From the tallest to the lowest.
fn tower(brush: &mut Brush, number: usize) {
    let colours = &brush.theme.colours;
    let roof = |rise| Top::Roof(colours.tower_roofs.get(number), rise, 9.0);
    let round = |radius, height, top| Turret { at: Point::ZERO, radius, height, top };
    let square = |turn: f64, side: f64, height, top| Block {
        at: Point::new(0.0, -1.5),
        along: Vec2::from_angle(turn),
        size: [side, side * 0.85, height],
        walls: colours.stone,
        front: Front::Stone,
        top,
    };
    match number {
        0 => brush.turret(&round(4.3, 13.0, roof(8.6))),
        1 => brush.block(&square(0.33, 8.6, 12.0, roof(7.0))),
        2 => brush.turret(&round(3.7, 11.5, roof(7.8))),
        3 => brush.block(&square(0.3, 8.4, 12.0, Top::Battlements)),
        4 => brush.turret(&round(3.7, 10.0, roof(6.4))),
        5 => brush.turret(&round(4.8, 11.5, Top::Battlements)),
        _ => brush.turret(&round(3.4, 10.0, Top::Battlements)),
    }
}

fn gateway(brush: &Brush, height: f64, top: Top) -> Block {
    let (at, along) = (Point::new(0.0, -2.5), Vec2::new(1.0, 0.0));
    Block {
        at,
        along,
        size: [12.5, 5.0, height],
        walls: brush.theme.colours.stone,
        front: Front::Gateway,
        top,
    }
}

fn gatehouse(brush: &mut Brush, number: usize) {
    let colour = brush.theme.colours.tower_roofs.get(number);
    let roof = |rise, hip| Top::Roof(colour, rise, hip);
    let (middle, flanks) = match number {
        0 => (gateway(brush, 10.5, Top::Battlements), (13.0, roof(7.6, 0.0))),
        1 => (gateway(brush, 12.0, roof(6.0, 3.5)), (11.0, Top::Battlements)),
        _ => (gateway(brush, 10.0, roof(3.4, 0.0)), (13.5, roof(7.0, 0.0))),
    };
    brush.block(&middle);
    for x in [8.3, -8.3] {
        brush.turret(&Turret {
            at: Point::new(x, 0.6),
            radius: 3.7,
            height: flanks.0,
            top: flanks.1,
        });
    }
}

/// A church with a bell tower and an arcaded range. Its foot is the middle of its plan.
fn cloister(brush: &mut Brush, number: usize) {
    let colours = &brush.theme.colours;
    let near = if number.is_multiple_of(2) { 1.0 } else { -1.0 };
    let along = Vec2::from_angle(near * [0.48, 0.58, 0.36][number / 2]);
    // x runs along the nave towards its nearer end.
    let at = |x: f64, y: f64| (along * x * near + along.turn_90() * y).to_point();
    let walls = colours.stone.mixed(colours.plaster.get(0), 0.45);
    let block = |at, size, front, top| Block { at, along, size, walls, front, top };
    let tiles = |rise, hip| Top::Roof(colours.roofs.get(0), rise, hip);
    let (height, rise) = if number < 4 { (27.0, 12.5) } else { (21.0, 7.0) };
    let spire = Top::Roof(colours.roofs.get(1), rise, 9.0);
    let nave = block(at(4.0, -2.0), [25.0, 13.0, 12.0], Front::Church, tiles(8.5, 0.0));
    let range = Block {
        along: along.turn_90(),
        ..block(at(-4.0, 9.5), [10.0, 8.5, 6.4], Front::Arcade, tiles(4.6, 0.0))
    };
    let tower = if number / 2 != 1 {
        let tower = block(at(-13.0, -2.0), [10.0, 10.0, height], Front::Belfry, spire);
        brush.block(&tower);
        brush.block(&nave);
        brush.block(&block(at(2.0, 7.5), [20.0, 6.0, 5.4], Front::Arcade, tiles(3.0, 3.0)));
        tower
    } else {
        let tower = block(at(7.0, -12.0), [9.0, 9.0, height], Front::Belfry, spire);
        brush.block(&tower);
        brush.turret(&Turret {
            at: at(-11.0, -2.0),
            radius: 5.4,
            height: 9.0,
            top: tiles(6.0, 0.0),
        });
        brush.block(&nave);
        brush.block(&range);
        tower
    };
    let tip = seen(tower.at, height + rise - 0.2);
    let mut cross = BezPath::new();
    flick(&mut cross, tip + (0.0, 1.0), tip - (0.0, 4.4), 0.0, 0.8);
    flick(&mut cross, tip - (1.7, 2.5), tip - (-1.7, 2.5), 0.0, 0.7);
    brush.picture.fill(cross, colours.ink);
    brush.outlined.push(tip - (0.0, 4.0));
}
