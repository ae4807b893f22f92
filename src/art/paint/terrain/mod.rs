//! The terrains that sets declare. Both painters call on this, and the brush makes them flat or
//! painted.
//!
//! An area is laid in three steps, with rivers, roads and light between them: [`shores`],
//! [`grounds`] and [`growth`].

mod area;
mod forest;
mod heath;
mod mountain;
mod sea;
mod ways;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};

use super::Canvas;
use super::brush::Brush;
use crate::art::geometry::{depth, distance, walk};
use crate::art::layout::{MARGIN, Span};
use crate::art::theme::{Pictures, Style, Theme};
use crate::art::{BLEED, MOTIF_MM, UNITS_PER_MM};
use crate::base::chance::Rng;
use crate::model::{KindInfo, Look};
use crate::scene::{Bitmap, Colour, Grain, Paint, Picture};
use area::Area;
pub use ways::{lay_way, ways};

/// For bare ground without a colour, by its letter. None is like a field, a city or water.
const GROUNDS: [u32; 4] = [0x9a7fa0, 0xe0c878, 0x5f7f6c, 0xb9705a];

/// All that one terrain is drawn with, in one theme.
pub struct Terrain {
    look: Look,
    colour: Colour,
    /// In a painted theme.
    texture: Option<Arc<Bitmap>>,
    /// The look's trees, peaks or hillocks.
    tall: Vec<Arc<Picture>>,
    /// Its trunks or boulders.
    low: Vec<Arc<Picture>>,
    /// The author's pictures to scatter.
    motifs: Vec<Arc<Picture>>,
    motif_width: f64,
}

impl Terrain {
    /// `None` for a kind that is no terrain.
    pub fn new(info: &KindInfo, theme: &Theme, motifs: Vec<Arc<Picture>>) -> Option<Self> {
        let (look, declared) = (info.look()?, info.declared.as_ref()?);
        let bare = GROUNDS[info.kind.letter() as usize % GROUNDS.len()];
        let own = declared.colour.or((look == Look::Ground).then_some(bare)).map(Colour::rgb);
        // A theme that saves ink keeps just enough of it to tell two terrains apart.
        let paling = if theme.pictures == Pictures::Outline { 0.8 } else { 0.0 };
        let own = own.map(|colour| colour.mixed(Colour::WHITE, paling));
        let chosen = own.or(theme.colours.of_look(look));
        let (colour, tall, low) = match look {
            Look::Forest => forest::prepare(theme, chosen),
            Look::Mountain => mountain::prepare(theme, chosen),
            Look::Ground => heath::prepare(theme, chosen.unwrap_or(Colour::rgb(bare))),
            _ => (chosen.unwrap_or_else(|| usual_colour(look, theme)), Vec::new(), Vec::new()),
        };
        let texture =
            (theme.style == Style::Painted).then(|| Arc::new(texture(look, colour, theme)));
        let motif_width = declared.size_mm.unwrap_or(MOTIF_MM) * UNITS_PER_MM;
        Some(Self { look, colour, texture, tall, low, motifs, motif_width })
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// What the sun and the shade lay over it.
    pub fn glazes(&self, theme: &Theme) -> [Colour; 2] {
        let [sun, shade] = match self.look {
            Look::Sea => {
                [self.colour.mixed(theme.colours.ripple, 0.3), self.colour.mixed(sea::DEPTHS, 0.35)]
            }
            _ => [-0.35, 0.5].map(|amount| cool(theme, self.colour, amount)),
        };
        [sun.faded(0.7), shade.faded(0.6)]
    }

    /// Fills a shape with its ground, slid along by chance so that no two tiles show the same marks.
    fn cover(&self, picture: &mut Picture, shape: BezPath, rng: &mut Rng) {
        // The plain colour lies under a texture too, in case a viewer leaves a hair between repeats.
        picture.fill(&shape, self.colour);
        if let Some(texture) = &self.texture {
            let [x, y] = [(); 2].map(|()| -BLEED - rng.between(0.0, 34.0));
            let repeat = Rect::from_origin_size((x, y), (55.0, 55.0));
            picture.wash(shape, Paint::Texture(Arc::clone(texture), repeat));
        }
    }
}

/// These follow the theme's other colours, so that a theme which knows of no terrain suits them.
fn usual_colour(look: Look, theme: &Theme) -> Colour {
    let colours = &theme.colours;
    match look {
        Look::Sea => tinted(theme, colours.water, 0x1a6aa4, 0.68),
        Look::Railway => tinted(theme, colours.stone, 0x8f8a86, 0.8),
        _ => tinted(theme, colours.lane, 0xb07c44, 0.6),
    }
}

/// A colour moved towards another, unless the theme has no shading.
fn tinted(theme: &Theme, colour: Colour, towards: u32, share: f64) -> Colour {
    colour.mixed(Colour::rgb(towards), share * f64::from(theme.colours.shade.a) / 255.0)
}

/// Like [`Theme::shaded`], but the shade of leaves and rock is cooler than that of walls.
fn cool(theme: &Theme, colour: Colour, amount: f64) -> Colour {
    if amount < 0.0 {
        theme.shaded(colour, amount)
    } else {
        tinted(theme, colour, 0x141c28, amount)
    }
}

fn texture(look: Look, colour: Colour, theme: &Theme) -> Bitmap {
    let (mottle, dabs, dab_size, slope, tooth, flecks) = match look {
        Look::Sea => (0.22, 0.2, (8.0, 4.0), 3.0, 0.12, 0.0),
        Look::Railway => (0.1, 0.3, (3.0, 2.4), 3.0, 0.5, 900.0),
        Look::Mountain => (0.3, 0.42, (6.0, 3.0), 1.2, 0.32, 520.0),
        _ => (0.32, 0.34, (7.0, 3.4), 2.0, 0.3, 380.0),
    };
    let (soft, sharp) = (theme.brushwork, theme.speckle);
    let (mottle, dabs, tooth) = (mottle * soft, dabs * soft, tooth * sharp);
    let grain = Grain { mottle, dabs, dab_size, slope, tooth, flecks: (flecks * sharp) as usize };
    grain.texture(colour, [24.0; 3], Rng::new(look as u64))
}

fn drawn(theme: &Theme, seed: usize, draw: impl FnOnce(&mut Brush)) -> Arc<Picture> {
    let mut brush = Brush::new(theme, seed as u64);
    draw(&mut brush);
    Arc::new(brush.picture)
}

/// What lies outside an area's edge, and under any river that crosses it.
pub fn shores<M>(canvas: &mut Canvas<M>) {
    for area in Area::all(canvas) {
        match area.terrain.look {
            Look::Sea => sea::beach(canvas, &area),
            Look::Forest => {}
            _ => heath::fringe(canvas, &area),
        }
    }
}

pub fn grounds<M>(canvas: &mut Canvas<M>) {
    for area in Area::all(canvas) {
        area.terrain.cover(&mut canvas.ground, area.outline.clone(), &mut canvas.rng);
        match area.terrain.look {
            Look::Sea => {
                sea::shallows(canvas, &area);
                sea::surf(canvas, &area);
            }
            Look::Forest => {}
            _ => heath::edge(canvas, &area),
        }
    }
}

/// What stands or floats on the areas, and where routes meet them.
pub fn growth<M>(canvas: &mut Canvas<M>) {
    for mut area in Area::all(canvas) {
        scatter_motifs(canvas, &mut area);
        match area.terrain.look {
            Look::Forest => forest::trees(canvas, &mut area),
            Look::Sea => sea::surface(canvas, &mut area),
            Look::Mountain => mountain::peaks(canvas, &mut area),
            _ => heath::surface(canvas, &mut area),
        }
    }
}

fn scatter_motifs<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    let Terrain { motifs, motif_width, look, .. } = area.terrain;
    // Bare ground has nothing else to show.
    let apart = motif_width * if *look == Look::Ground { 1.7 } else { 3.0 };
    let mut placed: Vec<Point> = Vec::new();
    for _ in 0..if motifs.is_empty() { 0 } else { 300 } {
        let (at, width) = (canvas.anywhere(), motif_width * canvas.rng.between(0.72, 1.1));
        if depth(at) > MARGIN + width / 2.0
            && placed.iter().all(|other| other.distance(at) > apart)
            && area.inland(at).min(area.free(at)) > width * 0.6
        {
            let motif = canvas.one_of(motifs);
            let frame = Rect::from_center_size(at, (width, width));
            canvas.stand_drawing(frame.y1, |picture, _| picture.place_within(motif, frame));
            canvas.shadows.push((at + (1.0, width * 0.3), width * 0.8, 0.9));
            area.taken.push((at, width * 0.45));
            placed.push(at);
        }
    }
}

/// What shows that a bridge carries an area, and no road.
pub fn on_a_deck<M>(canvas: &mut Canvas<M>, span: &Span, terrain: &Terrain, order: f64) {
    let things = if terrain.look == Look::Forest { &terrain.tall } else { &terrain.low };
    let spans = &canvas.layout.sketch.spans;
    for (step, (at, along)) in walk(&span.ends, 3.2).into_iter().enumerate() {
        let mut above = spans.iter().filter(|other| other.feature > span.feature);
        if above.all(|other| distance(&other.ends, at) > 12.0) {
            let at = at + along.turn_90() * canvas.rng.between(1.6, 3.6) * [1.0, -1.0][step % 2]
                - (0.0, 1.5);
            let placing = Affine::translate(at.to_vec2()) * Affine::scale(0.76);
            if let Some(thing) = canvas.rng.pick(things) {
                canvas.stand_drawing(order + at.y / 200.0, |picture, _| {
                    picture.place(thing, placing)
                });
            }
        }
    }
}

impl<'a, M> Canvas<'a, M> {
    pub(super) fn terrain_of(&self, feature: usize) -> Option<&'a Terrain> {
        self.subject.terrains[feature]
    }

    fn set_down(&mut self, picture: &Arc<Picture>, placing: Affine, order: f64) {
        self.stand_drawing(order, |standing, _| standing.place(picture, placing));
    }

    fn is_painted(&self) -> bool {
        self.theme.style == Style::Painted
    }
}
