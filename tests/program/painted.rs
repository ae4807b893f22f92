//! The painted themes, measured.

use crate::pixels::{Image, step};
use crate::support::Folder;

/// Field, city ground and road at the border of bought tiles.
const EDITIONS: [(&str, [[u8; 3]; 3]); 2] = [
    ("storybook", [[0x6c, 0x98, 0x30], [0xa6, 0x74, 0x3e], [0xed, 0xeb, 0xe5]]),
    ("watercolour", [[0xa6, 0xcc, 0x76], [0xdd, 0xb6, 0x86], [0xe9, 0xe3, 0xdd]]),
];

fn lab(rgb: [u8; 3]) -> [f64; 3] {
    let [r, g, b] = rgb.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let [x, y, z] = [
        (0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.95047,
        0.2126 * r + 0.7152 * g + 0.0722 * b,
        (0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.08883,
    ]
    .map(|share| if share > 0.008856 { share.cbrt() } else { 7.787 * share + 16.0 / 116.0 });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// A set with these lines under `[set]`, and a tile `t` in `count` copies, at 300 pixels each.
fn copies(keys: &str, tile: &str, count: usize) -> Vec<Image> {
    let folder = Folder::new();
    folder.write("plain.toml", "plants = 1.0");
    folder.write("s.toml", format!("format = 1\n[set]\nid = 's'\nmark = ''\n{keys}\n[[tile]]\nid = 't'\ncount = {count}\n{tile}"));
    folder.expect(0, &["render", "s.toml", "--format", "png", "--pixels", "300", "--every-copy"]);
    let name = |copy| if copy == 1 { "t".to_owned() } else { format!("t++{copy}") };
    (1..=count)
        .map(|copy| Image::decode(&folder.bytes(&format!("out/s/png/{}.png", name(copy)))))
        .collect()
}

fn is_pale(pixel: [u8; 3]) -> bool {
    pixel.iter().all(|&channel| channel > 175)
}

#[test]
fn the_border_has_the_colours_of_its_edition() {
    for (theme, colours) in EDITIONS {
        let tiles = copies(&format!("theme = '{theme}'"), "edges = 'CRFR'", 4);
        for ((turns, columns), wanted) in
            [(2, 30..270), (0, 30..270), (1, 142..158)].into_iter().zip(colours)
        {
            let turned: Vec<Image> = tiles.iter().map(|tile| tile.turned(turns)).collect();
            let rows = turned.iter().flat_map(|tile| (0..4).map(move |y| (tile, y)));
            let mut pixels: Vec<_> =
                rows.flat_map(|(tile, y)| columns.clone().map(move |x| tile.at(x, y))).collect();
            let median = [0, 1, 2].map(|channel| {
                pixels.sort_by_key(|pixel| pixel[channel]);
                pixels[pixels.len() / 2][channel]
            });
            let squares = lab(median).into_iter().zip(lab(wanted)).map(|(a, b)| (a - b).powi(2));
            let difference = squares.sum::<f64>().sqrt();
            assert!(
                difference < 5.0,
                "{theme}: {median:02x?} is {difference:.1} from {wanted:02x?}"
            );
        }
    }
}

#[test]
fn fields_have_grain_right_to_the_cut() {
    let deviation = |pixels: &[[u8; 3]]| {
        let mean = |power| {
            pixels.iter().map(|&p| lab(p)[0].powi(power)).sum::<f64>() / pixels.len() as f64
        };
        (mean(2) - mean(1).powi(2)).sqrt()
    };
    for (theme, _) in EDITIONS {
        let keys = format!("theme = '{theme}'\nno_scenery = ['trees', 'bushes', 'rocks']");
        for tile in copies(&keys, "edges = 'FFFF'", 3) {
            let (whole, border) = (deviation(&tile.rgb), deviation(&tile.rgb[..300 * 4]));
            assert!(
                whole >= 3.0 && border >= 2.0,
                "{theme}: {whole:.1}, and {border:.1} at the cut"
            );
        }
    }
}

#[test]
fn no_millimetre_of_a_side_strays_far_from_the_others_of_its_kind() {
    for (theme, _) in EDITIONS {
        let tiles = copies(
            &format!("theme = '{theme}'"),
            "edges = 'CRWF'\nroad = [{ sides = 'E', end = 'house' }]",
            24,
        );
        for turns in 0..4 {
            let stretches = |tile: &Image| -> Vec<[u8; 3]> {
                let row = tile.turned(turns).rgb[30..270].to_vec();
                let mean = |pixels: &[[u8; 3]], c: usize| {
                    pixels.iter().map(|p| usize::from(p[c])).sum::<usize>() / 6
                };
                row.chunks(6).map(|pixels| [0, 1, 2].map(|c| mean(pixels, c) as u8)).collect()
            };
            let sides: Vec<_> = tiles.iter().map(stretches).collect();
            for place in 0..40 {
                let mut facing: Vec<_> = sides.iter().map(|side| side[39 - place]).collect();
                facing.sort_by_key(|pixel| pixel[1]);
                let worst = sides.iter().map(|side| step(side[place], facing[12])).max().unwrap();
                assert!(worst <= 30, "{theme}, {turns} turns: a step of {worst} at {place}");
            }
        }
    }
}

#[test]
fn each_copy_has_its_own_course_between_the_same_ends() {
    let tiles = copies("", "edges = 'FRFR'", 4);
    let road = |tile: &Image, x| {
        let rows: Vec<usize> = (0..300).filter(|&y| is_pale(tile.at(x, y))).collect();
        rows[rows.len() / 2]
    };
    for (index, tile) in tiles.iter().enumerate() {
        assert!([0, 299].iter().all(|&x| road(tile, x).abs_diff(150) <= 2));
        for other in &tiles[..index] {
            assert!((0..300).any(|x| road(tile, x).abs_diff(road(other, x)) > 10));
        }
    }
}

#[test]
fn exported_anchors_and_outlines_lie_on_the_painted_road() {
    let folder = Folder::new();
    let tiles: String =
        (0..6).map(|n| format!("[[tile]]\nid = 't{n}'\nedges = 'FRFR'\n")).collect();
    folder.write("s.toml", format!("format = 1\n[set]\nid = 's'\n{tiles}"));
    folder.expect(0, &["export", "s.toml", "--to", "json", "--pixels", "300"]);
    folder.expect(0, &["render", "s.toml", "--format", "png", "--pixels", "300"]);
    let json: serde_json::Value =
        serde_json::from_str(&folder.text("out/s/export/json/tileset.json")).unwrap();
    for n in 0..6 {
        let picture = Image::decode(&folder.bytes(&format!("out/s/png/t{n}.png")));
        let mut features = json["tiles"][n]["features"].as_array().unwrap().iter();
        let road = features.find(|feature| feature["kind"] == "road").unwrap();
        let is_near = |point: &serde_json::Value, reach: usize| {
            let around = |axis: usize| {
                let middle = (point[axis].as_f64().unwrap() * 300.0) as usize;
                middle.saturating_sub(reach)..(middle + reach).min(300)
            };
            around(0).any(|x| around(1).any(|y| is_pale(picture.at(x, y))))
        };
        assert!(is_near(&road["anchor"], 2), "t{n}");
        assert!(
            road["outline"][0].as_array().unwrap().iter().all(|point| is_near(point, 10)),
            "t{n}"
        );
    }
}

#[test]
fn a_set_can_switch_scenery_off() {
    let all = "no_scenery = ['trees', 'bushes', 'rocks', 'flowers', 'crops', 'orchards', 'sheep', 'ponds']";
    // Only what is outlined is this dark.
    let inked = |keys: &str| {
        let tiles = copies(keys, "edges = 'FFFF'", 8);
        tiles.iter().flat_map(|tile| &tile.rgb).filter(|pixel| pixel[1] < 64).count()
    };
    for theme in ["classic", "watercolour"] {
        assert!(inked(&format!("theme = '{theme}'")) > 0, "{theme}");
        assert_eq!(inked(&format!("theme = '{theme}'\n{all}")), 0, "{theme}");
    }
}

#[test]
fn storybook_is_the_default_but_a_theme_file_starts_from_classic() {
    let [default, storybook, file, classic] =
        ["", "theme = 'storybook'", "theme = 'plain.toml'", "theme = 'classic'"]
            .map(|keys| copies(keys, "edges = 'CRFR'", 1).remove(0));
    assert!(default == storybook && file == classic);
    assert!(step(default.at(60, 299), classic.at(60, 299)) > 5);
}

#[test]
fn the_base_game_prints_small_with_only_its_ground_as_pixels() {
    let folder = Folder::new();
    for (theme, _) in EDITIONS {
        folder.expect(0, &["print", "base", "--only", "tiles", "--theme", theme]);
        let bytes = folder.bytes("out/base/tiles.pdf");
        assert!(bytes.len() < 3_000_000, "{theme}: {}", bytes.len());
        let file = lopdf::Document::load_mem(&bytes).unwrap();
        let widths = file
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok()?.dict.get(b"Width").ok()?.as_i64().ok());
        // A glaze is too coarse to hold a wall, and there is one texture each for grass, earth and dust.
        assert_eq!(widths.filter(|&width| width > 100).count(), 3, "{theme}");
    }
}

#[test]
fn a_symbol_in_a_city_stands_on_pale_paving_but_a_pennant_does_not() {
    // Three of them, so that a few pale walls count for little.
    let paving = |contents: &str| {
        let keys = "[[symbol]]\nid = 'bat'\npicture = 'mask'\nscenery = true";
        let tile = format!("edges = 'CCCC'\ncity = [{{ sides = 'N E S W', {contents} }}]");
        copies(keys, &tile, 1)[0].rgb.iter().filter(|pixel| pixel[2] > 200).count()
    };
    let (symbols, pennants) = (paving("symbols = ['bat', 'bat', 'bat']"), paving("pennants = 3"));
    assert!(symbols > pennants * 2, "{symbols} {pennants}");
}
