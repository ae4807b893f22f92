//! The words of the tile-set format, for files that are written in its terms.

use super::{End, Phase, Spot, Stage};

pub fn stage_word(stage: Stage) -> &'static str {
    ["start", "second", "early", "early-last", "shuffled"][stage as usize]
}

pub fn phase_word(phase: Phase) -> &'static str {
    [
        "preparation",
        "placing-tile",
        "placing-figure",
        "scoring",
        "final-scoring",
        "other-expansions",
    ][phase as usize]
}

pub fn spot_word(spot: Spot) -> &'static str {
    ["open", "hedge", "lake"][spot as usize]
}

pub fn end_word(end: End) -> &'static str {
    ["gate", "cloister", "crossing", "house", "lake", "spring"][end as usize]
}
