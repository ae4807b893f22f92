//! A seeded property test: small sets whose every choice is at or near a limit, in memory.

use std::collections::BTreeSet;

use super::mutation::seeds;
use super::{Entry, Request, bundled, compile};
use crate::base::chance::Rng;
use crate::base::error::Error;
use crate::base::sink::MemorySink;
use crate::base::world::{Memory, World};
use crate::kit::print::Pdf;
use crate::kit::render;
use crate::scene::{Face, Font};

const WIDE_FIGURE: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 1'><path d='M0 0H9V1H0Z'/></svg>";

/// Each line is a key, and its values between bars. LONG stands for many words.
const SET: &str = "name = 'LONG' | 'X'
language = 'de' | 'ru' | 'ja'
summary = 'LONG' | '![](tiles)' | '![](tile:other/ford)'";
const FIGURE: &str = "size = 1 | 60 | 100
token = true
neutral = true
picture = 'wide.svg'";
const PRINT: &str = "paper = 'a5' | '80x125mm' | '145x205mm' | '400x126mm' | '1100x1100mm'
margin = 0 | 5 | 37
tile_size = 10 | 62 | 103 | 191 | 1000
bleed = 0 | 1.5
backs = 'duplex' | 'fold'
marks = 'none' | 'both'
back_offset_y = -10 | 10
scale_y = 90 | 110
calibration = true
players = ['red']";
const LABELS: &str = "not_for_sale = 'LONG' | 'LONG LONG LONG LONG LONG LONG LONG LONG LONG LONG'
print_at_100 = 'LONG'
standing_help = 'LONG LONG LONG LONG LONG LONG LONG LONG LONG LONG'
calibration_help = 'LONG LONG LONG LONG LONG LONG LONG LONG LONG LONG'
calibration_across = 'LONG'";
const FONT: &str = "regular = 'sound.ttf' | 'damaged.ttf'";
const OTHER_RULE: &str = r#"text = '![](nowhere)' | '![](tile:gone)' | ':gone: LONG' | "a¦b¦c¦d¦e¦f¦g¦h¦i\n-¦-¦-¦-¦-¦-¦-¦-¦-""#;

/// Some of the keys, each with one of its values.
fn some(keys: &str, rng: &mut Rng) -> String {
    let line = |line: &str| {
        let (key, values) = line.split_once(" = ")?;
        let value = *rng.pick(&values.split(" | ").collect::<Vec<_>>())?;
        rng.chance(0.4).then(|| format!("{key} = {value}\n"))
    };
    let lines: String = keys.lines().filter_map(line).collect();
    lines.replace("LONG", &"Wide walls ".repeat(18)).replace('¦', "|")
}

fn world(seed: u64) -> World {
    let rng = &mut Rng::new(seed);
    let [set, figure, print, labels, font, rule] =
        [SET, FIGURE, PRINT, LABELS, FONT, OTHER_RULE].map(|keys| some(keys, rng));
    let main = format!(
        "format = 1\n[set]\nid = 'x'\n{set}[[figure]]\nid = 'giant'\n{figure}[print]\n{print}\
         [labels]\n{labels}[font]\n{font}[[include]]\nset = 'other.toml'"
    );
    let rule = if rule.is_empty() { "text = 'Words.'" } else { &rule };
    let other = format!(
        "format = 1\n[set]\nid = 'other'\n[[tile]]\nid = 'ford'\nedges = 'FFFF'\n\
         [[rule]]\nid = 'told'\n{rule}"
    );
    let sound = Font::bundled(Face::Regular).bytes();
    let mut damaged = sound.to_vec();
    let length_of_outlines = sound.windows(4).position(|tag| tag == b"glyf").unwrap() + 12;
    damaged[length_of_outlines..][..4].copy_from_slice(&40u32.to_be_bytes());
    let texts = [("x.toml", &*main), ("other.toml", &other), ("wide.svg", WIDE_FIGURE)];
    let files = texts.map(|(name, text)| (name, text.as_bytes()));
    World::new(Memory::from_iter(
        files.into_iter().chain([("sound.ttf", sound), ("damaged.ttf", &damaged)]),
    ))
}

#[test]
fn whatever_compiles_can_be_built() {
    let (base, request) = (bundled("base").unwrap(), Request::default());
    let (mut built, mut warnings) = (0, BTreeSet::new());
    for seed in seeds(150) {
        let set =
            match compile(&world(seed), Entry::Named("x.toml".as_ref()), &request, Some(&base)) {
                Err(Error::Set(_)) => continue,
                other => other.unwrap(),
            };
        let (painter, sink) = (set.painter(), MemorySink::default());
        let press = set.press(&painter);
        // A PNG of the largest tile takes seconds, so only its settings are tried.
        let pictures = render::Settings::default().at_size(press.plan.tile);
        let outcome = (pictures.validate())
            .and_then(|()| press.print(&Pdf::ALL, &[], &sink))
            .unwrap_or_else(|why| panic!("seed {seed}: {why}"));
        assert!(outcome.files.len() >= 4 && outcome.files.iter().all(|pdf| pdf.pages > 0));
        built += 1;
        warnings.extend(set.remarks().iter().map(|remark| remark.message.clone()));
    }
    assert!(built >= 75, "only {built} compiled");
    for reached in [
        "too large to fold",
        "footer is cut",
        "printed smaller",
        "into a PDF",
        "no picture",
        "columns",
    ] {
        assert!(warnings.iter().any(|warning| warning.contains(reached)), "{reached}");
    }
}
