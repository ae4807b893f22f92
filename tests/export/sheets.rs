//! The atlas and the Tiled tileset.

use crate::{Png, described, export, items, read_json, text, with_awkward_set};

#[test]
fn an_atlas_frame_is_the_tile_with_its_border_repeated() {
    let folder = with_awkward_set();
    export(&folder, "mills.toml", "atlas", &[]);
    export(&folder, "mills.toml", "json", &[]);
    let file = |path: &str| format!("out/mills/export/{path}");
    let atlas = read_json(&folder, &file("atlas/atlas.json"));
    let page = Png::read(&folder.bytes(&file("atlas/atlas.png")));
    assert_eq!(atlas["meta"]["size"], serde_json::json!({ "w": page.width, "h": page.height }));
    for tile in items(&read_json(&folder, &file("json/tileset.json"))["tiles"]) {
        let frame = &atlas["frames"][format!("mills/{}", text(&tile["id"]))];
        assert_eq!((&frame["edges"], &frame["count"]), (&tile["edges"], &tile["count"]));
        let own =
            Png::read(&folder.bytes(&file(&format!("json/{}", text(&tile["pictures"]["png"])))));
        let [left, top] = ["x", "y"].map(|key| frame["frame"][key].as_u64().unwrap() as usize - 2);
        for (x, y) in (0..36).flat_map(|x| (0..36).map(move |y| (x, y))) {
            assert_eq!(
                page.rgb(left + x, top + y),
                own.rgb(x.clamp(2, 33) - 2, y.clamp(2, 33) - 2)
            );
        }
    }
}

#[test]
fn wang_ids_name_the_colour_of_each_side() {
    let folder = with_awkward_set();
    export(&folder, "mills.toml", "tiled", &[]);
    let xml = folder.text("out/mills/export/tiled/tileset.tsx");
    let tileset = roxmltree::Document::parse(&xml).unwrap();
    let all = |tag: &str, key: &str| -> Vec<&str> {
        tileset
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .map(|node| node.attribute(key).unwrap())
            .collect()
    };
    assert_eq!(all("tileset", "name"), [text(&described(&folder, "mills.toml")["set"]["name"])]);
    assert_eq!(all("wangcolor", "name"), ["city", "road", "field", "river"]);
    assert_eq!(
        all("wangtile", "wangid"),
        ["1,0,2,0,3,0,2,0", "1,0,1,0,1,0,1,0", "3,0,2,0,3,0,3,0"]
    );
    assert_eq!(all("property", "value")[..3], ["2", "CRFR", "mühle & #1"]);
}
