//! Every thing of one sort that lies in a region.

use super::finding::{Item, Region, View, distinct};
use crate::game::{Appraisal, FeatureId, Part, Piece};
use crate::model::{FigureId, Form, SymbolId, Thing};

impl View<'_> {
    /// Adds every such thing of a region to `found`, each once.
    pub fn gather(self, thing: &Thing, region: &Region, found: &mut Vec<Item>) {
        let (game, board) = (self.game, &self.game.board);
        match (thing, region) {
            (Thing::Absent { .. }, _) => {}
            (Thing::It, Region::Squares(squares)) => {
                found.extend(
                    self.it
                        .filter(|&it| self.own_squares(it).iter().any(|at| squares.contains(at))),
                );
            }
            (Thing::It, &Region::Feature(feature)) => {
                found.extend(self.it.filter(|&it| self.feature_of(it) == Some(feature)))
            }
            (Thing::It, &Region::Tile(tile)) => found.extend(
                self.it.filter(|&it| self.own_squares(it).contains(&board.tiles()[tile].at())),
            ),
            (Thing::It, _) => found.extend(self.it),
            (Thing::Roll, _) => {
                found.extend(self.roll().map(|roll| Item::Number(roll.unsigned_abs(), None)))
            }
            (Thing::Point, Region::Feature(feature)) => {
                let worth = game.worth(Appraisal::of(board, *feature)).points;
                found.push(Item::Number(worth.max(0).unsigned_abs(), None));
            }
            (Thing::Point, _) => {
                let scores = game.scores.iter().enumerate();
                found.extend(scores.map(|(player, &score)| {
                    Item::Number(score.max(0).unsigned_abs(), Some(player))
                }));
            }
            (Thing::Corner, _) => found.extend(self.open_corners().map(Item::Corner)),
            (Thing::AnyFigure | Thing::Follower | Thing::Figure(_), _) => {
                self.gather_figures(thing, region, found)
            }
            (Thing::Tile | Thing::Gap, _) => {
                let squares = self.squares_of(region).into_iter().filter_map(|at| self.item_at(at));
                found.extend(squares.filter(|&item| self.is(thing, item)));
            }
            (Thing::AnyFeature | Thing::Kind(_), _) => {
                let features = self.features_of(region).into_iter().map(Item::Feature);
                found.extend(features.filter(|&item| self.is(thing, item)));
            }
            (Thing::Pennant, _) => self.each_part(region, |part| {
                found.extend((0..board.shape(part).pennants).map(|nth| Item::Pennant(part, nth)));
            }),
            (&Thing::Symbol(id), _) => self.gather_symbols(id, region, found),
        }
    }

    fn gather_figures(self, thing: &Thing, region: &Region, found: &mut Vec<Item>) {
        let game = self.game;
        if matches!(region, Region::Supply | Region::Board) {
            let tokens = game.tokens().iter().map(|&(figure, player, count)| Item::Held {
                figure,
                player,
                count,
            });
            found.extend(tokens.filter(|&item| self.is(thing, item)));
        }
        if let Region::Supply = region {
            let figures = (0..game.set().figures.len()).map(FigureId);
            for figure in figures
                .filter(|&figure| !game.set()[figure].neutral && self.names_figure(thing, figure))
            {
                let held = |player| Item::Held {
                    figure,
                    player,
                    count: game.supply(Some(player), figure),
                };
                found.extend((0..game.players.len()).map(held));
            }
            return;
        }
        let is_there = |piece: &Piece| match (region, self.part_under(Item::Piece(*piece, 0))) {
            (Region::Feature(feature) | Region::Counting(feature), Some(part)) => {
                game.board.feature(part) == *feature
            }
            // A figure that stands on a tile as a whole counts for every feature there, as a symbol does.
            (Region::Feature(feature) | Region::Counting(feature), None) => game
                .board
                .parts_of_tile(piece.tile)
                .any(|part| game.board.feature(part) == *feature),
            (Region::Part(part), own) => own == Some(*part),
            (Region::Tile(tile), _) => piece.tile == *tile,
            (Region::Squares(squares), _) => squares.contains(&piece.standing.at),
            _ => matches!(region, Region::Board),
        };
        if game
            .pieces()
            .iter()
            .any(|piece| self.names_figure(thing, piece.standing.figure) && is_there(piece))
        {
            found.extend(self.pieces().filter(|&item| matches!(item, Item::Piece(piece, _) if self.is(thing, item) && is_there(&piece))));
        }
    }

    /// A symbol on a tile as a whole counts once for every feature there.
    fn gather_symbols(self, id: SymbolId, region: &Region, found: &mut Vec<Item>) {
        let board = &self.game.board;
        let mut add = |tile: usize, feature: Option<usize>| {
            let own = board.tiles()[tile].tile;
            let symbols = feature.map_or(&own.symbols, |index| &own.features[index].symbols);
            let copies = symbols.iter().enumerate().filter(|&(_, &symbol)| symbol == id);
            found.extend(copies.map(|(nth, _)| Item::Symbol { id, tile, feature, nth }));
        };
        match *region {
            Region::Counting(place) if board.kind(place).form() == Form::Place => {
                board.parts(place).for_each(|part| add(part.tile, Some(part.index)));
                board
                    .surroundings(place)
                    .filter_map(|at| board.index_at(at))
                    .for_each(|tile| add(tile, None));
            }
            _ => self.each_part(region, |part| {
                add(part.tile, Some(part.index));
                let is_first = match region {
                    Region::Feature(_) | Region::Counting(_) => {
                        !board.tiles()[part.tile].tile.symbols.is_empty()
                            && board.is_first_on_tile(part)
                    }
                    Region::Part(_) => true,
                    _ => part.index == 0,
                };
                if is_first {
                    add(part.tile, None);
                }
            }),
        }
    }

    fn each_part(self, region: &Region, visit: impl FnMut(Part)) {
        let board = &self.game.board;
        match *region {
            Region::Feature(feature) | Region::Counting(feature) => {
                board.parts(feature).for_each(visit)
            }
            Region::Part(part) => [part].into_iter().for_each(visit),
            Region::Tile(tile) => board.parts_of_tile(tile).for_each(visit),
            _ => {
                let tiles = self.squares_of(region).into_iter().filter_map(|at| board.index_at(at));
                tiles.flat_map(|tile| board.parts_of_tile(tile)).for_each(visit);
            }
        }
    }

    fn features_of(self, region: &Region) -> Vec<FeatureId> {
        let board = &self.game.board;
        match region {
            Region::Feature(feature) | Region::Counting(feature) => vec![*feature],
            Region::Features(features) => features.clone(),
            Region::Board => board.features().collect(),
            _ => {
                let mut features = Vec::new();
                self.each_part(region, |part| features.push(board.feature(part)));
                distinct(&mut features);
                features
            }
        }
    }
}
