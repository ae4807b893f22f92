//! When a tile enters the game. The dialects say it by groups and by positions.

use super::tile::XmlTile;
use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::quoted;
use crate::clients::jcz::dialect::GROUPS;
use crate::model::{FeatureKind, Stage};

/// How the XML brings a tile into the game.
#[derive(Clone)]
pub enum Entrance {
    Known(Stage),
    Group(String),
    /// It lies on the board from the start, but is not the start tile.
    LaidOut,
}

/// `None` when a set has no word for it.
pub fn of(tile: &XmlTile) -> Option<Stage> {
    let group = match &tile.entrance {
        Entrance::Known(stage) => return Some(*stage),
        Entrance::LaidOut => return None,
        Entrance::Group(group) => group.as_str(),
    };
    let river_sides: usize =
        tile.of_kind(FeatureKind::RIVER).map(|river| river.feature.sides.len()).sum();
    match (group, river_sides) {
        // The oldest files have one group for springs and forks, and keep lakes out of the pile.
        ("river-start", 1) => Some(Stage::Start),
        ("river-start", 2..) => Some(Stage::Second),
        ("inactive", 1) => Some(Stage::EarlyLast),
        // The dragon's rule holds its own tiles back.
        ("" | "default" | "dragon", _) => Some(Stage::Shuffled),
        _ => GROUPS.iter().find(|(name, _)| *name == group).map(|&(_, stage)| stage),
    }
}

pub fn lost(tile: &XmlTile) -> Option<Diagnostic> {
    let how = match &tile.entrance {
        _ if of(tile).is_some() => return None,
        Entrance::Group(group) => format!("is in the group {}", quoted(group)),
        _ => "is laid out before the game".to_owned(),
    };
    let message = format!("{} {how}, which a set has no word for", quoted(&tile.id));
    let help = "It is shuffled with the rest. If it should not be, give it a `stage` or remove it.";
    Some(Diagnostic::warning(Code::SourceFault, &tile.span, message, help))
}
