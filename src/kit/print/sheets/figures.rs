//! `figures.pdf`: figures that fold like a tent, tokens that fold flat, and the score track.

use std::f64::consts::PI;

use kurbo::{Affine, Line, Rect, Size};
use rayon::prelude::*;

use super::{FOLD, HAIRLINE, Sheet, caption, score_track};

use crate::backend::pdf::Page;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::kit::print::plan::Plan;
use crate::kit::print::{Job, Made, Pdf};
use crate::model::{FigureId, SetId, TileSet};
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{GOLD, MUTED, Slice, fill_column, stack};

/// The side of the tile beside which a figure's size is given.
const USUAL_TILE: f64 = 45.0;
/// Round a figure's picture, so that a wayward cut spares it.
const BORDER: f64 = 1.4;

/// How many are printed for each player, or in all. One more meeple goes on the score track.
pub fn count(set: &TileSet, id: FigureId) -> u32 {
    set[id].count.saturating_add((id == FigureId(0)).into())
}

fn is_wanted(set: &TileSet, plan: &Plan, owner: SetId) -> bool {
    owner == set.main || plan.with_required && set[owner].in_play
}

fn chosen(set: &TileSet, plan: &Plan) -> impl Iterator<Item = FigureId> {
    let all = (0..set.figures.len()).map(FigureId);
    all.filter(|&id| is_wanted(set, plan, set[id].set) && count(set, id) > 0)
}

pub fn any(set: &TileSet, plan: &Plan) -> bool {
    is_wanted(set, plan, SetId(0)) || chosen(set, plan).next().is_some()
}

pub fn make(job: &Job) -> Result<Made> {
    let set = job.set;
    let sheet = Sheet::new(job, "")?;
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
        slices.extend(section(job, id, &colours, sheet.area.size())?);
    }

    let mut pages = Vec::new();
    let mut rest = slices.as_slice();
    while !rest.is_empty() {
        let (these, others) = rest.split_at(fill_column(rest, sheet.area.height(), false));
        let mut page = sheet.blank();
        stack(&mut page, these, sheet.area.origin());
        pages.push((page, these.iter().filter_map(|slice| slice.bookmark.clone()).collect()));
        rest = others;
    }
    if has_track {
        let title = job.labels.get("score_track").to_owned();
        pages.push((score_track::page(job, sheet.area), vec![title]));
    }
    let total = pages.len();
    let finish = |(index, (content, bookmarks))| Page {
        bookmarks,
        ..sheet.finish(content, index, total, job.plan.correction())
    };
    job.save(Pdf::Figures, pieces, None, pages.into_par_iter().enumerate().map(finish))
}

/// One figure in each of the `colours`, in rows that share their cuts.
fn section(job: &Job, id: FigureId, colours: &[Colour], room: Size) -> Result<Vec<Slice>> {
    let Some(&first) = colours.first() else { return Ok(Vec::new()) };
    let figure = &job.set[id];
    let size = cut_out(job, id, first).size;
    if size.width > room.width || size.height > room.height {
        let message =
            format!("`{}` is too large to fold from paper of {}", figure.id, job.plan.paper_name());
        let help = "Use larger paper, a smaller tile size, or a smaller `size` for the figure.";
        return Err(Diagnostic::error(Code::BadPrintSetting, &figure.span, message, help).into());
    }
    let help = job.labels.get(if figure.token { "token_help" } else { "standing_help" });
    let mut slices = caption(job, job.labels.figure(id), help, room.width);
    for row in colours.chunks((room.width / size.width) as usize) {
        let mut picture = Picture::new(room.width, size.height);
        for (index, &colour) in row.iter().enumerate() {
            let along = Affine::translate((index as f64 * size.width, 0.0));
            picture.group(cut_out(job, id, colour), along, None);
        }
        slices.push(Slice { space_above: 2.0, ..Slice::new(picture) });
    }
    Ok(slices)
}

/// From the top: a foot, the figure on its head, the figure upright, and a foot. A token has no feet.
fn cut_out(job: &Job, id: FigureId, colour: Colour) -> Picture {
    let figure = &job.set[id];
    let art = job.painter().figure(id, colour);
    let height = figure.size_mm * job.plan.tile / USUAL_TILE;
    let width = height * art.size.aspect_ratio_width().clamp(0.6, 4.0);
    let face = Size::new(width + 2.0 * BORDER, height + 2.0 * BORDER);
    let foot = if figure.token { 0.0 } else { face.height * 0.4 };
    let mut picture = Picture::new(face.width, 2.0 * (face.height + foot));
    let frame = picture.frame();
    picture.fill(frame, colour.mixed(Colour::WHITE, 0.45));
    picture.fill(frame.inflate(0.0, -foot), colour.mixed(Colour::WHITE, 0.86));

    let ridge = frame.center().y;
    let upright = art.fit_within(Rect::from_origin_size((0.0, ridge), face).inset(-BORDER));
    picture.place(&art, upright);
    picture.place(&art, Affine::rotate_about(PI, frame.center()) * upright);
    let folds = if figure.token { vec![ridge] } else { vec![foot, ridge, frame.y1 - foot] };
    for y in folds {
        picture.stroke(
            Line::new((0.0, y), (face.width, y)),
            Stroke { colour: MUTED, width: 0.15, ..FOLD },
        );
    }
    picture.stroke(frame, HAIRLINE);
    picture
}
