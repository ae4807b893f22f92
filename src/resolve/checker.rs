//! Builds the model from the sources, one kind of thing after another.
//!
//! Whatever is too wrong to build is left out but stays known by name, so that one fault is
//! reported once, and the set that results is safe to hand to later checks.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gather::SetFile;
use super::info;
use super::loader::Loader;
use super::names::Names;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity, Span};
use crate::base::embedded;
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::{Asset, Options, PrintSettings, SetId, TileSet};
use crate::syntax::Key;
use crate::syntax::plain;

pub struct Checker<'a> {
    /// One for each of `set.sets`.
    pub sources: &'a [SetFile],
    loader: Loader<'a>,
    pub set: TileSet,
    pub names: Names,
    /// False once a fault may have changed how examples score.
    pub rules_are_sound: bool,
    found: &'a mut Vec<Diagnostic>,
    errors: usize,
}

/// The set as far as it can be built, and whether its examples can be trusted to play.
pub fn build(
    sources: &[SetFile],
    loader: Loader,
    found: &mut Vec<Diagnostic>,
) -> (Arc<TileSet>, bool) {
    let main = SetId(sources.iter().position(|source| source.is_main).unwrap_or(0));
    let names = Names::new(sources);
    let rules_are_sound = names.is_complete;
    let set = empty_set(main);
    let mut checker = Checker { sources, loader, set, names, rules_are_sound, found, errors: 0 };
    let all = || (0..sources.len()).map(SetId);
    let in_play = || all().filter(|set| sources[set.0].in_play);
    all().for_each(|set| info::add(&mut checker, set));
    super::kinds::add(&mut checker, in_play());
    all()
        .filter(|set| !sources[set.0].in_play)
        .for_each(|set| super::pieces::add_lent(&mut checker, set));
    in_play().for_each(|set| super::pieces::add(&mut checker, set));
    in_play().for_each(|set| super::pieces::borrow(&mut checker, set));
    in_play().for_each(|set| super::tile::add(&mut checker, set));
    in_play().for_each(|set| super::rule::add(&mut checker, set));
    super::include::apply(&mut checker);
    super::example::add(&mut checker);
    info::add_presentation(&mut checker);
    (Arc::new(checker.set), checker.rules_are_sound)
}

fn empty_set(main: SetId) -> TileSet {
    TileSet {
        main,
        sets: Vec::new(),
        kinds: Vec::new(),
        tiles: Vec::new(),
        symbols: Vec::new(),
        figures: Vec::new(),
        dice: Vec::new(),
        rules: Vec::new(),
        own_tiles: Vec::new(),
        counts_before_includes: Vec::new(),
        examples: Vec::new(),
        options: Options::default(),
        print: PrintSettings::default(),
        labels: BTreeMap::new(),
        templates: BTreeMap::new(),
        fonts: BTreeMap::new(),
        backs: Default::default(),
        theme: None,
    }
}

impl<'a> Checker<'a> {
    pub fn source(&self, set: SetId) -> &'a SetFile {
        &self.sources[set.0]
    }

    /// Whether there are more errors than will be shown, so that looking for others is wasted.
    pub fn has_given_up(&self) -> bool {
        self.errors > limits::FAULTS
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.found.push(diagnostic);
    }

    pub fn error(
        &mut self,
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.report(Diagnostic::error(code, span, message, help));
    }

    /// Reports an error, in place of a value.
    pub fn refuse<T>(
        &mut self,
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Option<T> {
        self.error(code, span, message, help);
        None
    }

    /// The value, or else its fault is reported.
    pub fn passed<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|fault| self.report(fault)).ok()
    }

    /// Runs a check that reports all that it finds, and gives its result only if it found no error.
    pub fn faultless<T>(&mut self, check: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.errors;
        check(self).filter(|_| self.errors == before)
    }

    pub fn asset_at(&mut self, set: SetId, path: &str, span: &Span, most: u64) -> Option<Asset> {
        let origin = &self.source(set).origin;
        let read = self.loader.asset(origin, path, span, most);
        let asset = self.passed(read)?;
        if let Some(message) = asset.path().and_then(|at| self.loader.straying(origin, path, &at)) {
            let help = "It will show in the kit. If it is meant to, copy it into the set's folder.";
            self.report(Diagnostic::warning(Code::OutsideFolder, span, message, help));
        }
        Some(asset)
    }

    /// The picture at a path, or else the library's of that name.
    pub fn picture_at(&mut self, set: SetId, name: &str, span: &Span) -> Option<Asset> {
        let is_a_name = !name.contains(['.', '/', '\\']);
        if !is_a_name || self.loader.has_file(&self.sources[set.0].origin, name) {
            return self.asset_at(set, name, span, limits::PICTURE_BYTES);
        }
        let Some(svg) = embedded::picture(&plain(name)) else {
            let remedy = wording::remedy(name, embedded::picture_names());
            let help = format!(
                "{remedy} `bastide list pictures` shows the library. A file's name has an ending, such as .svg."
            );
            let message = format!("there is no file or picture {}", quoted(name));
            return self.refuse(Code::MissingFile, span, message, help);
        };
        let name = format!("{}.svg", plain(name));
        Some(Asset { name, bytes: svg.as_bytes().into(), folder: None, span: span.clone() })
    }

    pub fn picture(&mut self, set: SetId, key: &Key<String>) -> Option<Asset> {
        self.picture_at(set, key.get()?, &key.span)
    }

    /// The file that a key names, if it names one and that can be read.
    pub fn asset(&mut self, set: SetId, key: &Key<String>, most: u64) -> Option<Asset> {
        self.asset_at(set, key.get()?, &key.span, most)
    }
}

/// Like collecting into an `Option`, but it visits every item, so that each reports its faults.
pub fn every<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    let mut all = Some(Vec::new());
    for item in items {
        all = all.zip(item).map(|(mut all, item)| {
            all.push(item);
            all
        });
    }
    all
}
