//! The JCloisterZone add-on: what its loaders insist on, and the way back through `import`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};

use roxmltree::Node;
use serde_json::{Value, json};

use crate::support::Folder;
use crate::{Png, described, export, is_inside, items, text, with_awkward_set};

const SETS_WITH_TILES: [&str; 8] = [
    "base",
    "royal-family",
    "inns-and-cathedrals",
    "river",
    "river-2",
    "ferries",
    "dragon",
    "abbot",
];

/// The files of an add-on, by their paths inside its one root folder.
struct Addon {
    files: BTreeMap<String, Vec<u8>>,
    warnings: String,
}

impl Addon {
    fn of(folder: &Folder, set: &str) -> Self {
        let (warnings, id) = (export(folder, set, "jcz", &[]), set.trim_end_matches(".toml"));
        let bytes = folder.bytes(&format!("out/{id}/export/jcz/{id}.jca"));
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            let path = String::from_utf8(file.name_raw().to_vec()).unwrap();
            files.insert(path.strip_prefix(&format!("bastide-{id}/")).unwrap().to_owned(), bytes);
        }
        Self { files, warnings }
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.files[path]).unwrap()
    }

    fn xml(&self) -> &str {
        str::from_utf8(&self.files[text(&self.json("jcz-addon.json")["expansions"][0])]).unwrap()
    }
}

fn artwork_key(feature: Node) -> Option<String> {
    let places: Vec<&str> = feature.text().unwrap_or("I").split(' ').collect();
    let within = |order: &str, glue| {
        order.split(' ').filter(|place| places.contains(place)).collect::<Vec<_>>().join(glue)
    };
    let sides = match places.len() {
        3 => format!(
            "_{}",
            ["N", "E", "S", "W"].into_iter().find(|side| !places.contains(side)).unwrap_or("")
        ),
        4 => "NWSE".into(),
        _ => within("N S W E I", ""),
    };
    Some(match feature.tag_name().name() {
        "city" => format!("City/{sides}"),
        "road" => format!("Road/{sides}"),
        "river" => format!("River/{sides}"),
        "monastery" => format!("Monastery/{sides}"),
        "garden" => format!("Garden/{sides}"),
        "field" => format!("Field/{}", within("NL NR EL ER SL SR WL WR I II", ".")),
        _ => return None,
    })
}

fn rings(clip: &Value) -> Vec<Vec<[f64; 2]>> {
    let point =
        |pair: &str| [0, 1].map(|axis| pair.split_whitespace().nth(axis).unwrap().parse().unwrap());
    let path = clip.as_str().unwrap_or_else(|| text(&clip["d"]));
    path.split('M').skip(1).map(|ring| ring.split('L').map(point).collect()).collect()
}

fn assert_loadable(addon: &Addon) {
    let about = addon.json("jcz-addon.json");
    assert!(about["version"].is_u64() && about["minimumJczVersion"].is_string());
    assert_eq!(about["artworks"], json!(["art"]));
    let art =
        addon.json(&format!("art/{}", text(&addon.json("art/artwork.json")["tilesInclude"][0])));
    let xml = roxmltree::Document::parse(addon.xml()).unwrap();
    let all = |tag| xml.descendants().filter(move |node| node.has_tag_name(tag));
    let defined: BTreeSet<&str> = all("tile").map(|tile| tile.attribute("id").unwrap()).collect();
    let counted = all("ref").filter(|node| node.has_attribute("count"));
    assert_eq!(
        counted.map(|node| node.attribute("tile").unwrap()).collect::<BTreeSet<_>>(),
        defined
    );
    assert_eq!(defined.len(), all("tile").count());
    assert_eq!(
        all("ref").next().unwrap().attribute("tile-set"),
        all("tile-set").next().unwrap().attribute("id")
    );
    for tile in all("tile") {
        let id = tile.attribute("id").unwrap();
        let mut from_first_field = tile.children().skip_while(|node| !node.has_tag_name("field"));
        assert!(!from_first_field.any(|node| node.has_tag_name("city")), "{id}");
        assert_eq!(Png::read(&addon.files[&format!("art/{}", text(&art[id]["image"]))]).width, 32);
        let features = art[id]["features"].as_object().unwrap();
        let keys: Vec<String> =
            tile.children().filter(Node::is_element).filter_map(artwork_key).collect();
        assert!(keys.iter().eq(features.keys()), "{id}: {keys:?}");
        for (key, feature) in features {
            let point = serde_json::from_value(feature["point"].clone()).unwrap();
            assert!(is_inside(point, &rings(&feature["clip"])), "{id} {key}");
        }
    }
}

/// Each tile's count, edges and features, whatever the features' order.
fn shapes(document: &Value) -> Vec<(Value, BTreeSet<String>)> {
    let shape = |tile: &Value| {
        let feature = |f: &Value| {
            let cities = f["cities"].as_array().into_iter().flatten();
            let cities: BTreeSet<String> = cities
                .map(|city| tile["features"][city.as_u64().unwrap() as usize]["sides"].to_string())
                .collect();
            format!("{} {} {} {cities:?}", f["kind"], f["sides"], f["pennants"])
        };
        (
            json!([tile["count"], tile["edges"]]),
            items(&tile["features"]).iter().map(feature).collect(),
        )
    };
    items(&document["tiles"]).iter().map(shape).collect()
}

fn come_back(folder: &Folder, addon: &Addon) -> Value {
    folder.write("back.xml", addon.xml());
    assert_eq!(folder.expect(0, &["import", "back.xml", "-o", "back.toml", "--force"]).stderr, "");
    described(folder, "back.toml")
}

#[test]
fn every_set_is_loadable_and_comes_back_with_the_same_shapes() {
    let folder = with_awkward_set();
    for set in SETS_WITH_TILES.into_iter().chain(["mills.toml"]) {
        let addon = Addon::of(&folder, set);
        assert_loadable(&addon);
        let (before, after) = (described(&folder, set), come_back(&folder, &addon));
        assert_eq!(shapes(&after), shapes(&before), "{set}");
        assert_eq!(after["set"]["name"], before["set"]["name"]);
    }
}

#[test]
fn known_symbols_and_river_stages_come_back_too() {
    let folder = Folder::new();
    let marks = |document: &Value| -> Vec<Value> {
        let of_tile = |tile: &Value| {
            let on_features = items(&tile["features"]).iter().flat_map(|f| items(&f["symbols"]));
            json!([tile["stage"], tile["symbols"], on_features.collect::<Vec<_>>()])
        };
        items(&document["tiles"]).iter().map(of_tile).collect()
    };
    for set in ["inns-and-cathedrals", "river", "ferries", "dragon"] {
        assert_eq!(
            marks(&come_back(&folder, &Addon::of(&folder, set))),
            marks(&described(&folder, set)),
            "{set}"
        );
    }
}

#[test]
fn it_warns_of_exactly_the_rules_that_the_client_lacks() {
    let folder = Folder::new();
    let lost = |addon: &Addon| -> Vec<String> {
        let named = addon.warnings.split("play the rule `").skip(1);
        named.map(|rest| rest.split('`').next().unwrap().to_owned()).collect()
    };
    assert_eq!(
        lost(&Addon::of(&folder, "royal-family")),
        ["queen", "meeting", "household", "king"]
    );
    assert_eq!(lost(&Addon::of(&folder, "chanchito")), ["chanchito"]);
    for (set, part) in [
        ("inns-and-cathedrals", "cathedral"),
        ("dragon", "dragon"),
        ("ferries", "ferry"),
        ("river", "river"),
    ] {
        let addon = Addon::of(&folder, set);
        assert!(
            lost(&addon).is_empty() && addon.xml().contains(&format!("element=\"{part}\"")),
            "{set}"
        );
    }
    let rule =
        "mechanic = 'changed-rate'\nsymbol = 'inn'\nfeatures = ['road']\ntile = 3\ntile_at_end = 0";
    folder.write("rich.toml", format!("format = 1\n[set]\nid = 'rich'\n[[symbol]]\nid = 'inn'\n[[rule]]\nid = 'rich-inn'\n{rule}"));
    assert_eq!(lost(&Addon::of(&folder, "rich.toml")), ["rich-inn"]);
}

/// The add-on of a set with these keys of `[set]`, and these tables.
fn addon_with(keys: &str, tables: &str) -> Addon {
    let folder = Folder::new();
    folder.write("x.toml", format!("format = 1\n[set]\nid = 'x'\n{keys}\n{tables}"));
    Addon::of(&folder, "x.toml")
}

fn tile(id: &str, edges: &str, keys: &str) -> String {
    format!("[[tile]]\nid = '{id}'\nedges = '{edges}'\n{keys}\n")
}

#[test]
fn it_requires_the_expansions_that_the_engine_cannot_do_without() {
    let marked = |id, symbols| tile(id, "FFFF", &format!("symbols = [{symbols}]"));
    let cases = [
        ("river", tile("a", "CWFW", "stage = 'early'"), Some("RIVER")),
        ("river", tile("a", "CFFF", ""), Some("RIVER")),
        ("base", tile("a", "CWFW", "stage = 'early'"), Some("RIVER")),
        ("base", tile("a", "CWFW", ""), None),
        ("dragon", marked("a", "'dragon'"), Some("PRINCESS_AND_DRAGON")),
        ("dragon", marked("a", "'dragon', 'volcano'"), Some("PRINCESS_AND_DRAGON")),
        ("dragon", marked("a", "'dragon'") + &marked("b", "'volcano'"), None),
        ("dragon", marked("a", ""), None),
    ];
    for (set, tiles, expected) in cases {
        let addon = addon_with(&format!("requires = ['{set}']"), &tiles);
        let xml = roxmltree::Document::parse(addon.xml()).unwrap();
        let tile_set = xml.descendants().find(|node| node.has_tag_name("tile-set")).unwrap();
        assert_eq!(
            tile_set.children().find_map(|node| node.attribute("expansion")),
            expected,
            "{tiles}"
        );
        assert_eq!(addon.warnings.contains("only with its own"), expected.is_some(), "{tiles}");
    }
    let late = addon_with("requires = ['river']", &tile("late", "CWFW", ""));
    assert!(late.warnings.contains("cannot place the river of `late`"), "{}", late.warnings);
}

#[test]
fn a_lake_that_the_engine_cannot_play_is_named_and_left_out() {
    let lake =
        |id, edges, roads| tile(id, edges, &format!("symbols = ['ferry']\nroad = [{roads}]"));
    let tiles = [
        lake("good", "RFRF", "{ sides = 'N' }, { sides = 'S' }"),
        lake("through", "RRRR", "{ sides = 'N E' }, { sides = 'S' }, { sides = 'W' }"),
        lake("lone", "RFFF", "{ sides = 'N' }"),
        lake("house", "RRRF", "{ sides = 'N', end = 'house' }, { sides = 'E' }, { sides = 'S' }"),
    ];
    let addon = addon_with("requires = ['ferries']", &tiles.concat());
    assert_loadable(&addon);
    for (id, is_kept) in [("good", true), ("through", false), ("lone", false), ("house", false)] {
        assert_eq!(addon.xml().contains(&format!("/{id}\"")), is_kept, "{id}");
        assert_eq!(addon.warnings.contains(&format!("`{id}` is left out")), !is_kept, "{id}");
    }
}

#[test]
fn the_wagon_follows_the_road_in_the_picture() {
    let cities = "city = [{ sides = 'N' }, { sides = 'S' }]";
    let to = |fields: &str| format!("{cities}\nfield = [{fields}]");
    let cases = [
        ("CFCR", to("{ sides = 'WNW', cities = 'N' }, { sides = 'WSW E', cities = 'N S' }"), "N W"),
        ("CFCR", to("{ sides = 'WSW', cities = 'S' }, { sides = 'WNW E', cities = 'N S' }"), "S W"),
        ("CFCR", to("{ sides = 'W E', cities = 'N S' }"), ""),
        ("FRFR", "road = [{ sides = 'E' }, { sides = 'W' }]".into(), "E W"),
        (
            "FRFR",
            "road = [{ sides = 'E' }, { sides = 'W' }]\nfield = [{ sides = 'N E S W' }]".into(),
            "",
        ),
        ("CRRR", String::new(), "E S W"),
        ("FRRR", "road = [{ sides = 'E W' }, { sides = 'S', end = 'crossing' }]".into(), "E W S"),
        ("FFRF", "cloister = true".into(), "S I"),
    ];
    for (edges, keys, expected) in cases {
        let addon = addon_with("", &tile("a", edges, &keys));
        let xml = roxmltree::Document::parse(addon.xml()).unwrap();
        let linked = xml.descendants().filter(|node| node.has_attribute("wagon-move"));
        let sides: Vec<&str> = linked.map(|node| node.text().unwrap_or("I")).collect();
        assert_eq!(sides.join(" "), expected, "{edges} {keys}");
    }
}

#[test]
fn marks_carry_their_counts_and_values() {
    let ids = ["well", "wine", "cloth", "church", "watchtower-roads"];
    let symbols = ids.map(|id| format!("[[symbol]]\nid = '{id}'\n")).concat();
    let keys = "city = [{ sides = 'N', symbols = ['wine', 'cloth'] }]\ncloister = true\n\
                road = [{ sides = 'S', symbols = ['well', 'well'] }]\nsymbols = ['church', 'watchtower-roads']";
    let addon = addon_with("", &(symbols + &tile("a", "CFRF", keys)));
    assert_loadable(&addon);
    for mark in [
        r#"wells="2""#,
        r#"resource="wine""#,
        r#"church="true""#,
        r#"<watchtower bonus="1/road"/>"#,
    ] {
        assert!(addon.xml().contains(mark), "{}", addon.xml());
    }
    assert!(addon.warnings.contains("cannot count every `cloth` of `a`"), "{}", addon.warnings);
}

#[test]
fn a_version_reaches_the_clients_and_the_kit() {
    assert_eq!(addon_with("", "").json("jcz-addon.json")["version"], 1);
    let folder = Folder::new();
    folder.write(
        "x.toml",
        format!("format = 1\n[set]\nid = 'x'\nversion = 3\n{}", tile("a", "FFFF", "")),
    );
    assert_eq!(Addon::of(&folder, "x.toml").json("jcz-addon.json")["version"], 3);
    assert_eq!(described(&folder, "x.toml")["set"]["version"], 3);
    folder.expect(0, &["build", "x.toml", "--format", "svg"]);
    assert!(folder.text("out/x/index.html").contains("<h1>X v3</h1>"));
}

#[test]
fn a_bundled_set_switches_its_part_of_the_client_on_and_its_symbols_come_back() {
    let folder = Folder::new();
    let keys = "city = [{ sides = 'N', symbols = ['siege', 'wine'] }]\nroad = [{ sides = 'E W', symbols = ['well', 'well'] }]\n\
                symbols = ['watchtower-pennants', 'magic']";
    let requires =
        "requires = ['wells', 'siege', 'traders-and-builders', 'watchtowers', 'mage-and-witch']";
    folder.write(
        "x.toml",
        format!("format = 1\n[set]\nid = 'x'\n{requires}\n{}", tile("a", "CRFR", keys)),
    );
    let addon = Addon::of(&folder, "x.toml");
    assert!(!addon.warnings.contains("cannot play"), "{}", addon.warnings);
    for part in ["well", "escape", "traders", "watchtower", "witch"] {
        assert!(addon.xml().contains(&format!("element=\"{part}\"")), "{part}");
    }
    come_back(&folder, &addon);
    let toml = folder.text("back.toml");
    assert!(!toml.contains("[[symbol]]"), "{toml}");
    for symbols in
        [r#"["siege", "wine"]"#, r#"["well", "well"]"#, r#"["magic", "watchtower-pennants"]"#]
    {
        assert!(toml.contains(symbols), "{toml}");
    }
}

#[test]
fn terrain_is_named_and_left_out_but_a_shared_side_comes_back() {
    let folder = Folder::new();
    let set = "format = 1\nset = { id = 'own', requires = ['coast'] }\ntile = [
        { id = 'bay', edges = 'SFFF' },
        { id = 'light', edges = 'FFFF', feature = [{ kind = 'lighthouse' }] },
        { id = 'twins', edges = 'CFFF', city = [{ sides = 'NNW' }, { sides = 'NNE' }] },
        { id = 'shared', edges = 'CCFC', city = [{ sides = 'NNW W' }, { sides = 'NNE E' }] }]";
    let addon = Addon::of(folder.write("own.toml", set), "own.toml");
    for words in ["has no `sea`", "has no `lighthouse`", "`twins` is left out"] {
        assert!(addon.warnings.contains(words), "{}", addon.warnings);
    }
    assert_loadable(&addon);
    assert!(addon.xml().contains(r#"<city multi-edge="N">E</city>"#));
    assert_eq!(shapes(&come_back(&folder, &addon)), shapes(&described(&folder, "own.toml"))[3..]);
}
