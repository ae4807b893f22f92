//! `bastide list`.

use std::path::PathBuf;

use super::Console;
use crate::base::embedded::{self, BUNDLED_SETS, THEMES};
use crate::base::error::{Error, Result};
use crate::base::wording::{self, counted, quoted};
use crate::base::world::Inputs;
use crate::compile;
use crate::disk::folder::write_file;
use crate::kit::print;
use crate::model::Worded;
use crate::model::{TileSet, Value};
use crate::syntax::mechanics::{Declaration, Kind, MECHANICS, Need, Parameter};

const EXAMPLES: &str = "\
Examples:
  bastide list sets                               The bundled sets
  bastide list sets base                          One set's tiles, symbols, figures and rules
  bastide list mechanics symbol-points            The keys that a rule takes
  bastide list themes classic --save mine.toml    A theme to change
  bastide list templates cards --save cards.md    A page template to change
  bastide list labels                             The fixed words, to translate";

/// Show the bundled sets, themes, pictures, mechanics, templates or labels
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to list
    what: Topic,
    /// Show this one in full
    name: Option<String>,
    /// Write it to a new file instead of showing it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Topic {
    Sets,
    Themes,
    Pictures,
    Mechanics,
    Templates,
    Labels,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let name = args.name.as_deref();
    let text = match args.what {
        Topic::Sets => sets(name)?,
        Topic::Themes => themes(name)?,
        Topic::Pictures => pictures(name)?,
        Topic::Mechanics => mechanics(name)?,
        Topic::Templates => templates(name)?,
        Topic::Labels => labels(name)?,
    };
    let Some(path) = args.save else {
        console.result(&text);
        return Ok(());
    };
    let plain = anstream::adapter::strip_str(text.trim_end()).to_string() + "\n";
    write_file(&path, plain.as_bytes(), false, &Inputs::default())?;
    console.status(&format!("Wrote {}.", path.display()));
    Ok(())
}

pub fn bold(text: &str) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

/// Names in bold, with what is said of each lined up beside them.
pub fn columns<'a>(rows: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let line = |(name, said): &(&str, _)| {
        let padding = " ".repeat(width - name.chars().count());
        format!("{}{padding}  {}", bold(name), AsRef::<str>::as_ref(said)).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn named<T: Copy>(name: &str, noun: &str, all: &[T], name_of: fn(&T) -> &str) -> Result<T> {
    all.iter().find(|item| name_of(item) == name).copied().ok_or_else(|| {
        let remedy = wording::remedy(name, all.iter().map(name_of));
        Error::Usage(format!("there is no {noun} {}. {remedy}", quoted(name)))
    })
}

fn sets(name: Option<&str>) -> Result<String> {
    if let Some(name) = name {
        return Ok(contents(
            compile::bundled(named(name, "bundled set", &BUNDLED_SETS, |id| id)?)?.set(),
        ));
    }
    let row = |id| {
        let compiled = compile::bundled(id)?;
        let set = compiled.set();
        let copies = set.own_tiles.iter().map(|&tile| set[tile].count as usize).sum();
        Ok((id, format!("{} ({})", set.info().name, counted(copies, "tile"))))
    };
    Ok(columns(BUNDLED_SETS.into_iter().map(row).collect::<Result<Vec<_>>>()?))
}

fn contents(set: &TileSet) -> String {
    let tiles = set.own_tiles.iter().map(|&tile| &set[tile]);
    let symbols = set.symbols.iter().filter(|symbol| symbol.set == set.main);
    let figures = set.figures.iter().filter(|figure| figure.set == set.main);
    let rules = set.rules.iter().filter(|rule| rule.set == set.main);
    let sections = [
        (
            "Tiles",
            columns(
                tiles.map(|tile| (&*tile.id, format!("{}  × {}", tile.edge_letters(), tile.count))),
            ),
        ),
        ("Symbols", columns(symbols.map(|symbol| (&*symbol.id, &symbol.name)))),
        ("Figures", columns(figures.map(|figure| (&*figure.id, &figure.name)))),
        (
            "Rules",
            columns(rules.map(|rule| (&*rule.id, rule.mechanic.map_or("text only", Worded::word)))),
        ),
    ];
    let filled = sections.into_iter().filter(|(_, rows)| !rows.is_empty());
    let sections: String = filled.map(|(title, rows)| format!("\n\n{title}:\n{rows}")).collect();
    format!("{}\n{}", bold(&set.info().name), set.info().summary).trim_end().to_owned() + &sections
}

fn themes(name: Option<&str>) -> Result<String> {
    let text = |name: &str| embedded::template(&format!("themes/{name}.toml")).unwrap_or_default();
    let first_sentence = |name| {
        let comment = text(name).trim_start_matches(['#', ' ']);
        comment.split(['.', '\n']).next().unwrap_or_default()
    };
    Ok(match name {
        Some(name) => text(named(name, "theme", &THEMES, |name| name)?).to_owned(),
        None => columns(THEMES.map(|name| (name, first_sentence(name)))),
    })
}

fn pictures(name: Option<&str>) -> Result<String> {
    let all = embedded::picture_names();
    Ok(match name {
        Some(name) => {
            embedded::picture(named(name, "picture", &all, |name| name)?).unwrap_or_default().into()
        }
        None => all.join("\n"),
    })
}

fn templates(name: Option<&str>) -> Result<String> {
    let all = print::templates();
    Ok(match name {
        Some(name) => named(name, "template", &all, |(name, _)| name)?.1.to_owned(),
        None => columns(all.map(|(name, _)| (name, format!("The text of {name}.pdf")))),
    })
}

/// A `[labels]` table, ready to paste into a set.
fn labels(name: Option<&str>) -> Result<String> {
    let all = print::label_keys();
    let one = name.map(|name| named(name, "label", all, |(key, _)| key)).transpose()?;
    let shown = one.as_ref().map_or(all, std::slice::from_ref);
    let table: toml::Table =
        shown.iter().map(|&(key, english)| (key.into(), english.into())).collect();
    Ok(format!("[labels]\n{table}"))
}

fn mechanics(name: Option<&str>) -> Result<String> {
    let all = MECHANICS.each_ref();
    let Some(name) = name else {
        let rows = columns(all.iter().map(|mechanic| (mechanic.name(), mechanic.summary)));
        return Ok(format!(
            "{rows}\n\n`bastide list mechanics NAME` shows the keys that one takes."
        ));
    };
    let mechanic: &Declaration = named(name, "mechanic", &all, |mechanic| mechanic.name())?;
    let rows = columns(
        mechanic.parameters.iter().map(|parameter| (parameter.key.word(), describe(parameter))),
    );
    Ok(format!("mechanic = \"{name}\"\n{}\n\n{rows}", mechanic.summary))
}

fn describe(parameter: &Parameter) -> String {
    let kind = match parameter.kind {
        Kind::Number { min, max } => format!("{min} to {max}"),
        Kind::Numbers { min, max } => format!("a list of numbers, {min} to {max}"),
        Kind::Flag => "true or false".into(),
        Kind::Choice(words) => wording::list(words.iter().map(|word| format!("\"{word}\"")), "or"),
        Kind::Symbol => "a symbol's id".into(),
        Kind::Symbols => "a list of symbols' ids".into(),
        Kind::Figure => "a figure's id".into(),
        Kind::Features => "a list such as [\"city\", \"road\"]".into(),
    };
    let need = match &parameter.need {
        Need::Required => "required".into(),
        Need::Default(Value::Number(number)) => format!("{number} by default"),
        Need::Default(Value::Flag(flag)) => format!("{flag} by default"),
        Need::Default(Value::Choice(word)) => format!("\"{word}\" by default"),
        Need::Default(_) | Need::Optional => "optional".into(),
    };
    format!("{} ({kind}; {need})", parameter.summary)
}
