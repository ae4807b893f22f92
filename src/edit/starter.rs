//! The files of a new set. Its own comes first.

use crate::base::embedded::{TEMPLATES, TILESETS};
use crate::base::world::Files;
use crate::syntax;
use crate::syntax::write::{Keys, NewFile, OwnFile, Place, commented};

const SCHEMA_FILE: &str = "bastide.schema.json";

fn with_schema(id: &str, toml: &str) -> Files {
    vec![
        (format!("{id}.toml"), format!("#:schema ./{SCHEMA_FILE}\n{toml}").into_bytes()),
        (SCHEMA_FILE.to_owned(), format!("{:#}\n", syntax::schema()).into_bytes()),
    ]
}

/// A set with nothing in it.
pub fn empty(id: &str, name: &str) -> Files {
    with_schema(
        id,
        &NewFile::default().set(Keys::new().with("id", id).with("name", name)).to_string(),
    )
}

/// A copy of a bundled set, or else of the starter, whose comments call its folder `folder`.
pub fn copy(id: &str, name: Option<&str>, from: Option<&str>, folder: &str) -> Files {
    let original = from.unwrap_or("starter");
    let embedded = if from.is_some() { &TILESETS } else { &TEMPLATES };
    let (mut toml, mut others) = (String::new(), Vec::new());
    for file in embedded.get_dir(original).into_iter().flat_map(|dir| dir.files()) {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        if name == format!("{original}.toml") {
            toml = file.contents_utf8().unwrap_or_default().replace("FOLDER", folder);
        } else {
            others.push((name.into_owned(), file.contents().to_vec()));
        }
    }
    if let Some(mut file) = OwnFile::parse(&toml) {
        let set = Place::table("set");
        file.set(&set, "id", Some(id.into()));
        if original == "base" {
            let why = "so it takes the place of the bundled base game";
            file.set(&set, "id", Some(commented(original, why)));
        }
        name.into_iter().for_each(|name| file.set(&set, "name", Some(name.into())));
        toml = file.finish();
    }
    [with_schema(id, &toml), others].concat()
}
