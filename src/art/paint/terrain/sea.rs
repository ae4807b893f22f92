//! A sea: beach, shallows, surf and waves, with river mouths and quays.

use kurbo::{Affine, BezPath, Ellipse, Point, Vec2};

use super::area::{Area, STEP, band, beside, fullness, strewn};
use super::{drawn, mountain, tinted};
use crate::art::geometry::{depth, polygon, polyline, rounded, walk};
use crate::art::layout::{MARGIN, Plot, Route, Stop};
use crate::art::paint::brush::{Brush, Fill, Wobble, flick, ribbon};
use crate::art::paint::{Canvas, disc};
use crate::art::theme::Theme;
use crate::scene::{Colour, Picture, Stroke};

/// What deep water darkens to.
pub const DEPTHS: Colour = Colour::rgb(0x0c3468);

fn sand(theme: &Theme) -> Colour {
    tinted(theme, theme.colours.lane, 0xf6e6b4, 0.6)
}

pub fn beach<M>(canvas: &mut Canvas<M>, area: &Area) {
    let (theme, sand) = (canvas.theme, sand(canvas.theme));
    for (number, edge) in area.edges.iter().enumerate() {
        let [broad, fine] = [38.0, 9.0].map(|length| Wobble::new(length, &mut canvas.rng));
        let width = |index: usize| {
            let along = index as f64 * STEP;
            let usual =
                (4.6 + 2.4 * broad.at(along) + 0.7 * fine.at(along)) * fullness(edge[index]).sqrt();
            usual.min(area.across(number, edge[index]) * 0.25).max(0.8)
        };
        let widths: Vec<f64> = (0..edge.len()).map(width).collect();
        let (wet, dry) = (beside(edge, |_| 0.5), beside(edge, |index| -widths[index]));
        let turf = theme.shaded(theme.colours.grass, 0.35).faded(0.55);
        canvas.ground.stroke(polyline(&dry), Stroke::round(turf, 1.5));
        canvas.ground.fill(band(&wet, &dry), sand);
        for share in [0.25, 0.5] {
            let damp = beside(edge, |index| -widths[index] * share);
            canvas.ground.fill(band(&wet, &damp), theme.shaded(sand, 0.3).faded(0.3));
        }
        canvas.ground.stroke(
            polyline(&dry),
            Stroke::round(theme.colours.ink.faded(0.5), 0.22 * theme.line_width),
        );
        let mut shingle = BezPath::new();
        for index in (0..edge.len()).filter(|&index| widths[index] > 2.5) {
            let at = canvas.near(wet[index].lerp(dry[index], 0.6), widths[index] * 0.3);
            let half = Vec2::new(canvas.rng.between(0.2, 0.5), 0.0);
            flick(&mut shingle, at - half, at + half, 0.0, 0.35);
        }
        canvas.ground.fill(shingle, theme.colours.ink.faded(0.4));
    }
}

/// Washes of paler water that pile up towards the shore, and a river's own at its mouth.
pub fn shallows<M>(canvas: &mut Canvas<M>, area: &Area) {
    let (theme, mut washes) = (canvas.theme, Picture::default());
    let pale = tinted(theme, area.terrain.colour.mixed(Colour::WHITE, 0.55), 0x78dcd0, 0.55);
    let (widths, strength): (&[f64], f64) = match canvas.is_painted() {
        true => (&[16.0, 13.5, 11.0, 9.0, 7.0, 5.2, 3.6, 2.2], 0.2),
        false => (&[11.0, 5.0], 0.4),
    };
    for edge in &area.edges {
        let (bars, ashore) = (Wobble::new(42.0, &mut canvas.rng), beside(edge, |_| -0.8));
        for &width in widths {
            let own = Wobble::new(19.0, &mut canvas.rng);
            let reach = |index: usize| {
                let along = index as f64 * STEP;
                width * fullness(edge[index]) * (0.85 + 0.2 * bars.at(along) + 0.08 * own.at(along))
            };
            washes.fill(band(&ashore, &beside(edge, reach)), pale.faded(strength));
        }
    }
    for (stop, river) in area.entries().into_iter().filter(|(_, route)| route.is_river) {
        let steps = if canvas.is_painted() { 9 } else { 2 };
        for step in 0..steps {
            let share = f64::from(step) / f64::from(steps);
            let at = stop.at + stop.heading * (7.0 * share - 2.0);
            let radius = (river.end_radius * (0.95 + 0.35 * share)).min(depth(at) - 3.0);
            washes.fill(
                disc(at, radius),
                theme.colours.water.faded(0.5 * (1.0 - share).powi(2) + 0.08),
            );
        }
    }
    canvas.ground.clip_to(washes, area.outline.clone());
}

pub fn surface<M>(canvas: &mut Canvas<M>, area: &mut Area) {
    rings(canvas, area);
    for (stop, route) in area.entries() {
        match route.is_river {
            true => mouth(canvas, stop, route),
            false => quay(canvas, area, stop),
        }
    }
    skerries(canvas, area);
    waves(canvas, area);
}

/// Pale water round each symbol, so that a grey fish or a brown ship shows from afar.
fn rings<M>(canvas: &mut Canvas<M>, area: &Area) {
    for &Plot { at, radius } in canvas.layout.plots.marks.iter().flatten() {
        for reach in [3.0, 1.5, 0.0, -1.5, -3.0].into_iter().filter(|_| area.holds(at)) {
            let patch =
                canvas.blob(at, (radius + reach).clamp(1.0, depth(at).max(4.0) - 3.0), 0.08);
            canvas.ground.fill(patch, Colour::WHITE.faded(0.2));
        }
    }
}

/// The river's current carries on over the shoreline, and fans out.
fn mouth<M>(canvas: &mut Canvas<M>, stop: &Stop, river: &Route) {
    let (colours, across) = (&canvas.theme.colours, stop.heading.turn_90());
    let half = river.end_radius - 2.0;
    for step in 0..8 {
        let radii = (half * (1.0 - 0.1 * f64::from(step)), half);
        let wash = Ellipse::new(stop.at, radii, stop.heading.atan2());
        canvas.ground.fill(wash, colours.water.faded(0.17));
    }
    // A flat theme has no dark streaks in its rivers.
    for step in (-4..=4).step_by(if canvas.is_painted() { 1 } else { 2 }) {
        let aside = f64::from(step) / 4.0;
        let [back, ahead] =
            [(1.0, 7.0), (6.0, 15.0)].map(|(low, high)| canvas.rng.between(low, high));
        let from = stop.at - stop.heading * back + across * aside * half * 0.72;
        let to = stop.at + stop.heading * ahead + across * aside * (half * 0.72 + ahead * 0.6);
        let (colour, width) =
            if step % 2 == 0 { (colours.ripple, 0.4) } else { (colours.water_dark, 0.7) };
        if depth(from).min(depth(to)) > 2.0 {
            let mut streak = BezPath::new();
            flick(&mut streak, from, to, -aside * 0.9, width);
            canvas.ground.fill(streak, colour.faded(0.55));
        }
    }
}

/// A few rocks in the surf.
fn skerries<M>(canvas: &mut Canvas<M>, area: &Area) {
    let theme = canvas.theme;
    let rock = tinted(theme, theme.colours.stone, 0x8a8a8c, 0.7);
    for (shore, along) in area.edges.iter().flat_map(|edge| walk(edge, 17.0)) {
        if depth(shore) < 12.0 || area.free(shore) < 9.0 || canvas.rng.chance(0.55) {
            continue;
        }
        for (ahead, out, scale) in [(0.0, 1.0, 1.35), (3.6, -0.4, 0.85), (-2.4, 4.6, 0.7)] {
            let at = canvas.near(shore + along * ahead + along.turn_90() * out, 1.0);
            let foam = Ellipse::new(at + (0.0, 0.6 * scale), (3.2 * scale, 1.8 * scale), 0.0);
            canvas.ground.fill(foam, Colour::WHITE.faded(0.55));
            let stone = drawn(theme, canvas.rng.below(5), |brush| mountain::boulder(brush, rock));
            canvas.set_down(&stone, Affine::translate(at.to_vec2()) * Affine::scale(scale), at.y);
        }
    }
}

/// The waterline, and broken lines of foam that follow it. All stop at a river's mouth.
pub fn surf<M>(canvas: &mut Canvas<M>, area: &Area) {
    let (theme, entries) = (canvas.theme, area.entries());
    let is_shore = |at: &Point| {
        entries
            .iter()
            .all(|(stop, route)| !route.is_river || stop.at.distance(*at) > route.end_radius - 0.8)
    };
    let mut foam = BezPath::new();
    for edge in &area.edges {
        let waterline: BezPath = edge.split(|at| !is_shore(at)).flat_map(polyline).collect();
        let strength = if canvas.is_painted() { 0.55 } else { 1.0 };
        canvas.ground.stroke(
            waterline,
            Stroke::round(theme.colours.ink.faded(strength), 0.32 * theme.line_width),
        );
        for (offset, width, gaps) in [(0.9, 0.6, -0.8), (3.6, 0.42, -0.15), (7.4, 0.3, 0.25)] {
            let [breaks, sway] = [26.0, 8.0].map(|length| Wobble::new(length, &mut canvas.rng));
            let line = beside(edge, |index| {
                (offset * fullness(edge[index])).max(0.7)
                    * (1.0 + 0.15 * sway.at(index as f64 * STEP))
            });
            let shows = |&index: &usize| {
                breaks.at(index as f64 * STEP) > gaps
                    && is_shore(&edge[index])
                    && depth(edge[index]) > offset * 2.0
            };
            let indexes: Vec<usize> = (0..line.len()).collect();
            for run in indexes.split(|index| !shows(index)).filter(|run| run.len() > 2) {
                let reach = |step: usize, _| {
                    let from_an_end = step.min(run.len() - 1 - step) as f64;
                    width
                        * (from_an_end / 2.0).min(1.0)
                        * (1.0 + 0.5 * sway.at(run[step] as f64 * 3.1))
                };
                foam.extend(polygon(&ribbon(&line[run[0]..=run[run.len() - 1]], reach)));
            }
        }
    }
    canvas.ground.fill(foam, theme.colours.ripple.faded(0.85));
}

fn waves<M>(canvas: &mut Canvas<M>, area: &Area) {
    let [mut crests, mut troughs, mut glints] = [(); 3].map(|()| BezPath::new());
    let mut placed: Vec<Point> = Vec::new();
    for at in strewn(5.0, &mut canvas.rng) {
        let (count, span) = (1 + canvas.rng.below(3), canvas.rng.between(2.8, 4.2));
        let half = Vec2::new(span * count as f64 / 2.0, 0.0);
        let is_apart = |other: &Point| ((other.x - at.x) / 1.7).hypot(other.y - at.y) > 8.0;
        let is_off_the_cut = [at - half, at + half]
            .iter()
            .all(|&end| depth(end).abs() > 2.2 && depth(end) * depth(at) > 0.0);
        if !is_off_the_cut
            || !placed.iter().all(is_apart)
            || area.inland(at).min(area.free(at) + 5.0) < 8.0 + half.x
        {
            continue;
        }
        placed.push(at);
        for step in 0..count {
            let from = at - half + (span * step as f64, canvas.rng.between(-0.12, 0.12));
            let to = from + (span, 0.0);
            match count {
                1 => flick(&mut glints, from, to, 0.2, 0.4),
                _ => flick(&mut crests, from, to, 0.75, 0.48),
            }
            flick(&mut troughs, from + (0.3, 0.7), to + (0.3, 0.7), 0.6, 0.7);
        }
    }
    let ripple = canvas.theme.colours.ripple;
    canvas
        .ground
        .fill(troughs, tinted(canvas.theme, area.terrain.colour, 0x0c3468, 0.5).faded(0.6));
    canvas.ground.fill(glints, ripple.faded(0.55));
    canvas.ground.fill(crests, ripple.faded(0.85));
}

/// A stone wharf across the end of a road, with a jetty and a boat if the sea is wide enough.
fn quay<M>(canvas: &mut Canvas<M>, area: &mut Area, stop: &Stop) {
    let theme = canvas.theme;
    let place = Affine::translate(stop.at.to_vec2()) * Affine::rotate(stop.heading.atan2());
    let at = |x: f64, y: f64| place * Point::new(x, y);
    let block =
        |x0: f64, y0: f64, x1: f64, y1: f64| [at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1)];
    let is_afloat = |point: Point| depth(point) > MARGIN && area.inland(point) > 1.5;
    let mut brush = Brush::new(theme, canvas.rng.next_u64());
    let cast = |ring: [Point; 4]| Affine::translate((0.9, 1.1)) * polygon(&ring);

    let planks =
        (0..9).take_while(|&plank| is_afloat(at(5.5 + f64::from(plank) * 1.6, 0.0))).count();
    brush
        .picture
        .fill(cast(block(2.0, -2.9, 2.6 + planks as f64 * 1.6, 2.9)), theme.colours.shadow);
    for plank in 0..planks {
        let (x, half) = (2.6 + plank as f64 * 1.6, brush.rng.between(2.6, 3.1));
        let colour = theme.shaded(theme.colours.wood, brush.rng.between(-0.55, -0.25));
        brush.inked(&block(x, -half, x + 1.35, half), Fill::Flat(colour), 0.22);
    }
    let berth =
        [7.0, -7.0].into_iter().find(|&y| [6.0, 16.0].iter().all(|&x| is_afloat(at(x, y * 1.3))));
    if let Some(y) = berth {
        boat(&mut brush, place * Affine::translate((11.0, y)) * Affine::rotate(y * 0.02));
    }

    let (stone, wharf) = (theme.colours.stone, block(-5.0, -10.0, 2.8, 10.0));
    brush.picture.fill(cast(wharf), theme.colours.shadow);
    brush.inked(&wharf, Fill::Flat(theme.shaded(stone, -0.08)), 0.3);
    brush.stonework(stone, 20.0, 7.8, |along, across| at(across - 5.0, along - 10.0));
    for y in [-8.2, -4.6, 4.6, 8.2] {
        brush.picture.draw(disc(at(1.5, y), 0.8), Some(theme.colours.wood), theme.ink(0.25));
    }
    canvas.standing.push((stop.at.y, brush.picture.items));
    canvas.take(stop.at, 10.0);
    area.taken.push((at(10.0, 0.0), 10.0));
}

/// A rowing boat seen from above, too small and plain to be taken for a symbol.
fn boat(brush: &mut Brush, place: Affine) {
    let theme = brush.theme;
    let ring = [
        (5.6, 0.0),
        (5.4, 0.2),
        (2.6, 2.5),
        (-3.0, 2.4),
        (-4.8, 1.3),
        (-4.8, -1.3),
        (-3.0, -2.4),
        (2.6, -2.5),
        (5.4, -0.2),
    ];
    let hull = rounded(&ring.map(Point::from));
    brush.picture.fill(Affine::translate((0.7, 0.9)) * place * &hull, theme.colours.shadow);
    brush.picture.draw(place * &hull, Some(theme.colours.roofs.get(0)), theme.ink(0.3));
    let inside = place * Affine::scale_non_uniform(0.84, 0.7) * &hull;
    brush.picture.draw(inside, Some(theme.shaded(theme.colours.wood, -0.15)), theme.ink(0.18));
    let thwarts =
        [-1.8, 1.2].into_iter().flat_map(|x| polyline(&[Point::new(x, -1.6), Point::new(x, 1.6)]));
    brush
        .picture
        .stroke(place * thwarts.collect::<BezPath>(), Stroke::butt(theme.colours.lane, 0.9));
}
