//! A figure joins two of the roads that end at a lake, and can be moved to join others.

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Game, Hooks, Laid, Part, Play, Site, Step};
use crate::model::{
    Answer, End, FeatureKind, FigureId, Mechanic, Param, Pos, RuleId, Side, Sides, SymbolId,
};
use crate::syntax::spelling::JOIN;
use std::collections::BTreeSet;

struct Crossing {
    rule: RuleId,
    symbol: SymbolId,
    figure: FigureId,
    /// The figure, as messages call it.
    name: String,
}

pub(super) fn build(given: &Given) -> Built {
    if let Some(rival) =
        given.earlier_rules().find(|rule| rule.mechanic == Some(Mechanic::Crossing))
    {
        let message = format!("the rule `{}` already joins roads across lakes", rival.id);
        return Err(Fault::new(message, "Take this rule out, and use that rule's symbol."));
    }
    let figure = given.neutral_figure(Param::Figure, &[])?;
    Ok(Box::new(Crossing {
        rule: given.id,
        symbol: given.symbol()?,
        figure,
        name: given.set[figure].name.to_lowercase(),
    }))
}

/// The sides whose roads end at the tile's lake.
fn jetties(laid: &Laid) -> Sides {
    let roads = laid.tile.features.iter().filter(|f| f.kind == FeatureKind::ROAD);
    let at_lake = roads.filter(|f| f.is_dead_end() && matches!(f.end, None | Some(End::Lake)));
    at_lake.flat_map(|road| laid.sides_of(road).iter()).collect()
}

/// The pairs of roads that the lake's ferry could join instead of those it does.
fn routes(laid: &Laid) -> impl Iterator<Item = Sides> + use<> {
    let (jetties, current) = (jetties(laid), laid.link);
    (0..16).map(Sides).filter(move |&s| s.len() == 2 && s.0 & !jetties.0 == 0 && s != current)
}

fn route_advice(laid: &Laid, name: &str) -> String {
    let routes: Vec<String> = routes(laid).map(|route| format!("\"{route}\"")).collect();
    if routes.is_empty() {
        return format!("This lake has no other roads to join, so leave its {name} alone.");
    }
    format!("As the lake lies on the board, its {name} can join {}.", routes.join(" or "))
}

/// The tiles of the first ferries along the new tile's roads. Moving one of them never brings
/// another within reach, as the way to each passes no ferry.
fn within_reach(game: &Game) -> BTreeSet<usize> {
    let board = &game.board;
    let is_road = |&part: &Part| board.shape(part).kind == FeatureKind::ROAD;
    let mut ahead: Vec<Part> = board.parts_of_tile(game.newest()).filter(is_road).collect();
    let mut seen: BTreeSet<Part> = ahead.iter().copied().collect();
    let mut lakes = BTreeSet::new();
    while let Some(part) = ahead.pop() {
        let laid = &board.tiles()[part.tile];
        for side in laid.sides_of(board.shape(part)).iter() {
            let Some(next) = part_beyond(game, laid.at(), side) else { continue };
            if !seen.insert(next) {
                continue;
            }
            if board.tiles()[next.tile].link.contains(side.opposite()) {
                lakes.insert(next.tile);
            } else {
                ahead.push(next);
            }
        }
    }
    lakes
}

fn part_beyond(game: &Game, at: Pos, side: Side) -> Option<Part> {
    let tile = game.board.index_at(at.step(side))?;
    Some(Part { tile, index: game.board.tiles()[tile].feature_on(side.opposite())? })
}

impl Crossing {
    fn sail(&self, game: &mut Game, tile: usize, sides: Sides) -> Result<(), Fault> {
        let (laid, name) = (game.board.tiles()[tile], &self.name);
        if !routes(&laid).any(|route| route == sides) {
            let at = laid.at();
            let reason = if sides == laid.link && !sides.is_empty() {
                format!("the {name} at {at} joins {sides} already")
            } else {
                format!("\"{sides}\" are not two of the roads that end at the lake at {at}")
            };
            return Err(Fault::new(reason, route_advice(&laid, name)));
        }
        let mut pieces = game.pieces().iter().copied();
        let from = pieces.find(|piece| piece.tile == tile && piece.standing.figure == self.figure);
        game.board.link(tile, sides);
        game.shift(from, game.piece(self.figure, None, (tile, Site::Between(sides))), Vec::new());
        game.fire(self.rule);
        Ok(())
    }

    fn launch(&self, play: &mut Play) -> Result<(), Fault> {
        let (laid, name) = (play.game.new_tile(), &self.name);
        if !laid.shows(self.symbol) || jetties(&laid).len() < 2 {
            return Ok(());
        }
        let offer = |_: &Game, options: &mut Vec<_>| {
            options.extend(routes(&laid).map(|sides| Answer::Join(laid.at(), sides)))
        };
        let is_here = |answer: &Answer| matches!(answer, Answer::Join(at, _) if *at == laid.at());
        match play.decide(play.must(), is_here, offer) {
            Some(Answer::Join(_, sides)) => self.sail(play.game, play.game.newest(), sides),
            _ => Err(Fault::new(
                format!("a new lake must get a {name} that joins two of its roads"),
                format!("Add `{JOIN}` to this turn. {}", route_advice(&laid, name)),
            )),
        }
    }

    fn move_others(&self, play: &mut Play) -> Result<(), Fault> {
        let any_afloat = play.game.neutral(self.figure).is_some();
        let reached = if any_afloat { within_reach(play.game) } else { BTreeSet::new() };
        let (mut movable, name) = (reached.clone(), &self.name);
        let is_join = |answer: &Answer| matches!(answer, Answer::Join(..));
        while let Some(Answer::Join(at, sides)) =
            play.decide(play.may(), is_join, |game, options| {
                for laid in movable.iter().map(|&tile| &game.board.tiles()[tile]) {
                    options.extend(routes(laid).map(|sides| Answer::Join(laid.at(), sides)));
                }
            })
        {
            let board = &play.game.board;
            let lake = board.index_at(at).filter(|&tile| !board.tiles()[tile].link.is_empty());
            let reason = match lake {
                Some(tile) if movable.remove(&tile) => {
                    self.sail(play.game, tile, sides)?;
                    continue;
                }
                None => format!("there is no {name} at {at}"),
                Some(tile) if reached.contains(&tile) || tile == play.game.newest() => {
                    format!("the {name} at {at} has moved once this turn already")
                }
                Some(_) => format!("the {name} at {at} is not the first along a road of this tile"),
            };
            let remedy = format!(
                "Move only the nearest {name} each way along a road that the tile extends, \
                          and each just once."
            );
            return Err(Fault::new(reason, remedy));
        }
        Ok(())
    }
}

impl Hooks for Crossing {
    fn steps(&self) -> Vec<Step> {
        vec![Step::AfterFigure]
    }

    fn act(&self, _: Step, play: &mut Play) -> Result<(), Fault> {
        self.launch(play)?;
        self.move_others(play)
    }
}

impl Working for Crossing {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    const TWO_LAKES: &str = "R lake-three-roads 1,0 ferry=EW; B lake-three-roads 2,0 ferry=EW";

    #[test]
    fn a_new_lake_needs_two_of_its_own_roads_joined() {
        let trial = Trial::of("ferries");
        trial.refuses("road 0,0", "R lake-three-roads 1,0 ferry=NW", "not two of the roads");
        trial.refuses("road 0,0", "R lake-three-roads 1,0 ferry=ESW", "not two of the roads");
        trial.refuses("road 0,0", "R junction 1,0 ferry=EW", "no ferry at [1, 0]");
    }

    #[test]
    fn only_the_first_ferry_along_an_extended_road_moves_and_only_once() {
        let trial = Trial::of("ferries");
        let refuses = |turn, why| trial.refuses("road 0,0", &format!("{TWO_LAKES}; {turn}"), why);
        refuses("R road 3,0 ferry@1,0=SW", "not the first");
        refuses("R road 2,1 r90 ferry@2,0=SW", "not the first");
        refuses("R cloister 2,-1 ferry@2,0=SW", "not the first");
        refuses("R road 3,0 ferry@2,0=SW ferry@2,0=ES", "once this turn");
        refuses("R lake-city 3,0 ferry=EW ferry@3,0=ES", "once this turn");
        refuses("R road 3,0 ferry@2,0=EW", "joins E W already");
        refuses("R road 3,0 ferry@2,0=NE", "not two of the roads");
        refuses("R road 3,0 ferry@0,0=ES", "no ferry at [0, 0]");
    }

    #[test]
    fn a_road_that_is_reopened_can_score_again() {
        let closed = "R lake-three-roads 1,0 road:W ferry=ES";
        let turns = format!("{closed}; B junction 2,0 road:W ferry@1,0=EW");
        assert_eq!(Trial::of("ferries").scores("junction 0,0", &turns), [2, 3]);
    }

    #[test]
    fn the_meeple_is_placed_before_the_ferry_joins_the_roads() {
        let turns = "R road 1,0 road:E; B lake-three-roads 2,0 road:E ferry=EW";
        assert_eq!(Trial::of("ferries").with_final_scoring().scores("junction 0,0", turns), [3, 3]);
    }
}
