//! A symbol sends a neutral figure over the board, and meeples in its way go home.

use super::given::Given;
use super::{Built, Kind, Mechanic, Parameter, Working, landing};
use crate::base::diagnostic::Fault;
use crate::game::{Board, Choice, Hooks, Play, Question, Site};
use crate::model::{FigureId, Phase, Pos, RuleId, Side, SymbolId, Value};

pub static MECHANIC: Mechanic = Mechanic {
    name: "roaming",
    summary: "A tile with the symbol moves a neutral figure from tile to tile, never back onto \
              its own track (`dragon` in an example). Meeples on the tiles that it enters go \
              home. A `landing` rule brings the figure onto the board.",
    phase: Phase::PlacingFigure,
    parameters: &[
        Parameter::required("symbol", Kind::Symbol, "The symbol that moves the figure."),
        Parameter::required("figure", Kind::Figure, "The neutral figure."),
        Parameter::required(
            "steps",
            Kind::Number { min: 1, max: 20 },
            "How many tiles it moves, unless it meets a dead end.",
        ),
    ],
    build,
};

struct Roaming {
    rule: RuleId,
    symbol: SymbolId,
    figure: FigureId,
    steps: usize,
}

fn build(given: &Given) -> Built {
    let figure = given.neutral_figure("figure", &[MECHANIC.name, landing::MECHANIC.name])?;
    let mut landings =
        given.set.rules.iter().filter(|r| r.mechanic == Some(landing::MECHANIC.name));
    if !landings.any(|rule| rule.parameters.get("figure") == Some(&Value::Figure(figure))) {
        let message = format!("nothing brings `{}` onto the board", given.set[figure].id);
        return Err(Fault::new(message, "Add a rule with `mechanic = \"landing\"` for it."));
    }
    let steps = given.number("steps")?.unsigned_abs() as usize;
    Ok(Box::new(Roaming { rule: given.id, symbol: given.symbol()?, figure, steps }))
}

/// The ways on from `at`, for a figure that has stood on `track`.
fn ways_on(board: &Board, at: Pos, track: &[Pos]) -> impl Iterator<Item = Side> {
    let is_open = move |next: Pos| board.tile_at(next).is_some() && !track.contains(&next);
    Side::ALL.into_iter().filter(move |&side| is_open(at.step(side)))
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
            let offer = ways.iter().map(|&side| Choice::Step(side));
            match play.decide(Question::Step, |_, options| options.extend(offer)) {
                Some(Choice::Step(side)) if ways.contains(&side) => at = at.step(side),
                Some(Choice::Step(side)) => {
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
        Fault::new(reason, format!("In `dragon`, step {step} can be {}.", ways.join(" or ")))
    }

    fn name(&self, play: &Play) -> String {
        play.game.set()[self.figure].name.to_lowercase()
    }

    /// Refuses any steps that are left over, unless another rule takes them.
    fn refuse_more(&self, play: &mut Play, taken: Option<usize>) {
        let Some(step) = play.decide(Question::Step, |_, _| {}) else { return };
        let name = self.name(play);
        let reason = match taken {
            None => format!("the {name} is not on the board yet, so it does not move"),
            Some(taken) if taken < self.steps => {
                format!("the {name} is at a dead end after {taken} of its steps")
            }
            Some(taken) => format!("the {name} moves no more than {taken} tiles"),
        };
        play.hand_back(step, Fault::new(reason, "Shorten `dragon`, or take it out."));
    }
}

impl Hooks for Roaming {
    fn after_figure(&self, play: &mut Play) -> Result<(), Fault> {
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
        let victims: Vec<_> = path.iter().filter_map(|&at| game.follower_at(at)).collect();
        game.move_neutral(self.figure, Some(piece), (end, Site::Tile), path);
        victims.into_iter().for_each(|victim| game.attack(victim, self.rule));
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
