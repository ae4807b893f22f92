//! The backs of cards, and the author's own pictures for backs.

use kurbo::Point;

use crate::cards::cards_of;
use crate::cut_files::{MAGENTA, bounds, colour_at, picture, svg_lines};
use crate::sheets::{assert_near, turned_over};
use crate::support::Folder;
use crate::{gates, print, set_with};

fn with_cards(rest: &str, count: usize) -> Folder {
    let folder = set_with(&format!("name = 'Gates'\n[templates]\ncards = 'cards.md'\n{rest}"));
    folder.write("cards.md", "# Front\nText\n".repeat(count));
    folder
}

#[test]
fn each_card_has_a_back_behind_it_with_its_top_at_the_same_end() {
    let folder = with_cards("", 4);
    for (flags, upright) in [("", true), ("--flip short", false), ("--paper letter", true)] {
        let pdf = print(&folder, "cards", &format!("--backs duplex --marks both {flags}"));
        let [front, back] = &pdf.pages[..] else { panic!("{flags}") };
        let through = turned_over(back, upright);
        let titles = front.texts.iter().filter(|text| text.text == "Front");
        let names: Vec<_> = back.texts.iter().filter(|text| text.text == "Gates").collect();
        assert_eq!(names.len(), 4);
        for (title, name) in titles.zip(names) {
            let card = cards_of(front).into_iter().find(|card| card.contains(title.start)).unwrap();
            let (top, foot) =
                (title.start.midpoint(title.end), through * name.start.midpoint(name.end));
            assert!(card.contains(foot), "{flags}");
            assert_near(
                (top - card.center()).normalize().dot((foot - card.center()).normalize()),
                -1.0,
            );
        }
    }
    assert_eq!(print(&folder, "cards", "--backs duplex --card-backs none").pages.len(), 1);
    assert_eq!(print(&folder, "cards", "--backs fold").pages[0].tiles.len(), 4 * 6);
}

#[test]
fn cards_that_cannot_be_folded_go_without_backs() {
    let flags = ["print", "mine.toml", "--only", "cards", "--backs", "fold", "--paper", "120x200"];
    let run = with_cards("", 1).expect(0, &flags);
    assert!(run.stderr.contains("the cards get no backs"), "{}", run.stderr);
}

#[test]
fn in_the_line_theme_a_cards_back_is_nearly_blank() {
    let folder = with_cards("", 1);
    print(&folder, "cards", "--backs duplex --theme line --paper 80x130 --cut-files");
    let back = picture(&folder, "cards-2");
    let inked = back.pixels().filter(|pixel| pixel.0.iter().any(|&channel| channel < 200)).count();
    assert!((1..20).contains(&(inked * 100 / back.pixels().len())), "{inked}");
}

#[test]
fn the_authors_pictures_go_on_the_backs() {
    let start = "[[tile]]\nid = 'first'\nedges = 'FRFR'\nstage = 'start'";
    let backs = "[backs]\ntile = 'tile.svg'\ncard = 'card.png'\nbleed = 3";
    let folder = with_cards(&format!("{backs}\n{}{start}", gates(1)), 1);
    folder.write("tile.svg", MAGENTA);
    let is_bleed = |x: u32, y: u32| !(30..660).contains(&x) || !(30..910).contains(&y);
    let card = image::RgbImage::from_fn(690, 940, |x, y| {
        if is_bleed(x, y) { [255, 0, 0] } else { [0, 0, 255] }.into()
    });
    card.save(folder.path("card.png")).unwrap();
    let flags = "print mine.toml --only tiles,cards --backs duplex --paper 120x130 --cut-files";
    let run = folder.expect(0, &flags.split(' ').collect::<Vec<_>>());
    assert!(!run.stderr.contains("picture"), "{}", run.stderr);

    let tiles = picture(&folder, "tiles-2");
    let cuts = svg_lines(&folder, "tiles-2", "cut");
    let middles: Vec<_> = cuts.iter().map(|cut| colour_at(&tiles, bounds(cut).center())).collect();
    assert_eq!(middles, [[255, 0, 255], [115, 0, 115]]);
    let (cards, cut) =
        (picture(&folder, "cards-2"), bounds(&svg_lines(&folder, "cards-2", "cut")[0]));
    for (step, colour) in [(0.4, [0, 0, 255]), (-0.4, [255, 0, 0])] {
        for at in
            [Point::new(cut.x0 + step, cut.center().y), Point::new(cut.center().x, cut.y1 - step)]
        {
            assert_eq!(colour_at(&cards, at), colour, "{at}");
        }
    }

    folder.write("mine.toml", folder.text("mine.toml").replace("card.png", "tile.svg"));
    let run = folder.expect(0, &["check", "mine.toml"]);
    assert!(run.stderr.contains("27% of it is cut off"), "{}", run.stderr);
}
