//! What a person takes away: the kit, one PDF, an export, or the set itself.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

use super::snapshot::Snapshot;
use super::{Message, problems};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::progress::Progress;
use crate::base::sink::MemorySink;
use crate::base::world::Files;
use crate::base::world::{Found, World};
use crate::clients::{Settings, Target};
use crate::compile::Compiled;
use crate::kit::print::Pdf;

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "kebab-case")]
pub enum Request {
    /// The PDFs, with the files from which `build` makes the same ones.
    Kit,
    /// Only those files. A set with mistakes can be taken away too.
    Source,
    Text,
    Pdf {
        name: String,
    },
    Export {
        to: String,
        base_url: Option<String>,
    },
}

pub fn make(
    world: &World,
    now: &Snapshot,
    request: Request,
    progress: Progress,
) -> Result<Message> {
    let source = now.source.as_ref().ok_or_else(super::gone)?;
    let path = PathBuf::from(source.origin.name());
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(match request {
        Request::Text => Message::file(format!("{stem}.toml"), source.bytes.clone()),
        Request::Source => Message::file(format!("{stem}.zip"), zip(sources(world, now))?),
        Request::Kit => {
            let compiled = &now.whole()?.compiled;
            let pdfs = pdfs(compiled, &Pdf::ALL, progress)?.into_iter();
            let mut files: Files =
                pdfs.map(|(name, bytes)| (format!("print/{name}"), bytes)).collect();
            files.extend(sources(world, now));
            Message::file(format!("{stem}-kit.zip"), zip(files)?)
        }
        Request::Pdf { name } => {
            let part =
                Pdf::ALL.into_iter().filter(|part| part.file_name() == name).collect::<Vec<_>>();
            let mut made = pdfs(&now.whole()?.compiled, &part, progress)?.into_iter();
            let (_, bytes) = made.find(|(own, _)| *own == name).ok_or_else(super::gone)?;
            Message::file(format!("{stem}-{name}"), bytes)
        }
        Request::Export { to, base_url } => {
            let target = Target::ALL
                .into_iter()
                .find(|target| target.name() == to)
                .ok_or_else(super::gone)?;
            export(&now.whole()?.compiled, target, base_url.unwrap_or_default(), &stem)?
        }
    })
}

fn pdfs(compiled: &Compiled, parts: &[Pdf], progress: Progress) -> Result<Files> {
    let (painter, sink) = (compiled.painter(), MemorySink::default());
    for (done, &part) in parts.iter().enumerate() {
        progress(done, parts.len())?;
        compiled.press(&painter).print(&[part], &[], &sink)?;
    }
    Ok(sink.into_files().into_iter().collect())
}

fn export(compiled: &Compiled, target: Target, base_url: String, stem: &str) -> Result<Message> {
    if target == Target::Tts && base_url.trim().is_empty() {
        return Err(Error::Usage(
            "Tabletop Simulator loads its pictures from the web. Give the address of the folder \
             to which you will upload them."
                .into(),
        ));
    }
    let sink = MemorySink::default();
    let exported = compiled.export(target, &Settings { base_url, ..Settings::default() }, &sink)?;
    let own_name =
        |(path, bytes): (String, _)| (path.trim_start_matches(&target.scope()).to_owned(), bytes);
    let mut files: Files = sink.into_files().into_iter().map(own_name).collect();
    if files.len() != 1 {
        files = vec![(format!("{stem}-{}.zip", target.name()), zip(files)?)];
    }
    let notices: Vec<String> = exported.warnings.iter().map(problems::plainly).collect();
    Ok(Message {
        head: json!({ "notice": (!notices.is_empty()).then(|| notices.join("\n")) }),
        files,
    })
}

/// Every file that the set read, from the folder that holds them all.
fn sources(world: &World, now: &Snapshot) -> Files {
    let is_file = |path: &&PathBuf| matches!(world.look(path), Ok(Found::File { .. }));
    let real = |path: &PathBuf| Some(world.real_path(path.parent()?)?.join(path.file_name()?));
    let mut paths: Vec<PathBuf> = now.paths.iter().filter(is_file).filter_map(real).collect();
    paths.sort();
    paths.dedup();
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
    let top = paths.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
    let file = |path: &PathBuf| {
        let parts = path.strip_prefix(top?).ok()?.iter().map(|part| part.to_string_lossy());
        Some((parts.collect::<Vec<_>>().join("/"), world.read(path, limits::FONT_BYTES).ok()?))
    };
    paths.iter().filter_map(file).collect()
}

fn zip(files: Files) -> Result<Vec<u8>> {
    crate::base::archive::pack(files)
        .map_err(|why| Error::Internal(format!("cannot write a zip: {why}")))
}
