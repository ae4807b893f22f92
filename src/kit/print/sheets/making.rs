//! `making.pdf`: what to print the kit on, and how to glue and cut it, for these very settings.

use kurbo::{Affine, BezPath, Circle, Insets, Line, Point, Rect, Vec2};

use super::cover::Livery;
use super::tuck_box::Packing;
use super::{CutGrid, Sheet, TITLE, flow};
use crate::base::placeholders::fill;
use crate::kit::print::illustrations::place_tile;
use crate::kit::print::prose::Inline;
use crate::kit::print::{Document, Job, Pdf, has_pages};
use crate::model::{Backs, Flip, Marks};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{INK, MUTED, SLATE, Slice, Style, height_of, keep_together, stack};

const HEADING: Style = Style::points(13.0, 16.5).bold().coloured(SLATE);
const BODY: Style = Style::points(11.0, 14.0);
const PICTURE: Vec2 = Vec2::new(46.0, 28.0);
/// Longer lines are hard to read.
const WIDEST: f64 = 178.0;
const STEEL: Colour = Colour::rgb(0xc9ced3);
const BOARD: Colour = Colour::rgb(0xb9ad98);

/// One step: its title, the labels of its sentences, and its picture.
struct Step {
    title: &'static str,
    text: Vec<&'static str>,
    picture: Option<Picture>,
}

pub fn make<'a>(job: &'a Job) -> Document<'a> {
    let sheet = Sheet::new(job, "", |_| true);
    let width = sheet.area.width().min(WIDEST);
    let side = (sheet.area.width() - width) / 2.0;
    let area = sheet.area - Insets::new(side, side.min(10.0), side, 0.0);
    let title = format!("{}: {}", job.name(), job.labels.get("making"));
    let mut slices =
        lines(job, &title, Style { size: TITLE.size * 1.4, leading: 11.0, ..TITLE }, width);
    slices.iter_mut().take(1).for_each(|first| first.bookmark = Some(title.clone()));
    for (index, step) in steps(job).into_iter().enumerate() {
        slices.extend(set(job, index + 1, step, width, area.height()));
    }
    let pages = flow(&slices, area);
    sheet.document(pages, Affine::IDENTITY)
}

fn steps(job: &Job) -> Vec<Step> {
    let (plan, has) = (job.plan, |part| has_pages(&job.sets(), job.plan, part));
    let step = |title, text: &[(bool, &'static str)], picture| Step {
        title,
        text: text.iter().filter(|sentence| sentence.0).map(|sentence| sentence.1).collect(),
        picture,
    };
    let (tiles, duplex) = (has(Pdf::Tiles), [plan.backs, plan.card_backs].contains(&Backs::Duplex));
    let turning = if plan.flip == Flip::Long { "flip_long" } else { "flip_short" };
    let stock = [(true, "making_scale"), (tiles, "making_tile_stock"), (true, "making_card_stock")];
    let mut steps = vec![step("making_print", &[&stock[..], &[(duplex, turning)]].concat(), None)];
    if tiles {
        let gluing = match plan.backs {
            Backs::None => "making_glue_fronts",
            Backs::Duplex => "making_glue_duplex",
            Backs::Fold => "making_glue_fold",
        };
        let glue = [(true, "making_thickness"), (true, gluing), (true, "making_dry")];
        let cut = [(true, "making_knife"), (plan.marks != Marks::None, "making_marks")];
        steps.extend([
            step("making_glue", &glue, Some(layers(job))),
            step("making_cut", &cut, Some(cutting(job))),
        ]);
    }
    let rest = [
        (true, "making_cards"),
        (plan.card_backs == Backs::Fold, "making_cards_fold"),
        (has(Pdf::Figures), "making_figures"),
    ];
    steps.push(step("making_rest", &rest, None));
    if has(Pdf::Box) {
        steps.push(step("box", &[(true, "making_box")], Some(carton(job))));
    }
    if tiles {
        steps.push(step("making_bag", &[(true, "making_bag_help")], Some(bag(job))));
    }
    steps
}

fn lines(job: &Job, text: &str, style: Style, width: f64) -> Vec<Slice> {
    job.typesetter.text_slices(&[Inline::plain(text)], style, width)
}

/// The picture stands beside the text where the paper is wide enough, and is otherwise left out.
fn set(job: &Job, number: usize, step: Step, width: f64, height: f64) -> Vec<Slice> {
    let thickness = ((job.plan.thickness * 100.0).round() / 100.0).to_string();
    let paragraphs = |width| {
        let sentence = |key: &&str| fill(job.labels.get(key), &[("thickness", &thickness)]);
        let mut text: Vec<String> = step.text.iter().map(sentence).collect();
        let packing = (step.title == "box").then(|| Packing::new(job.set, job.plan)).flatten();
        text.extend(packing.map(|packing| packing.advice(job)).filter(|advice| !advice.is_empty()));
        let title = format!("{number}. {}", job.labels.get(step.title));
        let mut all = lines(job, &title, HEADING, width);
        all.iter_mut().for_each(|line| line.keep_with_next = true);
        for paragraph in text {
            let mut slices = lines(job, &paragraph, BODY, width);
            slices.iter_mut().take(1).for_each(|first| first.space_above = 1.2);
            all.extend(slices);
        }
        all
    };
    let narrow = (width > 3.0 * PICTURE.x).then(|| paragraphs(width - PICTURE.x - 5.0));
    let mut slices = match step.picture.as_ref().zip(narrow) {
        Some((picture, text)) if height_of(&text).max(PICTURE.y) < height / 2.0 => {
            let mut both = Picture::new(width, height_of(&text).max(PICTURE.y));
            stack(&mut both, &text, Point::ZERO);
            let corner = (width - PICTURE.x, (both.size.height - PICTURE.y) / 2.0);
            both.group(picture.clone(), Affine::translate(corner), None);
            vec![Slice::new(both)]
        }
        _ => paragraphs(width),
    };
    if height_of(&slices) < height / 2.0 {
        keep_together(&mut slices);
    }
    slices.iter_mut().take(1).for_each(|first| first.space_above = 5.0);
    slices
}

fn tint(job: &Job, colour: Colour) -> Option<Colour> {
    Some(if job.painter().theme.is_outlined() { Colour::WHITE } else { colour })
}

fn outline() -> Option<Stroke> {
    Some(Stroke::round(MUTED, 0.25))
}

/// One of the set's tiles, filling the square `cut`.
fn sample(job: &Job, picture: &mut Picture, index: usize, cut: Rect, bleed: f64) {
    let tiles = super::tiles::chosen(job.set, job.plan);
    if let Some(&tile) = tiles.get(index * tiles.len() / 3 % tiles.len().max(1)) {
        place_tile(picture, &job.painter().tile(tile, 0), cut, bleed);
    }
}

/// A tile taken apart: its front, the board, and its back.
fn layers(job: &Job) -> Picture {
    let mut picture = Picture::default();
    let square = Rect::new(0.0, 0.0, 20.0, 20.0);
    let lying = |top: f64| Affine::new([1.0, 0.3, -1.0, 0.3, PICTURE.x / 2.0, top]);
    let mut sheet = |top: f64, draw: &dyn Fn(&mut Picture)| {
        let mut layer = Picture::default();
        draw(&mut layer);
        layer.draw(square, None, outline());
        picture.group(layer, lying(top), None);
    };
    if job.plan.backs != Backs::None {
        sheet(15.5, &|layer| place_tile(layer, &job.painter().back(false), square, 0.0));
    }
    if job.plan.backs != Backs::Duplex {
        let board = |layer: &mut Picture| layer.draw(square, tint(job, BOARD), None);
        [9.6, 9.2, 8.8, 8.4, 8.0].into_iter().for_each(|top| sheet(top, &board));
    }
    sheet(0.5, &|layer| sample(job, layer, 0, square, 0.0));
    picture
}

/// A rule that lies from one crop mark to the other, on the tiles, and the knife beside it.
fn cutting(job: &Job) -> Picture {
    let mut picture = Picture::new(PICTURE.x, PICTURE.y);
    let paper = picture.frame().inset(-0.5);
    picture.draw(paper, None, outline());
    let area = paper.inset(-1.5);
    let Some(grid) = CutGrid::fit(area, area.inset(-2.0), (9.0, 9.0).into(), 0.4) else {
        return picture;
    };
    for index in 0..grid.capacity() {
        sample(job, &mut picture, index, grid.cut(index), grid.bleed);
    }
    picture.items.extend(grid.marks(grid.capacity()).items);
    let y = grid.cut(grid.columns).y0;
    picture.draw(Rect::new(0.0, y + 0.4, PICTURE.x, y + 5.0), tint(job, STEEL), outline());
    for x in (1..23).map(|step| f64::from(step) * 2.0) {
        picture.stroke(Line::new((x, y + 0.4), (x, y + 1.6)), Stroke::butt(MUTED, 0.15));
    }
    let livery = Livery::of(job.painter().theme);
    let mut knife = Picture::default();
    knife.draw(path("M0 0L5 -2.2V0Z"), tint(job, STEEL), Some(Stroke::round(INK, 0.25)));
    let handle = Rect::new(5.0, -2.6, 18.0, 0.4).to_rounded_rect(1.0);
    knife.draw(handle, Some(livery.ground), Some(Stroke::round(INK, 0.25)));
    picture.group(knife, Affine::rotate(-0.6).then_translate((27.0, y).into()), None);
    picture
}

/// The box with its lid open.
fn carton(job: &Job) -> Picture {
    let (mut picture, livery) = (Picture::default(), Livery::of(job.painter().theme));
    let pale = livery.ground.mixed(Colour::WHITE, 0.8);
    for (shape, fill) in [
        ("M19 8L20 2.6H36L35 8Z", pale),
        ("M20 2.6L21.4 0.4H35.2L36 2.6Z", pale),
        ("M13 11.5L19 8H35L29 11.5Z", MUTED),
        ("M13 11.5L19 8L15 6L11 8.4Z", pale),
        ("M29 11.5L35 8L38.5 6.6L34 9.8Z", pale),
        ("M29 11.5L35 8V24L29 27.5Z", livery.ground),
        ("M13 11.5H29V27.5H13Z", livery.ground),
    ] {
        picture.draw(path(shape), tint(job, fill), outline());
    }
    sample(job, &mut picture, 1, Rect::new(14.2, 12.7, 27.8, 26.3), 0.0);
    picture
}

/// A tile on its way out of a cloth bag.
fn bag(job: &Job) -> Picture {
    let mut picture = Picture::default();
    let cloth = tint(job, Colour::rgb(0xdcc79a));
    picture.draw(path("M15 9Q23 4.5 31 9Q23 12 15 9Z"), tint(job, MUTED), outline());
    let (mut tile, square) = (Picture::default(), Rect::new(18.5, 1.0, 28.0, 10.5));
    sample(job, &mut tile, 2, square, 0.0);
    tile.draw(square, None, outline());
    picture.group(tile, Affine::rotate_about(0.2, square.center()), None);
    let sack = "M15 9Q23 11.5 31 9L29 13.5C37 19 38 27.5 30 27.5H16C8 27.5 9 19 17 13.5Z";
    picture.draw(path(sack), cloth, outline());
    picture.draw(path("M19.5 15.5Q16.5 19 16.5 23M26.5 15.5Q29.5 19 29.5 23"), None, outline());
    let cord = Stroke::round(Livery::of(job.painter().theme).trim, 0.6);
    picture.stroke(path("M17 13.5Q23 15.5 29 13.5Q33 13 35 17M29 13.5Q35 11.5 38 14"), cord);
    picture.fill(Circle::new((29.0, 13.5), 0.7), cord.colour);
    picture
}

fn path(svg: &str) -> BezPath {
    BezPath::from_svg(svg).unwrap_or_default()
}
