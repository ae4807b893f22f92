//! Seeded property tests that damage real sets.

use std::path::Path;

use super::{Compiled, Entry, Request, compile};
use crate::base::chance::Rng;
use crate::base::embedded::{BUNDLED_SETS, TILESETS};
use crate::base::error::Error;
use crate::base::sink::MemorySink;
use crate::base::world::World;
use crate::clients;
use crate::disk::Disk;
use crate::kit::print::Pdf;
use crate::kit::render;

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "-1", "9", "90", "270", "99", "1.5", "2147483647", "nan"];
const WORDS: [&str; 16] = [
    "",
    "N",
    "N E",
    "E S W",
    "N E S W",
    "CCCC",
    "RRRR",
    "WRWR",
    "CFWR",
    "lake",
    "gate",
    "field:inner",
    "corner:NW",
    "<&>]]>",
    "é城",
    "{points.0} :x: **",
];
const LINES: [&str; 14] = [
    "token = true",
    "text = \"![](tile:base/cloister) | a |\"",
    "[[figure]]\nid = \"giant\"\nsize = 100",
    "[print]\ntile_size = 120\ncalibration = true",
    "cloister = true",
    "field = []",
    "stage = \"start\"",
    "[[tile]]",
    "[[example]]",
    "neutral = true",
    "size = 100",
    "spot = \"lake\"",
    "final_scoring = true",
    "board = { min = [0, 0], max = [1, 1] }",
];

/// Changes one line. Most changes leave valid TOML, so that they reach the later checks.
fn mutate(lines: &mut Vec<String>, rng: &mut Rng) {
    let (at, other) = (rng.below(lines.len()), lines[rng.below(lines.len())].clone());
    let line = &mut lines[at];
    match rng.below(8) {
        0 => line.clear(),
        1 => *line = other,
        2 => lines.insert(at, LINES[rng.below(LINES.len())].into()),
        3 => line.truncate(line.floor_char_boundary(rng.below(line.len()))),
        4 => {
            let digits: Vec<usize> =
                line.match_indices(|c: char| c.is_ascii_digit()).map(|(i, _)| i).collect();
            if let Some(&digit) = rng.pick(&digits) {
                line.replace_range(digit..=digit, NUMBERS[rng.below(NUMBERS.len())]);
            }
        }
        kind => {
            let donors: Vec<&str> = if kind == 5 {
                other.split('"').skip(1).step_by(2).collect()
            } else {
                WORDS.into()
            };
            let mut parts: Vec<&str> = line.split('"').collect();
            let quoted = 2 * rng.below(parts.len() / 2) + 1;
            if let (Some(part), Some(donor)) = (parts.get_mut(quoted), rng.pick(&donors)) {
                *part = donor;
            }
            *line = parts.join("\"");
        }
    }
}

/// The set, if a damaged copy of a bundled one is accepted.
fn mutant(seed: u64) -> Option<Compiled> {
    let rng = &mut Rng::new(seed);
    let id = BUNDLED_SETS[seed as usize % BUNDLED_SETS.len()];
    let name = format!("{id}/{id}.toml");
    let original = TILESETS.get_file(&name).unwrap().contents_utf8().unwrap();
    let mut lines: Vec<String> = original.lines().map(String::from).collect();
    while lines.join("\n").trim_end() == original.trim_end() || rng.chance(0.3) {
        mutate(&mut lines, rng);
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tilesets").join(name);
    match compile(
        &World::new(Disk),
        Entry::Bytes(&path, lines.join("\n").as_bytes()),
        &Request::default(),
        None,
    ) {
        Ok(compiled) => Some(compiled),
        Err(Error::Set(faults)) => {
            assert!(!faults.is_empty(), "seed {seed}");
            for fault in faults {
                assert!(!fault.help.is_empty(), "seed {seed}: {fault:?}");
                assert!(
                    fault.span.file.text.get(fault.span.range.clone()).is_some(),
                    "seed {seed}: {fault:?}"
                );
            }
            None
        }
        Err(other) => panic!("seed {seed}: {other}"),
    }
}

/// Set `BASTIDE_MUTANTS` to a factor for a longer search.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("BASTIDE_MUTANTS").map_or(1, |factor| factor.parse().unwrap())
}

#[test]
fn a_damaged_set_is_accepted_or_explained() {
    let verdicts: Vec<bool> = seeds(400).map(|seed| mutant(seed).is_some()).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

/// How many files it made.
fn draw_print_and_export(set: &Compiled) -> crate::base::error::Result<usize> {
    let (painter, sink) = (set.painter(), MemorySink::default());
    let small = render::Settings { dpi: 20.0, ..Default::default() };
    render::pictures(&painter, set.games(), &small, &sink, &|_, _| {})?;
    set.press(&painter).print(&Pdf::ALL, &[], &sink)?;
    for target in clients::Target::ALL {
        let base_url = "https://example.org/".into();
        let small = clients::Settings { pixels: Some(64), base_url, ..Default::default() };
        set.export(target, &small, &sink)?;
    }
    Ok(sink.into_files().len())
}

#[test]
fn whatever_is_accepted_can_be_drawn_printed_and_exported() {
    let accepted = (1 << 32..).filter_map(|seed| Some((seed, mutant(seed)?)));
    for (seed, set) in accepted.take(seeds(12).count()) {
        let files = draw_print_and_export(&set).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        assert!(files > 2 * set.set().own_tiles.len(), "seed {seed}");
    }
}
