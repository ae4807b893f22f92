//! The studio's engine as WebAssembly. `web/worker.js` copies a request in, and the answer out.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::json;

use crate::base::error::Result;
use crate::base::world::{Files, Memory, Shelf, World};
use crate::studio::{Message, Snapshot, Studio};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn progress(done: usize, due: usize);
    safe fn panicked(words: *const u8, length: usize);
    /// Hands over a message with the files that the page is to store.
    safe fn store(message: *const u8, length: usize);
}

/// The open set's files. The page keeps the lasting copy.
#[derive(Clone, Default)]
struct Desk(Arc<Mutex<Memory>>);

impl Desk {
    fn files(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn hand_over(files: Files, is_new_set: bool) {
    let bytes = Message { head: json!({ "is_new_set": is_new_set }), files }.into_bytes();
    store(bytes.as_ptr(), bytes.len());
}

impl Shelf for Desk {
    fn world(&self) -> World {
        World::new(self.files().clone())
    }

    fn write(&self, path: &Path, bytes: &[u8], _: bool) -> Result<()> {
        self.files().insert(path, bytes);
        hand_over(vec![(path.to_string_lossy().into(), bytes.into())], false);
        Ok(())
    }

    fn create(&self, _: &str, files: &Files) -> Result<PathBuf> {
        *self.files() = files.iter().cloned().collect();
        hand_over(files.clone(), true);
        Ok(PathBuf::new())
    }
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static ENGINE: (Desk, Studio) = {
        std::panic::set_hook(Box::new(|panic| {
            let words = panic.to_string();
            panicked(words.as_ptr(), words.len());
        }));
        let desk = Desk::default();
        (desk.clone(), Studio::new(desk, None))
    };
}

/// Makes room for a request, or with 0 gives the address of the answer.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        if length > 0 {
            *buffer = vec![0; length];
        }
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the buffer, and gives the answer's length.
#[unsafe(no_mangle)]
extern "C" fn answer() -> usize {
    let request = Message::read(&BUFFER.take());
    let answer = ENGINE.with(|(desk, studio)| match request {
        // The files that the page has stored, of which `entry` is the set's own.
        Ok(Message { head, files }) if head["ask"] == "load" => {
            *desk.files() = files.into_iter().collect();
            studio.show(Snapshot::after(&studio.now()));
            head["entry"]
                .as_str()
                .into_iter()
                .for_each(|set| studio.show(studio.read(set.as_ref())));
            json!({}).into()
        }
        Ok(request) => studio.answer(&request, &|done, due| {
            progress(done, due);
            Ok(())
        }),
        Err(error) => json!({ "refused": error.to_string() }).into(),
    });
    BUFFER.set(answer.into_bytes());
    BUFFER.with_borrow(Vec::len)
}
