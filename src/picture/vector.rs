//! SVG. Flat-coloured paths stay vectors; a picture with anything more is drawn to pixels.

use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath, Point, Rect};
use tiny_skia::{PathSegment, Pixmap, Transform};
use usvg::{ImageHrefResolver, ImageKind, Node, Paint};

use super::links::Follow;
use super::{Purpose, SIDE, pixels};
use crate::base::diagnostic::Fault;
use crate::scene::{Bitmap, Colour, Item, Picture, Shape, Stroke};

/// 600 dpi on a tile.
const RASTER_SIDE: f64 = 1063.0;
/// A picture of more shapes is quicker and smaller as pixels.
const MOST_SHAPES: usize = 20_000;
const MOST_NODES: u32 = 200_000;
const DEEPEST_NESTING: usize = 100;

pub fn decode(bytes: &[u8], follow: Follow, purpose: Purpose) -> Result<Picture, Fault> {
    let colour = if let Purpose::Emblem(colour) = purpose { colour } else { Colour::BLACK };
    let tree = parse(bytes, follow, colour)?;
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
    let is_lost_on_its_page = shown.size().max_side() < page.size().max_side() * 0.85;
    let frame = if purpose != Purpose::Tile && is_lost_on_its_page { shown } else { page };
    let scale = SIDE / frame.size().max_side();
    let mut picture = Picture::new(frame.width() * scale, frame.height() * scale);
    if shown.is_zero_area() || picture.size.min_side() < 1.0 {
        return Err(Fault::new(
            "is empty, or its drawing is off the page",
            "Draw something in it, and fit the page to the drawing.",
        ));
    }
    let to_picture = Affine::scale(scale) * Affine::translate(-frame.origin().to_vec2());
    if add_group(&mut picture, tree.root(), to_picture).is_some() {
        if !picture.frame().inflate(3.0, 3.0).contains_rect(to_picture.transform_rect_bbox(drawn)) {
            let content =
                Picture { items: std::mem::take(&mut picture.items), ..Picture::default() };
            picture.group(content, Affine::IDENTITY, Some(picture.frame()));
        }
        return Ok(picture);
    }
    let zoom = RASTER_SIDE / SIDE;
    let [width, height] =
        [picture.size.width, picture.size.height].map(|side| (side * zoom).round() as u32);
    let mut pixmap = Pixmap::new(width, height)
        .ok_or_else(|| Fault::new("has no size", "Give it a viewBox."))?;
    let [a, b, c, d, e, f] = (Affine::scale(zoom) * to_picture).as_coeffs().map(|v| v as f32);
    resvg::render(&tree, Transform::from_row(a, b, c, d, e, f), &mut pixmap.as_mut());
    Ok(super::framed(Bitmap { width, height, rgba: pixmap.take_demultiplied() }))
}

fn parse(bytes: &[u8], follow: Follow, current_colour: Colour) -> Result<usvg::Tree, Fault> {
    let unreadable = |why: &dyn std::fmt::Display| {
        Fault::new(
            format!("is no SVG, PNG or JPEG that can be read ({why})"),
            "Save it again as a plain SVG, a PNG or a JPEG.",
        )
    };
    let file = crate::base::decode::decode("", bytes)
        .map_err(|_| unreadable(&"it is some other kind of file"))?;
    if crate::base::markup::nesting(&file.text) > DEEPEST_NESTING {
        return Err(Fault::new(
            format!("nests more than {DEEPEST_NESTING} groups deep"),
            "Ungroup it, or export it as a PNG.",
        ));
    }
    let xml = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    let document =
        roxmltree::Document::parse_with_options(&file.text, xml).map_err(|why| unreadable(&why))?;
    let has_words = |node: roxmltree::Node| {
        node.descendants().filter_map(|n| n.text()).any(|t| !t.trim().is_empty())
    };
    if document
        .descendants()
        .any(|node| matches!(node.tag_name().name(), "text" | "flowRoot") && has_words(node))
    {
        return Err(Fault::new(
            "has text, which would look different on every computer",
            "Turn the text into paths (in Inkscape: Path, Object to Path).",
        ));
    }

    let failure = OnceLock::new();
    let admit = |data: Result<Vec<u8>, Fault>| {
        let kind = data.and_then(linked_picture);
        kind.map_err(|fault| failure.set(fault)).ok()
    };
    let resolvers = usvg::Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| admit(Ok(data.to_vec()))),
            resolve_string: Box::new(|href, _, _| admit(follow(href).map(|file| file.to_vec()))),
        },
    };
    let style_sheet = Some(format!("svg {{ color: {} }}", current_colour.hex()));
    let tree = usvg::Tree::from_xmltree(
        &document,
        &usvg::Options { style_sheet, ..Default::default() },
        &resolvers,
    );
    drop(resolvers);
    match failure.into_inner() {
        Some(fault) => Err(fault),
        None => tree.map_err(|why| unreadable(&why)),
    }
}

fn linked_picture(data: Vec<u8>) -> Result<ImageKind, Fault> {
    if !pixels::is_png_or_jpeg(&data) {
        return Err(Fault::new(
            "holds a picture that is no PNG or JPEG",
            "Paste that picture in as shapes, or as a PNG.",
        ));
    }
    pixels::decode(&data).map_err(|fault| {
        Fault::new(format!("holds a picture that {}", fault.message), fault.help)
    })?;
    Ok(if data.starts_with(&[0xff]) {
        ImageKind::JPEG(Arc::new(data))
    } else {
        ImageKind::PNG(Arc::new(data))
    })
}

/// `None` when the group uses something that the display list does not have.
fn add_group(picture: &mut Picture, group: &usvg::Group, parent: Affine) -> Option<()> {
    if group.should_isolate() || picture.items.len() > MOST_SHAPES {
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
