//! When a sentence applies: to which things, for which players, and on what conditions.

use super::finding::{Item, Region, View, distinct};
use crate::game::{FeatureId, Game, Part, Piece, Players, Role};
use crate::model::{
    Bound, Claim, Condition, Form, Moment, RuleId, Selector, Sentence, Thing, Who, Within,
};

/// The things that a sentence is about at a moment. One without `on` is about the new tile, or
/// about nothing outside a turn.
pub fn subjects(
    game: &Game,
    rule: RuleId,
    sentence: &Sentence,
    moment: Moment,
) -> Vec<Option<Item>> {
    let view = View::new(game, rule, None, Some(game.player));
    let board = &game.board;
    let has_a_tile = !matches!(moment, Moment::TurnStart | Moment::GameEnd);
    let Some(on) = &sentence.on else {
        let is_repeat = moment == Moment::SetUp && board.tiles().len() > 1;
        return Vec::from_iter((!is_repeat).then(|| has_a_tile.then(|| Item::Tile(game.newest()))));
    };
    let features = |features: Vec<FeatureId>| features.into_iter().map(Region::Feature).collect();
    let affected = |wanted: &dyn Fn(FeatureId) -> bool| {
        features(board.affected().into_iter().filter(|&id| wanted(id)).collect())
    };
    let regions: Vec<Region> = match moment {
        Moment::Extended => affected(&|id| is_extended(game, id)),
        Moment::Completed => affected(&|id| board.is_complete(id)),
        Moment::Unfinished => {
            features(board.features().filter(|&id| !board.is_complete(id)).collect())
        }
        Moment::SetUp => vec![Region::Tile(game.newest())],
        _ if has_a_tile && on.within != Within::Board => vec![Region::Tile(game.newest())],
        _ => vec![Region::Board],
    };
    let mut found = view.find_in(on, &regions);
    if moment.is_scoring() {
        // A figure with an area is completed by that, and not by the feature that it stands on.
        let watches =
            |piece: &Piece| matches!(game.rulebook.role(piece.standing.figure), Role::Surveyor(_));
        found.retain(|item| !matches!(item, Item::Piece(piece, _) if watches(piece)));
        if on.things.iter().any(Thing::is_figure) {
            let is_due = |piece: &Piece| {
                watches(piece) && game.is_surrounded(piece) == (moment == Moment::Completed)
            };
            let figures = view.find_in(on, &[Region::Board]).into_iter();
            found.extend(
                figures.filter(|item| matches!(item, Item::Piece(piece, _) if is_due(piece))),
            );
        }
        distinct(&mut found);
    }
    found.retain(|&item| view.lies_within(on, item));
    found.sort_by_cached_key(|&item| rank(game, item));
    found.into_iter().map(Some).collect()
}

/// An order that does not depend on how the game lies on the table: the new tile's features as it
/// lists them, then the others from the oldest on.
fn rank(game: &Game, item: Item) -> (bool, Option<Part>, Option<usize>) {
    match item {
        Item::Feature(feature) => {
            let on_new_tile = game
                .board
                .parts_of_tile(game.newest())
                .find(|&part| game.board.feature(part) == feature);
            (on_new_tile.is_none(), on_new_tile.or_else(|| game.board.parts(feature).min()), None)
        }
        Item::Piece(..) => (
            true,
            None,
            game.pieces()
                .iter()
                .position(|piece| matches!(item, Item::Piece(own, _) if own == *piece)),
        ),
        _ => (true, item.part(), item.tile()),
    }
}

/// Whether the new tile has added to a feature that was there before it.
fn is_extended(game: &Game, feature: FeatureId) -> bool {
    let (board, new) = (&game.board, game.newest());
    let is_older = board.parts(feature).any(|part| part.tile != new);
    is_older
        && (board.kind(feature).form() == Form::Place
            || board.parts(feature).any(|part| part.tile == new))
}

impl View<'_> {
    /// The players that a sentence is addressed to, in their order from the one whose turn it is.
    pub fn addressees(self, to: &Who) -> Vec<usize> {
        let (count, current) = (self.game.players.len(), self.game.player);
        let all = (0..count).map(|seat| (current + seat) % count);
        let counts = |selector| -> Vec<(usize, u32)> {
            all.clone().map(|p| (p, self.of_player(p).count(selector))).collect()
        };
        let chosen: Players = match to {
            Who::Player => Players::only(current),
            Who::Each => all.clone().collect(),
            Who::Others => all.clone().skip(1).collect(),
            Who::Owner => self.it.map(|it| self.owners(it)).unwrap_or_default(),
            Who::Having(test) => {
                all.clone().filter(|&player| self.of_player(player).holds(test)).collect()
            }
            Who::Most(selector) => Players::with_most(counts(selector).into_iter()),
            Who::Fewest(selector) => {
                let counts = counts(selector);
                let fewest = counts.iter().map(|count| count.1).min();
                counts
                    .into_iter()
                    .filter(|count| Some(count.1) == fewest)
                    .map(|count| count.0)
                    .collect()
            }
        };
        all.filter(|&player| chosen.contains(player)).collect()
    }

    fn owners(self, item: Item) -> Players {
        match (item, self.feature_of(item)) {
            (Item::Piece(piece, _), _) if let Some(player) = piece.standing.player => {
                Players::only(player)
            }
            (Item::Held { player, .. }, _) => Players::only(player),
            (_, Some(feature)) => self.game.owners(feature),
            (_, None) => self.game.majority(self.followers_on(item)),
        }
    }

    pub fn meets(self, condition: &Condition) -> bool {
        // Before any roll, nothing is so of it, and nothing is not so, but that there is none.
        let asks_if_rolled =
            matches!(&condition.claim, Claim::Finds(test) if test.bound == Bound::AtMost(0));
        let is_unrolled = self.roll().is_none() && condition.is_about_the_roll() && !asks_if_rolled;
        !is_unrolled
            && condition.holds
                == match &condition.claim {
                    Claim::Finds(test) => self.holds(test),
                    Claim::More(a, b) => self.count(a) > self.count(b),
                    Claim::Most(selector) => {
                        let counts = (0..self.game.players.len())
                            .map(|p| (p, self.of_player(p).count(selector)));
                        self.player.is_some_and(|me| Players::with_most(counts).contains(me))
                    }
                    Claim::After(rule) => self.game.applied.contains(rule),
                    Claim::Record(selector) => self.is_record(selector),
                }
    }

    fn is_record(self, measure: &Selector) -> bool {
        let board = &self.game.board;
        let Some(feature) = self.it.and_then(|it| self.feature_of(it)) else { return false };
        let size = |feature| self.about(Item::Feature(feature)).count(measure);
        let (own, fresh) = (size(feature), board.affected());
        let alike = board.features().filter(|&other| board.kind(other) == board.kind(feature));
        let mut earlier = alike.filter(|&other| {
            other != feature && board.is_complete(other) && !fresh.contains(&other)
        });
        own > 0 && earlier.all(|other| size(other) < own)
    }
}
