//! A symbol sends a neutral figure over the board, and meeples in its way go home.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Board, Hooks, Play, Site, Step};
use crate::model::{Answer, FigureId, Mechanic, Param, Pos, RuleId, Side, SymbolId, Thing};
use crate::syntax::spelling::STEPS;

struct Roaming {
    rule: RuleId,
    symbol: SymbolId,
    figure: FigureId,
    steps: usize,
}

pub(super) fn build(given: &Given) -> Built {
    let figure = given.neutral_figure(Param::Figure, &[Mechanic::Roaming, Mechanic::Landing])?;
    let mut landings = given
        .set
        .rules
        .iter()
        .filter(|r| matches!(r.mechanic, Some(Mechanic::Landing | Mechanic::Sentence)));
    if !landings.any(|rule| rule.names(Thing::Figure(figure))) {
        let message = format!("nothing brings `{}` onto the board", given.set[figure].id);
        return Err(Fault::new(message, "Add a rule with `mechanic = \"landing\"` for it."));
    }
    let steps = given.number(Param::Steps)?.unsigned_abs() as usize;
    Ok(Box::new(Roaming { rule: given.id, symbol: given.symbol()?, figure, steps }))
}

/// The ways on from `at`, for a figure that has stood on `track`.
fn ways_on(board: &Board, at: Pos, track: &[Pos]) -> impl Iterator<Item = Side> {
    let is_open = move |next: Pos| board.tile_at(next).is_some() && !track.contains(&next);
    Side::ALL.into_iter().filter(move |&side| is_open(at.step(side)))
}

fn is_step(answer: &Answer) -> bool {
    matches!(answer, Answer::Step(_))
}

impl Roaming {
    /// The squares that the figure stands on, from `start` on.
    fn track(&self, play: &mut Play, start: Pos) -> Result<Vec<Pos>, Fault> {
        let (mut at, mut track) = (start, vec![start]);
        while track.len() <= self.steps {
            let ways: Vec<Side> = ways_on(&play.game.board, at, &track).collect();
            if ways.is_empty() {
                break;
            }
            let offer = ways.iter().map(|&side| Answer::Step(side));
            match play.decide(play.must(), is_step, |_, options| options.extend(offer)) {
                Some(Answer::Step(side)) if ways.contains(&side) => at = at.step(side),
                Some(Answer::Step(side)) => {
                    return Err(self.misstep(play, &track, Some(at.step(side)), &ways));
                }
                _ => return Err(self.misstep(play, &track, None, &ways)),
            }
            track.push(at);
        }
        Ok(track)
    }

    fn misstep(&self, play: &Play, track: &[Pos], to: Option<Pos>, ways: &[Side]) -> Fault {
        let (name, step) = (self.name(play), track.len());
        let reason = match to {
            None => format!(
                "the {name} stops after {} of {} steps, but can go on",
                step - 1,
                self.steps
            ),
            Some(to) if track.contains(&to) => {
                format!("step {step} takes the {name} back to {to}, where it has stood this turn")
            }
            Some(to) => format!("step {step} takes the {name} to {to}, where there is no tile"),
        };
        let ways: Vec<&str> = ways.iter().map(|side| side.letter()).collect();
        Fault::new(reason, format!("In `{STEPS}`, step {step} can be {}.", ways.join(" or ")))
    }

    fn name(&self, play: &Play) -> String {
        play.game.set()[self.figure].name.to_lowercase()
    }

    /// Refuses any steps that are left over, unless another rule takes them.
    fn refuse_more(&self, play: &mut Play, taken: Option<usize>) {
        let Some(step) = play.decide(play.must(), is_step, |_, _| {}) else { return };
        let name = self.name(play);
        let reason = match taken {
            None => format!("the {name} is not on the board yet, so it does not move"),
            Some(taken) if taken < self.steps => {
                format!("the {name} is at a dead end after {taken} of its steps")
            }
            Some(taken) => format!("the {name} moves no more than {taken} tiles"),
        };
        play.hand_back(step, Fault::new(reason, format!("Shorten `{STEPS}`, or take it out.")));
    }
}

impl Hooks for Roaming {
    fn steps(&self) -> Vec<Step> {
        vec![Step::AfterFigure]
    }

    fn act(&self, _: Step, play: &mut Play) -> Result<(), Fault> {
        if !play.game.new_tile().shows(self.symbol) {
            return Ok(());
        }
        let Some(piece) = play.game.neutral(self.figure) else {
            self.refuse_more(play, None);
            return Ok(());
        };
        let path = self.track(play, piece.standing.at)?.split_off(1);
        self.refuse_more(play, Some(path.len()));
        let game = &mut *play.game;
        let Some(end) = path.last().and_then(|&at| game.board.index_at(at)) else { return Ok(()) };
        let victims: Vec<_> = path
            .iter()
            .flat_map(|&at| {
                game.pieces()
                    .iter()
                    .filter(move |piece| piece.is_follower && piece.standing.at == at)
            })
            .copied()
            .collect();
        game.shift(Some(piece), game.piece(self.figure, None, (end, Site::Tile)), path);
        victims.into_iter().for_each(|victim| game.attack(victim, self.rule, true));
        game.fire(self.rule);
        Ok(())
    }
}

impl Working for Roaming {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    const ROW: &str = "volcano 0,0; road 1,0 r90; road 2,0 r90; road 3,0 r90; road 4,0 r90; road 5,0 r90; road 6,0 r90";

    #[test]
    fn each_illegal_path_has_its_reason() {
        let trial = Trial::of("dragon");
        let refuses = |path, why| trial.refuses(ROW, &format!("R dragon-city 7,0 {path}"), why);
        refuses("", "stops after 0 of 6 steps");
        refuses("dragon=EEEEE", "stops after 5 of 6 steps");
        refuses("dragon=EEEEEEE", "no more than 6");
        refuses("dragon=EW", "back to [0, 0]");
        refuses("dragon=EN", "[1, -1], where there is no tile");
        trial.refuses(ROW, "R city 7,0 dragon=E", "no symbol on this tile");
        trial.refuses("cloister 0,0", "R dragon-city 1,0 dragon=W", "not on the board yet");
    }

    #[test]
    fn even_the_meeple_of_this_turn_goes_home() {
        let trial = Trial::of("dragon").with_final_scoring();
        assert_eq!(trial.scores("volcano 0,0", "R dragon-city 1,0 city:N dragon=E"), [0, 0]);
        assert_eq!(trial.scores(ROW, "R dragon-city 7,0 city:N dragon=EEEEEE"), [1, 0]);
    }

    #[test]
    fn it_leaves_other_figures_alone() {
        let turns = "R city 1,1 r90 figure=obelisk corner:NW; B dragon-city -1,0 dragon=ESW";
        let trial = Trial::of("dragon obelisk").with_final_scoring();
        assert_eq!(trial.scores("volcano 0,0; cloister 1,0; cloister 0,1", turns), [5, 0]);
    }

    #[test]
    fn something_must_bring_the_figure_onto_the_board() {
        assert_unworkable(
            r#"mechanic = "roaming", symbol = "well", figure = "ghost", steps = 2"#,
            "nothing brings `ghost`",
        );
    }
}
