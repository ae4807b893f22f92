//! Values whose types belong to printing, and which describe themselves through serde.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::reader::{Entries, FromToml, Node, Reader};
use crate::base::code::Code;
use crate::base::wording::quoted;
use crate::model::{Length, PrintSettings};

fn schema_of<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    remove_null(&mut schema);
    schema
}

/// TOML has no null, so editors should not offer it for a key that is optional.
fn remove_null(schema: &mut Json) {
    match schema {
        Json::Array(items) => {
            items.retain(|item| item != "null" && item["type"] != "null");
            items.iter_mut().for_each(remove_null);
        }
        Json::Object(entries) => entries.values_mut().for_each(remove_null),
        _ => {}
    }
}

/// The size of a symbol or figure, in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub f64);

impl FromToml for Size {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let message = match Length::deserialize(node.clone().into_deserializer()) {
            Ok(length) if (1.0..=100.0).contains(&length.0) => return Some(Self(length.0)),
            Ok(_) => "this size is not between 1 mm and 100 mm".to_owned(),
            Err(why) => why.message().to_owned(),
        };
        reader.refuse(Code::BadValue, node, message, "Write a length such as \"8mm\" or \"0.3in\".")
    }

    fn schema() -> Json {
        schema_of::<Length>()
    }
}

impl FromToml for PrintSettings {
    /// Tries each key alone, since serde stops at its first fault, and keeps those that pass.
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let schema = Self::schema();
        let properties = schema["properties"].as_object()?;
        let keys: Vec<&str> = properties.keys().map(String::as_str).collect();
        let entries = Entries::new(node, "[print]", &keys, reader)?;
        let settings = |table| {
            Self::deserialize(Spanned::new(node.span(), DeValue::Table(table)).into_deserializer())
        };
        let mut accepted = DeTable::new();
        for (key, property) in properties {
            let Some(value) = entries.node(key) else { continue };
            let entry = || (Spanned::new(value.span(), key.as_str().into()), value.clone());
            match settings(DeTable::from_iter([entry()])) {
                Ok(_) => accepted.extend([entry()]),
                Err(why) => {
                    let message = format!("{} cannot be read: {}", quoted(key), why.message());
                    let help = property["description"].as_str().unwrap_or_default();
                    reader.refuse::<()>(Code::BadValue, value, message, help);
                }
            }
        }
        Some(Self { span: Some(reader.span(node)), ..settings(accepted).ok()? })
    }

    fn schema() -> Json {
        schema_of::<Self>()
    }
}

/// The bleed that a painting brings, in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Bleed(pub f64);

impl FromToml for Bleed {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let message = match Length::deserialize(node.clone().into_deserializer()) {
            Ok(length) if (0.0..=20.0).contains(&length.0) => return Some(Self(length.0)),
            Ok(_) => "this bleed is not between 0 mm and 20 mm".to_owned(),
            Err(why) => why.message().to_owned(),
        };
        reader.refuse(
            Code::BadValue,
            node,
            message,
            "Write a length such as \"3mm\" or \"0.125in\".",
        )
    }

    fn schema() -> Json {
        schema_of::<Length>()
    }
}
