//! Words for players about something that the engine does anyway.

use super::{Built, Mechanic, Working, given::Given};
use crate::game::Hooks;
use crate::model::{Options, Phase};

pub static MECHANIC: Mechanic = Mechanic {
    name: "reminder",
    summary: "Text that only explains how to set up, or what another rule does. Unlike a rule \
              with no mechanic, reports do not list it as not simulated.",
    phase: Phase::Preparation,
    parameters: &[],
    build,
};

struct Reminder;

fn build(_: &Given) -> Built {
    Ok(Box::new(Reminder))
}

impl Hooks for Reminder {
    fn applies(&self, _: Options) -> bool {
        false
    }
}

impl Working for Reminder {}
