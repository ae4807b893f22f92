//! What other programs make of the PDFs. A blank page passes `qpdf --check`, so these render.

use std::process::Command;

use crate::cards::{PANGRAMS, rule};
use crate::support::{Folder, files_under, project};
use crate::{gates, print, set_with};

/// 20 pixels to the millimetre.
const FINE: u32 = 508;

/// Runs a program that must succeed without complaint.
pub fn tool(folder: &Folder, program: &str, arguments: &[&str]) -> Vec<u8> {
    let output =
        Command::new(program).args(arguments).current_dir(folder.path("")).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{program} {arguments:?}: {output:?}"
    );
    output.stdout
}

struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn decode(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut samples).unwrap();
        let pixels =
            samples.chunks(info.color_type.samples()).map(|p| [p[0], p[1], p[2]]).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    fn render(folder: &Folder, file: &str, page: usize, dpi: u32) -> Self {
        let (page, dpi) = (page.to_string(), dpi.to_string());
        let bytes = tool(folder, "pdftoppm", &["-r", &dpi, "-f", &page, "-l", &page, file]);
        let mut fields = bytes.splitn(5, u8::is_ascii_whitespace).skip(1);
        let [width, height, _] =
            [(); 3].map(|()| str::from_utf8(fields.next().unwrap()).unwrap().parse().unwrap());
        Self { width, height, pixels: fields.next().unwrap().as_chunks().0.to_vec() }
    }

    /// Marks and text are black or grey, so this is art.
    fn is_coloured(&self, x: usize, y: usize) -> bool {
        let [r, g, b] = self.pixels[y * self.width + x];
        r != g || g != b
    }

    /// Left, top, right and bottom of the art between two columns, in pixels.
    fn art(&self, columns: std::ops::Range<usize>) -> [usize; 4] {
        let all = (0..self.height).flat_map(|y| columns.clone().map(move |x| (x, y)));
        all.filter(|&(x, y)| self.is_coloured(x, y))
            .fold([usize::MAX, usize::MAX, 0, 0], |[l, t, r, b], (x, y)| {
                [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)]
            })
    }
}

/// Within 0.1 mm, at `FINE`.
#[track_caller]
fn assert_close(found: [usize; 4], wanted: [usize; 4]) {
    assert!(
        found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2),
        "{found:?} is not {wanted:?}"
    );
}

const TILES: &str = "out/mine/tiles.pdf";

#[test]
#[ignore = "needs Poppler"]
fn a_rendered_tile_is_within_a_tenth_of_a_millimetre() {
    let folder = set_with(&gates(1));
    for (flags, side) in
        [("--bleed 0", 900), ("--bleed 0 --tile-size 44mm", 880), ("--paper letter", 980)]
    {
        print(&folder, "tiles", flags);
        let page = Image::render(&folder, TILES, 1, FINE);
        let [left, top, right, bottom] = page.art(0..page.width);
        assert_close([0, 0, right - left, bottom - top], [0, 0, side, side]);
    }
}

#[test]
#[ignore = "needs Poppler"]
fn rendered_backs_lie_behind_their_fronts() {
    let folder = set_with(&gates(1));
    for way in ["duplex --flip long", "duplex --flip short", "fold"] {
        print(&folder, "tiles", &format!("--paper 140x160 --backs {way}"));
        let (width, height) = (2800, 3200);
        let front = Image::render(&folder, TILES, 1, FINE);
        let [left, top, right, bottom] = front.art(0..width / 2);
        let back = match way {
            "fold" => front.art(width / 2..width),
            _ => Image::render(&folder, TILES, 2, FINE).art(0..width),
        };
        if way.ends_with("short") {
            assert_close(back, [left, height - bottom, right, height - top]);
        } else {
            assert_close(back, [width - right, top, width - left, bottom]);
        }
    }
}

#[test]
#[ignore = "needs Poppler"]
fn a_page_agrees_with_the_pngs_of_its_tiles() {
    let others = "[[tile]]\nid = 'priory'\nedges = 'FFRF'\ncloister = true\n[[tile]]\nid = 'ford'\nedges = 'WRWR'";
    let folder = set_with(&format!("{}{others}", gates(1)));
    folder.expect(0, &["render", "mine.toml", "--format", "png", "--dpi", "508"]);
    let pdf = print(&folder, "tiles", "");
    let page = Image::render(&folder, TILES, 1, FINE);
    for (place, tile) in pdf.pages[0].tiles.iter().enumerate() {
        let [left, top] = [tile.cut.x0, tile.cut.y0].map(|mm| (mm * 20.0).round() as usize);
        for (index, id) in ["gate", "priory", "ford"].iter().enumerate() {
            let png = Image::decode(&folder.bytes(&format!("out/mine/png/{id}.png")));
            let difference = png.pixels.iter().enumerate().map(|(n, pixel)| {
                let printed =
                    page.pixels[(top + n / png.width) * page.width + left + n % png.width];
                (0..3)
                    .map(|channel| f64::from(pixel[channel].abs_diff(printed[channel])))
                    .sum::<f64>()
            });
            let mean = difference.sum::<f64>() / (3 * png.pixels.len()) as f64;
            // Poppler enlarges the coarse glaze half a cell off, which costs about 3 along a river.
            let is_right = if index == place { mean < 4.0 } else { mean > 12.0 };
            assert!(is_right, "{id} differs by {mean} from place {place}");
        }
    }
}

#[test]
#[ignore = "needs Poppler"]
fn poppler_copies_out_four_languages() {
    let folder = set_with(&rule("Řád", &format!("{}\n\nза́мок office", PANGRAMS.join("\n\n"))));
    print(&folder, "rules", "");
    let text = String::from_utf8(tool(&folder, "pdftotext", &["-raw", "out/mine/rules.pdf", "-"]))
        .unwrap();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in PANGRAMS.into_iter().chain(["за́мок office"]) {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn every_page_of_every_bundled_set_is_valid_and_has_ink() {
    let folder = Folder::new();
    for set in std::fs::read_dir(project("tilesets"))
        .unwrap()
        .map(Result::unwrap)
        .filter(|e| e.path().is_dir())
    {
        folder.expect(0, &["print", set.file_name().to_str().unwrap()]);
    }
    let pdfs: Vec<_> = files_under(&folder.path("out"))
        .into_iter()
        .filter(|f| f.extension() == Some("pdf".as_ref()))
        .collect();
    assert!(pdfs.len() >= 27);
    for path in pdfs {
        let file = path.to_str().unwrap();
        tool(&folder, "qpdf", &["--check", file]);
        for number in 1..=lopdf::Document::load(&path).unwrap().get_pages().len() {
            let page = Image::render(&folder, file, number, 20);
            let above_footer = &page.pixels[..page.pixels.len() * 9 / 10];
            assert!(
                above_footer.iter().filter(|p| **p != [255; 3]).count() > 100,
                "{file}, page {number}"
            );
        }
    }
}
