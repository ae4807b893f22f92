//! A tile as the composer's controls describe it, and the shortest TOML that says the same.

use serde::Deserialize;

use crate::model::{FeatureKind, Symbol, Tile};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    pub id: String,
    #[serde(default = "one")]
    count: i64,
    edges: String,
    /// Every city, road, river and cloister, the fields that have symbols, and the tile itself
    /// if it has any.
    parts: Vec<Part>,
}

fn one() -> i64 {
    1
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// The word of a [`FeatureKind`], or `tile`.
    kind: String,
    #[serde(default)]
    sides: Vec<String>,
    #[serde(default)]
    pennants: u8,
    #[serde(default)]
    end: String,
    #[serde(default)]
    symbols: Vec<String>,
}

impl Part {
    fn entry(&self) -> String {
        table([
            Some(format!("sides = {}", string(&self.sides.join(" ")))),
            (self.pennants > 0).then(|| format!("pennants = {}", self.pennants)),
            (!self.end.is_empty()).then(|| format!("end = {}", string(&self.end))),
            symbols_key(&self.symbols),
        ])
    }
}

impl Draft {
    pub fn symbols(&self) -> impl Iterator<Item = &String> {
        self.parts.iter().flat_map(|part| &part.symbols)
    }

    fn parts_of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Part> {
        self.parts.iter().filter(move |part| part.kind == kind)
    }

    /// Without the symbols in fields, since the fields are not known until the tile is checked.
    pub fn first_toml(&self) -> String {
        self.toml(None)
    }

    /// `tile` is what `first_toml` gave. A symbol that can only mean one feature is written on
    /// the tile as a whole, where that saves spelling the features out.
    pub fn final_toml(&self, tile: &Tile, symbols: &[&Symbol]) -> String {
        let has_one_home = |id: &String, kind: &str| {
            symbols.iter().find(|symbol| symbol.id == *id).is_some_and(|symbol| {
                let homes = tile.features.iter().filter(|f| symbol.on_features.contains(&f.kind));
                !symbol.on_tile && homes.map(|home| home.kind.word()).eq([kind])
            })
        };
        let mut draft = self.clone();
        draft.parts.retain(|part| part.kind != "field" || field_of(tile, part).is_some());
        let mut loose = Vec::new();
        for index in 0..draft.parts.len() {
            let kind = draft.parts[index].kind.clone();
            if !draft.must_spell_out(&kind) {
                loose.extend(
                    draft.parts[index].symbols.extract_if(.., |id| has_one_home(id, &kind)),
                );
            }
        }
        let (kind, sides, end) = ("tile".to_owned(), Vec::new(), String::new());
        draft.parts.push(Part { kind, sides, pennants: 0, end, symbols: loose });
        draft.toml(draft.fields(tile))
    }

    /// Whether the features of this kind differ from what the edges imply, symbols apart.
    fn must_spell_out(&self, kind: &str) -> bool {
        let parts: Vec<&Part> = self.parts_of(kind).collect();
        let sides: usize = parts.iter().map(|part| part.sides.len()).sum();
        let is_implied = match (kind, sides) {
            ("city", 2..) => false,
            ("road", 3..) => parts.len() == sides,
            ("city" | "road" | "river", _) => parts.len() <= 1,
            _ => true,
        };
        !is_implied || parts.iter().any(|part| part.pennants > 0 || !part.end.is_empty())
    }

    fn has_symbols(&self, kind: &str) -> bool {
        self.parts_of(kind).any(|part| !part.symbols.is_empty())
    }

    /// Once one field has a symbol, all must be listed.
    fn fields(&self, tile: &Tile) -> Option<String> {
        let fields = tile.features.iter().enumerate().filter(|(_, f)| f.kind == FeatureKind::Field);
        let entries = fields.map(|(index, field)| {
            let cities = field.cities.iter().filter_map(|&c| tile.features.get(c)?.sides.first());
            let cities: Vec<&str> = cities.map(|side| side.letter()).collect();
            let part = self.parts_of("field").find(|part| field_of(tile, part) == Some(index));
            table([
                Some(format!("sides = \"{}\"", field.halves)),
                (!cities.is_empty()).then(|| format!("cities = \"{}\"", cities.join(" "))),
                part.and_then(|part| symbols_key(&part.symbols)),
            ])
        });
        self.has_symbols("field").then(|| list("field", entries.collect()))
    }

    fn toml(&self, fields: Option<String>) -> String {
        let mut lines = vec!["[[tile]]".to_owned(), format!("id = {}", string(&self.id))];
        lines.extend((self.count != 1).then(|| format!("count = {}", self.count)));
        lines.push(format!("edges = {}", string(&self.edges)));
        for kind in ["city", "road", "river"] {
            if self.must_spell_out(kind) || self.has_symbols(kind) {
                lines.push(list(kind, self.parts_of(kind).map(Part::entry).collect()));
            }
        }
        lines.extend(self.parts_of("cloister").next().map(|cloister| {
            let symbols = symbols_key(&cloister.symbols);
            format!("cloister = {}", symbols.map_or("true".into(), |key| table([Some(key)])))
        }));
        lines.extend(fields);
        let loose: Vec<String> = self.parts_of("tile").flat_map(|p| p.symbols.clone()).collect();
        lines.extend(symbols_key(&loose));
        lines.join("\n") + "\n"
    }
}

fn field_of(tile: &Tile, part: &Part) -> Option<usize> {
    let sides = part.sides.join(" ");
    tile.features.iter().position(|f| f.kind == FeatureKind::Field && f.halves.to_string() == sides)
}

/// Any text as a TOML string.
pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn symbols_key(symbols: &[String]) -> Option<String> {
    let ids: Vec<String> = symbols.iter().map(|id| string(id)).collect();
    (!ids.is_empty()).then(|| format!("symbols = [{}]", ids.join(", ")))
}

fn table(keys: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn list(key: &str, entries: Vec<String>) -> String {
    const WIDTH: usize = 56;
    let line = format!("{key} = [{}]", entries.join(", "));
    if line.len() <= WIDTH || entries.len() == 1 {
        return line;
    }
    format!("{key} = [\n  {},\n]", entries.join(",\n  "))
}
