//! `calibration.pdf`: one sheet that finds a printer's scales and the offsets of its backs.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Circle, Line, Point, Rect, Size, Vec2};

use super::{HAIRLINE, Sheet, caption, ruler};
use crate::backend::pdf::Page;
use crate::base::error::Error;
use crate::kit::print::plan::{Impossible, PrintPlan};
use crate::kit::print::prose::{Block, Inline};
use crate::kit::print::{Document, Job};
use crate::model::Flip;
use crate::scene::{Picture, Stroke};
use crate::typeset::{Align, INK, Setting, Slice, Style, Table, height_of, stack};

const LEAST_AREA: Size = Size::new(135.0, 195.0);
/// How far the scales for the offsets reach each way, in millimetres.
const REACH: i32 = 10;
/// How far each of those scales is from the middle of the page.
const ARM: f64 = 15.0;
/// Keeps the text clear of the two long lines.
const INDENT: f64 = 12.0;
/// By a tenth each. That is enough for the longest labels that a set can have.
const MOST_SHRINKINGS: usize = 100;

pub fn check(plan: &PrintPlan) -> Result<(), Impossible> {
    let room = plan.printable().size();
    if plan.calibration && (room.width < LEAST_AREA.width || room.height < LEAST_AREA.height) {
        let message =
            format!("the calibration page does not fit on paper of {}", plan.paper_name());
        let help = "Calibrate on A4 or Letter, with a small margin.";
        return Err(Impossible::new(&["calibration"], message, help));
    }
    Ok(())
}

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    let advice = if job.plan.flip == Flip::Long { "flip_long" } else { "flip_short" };
    Sheet::new(job, job.labels.get(advice), |_| true)
}

/// Whether the text has to shrink to keep clear of the scales.
pub fn is_crowded(job: &Job, area: Rect) -> bool {
    texts(job, area, 1.0).is_none()
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>, Error> {
    let plan = job.plan;
    check(plan)?;
    let sheet = sheet(job);
    let middle = plan.paper.to_rect().center();
    let mut back = sheet.blank();
    let reach = ARM + f64::from(REACH) + 4.0;
    for arm in [Vec2::new(reach, 0.0), Vec2::new(0.0, reach)] {
        back.stroke(Line::new(middle - arm, middle + arm), Stroke::butt(INK, 0.3));
    }
    let front = front(job, sheet.area, middle);
    let sides = [(front, Affine::IDENTITY, "calibration"), (back, plan.back_turn(), "backs")];
    let page = move |index: usize| {
        let (content, turn, label) = sides[index].clone();
        let bookmarks = vec![job.labels.get(label).to_owned()];
        Page { bookmarks, ..sheet.finish(content, index, 2, turn) }
    };
    Ok(Document::new(2, page).on_both_sides(Some(plan.flip)))
}

fn front(job: &Job, area: Rect, middle: Point) -> Picture {
    let mut page = Picture::default();
    let lengths = lengths(area);
    let corner = area.origin() + (4.0, 4.0);
    ruler(&mut page, corner + (4.0, 0.0), lengths[0]);
    let mut upright = Picture::default();
    ruler(&mut upright, Point::new(-f64::from(lengths[1]), 0.0), lengths[1]);
    let down_the_side =
        Affine::rotate(-FRAC_PI_2).then_translate(corner.to_vec2() + Vec2::new(0.0, 4.0));
    page.group(upright, down_the_side, None);

    let mut scales =
        std::iter::successors(Some(1.0), |scale| Some(scale * 0.9)).take(MOST_SHRINKINGS);
    page.items.extend(scales.find_map(|scale| texts(job, area, scale)).unwrap_or_default().items);
    offset_scales(job, &mut page, middle);
    page
}

/// Of the two long lines, in millimetres.
fn lengths(area: Rect) -> [u32; 2] {
    [area.width(), area.height()].map(|room| ((room - INDENT) / 50.0).min(5.0) as u32 * 50)
}

/// The front's words at this scale. `None` if they run into each other or off the page.
fn texts(job: &Job, area: Rect, scale: f64) -> Option<Picture> {
    let (width, middle) = ((area.width() - INDENT) / scale, job.plan.paper.height / 2.0);
    let section = |key: &str| {
        caption(job, job.labels.get(key), job.labels.get(&format!("{key}_help")), width)
    };
    let (first, above) = (section("calibration"), section("calibration_offset"));
    let below = [section("calibration_scale"), scale_tables(job, lengths(area), width)].concat();
    let height = |slices: &[Slice]| height_of(slices) * scale;
    let tops = [area.y0 + INDENT, middle - ARM - 14.0 - height(&above), middle + ARM + 6.0];
    (tops[0] + height(&first) < tops[1] && tops[2] + height(&below) < area.y1).then_some(())?;
    let mut words = Picture::default();
    for (slices, top) in [first, above, below].iter().zip(tops) {
        stack(&mut words, slices, Point::new((area.x0 + INDENT) / scale, top / scale));
    }
    let mut page = Picture::default();
    page.group(words, Affine::scale(scale), None);
    Some(page)
}

/// For each line: what it may measure, and the scale that puts that right.
fn scale_tables(job: &Job, lengths: [u32; 2], width: f64) -> Vec<Slice> {
    let table = |label: &str, key: &str, length: u32| {
        let measured = (-4..=4).map(|step| f64::from(length) + f64::from(step) * 0.5);
        let row = |head: &str, cell: &dyn Fn(f64) -> String| {
            let cells = std::iter::once(head.to_owned()).chain(measured.clone().map(cell));
            cells.map(|text| vec![Inline::plain(&text)]).collect()
        };
        let scale = |measured: f64| format!("{:.2}", 100.0 * f64::from(length) / measured);
        let rows =
            vec![row(job.labels.get(label), &|measured| measured.to_string()), row(key, &scale)];
        Block::Table(Table {
            columns: [[Align::Left].as_slice(), &[Align::Centre; 9]].concat(),
            rows,
        })
    };
    let body = if width > 160.0 { Style::points(9.5, 12.0) } else { Style::SMALL };
    let setting = Setting::plain(width, body);
    let tables = [
        table("calibration_across", "scale_x", lengths[0]),
        table("calibration_down", "scale_y", lengths[1]),
    ];
    job.typesetter.slices(&tables, &setting)
}

/// Seen from the front, a back that lies to the right has to move right as seen from the back,
/// and one that lies high has to move down. So both scales read off the offset to enter.
fn offset_scales(job: &Job, page: &mut Picture, middle: Point) {
    let write = |page: &mut Picture, text: &str, align, at| {
        job.typesetter.write(page, text, Style::SMALL.aligned(align), at);
    };
    for mm in -REACH..=REACH {
        let (along, tick) = (f64::from(mm), if mm % 5 == 0 { 3.0 } else { 1.6 });
        let (across, down) = (middle + (along, -ARM), middle + (ARM, -along));
        page.stroke(Line::new(across, across - (0.0, tick)), HAIRLINE);
        page.stroke(Line::new(down, down + (tick, 0.0)), HAIRLINE);
        if mm % 5 == 0 {
            let number = mm.to_string().replace('-', "−");
            write(page, &number, Align::Centre, across - (0.0, 4.0));
            write(page, &number, Align::Left, down + (4.0, 0.85));
        }
    }
    write(page, "back_offset_x", Align::Centre, middle - (0.0, ARM + 8.5));
    write(page, "back_offset_y", Align::Left, middle + (ARM + 11.0, 0.85));
    page.stroke(Circle::new(middle, 2.0), HAIRLINE);
}
