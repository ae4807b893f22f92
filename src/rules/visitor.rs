//! A neutral figure that visits cities, and a token whose holder is paid when it leaves one.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::base::wording::capitalised;
use crate::game::{Appraisal, Evidence, FeatureId, Game, Hooks, Part, Piece, Play};
use crate::game::{Players, Role, Site, Source, Step};
use crate::model::{Address, Answer, FeatureKind, FigureId, Param, Pos, RuleId};

struct Visitor {
    rule: RuleId,
    figure: FigureId,
    token: FigureId,
}

pub(super) fn build(given: &Given) -> Built {
    let (figure, token) =
        (given.neutral_figure(Param::Figure, &[])?, given.neutral_figure(Param::Token, &[])?);
    if figure == token {
        let help = "Add a [[figure]] with `neutral = true` and `token = true`.";
        return Err(Fault::new("`figure` and `token` must be two different figures", help));
    }
    Ok(Box::new(Visitor { rule: given.id, figure, token }))
}

/// Why the figure may not move to a part of the new tile.
enum Hindrance {
    NotACity,
    AlreadyThere,
    Complete,
    NotTheirs,
}

impl Visitor {
    /// The figure and its city, if it is on the board.
    fn stay(&self, game: &Game) -> Option<(Piece, FeatureId)> {
        let piece = game.neutral(self.figure)?;
        Some((piece, game.board.feature(piece.part()?)))
    }

    /// No figure has been placed yet this turn, so any knight is from an earlier one.
    fn hindrance(&self, game: &Game, player: usize, part: Part) -> Option<Hindrance> {
        let city = game.board.feature(part);
        if game.board.shape(part).kind != FeatureKind::CITY {
            Some(Hindrance::NotACity)
        } else if self.stay(game).is_some_and(|(_, current)| current == city) {
            Some(Hindrance::AlreadyThere)
        } else if game.board.is_complete(city) {
            Some(Hindrance::Complete)
        } else if !game.followers(city).any(|piece| piece.standing.player == Some(player)) {
            Some(Hindrance::NotTheirs)
        } else {
            None
        }
    }

    fn destination(&self, game: &Game, player: usize, address: Address) -> Result<Part, Fault> {
        let part = game.part_at(game.newest(), address)?;
        let Some(hindrance) = self.hindrance(game, player, part) else { return Ok(part) };
        let name = &game.set()[self.figure].name;
        let reason = match hindrance {
            Hindrance::NotACity => format!("{name} moves only to cities"),
            Hindrance::AlreadyThere => format!("{name} is in this city already"),
            Hindrance::Complete => format!("{name} cannot move to a city that this tile completes"),
            Hindrance::NotTheirs => format!(
                "{name} cannot move here, as {} has no knight in this city from an earlier turn",
                capitalised(&game.players[player])
            ),
        };
        let remedy =
            "Take `move` out, or extend an unfinished city that holds the player's knight.";
        Err(Fault::new(reason, remedy))
    }

    /// Pays the token's holder for a field beside the city where `piece` stands.
    fn reward(&self, play: &mut Play, piece: Piece, city: FeatureId) -> Result<(), Fault> {
        let Some(holder) = play.game.holder(self.token) else { return Ok(()) };
        // A computer player always takes the best field, so it is offered no others.
        let field =
            match play.decide(play.may(), |answer| matches!(answer, Answer::Pick(..)), |_, _| {}) {
                Some(Answer::Pick(at, address)) => {
                    Some(self.chosen_field(play.game, city, at, address)?)
                }
                _ => best_field(play.game, city).map(|(field, _)| field),
            };
        let (Some(field), game) = (field, &mut *play.game) else { return Ok(()) };
        let sum = game.worth(Appraisal::of(&game.board, field));
        game.pay(Players::only(holder), Source::Rule(self.rule), sum, |game| Evidence {
            figures: vec![piece.standing],
            ..Evidence::of(game, field)
        });
        Ok(())
    }

    fn chosen_field(
        &self,
        game: &Game,
        city: FeatureId,
        at: Pos,
        address: Address,
    ) -> Result<FeatureId, Fault> {
        let remedy = "Name a field beside that city, or take `bonus_field` out to get the best.";
        let Some(tile) = game.board.index_at(at) else {
            return Err(Fault::new(format!("`bonus_field` names {at}, which is empty"), remedy));
        };
        let field = game.board.feature(game.part_at(tile, address)?);
        if game.board.fields_beside(city).contains(&field) {
            return Ok(field);
        }
        let name = &game.set()[self.figure].name;
        let reason = format!(
            "`{}` at {at} is not a field that borders {name}'s city",
            address.written(game.set())
        );
        Err(Fault::new(reason, remedy))
    }
}

/// Of equally good fields, the largest makes the clearest picture.
fn best_field(game: &Game, city: FeatureId) -> Option<(FeatureId, i32)> {
    let fields = game.board.fields_beside(city).into_iter();
    let valued = fields.map(|field| (field, game.worth(Appraisal::of(&game.board, field)).points));
    valued.max_by_key(|&(field, points)| (points, game.board.parts(field).count()))
}

impl Visitor {
    fn invite(&self, play: &mut Play) -> Result<(), Fault> {
        let (player, tile, stay) = (play.player, play.game.newest(), self.stay(play.game));
        let (figure, here) = (self.figure, play.game.new_tile().at());
        let concerns = |answer: &Answer| matches!(*answer, Answer::Put { figure: put, at, on: Some(_) } if (put, at) == (figure, here));
        let choice = play.decide(play.may(), concerns, |game, options| {
            let parts = game.board.parts_of_tile(tile);
            let open = parts.filter(|&part| self.hindrance(game, player, part).is_none());
            options.extend(open.map(|part| Answer::Put {
                figure,
                at: here,
                on: Some(game.address_of(part)),
            }));
        });
        if let Some(Answer::Put { on: Some(address), .. }) = choice {
            let site = Site::Feature(self.destination(play.game, player, address)?.index);
            if let Some((piece, city)) = stay {
                self.reward(play, piece, city)?;
            }
            let from = stay.map(|(piece, _)| piece);
            play.game.shift(from, play.game.piece(figure, None, (tile, site)), Vec::new());
        }
        let board = &play.game.board;
        if let Some((_, city)) = self.stay(play.game)
            && !board.is_complete(city)
            && board.parts_of_tile(tile).any(|part| board.feature(part) == city)
        {
            play.game.hand_over(self.token, Some(player));
        }
        Ok(())
    }

    fn send_off(&self, play: &mut Play) -> Result<(), Fault> {
        if let Some((piece, city)) = self.stay(play.game)
            && play.game.board.is_complete(city)
        {
            self.reward(play, piece, city)?;
            play.game.take_off(piece);
            play.game.hand_over(self.token, None);
        }
        Ok(())
    }
}

impl Hooks for Visitor {
    fn steps(&self) -> Vec<Step> {
        vec![Step::Laid, Step::Cleared, Step::Prospect]
    }

    fn role(&self) -> Option<(FigureId, Role)> {
        Some((self.figure, Role::Fixture))
    }

    fn act(&self, step: Step, play: &mut Play) -> Result<(), Fault> {
        if step == Step::Laid { self.invite(play) } else { self.send_off(play) }
    }

    /// The token often changes hands before it pays, so its holder may expect about half.
    fn prospects(&self, game: &Game, expect: &mut dyn FnMut(usize, f64)) {
        if let (Some(holder), Some((_, city))) = (game.holder(self.token), self.stay(game)) {
            expect(holder, best_field(game, city).map_or(0, |(_, points)| points / 2 + 1).into());
        }
    }
}

impl Working for Visitor {
    fn pays_like_a_farm(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    const START: &str = "cloister 0,0";
    const ARRIVES: &str = "R city 1,0 r90 city:E; R city-across 2,0 move=chanchito>city:W";

    #[test]
    fn each_illegal_move_has_its_reason() {
        let trial = Trial::of("chanchito");
        let refuses = |turn, why| trial.refuses(START, &format!("{ARRIVES}; {turn}"), why);
        refuses("R city-across 3,0 move=chanchito>city:W", "in this city already");
        refuses("R road 0,1 move=chanchito>road:W", "only to cities");
        refuses("R city 0,1 r180 move=chanchito>city:S city:S", "from an earlier turn");
        refuses("R city 0,1 r180 city:S; R city 0,2 move=chanchito>city:N", "this tile completes");
        refuses("R city-across 3,0 move=acorn>city:W", "no rule lets a player move Acorn");
        refuses("R road 0,1 figure=chanchito road:W", "belongs to no player");
    }

    #[test]
    fn the_chosen_field_must_be_due_and_beside_the_city() {
        let trial = Trial::of("chanchito");
        let refuses = |turns, why| trial.refuses(START, &format!("{ARRIVES}; {turns}"), why);
        refuses("B road 0,1; R city 3,0 r270 bonus@0,1=field:SSE", "not a field that borders");
        refuses("R city 3,0 r270 bonus@2,0=city:W", "not a field that borders");
        refuses("R city 3,0 r270 bonus@9,9=field:SSE", "which is empty");
        refuses("R city-across 3,0 bonus@2,0=field:SSE", "nobody picks a field");
    }

    #[test]
    fn a_knight_just_sent_home_invites_nobody() {
        let turns = "R city 1,0 r90 city:E; R princess-across 2,0 remove=1,0 move=chanchito>city:W";
        Trial::of("chanchito royal-family").refuses(START, turns, "Red has no knight");
    }

    #[test]
    fn the_field_is_worth_more_with_first_edition_farms() {
        let turns = format!("{ARRIVES}; B city 3,0 r270");
        assert_eq!(Trial::of("chanchito").first_edition().scores(START, &turns), [6 + 4, 0]);
    }

    #[test]
    fn leaving_a_city_as_it_is_completed_pays_once_and_counts_that_city() {
        let turns = format!(
            "{ARRIVES}; B city-across 4,0 city:W; B cities-opposite 3,0 r90 move=chanchito>city:E"
        );
        assert_eq!(Trial::of("chanchito").scores("cloister 0,0; cloister 4,1", &turns), [6 + 3, 0]);
    }
}
