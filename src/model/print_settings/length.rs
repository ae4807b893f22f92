//! Lengths and paper sizes as people write them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};

/// Millimetres to each unit.
const UNITS: [(&str, f64); 4] = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0)];

const PAPERS: [(&str, f64, f64); 6] = [
    ("a4", 210.0, 297.0),
    ("letter", 215.9, 279.4),
    ("a3", 297.0, 420.0),
    ("a5", 148.0, 210.0),
    ("legal", 215.9, 355.6),
    ("tabloid", 279.4, 431.8),
];

/// A finite number of millimetres. It may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(pub f64);

impl Length {
    fn finite(millimetres: f64) -> Option<Self> {
        millimetres.is_finite().then_some(Self(millimetres))
    }
}

/// The number and the millimetres to its unit, if it has one.
fn split_unit(text: &str) -> (&str, Option<f64>) {
    UNITS
        .iter()
        .find_map(|&(unit, size)| Some((text.strip_suffix(unit)?.trim(), Some(size))))
        .unwrap_or((text, None))
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        if lower.contains(',') && lower.replace(',', ".").parse::<Self>().is_ok() {
            let right = text.replace(',', ".");
            return Err(format!("`{text}` has a decimal comma; write it with a point: {right}"));
        }
        let (number, unit) = split_unit(&lower);
        let length = number.parse().ok().and_then(|n: f64| Self::finite(n * unit.unwrap_or(1.0)));
        length.ok_or_else(|| {
            format!("`{text}` is not a length; write one such as 45mm, 4.5cm, 1.75in or 12pt")
        })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} mm", (self.0 * 100.0).round() / 100.0)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LengthVisitor)
    }
}

struct LengthVisitor;

impl de::Visitor<'_> for LengthVisitor {
    type Value = Length;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a length such as \"45mm\", or a number of millimetres")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Length, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Length, E> {
        Length::finite(number).ok_or_else(|| E::invalid_value(de::Unexpected::Float(number), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Length, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Length, E> {
        self.visit_f64(number as f64)
    }
}

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A length in mm, cm, in or pt, or a number of millimetres.",
            "type": ["string", "number"],
            "examples": ["45mm", "1.75in"],
        })
    }
}

/// A sheet's size in millimetres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Paper {
    pub width: f64,
    pub height: f64,
}

impl Default for Paper {
    fn default() -> Self {
        let [(_, width, height), ..] = PAPERS;
        Self { width, height }
    }
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        if let Some(&(_, width, height)) = PAPERS.iter().find(|paper| paper.0 == lower) {
            return Ok(Self { width, height });
        }
        let (width, height) = lower.split_once(['x', '×']).ok_or_else(|| {
            let names = PAPERS.map(|paper| paper.0).join(", ");
            format!("`{text}` is not a paper size; use {names}, or a size such as 200x280mm")
        })?;
        // In `8.5x11in` the one unit belongs to both numbers.
        let unit = match split_unit(width.trim()).1 {
            Some(_) => 1.0,
            None => split_unit(height).1.unwrap_or(1.0),
        };
        Ok(Self { width: width.parse::<Length>()?.0 * unit, height: height.parse::<Length>()?.0 })
    }
}

impl TryFrom<String> for Paper {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl JsonSchema for Paper {
    fn schema_name() -> Cow<'static, str> {
        "Paper".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A paper's name, or its width and height, such as \"200x280mm\".",
            "type": "string",
            "examples": PAPERS.map(|paper| paper.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_in_every_unit() {
        for (text, mm) in [("45mm", 45.0), ("4.5 CM", 45.0), ("2in", 50.8), ("72pt", 25.4)] {
            assert!((text.parse::<Length>().unwrap().0 - mm).abs() < 1e-9, "{text}");
        }
        assert_eq!("-0.5".parse(), Ok(Length(-0.5)));
    }

    #[test]
    fn what_is_no_length_is_refused() {
        for text in ["", "mm", "nan", "inf", "1e308in", "45px", "4,5,6"] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
        assert!("4,5cm".parse::<Length>().unwrap_err().contains("decimal comma"));
    }

    #[test]
    fn one_unit_serves_both_sides_of_a_paper() {
        assert_eq!("10x20cm".parse(), Ok(Paper { width: 100.0, height: 200.0 }));
        assert_eq!("100mm × 20cm".parse(), Ok(Paper { width: 100.0, height: 200.0 }));
        assert_eq!("A4".parse(), Ok(Paper::default()));
        assert!("b4".parse::<Paper>().unwrap_err().contains("letter"));
    }
}
