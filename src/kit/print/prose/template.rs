//! Runs a page template, with a bound on its work.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};

use super::literal::escape;
use super::markdown::Misprint;
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, SourceFile, Span};
use crate::base::embedded;
use crate::model::TileSet;

/// Instructions. The bundled templates use a few dozen for each rule or step.
const FUEL: u64 = 2_000_000;
/// Some 500 pages.
const MOST_BYTES: usize = 2 << 20;
const HELP: &str = "`bastide list templates` shows the bundled templates, which are a good start.";

/// Each template's name and bundled text.
pub fn templates() -> [(&'static str, &'static str); 2] {
    ["cards", "rules"]
        .map(|name| (name, embedded::template(&format!("print/{name}.md")).unwrap_or_default()))
}

pub struct Template {
    file: Arc<SourceFile>,
    /// A bundled template makes no more than its set holds, so only a set's own needs a bound.
    is_bounded: bool,
}

impl Template {
    pub fn of(set: &TileSet, name: &str) -> Result<Self, Diagnostic> {
        let Some(asset) = set.templates.get(name) else {
            let text = templates().iter().filter(|t| t.0 == name).map(|t| t.1).collect();
            let file = Arc::new(SourceFile { name: format!("templates/print/{name}.md"), text });
            return Ok(Self { file, is_bounded: false });
        };
        let path = asset.path().unwrap_or_default();
        let file = crate::base::decode::decode(&path.display().to_string(), &asset.bytes)?;
        Ok(Self { file, is_bounded: true })
    }

    pub fn render(&self, context: &Value) -> Result<String, Diagnostic> {
        let (fuel, most) =
            if self.is_bounded { (Some(FUEL), MOST_BYTES) } else { (None, usize::MAX) };
        let mut output = Bounded { bytes: Vec::new(), most };
        let mut run = || {
            let environment = environment(fuel, most)?;
            let template = environment.template_from_named_str(&self.file.name, &self.file.text)?;
            template.render_captured_to(context.clone(), &mut output).map(drop)
        };
        run().map_err(|why| self.failure(&why))?;
        Ok(String::from_utf8_lossy(&output.bytes).into_owned())
    }

    /// A fault in the Markdown that it made.
    pub fn fault(&self, Misprint { written, fault }: Misprint) -> Diagnostic {
        let start = self.file.text.find(&written);
        let range = start.map_or(0..0, |start| start..start + written.len());
        fault.at(Code::BadTemplate, &self.span(range))
    }

    pub fn empty(&self) -> Diagnostic {
        Diagnostic::error(Code::BadTemplate, &self.span(0..0), "this template prints nothing", HELP)
    }

    fn failure(&self, why: &minijinja::Error) -> Diagnostic {
        let message = match (why.kind(), why.detail()) {
            (ErrorKind::OutOfFuel | ErrorKind::WriteFailure, _) => {
                "this template repeats itself far more often than any kit needs".to_owned()
            }
            (kind, Some(detail)) => format!("the template fails here: {kind}: {detail}"),
            (kind, None) => format!("the template fails here: {kind}"),
        };
        let lines =
            self.file.text.split_inclusive('\n').take(why.line().unwrap_or(1).saturating_sub(1));
        let line_start = lines.map(str::len).sum();
        let range = why.range().filter(|range| self.file.text.get(range.clone()).is_some());
        Diagnostic::error(
            Code::BadTemplate,
            &self.span(range.unwrap_or(line_start..line_start)),
            message,
            HELP,
        )
    }

    fn span(&self, range: std::ops::Range<usize>) -> Span {
        Span { file: Arc::clone(&self.file), range }
    }
}

fn environment<'a>(
    fuel: Option<u64>,
    most_bytes: usize,
) -> Result<Environment<'a>, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_fuel(fuel);
    environment.set_recursion_limit(100);
    environment.set_debug(true);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_auto_escape_callback(|_| AutoEscape::None);
    // Markdown is marked safe. Any other value, such as a name, is printed as it is written.
    let written = AtomicUsize::new(0);
    environment.set_formatter(move |out, _, value| {
        let text = value.to_string();
        // Unlike a failure of `Bounded`, this one keeps its line.
        if written.fetch_add(text.len(), Ordering::Relaxed) + text.len() > most_bytes / 2 {
            return Err(ErrorKind::OutOfFuel.into());
        }
        Ok(out.write_str(&if value.is_safe() { text } else { escape(&text) })?)
    });
    Ok(environment)
}

struct Bounded {
    bytes: Vec<u8>,
    most: usize,
}

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
