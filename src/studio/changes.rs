//! Requests that change the open set. Each is tried first, and written only over the very text
//! that the page last saw.

use std::path::Path;

use serde_json::json;

use super::snapshot::{Snapshot, Source, revision};
use super::{Change, Message, Studio, problems, view};
use crate::art;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::world::World;
use crate::edit::tile::Draft;
use crate::edit::{self, Done};
use crate::picture::{self, Artwork};
use crate::resolve::{Origin, ids};
use crate::syntax::write::{OwnFile, Place, retyped};

impl Studio {
    /// The answer's file is what the change replaced, with which to undo it.
    pub(super) fn change(&self, change: Change, request: &Message) -> Result<Message> {
        let (now, world) = (self.now(), self.shelf.world());
        let (Some(entry), Some(source @ Source { origin: Origin::File(path), .. })) =
            (&now.entry, &now.source)
        else {
            return Err(Error::Usage(
                "this set cannot be changed. Start from a copy of it.".into(),
            ));
        };
        let is_untouched = || {
            let kept =
                self.shelf.world().read(path, limits::SET_FILE_BYTES).map(|bytes| revision(&bytes));
            kept.is_ok_and(|kept| request.head["revision"] == kept && kept == source.revision())
        };
        let changed_elsewhere = || {
            self.show(self.read(entry));
            let refused = "Another program or tab has changed the set, so this change was not \
                           made. Here is the set as it now is.";
            Ok(json!({ "refused": refused, "is_conflict": true, "view": view::of(&self.now()) })
                .into())
        };
        if !is_untouched() {
            return changed_elsewhere();
        }
        let set = now.current().ok().map(|build| build.set());
        let is_pointed_at = matches!(change, Change::Edit { .. } | Change::Upload { .. });
        let (bytes, done) = match (change, request.files.first()) {
            (Change::Text { text }, _) => {
                (retyped(source.as_saved(), &text).into(), Done::default())
            }
            (Change::Restore, Some((_, bytes))) => (bytes.clone(), Done::default()),
            (Change::Edit { edit }, _) => {
                let mut file = now.file()?;
                let done = edit::apply(&mut file, set, &edit)?;
                (file.finish().into(), done)
            }
            (Change::Upload { at, key }, Some(picture)) => {
                let mut file = now.file()?;
                let done = self.upload(&world, &now, path, &mut file, at.zip(key), picture)?;
                (file.finish().into(), done)
            }
            _ => return Err(Error::Usage("no file came with the request.".into())),
        };
        if bytes.len() as u64 > limits::SET_FILE_BYTES {
            let most = limits::SET_FILE_BYTES >> 20;
            return Err(Error::Usage(format!("a set's text is at most {most} MiB. Shorten it.")));
        }
        // A new world, since an upload has added a file.
        let next = Snapshot::read(
            &self.shelf.world(),
            entry,
            Some(bytes.clone()),
            self.theme.as_deref(),
            &now,
        );
        if let Some(refusal) = problems::brought_on(&now, &next).filter(|_| is_pointed_at) {
            return Ok(json!({ "refused": refusal }).into());
        } else if !is_untouched() {
            return changed_elsewhere();
        }
        let mut files = Vec::new();
        if bytes != source.bytes {
            self.shelf.write(path, &bytes, true)?;
            files.push(("before".into(), source.bytes.clone()));
        }
        self.show(next);
        let head =
            json!({ "view": view::of(&self.now()), "made": done.made, "notice": done.notice });
        Ok(Message { head, files })
    }

    fn upload(
        &self,
        world: &World,
        now: &Snapshot,
        set_file: &Path,
        file: &mut OwnFile,
        key: Option<(Place, String)>,
        (name, bytes): &(String, Vec<u8>),
    ) -> Result<Done> {
        let is_painting =
            key.as_ref().is_none_or(|(_, key)| ["art", "tile", "card"].contains(&&**key));
        let artwork = Artwork::loose(name, bytes, is_painting)?;
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (place, key) = match key {
            Some(given) => given,
            None => {
                let draft = Draft::with_edges(art::guess_sides(&artwork));
                (draft.add_to(file, now.current()?.set(), &stem), "art".into())
            }
        };
        let (stem, extension) = (ids::slug(&stem, "picture"), picture::extension(bytes));
        let mut names = ids::Distinct::default();
        let name = loop {
            let name = format!("{}.{extension}", names.claim(&stem));
            let path = set_file.with_file_name(&name);
            if world.look(&path).is_err() {
                self.shelf.write(&path, bytes, false)?;
                break name;
            } else if world.read(&path, limits::PICTURE_BYTES).is_ok_and(|own| own == *bytes) {
                break name;
            }
        };
        let is_list = key == "motifs";
        file.set(
            &place,
            &key,
            Some(if is_list { [name].into_iter().collect() } else { name.into() }),
        );
        Ok(Done { made: Some(place), notice: None })
    }
}
