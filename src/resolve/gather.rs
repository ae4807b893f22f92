//! Finds every set that the main one requires, includes or borrows from, and puts them in order.

use std::collections::BTreeMap;
use std::path::Path;

use super::loader::Loader;
use super::origin::{Origin, missing_set_remedy, set_in_folder};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault, Span};
use crate::base::embedded::{BUNDLED_SETS, RESERVED_SETS};
use crate::base::limits;
use crate::base::wording::quoted;
use crate::base::world::Found;
use crate::model::path_from;
use crate::syntax::{At, RawFile};

/// One set's file. Other sets are indexes into the list that [`gather`] returns.
pub struct SetFile {
    pub origin: Origin,
    pub raw: RawFile,
    pub is_main: bool,
    /// False for a set that only lends symbols.
    pub in_play: bool,
    /// The sets that it requires or includes, ascending.
    pub needs: Vec<usize>,
    /// The set that each name in `requires`, `include` and `borrows` stands for, if it was found.
    pub named: BTreeMap<String, usize>,
}

impl SetFile {
    pub fn id(&self) -> &str {
        self.raw.set.get().and_then(|set| set.id.get()).map_or("", String::as_str)
    }

    /// The sets that it requires or includes, as written.
    pub fn needed_names(&self) -> Vec<At<String>> {
        let required = self.raw.set.get().into_iter().flat_map(|set| set.requires.items()).cloned();
        let included = self.raw.include.items().iter().filter_map(|include| {
            Some(At { value: include.set.get()?.clone(), span: include.set.span.clone() })
        });
        required.chain(included).collect()
    }

    pub fn borrows(&self) -> &[At<String>] {
        self.raw.set.get().map_or(&[], |set| set.borrows.items())
    }

    /// Whether it can take the place of the bundled set `id`, as a changed copy of it.
    fn stands_in_for(&self, id: &str) -> bool {
        let first_figure = self.raw.figure.items().first().and_then(|figure| figure.id.get());
        self.id() == id && (id != "base" || first_figure.is_some_and(|figure| figure == "meeple"))
    }
}

/// The sets of one game: `base` first, and each other set after those that it needs. The order
/// does not depend on the order in `requires`. `None` means that too little is left to check.
pub fn gather(
    origin: Origin,
    bytes: &[u8],
    loader: &Loader,
    faults: &mut Vec<Diagnostic>,
) -> Option<Vec<SetFile>> {
    let mut gathering =
        Gathering { sources: Vec::new(), tried: Vec::new(), bytes: 0, loader, faults };
    let main = gathering.add(origin, bytes)?;
    gathering.sources[main].is_main = true;
    gathering.sources[main].in_play = true;
    // The user's files come first, since any of them may stand in for a bundled set.
    gathering.follow_needs(false);
    let span = gathering.sources[main].raw.span.clone();
    let base = gathering.bundled("base", None, &span)?;
    gathering.sources[base].in_play = true;
    gathering.follow_needs(true);
    gathering.follow_borrows();
    Some(gathering.into_order(base, main))
}

struct Gathering<'a> {
    sources: Vec<SetFile>,
    /// Every file that was opened, and the source that it gave.
    tried: Vec<(Origin, Option<usize>)>,
    bytes: u64,
    loader: &'a Loader<'a>,
    faults: &'a mut Vec<Diagnostic>,
}

impl Gathering<'_> {
    fn add(&mut self, origin: Origin, bytes: &[u8]) -> Option<usize> {
        self.bytes += bytes.len() as u64;
        let raw = crate::syntax::read(&origin.name(), bytes, self.faults);
        let index = raw.is_some().then_some(self.sources.len());
        self.tried.push((origin.identity(self.loader.world), index));
        let (needs, named) = Default::default();
        self.sources.push(SetFile {
            origin,
            raw: raw?,
            is_main: false,
            in_play: false,
            needs,
            named,
        });
        index
    }

    fn refuse(&mut self, code: Code, span: &Span, message: String, help: &str) -> Option<usize> {
        self.faults.push(Diagnostic::error(code, span, message, help));
        None
    }

    fn open(&mut self, origin: Origin, span: &Span) -> Option<usize> {
        let same = origin.identity(self.loader.world);
        if let Some((_, index)) = self.tried.iter().find(|(tried, _)| *tried == same) {
            return *index;
        }
        let is_users = matches!(origin, Origin::File(_));
        if is_users && (self.tried.len() >= limits::SETS || self.bytes > limits::TOTAL_SET_BYTES) {
            let (sets, mebibytes) = (limits::SETS, limits::TOTAL_SET_BYTES >> 20);
            let message = format!("one game can have {sets} sets, of {mebibytes} MiB together");
            return self.refuse(Code::Limit, span, message, "Require fewer sets.");
        }
        match self.loader.set_file(&origin) {
            Ok(bytes) => self.add(origin, &bytes),
            Err(why) => {
                let name = origin.name();
                self.faults.push(self.loader.unreadable(&name, name.as_ref(), span, &why));
                None
            }
        }
    }

    fn bundled(&mut self, id: &str, asker: Option<usize>, span: &Span) -> Option<usize> {
        let stands_in =
            |&index: &usize| Some(index) != asker && self.sources[index].stands_in_for(id);
        (0..self.sources.len()).find(stands_in).or_else(|| self.open(Origin::bundled(id)?, span))
    }

    fn means_bundled(&self, asker: usize, name: &str) -> bool {
        let Some(index) = BUNDLED_SETS.iter().position(|id| *id == name) else { return false };
        let world = self.loader.world;
        let is_a_set = |path: std::path::PathBuf| match world.look(&path) {
            Ok(Found::Folder) => set_in_folder(world, &path).is_ok(),
            found => matches!(found, Ok(Found::File { .. })),
        };
        index < RESERVED_SETS
            || !self.sources[asker]
                .origin
                .folder()
                .is_some_and(|folder| is_a_set(path_from(&folder, name)))
    }

    fn find(&mut self, asker: usize, name: &str, span: &Span) -> Option<usize> {
        if name == "base" {
            return self.bundled(name, None, span);
        } else if self.means_bundled(asker, name) {
            return self.bundled(name, Some(asker), span);
        }
        let folder = self.sources[asker].origin.folder().unwrap_or_default();
        let (world, path) = (self.loader.world, path_from(&folder, name));
        let file = match world.look(&path) {
            Ok(Found::File { .. }) => Ok(path),
            Ok(Found::Folder) if !name.is_empty() => set_in_folder(world, &path),
            _ => Err(Fault::new(
                format!("there is no set {}", quoted(name)),
                missing_set_remedy(world, name, &path),
            )),
        };
        let file = file.map_err(|fault| self.faults.push(fault.at(Code::UnknownSet, span))).ok()?;
        self.warn_if_outside(asker, name, &file, span);
        self.open(Origin::File(file), span)
    }

    /// Sets often lie side by side, and only a set can be required, so this may be allowed.
    fn warn_if_outside(&mut self, asker: usize, name: &str, file: &Path, span: &Span) {
        let asker = &self.sources[asker];
        let mut allowed = asker.raw.set.get().into_iter().flat_map(|set| set.allow.items());
        if !allowed.any(|code| code.value == Code::OutsideFolder.name())
            && let Some(message) = self.loader.straying(&asker.origin, name, file)
        {
            let help = "Whoever gets this set's folder will lack it. Move it into the folder, or \
                        add \"outside-folder\" to `allow` in [set].";
            self.faults.push(Diagnostic::warning(Code::OutsideFolder, span, message, help));
        }
    }

    fn follow_needs(&mut self, bundled: bool) {
        let mut asker = 0;
        while let Some(source) = self.sources.get(asker) {
            let mut names = source.needed_names();
            names.retain(|name| self.means_bundled(asker, &name.value) == bundled);
            for name in names {
                if let Some(found) = self.find(asker, &name.value, &name.span) {
                    self.sources[found].in_play = true;
                    self.sources[asker].needs.push(found);
                    self.sources[asker].named.insert(name.value, found);
                }
            }
            asker += 1;
        }
    }

    fn follow_borrows(&mut self) {
        for asker in 0..self.sources.len() {
            for borrow in self.sources[asker].borrows().to_vec() {
                if let Some(lender) = self.lender(asker, &borrow) {
                    self.sources[asker].named.insert(borrow.value, lender);
                }
            }
        }
    }

    /// A user's set may share a bundled set's id by chance, and so lack the symbol.
    fn lender(&mut self, asker: usize, borrow: &At<String>) -> Option<usize> {
        let (set, symbol) = borrow.value.rsplit_once('/')?;
        let found = self.find(asker, set, &borrow.span)?;
        match Origin::bundled(set) {
            Some(bundled) if self.sources[found].raw.symbol_named(symbol).is_none() => {
                self.open(bundled, &borrow.span)
            }
            _ => Some(found),
        }
    }

    fn by_id(&self, indexes: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut indexes: Vec<usize> = indexes.into_iter().collect();
        indexes.sort_by_key(|&index| (self.sources[index].id(), index));
        indexes.dedup();
        indexes
    }

    /// Appends a set to `order`, after those that it needs. `path` leads to it from the main set.
    fn visit(&mut self, index: usize, path: &mut Vec<usize>, order: &mut Vec<usize>) {
        path.push(index);
        for needed in self.by_id(self.sources[index].needs.clone()) {
            if order.contains(&needed) {
                continue;
            }
            match path.iter().position(|&earlier| earlier == needed) {
                Some(start) => self.report_cycle(&path[start..], index, needed),
                None => self.visit(needed, path, order),
            }
        }
        path.pop();
        if !order.contains(&index) {
            order.push(index);
        }
    }

    fn report_cycle(&mut self, ring: &[usize], last: usize, first: usize) {
        let ids: Vec<&str> = ring.iter().chain([&first]).map(|&i| self.sources[i].id()).collect();
        let message = format!("these sets require each other in a circle: {}", ids.join(" -> "));
        let source = &self.sources[last];
        let closes_it = |name: &At<String>| source.named.get(&name.value) == Some(&first);
        if let Some(name) = source.needed_names().into_iter().find(closes_it) {
            let help = "Remove this, or move what the sets share into a set of its own.";
            self.refuse(Code::SetCycle, &name.span, message, help);
        }
    }

    fn into_order(mut self, base: usize, main: usize) -> Vec<SetFile> {
        let mut order = vec![base];
        order.extend(self.by_id((0..self.sources.len()).filter(|&i| !self.sources[i].in_play)));
        self.visit(base, &mut Vec::new(), &mut order);
        self.visit(main, &mut Vec::new(), &mut order);
        let mut place = vec![0; self.sources.len()];
        for (position, &index) in order.iter().enumerate() {
            place[index] = position;
        }
        let mut placed: Vec<(usize, SetFile)> = place.iter().copied().zip(self.sources).collect();
        placed.sort_by_key(|(position, _)| *position);
        let renumbered = placed.into_iter().map(|(_, mut source)| {
            for index in source.needs.iter_mut().chain(source.named.values_mut()) {
                *index = place[*index];
            }
            source.needs.sort_unstable();
            source.needs.dedup();
            source
        });
        renumbered.collect()
    }
}
