//! `figures.pdf`: figures that fold like a tent, tokens that fold flat, dice, and the score track.

use std::f64::consts::PI;

use kurbo::{Affine, Rect, Size};

use super::{ROW_GAP, Sheet, caption, counters, flow, fold_lines, rows, score_track};
use crate::backend::pdf::Page;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::kit::print::plan::PrintPlan;
use crate::kit::print::{Document, Job};
use crate::model::{Die, DieId, Effect, FigureId, Length, SetId, TileSet};
use crate::scene::{Colour, Picture};
use crate::typeset::{GOLD, Slice, height_of};

/// The side of the tile beside which a figure's size is given.
const USUAL_TILE: f64 = 45.0;
/// Round a figure's picture, so that a wayward cut spares it.
const BORDER: f64 = 1.4;
/// A foot's share of the height of a face.
const FOOT: f64 = 0.4;
/// The most that a face's picture may be wider than it is tall.
const WIDEST: f64 = 4.0;

/// How many are printed for each player, or in all. One more meeple goes on the score track.
pub fn count(set: &TileSet, id: FigureId) -> u32 {
    set[id].count.saturating_add((id == FigureId(0)).into())
}

fn is_wanted(set: &TileSet, plan: &PrintPlan, owner: SetId) -> bool {
    owner == set.main || plan.with_required && set[owner].in_play
}

fn chosen(set: &TileSet, plan: &PrintPlan) -> impl Iterator<Item = FigureId> {
    let all = (0..set.figures.len()).map(FigureId);
    all.filter(|&id| is_wanted(set, plan, set[id].set) && count(set, id) > 0)
}

/// The ordinary die belongs to no set, so it goes with the rules that roll it.
fn dice<'a>(set: &'a TileSet, plan: &PrintPlan) -> impl Iterator<Item = &'a Die> {
    let is_due = move |&(index, die): &(usize, &Die)| {
        let rules = set.rules.iter().filter(|rule| is_wanted(set, plan, rule.set));
        let mut effects = rules.filter_map(|rule| rule.sentence.as_ref()).flat_map(|s| &s.effects);
        let is_rolled = |effect: &Effect| matches!(effect, Effect::Roll(id) if *id == DieId(index));
        if die.set == SetId(0) { effects.any(is_rolled) } else { is_wanted(set, plan, die.set) }
    };
    set.dice.iter().enumerate().filter(is_due).map(|(_, die)| die)
}

pub fn any(set: &TileSet, plan: &PrintPlan) -> bool {
    is_wanted(set, plan, SetId(0))
        || chosen(set, plan).next().is_some()
        || dice(set, plan).next().is_some()
}

pub fn sheet<'a>(job: &'a Job) -> Sheet<'a> {
    Sheet::new(job, "", |_| true)
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>> {
    let set = job.set;
    let sheet = sheet(job);
    let has_track = is_wanted(set, job.plan, SetId(0));
    let mut slices = Vec::new();
    let mut pieces = 0;
    for id in chosen(set, job.plan) {
        let count = count(set, id) as usize;
        let colours: Vec<Colour> = if set[id].neutral {
            vec![GOLD; count]
        } else {
            job.plan.players.iter().flat_map(|&colour| vec![colour; count]).collect()
        };
        pieces += colours.len();
        slices.extend(section(job, id, &colours, sheet.area.size()));
    }

    slices.extend(dice(set, job.plan).flat_map(|die| counters::die(job, die, sheet.area.width())));
    if has_track {
        slices.extend(counters::point_tokens(job, sheet.area.width()));
    }
    let mut pages = flow(&slices, sheet.area);
    if has_track {
        let bookmarks = vec![job.labels.get("score_track").to_owned()];
        pages.push(Page { picture: score_track::page(job, sheet.area), bookmarks });
    }
    Ok(sheet.document(pages, job.plan.correction()).holding(pieces))
}

/// One figure in each of the `colours`.
fn section(job: &Job, id: FigureId, colours: &[Colour], room: Size) -> Vec<Slice> {
    let height = shrunk_height(job, id, room).unwrap_or(true_height(job, id));
    let pieces = colours.iter().map(|&colour| cut_out(job, id, colour, height)).collect();
    [heading(job, id, room.width), rows(pieces, room.width)].concat()
}

fn heading(job: &Job, id: FigureId, width: f64) -> Vec<Slice> {
    let help = job.labels.get(if job.set[id].token { "token_help" } else { "standing_help" });
    caption(job, job.labels.figure(id), help, width)
}

fn aspect_ratio(art: &Picture) -> f64 {
    art.size.aspect_ratio_width().clamp(0.6, WIDEST)
}

fn true_height(job: &Job, id: FigureId) -> f64 {
    job.set[id].size_mm * job.plan.tile / USUAL_TILE
}

/// If a figure cannot be folded from this room at its true height: the height at which it can,
/// below its heading.
fn shrunk_height(job: &Job, id: FigureId, room: Size) -> Option<f64> {
    let faces = if job.set[id].token { 2.0 } else { 2.0 * (1.0 + FOOT) };
    let tallest = |height: f64, aspect_ratio: f64| {
        (height / faces - 2.0 * BORDER).min((room.width - 2.0 * BORDER) / aspect_ratio)
    };
    // Most fit whatever their shape, and then their picture need not be drawn to find out.
    (true_height(job, id) > tallest(room.height, WIDEST)).then_some(())?;
    let aspect_ratio = aspect_ratio(&job.painter().figure(id, GOLD));
    (true_height(job, id) > tallest(room.height, aspect_ratio)).then(|| {
        let heading = height_of(&heading(job, id, room.width)) + ROW_GAP;
        tallest(room.height - heading.min(room.height / 3.0), aspect_ratio).floor()
    })
}

/// A warning for each figure that is printed smaller than it should be.
pub fn shrunk(job: &Job, area: Rect) -> Vec<Diagnostic> {
    let warning = |id: FigureId| {
        let (figure, height) = (&job.set[id], Length(shrunk_height(job, id, area.size())?));
        let message = format!(
            "`{}` is too large to fold from paper of {}, so it is printed {height} tall, not {}",
            figure.id,
            job.plan.paper_name(),
            Length(true_height(job, id).round()),
        );
        let help = "Use larger paper, a smaller tile size, or a smaller `size` for the figure.";
        Some(Diagnostic::warning(Code::BadPrintSetting, &figure.span, message, help))
    };
    chosen(job.set, job.plan).filter_map(warning).collect()
}

/// From the top: a foot, the figure on its head, the figure upright, and a foot. A token has no feet.
fn cut_out(job: &Job, id: FigureId, colour: Colour, height: f64) -> Picture {
    let figure = &job.set[id];
    let art = job.painter().figure(id, colour);
    let width = height * aspect_ratio(&art);
    let face = Size::new(width + 2.0 * BORDER, height + 2.0 * BORDER);
    let foot = if figure.token { 0.0 } else { face.height * FOOT };
    let mut picture = Picture::new(face.width, 2.0 * (face.height + foot));
    let frame = picture.frame();
    picture.fill(frame, colour.mixed(Colour::WHITE, 0.45));
    picture.fill(frame.inflate(0.0, -foot), colour.mixed(Colour::WHITE, 0.86));

    let ridge = frame.center().y;
    let upright = art.fit_within(Rect::from_origin_size((0.0, ridge), face).inset(-BORDER));
    picture.place(&art, upright);
    picture.place(&art, Affine::rotate_about(PI, frame.center()) * upright);
    let folds = if figure.token { vec![ridge] } else { vec![foot, ridge, frame.y1 - foot] };
    fold_lines(&mut picture, &folds);
    picture
}
