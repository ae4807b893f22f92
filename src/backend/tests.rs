//! The three back ends must make the same picture of one scene.

use std::process::Command;
use std::sync::Arc;

use kurbo::{Affine, Circle, Point, Rect, Shape};
use rayon::prelude::*;

use super::{pdf, raster, svg};
use crate::base::chance::Rng;
use crate::scene::{Bitmap, Colour, Face, Font, Grain, Item, Paint, Picture, Stroke};

/// The scene is a grid of cells this many millimetres wide, each showing one kind of item.
const CELL: f64 = 20.0;
const COLUMNS: usize = 4;
const DPI: u32 = 254;
const CELL_PIXELS: u32 = 200;
/// The mean difference of a channel over a cell, out of 255. Soft edges account for this much.
const TOLERANCE: f64 = 2.5;

const RED: Colour = Colour::rgb(0xc03020);
const BLUE: Colour = Colour::rgb(0x2050b0);

fn cell(draw: impl FnOnce(&mut Picture)) -> Picture {
    let mut picture = Picture::new(CELL, CELL);
    draw(&mut picture);
    picture
}

fn cells() -> Vec<(&'static str, Picture)> {
    let (middle, inner) = ((10.0, 10.0), Rect::new(4.0, 5.0, 16.0, 15.0));
    let turned = |degrees: f64| Affine::rotate_about(degrees.to_radians(), middle);
    let flag = Arc::new(cell(|p| {
        p.fill(p.frame(), BLUE);
        p.fill(Circle::new((6.0, 7.0), 5.0), RED);
    }));
    let clipped = |transform| cell(|p| p.place_clipped(&flag, transform, inner));
    let bitmap = Bitmap::from_fn(120, 100, |x, y| [2 * x as u8, 40, 200, 255 - 2 * y as u8]);
    let words = Font::bundled(Face::Italic).shape("Věž", Default::default());
    let (disc, blend) = (Circle::new(middle, 8.0), [RED, Colour::rgb(0xf0e020), BLUE]);
    let linear = Paint::linear(Point::new(6.0, 4.0), Point::new(13.0, 15.0), blend);
    let radial = Paint::radial(Point::new(7.0, 8.0), 8.0, blend);
    let grain =
        Grain { mottle: 1.0, dabs: 0.0, dab_size: (9.0, 9.0), slope: 1.0, tooth: 0.0, flecks: 0 };
    let texture = Arc::new(grain.texture(Colour::rgb(0x608040), [64.0; 3], Rng::new(1)));
    let textured =
        cell(|p| p.wash(disc, Paint::Texture(texture, Rect::new(9.0, 11.0, 33.0, 35.0))));
    // Viewers stretch it in ways that differ by up to half of one of its pixels.
    let ridge = |n: u32| (n % 24).abs_diff(12) * 8;
    let glaze = Bitmap::from_fn(48, 48, |x, y| [20, 60, 10, (ridge(x) + ridge(y / 2) + 20) as u8]);
    let whole = || cell(|p| p.place(&flag, Affine::IDENTITY));
    vec![
        ("a linear gradient", cell(|p| p.wash(disc, linear))),
        ("a squashed radial gradient", {
            cell(|p| {
                p.group(cell(|p| p.wash(disc, radial)), Affine::scale_non_uniform(1.0, 0.8), None)
            })
        }),
        ("a texture", textured.clone()),
        ("a turned texture", cell(|p| p.group(textured, turned(90.0), None))),
        ("a glaze", cell(|p| p.items.push(Item::Glaze(Arc::new(glaze), p.frame())))),
        ("a clip by a path", cell(|p| p.clip_to(whole(), disc.to_path(0.01)))),
        ("a faded group", cell(|p| p.fade(whole(), 0.5))),
        ("a translucent stroke over a fill", {
            cell(|p| p.draw(inner, Some(RED), Some(Stroke::round(BLUE.faded(0.5), 3.0))))
        }),
        ("dashes", cell(|p| p.stroke(inner, Stroke::butt(BLUE, 2.0).dashed(4.0, 2.0)))),
        ("an upright clip", clipped(Affine::IDENTITY)),
        ("a clip turned by a quarter", clipped(turned(90.0))),
        ("a turned clip", clipped(turned(25.0))),
        ("a clip in a turned group", cell(|p| p.group(clipped(turned(10.0)), turned(30.0), None))),
        ("a skewed clip in a clip", {
            cell(|p| p.group(clipped(Affine::skew(0.4, 0.0)), Affine::IDENTITY, Some(inner)))
        }),
        ("a bitmap", cell(|p| p.items.push(Item::Image(Arc::new(bitmap), inner)))),
        ("text", {
            let line = cell(|p| p.items.push(Item::Text(words)));
            cell(|p| p.group(line, Affine::translate((2.0, 14.0)) * Affine::scale(9.0), None))
        }),
    ]
}

fn scene() -> Picture {
    let cells = cells();
    let rows = cells.len().div_ceil(COLUMNS);
    let mut scene = Picture::new(CELL * COLUMNS as f64, CELL * rows as f64);
    scene.fill(scene.frame(), Colour::WHITE);
    for (index, (_, cell)) in cells.into_iter().enumerate() {
        let corner = ((index % COLUMNS) as f64 * CELL, (index / COLUMNS) as f64 * CELL);
        scene.group(cell, Affine::translate(corner), None);
    }
    scene
}

fn drawn(scene: &Picture) -> Bitmap {
    let pixels = |mm: f64| (mm / CELL) as u32 * CELL_PIXELS;
    raster::draw(scene, pixels(scene.size.width), pixels(scene.size.height))
}

#[track_caller]
fn assert_agrees(other: &Bitmap) {
    let ours = drawn(&scene());
    let mut faults = Vec::new();
    for (index, (name, _)) in cells().into_iter().enumerate() {
        let [left, top] = [index % COLUMNS, index / COLUMNS].map(|n| n as u32 * CELL_PIXELS);
        let mean = |against: &dyn Fn(u32, u32) -> [u8; 4]| {
            let all =
                (0..CELL_PIXELS.pow(2)).map(|n| (left + n % CELL_PIXELS, top + n / CELL_PIXELS));
            let steps = all.flat_map(|(x, y)| ours.pixel(x, y).into_iter().zip(against(x, y)));
            steps.map(|(a, b)| f64::from(a.abs_diff(b))).sum::<f64>()
                / f64::from(3 * CELL_PIXELS.pow(2))
        };
        assert!(mean(&|_, _| [255; 4]) > 4.0 * TOLERANCE, "{name} shows too little");
        let difference = mean(&|x, y| other.pixel(x, y));
        if difference > TOLERANCE {
            faults.push(format!("{name} differs by {difference:.1}"));
        }
    }
    assert_eq!(faults, Vec::<String>::new());
}

/// The scene's PDF as a program shows it, which must write a PPM to its standard output.
fn shown_by(program: &str, arguments: &[&str]) -> Bitmap {
    let [title, author, language] = ["Scene", "", "en"].map(String::from);
    let page = pdf::Page { picture: scene(), bookmarks: Vec::new() };
    let properties = pdf::Properties { title, author, language, duplex: None };
    let bytes = pdf::Writer::default().write(&properties, vec![page].into_par_iter()).unwrap();
    let bytes: Vec<u8> = bytes.flatten().collect();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scene.pdf");
    std::fs::write(&file, bytes).unwrap();
    let mut command = Command::new(program);
    let output = command.args(arguments).args(["-r", &DPI.to_string()]).arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut fields = output.stdout.splitn(5, u8::is_ascii_whitespace).skip(1);
    let [width, height, _] =
        [(); 3].map(|()| str::from_utf8(fields.next().unwrap()).unwrap().parse().unwrap());
    let (pixels, _) = fields.next().unwrap().as_chunks::<3>();
    Bitmap { width, height, rgba: pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect() }
}

#[test]
fn the_svg_agrees_with_the_png() {
    let scene = scene();
    let text = svg::write(&scene, scene.size.width, "Scene");
    let tree = usvg::Tree::from_str(&text, &Default::default(), &Default::default()).unwrap();
    let Bitmap { width, height, .. } = drawn(&scene);
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    assert_agrees(&raster::to_bitmap(pixmap));
}

#[test]
#[ignore = "needs Poppler"]
fn the_pdf_in_poppler_agrees_with_the_png() {
    assert_agrees(&shown_by("pdftoppm", &[]));
}

#[test]
#[ignore = "needs MuPDF"]
fn the_pdf_in_mupdf_agrees_with_the_png() {
    assert_agrees(&shown_by("mutool", &["draw", "-q", "-F", "ppm", "-o", "-"]));
}
