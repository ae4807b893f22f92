//! The keys of a set as the fields of a form, which the page lays out without knowing them.

use serde_json::{Map, Value, json};

use super::pictures::Subject;
use super::snapshot::Build;
use crate::base::embedded::{BUNDLED_SETS, THEMES};
use crate::base::limits;
use crate::edit::Edit;
use crate::edit::pieces::Piece;
use crate::model::{Form as Shape, Length, Look, TileSet, Worded};
use crate::resolve::ids;
use crate::syntax;
use crate::syntax::write::{OwnFile, Place};

pub struct Form<'a> {
    file: &'a OwnFile,
    at: Place,
    fields: Vec<Value>,
}

/// A menu's entry: its words, and the keys that choosing it sets.
pub struct Offer {
    pub label: String,
    pub keys: Map<String, Value>,
}

impl Offer {
    pub fn new(label: impl Into<String>, keys: Value) -> Self {
        Self { label: label.into(), keys: keys.as_object().cloned().unwrap_or_default() }
    }
}

impl<'a> Form<'a> {
    pub fn new(file: &'a OwnFile, at: Place) -> Self {
        Self { file, at, fields: Vec::new() }
    }

    pub fn value(&self, key: &str) -> Value {
        json!(self.file.get(&self.at, key))
    }

    fn push(&mut self, kind: &str, key: &str, label: &str, mut field: Value) -> &mut Self {
        (field["kind"], field["key"], field["label"]) = (kind.into(), key.into(), label.into());
        if field.get("value").is_none() {
            field["value"] = self.value(key);
        }
        self.fields.push(field);
        self
    }

    /// A field to type in, of the kind "text", "prose", "words", "numbers" or "colour". `usual`
    /// is shown while it is empty.
    pub fn typed(&mut self, kind: &str, key: &str, label: &str, usual: &str) -> &mut Self {
        self.push(kind, key, label, json!({ "usual": usual }))
    }

    pub fn number(&mut self, key: &str, label: &str, usual: &str, range: [f64; 3]) -> &mut Self {
        let [min, max, step] = range;
        self.push(
            "number",
            key,
            label,
            json!({ "usual": usual, "min": min, "max": max, "step": step }),
        )
    }

    /// In millimetres, however it is written.
    fn length(&mut self, key: &str, label: &str, usual: &str, least: f64) -> &mut Self {
        let value = self.file.get(&self.at, key).and_then(|own| own.try_into::<Length>().ok());
        let value = value.map(|length| (length.0 * 100.0).round() / 100.0);
        let field =
            json!({ "value": value, "usual": usual, "min": least, "max": 300, "step": 0.5 });
        self.push("number", key, &format!("{label} (mm)"), field)
    }

    pub fn flag(&mut self, key: &str, label: &str, usual: bool) -> &mut Self {
        let value = self.value(key).as_bool().unwrap_or(usual);
        self.push("flag", key, label, json!({ "value": value, "usual": usual }))
    }

    pub fn picture(&mut self, key: &str, label: &str, has_library: bool) -> &mut Self {
        self.push(
            "picture",
            key,
            label,
            json!({ "has_library": has_library, "is_list": key == "motifs" }),
        )
    }

    /// The first of `offers` that sets nothing new is the chosen one. With `is_open`, other words
    /// may be typed.
    pub fn menu(&mut self, key: &str, label: &str, offers: &[Offer], is_open: bool) -> &mut Self {
        let is_so = |offer: &Offer| offer.keys.iter().all(|(key, value)| self.value(key) == *value);
        let options =
            offers.iter().map(|offer| json!({ "label": offer.label, "keys": offer.keys }));
        let chosen = offers.iter().position(is_so);
        let field =
            json!({ "options": options.collect::<Value>(), "chosen": chosen, "is_open": is_open });
        self.push("menu", key, label, field)
    }

    /// The first of `words` is the usual one.
    pub fn one_of(&mut self, key: &str, label: &str, words: &[(&str, &str)]) -> &mut Self {
        let is_unsaid = self.value(key).is_null();
        let offer = |(index, &(word, label)): (usize, &(&str, &str))| {
            Offer::new(label, json!({ key: (index > 0 || !is_unsaid).then_some(word) }))
        };
        self.menu(key, label, &words.iter().enumerate().map(offer).collect::<Vec<_>>(), false)
    }

    /// With none ticked, the key is left out.
    pub fn any_of(&mut self, key: &str, label: &str, words: Vec<(String, String)>) -> &mut Self {
        let value = match self.value(key) {
            Value::String(one) => json!([one]),
            other => other,
        };
        let options =
            words.into_iter().map(|(word, label)| json!({ "value": word, "label": label }));
        self.push(
            "ticks",
            key,
            label,
            json!({ "value": value, "options": options.collect::<Value>() }),
        )
    }

    /// The fields that follow are folded away at first.
    pub fn folded(&mut self, label: &str) -> &mut Self {
        self.fields.push(json!({ "kind": "more", "label": label }));
        self
    }

    pub fn more(&mut self) -> &mut Self {
        self.folded("More")
    }

    pub fn done(&mut self) -> Value {
        json!({ "at": self.at, "fields": std::mem::take(&mut self.fields) })
    }
}

pub fn all(file: &OwnFile, build: &Build, version: u64) -> Value {
    let set = build.set();
    let entries = ["symbol", "figure", "terrain", "place", "die", "bag"].into_iter();
    let entries =
        entries.flat_map(|list| (0..file.count(list)).map(move |i| Place::entry(list, i)));
    let adding = |(piece, label, about): (Piece, &str, &str)| {
        let looks = Look::ALL.iter().map(|look| {
            json!({ "id": look.word(), "name": ids::name_of(look.word()), "picture": Subject::Look { look: look.word().into() } })
        });
        let edit = Edit::AddPiece { piece, name: String::new(), picture: None };
        let pictures = match piece {
            Piece::Terrain => looks.collect(),
            Piece::Die | Piece::Bag => Value::Null,
            _ => "library".into(),
        };
        json!({ "label": label, "about": about, "edit": edit, "pictures": pictures })
    };
    let kinds = [
        (Piece::Symbol, "Symbol", "A picture on tiles, for a rule to look for"),
        (Piece::Terrain, "Terrain", "Forest, sea, railway: a new kind of side"),
        (Piece::Figure, "Figure", "A playing piece, like the meeple"),
        (Piece::Token, "Token", "A counter to win and spend"),
        (Piece::Place, "Place", "A building to claim, like the cloister"),
        (Piece::Die, "Die", "With faces of your own"),
        (Piece::Bag, "Bag", "Numbers to draw blind"),
    ];
    json!({
        "about": about(file, set),
        "look": look(file),
        "print": print(file),
        "backs": Form::new(file, Place::table("backs"))
            .picture("tile", "Your own back for tiles", false)
            .picture("card", "Your own back for cards", false)
            .done(),
        "pieces": entries.map(|at| piece(file, build, at, version)).collect::<Value>(),
        "new_pieces": kinds.map(adding),
    })
}

fn about(file: &OwnFile, set: &TileSet) -> Value {
    let bundled =
        |id: &str| Some((id.into(), ids::name_or(&syntax::bundled(id)?.set.get()?.name, id)));
    let others = BUNDLED_SETS.into_iter().skip(1).filter(|id| *id != set.info().id);
    let mut others: Vec<(String, String)> = others.filter_map(bundled).collect();
    others.sort_by(|a, b| a.1.trim_start_matches("The ").cmp(b.1.trim_start_matches("The ")));
    let languages = [
        ("en", "English"),
        ("cs", "Čeština"),
        ("de", "Deutsch"),
        ("pl", "Polski"),
        ("ru", "Русский"),
    ];
    Form::new(file, Place::table("set"))
        .typed("text", "name", "Name", &set.info().name)
        .typed("words", "authors", "Authors", "Names, with commas between")
        .typed("prose", "summary", "What it adds, in a sentence or two", "")
        .any_of("requires", "Played together with", others)
        .more()
        .typed("prose", "credits", "Credits", "Whose ideas these are")
        .typed("text", "notice", "Terms of use", "Printed on every kit")
        .number("version", "Version", "none", [1.0, 999_999_999.0, 1.0])
        .typed("text", "mark", "Letters in each tile's corner", &set.info().mark)
        .one_of("language", "Language of the cards and the book", &languages)
        .done()
}

pub fn tile(file: &OwnFile, index: usize) -> Value {
    let mut form = Form::new(file, Place::entry("tile", index));
    form.number("count", "How many to print", "1", [1.0, limits::COPIES as f64, 1.0]);
    form.more().picture("art", "A painting in place of the drawing", false);
    if !form.value("art").is_null() {
        form.length("art_bleed", "It reaches past the cut by", "0", 0.0);
        form.flag("art_symbols", "Draw the symbols on it", false);
    }
    let stages = [
        ("shuffled", "Shuffled with the rest"),
        ("start", "As the start tile"),
        ("second", "Straight after the start tile"),
        ("early", "Before the rest, like a river"),
        ("early-last", "Last of those, like its lake"),
    ];
    form.one_of("stage", "Comes into the game", &stages).done()
}

fn look(file: &OwnFile) -> Value {
    let names = THEMES.map(ids::name_of);
    let themes: Vec<(&str, &str)> =
        THEMES.into_iter().zip(names.iter().map(String::as_str)).collect();
    Form::new(file, Place::table("set")).one_of("theme", "Style of the art", &themes).done()
}

fn print(file: &OwnFile) -> Value {
    let papers = [
        ("a4", "A4"),
        ("letter", "Letter"),
        ("a3", "A3"),
        ("a5", "A5"),
        ("legal", "Legal"),
        ("tabloid", "Tabloid"),
    ];
    let backs = [
        ("none", "None"),
        ("duplex", "On the other side of the sheet"),
        ("fold", "Beside the fronts, to fold"),
    ];
    let marks = [
        ("front", "On the front"),
        ("back", "On the back"),
        ("both", "On both sides"),
        ("none", "None"),
    ];
    Form::new(file, Place::table("print"))
        .one_of("paper", "Paper", &papers)
        .one_of("backs", "Backs", &backs)
        .length("tile_size", "Tile size", "45", 10.0)
        .length("bleed", "Picture beyond the cut", "2", 0.0)
        .more()
        .length("thickness", "A finished tile's thickness, for the box", "2", 0.1)
        .flag("cut_files", "Files for a cutting machine", false)
        .length("margin", "Blank margin", "5", 0.0)
        .one_of("marks", "Cutting marks", &marks)
        .one_of(
            "flip",
            "The printer turns the sheet over its",
            &[("long", "Long edge"), ("short", "Short edge")],
        )
        .flag("with_required", "Print the base game and other sets too", false)
        .flag("swatches", "A page for matching bought tiles' colours", false)
        .typed("text", "match", "Its three codes", "F12 C4 R3")
        .flag("calibration", "A page for measuring the printer", false)
        .length("back_offset_x", "Move backs right", "0", -20.0)
        .length("back_offset_y", "Move backs down", "0", -20.0)
        .number("scale_x", "Stretch across (%)", "100", [90.0, 110.0, 0.1])
        .number("scale_y", "Stretch down (%)", "100", [90.0, 110.0, 0.1])
        .done()
}

fn piece(file: &OwnFile, build: &Build, at: Place, version: u64) -> Value {
    let (set, id) = (build.set(), file.text(&at, "id").unwrap_or_default());
    let name = file.text(&at, "name").unwrap_or_else(|| ids::name_of(&id));
    let mut form = Form::new(file, at.clone());
    form.typed("text", "name", "Name", &name);
    let is_token = form.value("token") == true;
    let own = Subject::Piece { table: at.table.clone(), id, version };
    let picture = match &*at.table {
        "symbol" => {
            let kinds = set.kinds.iter().map(|kind| (kind.id.clone(), kind.name.clone()));
            let grounds = kinds.chain([("tile".into(), "The whole tile".into())]).collect();
            let spots = [
                ("open", "Where there is most room"),
                ("centre", "In the middle"),
                ("hedge", "On a hedge"),
                ("lake", "As a lake"),
            ];
            form.picture("picture", "Picture", true).length("size", "Width", "7.5", 2.0);
            form.flag("scenery", "Only decoration: it needs no rule", false).more();
            form.any_of("on", "May stand only on", grounds).one_of("spot", "Drawn", &spots);
            own
        }
        "figure" => {
            let is_shared = form.value("neutral") == true;
            let count = if is_shared { "How many in all" } else { "How many for each player" };
            form.picture("picture", "Picture", true).number("count", count, "1", [1.0, 100.0, 1.0]);
            form.flag("neutral", "Belongs to no player", false).length("size", "Height", "16", 4.0);
            form.more().flag("token", "Lies flat, as a counter", false);
            form.flag("follower", "Claims features, as a meeple does", true);
            own
        }
        "terrain" => {
            let shape = form.value("form").as_str().and_then(Shape::named);
            let looks = Look::ALL.iter().filter(|look| Some(look.form()) == shape);
            let offer =
                |look: &Look| Offer::new(ids::name_of(look.word()), json!({ "look": look.word() }));
            form.menu("look", "Looks like", &looks.map(offer).collect::<Vec<_>>(), false);
            form.typed("colour", "colour", "Colour", "").picture(
                "motifs",
                "A picture to scatter on it",
                true,
            );
            form.more().flag("claimable", "Meeples may claim it", true);
            let edges = set.edges().map(|edge| (set.word(edge).into(), set[edge].name.clone()));
            form.any_of("meets", "Its sides may also lie against", edges.collect());
            own
        }
        "place" => {
            let areas = [
                ("3x3", "The 8 tiles round it"),
                ("sides", "The 4 tiles beside it"),
                ("diagonals", "The 4 tiles at its corners"),
                ("5x5", "The 24 tiles round it"),
            ];
            form.picture("picture", "Picture", true).one_of("area", "Completed by", &areas);
            form.more().length("size", "Width", "", 4.0).flag(
                "claimable",
                "Meeples may claim it",
                true,
            );
            own
        }
        table => {
            let (key, label) = if table == "die" {
                ("faces", "The number on each face")
            } else {
                ("holds", "The numbers in it")
            };
            form.typed("numbers", key, label, "");
            Subject::Library { name: table.into() }
        }
    };
    if !matches!(picture, Subject::Library { .. }) {
        form.typed("prose", "text", "Words for its card", "");
    }
    let sort = ids::name_of(if is_token { "token" } else { &at.table });
    json!({ "name": name, "sort": sort, "picture": picture, "form": form.done() })
}
