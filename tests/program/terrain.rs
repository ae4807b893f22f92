//! The pictures of terrains, places and maps.

use crate::pixels::{Image, luma, step};
use crate::support::Folder;

const TERRAINS: &str = r#"
terrain = [
  { id = "forest", letter = "T", form = "area", look = "forest" },
  { id = "sea", letter = "S", form = "area", look = "sea" },
  { id = "mountain", letter = "M", form = "area", look = "mountain" },
  { id = "moor", letter = "H", form = "area" },
  { id = "railway", letter = "L", form = "line", look = "railway" },
  { id = "track", letter = "K", form = "line" },
]
"#;
/// To a tile's side, so that a millimetre is eight.
const PIXELS: usize = 360;

fn rendered(body: &str, flags: &[&str]) -> Folder {
    let folder = Folder::new();
    folder
        .write("old.toml", "[colours]\nwater = '#d04040'\nleaves = ['#e8e8f8']\nhedge = '#e8e8f8'");
    folder.write("s.toml", format!("format = 1\nset = {{ id = 's', mark = '' }}\n{body}"));
    let said = folder.expect(0, &[&["render", "s.toml", "--format", "png"], flags].concat()).stderr;
    assert!(!said.contains("unfaithful-picture") && !said.contains("crowded-tile"), "{said}");
    folder
}

fn tiles<const N: usize>(body: &str, theme: &str, ids: [&str; N]) -> [Image; N] {
    let folder = rendered(body, &["--pixels", &PIXELS.to_string(), "--theme", theme]);
    ids.map(|id| Image::decode(&folder.bytes(&format!("out/s/png/{id}.png"))))
}

fn mean(image: &Image, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> [u8; 3] {
    let pixels: Vec<_> = rows.flat_map(|y| columns.clone().map(move |x| image.at(x, y))).collect();
    [0, 1, 2]
        .map(|c| (pixels.iter().map(|p| usize::from(p[c])).sum::<usize>() / pixels.len()) as u8)
}

/// The colour of each millimetre along the middle 80% of the north side.
fn border(image: &Image) -> Vec<[u8; 3]> {
    (36..324).step_by(8).map(|x| mean(image, x..x + 8, 0..1)).collect()
}

#[test]
fn every_look_joins_its_own_kind_however_the_tiles_are_turned_and_no_other() {
    let body = format!(
        "{TERRAINS}tile = [{{ id = 'a', edges = 'TLSK' }}, {{ id = 'b', edges = 'MTHS' }}, {{ id = 'c', edges = 'KMLH' }}]"
    );
    for theme in ["storybook", "classic"] {
        let pictures = tiles(&body, theme, ["a", "b", "c"]);
        let sides = pictures.iter().zip(["TLSK", "MTHS", "KMLH"]).flat_map(|(tile, edges)| {
            edges
                .chars()
                .enumerate()
                .map(|(side, kind)| (kind, border(&tile.turned((4 - side) % 4))))
        });
        let sides: Vec<_> = sides.collect();
        for (index, (kind, own)) in sides.iter().enumerate() {
            for (other_kind, other) in &sides[..index] {
                let most =
                    own.iter().zip(other.iter().rev()).map(|(&a, &b)| step(a, b)).max().unwrap();
                assert_eq!(
                    most <= 36,
                    kind == other_kind,
                    "{theme}: {kind} to {other_kind}: {most}"
                );
            }
        }
    }
}

#[test]
fn a_canopy_carries_on_into_the_bleed() {
    let body = format!("{TERRAINS}tile = [{{ id = 'a', edges = 'TFFF' }}]");
    let folder = rendered(&body, &["--bleed", "5mm", "--pixels", "220"]);
    let tile = Image::decode(&folder.bytes("out/s/png/a.png"));
    let outermost: Vec<f64> = (50..170).map(|x| luma(tile.at(x, 1))).collect();
    let crowns = outermost.iter().filter(|&&light| light > 75.0).count();
    assert!((25..115).contains(&crowns), "{crowns}");
    assert!(step(mean(&tile, 50..170, 0..20), mean(&tile, 70..150, 20..40)) < 25);
}

#[test]
fn looks_follow_the_authors_colour_or_a_theme_that_knows_no_terrain() {
    let plain = format!("{TERRAINS}tile = [{{ id = 'a', edges = 'TFSF' }}]");
    let grounds = |body: &str, theme| {
        let [tile] = tiles(body, theme, ["a"]);
        [mean(&tile, 130..230, 0..50), mean(&tile, 130..230, 330..360)]
    };
    let ([forest, sea], [wintry, bloody]) =
        (grounds(&plain, "classic"), grounds(&plain, "old.toml"));
    assert!(luma(wintry) > luma(forest) + 50.0 && bloody[0] > sea[0] + 25, "{wintry:?} {bloody:?}");
    let [autumn, _] = grounds(
        &plain.replace("look = \"forest\"", "look = 'forest', colour = '#c8742a'"),
        "storybook",
    );
    assert!(autumn[0] > autumn[1] + 25 && forest[1] > forest[0] + 25, "{autumn:?} {forest:?}");
}

#[test]
fn motifs_keep_to_their_terrain_and_a_place_has_its_own_picture() {
    let body = "terrain = [{ id = 'moor', letter = 'H', form = 'area', colour = '#303030', motifs = ['coin'] }]
        place = [{ id = 'mint', picture = 'coin' }]
        tile = [{ id = 'a', edges = 'HFFF' }, { id = 'b', edges = 'FFFF', feature = [{ kind = 'mint' }] }]";
    let gold_rows = |tile: Image| -> Vec<usize> {
        let is_gold = |[r, g, b]: [u8; 3]| r > 215 && g > 160 && b < 110;
        (0..PIXELS * PIXELS)
            .filter(|&index| is_gold(tile.rgb[index]))
            .map(|index| index / PIXELS)
            .collect()
    };
    let [moor, mint] = tiles(body, "storybook", ["a", "b"]).map(gold_rows);
    assert!(moor.len() > 300 && moor.iter().all(|row| (12..140).contains(row)), "{}", moor.len());
    assert!(mint.len() > 2000 && mint.iter().all(|row| (90..270).contains(row)), "{}", mint.len());
}

#[test]
fn a_symbol_points_where_it_is_told() {
    let body = "symbol = [{ id = 'vane', spot = 'centre', size = '20mm' }]
        tile = [{ id = 'n', edges = 'FFFF', symbols = ['vane:N'] }, { id = 'e', edges = 'FFFF', symbols = ['vane:E'] }]";
    let [north, east] = tiles(body, "contrast", ["n", "e"]);
    let tip = |tile: &Image| mean(tile, 177..183, 112..124);
    assert!(step(tip(&north.turned(0)), tip(&east.turned(3))) < 4);
    assert!(step(tip(&north), tip(&east)) > 40);
}

#[test]
fn an_example_shows_a_maps_printed_city_and_its_ragged_border() {
    let body = "[[example]]\nid = 'map'\nboard = { map = ['xC', 'x.'] }
        start = [{ tile = 'base/cloister', at = [0, 0] }]\nturns = [{ tile = 'base/cloister', at = [0, 1] }]";
    let picture = Image::decode(&rendered(body, &["--dpi", "127"]).bytes("out/s/examples/map.png"));
    // A pixel is one hundredth of a square, and the picture has a border of six.
    assert_eq!((picture.width, picture.height), (212, 212));
    let [r, g, _] = mean(&picture, 140..170, 40..70);
    assert!(r > g + 20, "the printed city has no roofs");
    assert_eq!(mean(&picture, 130..190, 130..190), [255; 3]);
    assert!(
        luma(mean(&picture, 130..190, 108..110)) < 60.0
            && luma(mean(&picture, 108..110, 130..190)) < 60.0
    );
}

#[test]
fn a_figure_leaves_most_of_its_place_in_view() {
    let gold = |on: &str| {
        let body = format!(
            "place = [{{ id = 'mint', picture = 'coin' }}]
            rule = [{{ id = 'r', when = 'completed', on = 'mint', score = 1 }}]
            tile = [{{ id = 'a', edges = 'FFFF', feature = [{{ kind = 'mint' }}] }}]
            [[example]]\nid = 'e'\nstart = [{{ tile = 'base/cloister', at = [0, 0] }}]
            turns = [{{ tile = 'a', at = [1, 0]{on} }}]"
        );
        let picture =
            Image::decode(&rendered(&body, &["--dpi", "127"]).bytes("out/s/examples/e.png"));
        let middle = (30..80).flat_map(|y| (130..180).map(move |x| (x, y)));
        middle
            .map(|(x, y)| picture.at(x, y))
            .filter(|&[r, g, b]| r > 215 && g > 160 && b < 110)
            .count()
    };
    let (free, claimed) = (gold(""), gold(", on = 'mint'"));
    assert!(free > 200 && claimed * 10 > free * 9, "{free} {claimed}");
}
