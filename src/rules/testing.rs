//! Short games for tests, in a shorthand: `"R city 0,1 r180 city:S; B road 1,1"`.
//!
//! A turn is a player (`R` or `B`), a tile, its square, and any of `r90`, a place, `figure=big`,
//! `remove=0,1`, `move=chanchito>city:W`, `bonus@0,1=field:NNW`, `ferry=NS`, `ferry@0,1=NE` and
//! `dragon=NES`.

use crate::base::error::Result;
use crate::compile;
use crate::game::Playthrough;
use crate::model::*;

/// Things for a test's own rule to work on.
const PROPS: &str = r#"
symbol = [{ id = "well", on = ["road", "tile"] }, { id = "crown", on = "city" }]
figure = [{ id = "tower", name = "Tower" }, { id = "ghost", neutral = true }]
tile = [
  { id = "well-road", edges = "FRFR", road = [{ sides = "E W", symbols = ["well"] }] },
  { id = "well-yard", edges = "FFFF", symbols = ["well"] },
]"#;

pub struct Trial {
    pub set: TileSet,
    final_scoring: bool,
    board: Option<Map>,
}

fn load(requires: &str, rule: Option<&str>) -> Result<TileSet> {
    let requires: Vec<&str> = requires.split_whitespace().collect();
    let own =
        rule.map(|keys| format!("{PROPS}\nrule = [{{ id = \"own\", text = \"-\", {keys} }}]"));
    let own = own.unwrap_or_default();
    let text = format!("format = 1\n{own}\n[set]\nid = \"trial\"\nrequires = {requires:?}");
    Ok(TileSet::clone(compile::text("trial.toml", &text)?.set()))
}

/// Holds that a rule with these keys is refused for this reason.
#[track_caller]
pub fn assert_unworkable(keys: &str, reason: &str) {
    let said = load("", Some(keys)).unwrap_err().to_string();
    assert!(said.contains("[unworkable-rule]") && said.contains(reason), "{said}");
}

/// Every address that a turn can name.
fn addresses(set: &TileSet) -> impl Iterator<Item = Address> {
    let of_kind = |kind: FeatureKind| -> Vec<Address> {
        let sides = Side::ALL.map(|side| Address::Side(kind, side));
        let halves = Half::all().map(|half| Address::Half(kind, half));
        match kind.form() {
            Form::Area => sides.into_iter().chain(halves).collect(),
            Form::Line => sides.into(),
            Form::Place => vec![Address::Within(kind)],
            Form::Field => halves.chain([0, 1].map(Address::InnerField)).collect(),
        }
    };
    set.feature_kinds().flat_map(of_kind).chain(Corner::ALL.map(Address::Corner))
}

fn square(word: &str) -> Pos {
    let (x, y) = word.split_once(',').unwrap();
    Pos::new(x.parse().unwrap(), y.parse().unwrap())
}

fn sides(letters: &str) -> impl Iterator<Item = Side> {
    letters.chars().map(|letter| Side::at("NESW".find(letter).unwrap()))
}

impl Trial {
    /// A game of the base set and these, named with spaces between.
    pub fn of(requires: &str) -> Self {
        Self { set: load(requires, None).unwrap(), final_scoring: false, board: None }
    }

    /// The same, with one more rule that has these keys.
    pub fn with_rule(requires: &str, keys: &str) -> Self {
        Self { set: load(requires, Some(keys)).unwrap(), final_scoring: false, board: None }
    }

    pub fn with_final_scoring(self) -> Self {
        Self { final_scoring: true, ..self }
    }

    pub fn first_edition(mut self) -> Self {
        self.set.options = Options { first_edition_farms: true, first_edition_small_city: true };
        self
    }

    pub fn on_map(self, min: &str, max: &str) -> Self {
        Self {
            board: Some(Map {
                min: square(min),
                max: square(max),
                squares: Vec::new(),
                closes: false,
            }),
            ..self
        }
    }

    fn address(&self, word: &str) -> Address {
        addresses(&self.set).find(|address| address.written(&self.set) == word).expect(word)
    }

    fn figure(&self, id: &str) -> FigureId {
        FigureId(self.set.figures.iter().position(|figure| figure.id == id).unwrap())
    }

    fn turn(&self, player: usize, words: &str) -> Turn {
        let mut words = words.split_whitespace();
        let name = words.next().unwrap();
        let is_named = |&id: &TileId| self.set[id].id == name || self.set.tile_name(id) == name;
        let tile = (0..self.set.tiles.len()).map(TileId).find(is_named).expect(name);
        let at = square(words.next().unwrap());
        let mut turn = Turn::laying(player, Placement { tile, at, rotation: Rotation::default() });
        let mut figure = FigureId(0);
        for word in words {
            match (word.strip_prefix('r').and_then(|n| n.parse().ok()), word.split_once('=')) {
                (Some(degrees), _) => {
                    turn.placement.rotation = Rotation::from_degrees(degrees).unwrap()
                }
                (_, None) => turn.answers.push(Answer::Figure(figure, self.address(word))),
                (_, Some(("figure", id))) => figure = self.figure(id),
                (_, Some(("dragon", path))) => turn.answers.extend(sides(path).map(Answer::Step)),
                (_, Some((key, value))) => turn.answers.push(self.answer(at, key, value)),
            }
        }
        turn
    }

    fn answer(&self, here: Pos, key: &str, value: &str) -> Answer {
        match (key.split_once('@'), value.split_once('>')) {
            (Some(("ferry", at)), _) => Answer::Join(square(at), sides(value).collect()),
            (Some((_, at)), _) => Answer::Pick(square(at), self.address(value)),
            (_, Some((figure, to))) => {
                Answer::Put { figure: self.figure(figure), at: here, on: Some(self.address(to)) }
            }
            _ if key == "ferry" => Answer::Join(here, sides(value).collect()),
            _ => Answer::Home { figure: None, at: square(value), on: None },
        }
    }

    pub fn play(&self, start: &str, turns: &str) -> Result<Playthrough> {
        let span = || self.set.info().span.clone();
        let turn = |words: &str| {
            let (player, rest) = words.trim().split_once(' ').unwrap();
            (self.turn(usize::from(player == "B"), rest), span())
        };
        let example = Example {
            id: String::new(),
            title: String::new(),
            text: String::new(),
            players: vec!["red".into(), "blue".into()],
            start: start.split(';').map(|words| (self.turn(0, words).placement, span())).collect(),
            turns: turns.split(';').map(turn).collect(),
            refused: Vec::new(),
            unplayed: Vec::new(),
            final_scoring: self.final_scoring,
            options: self.set.options,
            board: self.board.clone(),
            expect: None,
            span: span(),
        };
        Ok(crate::rules::play(&self.set, &example)?)
    }

    #[track_caller]
    pub fn scores(&self, start: &str, turns: &str) -> Vec<i32> {
        self.play(start, turns).unwrap().totals
    }

    /// Holds that the last turn is the one refused, and for this reason.
    #[track_caller]
    pub fn refuses(&self, start: &str, turns: &str, reason: &str) {
        if let Some((earlier, _)) = turns.rsplit_once(';') {
            self.scores(start, earlier);
        }
        let said = self.play(start, turns).unwrap_err().to_string();
        assert!(said.contains(reason), "{said}");
    }
}
