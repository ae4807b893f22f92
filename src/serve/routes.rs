//! Which address gives what. No address is ever turned into a path on disk.

use std::sync::Arc;

use super::STACK_BYTES;
use super::composer::Composer;
use super::http::{Reply, Request};
use super::preview::Preview;
use super::state::Latest;
use crate::base::embedded::TEMPLATES;
use crate::base::error::Result;

pub struct Router {
    latest: Arc<Latest>,
    composer: Composer,
    /// For work that requests ask for. It is as large as `--jobs` allows.
    pool: rayon::ThreadPool,
}

impl Router {
    pub fn new(latest: Arc<Latest>) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
        Ok(Self {
            latest,
            composer: Composer::default(),
            pool: pool.stack_size(STACK_BYTES).build().map_err(super::no_threads)?,
        })
    }

    pub fn answer(&self, request: Request) -> Reply {
        let steps: Vec<&str> = request.path.split('/').skip(1).collect();
        let preview = self.latest.get(None).preview.clone();
        let reply = match (&steps[..], request.body) {
            (["compose"], Some(body)) => {
                preview.map(|preview| self.pool.install(|| self.composer.answer(&preview, &body)))
            }
            (_, Some(_)) => None,
            (["state.json"], _) => {
                let after = request.query.split('&').find_map(|pair| pair.strip_prefix("after="));
                Some(self.latest.get(after.and_then(|after| after.parse().ok())).document.clone())
            }
            ([""], _) => bundled("serve", "index.html"),
            (["page", name], _) => bundled("serve", name),
            (["fonts", name], _) => bundled("fonts", name),
            _ => preview.and_then(|preview| self.output(&preview, &steps)),
        };
        reply.unwrap_or_else(|| Reply::refusal(404, "The preview has nothing at this address."))
    }

    fn output(&self, preview: &Preview, steps: &[&str]) -> Option<Reply> {
        match *steps {
            ["tiles", name] => match name.split_once('.')? {
                (key, "svg") => preview.tile_picture(key),
                (key, "json") => preview.tile_outlines(key),
                _ => None,
            },
            ["examples", example, step] => {
                let step = step.strip_suffix(".svg")?.parse().ok()?;
                preview.example_picture(example.parse().ok()?, step, &self.pool)
            }
            ["print", name] => preview.pdf(name, &self.pool),
            ["symbols.json"] => Some(self.pool.install(|| self.composer.symbols(preview))),
            _ => None,
        }
    }
}

fn bundled(folder: &str, name: &str) -> Option<Reply> {
    let mut files = TEMPLATES.get_dir(folder)?.files();
    let file = files.find(|file| file.path().file_name().is_some_and(|own| own == name))?;
    Some(Reply::file(name, file.contents()))
}
