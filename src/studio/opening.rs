//! A new set: from nothing, from a bundled one, or from whatever files someone has.

use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::{Begin, Message, Snapshot, Studio, problems, view};
use crate::base::embedded::BUNDLED_SETS;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::base::world::Files;
use crate::base::world::{Memory, World};
use crate::clients::import;
use crate::compile;
use crate::edit::starter;
use crate::picture;
use crate::resolve::{declares_a_set, ids};

/// Each set among someone's files is compiled, to find the one that needs the others.
const MOST_SETS_TRIED: usize = 8;
const TILE_LISTS: [&str; 7] = ["csv", "tsv", "tab", "txt", "xlsx", "xml", "jca"];

fn has_ending(name: &str, endings: &[&str]) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

impl Studio {
    pub(super) fn begin(&self, ask: Begin, request: &Message) -> Result<Message> {
        let anyway = match ask {
            Begin::Open { anyway } => anyway,
            Begin::Start { name, from } => {
                let name =
                    Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("My expansion");
                let id = ids::of_set(name);
                let files = match from.as_deref() {
                    None => starter::empty(&id, name),
                    Some(from) => starter::copy(
                        &id,
                        Some(name),
                        BUNDLED_SETS.into_iter().find(|id| *id == from),
                        &id,
                    ),
                };
                return self.keep(&files, 0, Vec::new());
            }
        };
        let mut files = unpacked(&request.files)?;
        let world = || World::new(Memory::from_iter(files.iter().cloned()));
        let all = world();
        let is_set = |&index: &usize| {
            has_ending(&files[index].0, &["toml"]) && declares_a_set(&all, files[index].0.as_ref())
        };
        let read = |index: usize| {
            (
                index,
                Snapshot::read(&world(), files[index].0.as_ref(), None, None, &Snapshot::default()),
            )
        };
        let sets = (0..files.len()).filter(is_set).take(MOST_SETS_TRIED).map(read);
        if let Some((index, set)) =
            sets.reduce(|a, b| if b.1.paths.len() > a.1.paths.len() { b } else { a })
        {
            return match set.failure.filter(|_| !anyway && !set.is_current) {
                None => self.keep(&files, index, Vec::new()),
                Some(error) => {
                    let refused = format!(
                        "“{}” has a mistake. {}",
                        files[index].0,
                        problems::located(&error)
                    );
                    Ok(json!({ "refused": refused, "can_open_anyway": true }).into())
                }
            };
        }
        let is_picture = |(_, bytes): &(String, Vec<u8>)| picture::looks_like_one(bytes);
        let pictures = files.iter().filter(|file| is_picture(file)).count();
        match files.iter().find(|(name, _)| has_ending(name, &TILE_LISTS)).filter(|_| pictures < 2)
        {
            Some((name, bytes)) => self.import(name, bytes),
            None if pictures > 0 => {
                files.retain(is_picture);
                Ok(Message { head: json!({ "are_paintings": true }), files })
            }
            None => Err(Error::Usage(format!(
                "{} is not something that the studio can open. Give it a set (.toml or .zip), a \
                 spreadsheet (.csv or .xlsx), a JCloisterZone file (.xml), or pictures of tiles.",
                quoted(request.files.first().map_or("that", |(name, _)| name)),
            ))),
        }
    }

    fn import(&self, name: &str, bytes: &[u8]) -> Result<Message> {
        let check = |toml: &str| {
            let compiled = compile::text("imported.toml", toml)?;
            Ok((Arc::clone(compiled.set()), compiled.remarks().to_vec()))
        };
        let imported = import::run(name.as_ref(), bytes, None, &check)
            .map_err(|error| Error::Usage(problems::located(&error)))?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let files = vec![(format!("{}.toml", ids::of_set(&stem)), imported.toml.into())];
        self.keep(&files, 0, imported.warnings.iter().map(problems::with_help).collect())
    }

    /// Opens the set whose own file is the one at `index`.
    fn keep(&self, files: &Files, index: usize, notices: Vec<String>) -> Result<Message> {
        let entry = Path::new(&files[index].0);
        let id = ids::slug(&entry.file_stem().unwrap_or_default().to_string_lossy(), "set");
        let folder = self.shelf.create(&id, files)?;
        let set = folder.join(entry);
        self.show(Snapshot::after(&self.now()));
        self.show(self.read(&set));
        let notice = (!notices.is_empty()).then(|| notices.join("\n"));
        Ok(json!({ "view": view::of(&self.now()), "entry": entry, "notice": notice }).into())
    }
}

/// The files, with those of each zip in its place, from the folder that holds them all. What a
/// system leaves lying about and what a kit has printed are left out.
fn unpacked(given: &Files) -> Result<Files> {
    let (mut files, mut room) = (Vec::new(), limits::TOTAL_BYTES);
    for (name, bytes) in given {
        if has_ending(name, &["zip"]) {
            unzip(name, bytes, &mut room, &mut files)?;
        } else {
            room = room.checked_sub(bytes.len() as u64).ok_or_else(|| too_much(name))?;
            files.push((name.clone(), bytes.clone()));
        }
    }
    let is_litter = |part: &str| part == "__MACOSX" || part.starts_with('.') && part != "..";
    files.retain(|(name, _)| !name.split('/').any(is_litter) && !has_ending(name, &["pdf"]));
    let is_safe = |part: &str| !matches!(part, "" | "..") && !part.contains(['\\', ':', '\0']);
    if let Some((name, _)) = files.iter().find(|(name, _)| !name.split('/').all(is_safe)) {
        return Err(Error::Usage(format!(
            "the file {} would lie outside the set's folder, so nothing was opened. Pack the set's \
             own folder again.",
            quoted(name)
        )));
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    files.dedup_by(|a, b| a.0 == b.0);
    while let Some(top) =
        files.first().and_then(|(name, _)| Some(name[..=name.find('/')?].to_owned()))
        && files.iter().all(|(name, _)| name.starts_with(&top))
    {
        files.iter_mut().for_each(|(name, _)| name.replace_range(..top.len(), ""));
    }
    Ok(files)
}

fn too_much(name: &str) -> Error {
    Error::Usage(format!(
        "{} holds more than a set may: {} MiB, in {} files. Leave out what the set does not use.",
        quoted(name),
        limits::TOTAL_BYTES >> 20,
        limits::ENTRIES
    ))
}

fn unzip(name: &str, bytes: &[u8], room: &mut u64, files: &mut Files) -> Result<()> {
    let damaged = |why: &dyn std::fmt::Display| {
        Error::Usage(format!(
            "{} cannot be unpacked ({why}). Download or pack it again.",
            quoted(name)
        ))
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(&why))?;
    if archive.len() > limits::ENTRIES || archive.decompressed_size() > Some((*room).into()) {
        return Err(too_much(name));
    }
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|why| damaged(&why))?;
        if zip::read::ZipFile::is_file(&entry) {
            let path = entry.name().map_err(|why| damaged(&why))?.replace('\\', "/");
            let mut contents = Vec::new();
            // The sizes that a zip states may be false.
            entry.take(*room + 1).read_to_end(&mut contents).map_err(|why| damaged(&why))?;
            *room = room.checked_sub(contents.len() as u64).ok_or_else(|| too_much(name))?;
            files.push((path.trim_start_matches("./").into(), contents));
        }
    }
    Ok(())
}
