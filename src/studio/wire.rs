//! A request or an answer as bytes: one line of JSON, and then the files that it lists.

use serde_json::{Value, json};

use crate::base::error::{Error, Result};
use crate::base::world::Files;

pub struct Message {
    /// An object.
    pub head: Value,
    pub files: Files,
}

impl From<Value> for Message {
    fn from(head: Value) -> Self {
        Self { head, files: Vec::new() }
    }
}

impl Message {
    pub fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { head: json!({}), files: vec![(name.into(), bytes.into())] }
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let parse = || {
            let (line, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
            rest = &rest[1..];
            let mut head: serde_json::Map<String, Value> = serde_json::from_slice(line).ok()?;
            let listed = head.remove("files").unwrap_or(json!([]));
            let listed: Vec<(String, usize)> = serde_json::from_value(listed).ok()?;
            let file = |(name, size)| Some((name, rest.split_off(..size)?.to_vec()));
            Some(Self {
                head: head.into(),
                files: listed.into_iter().map(file).collect::<Option<_>>()?,
            })
        };
        parse().ok_or_else(|| Error::Usage("the request was cut short or garbled.".into()))
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.head["files"] =
            self.files.iter().map(|(name, bytes)| json!([name, bytes.len()])).collect();
        let mut all = format!("{}\n", self.head).into_bytes();
        self.files.into_iter().for_each(|(_, bytes)| all.extend(bytes));
        all
    }
}
