//! Writes a tile set as its author would: nothing that the edges already say.

use super::draft::{Draft, Part};
use super::marks::{NewSymbol, Symbols};
use super::names::{self, Distinct};
use crate::model::words::{end_word, stage_word};
use crate::model::{Edge, FeatureKind, Half, Halves, Stage, edges};

const LINE_WIDTH: usize = 100;
const RIVER_RULE: &str = r#"[[rule]]
id = "river-course"
mechanic = "river-course"
text = "River tiles are played first. Each must continue the river, which may not turn back on itself.""#;

pub struct Heading<'a> {
    pub id: String,
    pub name: Option<&'a str>,
    /// The XML file's name.
    pub origin: &'a str,
    /// A sentence for each tile that is left out.
    pub skipped: Vec<&'a str>,
}

pub fn tile_set(heading: &Heading, drafts: &[Draft]) -> String {
    let symbols = Symbols::of(drafts);
    let mut blocks = vec![opening(heading), set(heading, &symbols)];
    if !symbols.new.is_empty() {
        blocks.push("# These symbols are drawn as lettered discs and score nothing, until you give each a\n# `picture`, and a [[rule]] in place of `scenery`.".into());
    }
    blocks.extend(symbols.new.values().map(symbol));
    let flows = |draft: &Draft| {
        draft.stage == Stage::Early && draft.of_kind(FeatureKind::River).next().is_some()
    };
    blocks.extend(drafts.iter().any(flows).then(|| RIVER_RULE.to_owned()));
    let mut ids = Distinct::default();
    blocks.extend(
        drafts.iter().map(|draft| tile(draft, &ids.claim(&names::of_tile(&draft.id)), &symbols)),
    );
    blocks.join("\n\n") + "\n"
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let items: Vec<String> = texts.into_iter().map(|text| string(text.as_ref())).collect();
    (!items.is_empty()).then(|| format!("[{}]", items.join(", ")))
}

fn comment(text: &str) -> String {
    format!("# {}", text.replace(char::is_control, " "))
}

/// `key = value` for each key that has a value.
fn pairs<const N: usize>(keys: [(&str, Option<String>); N], separator: &str) -> String {
    let given = keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)));
    given.collect::<Vec<_>>().join(separator)
}

fn opening(heading: &Heading) -> String {
    let mut lines = vec![comment(&format!("Imported from {}.", heading.origin))];
    lines.extend(heading.skipped.iter().map(|sentence| comment(&format!("{sentence}."))));
    lines.join("\n") + "\nformat = 1"
}

fn set(heading: &Heading, symbols: &Symbols) -> String {
    let keys = [
        ("id", Some(string(&heading.id))),
        ("name", heading.name.map(string)),
        ("requires", strings(&symbols.requires)),
        ("borrows", strings(&symbols.borrows)),
    ];
    format!("[set]\n{}", pairs(keys, "\n"))
}

fn symbol(symbol: &NewSymbol) -> String {
    let on = match symbol.grounds.first() {
        Some(only) if symbol.grounds.len() == 1 => Some(string(only)),
        _ => strings(&symbol.grounds),
    };
    let keys = [("id", Some(string(&symbol.id))), ("on", on), ("scenery", Some("true".into()))];
    format!("[[symbol]]\n{}", pairs(keys, "\n"))
}

fn tile(draft: &Draft, id: &str, symbols: &Symbols) -> String {
    let edges = edges::of(&draft.features()).map(Edge::letter);
    let was = if id == names::without_prefix(&draft.id) {
        String::new()
    } else {
        format!(" {}", comment(&draft.id))
    };
    let cloister = draft.of_kind(FeatureKind::Cloister).next().map(|part| {
        part_symbols(part, symbols).map_or("true".into(), |ids| format!("{{ symbols = {ids} }}"))
    });
    let keys = [
        ("id", Some(string(id) + &was)),
        ("count", (draft.count > 1).then(|| draft.count.to_string())),
        ("edges", Some(string(&String::from_iter(edges)))),
        ("city", features(draft, FeatureKind::City, symbols)),
        ("road", features(draft, FeatureKind::Road, symbols)),
        ("river", features(draft, FeatureKind::River, symbols)),
        ("cloister", cloister),
        ("field", features(draft, FeatureKind::Field, symbols)),
        ("symbols", strings(symbols.loose_ids(draft))),
        ("stage", (draft.stage != Stage::Shuffled).then(|| string(stage_word(draft.stage)))),
    ];
    format!("[[tile]]\n{}", pairs(keys, "\n"))
}

fn part_symbols(part: &Part, symbols: &Symbols) -> Option<String> {
    strings(symbols.ids(&part.marks, part.feature.kind.word()))
}

/// The list of one kind of feature, unless it goes without saying.
fn features(draft: &Draft, kind: FeatureKind, symbols: &Symbols) -> Option<String> {
    let parts = draft.of_kind(kind);
    let is_bare = |part: &Part| {
        part.feature.pennants == 0
            && part.feature.end.is_none()
            && part_symbols(part, symbols).is_none()
    };
    let is_implied = match edges::implied(edges::of(&draft.features()), kind) {
        Some(implied) => implied.len() == parts.clone().count(),
        None => kind == FeatureKind::Field && draft.derivable,
    };
    if is_implied && parts.clone().all(is_bare) {
        return None;
    }
    let entries: Vec<String> = parts.map(|part| entry(draft, part, symbols)).collect();
    let line = format!("[{}]", entries.join(", "));
    let fits = kind.word().len() + " = ".len() + line.len() <= LINE_WIDTH;
    Some(if fits { line } else { format!("[\n  {},\n]", entries.join(",\n  ")) })
}

fn entry(draft: &Draft, part: &Part, symbols: &Symbols) -> String {
    let feature = &part.feature;
    let sides = if feature.kind == FeatureKind::Field {
        half_sides(feature.halves)
    } else {
        feature.sides.to_string()
    };
    let cities = draft.city_sides(&feature.cities);
    let keys = [
        ("sides", Some(string(&sides))),
        ("cities", (!cities.is_empty()).then(|| string(&cities.to_string()))),
        ("pennants", (feature.pennants > 0).then(|| feature.pennants.to_string())),
        ("end", feature.end.map(|end| string(end_word(end)))),
        ("symbols", part_symbols(part, symbols)),
    ];
    format!("{{ {} }}", pairs(keys, ", "))
}

/// With a side's letter for both of its halves.
fn half_sides(halves: Halves) -> String {
    let name = |half: Half| {
        let is_whole = half.side().halves().iter().all(|&both| halves.contains(both));
        if is_whole { half.side().letter() } else { half.name() }
    };
    let mut names: Vec<&str> = halves.iter().map(name).collect();
    names.dedup();
    names.join(" ")
}
