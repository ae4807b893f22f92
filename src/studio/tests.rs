//! The studio as its page uses it: by handing back the edits that it was offered.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Message, Snapshot, Studio};
use crate::base::archive;
use crate::base::chance::Rng;
use crate::base::error::Result;
use crate::base::progress::UNWATCHED;
use crate::base::world::{Files, Memory, Shelf, World};
use crate::syntax::write::comments;

const COMMENTED: &str = r#"# Above everything.
format = 1 # after the format

[set] # after a header
id = "wells"
# between keys
name = 'Wells'

[[symbol]]
id = "well" # the only one
picture = "well"

# Above a rule.
[[rule]]
id = "wells"
when = "completed" # not before
on = "road"
score = 2
per = "well"

[[tile]]
id = "lane" # a "quoted" # remark
edges = "FRFR"   # straight
road = [
  # inside a list
  { sides = "E W", symbols = ["well"] }, # after an item
]

[[tile]]
id = "gates"
edges = "CRCF"
[[tile.city]] # as a table
sides = "N"
[[tile.city]]
sides = "S" # the other

[[example]]
id = "short"
players = ["red", "blue"]
start = [{ tile = "lane", at = [0, 0] }] # the start
turns = [{ player = "red", tile = "lane", at = [1, 0], on = "road:E" }]
# The end.
"#;

#[derive(Clone, Default)]
struct Drawer(Arc<Mutex<Memory>>);

impl Shelf for Drawer {
    fn world(&self) -> World {
        World::new(self.0.lock().unwrap().clone())
    }

    fn write(&self, path: &Path, bytes: &[u8], _: bool) -> Result<()> {
        self.0.lock().unwrap().insert(path, bytes);
        Ok(())
    }

    fn create(&self, _: &str, files: &Files) -> Result<PathBuf> {
        *self.0.lock().unwrap() = files.iter().cloned().collect();
        Ok(PathBuf::new())
    }
}

struct Page {
    studio: Studio,
    drawer: Drawer,
}

impl Page {
    fn on(text: &str) -> Self {
        let drawer = Drawer::default();
        let page = Self { studio: Studio::new(drawer.clone(), None), drawer };
        let opened = page.open("set.toml", text.into());
        assert_eq!(opened["view"]["is_whole"], true, "{}", opened["refused"]);
        page
    }

    fn open(&self, name: &str, bytes: Vec<u8>) -> Value {
        self.send(json!({ "ask": "open", "anyway": false }), vec![(name.into(), bytes)]).head
    }

    fn send(&self, mut head: Value, files: Files) -> Message {
        head["revision"] = json!(self.studio.now().source.as_ref().map(|own| own.revision()));
        let request = Message::read(&Message { head, files }.into_bytes()).unwrap();
        self.studio.answer(&request, UNWATCHED)
    }

    #[track_caller]
    fn ask(&self, head: Value) -> Value {
        let answer = self.send(head.clone(), Vec::new()).head;
        assert_eq!(answer["refused"], Value::Null, "{head}\n{}", self.text());
        answer
    }

    fn text(&self) -> String {
        String::from_utf8(self.drawer.world().read("set.toml".as_ref(), u64::MAX >> 1).unwrap())
            .unwrap()
    }

    fn tile(&self, index: usize) -> Value {
        self.ask(json!({ "ask": "tile", "index": index }))
    }

    #[track_caller]
    fn edit(&self, edit: &Value) -> Value {
        self.ask(json!({ "ask": "edit", "edit": edit }))
    }

    /// Chooses from one of the menus of a tile's editor.
    #[track_caller]
    fn choose(&self, options: &Value, label: &str) {
        let option = items(options).find(|own| own["label"] == label);
        self.edit(&option.unwrap_or_else(|| panic!("no {label} in {options}"))["edit"]);
    }

    /// Edits that one screen, chosen at random, offers.
    fn offers(&self, rng: &mut Rng) -> Vec<Value> {
        let view = self.ask(json!({ "ask": "view" }))["view"].take();
        let (set, mut offers) = (&view["set"], Vec::new());
        let (tiles, rules) = (items(&set["tiles"]).count(), items(&set["rules"]).count());
        match rng.below(10) {
            0..6 if tiles > 0 => gather(&self.tile(rng.below(tiles)), &mut offers),
            6 if rules > 0 => {
                gather(&self.ask(json!({ "ask": "rule", "index": rng.below(rules) })), &mut offers)
            }
            7 => gather(&self.ask(json!({ "ask": "ideas" })), &mut offers),
            8 => {
                let entries = items(&set["tiles"]).chain(items(&set["rules"]));
                for entry in entries.chain(items(&view["forms"]["pieces"]).map(|own| &own["form"]))
                {
                    offers.push(json!({ "do": "remove", "at": entry["at"] }));
                }
                offers.push(json!({ "do": "copy", "at": { "table": "tile", "index": 0 } }));
                offers.push(json!({ "do": "rename-tile", "index": 0, "name": "a #2 l'été" }));
            }
            _ => {
                [&view["forms"]["new_pieces"], &view["forms"]["pieces"], &set["shapes"]]
                    .into_iter()
                    .for_each(|part| gather(part, &mut offers));
            }
        }
        offers
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn gather(answer: &Value, offers: &mut Vec<Value>) {
    match answer {
        Value::Object(edit) if edit.contains_key("do") => offers.push(answer.clone()),
        Value::Object(form) if form.contains_key("fields") => {
            let options = items(&form["fields"]).flat_map(|field| items(&field["options"]));
            let keys = options.filter_map(|option| option.get("keys"));
            offers.extend(keys.map(|keys| json!({ "do": "set", "at": form["at"], "keys": keys })));
        }
        Value::Object(all) => all.values().for_each(|own| gather(own, offers)),
        other => items(other).for_each(|own| gather(own, offers)),
    }
}

#[test]
fn random_edits_check_keep_every_comment_and_undo_to_the_same_bytes() {
    let from_windows = format!("\u{feff}{}", COMMENTED.replace('\n', "\r\n"));
    for (seed, original) in [COMMENTED, &from_windows].into_iter().enumerate() {
        let (page, mut rng, mut past) = (Page::on(original), Rng::new(seed as u64), Vec::new());
        for _ in 0..30 {
            let (offers, before) = (page.offers(&mut rng), page.text());
            let Some(edit) = rng.pick(&offers) else { continue };
            let answer = page.send(json!({ "ask": "edit", "edit": edit }), Vec::new());
            let after = page.text();
            if answer.head["refused"].is_string() || answer.files.is_empty() {
                assert_eq!(after, before, "{edit}");
                continue;
            }
            let (world, nothing) = (page.drawer.world(), Snapshot::default());
            let afresh = Snapshot::read(&world, "set.toml".as_ref(), None, None, &nothing);
            assert!(afresh.is_current, "{edit}\n{after}");
            assert_eq!(answer.head["view"]["set"], super::view::of(&afresh)["set"], "{edit}");
            let kept: Vec<&str> = comments(&after).collect();
            assert!(comments(original).all(|own| kept.contains(&own)), "{edit}\n{after}");
            assert_eq!(after.contains("\r\n"), !after.replace("\r\n", "").contains('\n'));
            assert_eq!(after.starts_with('\u{feff}'), original.starts_with('\u{feff}'));
            past.push((before, answer.files));
        }
        assert!(past.len() >= 18, "only {} edits were taken", past.len());
        for (before, files) in past.into_iter().rev() {
            page.send(json!({ "ask": "restore" }), files);
            assert_eq!(page.text(), before);
        }
        assert_eq!(page.text(), original);
    }
}

#[test]
fn a_side_that_goes_through_other_kinds_and_back_leaves_the_rest_of_the_tile_alone() {
    let page = Page::on(
        r#"format = 1
        set = { id = "own" }
        symbol = [{ id = "pig", scenery = true }]
        [[tile]]
        id = "one"
        edges = "FRFR"
        road = [{ sides = "E", end = "house" }, { sides = "W", end = "house" }]"#,
    );
    let field = items(&page.tile(0)["parts"]).position(|part| part["name"] == "Field").unwrap();
    page.edit(&page.tile(0)["tray"][0]["targets"][field]);
    let before = page.tile(0);
    for kind in ["Road", "City", "River", "Field"] {
        page.choose(&page.tile(0)["sides"][0]["options"], kind);
        let sides = format!("{}, road, field, road", kind.to_lowercase());
        assert_eq!(page.tile(0)["tile"]["sides"], sides);
        assert!(page.text().contains(r#"["pig"]"#), "{}", page.text());
    }
    assert_eq!(page.tile(0), before);
}

#[test]
fn parts_have_names_of_their_own_and_only_ends_that_are_there() {
    let page = Page::on("format = 1\nset.id = 'own'\n[[tile]]\nid = 'x'\nedges = 'RRRR'");
    let tile = page.tile(0);
    let names: std::collections::BTreeSet<_> =
        items(&tile["parts"]).map(|part| part["name"].as_str()).collect();
    assert_eq!(names.len(), 8);
    assert!(!tile["parts"][0]["end"].to_string().contains("At the building"));
    page.choose(&tile["middle"]["options"], "Cloister");
    assert!(page.tile(0)["parts"][0]["end"].to_string().contains("At the building"));
}

#[test]
fn a_change_from_elsewhere_is_not_overwritten() {
    let page = Page::on(COMMENTED);
    let theirs = format!("{COMMENTED}# Typed in an editor.\n");
    page.drawer.write("set.toml".as_ref(), theirs.as_bytes(), true).unwrap();
    let edit = json!({ "do": "add-tile", "edges": "FFFF" });
    let answer = page.send(json!({ "ask": "edit", "edit": edit }), Vec::new()).head;
    assert_eq!((&answer["is_conflict"], &answer["view"]["text"]), (&json!(true), &json!(theirs)));
    assert_eq!(page.text(), theirs);
}

#[test]
fn a_wrong_number_is_refused_in_the_words_of_the_page() {
    let page = Page::on(COMMENTED);
    for count in [json!(1e30), json!(-1), json!(1.5), json!(u64::MAX)] {
        let at = json!({ "table": "tile", "index": 0 });
        let edit = json!({ "do": "set", "at": at, "keys": { "count": count } });
        let answer = page.send(json!({ "ask": "edit", "edit": edit }), Vec::new()).head;
        let words = answer["refused"].as_str().unwrap();
        assert!(words.contains("count") && !words.contains(['`', '=']), "{words}");
    }
    assert_eq!(page.text(), COMMENTED);
}

#[test]
fn files_that_cannot_be_opened_leave_the_set_in_hand() {
    let page = Page::on(COMMENTED);
    let zip = |name: &str| archive::pack(vec![(name.to_owned(), COMMENTED.into())]).unwrap();
    let (whole, mut boastful) = (zip("set.toml"), zip("set.toml"));
    let directory = whole.windows(4).position(|own| own == b"PK\x01\x02").unwrap();
    boastful[directory + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    for (name, bytes, cause) in [
        ("letter.docx", b"Dear".to_vec(), "not something that the studio can open"),
        ("cut.zip", whole[..whole.len() / 2].to_vec(), "cannot be unpacked"),
        ("up.zip", zip("a/../../set.toml"), "outside the set's folder"),
        ("root.zip", zip("/set.toml"), "outside the set's folder"),
        ("huge.zip", boastful, "more than a set may"),
        ("wrong.toml", COMMENTED.replace("FRFR", "FRF").into(), "Line 23"),
        ("tiles.csv", b"id,edges\na,FFFX\n".to_vec(), "Row 2, column B"),
    ] {
        let answer = page.open(name, bytes);
        assert!(answer["refused"].as_str().is_some_and(|own| own.contains(cause)), "{answer}");
        assert_eq!(page.text(), COMMENTED, "{name}");
    }
    assert_eq!(page.open("in-a-folder.zip", zip("my set/set.toml"))["entry"], "set.toml");
}

#[test]
fn any_stretch_of_a_game_can_be_kept_as_an_example_that_checks() {
    let page = Page::on(COMMENTED);
    let mut table = json!({ "sitting": {
        "computers": [true, true], "seed": 7, "start": null, "moves": [], "is_ended": false,
    }});
    for _ in 0..24 {
        table = page.ask(
            json!({ "ask": "table", "sitting": table["sitting"], "lets_computer_move": true }),
        );
    }
    let scoring = items(&table["log"]).enumerate().filter(|(_, own)| own["payments"] != json!([]));
    let turns: Vec<(usize, &Value)> = scoring.take(3).collect();
    assert_eq!(turns.len(), 3);
    for (turn, told) in turns {
        let (sitting, title) = (&table["sitting"], format!("t{turn}"));
        let ask = json!({ "ask": "excerpt", "sitting": sitting, "from": turn, "to": turn + 1, "title": title });
        assert_eq!(page.edit(&page.ask(ask)["edit"])["view"]["is_whole"], true, "{}", page.text());
        let kept = page.ask(json!({ "ask": "example", "id": title }));
        assert_eq!(items(&kept["log"]).last().unwrap()["payments"], told["payments"]);
    }
}
