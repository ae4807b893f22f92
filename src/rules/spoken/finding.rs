//! What a selector finds in a position.

use std::collections::BTreeSet;

use crate::game::{FeatureId, Game, Part, Piece, Site, Standing, Unit};
use crate::model::{
    Bound, Corner, FeatureKind, FigureId, Pos, Quality, RuleId, Selector, SymbolId, Test, Thing,
    Within,
};

/// Something on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// An index into the board's tiles.
    Tile(usize),
    /// A city that is printed on the map, which counts as a tile.
    Printed(Pos),
    Gap(Pos),
    Feature(FeatureId),
    /// An index tells apart two figures that stand alike.
    Piece(Piece, usize),
    Symbol {
        id: SymbolId,
        tile: usize,
        feature: Option<usize>,
        nth: usize,
    },
    Pennant(Part, u8),
    Corner(Corner),
    /// Figures or tokens in a player's hand.
    Held {
        figure: FigureId,
        player: usize,
        count: u32,
    },
    /// A roll, or points, and the player whose they are.
    Number(u32, Option<usize>),
}

impl Item {
    /// How many things it is.
    pub fn count(self) -> u32 {
        match self {
            Self::Held { count, .. } | Self::Number(count, _) => count,
            _ => 1,
        }
    }

    /// The tile that it is or lies on. A feature may have many.
    pub fn tile(self) -> Option<usize> {
        match self {
            Self::Tile(tile) | Self::Symbol { tile, .. } => Some(tile),
            Self::Piece(piece, _) => Some(piece.tile),
            Self::Pennant(part, _) => Some(part.tile),
            _ => None,
        }
    }

    /// The part of a feature that it stands on.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Piece(piece, _) => piece.part(),
            Self::Symbol { tile, feature, .. } => Some(Part { tile, index: feature? }),
            Self::Pennant(part, _) => Some(part),
            _ => None,
        }
    }
}

/// A part of the table to look in.
pub enum Region {
    Feature(FeatureId),
    /// The same, but a place also has the symbols that stand on the tiles round it.
    Counting(FeatureId),
    Part(Part),
    Tile(usize),
    Squares(Vec<Pos>),
    /// Nothing but these features.
    Features(Vec<FeatureId>),
    Board,
    Supply,
}

/// A position as a rule sees it.
#[derive(Clone, Copy)]
pub struct View<'g> {
    pub game: &'g Game<'g>,
    pub rule: RuleId,
    pub it: Option<Item>,
    /// Who `my` means.
    pub player: Option<usize>,
}

pub fn unit_of(thing: &Thing) -> Unit {
    match *thing {
        Thing::Tile => Unit::Tile,
        Thing::Pennant => Unit::Pennant,
        Thing::Kind(FeatureKind::CITY) => Unit::City,
        Thing::Kind(kind) => Unit::Feature(kind),
        Thing::Symbol(symbol) => Unit::Symbol(symbol),
        Thing::Figure(figure) => Unit::Figure(figure),
        Thing::Follower | Thing::AnyFigure => Unit::Figure(FigureId(0)),
        _ => Unit::Plain,
    }
}

/// Keeps the first of each, in their order.
pub fn distinct<T: Ord + Copy>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut seen = BTreeSet::new();
        items.retain(|&item| seen.insert(item));
    }
}

impl<'g> View<'g> {
    pub fn new(game: &'g Game<'g>, rule: RuleId, it: Option<Item>, player: Option<usize>) -> Self {
        Self { game, rule, it, player }
    }

    pub fn roll(self) -> Option<i32> {
        self.game.roll_seen_by(self.rule)
    }

    pub fn about(self, it: Item) -> Self {
        Self { it: Some(it), ..self }
    }

    pub fn of_player(self, player: usize) -> Self {
        Self { player: Some(player), ..self }
    }

    pub fn find(self, selector: &Selector) -> Vec<Item> {
        self.find_in(selector, &self.regions(selector))
    }

    pub fn find_in(self, selector: &Selector, regions: &[Region]) -> Vec<Item> {
        let mut found = self.candidates(selector, regions);
        if selector.rank().is_some() && !found.is_empty() {
            let size = self.ranking_size(selector);
            found.retain(|&item| self.size(item) == size);
        }
        found
    }

    /// The size of the largest or the smallest, wherever the selector looks when nothing has set it
    /// off. `None` if it asks for neither.
    fn ranking_size(self, selector: &Selector) -> Option<u32> {
        let rank = selector.rank()?;
        let rivals = self.candidates(selector, &self.regions(selector));
        let sizes = rivals.into_iter().filter_map(|item| self.size(item));
        if rank == Quality::Largest { sizes.max() } else { sizes.min() }
    }

    fn size(self, item: Item) -> Option<u32> {
        self.feature_of(item).map(|feature| self.game.board.tile_count(feature))
    }

    /// What a selector finds, whatever its size.
    fn candidates(self, selector: &Selector, regions: &[Region]) -> Vec<Item> {
        let mut found = Vec::new();
        for region in regions {
            selector.things.iter().for_each(|thing| self.gather(thing, region, &mut found));
        }
        if regions.len() > 1 || selector.things.len() > 1 {
            distinct(&mut found);
        }
        if selector.qualities.contains(&Quality::New) {
            for item in &mut found {
                if let Item::Number(points, Some(player)) = item {
                    *points = self.game.gain(*player).max(0).unsigned_abs();
                }
            }
        }
        found.retain(|&item| self.suits(selector, item));
        found
    }

    pub fn count(self, selector: &Selector) -> u32 {
        self.find(selector).iter().fold(0, |all, item| item.count().saturating_add(all))
    }

    pub fn holds(self, test: &Test) -> bool {
        match (test.selector.things == [Thing::Roll], test.bound) {
            (true, Bound::AtMost(0)) => self.roll().is_none(),
            (true, _) if self.roll().is_none() => false,
            (_, bound) => bound.allows(self.count(&test.selector)),
        }
    }

    /// Whether a selector would find this very thing, were it looking where the thing is.
    pub fn accepts(self, selector: &Selector, item: Item) -> bool {
        selector.things.iter().any(|thing| self.is(thing, item))
            && self.suits(selector, item)
            && self.lies_within(selector, item)
            && (selector.rank().is_none() || self.size(item) == self.ranking_size(selector))
    }

    /// Whether a thing that an event has brought up is also where the selector says.
    pub fn lies_within(self, selector: &Selector, item: Item) -> bool {
        matches!(selector.within, Within::Event | Within::Board) || {
            let bare = Selector { clauses: Vec::new(), ..selector.clone() };
            let view = self.about(item);
            view.candidates(&bare, &view.regions(&bare)).contains(&item)
        }
    }

    /// The feature that it is or stands on.
    pub fn feature_of(self, item: Item) -> Option<FeatureId> {
        match item {
            Item::Feature(feature) => Some(feature),
            _ => Some(self.game.board.feature(self.part_under(item)?)),
        }
    }

    /// A corner, and a figure on one, are in the field there.
    pub fn part_under(self, item: Item) -> Option<Part> {
        let (tile, corner) = match item {
            Item::Corner(corner) => (self.game.newest(), corner),
            Item::Piece(
                Piece { tile, standing: Standing { site: Site::Corner(corner), .. }, .. },
                _,
            ) => (tile, corner),
            _ => return item.part(),
        };
        Some(Part { tile, index: self.game.board.tiles()[tile].field_on(corner.halves()[0])? })
    }

    /// What lies "in" a thing.
    pub fn scope(self, item: Item) -> Region {
        match (item, self.feature_of(item), item.tile()) {
            (Item::Pennant(part, _), ..) => Region::Part(part),
            (_, Some(feature), _) => Region::Feature(feature),
            (_, _, Some(tile)) => Region::Tile(tile),
            _ => Region::Squares(Vec::new()),
        }
    }

    pub fn regions(self, selector: &Selector) -> Vec<Region> {
        let board = &self.game.board;
        let is_new = selector.qualities.contains(&Quality::New) && !board.tiles().is_empty();
        let feature = self.it.and_then(|it| self.feature_of(it));
        match (&selector.within, self.it) {
            (Within::Event | Within::Board, _) if is_new => vec![Region::Tile(self.game.newest())],
            (Within::Event | Within::Board, _) => vec![Region::Board],
            (Within::Supply, _) => vec![Region::Supply],
            (Within::Any(place), _) => {
                self.places(selector, place).into_iter().map(|item| self.scope(item)).collect()
            }
            (_, None) => Vec::new(),
            (Within::Counting, _) if let Some(feature) = feature => vec![Region::Counting(feature)],
            (Within::It | Within::Counting, Some(it)) => vec![self.scope(it)],
            (Within::Beside, Some(it)) => vec![self.beside(it, selector)],
            (Within::Area(area), Some(it)) => vec![Region::Squares(self.squares(area, it))],
        }
    }

    /// What `place` finds. Figures are few, so for them only what they stand on is looked at.
    fn places(self, selector: &Selector, place: &Selector) -> Vec<Item> {
        if place.rank().is_some() {
            // Of equals the oldest stands for all, so that "the largest" is counted once.
            let age = |item: &Item| self.game.board.parts(self.feature_of(*item)?).min();
            return Vec::from_iter(self.find(place).into_iter().min_by_key(age));
        }
        let is_for_figures = selector.things.iter().all(|thing| self.never_lies_on_tiles(thing));
        if !is_for_figures || place.within != Within::Board || !place.finds_only_features() {
            return self.find(place);
        }
        let pieces =
            self.pieces().filter(|&item| selector.things.iter().any(|thing| self.is(thing, item)));
        let mut features: Vec<Item> =
            pieces.filter_map(|item| Some(Item::Feature(self.feature_of(item)?))).collect();
        distinct(&mut features);
        features.retain(|&feature| self.accepts(place, feature));
        features
    }

    fn never_lies_on_tiles(self, thing: &Thing) -> bool {
        let on_a_tile = |&item: &Item| self.is(thing, item) && item.part().is_none();
        (thing.is_figure() || thing.is_absent()) && !self.pieces().any(|item| on_a_tile(&item))
    }

    pub fn pieces(self) -> impl Iterator<Item = Item> {
        let pieces = self.game.pieces();
        let twins_before = move |index: usize| {
            pieces[..index].iter().filter(|other| **other == pieces[index]).count()
        };
        (0..pieces.len()).map(move |index| Item::Piece(pieces[index], twins_before(index)))
    }

    pub fn names_figure(self, thing: &Thing, figure: FigureId) -> bool {
        match *thing {
            Thing::AnyFigure => !self.game.set()[figure].token,
            Thing::Follower => self.game.rulebook.is_follower(figure),
            Thing::Figure(named) => named == figure,
            _ => false,
        }
    }

    pub fn is(self, thing: &Thing, item: Item) -> bool {
        match (thing, item) {
            (Thing::It, _) => self.it == Some(item),
            (_, Item::Piece(piece, _)) => self.names_figure(thing, piece.standing.figure),
            (_, Item::Held { figure, .. }) => self.names_figure(thing, figure),
            (&Thing::Kind(kind), Item::Feature(feature)) => self.game.board.kind(feature) == kind,
            (&Thing::Symbol(symbol), Item::Symbol { id, .. }) => symbol == id,
            (Thing::Tile, Item::Tile(_) | Item::Printed(_))
            | (Thing::Gap, Item::Gap(_))
            | (Thing::Pennant, Item::Pennant(..))
            | (Thing::AnyFeature, Item::Feature(_))
            | (Thing::Corner, Item::Corner(_))
            | (Thing::Roll | Thing::Point, Item::Number(..)) => true,
            _ => false,
        }
    }

    fn suits(self, selector: &Selector, item: Item) -> bool {
        selector.qualities.iter().all(|&quality| self.has(quality, item))
            && !selector.except.iter().any(|thing| self.is(thing, item))
            && selector.clauses.iter().all(|test| self.about(item).holds(test))
    }

    fn has(self, quality: Quality, item: Item) -> bool {
        let (board, feature) = (&self.game.board, self.feature_of(item));
        match quality {
            Quality::My => self.player.is_some_and(|me| self.holders(item).contains(&me)),
            Quality::Other => {
                self.holders(item).into_iter().any(|holder| Some(holder) != self.player)
            }
            // Only the others that are found can tell.
            Quality::Largest | Quality::Smallest => true,
            Quality::Closed => feature.is_some_and(|feature| board.is_closed(feature)),
            Quality::Complete => feature.is_some_and(|feature| board.is_complete(feature)),
            Quality::Unfinished => feature.is_some_and(|feature| !board.is_complete(feature)),
            Quality::Free => self.holders(item).is_empty(),
            Quality::Claimed => !self.holders(item).is_empty(),
            Quality::New => match item {
                Item::Feature(feature) => board
                    .parts_of_tile(self.game.newest())
                    .any(|part| board.feature(part) == feature),
                Item::Number(_, player) => player.is_some(),
                _ => item.tile() == Some(self.game.newest()),
            },
        }
    }

    /// The player whose it is, or those who have a follower on it.
    fn holders(self, item: Item) -> Vec<usize> {
        match item {
            Item::Piece(piece, _) => Vec::from_iter(piece.standing.player),
            Item::Held { player, .. } => vec![player],
            Item::Number(_, player) => Vec::from_iter(player),
            _ => self.followers_on(item).filter_map(|piece| piece.standing.player).collect(),
        }
    }

    /// The followers on a thing's feature, or failing that on its tile.
    pub fn followers_on(self, item: Item) -> impl Iterator<Item = &'g Piece> + Clone {
        let (game, feature) = (self.game, self.feature_of(item));
        game.pieces().iter().filter(move |piece| match feature {
            Some(_) => piece.claim(&game.board) == feature,
            None => piece.is_follower && Some(piece.tile) == item.tile(),
        })
    }
}
