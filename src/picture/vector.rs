//! SVG. Flat-coloured paths stay vectors; a picture with anything more is drawn to pixels.

use kurbo::{Affine, BezPath, Point, Rect};
use tiny_skia::{PathSegment, Pixmap, Transform};
use usvg::{Node, Paint};

use super::links::Follow;
use super::{Content, Facts, Purpose, SIDE, blanks, effort, svg};
use crate::base::diagnostic::Fault;
use crate::scene::{Bitmap, Colour, Item, Picture, Shape, Stroke};

/// 600 dpi on a tile.
const RASTER_SIDE: f64 = 1063.0;
/// A drawing is held as long as its set is, and pixels are not. So one of more points is drawn.
const MOST_POINTS: usize = 40_000;
/// Likewise one that reaches far off its page, since it could not be enlarged safely.
const WIDEST_DRAWING: f64 = 100.0 * SIDE;

pub fn decode(bytes: &[u8], follow: Follow, purpose: Purpose) -> Result<(Content, Facts), Fault> {
    let colour = if let Purpose::Emblem(colour) = purpose { colour } else { Colour::BLACK };
    let (tree, is_on_paper) = svg::parse(bytes, follow, colour)?;
    let page = Rect::new(0.0, 0.0, tree.size().width().into(), tree.size().height().into());
    let drawn = tree.root().abs_stroke_bounding_box().map_or(Rect::ZERO, |drawn| {
        Rect::new(
            drawn.left().into(),
            drawn.top().into(),
            drawn.right().into(),
            drawn.bottom().into(),
        )
    });
    let shown = drawn.intersect(page);
    let is_lost_on_its_page = shown.size().max_side() < page.size().max_side() * blanks::FULL_PAGE;
    let frame = if purpose != Purpose::Tile && is_lost_on_its_page { shown } else { page };
    let scale = SIDE / frame.size().max_side();
    let mut picture = Picture::new(frame.width() * scale, frame.height() * scale);
    if shown.is_zero_area() || !(1.0..=SIDE + 1.0).contains(&picture.size.min_side()) {
        return Err(Fault::new(
            "is empty, or its drawing is off the page",
            "Draw something in it, and fit the page to the drawing.",
        ));
    }
    let to_picture = Affine::scale(scale) * Affine::translate(-frame.origin().to_vec2());
    effort::admit(&tree, to_pixels(to_picture, RASTER_SIDE), RASTER_SIDE as f32)?;
    let millimetres = is_on_paper.then(|| page.size().min_side() / 96.0 * 25.4);
    let (facts, size) = (Facts { millimetres, ..Facts::default() }, picture.size);
    // Only pixels can be carried on into a painting's corners.
    let has_cut_corners = || {
        purpose == Purpose::Tile && blanks::has_cut_corners(&draw(&tree, size, to_picture, SIDE))
    };
    let drawn = to_picture.transform_rect_bbox(drawn);
    if points(tree.root()) <= MOST_POINTS
        && drawn.union(picture.frame()).size().max_side() < WIDEST_DRAWING
        && add_group(&mut picture, tree.root(), to_picture).is_some()
        && !has_cut_corners()
    {
        if !picture.frame().inflate(3.0, 3.0).contains_rect(drawn) {
            let content =
                Picture { items: std::mem::take(&mut picture.items), ..Picture::default() };
            picture.group(content, Affine::IDENTITY, Some(picture.frame()));
        }
        return Ok((Content::Shapes(picture), facts));
    }
    Ok((Content::Pixels(draw(&tree, size, to_picture, RASTER_SIDE)), facts))
}

fn draw(tree: &usvg::Tree, size: kurbo::Size, to_picture: Affine, side: f64) -> Bitmap {
    let zoom = side / SIDE;
    let [width, height] =
        [size.width, size.height].map(|side| ((side * zoom).round() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).expect("it has a size");
    resvg::render(tree, to_pixels(to_picture, side), &mut pixmap.as_mut());
    Bitmap { width, height, rgba: pixmap.take_demultiplied() }
}

fn to_pixels(to_picture: Affine, side: f64) -> Transform {
    let [a, b, c, d, e, f] =
        (Affine::scale(side / SIDE) * to_picture).as_coeffs().map(|v| v as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn points(group: &usvg::Group) -> usize {
    let of = |node: &Node| match node {
        Node::Group(inner) => points(inner),
        Node::Path(path) => path.data().points().len(),
        _ => 0,
    };
    group.children().iter().map(of).sum()
}

/// `None` when the group uses something that the display list does not have.
fn add_group(picture: &mut Picture, group: &usvg::Group, parent: Affine) -> Option<()> {
    if group.should_isolate() {
        return None;
    }
    let t = group.transform();
    let transform = parent * Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from));
    group.children().iter().try_for_each(|node| match node {
        Node::Group(inner) => add_group(picture, inner, transform),
        Node::Path(path) if path.is_visible() => {
            picture.items.push(Item::Shape(shape(path, transform)?));
            Some(())
        }
        Node::Path(_) => Some(()),
        _ => None,
    })
}

fn shape(path: &usvg::Path, transform: Affine) -> Option<Shape> {
    let flat = |paint: &Paint, opacity: usvg::Opacity| match *paint {
        Paint::Color(c) => Some(Colour { r: c.red, g: c.green, b: c.blue, a: opacity.to_u8() }),
        _ => None,
    };
    let fill =
        path.fill().map_or(Some(None), |fill| flat(fill.paint(), fill.opacity()).map(Some))?;
    let stroke = match path.stroke() {
        None => None,
        Some(stroke) => {
            let [a, b, c, d, ..] = transform.as_coeffs();
            let (scale, other) = (a.hypot(b), c.hypot(d));
            let is_round = stroke.linecap() == usvg::LineCap::Round
                && stroke.linejoin() == usvg::LineJoin::Round;
            let is_plain = stroke.linecap() == usvg::LineCap::Butt
                && stroke.linejoin() == usvg::LineJoin::Miter;
            let is_even = (scale - other).abs() < scale * 0.05;
            let on_top = path.paint_order() == usvg::PaintOrder::FillAndStroke;
            let colour = flat(stroke.paint(), stroke.opacity())?;
            let solid = Stroke::round(colour, f64::from(stroke.width().get()) * scale);
            ((is_round || is_plain) && is_even && on_top && stroke.dasharray().is_none())
                .then_some(())?;
            Some(Stroke { round: is_round, ..solid })
        }
    };
    let point = |p: tiny_skia::Point| transform * Point::new(p.x.into(), p.y.into());
    let mut outline = BezPath::new();
    for segment in path.data().segments() {
        match segment {
            PathSegment::MoveTo(p) => outline.move_to(point(p)),
            PathSegment::LineTo(p) => outline.line_to(point(p)),
            PathSegment::QuadTo(a, p) => outline.quad_to(point(a), point(p)),
            PathSegment::CubicTo(a, b, p) => outline.curve_to(point(a), point(b), point(p)),
            PathSegment::Close => outline.close_path(),
        }
    }
    let even_odd = path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
    Some(Shape { path: outline, fill, even_odd, stroke })
}
