//! The `[set]` table, and the main set's choices of presentation.

use super::checker::Checker;
use super::ids;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::embedded::{self, THEMES};
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::{Asset, BackPictures, Options, SetId, SetInfo};
use crate::syntax::{At, Edition, Key, RawOptions, RawSet};

const LONGEST_MARK: usize = 3;

pub fn add(checker: &mut Checker, set: SetId) {
    let source = checker.source(set);
    let mut info = SetInfo {
        id: source.id().to_owned(),
        name: source.id().to_owned(),
        version: None,
        authors: Vec::new(),
        summary: String::new(),
        credits: String::new(),
        notice: String::new(),
        mark: String::new(),
        no_scenery: Vec::new(),
        language: "en".into(),
        requires: source.needs.iter().copied().map(SetId).collect(),
        in_play: source.in_play,
        is_bundled: source.origin.folder().is_none(),
        allow: Vec::new(),
        span: source.raw.span.clone(),
    };
    if let Some(raw) = source.raw.set.get() {
        describe(checker, raw, &mut info);
        check_id(checker, set, &raw.id);
        if source.in_play {
            checker.rules_are_sound &= options_are_sound(&raw.options);
            checker.set.options = with_options(checker.set.options, &raw.options);
        }
    }
    checker.set.sets.push(info);
}

fn describe(checker: &mut Checker, raw: &RawSet, info: &mut SetInfo) {
    info.name = ids::name_or(&raw.name, &info.id);
    info.version = raw.version.get().map(|number| number.0.unsigned_abs());
    info.authors = raw.authors.items().to_vec();
    info.summary = raw.summary.text();
    info.credits = raw.credits.text();
    info.notice = raw.notice.text();
    info.mark = mark(checker, &raw.mark).unwrap_or_else(|| initials(&info.name));
    info.no_scenery = raw.no_scenery.items().to_vec();
    if let Some(language) = language(checker, &raw.language) {
        info.language = language;
    }
    info.allow = raw.allow.items().iter().filter_map(|name| code(checker, name)).collect();
    info.span = raw.id.span.clone();
}

fn code(checker: &mut Checker, name: &At<String>) -> Option<Code> {
    Code::named(&name.value).or_else(|| {
        let remedy = wording::remedy(&name.value, Code::names());
        let help = format!("{remedy} `bastide explain` lists the codes.");
        let message = format!("there is no code {}", quoted(&name.value));
        checker.refuse(Code::BadValue, &name.span, message, help)
    })
}

/// The main set's tiles go by bare names, so it alone may share an id with another.
fn check_id(checker: &mut Checker, set: SetId, key: &Key<String>) -> Option<()> {
    let id = key.get()?;
    checker.passed(ids::check(id, &key.span))?;
    let counts = |index: usize| checker.sources[index].in_play && !checker.sources[index].is_main;
    let is_twin = |&other: &usize| checker.sources[other].id().to_lowercase() == id.to_lowercase();
    let twin = (0..set.0).filter(|&other| counts(other) && counts(set.0)).find(is_twin)?;
    let message = format!("{} has the id `{id}` too", checker.sources[twin].origin.name());
    checker.refuse(Code::DuplicateId, &key.span, message, "Give each set of a game its own id.")
}

fn mark(checker: &mut Checker, key: &Key<String>) -> Option<String> {
    let mark = key.get()?.trim();
    if mark.chars().count() > LONGEST_MARK {
        let help = "Use up to three letters, or \"\" for no mark.";
        return checker.refuse(
            Code::BadValue,
            &key.span,
            "this mark is too long for a tile's corner",
            help,
        );
    }
    Some(mark.to_owned())
}

fn initials(name: &str) -> String {
    let is_minor = |word: &str| ["the", "and", "of", "a"].contains(&&*word.to_lowercase());
    let words = name.split([' ', '-', '_']).filter(|word| !is_minor(word));
    let firsts = words.filter_map(|word| word.chars().find(|c| c.is_alphanumeric()));
    firsts.flat_map(char::to_uppercase).take(LONGEST_MARK).collect()
}

fn language(checker: &mut Checker, key: &Key<String>) -> Option<String> {
    let tag = key.get()?.replace('_', "-");
    let is_part = |part: &str| {
        (1..=8).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let is_primary =
        |part: &str| (2..=3).contains(&part.len()) && part.chars().all(char::is_alphabetic);
    if tag.split('-').all(is_part) && tag.split('-').next().is_some_and(is_primary) {
        return Some(tag);
    }
    let message = format!("{} is not a language tag", quoted(&tag));
    checker.refuse(
        Code::BadValue,
        &key.span,
        message,
        "Use a tag such as \"en\", \"de\" or \"pt-BR\".",
    )
}

fn options_are_sound(key: &Key<RawOptions>) -> bool {
    !key.is_bad && key.get().is_none_or(|options| options.is_sound)
}

/// `options`, with whatever `key` says laid over them.
pub fn with_options(options: Options, key: &Key<RawOptions>) -> Options {
    let Some(raw) = key.get() else { return options };
    let is_first =
        |key: &Key<Edition>, before| key.get().map_or(before, |&edition| edition == Edition::First);
    Options {
        first_edition_farms: is_first(&raw.farms, options.first_edition_farms),
        first_edition_small_city: is_first(&raw.small_city, options.first_edition_small_city),
    }
}

pub fn add_presentation(checker: &mut Checker) {
    let main = checker.set.main;
    let raw = &checker.source(main).raw;
    checker.set.print = raw.print.get().cloned().unwrap_or_default();
    for (key, words) in raw.labels.entries() {
        checker.set.labels.insert(key.value.clone(), (words.value.text(), key.span.clone()));
    }
    for (name, path) in raw.templates.entries() {
        let asset = checker.asset_at(main, &path.value, &path.span, limits::TEMPLATE_BYTES);
        checker.set.templates.extend(asset.map(|asset| (name.value.clone(), asset)));
    }
    if let Some(font) = raw.font.get() {
        for (style, key) in
            [("regular", &font.regular), ("bold", &font.bold), ("italic", &font.italic)]
        {
            let asset = checker.asset(main, key, limits::FONT_BYTES);
            checker.set.fonts.extend(asset.map(|asset| (style.to_owned(), asset)));
        }
    }
    if let Some(backs) = raw.backs.get() {
        let [tile, start, card] = [&backs.tile, &backs.start, &backs.card]
            .map(|key| checker.asset(main, key, limits::PICTURE_BYTES));
        let bleed_mm = backs.bleed.get().map(|bleed| bleed.0);
        checker.set.backs = BackPictures { tile, start, card, bleed_mm };
    }
    let key = raw.set.get().map(|set| &set.theme);
    checker.set.theme = key.and_then(|key| theme(checker, key.get()?, &key.span));
}

fn theme(checker: &mut Checker, name: &str, span: &Span) -> Option<Asset> {
    if name.to_lowercase().ends_with(".toml") {
        return checker.asset_at(checker.set.main, name, span, limits::TEMPLATE_BYTES);
    }
    if !THEMES.contains(&name) {
        let help = format!(
            "{} A theme of your own is a path that ends in .toml.",
            wording::remedy(name, THEMES)
        );
        return checker.refuse(
            Code::BadValue,
            span,
            format!("there is no theme {}", quoted(name)),
            help,
        );
    }
    let bytes = embedded::template(&format!("themes/{name}.toml"))?.as_bytes().into();
    Some(Asset { name: name.to_owned(), bytes, folder: None, span: span.clone() })
}
