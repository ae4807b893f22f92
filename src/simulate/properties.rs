//! What must hold in every game, tried on seeded random games with all the bundled sets,
//! and with rules that are made up at random.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, LazyLock};

use super::host::{Host, Random};
use super::random_rules;
use super::{Settings, Strategy};
use crate::base::chance::Rng;
use crate::base::embedded::BUNDLED_SETS;
use crate::game::*;
use crate::model::*;
use crate::rules::testing::Trial;

static EVERYTHING: LazyLock<Arc<TileSet>> =
    LazyLock::new(|| Trial::of(&BUNDLED_SETS.join(" ")).set.into());
static INVENTED: LazyLock<Vec<Arc<TileSet>>> =
    LazyLock::new(|| random_rules::seeds(12).map(random_rules::set).collect());

fn host(set: &TileSet, policy: Strategy) -> Host<'_> {
    Host::new(set, Settings { games: 0, seed: 7, players: 3, policy }).unwrap()
}

/// Games of all the bundled sets together, and of sets with random rules.
fn games() -> &'static [(&'static TileSet, Playthrough)] {
    static GAMES: LazyLock<Vec<(&TileSet, Playthrough)>> = LazyLock::new(|| {
        let play = |set: &'static TileSet, policy, number| {
            (set, host(set, policy).play(number).unwrap().played)
        };
        let bundled = (0..4).map(|number| play(&EVERYTHING, Strategy::Random, number));
        let invented = INVENTED.iter().map(|set| play(set, Strategy::Random, 0));
        bundled.chain(invented).chain([play(&INVENTED[0], Strategy::Greedy, 0)]).collect()
    });
    &GAMES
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
        Answer::Spend(_) | Answer::Roll(_) | Answer::Pass(_) | Answer::Accept(_) => answer,
    });
    Turn { player: turn.player, placement, answers: answers.collect() }
}

#[test]
fn turning_or_shifting_a_game_changes_no_score() {
    for (number, (set, played)) in games().iter().enumerate() {
        let host = host(set, Strategy::Random);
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
fn no_figure_or_token_is_ever_lost() {
    for (set, played) in games() {
        let host = host(set, Strategy::Random);
        let (mut game, _) = host.open_with(played.start[0].tile).unwrap();
        for turn in &played.turns {
            let (mut standing, before) =
                (Vec::from_iter(game.pieces().iter().map(|p| p.standing)), game.clone());
            game.play_written(&turn.decisions).unwrap();
            let mut gained: BTreeMap<(FigureId, usize), i64> = BTreeMap::new();
            for action in &turn.actions {
                let (left, came) = match *action {
                    Action::Placed(figure) => (None, Some(figure)),
                    Action::Moved { from, to, .. } => (from, Some(to)),
                    Action::Removed { figure, .. } => (Some(figure), None),
                    Action::TookToken { token, player, count, .. }
                    | Action::Spent { token, player, count } => {
                        let sign = if matches!(action, Action::Spent { .. }) { -1 } else { 1 };
                        *gained.entry((token, player)).or_default() += sign * i64::from(count);
                        continue;
                    }
                    _ => continue,
                };
                left.map(|left| {
                    standing.remove(standing.iter().position(|other| *other == left).unwrap())
                });
                standing.extend(came);
            }
            assert_figures_agree(&game, turn, standing);
            for (token, player) in (0..set.figures.len())
                .flat_map(|token| (0..3).map(move |player| (FigureId(token), player)))
            {
                let change =
                    i64::from(game.held(player, token)) - i64::from(before.held(player, token));
                match set[token].count {
                    1 => assert!((0..3).map(|player| game.held(player, token)).sum::<u32>() <= 1),
                    _ => assert_eq!(change, gained.get(&(token, player)).copied().unwrap_or(0)),
                }
            }
        }
    }
}

/// `told` is what would stand on the board by the turn's actions alone. Any other figure that has
/// gone must have been completed.
fn assert_figures_agree(game: &Game, turn: &TurnRecord, mut told: Vec<Standing>) {
    for figure in &turn.figures {
        told.remove(told.iter().position(|other| other == figure).unwrap());
        let alike = turn
            .figures
            .iter()
            .filter(|other| (other.figure, other.player) == (figure.figure, figure.player));
        assert!(
            figure.player.is_none() || alike.count() <= game.set()[figure.figure].count as usize
        );
    }
    for gone in told {
        let piece = game.piece(
            gone.figure,
            gone.player,
            (game.board.index_at(gone.at).unwrap(), gone.site),
        );
        let is_complete = match game.rulebook.role(gone.figure) {
            Role::Surveyor(_) => game.is_surrounded(&piece),
            _ => game.board.is_complete(game.board.feature(piece.part().unwrap())),
        };
        assert!(is_complete, "{gone:?}");
    }
}

#[test]
fn every_point_is_itemised_and_credited() {
    for (_, played) in games() {
        let mut totals = vec![0; played.players.len()];
        for event in played.events() {
            let worth = |product: &Product| {
                let count: u32 = product.counts.iter().map(|(count, _)| count).sum();
                product.rate * if product.counts.is_empty() { 1 } else { count as i32 }
            };
            let sum = event.sum.iter().map(worth).sum();
            assert_eq!(
                event.factors.iter().fold(sum, |sum, (_, factor)| factor.of(sum)),
                event.points
            );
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
            let halves =
                side.halves().into_iter().filter(|&half| laid.feature_at(half) == Some(part.index));
            match board.index_at(laid.at().step(side)) {
                Some(tile) => joined.extend(halves.map(|half| (tile, half.facing()))),
                None => open += 1,
            }
            joined.extend(
                laid.link
                    .iter()
                    .filter(|_| laid.link.contains(side))
                    .map(|to| (part.tile, to.halves()[0])),
            );
        }
        for (tile, half) in joined {
            let next = Part { tile, index: board.tiles()[tile].feature_at(half).unwrap() };
            ahead.extend(seen.insert(next).then_some(next));
        }
    }
    (seen, open)
}

#[test]
fn features_kept_up_to_date_match_those_found_afresh() {
    let host = host(&EVERYTHING, Strategy::Random);
    for number in 0..6 {
        let board = host.play(number).unwrap().game.board;
        let has_sides =
            |&id: &FeatureId| matches!(board.kind(id), FeatureKind::CITY | FeatureKind::ROAD);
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
    let record = before.clone().play_decided(like.player, (like.placement, &[]), &mut spy);
    (record.unwrap().decisions, spy.asked)
}

fn assert_placements_agree(game: &Game, tile: TileId, listed: &[Placement]) {
    let near =
        game.board.tiles().iter().flat_map(|laid| Side::ALL.map(|side| laid.at().step(side)));
    for at in near.chain([Pos::new(500, 0)]).collect::<BTreeSet<Pos>>() {
        for placement in Rotation::ALL.map(|rotation| Placement { tile, at, rotation }) {
            let is_accepted = game.judge_placement(placement).is_ok();
            assert_eq!(is_accepted, listed.contains(&placement), "{placement:?}");
        }
    }
}

/// The answers of one kind that are worth trying, near a listed one.
fn conceivable(after: &Game, like: Answer) -> Vec<Answer> {
    let board = &after.board;
    let on = |tile: usize| {
        board
            .parts_of_tile(tile)
            .map(|part| after.address_of(part))
            .chain(Corner::ALL.map(Address::Corner))
    };
    let figures = || (0..after.set().figures.len()).map(FigureId);
    let near = |at: Pos| {
        (0..board.tiles().len()).filter(move |&tile| {
            Pattern::block(3)
                .squares(at, Rotation::default())
                .any(|near| near == board.tiles()[tile].at())
        })
    };
    match like {
        Answer::Figure(..) => figures()
            .flat_map(|figure| on(after.newest()).map(move |on| Answer::Figure(figure, on)))
            .collect(),
        Answer::Put { figure, at, .. } => near(at)
            .flat_map(|tile| {
                on(tile).map(move |on| Answer::Put {
                    figure,
                    at: board.tiles()[tile].at(),
                    on: Some(on),
                })
            })
            .collect(),
        Answer::Home { at, .. } => near(at)
            .map(|tile| Answer::Home { figure: None, at: board.tiles()[tile].at(), on: None })
            .collect(),
        Answer::Join(at, _) => (0..16).map(|sides| Answer::Join(at, Sides(sides))).collect(),
        Answer::Step(_) => Side::ALL.map(Answer::Step).to_vec(),
        Answer::Pick(..)
        | Answer::Spend(_)
        | Answer::Roll(_)
        | Answer::Pass(_)
        | Answer::Accept(_) => Vec::new(),
    }
}

/// Whether a listed answer has the outcome that a written one names.
fn is_alike(listed: Answer, written: Answer, here: Pos) -> bool {
    match (listed, written) {
        (Answer::Home { at, .. }, Answer::Home { at: square, .. }) => at == square,
        (Answer::Figure(figure, on), Answer::Put { .. }) => {
            written == Answer::Put { figure, at: here, on: Some(on) }
        }
        _ => listed == written,
    }
}

/// Holds that a turn with a listed answer replays as written, and that one is refused whose only
/// answer no question lists. Returns the answers that were listed.
fn assert_decisions_agree(before: &Game, after: &Game, turn: &Turn, rng: &mut Rng) -> Vec<Answer> {
    let (_, asked) = follow(before, turn, &[], rng);
    let line: Vec<Option<Answer>> = asked.iter().map(|(answer, _)| *answer).collect();
    for (index, (_, options)) in asked.iter().enumerate() {
        for &option in options.iter().step_by(options.len().div_ceil(4)) {
            let (other, _) = follow(before, turn, &[&line[..index], &[Some(option)]].concat(), rng);
            before
                .clone()
                .play_written(&other)
                .unwrap_or_else(|fault| panic!("{other:?}: {fault:?}"));
        }
    }
    let bare = Turn::laying(turn.player, turn.placement);
    if before.clone().play_written(&bare).is_ok() {
        let (_, declined) = follow(before, turn, &[None; 5000], rng);
        let listed: Vec<Answer> = declined.into_iter().flat_map(|(_, options)| options).collect();
        let mut kinds = listed.clone();
        kinds.dedup_by_key(|answer| std::mem::discriminant(answer));
        for answer in kinds.into_iter().flat_map(|like| conceivable(after, like)) {
            let is_listed = listed.iter().any(|&own| is_alike(own, answer, turn.placement.at));
            let outcome =
                || before.clone().play_written(&Turn { answers: vec![answer], ..bare.clone() });
            // A rule that leaves no choice asks no computer player, but lets an example say what it did.
            let is_told = |action: &Action| matches!((action, answer), (Action::Moved { to, .. } | Action::Placed(to), Answer::Put { figure, at, .. }) if (to.figure, to.at) == (figure, at));
            let is_automatic =
                || before.clone().play_written(&bare).unwrap().actions.iter().any(is_told);
            assert!(
                is_listed || outcome().is_err() || is_automatic(),
                "{answer:?} after {bare:?}, not in {listed:?}"
            );
        }
    }
    asked.into_iter().flat_map(|(_, options)| options).collect()
}

#[test]
fn every_listed_move_is_accepted_and_every_other_refused() {
    let mut listed = Vec::new();
    for set in [&*EVERYTHING].into_iter().chain(INVENTED.iter().step_by(2)) {
        let host = host(set, Strategy::Random);
        let (mut rng, mut legal) = (host.dice(0), Vec::new());
        let (mut game, _) = host.open_with(host.deck.start).unwrap();
        for (drawn, tile) in host.deck.shuffled(&mut rng).into_iter().enumerate().take(70) {
            game.placements(tile, &mut legal);
            if drawn % 8 == 0 {
                assert_placements_agree(&game, tile, &legal);
            }
            let Some(&placement) = rng.pick(&legal) else { continue };
            let before = game.clone();
            let record = game.play_decided(game.player, (placement, &legal), &mut Random(&mut rng));
            let turn = record.unwrap().decisions;
            listed.extend(assert_decisions_agree(&before, &game, &turn, &mut rng));
        }
    }
    let kinds: HashSet<_> = listed.iter().map(std::mem::discriminant).collect();
    assert!(kinds.len() >= 5 && listed.len() > 200, "{kinds:?}");
}

#[test]
fn every_random_rule_can_be_put_into_words() {
    for set in INVENTED.iter() {
        for rule in (0..set.rules.len()).map(RuleId).filter(|&rule| set[rule].sentence.is_some()) {
            let words = crate::narrate::rule_in_words(&crate::narrate::Plain(set), rule);
            assert!(
                words.len() > 20
                    && !words.contains(['{', '|'])
                    && !words.contains("  ")
                    && !words.contains(" ."),
                "{words}"
            );
        }
    }
}

#[test]
fn the_order_of_requires_changes_no_game() {
    let reversed = Trial::of(&BUNDLED_SETS.into_iter().rev().collect::<Vec<_>>().join(" "));
    let totals = |set: &TileSet| {
        (0..2)
            .map(|n| host(set, Strategy::Random).play(n).unwrap().played.totals)
            .collect::<Vec<_>>()
    };
    assert_eq!(totals(&reversed.set), totals(&EVERYTHING));
}
