//! Placements that come to the same, so that the greedy player need try only one of them.

use crate::game::{FeatureId, Game, Part};
use crate::model::{Feature, FeatureKind, Form, Placement, Rotation, Side, Tile, TileId};

/// How many of a tile's rotations play differently.
pub fn distinct_rotations(tile: &Tile) -> usize {
    let repeats_after = |&quarters: &usize| {
        let by = Rotation::ALL[quarters];
        let becomes = |a: &Feature, b: &Feature| {
            (a.kind, a.sides.turned(by), a.halves.turned(by)) == (b.kind, b.sides, b.halves)
                && (a.pennants, &a.symbols, a.cities.len())
                    == (b.pennants, &b.symbols, b.cities.len())
        };
        tile.pointers.is_empty()
            && tile.features.iter().all(|a| {
                a.shared.is_empty()
                    && (a.kind.form() != Form::Place || a.kind == FeatureKind::CLOISTER)
                    && tile.features.iter().any(|b| becomes(a, b))
            })
    };
    [1, 2].into_iter().find(repeats_after).unwrap_or(4)
}

/// All that a placement does, if it touches other tiles only with fields.
#[derive(Clone, Copy, PartialEq)]
pub struct Joins {
    tile: TileId,
    /// Which of the tile's fields join which on the board, sorted.
    pairs: [Option<(u8, FeatureId)>; 8],
    /// The one claimed place in whose area it lies.
    place: Option<FeatureId>,
    /// How many squares are filled in the area of its own place.
    filled: usize,
}

/// What is known of one position.
#[derive(Default)]
pub struct Likeness {
    claimed_places: Vec<FeatureId>,
    /// For each field met so far, whether it has no farmer and no worth.
    is_idle: Vec<(FeatureId, bool)>,
}

impl Likeness {
    pub fn look_at(&mut self, game: &Game) {
        let claims = game.pieces().iter().filter_map(|piece| piece.claim(&game.board));
        self.claimed_places.clear();
        self.claimed_places.extend(claims.filter(|&id| game.board.kind(id).form() == Form::Place));
        self.is_idle.clear();
    }

    /// `None` if anything else about the placement may matter.
    pub fn joins(&mut self, game: &Game, placement: Placement) -> Option<Joins> {
        game.rulebook.is_plain.then_some(())?;
        let (board, held) = (&game.board, game.as_laid(placement));
        let (mut pairs, mut count) = ([None; 8], 0);
        for side in Side::ALL {
            let Some(tile) = board.index_at(placement.at.step(side)) else { continue };
            let other = &board.tiles()[tile];
            ([held.edge(side), other.edge(side.opposite())] == [FeatureKind::FIELD; 2])
                .then_some(())?;
            for half in side.halves() {
                let theirs = board.feature(Part { tile, index: other.field_on(half.facing())? });
                let pair = Some((held.field_on(half)? as u8, theirs));
                if !pairs[..count].contains(&pair) {
                    pairs[count] = pair;
                    count += 1;
                }
            }
        }
        let mut near = self.claimed_places.iter().filter(|&&id| board.is_in_area(id, placement.at));
        let (place, None) = (near.next().copied(), near.next()) else { return None };
        let area = held.tile.features.iter().find_map(|own| game.set()[own.kind].area.as_ref());
        let filled = area.map_or(0, |area| {
            area.squares(placement.at, placement.rotation).filter(|&at| board.is_filled(at)).count()
        });
        // An idle field matters only if it links two of the tile's.
        let own = |pair: &Option<(u8, FeatureId)>| pair.map(|(own, _)| own);
        if pairs[..count].iter().all(|pair| own(pair) == own(&pairs[0])) {
            for pair in &mut pairs[..count] {
                pair.take_if(|&mut (_, field)| self.is_idle(game, field));
            }
        }
        pairs[..count].sort_unstable_by(|a, b| b.cmp(a));
        Some(Joins { tile: placement.tile, pairs, place, filled })
    }

    fn is_idle(&mut self, game: &Game, field: FeatureId) -> bool {
        if let Some(&(_, known)) = self.is_idle.iter().find(|(met, _)| *met == field) {
            return known;
        }
        let is_idle = game.followers(field).next().is_none() && game.points(field, [false]) == [0];
        self.is_idle.push((field, is_idle));
        is_idle
    }
}
