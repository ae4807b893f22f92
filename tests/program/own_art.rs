//! The author's own paintings and symbols.

use crate::folder_with;
use crate::pixels::{Image, step};
use crate::support::{Folder, project};

const PAINTED: &str = r#"format = 1
[set]
id = "own"
[[tile]]
id = "gate"
edges = "CFFF"
city = [{ sides = "N", pennants = 1 }]
art = "gate.png"
"#;
const RED: [u8; 3] = [200, 30, 30];
const BLUE: [u8; 3] = [30, 30, 200];

fn halves(width: usize, height: usize) -> Image {
    Image::from_fn(width, height, |x, _| if x < width / 2 { RED } else { BLUE })
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">{content}</svg>"#)
}

pub fn painted_with(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder
        .write("set/set.toml", PAINTED.replace("gate.png", name))
        .write(&format!("set/{name}"), bytes);
    folder
}

/// The errors and warnings, as `code: message`.
pub fn faults(folder: &Folder, set: &str) -> Vec<String> {
    let report = folder.run(&["check", set, "--json"]).json();
    let all = report["diagnostics"].as_array().unwrap().iter().filter(|d| d["severity"] != "note");
    all.map(|d| format!("{}: {}", d["code"].as_str().unwrap(), d["message"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_painting_in_any_format_replaces_the_tile_and_gets_bleed() {
    let flat =
        svg(r##"<path d="M0 0H1V2H0Z" fill="#c81e1e"/><path d="M1 0H2V2H1Z" fill="#1e1ec8"/>"##);
    let graded = svg(
        r##"<linearGradient id="g"><stop offset=".5" stop-color="#c81e1e"/><stop offset=".5" stop-color="#1e1ec8"/></linearGradient><path d="M0 0H2V2H0Z" fill="url(#g)"/>"##,
    );
    let jpeg = std::fs::read(project("tests/program/references/halves.jpg")).unwrap();
    for (name, bytes) in [
        ("a.png", halves(540, 540).encode()),
        ("a.jpg", jpeg),
        ("a.svg", flat.into()),
        ("b.svg", graded.into()),
    ] {
        let folder = painted_with(name, bytes);
        assert_eq!(folder.expect(0, &["build", "set"]).stderr, "", "{name}");
        folder.expect(0, &["render", "set", "--bleed", "3mm", "--pixels", "102"]);
        let tile = Image::decode(&folder.bytes("out/own/png/gate.png"));
        for (x, y) in [(0, 0), (0, 50), (6, 6), (30, 20), (30, 101)] {
            assert!(
                step(tile.at(x, y), RED) < 6 && step(tile.at(101 - x, y), BLUE) < 6,
                "{name} at {x}, {y}"
            );
        }
    }
}

#[test]
fn symbols_are_laid_on_a_painting_when_asked() {
    let folder = folder_with(&format!("{PAINTED}art_symbols = true\n"));
    folder.write("gate.png", Image::from_fn(540, 540, |_, _| RED).encode());
    folder.expect(0, &["render", "set.toml", "--pixels", "100"]);
    let tile = Image::decode(&folder.bytes("out/own/png/gate.png"));
    let covered: Vec<usize> =
        (0..tile.rgb.len()).filter(|&index| step(tile.rgb[index], RED) > 20).collect();
    assert!(
        covered.len() > 120 && covered.iter().all(|index| index / 100 < 33),
        "the pennant is in the city"
    );
}

#[test]
fn a_picture_that_would_print_badly_gets_a_warning() {
    let said = faults(&painted_with("a.png", halves(200, 100).encode()), "set");
    assert_eq!(said.len(), 2, "{said:?}");
    assert!(said.iter().any(|fault| fault.starts_with("picture-size") && fault.contains("56 dpi")));
    assert!(said.iter().any(|fault| fault.contains("is not square")));
}

#[test]
fn a_picture_that_cannot_be_used_is_an_error() {
    let whole = halves(540, 540).encode();
    let mut enormous = whole.clone();
    enormous[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    enormous[29..33].copy_from_slice(&0xe3e6_a7b4_u32.to_be_bytes());
    let jpeg = std::fs::read(project("tests/program/references/halves.jpg")).unwrap();
    let cases: [(&str, Vec<u8>, &str); 8] = [
        ("a.png", whole[..whole.len() / 2].to_vec(), "is damaged"),
        ("a.jpg", jpeg[..jpeg.len() / 2].to_vec(), "is damaged"),
        ("a.png", enormous, "65536 by 65536"),
        ("a.png", b"\x80\x81".to_vec(), "some other kind of file"),
        ("a.svg", svg("<text>Gate</text>").into(), "has text"),
        ("a.svg", svg("").into(), "is empty"),
        ("a.svg", svg(r#"<circle cx="50" cy="50" r="4"/>"#).into(), "off the page"),
        ("a.svg", svg(&"<g>".repeat(50_000)).into(), "deep"),
    ];
    for (name, bytes, reason) in cases {
        let said = faults(&painted_with(name, bytes), "set");
        assert!(
            said[0].starts_with("bad-picture") && said[0].contains(reason),
            "{reason}: {said:?}"
        );
    }
}

#[test]
fn an_svg_loads_pictures_from_the_sets_folder_only() {
    let linking = |href: &str| {
        let folder = painted_with("a.svg", "");
        let href = href.replace("ROOT", &folder.path("").to_string_lossy());
        folder.write("set/a.svg", svg(&format!(r#"<image href="{href}" width="2" height="2"/>"#)));
        folder
            .write("set/inside.png", halves(8, 8).encode())
            .write("outside.png", halves(8, 8).encode());
        faults(&folder, "set")
    };
    assert_eq!(linking("inside.png"), [""; 0]);
    for href in ["../outside.png", "ROOT/outside.png", "missing.png"] {
        assert!(linking(href)[0].contains("no picture in the set's folder"), "{href}");
    }
}

#[test]
fn a_users_symbol_is_its_full_size_as_a_png_or_on_a_large_blank_page() {
    let small = svg(r##"<path d="M1 1H1.2V1.2H1Z" fill="#1e1ec8"/>"##).into_bytes();
    for (name, bytes) in
        [("gem.png", Image::from_fn(100, 100, |_, _| BLUE).encode()), ("gem.svg", small)]
    {
        let symbol = format!(
            "[[symbol]]\nid = \"gem\"\non = \"tile\"\nscenery = true\npicture = \"{name}\"\n"
        );
        let tile = "[[tile]]\nid = \"a\"\nedges = \"FFFF\"\nsymbols = [\"gem\"]\n";
        let folder = folder_with(&format!("format = 1\n[set]\nid = \"own\"\n{symbol}{tile}"));
        folder.write(name, bytes).expect(0, &["render", "set.toml", "--dpi", "254"]);
        let image = Image::decode(&folder.bytes("out/own/png/a.png"));
        let blue = image.rgb.iter().filter(|&&pixel| pixel == BLUE).count();
        assert!(
            (73 * 73..=77 * 77).contains(&blue),
            "{name}: 7.5 mm is 75 pixels, not {}",
            blue.isqrt()
        );
    }
}

#[test]
fn a_figure_with_fixed_colours_still_shows_whose_it_is() {
    let figure = "[[figure]]\nid = \"keeper\"\npicture = \"keeper.svg\"\n";
    let set = crate::SET.replace("red", "blue").replace("on = ", "figure = \"keeper\", on = ");
    let folder = folder_with(&format!("{set}{figure}"));
    folder.write("keeper.svg", svg(r##"<circle cx="1" cy="1" r="1" fill="#f00"/>"##));
    folder.expect(0, &["render", "set.toml", "--format", "svg"]);
    let picture = folder.text("out/lanes/examples/two-gates.svg");
    let keeper = picture.split("<g id=").find(|definition| definition.contains("#ff0000")).unwrap();
    assert!(keeper.split("</g>").next().unwrap().contains(r##"fill="#1f5fc4""##));
}

/// Our own tiles stand in for paintings. Each is tinted and speckled, as by another day's scan.
fn scanned(image: &Image, number: usize) -> Image {
    let tint = |channel: usize| {
        0.88 + 0.04 * ((number * 7 + channel * 3 + number / 7 * channel) % 7) as f64
    };
    Image::from_fn(image.width, image.height, |x, y| {
        let grain = ((x * 31 + y * 17 + x * y) % 25) as f64 - 12.0;
        [0, 1, 2].map(|channel| (f64::from(image.at(x, y)[channel]) * tint(channel) + grain) as u8)
    })
}

/// In each of five rounds, every fifth picture is turned. Returns the hits, the pictures that
/// were wrong, the false alarms and the pictures that were right.
fn border_trial(theme: &str) -> [usize; 4] {
    let folder = Folder::new();
    let mut tiles = Vec::new();
    for set in ["base", "river"] {
        folder.expect(0, &["render", set, "--format", "png", "--dpi", "68", "--theme", theme]);
        let source: toml::Table =
            std::fs::read_to_string(project(&format!("tilesets/{set}/{set}.toml")))
                .unwrap()
                .parse()
                .unwrap();
        for tile in source["tile"].as_array().unwrap() {
            let image = Image::decode(
                &folder.bytes(&format!("out/{set}/png/{}.png", tile["id"].as_str().unwrap())),
            );
            tiles.push((tile.as_table().unwrap().clone(), scanned(&image, tiles.len())));
        }
    }
    let mut counts = [0; 4];
    for round in 0..5 {
        let (mut set, mut is_wrong) = ("format = 1\n[set]\nid = \"own\"\n".to_owned(), Vec::new());
        for (number, (tile, image)) in tiles.iter().enumerate() {
            let quarters = if number % 5 == round { 1 + number % 3 } else { 0 };
            let edges = tile["edges"].as_str().unwrap();
            is_wrong.push(edges.repeat(2)[quarters..][..4] != *edges);
            folder.write(&format!("{number}.png"), image.turned(quarters).encode());
            let city = tile.get("city").map_or(String::new(), |city| format!("city = {city}"));
            set += &format!(
                "[[tile]]\nid = \"t{number}\"\nedges = \"{edges}\"\nart = \"{number}.png\"\n{city}\n"
            );
        }
        let said = faults(folder.write("set.toml", set), "set.toml");
        for (number, is_wrong) in is_wrong.into_iter().enumerate() {
            let warned = said.iter().any(|fault| {
                fault.starts_with("picture-border") && fault.contains(&format!("`t{number}`"))
            });
            let column = if is_wrong { 0 } else { 2 };
            counts[column] += usize::from(warned);
            counts[column + 1] += 1;
        }
    }
    counts
}

#[test]
fn the_manual_gives_the_border_checks_hits_and_false_alarms() {
    let manual = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let rows = ["classic", "contrast", "line"].map(|theme| {
        let [hits, wrong, alarms, right] = border_trial(theme);
        format!("| `{theme}` | {hits} of {wrong} | {alarms} of {right} |")
    });
    assert!(
        rows.iter().all(|row| manual.contains(row)),
        "docs/architecture.md should say:\n{}",
        rows.join("\n")
    );
}

#[test]
fn a_turned_painting_is_told_by_how_much() {
    let good =
        Image::from_fn(540, 540, |x, y| if y < 150 && y < x && y < 540 - x { RED } else { BLUE });
    let tile =
        |id: &str| format!("[[tile]]\nid = \"{id}\"\nedges = \"CFFF\"\nart = \"{id}.png\"\n");
    let folder = folder_with(&format!(
        "format = 1\n[set]\nid = \"own\"\n{}",
        ["a", "b", "c", "d"].map(tile).concat()
    ));
    for (id, quarters) in [("a", 0), ("b", 0), ("c", 0), ("d", 1)] {
        folder.write(&format!("{id}.png"), good.turned(quarters).encode());
    }
    let said: Vec<String> = faults(&folder, "set.toml")
        .into_iter()
        .filter(|fault| fault.starts_with("picture"))
        .collect();
    assert_eq!(
        said,
        [
            "picture-border: the north side of `d` is declared a city but looks like this set's field sides; is the picture turned by 90°?"
        ]
    );
}
