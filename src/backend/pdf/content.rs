//! A picture's items as PDF operators.

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Rect, Vec2};

use super::fonts::{self, PendingText};
use super::forms::{Forms, Kind, Resources, Shading, XObject};
use super::number;
use crate::scene::{
    Bitmap, Clip, Colour, Glyph, GlyphRun, Group, Item, Mirrored, Paint, Picture, Shape, Stroke,
    Wash, mirrorings,
};

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// In millimetres.
const PAGE_TOLERANCE: f64 = 0.001;
/// As a share of the picture's size: 0.03 mm on a tile, a third of a dot at 300 dpi.
const FORM_TOLERANCE: f64 = 0.0006;
/// The same as in SVG.
const MITER_LIMIT: f64 = 4.0;

#[derive(Default)]
pub struct Content {
    pub bytes: Vec<u8>,
    pub resources: Resources,
    /// Contains all that is drawn.
    pub bounds: Option<Rect>,
    pub texts: Vec<PendingText>,
}

/// What the viewer's graphics state is known to hold. A form inherits its caller's, so it starts
/// knowing only what every caller sets back: full opacity and no dashes.
#[derive(Clone, Copy)]
struct State {
    fill: Option<[u8; 3]>,
    stroke: Option<[u8; 3]>,
    fill_alpha: u8,
    stroke_alpha: u8,
    width: Option<f64>,
    round: Option<bool>,
    dash: Option<[f64; 2]>,
    /// From the current coordinates to the picture's.
    transform: Affine,
    decimals: usize,
}

struct Encoder<'a> {
    forms: &'a Forms,
    content: Content,
    state: State,
    tolerance: f64,
    object_numbers: HashMap<u128, usize>,
    /// Fonts are numbered page by page, so a form draws any letters as shapes.
    has_fonts: bool,
}

impl Content {
    pub fn of_page(picture: &Picture, forms: &Forms) -> Self {
        forms.prepare(&picture.items);
        let mut encoder = Encoder { has_fonts: true, ..Encoder::new(forms, PAGE_TOLERANCE) };
        let top = picture.size.height * POINTS_PER_MM;
        encoder.numbers(&[POINTS_PER_MM, 0.0, 0.0, -POINTS_PER_MM, 0.0, top], 6, "cm");
        encoder.numbers(&[MITER_LIMIT], 0, "M");
        encoder.items(&picture.items);
        encoder.content
    }

    pub fn of_form(picture: &Picture, forms: &Forms) -> Self {
        let mut encoder = Encoder::new(forms, picture.size.max_side() * FORM_TOLERANCE);
        encoder.items(&picture.items);
        encoder.content
    }
}

impl<'a> Encoder<'a> {
    fn new(forms: &'a Forms, tolerance: f64) -> Self {
        let state = State {
            fill: None,
            stroke: None,
            fill_alpha: 255,
            stroke_alpha: 255,
            width: None,
            round: None,
            dash: None,
            transform: Affine::IDENTITY,
            decimals: number::decimals_for(tolerance),
        };
        let (content, object_numbers) = Default::default();
        Self { forms, content, state, tolerance, object_numbers, has_fonts: false }
    }

    fn items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Group(group) => self.group(group),
                Item::Shared(picture, transform) => {
                    self.place(self.forms.form(picture), *transform, 255)
                }
                Item::Wash(wash) => self.wash(wash),
                Item::Image(bitmap, area) => self.image(bitmap, *area, false),
                Item::Photo(mirrored) => self.photo(mirrored),
                Item::Glaze(bitmap, area) => self.image(bitmap, *area, true),
                Item::Cut(_) => {}
                Item::Text(run) if self.has_fonts => self.text(run),
                Item::Text(run) => self.fill(&run.outline(), run.colour, "f"),
            }
        }
    }

    fn shape(&mut self, shape: &Shape) {
        let (fill_only, both) = if shape.even_odd { ("f*", "B*") } else { ("f", "B") };
        let mut operator = "S";
        match (shape.fill, shape.stroke) {
            // Under `B`, a translucent stroke would replace the fill instead of lying over it.
            (Some(fill), Some(stroke)) if stroke.colour.a == 255 => {
                self.set_fill(fill);
                operator = both;
            }
            (Some(fill), _) => self.fill(&shape.path, fill, fill_only),
            (None, _) => {}
        }
        if let Some(stroke) = shape.stroke {
            self.set_stroke(stroke);
            self.path(&shape.path, stroke.width * MITER_LIMIT / 2.0, operator);
        }
    }

    fn fill(&mut self, path: &BezPath, colour: Colour, operator: &str) {
        self.set_fill(colour);
        self.path(path, 0.0, operator);
    }

    fn path(&mut self, path: &BezPath, reach: f64, operator: &str) {
        let Some(&PathEl::MoveTo(mut start)) = path.elements().first() else { return };
        let mut at = start;
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(p) => {
                    start = p;
                    self.points(&[p], "m");
                }
                PathEl::LineTo(p) => self.points(&[p], "l"),
                PathEl::QuadTo(control, p) => {
                    let curve = QuadBez::new(at, control, p).raise();
                    self.points(&[curve.p1, curve.p2, p], "c");
                }
                PathEl::CurveTo(first, second, p) => self.points(&[first, second, p], "c"),
                PathEl::ClosePath => self.operator("h"),
            }
            at = element.end_point().unwrap_or(start);
        }
        self.operator(operator);
        self.cover(path.control_box().inflate(reach, reach));
    }

    fn group(&mut self, group: &Group) {
        let outer = self.state;
        if !self.enter(group.transform) {
            return;
        }
        let before = self.content.bounds.take();
        match &group.clip {
            Some(Clip::Rect(clip)) => {
                let rectangle = [clip.x0, clip.y0, clip.width(), clip.height()];
                self.numbers(&rectangle, self.state.decimals.max(3), "re W n");
            }
            Some(Clip::Path(path)) => self.path(path, 0.0, "W n"),
            None => {}
        }
        if group.opacity < 1.0 {
            self.faded(&group.items, group.opacity)
        } else {
            self.items(&group.items)
        }
        let window =
            group.clip.as_ref().map(|clip| self.state.transform.transform_rect_bbox(clip.bounds()));
        let inside = self.content.bounds.map(|all| window.map_or(all, |w| w.intersect(all)));
        self.content.bounds = before.into_iter().chain(inside).reduce(|a, b| a.union(b));
        self.leave(outer);
    }

    fn image(&mut self, bitmap: &Arc<Bitmap>, area: Rect, smooth: bool) {
        let upright = [area.width(), 0.0, 0.0, -area.height(), area.x0, area.y1];
        self.place(self.forms.image(bitmap, smooth), Affine::new(upright), 255);
    }

    fn photo(&mut self, Mirrored { photo, area, reach }: &Mirrored) {
        let (outer, object) = (self.state, Arc::new(XObject::photo(photo)));
        self.operator("q");
        self.path(&kurbo::Shape::to_path(reach, 0.0), 0.0, "W n");
        let bounds = self.content.bounds;
        for placing in mirrorings(*area, *reach) {
            self.place(Arc::clone(&object), placing, 255);
        }
        self.content.bounds = bounds;
        self.leave(outer);
    }

    /// Viewers draw tiling patterns with seams, each in its own way, so a texture's repeats are
    /// laid one by one.
    fn wash(&mut self, wash: &Wash) {
        self.set_alpha('F', 255);
        let outer = self.state;
        self.operator("q");
        self.path(&wash.path, 0.0, "W n");
        let bounds = self.content.bounds;
        match &wash.paint {
            Paint::Gradient(gradient) => {
                let colours = gradient.colours.map(|colour| [colour.r, colour.g, colour.b]);
                let (shading, clipped) = (Shading { radial: gradient.radial, colours }, self.state);
                if self.enter(gradient.placing()) {
                    let _ = writeln!(self.content.bytes, "/{} sh", shading.name());
                    self.content.resources.shadings.insert(shading);
                    self.leave(clipped);
                }
            }
            Paint::Texture(bitmap, repeat) => {
                let area = wash.path.control_box() - repeat.origin().to_vec2();
                let steps = |low: f64, high: f64, size: f64| {
                    ((low / size).floor() as i32..(high / size).ceil() as i32)
                        .map(move |step| f64::from(step) * size)
                };
                for y in steps(area.y0, area.y1, repeat.height()) {
                    for x in steps(area.x0, area.x1, repeat.width()) {
                        self.image(bitmap, *repeat + Vec2::new(x, y), true);
                    }
                }
            }
        }
        self.content.bounds = bounds;
        self.leave(outer);
    }

    fn faded(&mut self, items: &[Item], opacity: f64) {
        let mut layer =
            Encoder::new(self.forms, self.tolerance / largest_scale(self.state.transform));
        layer.items(items);
        let alpha = (opacity * 255.0).round() as u8;
        self.place(Arc::new(XObject::form(layer.content, true)), Affine::IDENTITY, alpha);
    }

    fn place(&mut self, object: Arc<XObject>, transform: Affine, alpha: u8) {
        self.set_alpha('F', alpha);
        self.set_alpha('S', alpha);
        self.set_dash(None);
        let outer = self.state;
        if !self.enter(transform) {
            return;
        }
        self.cover(match object.kind {
            Kind::Form { bounds, .. } => bounds,
            Kind::Image { .. } | Kind::Photo(_) => Rect::new(0.0, 0.0, 1.0, 1.0),
        });
        let objects = &mut self.content.resources.objects;
        let number = *self.object_numbers.entry(object.id).or_insert_with(|| {
            objects.push(object);
            objects.len() - 1
        });
        let _ = writeln!(self.content.bytes, "/X{number} Do");
        self.leave(outer);
    }

    /// Saves the state and transforms. A transform that flattens everything is refused, because
    /// viewers report it as an error.
    fn enter(&mut self, transform: Affine) -> bool {
        if !transform.determinant().is_normal() || !transform.is_finite() {
            return false;
        }
        self.operator("q");
        if transform != Affine::IDENTITY {
            let [a, b, c, d, x, y] = transform.as_coeffs();
            let share = (self.tolerance / 100.0).min(1e-4);
            let decimals = number::decimals_for(largest_scale(transform) * share);
            for value in [a, b, c, d] {
                number::push(&mut self.content.bytes, value, decimals);
            }
            self.numbers(&[x, y], self.state.decimals, "cm");
            self.state.transform *= transform;
            let tolerance = self.tolerance / largest_scale(self.state.transform);
            self.state.decimals = number::decimals_for(tolerance);
        }
        true
    }

    fn leave(&mut self, outer: State) {
        self.operator("Q");
        self.state = outer;
    }

    fn text(&mut self, run: &GlyphRun) {
        self.set_fill(run.colour);
        // Viewers cannot piece together a letter that is built from several glyphs.
        let built = run
            .glyphs
            .windows(2)
            .any(|pair| pair[0].source == pair[1].source || pair[1].advance == 0.0);
        if built {
            let text = fonts::utf16_hex(&run.text);
            let _ = writeln!(self.content.bytes, "/Span<</ActualText<FEFF{text}>>>BDC");
        }
        self.content.bytes.extend_from_slice(b"BT/T");
        let font_slot = self.placeholder();
        self.operator(" 1 Tf");
        let mut pending = PendingText { run: run.clone(), font_slot, slots: Vec::new() };
        let mut at = run.origin;
        for level in run.glyphs.chunk_by(|a, b| a.offset == b.offset) {
            let origin = at + level[0].offset * run.size;
            self.numbers(&[run.size, 0.0, 0.0, -run.size, origin.x, origin.y], 4, "Tm");
            self.glyphs(level, &mut pending.slots);
            at.x += level.iter().map(|glyph| glyph.advance).sum::<f64>() * run.size;
        }
        self.operator(if built { "ET EMC" } else { "ET" });
        self.content.texts.push(pending);
    }

    fn glyphs(&mut self, glyphs: &[Glyph], slots: &mut Vec<usize>) {
        self.content.bytes.extend_from_slice(b"[<");
        for glyph in glyphs {
            slots.push(self.placeholder());
            let kerning = (glyph.natural_advance - glyph.advance) * 1000.0;
            if kerning.abs() > 0.05 {
                self.content.bytes.push(b'>');
                number::push(&mut self.content.bytes, kerning, 1);
                self.content.bytes.push(b'<');
            }
        }
        self.operator(">]TJ");
    }

    /// Leaves room for four hexadecimal digits, and says where.
    fn placeholder(&mut self) -> usize {
        self.content.bytes.extend_from_slice(b"0000");
        self.content.bytes.len() - 4
    }

    fn set_fill(&mut self, colour: Colour) {
        let rgb = [colour.r, colour.g, colour.b];
        if self.state.fill.replace(rgb) != Some(rgb) {
            self.colour(rgb, ["g", "rg"]);
        }
        self.set_alpha('F', colour.a);
    }

    fn set_stroke(&mut self, stroke: Stroke) {
        let rgb = [stroke.colour.r, stroke.colour.g, stroke.colour.b];
        if self.state.stroke.replace(rgb) != Some(rgb) {
            self.colour(rgb, ["G", "RG"]);
        }
        self.set_alpha('S', stroke.colour.a);
        if self.state.width.replace(stroke.width) != Some(stroke.width) {
            self.numbers(&[stroke.width], number::decimals_for(stroke.width / 200.0), "w");
        }
        if self.state.round.replace(stroke.round) != Some(stroke.round) {
            self.operator(if stroke.round { "1 J 1 j" } else { "0 J 0 j" });
        }
        self.set_dash(stroke.dash.filter(|[dash, gap]| dash + gap > 0.0));
    }

    /// Pure black is written as grey, which printers take from the black cartridge alone.
    fn colour(&mut self, rgb: [u8; 3], [grey, coloured]: [&str; 2]) {
        match rgb {
            [0, 0, 0] => self.numbers(&[0.0], 0, grey),
            _ => self.numbers(&rgb.map(|channel| f64::from(channel) / 255.0), 3, coloured),
        }
    }

    fn set_alpha(&mut self, paint: char, alpha: u8) {
        let state = &mut self.state;
        let current = if paint == 'F' { &mut state.fill_alpha } else { &mut state.stroke_alpha };
        if std::mem::replace(current, alpha) != alpha {
            self.content.resources.alphas.insert((paint, alpha));
            let _ = writeln!(self.content.bytes, "/{paint}{alpha} gs");
        }
    }

    fn set_dash(&mut self, dash: Option<[f64; 2]>) {
        if std::mem::replace(&mut self.state.dash, dash) != dash {
            self.content.bytes.push(b'[');
            let lengths = dash.as_slice().as_flattened();
            self.numbers(lengths, self.state.decimals.max(4), "]0 d");
        }
    }

    fn cover(&mut self, area: Rect) {
        let area = self.state.transform.transform_rect_bbox(area);
        self.content.bounds = Some(self.content.bounds.map_or(area, |all| all.union(area)));
    }

    fn points(&mut self, points: &[Point], operator: &str) {
        for point in points {
            number::push(&mut self.content.bytes, point.x, self.state.decimals);
            number::push(&mut self.content.bytes, point.y, self.state.decimals);
        }
        self.operator(operator);
    }

    fn numbers(&mut self, values: &[f64], decimals: usize, operator: &str) {
        values.iter().for_each(|&value| number::push(&mut self.content.bytes, value, decimals));
        self.operator(operator);
    }

    fn operator(&mut self, operator: &str) {
        self.content.bytes.extend_from_slice(operator.as_bytes());
        self.content.bytes.push(b'\n');
    }
}

fn largest_scale(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (a * a + b * b).max(c * c + d * d).sqrt()
}
