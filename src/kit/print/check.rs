//! Faults that would spoil a kit: in print settings, labels, fonts, templates and text.

use std::collections::BTreeSet;

use super::plan::{Impossible, PrintPlan};
use super::prose::{self, Icon, Prose, scope};
use super::{Manuscript, fonts, sheets};
use crate::art;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Severity, Span};
use crate::base::placeholders::placeholders;
use crate::base::wording;
use crate::game::Playthrough;
use crate::model::{SymbolId, TileSet};
use crate::narrate::labels::{self, label_keys};
use crate::narrate::plurals::Plurals;
use crate::scene::{Face, Font};
use crate::typeset::Family;

impl Manuscript {
    /// It is whole only if no error is `found`. `games` are the set's examples, if all could be
    /// played.
    pub fn new(set: &TileSet, games: Option<&[Playthrough]>, found: &mut Vec<Diagnostic>) -> Self {
        let initials = art::initials(set);
        let texts = printed_texts(set, &initials);
        let mut faults = Vec::from_iter(settings(set));
        faults.extend(
            set.labels.iter().filter_map(|(key, (text, span))| label(set, key, text, span)),
        );
        for text in texts.iter().filter(|text| text.is_markdown) {
            faults.extend(markdown(set, text));
        }
        // A fault in the text would show again in each template that prints it.
        let games = games.filter(|_| faults.iter().all(|fault| fault.severity != Severity::Error));
        let prose = games.map(|games| Prose::new(set, games, found)).unwrap_or_default();
        found.extend(faults.into_iter().chain(unknown_templates(set)).chain(language(set)));
        let family =
            fonts::family(set, &texts.iter().map(|text| text.text).collect::<Vec<_>>(), found);
        let family = family.inspect(|family| found.extend(missing_letters(family, &texts)));
        Self { family: family.map_err(|fault| found.push(fault)).unwrap_or_default(), prose }
    }

    pub fn family(&self) -> &Family {
        &self.family
    }
}

struct Text<'a> {
    text: &'a str,
    /// At or before the text.
    span: &'a Span,
    is_markdown: bool,
}

fn printed_texts<'a>(set: &'a TileSet, initials: &'a [String]) -> Vec<Text<'a>> {
    let info = set.info();
    let mut parts: Vec<(&str, &str, &Span)> = vec![
        (&info.name, &info.summary, &info.span),
        ("", &info.credits, &info.span),
        ("", &info.notice, &info.span),
    ];
    parts.extend(info.authors.iter().map(|author| (&**author, "", &info.span)));
    parts.extend(set.labels.values().map(|(text, span)| ("", &**text, span)));
    parts.extend(
        set.rules.iter().filter(|r| r.set == set.main).map(|r| (&*r.title, &*r.text, &r.span)),
    );
    for rule in set.rules.iter().filter(|rule| scope::has_rule(set, rule)) {
        parts.extend([&rule.brief, &rule.ruling].map(|text| match rule.set == set.main {
            true => ("", &**text, &rule.span),
            false => (&**text, "", &info.span),
        }));
    }
    parts.extend(
        set.symbols.iter().filter(|s| s.set == set.main).map(|s| (&*s.name, &*s.text, &s.span)),
    );
    parts.extend(
        set.figures.iter().filter(|f| f.set == set.main).map(|f| (&*f.name, &*f.text, &f.span)),
    );
    for kind in scope::declared_kinds(set) {
        let Some(declared) = &kind.declared else { continue };
        if declared.set == set.main {
            parts.push((&kind.name, &declared.text, &declared.span));
        } else {
            parts.extend([(&*kind.name, "", &info.span), (&*declared.text, "", &info.span)]);
        }
    }
    parts.extend(set.dice.iter().filter(|d| d.set == set.main).map(|d| (&*d.name, "", &info.span)));
    for example in &set.examples {
        parts.push((&example.title, &example.text, &example.span));
        parts.extend(example.refused.iter().map(|tried| ("", &*tried.reason, &example.span)));
        parts.extend(example.players.iter().map(|player| (&**player, "", &example.span)));
    }
    // The Markdown of an included set is that set's to check, but its letters are printed here.
    let rules = set.rules.iter().filter(|r| r.set != set.main && scope::has_rule(set, r));
    parts.extend(rules.map(|rule| (&*rule.text, "", &info.span)));
    let symbols = (0..set.symbols.len()).map(SymbolId).filter(|&id| set[id].set != set.main);
    for symbol in symbols.filter(|&id| scope::has_symbol(set, id)).map(|id| &set[id]) {
        parts.extend([(&*symbol.name, "", &info.span), (&*symbol.text, "", &info.span)]);
    }
    let borrowed = set.rules.iter().filter(|rule| rule.set != set.main && rule.mechanic.is_some());
    parts.extend(borrowed.map(|rule| (&*rule.title, "", &info.span)));
    parts.extend(info.requires.iter().map(|&required| (&*set[required].name, "", &info.span)));
    parts.extend(
        set.templates.values().map(|t| (str::from_utf8(&t.bytes).unwrap_or_default(), "", &t.span)),
    );
    let kinds = set.kinds.iter().filter(|kind| kind.declared.is_some());
    parts.extend(kinds.map(|kind| (&*kind.name, "", &info.span)));
    let marks = set.own_tiles.iter().map(|&tile| set[tile].set).chain([set.main]);
    let marks: BTreeSet<usize> = marks.map(|owner| owner.0).collect();
    parts.extend(marks.into_iter().map(|owner| (&*set.sets[owner].mark, "", &info.span)));
    parts.extend(initials.iter().map(|letters| (&**letters, "", &info.span)));
    let both = |(name, text, span)| {
        [Text { text: name, span, is_markdown: false }, Text { text, span, is_markdown: true }]
    };
    parts.into_iter().flat_map(both).filter(|text| !text.text.is_empty()).collect()
}

/// Where `needle` next stands in the file, if it is written there as it is.
fn locate(span: &Span, needle: &str) -> Option<Span> {
    let start = span.range.start + span.file.text.get(span.range.start..)?.find(needle)?;
    Some(Span { file: span.file.clone(), range: start..start + needle.len() })
}

fn locate_or_keep(span: &Span, needle: &str) -> Span {
    locate(span, needle).unwrap_or_else(|| span.clone())
}

fn settings(set: &TileSet) -> Option<Diagnostic> {
    let table = set.print.span.as_ref()?;
    let Impossible { keys, fault } = PrintPlan::new(&set.print)
        .and_then(|plan| {
            sheets::check_tiles(set, &plan)
                .and(sheets::check_calibration(&plan))
                .and(sheets::check_swatches(&plan))
        })
        .err()?;
    let next_table = locate(table, "\n[").map_or(usize::MAX, |next| next.range.start);
    let line = |key: &&str| {
        let mut line =
            locate(table, &format!("\n{key}")).filter(|at| at.range.start < next_table)?;
        line.range.start += 1;
        Some(line)
    };
    let span = keys.iter().find_map(line).unwrap_or_else(|| table.clone());
    Some(fault.at(Code::BadPrintSetting, &span))
}

/// A language that would silently get English labels.
fn language(set: &TileSet) -> Option<Diagnostic> {
    let info = set.info();
    if !set.labels.is_empty() || labels::is_bundled(&info.language) {
        return None;
    }
    let language = wording::quoted(&info.language);
    let message = format!("there are no labels in {language}, so the fixed words will be English");
    let help = match labels::meant_language(&info.language) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None => "Translate them in [labels]. `bastide list labels` shows them all.".to_owned(),
    };
    let file = Span { file: info.span.file.clone(), range: 0..0 };
    let written = ['"', '\''].map(|quote| format!("{quote}{}{quote}", info.language));
    let span = locate(&file, "language")
        .and_then(|key| written.iter().find_map(|value| locate(&key, value)));
    Some(Diagnostic::warning(Code::BadLabel, span.as_ref().unwrap_or(&info.span), message, help))
}

fn label(set: &TileSet, key: &str, text: &str, span: &Span) -> Option<Diagnostic> {
    let Some(english) = labels::english(key) else {
        let names = labels::name_keys(set);
        if names.iter().any(|name| name == key) || key.starts_with("player_") {
            return None;
        }
        let known =
            label_keys().iter().map(|label| label.0).chain(names.iter().map(String::as_str));
        let guess = wording::nearest(key, known).map(|near| format!("Did you mean `{near}`? "));
        let help = guess.unwrap_or_default() + "`bastide list labels` shows them all.";
        return Some(Diagnostic::error(
            Code::BadLabel,
            span,
            format!("there is no label `{key}`"),
            help,
        ));
    };
    let help = format!("In English it is \"{english}\".");
    if let Some(name) =
        placeholders(text).into_iter().find(|name| !placeholders(english).contains(name))
    {
        let message = format!("the label `{key}` has nothing to put in for `{{{name}}}`");
        return Some(Diagnostic::error(Code::BadLabel, span, message, help));
    }
    if let Some(name) =
        placeholders(english).into_iter().find(|name| !placeholders(text).contains(name))
    {
        return Some(Diagnostic::warning(
            Code::BadLabel,
            span,
            format!("the label `{key}` leaves out `{{{name}}}`"),
            help,
        ));
    }
    let language = &set.info().language;
    let (forms, samples) = (text.split('|').count(), Plurals::of(language).samples());
    (forms > 2 && forms != samples.len()).then(|| {
        let needed = samples.len();
        let message = format!(
            "the label `{key}` has {forms} forms, but the language `{language}` has {needed}"
        );
        let help = if needed > 2 {
            let numbers = wording::list(samples.iter().map(u32::to_string), "and");
            format!("Give the forms that go with {numbers}, in that order.")
        } else {
            "Name the language in [set], as in language = \"pl\".".to_owned()
        };
        Diagnostic::error(Code::BadLabel, span, message, help)
    })
}

fn markdown(set: &TileSet, text: &Text) -> Vec<Diagnostic> {
    let names = || {
        let symbols = set.symbols.iter().map(|symbol| symbol.id.as_str());
        symbols.chain(set.figures.iter().map(|figure| figure.id.as_str())).chain(["pennant"])
    };
    let unknown = prose::icon_names(text.text, |name| Icon::named(set, name).is_some())
        .into_iter()
        .filter(|icon| Icon::named(set, icon.1).is_none());
    let icons = unknown.map(|(range, name)| {
        let message = format!("`:{name}:` is no symbol or figure, so it has no picture");
        let span = locate_or_keep(text.span, &text.text[range]);
        Diagnostic::error(Code::UnknownSymbol, &span, message, wording::remedy(name, names()))
    });
    let blocks =
        if text.text.contains(['|', '!']) { prose::parse(set, text.text).1 } else { Vec::new() };
    let blocks = blocks.into_iter().map(|misprint| {
        misprint.fault.at(Code::BadValue, &locate_or_keep(text.span, &misprint.written))
    });
    icons.chain(blocks).collect()
}

fn unknown_templates(set: &TileSet) -> impl Iterator<Item = Diagnostic> {
    let known = prose::templates().map(|template| template.0);
    let unknown = set.templates.iter().filter(move |(name, _)| !known.contains(&name.as_str()));
    unknown.map(move |(name, asset)| {
        let message = format!("there is no template `{name}` to replace");
        Diagnostic::error(Code::BadTemplate, &asset.span, message, wording::remedy(name, known))
    })
}

/// Each letter is reported once, where it is first used. Those that Alegreya can stand in for share
/// one warning, since a font for another script may lack the whole Latin alphabet.
fn missing_letters(family: &Family, texts: &[Text]) -> Vec<Diagnostic> {
    let own: Vec<&Font> = Face::ALL.iter().filter_map(|&face| family.own(face)).collect();
    if own.is_empty() && texts.iter().all(|text| text.text.is_ascii()) {
        return Vec::new();
    }
    let bundled = Font::bundled(Face::Regular);
    let is_missing = |letter: char| match own.as_slice() {
        [] => !bundled.has(letter),
        own => own.iter().any(|font| !font.has(letter)),
    };
    let warning = |span: &Span, letters: &[char], fate: &str| {
        let named = letters.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
        let more = (letters.len() > 8).then(|| format!("{} more", letters.len() - 8));
        let message =
            format!("the font lacks {}, so {fate}", wording::list(named.chain(more), "and"));
        let help = "Name a font that has every letter in [font], as in regular = \"MyFont.ttf\".";
        let at = locate_or_keep(span, &letters[0].to_string());
        Diagnostic::warning(Code::MissingLetter, &at, message, help)
    };
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    let (mut borrowed, mut first_borrower) = (Vec::new(), None);
    for text in texts {
        let fresh = text.text.chars().filter(|&c| !is_invisible(c) && seen.insert(c));
        let (stood_in, boxes): (Vec<_>, Vec<_>) =
            fresh.filter(|&letter| is_missing(letter)).partition(|&letter| bundled.has(letter));
        if !boxes.is_empty() {
            faults.push(warning(text.span, &boxes, "an empty box will be printed"));
        }
        first_borrower = first_borrower.or(stood_in.first().map(|_| text.span));
        borrowed.extend(stood_in);
    }
    faults.extend(first_borrower.map(|span| warning(span, &borrowed, "Alegreya will stand in")));
    faults
}

/// Shaping gives these a width, or none, without a glyph of their own.
fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || c == crate::model::Rule::SENTENCE
        || matches!(c, '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
