//! A stretch of the set's own country under its name, for the backs of cards and for the box.

use std::cmp::Reverse;
use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect, RoundedRect, Size};

use crate::art::Theme;
use crate::kit::print::Job;
use crate::kit::print::cards::CARD;
use crate::kit::print::illustrations::place_tile;
use crate::kit::print::prose::Inline;
use crate::model::{Edge, Rotation, SetId, Side, TileId, TileSet};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{Align, BRICK, GOLD, INK, PARCHMENT, Style, height_of, stack};

/// The white edge of a card, which hides a back that is a little off.
const CARD_EDGE: f64 = 3.0;
/// How many of the set's tiles a landscape is chosen from.
const MOST_CANDIDATES: usize = 100;
const MOST_IN_A_ROW: f64 = 8.0;
/// In points. A name takes the first at which it fits.
const NAME_SIZES: [f64; 8] = [24.0, 20.0, 17.0, 14.0, 12.0, 10.5, 9.0, 8.0];

/// The colours of what is not a picture.
#[derive(Clone, Copy)]
pub struct Livery {
    pub ground: Colour,
    pub on_ground: Colour,
    pub plate: Colour,
    pub on_plate: Colour,
    pub trim: Colour,
}

impl Livery {
    /// A theme that is meant for colouring in, or for saving ink, gets no fills.
    pub fn of(theme: &Theme) -> Self {
        let white = Colour::WHITE;
        if theme.is_outlined() {
            Self { ground: white, on_ground: INK, plate: white, on_plate: INK, trim: INK }
        } else {
            Self {
                ground: BRICK,
                on_ground: PARCHMENT,
                plate: PARCHMENT,
                on_plate: BRICK,
                trim: GOLD,
            }
        }
    }
}

/// Only the author's own picture has any `bleed`.
pub fn card_back(job: &Job, bleed: f64) -> Picture {
    if let Some(own) = job.painter().card_back(bleed) {
        return own;
    }
    let mut card = Picture::new(CARD.width, CARD.height);
    let panel = card.frame().inset(-CARD_EDGE);
    let livery = Livery::of(job.painter().theme);
    let edge = Stroke::round(livery.on_plate, 0.35);
    card.draw(RoundedRect::from_rect(panel, 2.0), Some(livery.ground), Some(edge));
    let window = panel.inset(-1.8);
    card.group(cover(job, window.size()), Affine::translate(window.origin().to_vec2()), None);
    card
}

pub fn cover(job: &Job, size: Size) -> Picture {
    let livery = Livery::of(job.painter().theme);
    let mut cover = Picture::new(size.width, size.height);
    let frame = cover.frame();
    cover.group(landscape(job, size), Affine::IDENTITY, Some(frame));
    cover.stroke(frame, Stroke::butt(livery.trim, 0.35));

    let room = Size::new((size.width * 0.8).min(90.0), (size.height * 0.24).min(15.0));
    if let Some(name) = name(job, room, livery.on_plate) {
        let middle = Point::new(frame.center().x, size.height - name.size.height / 2.0 - 4.0);
        let plate = Rect::from_center_size(middle, name.size).inflate(2.0, 1.8);
        let rim = |colour, width| Some(Stroke::round(colour, width));
        cover.draw(plate.to_rounded_rect(1.8), Some(livery.plate), rim(livery.on_plate, 0.35));
        cover.draw(plate.inset(-0.8).to_rounded_rect(1.1), None, rim(livery.trim, 0.2));
        let corner = middle - name.size.to_vec2() / 2.0;
        cover.group(name, Affine::translate(corner.to_vec2()), None);
    }
    cover
}

/// The set's name and version, as large as fits in `room`, or else something shorter that names it.
pub fn name(job: &Job, room: Size, colour: Colour) -> Option<Picture> {
    let info = job.set.info();
    let names = [&info.name, &info.id, &info.mark].map(|name| info.with_version(name));
    names.iter().find_map(|name| fitted(job, name, room, colour))
}

/// Centred lines, as large as fits in `room` with no word broken.
pub fn fitted(job: &Job, text: &str, room: Size, colour: Colour) -> Option<Picture> {
    NAME_SIZES.into_iter().find_map(|points| {
        let style = Style::points(points, points * 1.1).bold().coloured(colour);
        let is_whole = |word| job.typesetter.lines(word, style, room.width).len() <= 1;
        // Some scripts have no spaces, so the smallest size may break anywhere.
        (points <= 8.0 || text.split(' ').all(is_whole)).then_some(())?;
        let style = style.aligned(Align::Centre);
        let lines = job.typesetter.text_slices(&[Inline::plain(text)], style, room.width);
        let mut picture = Picture::new(room.width, height_of(&lines));
        stack(&mut picture, &lines, Point::ZERO);
        (!lines.is_empty() && picture.size.height <= room.height).then_some(picture)
    })
}

/// Tiles that match, which cover `size` and may reach beyond it.
fn landscape(job: &Job, size: Size) -> Picture {
    let across = if size.max_side() > 2.0 * size.min_side() { 1.0 } else { 2.0 };
    let side = (size.min_side() / across).max(size.max_side() / MOST_IN_A_ROW);
    let [columns, rows] =
        [size.width, size.height].map(|room| (room / side - 1e-6).ceil() as usize);
    let left = (size.width - columns as f64 * side) / 2.0;
    let mut picture = Picture::default();
    for (index, (tile, rotation)) in matching_tiles(job.set, columns, rows).into_iter().enumerate()
    {
        let corner = (left + (index % columns) as f64 * side, (index / columns) as f64 * side);
        let square = Rect::from_origin_size(corner, (side, side));
        let mut upright = Picture::default();
        // A little bleed hides the seams that viewers show between clipped pictures.
        place_tile(&mut upright, &job.painter().tile(tile, 0), square, 0.1);
        let turn = Affine::rotate_about(rotation.quarters() as f64 * FRAC_PI_2, square.center());
        picture.group(upright, turn, None);
    }
    picture
}

/// Row by row. The set's own tiles come first, and the base game's fill in.
fn matching_tiles(set: &TileSet, columns: usize, rows: usize) -> Vec<(TileId, Rotation)> {
    let own = set.own_tiles.iter().copied().filter(|&id| set[id].count > 0).take(MOST_CANDIDATES);
    let base = (0..set.tiles.len()).map(TileId).filter(|&id| set[id].set == SetId(0));
    let candidates: Vec<_> = own.map(|id| (id, true)).chain(base.map(|id| (id, false))).collect();
    let edge = |(tile, by): (TileId, Rotation), side: Side| -> Option<Edge> {
        let own_side = Side::ALL.into_iter().find(|own| own.turned(by) == side)?;
        Some(set[tile].edges[own_side.index()])
    };
    let [north, east, south, west] = Side::ALL;
    let mut laid: Vec<(TileId, Rotation)> = Vec::new();
    for index in 0..columns * rows {
        let before = (index % columns > 0).then(|| (laid[index - 1], east, west));
        let above = index.checked_sub(columns).map(|above| (laid[above], south, north));
        let ways =
            candidates.iter().flat_map(|&(id, is_own)| Rotation::ALL.map(|by| (id, by, is_own)));
        let best = ways.min_by_key(|&(id, by, is_own)| {
            let differs = |&(other, its, mine): &_| edge(other, its) != edge((id, by), mine);
            let clashes = before.into_iter().chain(above).filter(differs).count();
            let repeats = laid.iter().filter(|other| other.0 == id).count();
            let interest = (set[id].all_symbols().next().is_some(), set[id].features.len().min(4));
            (clashes, repeats, !is_own, by.quarters() > 0, Reverse(interest))
        });
        laid.extend(best.map(|(id, by, _)| (id, by)));
    }
    laid
}
