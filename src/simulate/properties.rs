//! What must hold in every game, tried on seeded random games with all the bundled sets.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use super::host::{Host, Random};
use super::{Settings, Strategy};
use crate::base::chance::Rng;
use crate::game::*;
use crate::model::*;
use crate::rules::testing::{Trial, addresses};

static EVERYTHING: LazyLock<TileSet> = LazyLock::new(|| {
    Trial::of("royal-family chanchito obelisk inns-and-cathedrals river river-2 ferries dragon").set
});

fn host(set: &TileSet, policy: Strategy) -> Host<'_> {
    Host::new(set, Settings { games: 0, seed: 7, players: 3, policy }).unwrap()
}

fn games() -> Vec<Playthrough> {
    let random = host(&EVERYTHING, Strategy::Random);
    let greedy = host(&EVERYTHING, Strategy::Greedy).play(0).unwrap().played;
    (0..20).map(|number| random.play(number).unwrap().played).chain([greedy]).collect()
}

/// A turn of a game that is turned about the origin and then shifted.
fn moved(turn: &Turn, by: Rotation, shift: Pos) -> Turn {
    let square = |at: Pos| at.turned(by).plus(shift);
    let address = |address: Address| match address {
        Address::Side(kind, side) => Address::Side(kind, side.turned(by)),
        Address::Half(kind, half) => Address::Half(kind, half.turned(by)),
        Address::Corner(corner) => Address::Corner(corner.turned(by)),
        other => other,
    };
    let rotation = Rotation::ALL[(turn.placement.rotation.quarters() + by.quarters()) % 4];
    let placement = Placement { at: square(turn.placement.at), rotation, ..turn.placement };
    let answers = turn.answers.iter().map(|&answer| match answer {
        Answer::Figure(figure, on) => Answer::Figure(figure, address(on)),
        Answer::Put { figure, at, on } => {
            Answer::Put { figure, at: square(at), on: on.map(address) }
        }
        Answer::Home { figure, at, on } => {
            Answer::Home { figure, at: square(at), on: on.map(address) }
        }
        Answer::Pick(at, on) => Answer::Pick(square(at), address(on)),
        Answer::Join(at, sides) => Answer::Join(square(at), sides.turned(by)),
        Answer::Step(side) => Answer::Step(side.turned(by)),
        Answer::Spend(_) | Answer::Roll(_) => answer,
    });
    Turn { player: turn.player, placement, answers: answers.collect() }
}

#[test]
fn turning_or_shifting_a_game_changes_no_score() {
    let host = host(&EVERYTHING, Strategy::Random);
    for (number, played) in games().iter().enumerate() {
        let (by, shift) = (Rotation::ALL[number % 4], Pos::new(1_999_999_000, -77 * number as i32));
        let mut game = Game::new(host.set, &host.rulebook, &host.players, None);
        game.set_up(moved(&Turn::laying(0, played.start[0]), by, shift).placement).unwrap();
        for turn in &played.turns {
            assert_eq!(
                game.play_written(&moved(&turn.decisions, by, shift)).unwrap().scores,
                turn.scores
            );
        }
        game.finish().unwrap();
        assert_eq!(game.scores, played.totals);
    }
}

#[test]
fn the_ends_of_the_number_line_are_refused() {
    let far = format!("R road {},{}", i32::MAX, i32::MIN);
    Trial::of("").refuses("road 0,0", &far, "too far out");
}

#[test]
fn no_figure_is_ever_lost() {
    let owned = |figures: &[Standing]| -> Vec<Standing> {
        figures.iter().copied().filter(|figure| figure.player.is_some()).collect()
    };
    let scored = |events: &[ScoreEvent], figure: &Standing| {
        events.iter().any(|event| event.figures.contains(figure))
    };
    for played in games() {
        let mut standing: Vec<Standing> = Vec::new();
        for turn in &played.turns {
            for action in &turn.actions {
                match action {
                    Action::Placed(figure) => standing.push(*figure),
                    Action::Removed { figure, .. } => standing.retain(|other| other != figure),
                    _ => {}
                }
            }
            assert_eq!(standing, owned(&turn.figures_at_scoring));
            for figure in &standing {
                let alike = |other: &&Standing| {
                    (other.figure, other.player) == (figure.figure, figure.player)
                };
                assert!(
                    standing.iter().filter(alike).count()
                        <= EVERYTHING[figure.figure].count as usize
                );
                assert!(turn.figures.contains(figure) || scored(&turn.events, figure));
            }
            standing.retain(|figure| turn.figures.contains(figure));
        }
        assert!(standing.iter().all(|figure| scored(&played.final_events, figure)));
    }
}

#[test]
fn every_point_is_itemised_and_credited() {
    for played in games() {
        let mut totals = vec![0; played.players.len()];
        for event in played.events() {
            let worth = |product: &Product| {
                let count: u32 = product.counts.iter().map(|(count, _)| count).sum();
                product.rate * if product.counts.is_empty() { 1 } else { count as i32 }
            };
            assert_eq!(event.sum.iter().map(worth).sum::<i32>(), event.points);
            assert_eq!(event.shares.iter().map(|(_, share)| share).sum::<i32>(), event.points);
            event.players.iter().for_each(|&player| totals[player] += event.points);
        }
        assert_eq!(totals, played.totals);
    }
}

/// The parts of a city or road and its open sides, by walking the board afresh.
fn flood(board: &Board, first: Part) -> (BTreeSet<Part>, u32) {
    let (mut seen, mut ahead, mut open) = (BTreeSet::from([first]), vec![first], 0);
    while let Some(part) = ahead.pop() {
        let laid = board.tiles()[part.tile];
        let mut joined = Vec::new();
        for side in laid.sides_of(board.shape(part)).iter() {
            match board.index_at(laid.at().step(side)) {
                Some(tile) => joined.push((tile, side.opposite())),
                None => open += 1,
            }
            joined.extend(
                laid.link.iter().filter(|_| laid.link.contains(side)).map(|to| (part.tile, to)),
            );
        }
        for (tile, side) in joined {
            let next = Part { tile, index: board.tiles()[tile].feature_on(side).unwrap() };
            ahead.extend(seen.insert(next).then_some(next));
        }
    }
    (seen, open)
}

#[test]
fn features_kept_up_to_date_match_those_found_afresh() {
    let host = host(&EVERYTHING, Strategy::Random);
    for number in 0..40 {
        let board = host.play(number).unwrap().game.board;
        let has_sides =
            |&id: &FeatureId| matches!(board.kind(id), FeatureKind::City | FeatureKind::Road);
        for id in board.features().filter(has_sides) {
            let kept = (board.parts(id).collect(), board.gaps(id));
            assert_eq!(kept, flood(&board, board.parts(id).next().unwrap()));
        }
    }
}

/// Each answer that was given, with its options.
type Asked = Vec<(Option<Answer>, Vec<Answer>)>;

/// Gives the answers of `line`, then plays at random. It notes every answer and its options.
struct Spy<'a> {
    line: &'a [Option<Answer>],
    random: Random<'a>,
    asked: Asked,
}

impl Policy for Spy<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: &[Answer]) -> Option<Answer> {
        let given = self.line.get(self.asked.len()).copied();
        let answer = given.unwrap_or_else(|| self.random.choose(game, question, options));
        self.asked.push((answer, options.to_vec()));
        answer
    }

    fn roll(&mut self, faces: usize) -> usize {
        faces - 1
    }
}

/// A turn in which a computer player follows `line`, with what it was asked.
fn follow(before: &Game, like: &Turn, line: &[Option<Answer>], rng: &mut Rng) -> (Turn, Asked) {
    let mut spy = Spy { line, random: Random(rng), asked: Vec::new() };
    (before.clone().try_out(like.player, like.placement, &mut spy).unwrap(), spy.asked)
}

fn assert_placements_agree(game: &Game, tile: TileId, listed: &[Placement]) {
    let near =
        game.board.tiles().iter().flat_map(|laid| Side::ALL.map(|side| laid.at().step(side)));
    for at in near.chain([Pos::new(500, 0)]).collect::<BTreeSet<Pos>>() {
        for placement in Rotation::ALL.map(|rotation| Placement { tile, at, rotation }) {
            let is_accepted =
                game.clone().try_out(0, placement, &mut Random(&mut Rng::new(1))).is_ok();
            assert_eq!(is_accepted, listed.contains(&placement), "{placement:?}");
        }
    }
}

/// Every answer of one kind that is worth trying, with each part of a tile named once.
fn conceivable(after: &Game, like: Answer) -> Vec<Answer> {
    let on = |tile: usize| {
        let is_an_alias =
            move |on| after.part_at(tile, on).is_ok_and(|part| after.address_of(part) != on);
        addresses(after.set()).filter(move |&on| !is_an_alias(on))
    };
    let squares = || after.board.tiles().iter().map(|laid| laid.at());
    match like {
        Answer::Figure(..) => (0..after.set().figures.len())
            .flat_map(|figure| {
                on(after.newest()).map(move |on| Answer::Figure(FigureId(figure), on))
            })
            .collect(),
        Answer::Put { figure, at, .. } => {
            let tile = after.board.index_at(at).unwrap();
            on(tile).map(|on| Answer::Put { figure, at, on: Some(on) }).collect()
        }
        Answer::Home { figure, on, .. } => {
            squares().map(|at| Answer::Home { figure, at, on }).collect()
        }
        Answer::Join(at, _) => (0..16).map(|sides| Answer::Join(at, Sides(sides))).collect(),
        Answer::Step(_) => Side::ALL.map(Answer::Step).to_vec(),
        Answer::Pick(..) | Answer::Spend(_) | Answer::Roll(_) => Vec::new(),
    }
}

/// Holds that a turn with any listed answer replays as written, and that it is refused if the
/// last question gets an answer that no question lists. Returns the answers that were listed.
fn assert_decisions_agree(before: &Game, after: &Game, turn: &Turn, rng: &mut Rng) -> Vec<Answer> {
    let (turn, asked) = follow(before, turn, &[], rng);
    let line: Vec<Option<Answer>> = asked.iter().map(|(answer, _)| *answer).collect();
    let listed: Vec<Answer> = asked.iter().flat_map(|(_, options)| options).copied().collect();
    for (index, (_, options)) in asked.iter().enumerate() {
        for &option in options {
            let (other, _) =
                follow(before, &turn, &[&line[..index], &[Some(option)]].concat(), rng);
            assert!(before.clone().play_written(&other).is_ok(), "{other:?}");
        }
    }
    if let Some((given, options)) = asked.last() {
        for answer in conceivable(after, options[0]).into_iter().filter(|a| !listed.contains(a)) {
            let mut other = turn.clone();
            other.answers.truncate(turn.answers.len() - usize::from(given.is_some()));
            other.answers.push(answer);
            assert!(before.clone().play_written(&other).is_err(), "{other:?}");
        }
    }
    listed
}

#[test]
fn every_listed_move_is_accepted_and_every_other_refused() {
    let host = host(&EVERYTHING, Strategy::Random);
    let mut listed = Vec::new();
    for number in 0..2 {
        let mut rng = host.dice(number);
        let (mut game, _) = host.open_with(host.deck.start).unwrap();
        let mut legal = Vec::new();
        for (drawn, tile) in host.deck.shuffled(&mut rng).into_iter().enumerate() {
            game.placements(tile, &mut legal);
            assert_placements_agree(&game, tile, &legal);
            let Some(&placement) = rng.pick(&legal) else { continue };
            let before = game.clone();
            let turn = game.try_out(drawn % 2, placement, &mut Random(&mut rng)).unwrap();
            listed.extend(assert_decisions_agree(&before, &game, &turn, &mut rng));
        }
    }
    let kinds: HashSet<_> = listed.iter().map(std::mem::discriminant).collect();
    assert!(kinds.len() == 5 && listed.len() > 200, "{listed:?}");
}

#[test]
fn the_order_of_requires_changes_no_game() {
    let reversed = Trial::of(
        "dragon ferries river-2 river inns-and-cathedrals obelisk chanchito royal-family",
    );
    let totals = |set| {
        (0..5)
            .map(|n| host(set, Strategy::Random).play(n).unwrap().played.totals)
            .collect::<Vec<_>>()
    };
    assert_eq!(totals(&reversed.set), totals(&EVERYTHING));
}
