//! Diagnostics as people and scripts read them.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::base::diagnostic::{Diagnostic, Severity};

/// How much of a very long line is kept on each side of the fault, in bytes.
const CONTEXT: usize = 400;

/// The diagnostics with their source lines underlined, in ANSI colours.
pub fn for_terminal(diagnostics: &[Diagnostic]) -> String {
    let mut blocks: Vec<String> = diagnostics.iter().map(block).collect();
    if let Some(first) = diagnostics.iter().find(|d| d.severity == Severity::Error) {
        blocks
            .push(format!("`bastide explain {}` shows a wrong and a right example.", first.code()));
    }
    blocks.join("\n\n")
}

fn block(diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let (line, column) = diagnostic.span.line_and_column();
    let (source, marked) = excerpt(diagnostic);
    let group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code()));
    let group = if diagnostic.span.range == (0..0) {
        group.element(Origin::path(diagnostic.file()).line(line).char_column(column))
    } else {
        let snippet = Snippet::source(source).path(diagnostic.file()).line_start(line);
        group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
    };
    let help =
        (!diagnostic.help.is_empty()).then(|| Level::HELP.message(printable(&diagnostic.help)));
    Renderer::styled().render(&[group.elements(help)])
}

/// Help may quote a user's file, and is passed to the terminal as it is.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// The line on which a diagnostic starts, and the part of it to underline.
fn excerpt(diagnostic: &Diagnostic) -> (&str, Range<usize>) {
    let text = &diagnostic.span.file.text;
    let start = text.floor_char_boundary(diagnostic.span.range.start);
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
    let from = line_start.max(text.floor_char_boundary(start.saturating_sub(CONTEXT)));
    let to = line_end.min(text.floor_char_boundary(start + CONTEXT));
    let end = text.floor_char_boundary(diagnostic.span.range.end).clamp(start, to);
    (&text[from..to], start - from..end - from)
}

/// The `diagnostics` array of a `--json` document.
pub fn as_json(diagnostics: &[Diagnostic]) -> serde_json::Value {
    diagnostics.iter().map(Diagnostic::as_json).collect()
}
