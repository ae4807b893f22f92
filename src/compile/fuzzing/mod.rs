//! Seeded fuzzing of every reader. Whatever a file holds, it is refused with a remedy, or what is
//! made from it can be used.

mod damage;
mod samples;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::mutation::seeds;
use super::{Compiled, Entry, Request, compile};
use crate::backend::{pdf, png, svg};
use crate::base::chance::Rng;
use crate::base::error::{Error, Result};
use crate::base::sink::MemorySink;
use crate::base::world::{Memory, World};
use crate::clients::import;
use crate::kit::print::Pdf;
use crate::simulate::{self, Strategy};

const HEAD: &str = "format = 1\n[set]\nid = 'x'\n";
const TILE: &str = "[[tile]]\nid = 'a'\nedges = 'CRWR'\ncity = [{ sides = 'N', pennants = 1 }]\n";

/// Gives `read` damaged copies of the samples. Each that it panics on is left in a file.
fn fuzz(target: &str, usual: u64, samples: &[Vec<u8>], read: impl Fn(&[u8]) -> Result<()>) {
    let (mut accepted, mut failures) = (0, Vec::new());
    for sample in samples {
        read(sample).unwrap_or_else(|why| panic!("an undamaged sample is refused: {why}"));
    }
    for seed in seeds(usual) {
        let file = mutant(samples, &mut Rng::named(&format!("{target} {seed}")));
        match catch_unwind(AssertUnwindSafe(|| is_accepted(read(&file)))) {
            Ok(verdict) => accepted += u64::from(verdict),
            Err(_) => {
                failures.push(std::env::temp_dir().join(format!("bastide-{target}-{seed}")));
                std::fs::write(failures.last().unwrap(), file).unwrap();
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
    assert!((1..seeds(usual).end).contains(&accepted), "the damage should sometimes be harmless");
}

fn mutant(samples: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut file = rng.pick(samples).unwrap().clone();
    loop {
        let donor = String::from_utf8_lossy(rng.pick(samples).unwrap());
        file = match std::str::from_utf8(&file) {
            _ if rng.chance(0.05) => damage::bytes(file, rng),
            Ok(text) => damage::text(text, &donor, rng).into(),
            Err(_) => damage::workbook(&file, rng).unwrap_or_else(|_| damage::bytes(file, rng)),
        };
        if rng.chance(0.5) {
            return file;
        }
    }
}

fn is_accepted(outcome: Result<()>) -> bool {
    match outcome {
        Ok(()) => return true,
        Err(Error::Set(faults)) => {
            assert!(!faults.is_empty());
            for fault in faults {
                let place = fault.span.file.text.get(fault.span.range.clone());
                assert!(place.is_some() && !fault.help.is_empty(), "{fault:?}");
            }
        }
        Err(Error::Usage(_)) => {}
        Err(other) => panic!("{other}"),
    }
    false
}

/// Compiles `set`, which may name `file` as "file.toml".
fn with_file(set: impl Into<Vec<u8>>, file: &[u8]) -> Result<Compiled> {
    let files = [("x.toml", set.into()), ("file.toml", file.to_vec())];
    let world = World::new(Memory::from_iter(files));
    compile(&world, Entry::Named("x.toml".as_ref()), &Request::default(), None)
}

/// The set's first tile, through every back end.
fn draw(set: Compiled) {
    let Some(&tile) = set.set().chosen_tiles(false).first() else { return };
    let picture = set.painter().tile(tile, 0);
    assert!(!png::write(&picture, 96, 96, 54.0).is_empty());
    roxmltree::Document::parse(&svg::write(&picture, 45.0, "")).unwrap();
    let [title, author, language] = Default::default();
    let properties = pdf::Properties { title, author, language, duplex: None };
    let page = pdf::Page { picture: Arc::unwrap_or_clone(picture), bookmarks: Vec::new() };
    let parts = pdf::Writer::default().write(&properties, [page].into_par_iter()).unwrap();
    lopdf::Document::load_mem(&Vec::from_iter(parts).concat()).unwrap();
}

/// What is imported must pass the checker.
fn imports(name: &str, file: &[u8]) -> Result<()> {
    let check = |toml: &str| {
        let compiled = super::text("imported.toml", toml)?;
        Ok((Arc::clone(compiled.set()), compiled.remarks().to_vec()))
    };
    let toml = import::run(Path::new(name), file, None, &check)?.toml;
    if !toml.contains("\nart") {
        check(&toml).unwrap_or_else(|why| panic!("{why}\n{toml}"));
    }
    Ok(())
}

#[test]
fn sets() {
    fuzz("sets", 100, &samples::sets(), |file| {
        // It is the quickest to draw.
        let line = Request { theme: Some("line".into()), ..Request::default() };
        with_file(file, &[])?.restyled(&World::empty(), &line).map(draw)
    });
}

#[test]
fn rules() {
    let (heads, rules): (Vec<_>, Vec<_>) = samples::rules().into_iter().unzip();
    fuzz("rules", 60, &rules, |file| {
        // The first line says which set the rules belong to.
        let belongs = |head: &&String| file.starts_with(head.lines().next().unwrap().as_bytes());
        let head = heads.iter().find(belongs).unwrap_or(&heads[0]);
        let set = with_file([head.as_bytes(), file].concat(), &[])?;
        let game = simulate::Settings { games: 1, seed: 1, players: 2, policy: Strategy::Random };
        simulate::first_game(set.set(), game).map(drop)
    });
}

#[test]
fn themes() {
    let set = format!("{HEAD}theme = 'file.toml'\n{TILE}");
    fuzz("themes", 60, &samples::themes(), |file| with_file(&*set, file).map(draw));
}

#[test]
fn templates() {
    let set = format!(
        "{HEAD}theme = 'line'\n{TILE}[templates]\ncards = 'file.toml'\nrules = 'file.toml'"
    );
    fuzz("templates", 20, &samples::templates(), |file| {
        let set = with_file(&*set, file)?;
        let sink = MemorySink::default();
        set.press(&set.painter()).print(&[Pdf::Cards, Pdf::Rules], &[], &sink).unwrap();
        Ok(())
    });
}

#[test]
fn xml() {
    fuzz("xml", 150, &samples::xml(), |file| imports("x.xml", file));
}

#[test]
fn spreadsheets() {
    fuzz("spreadsheets", 150, &samples::spreadsheets(), |file| imports("x.csv", file));
}

fn as_painting_and_symbol(file: &[u8]) -> Result<()> {
    let symbol = "[[symbol]]\nid = 's'\non = 'tile'\npicture = 'file.toml'\n";
    let art = "art = 'file.toml'\nart_symbols = true\nsymbols = ['s']";
    with_file(format!("{HEAD}{symbol}{TILE}{art}"), file).map(draw)
}

#[test]
fn pixels() {
    fuzz("pixels", 200, &samples::pixels(), as_painting_and_symbol);
}

#[test]
fn drawings() {
    fuzz("drawings", 20, &samples::drawings(), as_painting_and_symbol);
}
