//! A figure that scores for the square block of tiles around it.

use super::given::Given;
use super::{Built, Pay, Working};
use crate::base::diagnostic::Fault;
use crate::game::{Board, Evidence, Game, Hooks, Piece, Players, Role, Site};
use crate::game::{Source, Unit};
use crate::model::{Address, Corner, FeatureKind, FigureId, Param, Pos, RuleId};

struct AreaFigure {
    rule: RuleId,
    figure: FigureId,
    size: i32,
    features: Vec<FeatureKind>,
    tile: i32,
    tile_at_end: i32,
}

pub(super) fn build(given: &Given) -> Built {
    let size = given.number(Param::Size)?;
    if size % 2 == 0 && given.has(Param::Features) {
        let message = "a figure with an even `size` stands on a corner, not on a feature";
        return Err(Fault::new(message, "Take `features` out, or make `size` odd."));
    }
    Ok(Box::new(AreaFigure {
        rule: given.id,
        figure: given.player_figure()?,
        size,
        features: given.features_or(&[FeatureKind::Field])?,
        tile: given.number(Param::Tile)?,
        tile_at_end: given.number(Param::TileAtEnd)?,
    }))
}

/// What keeps a figure off a corner: the square at fault.
enum Obstacle {
    NoTile(Pos),
    NotOpenField(Pos, Corner),
}

fn obstacle(board: &Board, at: Pos, corner: Corner) -> Option<Obstacle> {
    let (x, y) = (at.x + corner.offset().0, at.y + corner.offset().1);
    let around = Corner::ALL.map(|own| (Pos::new(x - own.offset().0, y - own.offset().1), own));
    if let Some(&(at, _)) = around.iter().find(|(at, _)| board.tile_at(*at).is_none()) {
        return Some(Obstacle::NoTile(at));
    }
    around.into_iter().find_map(|(at, own)| {
        let laid = board.tile_at(at)?;
        let [a, b] = own.halves().map(|half| laid.field_on(half));
        (a.is_none() || a != b).then_some(Obstacle::NotOpenField(at, own))
    })
}

impl AreaFigure {
    fn stands_on_corners(&self) -> bool {
        self.size % 2 == 0
    }

    fn own<'g>(&self, game: &'g Game) -> impl Iterator<Item = &'g Piece> {
        game.pieces().iter().filter(|piece| piece.standing.figure == self.figure)
    }

    /// The squares of a figure's block that are on the map.
    fn block(&self, board: &Board, piece: &Piece) -> impl Iterator<Item = Pos> {
        let (dx, dy) = match piece.standing.site {
            Site::Corner(corner) => corner.offset(),
            _ => (0, 0),
        };
        let (at, size) = (piece.standing.at, self.size);
        let (left, top) = (at.x + dx - size / 2, at.y + dy - size / 2);
        let squares = (0..size * size).map(move |i| Pos::new(left + i % size, top + i / size));
        squares.filter(|&at| board.ground(at) != crate::model::MapSquare::Outside)
    }

    fn filled(&self, board: &Board, piece: &Piece) -> impl Iterator<Item = Pos> {
        self.block(board, piece).filter(|&at| board.is_filled(at))
    }

    fn score_all(&self, game: &mut Game, rate: i32, is_due: impl Fn(&Board, &Piece) -> bool) {
        while let Some(piece) = { self.own(game).find(|piece| is_due(&game.board, piece)).copied() }
        {
            let squares: Vec<Pos> = self.filled(&game.board, &piece).collect();
            let mut sum = game.new_sum();
            sum.add(self.rule, Some((squares.len() as u32, Unit::Tile)), rate);
            let owner = piece.standing.player.map(Players::only).unwrap_or_default();
            let empty_squares =
                self.block(&game.board, &piece).filter(|at| !squares.contains(at)).collect();
            let evidence = Evidence {
                squares,
                empty_squares,
                figures: vec![piece.standing],
                ..Evidence::default()
            };
            game.pay(owner, Source::Rule(self.rule), sum, |_| evidence);
            game.take_off(|other| *other == piece);
        }
    }

    fn corner_site(&self, game: &Game, address: Address) -> Result<Site, Fault> {
        let name = || game.set()[self.figure].name.to_lowercase();
        let Address::Corner(corner) = address else {
            let reason = format!("the {} stands on a corner, not on a feature", name());
            return Err(Fault::new(reason, "Name a corner of the tile: on = \"corner:NE\"."));
        };
        let reason = match obstacle(&game.board, game.new_tile().at(), corner) {
            None => return Ok(Site::Corner(corner)),
            Some(Obstacle::NoTile(at)) => {
                format!("the {} needs four tiles at its corner, and {at} is empty", name())
            }
            Some(Obstacle::NotOpenField(at, own)) => {
                let fields = game.board.tile_at(at).map(|t| own.halves().map(|h| t.field_on(h)));
                let is_split = fields.is_some_and(|fields| fields.iter().all(Option::is_some));
                let cause = if is_split { "two fields meet" } else { "a city reaches" };
                let joint = if is_split { " at" } else { "" };
                format!(
                    "the corner is not open field: {cause}{joint} the {} corner of the tile at {at}",
                    own.name()
                )
            }
        };
        Err(Fault::new(reason, "Choose a corner where four tiles meet, all with open field."))
    }
}

impl Hooks for AreaFigure {
    fn role(&self) -> Option<(FigureId, Role)> {
        Some((self.figure, Role::Special))
    }

    fn places(&self, game: &Game, found: &mut dyn FnMut(Address)) {
        let board = &game.board;
        if self.stands_on_corners() {
            let at = game.new_tile().at();
            let open = Corner::ALL.into_iter().filter(|&c| obstacle(board, at, c).is_none());
            open.map(Address::Corner).for_each(found);
        } else {
            let parts = board.parts_of_tile(game.newest());
            let allowed = parts.filter(|&part| self.features.contains(&board.shape(part).kind));
            allowed.map(|part| game.address_of(part)).for_each(found);
        }
    }

    fn site(&self, game: &Game, address: Address) -> Result<Site, Fault> {
        if self.stands_on_corners() {
            return self.corner_site(game, address);
        }
        let part = game.part_at(game.newest(), address)?;
        game.judge_footing(self.figure, &self.features, part)?;
        Ok(Site::Feature(part.index))
    }

    fn score(&self, game: &mut Game) {
        self.score_all(game, self.tile, |board, piece| {
            self.block(board, piece).all(|at| board.is_filled(at))
        });
    }

    fn at_end(&self, game: &mut Game) {
        self.score_all(game, self.tile_at_end, |_, _| true);
    }

    fn prospects(&self, game: &Game, expect: &mut dyn FnMut(usize, i32)) {
        for piece in self.own(game) {
            let tiles = self.filled(&game.board, piece).count() as i32;
            let points = tiles * self.tile.midpoint(self.tile_at_end);
            piece.standing.player.into_iter().for_each(|player| expect(player, points));
        }
    }
}

impl Working for AreaFigure {
    fn pays(&self) -> [Vec<Pay>; 2] {
        let full = Pay::Flat(self.size * self.size * self.tile);
        [vec![full], vec![Pay::Each(self.tile_at_end, Unit::Tile)]]
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    const THREE: &str = "cloister 0,0; cloister 1,0; cloister 0,1";

    #[test]
    fn farmers_and_the_figure_ignore_each_other() {
        let turns = "B cloister -1,0 field:NNW; R city 1,1 r90 figure=obelisk corner:NW";
        assert_eq!(Trial::of("obelisk").with_final_scoring().scores(THREE, turns), [5, 0]);
    }

    #[test]
    fn each_refusal_names_the_square_at_fault() {
        let trial = Trial::of("obelisk royal-family");
        trial.refuses(THREE, "R city 1,1 r90 figure=obelisk corner:NE", "[2, 1] is empty");
        trial.refuses(
            THREE,
            "R king-farmhouse 1,1 r180 figure=obelisk corner:NW",
            "two fields meet at the NW corner of the tile at [1, 1]",
        );
        trial.refuses(
            "cloister 0,0; city 1,0 r180; cloister 0,1",
            "R city 1,1 figure=obelisk corner:NW",
            "a city reaches",
        );
        trial.refuses(THREE, "R cloister 1,1 figure=obelisk field:NNW", "stands on a corner");
        trial.refuses(THREE, "R cloister 1,1 corner:NW", "not a corner");
    }

    #[test]
    fn a_block_that_is_full_already_scores_at_once_and_frees_the_figure() {
        let rule = r#"mechanic = "area-figure", figure = "tower", size = 2, tile = 3"#;
        let turns = "R city 1,1 r180 figure=tower corner:NW; B road 2,0 r90; R road 2,1 r90 figure=tower corner:NW";
        assert_eq!(Trial::with_rule("", rule).scores(THREE, turns), [24, 0]);
    }

    #[test]
    fn an_odd_block_lies_round_the_figures_tile() {
        let trial = Trial::with_rule("", r#"mechanic = "area-figure", figure = "tower", size = 3"#)
            .with_final_scoring();
        assert_eq!(trial.scores(THREE, "R city 2,0 figure=tower field:SSE"), [2, 0]);
        trial.refuses(THREE, "R city 2,0 figure=tower city:N", "no tower may stand on a city");
    }
}
