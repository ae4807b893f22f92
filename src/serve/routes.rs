//! Which address gives what. No address is ever turned into a path on disk.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use rayon::ThreadPool;
use serde_json::json;

use super::http::{Reply, Stream};
use super::state::Shared;
use crate::base::error::{Error, Result};
use crate::base::progress::UNWATCHED;
use crate::base::sink::MemorySink;
use crate::kit::print::Pdf;
use crate::studio::{Build, Effort, Message, tile_svg};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");
/// Reading a user's SVG or template recurses.
const STACK_BYTES: usize = 8 << 20;

pub struct Router {
    shared: Arc<Shared>,
    /// What a request must know to change the set. With `None`, nothing can.
    pub key: Option<String>,
    /// Each is as large as `--jobs` allows. Long work has its own, so that the page stays lively.
    quick: ThreadPool,
    long: ThreadPool,
}

impl Router {
    pub fn new(shared: Arc<Shared>, key: Option<String>) -> Result<Self> {
        let pool = || {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
            pool.stack_size(STACK_BYTES).build().map_err(super::no_threads)
        };
        Ok(Self { shared, key, quick: pool()?, long: pool()? })
    }

    pub fn get(&self, path: &str, query: &str) -> Reply {
        let good = self.shared.studio.now().good.clone();
        let reply = match path.split('/').skip(1).collect::<Vec<_>>()[..] {
            ["state.json"] => {
                let after = query.split('&').find_map(|pair| pair.strip_prefix("after="));
                let state = self.shared.state(after.and_then(|after| after.parse().ok()));
                Some(Reply::file("json", state.to_string()))
            }
            [""] => page("index.html"),
            ["tiles", name] => good.and_then(|build| {
                let tile = build.tile_with(name.strip_suffix(".svg")?)?;
                Some(Reply::file(
                    name,
                    self.quick.install(|| tile_svg(&build.compiled.painter(), tile)),
                ))
            }),
            ["print", name] => good.and_then(|build| self.long.install(|| pdf(&build, name))),
            [name] => page(name),
            _ => None,
        };
        reply.unwrap_or_else(|| Reply::refusal(404, "There is nothing at this address."))
    }

    /// Answers a request of the page, after a line for each step of long work.
    pub fn ask(&self, request: &Message, has_key: bool, stream: &Stream) {
        let studio = &self.shared.studio;
        let progress = |done: usize, due: usize| {
            let line = format!("{}\n", json!({ "progress": [done, due] }));
            stream.offer(line.into()).then_some(()).ok_or_else(|| Error::Usage("stopped".into()))
        };
        let mut answer = match request.effort() {
            Effort::Quick => self.quick.install(|| studio.answer(request, UNWATCHED)),
            Effort::Long => self.long.install(|| studio.answer(request, &progress)),
            // The turn is taken outside the pool, whose threads take up other work while they wait.
            Effort::Writes => self
                .shared
                .writing(|studio| self.quick.install(|| studio.answer(request, UNWATCHED))),
        };
        answer.head["access"] = match (has_key, &self.key) {
            (true, _) => "write",
            (false, Some(_)) => "needs-key",
            (false, None) => "read",
        }
        .into();
        stream.finish(answer.into_bytes());
    }
}

fn page(name: &str) -> Option<Reply> {
    let file = PAGE.files().find(|file| file.path().as_os_str() == name)?;
    Some(Reply::file(name, file.contents()))
}

fn pdf(build: &Build, name: &str) -> Option<Reply> {
    let part = Pdf::ALL.into_iter().find(|part| part.file_name() == name)?;
    let (painter, sink) = (build.compiled.painter(), MemorySink::default());
    match build.compiled.press(&painter).print(&[part], &[], &sink) {
        Ok(_) => sink.into_files().remove(name).map(|bytes| Reply::file(name, bytes)),
        Err(error) => Some(Reply::refusal(500, &error.to_string())),
    }
}
