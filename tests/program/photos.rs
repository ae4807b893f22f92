//! Pictures as paint programs, scanners and phones save them.

use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};

use crate::own_art::{faults, painted_with};
use crate::pixels::{Image, step};
use crate::support::{Folder, files_under, project};
use crate::{contents, folder_with};

const GRASS: [u8; 3] = [142, 176, 79];
const RED: [u8; 3] = [200, 60, 50];
const MEADOW: &str = "<rect width='100' height='100' fill='#8eb04f'/>";

fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{content}</svg>")
}

fn saved(name: &str) -> Vec<u8> {
    std::fs::read(project("tests/program/pictures").join(name)).unwrap()
}

/// Each shows grass with a red north side.
fn all_saved() -> Vec<(String, Vec<u8>)> {
    let names = files_under(&project("tests/program/pictures")).into_iter();
    let names = names.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
    let mut all: Vec<_> = names.filter(|name| name != "make.py").map(|n| (saved(&n), n)).collect();
    let mut padded = saved("progressive.jpg");
    padded.splice(2..2, [0xff; 3]);
    all.push((padded, "fill-bytes.jpg".into()));
    all.into_iter().map(|(bytes, name)| (name, bytes)).collect()
}

fn drawn(folder: &Folder) -> Image {
    folder.expect(0, &["render", "set", "--pixels", "200"]);
    Image::decode(&folder.bytes("out/own/png/gate.png"))
}

fn encoded(format: ImageFormat, side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_fn(side, side, |x, y| Rgba(pixel(x, y))).write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[track_caller]
fn assert_right(tile: &Image, name: &str) {
    let (north, middle) =
        (tile.at(tile.width / 2, tile.width / 12), tile.at(tile.width / 2, tile.width * 2 / 3));
    assert!(step(north, RED) <= 5 && step(middle, GRASS) <= 5, "{name}: {north:?} {middle:?}");
}

#[test]
fn every_format_is_drawn_upright_and_in_srgb() {
    for (name, bytes) in all_saved() {
        assert_right(&drawn(&painted_with(&name, bytes)), &name);
    }
}

#[test]
fn so_is_a_picture_inside_an_svg() {
    for name in ["sideways.jpg", "adobe.webp", "cmyk.tif"] {
        let data = base64::engine::general_purpose::STANDARD.encode(saved(name));
        for link in [format!("data:;base64,{data}"), "m%C4%9Bsto%201".into()] {
            let image = format!("<image width='100' height='100' href='{link}'/>");
            let folder = painted_with("a.svg", svg(&image));
            assert_right(&drawn(folder.write("set/město 1", saved(name))), name);
        }
    }
}

#[test]
fn the_svg_of_a_painted_tile_shows_the_same() {
    for name in ["sideways.jpg", "cmyk.jpg", "adobe.png"] {
        let folder = painted_with(name, saved(name));
        drawn(&folder);
        let written = folder.text("out/own/svg/gate.svg");
        assert_eq!(written.contains("image/jpeg"), name.ends_with("jpg"));
        assert_right(&drawn(&painted_with("a.svg", written)), name);
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn so_does_its_pdf() {
    for (name, bytes) in all_saved() {
        let folder = painted_with(&name, bytes);
        folder.expect(0, &["print", "set", "--only", "tiles", "--bleed", "0"]);
        let run = |program: &str, words: &[&str]| {
            let mut command = std::process::Command::new(program);
            let done = command.args(words).arg(folder.path("out/own/tiles.pdf")).output().unwrap();
            assert!(done.status.success() && done.stderr.is_empty(), "{name}: {done:?}");
            done.stdout
        };
        run("qpdf", &["--check"]);
        let page = Image::decode(&run("pdftoppm", &["-png", "-r", "50", "-singlefile"]));
        let is_art = |&[r, _, b]: &[u8; 3]| r.abs_diff(b) > 30;
        let corner = page.rgb.iter().position(is_art).unwrap();
        assert_right(&Image::from_fn(86, 86, |x, y| page.rgb[corner + y * page.width + x]), &name);
    }
}

#[test]
fn a_jpeg_goes_into_the_pdfs_as_it_is_and_all_output_says_srgb() {
    let jpeg = saved("sideways.jpg");
    let folder = painted_with("a.jpg", &jpeg);
    folder.expect(0, &["build", "set"]);
    let scan = &jpeg[jpeg.windows(2).position(|marker| marker == [0xff, 0xda]).unwrap()..];
    for (name, copies) in [("tiles", 1), ("rules", 1)] {
        let pdf = lopdf::Document::load_mem(&folder.bytes(&format!("out/own/{name}.pdf"))).unwrap();
        let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
        assert_eq!(streams.filter(|stream| stream.content.ends_with(scan)).count(), copies);
        assert!(pdf.catalog().unwrap().has(b"OutputIntents"));
    }
    let png = png::Decoder::new(Cursor::new(folder.bytes("out/own/png/gate.png")));
    assert!(png.read_info().unwrap().info().srgb.is_some());
    folder.expect(0, &["build", "set", "--jobs", "1", "-o", "again"]);
    assert!(contents(&folder, "out/own") == contents(&folder, "again/own"));
}

#[test]
fn inks_without_a_profile_get_a_warning() {
    let mut jpeg = saved("cmyk.jpg");
    let at = jpeg.windows(4).position(|word| word == b"acsp").unwrap();
    jpeg[at] = 0;
    assert!(
        faults(&painted_with("a.jpg", jpeg), "set").concat().contains("in CMYK with no colour")
    );
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (bytes, kind) in
        [(&b"8BPS\0\x01"[..], "Photoshop"), (b"%PDF-1.4", "PDF"), (b"\0\0\0\x18ftypheic", "HEIC")]
    {
        assert!(faults(&painted_with("a.png", bytes), "set")[0].contains(kind), "{kind}");
    }
}

#[test]
fn an_svg_may_be_in_latin_1_and_hide_its_text() {
    let declared = "<?xml version='1.0' encoding='ISO-8859-1'?>".to_owned();
    let latin = declared + &svg(&format!("<title>café</title>{MEADOW}"));
    let hidden = [
        "<g style='display:none'><text>a</text></g>",
        "<style>.notes { visibility: hidden }</style><g class='notes'><text>a</text></g>",
        "<defs><text>a</text></defs>",
    ];
    let hidden = hidden.map(|text| svg(&format!("{text}{MEADOW}")).into_bytes());
    for file in hidden.into_iter().chain([latin.chars().map(|letter| letter as u8).collect()]) {
        assert_eq!(drawn(&painted_with("a.svg", file)).at(9, 9), GRASS);
    }
}

#[test]
fn clear_corners_are_filled_from_the_painting() {
    let is_corner = |x: u32, y: u32| x.min(99 - x) + y.min(99 - y) < 8;
    let pixel = |x, y| if is_corner(x, y) { [0; 4] } else { [142, 176, 79, 255] };
    let rounded = svg(&MEADOW.replace("<rect", "<rect rx='7'")).into_bytes();
    for file in [encoded(ImageFormat::Png, 100, pixel), rounded] {
        assert!(drawn(&painted_with("a", file)).rgb.iter().all(|&pixel| step(pixel, GRASS) < 6));
    }
}

#[test]
fn a_painting_may_bring_its_bleed() {
    let is_inside = |at: usize| (30..480).contains(&at);
    let picture =
        Image::from_fn(510, 510, |x, y| if is_inside(x) && is_inside(y) { GRASS } else { RED });
    let folder = painted_with("a.png", Image { per_metre: Some(10_000), ..picture }.encode());
    assert!(folder.expect(0, &["check", "set"]).stderr.contains("art_bleed = \"3mm\""));
    folder.write("set/set.toml", folder.text("set/set.toml") + "art_bleed = '3mm'");
    assert_eq!(faults(&folder, "set"), [""; 0]);
    folder.expect(0, &["render", "set", "--bleed", "5mm", "--pixels", "110"]);
    let tile = Image::decode(&folder.bytes("out/own/png/gate.png"));
    assert_eq!([1, 7, 12, 97, 102].map(|x| tile.at(x, 55)), [RED, RED, GRASS, GRASS, RED]);
}

#[test]
fn a_symbols_clear_border_is_cropped() {
    let is_inside = |at| (200..300).contains(&at);
    let pixel = |x, y| [255, 0, 255, if is_inside(x) && is_inside(y) { 255 } else { 0 }];
    let folder = folder_with(
        "format = 1\n[set]\nid = 'own'\n[[symbol]]\nid = 'dot'\non = 'tile'\npicture = 'dot.png'\n\
         [[tile]]\nid = 'a'\nedges = 'FFFF'\nsymbols = ['dot']",
    );
    folder.write("dot.png", encoded(ImageFormat::Png, 600, pixel));
    folder.expect(0, &["render", "set.toml", "--dpi", "254"]);
    let tile = Image::decode(&folder.bytes("out/own/png/a.png"));
    let side = tile.rgb.iter().filter(|&&pixel| pixel == [255, 0, 255]).count().isqrt();
    assert!((73..=77).contains(&side), "7.5 mm is 75 pixels, not {side}");
}

#[test]
fn a_background_may_be_far_larger_than_the_page() {
    let ground = MEADOW.replace("'100'", "'2e6'").replace("<rect", "<rect x='-1e6' y='-1e6'");
    assert_eq!(drawn(&painted_with("a.svg", svg(&ground))).at(9, 9), GRASS);
}

#[test]
fn an_svg_that_is_too_much_work_is_refused_with_the_cause() {
    // Each element uses the one before it.
    let chain = |length: usize, link: &str| -> String {
        let one = |n: usize| {
            link.replace("THIS", &format!("n{}", n + 1)).replace("LAST", &format!("#n{n}"))
        };
        (0..length).map(one).collect()
    };
    let path = format!("<path id='n0' d='M0 0{}'/>", "l1 1l-1 0".repeat(4000));
    let cases = [
        ("<pattern id='p' width='1e5' height='1e5' patternUnits='userSpaceOnUse'><rect width='5' height='5'/></pattern><rect width='99' height='99' fill='url(#p)'/>".to_owned(), "a pattern"),
        ("<path d='M0 0L1e9 5L5 1e9z'/>".into(), "far beyond"),
        ("<path d='M0 0a1e60 1e60 0 1 1 1e55 1'/>".into(), "far beyond"),
        (chain(12, &format!("<pattern id='THIS'><g fill='url(LAST)'>{}</g></pattern>", "<rect/>".repeat(8))), "patterns are repeated"),
        ("<path d='M0 0H99' stroke='red' stroke-dasharray='1e-5'/>".into(), "dashes"),
        ("<filter id='f'><feMorphology radius='90'/></filter><circle r='99' filter='url(#f)'/>".into(), "filters"),
        (path.clone() + &chain(15, "<g id='THIS'><use href='LAST'/><use href='LAST'/></g>"), "clones"),
        (chain(5000, "<mask id='THIS' mask='url(LAST)'/>"), "deeply nested"),
        (format!("<style>g {{ marker: url(#m) }}</style><marker id='m'>{path}</marker><g>{path}</g>"), "markers"),
        (format!("<style>{}{{ fill: red{} }}</style>", "a,".repeat(2000), ";fill: red".repeat(2000)), "style sheet"),
    ];
    for (content, cause) in cases {
        let said =
            faults(&painted_with("a.svg", svg(&format!("{MEADOW}{content}"))), "set").concat();
        assert!(
            said.contains("`a.svg` is too much work") && said.contains(cause),
            "{cause}: {said}"
        );
    }
    let entities = format!(
        "<!DOCTYPE svg [<!ENTITY a '{}'><!ENTITY b '{}'>]>",
        "a".repeat(9000),
        "&a;".repeat(250)
    );
    let file = entities + &svg(&"&b;".repeat(5000));
    assert!(faults(&painted_with("a.svg", file), "set")[0].contains("entities"));
}
