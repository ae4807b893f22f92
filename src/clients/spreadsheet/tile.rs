//! One row as a tile's keys. Whether they make a tile is for the checker to say.

use super::header::Header;
use super::worksheet::Row;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::model::Worded;
use crate::model::{Edge, End, FeatureKind, Form, edges};
use crate::resolve::ids::slug;
use crate::syntax::edges_in;
use crate::syntax::write::{Keys, Value};

/// What people put into a cell to say that it is empty.
const BLANKS: [&str; 3] = ["-", "–", "—"];
/// With the words that spreadsheets in other languages save for TRUE and FALSE.
const YES: &str =
    "yes y true 1 x ✓ ✔ ja wahr waar oui vrai sí si verdadero vero ano pravda tak prawda да истина";
const NO: &str = "no n false 0 nein falsch onwaar non faux falso ne nepravda nie fałsz нет ложь";

type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy)]
pub struct TileRow<'a> {
    pub header: &'a Header<'a>,
    pub row: &'a Row,
}

/// One of the features in a cell: `E W (inn)`.
struct Written {
    sides: String,
    /// What stands in brackets: symbols, a line's end, or a field's cities.
    notes: Vec<String>,
}

/// One of those in the column `feature`: `forest N W (stag)`.
pub struct Declared {
    pub kind: String,
    pub sides: String,
    /// Whether its brackets say `line`, or give an end.
    pub is_line: bool,
    notes: Vec<String>,
}

impl<'a> TileRow<'a> {
    /// An error in the cell of this key.
    pub fn error(&self, key: &str, code: Code, fault: Fault) -> Diagnostic {
        self.header.worksheet.error(self.row, self.header.columns.get(key).copied(), code, fault)
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.text(key), Ok(None))
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        let cell = self.header.columns.get(key).and_then(|&column| self.row.cell(column));
        let Some(cell) = cell.filter(|cell| !BLANKS.contains(&cell.text.as_str())) else {
            return Ok(None);
        };
        if let Some((code, fault)) = cell.flaw.map(|flaw| flaw.fault()) {
            Err(self.error(key, code, fault))
        } else if cell.text.contains(char::is_control) {
            self.refuse(
                key,
                "this cell holds a line break or a tab",
                "Put it on one line. `|` parts features.",
            )
        } else if cell.text.chars().count() > limits::NAME_CHARACTERS {
            let message =
                format!("this is longer than the limit of {} characters", limits::NAME_CHARACTERS);
            self.refuse(key, message, "Shorten it.")
        } else {
            Ok(Some(&cell.text))
        }
    }

    fn refuse<T>(&self, key: &str, message: impl Into<String>, help: &str) -> Result<T> {
        Err(self.error(key, Code::BadValue, Fault::new(message, help)))
    }

    fn required(&self, key: &str) -> Result<&'a str> {
        self.text(key)?.ok_or_else(|| {
            let fault = Fault::new(
                format!("this tile has no `{key}`"),
                "Fill in the cell, or empty the row.",
            );
            self.error(key, Code::MissingKey, fault)
        })
    }

    fn flag(&self, key: &str) -> Result<Option<bool>> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        let is_among = |words: &str| words.split(' ').any(|word| word == text.to_lowercase());
        if !is_among(YES) && !is_among(NO) {
            let message = format!("`{key}` cannot be {}", quoted(text));
            return self.refuse(key, message, "Write `yes`, or leave the cell empty.");
        }
        Ok(is_among(YES).then_some(true))
    }

    /// `2`, or as a formatted cell is saved: `2.0`, `2,00`. `1,000` could be one or a thousand.
    fn number(&self, key: &str, text: &str) -> Result<i64> {
        let (whole, fraction) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
        match whole.parse() {
            Ok(number) if ["", "0", "00"].contains(&fraction) => Ok(number),
            _ => {
                let message = format!("`{key}` takes a whole number, not {}", quoted(text.trim()));
                self.refuse(key, message, "Write digits only, such as 2.")
            }
        }
    }

    fn edges(&self) -> Option<[Edge; 4]> {
        edges_in(self.text("edges").ok()??)
    }

    pub fn edge_letters(&self) -> impl Iterator<Item = char> {
        let text = self.text("edges").ok().flatten().unwrap_or_default();
        text.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
    }

    /// With a field in place of each terrain.
    fn built_in_edges(&self) -> Option<[Edge; 4]> {
        let plain = |letter: char| if "CRW".contains(letter) { letter } else { 'F' };
        self.edges().or_else(|| edges_in(&self.edge_letters().map(plain).collect::<String>()))
    }

    pub fn declared_features(&self) -> Result<Vec<Declared>> {
        let declared = |Written { sides, mut notes }| {
            let (kind, sides) = sides.split_once(' ').unwrap_or((&sides, ""));
            let is_line = notes.extract_if(.., |note| note == "line").count() > 0
                || notes.iter().any(|note| End::named(note).is_some());
            Declared {
                kind: slug(&kind.to_lowercase(), "feature"),
                sides: sides.into(),
                is_line,
                notes,
            }
        };
        Ok(self.written("feature")?.into_iter().map(declared).collect())
    }

    pub fn is_early_river(&self) -> bool {
        let stage = self.text("stage").ok().flatten().map(str::to_lowercase);
        stage.is_some_and(|stage| stage != "start" && stage != "shuffled")
            && self.edges().is_some_and(|edges| edges.contains(&Edge::RIVER))
    }

    /// Every key but those of its painting. `symbol` gives the id for a word in the cell of a key.
    pub fn keys(&self, symbol: &mut dyn FnMut(&'static str, &str) -> String) -> Result<Keys> {
        let count = self.text("count")?.map(|text| self.number("count", text)).transpose()?;
        let edges = self.required("edges")?;
        let letters = self.edges().map(|edges| String::from_iter(edges.map(Edge::letter)));
        let mut keys = Keys::new()
            .with("id", self.required("id")?)
            .maybe("count", count.filter(|&count| count != 1))
            .with("edges", letters.as_deref().unwrap_or(edges));
        for kind in FeatureKind::BUILT_IN {
            keys = match kind.form() {
                Form::Place => keys.maybe(kind.built_in_word(), self.flag(kind.built_in_word())?),
                _ => keys.maybe(kind.built_in_word(), self.features(kind, symbol)?),
            };
        }
        let feature = |Declared { kind, sides, mut notes, .. }| {
            let ends: Vec<_> = notes.extract_if(.., |note| End::named(note).is_some()).collect();
            Keys::new()
                .with("kind", kind)
                .maybe("sides", (!sides.is_empty()).then_some(sides))
                .maybe("end", (!ends.is_empty()).then(|| ends.join(" ")))
                .list("symbols", notes.iter().map(|word| symbol("feature", word)))
        };
        keys = keys.list("feature", self.declared_features()?.into_iter().map(feature));
        let symbols = words(self.text("symbols")?.unwrap_or_default());
        Ok(keys
            .list("symbols", symbols.map(|word| symbol("symbols", word)))
            .maybe("stage", self.text("stage")?.map(str::to_lowercase)))
    }

    pub fn with_painting(&self, keys: Keys) -> Result<Keys> {
        let path = self.text("art")?.map(|path| path.replace('\\', "/"));
        let keys = keys.maybe("art", path).maybe("art_symbols", self.flag("art_symbols")?);
        Ok(keys.maybe("art_bleed", self.text("art_bleed")?))
    }

    fn features(
        &self,
        kind: FeatureKind,
        symbol: &mut dyn FnMut(&'static str, &str) -> String,
    ) -> Result<Option<Value>> {
        let (key, mut all) = (kind.built_in_word(), self.written(kind.built_in_word())?);
        let pennants =
            if kind == FeatureKind::CITY { self.pennants(&mut all)? } else { Vec::new() };
        let entry = |(index, Written { sides, mut notes }): (usize, Written)| {
            let is_side = |note: &mut String| ["n", "e", "s", "w"].contains(&note.as_str());
            let is_end = |note: &mut String| End::named(note).is_some();
            let cities: Vec<_> =
                notes.extract_if(.., |note| kind.form() == Form::Field && is_side(note)).collect();
            let ends: Vec<_> =
                notes.extract_if(.., |note| kind.form() == Form::Line && is_end(note)).collect();
            Keys::new()
                .with("sides", sides)
                .maybe("cities", (!cities.is_empty()).then(|| cities.join(" ").to_uppercase()))
                .maybe("pennants", pennants.get(index).copied().filter(|&count| count > 0))
                .maybe("end", (!ends.is_empty()).then(|| ends.join(" ")))
                .list("symbols", notes.iter().map(|word| symbol(key, word)))
        };
        Ok((!all.is_empty()).then(|| all.into_iter().enumerate().map(entry).collect()))
    }

    fn written(&self, key: &str) -> Result<Vec<Written>> {
        let parts = self.text(key)?.unwrap_or_default().split('|').map(str::trim);
        let read = |part: &str| {
            let (sides, notes) = part.split_once('(').unwrap_or((part, ")"));
            let Some(notes) = notes.strip_suffix(')').filter(|notes| !notes.contains(['(', ')']))
            else {
                let help = "Write the sides, and then one pair of brackets, as in `E W (inn)`.";
                return self.refuse(
                    key,
                    format!("the brackets in {} do not end it", quoted(part)),
                    help,
                );
            };
            let notes = words(notes).map(str::to_lowercase).collect();
            Ok(Written {
                sides: sides.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase(),
                notes,
            })
        };
        parts.filter(|part| !part.is_empty()).map(read).collect()
    }

    /// The pennants of each of the `cities`, which are spelt out if they were left to the edges.
    fn pennants(&self, cities: &mut Vec<Written>) -> Result<Vec<i64>> {
        let key = "pennants";
        let count = |text: &str| match self.number(key, text) {
            _ if text.trim().is_empty() => Ok(0),
            Ok(count @ 0..=limits::PENNANTS) => Ok(count),
            Ok(count) => {
                let help = format!("Use a number from 0 to {}.", limits::PENNANTS);
                self.refuse(key, format!("a city cannot have {count} pennants"), &help)
            }
            Err(fault) => self.flag(key).map(|yes| yes.is_some().into()).map_err(|_| fault),
        };
        let counts = self
            .text(key)?
            .unwrap_or_default()
            .split('|')
            .map(count)
            .collect::<Result<Vec<_>>>()?;
        let needed = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        if cities.is_empty() && needed > 0 {
            // Where the edges do not settle it, the checker says so.
            let implied =
                self.built_in_edges().and_then(|edges| edges::implied(edges, FeatureKind::CITY));
            let Some(implied) = implied else { return Ok(counts) };
            cities.extend(
                implied.iter().map(|sides| Written { sides: sides.to_string(), notes: Vec::new() }),
            );
        }
        if needed > cities.len() {
            let help = "The first number is for the first city in `city`, as in `0 | 1`.";
            return self.refuse(key, "there is no city for these pennants", help);
        }
        Ok(counts)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;|".contains(c)).filter(|word| !word.is_empty())
}
