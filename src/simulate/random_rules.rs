//! Sets whose rules are drawn at random from the whole vocabulary, for the property tests.

use std::sync::Arc;

use crate::base::chance::Rng;
use crate::compile;
use crate::model::TileSet;

const RULES_A_SET: usize = 10;

const PROPS: &str = r#"
format = 1
set = { id = "invented" }
include = { set = "base", counts = { road = 2, bend = 2, city = 2, city-road = 1, junction = 1 } }
terrain = { id = "wood", letter = "T", form = "area" }
place = { id = "hut", area = ["x.x", ".o.", ".x."] }
die = { id = "dice", faces = [0, 1, 2, 2] }
bag = { id = "sack", holds = [1, 2, 3] }
area = { id = "hook", squares = ["xx", ".o"] }
symbol = [{ id = "star", on = ["road", "city"] }, { id = "sign", on = "tile" }]
figure = [
  { id = "giant" }, { id = "dog", follower = false, count = 2 }, { id = "scout", area = "sides" },
  { id = "ghost", neutral = true }, { id = "coin", neutral = true, token = true, count = 9 },
  { id = "title", neutral = true, token = true },
]
tile = [
  { id = "star-road", count = 5, edges = "FRFR", symbols = ["star", "star"] },
  { id = "star-city", count = 5, edges = "CFFF", symbols = ["star", "sign:NE"] },
  { id = "sign", count = 5, edges = "FFRR", symbols = ["sign:S"] },
  { id = "hut", count = 3, edges = "FFFF", feature = { kind = "hut" } },
  { id = "wood", count = 4, edges = "TFFF" },
  { id = "split", count = 2, edges = "CFFC", city = [{ sides = "W NNW" }, { sides = "NNE" }] },
]
"#;

/// What is not left to chance: a rule that names another, and one that names the giant, since
/// computer players leave a follower in the box if no rule does.
const FIXED: [&str; 3] = [
    "{ id = 'giant', on = 'giant', strength = 2 }",
    "{ id = 'either', when = 'turn-end', on = 'sign', may = true, score = 1 }",
    "{ id = 'or', when = 'turn-end', on = 'sign', unless = 'after either', give = 'coin' }",
];

const MOMENTS: &str = "set-up|turn-start|laid|laid|extended|figure|figure|after-figure|completed|completed|unfinished|scored|turn-end|game-end";
const QUALITIES: &str =
    "||||||||my|other|complete|unfinished|free|claimed|new|closed|largest|smallest";
const FEATURES: &str =
    "road|city|field|cloister|hut|wood|road or city|feature|feature except field";
const FIGURES: &str = "follower|meeple|giant|dog|scout|ghost|coin|figure|dog or ghost";
const OTHERS: &str = "tile|tile|pennant|star|sign|gap|corner|point|roll|it|inn";
const PLACES: &str = "||||anywhere|in it|in 3x3|in around|in sides|in hook|in tiles|in area|in row|in unbroken cross|in ahead within 2|in ahead by roll|in cross within coin|in quadrant|in supply|beside it|in new tile|in city|in my road";
const JOINTS: &str = "with|without|with 2|with at most 3|at|near|beside|not near";

/// Set `BASTIDE_MUTANTS` to a factor for a longer search.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("BASTIDE_MUTANTS").map_or(1, |factor| factor.parse().unwrap())
}

fn one_of(rng: &mut Rng, choices: &'static str) -> &'static str {
    rng.pick(&choices.split('|').collect::<Vec<_>>()).unwrap()
}

fn selector(rng: &mut Rng, things: &[&'static str], has_place: bool) -> String {
    let (quality, sort) = (one_of(rng, QUALITIES), *rng.pick(things).unwrap());
    let mut words = format!("{quality} {}", one_of(rng, sort));
    if rng.chance(0.3) {
        words += &format!(
            " {} ({})",
            one_of(rng, JOINTS),
            selector(rng, &[FEATURES, FIGURES, OTHERS], false)
        );
    }
    if has_place { format!("{words} {}", one_of(rng, PLACES)) } else { words }
}

fn rule(rng: &mut Rng, number: usize) -> String {
    let any = |rng: &mut Rng| selector(rng, &[FEATURES, FIGURES, OTHERS], true);
    let effects = "score = 2|score = -1|score = [1, 0, 5]|rate = 3|multiply = 2|multiply = 0.5|give = 'coin'|give = 'title'|spend = 'coin'|\
                   roll = 'dice'|roll = 'sack'|again = 'once'|again = 'always'|forbid = 'tile'|forbid = 'figure'|forbid = 'giant'|hand = 2|\
                   strength = 2|put|put|put|pile|move|home|home|all|break_tie|protect";
    let mut keys = vec![format!("id = 'r{number}'")];
    for _ in 0..1 + rng.below(2) {
        let figures = selector(rng, &[FIGURES], true);
        keys.push(match one_of(rng, effects) {
            "put" => format!("put = '{}', onto = '{}'", one_of(rng, FIGURES), any(rng)),
            "move" => format!("move = '{figures}', onto = '{}'", any(rng)),
            "pile" => format!("put = '2 coin', per = '{}'", any(rng)),
            "all" => format!("home = 'all {figures}'"),
            key @ ("home" | "break_tie" | "protect") => format!("{key} = '{figures}'"),
            "rate = 3" => "rate = 3, per = 'tile'".into(),
            counted if counted.starts_with(['s', 'g']) && rng.chance(0.6) => {
                format!("{counted}, per = '{} {}'", one_of(rng, "|||2|kind of|set of"), any(rng))
            }
            plain => plain.into(),
        });
    }
    let optional = [
        (0.85, format!("when = '{}'", one_of(rng, MOMENTS))),
        (
            0.7,
            format!(
                "on = '{}'",
                selector(rng, &[FEATURES, FEATURES, FIGURES, "tile|star|sign"], false)
            ),
        ),
        (
            0.3,
            format!(
                "{} = '{} {}'",
                one_of(rng, "if|unless"),
                one_of(rng, "||at least 2|multiple of 2|no|most|record"),
                any(rng)
            ),
        ),
        (
            0.3,
            format!(
                "to = '{}'",
                one_of(rng, "owner|player|each|others|most coin|fewest point|each with dog")
            ),
        ),
        (0.3, "may = true".into()),
    ];
    keys.extend(optional.into_iter().filter(|(chance, _)| rng.chance(*chance)).map(|(_, key)| key));
    format!("{{ {} }}", keys.join(", "))
}

/// Rules that are refused must say why, and are drawn again.
pub fn set(seed: u64) -> Arc<TileSet> {
    let (mut rng, mut kept) = (Rng::new(seed), Vec::new());
    let text = |rules: &[String]| format!("rule = [\n{}\n]{PROPS}", rules.join(",\n"));
    for round in 0.. {
        let mut rules: Vec<String> =
            (0..100).map(|number| rule(&mut rng, 100 * round + number)).collect();
        rules.retain(|rule| format!("rule = {rule}").parse::<toml::Table>().is_ok());
        let mut lines = Vec::new();
        // Names are not judged once one could not be read, so it takes several passes.
        while let Err(crate::Error::Set(faults)) = compile::text("invented.toml", &text(&rules)) {
            assert!(faults.iter().all(|fault| !fault.help.is_empty()));
            lines.extend(
                faults
                    .iter()
                    .filter(|fault| fault.severity == crate::Severity::Error)
                    .map(|fault| fault.line() - 2),
            );
            lines.dedup();
            lines.drain(..).rev().for_each(|index| drop(rules.remove(index)));
        }
        kept.extend(rules);
        if kept.len() >= RULES_A_SET {
            break;
        }
    }
    kept.truncate(RULES_A_SET);
    kept.extend(FIXED.map(String::from));
    Arc::clone(compile::text("invented.toml", &text(&kept)).unwrap().set())
}
