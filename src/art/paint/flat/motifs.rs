//! Houses, towers and plants that are drawn once and placed many times.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use kurbo::{BezPath, Ellipse, Point, Rect, Shape, Vec2};

use super::buildings::{Block, FINE, Openings, SHADOW, Tower, up};
use crate::art::geometry::{polygon, polyline};
use crate::art::paint::{cloud, disc};
use crate::art::theme::Theme;
use crate::base::chance::Rng;
use crate::model::Scenery;
use crate::scene::{Colour, Item, Picture, Stroke};

/// The ways that a house can face, over half a turn.
const FACINGS: usize = 8;
/// Length, width, wall height, roof height and hip of each kind of house, largest first.
const HOUSES: [[f64; 5]; 7] = [
    [10.4, 5.4, 4.0, 2.7, 0.0],
    [9.0, 5.6, 3.8, 2.7, 2.4],
    [8.4, 4.9, 3.5, 2.5, 0.0],
    [6.8, 4.8, 4.6, 2.6, 0.0],
    [7.4, 4.6, 3.1, 2.3, 0.0],
    [4.6, 4.6, 5.2, 3.6, 2.7],
    [5.6, 4.0, 2.9, 2.1, 0.0],
];

/// A picture centred on the origin.
#[derive(Clone)]
pub struct Motif {
    pub picture: Arc<Picture>,
    /// Of what is outlined. Its shadow may fall further.
    pub bounds: Rect,
    /// The kind of scenery that it is, if a set can switch it off.
    pub scenery: Option<Scenery>,
}

impl Motif {
    fn new(draw: impl FnOnce(&mut Picture)) -> Self {
        let mut picture = Picture::new(1.0, 1.0);
        draw(&mut picture);
        let boxes = picture.items.iter().filter_map(|item| match item {
            Item::Shape(shape) if shape.stroke.is_some() => Some(shape.path.bounding_box()),
            _ => None,
        });
        let bounds = boxes.fold(Rect::new(-2.0, -2.0, 2.0, 2.0), |a, b| a.union(b));
        Self { picture: Arc::new(picture), bounds, scenery: None }
    }

    fn of_kind(self, scenery: Scenery) -> Self {
        Self { scenery: Some(scenery), ..self }
    }
}

pub struct Motifs {
    /// By kind, then facing, with two colourings of each.
    houses: Vec<Vec<[Motif; 2]>>,
    pub cottages: Vec<Motif>,
    pub roofed_towers: Vec<Motif>,
    pub open_tower: Motif,
    pub trees: Vec<Motif>,
    pub shrubs: Vec<Motif>,
    pub hedge_bushes: Vec<Motif>,
    pub tufts: Vec<Motif>,
    pub flowers: Vec<Motif>,
    pub cobbles: Vec<Motif>,
    pub sheep: Vec<Motif>,
    pub rocks: Vec<Motif>,
    pub fruit_tree: Motif,
    pub haystack: Motif,
    pub reeds: Motif,
    pub well: Motif,
}

impl Motifs {
    pub fn new(theme: &Theme) -> Self {
        let colours = &theme.colours;
        let mut rng = Rng::new(1);
        let mut several = |count: usize,
                           draw: &dyn Fn(&mut Picture, &mut Rng, usize)|
         -> Vec<Motif> {
            (0..count).map(|index| Motif::new(|picture| draw(picture, &mut rng, index))).collect()
        };
        let tower = |radius, height, roof| {
            Motif::new(|picture| {
                Tower { at: Point::new(0.0, 2.4), radius, height, roof }.draw(picture, theme)
            })
        };
        let town_house = |kind: usize, facing: usize, colouring: usize| {
            let number = kind * 5 + facing * 2 + colouring * 3;
            let roof = if number % 9 == 4 { colours.slate } else { colours.roofs.get(number) };
            house(theme, HOUSES[kind], facing, roof, colours.plaster.get(number))
        };
        let cottage = |n: usize| {
            let roof = if n.is_multiple_of(3) { colours.thatch } else { colours.roofs.get(n) };
            house(theme, HOUSES[[2, 4][n % 2]], n * 3 % FACINGS, roof, colours.plaster.get(n))
        };
        Self {
            houses: (0..HOUSES.len())
                .map(|kind| {
                    (0..FACINGS).map(|facing| [0, 1].map(|c| town_house(kind, facing, c))).collect()
                })
                .collect(),
            cottages: (0..8).map(cottage).collect(),
            roofed_towers: vec![
                tower(3.5, 6.4, Some(colours.roofs.get(1))),
                tower(3.3, 6.8, Some(colours.slate)),
            ],
            open_tower: tower(3.7, 6.0, None),
            trees: several(6, &|p, rng, n| {
                tree(p, theme, rng, 3.4 + 0.3 * n as f64, colours.leaves.get(n), true)
            })
            .into_iter()
            .map(|tree| tree.of_kind(Scenery::Trees))
            .collect(),
            shrubs: several(4, &|p, rng, n| {
                tree(p, theme, rng, 1.7 + 0.2 * n as f64, colours.leaves.get(n), false)
            })
            .into_iter()
            .map(|bush| bush.of_kind(Scenery::Bushes))
            .collect(),
            hedge_bushes: several(3, &|p, rng, n| {
                tree(
                    p,
                    theme,
                    rng,
                    2.9 + 0.35 * n as f64,
                    theme.shaded(colours.hedge, -0.07 * n as f64),
                    false,
                )
            }),
            tufts: several(4, &|p, rng, n| {
                tufts(p, rng, if n == 3 { theme.shaded(colours.grass, -0.4) } else { colours.tuft })
            }),
            flowers: several(3, &|p, rng, n| {
                specks(p, rng, colours.flowers.get(n), Vec2::new(0.42, 0.42))
            }),
            cobbles: several(3, &|p, rng, _| specks(p, rng, colours.cobble, Vec2::new(0.62, 0.4))),
            sheep: several(2, &|p, rng, n| sheep(p, theme, rng, if n == 0 { 1.0 } else { -1.0 })),
            rocks: several(3, &|p, rng, n| rock(p, theme, rng, 2.2 + n as f64 * 1.1)),
            fruit_tree: Motif::new(|p| {
                let mut rng = Rng::new(2);
                tree(p, theme, &mut rng, 2.5, colours.leaves.get(3), true);
                specks(p, &mut rng, colours.roofs.get(0), Vec2::new(0.36, 0.36));
            }),
            haystack: Motif::new(|p| haystack(p, theme)).of_kind(Scenery::Crops),
            reeds: Motif::new(|p| reeds(p, theme)),
            well: Motif::new(|p| well(p, theme)).of_kind(Scenery::Wells),
        }
    }

    pub const HOUSE_KINDS: usize = HOUSES.len();

    /// A house whose ridge runs about `along`.
    pub fn house(&self, kind: usize, along: Vec2, colouring: usize) -> &Motif {
        let facing =
            (along.atan2().rem_euclid(PI) / PI * FACINGS as f64).round() as usize % FACINGS;
        &self.houses[kind][facing][colouring % 2]
    }

    pub fn house_radius(kind: usize) -> f64 {
        (HOUSES[kind][0] + HOUSES[kind][1]) * 0.345
    }
}

fn house(theme: &Theme, size: [f64; 5], facing: usize, roof: Colour, walls: Colour) -> Motif {
    let [length, width, height, roof_height, hip] = size;
    let along = Vec2::from_angle(facing as f64 * PI / FACINGS as f64 + 0.1);
    let at = Point::new(0.0, height * 0.55);
    let block = Block {
        at,
        along,
        length,
        width,
        height,
        roof_height,
        hip,
        walls,
        roof,
        openings: Openings::Windows,
    };
    Motif::new(|picture| {
        block.shadow(picture, theme);
        block.draw(picture, theme);
        if length > 7.8 && facing.is_multiple_of(2) {
            let foot = up(at + along * length * 0.22, height + roof_height - 0.7);
            let chimney = Rect::new(foot.x - 0.55, foot.y - 1.8, foot.x + 0.55, foot.y);
            picture.draw(chimney, Some(theme.colours.stone), theme.ink(FINE));
        }
    })
}

fn tree(
    picture: &mut Picture,
    theme: &Theme,
    rng: &mut Rng,
    radius: f64,
    leaves: Colour,
    trunk: bool,
) {
    let radii = Vec2::new(radius, radius * 0.92);
    let foot = Point::new(0.0, radius * if trunk { 1.05 } else { 0.45 });
    picture.fill(
        Ellipse::new(foot + (radius * 0.35, -0.15 * radius), (radius, radius * 0.55), 0.15),
        theme.colours.shadow,
    );
    let crown = Point::new(0.0, if trunk { -0.2 * radius } else { 0.0 });
    if trunk {
        picture.draw(Rect::new(-0.5, 0.0, 0.5, foot.y), Some(theme.colours.wood), theme.ink(FINE));
    }
    let outline = theme.ink(FINE).map(|ink| Stroke { colour: ink.colour.faded(0.8), ..ink });
    picture.draw(
        cloud(rng, crown, radii, if trunk { 9 } else { 7 }),
        Some(theme.shaded(leaves, 0.2)),
        outline,
    );
    picture.fill(cloud(rng, crown - radii * 0.13, radii * 0.74, 7), leaves);
    picture.fill(cloud(rng, crown - radii * 0.3, radii * 0.4, 5), theme.shaded(leaves, -0.24));
}

fn tufts(picture: &mut Picture, rng: &mut Rng, colour: Colour) {
    let mut blades = BezPath::new();
    for (x, y) in [(-1.6, 0.2), (1.5, 1.3)] {
        let foot = Point::new(x + rng.between(-0.6, 0.6), y + rng.between(-0.6, 0.6));
        let tall = rng.between(1.2, 1.7);
        let outline = [
            (-0.5, 0.0),
            (-0.9, 0.7),
            (-0.2, 0.2),
            (0.0, 1.0),
            (0.22, 0.2),
            (0.95, 0.75),
            (0.5, 0.0),
        ];
        blades
            .extend(polygon(&outline.map(|(dx, dy)| Point::new(foot.x + dx, foot.y - dy * tall))));
    }
    picture.fill(blades, colour);
}

fn specks(picture: &mut Picture, rng: &mut Rng, colour: Colour, radii: Vec2) {
    let mut path = BezPath::new();
    for step in 0..4 {
        let at = (Vec2::from_angle(f64::from(step) * 1.7 + rng.between(0.0, 0.6))
            * rng.between(0.9, 1.9))
        .to_point();
        path.extend(Ellipse::new(at, radii, 0.0).path_elements(0.1));
    }
    picture.fill(path, colour);
}

fn sheep(picture: &mut Picture, theme: &Theme, rng: &mut Rng, facing: f64) {
    let dark = theme.colours.opening;
    picture.fill(Ellipse::new((0.5, 1.7), (2.2, 0.7), 0.0), theme.colours.shadow);
    let legs =
        [-0.9, 0.9].into_iter().flat_map(|x| polyline(&[Point::new(x, 0.5), Point::new(x, 1.9)]));
    picture.stroke(BezPath::from_iter(legs), Stroke::butt(dark, 0.4));
    picture.draw(
        cloud(rng, Point::ZERO, Vec2::new(2.0, 1.35), 8),
        Some(theme.colours.plaster.get(0)),
        theme.ink(FINE),
    );
    picture.fill(Ellipse::new((2.0 * facing, 0.1), (0.8, 0.58), 0.7 * facing), dark);
}

fn rock(picture: &mut Picture, theme: &Theme, rng: &mut Rng, radius: f64) {
    let ring: Vec<Point> = (0..7)
        .map(|step| {
            (Vec2::from_angle(f64::from(step) * TAU / 7.0 - 1.3) * radius * rng.between(0.8, 1.05))
                .to_point()
        })
        .collect();
    let stone = theme.colours.stone;
    picture.fill(disc((SHADOW * radius).to_point(), radius * 0.9), theme.colours.shadow);
    picture.fill(polygon(&ring), theme.shaded(stone, 0.12));
    picture.fill(
        polygon(&[&ring[..5], &[Point::new(0.1 * radius, 0.15 * radius)]].concat()),
        theme.shaded(stone, 0.36),
    );
    picture.draw(polygon(&ring), None, theme.ink(FINE));
}

fn haystack(picture: &mut Picture, theme: &Theme) {
    let stack = |left: f64| {
        let mut path = BezPath::new();
        path.move_to((left, 1.7));
        path.curve_to((left, -0.5), (left * 0.5, -2.0), (0.0, -2.2));
        path.curve_to((1.0, -2.0), (2.0, -0.5), (2.0, 1.5));
        path.quad_to((0.4, 2.5), (left, 1.7));
        path
    };
    picture.fill(Ellipse::new((1.0, 1.6), (2.3, 0.9), 0.1), theme.colours.shadow);
    picture.fill(stack(-2.0), theme.colours.thatch);
    picture.fill(stack(0.7), theme.shaded(theme.colours.thatch, 0.2));
    picture.draw(stack(-2.0), None, theme.ink(FINE));
}

fn reeds(picture: &mut Picture, theme: &Theme) {
    let (mut stems, mut heads) = (BezPath::new(), BezPath::new());
    for (lean, height) in [(-1.5, 2.4), (-0.6, 3.6), (0.4, 3.0), (1.4, 3.4), (1.9, 1.8)] {
        let (foot, tip) = (Point::new(lean * 0.4, 1.5), Point::new(lean, 1.5 - height));
        stems.extend(polygon(&[foot - (0.25, 0.0), tip, foot + (0.25, 0.0)]));
        if height > 3.2 {
            heads.extend(Ellipse::new(tip, (0.28, 0.65), lean * 0.2).path_elements(0.1));
        }
    }
    picture.fill(stems, theme.shaded(theme.colours.tuft, 0.25));
    picture.fill(heads, theme.colours.opening);
}

fn well(picture: &mut Picture, theme: &Theme) {
    let colours = &theme.colours;
    picture.draw(
        Ellipse::new((0.0, 0.7), (2.4, 1.9), 0.0),
        Some(theme.shaded(colours.stone, 0.25)),
        theme.ink(FINE),
    );
    picture.draw(Ellipse::new((0.0, -0.3), (2.4, 1.8), 0.0), Some(colours.stone), theme.ink(FINE));
    picture.draw(Ellipse::new((0.0, -0.3), (1.5, 1.05), 0.0), Some(colours.water), theme.ink(FINE));
}
