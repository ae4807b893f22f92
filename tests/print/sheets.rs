//! Tiles, backs, figures and the calibration page.

use std::collections::BTreeSet;

use kurbo::{Affine, Line, Point, Rect, Size};

use crate::pdf::{Page, Pdf, Tile};
use crate::support::Folder;
use crate::{gates, print, set_with};

#[track_caller]
pub fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.inset(-0.005).overlaps(b.inset(-0.005))
}

/// The fine lines that lie wholly on a tile or its bleed.
fn ticks(page: &Page) -> Vec<Line> {
    let is_on_ink = |line: &Line| {
        let span = Rect::from_points(line.p0, line.p1);
        page.tiles.iter().any(|tile| tile.inked.inset(0.01).contains_rect(span))
    };
    page.lines.iter().filter(|s| s.width < 0.19).map(|s| s.line).filter(is_on_ink).collect()
}

/// Where a point of a back page lies, seen through the sheet from its front.
pub fn turned_over(page: &Page, about_upright_edge: bool) -> Affine {
    match about_upright_edge {
        true => Affine::new([-1.0, 0.0, 0.0, 1.0, page.size.width, 0.0]),
        false => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, page.size.height]),
    }
}

#[test]
fn tiles_are_true_to_size_inside_the_margins_of_every_page() {
    let folder = set_with(&gates(25));
    for (flags, paper, side, bleed, margin) in [
        ("", (210.0, 297.0), 45.0, 2.0, 5.0),
        ("--paper letter --bleed 0", (215.9, 279.4), 45.0, 0.0, 5.0),
        ("--paper a3 --tile-size 44mm --bleed 3mm", (297.0, 420.0), 44.0, 3.0, 5.0),
        ("--paper 8x6in --tile-size 1.75in --margin 1cm", (203.2, 152.4), 44.45, 2.0, 10.0),
    ] {
        let pdf = print(&folder, "tiles", flags);
        assert_eq!(pdf.tile_counts().iter().sum::<usize>(), 25);
        for page in &pdf.pages {
            assert_near(page.size.width, paper.0);
            assert_near(page.size.height, paper.1);
            let inside = page.size.to_rect().inset(0.01 - margin);
            for (index, tile) in page.tiles.iter().enumerate() {
                assert_near(tile.cut.width(), side);
                assert_near(tile.cut.height(), side);
                assert_near(tile.inked.width(), side + 2.0 * bleed);
                assert!(inside.contains_rect(tile.inked), "{flags}");
                assert!(!page.tiles[..index].iter().any(|other| overlap(other.inked, tile.inked)));
            }
            let ticks = ticks(page);
            let lines = page.lines.iter().map(|stroke| stroke.line);
            let ends = lines.filter(|line| !ticks.contains(line)).flat_map(|l| [l.p0, l.p1]);
            let texts = page.texts.iter().flat_map(|text| [text.start, text.end]);
            for point in ends.chain(texts) {
                assert!(inside.contains(point), "{flags}: {point}");
                let is_near = |tile: &Tile| tile.cut.inset(0.39).contains(point);
                assert!(!page.tiles.iter().any(is_near), "{flags}: {point}");
            }
        }
    }
}

#[test]
fn counts_round_a_full_page_leave_no_blank_page() {
    let folder = set_with(&gates(1));
    for (flags, full) in [("", 20), ("--paper letter", 20), ("--bleed 0", 24)] {
        for (count, pages) in
            [(full - 1, vec![full - 1]), (full, vec![full]), (full + 1, vec![full, 1])]
        {
            assert_eq!(
                print(&folder, "tiles", &format!("{flags} --counts gate={count}")).tile_counts(),
                pages
            );
        }
    }
    assert_eq!(print(&folder, "tiles", "--counts gate=20 --backs duplex").tile_counts(), [20, 20]);
    assert_eq!(print(&folder, "tiles", "--counts gate=10 --backs fold").tile_counts(), [20]);
}

#[test]
fn every_cut_has_a_mark_at_both_ends() {
    for flags in ["", "--bleed 0"] {
        let page = &print(&set_with(&gates(7)), "tiles", flags).pages[0];
        let marks = page.crop_marks();
        assert!(marks.iter().all(|mark| mark.length() > 2.99));
        for Rect { x0, y0, x1, y1 } in page.tiles.iter().map(|tile| tile.cut) {
            let along = |at: f64, axis: fn(Point) -> f64| {
                marks
                    .iter()
                    .filter(|m| (axis(m.p0) - at).abs() + (axis(m.p1) - at).abs() < 0.01)
                    .count()
            };
            assert_eq!(
                [along(x0, |p| p.x), along(x1, |p| p.x), along(y0, |p| p.y), along(y1, |p| p.y)],
                [2; 4]
            );
        }
    }
}

#[test]
fn crop_marks_are_three_millimetres_long_on_a4() {
    let folder = set_with(&gates(24));
    for flags in [
        "",
        "--bleed 0",
        "--bleed 0 --tile-size 48.9",
        "--backs fold",
        "--backs duplex --marks both",
    ] {
        for part in ["tiles", "cards"] {
            for page in print(&folder, part, flags).pages {
                let shortest = page.crop_marks().iter().map(|mark| mark.length()).reduce(f64::min);
                assert!(shortest.unwrap() > 2.99, "{part} {flags}: {shortest:?}");
            }
        }
    }
}

#[test]
fn ticks_on_the_bleed_point_at_every_corner_and_spare_the_tiles() {
    let folder = set_with(&gates(7));
    for (flags, index) in [("", 0), ("--backs duplex --marks back --back-offset-x 1", 1)] {
        let page = &print(&folder, "tiles", flags).pages[index];
        let ticks = ticks(page);
        assert_eq!(ticks.len(), 7 * 8);
        for cut in page.tiles.iter().map(|tile| tile.cut) {
            assert!(!ticks.iter().any(|t| cut.inset(0.5).overlaps(Rect::from_points(t.p0, t.p1))));
            for corner in [cut.x0, cut.x1].into_iter().flat_map(|x| [(x, cut.y0), (x, cut.y1)]) {
                let aims = |tick: &&Line| {
                    let way = tick.p0 - Point::from(corner);
                    way.length() < 1.0 && way.cross(tick.p1 - tick.p0).abs() < 0.01
                };
                assert_eq!(ticks.iter().filter(aims).count(), 2);
            }
        }
    }
    for flags in ["--bleed 0", "--marks none"] {
        assert_eq!(ticks(&print(&folder, "tiles", flags).pages[0]), []);
    }
}

#[test]
fn the_choice_of_tiles_decides_whether_there_is_a_sheet() {
    for (rest, wanted) in [
        (format!("[print]\ncounts = {{ gate = 0 }}\n{}", gates(1)), false),
        ("[print]\ntiles = ['base/cloister']".to_owned(), true),
    ] {
        let folder = set_with(&rest);
        folder.expect(0, &["print", "mine.toml"]);
        assert_eq!(folder.path("out/mine/tiles.pdf").exists(), wanted);
    }
}

#[test]
fn marks_go_on_the_chosen_side() {
    let folder = set_with(&gates(1));
    for (side, wanted) in [("front", [8, 0]), ("back", [0, 8]), ("both", [8, 8]), ("none", [0, 0])]
    {
        let pdf = print(&folder, "tiles", &format!("--backs duplex --marks {side}"));
        assert_eq!([0, 1].map(|page| pdf.pages[page].crop_marks().len()), wanted);
    }
}

#[test]
fn each_back_is_behind_its_own_front() {
    let start = "[[tile]]\nid = \"first\"\nedges = \"FRFR\"\ncount = 2\nstage = \"start\"";
    let folder = set_with(&format!("{}{start}", gates(5)));
    for (flags, upright) in [
        ("--flip long", true),
        ("--flip short", false),
        ("--flip long --paper 297x210", false),
        ("--flip short --paper 297x210 --scale-x 101 --scale-y 99", true),
    ] {
        let pdf = print(&folder, "tiles", &format!("--backs duplex {flags}"));
        let [front, back] = pdf.pages.as_slice() else { panic!("{flags}") };
        assert_eq!(pdf.tile_counts(), [7, 7]);
        for (front_tile, back_tile) in front.tiles.iter().zip(&back.tiles) {
            let behind = turned_over(back, upright) * back_tile.cut.center();
            assert_near(behind.distance(front_tile.cut.center()), 0.0);
            assert_near(back_tile.cut.width(), front_tile.cut.width());
        }
        let dark: Vec<usize> =
            (0..7).filter(|&n| back.tiles[n].form != back.tiles[0].form).collect();
        assert_eq!(dark, [5]);
        assert!(front.text().contains(if flags.contains("long") {
            "long edge"
        } else {
            "short edge"
        }));
    }
}

#[test]
fn folding_brings_each_back_onto_its_front() {
    for flags in ["", "--bleed 0", "--paper letter --tile-size 30mm"] {
        let page = &print(&set_with(&gates(7)), "tiles", &format!("--backs fold {flags}")).pages[0];
        let fold = page.lines.iter().find(|stroke| stroke.dashed).unwrap().line.p0.x;
        let (fronts, backs) = page.tiles.split_at(7);
        assert_eq!(backs.len(), 7);
        for (front, back) in fronts.iter().zip(backs) {
            assert!(front.inked.x1 < fold + 0.01);
            assert_near(fold - front.cut.x1, back.cut.x0 - fold);
            assert_near(front.cut.y0, back.cut.y0);
            assert!(back.transform.determinant() > 0.0, "a back is not drawn mirrored");
        }
    }
}

#[test]
fn a_folded_sheet_has_a_mark_at_both_ends_of_a_row() {
    let page = &print(&set_with(&gates(2)), "tiles", "--backs fold").pages[0];
    let row = page.tiles[0].cut.union(page.tiles[1].cut);
    let marks = page.crop_marks();
    let level: Vec<_> =
        marks.iter().filter(|m| (m.p0.y - row.y0).abs() + (m.p1.y - row.y0).abs() < 0.01).collect();
    assert_eq!(level.len(), 2);
    assert!(level[0].p1.x < row.x0 && level[1].p0.x > row.x1);
}

#[test]
fn offsets_move_the_backs_as_seen_with_the_footer_below() {
    let folder = set_with(&gates(3));
    for (flip, upright) in [("long", true), ("short", false)] {
        let flags =
            format!("--backs duplex --flip {flip} --back-offset-x 1.5mm --back-offset-y -2mm");
        let pdf = print(&folder, "tiles", &flags);
        let behind = turned_over(&pdf.pages[1], upright) * pdf.pages[1].tiles[0].cut.center();
        let shift = behind - pdf.pages[0].tiles[0].cut.center();
        assert_near(shift.x, -1.5);
        assert_near(shift.y, -2.0);
    }
}

#[test]
fn scale_correction_stretches_each_axis_and_the_ruler() {
    let page = &print(&set_with(&gates(1)), "tiles", "--scale-x 101 --scale-y 98%").pages[0];
    assert_near(page.tiles[0].cut.width(), 45.45);
    assert_near(page.tiles[0].cut.height(), 44.1);
    assert_near(page.lines.iter().map(|stroke| stroke.line.length()).fold(0.0, f64::max), 101.0);
}

#[test]
fn every_page_has_its_footer() {
    let pdf = print(
        &set_with(&format!("name = \"Gates (and) \\\\ more\"\n{}", gates(21))),
        "tiles",
        "--backs duplex",
    );
    assert_eq!(pdf.pages.len(), 4);
    for (index, page) in pdf.pages.iter().enumerate() {
        for words in
            ["100 mm", "Print at 100%", "Gates (and) \\ more", &format!("Page {} of 4", index + 1)]
        {
            assert!(page.text().contains(words), "{words} in {}", page.text());
        }
        assert!(page.lines.iter().any(|stroke| (stroke.line.length() - 100.0).abs() < 0.01));
    }
}

#[test]
fn flags_override_the_set() {
    let folder =
        set_with(&format!("[print]\ntile_size = \"4cm\"\npaper = \"letter\"\n{}", gates(1)));
    assert_near(print(&folder, "tiles", "").pages[0].tiles[0].cut.width(), 40.0);
    let page = &print(&folder, "tiles", "--tile-size 50").pages[0];
    assert_near(page.tiles[0].cut.width(), 50.0);
    assert_near(page.size.width, 215.9);
}

#[test]
fn tiles_can_be_chosen_counted_and_shared() {
    let folder =
        set_with(&format!("{}[[tile]]\nid = \"lane\"\nedges = \"FRFR\"\ncount = 2", gates(3)));
    let total = |flags| print(&folder, "tiles", flags).tile_counts().iter().sum::<usize>();
    assert_eq!(total("--tiles lane"), 2);
    assert_eq!(total("--counts gate=0,lane=7"), 7);
    assert_eq!(total("--tiles gate,base/cloister --counts base/cloister=1,lane=9"), 4);
    assert_eq!(total("--with-required"), 77);

    folder.write("other.toml", format!("format = 1\n[set]\nid = \"other\"\n{}", gates(4)));
    folder.expect(0, &["print", "mine.toml", "other.toml", "--together"]);
    assert_eq!(Pdf::read(&folder.bytes("out/mine+other/tiles.pdf")).tile_counts(), [9]);
}

#[test]
fn the_base_game_is_small_vector_and_the_same_with_any_threads() {
    let folder = Folder::new();
    folder.expect(0, &["print", "base"]);
    folder.expect(0, &["print", "base", "--jobs", "1", "-o", "again"]);
    for part in ["tiles", "figures", "cards", "rules"] {
        let bytes = folder.bytes(&format!("out/base/{part}.pdf"));
        assert!(bytes == folder.bytes(&format!("again/base/{part}.pdf")), "{part}");
        assert!(bytes.len() < 3_000_000, "{part}: {}", bytes.len());
        let file = lopdf::Document::load_mem(&bytes).unwrap();
        let all = format!("{:?}", file.objects);
        for wanted in ["/PrintScaling /None", "/Outlines", "/Title", "/TrimBox", "+Alegreya"] {
            assert!(all.contains(wanted), "{part}: {wanted}");
        }
        // Only the ground's textures and glazes are pixels, and none is as large as a tile.
        let width = |object: &lopdf::Object| {
            object.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok()
        };
        assert!(file.objects.values().filter_map(width).all(|width| width <= 256), "{part}");
    }
    let tiles = Pdf::read(&folder.bytes("out/base/tiles.pdf"));
    let forms: BTreeSet<_> =
        tiles.pages.iter().flat_map(|page| &page.tiles).map(|tile| tile.form).collect();
    assert_eq!(forms.len(), 72);

    let figures = Pdf::read(&folder.bytes("out/base/figures.pdf"));
    let (track, meeples) = figures.pages.split_last().unwrap();
    assert_eq!(meeples.iter().map(|page| page.pictures).sum::<usize>(), 5 * 8 * 2);
    let numbers = (0..50).map(|n| n.to_string()).collect::<Vec<_>>().join(" ");
    assert!(track.text().contains(&numbers));
}

#[test]
fn a_set_without_tiles_still_gets_a_kit() {
    let folder = set_with(
        "[[figure]]\nid = \"bishop\"\ncount = 2\n[[figure]]\nid = \"coin\"\nneutral = true\ntoken = true",
    );
    folder.expect(0, &["print", "mine.toml", "--players", "red,pink,grey"]);
    let made = ["tiles", "figures", "cards", "rules"]
        .map(|part| folder.path(&format!("out/mine/{part}.pdf")).exists());
    assert_eq!(made, [false, true, true, true]);
    assert_eq!(Pdf::read(&folder.bytes("out/mine/figures.pdf")).pages[0].pictures, (3 * 2 + 1) * 2);
}

/// Plays a printer that puts backs 3 mm right and 2 mm low, and a user who reads the scales.
#[test]
fn the_calibration_page_reads_off_the_offsets_that_cancel_a_printers_error() {
    let folder = set_with(&gates(1));
    for (flip, upright) in [("long", true), ("short", false)] {
        let pdf = print(&folder, "calibration", &format!("--flip {flip} --back-offset-x 4"));
        let printer = turned_over(&pdf.pages[1], upright) * Affine::translate((3.0, 2.0));
        let arm = pdf.pages[1].lines.iter().find(|stroke| stroke.width > 0.25).unwrap();
        let cross = printer * arm.line.midpoint();
        let middle = Size::to_rect(pdf.pages[0].size).center();
        let fives: Vec<Point> =
            pdf.pages[0].texts.iter().filter(|t| t.text == "5").map(|t| t.start).collect();
        let x = (cross.x - middle.x) * (fives[0].x - middle.x).signum();
        let y = (cross.y - middle.y) * (fives[1].y - middle.y).signum();

        let flags = format!("--backs duplex --flip {flip} --back-offset-x {x} --back-offset-y {y}");
        let tiles = print(&folder, "tiles", &flags);
        let [front, back] = [0, 1].map(|page| tiles.pages[page].tiles[0].cut.center());
        assert_near((printer * back).distance(front), 0.0);
        assert!(pdf.text().contains("148 148.5") && pdf.text().contains("scale_x 101.35 101.01"));
    }
}
