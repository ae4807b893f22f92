//! Small pictures that guard the art. After a change that is meant, run the tests once with
//! `BASTIDE_UPDATE=1`, and look at what changed.

use std::fs;

use crate::pixels::Image;
use crate::support::{Folder, project};

/// Name, set, theme, and the picture's path in the set's output.
const REFERENCES: [[&str; 4]; 9] = [
    ["storybook", "base", "storybook", "png/city-gate-pennant.png"],
    ["watercolour", "base", "watercolour", "png/city-junction.png"],
    ["city-junction", "base", "classic", "png/city-junction.png"],
    ["cloister-road", "base", "classic", "png/cloister-road.png"],
    ["farm-example", "base", "classic", "examples/farm.png"],
    ["line", "base", "line", "png/city-gate-pennant.png"],
    ["contrast", "base", "contrast", "png/city-road.png"],
    ["king-farmhouse", "royal-family", "classic", "png/king-farmhouse.png"],
    ["spring", "river", "classic", "png/spring.png"],
];
/// Allows for another processor's rounding. Moving one house is several times this.
const TOLERANCE: f64 = 0.08;

#[test]
fn pictures_match_their_references() {
    let folder = Folder::new();
    let mut changed = Vec::new();
    for [name, set, theme, path] in REFERENCES {
        let made = format!("{theme}/{set}/{path}");
        if !folder.path(&made).exists() {
            folder.expect(
                0,
                &["render", set, "--format", "png", "--dpi", "90", "--theme", theme, "-o", theme],
            );
        }
        let (bytes, reference) =
            (folder.bytes(&made), project(&format!("tests/program/references/{name}.png")));
        if std::env::var_os("BASTIDE_UPDATE").is_some() {
            fs::write(&reference, &bytes).unwrap();
        }
        let (now, before) = (Image::decode(&bytes), Image::decode(&fs::read(reference).unwrap()));
        if now.difference(&before) > TOLERANCE {
            let side_by_side = Image::from_fn(now.width * 3, now.height, |x, y| {
                let (a, b) = (before.at(x % now.width, y), now.at(x % now.width, y));
                [a, b, [0, 1, 2].map(|c| 255 - a[c].abs_diff(b[c]))][x / now.width]
            });
            let report = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
            fs::write(&report, side_by_side.encode()).unwrap();
            changed.push(report);
        }
    }
    assert!(changed.is_empty(), "before, after and their difference: {changed:#?}");
}
