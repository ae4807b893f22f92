//! Sheets for cutting machines.

use image::RgbImage;
use kurbo::{BezPath, Point, Rect, Shape};

use crate::sheets::assert_near;
use crate::support::Folder;
use crate::{gates, print, set_with};

pub const MAGENTA: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>\
                           <path d='M0 0H9V9H0Z' fill='#f0f'/></svg>";

/// The corners of each line of a layer.
pub fn svg_lines(folder: &Folder, sheet: &str, layer: &str) -> Vec<Vec<Point>> {
    let text = folder.text(&format!("out/mine/cut/{sheet}.svg"));
    let file = roxmltree::Document::parse(&text).unwrap();
    let group = file.descendants().find(|node| node.attribute("id") == Some(layer)).unwrap();
    let paths = group.children().filter_map(|node| BezPath::from_svg(node.attribute("d")?).ok());
    paths.map(|path| path.iter().filter_map(|step| step.end_point()).collect()).collect()
}

pub fn bounds(corners: &[Point]) -> Rect {
    corners.iter().fold(Rect::from_points(corners[0], corners[0]), |all, &at| all.union_pt(at))
}

pub fn picture(folder: &Folder, sheet: &str) -> RgbImage {
    image::load_from_memory(&folder.bytes(&format!("out/mine/cut/{sheet}.png"))).unwrap().into()
}

/// `at` is in millimetres.
pub fn colour_at(picture: &RgbImage, at: Point) -> [u8; 3] {
    picture[((at.x * 300.0 / 25.4) as u32, (at.y * 300.0 / 25.4) as u32)].0
}

fn dxf_lines(folder: &Folder, sheet: &str, layer: &str, height: f64) -> Vec<Vec<Point>> {
    let text = folder.text(&format!("out/mine/cut/{sheet}.dxf"));
    let words: Vec<&str> = text.lines().collect();
    let mut lines: Vec<Vec<Point>> = Vec::new();
    for entity in words.as_chunks::<2>().0.chunk_by(|_, next| next[0] != "0") {
        let value = |code| entity.iter().find(|pair| pair[0] == code).map(|pair| pair[1]);
        let number = |code| value(code).unwrap().parse::<f64>().unwrap();
        match entity[0][1] {
            _ if value("8") != Some(layer) => {}
            "POLYLINE" => lines.push(Vec::new()),
            "VERTEX" => {
                lines.last_mut().unwrap().push((number("10"), height - number("20")).into())
            }
            _ => {}
        }
    }
    lines
}

#[test]
fn the_cuts_lie_on_the_picture_and_on_the_pdf() {
    let folder = set_with(&format!("[backs]\ntile = 'art.svg'\n{}art = 'art.svg'", gates(3)));
    folder.write("art.svg", MAGENTA);
    let flags = "--cut-files --paper a5 --marks none --backs duplex --flip short --back-offset-x 2 \
                 --scale-x 102 --scale-y 99";
    let pdf = print(&folder, "tiles", flags);
    for (page, sheet) in pdf.pages.iter().zip(["tiles-1", "tiles-2"]) {
        let (cuts, picture) = (svg_lines(&folder, sheet, "cut"), picture(&folder, sheet));
        assert_eq!((cuts.len(), picture.dimensions()), (3, (1748, 2480)));
        assert_eq!(
            bounds(&svg_lines(&folder, sheet, "paper")[0]),
            Rect::new(0.0, 0.0, 148.0, 210.0)
        );
        for (cut, tile) in cuts.iter().zip(&page.tiles) {
            assert_near(bounds(cut).origin().distance(tile.cut.origin()), 0.0);
            assert_near((bounds(cut).size() - tile.cut.size()).to_vec2().length(), 0.0);
        }
        let inked = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 0, 255]);
        let middles = inked.map(|(x, y, _)| Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
        let inked = bounds(&middles.collect::<Vec<_>>()).scale_from_origin(25.4 / 300.0);
        let wanted = bounds(&cuts.concat()).inflate(2.0 * 1.02, 2.0 * 0.99);
        let off = [
            inked.x0 - wanted.x0,
            inked.y0 - wanted.y0,
            inked.x1 - wanted.x1,
            inked.y1 - wanted.y1,
        ];
        assert!(off.iter().all(|off| off.abs() < 0.13), "{sheet}: {off:?}");
    }
}

#[test]
fn every_piece_has_its_lines_in_both_files() {
    let folder = set_with(&format!("[[figure]]\nid = 'bishop'\n{}", gates(2)));
    let flags = ["--cut-files", "--paper", "a5", "--theme", "line", "--players", "red,blue"];
    folder.expect(0, &[&["build", "mine.toml", "--format", "svg"], &flags[..]].concat());
    for (sheet, cuts, folds) in [("tiles-1", 2, 0), ("figures-1", 2, 6), ("box-1", 1, 12)] {
        for (layer, count) in [("cut", cuts), ("fold", folds)] {
            let (svg, dxf) =
                (svg_lines(&folder, sheet, layer), dxf_lines(&folder, sheet, layer, 210.0));
            assert_eq!([svg.len(), dxf.len()], [count; 2], "{sheet} {layer}");
            assert_eq!(svg.concat().len(), dxf.concat().len());
            svg.concat()
                .iter()
                .zip(dxf.concat())
                .for_each(|(a, b)| assert_near(a.distance(b), 0.0));
        }
        assert!(folder.text("out/mine/index.html").contains(&format!("cut/{sheet}.dxf")));
    }
    let card = bounds(&svg_lines(&folder, "cards-1", "cut")[0]);
    assert_near(card.perimeter(0.0), 2.0 * (63.0 + 88.0));
    let drawn = picture(&folder, "box-1");
    for pair in svg_lines(&folder, "box-1", "cut")[0].windows(2) {
        assert!(colour_at(&drawn, pair[0].midpoint(pair[1]))[0] < 100, "{pair:?}");
    }

    folder.expect(0, &["print", "mine.toml", "--only", "tiles"]);
    let left = ["tiles-1", "box-1"]
        .map(|sheet| folder.path(&format!("out/mine/cut/{sheet}.svg")).exists());
    assert_eq!(left, [false, true], "cut files go when their PDF changes");
}
