//! Parses TOML, and names the likely cause when it is not TOML.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};
use crate::base::limits;

/// After a few faults, a parser is mostly reporting its own confusion.
const MOST_REPORTED: usize = 20;

pub fn parse(file: &Arc<SourceFile>) -> Result<Spanned<DeValue<'_>>, Vec<Diagnostic>> {
    if file.text.bytes().filter(|byte| b"{[.".contains(byte)).count() > limits::OPENINGS {
        let message =
            format!("this file has more than {} opening brackets and dots", limits::OPENINGS);
        let span = Span { file: file.clone(), range: 0..0 };
        return Err(vec![Diagnostic::error(
            Code::Limit,
            &span,
            message,
            "Split the set into several.",
        )]);
    }
    let table = DeTable::parse(&file.text).map_err(|_| faults(file))?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn faults(file: &Arc<SourceFile>) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    let mut text = std::borrow::Cow::from(&file.text);
    // Blanking each bad line and parsing again finds independent faults without follow-on ones.
    while let Err(error) = DeTable::parse(&text).map(drop) {
        let range = error.span().unwrap_or(0..0);
        let start = text.floor_char_boundary(range.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let line = &text[line_start..line_end];
        let cause = likely_cause(line, error.message());
        let stands_alone = cause.is_some() && is_whole_entry(line);
        let (message, help) = cause.unwrap_or_else(|| general_cause(error.message()));
        let span = Span { file: file.clone(), range: start..range.end.clamp(start, line_end) };
        faults.push(Diagnostic::error(Code::Syntax, &span, message, help));
        if !stands_alone || faults.len() == MOST_REPORTED {
            break;
        }
        text.to_mut().replace_range(line_start..line_end, &" ".repeat(line_end - line_start));
    }
    faults
}

/// Whether the rest of the file reads the same without this line.
fn is_whole_entry(line: &str) -> bool {
    let balanced = |open, close| line.matches(open).count() == line.matches(close).count();
    let spans_lines = ["\"\"\"", "'''", "““", "“””"].iter().any(|quotes| line.contains(quotes));
    (line.contains('=') || line.starts_with("```"))
        && balanced('[', ']')
        && balanced('{', '}')
        && !spans_lines
}

fn general_cause(parser_says: &str) -> (String, String) {
    if parser_says.contains("recurs") {
        let message = "lists or tables are nested too deeply here";
        return (message.into(), "Close each `[` and `{`; no set needs more than a few.".into());
    }
    let help = "Write `key = value`, with text in straight double quotes, commas between the \
                entries of a list, and every bracket closed. The fault may be on the line before.";
    (format!("this is not valid TOML: {parser_says}"), help.into())
}

fn likely_cause(line: &str, parser_says: &str) -> Option<(String, String)> {
    let bare = outside_strings(line);
    let has = |characters: &str| bare.contains(|c| characters.contains(c));
    let (message, help) = if has("“”„‘’‚«»″") || line.contains('”') && has_open_string(line)
    {
        (
            "these are curly quotes, as a word processor makes them",
            "Type straight quotes (\") instead, in a plain text editor.",
        )
    } else if line.contains('\\')
        && (parser_says.contains("escape") || parser_says.contains("unicode"))
    {
        (
            "a backslash between double quotes starts an escape, such as \\n",
            "Write paths with forward slashes, also on Windows: \"art/well.svg\".",
        )
    } else if has("\u{a0}\u{202f}\u{200b}\u{2009}\u{3000}\u{feff}") {
        (
            "this line holds an invisible character, such as a no-break space from a web page",
            "Delete the spaces on this line and type them again.",
        )
    } else if line.trim_start().starts_with("```") {
        (
            "these backticks frame a sample on a web page, and are not part of it",
            "Delete this line.",
        )
    } else if has("−–—") {
        ("this is a typographic dash, not a minus sign", "Type a plain hyphen (-) instead.")
    } else if parser_says.contains("duplicate") {
        (
            "this key or table is given twice",
            "Remove one. If this is a new tile, rule or example, start it with its own header in \
             double brackets, such as [[tile]].",
        )
    } else if bare.split('=').skip(1).any(starts_with_decimal_comma) {
        ("this number has a decimal comma", "Write it with a point, such as 7.5.")
    } else if bare.trim_start().starts_with("//") || bare.trim_start().starts_with(';') {
        ("this is not how TOML writes a comment", "Start a comment with #.")
    } else if has_open_string(line) && !line.contains("\"\"\"") {
        (
            "this text has no closing quote",
            "End it with \" on the same line. Text of several lines goes between triple quotes.",
        )
    } else if has_quotes_in_quotes(line) {
        (
            "this text has quotes inside its quotes",
            "Put a backslash before each inner one: \"The \\\"best\\\" set\".",
        )
    } else if bare.rsplit('=').skip(1).any(ends_with_accented_key) {
        (
            "a key with accents or other letters beyond A to Z needs quotes",
            "Put the key in double quotes, as in `\"château\" = 2`.",
        )
    } else if bare.split('=').skip(1).any(starts_with_misspelt_flag) {
        (
            "this is not how TOML writes yes or no",
            "Write `true` or `false`, in lower case and without quotes.",
        )
    } else if parser_says.contains("must be quoted") || parser_says.contains("invalid boolean") {
        (
            "this value is not in quotes, and is not a number, `true` or `false`",
            "Put text and lengths in double quotes, such as \"CRFR\" or \"45mm\".",
        )
    } else {
        return None;
    };
    Some((message.into(), help.into()))
}

/// The line without its comment and the contents of its double-quoted strings.
fn outside_strings(line: &str) -> String {
    let bare: String = line.replace("\\\"", "").split('"').step_by(2).collect();
    bare.split('#').next().unwrap_or_default().to_owned()
}

fn has_open_string(line: &str) -> bool {
    line.replace("\\\"", "").matches('"').count() % 2 == 1
}

fn starts_with_decimal_comma(value: &str) -> bool {
    value.split_once(',').is_some_and(|(whole, fraction)| {
        whole.trim_start().parse::<i64>().is_ok()
            && fraction.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// A word follows straight on from what TOML takes for a closing quote.
fn has_quotes_in_quotes(line: &str) -> bool {
    let line = line.replace("\\\"", "");
    let parts: Vec<&str> = line.split('"').collect();
    let is_word = |part: &&str| part.starts_with(char::is_alphanumeric);
    !line.contains("\"\"\"") && parts[..parts.len() - 1].iter().step_by(2).skip(1).any(is_word)
}

fn ends_with_accented_key(before_equals: &str) -> bool {
    let key = before_equals.rsplit(['{', ',']).next().unwrap_or_default();
    key.contains(|c: char| c.is_alphabetic() && !c.is_ascii())
}

fn starts_with_misspelt_flag(value: &str) -> bool {
    let word = value.split([',', '}']).next().unwrap_or_default().trim();
    !["true", "false"].contains(&word)
        && ["true", "false", "yes", "no"].iter().any(|flag| flag.eq_ignore_ascii_case(word))
}
