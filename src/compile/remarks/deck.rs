//! Whether the tiles, taken together, make a game.

use std::collections::BTreeMap;

use super::in_game;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::counted;
use crate::game::Deck;
use crate::model::{Edge, Example, FeatureKind, Stage, Tile, TileSet};

pub fn copies_in_examples(set: &TileSet) -> Vec<Diagnostic> {
    set.examples.iter().flat_map(|example| excess_copies(set, example)).collect()
}

fn excess_copies(set: &TileSet, example: &Example) -> Vec<Diagnostic> {
    let start = example.start.iter().map(|(placement, span)| (placement.tile, span));
    let turns = example.turns.iter().map(|(turn, span)| (turn.placement.tile, span));
    let mut uses: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (tile, span) in start.chain(turns) {
        uses.entry(tile).or_default().push(span);
    }
    let remarks = uses.into_iter().filter_map(|(tile, spans)| {
        let count = set[tile].count;
        let first_too_many = spans.get(count as usize)?;
        let (name, times) = (set.tile_name(tile), counted(spans.len(), "time"));
        let message = format!("this example uses `{name}` {times}, but the game has {count}");
        let help = "Use another tile here, or raise its count.";
        Some(Diagnostic::warning(Code::TooManyCopies, first_too_many, message, help))
    });
    remarks.collect()
}

pub fn unmatched_sides(set: &TileSet) -> Vec<Diagnostic> {
    let remarks =
        set.edges().filter(|&edge| set[edge].meets == Default::default()).filter_map(|edge| {
            let mut having = in_game(set).filter(|tile| tile.edges.contains(&edge));
            let only = having.next().filter(|tile| tile.count == 1 && having.next().is_none())?;
            let span = if only.set == set.main { &only.span } else { &set.info().span };
            let message =
                format!("no other tile can meet the {} side of `{}`", set.word(edge), only.id);
            let help = format!(
                "Add a tile with a {} side, or require a set that has some.",
                set.word(edge)
            );
            Some(Diagnostic::warning(Code::UnmatchedSide, span, message, help))
        });
    remarks.collect()
}

/// A river without loops has two ends, and one more for each extra arm of a fork. Only the
/// tiles that are dealt count: a second river's spring and last lake stay in the box.
pub fn river(set: &TileSet) -> Vec<Diagnostic> {
    let (mut pieces, mut ends, mut arms) = (0, 0, 0);
    let Some(deck) = Deck::new(set) else { return Vec::new() };
    let features = deck.tiles().chain([deck.start]).flat_map(|tile| &set[tile].features);
    for river in features.filter(|feature| feature.kind == FeatureKind::RIVER) {
        pieces += 1;
        ends += usize::from(river.is_dead_end());
        arms += river.sides.len().saturating_sub(2);
    }
    let needed = arms + 2;
    // Rivers that are claimed are shuffled in like roads, and need not all be finished.
    let is_claimed = crate::rules::claimable(set).contains(&FeatureKind::RIVER);
    if pieces == 0 || ends == needed || is_claimed {
        return Vec::new();
    }
    let river = if arms == 0 {
        "the river".into()
    } else {
        format!("with {}, the river", counted(arms, "fork"))
    };
    let message =
        format!("{river} needs {needed} springs and lakes in all, but the game has {ends}");
    let help = if ends < needed {
        format!("Add {} with one water side, or require `river`.", counted(needed - ends, "tile"))
    } else {
        format!(
            "Add a fork, or leave out {} with one water side; [[include]] can set a count to 0.",
            counted(ends - needed, "tile")
        )
    };
    let own = in_game(set).find(|tile| tile.set == set.main && has_river(tile));
    let span = own.map_or(&set.info().span, |tile| &tile.span);
    vec![Diagnostic::warning(Code::UnfinishedRiver, span, message, help)]
}

fn has_river(tile: &Tile) -> bool {
    tile.edges.contains(&Edge::RIVER)
}

pub fn start_tile(set: &TileSet) -> Vec<Diagnostic> {
    let mut starts = in_game(set).filter(|tile| tile.stage == Stage::Start);
    let is_early = |tile: &&Tile| !matches!(tile.stage, Stage::Start | Stage::Shuffled);
    let (message, help) = if starts.clone().next().is_none() {
        (
            "no tile starts the game",
            "Give one tile `stage = \"start\"`, or keep the base game's start tile.",
        )
    } else if in_game(set).filter(is_early).any(has_river) && !starts.any(has_river) {
        (
            "river tiles are played first, but no start tile has a river",
            "Give the spring `stage = \"start\"`, or require `river`.",
        )
    } else {
        return Vec::new();
    };
    vec![Diagnostic::warning(Code::NoStartTile, &set.info().span, message, help)]
}
