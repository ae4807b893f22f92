//! A figure that claims features as a meeple does, but counts for more.

use super::given::Given;
use super::{Built, Kind, Mechanic, Parameter, Working};
use crate::game::{Hooks, Role, Rulebook};
use crate::model::{FigureId, Phase};

pub static MECHANIC: Mechanic = Mechanic {
    name: "strength",
    summary: "A figure is placed like a meeple, and counts as several in a majority.",
    phase: Phase::PlacingFigure,
    parameters: &[
        Parameter::required("figure", Kind::Figure, "A player's figure."),
        Parameter::required(
            "strength",
            Kind::Number { min: 1, max: 100 },
            "How many meeples it counts as.",
        ),
        Parameter::optional("features", Kind::Features, "It may stand only on these."),
    ],
    build,
};

struct Strength(FigureId, Role);

fn build(given: &Given) -> Built {
    let strength = given.number("strength")?.unsigned_abs();
    let features = given.features_or(&Rulebook::CLAIMABLE)?;
    Ok(Box::new(Strength(given.player_figure()?, Role::Follower { strength, features })))
}

impl Hooks for Strength {
    fn role(&self) -> Option<(FigureId, Role)> {
        Some((self.0, self.1.clone()))
    }
}

impl Working for Strength {}
