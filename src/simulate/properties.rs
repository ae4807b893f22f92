//! What must hold in every game, tried on seeded random games with all the bundled sets.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::host::{Host, Random};
use super::{Settings, Strategy};
use crate::base::chance::Rng;
use crate::game::*;
use crate::model::*;
use crate::rules::testing::{Trial, places};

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
    let square = |at: Pos| {
        let at = (0..by.quarters()).fold(at, |at, _| Pos::new(-at.y, at.x));
        Pos::new(at.x + shift.x, at.y + shift.y)
    };
    let place = |place: Place| match place {
        Place::City(side) => Place::City(side.turned(by)),
        Place::Road(side) => Place::Road(side.turned(by)),
        Place::Field(half) => Place::Field(half.turned(by)),
        Place::Corner(corner) => Place::Corner(corner.turned(by)),
        other => other,
    };
    let rotation = Rotation::ALL[(turn.placement.rotation.quarters() + by.quarters()) % 4];
    let placement = Placement { at: square(turn.placement.at), rotation, ..turn.placement };
    let choices = Choice::all_in(turn).map(|choice| match choice {
        Choice::Remove(at) => Choice::Remove(square(at)),
        Choice::Move(figure, to) => Choice::Move(figure, place(to)),
        Choice::Figure(figure, on) => Choice::Figure(figure, place(on)),
        Choice::Ferry(sides) => Choice::Ferry(sides.turned(by)),
        Choice::FerryMove(at, sides) => Choice::FerryMove(square(at), sides.turned(by)),
        Choice::Step(side) => Choice::Step(side.turned(by)),
        Choice::BonusField(at, on) => Choice::BonusField(square(at), place(on)),
    });
    written(&Turn::laying(turn.player, placement), choices)
}

fn written(like: &Turn, choices: impl IntoIterator<Item = Choice>) -> Turn {
    let mut turn = Turn::laying(like.player, like.placement);
    choices.into_iter().for_each(|choice| choice.write_into(&mut turn));
    turn
}

#[test]
fn turning_or_shifting_a_game_changes_no_score() {
    let host = host(&EVERYTHING, Strategy::Random);
    for (number, played) in games().iter().enumerate() {
        let (by, shift) = (Rotation::ALL[number % 4], Pos::new(1_999_999_000, -77 * number as i32));
        let mut game = Game::new(&host.rulebook, &host.players, None);
        game.set_up(moved(&Turn::laying(0, played.start[0]), by, shift).placement).unwrap();
        for turn in &played.turns {
            assert_eq!(
                game.play_written(&moved(&turn.decisions, by, shift)).unwrap().scores,
                turn.scores
            );
        }
        game.finish();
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

/// Plays at random, and notes each question with its options.
struct Spy<'a>(Random<'a>, Vec<(Question, Vec<Choice>)>);

impl Policy for Spy<'_> {
    fn choose(&mut self, game: &Game, question: Question, options: &[Choice]) -> Option<Choice> {
        self.1.push((question, options.to_vec()));
        self.0.choose(game, question, options)
    }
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

/// Every answer to a question that is worth trying, with each part of the tile named once.
fn conceivable(after: &Game, question: Question) -> Vec<Choice> {
    let is_an_alias = |place| {
        after.part_at(after.newest(), place).is_ok_and(|part| after.place_of(part) != place)
    };
    let places = || places().filter(|&place| !is_an_alias(place));
    let tiles = || after.board.tiles().iter();
    let routes = || (0..16).map(Sides);
    match question {
        Question::Remove => tiles().map(|laid| Choice::Remove(laid.at())).collect(),
        Question::Move(figure) => places().map(|to| Choice::Move(figure, to)).collect(),
        Question::Figure => (0..after.set().figures.len())
            .flat_map(|figure| places().map(move |on| Choice::Figure(FigureId(figure), on)))
            .collect(),
        Question::Ferry => routes().map(Choice::Ferry).collect(),
        Question::FerryMove => (tiles().filter(|laid| !laid.link.is_empty()))
            .flat_map(|laid| routes().map(|sides| Choice::FerryMove(laid.at(), sides)))
            .collect(),
        Question::Step => Side::ALL.map(Choice::Step).to_vec(),
        Question::BonusField => Vec::new(),
    }
}

/// Tries every other answer to each question. Earlier decisions stay, and so do later ones that
/// cannot be declined. Of a path, only the last step can be changed on its own.
fn assert_decisions_agree(before: &Game, after: &Game, turn: &Turn, spy: &Spy) -> usize {
    let visitor = EVERYTHING.figures.iter().position(|figure| figure.id == "chanchito").unwrap();
    use Question::*;
    let order = [Remove, Move(FigureId(visitor)), Figure, Ferry, FerryMove, Step];
    let mut accepted = 0;
    for (index, question) in order.into_iter().enumerate() {
        let mut asked = spy.1.iter().filter(|(asked, _)| *asked == question);
        let listed = if question == Step { asked.next_back() } else { asked.next() };
        let stays = |choice: &Choice| {
            order[..index].contains(&choice.question()) || !choice.question().may_decline()
        };
        let mut kept: Vec<Choice> = Choice::all_in(turn).filter(stays).collect();
        if question == Step && listed.is_some() {
            kept.pop();
        }
        for choice in conceivable(after, question) {
            let tried = written(turn, kept.iter().copied().chain([choice]));
            // Another last step may lead out of a dead end, and so call for more.
            let refusal = before.clone().play_written(&tried).err();
            let is_accepted = refusal.is_none_or(|why| why.message.ends_with("but can go on"));
            assert_eq!(
                is_accepted,
                listed.is_some_and(|(_, all)| all.contains(&choice)),
                "{tried:?}"
            );
            accepted += usize::from(is_accepted);
        }
    }
    accepted
}

#[test]
fn every_listed_move_is_accepted_and_every_other_refused() {
    let host = host(&EVERYTHING, Strategy::Random);
    let (mut asked, mut accepted) = (BTreeSet::new(), 0);
    for number in 0..2 {
        let mut rng = host.dice(number);
        let (mut game, _) = host.open_with(host.deck.start).unwrap();
        let mut legal = Vec::new();
        for (drawn, tile) in host.deck.shuffled(&mut rng).into_iter().enumerate() {
            game.placements(tile, &mut legal);
            assert_placements_agree(&game, tile, &legal);
            let Some(&placement) = rng.pick(&legal) else { continue };
            let (before, mut spy) = (game.clone(), Spy(Random(&mut rng), Vec::new()));
            let turn = game.try_out(drawn % 2, placement, &mut spy).unwrap();
            accepted += assert_decisions_agree(&before, &game, &turn, &spy);
            asked.extend(spy.1.iter().map(|(question, _)| format!("{question:?}")));
        }
    }
    assert!(asked.len() == 6 && accepted > 200, "{asked:?} {accepted}");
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
