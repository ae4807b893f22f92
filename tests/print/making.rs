//! The box, the dice and tokens, and the page on making them.

use kurbo::Rect;

use crate::pdf::{Page, Pdf};
use crate::support::Folder;
use crate::{gates, print, set_with};

/// The widths of a box's walls and their height, between the folds that are printed.
fn walls(page: &Page) -> (Vec<f64>, f64) {
    let folds = page.lines.iter().filter(|stroke| stroke.dashed);
    let upright = folds.map(|stroke| Rect::from_points(stroke.line.p0, stroke.line.p1));
    let mut upright: Vec<Rect> = upright.filter(|fold| fold.width() < 0.01).collect();
    upright.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    (upright.windows(2).map(|pair| pair[1].x0 - pair[0].x0).collect(), upright[0].height())
}

#[test]
fn the_box_holds_the_stack_snugly() {
    for (count, flags, side, stack) in [
        (10, "", 45.0, 20.0),
        (72, "", 45.0, 144.0),
        (72, "--thickness 0.5 --tile-size 40", 40.0, 36.0),
        (1, "--counts gate=40 --thickness 1.5mm", 45.0, 60.0),
    ] {
        let pdf = print(&set_with(&gates(count)), "box", flags);
        let [page] = &pdf.pages[..] else { panic!("{flags}") };
        let (widths, height) = walls(page);
        let [depth, width, again] = widths[..] else { panic!("{widths:?}") };
        assert!((depth - again).abs() < 0.01);
        let (mut inside, mut load) = ([depth, width, height], [side, side, stack]);
        inside.sort_by(f64::total_cmp);
        load.sort_by(f64::total_cmp);
        for (room, load) in inside.into_iter().zip(load) {
            assert!(room > load + 1.0 && room < load * 1.04 + 2.0, "{flags}: {inside:?}");
        }
        assert!(page.text().contains("Mine") && !page.tiles.is_empty());
    }
}

#[test]
fn a_box_too_large_for_the_paper_comes_in_parts() {
    let folder = set_with(&gates(1));
    for (count, paper, pages, several) in [
        (75, "a4", 1, false),
        (76, "a4", 2, false),
        (94, "a4", 2, false),
        (95, "a4", 1, true),
        (66, "letter", 1, false),
        (67, "letter", 2, false),
        (86, "letter", 2, false),
        (87, "letter", 1, true),
        (30, "a5", 2, false),
    ] {
        let pdf = print(&folder, "box", &format!("--counts gate={count} --paper {paper}"));
        let said = ["two halves", "Make 2 of them"].map(|words| pdf.text().contains(words));
        assert_eq!((pdf.pages.len(), said), (pages, [pages == 2, several]), "{count} on {paper}");
        for page in &pdf.pages {
            let inside = page.size.to_rect().inset(-4.99);
            assert!(
                page.lines.iter().all(|s| inside.contains(s.line.p0) && inside.contains(s.line.p1))
            );
        }
    }
}

#[test]
fn where_no_box_fits_the_rest_of_the_kit_is_made() {
    let folder = set_with(&gates(1));
    folder.expect(0, &["print", "mine.toml"]);
    assert!(folder.path("out/mine/box.pdf").exists());
    let run = folder.expect(0, &["print", "mine.toml", "--tile-size", "190"]);
    assert!(run.stderr.contains("there is no box.pdf"), "{}", run.stderr);
    let made = ["box", "tiles"].map(|part| folder.path(&format!("out/mine/{part}.pdf")).exists());
    assert_eq!(made, [false, true]);
    assert_eq!(
        folder.expect(0, &["print", "mine.toml", "--tile-size", "190", "--no-box"]).stderr,
        ""
    );
}

#[test]
fn the_making_page_follows_the_settings() {
    let folder = set_with(&gates(1));
    for (flags, said, unsaid) in [
        ("", "Glue each whole sheet", "both sides"),
        ("--backs fold --thickness 1.5", "tiles of 1.5 mm", "Glue each whole sheet"),
        ("--backs duplex --flip short", "flip on the short edge", "Slide the board"),
        ("--no-box", "cloth bag", "tuck in the lid"),
        ("--counts gate=0", "63 × 88 mm", "cloth bag"),
    ] {
        let pdf = print(&folder, "making", flags);
        assert_eq!(pdf.pages.len(), 1);
        assert!(
            pdf.text().contains(said) && !pdf.text().contains(unsaid),
            "{flags}: {}",
            pdf.text()
        );
    }
    for language in ["cs", "de", "pl", "ru"] {
        let folder = set_with(&format!("language = '{language}'\n{}", gates(1)));
        assert_eq!(print(&folder, "making", "--backs duplex").pages.len(), 1, "{language}");
    }
}

#[test]
fn dice_and_the_contents_of_bags_are_printed() {
    let folder = set_with(
        "[[die]]\nid = 'wind'\nfaces = [10, 20, 30]\n[[die]]\nid = 'tide'\nfaces = [1, 2, 3, 4]\n\
         [[bag]]\nid = 'alms'\nholds = [5, 0, 5]",
    );
    let text = print(&folder, "figures", "").text();
    for words in ["10", "20", "30"] {
        assert_eq!(text.split(' ').filter(|word| *word == words).count(), 2, "{text}");
    }
    for words in ["put it back. Tide 1 Tide 2 Tide 3 Tide 4", "Alms 0 Alms 5 Alms 5"] {
        assert!(text.contains(words), "{words} in {text}");
    }
    let luck = "[[rule]]\nid = 'luck'\nwhen = 'turn-end'\nroll = 'die'\nscore = 1\nper = 'roll'";
    assert!(print(&set_with(luck), "figures", "").text().contains("fill the cube"));
}

#[test]
fn the_score_track_comes_with_two_tokens_for_each_player() {
    let folder = Folder::new();
    folder.expect(0, &["print", "base", "--only", "figures"]);
    let pdf = Pdf::read(&folder.bytes("out/base/figures.pdf"));
    assert_eq!(pdf.pages.len(), 2);
    assert!(pdf.pages[0].text().contains(&format!("100. {}100 mm", "100 50 ".repeat(10))));
}

#[test]
fn every_page_bears_the_version() {
    for (name, flags) in [
        ("Gates".to_owned(), "--calibration --swatches"),
        ("Long name ".repeat(19), "--paper 100x130"),
    ] {
        let folder = set_with(&format!(
            "name = '{name}'\nversion = 37\n[[figure]]\nid = 'bishop'\n{}",
            gates(2)
        ));
        let words = ["print", "mine.toml", "--backs", "duplex"].into_iter().chain(flags.split(' '));
        folder.expect(0, &words.collect::<Vec<_>>());
        let files =
            std::fs::read_dir(folder.path("out/mine")).unwrap().map(|file| file.unwrap().path());
        let pdfs: Vec<_> =
            files.filter(|file| file.extension().is_some_and(|end| end == "pdf")).collect();
        assert!(pdfs.len() >= 5);
        for file in pdfs {
            for page in Pdf::read(&std::fs::read(&file).unwrap()).pages {
                assert!(page.text().contains("v37"), "{file:?}: {}", page.text());
            }
        }
    }
}
