//! `swatches.pdf`: rows of fields, cities and roads, to hold a bought tile against.

use kurbo::{Affine, Point, Rect, Size};

use super::{Sheet, caption};
use crate::art::{Ground, SWATCH_COLUMNS};
use crate::base::error::Error;
use crate::kit::print::plan::{Impossible, PrintPlan};
use crate::kit::print::{Document, Job};
use crate::scene::Picture;
use crate::typeset::{Align, Style, height_of, stack};

const LEAST_AREA: Size = Size::new(135.0, 195.0);
/// The room above a row, for its codes.
const CODE_HEIGHT: f64 = 4.5;
const GAP: f64 = 1.5;

pub fn check(plan: &PrintPlan) -> Result<(), Impossible> {
    let room = plan.printable().size();
    if plan.swatches && (room.width < LEAST_AREA.width || room.height < LEAST_AREA.height) {
        let message = format!("the swatches do not fit on paper of {}", plan.paper_name());
        let help = "Print them on A4 or Letter, with a small margin.";
        return Err(Impossible::new(&["swatches"], message, help));
    }
    Ok(())
}

pub fn make<'a>(job: &'a Job) -> Result<Document<'a>, Error> {
    check(job.plan)?;
    let sheet = Sheet::new(job, "", |_| true);
    let (area, mut page) = (sheet.area, Picture::default());
    let heading =
        caption(job, job.labels.get("swatches"), job.labels.get("swatches_help"), area.width());
    // A set's own labels may be of any length, and must leave the swatches their room.
    let scale = (area.height() / 5.0 / height_of(&heading)).min(1.0);
    let mut words = Picture::default();
    stack(&mut words, &heading, Point::ZERO);
    page.group(words, Affine::scale(scale).then_translate(area.origin().to_vec2()), None);

    let swatches: Vec<_> = Ground::ALL.into_iter().flat_map(Ground::swatches).collect();
    let (top, rows) =
        (area.y0 + height_of(&heading) * scale + GAP, swatches.chunks(SWATCH_COLUMNS));
    let pitch = Size::new(
        (area.width() + GAP) / SWATCH_COLUMNS as f64,
        (area.y1 - top) / rows.len() as f64,
    );
    let size = Size::new(pitch.width - GAP, pitch.height - CODE_HEIGHT - GAP);
    for (row, swatches) in rows.enumerate() {
        for (column, &swatch) in swatches.iter().enumerate() {
            let corner = Point::new(
                area.x0 + column as f64 * pitch.width,
                top + row as f64 * pitch.height + CODE_HEIGHT,
            );
            page.fill(
                Rect::from_origin_size(corner, size),
                job.painters[0].theme.swatch_colour(swatch),
            );
            job.typesetter.write(
                &mut page,
                &swatch.code(),
                Style::SMALL.bold().aligned(Align::Left),
                corner - (0.0, 1.0),
            );
        }
    }
    Ok(Document::new(1, move |_| sheet.finish(page.clone(), 0, 1, Affine::IDENTITY)))
}
