//! Draws a picture straight to pixels.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _};
use tiny_skia::{
    ColorU8, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Mask, Paint,
    PathBuilder, Pattern, Pixmap, PixmapPaint, RadialGradient, Shader, SpreadMode, StrokeDash,
    Transform,
};

use crate::scene::{
    self, Bitmap, Clip, Colour, Gradient, Group, Item, Mirrored, Picture, Shape, Wash,
};

/// The picture's frame at exactly this many pixels.
pub fn draw(picture: &Picture, width: u32, height: u32) -> Bitmap {
    let Some(mut pixmap) = Pixmap::new(width, height) else {
        return Bitmap { width: 0, height: 0, rgba: Vec::new() };
    };
    let to_pixels = Affine::scale_non_uniform(
        f64::from(width) / picture.size.width,
        f64::from(height) / picture.size.height,
    );
    draw_items(&mut pixmap, &picture.items, to_pixels, &mut Photos::new());
    to_bitmap(pixmap)
}

pub fn to_bitmap(pixmap: Pixmap) -> Bitmap {
    let (width, height) = (pixmap.width(), pixmap.height());
    let opaque = pixmap.pixels().iter().all(|pixel| pixel.is_opaque());
    Bitmap { width, height, rgba: if opaque { pixmap.take() } else { pixmap.take_demultiplied() } }
}

/// The photos that have been decoded for one drawing, by address and drawn width. Each is reduced
/// to that width, so together they are a few times the drawing's size at most.
type Photos = HashMap<(usize, u32), Source>;

fn draw_items(pixmap: &mut Pixmap, items: &[Item], transform: Affine, photos: &mut Photos) {
    for item in items {
        match item {
            Item::Shape(shape) => draw_shape(pixmap, shape, transform),
            Item::Group(group) => {
                draw_group(pixmap, group, transform * group.transform, photos);
            }
            Item::Shared(picture, placing) => {
                draw_items(pixmap, &picture.items, transform * *placing, photos)
            }
            Item::Wash(wash) => {
                draw_wash(pixmap, wash, transform);
            }
            Item::Image(bitmap, area) => {
                draw_image(pixmap, bitmap, *area, transform, FilterQuality::Bicubic);
            }
            Item::Photo(mirrored) => {
                draw_photo(pixmap, mirrored, transform, photos);
            }
            Item::Glaze(bitmap, area) => {
                draw_image(pixmap, bitmap, *area, transform, FilterQuality::Bilinear);
            }
            Item::Cut(_) => {}
            Item::Text(run) => {
                let (path, fill) = (run.outline(), Some(run.colour));
                draw_shape(pixmap, &Shape { path, fill, even_odd: false, stroke: None }, transform);
            }
        }
    }
}

/// A clipped or faded group is drawn on a layer just large enough for it.
fn draw_group(
    pixmap: &mut Pixmap,
    group: &Group,
    transform: Affine,
    photos: &mut Photos,
) -> Option<()> {
    let canvas = Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into());
    let on_canvas = |clip: &Clip| transform.transform_rect_bbox(clip.bounds());
    let (window, outline) = match &group.clip {
        None => (canvas, None),
        // An upright clip is rounded to whole pixels, so that tiles meet without a hairline.
        Some(clip @ Clip::Rect(_)) if keeps_upright(transform) => (on_canvas(clip).round(), None),
        Some(clip @ Clip::Rect(rect)) => {
            (on_canvas(clip).expand(), Some(to_path(&rect.to_path(0.0))?))
        }
        Some(clip @ Clip::Path(path)) => (on_canvas(clip).expand(), Some(to_path(path)?)),
    };
    let window = window.intersect(canvas);
    if window == canvas && outline.is_none() && group.opacity == 1.0 {
        draw_items(pixmap, &group.items, transform, photos);
        return Some(());
    }
    let mut layer = Pixmap::new(window.width() as u32, window.height() as u32)?;
    let to_layer = Affine::translate(-window.origin().to_vec2()) * transform;
    draw_items(&mut layer, &group.items, to_layer, photos);
    if let Some(outline) = outline {
        let mut mask = Mask::new(layer.width(), layer.height())?;
        mask.fill_path(&outline, FillRule::Winding, true, to_transform(to_layer));
        layer.apply_mask(&mask);
    }
    let paint = PixmapPaint { opacity: group.opacity as f32, ..PixmapPaint::default() };
    let (x, y) = (window.x0 as i32, window.y0 as i32);
    pixmap.draw_pixmap(x, y, layer.as_ref(), &paint, Transform::identity(), None);
    Some(())
}

/// Whether it turns by whole quarters, if at all.
fn keeps_upright(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs().map(f64::abs);
    let (straight, across) = (a.max(d), b.max(c));
    straight.min(across) <= straight.max(across) * 1e-9
}

fn draw_shape(pixmap: &mut Pixmap, shape: &Shape, transform: Affine) {
    let Some(path) = to_path(&shape.path) else { return };
    let transform = to_transform(transform);
    if let Some(colour) = shape.fill {
        let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::Winding };
        pixmap.fill_path(&path, &solid(colour), rule, transform, None);
    }
    if let Some(stroke) = shape.stroke {
        let style = tiny_skia::Stroke {
            width: stroke.width as f32,
            line_cap: if stroke.round { LineCap::Round } else { LineCap::Butt },
            line_join: if stroke.round { LineJoin::Round } else { LineJoin::Miter },
            dash: stroke
                .dash
                .and_then(|[on, off]| StrokeDash::new(vec![on as f32, off as f32], 0.0)),
            ..Default::default()
        };
        pixmap.stroke_path(&path, &solid(stroke.colour), &style, transform, None);
    }
}

fn draw_wash(pixmap: &mut Pixmap, wash: &Wash, transform: Affine) -> Option<()> {
    let source;
    let shader = match &wash.paint {
        scene::Paint::Gradient(gradient) => graded(gradient)?,
        scene::Paint::Texture(bitmap, area) => {
            source = Source::new(bitmap, *area, transform)?;
            source.shader(SpreadMode::Repeat, FilterQuality::Bilinear)
        }
    };
    let (path, paint) = (to_path(&wash.path)?, Paint { shader, ..Default::default() });
    pixmap.fill_path(&path, &paint, FillRule::Winding, to_transform(transform), None);
    Some(())
}

fn graded(gradient: &Gradient) -> Option<Shader<'static>> {
    let stop = |(at, Colour { r, g, b, .. })| {
        GradientStop::new(at, tiny_skia::Color::from_rgba8(r, g, b, 255))
    };
    let stops = [0.0, 0.5, 1.0].into_iter().zip(gradient.colours).map(stop).collect();
    let (origin, placing) = (tiny_skia::Point::zero(), to_transform(gradient.placing()));
    if gradient.radial {
        RadialGradient::new(origin, 0.0, origin, 1.0, stops, SpreadMode::Pad, placing)
    } else {
        LinearGradient::new(
            origin,
            tiny_skia::Point::from_xy(1.0, 0.0),
            stops,
            SpreadMode::Pad,
            placing,
        )
    }
}

fn drawn_width(area: Rect, transform: Affine) -> f64 {
    area.width() * transform.determinant().abs().sqrt()
}

/// A bitmap that is ready to be sampled.
struct Source {
    pixels: Pixmap,
    to_area: Affine,
}

impl Source {
    fn new(bitmap: &Bitmap, area: Rect, transform: Affine) -> Option<Self> {
        // Sampling looks at a few pixels a side, and would skip the rest of a large picture.
        let reduced =
            bitmap.reduced((f64::from(bitmap.width) / drawn_width(area, transform)) as u32);
        let bitmap = reduced.as_ref().unwrap_or(bitmap);
        let mut pixels = Pixmap::new(bitmap.width, bitmap.height)?;
        for (pixel, bytes) in pixels.pixels_mut().iter_mut().zip(bitmap.rgba.chunks_exact(4)) {
            *pixel = ColorU8::from_rgba(bytes[0], bytes[1], bytes[2], bytes[3]).premultiply();
        }
        let to_area = Affine::translate(area.origin().to_vec2())
            * Affine::scale_non_uniform(
                area.width() / f64::from(bitmap.width),
                area.height() / f64::from(bitmap.height),
            );
        Some(Self { pixels, to_area })
    }

    fn shader(&self, spread: SpreadMode, quality: FilterQuality) -> Shader<'_> {
        Pattern::new(self.pixels.as_ref(), spread, quality, 1.0, to_transform(self.to_area))
    }
}

fn draw_image(
    pixmap: &mut Pixmap,
    bitmap: &Bitmap,
    area: Rect,
    transform: Affine,
    quality: FilterQuality,
) -> Option<()> {
    let source = Source::new(bitmap, area, transform)?;
    fill_area(pixmap, source.shader(SpreadMode::Pad, quality), area, transform)
}

fn draw_photo(
    pixmap: &mut Pixmap,
    mirrored: &Mirrored,
    transform: Affine,
    photos: &mut Photos,
) -> Option<()> {
    let Mirrored { photo, area, .. } = mirrored;
    let source =
        match photos.entry((Arc::as_ptr(photo).addr(), drawn_width(*area, transform) as u32)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Source::new(&photo.bitmap(), *area, transform)?),
        };
    let shader = source.shader(SpreadMode::Reflect, FilterQuality::Bicubic);
    fill_area(pixmap, shader, mirrored.reach, transform)
}

fn fill_area(pixmap: &mut Pixmap, shader: Shader, area: Rect, transform: Affine) -> Option<()> {
    let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|value| value as f32);
    let paint = Paint { shader, anti_alias: false, ..Default::default() };
    pixmap.fill_rect(
        tiny_skia::Rect::from_ltrb(x0, y0, x1, y1)?,
        &paint,
        to_transform(transform),
        None,
    );
    Some(())
}

fn solid(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(colour.r, colour.g, colour.b, colour.a);
    paint
}

pub fn to_transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|value| value as f32);
    Transform::from_row(a, b, c, d, e, f)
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
