//! `bastide render`, and what the pictures must hold to.

use crate::pixels::{Image, luma, step};
use crate::support::Folder;
use crate::{SET, folder_with};

const EVERY_SIDE: &str = r#"format = 1
[set]
id = "sides"
[[tile]]
id = "CRFW"
edges = "CRFW"
[[tile]]
id = "WCRF"
edges = "WCRF"
cloister = true
[[tile]]
id = "CCWW"
edges = "CCWW"
city = [{ sides = "N" }, { sides = "E", pennants = 1 }]
[[tile]]
id = "FCFC"
edges = "FCFC"
city = [{ sides = "E W" }]
[[tile]]
id = "RRFR"
edges = "RRFR"
"#;
const SHAPES: [&str; 5] = ["CRFW", "WCRF", "CCWW", "FCFC", "RRFR"];

fn picture(folder: &Folder, path: &str) -> Image {
    Image::decode(&folder.bytes(path))
}

#[test]
fn pictures_carry_their_true_size() {
    let folder = folder_with(SET);
    folder.expect(0, &["render", "set.toml"]);
    let png = picture(&folder, "out/lanes/png/gate.png");
    assert_eq!((png.width, png.height, png.per_metre), (531, 531, Some(11811)));
    assert!(folder.text("out/lanes/svg/gate.svg").contains(r#"width="45mm" height="45mm""#));
}

#[test]
fn the_svg_and_the_png_show_the_same_picture() {
    let folder = folder_with(SET);
    folder.expect(0, &["render", "set.toml"]);
    for (svg, png) in
        [("svg/gate.svg", "png/gate.png"), ("examples/two-gates.svg", "examples/two-gates.png")]
    {
        let png = picture(&folder, &format!("out/lanes/{png}"));
        let tree = usvg::Tree::from_str(
            &folder.text(&format!("out/lanes/{svg}")),
            &Default::default(),
            &Default::default(),
        )
        .unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(png.width as u32, png.height as u32).unwrap();
        pixmap.fill(tiny_skia::Color::WHITE);
        let scale = tiny_skia::Transform::from_scale(
            png.width as f32 / tree.size().width(),
            png.height as f32 / tree.size().height(),
        );
        resvg::render(&tree, scale, &mut pixmap.as_mut());
        let drawn = Image::from_fn(png.width, png.height, |x, y| {
            let pixel = pixmap.pixel(x as u32, y as u32).unwrap();
            [pixel.red(), pixel.green(), pixel.blue()]
        });
        assert!(drawn.difference(&png) < 3.0, "{svg}: {}", drawn.difference(&png));
    }
}

/// The outermost row of each side, from 10% to 90% of its length, with its kind.
fn borders(folder: &Folder, theme: &str) -> Vec<(char, Vec<[u8; 3]>)> {
    folder
        .expect(0, &["render", "set.toml", "--format", "png", "--pixels", "200", "--theme", theme]);
    let of_tile = |id: &'static str| {
        let image = picture(folder, &format!("out/sides/png/{id}.png"));
        id.chars().enumerate().map(move |(side, kind)| {
            let upright = image.turned(4 - side);
            (kind, (20..180).map(|x| upright.at(x, 0)).collect())
        })
    };
    SHAPES.into_iter().flat_map(of_tile).collect()
}

#[test]
fn any_two_sides_that_may_meet_join_without_a_step() {
    let folder = folder_with(EVERY_SIDE);
    for theme in ["classic", "line", "contrast"] {
        let borders = borders(&folder, theme);
        for (kind, one) in &borders {
            for (_, other) in borders.iter().filter(|(other_kind, _)| other_kind == kind) {
                let facing: Vec<[u8; 3]> = other.iter().rev().copied().collect();
                // Over half a millimetre, since smoothing differs a little with direction.
                let mean = |pair: &[[u8; 3]]| [0, 1, 2].map(|c| pair[0][c].midpoint(pair[1][c]));
                let worst = one
                    .windows(2)
                    .zip(facing.windows(2))
                    .map(|(a, b)| step(mean(a), mean(b)))
                    .max()
                    .unwrap();
                // As much as a black and white edge that is out by 0.06 mm.
                assert!(worst <= 32, "{theme}: a step of {worst} between two {kind} sides");
            }
        }
    }
}

#[test]
fn roads_and_rivers_are_as_wide_as_on_bought_tiles() {
    let borders = borders(&folder_with(EVERY_SIDE), "contrast");
    for (kind, hundredths) in [('R', 9), ('W', 23)] {
        let (_, row) = borders.iter().find(|(other, _)| *other == kind).unwrap();
        let covered = row.iter().filter(|&&pixel| step(pixel, row[0]) > 30).count();
        assert!(covered.abs_diff(hundredths * 2) <= 1, "{kind}: {covered} of 200");
    }
}

#[test]
fn the_contrast_theme_tells_every_side_apart_in_greyscale() {
    let borders = borders(&folder_with(EVERY_SIDE), "contrast");
    let middle = |kind| luma(borders.iter().find(|(other, _)| *other == kind).unwrap().1[80]);
    let greys = ['W', 'C', 'F', 'R'].map(middle);
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] > 45.0), "{greys:?}");
}

#[test]
fn the_line_theme_saves_most_of_the_ink() {
    let folder = folder_with(SET);
    let ink = |theme| {
        folder.expect(0, &["render", "set.toml", "--format", "png", "--theme", theme]);
        picture(&folder, "out/lanes/png/gate.png")
            .difference(&Image::from_fn(531, 531, |_, _| [255; 3]))
    };
    assert!(ink("line") < ink("classic") / 6.0);
}

#[test]
fn a_users_theme_changes_only_what_it_names() {
    let folder = folder_with(&SET.replace("requires", "theme = \"snow.toml\"\nrequires"));
    folder.write("snow.toml", "extends = \"contrast\"\n[colours]\ngrass = \"#f0f4ff\"\n");
    folder.expect(0, &["render", "set.toml", "--format", "png", "--pixels", "100"]);
    let tile = picture(&folder, "out/lanes/png/gate.png");
    assert_eq!((tile.at(50, 99), tile.at(0, 50)), ([0xf0, 0xf4, 0xff], [255; 3]));
    folder.write("snow.toml", "[colours]\ngrass = \"white\"\n");
    assert!(folder.expect(1, &["render", "set.toml"]).stderr.contains("snow.toml:2"));
    assert!(
        folder_with(SET)
            .expect(2, &["render", "set.toml", "--theme", "clasic"])
            .stderr
            .contains("`classic`")
    );
}

#[test]
fn copies_differ_and_editing_one_tile_changes_no_other() {
    let folder = folder_with(SET);
    let render = ["render", "set.toml", "--format", "svg", "--every-copy"];
    folder.expect(0, &render);
    let (first, second) =
        (folder.text("out/lanes/svg/gate.svg"), folder.text("out/lanes/svg/gate++2.svg"));
    assert_ne!(first, second);
    folder.write(
        "set.toml",
        SET.replace("FFRF", "RFRF").replacen(
            "[[tile]]",
            "[[tile]]\nid = \"new\"\nedges = \"FFFF\"\n[[tile]]",
            1,
        ),
    );
    folder.expect(0, &render);
    assert!(
        folder.text("out/lanes/svg/gate.svg") == first
            && folder.text("out/lanes/svg/gate++2.svg") == second
    );
}

#[test]
fn bleed_carries_the_picture_on_at_an_exact_pixel_size() {
    let folder = folder_with(SET);
    folder.expect(
        0,
        &[
            "render",
            "set.toml",
            "--tile-size",
            "2in",
            "--bleed",
            "0.125in",
            "--pixels",
            "675",
            "--with-backs",
        ],
    );
    let tile = picture(&folder, "out/lanes/png/gate.png");
    assert_eq!((tile.width, tile.per_metre), (675, Some(11811)));
    // Shade and grain vary, but the outermost pixel is most like the ground at its own side's cut.
    let sides = [0, 1, 2, 3].map(|turn| tile.turned(turn));
    for (turn, side) in sides.iter().enumerate() {
        let likest = (0..4).min_by_key(|&other| step(side.at(337, 0), sides[other].at(337, 38)));
        assert_eq!(likest.map(|other| &"CRFR"[other..=other]), Some(&"CRFR"[turn..=turn]));
    }
    let [back, start] = ["back", "start"]
        .map(|name| luma(picture(&folder, &format!("out/lanes/backs/{name}.png")).at(60, 60)));
    assert!(start < back - 60.0);
}

#[test]
fn impossible_sizes_are_refused() {
    let folder = folder_with(SET);
    for (flag, value, said) in [
        ("--dpi", "19000", "8000"),
        ("--bleed", "9mm", "6.75 mm"),
        ("--tile-size", "0", "from 5 mm"),
    ] {
        assert!(
            folder.expect(2, &["render", "set.toml", flag, value]).stderr.contains(said),
            "{flag}"
        );
    }
}
