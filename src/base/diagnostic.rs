//! Faults and remarks about a set, as data. Only the command line prints them.

use std::ops::Range;
use std::sync::Arc;

use super::code::Code;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The set cannot be used.
    Error,
    /// The set works, but probably not as its author meant.
    Warning,
    /// Something worth knowing.
    Note,
}

/// A decoded input file.
#[derive(Debug)]
pub struct SourceFile {
    /// The path as shown to the user.
    pub name: String,
    pub text: String,
}

/// A stretch of a file, in bytes.
#[derive(Clone)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
    pub fn text(&self) -> &str {
        self.file.text.get(self.range.clone()).unwrap_or_default()
    }

    /// Line and column of the start, both from 1. Columns count characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let text = &self.file.text;
        let before = &text[..text.floor_char_boundary(self.range.start)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.matches('\n').count() + 1;
        (line, before[line_start..].chars().count() + 1)
    }
}

impl std::fmt::Debug for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.file.name)
    }
}

/// What is wrong and what to do about it, from code that does not know where.
#[derive(Clone, Debug)]
pub struct Fault {
    pub message: String,
    pub help: String,
}

impl Fault {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }

    pub fn at(self, code: Code, span: &Span) -> Diagnostic {
        Diagnostic::error(code, span, self.message, self.help)
    }

    pub fn warning_at(self, code: Code, span: &Span) -> Diagnostic {
        Diagnostic::warning(code, span, self.message, self.help)
    }
}

/// One fault or remark: what is wrong, where, and what to do about it.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) span: Span,
}

impl Diagnostic {
    pub(crate) fn error(
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            help: help.into(),
            span: span.clone(),
        }
    }

    pub(crate) fn warning(
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message, help) }
    }

    pub(crate) fn note(
        code: Code,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, span, message, help) }
    }

    pub(crate) fn as_json(&self) -> serde_json::Value {
        let (line, column) = self.span.line_and_column();
        serde_json::json!({
            "severity": self.severity,
            "code": self.code(),
            "message": self.message,
            "help": self.help,
            "file": self.file(),
            "line": line,
            "column": column,
        })
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// A stable name for this kind of fault, which `bastide explain` knows.
    pub fn code(&self) -> &str {
        self.code.name()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The file that it is about.
    pub fn file(&self) -> &str {
        &self.span.file.name
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.span.line_and_column().0
    }

    /// The column, from 1, in characters.
    pub fn column(&self) -> usize {
        self.span.line_and_column().1
    }
}
