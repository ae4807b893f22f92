//! `box.pdf`: a tuck box for the stack of tiles.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, Rect, Size};

use super::cover::{self, Livery};
use super::net::{Cuboid, Net, Role};
use super::{Sheet, tiles};
use crate::backend::pdf::Page;
use crate::base::placeholders::fill;
use crate::kit::print::plan::PrintPlan;
use crate::kit::print::{Document, Job};
use crate::model::TileSet;
use crate::scene::{Colour, Picture, Stroke};

/// Room for tiles that are cut a little large, and for the flaps inside.
const PLAY: f64 = 1.5;
/// Glue and air make a stack taller than its tiles.
const LOOSENESS: f64 = 1.03;
/// A thinner box is too fiddly to fold.
const LEAST_DEPTH: f64 = 8.0;
/// How far the colour carries on past the cut.
const BLEED: f64 = 1.0;
/// The height of a footer with two lines of advice. A longer one is cut short if need be.
const FOOTER: f64 = 12.0;

/// How the tiles are boxed on this paper.
#[derive(Clone, Copy)]
pub struct Packing {
    tiles: u32,
    /// Tiles that are too many for one box are shared among several that are alike.
    pub boxes: u32,
    pub cuboid: Cuboid,
    /// 1, or 2 halves that are glued together.
    pub parts: usize,
}

impl Packing {
    /// The fewest boxes, in the fewest parts. `None` if there are no tiles, or no box fits.
    pub fn new(set: &TileSet, plan: &PrintPlan) -> Option<Self> {
        let (tiles, printable) = (tiles::count(set, plan), plan.printable());
        let room = Size::new(printable.width(), printable.height() - FOOTER);
        let ways = (1..=tiles).flat_map(|boxes| [(boxes, 1), (boxes, 2)]);
        ways.map(|(boxes, parts)| Self {
            tiles,
            boxes,
            cuboid: cuboid(plan, tiles.div_ceil(boxes)),
            parts,
        })
        .find(|packing| packing.fits(room))
    }

    fn net(&self, part: usize) -> Net {
        let walls = Role::WALLS.len() / self.parts;
        Net::new(self.cuboid, &Role::WALLS[part * walls..][..walls])
    }

    fn fits(&self, room: Size) -> bool {
        turn_to_fit(self.net(0).size, room).is_some()
    }

    /// What to do besides cutting and folding.
    pub fn advice(&self, job: &Job) -> String {
        let several = fill(job.labels.get("box_several"), &[("n", &self.boxes.to_string())]);
        let due = [(self.boxes > 1, &*several), (self.parts > 1, job.labels.get("box_halves"))];
        due.into_iter().filter(|due| due.0).map(|due| due.1).collect::<Vec<_>>().join(" ")
    }
}

/// A short stack lies behind the front. A long one fills a tube, which opens at its ends.
fn cuboid(plan: &PrintPlan, tiles: u32) -> Cuboid {
    let (side, stack) = (plan.tile + PLAY, f64::from(tiles) * plan.thickness * LOOSENESS + PLAY);
    Cuboid { width: side, depth: stack.max(LEAST_DEPTH).min(side), height: stack.max(side) }
}

fn turn_to_fit(net: Size, room: Size) -> Option<f64> {
    let fits =
        |width, height| width <= room.width - 2.0 * BLEED && height <= room.height - 2.0 * BLEED;
    let upright = fits(net.width, net.height).then_some(0.0);
    upright.or(fits(net.height, net.width).then_some(FRAC_PI_2))
}

pub fn any(set: &TileSet, plan: &PrintPlan) -> bool {
    plan.tuck_box && Packing::new(set, plan).is_some()
}

/// Whether tiles are printed that no box can be folded for.
pub fn is_too_large(set: &TileSet, plan: &PrintPlan) -> bool {
    plan.tuck_box && tiles::count(set, plan) > 0 && Packing::new(set, plan).is_none()
}

pub fn make<'a>(job: &'a Job) -> Document<'a> {
    let packing = Packing::new(job.set, job.plan).expect("a part without pages is not laid out");
    let page = move |part: usize| {
        let (net, advice) = (packing.net(part), packing.advice(job));
        let sheet = Sheet::new(job, &advice, |area| packing.fits(area.size()));
        let turn = turn_to_fit(net.size, sheet.area.size()).unwrap_or_default();
        let centred = Affine::rotate(turn) * Affine::translate(-net.size.to_vec2() / 2.0);
        let mut page = sheet.blank();
        let middle = sheet.area.center().to_vec2();
        page.group(decorated(job, &net, packing), centred.then_translate(middle), None);
        let bookmarks = vec![job.labels.get("box").to_owned()];
        Page { bookmarks, ..sheet.finish(page, part, packing.parts, job.plan.correction()) }
    };
    Document::new(packing.parts, page)
}

fn decorated(job: &Job, net: &Net, packing: Packing) -> Picture {
    let livery = Livery::of(job.painter().theme);
    let mut picture = Picture::default();
    let (seen, hidden): (Vec<_>, Vec<_>) =
        net.panels.iter().partition(|panel| panel.role.is_seen());
    for panel in hidden.iter().filter(|panel| panel.role != Role::Tab) {
        picture.fill(panel.path(), livery.ground.mixed(Colour::WHITE, 0.8));
    }
    for panel in &seen {
        let bleed = Stroke::round(livery.ground, 2.0 * BLEED);
        picture.draw(panel.path(), Some(livery.ground), Some(bleed));
    }
    for panel in &net.panels {
        let bounds = panel.bounds();
        let is_upright = bounds.height() < bounds.width() * 1.3;
        let (turn, size) = match panel.role {
            Role::Top => (PI, bounds.size()),
            Role::Bottom => (0.0, bounds.size()),
            _ if is_upright => (0.0, bounds.size()),
            _ => (FRAC_PI_2, Size::new(bounds.height(), bounds.width())),
        };
        let room =
            Rect::from_origin_size((0.0, 0.0), size).inset(-(size.min_side() * 0.15).min(2.0));
        let words = |text, most: f64, colour| {
            cover::fitted(job, text, Size::new(room.width(), room.height().min(most)), colour)
        };
        let face = match panel.role {
            Role::Front | Role::Back => Some(cover::cover(job, room.size())),
            Role::Left if packing.boxes == 1 => {
                words(&job.labels.count("count_tile", packing.tiles), 7.0, livery.on_ground)
            }
            Role::Tab => words(job.labels.get("glue"), 4.0, crate::typeset::MUTED),
            Role::Tuck | Role::Flap => None,
            _ => cover::name(job, room.size(), livery.on_ground),
        };
        let Some(face) = face else { continue };
        let centred = Affine::rotate(turn) * Affine::translate(-face.size.to_vec2() / 2.0);
        picture.group(face, centred.then_translate(bounds.center().to_vec2()), None);
    }
    net.draw_lines(&mut picture, livery.trim);
    picture
}
