//! The SVG back end.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use base64::Engine;
use kurbo::{Affine, BezPath, PathEl, Point, Rect};

use crate::base::markup::escape;
use crate::scene::{Bitmap, Clip, Colour, Item, Mirrored, Paint, Picture, Shape, mirrorings};

/// The picture's frame as a document that is `width_mm` wide.
pub fn write(picture: &Picture, width_mm: f64, title: &str) -> String {
    let mut writer = Writer::default();
    let mut body = String::new();
    writer.items(&picture.items, &mut body);
    let (width, height) = (picture.size.width, picture.size.height);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {} {}\" stroke-linecap=\"round\" \
         stroke-linejoin=\"round\">\n<title>{}</title>\n<defs>\n{}</defs>\n{body}</svg>\n",
        precise(width_mm),
        precise(width_mm * height / width),
        precise(width),
        precise(height),
        escape(title),
        writer.definitions,
    )
}

// Writing to a `String` cannot fail, so this module drops the results of `write!`.
#[derive(Default)]
struct Writer {
    definitions: String,
    shared: HashMap<*const Picture, usize>,
    bitmaps: HashMap<*const Bitmap, usize>,
    photos: HashMap<u128, usize>,
    /// Clips and paints, by the text that follows the id in their definition.
    numbers: HashMap<String, usize>,
}

impl Writer {
    fn items(&mut self, items: &[Item], out: &mut String) {
        for item in items {
            match item {
                Item::Shape(shape) => write_shape(shape, out),
                Item::Group(group) => {
                    let _ = write!(out, "<g{}", transform(group.transform));
                    if group.opacity < 1.0 {
                        let _ = write!(out, " opacity=\"{}\"", precise(group.opacity));
                    }
                    if let Some(clip) = &group.clip {
                        let _ = write!(out, " clip-path=\"url(#d{})\"", self.clip(clip));
                    }
                    out.push_str(">\n");
                    self.items(&group.items, out);
                    out.push_str("</g>\n");
                }
                Item::Shared(picture, placing) => {
                    let id = self.define(picture);
                    let _ = writeln!(out, "<use xlink:href=\"#p{id}\"{}/>", transform(*placing));
                }
                Item::Wash(wash) => {
                    out.push_str("<path d=\"");
                    write_path(&wash.path, out);
                    let _ = writeln!(out, "\" fill=\"url(#d{})\"/>", self.paint(&wash.paint));
                }
                Item::Image(bitmap, area) | Item::Glaze(bitmap, area) => {
                    write_image(bitmap, *area, out)
                }
                Item::Photo(mirrored) => self.photo(mirrored, out),
                Item::Cut(_) => {}
                Item::Text(run) => {
                    // Outlines look the same without the font; the label keeps the words.
                    let _ = write!(out, "<path aria-label=\"{}\" d=\"", escape(&run.text));
                    write_path(&run.outline(), out);
                    out.push('"');
                    write_paint("fill", run.colour, out);
                    out.push_str("/>\n");
                }
            }
        }
    }

    fn define(&mut self, picture: &Arc<Picture>) -> usize {
        if let Some(&id) = self.shared.get(&Arc::as_ptr(picture)) {
            return id;
        }
        let id = self.shared.len();
        self.shared.insert(Arc::as_ptr(picture), id);
        let mut content = String::new();
        self.items(&picture.items, &mut content);
        let _ = writeln!(self.definitions, "<g id=\"p{id}\">\n{content}</g>");
        id
    }

    fn photo(&mut self, Mirrored { photo, area, reach }: &Mirrored, out: &mut String) {
        let next = self.photos.len();
        let id = *self.photos.entry(photo.digest()).or_insert(next);
        if id == next {
            let (kind, file, upright) = match super::jpeg::of(&**photo) {
                Some((file, held)) => ("jpeg", file, held.upright),
                None => ("png", super::png::encode(&photo.bitmap(), 96.0), Affine::IDENTITY),
            };
            let _ = write!(self.definitions, "<g id=\"i{id}\"{}>", transform(upright));
            write_file(kind, &file, Rect::new(0.0, 0.0, 1.0, 1.0), &mut self.definitions);
            self.definitions.push_str("</g>\n");
        }
        let _ = writeln!(out, "<g clip-path=\"url(#d{})\">", self.clip(&Clip::Rect(*reach)));
        for placing in mirrorings(*area, *reach) {
            let _ = writeln!(out, "<use xlink:href=\"#i{id}\"{}/>", transform(placing));
        }
        out.push_str("</g>\n");
    }

    fn clip(&mut self, clip: &Clip) -> usize {
        let outline = match clip {
            Clip::Rect(rect) => format!("<rect{}/>", area(*rect)),
            Clip::Path(path) => {
                let mut data = String::new();
                write_path(path, &mut data);
                format!("<path d=\"{data}\"/>")
            }
        };
        self.element("clipPath", "", &outline)
    }

    fn paint(&mut self, paint: &Paint) -> usize {
        match paint {
            Paint::Gradient(gradient) => {
                let stop = |(at, colour): (f64, Colour)| {
                    format!("<stop offset=\"{at}\" stop-color=\"{}\"/>", colour.hex())
                };
                let stops: String =
                    [0.0, 0.5, 1.0].into_iter().zip(gradient.colours).map(stop).collect();
                let [x, y, to_x, to_y, radius] = [
                    gradient.from.x,
                    gradient.from.y,
                    gradient.to.x,
                    gradient.to.y,
                    gradient.from.distance(gradient.to),
                ]
                .map(precise);
                let (name, place) = if gradient.radial {
                    ("radialGradient", format!("cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""))
                } else {
                    ("linearGradient", format!("x1=\"{x}\" y1=\"{y}\" x2=\"{to_x}\" y2=\"{to_y}\""))
                };
                self.element(name, &format!(" gradientUnits=\"userSpaceOnUse\" {place}"), &stops)
            }
            Paint::Texture(bitmap, repeat) => {
                let next = self.bitmaps.len();
                let id = *self.bitmaps.entry(Arc::as_ptr(bitmap)).or_insert(next);
                if id == next {
                    let _ = write!(self.definitions, "<g id=\"t{id}\">");
                    write_image(bitmap, Rect::new(0.0, 0.0, 1.0, 1.0), &mut self.definitions);
                    self.definitions.push_str("</g>\n");
                }
                let size = transform(Affine::scale_non_uniform(repeat.width(), repeat.height()));
                let place = format!(" patternUnits=\"userSpaceOnUse\"{}", area(*repeat));
                self.element("pattern", &place, &format!("<use xlink:href=\"#t{id}\"{size}/>"))
            }
        }
    }

    /// Defines an element unless there is one just like it, and gives its number.
    fn element(&mut self, name: &str, attributes: &str, content: &str) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(format!("{attributes}>{content}</{name}>")).or_insert_with_key(|rest| {
            let _ = writeln!(self.definitions, "<{name} id=\"d{next}\"{rest}");
            next
        })
    }
}

fn write_shape(shape: &Shape, out: &mut String) {
    out.push_str("<path d=\"");
    write_path(&shape.path, out);
    out.push('"');
    match shape.fill {
        Some(colour) => write_paint("fill", colour, out),
        None => out.push_str(" fill=\"none\""),
    }
    if shape.even_odd {
        out.push_str(" fill-rule=\"evenodd\"");
    }
    if let Some(stroke) = shape.stroke {
        write_paint("stroke", stroke.colour, out);
        let _ = write!(out, " stroke-width=\"{}\"", precise(stroke.width));
        if !stroke.round {
            out.push_str(" stroke-linecap=\"butt\" stroke-linejoin=\"miter\"");
        }
        if let Some([dash, gap]) = stroke.dash {
            let _ = write!(out, " stroke-dasharray=\"{} {}\"", precise(dash), precise(gap));
        }
    }
    out.push_str("/>\n");
}

fn write_paint(attribute: &str, colour: Colour, out: &mut String) {
    let _ = write!(out, " {attribute}=\"{}\"", colour.hex());
    if colour.a < 255 {
        let _ = write!(out, " {attribute}-opacity=\"{:.3}\"", f64::from(colour.a) / 255.0);
    }
}

fn write_image(bitmap: &Bitmap, place: Rect, out: &mut String) {
    write_file("png", &super::png::encode(bitmap, 96.0), place, out);
}

fn write_file(kind: &str, file: &[u8], place: Rect, out: &mut String) {
    let data = base64::engine::general_purpose::STANDARD.encode(file);
    let _ = writeln!(
        out,
        "<image{} preserveAspectRatio=\"none\" xlink:href=\"data:image/{kind};base64,{data}\"/>",
        area(place)
    );
}

fn write_path(path: &BezPath, out: &mut String) {
    for element in path.elements() {
        let (letter, points): (char, &[Point]) = match *element {
            PathEl::MoveTo(p) => ('M', &[p]),
            PathEl::LineTo(p) => ('L', &[p]),
            PathEl::QuadTo(a, p) => ('Q', &[a, p]),
            PathEl::CurveTo(a, b, p) => ('C', &[a, b, p]),
            PathEl::ClosePath => ('Z', &[]),
        };
        out.push(letter);
        for (index, value) in points.iter().flat_map(|p| [p.x, p.y]).enumerate() {
            if index > 0 {
                out.push(' ');
            }
            write_hundredths(value, out);
        }
    }
}

/// Coordinates are most of a file, and formatting floats is most of the time to write one.
fn write_hundredths(value: f64, out: &mut String) {
    let hundredths = (value * 100.0).round() as i64;
    let (whole, part) = (hundredths.unsigned_abs() / 100, (hundredths.unsigned_abs() % 100) as u8);
    if hundredths < 0 {
        out.push('-');
    }
    let _ = write!(out, "{whole}");
    if part != 0 {
        out.push('.');
        out.push(char::from(b'0' + part / 10));
        if part % 10 != 0 {
            out.push(char::from(b'0' + part % 10));
        }
    }
}

fn precise(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 1e4).round() / 1e4 + 0.0
}

fn area(rect: Rect) -> String {
    let [x, y, width, height] = [rect.x0, rect.y0, rect.width(), rect.height()].map(precise);
    format!(" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

fn transform(affine: Affine) -> String {
    if affine == Affine::IDENTITY {
        return String::new();
    }
    let [a, b, c, d, e, f] = affine.as_coeffs().map(precise);
    format!(" transform=\"matrix({a} {b} {c} {d} {e} {f})\"")
}
