//! Pieces that show numbers: dice, what a bag holds, and the tokens for 50 and 100 points.

use std::f64::consts::PI;

use kurbo::{Affine, Circle, Point, Rect, Size, Vec2};

use super::cover::Livery;
use super::net::{Cuboid, Net, Role};
use super::{caption, fold_lines, rows};
use crate::kit::print::Job;
use crate::model::Die;
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{INK, MUTED, Slice, Style};

const COUNTER: f64 = 18.0;
/// Small enough to share a sheet of A4 with the meeples.
const POINT_TOKEN: f64 = 14.0;
const DIE: f64 = 18.0;
/// The width of a die's net, in sides of the die.
const NET_WIDTH: f64 = 4.4;
/// Two show up to 200 points, and so a score of up to 249.
const POINT_TOKENS_EACH: usize = 2;
/// Faces in this order put the least opposite the greatest, as on a bought die.
const FACES: [Role; 6] =
    [Role::Front, Role::Right, Role::Top, Role::Bottom, Role::Left, Role::Back];

pub fn point_tokens(job: &Job, width: f64) -> Vec<Slice> {
    let token = |colour: Colour| {
        let face = |points: i32| {
            let (mut face, ink) =
                (square(POINT_TOKEN, colour.mixed(Colour::WHITE, 0.86)), Stroke::round(INK, 0.25));
            let middle = face.frame().center();
            face.draw(Circle::new(middle, POINT_TOKEN * 0.43), Some(colour), Some(ink));
            let figures = if colour.luma() < 0.55 { Colour::WHITE } else { INK };
            face.stroke(Circle::new(middle, POINT_TOKEN * 0.38), Stroke::round(figures, 0.25));
            number(job, &mut face, points, middle, POINT_TOKEN * 0.62, figures);
            face
        };
        back_to_back(face(50), face(100))
    };
    let colours = job.plan.players.iter().flat_map(|&colour| [colour; POINT_TOKENS_EACH]);
    let (title, help) = (job.labels.get("point_tokens"), job.labels.get("point_tokens_help"));
    [caption(job, title, help, width), rows(colours.map(token).collect(), width)].concat()
}

/// A cube if its faces can be shared equally among six, and otherwise counters to draw.
pub fn die(job: &Job, die: &Die, width: f64) -> Vec<Slice> {
    let mut numbers = die.faces.clone();
    numbers.sort_unstable();
    let (help, pieces) = if !die.is_bag && FACES.len().is_multiple_of(numbers.len()) {
        ("die_help", vec![cube(job, &numbers, DIE.min(width / NET_WIDTH))])
    } else {
        let counters = numbers.iter().map(|&shown| counter(job, die, shown)).collect();
        (if die.is_bag { "bag_help" } else { "lots_help" }, counters)
    };
    [caption(job, &die.name, job.labels.get(help), width), rows(pieces, width)].concat()
}

fn cube(job: &Job, numbers: &[i32], side: f64) -> Picture {
    let livery = Livery::of(job.painter().theme);
    let net = Net::new(Cuboid { width: side, depth: side, height: side }, &Role::WALLS);
    let mut picture = Picture::new(net.size.width, net.size.height);
    let has_pips = numbers.iter().all(|number| (1..=6).contains(number));
    for panel in &net.panels {
        let Some(face) = FACES.iter().position(|&role| role == panel.role) else { continue };
        let (shown, middle) =
            (numbers[face * numbers.len() / FACES.len()], panel.bounds().center());
        let rim = Stroke::round(livery.trim, 0.3);
        picture.fill(panel.path(), livery.plate);
        picture.stroke(panel.bounds().inset(-1.2).to_rounded_rect(2.0), rim);
        if has_pips {
            for pip in pips(shown) {
                picture
                    .fill(Circle::new(middle + pip * side * 0.23, side * 0.085), livery.on_plate);
            }
        } else {
            number(job, &mut picture, shown, middle, side * 0.7, livery.on_plate);
        }
    }
    net.draw_lines(&mut picture, MUTED);
    picture
}

fn pips(number: i32) -> impl Iterator<Item = Vec2> {
    let pairs = [Vec2::new(1.0, -1.0), Vec2::new(1.0, 1.0), Vec2::new(1.0, 0.0)];
    let pairs = pairs.into_iter().take(number as usize / 2).flat_map(|pip| [pip, -pip]);
    pairs.chain((number % 2 == 1).then_some(Vec2::ZERO))
}

/// The backs of one bag's counters are alike, and tell them from another's.
fn counter(job: &Job, die: &Die, shown: i32) -> Picture {
    let livery = Livery::of(job.painter().theme);
    let (mut front, mut back) = (square(COUNTER, livery.plate), square(COUNTER, livery.ground));
    let middle = front.frame().center();
    front.stroke(Circle::new(middle, COUNTER * 0.42), Stroke::round(livery.trim, 0.35));
    number(job, &mut front, shown, middle, COUNTER * 0.7, livery.on_plate);
    let room = Size::new(COUNTER - 2.0, COUNTER * 0.4);
    if let Some(name) = super::cover::fitted(job, &die.name, room, livery.on_ground) {
        let corner = middle - name.size.to_vec2() / 2.0;
        back.group(name, Affine::translate(corner.to_vec2()), None);
    }
    back_to_back(front, back)
}

fn square(side: f64, colour: Colour) -> Picture {
    let mut face = Picture::new(side, side);
    face.fill(face.frame(), colour);
    face
}

fn number(job: &Job, picture: &mut Picture, number: i32, at: Point, width: f64, colour: Colour) {
    let text = number.to_string();
    let size = width * (1.8 / text.chars().count() as f64).min(0.8);
    let style = Style { size, ..Style::SMALL.bold().coloured(colour) };
    job.typesetter.write_centred(picture, &text, style, at);
    // Upside down, each would be another number.
    if text.chars().all(|digit| "689".contains(digit)) {
        picture.fill(Rect::from_center_size(at + (0.0, size * 0.48), (size * 0.5, 0.4)), colour);
    }
}

fn back_to_back(front: Picture, back: Picture) -> Picture {
    let side = front.size.height;
    let mut picture = Picture::new(side, 2.0 * side);
    let below = Affine::translate((0.0, side));
    picture.group(back, Affine::rotate_about(PI, picture.frame().center()) * below, None);
    picture.group(front, below, None);
    fold_lines(&mut picture, &[side]);
    picture
}
