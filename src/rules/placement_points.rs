//! Laying a tile with a symbol pays at once.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Evidence, Hooks, Play, Players, Source, Unit};
use crate::model::{Param, RuleId, SymbolId};

struct PlacementPoints {
    rule: RuleId,
    symbol: SymbolId,
    points: Option<i32>,
    neighbour: Option<i32>,
}

pub(super) fn build(given: &Given) -> Built {
    let (points, neighbour) =
        (given.number(Param::Points).ok(), given.number(Param::Neighbour).ok());
    if points.or(neighbour).is_none() {
        return Err(Fault::new("this rule pays nothing", "Add `points`, `neighbour` or both."));
    }
    Ok(Box::new(PlacementPoints { rule: given.id, symbol: given.symbol()?, points, neighbour }))
}

impl Hooks for PlacementPoints {
    fn after_tile(&self, play: &mut Play) -> Result<(), Fault> {
        let laid = play.game.new_tile();
        let copies = laid.tile.all_symbols().filter(|&symbol| symbol == self.symbol).count();
        if copies == 0 {
            return Ok(());
        }
        let mut sum = play.game.new_sum();
        let mut squares = vec![laid.at()];
        if let Some(points) = self.points {
            sum.add(self.rule, Some((copies as u32, Unit::Symbol(self.symbol))), points);
        }
        if let Some(points) = self.neighbour {
            squares = play.game.board.block(laid.at()).map(|near| near.at()).collect();
            sum.add(self.rule, Some((squares.len() as u32 - 1, Unit::Tile)), points);
        }
        let evidence = Evidence { squares, ..Evidence::default() };
        play.game.pay(Players::only(play.player), Source::Rule(self.rule), sum, |_| evidence);
        Ok(())
    }
}

impl Working for PlacementPoints {
    fn pays(&self) -> [Vec<Pay>; 2] {
        let for_symbols = self.points.map(|points| Pay::Each(points, Unit::Symbol(self.symbol)));
        let for_tiles = self.neighbour.map(|points| Pay::Each(points, Unit::Tile));
        [for_symbols.into_iter().chain(for_tiles).collect(), Vec::new()]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn the_player_scores_for_the_symbol_and_its_neighbours() {
        let rule = r#"mechanic = "placement-points", symbol = "well", points = 10, neighbour = 1"#;
        let (trial, start) =
            (Trial::with_rule("", rule), "cloister 0,0; cloister 0,1; cloister 0,2");
        assert_eq!(trial.scores(start, "B well-yard 1,0; R cloister 1,1"), [0, 12]);
    }
}
