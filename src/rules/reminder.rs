//! Words for players about something that the engine does anyway.

use super::{Built, Working, given::Given};
use crate::game::Hooks;
use crate::model::Options;

struct Reminder;

pub(super) fn build(_: &Given) -> Built {
    Ok(Box::new(Reminder))
}

impl Hooks for Reminder {
    fn applies(&self, _: Options) -> bool {
        false
    }
}

impl Working for Reminder {}
