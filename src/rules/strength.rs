//! A figure that claims features as a meeple does, but counts for more.

use super::given::Given;
use super::{Built, Working};
use crate::game::{Hooks, Role};
use crate::model::{FigureId, Param};

struct Strength(FigureId, Role);

pub(super) fn build(given: &Given) -> Built {
    let strength = given.number(Param::Strength)?.unsigned_abs();
    let features = given.features_or(&super::claimable(given.set))?;
    Ok(Box::new(Strength(given.player_figure()?, Role::Follower { strength, features })))
}

impl Hooks for Strength {
    fn role(&self) -> Option<(FigureId, Role)> {
        Some((self.0, self.1.clone()))
    }
}

impl Working for Strength {}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn a_big_meeple_ties_with_two_and_there_is_only_one() {
        let trial = Trial::of("inns-and-cathedrals").with_final_scoring();
        let start = "cloister 0,1; cloister 2,1; cloister 4,1";
        let claims = "R road 0,0 road:E; R road 2,0 road:E; B road 4,0 figure=big road:E";
        assert_eq!(trial.scores(start, &format!("{claims}; R road 1,0; R road 3,0")), [5, 5]);
        trial.refuses(
            start,
            &format!("{claims}; B cloister 1,1 figure=big cloister"),
            "Blue has no big meeple left",
        );
    }

    #[test]
    fn a_figure_can_be_kept_to_some_features() {
        let rule = r#"mechanic = "strength", figure = "tower", strength = 3, features = ["city"]"#;
        Trial::with_rule("", rule).refuses(
            "road 0,0",
            "R road 1,0 figure=tower road:E",
            "no tower may stand on a road",
        );
    }

    #[test]
    fn a_neutral_figure_has_no_strength() {
        assert_unworkable(
            r#"mechanic = "strength", figure = "ghost", strength = 2"#,
            "a player's figure",
        );
    }
}
