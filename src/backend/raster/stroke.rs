//! The outline of a stroke.

use kurbo::{Affine, BezPath, PathEl, Point};
use tiny_skia::{LineCap, LineJoin, PathBuilder, PathSegment, StrokeDash};

use super::outline::Outline;
use crate::scene::Stroke;

/// Up to this many pixels wide, a stroke shows no joins.
const THIN: f64 = 1.6;

pub fn add(outline: &mut Outline, path: &BezPath, stroke: Stroke, transform: Affine) -> Option<()> {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let most_scale = (a * a + b * b).max(c * c + d * d).sqrt();
    if stroke.dash.is_none() && stroke.width * most_scale <= THIN {
        let width = stroke.width * transform.determinant().abs().sqrt();
        outline.add_thin_line(path, transform, width, stroke.round);
        return Some(());
    }
    let style = tiny_skia::Stroke {
        width: stroke.width as f32,
        line_cap: if stroke.round { LineCap::Round } else { LineCap::Butt },
        line_join: if stroke.round { LineJoin::Round } else { LineJoin::Miter },
        ..Default::default()
    };
    let mut path = to_path(path)?;
    let dashes = |[on, off]: [f64; 2]| StrokeDash::new(vec![on as f32, off as f32], 0.0);
    if let Some(dashes) = stroke.dash.and_then(dashes) {
        path = path.dash(&dashes, most_scale as f32)?;
    }
    outline.add_area(path.stroke(&style, most_scale as f32)?.segments().map(to_element), transform);
    Some(())
}

fn to_element(segment: PathSegment) -> PathEl {
    let point = |p: tiny_skia::Point| Point::new(p.x.into(), p.y.into());
    match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => PathEl::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        PathSegment::Close => PathEl::ClosePath,
    }
}

fn to_path(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::with_capacity(path.elements().len(), path.elements().len() * 3);
    for element in path.elements() {
        match *element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, p.x, p.y].map(|v| v as f32);
                builder.cubic_to(ax, ay, bx, by, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
