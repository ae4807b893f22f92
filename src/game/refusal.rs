//! Tries the moves that an example shows as not allowed, and holds the rules to refusing them.

use super::{Action, Game, Refusal, Site, Standing};
use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Fault};
use crate::model::{Address, Answer, FigureId, Pos, Refused, Turn};

/// `game` stays as it is.
pub(super) fn try_refused(game: &Game, refused: &Refused) -> Result<Refusal, Diagnostic> {
    let Refused { turn, span, .. } = refused;
    let Err(verdict) = game.clone().play_written(turn) else {
        let help = "Change the move so that it breaks the rule, or put it in `turns`.";
        let message = "this move is in `refused`, but the rules allow it";
        return Err(Diagnostic::error(Code::WrongExpectation, span, message, help));
    };
    let mut refusal = Refusal {
        player: turn.player,
        placement: turn.placement,
        crossed: None,
        figure: None,
        allowed: Vec::new(),
        verdict: verdict.message,
    };
    let Some(&last) = turn.answers.last() else { return Ok(refusal) };

    // Otherwise a slip in `rot` would pass for the rule that the example is meant to show.
    game.judge_placement(turn.placement).map_err(|Fault { message, help }| {
        let help = format!("{help} To show that the tile is refused, leave out what follows it.");
        Diagnostic::error(Code::IllegalMove, span, message, help)
    })?;
    let (culprit, allowed) = culprit(game, turn).unwrap_or((last, Vec::new()));
    let mut laid = game.clone();
    laid.board.lay(&game.set()[turn.placement.tile], turn.placement);
    refusal.allowed = allowed;
    locate(&laid, culprit, &mut refusal).map_err(|why| why.at(Code::IllegalMove, span))?;
    Ok(refusal)
}

/// The answer without which the turn is legal, and what then happens in it.
fn culprit(game: &Game, turn: &Turn) -> Option<(Answer, Vec<Action>)> {
    (0..turn.answers.len()).rev().find_map(|index| {
        let mut rest = turn.clone();
        let answer = rest.answers.remove(index);
        Some((answer, game.clone().play_written(&rest).ok()?.actions))
    })
}

/// Notes where the cross goes. To name what is not on the board is a slip, and breaks no rule.
fn locate(game: &Game, answer: Answer, refusal: &mut Refusal) -> Result<(), Fault> {
    let here = refusal.placement.at;
    let site = |at: Pos, on: Option<Address>| {
        let empty = || Fault::new(format!("there is no tile at {at}"), "Correct `at`.");
        let tile = game.board.index_at(at).ok_or_else(empty)?;
        Ok::<_, Fault>(match on {
            None => Site::Tile,
            Some(Address::Corner(corner)) => Site::Corner(corner),
            Some(on) => Site::Feature(game.part_at(tile, on)?.index),
        })
    };
    let (figure, at, site): (Option<FigureId>, _, _) = match answer {
        Answer::Figure(figure, on) => (Some(figure), here, site(here, Some(on))?),
        Answer::Put { figure, at, on } => (Some(figure), at, site(at, on)?),
        Answer::Pick(at, on) => (None, at, site(at, Some(on))?),
        Answer::Join(at, sides) => (None, at, site(at, None).map(|_| Site::Between(sides))?),
        Answer::Home { figure, at, on } => {
            let wanted = site(at, on)?;
            let is_meant = |standing: &Standing| {
                standing.at == at
                    && figure.is_none_or(|figure| standing.figure == figure)
                    && (on.is_none() || standing.site == wanted)
            };
            let standing = game.standings().into_iter().find(is_meant).ok_or_else(|| {
                Fault::new(format!("there is no figure at {at} like that"), "Correct `at`.")
            })?;
            (None, at, standing.site)
        }
        Answer::Step(_)
        | Answer::Spend(_)
        | Answer::Roll(_)
        | Answer::Pass(_)
        | Answer::Accept(_) => return Ok(()),
    };
    let owner = |figure: FigureId| (!game.set()[figure].neutral).then_some(refusal.player);
    refusal.figure = figure.map(|figure| Standing { figure, player: owner(figure), at, site });
    refusal.crossed = Some((at, site));
    Ok(())
}
